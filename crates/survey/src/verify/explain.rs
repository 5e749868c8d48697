//! Saying why each chunk differs from its seed's.

use std::collections::{BTreeMap, HashSet};
use std::sync::OnceLock;

use rayon::prelude::*;
use worldloom_model::{Block, BlockPos, Chunk, ChunkArea, ChunkPos, Game};
use worldloom_world::{World, WorldError};

use super::natural::RealLand;
use super::orders::{self, Flags, Suspect};
use super::versions::{Likeness, likeness, other_worlds};
use super::{BlockClass, ChunkReport};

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
    pub(super) flags: &'a Flags,
    pub(super) land: &'a RealLand<'a>,
    /// The same seed in other releases, built when first needed.
    pub(super) others: &'a OnceLock<Vec<World>>,
}

impl Explainer<'_> {
    /// Gives each case its finding, trying the cheapest causes first.
    pub(super) fn explain(&self, cases: &mut [Case]) -> Result<(), WorldError> {
        self.set_other_land_apart(cases)?;
        if !self.world.has_blocks() {
            close(cases, Finding::SameBiomes);
            return Ok(());
        }
        close(cases, Finding::Untouched);
        let open: Vec<_> = cases.iter().filter(|case| case.is_open()).map(|case| case.report.pos).collect();
        let replayed = self.world.replay(&open, |window| self.flags.populated.contains(&window))?;
        cases.par_iter_mut().for_each(|case| case.suspect.clear(self.land, &replayed));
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
        close(cases, Finding::Order);

        cases.par_iter_mut().filter(|case| case.is_open()).try_for_each(|case| {
            let Suspect { real, strange } = &case.suspect;
            let ours = |pos: BlockPos| case.ours.as_ref().map_or(Block::AIR, |ours| ours.state(pos));
            let changes = strange.iter().map(|&pos| Change { pos, ours: ours(pos), real: real.state(pos) }).collect();
            (case.report.finding, case.report.changes) = match self.other_decoration(&case.suspect)? {
                Some(game) => (Some(Finding::OtherVersion(game)), Vec::new()),
                None => (Some(Finding::Changed), changes),
            };
            Ok(())
        })
    }

    fn others(&self) -> &[World] {
        self.others.get_or_init(|| other_worlds(self.world))
    }

    /// Finds the chunks whose ground or biomes another release fits better, and those that nothing fits.
    fn set_other_land_apart(&self, cases: &mut [Case]) -> Result<(), WorldError> {
        let is_doubtful = |report: &ChunkReport| !report.ground.reaches(98) || !report.biomes.reaches(90);
        let mut doubtful: Vec<_> = cases.iter_mut().filter(|case| is_doubtful(&case.report)).collect();
        if doubtful.is_empty() {
            return Ok(());
        }
        let chunks: Vec<&Chunk> = doubtful.iter().map(|case| case.suspect.real).collect();
        let own = likeness(self.world, &chunks)?;
        let mut best = own.clone();
        for other in self.others() {
            for ((case, best), theirs) in doubtful.iter_mut().zip(&mut best).zip(likeness(other, &chunks)?) {
                if fits_better(theirs, *best) {
                    (*best, case.report.finding) = (theirs, Some(Finding::OtherVersion(other.options().game)));
                }
            }
        }
        for (case, own) in doubtful.into_iter().zip(own).filter(|(case, _)| case.is_open()) {
            // Players can strip a whole chunk's surface, but the ores below still tell its seed.
            let has_our_ores = case.ours.as_ref().is_some_and(|ours| shares_ores(case.suspect.real, ours));
            let fits =
                if own.ground.total > 0 { own.ground.reaches(25) || has_our_ores } else { own.biomes.reaches(90) };
            case.report.finding = (!fits).then_some(Finding::Foreign);
        }
        Ok(())
    }

    /// Where plants have plainly grown in another order, so may those of the windows' other chunks.
    fn allow_for_regrowth(&self, cases: &mut [Case]) {
        let has_regrown =
            |case: &&Case| case.is_open() && self.land.has_regrown(case.suspect.real, &case.suspect.strange);
        let near = cases.iter().filter(has_regrown).flat_map(|it| ChunkArea::single(it.report.pos).grow(1).positions());
        let near: HashSet<ChunkPos> = near.collect();
        for Case { suspect: Suspect { real, strange }, ours, .. } in cases {
            if let Some(ours) = ours.as_ref().filter(|_| near.contains(&real.pos)) {
                strange.retain(|pos| !self.land.regrowth_explains(real, ours, *pos));
            }
        }
    }

    /// The release that shaped the same ground but laid other veins, if the chunk has ores that ours does not.
    fn other_decoration(&self, suspect: &Suspect) -> Result<Option<Game>, WorldError> {
        const A_VEIN: usize = 8;
        let ores: Vec<_> = suspect.strange.iter().copied().filter(|pos| is_ore(suspect.real.block(*pos))).collect();
        for other in self.others().iter().filter(|other| other.has_blocks() && ores.len() >= A_VEIN) {
            let ChunkPos { x, z } = suspect.real.pos;
            let windows: Vec<_> = ChunkArea::new(x - 1, z - 1, 2, 2).positions().collect();
            let mut theirs = orders::bare_land(other, &windows)?;
            theirs.populate(&windows);
            let mut left = Suspect { real: suspect.real, strange: ores.clone() };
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
    /// So many columns do not agree by chance.
    const MARGIN: u64 = 4;
    if theirs.ground.total > 0 {
        theirs.ground.reaches(50) && theirs.ground.equal >= best.ground.equal + MARGIN
    } else {
        let is_settled = best.ground.total > 0 && best.ground.reaches(50) || best.biomes.reaches(90);
        !is_settled && theirs.biomes.reaches(90)
    }
}

fn is_ore(block: Block) -> bool {
    BlockClass::of(block, false) == Some(BlockClass::Ores)
}

/// Whether the save has at least half of our ores.
fn shares_ores(real: &Chunk, ours: &Chunk) -> bool {
    let ores = ours.ids.iter().enumerate().filter(|(_, id)| is_ore(Block::new((**id).into(), 0)));
    let kept: super::Share = ores.map(|(index, id)| real.ids.get(index) == Some(id)).collect();
    kept.total > 0 && kept.reaches(50)
}
