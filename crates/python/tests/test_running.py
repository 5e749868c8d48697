"""Threads, processes and Ctrl-C."""

import _thread
import multiprocessing
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from worldloom import World, set_threads

OLD, NEW = World("java-1.6", 404), World("java-1.21", 404)
FAR = (3000, 3000, 32, 32)
VAST = (100_000, 100_000, 60_000, 60_000)

# Each would run for hours.
ENDLESS = {
    "biomes": lambda _: NEW.biomes((0, 0, 4096, 8_000_000), scale=4, y=0),
    "blocks": lambda _: OLD.blocks((5000, 5000, 1024, 1_000_000), height=1),
    "locate": lambda _: OLD.locate("chest", item="bedrock", area=VAST),
    "image": lambda _: OLD.image((5000, 5000, 1024, 1_000_000), style="terrain", scale=16),
    "map": lambda path: OLD.map(path, (5000, 5000, 1024, 1_000_000), style="terrain", scale=16),
    "generate": lambda path: OLD.generate(path, VAST),
    "find": lambda _: next(NEW.find("mushroom_fields covers >99% within 5000")),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_stops_a_job(name, tmp_path):
    # The timer's thread can run only if the job has let go of the GIL.
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[name](tmp_path / "out")
    assert name == "generate" or not list(tmp_path.iterdir())
    assert OLD.biomes(FAR).shape == (8, 8)


def test_a_pickle_holds_the_options_and_the_packs(tmp_path):
    pack = tmp_path / "sponges.toml"
    pack.write_text("format = 1\n[[ore]]\nblock = 'sponge'\nsize = 8\ntries = 9\ny = [5, 40]")
    world = World("java-1.6", "Glacier", type="large-biomes", packs=[pack])
    pickled = pickle.dumps(world)
    pack.unlink()
    copy = pickle.loads(pickled)
    assert copy == world != world.with_seed(1)
    assert hash(copy) == hash(world)
    assert (copy.blocks(FAR) == copy.block_id("sponge")).any()
    np.testing.assert_array_equal(copy.blocks(FAR), world.blocks(FAR))


def work(world):
    return world.blocks(FAR).tobytes(), world.locate("village", limit=1), next(world.find("jungle within 100"))


@pytest.mark.parametrize("method", [name for name in multiprocessing.get_all_start_methods() if name != "forkserver"])
def test_processes_agree_with_a_parent_that_has_worked(method):
    expected = work(OLD)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(work, [OLD, OLD]) == [expected, expected]


def test_threads_share_a_world():
    expected, fresh = work(OLD), OLD.with_seed(404)
    set_threads(1)
    try:
        with ThreadPoolExecutor(3) as pool:
            assert list(pool.map(work, [fresh] * 3)) == [expected] * 3
    finally:
        set_threads(None)
