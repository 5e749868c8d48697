//! Perlin noise over the 16×16 columns of a chunk, a row at a time, where a cell holds many samples.

use crate::improved_noise::LatticeCoord;
use crate::permutation::{fade, lerp};
use crate::{Axis, ImprovedNoise, PerlinNoise};

const SIDE: usize = 16;

type SheetRow = [f64; SIDE];

/// Where the samples along one side lie in the lattice.
struct LatticeCoords {
    cell: SheetRow,
    within: SheetRow,
    fade: SheetRow,
}

impl LatticeCoords {
    #[inline(always)]
    fn at(&self, sample: usize) -> LatticeCoord {
        LatticeCoord { cell: self.cell[sample] as i32 as u8, within: self.within[sample], fade: self.fade[sample] }
    }

    /// For each sample along x: the noise on the edge of its cell that lies `up` and `south` of the first corner.
    #[inline(always)]
    fn edges(&self, noise: &ImprovedNoise, [y, z]: [LatticeCoord; 2], up: u8, south: u8) -> SheetRow {
        let mut edges = [0.0; SIDE];
        for cell in self.cell[0] as i32..self.cell[SIDE - 1] as i32 + 1 {
            // A gradient has a zero in it, so grouping its three products in another way changes no bit.
            let corner = |east: u8| {
                let cells = [(cell as u8).wrapping_add(east), y.cell.wrapping_add(up), z.cell.wrapping_add(south)];
                let [along_x, along_y, along_z] = noise.gradient(cells);
                [along_x, along_y * (y.within - f64::from(up)) + along_z * (z.within - f64::from(south))]
            };
            let (west, east) = (corner(0), corner(1));
            for (at, edge) in edges.iter_mut().enumerate() {
                let x = self.within[at];
                let here = lerp(self.fade[at], west[0] * x + west[1], east[0] * (x - 1.0) + east[1]);
                *edge = if self.cell[at] >= f64::from(cell) { here } else { *edge };
            }
        }
        edges
    }
}

impl PerlinNoise {
    /// A faster [`fill_2d`](Self::fill_2d) for 16×16 samples from `corner`, with the same values but z outer and x
    /// inner. The step must be from 0 to ½.
    #[inline(always)]
    #[doc(hidden)]
    pub fn flat_sheet(&self, corner: [i32; 2], step: f64) -> [f64; SIDE * SIDE] {
        let mut sums = [0.0; SIDE * SIDE];
        for (noise, frequency) in self.with_frequencies() {
            let xs = self.places(noise, frequency, 0, Axis::new(corner[0], SIDE, step));
            let zs = self.places(noise, frequency, 2, Axis::new(corner[1], SIDE, step));
            for (row, sums) in sums.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
                let at = [LatticeCoord::default(), zs.at(row)];
                let (north, south) = (xs.edges(noise, at, 0, 0), xs.edges(noise, at, 0, 1));
                for (x, sum) in sums.iter_mut().enumerate() {
                    *sum += lerp(zs.fade[row], north[x], south[x]) * (1.0 / frequency);
                }
            }
        }
        sums
    }

    /// Like [`flat_sheet`](Self::flat_sheet), for [`fill_3d`](Self::fill_3d) in the plane z = 0: y outer and x inner.
    #[inline(always)]
    #[doc(hidden)]
    pub fn upright_sheet(&self, corner: [i32; 2], step: f64) -> [f64; SIDE * SIDE] {
        let mut sums = [0.0; SIDE * SIDE];
        for (noise, frequency) in self.with_frequencies() {
            let xs = self.places(noise, frequency, 0, Axis::new(corner[0], SIDE, step));
            let ys = self.places(noise, frequency, 1, Axis::new(corner[1], SIDE, step));
            let (z, mut edges) = (noise.place(2, 0.0), [[0.0; SIDE]; 4]);
            for (row, sums) in sums.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
                if row == 0 || ys.cell[row] != ys.cell[row - 1] {
                    for (edge, values) in (0..).zip(&mut edges) {
                        *values = xs.edges(noise, [ys.at(row), z], edge % 2, edge / 2);
                    }
                }
                for (x, sum) in sums.iter_mut().enumerate() {
                    let north = lerp(ys.fade[row], edges[0][x], edges[1][x]);
                    *sum += lerp(z.fade, north, lerp(ys.fade[row], edges[2][x], edges[3][x])) * (1.0 / frequency);
                }
            }
        }
        sums
    }

    #[inline(always)]
    fn places(&self, noise: &ImprovedNoise, frequency: f64, index: usize, axis: Axis) -> LatticeCoords {
        let (coordinate, offset) = (axis.coordinate(frequency, self.coordinates), noise.permutation.offsets()[index]);
        let mut places = LatticeCoords { cell: [0.0; SIDE], within: [0.0; SIDE], fade: [0.0; SIDE] };
        for at in 0..SIDE {
            let coordinate = coordinate(at) + offset;
            let within = coordinate - coordinate.floor();
            (places.cell[at], places.within[at], places.fade[at]) = (coordinate.floor(), within, fade(within));
        }
        places
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Coordinates, JavaRandom};

    #[test]
    fn sheets_equal_grids() {
        let mut random = JavaRandom::new(8);
        for coordinates in [Coordinates::Unbounded, Coordinates::Wrapped].repeat(50) {
            let noise = PerlinNoise::new(&mut random, 4, coordinates);
            let (corner, step) = ([random.next_i32(), random.next_i32() >> 12], random.next_double() / 2.0);
            let ([x, z], mut grid) = (corner.map(|origin| Axis::new(origin, SIDE, step)), [0.0; SIDE * SIDE]);
            let transposed = |grid: [f64; SIDE * SIDE]| std::array::from_fn(|at| grid[at % SIDE * SIDE + at / SIDE]);
            noise.fill_2d(x, z, &mut grid);
            assert_eq!(noise.flat_sheet(corner, step), transposed(grid));
            noise.fill_3d(x, z, Axis::new(0, 1, step), &mut grid);
            assert_eq!(noise.upright_sheet(corner, step), transposed(grid));
        }
    }
}
