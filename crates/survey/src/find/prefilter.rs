//! What a search asks of a graphics card, which drops seeds before the plan runs.

use super::any_order::Solution;
use super::{FindError, Seeds};

/// The most seeds that go to a prefilter at once.
pub(super) const MOST_SEEDS: u32 = 1 << 24;

/// The numbers of the seeds that may pass, ascending. `None` if the prefilter has no test for these seeds.
pub(super) type Survivors = Result<Option<Vec<u32>>, FindError>;

/// Seeds that take some low parts in turn. Number `n` is `lows[m % lows.len()] + m / lows.len() * step`, where `m` is
/// `first + n`.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "gpu"), expect(dead_code, reason = "only a card reads it"))]
pub(super) struct SeedLattice<'a> {
    pub(super) lows: &'a [i64],
    pub(super) step: i64,
    pub(super) first: u64,
    pub(super) len: u32,
}

/// Tests that drop no seed which matches.
pub(super) trait Prefilter: Sync {
    /// Runs every test that can tell these seeds apart.
    fn seeds(&self, seeds: &Seeds) -> Survivors;

    /// Whether any test depends on more of a seed than positions do.
    fn tests_biomes(&self) -> bool;

    /// Runs the tests of biomes, on seeds whose positions have been tested.
    fn sisters(&self, sisters: SeedLattice) -> Survivors;

    /// Tests for the bases of a solution's constellation.
    fn bases(&self, solution: &Solution, lifts: SeedLattice) -> Survivors;
}
