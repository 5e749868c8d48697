//! An estimate of the island noise that rules out, 16 at a time, nearly all the places where no island stands.
//!
//! A chunk's coordinates are whole, so it lies as far into its simplex cell along one axis as along the other. On that
//! diagonal, only the two corners at its ends are near enough to add anything.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;
use worldloom_noise::Permutation;

use super::ISLAND_BELOW;
use crate::estimate::{Lanes, POINTS};

const SKEW: f64 = 0.366_025_403_784_438_6;

/// How far apart the diagonal's ends are, along each axis.
const DIAGONAL: f32 = 0.577_350_26;

/// Far above the estimate's error: a point is placed to within 10⁻⁵, and the noise's slope is below 20.
const MARGIN: f32 = 0.001;

pub(super) struct IslandPrefilter {
    table: [u8; 256],
    /// The sum of the two components of the gradient at each index of the table.
    slopes: [f32; 256],
}

impl IslandPrefilter {
    pub(super) fn new(islands: &Permutation) -> Self {
        let table = *islands.table();
        let slope = |hash: u8| Permutation::GRADIENTS[usize::from(hash % 12)][..2].iter().sum::<f64>() as f32;
        Self { table, slopes: table.map(slope) }
    }

    /// A bit for each of the 16 chunks eastward from (a, b) that may have an island.
    #[inline(always)]
    pub(super) fn candidates<S: Simd>(&self, simd: S, a: i32, b: i32) -> u16 {
        let skew = (f64::from(a) + f64::from(b)) * SKEW;
        let (whole, steps) = (skew.floor(), Lanes::from_fn(simd, |lane| lane as f32));
        let skews = steps * SKEW as f32 + (skew - whole) as f32;
        let crossed: i32x16<S> = skews.to_int();
        let within = (skews - crossed.to_float::<Lanes<S>>()) * DIAGONAL;

        let (mut near, mut far, crossed) = ([0.0; POINTS], [0.0; POINTS], (crossed + whole as i32).to_array());
        let slope = |i: i32, j: i32| self.slopes[usize::from((i as u8).wrapping_add(self.table[usize::from(j as u8)]))];
        for lane in 0..POINTS {
            let (i, j) = (a + lane as i32 + crossed[lane], b + crossed[lane]);
            (near[lane], far[lane]) = (slope(i, j), slope(i + 1, j + 1));
        }
        let sum =
            corner(within) * Lanes::load_array(simd, near) + corner(within - DIAGONAL) * Lanes::load_array(simd, far);
        (sum * 70.0).simd_lt(ISLAND_BELOW + MARGIN).to_bitmask() as u16
    }
}

/// The noise that a corner with a slope of 1 adds at a point that is `offset` from it along both axes.
#[inline(always)]
fn corner<S: Simd>(offset: Lanes<S>) -> Lanes<S> {
    let reach = (offset * offset * -2.0 + 0.5).max(0.0);
    (reach * reach) * (reach * reach) * offset
}
