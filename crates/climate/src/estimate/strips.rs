//! Estimates at adjacent quarts.

use fearless_simd::prelude::*;

use super::line::Line;
use super::{Lanes, POINTS, SIDE};

/// A value for each point of a rectangle: strips 16 points wide along u, each as rows along v.
#[derive(Default)]
pub(crate) struct Strips {
    pub(super) rows: Vec<StripRow>,
    pub(super) depth: usize,
    /// Scratch space for adding an octave.
    pub(super) lines: Vec<Line>,
}

/// One cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct StripRow(pub(super) [f32; POINTS]);

impl Strips {
    /// The 4×4 values from (u, v), with v outer.
    #[inline(always)]
    pub(crate) fn square(&self, u: usize, v: usize) -> [[f32; SIDE]; SIDE] {
        let (rows, quarter) = (&self.rows[u / POINTS * self.depth + v..][..SIDE], u % POINTS / SIDE);
        let part = |row: usize| rows[row].0.as_chunks().0[quarter];
        [part(0), part(1), part(2), part(3)]
    }

    /// The lowest and the highest u of the rectangle's points, once each has moved by `scale` times its value.
    #[inline(always)]
    pub(crate) fn reach<S: Simd>(&self, simd: S, scale: f32) -> [f32; 2] {
        let (mut lowest, mut highest) = (Lanes::splat(simd, f32::MAX), Lanes::splat(simd, f32::MIN));
        for (first, strip) in (0..).step_by(POINTS).zip(self.rows.chunks(self.depth)) {
            let u = Lanes::from_fn(simd, |lane| (first + lane) as f32);
            for row in strip {
                let moved = Lanes::load_array(simd, row.0).mul_add(scale, u);
                (lowest, highest) = (lowest.min(moved), highest.max(moved));
            }
        }
        [lowest.reduce_min(), highest.reduce_max()]
    }
}
