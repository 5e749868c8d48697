//! The arrays of a console's packed chunk. Blocks lie in cells of 4×4×4. Cells, and the blocks in them, run x, z, y.

use std::array::from_fn;

use worldloom_model::{Block, BlockPos, Chunk, Nibbles};

use super::cursor::Cursor;
use crate::Damage;

const BLOCKS: &str = "array of blocks";
/// The blocks of a chunk's lower or upper half.
const HALF: usize = 128 * Chunk::LAYER;
/// The bytes of one layer of nibbles.
const PLANE: usize = Chunk::LAYER / 2;
/// The blocks of a cell.
const CELL: usize = 64;
/// The bytes in which the sizes of sections are counted.
const SECTION_UNIT: usize = 256;
/// The bit of a block's word that marks it as waterlogged. The bits below are its id, and four of data.
const WATERLOGGED: u16 = 1 << 15;

/// The water that Update Aquatic keeps in the same place as another block. Places go by [`Chunk::index`].
#[derive(Default)]
pub(super) struct SharedPlaces {
    pub(super) waterlogged: Vec<usize>,
    pub(super) second_layer: Vec<(usize, Block)>,
}

/// The place of block `at` of a cell, among cells that are stacked `stacked` high.
fn place(cell: usize, stacked: usize, at: usize) -> BlockPos {
    let column = cell / stacked;
    let x = column / 4 * 4 + at / 16;
    let z = column % 4 * 4 + at / 4 % 4;
    let y = cell % stacked * 4 + at % 4;
    BlockPos::new(x as i32, y as i32, z as i32)
}

/// Half a chunk's ids up to version 11, from 512 cells.
pub(super) fn half_of_ids(rest: &mut Cursor) -> Result<Vec<u8>, Damage> {
    let len = rest.count(BLOCKS)?;
    let mut ids = vec![0; HALF];
    let mut half = Cursor(rest.take(len, BLOCKS)?);
    let codes = if len == 0 { &[] } else { half.take(1024, BLOCKS)?.as_chunks().0 };
    for (cell, code) in codes.iter().enumerate() {
        let blocks = cell_ids(u16::from_le_bytes(*code), half.0).ok_or(Damage::CutOff(BLOCKS))?;
        for (at, id) in blocks.into_iter().enumerate() {
            ids[Chunk::index(place(cell, 32, at))] = id;
        }
    }
    Ok(ids)
}

/// Decodes the ids of a cell, which holds one id, or all 64, or a palette and indices of 1, 2 or 4 bits.
fn cell_ids(code: u16, data: &[u8]) -> Option<[u8; CELL]> {
    if code & 7 == 7 {
        return Some([(code >> 8) as u8; CELL]);
    }
    let data = data.get(usize::from(code >> 2) * 2..)?;
    let bits = 1 << (code & 3);
    if bits == 8 {
        return data.first_chunk().copied();
    }
    let (palette, indices) = data.get(..(1 << bits) + 8 * bits)?.split_at(1 << bits);
    Some(from_fn(|at| palette[usize::from(indices[at * bits / 8] >> (at * bits % 8)) % palette.len()]))
}

