"""Rectangles of land."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ._checks import REACH, whole


class Area(NamedTuple):
    """A rectangle of blocks: its north-west corner, its width along x and its depth along z."""

    x: int
    z: int
    width: int
    depth: int

    def cells(self, size: int) -> Area:
        """The cells of `size` blocks that it touches, on the grid whose cell (0, 0) starts at block (0, 0)."""
        x, z = self.x // size, self.z // size
        return Area(x, z, (self.x + self.width - 1) // size + 1 - x, (self.z + self.depth - 1) // size + 1 - z)

    def intersection(self, other: Area) -> Area | None:
        """The blocks that lie in both, if any."""
        x, z = max(self.x, other.x), max(self.z, other.z)
        width = min(self.x + self.width, other.x + other.width) - x
        depth = min(self.z + self.depth, other.z + other.depth) - z
        return Area(x, z, width, depth) if width > 0 and depth > 0 else None


def checked(area: Sequence[int]) -> Area:
    if len(area) != 4:
        raise ValueError(f"an area must be (x, z, width, depth), not {area!r}")
    x, z = whole("the area's x", area[0], -REACH, REACH - 1), whole("the area's z", area[1], -REACH, REACH - 1)
    return Area(
        x, z, whole("the area's width", area[2], 1, REACH - x), whole("the area's depth", area[3], 1, REACH - z)
    )


def inside(area: Area, border: Area) -> Area:
    if area.intersection(border) != area:
        raise ValueError(
            f"the area reaches past the world's border, which runs from {border.x} to {border.x + border.width - 1} "
            "on both axes\nhint: choose one inside it"
        )
    return area


def moved_inside(square: Area, border: Area) -> Area:
    """The nearest square of the same size inside the border, if one fits."""
    slack = border.width - square.width
    if slack < 0:
        return square
    x, z = min(max(square.x, border.x), border.x + slack), min(max(square.z, border.z), border.z + slack)
    return square._replace(x=x, z=z)
