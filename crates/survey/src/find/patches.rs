//! The patches of a clause's cells: sets of them that are joined by their sides.

use std::collections::{HashMap, VecDeque};
use std::ops::RangeInclusive;

use worldloom_model::Area;
use worldloom_world::WorldError;

use super::candidate::SeedCandidate;
use super::cells::CellRule;
use super::shape::{Shape, bits, rings};

/// The side of a tile in cells. A row of it is one word.
const SIDE: i32 = u64::BITS as i32;
const BLOCKS_PER_CELL: u64 = 16;
/// The most blocks that a patch is followed for.
pub(super) const MOST_BLOCKS: u64 = 50_000_000;

type Rows = [u64; SIDE as usize];

struct Tile {
    /// The wanted cells that no patch has taken.
    open: Rows,
    /// The cells of patches that were not followed to their end.
    unfinished: Rows,
}

/// Some cells of one row of a tile: the tile's x, the row's z in cells, and a bit for each cell.
type Run = (i32, i32, u64);

/// A search for the patches that have a cell in a place. A patch may reach beyond it.
pub(super) struct Patches<'a, 'q> {
    candidate: &'a SeedCandidate<'q>,
    rule: &'a CellRule,
    blocks: RangeInclusive<u64>,
    /// How many cells of a patch are followed.
    most_cells: u64,
    /// `None` for a tile with no wanted cell.
    tiles: HashMap<(i32, i32), Option<Box<Tile>>>,
}

impl<'a, 'q> Patches<'a, 'q> {
    /// A search for patches of so many `blocks`. Unless they must be `told_apart`, each is followed only until it is
    /// large enough.
    pub(super) fn new(
        candidate: &'a SeedCandidate<'q>,
        rule: &'a CellRule,
        blocks: RangeInclusive<u64>,
        told_apart: bool,
    ) -> Self {
        let followed =
            if told_apart || *blocks.end() < u64::MAX { MOST_BLOCKS.min(*blocks.end()) } else { *blocks.start() };
        Self { candidate, rule, blocks, most_cells: followed / BLOCKS_PER_CELL, tiles: HashMap::new() }
    }

