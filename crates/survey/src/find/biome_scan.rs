//! The search of one seed for the cells that a biome clause asks about.

use super::candidate::{EvalMode, SeedCandidate};
use super::cells::{BiomesAtHeight, CellRule, Shortcut, WantedCells};
use super::shape::{Shape, rings};
use std::ops::Range;
use std::rc::Rc;
use worldloom_layers::BiomeSet;
use worldloom_model::{Area, Biome, Height, Scale};
use worldloom_world::WorldError;

/// The side of a tile, in cells: large where the coarse layers are much of the cost, and else small, to stop early.
const WIDE_TILE: u32 = 256;

const NARROW_TILE: u32 = 64;

/// The most tiles that are kept for one seed.
const MOST_TILES: usize = 4096;

/// A scan of a place's biomes, tile by tile from its middle outward.
#[derive(Clone, Copy)]
pub(super) struct BiomeScan<'a, 'q> {
    pub(super) candidate: &'a SeedCandidate<'q>,
    pub(super) biomes: &'a CellRule,
    /// If given, a cell counts only if it shares a side with a cell of these biomes, inside the place.
    pub(super) beside: Option<&'a CellRule>,
    pub(super) shape: Shape,
    /// Whether many places like this one will follow, so that tiles are worth keeping.
    pub(super) repeats: bool,
    /// Whether to prefilter each tile with the coarse layers, which pays if tiles are likely to lack the biomes.
    pub(super) sieved: bool,
}

impl BiomeScan<'_, '_> {
    pub(super) fn is_one_tile(shape: Shape) -> bool {
        shape.cells().width.max(shape.cells().depth) <= WIDE_TILE
    }

    fn tiles(&self) -> impl Iterator<Item = Area> {
        let (cells, (x, z)) = (self.shape.cells(), self.shape.centre);
        let side = if self.candidate.layers(self.biomes.dimension).is_some() { WIDE_TILE } else { NARROW_TILE };
        let first = match self.repeats {
            true => {
                Area::new((x >> 2) & -(NARROW_TILE as i32), (z >> 2) & -(NARROW_TILE as i32), NARROW_TILE, NARROW_TILE)
            }
            false => Area::around(x >> 2, z >> 2, side / 2),
        };
        let touches = move |tile: &Area| {
            let rows = tile.intersection(cells);
            let widest = self.shape.row((z >> 2).clamp(rows.z, rows.end_z() - 1));
            widest.start < tile.end_x() && tile.x < widest.end
        };
        rings(cells, first).filter(touches).map(move |tile| if self.repeats { tile } else { tile.intersection(cells) })
    }

    fn marks(&self, biomes: &CellRule, tile: Area) -> Result<Option<Rc<WantedCells>>, WorldError> {
        let (key, kept) = ((std::ptr::from_ref(biomes).addr(), tile), &self.candidate.tiles);
        if let Some(marks) = self.repeats.then(|| kept.borrow().get(&key).cloned()).flatten() {
            return Ok(marks);
        }
        let marks = biomes.marks(self.candidate, tile, self.sieved)?.map(Rc::new);
        if self.repeats {
            let mut kept = kept.borrow_mut();
            if kept.len() == MOST_TILES {
                kept.clear();
            }
            kept.insert(key, marks.clone());
        }
        Ok(marks)
    }

