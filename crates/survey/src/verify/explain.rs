//! Saying why each chunk differs from its seed's.

use std::collections::{BTreeMap, HashSet};
use std::sync::OnceLock;

use rayon::prelude::*;
use worldloom_model::{Block, BlockPos, Chunk, ChunkArea, ChunkPos, Game};
use worldloom_world::{Patch, World, WorldError};

use super::classes::is_ground;
use super::natural::{RealLand, is_moved_spring};
use super::orders::{self, Flags, Suspect};
use super::versions::{Likeness, likeness, other_worlds};
use super::{BlockClass, ChunkReport, Progress, Share, compare};

/// So many more columns do not agree by chance.
const MARGIN: u64 = 12;

/// What has become of a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Finding {
    /// It is as the seed gives it, but for what the running game changes by itself.
    Untouched,
    /// It differs only as another order of population would make it.
    Order,
    /// It has a block that no order gives.
    Changed,
    /// This other release made it, from the same seed.
    OtherVersion(Game),
    /// No release that we know makes such land from this seed.
    Foreign,
    /// Its biomes are the seed's, and we do not make this game's blocks.
    SameBiomes,
    /// It differs, but an earlier Worldloom made it, whose blocks have since been corrected.
    Outdated,
}

impl ChunkReport {
    /// Blames neither players nor another release, for a save whose world [has been corrected](World::is_corrected_since).
    pub fn allow_for_corrections(&mut self) {
        if matches!(self.finding, Some(Finding::Changed | Finding::OtherVersion(_))) {
            self.finding = Some(Finding::Outdated);
            self.changes.clear();
        }
    }
}

/// A block that no order of population gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// Where it is.
    pub pos: BlockPos,
    /// What the seed gives.
    pub ours: Block,
    /// What the save has.
    pub real: Block,
}

/// One chunk on its way to a finding.
pub(super) struct Case<'a> {
    pub(super) report: ChunkReport,
    pub(super) suspect: Suspect<'a>,
    /// Our chunk, if any of the save's blocks is strange beside it.
    pub(super) ours: Option<Chunk>,
}

impl Case<'_> {
    fn is_open(&self) -> bool {
        self.report.finding.is_none()
    }
}

pub(super) struct Explainer<'a> {
    pub(super) world: &'a World,
    /// No later release can have decorated the save.
    pub(super) saved_by: Game,
    pub(super) flags: &'a Flags,
    pub(super) land: &'a RealLand<'a>,
    /// The same seed in other releases, built when first needed.
    pub(super) others: &'a OnceLock<Vec<World>>,
}

