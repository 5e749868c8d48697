//! Where the spawn can lie, for a search that would rather not work it out.

use worldloom_climate::Overworld;
use worldloom_model::{Area, BiomeSource, BlockPos, ChunkArea, Dimension, WorldType};
use worldloom_noise::JavaRandom;

use crate::World;
use crate::classic::releases::{Release, SpawnRule};
use crate::classic::spawn_search::{first_guess, walk};
use crate::spawn_climate::best_climate;
use crate::spawn_estimate::{CLIMATE_RINGS, farthest_spawn, puts_climate_first};

impl World {
    /// A square of blocks that holds the spawn, whatever the seed. `None` if the game's search may go anywhere.
    #[doc(hidden)]
    pub fn spawn_bounds(&self) -> Option<Area> {
        let farthest = farthest_spawn(self.options().game).filter(|_| self.searches_for_spawn())?;
        Some(Area::new(0, 0, 1, 1).grow(farthest))
    }

    /// A rectangle of blocks that holds the spawn of this world with another `seed`, whose `biomes` are given. It takes
    /// no land to find. `None` if the spawn itself takes none, or if nothing is known.
    ///
    /// From 1.18 `climate` is handed the seed's overworld and lends it back, so that a caller can keep its noises.
    #[doc(hidden)]
    pub fn spawn_bounds_of<'a>(
        &self,
        seed: i64,
        biomes: &dyn BiomeSource,
        climate: impl FnOnce(Overworld) -> &'a Overworld,
    ) -> Option<Area> {
        let mut options = self.options().clone();
        options.seed = seed;
        if !self.searches_for_spawn() || options.has_one_biome(Dimension::Overworld) || self.bounds().is_some() {
            return None;
        }
        if self.land().is_some_and(|land| !land.is_borrowed()) {
            // A data pack may move the climates, or name others for the spawn.
            let climates = Overworld::new(&options).filter(|_| self.builder.data_packs().is_empty())?;
            let (x, z) = best_climate(climate(climates), puts_climate_first(options.game));
            return Some(ChunkArea::single(BlockPos::new(x, 0, z).chunk()).grow(CLIMATE_RINGS as u32).blocks());
        }
        let release = Release::of(options.game)?;
        let random = &mut JavaRandom::new(seed);
        let from = match release.spawn {
            SpawnRule::OnSand => (0, 0),
            SpawnRule::OnGrass(friendly) => first_guess(&options, biomes, random, friendly).unwrap_or(release.fallback),
        };
        // The land decides only where the walk ends, and not which way it goes.
        let mut visited = ChunkArea::single(BlockPos::new(from.0, 0, from.1).chunk());
        let last = walk(&options, random, from, |pos| {
            visited = visited.hull(ChunkArea::single(pos.chunk()));
            false
        });
        Some(visited.hull(ChunkArea::single(last.chunk())).blocks())
    }

    /// Whether the game's own search gives the spawn, and neither an option nor a picture.
    fn searches_for_spawn(&self) -> bool {
        let options = self.options();
        self.dimension() == Dimension::Overworld
            && options.spawn.is_none()
            && options.world_type != WorldType::Heightmap
            && self.drawn_area().is_none()
    }
}
