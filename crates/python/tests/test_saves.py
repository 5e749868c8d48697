"""Worlds from saves."""

import gzip
import pickle
import shutil

import numpy as np
import pytest

from worldloom import World

FAR = (3000, 3000, 16, 16)


def test_a_save_gives_its_world_with_its_packs_and_pictures(cli, tmp_path):
    (tmp_path / "sponges.toml").write_text("format = 1\n[[ore]]\nblock = 'sponge'\nsize = 8\ntries = 9\ny = [5, 40]")
    (tmp_path / "heights.bin").write_bytes(bytes([90]) * 64 * 64)
    options = "--game java-1.6 --seed 7 --spawn 2000,0 --pack sponges.toml --heightmap heights.bin"
    cli(f"generate {options} --area 0,0,16,16 -o world")
    world = pickle.loads(pickle.dumps(World.from_save(tmp_path / "world")))
    blocks = world.blocks((0, 0, 16, 16))
    assert (world.game, world.seed) == ("java-1.6.4", 7)
    assert blocks.tobytes() == cli("blocks --save world --area 0,0,16,16")
    assert (blocks == world.block_id("sponge")).any()


def test_a_save_that_does_not_tell_its_world_is_refused(tmp_path):
    made = World("java-1.6", 404, type="large-biomes")
    made.generate(tmp_path / "world", FAR)
    (tmp_path / "world/worldloom.json").unlink()
    np.testing.assert_array_equal(World.from_save(tmp_path / "world").biomes(FAR), made.biomes(FAR))

    shutil.rmtree(tmp_path / "world/region")
    shutil.rmtree(tmp_path / "world/data")
    with pytest.raises(ValueError, match=r"java-1\.6\.4 or --game java-1\.7\.10"):
        World.from_save(tmp_path / "world")
    assert World.from_save(tmp_path / "world", game="java-1.7", dimension="end").game == "java-1.7.10"

    level = tmp_path / "world/level.dat"
    level.write_bytes(gzip.compress(gzip.decompress(level.read_bytes()).replace(b"largeBiomes", b"SKYGRIDLAND")))
    with pytest.raises(ValueError, match="SKYGRIDLAND"):
        World.from_save(level, game="java-1.6")
    with pytest.raises(FileNotFoundError):
        World.from_save(tmp_path / "nothing")


def test_options_are_checked_as_on_the_command_line():
    desert = World("java-1.20", 1, biome="desert")
    assert set(desert.biomes(FAR).flat) == {desert.biome_id("desert")}
    with pytest.raises(ValueError, match="no world size"):
        World("java-1.6", size="large")
    with pytest.raises(ValueError, match="64 bits"):
        World("bedrock-1.18.0", 1 << 40)
