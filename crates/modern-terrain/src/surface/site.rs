//! One column as the surface rule sees it.

use worldloom_gamedata::DepthTerms;
use worldloom_model::BlockPos;
use worldloom_noise::mth;

use super::rule::{Condition, Rule};
use crate::density::NoiseId;
use crate::density::arithmetic::{lerp, map};
use crate::palette::State;
use crate::{BiomeId, Terrain};

/// The things beyond a column that its surface depends on.
pub(crate) trait Surroundings {
    /// The biome of a block, after the zoom.
    fn biome(&mut self, pos: BlockPos) -> BiomeId;

    /// The preliminary surface at the north-west, north-east, south-west and south-east corners of a block's chunk.
    fn chunk_corners(&mut self, x: i32, z: i32) -> [i32; 4];

    /// The surface noise, if it is at hand.
    fn surface_noise(&mut self, _x: i32, _z: i32) -> Option<f64> {
        None
    }

    /// Whether a column is steep. Asked only where [`Site::steep`] is not set.
    fn is_steep(&mut self, _x: i32, _z: i32) -> bool {
        false
    }
}

/// One solid block.
pub(crate) struct Block {
    pub(crate) y: i32,
    /// The solid blocks from here up to the last air, this one included.
    pub(crate) above: i32,
    /// The solid blocks from here down to the first that is not, this one included.
    pub(crate) below: i32,
    /// The first y over the highest fluid between here and the last air.
    pub(crate) water: Option<i32>,
}

pub(crate) struct Site<'a, S> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) surroundings: &'a mut S,
    pub(crate) x: i32,
    pub(crate) z: i32,
    pub(crate) steep: Option<bool>,
    /// The number of blocks up to the last that is not air, or more.
    pub(crate) filled: usize,
    depth: Option<i32>,
    lowest: Option<i32>,
    /// The last flat noise that was read, with its value.
    last_noise: Option<(NoiseId, f64)>,
}

impl<'a, S: Surroundings> Site<'a, S> {
    pub(crate) fn new(terrain: &'a Terrain, surroundings: &'a mut S, x: i32, z: i32) -> Self {
        let filled = terrain.plan.range.height as usize;
        Self { terrain, surroundings, x, z, steep: None, filled, depth: None, lowest: None, last_noise: None }
    }

    #[inline]
    pub(crate) fn pos(&self, y: i32) -> BlockPos {
        BlockPos::new(self.x, y, self.z)
    }

    /// A noise at y 0, with x and z times `scale`.
    pub(super) fn scaled_noise(&self, noise: NoiseId, scale: f64) -> f64 {
        self.terrain.sample(noise, [f64::from(self.x) * scale, 0.0, f64::from(self.z) * scale])
    }

    fn flat_noise(&mut self, noise: NoiseId) -> f64 {
        if noise == self.terrain.plan.surface.depth
            && let Some(value) = self.surroundings.surface_noise(self.x, self.z)
        {
            return value;
        }
        let value = self.last_noise.filter(|it| it.0 == noise).map_or_else(|| self.scaled_noise(noise, 1.0), |it| it.1);
        self.last_noise = Some((noise, value));
        value
    }

    /// The depth of the soil.
    #[inline]
    pub(super) fn depth(&mut self) -> i32 {
        if let Some(depth) = self.depth {
            return depth;
        }
        let noise = self.flat_noise(self.terrain.plan.surface.depth);
        let jitter = self.terrain.noises.family.at(self.pos(0)).double() * 0.25;
        // The limit, which no stock noise comes near, keeps sums and products of it from overflowing.
        *self.depth.insert(((noise * 2.75 + 3.0 + jitter) as i32).clamp(-1 << 20, 1 << 20))
    }

    /// The lowest y that counts as near the ground.
    #[inline]
    pub(super) fn lowest(&mut self) -> i32 {
        if let Some(lowest) = self.lowest {
            return lowest;
        }
        let [a, b, c, d] = self.surroundings.chunk_corners(self.x, self.z).map(f64::from);
        let [east, south] = [self.x, self.z].map(|at| f64::from(at & 15) / 16.0);
        let surface = mth::floor(lerp(south, lerp(east, a, b), lerp(east, c, d)));
        // PARITY: where no surface is found it is `i32::MAX`, which may wrap here.
        let lowest = surface.wrapping_add(self.depth() - 8);
        *self.lowest.insert(lowest)
    }

