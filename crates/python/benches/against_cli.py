"""Times the module beside the command line on large areas: `python against_cli.py [PROGRAM]`.

Both run on one thread, and each figure is the least CPU time of three runs, the kernel's included. The command line's
output is thrown away, while the module's fills an array. It needs Unix, where a process learns its children's times.
"""

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from worldloom import World, set_threads

# The command, and the same job in Python, given a path that it may write to.
JOBS: dict[str, Callable[[Path], object]] = {
    "biomes --game java-1.16 --area 0,0,65536,65536": lambda _: World("java-1.16", 404).biomes((0, 0, 65536, 65536)),
    "biomes --game java-1.21 --area 0,0,16384,16384": lambda _: World("java-1.21", 404).biomes((0, 0, 16384, 16384)),
    "blocks --game java-1.6 --area 0,0,1024,1024": lambda _: World("java-1.6", 404).blocks((0, 0, 1024, 1024)),
    "map --game java-1.21 --radius 8192 -o out": lambda out: World("java-1.21", 404).map(out, radius=8192),
    "generate --game java-1.6 --radius 400 -o out": lambda out: World("java-1.6", 404).generate(out, radius=400),
    "find --game java-1.16 --seeds 0..50000 --where 'jungle within 100'": lambda _: list(
        World("java-1.16").find("jungle within 100", seeds=range(50000))
    ),
}


def cpu_time(job: Callable[[Path], object]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        before = sum(os.times()[:4])
        job(Path(folder, "out"))
        return sum(os.times()[:4]) - before


def run_command(program: str, line: str, out: Path) -> None:
    words = [program, *shlex.split(line), "--seed", "404", "--threads", "1"]
    subprocess.run(words, cwd=out.parent, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def main() -> None:
    program = os.path.abspath(sys.argv[1]) if len(sys.argv) > 1 else "worldloom"
    set_threads(1)
    print("command  Python  ratio")
    for line, job in JOBS.items():
        runs = [(cpu_time(partial(run_command, program, line)), cpu_time(job)) for _ in range(3)]
        theirs, ours = map(min, zip(*runs, strict=True))
        print(f"{theirs:5.2f} s {ours:5.2f} s  {ours / theirs:5.2f}  {line}", flush=True)


if __name__ == "__main__":
    main()
