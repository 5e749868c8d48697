//! A scatter seen one cell at a time, as a search that solves for the seed needs it.

use worldloom_model::{ChunkArea, ChunkPos};
use worldloom_noise::JavaRandom;

use super::scatter::{Filter, Pattern, Regions, Scatter, cell_seed, java_slime_random};
use super::twister::TwisterPattern;
use crate::start_rule::Grid;

/// How many low bits of its state Java's RNG drops from a number of 31 bits.
const DROPPED_BITS: u32 = 17;

/// How many chunks east and south of its cell's corner an attempt lies.
pub type CellOffset = [u8; 2];

impl Scatter {
    /// The grid of a kind whose cells each seed an RNG with a sum, and whether its offsets are means of two numbers.
    fn summed_grid(&self) -> Option<(Grid, bool)> {
        match self.0 {
            Pattern::Regions(Regions { grid, triangular, .. }) => Some((grid, triangular)),
            Pattern::Twister(TwisterPattern::Triangular(grid)) => Some((grid, true)),
            Pattern::Twister(TwisterPattern::Linear(grid) | TwisterPattern::NetherComplex { grid, .. }) => {
                Some((grid, false))
            }
            _ => None,
        }
    }

    /// The grid of a kind that Java's RNG places, and whether its offsets are means of two numbers. It gives every
    /// attempt, and perhaps some other chunks.
    pub fn java_grid(&self) -> Option<(Grid, bool)> {
        self.summed_grid().filter(|_| matches!(self.0, Pattern::Regions(_)))
    }

    /// How many chunks along each side of a [cell](Self::cell_width) can have its attempt, from its north-west corner.
    pub fn cell_range(&self) -> Option<u32> {
        self.summed_grid().map(|(grid, _)| (grid.spacing - grid.separation).into()).or(self.cell_width())
    }

    /// About how often a cell makes its attempt at this offset.
    pub fn chance_at(&self, offset: CellOffset) -> f64 {
        let Some((grid, triangular)) = self.summed_grid() else { return f64::from(self.chunks_per_attempt()).recip() };
        let range = i32::from(grid.spacing - grid.separation);
        let pairs_with_sum = |sum: i32| (range - (sum - range + 1).abs()).max(0);
        let pairs = |at: i32| if triangular { pairs_with_sum(2 * at) + pairs_with_sum(2 * at + 1) } else { range };
        let share = match self.0 {
            Pattern::Regions(Regions { filter: Filter::Share { from, to, of }, .. }) => {
                f64::from(to - from) / f64::from(of)
            }
            _ => 1.0,
        };
        offset.iter().fold(share, |chance, &at| chance * f64::from(pairs(at.into())) / f64::from(range * range))
    }

    /// The number that moves the [`offsets`](Self::offsets) of the cell (x, z) to the cell (0, 0), and those of all other
    /// cells alike, when it is added to the seed. `None` if no number does that.
    pub fn shift(&self, x: i32, z: i32) -> Option<i64> {
        self.summed_grid().map(|_| cell_seed(0, 0, x, z))
    }

    /// Fills `out` with the attempt of the cell (x, z) in each of `seeds`. Those of outposts are given even where a
    /// later roll or a village cancels them.
    pub fn offsets(&self, seeds: &[i64], x: i32, z: i32, out: &mut Vec<Option<CellOffset>>) {
        let width = self.cell_width().unwrap_or(1);
        let cell = ChunkArea::new(x * width as i32, z * width as i32, width, width);
        let offset = |chunk: ChunkPos| [(chunk.x - cell.x) as u8, (chunk.z - cell.z) as u8];
        out.clear();
        if let Pattern::Regions(regions) = self.0 {
            return out.extend(seeds.iter().map(|&seed| regions.attempt(seed, x, z).map(offset)));
        }
        out.resize(seeds.len(), None);
        self.attempts_of_seeds(seeds, cell, &mut |index, chunk| out[index] = Some(offset(chunk)));
    }