    pub(super) fn band(&mut self, y: i32) -> State {
        let offset = self.flat_noise(self.terrain.plan.surface.band_offset);
        self.terrain.bands().at(y.wrapping_add((offset * 4.0 + 0.5).floor() as i32))
    }

    /// The height that a test with this level compares with, in place of `y`.
    #[inline]
    pub(super) fn shifted(&mut self, y: i32, level: DepthTerms) -> i32 {
        if level.surface_depth_multiplier == 0 { y } else { y + self.depth() * level.surface_depth_multiplier }
    }

    /// The most solid blocks that a test of the stone's depth allows.
    #[inline]
    pub(super) fn allowed_depth(&mut self, offset: i32, add_surface_depth: bool, secondary_range: i32) -> i32 {
        let mut allowed = 1 + offset + if add_surface_depth { self.depth() } else { 0 };
        if secondary_range != 0 {
            let noise = self.flat_noise(self.terrain.plan.surface.secondary_depth);
            allowed = allowed.saturating_add(map(noise, [-1.0, 1.0], [0.0, secondary_range.into()]) as i32);
        }
        allowed
    }

    /// The state that a rule gives one block, if any.
    pub(crate) fn block(&mut self, rule: &Rule, block: &Block) -> Option<State> {
        match rule {
            Rule::Block(state) => Some(*state),
            Rule::Bands => Some(self.band(block.y)),
            Rule::Sequence(rules) => rules.iter().find_map(|rule| self.block(rule, block)),
            Rule::If(condition, rule) => self.holds(condition, block).then(|| self.block(rule, block))?,
        }
    }

    pub(super) fn holds(&mut self, condition: &Condition, block: &Block) -> bool {
        let y = block.y;
        let pos = self.pos(y);
        let raised = |level: DepthTerms| if level.add_stone_depth { y + block.above } else { y };
        match *condition {
            Condition::Biome(set) => self.terrain.plan.surface.biome_sets[set][self.surroundings.biome(pos).index()],
            Condition::Noise { noise, range: [min, max], is_3d } => {
                let point = [pos.x, y, pos.z].map(f64::from);
                (min..=max).contains(&if is_3d { self.terrain.sample(noise, point) } else { self.flat_noise(noise) })
            }
            Condition::Gradient(name, [last_true, first_false]) => {
                y <= last_true || y < first_false && self.draws(name, y, [last_true, first_false])
            }
            Condition::YAbove(least, level) => raised(level) >= self.shifted(least, level),
            Condition::Water(offset, level) => {
                block.water.is_none_or(|water| raised(level) >= self.shifted(water + offset, level))
            }
            Condition::StoneDepth { ceiling, offset, add_surface_depth, secondary_depth_range } => {
                let depth = if ceiling { block.below } else { block.above };
                depth <= self.allowed_depth(offset, add_surface_depth, secondary_depth_range)
            }
            Condition::Temperature => {
                let biome = self.surroundings.biome(pos);
                super::temperature::at(&self.terrain.plan, biome, pos) < 0.15
            }
            Condition::Steep => *self.steep.get_or_insert_with(|| self.surroundings.is_steep(pos.x, pos.z)),
            Condition::Hole => self.depth() <= 0,
            Condition::AbovePreliminarySurface => y >= self.lowest(),
            Condition::Not(ref inner) => !self.holds(inner, block),
        }
    }

    /// Whether a gradient holds at a height between its two ends.
    #[inline]
    pub(super) fn draws(&self, name: usize, y: i32, ends: [i32; 2]) -> bool {
        let chance = map(y.into(), ends.map(f64::from), [1.0, 0.0]);
        f64::from(self.terrain.gradient_families[name].at(self.pos(y)).float()) < chance
    }
}
