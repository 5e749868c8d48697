//! Converting a chunk's layers to McRegion's columns, which run x, z, y.

use std::array::from_fn;

use worldloom_model::Chunk;

type ByteLayer = [u8; Chunk::LAYER];
type Square = [[u8; 16]; 16];

/// The first `HEIGHT` layers as columns, with `filler` where there are fewer.
pub(super) fn by_columns<const HEIGHT: usize>(layers: &[ByteLayer], filler: u8) -> Vec<u8> {
    let mut columns = vec![[filler; HEIGHT]; Chunk::LAYER];
    let blank = [filler; Chunk::LAYER];
    for (slab, layers) in layers[..layers.len().min(HEIGHT)].chunks(16).enumerate() {
        let layers: [&ByteLayer; 16] = from_fn(|y| layers.get(y).unwrap_or(&blank));
        for z in 0..16 {
            for (x, run) in transpose(from_fn(|y| layers[y].as_chunks().0[z])).into_iter().enumerate() {
                columns[x * 16 + z].as_chunks_mut().0[slab] = run;
            }
        }
    }
    columns.into_flattened()
}

/// Two layers of nibbles as one of bytes, each holding a block and the one above it.
pub(super) fn stack_nibbles(both: &ByteLayer) -> ByteLayer {
    let (lower, upper) = both.split_at(Chunk::LAYER / 2);
    let mut stacked = [0; Chunk::LAYER];
    for ((pair, low), high) in stacked.as_chunks_mut().0.iter_mut().zip(lower).zip(upper) {
        *pair = [low & 15 | high << 4, low >> 4 | high & 0xf0];
    }
    stacked
}

/// Four perfect shuffles transpose a square, and a shuffle compiles to vector instructions on every processor.
#[inline(always)]
fn transpose(square: Square) -> Square {
    shuffle(shuffle(shuffle(shuffle(square))))
}

#[inline(always)]
fn shuffle(square: Square) -> Square {
    let mut shuffled = [[0; 16]; 16];
    let (first, second) = square.as_flattened().split_at(128);
    for ((pair, a), b) in shuffled.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(first).zip(second) {
        *pair = [*a, *b];
    }
    shuffled
}
