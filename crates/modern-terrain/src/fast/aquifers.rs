//! Aquifers by neighbourhood. Where all twelve centres agree, or all lie dry, no block needs its nearest three.

use std::ops::Range;

use rustc_hash::FxHashMap;
use worldloom_model::BlockPos;

use super::Worker;
use crate::aquifer::{self, Fluid, LAVA_LEVEL, Router};
use crate::density::{Function, Interpreter, Order};
use crate::palette::{AIR, LAVA, State};
use crate::plan::Plan;

/// This far above the higher of two levels, the wall between them has ended.
const WALL_HEIGHT: i32 = 5;

/// The height of an aquifer cell.
const LAYER: i32 = 12;

/// One cell's centre, and its fluid as seen from outside a frame and from within.
#[derive(Clone, Copy, Default)]
struct Centre {
    pos: Option<BlockPos>,
    fluids: [Option<Fluid>; 2],
}

/// The twelve centres that the blocks of one 16×12×16 box choose among.
struct Neighbourhood {
    centres: [BlockPos; 12],
    fluids: [Fluid; 12],
    agreed: Option<Fluid>,
    /// The y from which there is only air.
    dry_from: i32,
}

/// For each y of a neighbourhood in one column, its three nearest centres: the squared distance times 16, plus the
/// places that follow the centre's, plus `i16::MIN`.
type Nearest = [[i16; 16]; 3];

/// The two by two stacks of cells that a block column chooses among.
#[derive(Clone, Copy)]
struct Quadrant {
    stacks: [usize; 4],
    /// The y from which there is only air.
    dry_from: i32,
}

pub(super) struct Aquifers {
    lowest_layer: i32,
    layers: usize,
    /// For each stack of cells, its place and the highest level that its fluids can have.
    stacks: FxHashMap<[i32; 2], (usize, i32)>,
    /// By stack and layer.
    centres: Vec<Centre>,
    /// The frame's four quadrants.
    quadrants: [Option<Quadrant>; 4],
    /// By quadrant and layer, one more than a place in `neighbourhoods`, or 0.
    places: Vec<u16>,
    neighbourhoods: Vec<Neighbourhood>,
    /// The x, z and neighbourhood that `nearest` is of.
    ranked: Option<(i32, i32, usize)>,
    nearest: Nearest,
    /// The blocks of the frame whose fluid may flow.
    pub(super) leaks: Vec<BlockPos>,
}

impl Aquifers {
    pub(super) fn new(plan: &Plan) -> Self {
        let [lowest_layer, top] =
            [plan.range.min_y, plan.range.end_y()].map(|y| aquifer::first_cell(BlockPos::new(0, y, 0)).y);
        let layers = (top - lowest_layer + 3) as usize;
        Self {
            lowest_layer,
            layers,
            stacks: FxHashMap::default(),
            centres: Vec::new(),
            quadrants: [None; 4],
            places: vec![0; 4 * layers],
            neighbourhoods: Vec::new(),
            ranked: None,
            nearest: [[0; 16]; 3],
            leaks: Vec::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.leave_frame(false);
    }

    /// The bytes that it holds, roughly.
    pub(super) fn size(&self) -> usize {
        self.centres.len() * size_of::<Centre>()
    }

    pub(super) fn leave_frame(&mut self, keep_centres: bool) {
        self.quadrants = [None; 4];
        self.places.fill(0);
        self.neighbourhoods.clear();
        self.ranked = None;
        self.leaks.clear();
        if !keep_centres {
            self.stacks.clear();
            self.centres.clear();
        }
    }

    /// Ranks the centres for a whole column of a neighbourhood at once, in plain loops that compile to vectors.
    #[inline]
    #[expect(clippy::needless_range_loop, reason = "the lane indexes three arrays")]
    fn rank(&mut self, place: usize, BlockPos { x, y, z }: BlockPos) {
        if self.ranked.replace((x, z, place)) == Some((x, z, place)) {
            return;
        }
        let bottom = y - (y + 1).rem_euclid(LAYER);
        let mut nearest = [[i16::MAX; 16]; 3];
        for (centre, later) in self.neighbourhoods[place].centres.iter().zip((0..12).rev()) {
            let across = ((centre.x - x).pow(2) + (centre.z - z).pow(2)) * 16 + later + i32::from(i16::MIN);
            let below = (bottom - centre.y) as i16;
            for lane in 0..16 {
                let up = below + lane as i16;
                let key = (up * up * 16).wrapping_add(across as i16);
                let [first, second, third] = [nearest[0][lane], nearest[1][lane], nearest[2][lane]];
                nearest[0][lane] = first.min(key);
                nearest[1][lane] = second.min(first.max(key));
                nearest[2][lane] = third.min(second.max(key));
            }
        }
        self.nearest = nearest;
    }
}

/// The place of a block column's quadrant within its frame.
#[inline]
fn quadrant_place(x: i32, z: i32) -> usize {
    ((x - 5) >> 4 & 1 | ((z - 5) >> 4 & 1) << 1) as usize
}

impl Worker<'_> {
    /// The place of a stack of cells, and the highest level that its fluids can have.
    fn stack(&mut self, [x, z]: [i32; 2]) -> (usize, i32) {
        if let Some(&stack) = self.caches.aquifers.stacks.get(&[x, z]) {
            return stack;
        }
        // A level of its own lies at or below the preliminary surface at the centre, unless none was found there.
        let global = self.plan.sea_level.max(LAVA_LEVEL);
        let surfaces = centre_quarts([x, z]).map(|[x, z]| self.preliminary_surface(x, z));
        let highest = surfaces.filter(|it| it.checked_add(8).is_some()).fold(global, i32::max);
        let aquifers = &mut self.caches.aquifers;
        let stack = (aquifers.centres.len(), highest.min(self.plan.range.end_y()));
        aquifers.centres.resize(stack.0 + aquifers.layers, Centre::default());
        aquifers.stacks.insert([x, z], stack);
        stack
    }

