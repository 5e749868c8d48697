//! The last zoom, from 1:4 to blocks, up to Java 1.14.

use crate::{Area, Biome, BiomeSet, Grid, Layer, LayerSeed};

/// Zooms by four: each cell of the parent gets a jittered centre, and each block joins the nearest of four centres.
#[derive(Clone, Copy, Debug)]
pub struct VoronoiZoom;

/// The parent's cells around the blocks of `area`. Centres lie two blocks into their cells.
pub(super) fn parent_area(area: Area) -> Area {
    let cells = Area { x: area.x - 2, z: area.z - 2, ..area }.coarsen(4);
    Area { width: cells.width + 1, depth: cells.depth + 1, ..cells }
}

/// How far the centre of a cell has strayed along x and z, in blocks.
fn jitter(seed: &LayerSeed, x: i32, z: i32) -> [f64; 2] {
    let mut rng = seed.at(x << 2, z << 2);
    [(); 2].map(|()| (f64::from(rng.next_int(1024)) / 1024.0 - 0.5) * 3.6)
}

fn block(seed: &LayerSeed, parent: &Grid, x: i32, z: i32) -> Biome {
    let (x, z) = (x - 2, z - 2);
    let corners = [(0, 0), (1, 0), (0, 1), (1, 1)];
    let biomes = corners.map(|(east, south)| parent.get((x >> 2) + east, (z >> 2) + south));
    if biomes == [biomes[0]; 4] {
        return biomes[0];
    }
    let distances = corners.map(|(east, south)| {
        let [jitter_x, jitter_z] = jitter(seed, (x >> 2) + east, (z >> 2) + south);
        let along_x = f64::from(x & 3) - (jitter_x + f64::from(4 * east));
        let along_z = f64::from(z & 3) - (jitter_z + f64::from(4 * south));
        along_z * along_z + along_x * along_x
    });
    // PARITY: a tie for the nearest goes to the south-east corner, even if that is the farthest.
    let nearest = |&corner: &usize| (0..4).all(|other| other == corner || distances[corner] < distances[other]);
    biomes[(0..3).find(nearest).unwrap_or(3)]
}

impl Layer for VoronoiZoom {
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        out.fill_with(|x, z| block(seed, parents[0], x, z));
    }

    fn zoom(&self) -> u32 {
        4
    }

    fn needs(&self, _: usize, area: Area) -> Area {
        parent_area(area)
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from])
    }
}
