//! What light needs to know of a chunk, with one bit for each block.

use std::sync::LazyLock;

use super::{BRIGHTEST, sky_floor};
use crate::blocks::State;
use crate::chunk::{HeightmapKind, LAYER, ProtoChunk};

/// The low bits of a state's kind are the light that it gives.
const EMISSION: u8 = 0b1111;
const SHAPED: u8 = 1 << 4;
const OPEN: u8 = 1 << 7;

static KINDS: LazyLock<Box<[u8; 1 << 16]>> = LazyLock::new(|| {
    let mut kinds = Box::new([0; 1 << 16]);
    for state in State::all() {
        let shaped = if state.shapes_light() { SHAPED } else { 0 };
        let open = if state.light_opacity() < BRIGHTEST { OPEN } else { 0 };
        kinds[state.index()] = state.light_emission() | shaped | open;
    }
    kinds
});

/// Some blocks of one row along x.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) layer: u16,
    pub(super) z: u8,
    pub(super) blocks: u16,
}

/// The openings and the sources of light in one chunk. They serve its own light and that of its eight neighbours.
pub struct LightMasks {
    /// The number of layers in `open`. All above them is open.
    pub(super) layers: usize,
    /// The blocks that light can enter, in rows along x, at the index `layer + z * layers`.
    pub(super) open: Vec<u16>,
    /// For each column, the lowest layer that has the full light of the sky.
    pub(super) sky_floors: [u16; LAYER],
    /// For each level of light, the blocks that give it, from the bottom.
    pub(super) lamps: [Vec<Row>; 16],
    /// The blocks that stop light at some of their faces.
    pub(super) shaped: Vec<Row>,
}

impl LightMasks {
    /// The masks of a chunk whose blocks will not change.
    pub fn of(chunk: &ProtoChunk) -> Self {
        let states = chunk.states();
        let layers = states.len() / LAYER;
        let floor = |column: usize| {
            let top =
                chunk.height(HeightmapKind::WorldSurface, column as i32, column as i32 / 16) - chunk.range().min_y;
            sky_floor(&states[..top as usize * LAYER], column) as u16
        };
        let mut masks = Self {
            layers,
            open: vec![0; 16 * layers],
            sky_floors: std::array::from_fn(floor),
            lamps: Default::default(),
            shaped: Vec::new(),
        };
        let table = &**KINDS;
        for (place, states) in states.as_chunks::<16>().0.iter().enumerate() {
            let is_uniform = states.iter().fold(0, |all, state| all | state.0 ^ states[0].0) == 0;
            let kind = |state: State| table[usize::from(state.0)];
            let kinds = if is_uniform { [kind(states[0]); 16] } else { states.map(kind) };
            masks.open[place / 16 + place % 16 * layers] = top_bits(kinds);
            if u128::from_le_bytes(kinds) & u128::from_le_bytes([EMISSION | SHAPED; 16]) != 0 {
                masks.add_odd_blocks(Row { layer: (place / 16) as u16, z: place as u8 % 16, blocks: 0 }, kinds);
            }
        }
        masks
    }

    fn add_odd_blocks(&mut self, row: Row, kinds: [u8; 16]) {
        let shaped = top_bits(kinds.map(|kind| if kind & SHAPED != 0 { OPEN } else { 0 }));
        self.shaped.extend((shaped != 0).then_some(Row { blocks: shaped, ..row }));
        let mut unlisted = top_bits(kinds.map(|kind| if kind & EMISSION != 0 { OPEN } else { 0 }));
        while unlisted != 0 {
            let level = kinds[unlisted.trailing_zeros() as usize] & EMISSION;
            let blocks = top_bits(kinds.map(|kind| if kind & EMISSION == level { OPEN } else { 0 }));
            self.lamps[usize::from(level)].push(Row { blocks, ..row });
            unlisted &= !blocks;
        }
    }
}

/// The top bit of each byte. The product moves the eight bits of a word to its top byte, with no carries between them.
#[inline]
fn top_bits(bytes: [u8; 16]) -> u16 {
    let gather = |word: u64| ((word & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u16;
    let both = u128::from_le_bytes(bytes);
    gather(both as u64) | gather((both >> 64) as u64) << 8
}
