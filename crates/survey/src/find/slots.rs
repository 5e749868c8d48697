//! Conditions on where a grid makes its attempts, which need only the low bits of a seed.

use worldloom_model::{Area, ChunkPos};
use worldloom_structures::placement::{CellOffset, Scatter};

use super::kinds::Kind;
use super::shape::{Shape, bits};

/// The most chunks along a cell's side that can have its attempt.
const MOST_OFFSETS: usize = u64::BITS as usize;
/// The most cells of one kind in a [`Demand`].
const MOST_CELLS: usize = 256;

/// Some offsets in a cell: a row for each z, with a bit for each x.
type OffsetSet = [u64; MOST_OFFSETS];

/// One cell of a kind's grid, and the chunks of it at which its attempt counts.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub(super) scatter: Scatter,
    pub(super) cell: (i32, i32),
    offsets: OffsetSet,
}

/// The condition that at least `count` slots have an attempt that counts.
#[derive(Clone, Debug)]
pub(super) struct Demand {
    pub(super) slots: Vec<Slot>,
    pub(super) count: usize,
}

/// What is known of the seeds that are tested.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Known {
    AllBits,
    /// Only those that fix the [residues](Scatter::residues) of the offsets.
    LowestBits,
}

/// Seeds on their way through some demands. Each keeps the index that it came with.
#[derive(Clone, Default)]
pub(super) struct SeedPool {
    pub(super) seeds: Vec<i64>,
    pub(super) indexes: Vec<u32>,
}

impl SeedPool {
    pub(super) fn of(seeds: Vec<i64>) -> Self {
        Self { indexes: (0..seeds.len() as u32).collect(), seeds }
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.seeds.truncate(len);
        self.indexes.truncate(len);
    }
}

impl Slot {
    /// The slot of the cell (0, 0) that takes one offset.
    pub(super) fn at(scatter: Scatter, [east, south]: CellOffset) -> Self {
        let mut offsets = [0; MOST_OFFSETS];
        offsets[usize::from(south)] = 1 << east;
        Self { scatter, cell: (0, 0), offsets }
    }

    /// The slots at which a kind can stand in a place. `None` if it has no grid, or the place is vast.
    pub(super) fn all(kind: &Kind, place: Shape) -> Option<Vec<Self>> {
        let placement = kind.placement.as_ref()?;
        let scatter = *placement.scatter()?;
        let width = scatter.cell_width()?;
        let range = scatter.cell_range().filter(|&range| range as usize <= MOST_OFFSETS)? as i32;
        let cells = Some(place.blocks.coarsen(16 * width)).filter(|cells| cells.len() <= MOST_CELLS)?;
        let (inset, _) = placement.position(ChunkPos::new(0, 0));
        let slot = |Area { x, z, .. }| {
            let (west, north) = (x * width as i32, z * width as i32);
            let mut offsets = [0; MOST_OFFSETS];
            for (south, row) in (0..range).zip(&mut offsets) {
                *row = bits(place.chunk_row(north + south, inset), west, range);
            }
            Self { scatter, cell: (x, z), offsets }
        };
        Some(cells.tiles(1, 1).map(slot).filter(|slot| slot.offsets.iter().any(|&row| row != 0)).collect())
    }

    /// The offsets at which the attempt counts.
    pub(super) fn counting(&self) -> impl Iterator<Item = CellOffset> {
        let rows = (0..).zip(self.offsets).filter(|&(_, row)| row != 0);
        rows.flat_map(|(south, row)| (0..64).filter(move |east| row >> east & 1 == 1).map(move |east| [east, south]))
    }

    fn chance(&self) -> f64 {
        self.counting().map(|offset| self.scatter.chance_at(offset)).sum()
    }

    /// Lets the offsets of another slot of the same cell count too.
    pub(super) fn widen(&mut self, other: &Self) {
        self.offsets.iter_mut().zip(other.offsets).for_each(|(row, more)| *row |= more);
    }

    fn residues(&self) -> OffsetSet {
        let modulus = self.scatter.residue_bits().map_or(1, |(modulus, _)| modulus as u8);
        let mut residues = [0; MOST_OFFSETS];
        self.counting().for_each(|[east, south]| residues[usize::from(south % modulus)] |= 1 << (east % modulus));
        residues
    }

    /// Fills `found` with the attempt of each seed, and gives the set that it must lie in.
    fn read(&self, seeds: &[i64], known: Known, found: &mut Vec<Option<CellOffset>>) -> OffsetSet {
        let (x, z) = self.cell;
        if known == Known::LowestBits {
            self.scatter.residues(seeds, x, z, found);
            return self.residues();
        }
        self.scatter.offsets(seeds, x, z, found);
        self.offsets
    }
}

impl Demand {
    /// The demand for `count` attempts of these kinds in a place, if all have a grid and the place is not vast.
    pub(super) fn new(kinds: &[Kind], place: Shape, count: usize) -> Option<Self> {
        let slots: Vec<_> = kinds.iter().map(|kind| Slot::all(kind, place)).collect::<Option<_>>()?;
        Some(Self { slots: slots.concat(), count })
    }

    /// About how many seeds meet the demand, from 0 to 1.
    pub(super) fn chance(&self) -> f64 {
        let mut at_least = vec![0.0; self.count.min(self.slots.len() + 1) + 1];
        at_least[0] = 1.0;
        for chance in self.slots.iter().map(Slot::chance) {
            for count in (1..at_least.len()).rev() {
                at_least[count] += (at_least[count - 1] - at_least[count]) * chance;
            }
        }
        at_least[at_least.len() - 1]
    }

    /// Puts the slots first that are most often empty, so that seeds fall short early.
    pub(super) fn sort(&mut self) {
        self.slots.sort_by_cached_key(|slot| slot.chance().to_bits());
    }

    /// Keeps the seeds that meet the demand, in their order. Each is dropped as soon as it must fall short.
    pub(super) fn retain(&self, pool: &mut SeedPool, known: Known) {
        let Some(spare) = self.slots.len().checked_sub(self.count) else { return pool.truncate(0) };
        let (mut misses, mut found) = (vec![0_u16; pool.seeds.len()], Vec::new());
        for slot in &self.slots {
            if pool.seeds.is_empty() {
                return;
            }
            let counting = slot.read(&pool.seeds, known, &mut found);
            let counts =
                |[east, south]: CellOffset| counting[usize::from(south) % MOST_OFFSETS] >> (east % 64) & 1 == 1;
            let mut kept = 0;
            for (at, offset) in found.iter().enumerate() {
                let missed = misses[at].wrapping_add((!offset.is_some_and(counts)).into());
                if usize::from(missed) <= spare {
                    (pool.seeds[kept], pool.indexes[kept], misses[kept]) = (pool.seeds[at], pool.indexes[at], missed);
                    kept += 1;
                }
            }
            pool.truncate(kept);
        }
    }
}
