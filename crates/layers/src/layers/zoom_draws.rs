//! A zoom's random numbers, for 32 squares at a time. A square is the four cells that one cell of the parent becomes.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i32x8, mask8x32};

use crate::LayerSeed;
use crate::grid::LANES;
use crate::random::{INCREMENT, INVERSE_OF_MULTIPLIER, MULTIPLIER};

/// The RNG states of 32 squares.
///
/// A zoom reads bits 24 and 25 of a state, and no bit depends on a higher one, so 32-bit lanes do. They hold the
/// low half of a [`Scaled`](crate::random::Scaled) state. Each vector holds four of the first 16 squares and four of
/// the others, which is the order that x86 packs them in.
#[derive(Clone, Copy)]
pub(super) struct Generators<S: Simd>([i32x8<S>; 4]);

const M: i32 = MULTIPLIER as i32;

impl<S: Simd> Generators<S> {
    /// Twice each square's column, or with `ROW` its row, times M, where they lie in rows of `WIDTH`.
    #[inline(always)]
    pub(super) fn places<const WIDTH: usize, const ROW: bool>(simd: S, first: i32) -> Self {
        let places = const {
            let (mut places, mut square) = ([[0; 8]; 4], 0);
            while square < LANES {
                places[square % 16 / 4][square / 16 * 4 + square % 4] =
                    M.wrapping_mul(2 * if ROW { square / WIDTH } else { square % WIDTH } as i32);
                square += 1;
            }
            places
        };
        Self::of(
            #[inline(always)]
            |n| i32x8::load_array(simd, places[n]) + M.wrapping_mul(first << 1),
        )
    }

    #[inline(always)]
    fn of(vector: impl Fn(usize) -> i32x8<S>) -> Self {
        Self([vector(0), vector(1), vector(2), vector(3)])
    }

    #[inline(always)]
    fn map(self, vector: impl Fn(i32x8<S>) -> i32x8<S>) -> Self {
        Self([vector(self.0[0]), vector(self.0[1]), vector(self.0[2]), vector(self.0[3])])
    }

    /// Steps all 32 RNGs. The four vectors step together, so that their multiplications overlap in the processor.
    #[inline(always)]
    pub(super) fn mix(self, addend: Self) -> Self {
        Self::of(
            #[inline(always)]
            |n| self.0[n] * (self.0[n] + INCREMENT as i32) + addend.0[n],
        )
    }

    /// The RNG states before the first step. `self` must hold the squares' columns.
    #[inline(always)]
    pub(super) fn started(self, seed: &LayerSeed) -> Self {
        self.map(
            #[inline(always)]
            |x| x + seed.start.0 as i32,
        )
    }

    /// The game's own unscaled RNG states, shifted left by `by` bits.
    #[inline(always)]
    fn unscaled(self, by: u32) -> Self {
        self.map(
            #[inline(always)]
            |states| states * (INVERSE_OF_MULTIPLIER << by) as i32,
        )
    }

    /// Each lane saturated to a byte, which keeps its sign.
    #[inline(always)]
    fn bytes(self) -> i8x32<S> {
        let [(a, e), (b, f), (c, g), (d, h)] =
            [self.0[0].split(), self.0[1].split(), self.0[2].split(), self.0[3].split()];
        let first = a.saturating_narrow(b).saturating_narrow(c.saturating_narrow(d));
        first.combine(e.saturating_narrow(f).saturating_narrow(g.saturating_narrow(h)))
    }

    /// The top byte of each lane.
    #[inline(always)]
    fn tops(self) -> i8x32<S> {
        self.map(
            #[inline(always)]
            |states| states >> 24,
        )
        .bytes()
    }
}

/// A square's four random choices: whether the southern cell copies its south neighbour, whether the eastern cell
/// copies its east neighbour, and whether a random middle cell copies from the east and from the south.
pub(super) type ZoomChoices<S> = [mask8x32<S>; 4];

/// The part of the RNG seeding that depends only on x. The state after two steps is quadratic in z; without the terms
/// in z alone, it is z times the first field plus the second.
#[derive(Clone, Copy)]
pub(super) struct ColumnTerms<S: Simd>(Generators<S>, Generators<S>);

impl<S: Simd> ColumnTerms<S> {
    /// The column terms for the block of squares that starts at the parent's column `x`.
    #[inline(always)]
    pub(super) fn new(simd: S, seed: &LayerSeed, x: i32) -> Self {
        let x = Generators::places::<16, false>(simd, x);
        let first = x.started(seed).mix(Generators([i32x8::splat(simd, 0); 4]));
        Self(
            first.map(
                #[inline(always)]
                |first| first + first,
            ),
            first.mix(x),
        )
    }

    /// The RNGs of 32 squares, ready for their first call. `z` holds their rows.
    #[inline(always)]
    pub(super) fn seeded(&self, simd: S, z: Generators<S>) -> Generators<S> {
        let (Self(slope, rest), own_terms) = (self, z.mix(Generators([i32x8::splat(simd, 0); 4])));
        Generators::of(
            #[inline(always)]
            |n| slope.0[n] * z.0[n] + rest.0[n] + own_terms.0[n],
        )
        .mix(z)
    }
}

#[inline(always)]
pub(super) fn draws<S: Simd>(simd: S, seed: &LayerSeed, south: Generators<S>) -> ZoomChoices<S> {
    let east = south.mix(Generators([i32x8::splat(simd, seed.addend.0 as i32); 4]));
    // The last step is taken on the unscaled state, which saves a product.
    let (plain_east, addend) = (east.unscaled(6), (seed.addend.get() << 6) as i32);
    let any = Generators::of(
        #[inline(always)]
        |n| plain_east.0[n] * (east.0[n] + INCREMENT as i32) + addend,
    );
    let (east, any) = (plain_east.tops(), any.tops());
    [south.unscaled(7).bytes().simd_lt(0), (east + east).simd_lt(0), (any + any).simd_lt(0), any.simd_lt(0)]
}
