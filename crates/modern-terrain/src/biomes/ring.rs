//! The biomes that the blocks of one chunk can take.

use worldloom_model::{ChunkPos, HeightRange};

use super::BiomeId;

/// The quarts of a chunk and one more on each side, in columns.
#[derive(Default)]
pub(crate) struct Ring {
    /// The x, y and z of the first quart.
    origin: [i32; 3],
    height: usize,
    biomes: Vec<BiomeId>,
}

impl Ring {
    const SIDE: usize = 6;

    /// `fill` is given the x and z of each quart column, and writes its biomes from the bottom. Without `margin`, only
    /// the chunk's own are asked for.
    pub(crate) fn fill(
        &mut self,
        pos: ChunkPos,
        range: HeightRange,
        margin: bool,
        mut fill: impl FnMut(i32, i32, &mut [BiomeId]),
    ) {
        self.origin = [pos.x * 4 - 1, range.min_y >> 2, pos.z * 4 - 1];
        self.height = range.height as usize / 4;
        self.biomes.resize(Self::SIDE * Self::SIDE * self.height, BiomeId::default());
        for (place, column) in self.biomes.chunks_exact_mut(self.height).enumerate() {
            let steps = [place % Self::SIDE, place / Self::SIDE];
            if margin || steps.iter().all(|step| (1..=4).contains(step)) {
                fill(self.origin[0] + steps[0] as i32, self.origin[2] + steps[1] as i32, column);
            }
        }
    }

    /// The biomes of a quart column, from the bottom.
    #[inline]
    pub(crate) fn column(&self, x: i32, z: i32) -> &[BiomeId] {
        let place = (x - self.origin[0]) as usize + (z - self.origin[2]) as usize * Self::SIDE;
        &self.biomes[place * self.height..][..self.height]
    }

    /// A quart beyond the world's heights takes the biome of the last one within them.
    #[inline]
    pub(crate) fn get(&self, [x, y, z]: [i32; 3]) -> BiomeId {
        self.column(x, z)[(y - self.origin[1]).clamp(0, self.height as i32 - 1) as usize]
    }

    /// The chunk's own biomes, in layers.
    pub(crate) fn layered(&self) -> Vec<BiomeId> {
        let mut layers = vec![[BiomeId::default(); 16]; self.height];
        for place in 0..16 {
            let column = self.column(self.origin[0] + 1 + place as i32 % 4, self.origin[2] + 1 + place as i32 / 4);
            layers.iter_mut().zip(column).for_each(|(layer, biome)| layer[place] = *biome);
        }
        layers.into_flattened()
    }
}
