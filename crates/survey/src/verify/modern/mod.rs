//! Comparing a save of Java 1.18 or later with the world of its seed.
//!
//! The game decorates chunks in the order of the player's path, and a feature that finds other blocks draws other
//! numbers. So no search could find the order. Instead a block is blamed only if no feature leaves it in any order.

mod bare;
mod blame;
mod compare;
mod kinds;
mod names;

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;
use worldloom_model::{Chunk, ChunkArea, ChunkPos, ChunkStatus, Dimension, RegionPos, Stage};
use worldloom_save::{Region, Save, SaveError};
use worldloom_world::{Land, OrderedJobs, SaveNames, World, WorldError};

use self::bare::Bare;
use self::blame::Knowledge;
use super::verifier::regions_ahead;
use super::{ChunkReport, Finding, Progress, Share, VerifyError};

/// How many chunks from land of before Java 1.18 the game blends new land into it.
const BLENDING_REACH: u32 = 8;
/// How many regions, and how many chunks of each, tell whether a save has its seed's land.
const PROBED_REGIONS: usize = 6;
const PROBED_CHUNKS: usize = 4;

/// Whether most of a sample of the land that a save has from Java 1.18 on is this world's. True if it has none.
pub fn has_seeds_new_land(save: &Save, world: &World) -> Result<bool, VerifyError> {
    let land = land_of(world)?;
    let regions = save.regions(world.dimension())?;
    let names = world.save_names();
    let mut probes = Vec::new();
    for pos in regions.iter().step_by(regions.len().div_ceil(PROBED_REGIONS).max(1)) {
        let Ok(region) = save.region(world.dimension(), *pos) else { continue };
        let positions: Vec<_> = region.positions().filter(|pos| world.border().chunks().contains(*pos)).collect();
        let has_new_land = |pos: &&ChunkPos| {
            region.summary(**pos).ok().flatten().is_some_and(|it| it.status >= ChunkStatus::Noise && !it.is_old_land)
        };
        let spread = positions.chunks(positions.len().div_ceil(PROBED_CHUNKS).max(1));
        let chosen = spread.filter_map(|some| some.iter().find(has_new_land));
        probes.extend(chosen.filter_map(|pos| region.chunk_with(*pos, &names).ok()?));
    }
    let grounds: Vec<_> = probes.par_iter().map(|real| Bare::under(land, real).ground(real)).collect();
    let telling = grounds.into_iter().filter(|ground| ground.total > 0);
    Ok(telling.map(|ground| ground.reaches(25)).collect::<Share>().reaches(50))
}

fn land_of(world: &World) -> Result<&Land, WorldError> {
    world.land().filter(|land| !land.is_borrowed()).ok_or(WorldError::NoBlocks(world.options().game))
}

/// Hands over a report for each chunk of `within` that has blocks.
pub(super) fn run(
    save: &Save,
    world: &World,
    within: ChunkArea,
    mut each: impl FnMut(ChunkReport),
) -> Result<(), VerifyError> {
    let land = land_of(world)?;
    let has_features = |world: &World| world.has_finished_chunks() && world.check_jar(within).is_ok();
    // A jar without templates still gives the features.
    let plain = (!has_features(world)).then(|| world.to_builder().structures(false).build()).transpose()?;
    let mut comparison = Comparison {
        save,
        world,
        land,
        decorated: Some(plain.as_ref().unwrap_or(world)).filter(|world| has_features(world)),
        names: world.save_names(),
        old_land: HashSet::new(),
    };
    let mut regions = save.regions(world.dimension())?;
    regions.retain(|pos| !ChunkArea::of_region(*pos).intersection(within.grow(BLENDING_REACH)).is_empty());
    let statuses = regions.iter().map(|pos| comparison.statuses(*pos, within)).collect::<Result<Vec<_>, _>>()?;
    let compare = |(pos, statuses): (RegionPos, Vec<_>)| {
        let mut reports = comparison.region(&save.region(world.dimension(), pos)?, statuses.into_iter().collect())?;
        reports.sort_by_key(|report| (report.pos.z, report.pos.x));
        Ok::<_, VerifyError>(reports)
    };
    let with_chunks = regions.into_iter().zip(statuses).filter(|(_, statuses)| !statuses.is_empty());
    OrderedJobs::run(regions_ahead(), with_chunks, &compare, |reports| {
        reports.map(|reports| reports.into_iter().for_each(&mut each))
    })
}

struct Comparison<'a> {
    save: &'a Save,
    world: &'a World,
    land: &'a Land,
    /// The world that gives finished chunks, which may lack its structures. `None` without a jar.
    decorated: Option<&'a World>,
    names: SaveNames,
    old_land: HashSet<ChunkPos>,
}

