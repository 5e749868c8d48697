//! Testing whether one seed meets a clause and its child clauses.

use std::cmp::Ordering;

use worldloom_model::Dimension;
use worldloom_world::WorldError;

use super::Seeds;
use super::biome_scan::BiomeScan;
use super::candidate::{EvalMode, SeedCandidate};
use super::cells::CellRule;
use super::clause_hit::{ClauseHit, Test, What};
use super::patches::Patches;
use super::query::{ClauseNode, Place};
use super::shape::Shape;
use super::sites::{GroundUse, Sites};
use super::syntax::Amount;

/// The most hits of one clause that a report lists.
const MOST_LISTED: usize = 32;

/// How a clause was met.
pub(super) struct ClauseEvidence<'q> {
    pub(super) node: usize,
    pub(super) shape: Shape,
    /// The clause's hits. The one that its name stands for comes first.
    pub(super) spots: Vec<ClauseHit<'q>>,
    pub(super) share: Option<f64>,
}

pub(super) struct Judge<'a, 'q> {
    pub(super) candidate: &'a SeedCandidate<'q>,
    /// The children of each clause, in the order in which they are tried.
    pub(super) children: &'a [Vec<usize>],
    pub(super) exact_only: bool,
    /// Whether the land, blocks and variants are read. Otherwise a clause holds if any of those could make it hold.
    pub(super) reads_ground: bool,
}

/// A clause, with its place worked out.
#[derive(Clone, Copy)]
pub(super) struct ClauseCase<'q> {
    pub(super) index: usize,
    pub(super) node: &'q ClauseNode,
    pub(super) shape: Shape,
    /// The hit of the parent clause.
    pub(super) anchor: Option<ClauseHit<'q>>,
}

impl<'q> ClauseCase<'q> {
    fn cell_hit(&self, x: i32, z: i32, what: What<'q>) -> ClauseHit<'q> {
        let (x, z) = self.shape.nearest_block(x, z);
        ClauseHit { dimension: self.node.dimension, x, y: None, z, stands_at: None, what, exact: true }
    }
}

/// Whether none of some sisters can match, since the attempts that their shared low bits fix fall short. Only the first
/// is tried, and what it shows is kept for the others.
pub(super) fn rules_out_sisters(candidate: &mut SeedCandidate, sisters: &Seeds) -> Result<bool, WorldError> {
    let (query, Some(first)) = (candidate.query, sisters.iter().next()) else { return Ok(true) };
    candidate.reseed(first);
    let judge = Judge { candidate, children: &query.descent, exact_only: false, reads_ground: false };
    for (index, node) in query.nodes.iter().enumerate() {
        let is_fixed = matches!(node.place, Place::Fixed(_)) && node.is_scattered();
        if is_fixed && query.seed_bits(index) <= sisters.shared_bits() && !judge.attempts_allow(index)? {
            return Ok(true);
        }
    }
    Ok(!query.near_spawn.attempts_allow(&judge, sisters.shared_bits())?)
}

impl<'q> Judge<'_, 'q> {
    /// Whether the clause holds around `anchor`, the hit of its parent. In plain mode, it also adds to `evidence`.
    ///
    /// The planner times a clause without its parent; the clause's place is then centred on the origin.
    pub(super) fn meets(
        &self,
        index: usize,
        anchor: Option<ClauseHit<'q>>,
        evidence: &mut Vec<ClauseEvidence<'q>>,
    ) -> Result<bool, WorldError> {
        if self.exact_only && self.candidate.query.nodes[index].is_estimate {
            return Ok(false);
        }
        if !self.reads_ground && self.candidate.query.nodes[index].needs_blocks() {
            return Ok(true);
        }
        let case = self.case(index, anchor)?;
        let mut own = ClauseEvidence { node: index, shape: case.shape, spots: Vec::new(), share: None };
        let met = match case.node.amount {
            Amount::Absent => !self.any_hit(case, 1, &mut |_| Ok(true), &mut |_| Ok(true))?,
            Amount::AtLeast(count) => self.enough(case, count, &mut own.spots, evidence)?,
            Amount::Different(count) => self.enough_biomes(case, count, &mut own.spots)?,
            Amount::Under(percent) => self.compare_share(case, percent, &mut own.share)?.is_lt(),
            Amount::Over(percent) => self.compare_share(case, percent, &mut own.share)?.is_gt(),
        };
        let needs_exact_spawn = self.exact_only && matches!(case.node.place, Place::AboutSpawn(_));
        let met = met && (!needs_exact_spawn || self.candidate.world(Dimension::Overworld)?.spawn_is_exact());
        if met && self.is_plain() {
            evidence.push(own);
        }
        Ok(met)
    }

