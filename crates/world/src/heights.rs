//! The height of the bare ground, in every game that has land.

use rayon::prelude::*;
use worldloom_climate::{Channel, Field};
use worldloom_model::{Area, BlockPos, Chunk, ChunkArea, Dimension, Era, Height, Stage};

use crate::{World, WorldError};

/// The most rows and cells in one of [`World::height_strips`].
const STRIP_ROWS: u32 = 128;
const STRIP_CELLS: u32 = 1 << 22;

impl World {
    /// Whether [`heights`](Self::heights) can be asked for.
    pub fn has_heights(&self) -> bool {
        self.engine.is_some() || self.land().is_some()
    }

    /// Refuses a world that has no [`heights`](Self::heights).
    pub fn check_heights(&self) -> Result<(), WorldError> {
        if self.has_heights() { Ok(()) } else { Err(WorldError::NoLand(self.options().game)) }
    }

    /// Refuses to read biomes at the ground where they vary with height and the ground is not known.
    pub fn check_biome_height(&self, y: Height) -> Result<(), WorldError> {
        let options = self.options();
        let has_caves = options.game.profile().era == Era::Density
            && self.dimension() == Dimension::Overworld
            && !options.has_one_biome(Dimension::Overworld);
        if y == Height::Ground && has_caves { self.check_heights() } else { Ok(()) }
    }

    /// Refuses to take the readings of `worldloom-climate` at `y` for this world's, where they differ: under a data pack
    /// that moves the biomes, and for a depth at the ground or under amplified land.
    #[doc(hidden)]
    pub fn check_stock_climate(&self, with_depth: bool, y: Height) -> Result<(), WorldError> {
        let is_stock = match self.land() {
            Some(land) if land.has_own_climate() => false,
            _ => !with_depth || y == Height::Surface || y != Height::Ground && !self.has_own_biomes(),
        };
        let what = "climate readings that Worldloom gives for these options".to_owned();
        let hint = "it gives none under data packs that move biomes, and no depth at --y ground or in amplified worlds";
        if is_stock { Ok(()) } else { Err(WorldError::Lacks { game: self.options().game, what, hint }) }
    }

    /// One of the readings behind the biomes, to be read at `y`. Refuses a channel that this world lacks.
    pub fn climate_field(&self, channel: Channel, y: Height) -> Result<Field, WorldError> {
        self.check_stock_climate(channel == Channel::Depth, y)?;
        let (options, dimension) = (self.options(), self.dimension());
        let field = Field::new(options, dimension, channel).filter(|_| !options.has_one_biome(dimension));
        field.ok_or(WorldError::Lacks {
            game: options.game,
            what: format!("{channel} in this {dimension}"),
            hint: "the overworld has six channels from 1.18, and the Nether temperature and humidity from 1.16",
        })
    }

    /// The x or the z of the column that stands for a cell of `step` blocks: in the overworld the corner of the 4×4
    /// cell that gives it its biome, and elsewhere its own north-west corner.
    pub fn column_of_cell(&self, step: u32, cell: i32) -> i32 {
        let inset = if self.dimension() == Dimension::Overworld { (step / 2) & !3 } else { 0 };
        cell * step as i32 + inset as i32
    }

    /// The y of the top solid block of the bare land, before carvers, for each of `cells`, z outer and x inner.
    ///
    /// A cell is `step` blocks wide, and has the height of [one column](Self::column_of_cell). A column with no solid
    /// block has the y below the world's lowest. The work runs on the current `rayon` pool.
    pub fn heights(&self, step: u32, cells: Area) -> Result<Vec<i16>, WorldError> {
        self.check_heights()?;
        self.check_cells(step, cells)?;
        match self.land() {
            _ if cells.is_empty() => Ok(Vec::new()),
            Some(land) => Ok(land.survey(cells, |terrain, scratch, tile| terrain.spaced_heights(scratch, step, tile))),
            None if step <= 16 => self.heights_from_chunks(step, cells),
            None => {
                let single = |cell| Ok(self.heights_from_chunks(step, cell)?[0]);
                cells.tiles(1, 1).collect::<Vec<_>>().into_par_iter().map(single).collect()
            }
        }
    }

    /// Cuts `cells` into strips, in the order z outer and x inner, whose [`heights`](Self::heights) take little memory.
    pub fn height_strips(cells: Area) -> impl Iterator<Item = Area> {
        cells.tiles(STRIP_CELLS, (STRIP_CELLS / cells.width.max(1)).clamp(1, STRIP_ROWS))
    }

    /// Refuses cells so far out that their blocks could not be counted.
    fn check_cells(&self, step: u32, cells: Area) -> Result<(), WorldError> {
        const FARTHEST: u64 = 1 << 29;
        let far =
            |first: i32, count: u32| (u64::from(first.unsigned_abs()) + u64::from(count)).saturating_mul(step.into());
        if step == 0 {
            return Err(WorldError::BadOption("a cell must be at least one block wide".to_owned()));
        }
        if far(cells.x, cells.width).max(far(cells.z, cells.depth)) > FARTHEST {
            return Err(WorldError::PastBorder { what: "the area".to_owned(), border: self.border() });
        }
        Ok(())
    }

    fn heights_from_chunks(&self, step: u32, cells: Area) -> Result<Vec<i16>, WorldError> {
        let column = |cell| self.column_of_cell(step, cell);
        let (last_x, last_z) = (column(cells.end_x() - 1), column(cells.end_z() - 1));
        let columns = Area::between(column(cells.x), column(cells.z), last_x + 1, last_z + 1);
        let tops = |chunk: &Chunk| -> Vec<_> {
            let blocks = ChunkArea::single(chunk.pos).blocks();
            let near = blocks.coarsen(step).intersection(cells).tiles(1, 1);
            let inside = near.filter(|cell| blocks.contains(column(cell.x), column(cell.z)));
            let top = |cell: Area| self.top_solid(chunk, column(cell.x), column(cell.z));
            inside.filter_map(|cell| Some((cells.index(cell.x, cell.z)?, top(cell)))).collect()
        };
        let mut heights = vec![-1; cells.len()];
        let chunks = columns.chunks().intersection(self.border().chunks());
        if !chunks.is_empty() {
            self.chunks(chunks)?.stage(Stage::Terrain).in_strips().run(tops, |_, tops| {
                tops.into_iter().for_each(|(place, y)| heights[place] = y);
                Ok::<(), WorldError>(())
            })?;
        }
        Ok(heights)
    }

    fn top_solid(&self, chunk: &Chunk, x: i32, z: i32) -> i16 {
        let is_solid = |y: &i32| self.blocks.get(chunk.state(BlockPos::new(x, *y, z))).material.is_solid();
        (0..chunk.layers()).rfind(is_solid).unwrap_or(-1) as i16
    }
}
