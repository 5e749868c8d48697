//! A kind of structure, and the world that it is laid out in.

use std::collections::BTreeMap;
use std::sync::Arc;

use worldloom_decorator::loot::LootTable;
use worldloom_levelsource::ChunkSource;
use worldloom_model::{BiomeSource, BoundingBox, ChunkArea, Dimension, MobSpawn, WorldOptions};

use crate::StructureStart;
use crate::start_rule::Candidate;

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
}

impl Site {
    /// One dimension of the world with these options.
    pub fn new(options: &WorldOptions, dimension: Dimension, biomes: Arc<dyn BiomeSource>) -> Self {
        Self { options: options.clone(), biomes, land: options.bounds(dimension), loot: BTreeMap::new(), source: None }
    }

    /// The same on the land that `source` makes, which [`Canvas::ground`](crate::Canvas::ground) needs for wide pieces.
    #[must_use]
    pub fn on_land_of(self, source: Arc<dyn ChunkSource>) -> Self {
        Self { source: Some(source), ..self }
    }

    /// A feature's candidates in the part of `area` that is inside the world.
    pub(crate) fn candidates(&self, feature: &dyn StructureFeature, area: ChunkArea) -> Vec<Candidate> {
        let area = self.land.map_or(area, |land| land.intersection(area));
        if area.is_empty() { Vec::new() } else { feature.candidates(self, area) }
    }

    /// Whether all of a box lies inside the world.
    pub fn holds(&self, bounds: BoundingBox) -> bool {
        self.land.is_none_or(|land| land.contains(bounds.min.chunk()) && land.contains(bounds.max.chunk()))
    }
}

/// A kind of structure in one world. Its answers must not depend on the area asked for, nor on earlier calls.
pub trait StructureFeature: Send + Sync {
    /// The structure's id in a save, which is also the name of its file: `Village`.
    fn id(&self) -> &str;

    /// The names of the kinds that this feature lays out, by which they are located: `village`.
    fn kinds(&self) -> Vec<&str>;

    /// The chunks of `area` in which the structure may start; see [`start_rule`](crate::start_rule). With the biome
    /// test in [`lay_out`](Self::lay_out), this is the game's `isFeatureChunk`.
    fn candidates(&self, site: &Site, area: ChunkArea) -> Vec<Candidate>;

    /// Lays out the start of a candidate, if the place suits it: the game's `createStructureStart`. Pieces are built up to
    /// [`Structures::REACH`](crate::Structures::REACH) chunks away.
    fn lay_out(&self, site: &Site, candidate: Candidate) -> Option<StructureStart>;

    /// The monsters that spawn inside the pieces of a start, in place of the biome's.
    fn mobs(&self, start: &StructureStart) -> Option<Vec<MobSpawn>> {
        let _ = start;
        None
    }
}
