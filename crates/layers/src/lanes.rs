//! Thirty-two cells of a row at once.
//!
//! Everything here is `inline(always)`: only code inlined into a `dispatch!` gets its instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};

use crate::grid::{LANES, OutputRows};
use crate::{Around, Biome, Grid};

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, cells: &[Biome], at: usize) -> u8x32<S> {
    u8x32::from_slice(simd, &Biome::as_bytes(cells)[at..at + LANES])
}

#[inline(always)]
pub(crate) fn splat<S: Simd>(simd: S, biome: Biome) -> u8x32<S> {
    u8x32::splat(simd, biome.0)
}

/// The bits of the first `count` lanes.
#[inline(always)]
pub(crate) fn first_lanes(count: usize) -> u64 {
    (1 << count.min(LANES)) - 1
}

/// The lanes that are set in `mask`, of the first `count`.
#[inline(always)]
pub(crate) fn set_lanes<S: Simd>(mask: mask8x32<S>, count: usize) -> impl Iterator<Item = usize> {
    ones(mask.to_bitmask() & first_lanes(count))
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = std::num::NonZero::new(bits)?.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(place)
    })
}

/// A run of cells and, if `MARGIN` is 1, their neighbours.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a, S: Simd, const MARGIN: usize> {
    pub(crate) simd: S,
    /// The x of the run's first cell.
    pub(crate) x: i32,
    pub(crate) z: i32,
    /// The number of cells from the run's first cell to the end of its row.
    left: usize,
    rows: [&'a [Biome; LANES + 2]; 3],
    second: &'a [Biome; LANES],
}

impl<S: Simd, const MARGIN: usize> Run<'_, S, MARGIN> {
    #[inline(always)]
    fn shifted(&self, column: usize, row: usize) -> u8x32<S> {
        load(self.simd, self.rows[row], column * MARGIN)
    }

    #[inline(always)]
    pub(crate) fn centre(&self) -> u8x32<S> {
        self.shifted(1, 1)
    }

    /// The run's cells in the last parent layer.
    #[inline(always)]
    pub(crate) fn second(&self) -> u8x32<S> {
        load(self.simd, self.second, 0)
    }

    /// The neighbours to the north, east, west and south.
    #[inline(always)]
    pub(crate) fn sides(&self) -> [u8x32<S>; 4] {
        [self.shifted(1, 0), self.shifted(2, 1), self.shifted(0, 1), self.shifted(1, 2)]
    }

    #[inline(always)]
    pub(crate) fn corners(&self) -> [u8x32<S>; 4] {
        [self.shifted(0, 0), self.shifted(2, 0), self.shifted(0, 2), self.shifted(2, 2)]
    }

    /// The bits in which a cell differs from any of these neighbours.
    #[inline(always)]
    pub(crate) fn differences(&self, [a, b, c, d]: [u8x32<S>; 4]) -> u8x32<S> {
        let centre = self.centre();
        (a ^ centre) | (b ^ centre) | (c ^ centre) | (d ^ centre)
    }

    #[inline(always)]
    pub(crate) fn among(&self, cells: u8x32<S>, biomes: &[Biome]) -> mask8x32<S> {
        let mut lanes = self.none();
        for biome in biomes {
            lanes |= cells.simd_eq(biome.0);
        }
        lanes
    }

    /// A mask with no lane set.
    #[inline(always)]
    pub(crate) fn none(&self) -> mask8x32<S> {
        mask8x32::splat(self.simd, false)
    }

    #[inline(always)]
    fn around(&self, lane: usize) -> Around {
        let three = |row: &[Biome; LANES + 2]| [row[lane], row[lane + MARGIN], row[lane + 2 * MARGIN]];
        Around::new(self.x + lane as i32, self.z, [three(self.rows[0]), three(self.rows[1]), three(self.rows[2])])
    }

    /// The run's lanes that are set in `mask` and lie in the area.
    #[inline(always)]
    fn lanes(&self, mask: mask8x32<S>) -> impl Iterator<Item = usize> {
        set_lanes(mask, self.left)
    }
}

/// Fills `out` run by run. `settle` gives a run's new cells, and the lanes that it leaves to `cell`.
#[inline(always)]
pub(crate) fn each_run<S: Simd, const MARGIN: usize>(
    simd: S,
    parents: &[&Grid],
    mut out: OutputRows,
    settle: impl Fn(Run<S, MARGIN>) -> (u8x32<S>, mask8x32<S>),
    cell: impl Fn(Around) -> Biome,
) {
    let (area, last_parent) = (out.area, parents[parents.len() - 1]);
    let (width, runs) = (area.width as usize, (area.width as usize).div_ceil(LANES));
    let (cells, stride) = (parents[0].onward(area.x - MARGIN as i32, area.z - MARGIN as i32), parents[0].stride());
    let (seconds, second_stride) = (last_parent.onward(area.x, area.z), last_parent.stride());
    let two_rows = 2 * out.stride;
    for row in 0..area.depth as usize {
        let line = |below: usize| &cells[(row + below * MARGIN) * stride..][..runs * LANES + 2];
        let (lines, seconds) = ([line(0), line(1), line(2)], &seconds[row * second_stride..].as_chunks().0[..runs]);
        for (index, (places, second)) in out.runs(row).iter_mut().zip(seconds).enumerate() {
            let at = index * LANES;
            // The rows of a last layer are seldom in the cache, and no such layer has a margin.
            if MARGIN == 0 {
                prefetch(simd, places.as_ptr().wrapping_add(two_rows));
            }
            let part = |line: usize| lines[line][at..at + LANES + 2].try_into().expect("the length is right");
            let (x, z) = (area.x + at as i32, area.z + row as i32);
            let run = Run { simd, x, z, left: width - at, rows: [part(0), part(1), part(2)], second };
            let (settled, open) = settle(run);
            settled.store_slice(Biome::as_bytes_mut(places));
            if open.any_true() {
                for lane in run.lanes(open) {
                    places[lane] = cell(run.around(lane));
                }
            }
        }
    }
}

/// Prefetches memory that will soon be written. The address need not be valid.
#[inline(always)]
pub(crate) fn prefetch<S: Simd>(simd: S, place: *const Biome) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(sse2: Sse2, place: *const Biome) {
                _mm_prefetch::<_MM_HINT_T1>(place.cast());
            }
        );
        fetch(sse2, place);
    }
    _ = (simd, place);
}
