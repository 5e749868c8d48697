//! The context that a dimension's windows share, and the heightmap as the game keeps it.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use worldloom_model::{BiomeTable, BlockPos, BlockTable, Chunk, Customized, DrawOrder, Game, WorldOptions};
use worldloom_noise::simd::Isa;

use super::AssetSource;
use crate::settings::TerrainRules;

/// The settings and tables that all population windows of one dimension share.
#[derive(Clone, Debug)]
pub struct LevelContext {
    pub(super) game: Game,
    pub(super) seed: i64,
    pub(super) draw_order: DrawOrder,
    pub(super) blocks: Arc<BlockTable>,
    pub(super) biomes: Arc<BiomeTable>,
    pub(super) has_sky: bool,
    pub(super) build_height: i32,
    pub(super) isa: Isa,
    pub(super) assets: Option<Arc<dyn AssetSource>>,
    pub(super) terrain: TerrainRules,
    pub(super) customized: Customized,
    pub(super) sea_level: i32,
    /// The decorator's rules for the game. Their type belongs to a crate above this one.
    pub(super) decoration_rules: OnceLock<&'static (dyn Any + Send + Sync)>,
}

impl LevelContext {
    /// The context of a dimension of the world with these options.
    pub fn new(
        options: &WorldOptions,
        blocks: Arc<BlockTable>,
        biomes: Arc<BiomeTable>,
        has_sky: bool,
        isa: Isa,
    ) -> Arc<Self> {
        let WorldOptions { game, seed, .. } = *options;
        let build_height = game.profile().heights.end_y();
        let draw_order = options.draw_order();
        let decoration_rules = OnceLock::new();
        let terrain = TerrainRules::of(game);
        let customized = options.customized();
        let sea_level = if game.has_customized_worlds() { customized.sea_level } else { terrain.sea_level.into() };
        Arc::new(Self {
            game,
            seed,
            draw_order,
            blocks,
            biomes,
            has_sky,
            build_height,
            isa,
            terrain,
            customized,
            sea_level,
            assets: None,
            decoration_rules,
        })
    }

    pub(super) fn has_sections(&self) -> bool {
        self.build_height == Chunk::HEIGHT
    }

    /// Gives a new chunk the heightmap that the game starts population with.
    pub fn begin(&self, chunk: &mut Chunk) {
        while chunk
            .bytes()
            .ids
            .last_chunk::<{ Chunk::SECTION }>()
            .is_some_and(|section| section == &[0; Chunk::SECTION])
        {
            let kept = chunk.bytes().ids.len() - Chunk::SECTION;
            chunk.bytes_mut().ids.truncate(kept);
        }
        if !self.terrain.misses_top_layer {
            return;
        }
        // PARITY: the game's scan starts one layer too low, so it misses ground in the last layer of the top section
        // (y 63 on a low shore, or 79), and no tree grows there. Test: `the_top_layer_is_missed_until_a_section_is_added`.
        let missed = if self.has_sections() { chunk.bytes().layers() } else { self.build_height };
        for column in 0..256 {
            if i32::from(chunk.heights[column]) == missed {
                chunk.heights[column] = self.scan_down(chunk, column_pos(column, missed - 1));
            }
        }
    }

    /// Corrects a chunk's heightmap again after [`begin`](Self::begin).
    pub fn finish(&self, chunk: &mut Chunk) {
        // PARITY: without sections the missed layer is y 127, and the game never finds it. Test: `far_lands_stop_at_127`.
        if self.has_sky && !self.has_sections() {
            return;
        }
        let top = chunk.bytes().layers();
        if chunk.bytes().add.0.is_empty() && chunk.bytes().ids.last_chunk() == Some(&[0; Chunk::LAYER]) {
            return;
        }
        for column in 0..256 {
            if self.blocks.get(chunk.bytes().block(column_pos(column, top - 1))).opacity > 0 {
                chunk.heights[column] = top as u16;
            }
        }
    }

    /// The game scans a chunk again when it gains a section, which finds the layer that the first scan missed.
    #[cold]
    pub(super) fn rescan_heights(&self, chunk: &mut Chunk, old_layers: i32, placed: BlockPos) {
        for column in 0..256 {
            if self.blocks.get(chunk.bytes().block(column_pos(column, old_layers - 1))).opacity > 0 {
                chunk.heights[column] = old_layers as u16;
            }
        }
        chunk.heights[Chunk::column(placed.x, placed.z)] =
            self.scan_down(chunk, placed.with_y(chunk.bytes().layers() - 1));
    }

    /// One above the first block under `from` that dims light.
    pub(super) fn scan_down(&self, chunk: &Chunk, from: BlockPos) -> u16 {
        let dims = |y: &i32| self.blocks.get(chunk.bytes().block(from.with_y(*y))).opacity > 0;
        (0..from.y).rfind(dims).map_or(0, |y| y as u16 + 1)
    }
}

fn column_pos(column: usize, y: i32) -> BlockPos {
    BlockPos::new(column as i32 & 15, y, column as i32 >> 4)
}
