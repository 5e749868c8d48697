"""Climate, comparisons, a save's own blocks, variants and searches in any order."""

import json
from itertools import islice

import pytest

from worldloom import World


def test_climate_readings_and_rules(cli):
    world = World("java-1.21", 262)
    readings = world.climate("erosion", (-40, 8, 64, 32))
    assert readings.tobytes() == cli("biomes --game java-1.21 --seed 262 --field erosion --area -40,8,64,32")
    theirs = json.loads(cli("climate at --game java-1.21 --point 0,0.0335,-0.0951,0,0.0305 --json"))
    assert world.climate_rules.at(0, 0.0335, -0.0951, 0, 0.0305)["biome"] == theirs["biome"] == "river"
    assert len(world.climate_rules.distances(seeds=1, radius=200)["pairs"]) > 1000
    assert world.in_dimension("nether").climate_rules.neighbours(seeds=1, radius=400)["biomes"]
    with pytest.raises(ValueError, match="erosion"):
        World("java-1.12", 1).climate("erosion")


def test_an_early_layer(cli):
    world, line = World("java-1.16", 404), "biomes --game java-1.16 --seed 404 --area 0,0,2048,2048 --scale 64"
    assert world.biomes((0, 0, 2048, 2048), scale=64, layer=True).tobytes() == cli(f"{line} --layer")
    assert world.biomes((0, 0, 2048, 2048), layer="biome_init").tobytes() == cli(f"{line} --layer biome_init")


def test_compare():
    same = World("java-1.12", 404).compare(World("java-1.12", 404), radius=600, center=(0, 0))
    other = World("java-1.12", 404).compare(World("java-1.16", 404), radius=600, center=(0, 0))
    assert same.agreement == 1 > other.agreement
    assert sum(biome.shares[1] for biome in other.biomes) == pytest.approx(1)
    assert all(kind.counts[0] == kind.shared for kind in same.structures)


def test_a_save_is_verified_and_drawn(tmp_path):
    world, area = World("java-1.6", 7), (4096, 4096, 64, 64)
    world.generate(tmp_path / "w", area)
    found = World.from_save(tmp_path / "w").verify(tmp_path / "w")
    assert (found.matches, found.changes, list(found.findings)) == (True, (), ["untouched"])
    assert not world.with_seed(8).verify(tmp_path / "w").matches
    drawn = world.with_seed(8).image(area, save=tmp_path / "w")
    assert (drawn[16:, 16:] == world.image(area, style="terrain")[16:, 16:]).all()


def test_several_kinds_and_their_variants(cli):
    places = World("java-1.16", 7).locate("stronghold[eyes>=1]", "bastion", center=(800, 0))
    lines = cli("locate 'stronghold[eyes>=1]' bastion --game java-1.16 --seed 7 --center 800,0 --json").splitlines()
    for place, theirs in zip(places, map(json.loads, lines), strict=True):
        assert (place.x, place.z, place.dimension) == (theirs["x"], theirs["z"], theirs["dimension"])
        assert place.variants
        assert all(theirs[key] == value for key, value in place.variants.items())


def test_a_search_in_any_order():
    world, clause = World("java-1.12"), "3 swamp_hut within 128 of -72,-72"
    seeds = list(islice(world.find(clause, any_order=True), 2))
    assert len(set(seeds)) == 2
    assert all(world.with_seed(seed).check(clause) for seed in seeds)
