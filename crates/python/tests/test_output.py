"""The module gives what the command line gives."""

import dataclasses
import itertools
import json

import numpy as np
import pytest

from worldloom import World

JAVA = "--game java-1.6 --seed 404"
FAR = (2000, -2000, 48, 32)


@pytest.mark.parametrize("game", ["console", "beta-1.7.3", "java-1.12", "java-1.21.4", "bedrock-26.50"])
@pytest.mark.parametrize("scale", [1, 4, 64])
def test_biomes(cli, game, scale):
    biomes = World(game, "Glacier").biomes((-101, -300, 70, 601), scale=scale)
    assert biomes.tobytes() == cli(f"biomes --game {game} --seed Glacier --area -101,-300,70,601 --scale {scale}")
    assert biomes.shape == {1: (601, 70), 4: (151, 19), 64: (10, 2)}[scale]


@pytest.mark.parametrize(
    ("game", "options", "flags"),
    [
        ("java-1.6", {"type": "large-biomes"}, "--type large-biomes"),
        ("java-1.21", {"dimension": "nether"}, "--dimension nether"),
        ("console", {"size": "small", "ocean_margin": 2}, "--size small --ocean-margin 2"),
        ("console-late", {"biome_scale": "large"}, "--biome-scale large"),
        ("console", {}, ""),
    ],
)
def test_options_and_the_default_area(cli, game, options, flags):
    biomes = World(game, -5, **options).biomes(scale=16)
    assert biomes.tobytes() == cli(f"biomes --game {game} --seed -5 --scale 16 {flags}")


def test_biomes_at_a_height(cli):
    world = World("java-1.21", 1)
    deep = world.biomes((0, 0, 2000, 2000), scale=16, y=-40)
    assert deep.tobytes() == cli("biomes --game java-1.21 --seed 1 --area 0,0,2000,2000 --scale 16 --y -40")
    assert (deep != world.biomes((0, 0, 2000, 2000), scale=16)).any()


@pytest.mark.parametrize(
    ("stage", "field"), [("carved", "id"), ("populated", "id"), ("populated", "data"), ("populated", "sky-light")]
)
def test_blocks(cli, stage, field):
    raw = cli(f"blocks {JAVA} --area 2000,-2000,48,32 --stage {stage} --field {field} --height 140")
    chunks = np.frombuffer(raw, np.uint8).reshape(2, 3, 140, 16, 16)
    expected = chunks.transpose(2, 0, 3, 1, 4).reshape(140, 32, 48)
    np.testing.assert_array_equal(World("java-1.6", 404).blocks(FAR, stage=stage, field=field, height=140), expected)


def test_a_server_has_a_larger_spawn_area(cli):
    seed, area = 3582623317132194245, (-96, 48, 16, 16)
    blocks = World("java-1.1", seed, server=True).blocks(area, height=128)
    assert blocks.tobytes() == cli(f"blocks --game java-1.1 --seed {seed} --server --area -96,48,16,16 --height 128")
    assert (blocks != World("java-1.1", seed).blocks(area, height=128)).any()


def test_blocks_are_cut_to_the_area():
    world = World("java-1.6", 404)
    np.testing.assert_array_equal(world.blocks((2003, -1995, 40, 20)), world.blocks(FAR)[:, 5:25, 3:43])


def test_ids_and_names():
    world = World("java-1.6", 404, preset="2;7,2x3,2;3")
    assert [world.block_names[block] for block in world.blocks(FAR)[:2, 0, 0]] == ["bedrock", "dirt"]
    assert (world.biomes(FAR) == world.biome_id("Extreme Hills")).all()
    assert (world.block_id("diamond_ore"), world.biome_names[2]) == (56, "desert")


def plain(result):
    """A result as the command line's JSON has it, without the fields that it lacks."""

    def present(pairs):
        lists = ("pieces", "estimated", "enchanted")
        kept = {key: value for key, value in pairs if value is not None and (key not in lists or value)}
        variants = kept.pop("variants", {})
        return kept | variants

    found = json.loads(json.dumps(dataclasses.asdict(result, dict_factory=present)))
    return {key: value for key, value in found.items() if key != "cart" or value}


@pytest.mark.parametrize(
    ("kinds", "arguments", "flags"),
    [
        (["village", "stronghold"], {"limit": 4, "pieces": True}, "--limit 4 --pieces"),
        (["desert_pyramid"], {"radius": 3000, "center": (500, 0)}, "--radius 3000 --center 500,0"),
        (["chest", "spawner"], {"area": (2000, 2000, 200, 200)}, "--area 2000,2000,200,200"),
        (["jungle"], {}, ""),
    ],
)
def test_locate(cli, kinds, arguments, flags):
    expected = [json.loads(line) for line in cli(f"locate {' '.join(kinds)} {JAVA} --json {flags}").splitlines()]
    assert expected
    assert [plain(place) for place in World("java-1.6", 404).locate(*kinds, **arguments)] == expected


def test_map(cli, tmp_path):
    cli(f"map {JAVA} --radius 900 --scale 8 --mark village,stronghold --legend --grid --scale-bar -o theirs.png")
    overlays = {"mark": ["village", "stronghold"], "legend": True, "grid": True, "scale_bar": True}
    World("java-1.6", 404).map(tmp_path / "ours.png", radius=900, scale=8, **overlays)
    assert (tmp_path / "ours.png").read_bytes() == (tmp_path / "theirs.png").read_bytes()


def test_an_image_has_one_colour_for_each_biome():
    world, area = World("java-1.6", 404), (0, 0, 800, 400)
    image, biomes = world.image(area, scale=4), world.biomes(area)
    assert image.shape == (100, 200, 3)
    assert len(np.unique(np.dstack([image, biomes]).reshape(-1, 4), axis=0)) == len(np.unique(biomes)) > 1


def test_generate(cli, tmp_path):
    cli(f"generate {JAVA} --area 2000,-2000,48,32 --dimension overworld,nether -o theirs")
    save = World("java-1.6", 404).generate(tmp_path / "ours", FAR, dimensions=["overworld", "nether"], name="Far")

    def regions(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.mca")}

    assert len(regions(save.path)) >= 2
    assert regions(save.path) == regions(tmp_path / "theirs")
    assert save.chunks >= 12
    assert json.loads(cli("info --save ours --json"))["seed"] == "404"


def test_a_console_save_has_three_dimensions(tmp_path):
    save = World("console", 7, type="flat").generate(tmp_path / "all", (0, 0, 16, 16))
    assert {"region", "DIM-1", "DIM1"} <= {path.name for path in save.path.iterdir()}


def test_find_and_check(cli):
    world, clause = World("java-1.16.5"), "jungle within 100 as trees"
    lines = cli(f"find --game java-1.16.5 --where '{clause}' --seeds -300..300 --json").splitlines()
    expected = [json.loads(line) for line in lines]
    seeds = [int(hit["seed"]) for hit in expected]
    assert list(world.find(clause, seeds=range(-300, 300))) == seeds
    assert list(world.find(clause, seeds=np.arange(299, -301, -1))) == seeds[::-1]
    assert list(itertools.islice(world.find(clause, seeds=itertools.count(-300)), 2)) == seeds[:2]
    assert next(world.find(clause)) == min(seed for seed in seeds if seed >= 0)
    assert list(world.find(clause, seeds=range(5, 5))) == []
    assert plain(world.with_seed(seeds[0]).check(clause)) == expected[0] | {"seed": seeds[0]}
    assert world.with_seed(min(set(range(300)) - set(seeds))).check(clause) is None
