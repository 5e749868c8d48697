//! The questions about Java's land from 1.18 that find places: the starts of structures, and the spawn.

use worldloom_model::{BiomeSource, ChunkPos, Game};
use worldloom_modern_terrain::{Blueprint, Heightmap, Matter, Scratch, Terrain};
use worldloom_noise::simd::Isa;
use worldloom_structures::placement::{Fill, Ground, GroundFacts, Placement, Start};

use super::land::Land;
use super::spawn::{self, FoundSpawn};

/// One thread's view of a dimension's bare land, for one seed after another. It works out nothing until it is asked.
pub struct Surveyor {
    game: Game,
    blueprint: Blueprint,
    isa: Isa,
    facts: GroundFacts,
    seed: i64,
    terrain: Terrain,
    scratch: Scratch,
}

impl Surveyor {
    pub(crate) fn new(land: &Land) -> Self {
        let blueprint = land.blueprint().clone();
        let settings = &land.settings;
        Self {
            game: settings.game,
            isa: settings.isa,
            facts: facts(land),
            seed: settings.seed,
            terrain: blueprint.seeded_with(settings.seed, settings.isa),
            scratch: Scratch::default(),
            blueprint,
        }
    }

    /// Turns to the land of another seed.
    pub fn reseed(&mut self, seed: i64) {
        if std::mem::replace(&mut self.seed, seed) != seed {
            self.terrain = self.blueprint.seeded_with(seed, self.isa);
        }
    }

    /// The structure that an attempt becomes, if any. `biomes` are those of this seed and dimension.
    pub fn start(&mut self, placement: &Placement, biomes: &dyn BiomeSource, attempt: ChunkPos) -> Option<Start> {
        placement.start(self.seed, biomes, Some(self), attempt)
    }

    /// The spawn that the game's search finds in this land.
    pub fn spawn(&mut self) -> FoundSpawn {
        spawn::find(self.game, &self.blueprint, &self.terrain, &mut self.scratch)
    }
}

pub(crate) fn facts(land: &Land) -> GroundFacts {
    let blueprint = land.blueprint();
    GroundFacts {
        range: blueprint.range(),
        noise_range: blueprint.noise_range(),
        sea_level: blueprint.sea_level(),
        has_one_surface_biome: blueprint.has_one_surface_biome(),
        // The rules of structures know nothing of a pack's biomes.
        is_estimate: blueprint.is_estimate() || !land.settings.pack_biomes.is_empty(),
    }
}

impl Ground for Surveyor {
    fn facts(&self) -> GroundFacts {
        self.facts
    }

    fn first_free_y(&mut self, x: i32, z: i32, least: Fill) -> i32 {
        let heightmap = if least == Fill::Solid { Heightmap::OceanFloor } else { Heightmap::WorldSurface };
        self.terrain.first_free_y(&mut self.scratch, x, z, heightmap)
    }

    fn column(&mut self, x: i32, z: i32) -> Vec<Fill> {
        let fill = |state| match self.blueprint.matter(state) {
            Matter::Air => Fill::Air,
            Matter::Fluid => Fill::Fluid,
            Matter::Solid => Fill::Solid,
        };
        self.terrain.noise_column(&mut self.scratch, x, z).into_iter().map(fill).collect()
    }
}
