//! Saying why each chunk differs from its seed's.

use std::collections::HashSet;

use rayon::prelude::*;
use worldloom_model::{ChunkPos, Dimension};
use worldloom_save::Recipe;
use worldloom_world::{World, WorldError};

use super::case::Case;
use super::finding::Finding;
use super::leftovers::Leftovers;
use super::other_releases::OtherReleases;
use super::report::Progress;
use super::saved::{PopulatedFlags, SavedRegion};
use super::{compare, console, orders, vegetation, veins};

/// Finds the causes of the differences in one region.
pub(super) struct Explainer<'a> {
    pub(super) world: &'a World,
    pub(super) flags: &'a PopulatedFlags,
    pub(super) region: &'a SavedRegion<'a>,
    pub(super) other_releases: &'a OtherReleases<'a>,
    /// The save's `worldloom.json`, if Worldloom began the save.
    pub(super) recipe: Option<&'a Recipe>,
    /// Whether any window may have drawn other random numbers than ours.
    pub(super) has_unknown_draws: bool,
}

impl Explainer<'_> {
    /// Gives each case its finding, trying the cheapest causes first.
    pub(super) fn explain(&self, cases: &mut [Case]) -> Result<(), WorldError> {
        if !self.world.has_blocks() {
            self.other_releases.find_by_terrain(cases, None)?;
            close_matching(cases, Finding::SameBiomes);
            return Ok(());
        }
        self.replay_flagged_windows(cases)?;
        close_matching(cases, Finding::Untouched);

        let mut unsaved = if self.has_seeded_veins() { veins::windows_without_ores(cases) } else { HashSet::new() };
        unsaved.retain(|window| self.flags.populated.contains(window));
        let unfinished = veins::chunks_of(unsaved.iter().copied());
        let bare = self.world.patch(unfinished.iter().copied())?;
        cases.par_iter_mut().for_each(|case| case.accept(self.region, &bare));

        vegetation::allow_for_moved_plants(self.region, cases, &unfinished);
        orders::try_all(self.world, self.region, self.flags, &unsaved, cases)?;
        // Chunks of another release would make their neighbours' windows look shifted, so they are set apart first.
        self.other_releases.find_by_ores(self.region, cases)?;
        self.judge_leftovers(cases, &unfinished)?;
        if self.recipe.is_some_and(|recipe| self.world.is_corrected_since(recipe)) {
            cases.iter_mut().for_each(allow_for_corrections);
        }
        Ok(())
    }

    /// The Nether's windows are not seeded, so its quartz says nothing about them.
    fn has_seeded_veins(&self) -> bool {
        self.world.dimension() == Dimension::Overworld
    }

    /// Our chunks are finished or bare, but at a save's rim only some of a chunk's windows have run.
    fn replay_flagged_windows(&self, cases: &mut [Case]) -> Result<(), WorldError> {
        let differing: Vec<_> = cases.iter().filter(|case| case.has_mismatches()).map(Case::pos).collect();
        let replayed = self.world.replay(&differing, |window| self.flags.populated.contains(&window))?;
        cases.par_iter_mut().for_each(|case| {
            case.accept(self.region, &replayed);
            if let Some(ours) = replayed.get(case.pos()).filter(|_| case.report.progress == Progress::Partial) {
                case.report.ground = compare::ground(case.real, ours);
                case.ours = Some(ours.clone());
            }
        });
        self.other_releases.find_by_terrain(cases, Some(&replayed))
    }

    /// Gives a finding to each chunk that has none yet, by the blocks that no order has given.
    fn judge_leftovers(&self, cases: &mut [Case], unfinished: &HashSet<ChunkPos>) -> Result<(), WorldError> {
        let left = || cases.iter().filter(|case| case.has_mismatches());
        let bare = self.world.patch(left().map(Case::pos))?;
        let shifted = if self.has_seeded_veins() { veins::shifted_chunks(left()) } else { HashSet::new() };
        cases.par_iter_mut().filter(|case| case.is_open()).for_each(|case| {
            let mut finding = Finding::Order;
            if let Some((ours, bare)) = case.ours.as_ref().zip(bare.get(case.pos())) {
                let is_shifted = shifted.contains(&case.pos()) || self.has_unknown_draws;
                let is_from_game = self.recipe.is_none();
                let leftovers =
                    Leftovers { region: self.region, real: case.real, ours, bare, is_shifted, is_from_game };
                (finding, case.report.changes) = leftovers.judge(&case.mismatches);
            }
            if self.has_unknown_draws && case.has_mismatches() {
                let is_late = self.world.options().game.profile().is_finite;
                if finding != Finding::Changed || is_late && console::may_have_unknown_building(self.world, case.pos())
                {
                    (finding, case.report.changes) = (Finding::Unexplained, Vec::new());
                }
            }
            if finding != Finding::Changed && unfinished.contains(&case.pos()) {
                finding = Finding::Unfinished;
            }
            case.report.finding = Some(finding);
        });
        Ok(())
    }
}

/// Gives `finding` to each open case that has no mismatch left.
fn close_matching(cases: &mut [Case], finding: Finding) {
    for case in cases.iter_mut().filter(|case| case.is_open() && case.mismatches.is_empty()) {
        case.report.finding = Some(finding);
    }
}

/// Blames neither players nor the game for what an earlier Worldloom may have made.
fn allow_for_corrections(case: &mut Case) {
    if let Some(Finding::Changed | Finding::OtherVersion(_) | Finding::Unexplained | Finding::Unfinished) =
        case.report.finding
    {
        case.report.finding = Some(Finding::Outdated);
        case.report.changes.clear();
    }
}
