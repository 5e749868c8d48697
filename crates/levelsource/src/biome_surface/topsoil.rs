//! The surface of every biome but the mesas: a top block on some filler, and gravel on the sea floor.

use worldloom_model::{Block, BlockKind};

use super::column::{Covering, SurfaceColumn};
use crate::fixed_noises::cooled;
use crate::frost::FREEZING;
use crate::settings::TerrainRules;
use crate::soil::SurfaceBlocks;

const BARE: SurfaceBlocks = SurfaceBlocks { top: Block::AIR, filler: Block::STONE };

/// The soil of one column.
pub(super) struct Topsoil {
    biome: SurfaceBlocks,
    /// The blocks in use, which change on the way down.
    cover: SurfaceBlocks,
    /// How many blocks of filler lie under the top. With none, the top block is taken away.
    depth: i32,
    temperature: f32,
    has_sandstone: bool,
    /// How much more filler goes on this stretch of rock; `None` in the air.
    left: Option<i32>,
}

impl Topsoil {
    #[inline(always)]
    pub(super) fn new(biome: SurfaceBlocks, depth: i32, temperature: f32, rules: &TerrainRules) -> Self {
        let has_sandstone = depth > 1 || rules.sandstone_under_thin_sand;
        Self { biome, cover: biome, depth, temperature, has_sandstone, left: None }
    }

    #[inline(always)]
    fn start_surface(&mut self, y: i32, column: &mut SurfaceColumn) {
        let sea_level = column.sea_level;
        if self.depth <= 0 {
            self.cover = BARE;
        } else if (sea_level - 4..=sea_level + 1).contains(&y) {
            self.cover = self.biome;
        }
        if y < sea_level && self.cover.top == Block::AIR {
            let is_cold = cooled(self.temperature, column.mirrored_pos().with_y(y)) < FREEZING;
            self.cover.top = if is_cold { Block::ICE } else { Block::WATER };
        }
        self.left = Some(self.depth);
        if y >= sea_level - 1 {
            column.set(y, self.cover.top);
        } else if y < sea_level - 7 - self.depth {
            self.cover = BARE;
            column.set(y, Block::GRAVEL);
        } else {
            column.set(y, self.cover.filler);
        }
    }
}

impl Covering for Topsoil {
    #[inline(always)]
    fn meet_air(&mut self) {
        self.left = None;
    }

    #[inline(always)]
    fn meet_stone(&mut self, y: i32, column: &mut SurfaceColumn) {
        let Some(left) = self.left else { return self.start_surface(y, column) };
        if left <= 0 {
            return;
        }
        let filler = self.cover.filler;
        column.set(y, filler);
        self.left = Some(left - 1);
        if left == 1 && filler.kind() == BlockKind::SAND && self.has_sandstone {
            self.left = Some(column.random_at(y).next_int(4) + (y - 63).max(0));
            self.cover.filler = Block::SANDSTONE;
        }
    }

    #[inline(always)]
    fn is_spent(&self) -> bool {
        self.left.is_some_and(|left| left <= 0)
    }
}
