//! Sky light and block light, as the game leaves them once a chunk and its neighbours are lit.
//!
//! A block takes 0, 1 or 15 levels from the light that enters it, and every step takes at least 1. So a block's light is
//! that of a source less the length of the shortest open path to it, and no source beyond the eight neighbours counts.

mod flood;
mod masks;
mod plain;

use worldloom_model::{Chunk, Light, Nibbles};
use worldloom_noise::simd::Isa;

pub use self::masks::LightMasks;
use crate::blocks::State;
use crate::chunk::{LAYER, ProtoChunk};
use crate::direction::Direction;

/// The light of the open sky.
const BRIGHTEST: u8 = 15;

/// One of the nine chunks that decide the light of the middle one.
#[derive(Clone, Copy)]
pub struct LightNeighbour<'a> {
    /// The chunk's blocks.
    pub chunk: &'a ProtoChunk,
    /// The masks of those blocks.
    pub masks: &'a LightMasks,
    /// Whether its sky and its lamps shine. Those of a chunk that the game has not lit yet do not.
    pub shines: bool,
}

/// The light of the middle one of nine chunks, given in rows from the north-west.
pub fn light(nine: &[LightNeighbour; 9], has_sky: bool, isa: Isa) -> Light {
    let [sky, mut block] = match isa {
        Isa::Vector(level) => flood::light(nine, has_sky, level),
        _ => plain::light(nine, has_sky),
    };
    let dark = block.rchunks(Chunk::SECTION / 2).take_while(|section| **section == [0; Chunk::SECTION / 2]).count();
    block.truncate(block.len() - dark * Chunk::SECTION / 2);
    Light { sky: Nibbles(sky), block: Nibbles(block) }
}

/// The layers for which sky light is stored. There is at least one section, since none at all means no sky.
fn sky_layers(chunk: &ProtoChunk) -> usize {
    (chunk.states().len() / LAYER).max(16)
}

/// The lowest layer of a column that has the full light of the sky.
fn sky_floor(states: &[State], column: usize) -> usize {
    let mut above = State::AIR;
    let is_shaded = |layer: &[State; LAYER]| {
        let state = layer[column];
        let above = std::mem::replace(&mut above, state);
        !(state.is_air() && above.is_air()) && (state.light_opacity() > 0 || above.seals_light(Direction::Down, state))
    };
    states.as_chunks().0.iter().rposition(is_shaded).map_or(0, |layer| layer + 1)
}

/// The block at a place in nine chunks, measured from their lowest north-west block. Air lies above them.
#[inline]
fn state_at(nine: &[LightNeighbour; 9], [x, y, z]: [usize; 3]) -> State {
    let states = nine[x / 16 + z / 16 * 3].chunk.states();
    states.get(y * LAYER + z % 16 * 16 + x % 16).copied().unwrap_or_default()
}

/// The place one step from another, unless it lies outside the nine chunks or under them.
#[inline]
fn beside(place: [usize; 3], direction: Direction) -> Option<[usize; 3]> {
    let unit = direction.unit();
    let [x, y, z] = [0, 1, 2].map(|axis| place[axis].wrapping_add_signed(unit[axis] as isize));
    (x < 48 && z < 48 && y != usize::MAX).then_some([x, y, z])
}

#[cfg(test)]
mod tests {
    use worldloom_model::{BlockPos, ChunkPos, HeightRange};
    use worldloom_modern_terrain::BiomeId;
    use worldloom_noise::JavaRandom;

    use super::*;
    use crate::blocks::BlockType::*;
    use crate::random::Draws;

    const RANGE: HeightRange = HeightRange::new(-16, 48);

    fn chunk(states: Vec<State>) -> ProtoChunk {
        ProtoChunk::new(ChunkPos::default(), RANGE, states, vec![BiomeId::default(); 48 * 4])
    }

    fn lit(chunks: &[ProtoChunk; 9], shines: impl Fn(usize) -> bool, isa: Isa) -> Light {
        let masks = chunks.each_ref().map(LightMasks::of);
        let neighbour = |place| LightNeighbour { chunk: &chunks[place], masks: &masks[place], shines: shines(place) };
        light(&std::array::from_fn(neighbour), true, isa)
    }

    #[test]
    fn a_slab_keeps_out_the_light_that_leaves_only_dim() {
        let mut chunks = [(); 9].map(|()| chunk(vec![STONE.state(); 8 * LAYER]));
        for (x, lid) in [(2, OAK_SLAB), (4, OAK_LEAVES), (6, GLASS)] {
            chunks[4].set(BlockPos::new(x, -9, 0), lid.state());
            chunks[4].set(BlockPos::new(x, -10, 0), State::AIR);
        }
        chunks[3].set(BlockPos::new(15, -8, 0), TORCH.state());
        let light = lit(&chunks, |_| true, Isa::detect());
        assert_eq!([2, 4, 6].map(|x| light.sky_at(6 * LAYER + x)), [0, 13, 15]);
        assert_eq!([2, 4, 6].map(|x| light.block.get(6 * LAYER + x)), [0, 7, 5]);
    }

    #[test]
    fn the_flood_gives_the_light_of_its_plain_twin() {
        let odd = [OAK_STAIRS, OAK_SLAB, SNOW, WATER, GLOWSTONE, TORCH, MAGMA_BLOCK, SEA_PICKLE, OAK_LEAVES, DIRT_PATH];
        let odd = odd.map(|block| Vec::from_iter(block.states()));
        for seed in 0..12 {
            let mut random = JavaRandom::new(seed);
            let rarity = 1 << (2 + seed % 3 * 4);
            let chunks = [(); 9].map(|()| {
                let length = Draws::next_int(&mut random, 49) as usize * LAYER;
                let state = |_| match random.one_in(rarity) {
                    true => {
                        let states = random.pick(&odd);
                        *random.pick(states)
                    }
                    false if random.one_in(2) => STONE.state(),
                    false => State::AIR,
                };
                chunk((0..length).map(state).collect())
            });
            let shines = |place| seed % 4 != 0 || place % 3 == 0;
            assert!(lit(&chunks, shines, Isa::detect()) == lit(&chunks, shines, Isa::Scalar), "seed {seed}");
        }
    }
}