    /// The rows of a tile, as far as they lie in the place.
    fn runs<'m>(&self, marks: &'m WantedCells) -> impl Iterator<Item = (Range<i32>, i32, &'m [bool])> {
        let rows = marks.area.intersection(self.shape.cells());
        (rows.z..rows.end_z()).map(|z| {
            let (xs, run) = marks.run(self.shape.row(z), z);
            (xs, z, run)
        })
    }

    /// Counts the wanted cells. Stops early once `settled`, given the wanted and unwanted counts so far, returns true.
    pub(super) fn count(&self, settled: impl Fn(usize, usize) -> bool) -> Result<usize, WorldError> {
        let (mut wanted, mut seen) = (0, 0);
        for tile in self.tiles() {
            let overlap = |row: Range<i32>| (row.start.max(tile.x)..row.end.min(tile.end_x())).len();
            seen += (tile.z..tile.end_z()).map(|z| overlap(self.shape.row(z))).sum::<usize>();
            if let Some(marks) = self.marks(self.biomes, tile)? {
                let count = |run: &[bool]| run.iter().map(|&cell| u16::from(cell)).sum::<u16>();
                wanted += self.runs(&marks).map(|(_, _, run)| usize::from(count(run))).sum::<usize>();
            }
            if settled(wanted, seen - wanted) {
                break;
            }
        }
        Ok(wanted)
    }

    /// Whether `accept` takes one of the wanted cells. With `nearest_first`, each tile's cells are tried nearest first,
    /// but those on the rim of a patch last: the last zoom moves a biome's border by a block or two.
    pub(super) fn any(
        &self,
        nearest_first: bool,
        mut accept: impl FnMut(i32, i32) -> Result<bool, WorldError>,
    ) -> Result<bool, WorldError> {
        for tile in self.tiles() {
            let Some(marks) = self.marks(self.biomes, tile)? else { continue };
            let others = match self.beside.map(|beside| self.marks(beside, tile.grow(1))).transpose()? {
                Some(None) => continue,
                others => others.flatten(),
            };
            let borders = |&(x, z): &(i32, i32)| {
                let sides = [(x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)];
                let inside = |x, z| self.shape.row(z).contains(&x);
                others.as_ref().is_none_or(|others| sides.into_iter().any(|(x, z)| others.has(x, z) && inside(x, z)))
            };
            let runs = self.runs(&marks).filter(|(_, _, run)| run.contains(&true));
            let cells =
                runs.flat_map(|(xs, z, run)| xs.zip(run).filter(|(_, wanted)| **wanted).map(move |(x, _)| (x, z)));
            let mut cells = cells.filter(borders);
            let mut sorted = if nearest_first { cells.by_ref().collect() } else { Vec::new() };
            sorted.sort_by_cached_key(|&(x, z)| {
                let (block_x, block_z) = self.shape.nearest_block(x, z);
                (!is_amid(x, z, |x, z| marks.has(x, z)), self.shape.squared_distance(block_x, block_z))
            });
            for (x, z) in sorted.into_iter().chain(cells) {
                if accept(x, z)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Whether `count` of the wanted biomes occur. If `found` is given, it gets one cell of each, with its height.
    pub(super) fn has_different(
        &self,
        count: usize,
        mut found: Option<&mut Vec<BiomeCell>>,
    ) -> Result<bool, WorldError> {
        let mut seen = BiomeSet::EMPTY;
        for tile in self.tiles() {
            self.candidate.go_on()?;
            for &BiomesAtHeight { wanted, y, .. } in self.biomes.by_height.iter().filter(|_| !tile.is_empty()) {
                if (wanted & !seen).is_empty() {
                    continue;
                }
                let map = self.candidate.biomes_at(self.biomes.dimension, y)?.area(Scale::Quart, tile, y);
                let inside = |z: i32| self.shape.row(z).start.max(tile.x)..self.shape.row(z).end.min(tile.end_x());
                let mut occurs = [false; 256];
                for (z, row) in (tile.z..).zip(map.chunks(tile.width as usize)) {
                    let xs = inside(z);
                    let run = row.iter().skip((xs.start - tile.x) as usize).take(xs.len());
                    run.for_each(|biome| occurs[biome.index()] = true);
                }
                for biome in (wanted & !seen).iter().filter(|biome| occurs[biome.index()]) {
                    seen = seen.with(biome);
                    let has = |x, z| tile.index(x, z).is_some_and(|at| map[at] == biome);
                    let cells = || (tile.z..tile.end_z()).flat_map(|z| inside(z).map(move |x| (x, z)));
                    if let Some(found) = &mut found {
                        let inner = cells().find(|&(x, z)| is_amid(x, z, has));
                        found.extend(inner.or_else(|| cells().find(|&(x, z)| has(x, z))).map(|cell| (biome, y, cell)));
                    }
                }
                if seen.iter().count() >= count {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// A biome, the height at which it was read, and the x and z of a cell of it.
pub(super) type BiomeCell = (Biome, Height, (i32, i32));

/// Whether a cell and all eight around it pass a test.
fn is_amid(x: i32, z: i32, has: impl Fn(i32, i32) -> bool) -> bool {
    (z - 1..=z + 1).all(|z| (x - 1..=x + 1).all(|x| has(x, z)))
}

impl CellRule {
    /// The wanted biome of a marked cell, and the height at which it was read.
    pub(super) fn at(&self, candidate: &SeedCandidate, x: i32, z: i32) -> Result<(Biome, Height), WorldError> {
        for storey in &self.by_height {
            let biome = candidate.biomes_at(self.dimension, storey.y)?.at(Scale::Quart, x, z, storey.y);
            if storey.wanted.contains(biome) {
                return Ok((biome, storey.y));
            }
        }
        unreachable!("the cell is marked")
    }

    /// Finds the cells of `area` that are wanted. `None` if none is.
    pub(super) fn marks(
        &self,
        candidate: &SeedCandidate,
        area: Area,
        sieved: bool,
    ) -> Result<Option<WantedCells>, WorldError> {
        candidate.go_on()?;
        let mut cells = Vec::new();
        if let Some(ys) = &self.ground {
            cells
                .extend(candidate.world(self.dimension)?.heights(4, area)?.into_iter().map(|y| ys.contains(&y.into())));
        }
        for BiomesAtHeight { wanted, y, shortcut } in &self.by_height {
            match (shortcut, candidate.layers(self.dimension)) {
                (Some(Shortcut::Sieve(sieve)), Some(layers)) if sieved && !sieve.occurs(layers, area) => {}
                (Some(Shortcut::Filter(filter)), _) if candidate.eval_mode == EvalMode::Fast => {
                    for (cell, _) in filter.cells(candidate.climate(filter), area) {
                        cells.resize(area.len(), false);
                        cells[area.index(cell.x, cell.z).expect("it lies in the area")] = true;
                    }
                }
                _ => {
                    cells.resize(area.len(), false);
                    let map = candidate.biomes_at(self.dimension, *y)?.area(Scale::Quart, area, *y);
                    cells.iter_mut().zip(map).for_each(|(cell, biome)| *cell |= wanted.contains(biome));
                }
            }
        }
        Ok(cells.contains(&true).then_some(WantedCells { area, cells }))
    }
}
