//! Aquifers: each open block takes its fluid from the nearest of some scattered centres, and stone walls part centres
//! whose fluids differ.

use worldloom_model::BlockPos;

use crate::Terrain;
use crate::density::Function;
use crate::density::arithmetic::{clamp, clamped_map, map};
use crate::palette::{AIR, LAVA, Matter, State, WATER};
use crate::plan::Plan;

/// Every cave is lava below this.
pub(crate) const LAVA_LEVEL: i32 = -54;

/// The level of a dry aquifer.
pub(crate) const DRY: i32 = -32512;

/// The chunks, apart from its own, at which a centre looks for the sea, in order.
pub(crate) const LOOKOUTS: [[i32; 2]; 12] =
    [[-2, -1], [-1, -1], [0, -1], [1, -1], [-3, 0], [-2, 0], [-1, 0], [1, 0], [-2, 1], [-1, 1], [0, 1], [1, 1]];

/// The density functions, as one chunk or one column sees them.
pub(crate) trait Router {
    fn value(&mut self, function: Function, pos: BlockPos) -> f64;

    /// The preliminary surface at the corner of a block's quart.
    fn preliminary_surface(&mut self, x: i32, z: i32) -> i32;

    /// Says that the preliminary surface at the [`LOOKOUTS`] of a block is about to be read.
    fn expect_lookouts(&mut self, _x: i32, _z: i32) {}
}

/// A fluid, and the first y above it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Fluid {
    pub(crate) level: i32,
    pub(crate) state: State,
}

impl Fluid {
    /// The fluid where there are no aquifers.
    #[inline]
    pub(crate) fn global(plan: &Plan, y: i32) -> Self {
        if y < LAVA_LEVEL.min(plan.sea_level) {
            Self { level: LAVA_LEVEL, state: LAVA }
        } else {
            Self { level: plan.sea_level, state: plan.default_fluid }
        }
    }

    #[inline]
    pub(crate) fn at(self, y: i32) -> State {
        if y < self.level { self.state } else { AIR }
    }

    /// The fluid of the aquifer with this centre.
    pub(crate) fn of_centre(plan: &Plan, router: &mut impl Router, centre: BlockPos) -> Self {
        let BlockPos { x, y, z } = centre;
        let global = Self::global(plan, y);
        // PARITY: where no surface is found it is `i32::MAX`, which wraps here.
        let raised = |surface: i32| surface.wrapping_add(8);
        let sea_at = |y: i32| Some(Self::global(plan, y)).filter(|it| plan.palette.matter(it.at(y)) != Matter::Air);
        let own = router.preliminary_surface(x, z);
        if y - 12 > raised(own) {
            return global;
        }
        let sea_near = |surface: i32| sea_at(raised(surface)).filter(|_| y + 12 > raised(surface));
        if let Some(sea) = sea_near(own) {
            return sea;
        }
        router.expect_lookouts(x, z);
        let mut lowest = own;
        for [east, south] in LOOKOUTS {
            let surface = router.preliminary_surface(x + 16 * east, z + 16 * south);
            if let Some(sea) = sea_near(surface) {
                return sea;
            }
            lowest = lowest.min(surface);
        }

        let depth = f64::from(raised(lowest).wrapping_sub(y));
        let near_sea = if sea_at(raised(own)).is_some() { clamped_map(depth, [0.0, 64.0], [1.0, 0.0]) } else { 0.0 };
        let floodedness = clamp(router.value(Function::Floodedness, centre), [-1.0, 1.0]);
        let flooded = floodedness > map(near_sea, [1.0, 0.0], [-0.3, 0.8]);
        let wet = flooded || floodedness > map(near_sea, [1.0, 0.0], [-0.8, 0.4]);
        if !wet || plan.rules.dry_deep_dark && is_deep_dark(router, centre) {
            return Self { level: DRY, ..global };
        }
        let band = y.div_euclid(40);
        let level = if flooded {
            global.level
        } else {
            let spread = router.value(Function::Spread, BlockPos::new(x >> 4, band, z >> 4)) * 10.0;
            lowest.min((band * 40 + 20).wrapping_add(((spread / 3.0).floor() as i32).wrapping_mul(3)))
        };
        let may_be_lava = level <= -10 && level != DRY && global.state != LAVA;
        let lava = may_be_lava && router.value(Function::Lava, BlockPos::new(x >> 6, band, z >> 6)).abs() > 0.3;
        Self { level, state: if lava { LAVA } else { global.state } }
    }
}

