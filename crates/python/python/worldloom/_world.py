"""One dimension of one world."""

from __future__ import annotations

import json
import os
import sys
import warnings
from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._area import Area, checked, inside, moved_inside
from ._checks import REACH, biome_height, names, point, seed_number, whole
from ._choices import Choices, DataPack
from ._climate import Climate
from ._results import Comparison, Hit, Place, Save, Verification, result
from ._search import hits, hits_in_any_order

AnyPath: TypeAlias = str | os.PathLike[str]

DEFAULT_RADIUS = 1000
DEFAULT_LIMIT = 10


class World:
    """One dimension of one world. It never changes, and can be shared between threads and pickled.

    `game` is a name such as "console", "beta-1.7.3", "java-1.21.4" or "bedrock-26.50". `seed` is a number, or text as
    typed in the game. The other options are the command line's flags of the same names; `packs`, `data_packs` and
    `jar` are paths.

    A method that works on land takes `area=(x, z, width, depth)` in blocks, or a square of half-width `radius` about
    `center`: see `World.area`.
    """

    def __init__(
        self,
        game: str,
        seed: int | str = 0,
        *,
        dimension: str = "overworld",
        type: str | None = None,
        structures: bool = True,
        bonus_chest: bool = False,
        server: bool = False,
        spawn: Sequence[int] | None = None,
        preset: str | None = None,
        biome: str | None = None,
        size: str = "classic",
        platform: str = "wiiu",
        biome_scale: str = "small",
        floating_islands: bool = False,
        ocean_margin: int = 0,
        packs: AnyPath | Iterable[AnyPath] = (),
        data_packs: AnyPath | Iterable[AnyPath] = (),
        jar: AnyPath | None = None,
    ) -> None:
        implied = "single-biome" if biome is not None else "default"
        if preset is not None:
            implied = "customized" if str(preset).lstrip().startswith("{") else "flat"
        choices = Choices(
            game=game,
            seed=_seed_text(seed),
            dimension=dimension,
            world_type=type or implied,
            structures=structures,
            bonus_chest=bonus_chest,
            server=server,
            spawn=None if spawn is None else point("spawn", spawn),
            preset=preset,
            biome=biome or "plains",
            size=size,
            platform=platform,
            biome_scale=biome_scale,
            floating_islands=floating_islands,
            ocean_margin=whole("ocean_margin", ocean_margin, 0, REACH),
            packs=tuple((os.fspath(path), Path(path).read_bytes()) for path in _paths(packs)),
            data_packs=_frozen(_native.read_data_pack(Path(path)) for path in _paths(data_packs)),
            jar=_jar_path(jar),
        )
        self.__setstate__(choices)

    @staticmethod
    def from_save(
        path: AnyPath,
        *,
        dimension: str = "overworld",
        game: str | None = None,
        platform: str | None = None,
        jar: AnyPath | None = None,
    ) -> World:
        """The world of a save's seed and options, as `--save` gives it. It holds nothing that players have built.

        A save whose world is not certain raises `ValueError`. `game` and `platform` say what a save does not tell.
        """
        options, packs, data_packs, inputs, notes = _native.identify(Path(path), game, platform)
        for note in notes:
            warnings.warn(note, stacklevel=2)
        choices = Choices.of_save(options, dimension, packs, inputs)
        return _made_from(replace(choices, data_packs=_frozen(data_packs), jar=_jar_path(jar)))

    def __getstate__(self) -> Choices:
        return self._choices

    def __setstate__(self, choices: Choices) -> None:
        self._world = _native.World(choices)
        self._choices = replace(choices, game=self.game, seed=str(self.seed), dimension=self.dimension)
        if self._world.seed_note:
            warnings.warn(self._world.seed_note, stacklevel=3)

    def __eq__(self, other: object) -> bool:
        return self._choices == other._choices if isinstance(other, World) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._choices)

    def __repr__(self) -> str:
        return f"<World {self.game}, {self.dimension}, seed {self.seed}>"

    def with_seed(self, seed: int | str) -> World:
        """The world of another seed, with the same options. A save's spawn stays behind with its own seed."""
        spawn = self._choices.spawn if self._choices.stored_inputs is None else None
        return _made_from(replace(self._choices, seed=_seed_text(seed), spawn=spawn))

    def in_dimension(self, dimension: str) -> World:
        """The "overworld", the "nether" or the "end" of this world."""
        return _made_from(replace(self._choices, dimension=dimension))

    @property
    def game(self) -> str:
        """The release, in full."""
        return self._world.game

    @property
    def seed(self) -> int:
        """The seed as a number, even if it was given as text."""
        return self._world.seed

    @property
    def dimension(self) -> str:
        """Which of the three it is."""
        return self._world.dimension

    @property
    def spawn(self) -> tuple[int, int, int]:
        """The spawn's x, y and z."""
        return self._world.spawn()

    @property
    def spawn_is_exact(self) -> bool:
        """False where the spawn is an estimate."""
        return self._world.spawn_is_exact()

    @property
    def border(self) -> Area:
        """All the land that can be asked for."""
        return Area(*self._world.border)

    @property
    def has_blocks(self) -> bool:
        """Whether Worldloom makes this game's finished blocks, and not only its biomes or its bare land."""
        return self._world.has_blocks

    @property
    def has_heights(self) -> bool:
        """Whether `heights` and maps of the terrain can be asked for."""
        return self._world.has_heights

    @property
    def height_range(self) -> range | None:
        """Every y at which a block can stand. `None` if Worldloom lacks this game's land."""
        ends = self._world.height_range()
        return None if ends is None else range(*ends)

    @property
    def climate_rules(self) -> Climate:
        """From 1.18, the rules by which this dimension places its biomes."""
        return Climate(self._world)

    def palette(self, stage: str = "populated") -> list[str] | None:
        """From 1.18, the name of each block state that `blocks` gives at a stage. `None` for numbered blocks."""
        return self._world.palette(stage)

    @property
    def kinds(self) -> list[str]:
        """What `locate` finds here, beside biomes."""
        return self._world.kinds()

    @property
    def biome_names(self) -> dict[int, str]:
        """The name of each biome id."""
        return self._world.biome_names()

    @property
    def block_names(self) -> dict[int, str]:
        """The name of each block id."""
        return self._world.block_names()

    def biome_id(self, name: str) -> int:
        """The id of a biome, by any name that it has had."""
        return self._world.biome_id(name)

    def block_id(self, name: str) -> int:
        """The id of a block, by any name that it has had."""
        return self._world.block_id(name)

    def area(
        self, area: Sequence[int] | None = None, *, radius: int | None = None, center: Sequence[int] | None = None
    ) -> Area:
        """The blocks that these arguments mean to the other methods.

        With none, that is the whole of a finite world, or else 1,000 blocks each way from the spawn. A square about
        the spawn is moved inside the border if it fits.
        """
        if area is not None:
            if radius is not None or center is not None:
                raise ValueError("give either area, or radius and center")
            return checked(area)
        if radius is None and center is None and self._world.is_finite:
            return self.border
        half = min(DEFAULT_RADIUS, self.border.width // 2) if radius is None else whole("radius", radius, 1, REACH)
        x, z = self.spawn[::2] if center is None else point("center", center)
        square = Area(x - half, z - half, 2 * half, 2 * half)
        return checked(moved_inside(square, self.border) if center is None else square)

    def biomes(
        self,
        area: Sequence[int] | None = None,
        *,
        radius: int | None = None,
        center: Sequence[int] | None = None,
        scale: int = 4,
        y: int | str | None = None,
        layer: str | bool = False,
    ) -> NDArray[np.uint8]:
        """The biome ids of `area.cells(scale)`, indexed [z, x].

        `scale` is 1, 4, 16, 64 or 256 blocks to a cell. `y` is a height, "surface" (the default) or "ground".
        Up to 1.17 `layer` names one layer of the stack, in its own cells; `True` is the last of this scale.
        """
        name = None if layer is False else "" if layer is True else layer
        size = whole("scale", scale, 1, 256) if name is None else self._world.layer_cell_size(name, scale)
        cells = inside(self.area(area, radius=radius, center=center), self.border).cells(size)
        out = np.empty((cells.depth, cells.width), np.uint8)
        _native.fill_biomes(self._world, cells, scale, biome_height(y), name, out)
        return out

    def climate(
        self,
        channel: str,
        area: Sequence[int] | None = None,
        *,
        radius: int | None = None,
        center: Sequence[int] | None = None,
        scale: int = 4,
        y: int | str | None = None,
    ) -> NDArray[np.float32]:
        """From 1.18, the readings of a channel such as "temperature" for the cells of `biomes`, indexed [z, x]."""
        cells = inside(self.area(area, radius=radius, center=center), self.border).cells(whole("scale", scale, 1, 256))
        out = np.empty((cells.depth, cells.width), np.float32)
        _native.fill_climate(self._world, channel, cells, scale, biome_height(y), out)
        return out

    def compare(
        self,
        other: World,
        area: Sequence[int] | None = None,
        *,
        radius: int | None = None,
        center: Sequence[int] | None = None,
        y: int | str | None = None,
    ) -> Comparison:
        """How the biomes and the structures of this world and another differ over one area."""
        window = self.area(area, radius=radius, center=center)
        return result(Comparison, json.loads(_native.compare(self._world, other._world, window, biome_height(y))))

    def verify(self, save: AnyPath, area: Sequence[int] | None = None) -> Verification:
        """Compares a save's chunks in this dimension with this world's. `from_save` gives the save's own world."""
        within = None if area is None else checked(area)
        return result(Verification, json.loads(_native.verify(self._world, Path(save), within)))

    def heights(
        self,
        area: Sequence[int] | None = None,
        *,
        radius: int | None = None,
        center: Sequence[int] | None = None,
        scale: int = 4,
    ) -> NDArray[np.int16]:
        """The y of the top solid block of the bare land, before carvers, for `area.cells(scale)`, indexed [z, x]."""
        cells = inside(self.area(area, radius=radius, center=center), self.border).cells(whole("scale", scale, 1, 256))
        out = np.empty((cells.depth, cells.width), np.int16)
        _native.fill_heights(self._world, cells, scale, out)
        self._warn_of_estimated_land()
        return out

    def blocks(
        self,
        area: Sequence[int] | None = None,
        *,
        radius: int | None = None,
        center: Sequence[int] | None = None,
        stage: str = "populated",
        field: str = "id",
        height: int | None = None,
    ) -> NDArray[np.uint8] | NDArray[np.uint16]:
        """A byte for each block of exactly this area, indexed [y, z, x], for `height` layers from the lowest y.

        From 1.18 each is a 16-bit index into `palette(stage)`, and `stage` may be "noise" too; "populated" takes the
        jar. By default there are 128 layers before 1.7, and else all.

        `stage` is "terrain", "carved" or "populated". `field` is "id", "data", "add", "sky-light" or "block-light".
        """
        land = inside(self.area(area, radius=radius, center=center), self.border)
        layers = self._world.block_layers(field, None if height is None else whole("height", height, 1, 4064))
        if field == "id" and self._world.has_states:
            states = np.zeros((layers, land.depth, land.width), np.uint16)
            _native.fill_states(self._world, land, stage, states)
            self._warn_of_estimated_land()
            return states
        out = np.zeros((layers, land.depth, land.width), np.uint8)
        _native.fill_blocks(self._world, land, stage, field, out)
        return out

    def locate(
        self,
        *kinds: str,
        area: Sequence[int] | None = None,
        radius: int | None = None,
        center: Sequence[int] | None = None,
        limit: int | None = None,
        y: int | str | None = None,
        item: str | None = None,
        pieces: bool = False,
    ) -> list[Place]:
        """Structures, biomes, dungeons, chests and other `kinds`, nearest first.

        With `area` or `radius`, all that start there; else the ten nearest to `center` or the spawn, or of several
        kinds the nearest of each from its own dimension. A kind may be a block, or have a filter: "igloo[basement]".
        `item` keeps the chests that hold it, and `pieces` lists each structure's pieces.
        """
        if not kinds:
            raise ValueError(f"no kind was given\nhint: this world has {', '.join(self.kinds)}")
        bounded = area is not None or radius is not None
        if len(kinds) > 1 and not bounded:
            chests = [kind for kind in names("a kind", kinds) if kind.startswith("chest")]
            if item is not None and not chests:
                raise ValueError('item chooses among chests\nhint: locate "chest"')
            each: list[Place] = []
            for kind in kinds:
                world, origin = self._home_of(kind, self.spawn[::2] if center is None else point("center", center))
                own_item = item if kind in chests else None
                count = 1 if limit is None else limit
                each += world.locate(kind, center=origin, limit=count, y=y, item=own_item, pieces=pieces)
            return sorted(each, key=lambda place: place.distance)
        if limit is None and not bounded:
            limit = DEFAULT_LIMIT
        query: _native.LocateQuery = {
            "kinds": names("a kind", kinds),
            "area": self._overlapping(self.area(area, radius=radius, center=center)) if bounded else None,
            "center": None if center is None else point("center", center),
            "y": biome_height(y),
            "limit": None if limit is None else whole("limit", limit, 1, sys.maxsize),
            "item": item,
            "pieces": pieces,
        }
        found, reaches = self._world.locate(query)
        places = [result(Place, place) for place in json.loads(found)]
        for kind, reach in reaches if len(places) != limit else []:
            warnings.warn(f"the search for {kind} ended {reach} blocks out; go further with radius", stacklevel=2)
        return places

    def map(
        self,
        path: AnyPath,
        area: Sequence[int] | None = None,
        *,
        radius: int | None = None,
        center: Sequence[int] | None = None,
        style: str = "biomes",
        scale: int | None = None,
        y: int | str | None = None,
        relief: bool = False,
        save: AnyPath | None = None,
        mark: str | Iterable[str] = (),
        legend: bool = False,
        grid: bool = False,
        scale_bar: bool = False,
    ) -> None:
        """Writes a PNG, north up, with a marker on each place of the kinds in `mark`.

        `style` is "biomes", "terrain" or "height". `scale` is in blocks to a pixel, and by default fits 2,048 pixels.
        `relief` shades a map of biomes by the slope of the ground. With `save` it draws that save's own blocks.
        """
        view = self._view(self.area(area, radius=radius, center=center), style, scale, y, relief, save)
        marks = names("a kind", mark)
        overlays: _native.Overlays = {"mark": marks, "legend": legend, "grid": grid, "scale_bar": scale_bar}
        _native.write_map(self._world, Path(path), view, overlays)

    def image(
        self,
        area: Sequence[int] | None = None,
        *,
        radius: int | None = None,
        center: Sequence[int] | None = None,
        style: str = "biomes",
        scale: int | None = None,
        y: int | str | None = None,
        relief: bool = False,
        save: AnyPath | None = None,
    ) -> NDArray[np.uint8]:
        """The pixels of a plain `map`, indexed [z, x, channel], in RGB."""
        view = self._view(self.area(area, radius=radius, center=center), style, scale, y, relief, save)
        return _native.image(self._world, view)

    def generate(
        self,
        path: AnyPath,
        area: Sequence[int] | None = None,
        *,
        radius: int | None = None,
        center: Sequence[int] | None = None,
        dimensions: str | Iterable[str] | None = None,
        name: str | None = None,
        mode: str = "survival",
        cheats: bool = False,
        format: str | None = None,
    ) -> Save:
        """Writes a Java save into a new or empty folder. If it is interrupted, the same call finishes it.

        By default it holds this dimension, or for a console's overworld all three. `mode` is "survival", "creative",
        "adventure" or "hardcore". `format` is "mcregion" or "anvil", which today's game needs; by default the game's.
        """
        if dimensions is None:
            whole_console = self._world.is_finite and self.dimension == "overworld"
            dimensions = ["overworld", "nether", "end"] if whole_console else [self.dimension]
        land: list[tuple[_native.World, Area]] = []
        for dimension in names("a dimension", dimensions):
            world = self if dimension == self.dimension else self.in_dimension(dimension)
            asked = world.area(area, radius=radius, center=center)
            # A console's Nether and End are smaller than its overworld, and take what part of the area they have.
            if part := asked.intersection(world.border) if land else inside(asked, world.border):
                land.append((world._world, part))
        folder = Path(path)
        level: _native.Level = {
            "name": name or folder.name or "World",
            "mode": mode,
            "cheats": cheats,
            "format": format,
        }
        return Save(folder, *_native.generate(folder, land, level))

    def find(
        self,
        *clauses: str,
        seeds: Iterable[int] | None = None,
        any_order: bool = False,
        y: int | str | None = None,
        exact_only: bool = False,
    ) -> Generator[int, None, None]:
        """Those of `seeds` whose worlds, with this game and these options, meet every clause.

        They come in the order of `seeds` as they are asked for. A `range` is the fastest. `exact_only` drops the seeds
        that match only by an estimate. By default all seeds from 0 up are tried, or with `any_order` all seeds in the
        order that finds hits soonest.
        """
        if isinstance(seeds, str):
            raise TypeError(f"seeds must be numbers, such as range(1000000), not {seeds!r}")
        if any_order and seeds is not None:
            raise ValueError("give either seeds or any_order")
        finder = _native.Finder(self._world, names("a clause", clauses), biome_height(y), exact_only)
        return hits_in_any_order(finder) if any_order else hits(finder, range(2**63) if seeds is None else seeds)

    def check(self, *clauses: str, y: int | str | None = None, exact_only: bool = False) -> Hit | None:
        """Where this world meets each of `find`'s clauses, or `None` if it fails one."""
        finder = _native.Finder(self._world, names("a clause", clauses), biome_height(y), exact_only)
        hit = json.loads(finder.check(self.seed))
        return None if hit is None else result(Hit, {**hit, "seed": self.seed})

    def _warn_of_estimated_land(self) -> None:
        if reason := self._world.land_estimate():
            warnings.warn(f"an estimate: {reason}", stacklevel=3)

    def _home_of(self, kind: str, center: tuple[int, int]) -> tuple[World, tuple[int, int] | None]:
        """The dimension that has a kind, and the block there that stands for `center`."""
        home, scale = self._world.home_dimension(kind), self._world.nether_scale
        if home == self.dimension:
            return self, center
        is_through_portal = (self.dimension, home) == ("overworld", "nether")
        return self.in_dimension(home), (center[0] // scale, center[1] // scale) if is_through_portal else None

    def _overlapping(self, area: Area) -> Area:
        """A search may reach past the edge of a finite world, but must not miss it altogether."""
        return area if self._world.is_finite and area.intersection(self.border) else inside(area, self.border)

    def _view(
        self, area: Area, style: str, scale: int | None, y: int | str | None, relief: bool, save: AnyPath | None
    ) -> _native.View:
        shown = area if self._world.is_finite else inside(area, self.border)
        blocks = None if scale is None else whole("scale", scale, 1, 1 << 20)
        return {
            "area": shown,
            "style": style,
            "scale": blocks,
            "y": biome_height(y),
            "relief": relief,
            "save": None if save is None else Path(save),
        }


def _paths(given: AnyPath | Iterable[AnyPath]) -> Iterable[AnyPath]:
    return [given] if isinstance(given, str | os.PathLike) else given


def _jar_path(jar: AnyPath | None) -> str | None:
    return None if jar is None else str(Path(jar).absolute())


def _frozen(packs: Iterable[tuple[str, list[tuple[str, bytes]]]]) -> tuple[DataPack, ...]:
    return tuple((name, tuple(files)) for name, files in packs)


def _seed_text(seed: int | str) -> str:
    return seed if isinstance(seed, str) else str(seed_number(seed))


def _made_from(choices: Choices) -> World:
    world = World.__new__(World)
    world.__setstate__(choices)
    return world
