//! An octave along one line of its lattice, for 16 adjacent quarts.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, u8x64, u32x16};

use super::{Lanes, MOST_ROWS, POINTS};

/// Room for the nodes across a tile, which lie about two quarts apart or more.
pub(super) const NODES: usize = MOST_ROWS / 2 + POINTS;

/// The gradient at each node of a line: its u and v components, and what the fixed axis adds.
pub(super) type Line = [[f32; NODES]; 3];

/// Where the quarts lie on every line. Four in a row read at most four nodes, so those can be shuffled into place.
pub(super) struct LineColumns<S: Simd> {
    /// The first node that each group of four quarts reads.
    firsts: [usize; 4],
    /// Shuffle indices: the bytes of each quart's western node among its group's four nodes.
    places: u8x64<S>,
    /// Each quart's distance from its western node.
    pub(super) u: Lanes<S>,
    fade: Lanes<S>,
}

impl<S: Simd> LineColumns<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, nodes: [u8; POINTS], u: [f32; POINTS]) -> Self {
        let firsts = [0, 4, 8, 12].map(|lane| usize::from(nodes[lane]).min(NODES - 4));
        let steps = u32x16::from_fn(simd, |lane| u32::from(nodes[lane] - nodes[lane & !3]));
        let u = Lanes::load_array(simd, u);
        Self { firsts, places: (steps * 0x0404_0404 + 0x0302_0100).bitcast(), u, fade: fade(u) }
    }

    /// The octave's height on a line, and its slope along v.
    #[inline(always)]
    pub(super) fn along(&self, simd: S, [along_u, along_v, heights]: &Line) -> [Lanes<S>; 2] {
        let [along_u, along_v, heights] =
            [self.sides(simd, along_u), self.sides(simd, along_v), self.sides(simd, heights)];
        let (west, east) = (along_u[0].mul_add(self.u, heights[0]), along_u[1].mul_add(self.u - 1.0, heights[1]));
        [lerp(self.fade, west, east), lerp(self.fade, along_v[0], along_v[1])]
    }

    /// The values at the node to the west of each quart, and at the node to the east.
    #[inline(always)]
    fn sides(&self, simd: S, values: &[f32; NODES]) -> [Lanes<S>; 2] {
        let mut fours = [f32x4::splat(simd, 0.0); 4];
        for (four, first) in fours.iter_mut().zip(self.firsts) {
            *four = f32x4::from_slice(simd, &values[first..][..4]);
        }
        let near = fours[0].combine(fours[1]).combine(fours[2].combine(fours[3]));
        [near.swizzle_dyn_within_blocks(self.places), near.swizzle_dyn_within_blocks(self.places + 4)]
    }
}

/// Perlin's fade curve in SIMD lanes. Only estimates may use fused multiply-add, which makes their error no larger.
#[inline(always)]
pub(super) fn fade<S: Simd>(t: Lanes<S>) -> Lanes<S> {
    (t * t) * t * t.mul_add(6.0, -15.0).mul_add(t, 10.0)
}

#[inline(always)]
pub(super) fn lerp<S: Simd>(t: Lanes<S>, from: Lanes<S>, to: Lanes<S>) -> Lanes<S> {
    t.mul_add(to - from, from)
}
