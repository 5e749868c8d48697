//! Questions about columns and areas, which need no whole chunks.

use worldloom_model::{Area, BlockPos, ChunkPos, Dimension, Height, Scale};

use crate::chunk::{filled, place};
use crate::density::{Frame, Function, Interpreter};
use crate::fast::{Detail, Spread};
use crate::palette::{AIR, Matter, State};
use crate::{Beards, BiomeId, LandStage, Scratch, Terrain, TerrainChunk, plain};

/// The two heights through whose depths a line is drawn, to estimate where the depth is 0.
pub(crate) const SOUNDINGS: [i32; 2] = [0, 64];

/// The blocks that the game's question for a column's height counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heightmap {
    /// `WORLD_SURFACE_WG`: all but air.
    WorldSurface,
    /// `OCEAN_FLOOR_WG`: solid blocks.
    OceanFloor,
}

/// The top of a column of bare land, with its surface and before carvers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Top {
    /// The y of the highest solid block; one below the world if there is none.
    pub y: i16,
    /// That block, or air.
    pub block: State,
    /// How far above it the highest fluid lies; 0 if none does.
    pub fluid_depth: u16,
    /// That fluid, or air.
    pub fluid: State,
}

impl Top {
    /// The tops of some columns, from their whole chunks.
    pub(crate) fn from_chunks(
        terrain: &Terrain,
        columns: &[[i32; 2]],
        mut chunk: impl FnMut(ChunkPos) -> TerrainChunk,
    ) -> Vec<Self> {
        let chunk_of = |&place: &usize| columns[place].map(|at| at >> 4);
        let mut order = Vec::from_iter(0..columns.len());
        order.sort_by_key(chunk_of);
        let mut tops = vec![Self::default(); columns.len()];
        for places in order.chunk_by(|a, b| chunk_of(a) == chunk_of(b)) {
            let [x, z] = chunk_of(&places[0]);
            let states = chunk(ChunkPos::new(x, z)).states;
            for &it in places {
                let column = states[place(columns[it][0], columns[it][1])..].iter().copied().step_by(256);
                tops[it] = Self::of(terrain, &Vec::from_iter(column));
            }
        }
        tops
    }

    pub(crate) fn of(terrain: &Terrain, column: &[State]) -> Self {
        let plan = &*terrain.plan;
        let highest = |blocks: &[State], matter| blocks.iter().rposition(|&it| plan.palette.matter(it) == matter);
        let column = &column[..filled(&plan.palette, column)];
        let ground = highest(column, Matter::Solid);
        let (below, above) = column.split_at(ground.map_or(0, |it| it + 1));
        let fluid = highest(above, Matter::Fluid);
        Self {
            y: (plan.range.min_y + below.len() as i32 - 1) as i16,
            block: below.last().copied().unwrap_or(AIR),
            fluid_depth: fluid.map_or(0, |it| it as u16 + 1),
            fluid: fluid.map_or(AIR, |it| above[it]),
        }
    }
}

impl Terrain {
    /// The block column that stands for a cell: the corner of the quart that gives the cell its biome.
    pub fn column_of_cell(&self, scale: Scale, x: i32, z: i32) -> [i32; 2] {
        self.spaced_column(scale.blocks(), x, z)
    }

    fn spaced_column(&self, step: u32, x: i32, z: i32) -> [i32; 2] {
        let size = step as i32;
        let inset = if self.plan.dimension == Dimension::Overworld { (size / 2) & !3 } else { 0 };
        [x, z].map(|cell| cell * size + inset)
    }

    fn columns(&self, step: u32, area: Area) -> impl Iterator<Item = [i32; 2]> {
        area.tiles(1, 1).map(move |cell| self.spaced_column(step, cell.x, cell.z))
    }

    /// [`Top::y`] for each cell of an area, z outer and x inner.
    pub fn heights(&self, scratch: &mut Scratch, scale: Scale, area: Area) -> Vec<i16> {
        self.spaced_heights(scratch, scale.blocks(), area)
    }

    /// [`heights`](Self::heights) for cells that are `step` blocks wide.
    pub fn spaced_heights(&self, scratch: &mut Scratch, step: u32, area: Area) -> Vec<i16> {
        self.survey(scratch, step, area, Detail::Height, |top| top.y)
    }

    /// The top of each cell of an area, z outer and x inner.
    pub fn tops(&self, scratch: &mut Scratch, scale: Scale, area: Area) -> Vec<Top> {
        self.spaced_tops(scratch, scale.blocks(), area)
    }

    /// [`tops`](Self::tops) for cells that are `step` blocks wide.
    pub fn spaced_tops(&self, scratch: &mut Scratch, step: u32, area: Area) -> Vec<Top> {
        self.survey(scratch, step, area, Detail::Blocks, |top| top)
    }

    /// Works through an area in tiles, and those in blocks that are small enough for the caches.
    fn survey<T: Clone + Default>(
        &self,
        scratch: &mut Scratch,
        step: u32,
        area: Area,
        detail: Detail,
        keep: fn(Top) -> T,
    ) -> Vec<T> {
        let mut cells = vec![T::default(); area.len()];
        let side = if step <= Scale::Quart.blocks() { 32 } else { 16 };
        let spread = if step <= Scale::Chunk.blocks() { Spread::Dense } else { Spread::Sparse };
        for tile in area.tiles(8 * side, u32::MAX / 2).flat_map(|strip| strip.tiles(side, side)) {
            let columns: Vec<_> = self.columns(step, tile).collect();
            let tops = match scratch.worker(self) {
                Some(mut worker) => worker.tops(&columns, detail, spread),
                None => Top::from_chunks(self, &columns, |pos| {
                    plain::chunk(self, pos, LandStage::Surface, &Beards::default())
                }),
            };
            for (z, tops) in (tile.z..).zip(tops.chunks(tile.width as usize)) {
                let row = &mut cells[area.index(tile.x, z).unwrap_or_default()..];
                row.iter_mut().zip(tops).for_each(|(cell, top)| *cell = keep(*top));
            }
        }
        cells
    }

