"""What a world's methods return. The fields are those of the command line's JSON."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

Variants: TypeAlias = dict[str, bool | int | str]


@dataclass(frozen=True)
class Piece:
    """One piece of a structure: its id in a save, its box as (x0, y0, z0, x1, y1, z1), and any template of the jar."""

    id: str
    box: tuple[int, int, int, int, int, int]
    template: str | None = None


@dataclass(frozen=True)
class Slot:
    """One stack in a chest. Each of its `enchantments` is an id and a level, and `enchantment` is the first.

    `enchanted` has them in words. From Java 1.19.3 there are no ids, so `id` is 0 and only the words are given.
    """

    slot: int
    item: str
    id: int
    count: int
    damage: int
    enchantment: tuple[int, int] | None = None
    enchantments: tuple[tuple[int, int], ...] | None = None
    enchanted: tuple[str, ...] = ()


@dataclass(frozen=True)
class Place:
    """Something that `World.locate` found.

    `exact` is false for an estimate. `chunk` is the start chunk, and `distance` is from the search's centre.
    `landmark` is the block to dig to, `mob` is a spawner's, and `items` and `cart` describe a chest.
    From Java 1.9 a chest stores a `loot_table` and a `loot_seed`, from which its items are rolled.
    `variants` tells it from others of its kind, as `{"eyes": 2}` does, and `estimated` names what of it is in doubt.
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
    dimension: str = "overworld"
    variants: Variants = field(default_factory=dict, hash=False)
    estimated: tuple[str, ...] = ()


@dataclass(frozen=True)
class Found:
    """One thing that meets a clause. `exact` is false for an estimate."""

    kind: str
    x: int
    z: int
    exact: bool
    y: int | None = None
    variants: Variants = field(default_factory=dict, hash=False)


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


@dataclass(frozen=True)
class BiomeShares:
    """How much of an area one biome covers in each of two worlds, from 0 to 1."""

    biome: str
    id: int
    shares: tuple[float, float]


@dataclass(frozen=True)
class StructureCounts:
    """How many of a kind start in each of two worlds, and in the same chunk in both. `None` where a game lacks it."""

    kind: str
    counts: tuple[int | None, int | None]
    shared: int
    exact: bool


@dataclass(frozen=True)
class Comparison:
    """How two worlds differ. `agreement` is the share of the 1:4 `cells` that have the same biome in both."""

    cells: int
    agreement: float
    biomes: tuple[BiomeShares, ...]
    structures: tuple[StructureCounts, ...]


@dataclass(frozen=True)
class Change:
    """A block that a player has changed: its x, y and z, what the save has, and what the seed gives."""

    at: tuple[int, int, int]
    save: str
    seed: str


@dataclass(frozen=True)
class Verification:
    """Whether a save's land `matches` a world, how many chunks have each of `verify`'s findings, and what changed."""

    matches: bool
    findings: dict[str, int] = field(hash=False)
    changes: tuple[Change, ...]


Result = TypeVar("Result")

_ELEMENTS: dict[str, type] = {
    "items": Slot,
    "pieces": Piece,
    "clauses": Met,
    "found": Found,
    "biomes": BiomeShares,
    "structures": StructureCounts,
    "changes": Change,
}


def result(kind: type[Result], json: dict[str, Any]) -> Result:
    """A JSON object as a result: arrays become tuples, the objects in them results, and other keys `variants`."""
    known = kind.__annotations__
    given = {key: _frozen(key, value) for key, value in json.items() if key in known}
    if "variants" in known:
        given["variants"] = {key: value for key, value in json.items() if key not in known}
    if kind is Slot:
        given.setdefault("id", 0)
    return kind(**given)


def _frozen(key: str, value: object) -> object:
    if not isinstance(value, list):
        return value
    if element := _ELEMENTS.get(key):
        return tuple(result(element, each) for each in value)
    return tuple(tuple(each) if isinstance(each, list) else each for each in value)