    /// Whether a root clause about a fixed place would hold if every attempt became a structure.
    fn attempts_allow(&self, index: usize) -> Result<bool, WorldError> {
        let case = self.case(index, None)?;
        let Amount::AtLeast(count) = case.node.amount else { return Ok(true) };
        if self.candidate.anchors(index).is_some() {
            return Ok(true);
        }
        let Some(attempts) = self.sites(case).attempts() else { return Ok(true) };
        if attempts.len() < count || self.children[index].is_empty() {
            return Ok(attempts.len() >= count);
        }
        let mut anchors = Vec::new();
        for attempt in attempts {
            anchors.extend(self.children_may_meet(case, attempt.2)?.then_some(attempt));
        }
        let has_anchors = !anchors.is_empty();
        if has_anchors {
            self.candidate.keep_anchors(index, anchors.into());
        }
        Ok(has_anchors)
    }

    fn is_plain(&self) -> bool {
        self.candidate.eval_mode == EvalMode::Plain
    }

    fn case(&self, index: usize, anchor: Option<ClauseHit<'q>>) -> Result<ClauseCase<'q>, WorldError> {
        let (query, node) = (self.candidate.query, &self.candidate.query.nodes[index]);
        let shape = match (node.place, anchor) {
            (Place::Fixed(shape), _) => shape,
            (Place::AboutSpawn(radius), _) => {
                query.circle(Dimension::Overworld, self.candidate.spawn()?, node.dimension, radius)
            }
            (Place::AboutHit(radius, _), Some(hit)) => {
                query.circle(hit.dimension, (hit.x, hit.z), node.dimension, radius)
            }
            (Place::AboutHit(radius, _), None) => query.circle(node.dimension, (0, 0), node.dimension, radius),
        };
        Ok(ClauseCase { index, node, shape, anchor })
    }

    /// Whether there are `count` hits, and all the child clauses hold around one of them.
    fn enough(
        &self,
        case: ClauseCase<'q>,
        count: usize,
        listed: &mut Vec<ClauseHit<'q>>,
        evidence: &mut Vec<ClauseEvidence<'q>>,
    ) -> Result<bool, WorldError> {
        let (children, mut seen) = (&self.children[case.index], 0);
        let anchors = (!children.is_empty()).then(|| self.candidate.anchors(case.index)).flatten();
        if children.is_empty() || count > 1 {
            let mut tally = |spot| {
                seen += 1;
                listed.extend((self.is_plain() && seen <= MOST_LISTED).then_some(spot));
                Ok(seen == count)
            };
            let counted = (children.is_empty() || anchors.is_some() || self.may_meet(case)?)
                && self.any_hit(case, count, &mut |_| Ok(true), &mut tally)?;
            if !counted || children.is_empty() {
                return Ok(counted);
            }
        }
        let mut suits_children = |spot| {
            self.candidate.go_on()?;
            let before = evidence.len();
            for &child in children {
                if !self.meets(child, Some(spot), evidence)? {
                    evidence.truncate(before);
                    return Ok(false);
                }
            }
            listed.retain(|other| *other != spot);
            listed.insert(0, spot);
            listed.truncate(count.min(MOST_LISTED));
            Ok(true)
        };
        match anchors {
            Some(anchors) => self.sites(case).any_among(&anchors, &mut suits_children),
            None => self.any_hit(case, 1, &mut |spot| self.children_may_meet(case, spot), &mut suits_children),
        }
    }

    /// Whether `count` different biomes of the clause occur.
    fn enough_biomes(
        &self,
        case: ClauseCase<'q>,
        count: usize,
        listed: &mut Vec<ClauseHit<'q>>,
    ) -> Result<bool, WorldError> {
        let Some(cells) = &case.node.cells else { return Ok(false) };
        for rare in case.node.rarest.iter().filter(|_| !self.is_plain()) {
            if !self.scan(case, rare).any(false, |_, _| Ok(true))? {
                return Ok(false);
            }
        }
        let mut found = Vec::new();
        let is_met = self.scan(case, cells).has_different(count, self.is_plain().then_some(&mut found))?;
        listed.extend(found.into_iter().map(|(biome, y, (x, z))| case.cell_hit(x, z, What::Biome(biome, y))));
        Ok(is_met)
    }

    /// Whether the place has any of the clause's cells.
    pub(super) fn has_cell(&self, case: ClauseCase<'q>) -> Result<bool, WorldError> {
        case.node.cells.as_ref().map_or(Ok(false), |cells| self.scan(case, cells).any(false, |_, _| Ok(true)))
    }

    /// Cheap check that a clause and its descendants would hold if every attempt became a structure. It needs no
    /// biomes, only the seed's low bits. May give false positives.
    fn may_meet(&self, case: ClauseCase<'q>) -> Result<bool, WorldError> {
        let (Amount::AtLeast(count), false) = (case.node.amount, self.is_plain()) else { return Ok(true) };
        let sites = self.sites(case);
        let Some(attempts) = sites.is_small().then(|| sites.attempts()).flatten() else { return Ok(true) };
        if attempts.len() >= count {
            for (_, _, attempt) in attempts {
                if self.children_may_meet(case, attempt)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    pub(super) fn children_may_meet(&self, case: ClauseCase<'q>, attempt: ClauseHit<'q>) -> Result<bool, WorldError> {
        for &child in &self.children[case.index] {
            if !self.may_meet(self.case(child, Some(attempt))?)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `accept` takes a hit other than the anchor itself. `needed` and `prefilter` are as for [`Sites::any`].
    pub(super) fn any_hit(
        &self,
        case: ClauseCase<'q>,
        needed: usize,
        prefilter: Test<'_, 'q>,
        accept: Test<'_, 'q>,
    ) -> Result<bool, WorldError> {
        let ClauseCase { node, shape, anchor, .. } = case;
        if !node.kinds.is_empty() && self.sites(case).any(needed, prefilter, accept)? {
            return Ok(true);
        }
        let Some(cells) = &node.cells else { return Ok(false) };
        let mut accept = |spot| Ok(anchor.is_none_or(|anchor| !anchor.is(&spot)) && accept(spot)?);
        let Some(blocks) = node.patch.clone() else {
            return self.scan(case, cells).any(self.is_plain(), |x, z| accept(case.cell_hit(x, z, What::Cell)));
        };
        let follows_patch = anchor.is_some_and(|anchor| matches!(anchor.what, What::Patch(_)));
        let is_counted = matches!(node.amount, Amount::AtLeast(2..));
        let told_apart = self.is_plain() || is_counted || follows_patch || !self.children[case.index].is_empty();
        let patches = Patches::new(self.candidate, cells, blocks, told_apart);
        patches.any(shape, |x, z, blocks| accept(case.cell_hit(x, z, What::Patch(blocks))))
    }

    /// How the biomes' share of the place compares with `percent`. `share` is exact only in plain mode.
    fn compare_share(
        &self,
        case: ClauseCase<'q>,
        percent: f64,
        share: &mut Option<f64>,
    ) -> Result<Ordering, WorldError> {
        let (Some(biomes), all) = (&case.node.cells, case.shape.cell_count()) else { return Ok(Ordering::Equal) };
        let compare = |cells: usize| (cells as f64 * 100.0).total_cmp(&(percent.abs() * all as f64));
        let settled = |wanted, unwanted| !self.is_plain() && compare(wanted) == compare(all - unwanted);
        let wanted = BiomeScan { sieved: false, ..self.scan(case, biomes) }.count(settled)?;
        *share = Some(wanted as f64 / all as f64);
        Ok(compare(wanted))
    }

    pub(super) fn sites(&self, ClauseCase { node, shape, anchor, .. }: ClauseCase<'q>) -> Sites<'_, 'q> {
        // An estimated hit still counts against a `no` clause, since the absence is then not certain.
        let exact_only = self.exact_only && node.amount != Amount::Absent;
        let ground = match node.amount {
            _ if self.reads_ground => GroundUse::Read,
            Amount::Absent => GroundUse::AssumeFails,
            _ => GroundUse::AssumeFits,
        };
        Sites { candidate: self.candidate, node, shape, anchor, exact_only, ground }
    }

    fn scan(&self, ClauseCase { node, shape, anchor, .. }: ClauseCase<'q>, biomes: &'q CellRule) -> BiomeScan<'_, 'q> {
        let repeats = anchor.is_some_and(|anchor| anchor.what == What::Cell);
        // A seed that has come this far has already passed this sieve in a screen.
        let screened =
            matches!((node.place, node.amount), (Place::Fixed(_), Amount::AtLeast(_))) && BiomeScan::is_one_tile(shape);
        BiomeScan { candidate: self.candidate, biomes, beside: node.beside.as_ref(), shape, repeats, sieved: !screened }
    }
}
