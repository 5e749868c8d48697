//! The world that a structure is laid out in.

use crate::rules::StructureRules;
use std::collections::BTreeMap;
use std::sync::Arc;
use worldloom_decorator::loot::LootTable;
use worldloom_levelsource::ChunkSource;
use worldloom_model::{BiomeSource, BoundingBox, ChunkArea, Dimension, WorldOptions};

/// The world as a structure's layout sees it. It has no blocks, since layouts are made before them.
#[derive(Clone)]
#[non_exhaustive]
pub struct Site {
    /// The game, the seed and the world's options.
    pub options: WorldOptions,
    /// The biomes.
    pub biomes: Arc<dyn BiomeSource>,
    /// The chunks of a finite world.
    pub land: Option<ChunkArea>,
    /// Loot tables that replace the game's, by the names of [`stock_loot`](crate::stock_loot).
    pub loot: BTreeMap<String, LootTable>,
    /// The maker of the bare land, on which wide pieces measure their ground.
    pub(crate) source: Option<Arc<dyn ChunkSource>>,
    pub(crate) rules: &'static StructureRules,
}

impl Site {
    /// One dimension of the world with these options.
    pub fn new(options: &WorldOptions, dimension: Dimension, biomes: Arc<dyn BiomeSource>) -> Self {
        let rules = StructureRules::for_pieces(options.game);
        let land = options.bounds(dimension);
        Self { options: options.clone(), biomes, land, loot: BTreeMap::new(), source: None, rules }
    }

    /// The same on the land that `source` makes, which [`Canvas::ground`](crate::Canvas::ground) needs for wide pieces.
    /// Without land there are no mansions and no End cities, since their layouts begin at its height.
    #[must_use]
    pub fn on_land_of(self, source: Arc<dyn ChunkSource>) -> Self {
        Self { source: Some(source), ..self }
    }

    /// Whether all of a box lies inside the world.
    pub fn holds(&self, bounds: BoundingBox) -> bool {
        let margin = self.rules.edge_margin;
        let corners = [bounds.min.offset(-margin, 0, -margin), bounds.max.offset(margin, 0, margin)];
        self.land.is_none_or(|land| corners.iter().all(|corner| land.contains(corner.chunk())))
    }
}
