//! The shuffled table behind one octave, and the two noises that are read from it.

use crate::{JavaRandom, mth};

const ROOT_3: f64 = 1.732_050_807_568_877_2;
/// The skew factor, which maps the plane to the lattice of simplex noise.
pub(crate) const SKEW: f64 = 0.5 * (ROOT_3 - 1.0);
/// The unskew factor, which maps the simplex lattice back to the plane.
pub(crate) const UNSKEW: f64 = (3.0 - ROOT_3) / 6.0;

/// An RNG that can seed a [`Permutation`].
pub trait NoiseRandom {
    /// A random offset from 0 up to 256.
    fn offset(&mut self) -> f64;

    /// A random integer from 0 up to but not including `bound`.
    fn below(&mut self, bound: u32) -> u32;
}

impl NoiseRandom for JavaRandom {
    #[inline]
    fn offset(&mut self) -> f64 {
        self.next_double() * 256.0
    }

    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        self.next_int(bound as i32) as u32
    }
}

/// A random offset and a shuffle of the 256 bytes: all that one octave of Perlin or simplex noise takes from its seed.
#[derive(Clone, Debug, PartialEq)]
pub struct Permutation {
    offsets: [f64; 3],
    /// The first entry comes again at the end, so that any two neighbours are one load.
    table: [u8; 257],
}

#[inline(always)]
pub(crate) fn lerp(share: f64, from: f64, to: f64) -> f64 {
    from + share * (to - from)
}

/// Perlin's fade curve, which eases an offset in a cell so that the noise is smooth across cells.
#[inline(always)]
pub(crate) fn fade(within: f64) -> f64 {
    within * within * within * (within * (within * 6.0 - 15.0) + 10.0)
}

/// The lattice cell of a coordinate, and the coordinate's offset within that cell.
#[inline(always)]
pub(crate) fn split(at: f64) -> (u8, f64) {
    let cell = mth::floor(at);
    (cell as u8, at - f64::from(cell))
}

/// Perlin's noise at a place in a cell. `hash` is given 0 or 1 along x, y and z for each corner.
#[inline(always)]
pub(crate) fn blend([x, y, z]: [f64; 3], hash: impl Fn(u8, u8, u8) -> u8) -> f64 {
    blend_with([x, y, z], [fade(x), fade(y), fade(z)], hash)
}

#[inline(always)]
fn blend_with([x, y, z]: [f64; 3], [fade_x, fade_y, fade_z]: [f64; 3], hash: impl Fn(u8, u8, u8) -> u8) -> f64 {
    let mut edges = [[0.0; 2]; 2];
    for up in 0..2 {
        for south in 0..2 {
            let (y, z) = (y - f64::from(up), z - f64::from(south));
            let [a, b, c] = Permutation::GRADIENTS[usize::from(hash(0, up, south) & 15)];
            let [d, e, f] = Permutation::GRADIENTS[usize::from(hash(1, up, south) & 15)];
            edges[usize::from(south)][usize::from(up)] =
                lerp(fade_x, a * x + b * y + c * z, d * (x - 1.0) + e * y + f * z);
        }
    }
    lerp(fade_z, lerp(fade_y, edges[0][0], edges[0][1]), lerp(fade_y, edges[1][0], edges[1][1]))
}

/// Each hash's gradient in the top six bits of a byte, two for each axis. Moved to the top of a float whose other bits
/// are zero, a pair reads as twice its component.
pub(crate) const PACKED_GRADIENTS: [u8; 16] = {
    let (mut packed, mut at) = ([0; 16], 0);
    while at < 16 * 3 {
        packed[at / 3] |= (Permutation::GRADIENTS[at / 3][at % 3] * 2.0).to_be_bytes()[0] >> (at % 3 * 2);
        at += 1;
    }
    packed
};

impl Permutation {
    /// The gradient of each hash: the middles of a cube's twelve edges, and four of them again.
    #[rustfmt::skip]
    pub const GRADIENTS: [[f64; 3]; 16] = [
        [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0], [1.0, -1.0, 0.0], [-1.0, -1.0, 0.0],
        [1.0, 0.0, 1.0], [-1.0, 0.0, 1.0], [1.0, 0.0, -1.0], [-1.0, 0.0, -1.0],
        [0.0, 1.0, 1.0], [0.0, -1.0, 1.0], [0.0, 1.0, -1.0], [0.0, -1.0, -1.0],
        [1.0, 1.0, 0.0], [0.0, -1.0, 1.0], [-1.0, 1.0, 0.0], [0.0, -1.0, -1.0],
    ];

    /// No value of [`perlin`](Self::perlin) is farther from 0, whatever the table.
    pub const PERLIN_LIMIT: f64 = 1.06;

    /// The most that [`perlin`](Self::perlin) strays from the bilinear blend of its values at the corners of a level
    /// rectangle, whose sides are given in lattice cells.
    pub fn most_sag([width, depth]: [f64; 2]) -> f64 {
        /// Bounds the second derivative along one axis: the fade's own, 5.78, times a difference of 4 between two
        /// gradients' planes, and twice the fade's slope of 15/8 times a difference of 2 between their slopes.
        const CURVATURE: f64 = 31.0;
        CURVATURE / 8.0 * (width * width + depth * depth)
    }

    /// Takes the offsets and then the shuffled table from the RNG.
    #[inline]
    pub fn draw(random: &mut impl NoiseRandom) -> Self {
        let offsets = [random.offset(), random.offset(), random.offset()];
        let mut partner = |place: usize| (place as u32 + random.below(256 - place as u32)) as u8;
        Self::shuffled(offsets, |eighth| u64::from_le_bytes(std::array::from_fn(|within| partner(eighth * 8 + within))))
    }

