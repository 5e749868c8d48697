//! The smoothed rivers as one bit for each cell, so that a vector holds 256 of them.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u8x32, u16x16, u32x8};

use super::RiverLayer;
use crate::grid::LANES;
use crate::lanes::ones;
use crate::{Area, Biome, Grid, LayerSeed};

/// The number of 32-bit words in a vector.
const WORDS: usize = 8;

/// Rows of bits: a word for each run, with its first cell lowest.
pub(super) struct Bits {
    words: Vec<u32>,
    /// The number of words in a row.
    stride: usize,
}

impl Bits {
    /// Zeros for `area` and four more columns, with room to read two rows and a vector past the end.
    pub(super) fn new(area: Area) -> Self {
        let stride = (area.width as usize + 4).div_ceil(LANES);
        Self { words: vec![0; (stride * (area.depth as usize + 4) + 2 * WORDS).next_multiple_of(64)], stride }
    }

    /// The result of running `river` and then a [`SmoothLayer`](super::SmoothLayer) on `marks`. Only the lowest two
    /// bits of a mark may matter, and `marks` must reach two cells beyond `area`.
    #[inline(always)]
    pub(super) fn rivers<S: Simd>(simd: S, river: RiverLayer, smooth: &LayerSeed, marks: &Grid, area: Area) -> Self {
        let [mut low, mut high, mut rough] = [(); 3].map(|()| Self::new(area));
        let (stride, rows) = (low.stride, area.depth as usize);
        for (row, z) in (area.z - 2..area.end_z() + 2).enumerate() {
            let runs = Biome::as_bytes(marks.onward(area.x - 2, z)).as_chunks().0;
            for ((low, high), &run) in low.row_mut(row).iter_mut().zip(high.row_mut(row)).zip(runs) {
                let pairs: u16x16<S> = u8x32::load_array(simd, run).bitcast();
                (*low, *high) = (signs(pairs << 7), signs(pairs << 6));
            }
        }

        // Each of the two steps moves the map one cell to the north-west.
        let flooding = u32x8::splat(simd, if river == RiverLayer::Flooding { u32::MAX } else { 0 });
        for at in (0..stride * (rows + 2)).step_by(WORDS) {
            let (mut border, mut ocean) = (u32x8::splat(simd, 0), flooding);
            for plane in [&low, &high] {
                let [centre, north, east, west, south] = plane.cross(simd, at);
                border |= (centre ^ north) | (centre ^ east) | (centre ^ west) | (centre ^ south);
                ocean &= !centre;
            }
            (border | ocean).store_slice(&mut rough.words[at..][..WORDS]);
        }

        let (mut smoothed, mut drawn) = (low, high);
        drawn.words[stride * rows..].fill(0);
        for at in (0..stride * rows).step_by(WORDS) {
            let [centre, north, east, west, south] = rough.cross(simd, at);
            let (across, along) = (!(west ^ east), !(north ^ south));
            (across & west | !across & (along & north | !along & centre))
                .store_slice(&mut smoothed.words[at..][..WORDS]);
            (across & along & (west ^ north)).store_slice(&mut drawn.words[at..][..WORDS]);
        }
        drawn.each_one(simd, |column, row| {
            let takes_north = smooth.at(area.x + column as i32, area.z + row as i32).next_int(2);
            smoothed.words[row * stride + column / LANES] ^= takes_north << (column % LANES);
        });
        smoothed
    }

    /// Five vectors of bits: the cells one step south-east of the words from `at` on, and then their neighbours to the
    /// north, east, west and south.
    #[inline(always)]
    fn cross<S: Simd>(&self, simd: S, at: usize) -> [u32x8<S>; 5] {
        let words = &self.words[at..][..2 * self.stride + WORDS + 1];
        let (middle, lower) = (&words[self.stride..], &words[2 * self.stride..]);
        let west = u32x8::from_slice(simd, &middle[..WORDS]);
        [moved(simd, middle, 1), moved(simd, words, 1), moved(simd, middle, 2), west, moved(simd, lower, 1)]
    }

    /// Calls `visit` with the column and row of each set bit, of which there are few. A branch on each word would often
    /// be mispredicted.
    #[inline(always)]
    pub(super) fn each_one<S: Simd>(&self, simd: S, mut visit: impl FnMut(usize, usize)) {
        for (first, words) in (0..).step_by(64).zip(self.words.as_chunks::<64>().0) {
            let mut set = 0;
            for (part, &words) in words.as_chunks().0.iter().enumerate() {
                set |= u32x8::load_array(simd, words).simd_ne(0).to_bitmask() << (part * WORDS);
            }
            for at in ones(set).map(|word| first + word) {
                ones(self.words[at].into()).for_each(|bit| visit(at % self.stride * LANES + bit, at / self.stride));
            }
        }
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[u32] {
        &self.words[row * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, row: usize) -> &mut [u32] {
        &mut self.words[row * self.stride..][..self.stride]
    }
}

/// A vector's worth of bits, from bit number `by` on.
#[inline(always)]
fn moved<S: Simd>(simd: S, words: &[u32], by: u32) -> u32x8<S> {
    u32x8::from_slice(simd, &words[..WORDS]) >> by | u32x8::from_slice(simd, &words[1..=WORDS]) << (u32::BITS - by)
}

/// The top bit of each byte.
#[inline(always)]
fn signs<S: Simd>(pairs: u16x16<S>) -> u32 {
    pairs.bitcast::<i8x32<S>>().simd_lt(0).to_bitmask() as u32
}
