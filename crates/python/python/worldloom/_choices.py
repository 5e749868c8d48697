"""All that makes a world, as plain data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Choices:
    """What `_native.World` reads, and what a pickle holds. So a pack is its name and its contents, and not a path."""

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
