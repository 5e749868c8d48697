"""Minecraft worlds from a seed, exact and fast: biomes, blocks, structures, maps, saves and seed search.

>>> World("java-1.6", "Glacier").biomes((0, 0, 64, 32)).shape
(8, 16)
"""

from . import _native
from ._area import Area
from ._checks import whole as _whole
from ._climate import Climate
from ._results import (
    BiomeShares,
    Change,
    Comparison,
    Found,
    Hit,
    Met,
    Piece,
    Place,
    Save,
    Slot,
    StructureCounts,
    Verification,
)
from ._world import World

__all__ = [
    "Area",
    "BiomeShares",
    "Change",
    "Climate",
    "Comparison",
    "Found",
    "Hit",
    "Met",
    "Piece",
    "Place",
    "Save",
    "Slot",
    "StructureCounts",
    "Verification",
    "World",
    "set_threads",
]
__version__: str = _native.VERSION


def set_threads(threads: int | None) -> None:
    """Sets how many threads each later call of this process works on. `None` means one for each core."""
    _native.set_threads(0 if threads is None else _whole("threads", threads, 1, 1024))