impl Comparison<'_> {
    /// The status of each chunk of a region that lies in `within` and has blocks. Takes note of all old land.
    fn statuses(&mut self, pos: RegionPos, within: ChunkArea) -> Result<Vec<(ChunkPos, ChunkStatus)>, SaveError> {
        let read = self.save.region(self.world.dimension(), pos);
        // Damage beside the area is no reason to stop.
        let is_beside = ChunkArea::of_region(pos).intersection(within).is_empty();
        let Some(region) = (if is_beside { read.ok() } else { self.save.forgive(read)? }) else {
            return Ok(Vec::new());
        };
        let positions: Vec<_> = region.positions().collect();
        let summaries: Vec<_> = positions.par_iter().map(|pos| region.summary(*pos)).collect();
        let mut statuses = Vec::new();
        for (pos, summary) in positions.into_iter().zip(summaries) {
            let summary = if within.contains(pos) { self.save.forgive(summary)? } else { summary.ok() };
            let Some(summary) = summary.flatten() else { continue };
            self.old_land.extend(summary.is_old_land.then_some(pos));
            statuses.extend(
                (within.contains(pos) && summary.status >= ChunkStatus::Noise).then_some((pos, summary.status)),
            );
        }
        Ok(statuses)
    }

    fn region(
        &self,
        region: &Region,
        statuses: BTreeMap<ChunkPos, ChunkStatus>,
    ) -> Result<Vec<ChunkReport>, VerifyError> {
        let is_finished = |pos: ChunkPos| {
            self.decorated.is_some() && statuses.get(&pos) == Some(&ChunkStatus::Full) && !self.is_old_or_blended(pos)
        };
        let (finished, rest): (Vec<ChunkPos>, Vec<_>) = statuses.keys().partition(|pos| is_finished(**pos));
        let mut reports: Vec<_> = rest.par_iter().map(|pos| self.chunk(region, *pos, None)).collect();
        let area = finished.into_iter().map(ChunkArea::single).reduce(ChunkArea::hull);
        if let Some((world, area)) = self.decorated.zip(area) {
            world.chunks(area)?.stage(Stage::Populated).only(&is_finished).run(
                |ours| self.chunk(region, ours.pos, Some(ours)),
                |_, report| {
                    reports.push(report);
                    Ok::<(), WorldError>(())
                },
            )?;
        }
        let reports =
            reports.into_iter().filter_map(|report| self.save.forgive(report).map(Option::flatten).transpose());
        Ok(reports.collect::<Result<_, _>>()?)
    }

    fn is_old_or_blended(&self, pos: ChunkPos) -> bool {
        let mut near = ChunkArea::single(pos).grow(BLENDING_REACH).positions();
        !self.old_land.is_empty() && near.any(|near| self.old_land.contains(&near))
    }

    fn chunk(&self, region: &Region, pos: ChunkPos, ours: Option<&Chunk>) -> Result<Option<ChunkReport>, SaveError> {
        if self.is_old_or_blended(pos) {
            return Ok(Some(ChunkReport {
                finding: Some(Finding::OlderLand),
                ..ChunkReport::new(pos, Progress::Partial)
            }));
        }
        let Some(real) = region.chunk_with(pos, &self.names)? else { return Ok(None) };
        let bare = Bare::under(self.land, &real);
        Ok(Some(compare::report(&real, &bare, ours.map(|ours| (ours, self.knowledge(pos))))))
    }

    fn knowledge(&self, pos: ChunkPos) -> Knowledge {
        let options = self.world.options();
        let has_structures = self.decorated.is_some_and(|world| world.options().structures == options.structures);
        let recipe = self.save.recipe().filter(|recipe| recipe.options.game == options.game && has_structures);
        let outline = recipe.and_then(|recipe| recipe.outline(self.world.dimension()));
        // Land that `--into` adds has our order too, unless the game has made some of it first.
        let is_unplayed = recipe.is_some() && self.save.level().time == 0;
        let has_order = is_unplayed || outline.is_some_and(|it| it.contains(pos)) && !self.save.was_interrupted();
        let starts = self.decorated.and_then(|world| world.modern_starts().ok()?);
        let nearby = starts.map(|starts| self.land.with(|terrain, scratch| starts.nearby(terrain, scratch, pos)));
        let pieces =
            nearby.iter().flat_map(|it| it.starts()).flat_map(|start| start.pieces()).map(|piece| piece.bounds);
        let pieces = has_structures.then(|| pieces.collect());
        Knowledge { pieces, is_end: self.world.dimension() == Dimension::End, has_order, is_unplayed }
    }
}
