"""The examples run as written."""

import doctest
import re
from pathlib import Path

import pytest

import worldloom

CRATE = Path(__file__).parent.parent


@pytest.mark.parametrize("page", [CRATE / "README.md", CRATE / "../../docs/python.md"], ids=lambda page: page.name)
def test_a_page(page, tmp_path, monkeypatch):
    examples = re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    assert examples
    monkeypatch.chdir(tmp_path)
    exec("\n".join(examples), {"__name__": "example"})


def test_the_docstring():
    assert doctest.testmod(worldloom) == (0, 1)