fn is_deep_dark(router: &mut impl Router, pos: BlockPos) -> bool {
    router.value(Function::Erosion, pos) < f64::from(-0.225_f32) && router.value(Function::Depth, pos) > 0.9_f32.into()
}

/// The first of the 2×3×2 cells whose centres a block chooses among.
#[inline]
pub(crate) fn first_cell(pos: BlockPos) -> BlockPos {
    BlockPos::new((pos.x - 5) >> 4, (pos.y + 1).div_euclid(12) - 1, (pos.z - 5) >> 4)
}

/// The steps from the first cell to each of the twelve. Of two centres that are equally near, the later wins.
pub(crate) fn cells(first: BlockPos) -> [BlockPos; 12] {
    std::array::from_fn(|place| first.offset(place as i32 / 6, place as i32 / 2 % 3, place as i32 % 2))
}

pub(crate) fn centre(terrain: &Terrain, cell: BlockPos) -> BlockPos {
    let mut random = terrain.aquifer_family.at(cell);
    BlockPos::new(cell.x * 16 + random.int(10), cell.y * 12 + random.int(9), cell.z * 16 + random.int(10))
}

/// The block where no aquifer has a say.
#[inline]
pub(crate) fn without_aquifers(plan: &Plan, y: i32) -> Option<State> {
    Some(Fluid::global(plan, y).at(y)).filter(|&state| state == LAVA || !plan.aquifers)
}

/// Positive where two centres are about equally near.
#[inline]
pub(crate) fn similarity(nearer: i32, farther: i32) -> f64 {
    1.0 - f64::from(farther - nearer) / 25.0
}

/// Whether the game lets the fluid at `y` flow when its chunk first ticks: where another aquifer is nearly as close, or
/// where it is water on the lava sea. `distances` are squared.
///
/// The game also looks at the fourth centre, and its older releases mark fluid between equal aquifers, which stays still.
#[inline]
pub(crate) fn leaks(plan: &Plan, y: i32, distances: [i32; 3], fluids: [Fluid; 3]) -> bool {
    const NEARLY: i32 = 44;
    let meet = |a: usize, b: usize| distances[b] - distances[a] <= NEARLY && fluids[a] != fluids[b];
    let is_contested = distances[1] - distances[0] < 25;
    fluids[0].at(y) != AIR
        && (meet(0, 1) || is_contested && (meet(0, 2) || meet(1, 2) || is_on_lava(plan, y, fluids[0])))
}

#[inline]
pub(crate) fn is_on_lava(plan: &Plan, y: i32, fluid: Fluid) -> bool {
    fluid.at(y) == WATER && Fluid::global(plan, y - 1).at(y - 1) == LAVA
}

/// The density that the walls between the three nearest centres add at `y`; never negative. `distances` are squared.
#[inline]
pub(crate) fn wall(
    plan: &Plan,
    y: i32,
    distances: [i32; 3],
    fluids: [Fluid; 3],
    mut barrier: impl FnMut() -> f64,
) -> f64 {
    let closeness = similarity(distances[0], distances[1]);
    if closeness <= 0.0 || is_on_lava(plan, y, fluids[0]) {
        return 0.0;
    }
    let mut read = None;
    let mut barrier = || *read.get_or_insert_with(&mut barrier);
    let mut wall = (closeness * pressure(y, fluids[0], fluids[1], &mut barrier)).max(0.0);
    for other in [0, 1] {
        let third = similarity(distances[other], distances[2]);
        if third > 0.0 {
            wall = wall.max(closeness * third * pressure(y, fluids[other], fluids[2], &mut barrier));
        }
    }
    wall
}

#[inline]
fn pressure(y: i32, a: Fluid, b: Fluid, barrier: &mut impl FnMut() -> f64) -> f64 {
    if matches!([a.at(y), b.at(y)], [LAVA, WATER] | [WATER, LAVA]) {
        return 2.0;
    }
    if a.level == b.level {
        return 0.0;
    }
    let above_middle = f64::from(y) + 0.5 - 0.5 * f64::from(a.level.wrapping_add(b.level));
    let within = f64::from(a.level.wrapping_sub(b.level).wrapping_abs()) / 2.0 - above_middle.abs();
    let strength = if above_middle > 0.0 {
        within / if within > 0.0 { 1.5 } else { 2.5 }
    } else {
        (3.0 + within) / if 3.0 + within > 0.0 { 3.0 } else { 10.0 }
    };
    2.0 * (strength + if strength.abs() > 2.0 { 0.0 } else { barrier() })
}
