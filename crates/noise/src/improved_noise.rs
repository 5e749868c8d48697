//! One octave of Perlin's improved noise, as the game had it up to Java 1.12.

use crate::permutation::{PACKED_GRADIENTS, fade, lerp, split};
use crate::{JavaRandom, Permutation};

/// Where a coordinate lies in the lattice.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LatticeCoord {
    pub(crate) cell: u8,
    /// The offset within the cell: from 0 to 1, except in the Far Lands.
    pub(crate) within: f64,
    /// `within`, eased.
    pub(crate) fade: f64,
}

impl LatticeCoord {
    #[inline(always)]
    pub(crate) fn new(coordinate: f64) -> Self {
        // PARITY: past 2³¹ the cell stops moving and `within` grows without bound, which makes the Far Lands.
        let (cell, within) = split(coordinate);
        Self { cell, within, fade: fade(within) }
    }
}

/// Perlin's improved noise, with a random offset and a shuffled table.
#[derive(Clone, Debug)]
pub struct ImprovedNoise {
    pub(crate) permutation: Permutation,
}

impl ImprovedNoise {
    /// Takes the offset and then the permutation table from the RNG.
    pub fn new(random: &mut JavaRandom) -> Self {
        Self { permutation: Permutation::draw(random) }
    }

    /// The noise at one point, from about -1 to 1.
    pub fn sample(&self, x: f64, y: f64, z: f64) -> f64 {
        let mut sum = [0.0];
        self.add_column(self.place(0, x), &[self.place(1, y)], self.place(2, z), 1.0, &mut sum);
        sum[0]
    }

    #[inline(always)]
    pub(crate) fn place(&self, axis: usize, coordinate: f64) -> LatticeCoord {
        LatticeCoord::new(coordinate + self.permutation.offsets()[axis])
    }

    #[inline(always)]
    pub(crate) fn hash(&self, cell: u8, seed: u8) -> u8 {
        self.permutation.hash(cell, seed)
    }

    /// The gradient at a corner of the lattice.
    #[inline(always)]
    pub(crate) fn gradient(&self, [x, y, z]: [u8; 3]) -> [f64; 3] {
        Permutation::GRADIENTS[usize::from(self.hash(z, self.hash(y, self.hash(x, 0))) & 15)]
    }

    /// The noise along the edge of a cell that runs in x and lies `up` and `south` of its first corner.
    #[inline(always)]
    fn edge(&self, [x, y, z]: [LatticeCoord; 3], up: u8, south: u8) -> f64 {
        let corner = |east: u8| {
            let [along_x, along_y, along_z] =
                self.gradient([x.cell.wrapping_add(east), y.cell.wrapping_add(up), z.cell.wrapping_add(south)]);
            along_x * (x.within - f64::from(east))
                + along_y * (y.within - f64::from(up))
                + along_z * (z.within - f64::from(south))
        };
        lerp(x.fade, corner(0), corner(1))
    }

    /// Adds the noise at each of the heights `ys`.
    #[inline(always)]
    pub(crate) fn add_column(
        &self,
        x: LatticeCoord,
        ys: &[LatticeCoord],
        z: LatticeCoord,
        amplitude: f64,
        mut sums: &mut [f64],
    ) {
        for run in ys.chunk_by(|lower, upper| lower.cell == upper.cell) {
            let first = [x, run[0], z];
            let north = [self.edge(first, 0, 0), self.edge(first, 1, 0)];
            let south = [self.edge(first, 0, 1), self.edge(first, 1, 1)];
            let (done, rest) = sums.split_at_mut(run.len());
            for (sum, y) in done.iter_mut().zip(run) {
                *sum += lerp(z.fade, lerp(y.fade, north[0], north[1]), lerp(y.fade, south[0], south[1])) * amplitude;
            }
            sums = rest;
        }
    }

    /// Adds a grid, x outer, by the game's separate path for flat regions: the floor of the lattice, with no offset in y.
    #[inline(always)]
    pub(crate) fn add_flat(&self, xs: &[LatticeCoord], zs: &[LatticeCoord], amplitude: f64, sums: &mut [f64]) {
        let (within, fades): (Vec<_>, Vec<_>) = zs.iter().map(|z| (z.within, z.fade)).unzip();
        // For each z, the packed gradients of its cell's corners. Rows in one cell share them.
        let (mut corners, mut last) = (vec![0_u64; zs.len()], None);
        for (x, sums) in xs.iter().zip(sums.chunks_exact_mut(zs.len().max(1))) {
            if last.replace(x.cell) != Some(x.cell) {
                let [west, east] = [0, 1].map(|east| self.hash(0, self.hash(x.cell, east)));
                for (corners, z) in corners.iter_mut().zip(zs) {
                    let packed = |row: u8| u64::from(PACKED_GRADIENTS[usize::from(self.hash(z.cell, row) & 15)]);
                    let south = packed(west.wrapping_add(1)) << 40 | packed(east.wrapping_add(1)) << 32;
                    *corners = packed(west) << 56 | packed(east) << 48 | south;
                }
            }
            for (((sum, corners), &z), &fade) in sums.iter_mut().zip(&corners).zip(&within).zip(&fades) {
                let twice = |shift: u32| f64::from_bits(corners << shift & 3 << 62);
                let corner = |byte: u32, x: f64, z: f64| twice(8 * byte) * x + twice(8 * byte + 4) * z;
                let edge =
                    |west: u32, z: f64| lerp(x.fade, corner(west, x.within, z), corner(west + 1, x.within - 1.0, z));
                *sum += lerp(fade, edge(0, z), edge(2, z - 1.0)) * (amplitude / 2.0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_noise_is_zero_on_the_lattice_and_not_between() {
        let noise = ImprovedNoise::new(&mut JavaRandom::new(1));
        let [x, y, z] = noise.permutation.offsets().map(|offset| 300.0 - offset);
        assert!(noise.sample(x, y, z).abs() < 1e-12);
        assert!(noise.sample(x + 0.3, y + 0.4, z + 0.2).abs() > 1e-3);
    }

    #[test]
    fn a_column_reuses_the_edges_of_its_first_sample_in_a_cell() {
        let noise = ImprovedNoise::new(&mut JavaRandom::new(1));
        let ys = [0.1, 0.6, 1.2].map(|y| y + 300.0 - noise.permutation.offsets()[1]);
        let mut column = [0.0; 3];
        noise.add_column(noise.place(0, 0.5), &ys.map(|y| noise.place(1, y)), noise.place(2, 0.5), 1.0, &mut column);
        let same: Vec<_> = ys.iter().zip(column).map(|(y, value)| noise.sample(0.5, *y, 0.5) == value).collect();
        assert_eq!(same, [true, false, true]);
    }
}
