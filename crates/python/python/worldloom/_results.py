"""What a world's methods return. The fields are those of the command line's JSON."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Piece:
    """One piece of a structure: its id in a save, its box as (x0, y0, z0, x1, y1, z1), and any template of the jar."""

    id: str
    box: tuple[int, int, int, int, int, int]
    template: str | None = None


@dataclass(frozen=True)
class Slot:
    """One stack in a chest. Each of its `enchantments` is an id and a level, and `enchantment` is the first."""

    slot: int
    item: str
    id: int
    count: int
    damage: int
    enchantment: tuple[int, int] | None = None
    enchantments: tuple[tuple[int, int], ...] | None = None


@dataclass(frozen=True)
class Place:
    """Something that `World.locate` found.

    `exact` is false for an estimate. `chunk` is the start chunk, and `distance` is from the search's centre.
    `landmark` is the block to dig to, `mob` is a spawner's, and `items` and `cart` describe a chest.
    From Java 1.9 a chest stores a `loot_table` and a `loot_seed`, from which its items are rolled.
    """

    kind: str
    x: int
    z: int
    chunk: tuple[int, int]
    exact: bool
    distance: int
    y: int | None = None
    landmark: tuple[int, int, int] | None = None
    mob: str | None = None
    cart: bool = False
    items: tuple[Slot, ...] | None = None
    pieces: tuple[Piece, ...] = ()
    loot_table: str | None = None
    loot_seed: str | None = None


@dataclass(frozen=True)
class Found:
    """One thing that meets a clause. `exact` is false for an estimate."""

    kind: str
    x: int
    z: int
    exact: bool
    y: int | None = None


@dataclass(frozen=True)
class Met:
    """How one clause is met. `share` is that of a `covers` clause, from 0 to 1."""

    clause: str
    dimension: str
    center: tuple[int, int]
    found: tuple[Found, ...]
    name: str | None = None
    share: float | None = None


@dataclass(frozen=True)
class Hit:
    """A world that meets every clause. `exact` is false if it does so only by an estimate."""

    seed: int
    exact: bool
    clauses: tuple[Met, ...]


@dataclass(frozen=True)
class Save:
    """A save that `World.generate` wrote. `opens_in` is the oldest game that opens it."""

    path: Path
    chunks: int
    spawn: tuple[int, int, int]
    opens_in: str


_ELEMENTS: dict[str, type] = {"items": Slot, "pieces": Piece, "clauses": Met, "found": Found}


def fields(json: dict[str, Any]) -> dict[str, Any]:
    """A JSON object as a result's arguments: arrays become tuples, and the objects in them results."""
    for key, value in json.items():
        if isinstance(value, list):
            element = _ELEMENTS.get(key)
            if element:
                json[key] = tuple(element(**fields(each)) for each in value)
            else:
                json[key] = tuple(tuple(each) if isinstance(each, list) else each for each in value)
    return json
