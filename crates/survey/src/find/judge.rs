//! Testing whether one seed meets a clause and its child clauses.

use std::cmp::Ordering;

use worldloom_model::Dimension;
use worldloom_world::WorldError;

use super::biome_scan::BiomeScan;
use super::candidate::{EvalMode, SeedCandidate};
use super::cells::Biomes;
use super::clause_hit::{ClauseHit, Test, What};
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
    /// Whether structures are tested against the land. Otherwise a clause holds if any land could make it hold.
    pub(super) reads_ground: bool,
}

/// A clause, with its place worked out.
#[derive(Clone, Copy)]
struct ClauseCase<'q> {
    index: usize,
    node: &'q ClauseNode,
    shape: Shape,
    /// The hit of the parent clause.
    anchor: Option<ClauseHit<'q>>,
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
        let case = self.case(index, anchor)?;
        let mut own = ClauseEvidence { node: index, shape: case.shape, spots: Vec::new(), share: None };
        let met = match case.node.amount {
            Amount::Absent => !self.any_hit(case, 1, &mut |_| Ok(true), &mut |_| Ok(true))?,
            Amount::AtLeast(count) => self.enough(case, count, &mut own.spots, evidence)?,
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
    pub(super) fn attempts_allow(&self, index: usize) -> Result<bool, WorldError> {
        self.may_meet(self.case(index, None)?)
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
        if children.is_empty() || count > 1 {
            let mut tally = |spot| {
                seen += 1;
                listed.extend((self.is_plain() && seen <= MOST_LISTED).then_some(spot));
                Ok(seen == count)
            };
            let counted = (children.is_empty() || self.may_meet(case)?)
                && self.any_hit(case, count, &mut |_| Ok(true), &mut tally)?;
            if !counted || children.is_empty() {
                return Ok(counted);
            }
        }
        self.any_hit(case, 1, &mut |spot| self.children_may_meet(case, spot), &mut |spot| {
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
        })
    }

    /// Cheap check that a clause and its descendants would hold if every attempt became a structure. It needs no
    /// biomes, only the seed's low bits. May give false positives.
    fn may_meet(&self, case: ClauseCase<'q>) -> Result<bool, WorldError> {
        let (Amount::AtLeast(count), false) = (case.node.amount, self.is_plain()) else { return Ok(true) };
        let Some(attempts) = self.sites(case).attempts() else { return Ok(true) };
        if attempts.len() >= count {
            for attempt in attempts {
                if self.children_may_meet(case, attempt)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn children_may_meet(&self, case: ClauseCase<'q>, attempt: ClauseHit<'q>) -> Result<bool, WorldError> {
        for &child in &self.children[case.index] {
            if !self.may_meet(self.case(child, Some(attempt))?)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `accept` takes a hit other than the anchor itself. `needed` and `prefilter` are as for [`Sites::any`].
    fn any_hit(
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
        let Some(scan) = node.biomes.as_ref().map(|biomes| self.scan(case, biomes)) else { return Ok(false) };
        scan.any(self.is_plain(), |x, z| {
            let (x, z) = shape.nearest_block(x, z);
            let spot =
                ClauseHit { dimension: node.dimension, x, y: None, z, stands_at: None, what: What::Cell, exact: true };
            Ok(anchor.is_none_or(|anchor| !anchor.is(&spot)) && accept(spot)?)
        })
    }

    /// How the biomes' share of the place compares with `percent`. `share` is exact only in plain mode.
    fn compare_share(
        &self,
        case: ClauseCase<'q>,
        percent: f64,
        share: &mut Option<f64>,
    ) -> Result<Ordering, WorldError> {
        let (Some(biomes), all) = (&case.node.biomes, case.shape.cell_count()) else { return Ok(Ordering::Equal) };
        let compare = |cells: usize| (cells as f64 * 100.0).total_cmp(&(percent.abs() * all as f64));
        let settled = |wanted, unwanted| !self.is_plain() && compare(wanted) == compare(all - unwanted);
        let wanted = BiomeScan { sieved: false, ..self.scan(case, biomes) }.count(settled)?;
        *share = Some(wanted as f64 / all as f64);
        Ok(compare(wanted))
    }

    fn sites(&self, ClauseCase { node, shape, anchor, .. }: ClauseCase<'q>) -> Sites<'_, 'q> {
        // An estimated hit still counts against a `no` clause, since the absence is then not certain.
        let exact_only = self.exact_only && node.amount != Amount::Absent;
        let ground = match node.amount {
            _ if self.reads_ground => GroundUse::Read,
            Amount::Absent => GroundUse::AssumeFails,
            _ => GroundUse::AssumeFits,
        };
        Sites { candidate: self.candidate, node, shape, anchor, exact_only, ground }
    }

    fn scan(&self, ClauseCase { node, shape, anchor, .. }: ClauseCase<'q>, biomes: &'q Biomes) -> BiomeScan<'_, 'q> {
        let repeats = anchor.is_some_and(|anchor| anchor.what == What::Cell);
        // A seed that has come this far has already passed this sieve in a screen.
        let screened =
            matches!((node.place, node.amount), (Place::Fixed(_), Amount::AtLeast(_))) && BiomeScan::is_one_tile(shape);
        BiomeScan { candidate: self.candidate, biomes, beside: node.beside.as_ref(), shape, repeats, sieved: !screened }
    }
}