    /// A power of two, and how many of a seed's low bits fix the [`residues`](Self::residues) of offsets by it.
    ///
    /// Java's `nextInt(n)` is bits 17 to 47 of the RNG's state, modulo `n`. A power of two that divides `n` thus sees
    /// only the first few of those bits, and no bit of the state depends on a higher bit of the seed.
    pub fn residue_bits(&self) -> Option<(u32, u32)> {
        let bound = match self.0 {
            Pattern::Regions(Regions { triangular: false, .. }) => self.cell_range()?,
            Pattern::JavaSlimes => 10,
            _ => return None,
        };
        // For a bound that is itself a power of two, Java takes the top bits instead.
        let twos = bound.trailing_zeros();
        (twos > 0 && !bound.is_power_of_two()).then_some((1 << twos, DROPPED_BITS + twos))
    }

    /// Like [`offsets`](Self::offsets) modulo the power of [`residue_bits`](Self::residue_bits), for seeds of which only
    /// the low bits are known. It is wrong for the few seeds in a billion whose RNG rejects a number and draws again.
    pub fn residues(&self, seeds: &[i64], x: i32, z: i32, out: &mut Vec<Option<CellOffset>>) {
        let modulus = self.residue_bits().map_or(1, |(modulus, _)| modulus);
        let residue = |random: &mut JavaRandom| (random.next_int(i32::MAX) as u32 & (modulus - 1)) as u8;
        out.clear();
        out.extend(seeds.iter().map(|&seed| match self.0 {
            Pattern::Regions(Regions { grid, .. }) => {
                let random = &mut JavaRandom::new(cell_seed(seed, grid.salt, x, z));
                Some([residue(random), residue(random)])
            }
            Pattern::JavaSlimes => (residue(&mut java_slime_random(seed, ChunkPos::new(x, z))) == 0).then_some([0, 0]),
            _ => Some([0, 0]),
        }));
    }
}

#[cfg(test)]
mod tests {
    use worldloom_model::{Dimension, WorldOptions};

    use super::super::Placement;
    use super::*;

    #[test]
    fn cells_agree_with_the_attempts_of_every_kind() {
        let (mut random, mut offsets, mut others) = (JavaRandom::new(1), Vec::new(), Vec::new());
        for game in ["java-1.12", "java-1.16", "java-1.21", "bedrock-1.21", "console"] {
            let options = WorldOptions::new(game.parse().unwrap(), 0);
            let placements = Dimension::ALL.iter().flat_map(|&dimension| Placement::all(&options, dimension));
            for scatter in placements.filter_map(|placement| placement.scatter().copied()) {
                let (Some(width), Some(range)) = (scatter.cell_width(), scatter.cell_range()) else { continue };
                let seeds = Vec::from_iter((0..60).map(|_| random.next_long()));
                let cell = ChunkArea::new(-3 * width as i32, 7 * width as i32, width, width);
                scatter.offsets(&seeds, -3, 7, &mut offsets);
                scatter.attempts_of_seeds(&seeds, cell, &mut |index, chunk| {
                    assert_eq!(offsets[index], Some([(chunk.x - cell.x) as u8, (chunk.z - cell.z) as u8]));
                });
                assert!(offsets.iter().flatten().flatten().all(|&at| u32::from(at) < range));
                if let Some(shift) = scatter.shift(-3, 7) {
                    let shifted = Vec::from_iter(seeds.iter().map(|seed| seed.wrapping_add(shift)));
                    scatter.offsets(&shifted, 0, 0, &mut others);
                    assert_eq!(offsets, others, "{scatter:?}");
                }
                let Some((modulus, bits)) = scatter.residue_bits() else { continue };
                scatter.residues(
                    &Vec::from_iter(seeds.iter().map(|seed| seed & ((1 << bits) - 1))),
                    -3,
                    7,
                    &mut others,
                );
                for (offset, residue) in offsets.iter().zip(&others).filter(|(offset, _)| offset.is_some()) {
                    assert_eq!(offset.map(|offset| offset.map(|at| at % modulus as u8)), *residue, "{scatter:?}");
                }
            }
        }
    }
}
