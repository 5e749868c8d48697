//! From blocks to quarts. Each zoom jitters the nodes of a lattice, and gives a block to the nearest.

use sha2::{Digest, Sha256};
use worldloom_model::{Area, Biome, BlockPos, Height, Scale};
use worldloom_noise::{JavaRandom, mth};

use crate::grid::{QuartGrid, Quarts, quart_height};
use crate::versions::ZoomKind;

/// The height at which the map of the surface is zoomed.
const SURFACE_Y: i32 = 64;

/// The width of a cell in the whole numbers of the flat zoom.
const FLAT_CELL: f64 = 40960.0;

/// The eight nodes around a block, as steps along x, y and z. In a tie, the earlier one wins.
const CORNERS: [[i32; 3]; 8] = [[0, 0, 0], [0, 0, 1], [0, 1, 0], [0, 1, 1], [1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]];

/// The rule by which a block of one world finds the quart whose biome it takes.
#[derive(Clone, Copy, Debug)]
pub struct Zoom {
    kind: ZoomKind,
    key: i64,
}

/// The shaken nodes around one cell.
#[derive(Clone, Default)]
#[doc(hidden)]
pub struct ZoomCell {
    base: Option<[i32; 3]>,
    jitters: [[f64; 3]; 8],
}

const fn step(state: i64, salt: i64) -> i64 {
    state
        .wrapping_mul(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407))
        .wrapping_add(salt)
}

const fn step_thrice(state: i64, salt: i64) -> i64 {
    step(step(step(state, salt), salt), salt)
}

fn stir(state: i64, salts: &[i32]) -> i64 {
    salts.iter().chain(salts).fold(state, |state, &salt| step(state, salt.into()))
}

/// A random jitter from -512 to 511, taken from an RNG state.
fn jitter(state: i64) -> f64 {
    ((state >> 24 & 1023) - 512) as f64
}

impl Zoom {
    pub(crate) fn new(kind: ZoomKind, seed: i64) -> Self {
        const LAYER_SALT: i64 = step_thrice(10, 10);
        let key = match kind {
            ZoomKind::None => 0,
            ZoomKind::FlatUnseeded => LAYER_SALT,
            ZoomKind::Flat => step_thrice(seed, LAYER_SALT),
            ZoomKind::Hashed => {
                let digest = Sha256::digest(seed.to_le_bytes());
                i64::from_le_bytes(std::array::from_fn(|place| digest[place]))
            }
            ZoomKind::Lattice => (seed as u32).into(),
        };
        Self { kind, key }
    }

    /// The zoom of every dimension in Java from 1.18.
    pub fn java(seed: i64) -> Self {
        Self::new(ZoomKind::Hashed, seed)
    }

    /// The zoom's key, derived from the world seed. In Java from 1.15 it is the hashed seed that servers send to
    /// clients.
    pub fn key(&self) -> i64 {
        self.key
    }

    /// The x, y and z of the quart whose biome `block` takes. Where the zoom is the same at every height, y is 0.
    pub fn quart(&self, block: BlockPos) -> [i32; 3] {
        self.quart_with(&mut ZoomCell::default(), block)
    }

    /// [`quart`](Self::quart), which is faster where `last` was used for a block of the same cell of this world.
    #[doc(hidden)]
    pub fn quart_with(&self, last: &mut ZoomCell, block: BlockPos) -> [i32; 3] {
        let [x, y, z] = [block.x, block.y, block.z].map(|at| self.locate(at));
        let base = [x.0, y.0, z.0];
        if last.base != Some(base) {
            *last = ZoomCell { base: Some(base), jitters: self.jitters(base) };
        }
        let corner = CORNERS[self.nearest(&last.jitters, [x.1, y.1, z.1])];
        let mut quart = std::array::from_fn(|axis| (base[axis] + corner[axis]) * self.quarts_per_node());
        if self.is_flat() {
            quart[1] = 0;
        }
        quart
    }

    fn is_flat(&self) -> bool {
        !matches!(self.kind, ZoomKind::Hashed | ZoomKind::Lattice)
    }

    fn quarts_per_node(&self) -> i32 {
        if self.kind == ZoomKind::Lattice { 2 } else { 1 }
    }

    /// The node before a block's coordinate, and how many blocks past it that lies.
    #[inline]
    fn locate(&self, at: i32) -> (i32, i32) {
        match self.kind {
            ZoomKind::Lattice => (at >> 3, at & 7),
            ZoomKind::None => (at >> 2, at & 3),
            _ => (at.wrapping_sub(2) >> 2, at.wrapping_sub(2) & 3),
        }
    }

    /// The jitter that is added to a block's offset from each of the [`CORNERS`].
    fn jitters(&self, base: [i32; 3]) -> [[f64; 3]; 8] {
        CORNERS.map(|corner| {
            let [x, y, z] = std::array::from_fn(|axis| base[axis] + corner[axis]);
            match self.kind {
                ZoomKind::Hashed => {
                    let first = stir(self.key, &[x, y, z]);
                    let second = step(first, self.key);
                    [first, second, step(second, self.key)].map(|state| jitter(state) / 1024.0 * 0.9)
                }
                ZoomKind::Lattice => {
                    let mut random = JavaRandom::new(mth::position_seed(x, y, z) ^ self.key);
                    [(); 3].map(|()| ((random.next_float() - 0.5) * 0.9).into())
                }
                ZoomKind::Flat | ZoomKind::FlatUnseeded if corner[1] == 0 => {
                    let start = if self.kind == ZoomKind::Flat { self.key } else { 0 };
                    let first = stir(start, &[x.wrapping_mul(4), z.wrapping_mul(4)]);
                    [jitter(first) * -36.0, 0.0, jitter(step(first, self.key)) * -36.0]
                }
                _ => [0.0; 3],
            }
        })
    }

