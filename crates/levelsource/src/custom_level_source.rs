//! An overworld whose shape comes from a heightmap image.

use std::sync::Arc;

use worldloom_model::{Area, Block, BlockPos, Chunk, ChunkArea, ChunkPos, Stage};
use worldloom_noise::{JavaRandom, PerlinNoise};

use crate::biome_surface::BiomeSurfaces;
use crate::carver::Carver;
use crate::edge::SEA_FLOOR;
use crate::ground::{BlockBiomes, Ground, HEIGHT, below, settle_heights};
use crate::surface::Surface;
use crate::{ChunkSource, SourceSettings};

/// A height for each column of a rectangle that is centred on the origin. A height of `n` fills y 0 to `n - 1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeightGrid {
    area: Area,
    heights: Arc<[u8]>,
}

/// Heights that do not make a [`HeightGrid`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what the fields are")]
pub enum HeightGridError {
    #[error("there are {len} heights, which is not {width} × {depth}\nhint: give one height for each column")]
    WrongSize { len: usize, width: u32, depth: u32 },
    #[error(
        "the height in column {column} of row {row} is {height}, but terrain is at most {HEIGHT} high\n\
         hint: scale the heights down"
    )]
    TooHigh { column: usize, row: usize, height: u8 },
}

impl HeightGrid {
    /// The greatest height.
    pub const MAX: u8 = HEIGHT as u8;

    /// Takes rows from north to south, each from west to east. The north-west corner is (-width / 2, -depth / 2).
    pub fn new(width: u32, depth: u32, heights: Vec<u8>) -> Result<Self, HeightGridError> {
        if heights.len() as u64 != u64::from(width) * u64::from(depth) {
            return Err(HeightGridError::WrongSize { len: heights.len(), width, depth });
        }
        if let Some(at) = heights.iter().position(|height| *height > Self::MAX) {
            let (column, row) = (at % width as usize, at / width as usize);
            return Err(HeightGridError::TooHigh { column, row, height: heights[at] });
        }
        Ok(Self {
            area: Area::new(-((width / 2) as i32), -((depth / 2) as i32), width, depth),
            heights: heights.into(),
        })
    }

    /// The grid's heights, z outer and x inner.
    pub fn heights(&self) -> &[u8] {
        &self.heights
    }

    /// The area of blocks that the grid covers.
    pub fn area(&self) -> Area {
        self.area
    }

    /// The height of the column at (x, z), if the grid covers it.
    pub fn at(&self, x: i32, z: i32) -> Option<u8> {
        self.area.index(x, z).map(|index| self.heights[index])
    }

    /// The heights of a chunk's columns, with `outside` for those that the grid does not cover.
    fn of(&self, pos: ChunkPos, outside: u8) -> [u8; 256] {
        std::array::from_fn(|column| {
            let at = pos.block(column as i32 & 15, 0, column as i32 >> 4);
            self.at(at.x, at.z).unwrap_or(outside)
        })
    }
}

/// An overworld with given heights of ground and water, and the usual soil, bedrock, caves and canyons.
///
/// Where no ground is given there is a plain ocean, and where no water is given it stands at the sea's level.
pub struct CustomLevelSource {
    settings: SourceSettings,
    ground: HeightGrid,
    water: Option<HeightGrid>,
    surface: ReleaseSurface,
    carvers: Vec<Carver>,
}

/// The surface pass of the world's release.
enum ReleaseSurface {
    Early(Surface),
    ByBiome(Box<BiomeSurfaces>),
}

impl CustomLevelSource {
    /// The chunk source of a world with these ground and water heights. The two grids need not be of one size.
    pub fn new(settings: &SourceSettings, ground: HeightGrid, water: Option<HeightGrid>) -> Self {
        let random = &mut JavaRandom::new(settings.options.seed);
        let surface = if settings.rules().land_height > HEIGHT {
            ReleaseSurface::ByBiome(Box::new(BiomeSurfaces::new(settings, random, Block::WATER)))
        } else {
            let depth = PerlinNoise::new(random, 4, settings.rules().coordinates);
            ReleaseSurface::Early(Surface { depth, beaches: None, bedrock: true })
        };
        Self { settings: settings.clone(), ground, water, surface, carvers: Carver::overworld(settings) }
    }

    fn ground<const BYTES: usize>(&self, pos: ChunkPos) -> Ground<BYTES> {
        let mut ground = Ground { sea: self.water_heights(pos), ..Ground::sea(0) };
        for (rock, height) in ground.rock.iter_mut().zip(self.ground_heights(pos)) {
            rock[..16].copy_from_slice(&below(height.into()).to_le_bytes());
        }
        ground
    }

    /// The ground heights of a chunk, each at least 1: the lowest layer is bedrock whatever the image says.
    fn ground_heights(&self, pos: ChunkPos) -> [u8; 256] {
        self.ground.of(pos, SEA_FLOOR).map(|height| height.max(1))
    }

    fn water_heights(&self, pos: ChunkPos) -> [u8; 256] {
        let sea_level = self.settings.rules().sea_level;
        self.water.as_ref().map_or([sea_level; 256], |water| water.of(pos, sea_level))
    }
}

impl ChunkSource for CustomLevelSource {
    fn canyons(&self, area: ChunkArea) -> Option<Vec<(ChunkPos, BlockPos)>> {
        self.carvers.iter().find_map(|carver| carver.canyons(area))
    }

    fn create(&self, area: ChunkArea, stage: Stage) -> Vec<Chunk> {
        let biomes = BlockBiomes::new(&self.settings, area);
        let create = |pos| match &self.surface {
            ReleaseSurface::Early(surface) => {
                surface.build(&self.settings, pos, &self.ground(pos), biomes.of(pos), None)
            }
            ReleaseSurface::ByBiome(surface) => surface.build(&self.settings, pos, &self.ground(pos), biomes.of(pos)),
        };
        let mut chunks: Vec<_> = area.positions().map(create).collect();
        for carver in self.carvers.iter().filter(|_| stage != Stage::Terrain) {
            carver.carve(&self.settings, area, &mut chunks);
        }
        chunks.iter_mut().for_each(|chunk| settle_heights(chunk, &self.settings.blocks));
        chunks
    }
}
