import os
import shlex
import subprocess

import pytest


@pytest.fixture
def cli(tmp_path):
    """Runs the program that WORLDLOOM_PROGRAM names, or the one on the PATH, and gives its output."""
    program = os.environ.get("WORLDLOOM_PROGRAM", "worldloom")

    def run(line):
        return subprocess.run([program, *shlex.split(line)], cwd=tmp_path, check=True, stdout=subprocess.PIPE).stdout

    return run