    /// The corner that is nearest to the block at the offset `within` its cell.
    #[inline]
    fn nearest(&self, jitters: &[[f64; 3]; 8], within: [i32; 3]) -> usize {
        let (cell, block) = match self.kind {
            ZoomKind::None => return 0,
            ZoomKind::Flat | ZoomKind::FlatUnseeded => (FLAT_CELL, FLAT_CELL / 4.0),
            ZoomKind::Hashed => (1.0, 0.25),
            ZoomKind::Lattice => (1.0, 0.125),
        };
        let square = |corner: usize, axis: usize| {
            let offset = f64::from(within[axis]) * block - f64::from(CORNERS[corner][axis]) * cell;
            (offset + jitters[corner][axis]) * (offset + jitters[corner][axis])
        };
        if self.is_flat() {
            let distances = [0, 1, 4, 5].map(|corner| (corner, square(corner, 0) + square(corner, 2)));
            let beats_all = |&(corner, own): &(usize, f64)| distances.iter().all(|it| it.0 == corner || own < it.1);
            return distances.into_iter().find(beats_all).map_or(5, |(corner, _)| corner);
        }
        let mut best = (0, f64::INFINITY);
        for corner in 0..8 {
            let distance = square(corner, 2) + square(corner, 1) + square(corner, 0);
            if distance < best.1 {
                best = (corner, distance);
            }
        }
        best.0
    }

    /// [`BiomeSource::fill`](worldloom_model::BiomeSource::fill) for any dimension.
    pub(crate) fn fill<Q: Quarts>(&self, source: &Q, scale: Scale, area: Area, y: Height, out: &mut [Biome]) {
        assert_eq!(out.len(), area.len(), "the buffer must fit the area");
        if area.is_empty() {
            return;
        }
        let step = scale.blocks() as i32 / 4;
        if step == 0 {
            return self.fill_blocks(source, area, y, out);
        }
        let inset = if Q::CENTRED { step / 2 } else { 0 };
        source.fill_grid(QuartGrid::new(area, step, inset), quart_height(y), out);
    }

    /// The biomes of an area of blocks.
    fn fill_blocks<Q: Quarts>(&self, source: &Q, area: Area, height: Height, out: &mut [Biome]) {
        let (y, underground) = match height {
            Height::Surface | Height::Ground => (SURFACE_Y, false),
            Height::At(y) => (y, Q::HAS_CAVES),
        };
        if !source.has_fast_paths() || area.len() <= 4 {
            for (cell, block) in out.iter_mut().zip(area.tiles(1, 1)) {
                let [x, y, z] = self.quart(BlockPos::new(block.x, y, block.z));
                let quart = QuartGrid::new(Area::new(x, z, 1, 1), 1, 0);
                source.fill_grid(quart, underground.then_some(y), std::slice::from_mut(cell));
            }
            return;
        }

        let (spacing, (node_y, within_y)) = (self.quarts_per_node(), self.locate(y));
        let ((west, inset_x), (north, inset_z)) = (self.locate(area.x), self.locate(area.z));
        let side = 4 * spacing as usize;
        let (width, depth) = (area.width as usize, area.depth as usize);
        let (inset_x, inset_z) = (inset_x as usize, inset_z as usize);
        let (columns, rows) = ((inset_x + width).div_ceil(side), (inset_z + depth).div_ceil(side));
        let grid = QuartGrid::new(Area::new(west, north, columns as u32 + 1, rows as u32 + 1), spacing, 0);
        let layer = |node_y: i32| {
            let mut nodes = vec![Biome::OCEAN; grid.width * grid.depth];
            source.fill_grid(grid, underground.then_some(node_y * spacing), &mut nodes);
            nodes
        };
        let lower = layer(node_y);
        let upper = underground.then(|| layer(node_y + 1));
        let layers = [&lower, upper.as_ref().unwrap_or(&lower)];

        // The blocks of a cell that lie in the area, counted from the first cell's corner.
        let clip = |cell: usize, inset: usize, length: usize| {
            (cell * side).max(inset)..((cell + 1) * side).min(inset + length)
        };
        for row in 0..rows {
            for column in 0..columns {
                let biomes =
                    CORNERS.map(|[x, y, z]| layers[y as usize][(row + z as usize) * grid.width + column + x as usize]);
                let base = [west + column as i32, node_y, north + row as i32];
                let jitters = (biomes != [biomes[0]; 8]).then(|| self.jitters(base));
                let xs = clip(column, inset_x, width);
                for z in clip(row, inset_z, depth) {
                    let line = &mut out[(z - inset_z) * width + xs.start - inset_x..][..xs.len()];
                    let Some(jitters) = &jitters else {
                        line.fill(biomes[0]);
                        continue;
                    };
                    for (cell, x) in line.iter_mut().zip(xs.clone()) {
                        let within = [(x - column * side) as i32, within_y, (z - row * side) as i32];
                        *cell = biomes[self.nearest(jitters, within)];
                    }
                }
            }
        }
    }
}
