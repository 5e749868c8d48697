//! Writing the blocks, biomes and light of a chunk's sections.

use worldloom_model::{BlockState, Chunk, Light, StateBlocks};

use super::bits::{bits_for, pack};
use super::{LEAST_STATE_BITS, PalettedEncoder, SECTION_QUARTS};
use crate::chunk::HALF_SECTION;
use crate::nbt::Writer;

const OPEN_SKY: &[u8] = &[0xff; HALF_SECTION];
/// The index of a state that the section's palette lacks so far.
const UNSEEN: u16 = u16::MAX;

/// The lowest y of each section, with the states that are in it.
pub(super) type Palettes = Vec<(i32, Vec<BlockState>)>;

impl PalettedEncoder {
    /// Writes `sections`, and gives their palettes.
    pub(super) fn put_sections(&self, out: &mut Writer, chunk: &Chunk, is_lit: bool) -> Palettes {
        let Some(states) = chunk.states() else {
            out.open_list("sections", 0);
            return Vec::new();
        };
        let count = self.range.height as usize / 16;
        // The same blocks give the same bytes, however much air a generator holds above them.
        let top = (self.range.min_y..chunk.layers()).rfind(|y| states.layer(*y).iter().any(|state| state.0 != 0));
        let filled = top.map_or(0, |y| (y - self.range.min_y) as usize / 16 + 1);
        let no_light = Light::default();
        let light = chunk.light.as_ref().unwrap_or(&no_light);
        let sky = sky_sections(&light.sky.0, if is_lit { Some(filled.min(count)) } else { None });
        // The section over the world holds only light.
        let light_above = sky.get(count).copied().flatten();
        out.open_list("sections", count + usize::from(light_above.is_some()));
        let mut indexer = Indexer::new(states);
        let mut palettes = Vec::with_capacity(count);
        for (place, bottom) in self.range.ys().step_by(16).enumerate() {
            out.put("Y", (bottom >> 4) as i8);
            let palette = indexer.index(bottom, place >= filled);
            put_states(out, states.table().names(), &palette, &indexer.indexes);
            palettes.push((bottom, palette));
            self.put_biomes(out, chunk, bottom);
            let block_light = light.block.0.chunks(HALF_SECTION).nth(place).filter(|bytes| !is_all(bytes, 0));
            for (name, bytes) in [("BlockLight", block_light), ("SkyLight", sky.get(place).copied().flatten())] {
                if let Some(bytes) = bytes {
                    out.put_bytes(name, bytes, 0, HALF_SECTION, 0);
                }
            }
            out.close();
        }
        if let Some(bytes) = light_above {
            out.put("Y", (self.range.end_y() >> 4) as i8);
            out.put_bytes("SkyLight", bytes, 0, HALF_SECTION, 0);
            out.close();
        }
        palettes
    }

    fn put_biomes(&self, out: &mut Writer, chunk: &Chunk, bottom: i32) {
        let mut palette = Vec::new();
        let indexes: [u16; SECTION_QUARTS] = std::array::from_fn(|quart| {
            let quart = quart as i32;
            let biome = chunk.biome_at(chunk.pos.block(quart % 4 * 4, bottom + quart / 16 * 4, quart & 12));
            let known = palette.iter().position(|known| *known == biome);
            known.unwrap_or_else(|| {
                palette.push(biome);
                palette.len() - 1
            }) as u16
        });
        out.open("biomes");
        out.put_texts("palette", palette.iter().map(|biome| &*self.biomes[biome.index()]));
        if palette.len() > 1 {
            out.put_longs("data", &pack(&indexes, bits_for(palette.len())));
        }
        out.close();
    }
}

/// Turns the states of a section into a palette and indexes.
struct Indexer<'a> {
    states: &'a StateBlocks,
    /// For each state of the table, its index in the palette that is being made.
    index_of: Vec<u16>,
    /// The indexes of the last section, unless it had only one state.
    indexes: [u16; Chunk::SECTION],
}

impl<'a> Indexer<'a> {
    fn new(states: &'a StateBlocks) -> Self {
        Self { states, index_of: vec![UNSEEN; states.table().names().len()], indexes: [0; Chunk::SECTION] }
    }

    /// The palette of the section that starts at `bottom`.
    fn index(&mut self, bottom: i32, is_air: bool) -> Vec<BlockState> {
        if is_air {
            return vec![BlockState::default()];
        }
        let mut palette = Vec::with_capacity(32);
        for (y, indexes) in (bottom..).zip(self.indexes.as_chunks_mut::<{ Chunk::LAYER }>().0) {
            for (state, index) in self.states.layer(y).iter().zip(indexes) {
                let known = &mut self.index_of[usize::from(state.0)];
                if *known == UNSEEN {
                    *known = palette.len() as u16;
                    palette.push(*state);
                }
                *index = *known;
            }
        }
        palette.iter().for_each(|state| self.index_of[usize::from(state.0)] = UNSEEN);
        palette
    }
}

fn put_states(out: &mut Writer, names: &[String], palette: &[BlockState], indexes: &[u16]) {
    out.open("block_states");
    out.open_list("palette", palette.len());
    for state in palette {
        let name = &names[usize::from(state.0)];
        let (block, properties) = name.trim_end_matches(']').split_once('[').unwrap_or((name, ""));
        out.put_text("Name", block);
        if !properties.is_empty() {
            out.open("Properties");
            for (key, value) in properties.split(',').filter_map(|pair| pair.split_once('=')) {
                out.put_text(key, value);
            }
            out.close();
        }
        out.close();
    }
    if palette.len() > 1 {
        out.put_longs("data", &pack(indexes, bits_for(palette.len()).max(LEAST_STATE_BITS)));
    }
    out.close();
}

/// The sky light to store for each section from the bottom. `filled` is the number of sections with blocks, if the
/// chunk is lit.
///
/// The game gives a section that has none the lowest layer of the one above, so darkness is stored only under light.
/// It keeps the light of a lit chunk up to the first section over its blocks.
fn sky_sections(sky: &[u8], filled: Option<usize>) -> Vec<Option<&[u8]>> {
    let mut sections: Vec<_> = sky.chunks(HALF_SECTION).map(Some).collect();
    if let Some(filled) = filled.filter(|_| !sky.is_empty()) {
        let shaded = sky.chunks(HALF_SECTION).rposition(|bytes| !is_all(bytes, 0xff)).map_or(0, |top| top + 1);
        sections.resize(shaded.max(filled + 1), Some(OPEN_SKY));
    }
    let mut is_under_darkness = filled.is_none();
    for section in sections.iter_mut().rev() {
        let bytes = section.unwrap_or_default();
        if is_under_darkness && is_all(bytes, 0) {
            *section = None;
        }
        is_under_darkness = is_all(&bytes[..bytes.len().min(Chunk::LAYER / 2)], 0);
    }
    sections
}

fn is_all(bytes: &[u8], value: u8) -> bool {
    bytes.iter().fold(0, |differences, byte| differences | byte ^ value) == 0
}
