//! Which of a few candidates is the nearest, where the distances are estimates.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::Lanes;

/// The nearest and the second nearest of some candidates, in each lane.
pub(crate) struct NearestTwo<S: Simd> {
    winner: i32x16<S>,
    nearest: Lanes<S>,
    second: Lanes<S>,
}

impl<S: Simd> NearestTwo<S> {
    /// Starts with candidate 0, at this squared distance.
    #[inline(always)]
    pub(crate) fn new(simd: S, squared: Lanes<S>) -> Self {
        Self { winner: i32x16::splat(simd, 0), nearest: squared, second: Lanes::splat(simd, f32::MAX) }
    }

    #[inline(always)]
    pub(crate) fn enter(&mut self, simd: S, candidate: usize, squared: Lanes<S>) {
        self.winner = squared.simd_lt(self.nearest).select(i32x16::splat(simd, candidate as i32), self.winner);
        self.second = self.second.min(self.nearest.max(squared));
        self.nearest = self.nearest.min(squared);
    }

    /// The nearest candidate in each lane, or -1 where moving the point by `error` could change it.
    #[inline(always)]
    pub(crate) fn winners(&self, simd: S, error: f32) -> i32x16<S> {
        // No distance changes by more than the point moves. The factor covers the rounding of the distances.
        let clear = self.second.sqrt().simd_gt(self.nearest.sqrt() * 1.000_01 + 2.0 * error);
        clear.select(self.winner, i32x16::splat(simd, -1))
    }
}
