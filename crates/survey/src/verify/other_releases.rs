//! Finding the chunks that another release, or another seed, has made.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use worldloom_model::{Chunk, ChunkArea, Game};
use worldloom_world::{Patch, World, WorldError};

use super::case::Case;
use super::classes::{is_ground, is_ore};
use super::finding::Finding;
use super::report::Share;
use super::saved::SavedRegion;
use super::similarity::{Similarity, similarities};
use super::{ticks, veins, versions};

/// So many more columns do not agree by chance.
const MARGIN: u64 = 12;

/// A world's seed and options in the other releases that can have made land in its save.
pub(super) struct OtherReleases<'a> {
    own: &'a World,
    /// No later release can have decorated the save.
    saved_by: Game,
    /// Built when first needed.
    worlds: OnceLock<Vec<World>>,
}

impl<'a> OtherReleases<'a> {
    pub(super) fn new(own: &'a World, saved_by: Game) -> Self {
        Self { own, saved_by, worlds: OnceLock::new() }
    }

    fn worlds(&self) -> &[World] {
        self.worlds.get_or_init(|| versions::other_worlds(self.own))
    }

    /// Gives a finding to the chunks whose ground or biomes another release fits better, and to those that nothing fits.
    /// `replayed` holds our chunks after the windows that the save has had.
    pub(super) fn find_by_terrain(&self, cases: &mut [Case], replayed: Option<&Patch>) -> Result<(), WorldError> {
        let is_doubtful = |case: &&mut Case| !case.report.ground.reaches(98) || !case.report.biomes.reaches(90);
        let mut doubtful: Vec<_> = cases.iter_mut().filter(is_doubtful).collect();
        let chunks: Vec<_> = doubtful.iter().map(|case| case.real).collect();
        let own = similarities(self.own, &chunks)?;

        let can_be_beaten =
            |own: &Similarity| own.surface.total == 0 || own.surface.equal + MARGIN <= own.surface.total;
        let mut contested: Vec<_> =
            doubtful.iter_mut().zip(own.clone()).filter(|(_, own)| can_be_beaten(own)).collect();
        let chunks: Vec<_> = contested.iter().map(|(case, _)| case.real).collect();
        for other in if chunks.is_empty() { &[] } else { self.worlds() } {
            for ((case, best), theirs) in contested.iter_mut().zip(similarities(other, &chunks)?) {
                if fits_better(theirs, *best) {
                    *best = theirs;
                    case.report.finding = Some(Finding::OtherVersion(other.options().game));
                }
            }
        }
        for (case, own) in doubtful.into_iter().zip(own).filter(|(case, _)| case.is_open()) {
            if !is_own_land(case, own, replayed) {
                case.report.finding = Some(Finding::Foreign);
            }
        }
        Ok(())
    }

    /// Gives a finding to the chunks in which another release has shaped the same ground but laid other ores.
    pub(super) fn find_by_ores(&self, region: &SavedRegion, cases: &mut [Case]) -> Result<(), WorldError> {
        /// Players do not place so many ores.
        const A_VEIN: usize = 8;
        let mut veined: Vec<_> =
            cases.iter_mut().filter(|case| case.is_open() && case.extra_ores().count() >= A_VEIN).collect();
        let is_older = |game: Game| game == self.saved_by || !game.since(self.saved_by);
        let others = if veined.is_empty() { &[] } else { self.worlds() };
        for other in others.iter().filter(|other| other.has_blocks() && is_older(other.options().game)) {
            if !shapes_any(other, &veined)? {
                continue;
            }
            let corners = veined.iter().map(|case| case.pos().offset(-1, -1));
            let windows: BTreeSet<_> = corners.flat_map(|it| ChunkArea::new(it.x, it.z, 2, 2).positions()).collect();
            let mut theirs = other.patch(veins::chunks_of(windows.iter().copied()))?;
            theirs.populate(&Vec::from_iter(windows));
            for case in &mut veined {
                let Some(theirs) = theirs.get(case.pos()) else { continue };
                let given = case.extra_ores().map(|pos| ticks::follows_from(region, case.real, theirs, pos));
                if given.collect::<Share>().reaches(76) {
                    case.report.finding = Some(Finding::OtherVersion(other.options().game));
                }
            }
            veined.retain(|case| case.is_open());
        }
        Ok(())
    }
}

/// Whether `world` gives the ground of any chunk in a sample of `cases`.
fn shapes_any(world: &World, cases: &[&mut Case]) -> Result<bool, WorldError> {
    const SAMPLED: usize = 32;
    let sample: Vec<_> = cases.iter().step_by(cases.len().div_ceil(SAMPLED).max(1)).map(|case| case.real).collect();
    Ok(similarities(world, &sample)?.iter().any(|it| it.ground.reaches(25)))
}

fn fits_better(theirs: Similarity, best: Similarity) -> bool {
    if theirs.surface.total > 0 {
        theirs.surface.reaches(70) && theirs.ground.reaches(25) && theirs.surface.equal >= best.surface.equal + MARGIN
    } else {
        let is_settled = best.surface.total > 0 && best.surface.reaches(70) || best.biomes.reaches(90);
        !is_settled && theirs.biomes.reaches(90)
    }
}

fn is_own_land(case: &Case, own: Similarity, replayed: Option<&Patch>) -> bool {
    if own.ground.total == 0 {
        return own.biomes.reaches(90);
    }
    if replayed.is_none() {
        // Without blocks the report holds only heights, of which some agree by chance.
        return own.ground.reaches(25) || own.biomes.reaches(90) && own.surface.reaches(25);
    }
    // Lakes may lie elsewhere, so our unpopulated land can fit better than our finished land.
    let has_our_ground = own.ground.reaches(25) || case.report.ground.reaches(25);
    // A stronghold can hollow out most columns, and leaves the surface alone.
    let has_our_surface = own.surface.reaches(90);
    // Players can strip a whole chunk's surface, but the ores below still tell its seed.
    let ours = replayed.and_then(|replayed| replayed.get(case.pos()));
    has_our_ground || has_our_surface || ours.is_some_and(|ours| shares_ores(case.real, ours))
}

/// Whether the save has at least half of our ores, where its ground has not been dug away.
fn shares_ores(real: &Chunk, ours: &Chunk) -> bool {
    let pairs = ours.blocks().filter(|(_, block)| is_ore(*block)).map(|(pos, ore)| (ore, real.state(pos)));
    let kept: Share = pairs.filter(|(_, real)| is_ground(*real)).map(|(ore, real)| ore.kind() == real.kind()).collect();
    kept.total > 0 && kept.reaches(50)
}
