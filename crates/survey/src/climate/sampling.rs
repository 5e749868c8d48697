//! How much of which worlds a table is measured on.

use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};
use worldloom_model::Dimension;
use worldloom_noise::Xoroshiro;

use super::{ClimateError, as_text};

/// A progress callback. It is called from any thread, with the number of parts done and the total.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// The size of a sample. The same sampling always gives the same table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Sampling {
    /// The seed of the first world. It also seeds the RNG that picks the other worlds' seeds and the random steps.
    #[serde(with = "as_text")]
    pub seed: i64,
    /// How many worlds are read: 1 to 1,000.
    pub seeds: u32,
    /// How many blocks from the origin each world is read, along both axes: 8 to 60,000.
    pub radius: u32,
    /// How many random steps are taken through the overworld's climate space: at most 10¹⁰.
    pub trials: u64,
}

impl Sampling {
    /// The usual sample for distances: 113 million cells.
    pub const DISTANCES: Self = Self { seed: 0, seeds: 12, radius: 6144, trials: 0 };

    /// The usual sample for neighbours: in the overworld, the cells of [`DISTANCES`](Self::DISTANCES), so that the two
    /// tables agree, and 12 million steps.
    pub const fn neighbours(dimension: Dimension) -> Self {
        match dimension {
            Dimension::Overworld => Self::DISTANCES.trials(12_000_000),
            Dimension::Nether => Self::DISTANCES.seeds(6).radius(6000),
            Dimension::End => Self::DISTANCES.seeds(3).radius(6000),
        }
    }

    /// Sets the seed from which the sample is picked.
    pub const fn seed(self, seed: i64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how many worlds are read.
    pub const fn seeds(self, seeds: u32) -> Self {
        Self { seeds, ..self }
    }

    /// Sets how many blocks from the origin each world is read.
    pub const fn radius(self, radius: u32) -> Self {
        Self { radius, ..self }
    }

    /// Sets how many random steps are taken through climate space.
    pub const fn trials(self, trials: u64) -> Self {
        Self { trials, ..self }
    }

    /// The seeds of the worlds that are read.
    pub(crate) fn world_seeds(self) -> Vec<i64> {
        let mut random = Xoroshiro::new(self.seed);
        (0..self.seeds).map(|world| if world == 0 { self.seed } else { random.next_long() }).collect()
    }

    pub(super) fn check(self) -> Result<(), ClimateError> {
        let sizes = [
            ("number of seeds", self.seeds.into(), 1, 1000),
            ("radius", self.radius.into(), 8, 60_000),
            ("number of trials", self.trials, 0, 10_000_000_000),
        ];
        match sizes.into_iter().find(|&(_, value, least, most)| value < least || value > most) {
            Some((what, value, least, most)) => Err(ClimateError::OutOfRange { what, value, least, most }),
            None => Ok(()),
        }
    }
}

/// How many rows of a world are read at a time, which keeps memory flat.
pub(super) const STRIP: u32 = 64;

/// Counts finished parts for a [`Progress`].
pub(super) struct PartCounter<'a> {
    done: AtomicU64,
    total: u64,
    progress: Progress<'a>,
}

impl<'a> PartCounter<'a> {
    pub(super) fn new(total: u64, progress: Progress<'a>) -> Self {
        progress(0, total);
        Self { done: AtomicU64::new(0), total, progress }
    }

    pub(super) fn tick(&self) {
        (self.progress)(self.done.fetch_add(1, Ordering::Relaxed) + 1, self.total);
    }
}
