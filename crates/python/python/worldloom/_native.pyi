from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray

from ._choices import Choices

__all__ = [
    "VERSION",
    "Finder",
    "Search",
    "World",
    "fill_biomes",
    "fill_blocks",
    "generate",
    "identify",
    "image",
    "set_threads",
    "write_map",
]

VERSION: str

_Rectangle: TypeAlias = tuple[int, int, int, int]

@type_check_only
class LocateQuery(TypedDict):
    kinds: list[str]
    area: _Rectangle | None
    center: tuple[int, int] | None
    y: int | None
    limit: int | None
    item: str | None
    pieces: bool

@type_check_only
class View(TypedDict):
    area: _Rectangle
    style: str
    scale: int | None
    y: int | None

@type_check_only
class Overlays(TypedDict):
    mark: list[str]
    legend: bool
    grid: bool
    scale_bar: bool

@type_check_only
class Level(TypedDict):
    name: str
    mode: str
    cheats: bool
    format: str | None

@final
class World:
    def __new__(cls, choices: Choices) -> World: ...
    @property
    def game(self) -> str: ...
    @property
    def seed(self) -> int: ...
    @property
    def seed_note(self) -> str | None: ...
    @property
    def dimension(self) -> str: ...
    @property
    def border(self) -> _Rectangle: ...
    @property
    def is_finite(self) -> bool: ...
    @property
    def has_blocks(self) -> bool: ...
    def spawn(self) -> tuple[int, int, int]: ...
    def spawn_is_exact(self) -> bool: ...
    def biome_names(self) -> dict[int, str]: ...
    def block_names(self) -> dict[int, str]: ...
    def biome_id(self, name: str) -> int: ...
    def block_id(self, name: str) -> int: ...
    def kinds(self) -> list[str]: ...
    def locate(self, query: LocateQuery) -> tuple[str, list[tuple[str, int]]]: ...

@final
class Finder:
    def __new__(cls, world: World, clauses: list[str], y: int | None, exact_only: bool) -> Finder: ...
    def check(self, seed: int) -> str: ...
    def search_range(self, range: str) -> Search: ...
    def search_list(self, seeds: list[int]) -> Search: ...

@final
class Search:
    def next_report(self) -> tuple[list[int], bool]: ...
    def stop(self) -> None: ...

def fill_biomes(world: World, cells: _Rectangle, scale: int, y: int | None, out: NDArray[np.uint8]) -> None: ...
def fill_blocks(world: World, area: _Rectangle, stage: str, field: str, out: NDArray[np.uint8]) -> None: ...
def identify(path: Path, game: str | None, platform: str | None) -> tuple[str, list[tuple[str, bytes]], bytes, list[str]]: ...
def image(world: World, view: View) -> NDArray[np.uint8]: ...
def write_map(world: World, path: Path, view: View, overlays: Overlays) -> None: ...
def generate(
    folder: Path, land: Sequence[tuple[World, _Rectangle]], level: Level
) -> tuple[int, tuple[int, int, int], str]: ...
def set_threads(threads: int) -> None: ...
