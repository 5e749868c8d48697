"""Heights, the bare land of 1.18 and later, and data packs."""

import json
import pickle

import numpy as np
import pytest

from worldloom import World

NEW = "--game java-26.2 --seed 0"


@pytest.mark.parametrize("game", ["java-1.6", "java-26.2"])
@pytest.mark.parametrize("scale", [1, 16])
def test_heights(cli, game, scale):
    heights = World(game, 0).heights((-21, -150, 30, 170), scale=scale)
    assert heights.tobytes() == cli(f"heights --game {game} --seed 0 --area -21,-150,30,170 --scale {scale}")


def test_states_and_their_palette(cli, tmp_path):
    world = World("java-26.2", 0)
    blocks = world.blocks((16, -16, 16, 16), stage="carved")
    assert (blocks.dtype, blocks.shape, world.height_range) == (np.uint16, (384, 16, 16), range(-64, 320))
    assert blocks.tobytes() == cli(f"blocks {NEW} --stage carved --area 16,-16,16,16 --palette names.json")
    assert world.palette("carved") == json.loads((tmp_path / "names.json").read_text())


def test_biomes_at_the_ground_and_relief(cli):
    world, area = World("java-26.2", 0), (-8192, -8192, 16384, 16384)
    ground = world.biomes(area, scale=256, y="ground")
    assert ground.tobytes() == cli(f"biomes {NEW} --scale 256 --y ground --area -8192,-8192,16384,16384")
    assert (ground != world.biomes(area, scale=256)).any()
    assert (world.image(area, scale=256, relief=True) != world.image(area, scale=256)).any()
    with pytest.raises(ValueError, match="surface or ground"):
        world.biomes(area, y="sky")


def test_bedrock_warns_of_its_estimate():
    with pytest.warns(UserWarning, match="an estimate"):
        World("bedrock-1.21", 0).heights((0, 0, 4, 4))


def test_a_pickle_holds_its_data_pack(tmp_path):
    offset = tmp_path / "data/minecraft/worldgen/density_function/overworld/offset.json"
    offset.parent.mkdir(parents=True)
    offset.write_text("0.25")
    (tmp_path / "pack.mcmeta").write_text("{}")
    pickled = pickle.dumps(World("java-1.21.4", 1, data_packs=tmp_path))
    offset.unlink()
    assert 152 < np.median(pickle.loads(pickled).heights((0, 0, 1280, 1280), scale=256)) < 168
    with pytest.raises(OSError, match="gone"):
        World("java-1.21.4", 1, data_packs=tmp_path / "gone")