    #[inline]
    fn quadrant(&mut self, x: i32, z: i32) -> Quadrant {
        self.caches.aquifers.quadrants[quadrant_place(x, z)].unwrap_or_else(|| self.new_quadrant(x, z))
    }

    fn new_quadrant(&mut self, x: i32, z: i32) -> Quadrant {
        let first = aquifer::first_cell(BlockPos::new(x, 0, z));
        let cells = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|[east, south]| [first.x + east, first.z + south]);
        if self.caches.lattice.spread == super::Spread::Sparse {
            cells.into_iter().flat_map(centre_quarts).for_each(|[x, z]| _ = self.caches.lattice.column(x, z));
        }
        let stacks = cells.map(|cell| self.stack(cell));
        let highest = stacks.iter().fold(i32::MIN, |highest, stack| stack.1.max(highest));
        let quadrant = Quadrant { stacks: stacks.map(|it| it.0), dry_from: highest + WALL_HEIGHT };
        *self.caches.aquifers.quadrants[quadrant_place(x, z)].insert(quadrant)
    }

    /// The y from which the aquifers leave only air in a column.
    #[inline]
    pub(super) fn dry_from(&mut self, x: i32, z: i32) -> i32 {
        if self.plan.aquifers { self.quadrant(x, z).dry_from } else { self.plan.sea_level.max(LAVA_LEVEL) }
    }

    #[inline]
    fn centre(&mut self, place: usize, cell: BlockPos) -> (BlockPos, Fluid) {
        let pos = *self.caches.aquifers.centres[place].pos.get_or_insert_with(|| aquifer::centre(self.terrain, cell));
        let side = usize::from(self.frame.contains(pos.x, pos.z));
        if let Some(fluid) = self.caches.aquifers.centres[place].fluids[side] {
            return (pos, fluid);
        }
        self.caches.points.saw_frame = false;
        let fluid = Fluid::of_centre(self.plan, self, pos);
        let fluids = &mut self.caches.aquifers.centres[place].fluids;
        if self.caches.points.saw_frame {
            fluids[side] = Some(fluid)
        } else {
            *fluids = [Some(fluid); 2]
        }
        (pos, fluid)
    }

    /// The place of a block's neighbourhood.
    #[inline]
    fn neighbourhood(&mut self, pos: BlockPos) -> usize {
        let aquifers = &self.caches.aquifers;
        let layer = (aquifer::first_cell(pos).y - aquifers.lowest_layer) as usize;
        let index = quadrant_place(pos.x, pos.z) * aquifers.layers + layer;
        if aquifers.places[index] == 0 {
            self.add_neighbourhood(pos, layer);
            self.caches.aquifers.places[index] = self.caches.aquifers.neighbourhoods.len() as u16;
        }
        usize::from(self.caches.aquifers.places[index] - 1)
    }

    fn add_neighbourhood(&mut self, pos: BlockPos, layer: usize) {
        let stacks = self.quadrant(pos.x, pos.z).stacks;
        let mut centres = aquifer::cells(aquifer::first_cell(pos));
        let mut fluids = [Fluid::default(); 12];
        for place in 0..12 {
            let stored = stacks[place / 6 * 2 + place % 2] + layer + place / 2 % 3;
            (centres[place], fluids[place]) = self.centre(stored, centres[place]);
        }
        let bottom = pos.y - (pos.y + 1).rem_euclid(LAYER);
        let may_leak = |fluid| (bottom..bottom + LAYER).any(|y| aquifer::is_on_lava(self.plan, y, fluid));
        let agreed = Some(fluids[0]).filter(|first| fluids.iter().all(|fluid| fluid == first) && !may_leak(*first));
        let dry_from = fluids.iter().fold(i32::MIN, |highest, it| it.level.max(highest)).saturating_add(WALL_HEIGHT);
        self.caches.aquifers.neighbourhoods.push(Neighbourhood { centres, fluids, agreed, dry_from });
    }

    /// A block's air or fluid, and the density that walls add, where the centres disagree.
    #[inline]
    fn contested(&mut self, place: usize, pos: BlockPos, order: Option<Order>) -> (State, f64) {
        let aquifers = &mut self.caches.aquifers;
        aquifers.rank(place, pos);
        let lane = (pos.y + 1).rem_euclid(LAYER) as usize;
        let keys = [0, 1, 2].map(|rank| i32::from(aquifers.nearest[rank][lane]) - i32::from(i16::MIN));
        let fluids = keys.map(|key| aquifers.neighbourhoods[place].fluids[11 - key as usize % 16]);
        let distances = keys.map(|key| key / 16);
        if aquifer::leaks(self.plan, pos.y, distances, fluids) {
            aquifers.leaks.push(pos);
        }
        if distances[1] - distances[0] >= 25 || fluids == [fluids[0]; 3] {
            return (fluids[0].at(pos.y), 0.0);
        }
        (fluids[0].at(pos.y), aquifer::wall(self.plan, pos.y, distances, fluids, || self.barrier(pos, order)))
    }

    fn barrier(&mut self, pos: BlockPos, order: Option<Order>) -> f64 {
        if !self.programs.interpolated_barrier {
            return self.value(Function::Barrier, pos);
        }
        let interpreter = self.interpreter.get_or_insert_with(|| Box::new(Interpreter::new(self.terrain, self.frame)));
        interpreter.value(self.plan.roots.singles[Function::Barrier as usize], pos, order)
    }

    /// The block that the aquifers leave where the density is 0; `None` in one of their walls.
    #[inline]
    pub(super) fn substance(&mut self, pos: BlockPos) -> Option<State> {
        if let Some(state) = aquifer::without_aquifers(self.plan, pos.y) {
            return Some(state);
        }
        let place = self.neighbourhood(pos);
        let neighbourhood = &self.caches.aquifers.neighbourhoods[place];
        match neighbourhood.agreed {
            Some(fluid) => Some(fluid.at(pos.y)),
            None if pos.y >= neighbourhood.dry_from => Some(AIR),
            None => Some(self.contested(place, pos, None)).filter(|it| it.1 <= 0.0).map(|it| it.0),
        }
    }

    /// Gives some open blocks of a column their fluids. `wall` is told of each y at which a wall adds density.
    pub(super) fn flood(
        &mut self,
        [x, z]: [i32; 2],
        ys: Range<i32>,
        column: &mut [State],
        mut wall: impl FnMut(i32, f64),
    ) {
        let plan = self.plan;
        let mut pour = |fluid: Fluid, ys: Range<i32>| {
            let end = ys.end.min(fluid.level);
            if ys.start < end {
                column[(ys.start - plan.range.min_y) as usize..(end - plan.range.min_y) as usize].fill(fluid.state);
            }
        };
        let lava_end = LAVA_LEVEL.min(plan.sea_level);
        pour(Fluid { level: lava_end, state: LAVA }, ys.clone());
        let mut y = ys.start.max(lava_end);
        if !plan.aquifers || plan.default_fluid == LAVA {
            pour(Fluid::global(plan, y), y..ys.end);
            y = if plan.aquifers { y.max(plan.sea_level) } else { ys.end };
        }
        while y < ys.end {
            let end = ys.end.min(y - (y + 1).rem_euclid(LAYER) + LAYER);
            let place = self.neighbourhood(BlockPos::new(x, y, z));
            let neighbourhood = &self.caches.aquifers.neighbourhoods[place];
            if let Some(fluid) = neighbourhood.agreed {
                pour(fluid, y..end);
            } else {
                for y in y..end.min(neighbourhood.dry_from) {
                    let (state, density) = self.contested(place, BlockPos::new(x, y, z), Some(Order::Yxz));
                    pour(Fluid { level: i32::MAX, state }, y..y + 1);
                    if density > 0.0 {
                        wall(y, density);
                    }
                }
            }
            y = end;
        }
    }
}

/// A block of each quart in which a centre of this stack can lie.
fn centre_quarts([x, z]: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    (0..9).map(move |it| [x * 16 + it % 3 * 4, z * 16 + it / 3 * 4])
}