    /// Swaps each place of the table, in order, with its partner. `partners` gives eight at a time, the first lowest.
    #[inline(always)]
    pub(crate) fn shuffled(offsets: [f64; 3], mut partners: impl FnMut(usize) -> u64) -> Self {
        // Words swap faster than bytes, whose loads wait on stores to their neighbours.
        let mut words: [u32; 256] = std::array::from_fn(|place| place as u32);
        for eighth in 0..32 {
            // Read one by one, each partner would wait for the last swap on some processors.
            let partners = partners(eighth);
            for within in 0..8 {
                words.swap(eighth * 8 + within, usize::from((partners >> (8 * within)) as u8));
            }
        }
        let mut table = [words[0] as u8; 257];
        table.iter_mut().zip(&words).for_each(|(byte, word)| *byte = *word as u8);
        Self { offsets, table }
    }

    /// The random offsets that are added to x, y and z.
    #[inline]
    pub const fn offsets(&self) -> [f64; 3] {
        self.offsets
    }

    /// The shuffled permutation table.
    #[inline]
    pub const fn table(&self) -> &[u8; 256] {
        self.table.first_chunk().expect("the table is longer")
    }

    /// The hashes of a cell and of the next one.
    #[inline(always)]
    pub(crate) fn hash_pair(&self, cell: u8, hash: u8) -> [u8; 2] {
        let place = usize::from(cell.wrapping_add(hash));
        *self.table[place..].first_chunk().expect("the table is longer")
    }

    /// Folds one more lattice coordinate into a hash.
    #[inline(always)]
    pub const fn hash(&self, cell: u8, hash: u8) -> u8 {
        self.table[cell.wrapping_add(hash) as usize]
    }

    /// Perlin's improved noise at a point, to which the offsets are added.
    #[inline]
    pub fn perlin(&self, x: f64, y: f64, z: f64) -> f64 {
        self.smeared_perlin([x, y, z], |_| 0.0)
    }

    /// The same, but that the gradients are read lower in the cell, by what `drop` gives for the height within it.
    #[inline(always)]
    pub(crate) fn smeared_perlin(&self, [x, y, z]: [f64; 3], drop: impl Fn(f64) -> f64) -> f64 {
        let [(cell_x, x), (cell_y, y), (cell_z, z)] =
            [split(x + self.offsets[0]), split(y + self.offsets[1]), split(z + self.offsets[2])];
        blend_with([x, y - drop(y), z], [fade(x), fade(y), fade(z)], |east, up, south| {
            self.hash(cell_z.wrapping_add(south), self.hash(cell_y.wrapping_add(up), self.hash(cell_x, east)))
        })
    }

    /// Two-dimensional simplex noise, from -1 to 1. The offsets are not added.
    #[inline]
    pub fn simplex(&self, x: f64, y: f64) -> f64 {
        self.simplex_in_cells(mth::floor, x, y)
    }

    /// [`simplex`](Self::simplex) as the game has it up to Java 1.12.
    #[inline]
    pub fn early_simplex(&self, x: f64, y: f64) -> f64 {
        // PARITY: 0 and the negative whole numbers fall into the cell below, so the noise is not exactly 0 there.
        self.simplex_in_cells(|value| (value as i32).wrapping_sub((value <= 0.0).into()), x, y)
    }

    #[inline(always)]
    fn simplex_in_cells(&self, floor: impl Fn(f64) -> i32, x: f64, y: f64) -> f64 {
        let skew = (x + y) * SKEW;
        let (i, j) = (floor(x + skew), floor(y + skew));
        let unskew = f64::from(i.wrapping_add(j)) * UNSKEW;
        let (x, y) = (x - (f64::from(i) - unskew), y - (f64::from(j) - unskew));
        let corner = |east: u8, south: u8| {
            let back = f64::from(east + south) * UNSKEW;
            let (x, y) = (x - f64::from(east) + back, y - f64::from(south) + back);
            let hash = self.hash((i as u8).wrapping_add(east), self.hash(j as u8, south));
            let [along_x, along_y, _] = Self::GRADIENTS[usize::from(hash % 12)];
            let reach = (0.5 - x * x - y * y).max(0.0);
            (reach * reach) * (reach * reach) * (along_x * x + along_y * y)
        };
        let east = u8::from(x > y);
        70.0 * (corner(0, 0) + corner(east, 1 - east) + corner(1, 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The highest that any table can give at a point of a cell: each corner's gradient is the best for it.
    fn envelope(point: [f64; 3]) -> f64 {
        let corner = |bits: usize| {
            let gaps = [0, 1, 2].map(|axis| (point[axis] - (bits >> axis & 1) as f64).abs());
            let share: f64 = gaps.iter().map(|t| 1.0 - fade(*t)).product();
            share * (gaps.iter().sum::<f64>() - gaps[0].min(gaps[1]).min(gaps[2]))
        };
        (0..8).map(corner).sum()
    }

    #[test]
    fn no_table_exceeds_the_limit() {
        // Halve cubes until the envelope's slope, below 6.7 on each axis, cannot carry it to the limit within them.
        let mut cubes = vec![([0.25; 3], 0.25)];
        while let Some((centre, half)) = cubes.pop() {
            let value = envelope(centre);
            assert!(value < Permutation::PERLIN_LIMIT, "{centre:?}");
            // By symmetry, only cubes that reach x <= y <= z matter.
            let needed = centre[0] <= centre[1] && centre[1] <= centre[2];
            if needed && value + 3.0 * 6.7 * half > Permutation::PERLIN_LIMIT {
                let child = |bits: usize| [0, 1, 2].map(|axis| centre[axis] + ((bits >> axis & 1) as f64 - 0.5) * half);
                cubes.extend((0..8).map(|bits| (child(bits), half / 2.0)));
            }
        }
    }
}
