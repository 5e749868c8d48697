"""All that makes a world, as plain data."""

from __future__ import annotations

import json
from dataclasses import dataclass
from operator import methodcaller
from typing import TypeAlias

# A name, and each file's path and bytes. A zip is one file with no path.
DataPack: TypeAlias = tuple[str, tuple[tuple[str, bytes], ...]]

_BESIDE_OPTIONS = ("dimension", "packs", "data_packs", "jar", "stored_inputs")
_SERIALISED_AS = {"world_type": "type", "server": "made_by_server"}


@dataclass(frozen=True)
class Choices:
    """What `_native.World` reads, and what a pickle holds. So a pack is its name and its contents, and not a path.

    A jar is a path, since it is large and the same everywhere.
    """

    game: str
    seed: str
    dimension: str
    world_type: str
    structures: bool
    bonus_chest: bool
    spawn: tuple[int, int] | None
    preset: str | None
    size: str
    platform: str
    biome_scale: str
    floating_islands: bool
    ocean_margin: int
    packs: tuple[tuple[str, bytes], ...]
    biome: str = "plains"
    server: bool = False
    stored_inputs: bytes | None = None
    data_packs: tuple[DataPack, ...] = ()
    jar: str | None = None

    @property
    def options(self) -> str:
        """The world's options as the library serialises them. The seed goes beside them, since it may be any text."""
        fields = vars(self).items()
        own = {_SERIALISED_AS.get(name, name): value for name, value in fields if name not in _BESIDE_OPTIONS}
        # NumPy's scalars become Python's.
        return json.dumps(own | {"seed": "0"}, default=methodcaller("item"))

    @staticmethod
    def of_save(options: str, dimension: str, packs: list[tuple[str, bytes]], stored_inputs: bytes) -> Choices:
        """The choices of a save, from its serialised options."""
        own = json.loads(options)
        for name, serialised in _SERIALISED_AS.items():
            own[name] = own.pop(serialised)
        own["spawn"] = own["spawn"] and tuple(own["spawn"])
        return Choices(**own, dimension=dimension, packs=tuple(packs), stored_inputs=stored_inputs)
