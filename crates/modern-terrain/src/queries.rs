//! Chunks, biomes and climate, by the fast path or by its plain twin.

use crate::Terrain;
use crate::density::{Frame, Interpreter};
use crate::{Beards, BiomeId, LandStage, Scratch, TerrainChunk, biomes, plain};
use worldloom_climate::{Channel, Climate};
use worldloom_model::{Area, ChunkPos};

impl Terrain {
    /// One chunk, with the land bent by the structures of `beards`.
    pub fn chunk(&self, scratch: &mut Scratch, pos: ChunkPos, stage: LandStage, beards: &Beards) -> TerrainChunk {
        match scratch.worker(self) {
            Some(mut worker) => worker.chunk(pos, stage, beards),
            None => plain::chunk(self, pos, stage, beards),
        }
    }

    /// The biome of the quart with this x, y and z, as the game finds it for a structure or the spawn.
    pub fn biome(&self, scratch: &mut Scratch, quart: [i32; 3]) -> BiomeId {
        self.quart_biomes(scratch, &[quart])[0]
    }

    pub(crate) fn quart_biomes(&self, scratch: &mut Scratch, quarts: &[[i32; 3]]) -> Vec<BiomeId> {
        if let Some(mut worker) = scratch.worker(self) {
            return worker.free_biomes(quarts);
        }
        let mut interpreter = Interpreter::new(self, Frame::default());
        quarts.iter().map(|&quart| plain::biome(self, &mut interpreter, quart)).collect()
    }

    /// The biomes of some quarts at one y, z outer and x inner, as the game's search for a stronghold's biome meets them.
    pub fn scan(&self, scratch: &mut Scratch, quarts: Area, y: i32) -> Vec<BiomeId> {
        let quarts = Vec::from_iter(quarts.tiles(1, 1).map(|it| [it.x, y >> 2, it.z]));
        if !self.plan.biomes.go_by_climate() {
            return self.quart_biomes(scratch, &quarts);
        }
        self.plan.biomes.in_turn(&self.climates(scratch, &quarts, &Channel::ALL))
    }

    /// The six readings at the quart with this x, y and z.
    pub fn climate(&self, scratch: &mut Scratch, quart: [i32; 3]) -> Climate {
        self.climates(scratch, &[quart], &Channel::ALL)[0]
    }

    /// Some readings of some quarts. The other readings may be wrong.
    fn climates(&self, scratch: &mut Scratch, quarts: &[[i32; 3]], channels: &[Channel]) -> Vec<Climate> {
        if let Some(mut worker) = scratch.worker(self) {
            return worker.free_climates(quarts, channels);
        }
        let mut interpreter = Interpreter::new(self, Frame::default());
        quarts.iter().map(|&quart| plain::climate(self, &mut interpreter, quart)).collect()
    }

    /// For each block column, the squared distance from its climate at depth 0 to the nearest in which the spawn is
    /// sought. `None` if the dimension has no such climate.
    pub fn spawn_distances(&self, scratch: &mut Scratch, columns: &[[i32; 2]]) -> Option<Vec<i64>> {
        let quarts = Vec::from_iter(columns.iter().map(|[x, z]| [x >> 2, 0, z >> 2]));
        let distance = |mut climate: Climate| {
            climate[Channel::Depth] = 0;
            self.plan.spawn_target.iter().map(|target| biomes::distance(target, climate)).min()
        };
        self.climates(scratch, &quarts, &Channel::NOISES).into_iter().map(distance).collect()
    }
}
