//! Questions about columns and areas, which need no whole chunks.

use worldloom_model::{Area, BlockPos, Dimension, Height, Scale};

use crate::density::{Frame, Function, Interpreter};
use crate::palette::{AIR, Matter, State};
use crate::{Beards, BiomeId, LandStage, Scratch, Terrain, TerrainChunk, plain};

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
    pub(crate) fn of(terrain: &Terrain, column: &[State]) -> Self {
        let plan = &*terrain.plan;
        let highest = |blocks: &[State], matter| blocks.iter().rposition(|&it| plan.palette.matter(it) == matter);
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
        let size = scale.blocks() as i32;
        let inset = if self.plan.dimension == Dimension::Overworld { (size / 2) & !3 } else { 0 };
        [x, z].map(|cell| cell * size + inset)
    }

    fn columns(&self, scale: Scale, area: Area) -> impl Iterator<Item = [i32; 2]> {
        area.tiles(1, 1).map(move |cell| self.column_of_cell(scale, cell.x, cell.z))
    }

    /// [`Top::y`] for each cell of an area, z outer and x inner.
    pub fn heights(&self, scratch: &mut Scratch, scale: Scale, area: Area) -> Vec<i16> {
        self.tops(scratch, scale, area).into_iter().map(|top| top.y).collect()
    }

    /// The top of each cell of an area, z outer and x inner.
    pub fn tops(&self, scratch: &mut Scratch, scale: Scale, area: Area) -> Vec<Top> {
        let mut tops = vec![Top::default(); area.len()];
        let mut columns: Vec<_> = self.columns(scale, area).enumerate().collect();
        columns.sort_by_key(|(_, [x, z])| (z >> 4, x >> 4));
        let mut last: Option<TerrainChunk> = None;
        for (cell, [x, z]) in columns {
            let pos = BlockPos::new(x, 0, z).chunk();
            last.take_if(|chunk| chunk.pos != pos);
            let chunk = last.get_or_insert_with(|| self.chunk(scratch, pos, LandStage::Surface, &Beards::default()));
            let column: Vec<_> = chunk.states[crate::chunk::place(x, z)..].iter().copied().step_by(256).collect();
            tops[cell] = Top::of(self, &column);
        }
        tops
    }

    /// An estimate of [`heights`](Self::heights) for shading: the height at which the climate's depth is 0. It lacks
    /// the land's finest bumps, cliffs and peaks. Where depth does not fall with height, it is the exact height.
    pub fn estimated_heights(&self, scratch: &mut Scratch, scale: Scale, area: Area) -> Vec<f32> {
        let mut interpreter = Interpreter::new(self, Frame::default());
        let mut estimates = Vec::with_capacity(area.len());
        for [x, z] in self.columns(scale, area) {
            let root = self.plan.roots.singles[Function::Depth as usize];
            let [low, high] = [0, 64].map(|y| interpreter.value(root, BlockPos::new(x, y, z), None));
            if low <= high || self.plan.dimension != Dimension::Overworld {
                return self.heights(scratch, scale, area).into_iter().map(f32::from).collect();
            }
            estimates.push((64.0 * low / (low - high)) as f32);
        }
        estimates
    }

    /// The biome of each cell of an area, z outer and x inner. [`Height::Surface`] reads it where the depth is 0.
    pub fn biomes(&self, scratch: &mut Scratch, scale: Scale, area: Area, y: Height) -> Vec<BiomeId> {
        let ys = match y {
            Height::At(y) => vec![y; area.len()],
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
        self.columns(scale, area).zip(ys).map(|cell| self.biome(scratch, quart(cell))).collect()
    }

    /// The game's own "base column": the noise stage of one block column from the world's bottom, without beards.
    pub fn noise_column(&self, _scratch: &mut Scratch, x: i32, z: i32) -> Vec<State> {
        plain::column(self, x, z)
    }

    /// The game's own "base height": the first y above the blocks of [`noise_column`](Self::noise_column) that count,
    /// or the world's lowest y if none does.
    pub fn first_free_y(&self, scratch: &mut Scratch, x: i32, z: i32, heightmap: Heightmap) -> i32 {
        let top = Top::of(self, &self.noise_column(scratch, x, z));
        i32::from(top.y) + 1 + if heightmap == Heightmap::WorldSurface { top.fluid_depth.into() } else { 0 }
    }
}
