//! A stack with a seed, read tile by tile.

use std::sync::Arc;

use crate::cache::LayerCache;
use crate::driver::Driver;
use crate::random::WorldSeed;
use crate::{Area, Biome, BiomeSource, Grid, Height, Isa, LayerStack, Scale, StackError};

/// The size of a tile. The few grids that are alive at once then fit a second-level cache.
const TILE_CELLS: u32 = 1 << 17;
const TILE_DEPTH: u32 = 256;

/// The biomes of one world: a [`LayerStack`] and a seed.
#[derive(Clone, Debug)]
pub struct LayeredBiomes {
    stack: LayerStack,
    pub(crate) seed: WorldSeed,
}

impl LayerStack {
    /// The biomes of one world. This takes a few nanoseconds: a layer is seeded when it is read.
    pub fn seed(&self, seed: i64) -> LayeredBiomes {
        self.seed_with(seed, Isa::detect())
    }

    /// Like [`seed`](Self::seed), with a chosen instruction set.
    pub fn seed_with(&self, seed: i64, isa: Isa) -> LayeredBiomes {
        LayeredBiomes::new(self.clone(), seed, isa)
    }
}

impl LayeredBiomes {
    pub(crate) fn new(stack: LayerStack, seed: i64, isa: Isa) -> Self {
        Self { seed: WorldSeed::new(seed & stack.seed_mask(), isa), stack }
    }

    /// The world's layer stack.
    pub fn stack(&self) -> &LayerStack {
        &self.stack
    }

    /// Switches to another seed with the same stack, without touching the stack's shared reference count.
    pub fn reseed(&mut self, seed: i64) {
        self.seed = WorldSeed::new(seed & self.stack.seed_mask(), self.seed.isa);
    }

    /// Caches the continent layers for an area of blocks, which speeds up many small queries there. No answer changes.
    ///
    /// The cache takes a byte for each 256 by 256 blocks. If it would take more than 16 MB, nothing is done.
    pub fn prepare(&mut self, blocks: Area) {
        self.prepare_cells(blocks, 1);
    }

    /// Like [`prepare`](Self::prepare), for an area in cells that are `scale` blocks wide.
    pub(crate) fn prepare_cells(&mut self, cells: Area, scale: u32) {
        let nodes = self.stack.nodes();
        let assigner = self.stack.main_line().into_iter().rfind(|&place| nodes[place].layer.assigns_biomes());
        let Some(&place) = assigner.and_then(|place| nodes[place].parents.first()) else { return };
        let area = cells.coarsen((self.stack.plans().scales[place].min(1 << 30) / scale).max(1)).grow(4);
        if area.len() <= 1 << 24 {
            self.seed.memo = Some(Arc::new(self.memo(place, area)));
        }
    }

    pub(crate) fn memo(&self, place: usize, area: Area) -> LayerCache {
        let mut cells = vec![Biome::OCEAN; area.len()];
        self.read(place, area, 1, &mut cells, copy_row);
        LayerCache { place, area, cells, earlier: None }
    }

    /// The cells of any one layer, z outer and x inner. `area` is in cells of [that layer](LayerStack::scale_of).
    pub fn layer(&self, name: &str, area: Area) -> Result<Vec<Biome>, StackError> {
        let mut cells = vec![Biome::OCEAN; area.len()];
        self.read(self.stack.place(name)?, area, 1, &mut cells, copy_row);
        Ok(cells)
    }

    /// Like [`layer`](Self::layer), for the [numbers](Grid::number) of a layer such as `temperature` or `downfall`.
    pub fn numbers(&self, name: &str, area: Area) -> Result<Vec<i32>, StackError> {
        let mut numbers = vec![0; area.len()];
        self.read(self.stack.place(name)?, area, 1, &mut numbers, |grid, west, z, row| {
            (west..).zip(row).for_each(|(x, number)| *number = grid.number(x, z));
        });
        Ok(numbers)
    }

    /// Has `copy` fill each piece of a row of `out` from the grid's cell (x, z) on. One cell of `area` is `step` wide.
    fn read<T>(&self, place: usize, area: Area, step: u32, out: &mut [T], copy: impl Fn(&Grid, i32, i32, &mut [T])) {
        if area.is_empty() {
            return;
        }
        let mut driver = Driver::new(&self.stack, place);
        let depth = area.depth.min(TILE_DEPTH);
        for tile in area.tiles((TILE_CELLS / depth).div_ceil(step), depth.div_ceil(step)) {
            let spread = |cells: u32| (cells - 1) * step + 1;
            let fine = Area::new(tile.x * step as i32, tile.z * step as i32, spread(tile.width), spread(tile.depth));
            let grid = driver.run(&self.seed, fine);
            for z in tile.z..tile.end_z() {
                let start = area.index(tile.x, z).expect("tiles lie in the area");
                copy(grid, fine.x, z * step as i32, &mut out[start..][..tile.width as usize]);
            }
        }
    }
}

fn copy_row(grid: &Grid, x: i32, z: i32, row: &mut [Biome]) {
    row.copy_from_slice(&grid.onward(x, z)[..row.len()]);
}

impl BiomeSource for LayeredBiomes {
    fn fill(&self, scale: Scale, area: Area, _: Height, out: &mut [Biome]) {
        assert_eq!(out.len(), area.len(), "the buffer must fit the area");
        match scale {
            Scale::Block | Scale::Quart => self.fill_from_layer(scale, area, out),
            _ if area.is_empty() => {}
            _ => self.sample(scale, area, out),
        }
    }
}

impl LayeredBiomes {
    /// Fills `out` from the stack's last layer of this scale.
    pub(crate) fn fill_from_layer(&self, scale: Scale, area: Area, out: &mut [Biome]) {
        match self.stack.plans().output(scale) {
            Some((place, 1)) => {
                if matches!(self.seed.isa, Isa::Scalar) || self.fill_from_overview(place, area, out).is_none() {
                    self.read(place, area, 1, out, copy_row);
                }
            }
            // No layer has this scale. A zoom keeps each cell's north-west corner, so that corner stands for it.
            Some((place, step)) => self.read(place, area, step, out, |grid, x, z, row| {
                row.iter_mut().zip(grid.onward(x, z).iter().step_by(step as usize)).for_each(|(to, from)| *to = *from);
            }),
            None => out.fill(Biome::OCEAN),
        }
    }
}
