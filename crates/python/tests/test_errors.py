"""Bad input raises an ordinary exception that names its cause."""

import pytest

from worldloom import World, set_threads

OLD, NEW, CONSOLE = World("java-1.6", 1), World("java-1.21", 1), World("console", 1)
SMALL = (3000, 3000, 16, 16)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: World("jaba-1.6", 1), ValueError, "jaba-1.6"),
        (lambda: World("java-1.6", 2**63), ValueError, "a seed must be from"),
        (lambda: World("java-1.6", 1e10), TypeError, "whole number"),
        (lambda: World("java-1.6", ""), ValueError, "empty"),
        (lambda: World("java-1.6", 1, packs="missing.toml"), FileNotFoundError, "missing.toml"),
        (lambda: World("beta-1.7.3", 1, dimension="end"), ValueError, "has no"),
        (lambda: OLD.biomes(SMALL, scale=3), ValueError, "scale"),
        (lambda: OLD.biomes((0, 0, 0, 5)), ValueError, "width"),
        (lambda: OLD.biomes((0, 0, 5)), ValueError, "x, z, width, depth"),
        (lambda: OLD.biomes(SMALL, radius=5), ValueError, "either"),
        (lambda: OLD.biomes(radius=29_000_000, scale=1), MemoryError, "allocate"),
        (lambda: CONSOLE.blocks(SMALL), ValueError, "border"),
        (lambda: NEW.blocks(SMALL), ValueError, "--jar"),
        (lambda: OLD.blocks(SMALL, stage="carved", field="sky-light"), ValueError, "light"),
        (lambda: OLD.locate(), ValueError, "village"),
        (lambda: OLD.locate("vilage"), ValueError, "village"),
        (lambda: OLD.locate(["village"]), TypeError, "text"),
        (lambda: OLD.locate("fortress"), ValueError, "in_dimension"),
        (lambda: OLD.locate("village", item="diamond"), ValueError, "chest"),
        (lambda: OLD.image(radius=100_000, scale=1), ValueError, "pixels"),
        (lambda: OLD.map("no/such/folder.png", SMALL), FileNotFoundError, "folder.png"),
        (lambda: OLD.generate("unused", SMALL, mode="peaceful"), ValueError, "survival"),
        (lambda: OLD.find("jungle withn 5"), ValueError, "withn"),
        (lambda: OLD.find("jungle within 5", seeds="0..9"), TypeError, "range"),
        (lambda: next(OLD.find("jungle within 5", seeds=range(2**64))), ValueError, "a seed"),
        (lambda: set_threads(0), ValueError, "threads"),
    ],
)
def test_refusal(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_used_folder_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(FileExistsError):
        OLD.generate(tmp_path, SMALL)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_a_surprising_seed_warns():
    with pytest.warns(UserWarning, match="hashed as text"):
        assert World("java-1.6", "1,000").seed != 1000


def test_a_fault_in_a_pack_names_its_line(tmp_path):
    (tmp_path / "typo.toml").write_text("format = 1\n[[ore]]\nblock = 'spunge'", encoding="utf-16")
    with pytest.raises(ValueError, match=r"typo.toml:3: .*sponge"):
        World("java-1.6", 1, packs=[tmp_path / "typo.toml"])


def test_a_map_replaces_neither_a_save_nor_a_pack(tmp_path):
    OLD.generate(tmp_path / "save", SMALL)
    (tmp_path / "pack.toml").write_text("format = 1")
    world = World("java-1.6", 1, packs=tmp_path / "pack.toml")
    for path in [tmp_path / "save" / "level.dat", tmp_path / "pack.toml"]:
        before = path.read_bytes()
        with pytest.raises(OSError, match="not overwritten"):
            world.map(path, SMALL)
        assert path.read_bytes() == before
