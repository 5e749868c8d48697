"""The rules by which a game from 1.18 places its biomes."""

from __future__ import annotations

import json
from typing import Any

from . import _native
from ._checks import whole

# No noise reaches this far.
FARTHEST = 10


class Climate:
    """The climate rules of one dimension, which `World.climate_rules` gives. Answers are `worldloom climate`'s JSON."""

    def __init__(self, world: _native.World) -> None:
        self._world = world

    def at(
        self,
        temperature: float,
        humidity: float,
        continentalness: float = 0,
        erosion: float = 0,
        weirdness: float = 0,
        depth: float = 0,
    ) -> dict[str, Any]:
        """The `biome` that these readings give, its box, and the nearest `rivals`."""
        readings = (temperature, humidity, continentalness, erosion, depth, weirdness)
        if not all(abs(reading) <= FARTHEST for reading in readings):
            raise ValueError(f"a reading must lie within ±{FARTHEST}\nhint: the game's 335 is given as 0.0335")
        return dict(json.loads(_native.explain_climate(self._world, readings)))

    def neighbours(
        self, *, seeds: int | None = None, radius: int | None = None, trials: int | None = None
    ) -> dict[str, Any]:
        """Which biomes border each other, in so many worlds out to `radius`, and in so many random steps."""
        return dict(json.loads(_native.neighbours(self._world, _sample(seeds, radius, trials))))

    def distances(self, *, seeds: int | None = None, radius: int | None = None) -> dict[str, Any]:
        """How close each two of the overworld's biomes come, in so many worlds out to `radius`."""
        return dict(json.loads(_native.distances(self._world, _sample(seeds, radius, None))))


def _sample(seeds: int | None, radius: int | None, trials: int | None) -> _native.Sample:
    return {
        "seeds": None if seeds is None else whole("seeds", seeds, 1, 1000),
        "radius": None if radius is None else whole("radius", radius, 8, 60_000),
        "trials": None if trials is None else whole("trials", trials, 0, 10**10),
    }
