//! What a query asks of the positions of attempts alone, in a form that can be tested fast and solved for the seed.

use std::collections::BTreeMap;

use worldloom_model::{Area, ChunkPos};
use worldloom_structures::placement::Scatter;

use super::kinds::Kind;
use super::query::{Place, Query};
use super::shape::Shape;
use super::slots::{Demand, Known, SeedPool, Slot};
use super::syntax::Amount;

/// How many seeds go through the demands at once.
const POOL: usize = 2048;
/// A demand that more seeds meet than this share costs more than it saves.
const WORTH_A_TEST: f64 = 0.9;
/// A cluster reaches at most this many cells of its grid from its anchor.
const FARTHEST_CELLS: u32 = 2;
/// The most cells in which a cluster is sought.
const MOST_SHIFTS: u64 = 1 << 19;

/// Some attempts at fixed offsets from each other, which every matching seed has at one of some places.
///
/// A cell's RNG is seeded with a sum of the world's seed and a number for the cell. So a cluster about any cell is the
/// cluster that another seed, the *base*, has about the cell (0, 0), and the two differ by that cell's *shift*.
#[derive(Clone, Debug)]
pub(super) struct Constellation {
    /// A base meets all of these.
    pub(super) demands: Vec<Demand>,
    /// If there are any, a base also meets all the demands of one of these.
    pub(super) layouts: Vec<Vec<Demand>>,
    /// A matching seed becomes a base by one of these. Those of the nearest cells come first.
    pub(super) shifts: Vec<i64>,
    /// About how many seeds are bases, from 0 to 1.
    pub(super) chance: f64,
}

/// So many attempts of some kinds, within a radius of an anchor.
pub(super) struct Companions<'q> {
    pub(super) kinds: &'q [Kind],
    pub(super) radius: u32,
    pub(super) count: usize,
}

impl Constellation {
    /// The constellation of those demands that tell seeds apart.
    pub(super) fn fixed(demands: impl IntoIterator<Item = Demand>) -> Self {
        let demands = rarest_first(demands.into_iter().filter(|demand| demand.chance() < WORTH_A_TEST).collect());
        Self { chance: demands.iter().map(Demand::chance).product(), demands, layouts: Vec::new(), shifts: vec![0] }
    }

    /// The cluster that a clause implies, wherever in `reach` its hits may lie: one of its attempts, with those that its
    /// children ask for, and the others that it asks for itself.
    pub(super) fn cluster_of(query: &Query, index: usize, reach: Shape) -> Option<Self> {
        let node = &query.nodes[index];
        let ([anchor], None, Amount::AtLeast(count)) = (&node.kinds[..], &node.cells, node.amount) else { return None };
        let of_child = |child: usize| {
            let child = Some(&query.nodes[child]).filter(|it| it.dimension == node.dimension && it.is_scattered())?;
            let (Place::AboutHit(radius, _), Amount::AtLeast(count)) = (child.place, child.amount) else { return None };
            Some(Companions { kinds: &child.kinds, radius, count })
        };
        let mut companions = Vec::from_iter(query.children(Some(index)).into_iter().filter_map(of_child));
        if let (Place::AboutSpawn(radius) | Place::AboutHit(radius, _), 2..) = (node.place, count) {
            companions.push(Companions { kinds: &node.kinds, radius: 2 * radius, count: count - 1 });
        }
        let width = 16 * shifting_grid(anchor)?.cell_width()?;
        let gap = |cell: &Area| {
            reach.squared_distance_to(Area::new(cell.x * width as i32, cell.z * width as i32, width, width))
        };
        let is_in_reach = |cell: &Area| reach.radius.is_none_or(|radius| gap(cell) <= i64::from(radius).pow(2));
        let cells = reach.blocks.coarsen(width);
        let is_vast = u64::from(cells.width) * u64::from(cells.depth) > MOST_SHIFTS;
        let cluster = (!cells.is_empty() && !is_vast).then(|| Self::cluster(anchor, companions))??;
        let mut cells = Vec::from_iter(cells.tiles(1, 1).filter(is_in_reach));
        cells.sort_by_cached_key(gap);
        let shifts = cells.iter().map(|cell| shifting_grid(anchor)?.shift(cell.x, cell.z)).collect::<Option<_>>()?;
        Some(Self { shifts, ..cluster }).filter(|it| !it.shifts.is_empty())
    }

