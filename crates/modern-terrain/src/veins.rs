//! The large veins of copper and iron.

use std::ops::RangeInclusive;

use worldloom_model::BlockPos;

use crate::Terrain;
use crate::density::arithmetic::clamped_map;
use crate::palette::{COPPER_ORE, DEEPSLATE_IRON_ORE, GRANITE, RAW_COPPER_BLOCK, RAW_IRON_BLOCK, State, TUFF};

/// The size that the toggle must reach.
pub(crate) const LEAST_TOGGLE: f64 = 0.4_f32 as f64;

/// The metal of a large vein.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ore {
    /// Copper, in granite.
    Copper,
    /// Iron, in tuff.
    Iron,
}

impl Ore {
    pub(crate) const fn heights(self) -> RangeInclusive<i32> {
        match self {
            Self::Copper => 0..=50,
            Self::Iron => -60..=-8,
        }
    }

    /// The filler, the ore and the block of raw metal.
    pub(crate) const fn states(self) -> [State; 3] {
        match self {
            Self::Copper => [GRANITE, COPPER_ORE, RAW_COPPER_BLOCK],
            Self::Iron => [TUFF, DEEPSLATE_IRON_ORE, RAW_IRON_BLOCK],
        }
    }
}

/// The block of a vein that replaces a solid block, if any. `function` reads the toggle (0), the ridges or the gap.
#[inline]
pub(crate) fn vein_block(terrain: &Terrain, pos: BlockPos, mut function: impl FnMut(usize) -> f64) -> Option<State> {
    let single = |value: f32| f64::from(value);
    let toggle = function(0);
    let metal = if toggle > 0.0 { Ore::Copper } else { Ore::Iron };
    let to_end = (metal.heights().end() - pos.y).min(pos.y - metal.heights().start());
    if to_end < 0 || toggle.abs() + clamped_map(to_end.into(), [0.0, 20.0], [-0.2, 0.0]) < LEAST_TOGGLE {
        return None;
    }
    let mut random = terrain.ore_family.at(pos);
    if random.float() > 0.7 || function(1) >= 0.0 {
        return None;
    }
    let [filler, ore, raw] = metal.states();
    let richness = clamped_map(toggle.abs(), [LEAST_TOGGLE, single(0.6)], [single(0.1), single(0.3)]);
    if single(random.float()) < richness && function(2) > single(-0.3) {
        Some(if random.float() < 0.02 { raw } else { ore })
    } else {
        Some(filler)
    }
}
