"""A search as an iterator."""

from collections.abc import Generator, Iterable
from itertools import islice

from . import _native
from ._checks import seed_number

# Seeds that are no plain range go to Rust in lists of this many, so that they may be endless.
BATCH = 1 << 16


def hits(finder: _native.Finder, seeds: Iterable[int]) -> Generator[int, None, None]:
    if isinstance(seeds, range) and seeds.step == 1 and seeds:
        yield from _drain(finder.search_range(f"{seed_number(seeds[0])}..={seed_number(seeds[-1])}"))
        return
    rest = iter(seeds)
    while batch := [seed_number(seed) for seed in islice(rest, BATCH)]:
        yield from _drain(finder.search_list(batch))


def hits_in_any_order(finder: _native.Finder) -> Generator[int, None, None]:
    yield from _drain(finder.search_in_any_order())


def _drain(search: _native.Search) -> Generator[int, None, None]:
    try:
        finished = False
        while not finished:
            found, finished = search.next_report()
            yield from found
    finally:
        search.stop()