    /// Whether `accept` takes a patch of the right size. It gets a cell of the patch in the place, and the patch's
    /// blocks if all were counted. The patch at the middle of the place comes first.
    pub(super) fn any(
        mut self,
        place: Shape,
        mut accept: impl FnMut(i32, i32, Option<u64>) -> Result<bool, WorldError>,
    ) -> Result<bool, WorldError> {
        let (x, z) = (place.centre.0 >> 2, place.centre.1 >> 2);
        for area in rings(place.cells(), Area::new(x & -SIDE, z & -SIDE, SIDE as u32, SIDE as u32)) {
            let inside: Rows = std::array::from_fn(|row| bits(place.row(area.z + row as i32), area.x, SIDE));
            if inside.iter().all(|&row| row == 0) {
                continue;
            }
            while let Some(tile) = self.tile(area.x / SIDE, area.z)? {
                let Some((x, z)) = next_cell(&tile.open, &inside, x - area.x, z - area.z) else { break };
                let (x, z) = (area.x + x, area.z + z);
                let (cells, is_new) = self.follow(x, z)?;
                let blocks = (cells <= self.most_cells).then_some(cells * BLOCKS_PER_CELL);
                if is_new && self.blocks.contains(&blocks.unwrap_or(u64::MAX)) && accept(x, z, blocks)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The tile with this x that holds the row `z`.
    fn tile(&mut self, x: i32, z: i32) -> Result<Option<&mut Tile>, WorldError> {
        let key = (x, z.div_euclid(SIDE));
        if !self.tiles.contains_key(&key) {
            let whole = Area::new(x * SIDE, z & -SIDE, SIDE as u32, SIDE as u32);
            let area = whole.intersection(self.candidate.query.land(self.rule.dimension).border.coarsen(4));
            let marks = if area.is_empty() { None } else { self.rule.marks(self.candidate, area, true)? };
            let tile = marks.map(|marks| {
                let row = |row: usize| {
                    let (xs, run) = marks.run(whole.x..whole.end_x(), whole.z + row as i32);
                    xs.zip(run).fold(0, |bits, (x, &is_wanted)| bits | u64::from(is_wanted) << (x - whole.x))
                };
                Box::new(Tile { open: std::array::from_fn(row), unfinished: [0; SIDE as usize] })
            });
            self.tiles.insert(key, tile);
        }
        Ok(self.tiles.get_mut(&key).and_then(|tile| tile.as_deref_mut()))
    }

    /// Takes the patch of a cell. Gives the cells that were counted, and whether it is apart from all earlier patches.
    fn follow(&mut self, x: i32, z: i32) -> Result<(u64, bool), WorldError> {
        let mut waiting = VecDeque::<Run>::from([(x.div_euclid(SIDE), z, 1 << x.rem_euclid(SIDE))]);
        let (mut taken, mut cells, mut is_new) = (Vec::new(), 0, true);
        while let Some((x, z, seeds)) = waiting.pop_front().filter(|_| is_new && cells <= self.most_cells) {
            let Some(tile) = self.tile(x, z)? else { continue };
            let row = z.rem_euclid(SIDE) as usize;
            let run = spread(seeds, tile.open[row]);
            is_new = (seeds | run << 1 | run >> 1) & tile.unfinished[row] == 0;
            if run != 0 {
                tile.open[row] &= !run;
                cells += u64::from(run.count_ones());
                taken.push((x, z, run));
                let beside = [(x, z - 1, run), (x, z + 1, run), (x - 1, z, run << 63), (x + 1, z, run >> 63)];
                waiting.extend(beside.into_iter().filter(|run| run.2 != 0));
            }
        }
        if !is_new || cells > self.most_cells {
            for (x, z, run) in taken {
                self.tile(x, z)?.into_iter().for_each(|tile| tile.unfinished[z.rem_euclid(SIDE) as usize] |= run);
            }
        }
        Ok((cells, is_new))
    }
}

/// The runs of `open` that hold one of `seeds`.
fn spread(seeds: u64, open: u64) -> u64 {
    // Adding a bit to its run carries to the run's upper end.
    let upward = |seeds: u64, open: u64| (open.wrapping_add(seeds & open) ^ open | seeds) & open;
    upward(seeds, open) | upward(seeds.reverse_bits(), open.reverse_bits()).reverse_bits()
}

/// The open cell of a tile, `inside` the place, at which the next patch is entered: the middle (x, z) of the place, or
/// else the nearest cell that is clear of its patch's rim, or else the nearest.
fn next_cell(open: &Rows, inside: &Rows, x: i32, z: i32) -> Option<(i32, i32)> {
    let row = |z: i32| open.get(z as usize).copied().unwrap_or(0);
    let core =
        |z: i32| [z - 1, z, z + 1].map(row).into_iter().fold(u64::MAX, |all, row| all & row & row << 1 & row >> 1);
    let middle = |at: i32| if at == z { row(z) & bits(x..x + 1, 0, SIDE) } else { 0 };
    let nearest = |cells: &dyn Fn(i32) -> u64| {
        let of_row = |at: i32| {
            let cells = cells(at) & inside[at as usize];
            let (east, west) = (cells & bits(x..SIDE, 0, SIDE), cells & bits(0..x, 0, SIDE));
            [(east != 0).then(|| east.trailing_zeros()), west.checked_ilog2()].map(|x| Some((x? as i32, at)))
        };
        (0..SIDE)
            .flat_map(of_row)
            .flatten()
            .min_by_key(|cell| i64::from(cell.0 - x).pow(2) + i64::from(cell.1 - z).pow(2))
    };
    nearest(&middle).or_else(|| nearest(&core)).or_else(|| nearest(&row))
}
