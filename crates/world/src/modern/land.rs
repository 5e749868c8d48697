//! The bare land of one dimension of one world, made only as far as it is asked for.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;
use worldloom_model::{Area, Biome, Block, BlockState, BlockTable, Dimension, Game, StateTable};
use worldloom_modern_terrain::{BiomeId, Blueprint, Preset, Scratch, State, Terrain, Top};
use worldloom_noise::simd::Isa;

use super::blocks::LandBlocks;

/// The side, in cells, of the squares in which an area is shared out between threads.
const TILE: u32 = 64;

/// Where a world's biomes come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BiomeOrigin {
    /// The world has one biome.
    Single,
    /// `worldloom-climate`, at every height.
    Climate,
    /// `worldloom-climate` for the map of the surface, and the terrain at any height.
    ClimateAtSurface,
    /// The terrain's own functions and biome source.
    Terrain,
}

/// All that chooses a dimension's land, but for a jar and data packs.
pub(super) struct LandSettings {
    /// A release of Java.
    pub(super) game: Game,
    pub(super) is_borrowed: bool,
    pub(super) dimension: Dimension,
    pub(super) preset: Preset,
    pub(super) seed: i64,
    pub(super) isa: Isa,
    pub(super) biome_origin: BiomeOrigin,
    /// The ids of the packs' biomes in the world's table, in the order of their [`BiomeId`]s.
    pub(super) pack_biomes: Vec<Biome>,
}

/// The bare land of a world of 1.18 or later: its rock, fluids and soil, without features and structures.
pub struct Land {
    pub(super) settings: LandSettings,
    blueprint: OnceLock<Blueprint>,
    terrain: OnceLock<Terrain>,
    blocks: OnceLock<LandBlocks>,
}

impl Land {
    /// Without a blueprint, the release's own is made when it is first needed.
    pub(super) fn new(settings: LandSettings, blueprint: Option<Blueprint>) -> Self {
        let blueprint = blueprint.map_or_else(OnceLock::new, OnceLock::from);
        Self { settings, blueprint, terrain: OnceLock::new(), blocks: OnceLock::new() }
    }

    /// Everything about the land but the seed.
    pub fn blueprint(&self) -> &Blueprint {
        let LandSettings { game, dimension, preset, .. } = &self.settings;
        let stock = || Blueprint::new(*game, *dimension, preset, None).expect("the game and the biome were checked");
        self.blueprint.get_or_init(stock)
    }

    /// The land of the world's seed.
    pub fn terrain(&self) -> &Terrain {
        self.terrain.get_or_init(|| self.blueprint().seeded_with(self.settings.seed, self.settings.isa))
    }

    /// Calls `work` with the terrain and a spare scratch. All worlds share the spares, so that memory is bounded by the
    /// number of threads. A scratch never changes an answer.
    pub fn with<T>(&self, work: impl FnOnce(&Terrain, &mut Scratch) -> T) -> T {
        static SPARES: Mutex<Vec<Scratch>> = Mutex::new(Vec::new());
        let spares = || SPARES.lock().unwrap_or_else(PoisonError::into_inner);
        let mut scratch = spares().pop().unwrap_or_default();
        let result = work(self.terrain(), &mut scratch);
        spares().push(scratch);
        result
    }

    /// Whether this is Java's land standing for Bedrock's, which has the same shape but its own caves and features.
    pub fn is_borrowed(&self) -> bool {
        self.settings.is_borrowed
    }

    /// Why single blocks and heights may differ from the game's; `None` if they are exact.
    pub fn estimate_reason(&self) -> Option<&'static str> {
        if self.is_borrowed() {
            return Some("this is Java's land, which Bedrock's follows in about 98 columns of 100");
        }
        self.blueprint().is_estimate().then_some("no save confirms this release's land, so single blocks may differ")
    }

    pub(crate) fn has_own_biomes(&self) -> bool {
        matches!(self.settings.biome_origin, BiomeOrigin::ClimateAtSurface | BiomeOrigin::Terrain)
    }

    pub(crate) fn has_own_climate(&self) -> bool {
        self.settings.biome_origin == BiomeOrigin::Terrain
    }

    /// The id that a biome of the terrain has in the world's [biome table](crate::World::biome_table).
    #[inline]
    pub fn biome(&self, id: BiomeId) -> Biome {
        id.stock().unwrap_or_else(|| self.settings.pack_biomes[usize::from(id.0) - 256])
    }

    /// Every biome that the land can have.
    pub fn biomes(&self) -> impl Iterator<Item = Biome> {
        self.blueprint().biomes().map(|(id, _)| self.biome(id))
    }

    fn blocks(&self) -> &LandBlocks {
        self.blocks.get_or_init(|| LandBlocks::new(self.blueprint()))
    }

    /// The names of the land's block states.
    pub fn states(&self) -> &Arc<StateTable> {
        &self.blocks().states
    }

    pub(crate) fn block_table(&self) -> &BlockTable {
        &self.blocks().table
    }

    /// The block that stands for a state in the world's [block table](crate::World::block_table).
    #[inline]
    pub fn block(&self, state: State) -> Block {
        self.states().block(BlockState(state))
    }

    /// The top block and the fluid over it in each of `cells`, which are `step` blocks wide, z outer and x inner.
    pub fn tops(&self, step: u32, cells: Area) -> Vec<Top> {
        self.survey(cells, |terrain, scratch, tile| terrain.spaced_tops(scratch, step, tile))
    }

    /// A cheap estimate of [`World::heights`](crate::World::heights), for shading. It lacks the finest bumps and peaks.
    pub fn estimated_heights(&self, step: u32, cells: Area) -> Vec<f32> {
        self.survey(cells, |terrain, scratch, tile| terrain.spaced_estimates(scratch, step, tile))
    }

    /// A value for each of `cells`, z outer and x inner, which `measure` works out tile by tile on the current pool.
    pub fn survey<T: Copy + Default + Send>(
        &self,
        cells: Area,
        measure: impl Fn(&Terrain, &mut Scratch, Area) -> Vec<T> + Sync,
    ) -> Vec<T> {
        let tiles: Vec<_> = cells.tiles(TILE, TILE).collect();
        let measured = |&tile: &Area| self.with(|terrain, scratch| measure(terrain, scratch, tile));
        let parts: Vec<_> = tiles.par_iter().map(measured).collect();
        let mut values = vec![T::default(); cells.len()];
        tiles.iter().zip(parts).for_each(|(&tile, part)| paste(&part, tile, &mut values, cells));
        values
    }
}

/// Copies the values of `tile` to their places among those of the `whole` area that holds it.
pub(super) fn paste<T: Copy>(part: &[T], tile: Area, values: &mut [T], whole: Area) {
    for (z, row) in (tile.z..).zip(part.chunks(tile.width as usize)) {
        let start = whole.index(tile.x, z).expect("the tile lies in the area");
        values[start..][..row.len()].copy_from_slice(row);
    }
}
