"""Opens saves with amulet-core, and compares what it sees with what the command line prints.

Usage: independent_reader.py WORLDLOOM SCRATCH [JARS]

JARS is a folder with the game's data of some releases from 1.19.3, as in `1.20.4.zip`.
"""

import json
import logging
import subprocess
import sys
from pathlib import Path

import amulet
import amulet_nbt
import numpy as np
from amulet.api.chunk import StatusFormats

PROGRAM, SCRATCH = sys.argv[1], Path(sys.argv[2])
OVERWORLD = "minecraft:overworld"
SIDE = 12
"""The width of the compared area, in chunks."""


def run(*arguments: object) -> bytes:
    return subprocess.run([PROGRAM, *map(str, arguments)], check=True, capture_output=True).stdout


def seen_chests(root: amulet_nbt.NamedTag) -> dict[tuple[int, ...], list[tuple[int, ...]]]:
    """Each chest's slots, ids and counts. The library's chunks drop old chests, those of real saves too, so its tags are read."""
    chests = (tags for tags in root.compound["Level"]["TileEntities"] if tags["id"].py_str == "Chest")
    items = lambda chest: sorted((int(item["Slot"]), int(item["id"]), int(item["Count"])) for item in chest["Items"])
    return {tuple(int(chest[axis]) for axis in "xyz"): items(chest) for chest in chests}


def compare(name: str, world: list[str], extend: bool = False, numbered_items: bool = True) -> None:
    save, area = SCRATCH / name, ["--area", f"-96,-96,{SIDE * 16},{SIDE * 16}"]
    run("generate", *world, *(["--area", "0,0,16,16"] if extend else area), "--format", "anvil", "-o", save)
    if extend:
        run("generate", "--into", save, *area)
    field = lambda field: np.frombuffer(run("blocks", *world, *area, "--height", 256, "--field", field), np.uint8)
    ids, data = (field(name).reshape(SIDE, SIDE, 256, 16, 16) for name in ("id", "data"))
    biomes = np.frombuffer(run("biomes", *world, *area, "--scale", 1, "--format", "raw"), np.uint8)
    biomes = biomes.reshape(SIDE, 16, SIDE, 16)
    lines = run("locate", "chest", *world, *area, "--json").splitlines() if numbered_items else []
    located = (json.loads(line) for line in lines)
    located = {(place["x"], place["y"], place["z"]): place["items"] for place in located}

    level, chests = amulet.load_level(str(save)), 0
    for z, x in np.ndindex(SIDE, SIDE):
        level.get_chunk(x - 6, z - 6, OVERWORLD)
        # Below its translation to today's names, the library has the numbers as they are stored.
        raw = level.level_wrapper._get_raw_chunk_data(x - 6, z - 6, OVERWORLD)
        stored_chests = seen_chests(raw["region"]) if numbered_items else {}
        chunk, palette = level.level_wrapper._get_interface(raw).decode(x - 6, z - 6, raw, (0, 256))
        pairs = np.array([np.ravel(entry)[:2] for entry in palette])
        blocks = pairs[np.asarray(chunk.blocks[:16, :256, :16])].transpose(1, 2, 0, 3)
        assert (blocks[..., 0] == ids[z, x]).all() and (blocks[..., 1] == data[z, x]).all(), f"blocks of {x}, {z}"
        # It keeps old biomes in their stored order, z outer. Beta's own ids are stored as later ones.
        assert "beta" in name or (np.asarray(chunk.biomes[:, :]) == biomes[z, :, x]).all(), f"biomes of {x}, {z}"
        for at, items in stored_chests.items():
            assert ids[z, x, at[1], at[2] % 16, at[0] % 16] == 54, f"no chest at {at}"
            assert items == sorted((item["slot"], item["id"], item["count"]) for item in located[at]), f"chest at {at}"
            chests += 1
    level.close()
    assert chests > 0 or not numbered_items, "the area has no chest to compare"
    print(f"{name}: the same blocks and biomes in {SIDE * SIDE} chunks, and the same {chests} chests")


def compare_paletted(game: str, jar: Path, extend: bool = False) -> None:
    """The block states of a save from 1.19.3, as the library decodes them before it translates."""
    side, save, palette_file = 4, SCRATCH / game, SCRATCH / "palette.json"
    world = ["--game", game, "--seed", "404", "--jar", jar, "--no-structures"]
    area = ["--area", f"-32,-32,{side * 16},{side * 16}"]
    run("generate", *world, *(["--area", "0,0,16,16"] if extend else area), "-o", save)
    if extend:
        run("generate", "--into", save, "--jar", jar, *area)
    states = np.frombuffer(run("blocks", *world, *area, "--palette", palette_file), "<u2").reshape(side, side, 384, 16, 16)
    names = np.array(json.loads(palette_file.read_text()))

    level = amulet.load_level(str(save))
    for z, x in np.ndindex(side, side):
        assert level.get_chunk(x - 2, z - 2, OVERWORLD).status.as_type(StatusFormats.Java_14) == "full", f"status of {x}, {z}"
        raw = level.level_wrapper._get_raw_chunk_data(x - 2, z - 2, OVERWORLD)
        chunk, palette = level.level_wrapper._get_interface(raw).decode(x - 2, z - 2, raw, (-64, 320))
        seen = np.array([block.blockstate for block in palette])[np.asarray(chunk.blocks[:16, -64:320, :16])]
        assert (seen.transpose(1, 2, 0) == names[states[z, x]]).all(), f"blocks of {x}, {z}"
    level.close()
    print(f"{game}: the same block states in {side * side} chunks")


logging.disable(logging.INFO)
if len(sys.argv) > 3:
    for release, extended in [("1.19.4", False), ("1.20.4", True), ("1.21.11", False), ("26.2", True)]:
        compare_paletted(f"java-{release}", Path(sys.argv[3]) / f"{release}.zip", extended)
compare("java-1.6", ["--game", "java-1.6", "--seed", "Glacier"])
compare("java-1.2, extended", ["--game", "java-1.2", "--seed", "404", "--spawn", "3000,0"], extend=True)
compare("console", ["--seed", "Glacier"])
compare("beta-1.7.3", ["--game", "beta-1.7.3", "--seed", "gargamel"])
compare("java-1.7", ["--game", "java-1.7", "--seed", "2"])
compare("java-1.8, amplified", ["--game", "java-1.8", "--seed", "404", "--type", "amplified"], numbered_items=False)
compare("java-1.9, extended", ["--game", "java-1.9", "--seed", "404", "--no-structures"], extend=True, numbered_items=False)
compare("java-1.12", ["--game", "java-1.12", "--seed", "42", "--no-structures"], numbered_items=False)
