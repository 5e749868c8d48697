//! The copying zooms, 32 [squares](super::zoom_draws) at a time.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u64x4};

use super::zoom_draws::{ColumnTerms, Generators, ZoomChoices, draws};
use crate::grid::LANES;
use crate::{Area, Biome, Grid, LayerSeed};

#[inline(always)]
fn middle<S: Simd>([a, b, c, d]: [u8x32<S>; 4], [.., eastern, southern]: ZoomChoices<S>, fuzzy: bool) -> u8x32<S> {
    let any = southern.select(eastern.select(d, c), eastern.select(b, a));
    if fuzzy {
        return any;
    }
    // Counts the pairs that hold the first, and the others; a true lane is -1. Two pairs and no pair are ties.
    let last_alike = c.simd_eq(d);
    let first = a.simd_eq(b).to_vector() + a.simd_eq(c).to_vector() + a.simd_eq(d).to_vector();
    let others = b.simd_eq(c).to_vector() + b.simd_eq(d).to_vector() + last_alike.to_vector();
    first.simd_eq(others).select(any, (first - others).simd_lt(0).select(a, last_alike.select(c, b)))
}

/// The upper and the lower cells of the first 16 squares, and then of the others.
#[inline(always)]
fn doubled<S: Simd>(corners: [u8x32<S>; 4], draws: ZoomChoices<S>, fuzzy: bool) -> [[u8x32<S>; 2]; 2] {
    let ([a, b, c, _], [south, east, ..]) = (corners, draws);
    let (upper, lower) =
        (a.interleave(east.select(b, a)), south.select(c, a).interleave(middle(corners, draws, fuzzy)));
    [[upper.0, lower.0], [upper.1, lower.1]]
}

/// The parent's cells that become the squares which cover `area`, and those squares.
fn squares(area: Area) -> (Area, Area) {
    let squares = Area::between(area.x >> 1, area.z >> 1, (area.end_x() + 1) >> 1, (area.end_z() + 1) >> 1);
    (squares, Area::new(squares.x * 2, squares.z * 2, squares.width * 2, squares.depth * 2))
}

/// Zooms 8 by 4 squares at a time, for a narrow map in which most of a run would be wasted.
#[inline(always)]
pub(super) fn zoom_patches<S: Simd>(simd: S, seed: &LayerSeed, parent: &Grid, out: &mut Grid, fuzzy: bool) {
    let ((squares, frame), stride) = (squares(out.area()), parent.stride());
    let places = out.framed(Area { width: 64, ..frame }).as_chunks_mut::<16>().0.as_chunks_mut::<4>().0;
    for (column, x) in (0..4).zip((squares.x..squares.end_x()).step_by(8)) {
        let columns = Generators::places::<8, false>(simd, x);
        for (z, places) in (squares.z..squares.end_z()).step_by(4).zip(places.as_chunks_mut::<8>().0) {
            let cells = &Biome::as_bytes(parent.onward(x, z))[..4 * stride + 9];
            let word = |row: usize, east: usize| {
                u64::from_ne_bytes(*cells[row * stride + east..].first_chunk().unwrap_or(&[0; 8]))
            };
            let words = |south: usize, east: usize| {
                [word(south, east), word(south + 1, east), word(south + 2, east), word(south + 3, east)]
            };
            let (a, b) =
                (u64x4::load_array(simd, words(0, 0)).bitcast(), u64x4::load_array(simd, words(0, 1)).bitcast());
            let (c, d) =
                (u64x4::load_array(simd, words(1, 0)).bitcast(), u64x4::load_array(simd, words(1, 1)).bitcast());
            let rows = Generators::places::<8, true>(simd, z);
            let seeded = columns.started(seed).mix(rows).mix(columns).mix(rows);
            let halves = doubled([a, b, c, d], draws(simd, seed, seeded), fuzzy);
            for (half, [upper, lower]) in halves.into_iter().enumerate() {
                for (row, (first, second)) in [upper.split(), lower.split()].into_iter().enumerate() {
                    places[4 * half + row][column] = first.to_array();
                    places[4 * half + row + 2][column] = second.to_array();
                }
            }
        }
    }
}

