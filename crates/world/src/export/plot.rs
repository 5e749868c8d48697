//! One dimension of a new save, and the share of its regions that a run writes.

use std::collections::{BTreeMap, BTreeSet};

use worldloom_levelsource::LargeFeature;
use worldloom_model::{ChunkArea, ChunkPos, RegionPos, Stage};
use worldloom_save::{Outline, Shard};

use super::check_size;
use crate::engine::STRIP;
use crate::{ChunkJob, World, WorldError};

/// The chunks that a save gets of one dimension.
pub(super) struct Plot<'a> {
    pub(super) world: &'a World,
    pub(super) outline: Outline,
    /// How many chunks each region gets, the rim included.
    pub(super) counts: BTreeMap<RegionPos, usize>,
}

impl<'a> Plot<'a> {
    pub(super) fn new(world: &'a World, outline: Outline) -> Result<Self, WorldError> {
        let mut plot = Self { world, outline, counts: BTreeMap::new() };
        if matches!(outline, Outline::Circle(_)) && world.has_blocks() {
            let (game, what) = (world.options().game, "round saves".to_owned());
            return Err(WorldError::Lacks { game, what, hint: "leave out --circle; it needs java-1.19.3 or later" });
        }
        plot.counts = plot.with_job(|job| {
            check_size(outline.hull())?;
            job.check()?;
            let counts = regions_of(job.hull()).map(|pos| (pos, chunks_in(job, pos)));
            Ok::<_, WorldError>(counts.filter(|(_, count)| *count > 0).collect())
        })?;
        Ok(plot)
    }

    /// Calls `work` with the job that gives the plot's chunks.
    pub(super) fn with_job<T, E: From<WorldError>>(
        &self,
        work: impl FnOnce(&ChunkJob) -> Result<T, E>,
    ) -> Result<T, E> {
        let is_inside = |pos| self.outline.contains(pos);
        let job = self.world.chunks(self.outline.hull())?.stage(Stage::Lit).with_rim();
        work(&if matches!(self.outline, Outline::Circle(_)) { job.only(&is_inside) } else { job })
    }

    /// The regions that are a shard's, or all of them. Among them are the empty ones in which a structure may start.
    ///
    /// Each shard gets about as many chunks, in one run of regions down the strips, since each of its borders repeats
    /// some work of its neighbour's.
    pub(super) fn regions(&self, shard: Option<Shard>) -> BTreeSet<RegionPos> {
        let near = regions_of(self.outline.hull().grow(LargeFeature::RADIUS));
        let all: BTreeSet<_> = near.chain(self.counts.keys().copied()).collect();
        let Some(Shard { number, count }) = shard else { return all };
        let mut in_order = Vec::from_iter(all);
        let west = in_order.iter().map(|pos| pos.x).min().unwrap_or(0);
        in_order.sort_by_key(|pos| (pos.x.abs_diff(west) / (STRIP / 32), pos.z, pos.x));
        let total = self.counts.values().sum::<usize>() as u64;
        let mut before = 0;
        let is_own = |pos: &RegionPos| {
            let chunks = self.count(*pos) as u64;
            let middle = before + chunks / 2;
            before += chunks;
            middle * u64::from(count) / (total + 1) + 1 == u64::from(number)
        };
        in_order.into_iter().filter(is_own).collect()
    }

    pub(super) fn count(&self, region: RegionPos) -> usize {
        self.counts.get(&region).copied().unwrap_or(0)
    }
}

/// The regions that hold any chunk of an area, z outer and x inner.
pub(crate) fn regions_of(area: ChunkArea) -> impl Iterator<Item = RegionPos> {
    let corners = ChunkArea::between(area.x & !31, area.z & !31, area.end_x(), area.end_z());
    corners.tiles(32, 32).filter(move |_| !area.is_empty()).map(|tile| ChunkPos::new(tile.x, tile.z).region())
}

/// How many chunks of a region a job gives.
pub(super) fn chunks_in(job: &ChunkJob, region: RegionPos) -> usize {
    ChunkArea::of_region(region).positions().filter(|pos| job.contains(*pos)).count()
}

/// Some rectangles that make up just these regions.
pub(super) fn rectangles(regions: &BTreeSet<RegionPos>) -> Vec<ChunkArea> {
    let mut in_rows = Vec::from_iter(regions);
    in_rows.sort_by_key(|pos| (pos.z, pos.x));
    let mut rectangles: Vec<ChunkArea> = Vec::new();
    for run in in_rows.chunk_by(|west, east| (west.x + 1, west.z) == (east.x, east.z)) {
        let row = ChunkArea::of_region(*run[0]).hull(ChunkArea::of_region(*run[run.len() - 1]));
        match rectangles.iter_mut().rfind(|it| (it.x, it.width, it.end_z()) == (row.x, row.width, row.z)) {
            Some(above) => above.depth += row.depth,
            None => rectangles.push(row),
        }
    }
    rectangles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_of_one_span_join() {
        let regions = [(0, 0), (1, 0), (0, 1), (1, 1), (3, 1), (0, 2)].map(|(x, z)| RegionPos::new(x, z));
        let expected = [ChunkArea::new(0, 0, 64, 64), ChunkArea::new(96, 32, 32, 32), ChunkArea::new(0, 64, 32, 32)];
        assert_eq!(rectangles(&regions.into()), expected);
    }
}