impl Explainer<'_> {
    /// Gives each case its finding, trying the cheapest causes first.
    pub(super) fn explain(&self, cases: &mut [Case]) -> Result<(), WorldError> {
        if !self.world.has_blocks() {
            self.set_other_land_apart(cases, None)?;
            close(cases, Finding::SameBiomes);
            return Ok(());
        }
        // Our chunks are finished or bare. At a save's rim only some of their windows have run.
        let open: Vec<_> = cases.iter().filter(|case| case.ours.is_some()).map(|case| case.report.pos).collect();
        let replayed = self.world.replay(&open, |window| self.flags.populated.contains(&window))?;
        cases.par_iter_mut().for_each(|case| {
            case.suspect.clear(self.land, &replayed);
            if let Some(ours) = replayed.get(case.report.pos).filter(|_| case.report.progress == Progress::Partial) {
                case.report.ground = compare::ground(case.suspect.real, ours);
                case.ours = Some(ours.clone());
            }
        });
        self.set_other_land_apart(cases, Some(&replayed))?;
        drop(replayed);
        close(cases, Finding::Untouched);

        self.allow_for_regrowth(cases);
        let mut tiles = BTreeMap::<_, Vec<_>>::new();
        for case in cases.iter_mut().filter(|case| case.is_open() && !case.suspect.strange.is_empty()) {
            let ChunkPos { x, z } = case.report.pos;
            tiles.entry(((x & 31) / 11, (z & 31) / 11)).or_default().push(&mut case.suspect);
        }
        tiles
            .into_par_iter()
            .try_for_each(|(_, mut tile)| orders::try_all(self.world, self.land, self.flags, &mut tile))?;
        cases.par_iter_mut().filter(|case| case.is_open()).try_for_each(|case| self.conclude(case))
    }

    /// Decides on the blocks that none of the orders has given.
    fn conclude(&self, case: &mut Case) -> Result<(), WorldError> {
        /// Players do not place so many ores.
        const A_VEIN: usize = 8;
        let Suspect { real, strange } = &case.suspect;
        let ours = |pos: BlockPos| case.ours.as_ref().map_or(Block::AIR, |ours| ours.state(pos));
        let mut changes: Vec<_> =
            strange.iter().map(|&pos| Change { pos, ours: ours(pos), real: real.state(pos) }).collect();
        changes.retain(|change| !is_moved_spring(change.ours, change.real));
        let ores: Vec<_> = changes.iter().filter(|it| is_ore(it.real) && is_ground(it.ours)).map(|it| it.pos).collect();
        if ores.len() >= A_VEIN {
            if let Some(game) = self.other_decoration(real, &ores)? {
                case.report.finding = Some(Finding::OtherVersion(game));
                return Ok(());
            }
            // A dungeon that fits only in some orders further out has shifted the draws of all the window's veins.
            changes.retain(|change| !is_ground(change.ours) || !is_ground(change.real));
        }
        case.report.finding = Some(if changes.is_empty() { Finding::Order } else { Finding::Changed });
        case.report.changes = changes;
        Ok(())
    }

    fn others(&self) -> &[World] {
        self.others.get_or_init(|| other_worlds(self.world))
    }

    /// Finds the chunks whose ground or biomes another release fits better, and those that nothing fits.
    fn set_other_land_apart(&self, cases: &mut [Case], replayed: Option<&Patch>) -> Result<(), WorldError> {
        let is_doubtful = |report: &ChunkReport| !report.ground.reaches(98) || !report.biomes.reaches(90);
        let mut doubtful: Vec<_> = cases.iter_mut().filter(|case| is_doubtful(&case.report)).collect();
        if doubtful.is_empty() {
            return Ok(());
        }
        let chunks: Vec<&Chunk> = doubtful.iter().map(|case| case.suspect.real).collect();
        let own = likeness(self.world, &chunks)?;
        let mut best = own.clone();
        let can_be_beaten = own.iter().any(|it| it.surface.total == 0 || it.surface.equal + MARGIN <= it.surface.total);
        for other in if can_be_beaten { self.others() } else { &[] } {
            for ((case, best), theirs) in doubtful.iter_mut().zip(&mut best).zip(likeness(other, &chunks)?) {
                if fits_better(theirs, *best) {
                    (*best, case.report.finding) = (theirs, Some(Finding::OtherVersion(other.options().game)));
                }
            }
        }
        for (case, own) in doubtful.into_iter().zip(own).filter(|(case, _)| case.is_open()) {
            // Players can strip a whole chunk's surface, but the ores below still tell its seed.
            let has_our_ores =
                replayed.and_then(|it| it.get(case.report.pos)).is_some_and(|it| shares_ores(case.suspect.real, it));
            // Lakes may lie elsewhere, so our bare land can fit better than our finished land.
            let has_our_ground = own.ground.reaches(25) || case.report.ground.reaches(25) || has_our_ores;
            let fits = if own.ground.total > 0 { has_our_ground } else { own.biomes.reaches(90) };
            case.report.finding = (!fits).then_some(Finding::Foreign);
        }
        Ok(())
    }

    /// Where plants have plainly grown in another order, so may those of the windows' other chunks.
    fn allow_for_regrowth(&self, cases: &mut [Case]) {
        let has_regrown = |case: &&Case| {
            let Suspect { real, strange } = &case.suspect;
            case.is_open() && case.ours.as_ref().is_some_and(|ours| self.land.has_regrown(real, ours, strange))
        };
        let near = cases.iter().filter(has_regrown).flat_map(|it| ChunkArea::single(it.report.pos).grow(1).positions());
        let near: HashSet<ChunkPos> = near.collect();
        for Case { suspect: Suspect { real, strange }, ours, .. } in cases {
            if let Some(ours) = ours.as_ref().filter(|_| near.contains(&real.pos)) {
                strange.retain(|pos| !self.land.regrowth_explains(real, ours, *pos));
            }
        }
    }

    /// The release that shaped the same ground but laid these ores, which ours does not.
    fn other_decoration(&self, real: &Chunk, ores: &[BlockPos]) -> Result<Option<Game>, WorldError> {
        let is_older = |game: Game| game == self.saved_by || !game.since(self.saved_by);
        for other in self.others().iter().filter(|other| other.has_blocks() && is_older(other.options().game)) {
            let ChunkPos { x, z } = real.pos;
            let windows: Vec<_> = ChunkArea::new(x - 1, z - 1, 2, 2).positions().collect();
            let mut theirs = orders::bare_land(other, &windows)?;
            theirs.populate(&windows);
            let mut left = Suspect { real, strange: ores.to_vec() };
            left.clear(self.land, &theirs);
            if left.strange.len() * 4 < ores.len() {
                return Ok(Some(other.options().game));
            }
        }
        Ok(None)
    }
}

/// Gives this finding to each open case that has no strange block left.
fn close(cases: &mut [Case], finding: Finding) {
    for case in cases.iter_mut().filter(|case| case.is_open() && case.suspect.strange.is_empty()) {
        case.report.finding = Some(finding);
    }
}

fn fits_better(theirs: Likeness, best: Likeness) -> bool {
    if theirs.surface.total > 0 {
        theirs.surface.reaches(70) && theirs.ground.reaches(25) && theirs.surface.equal >= best.surface.equal + MARGIN
    } else {
        let is_settled = best.surface.total > 0 && best.surface.reaches(70) || best.biomes.reaches(90);
        !is_settled && theirs.biomes.reaches(90)
    }
}

fn is_ore(block: Block) -> bool {
    BlockClass::of(block, false) == Some(BlockClass::Ores)
}

/// Whether the save has at least half of our ores, where its ground has not been dug away.
fn shares_ores(real: &Chunk, ours: &Chunk) -> bool {
    let pairs = ours.blocks().filter(|(_, block)| is_ore(*block)).map(|(pos, ore)| (ore, real.state(pos)));
    let kept: Share = pairs.filter(|(_, real)| is_ground(*real)).map(|(ore, real)| ore.id() == real.id()).collect();
    kept.total > 0 && kept.reaches(50)
}