/// Takes blocks of 16 by 2 squares, which more often have one value throughout than 32 in a row do. Only
/// the bits of `mask` come out right.
#[inline(always)]
pub(super) fn zoom_blocks<S: Simd, const FUZZY: bool>(
    simd: S,
    seed: LayerSeed,
    parent: &Grid,
    out: &mut Grid,
    mask: u8,
) {
    let ((squares, frame), stride) = (squares(out.area()), parent.stride());
    let blocks = (squares.width as usize).div_ceil(16);
    let width = blocks.next_multiple_of(2);
    let mut columns = Vec::with_capacity(width);
    for x in (squares.x..).step_by(16).take(width) {
        columns.push(ColumnTerms::new(simd, &seed, x));
    }
    let rows = out.framed(Area { width: (width * LANES) as u32, ..frame }).as_chunks_mut::<LANES>().0;
    for (z, rows) in (squares.z..squares.end_z()).step_by(2).zip(rows.chunks_exact_mut(4 * width)) {
        let (upper, lower) = rows.split_at_mut(2 * width);
        let ((a, b), (c, d)) = (upper.split_at_mut(width), lower.split_at_mut(width));
        for first in (0..blocks).step_by(64) {
            let (x, len) = (squares.x + 16 * first as i32, (width - first).min(64));
            let (cells, columns) = (Biome::as_bytes(parent.onward(x, z)), &columns[first..][..len]);
            let z = Generators::places::<16, true>(simd, z);
            let line = |south: usize, east: usize| &cells[south * stride + east..].as_chunks::<16>().0[..len];
            let lines = [[line(0, 0), line(0, 1)], [line(1, 0), line(1, 1)], [line(2, 0), line(2, 1)]];
            let mut rows =
                [&mut a[first..][..len], &mut b[first..][..len], &mut c[first..][..len], &mut d[first..][..len]];
            // The blocks that need the RNG are listed first, as a branch on each would often be mispredicted.
            let mut mixed =
                fill_plain_blocks(simd, &lines, &mut rows, mask) & u64::MAX >> (first + 64).saturating_sub(blocks);
            // Each block is seeded one iteration ahead, since the processor cannot overlap two whole chains of five
            // multiplications.
            let lowest = |blocks: u64| (blocks.trailing_zeros() as usize).min(len - 1);
            let (mut block, mut next) = (lowest(mixed), columns[lowest(mixed)].seeded(simd, z));
            while mixed != 0 {
                mixed &= mixed - 1;
                let drawn = draws(simd, &seed, next);
                next = columns[lowest(mixed)].seeded(simd, z);
                let mut corners = [u8x32::splat(simd, 0); 4];
                for (corner, cells) in corners.iter_mut().enumerate() {
                    let [own, below] = [lines[corner / 2][corner % 2][block], lines[corner / 2 + 1][corner % 2][block]];
                    *cells = u8x16::load_array(simd, own).combine(u8x16::load_array(simd, below));
                }
                let cells = doubled(corners, drawn, FUZZY);
                for (row, cells) in rows.iter_mut().zip(cells.as_flattened()) {
                    row[block] = cells.to_array();
                }
                block = lowest(mixed);
            }
        }
    }
}

/// Fills every block as if it had one value, and returns a bit for each block that has more. `lines` are three rows of
/// the parent, each also shifted one cell to the east.
#[inline(always)]
fn fill_plain_blocks<S: Simd>(
    simd: S,
    lines: &[[&[[u8; 16]]; 2]; 3],
    rows: &mut [&mut [[u8; LANES]]; 4],
    mask: u8,
) -> u64 {
    let (mut mixed, pairs) = (0, rows[0].len() / 2);
    for pair in 0..pairs {
        let own = u8x32::from_slice(simd, lines[0][0].as_chunks::<2>().0[pair].as_flattened());
        let mut differences = u8x32::splat(simd, 0);
        for other in lines.as_flattened() {
            differences |= own ^ u8x32::from_slice(simd, other.as_chunks::<2>().0[pair].as_flattened());
        }
        let same = (differences & mask).simd_eq(0).to_bitmask();
        mixed |= (u64::from(same as u16 != u16::MAX) | u64::from(same < 0xffff_0000) << 1) << (2 * pair % 64);
        let (west, east) = own.split();
        let (west, east) = (west.combine(west), east.combine(east));
        for row in rows.iter_mut() {
            row.as_chunks_mut::<2>().0[pair] = [west.to_array(), east.to_array()];
        }
    }
    mixed
}