    /// An attempt of `anchor` in the cell (0, 0), with those of its companions that share the size of its grid. `None`
    /// if none does.
    pub(super) fn cluster(anchor: &Kind, mut companions: Vec<Companions>) -> Option<Self> {
        let scatter = shifting_grid(anchor)?;
        let (width, range) = (scatter.cell_width()?, scatter.cell_range().filter(|&range| range <= u64::BITS)? as u8);
        let moves_alike = |kind: &Kind| shifting_grid(kind).is_some_and(|it| it.cell_width() == Some(width));
        companions.retain(|it| it.radius <= 16 * width * FARTHEST_CELLS && it.kinds.iter().all(moves_alike));
        if companions.is_empty() {
            return None;
        }
        // Offsets of the anchor that reach the same cells share a layout.
        let mut layouts = BTreeMap::<Vec<_>, Vec<Demand>>::new();
        let mut anchors = None::<Slot>;
        for offset in (0..range).flat_map(|south| (0..range).map(move |east| [east, south])) {
            let centre = anchor.placement.as_ref()?.position(ChunkPos::new(offset[0].into(), offset[1].into()));
            let own = Slot::at(scatter, offset);
            let (mut layout, mut cells) = (vec![Demand { slots: vec![own.clone()], count: 1 }], Vec::new());
            for Companions { kinds, radius, count } in &companions {
                let place = Shape::circle(centre, *radius, Area::around(0, 0, 1 << 20));
                let mut slots = Vec::new();
                for kind in *kinds {
                    let mut of_kind = Slot::all(kind, place)?;
                    of_kind.retain(|slot| slot.cell != (0, 0) || kind.name != anchor.name);
                    cells.push(Vec::from_iter(of_kind.iter().map(|slot| slot.cell)));
                    slots.append(&mut of_kind);
                }
                layout.push(Demand { slots, count: *count });
            }
            if layout.iter().all(|demand| demand.slots.len() >= demand.count) {
                anchors.get_or_insert(own.clone()).widen(&own);
                let known = layouts.entry(cells).or_insert_with(|| layout.clone());
                let slots = known.iter_mut().flat_map(|demand| &mut demand.slots);
                slots.zip(layout.iter().flat_map(|demand| &demand.slots)).for_each(|(slot, more)| slot.widen(more));
            }
        }
        let layouts = Vec::from_iter(layouts.into_values().map(rarest_first));
        let chance = layouts.iter().map(|layout| layout.iter().map(Demand::chance).product::<f64>()).sum();
        let demands = vec![Demand { slots: Vec::from_iter(anchors), count: 1 }];
        Some(Self { demands, layouts, shifts: vec![0], chance })
    }

    /// About how many seeds have the constellation at one of its places, from 0 to 1.
    pub(super) fn share(&self) -> f64 {
        (self.chance * self.shifts.len() as f64).min(1.0)
    }

    /// Whether it drops enough seeds to be worth a test.
    pub(super) fn is_telling(&self) -> bool {
        self.share() < WORTH_A_TEST
    }

    fn scatters(&self) -> impl Iterator<Item = &Scatter> {
        let demands = self.demands.iter().chain(self.layouts.iter().flatten());
        demands.flat_map(|demand| &demand.slots).map(|slot| &slot.scatter)
    }

    /// How many of a seed's low bits decide it; `None` if it asks for nothing.
    pub(super) fn seed_bits(&self) -> Option<u32> {
        self.scatters().map(Scatter::seed_bits).max()
    }

    /// How many of a seed's lowest bits can rule it out by themselves.
    pub(super) fn lowest_bits(&self) -> u32 {
        self.scatters().filter_map(|scatter| Some(scatter.residue_bits()?.1)).max().unwrap_or(0)
    }

    /// Keeps the bases, in their order.
    pub(super) fn retain_bases(&self, pool: &mut SeedPool, known: Known) {
        self.demands.iter().for_each(|demand| demand.retain(pool, known));
        if self.layouts.is_empty() || pool.seeds.is_empty() {
            return;
        }
        let mut fitting = Vec::new();
        for layout in &self.layouts {
            let mut left = SeedPool::of(pool.seeds.clone());
            layout.iter().for_each(|demand| demand.retain(&mut left, known));
            fitting.extend(left.indexes.into_iter().map(|at| at as usize));
        }
        fitting.sort_unstable();
        fitting.dedup();
        pool.seeds = fitting.iter().map(|&at| pool.seeds[at]).collect();
        pool.indexes = fitting.iter().map(|&at| pool.indexes[at]).collect();
    }

    /// For each seed, whether one of these shifts makes a base of it.
    pub(super) fn occurs(&self, seeds: &[i64], shifts: &[i64]) -> Vec<bool> {
        let mut occurs = vec![false; seeds.len()];
        for shifts in shifts.chunks((POOL / seeds.len().max(1)).max(1)) {
            let mut shifted = Vec::with_capacity(shifts.len() * seeds.len());
            shifts.iter().for_each(|&shift| shifted.extend(seeds.iter().map(|seed| seed.wrapping_add(shift))));
            let mut pool = SeedPool::of(shifted);
            self.retain_bases(&mut pool, Known::AllBits);
            pool.indexes.into_iter().for_each(|at| occurs[at as usize % seeds.len()] = true);
        }
        occurs
    }

    /// Keeps the seeds that have the constellation, in their order. A run of sisters is tried once.
    pub(super) fn retain(&self, seeds: &mut Vec<i64>) {
        let upper_bits = u64::BITS - self.seed_bits().unwrap_or(48);
        let mut families = seeds.clone();
        families.dedup_by_key(|seed| *seed << upper_bits);
        let occurs = self.occurs(&families, &self.shifts);
        let mut family = 0;
        seeds.retain(|&seed| {
            family += usize::from(seed << upper_bits != families[family] << upper_bits);
            occurs[family]
        });
    }
}

/// The grid of a kind, if a shift of the seed moves its attempts.
fn shifting_grid(kind: &Kind) -> Option<Scatter> {
    kind.placement.as_ref()?.scatter().copied().filter(|scatter| scatter.shift(0, 0).is_some())
}

fn rarest_first(mut demands: Vec<Demand>) -> Vec<Demand> {
    demands.iter_mut().for_each(Demand::sort);
    demands.sort_by_cached_key(|demand| demand.chance().to_bits());
    demands
}
