"""Numbers and names as they must be before they go to Rust."""

import operator
from collections.abc import Iterable, Sequence
from typing import SupportsIndex

# No world reaches further, and arithmetic on blocks is safe up to here.
REACH = 32_000_000


def whole(name: str, value: SupportsIndex, least: int, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def seed_number(seed: SupportsIndex) -> int:
    return whole("a seed", seed, -(2**63), 2**63 - 1)


def point(name: str, value: Sequence[int]) -> tuple[int, int]:
    if len(value) != 2:
        raise ValueError(f"{name} must be (x, z), not {value!r}")
    return whole(f"the x of {name}", value[0], -REACH, REACH), whole(f"the z of {name}", value[1], -REACH, REACH)


def biome_height(y: int | str | None) -> int | str | None:
    return y if y is None or isinstance(y, str) else whole("y", y, -2048, 2048)


def names(what: str, given: str | Iterable[str]) -> list[str]:
    """One name or several."""
    listed = [given] if isinstance(given, str) else list(given)
    for name in listed:
        if not isinstance(name, str):
            raise TypeError(f"{what} must be text, not {name!r}")
    return listed