    /// An estimate of [`heights`](Self::heights) for shading: the height at which the climate's depth is 0. It lacks
    /// the land's finest bumps, cliffs and peaks. Where depth does not fall with height, it is the exact height.
    pub fn estimated_heights(&self, scratch: &mut Scratch, scale: Scale, area: Area) -> Vec<f32> {
        self.spaced_estimates(scratch, scale.blocks(), area)
    }

    /// [`estimated_heights`](Self::estimated_heights) for cells that are `step` blocks wide.
    pub fn spaced_estimates(&self, scratch: &mut Scratch, step: u32, area: Area) -> Vec<f32> {
        let mut estimates = vec![f32::NAN; area.len()];
        let range = self.plan.range;
        // Squares keep the lanes of a batch in the same parts of the splines.
        for tile in area.tiles(8, 8).filter(|_| self.plan.dimension == Dimension::Overworld) {
            let columns: Vec<_> = self.columns(step, tile).collect();
            for (cell, [low, high]) in tile.tiles(1, 1).zip(self.sounded_depths(scratch, &columns)) {
                if low > high {
                    let y = f64::from(SOUNDINGS[0]) + f64::from(SOUNDINGS[1] - SOUNDINGS[0]) * low / (low - high);
                    estimates[area.index(cell.x, cell.z).unwrap_or_default()] =
                        (y as f32).clamp(range.min_y as f32, range.end_y() as f32);
                }
            }
        }
        if estimates.iter().any(|it| it.is_nan()) {
            let exact = estimates.iter_mut().zip(self.spaced_heights(scratch, step, area));
            exact.filter(|(estimate, _)| estimate.is_nan()).for_each(|(estimate, y)| *estimate = y.into());
        }
        estimates
    }

    /// The climate's depth at the [`SOUNDINGS`] of up to 64 columns.
    fn sounded_depths(&self, scratch: &mut Scratch, columns: &[[i32; 2]]) -> Vec<[f64; 2]> {
        if let Some(mut worker) = scratch.worker(self) {
            return worker.sounded_depths(columns);
        }
        let mut interpreter = Interpreter::new(self, Frame::default());
        let root = self.plan.roots.singles[Function::Depth as usize];
        columns.iter().map(|&[x, z]| SOUNDINGS.map(|y| interpreter.value(root, BlockPos::new(x, y, z), None))).collect()
    }

    /// The biome of each cell of an area, z outer and x inner. [`Height::Surface`] reads it where the depth is 0.
    pub fn biomes(&self, scratch: &mut Scratch, scale: Scale, area: Area, y: Height) -> Vec<BiomeId> {
        let ys = match y {
            Height::At(y) => vec![y; area.len()],
            Height::Ground => self.heights(scratch, scale, area).into_iter().map(i32::from).collect(),
            Height::Surface => self.estimated_heights(scratch, scale, area).into_iter().map(|y| y as i32).collect(),
        };
        self.biomes_at(scratch, scale, area, &ys)
    }

    /// The biome of each cell of an area at a y of its own, such as that of its ground.
    ///
    /// # Panics
    /// If `ys` does not hold one y for each cell.
    pub fn biomes_at(&self, scratch: &mut Scratch, scale: Scale, area: Area, ys: &[i32]) -> Vec<BiomeId> {
        assert_eq!(ys.len(), area.len(), "each cell needs one y");
        let quart = |([x, z], &y): ([i32; 2], &i32)| match scale {
            Scale::Block => self.zoom().quart(BlockPos::new(x, y, z)),
            _ => [x >> 2, y >> 2, z >> 2],
        };
        self.quart_biomes(scratch, &Vec::from_iter(self.columns(scale.blocks(), area).zip(ys).map(quart)))
    }

    /// The game's own "base column": the noise stage of one block column from the world's bottom, without beards.
    pub fn noise_column(&self, scratch: &mut Scratch, x: i32, z: i32) -> Vec<State> {
        self.column(scratch, x, z, true)
    }

    /// Unless it is `whole`, the blocks under the highest solid one may be wrong, and so may the kind of that one.
    fn column(&self, scratch: &mut Scratch, x: i32, z: i32, whole: bool) -> Vec<State> {
        match scratch.worker(self) {
            Some(mut worker) => worker.lone_column(x, z, whole),
            None => plain::column(self, x, z),
        }
    }

    /// The game's own "base height": the first y above the blocks of [`noise_column`](Self::noise_column) that count,
    /// or the world's lowest y if none does.
    pub fn first_free_y(&self, scratch: &mut Scratch, x: i32, z: i32, heightmap: Heightmap) -> i32 {
        let top = Top::of(self, &self.column(scratch, x, z, false));
        i32::from(top.y) + 1 + if heightmap == Heightmap::WorldSurface { top.fluid_depth.into() } else { 0 }
    }
}
