//! The overworld's surface pass: each biome's soil, Beta's beaches, and the bedrock floor.

use std::cell::OnceCell;

use worldloom_model::{Biome, Block, Chunk, ChunkPos};
use worldloom_noise::simd::Isa;
use worldloom_noise::{Axis, JavaRandom, PerlinNoise};

use crate::SourceSettings;
use crate::draws::{may_redraw, skip, surface_random};
use crate::frost::{self, FREEZING, FrostMap};
use crate::ground::{Ground, HEIGHT, below};
use crate::soil::{Floor, Soil, SoilPass, SurfaceBlocks};

/// A value for each column of a chunk, z outer and x inner.
pub(crate) struct ColumnNoise([f64; 256]);

impl ColumnNoise {
    /// PARITY: unless it is `flat`, the game passes z in the place of y, and so takes the path that reuses a cell's edges.
    fn new(settings: &SourceSettings, noise: &PerlinNoise, pos: ChunkPos, step: f64, flat: bool) -> Self {
        let corner = [pos.x * 16, pos.z * 16];
        if settings.shortcuts() {
            return settings.vectorised(
                #[inline(always)]
                || Self(if flat { noise.flat_sheet(corner, step) } else { noise.upright_sheet(corner, step) }),
            );
        }
        let ([x, z], mut values) = (corner.map(|origin| Axis::new(origin, 16, step)), [0.0; 256]);
        if flat {
            noise.fill_2d(x, z, &mut values)
        } else {
            noise.fill_3d(x, z, Axis::new(0, 1, step), &mut values)
        }
        Self(std::array::from_fn(|column| values[column % 16 * 16 + column / 16]))
    }

    /// The noise that decides how deep the soil is.
    pub(crate) fn depths(settings: &SourceSettings, noise: &PerlinNoise, pos: ChunkPos) -> Self {
        Self::new(settings, noise, pos, 1.0 / 16.0, false)
    }

    /// The noise that decides where shores are of sand.
    pub(crate) fn sand(settings: &SourceSettings, noise: &PerlinNoise, pos: ChunkPos) -> Self {
        Self::new(settings, noise, pos, 1.0 / 32.0, false)
    }

    /// The noise that decides where shores are of gravel.
    pub(crate) fn gravel(settings: &SourceSettings, noise: &PerlinNoise, pos: ChunkPos) -> Self {
        Self::new(settings, noise, pos, 1.0 / 32.0, true)
    }

    /// Whether the noise, plus a small random number, is above `threshold`.
    #[inline(always)]
    pub(crate) fn exceeds(&self, column: usize, threshold: f64, random: &mut JavaRandom) -> bool {
        self.0[column] + random.next_double() * 0.2 > threshold
    }

    /// The depth of a column's soil.
    #[inline(always)]
    pub(crate) fn depth(&self, column: usize, random: &mut JavaRandom) -> i32 {
        (self.0[column] / 3.0 + 3.0 + random.next_double() * 0.25) as i32
    }
}

/// The noises of the overworld's surface.
pub(crate) struct Surface {
    pub(crate) depth: PerlinNoise,
    /// Beta has beaches by noise, where later games have a biome.
    pub(crate) beaches: Option<PerlinNoise>,
    /// Whether the world has a bedrock floor.
    pub(crate) bedrock: bool,
}

impl Surface {
    /// The chunk of this shape, with its surface blocks. Its heightmap is an upper bound.
    pub(crate) fn build(
        &self,
        settings: &SourceSettings,
        pos: ChunkPos,
        ground: &Ground,
        biomes: [Biome; 256],
        frost: Option<&FrostMap>,
    ) -> Chunk {
        settings.vectorised(
            #[inline(always)]
            || {
                let mut chunk = ground.to_chunk(pos, Block::STONE, Block::WATER);
                chunk.biomes = biomes;
                if let Some(frost) = frost {
                    frost.note_exceptions(&mut chunk);
                }
                self.cover(settings, ground, &mut chunk);
                chunk
            },
        )
    }

    #[inline(always)]
    fn cover(&self, settings: &SourceSettings, ground: &Ground, chunk: &mut Chunk) {
        /// A bound on the RNG steps. Each column takes three doubles, a roll for each layer, and a depth for each of at
        /// most four beds of sandstone.
        const MOST_DRAWS: usize = 256 * (6 + HEIGHT as usize + 4);
        let rules = settings.rules();
        let (base, spread) = if self.bedrock { rules.bedrock } else { (-1, 1) };
        let (pos, biomes) = (chunk.pos, chunk.biomes);
        let mut random = surface_random(pos);
        let jumps = matches!(settings.isa, Isa::Vector(level) if spread.count_ones() == 1 || !may_redraw(level, &random, MOST_DRAWS));
        let depths = ColumnNoise::depths(settings, &self.depth, pos);
        // Most chunks have no shore, and need neither noise.
        let (sand, gravel) = (OnceCell::new(), OnceCell::new());
        let shore_heights = below(u32::from(rules.sea_level) + 2) & !below(u32::from(rules.sea_level) - 4);
        let exceptions = chunk.handover.frost_exceptions;
        let mut pass = SoilPass::new(chunk, ground, if jumps { settings.isa } else { Isa::Scalar });
        for (column, biome) in biomes.iter().enumerate() {
            let (biome, rock) = (settings.biomes.get(*biome), ground.rock(column));
            let cover = SurfaceBlocks { top: biome.top, filler: biome.filler };
            let mut shore = cover;
            if let Some(noise) = &self.beaches {
                let (mut for_sand, mut for_gravel) = (random.clone(), random.clone());
                skip(&mut for_gravel, 2);
                skip(&mut random, 4);
                if !jumps || rock & !(rock >> 1) & shore_heights != 0 {
                    if sand.get_or_init(|| ColumnNoise::sand(settings, noise, pos)).exceeds(column, 0.0, &mut for_sand)
                    {
                        shore = SurfaceBlocks::of(Block::SAND);
                    } else if gravel.get_or_init(|| ColumnNoise::gravel(settings, noise, pos)).exceeds(
                        column,
                        3.0,
                        &mut for_gravel,
                    ) {
                        shore = SurfaceBlocks { top: Block::AIR, filler: Block::GRAVEL };
                    }
                }
            }
            let is_cold = (biome.temperature < FREEZING) != frost::is_exception(&exceptions, column);
            let soil = Soil {
                cover,
                shore,
                depth: depths.depth(column, &mut random),
                rock: Block::STONE,
                puddle: if self.beaches.is_none() && is_cold { Block::ICE } else { Block::WATER },
                // Without a sea, soil lies at every height as it does on dry land.
                sea_level: ground.sea[column].into(),
                wild_wart: false,
            };
            pass.lay(column, soil, &Floor { base, spread }, &mut random);
        }
        pass.finish(Floor { base, spread });
        chunk.heights.iter_mut().for_each(|height| *height = (*height).max((base + spread) as u16));
    }
}