/// Fills `chunk` with the blocks of versions 12 and 13, from 16 sections of 64 cells.
pub(super) fn read_sections(rest: &mut Cursor, chunk: &mut Chunk) -> Result<SharedPlaces, Damage> {
    let total = usize::from(rest.short(BLOCKS)?) * SECTION_UNIT;
    let mut offsets = Cursor(rest.take(32, BLOCKS)?);
    let sizes: [u8; 16] = rest.array(BLOCKS)?;
    let sections = rest.take(total, BLOCKS)?;
    let mut shared = SharedPlaces::default();
    for (bottom, size) in (0..).step_by(16).zip(sizes) {
        let start = usize::from(offsets.short(BLOCKS)?);
        if size == 0 {
            continue;
        }
        let end = start + usize::from(size) * SECTION_UNIT;
        let mut section = Cursor(sections.get(start..end).ok_or(Damage::CutOff(BLOCKS))?);
        for (cell, code) in section.take(128, BLOCKS)?.as_chunks().0.iter().enumerate() {
            let [words, second_words] = cell_layers(u16::from_le_bytes(*code), section.0)?;
            for (at, (word, second_word)) in words.into_iter().zip(second_words).enumerate() {
                let pos = place(cell, 4, at).offset(0, bottom, 0);
                chunk.set_block(pos, block_of(word));
                if word & WATERLOGGED != 0 {
                    shared.waterlogged.push(Chunk::index(pos));
                }
                if second_word != 0 {
                    shared.second_layer.push((Chunk::index(pos), block_of(second_word)));
                }
            }
        }
    }
    Ok(shared)
}

fn block_of(word: u16) -> Block {
    Block::new((word & !WATERLOGGED) >> 4, word as u8 & 15)
}

/// Decodes the words of a cell's two layers. The top four bits of `code` give the form, which is odd if the second
/// layer is stored.
fn cell_layers(code: u16, data: &[u8]) -> Result<[[u16; CELL]; 2], Damage> {
    const PLAIN: u16 = 7;
    let form = code >> 12;
    let mut layers = [[0; CELL]; 2];
    if form == 0 {
        layers[0] = [code; CELL];
        return Ok(layers);
    }
    let mut data = Cursor(data);
    data.take(usize::from(code & 0xfff) * 4, BLOCKS)?;
    let stored = &mut layers[..=usize::from(form % 2)];
    match form / 2 {
        PLAIN => {
            for layer in stored {
                let words = data.take(2 * CELL, BLOCKS)?.as_chunks().0;
                *layer = from_fn(|at| u16::from_le_bytes(words[at]));
            }
        }
        bits @ 1..=4 => {
            let palette = data.take(2 << bits, BLOCKS)?.as_chunks().0;
            for layer in stored {
                let planes = data.take(8 * usize::from(bits), BLOCKS)?.as_chunks().0;
                *layer = from_fn(|at| u16::from_le_bytes(palette[palette_index(planes, at)]));
            }
        }
        _ => return Err(Damage::CutOff(BLOCKS)),
    }
    Ok(layers)
}

/// Each plane holds one bit of every block's index, the lowest bit in the first plane.
fn palette_index(planes: &[[u8; 8]], at: usize) -> usize {
    let bit = |plane: &[u8; 8]| usize::from(plane[at / 8] >> (7 - at % 8) & 1);
    planes.iter().rev().fold(0, |higher, plane| higher << 1 | bit(plane))
}

/// A whole chunk's nibbles, from two halves of 128 planes that run x, z.
pub(super) fn nibbles(rest: &mut Cursor) -> Result<Nibbles, Damage> {
    const PART: &str = "array of data or light";
    let mut nibbles = Vec::with_capacity(HALF);
    for _ in 0..2 {
        let count = rest.count(PART)?;
        let numbers: [u8; 128] = rest.array(PART)?;
        let planes = rest.take(count.saturating_mul(PLANE), PART)?.as_chunks::<PLANE>().0;
        for number in numbers {
            match number {
                128 => nibbles.extend([0; PLANE]),
                129 => nibbles.extend([0xff; PLANE]),
                _ => nibbles.extend(transposed(planes.get(usize::from(number)).ok_or(Damage::CutOff(PART))?)),
            }
        }
    }
    Ok(Nibbles(nibbles))
}

fn transposed(plane: &[u8; PLANE]) -> [u8; PLANE] {
    let at = |x: usize, z: usize| plane[x * 8 + z / 2] >> (z % 2 * 4) & 15;
    from_fn(|pair| at(pair % 8 * 2, pair / 8) | at(pair % 8 * 2 + 1, pair / 8) << 4)
}
