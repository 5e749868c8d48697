//! The overworld's surface pass from Java 1.7, in which each biome covers its own columns.

mod column;
mod mesa;
mod topsoil;

use worldloom_model::{Biome, BiomeDef, Block, Chunk, ChunkPos, SurfaceKind};
use worldloom_noise::{JavaRandom, PerlinSimplexNoise};

use self::column::{BedrockRolls, SurfaceColumn};
use self::mesa::Mesa;
use self::topsoil::Topsoil;
use crate::ground::TallGround;
use crate::settings::TerrainRules;
use crate::soil::SurfaceBlocks;
use crate::{SourceSettings, plant_noise};

/// The noises of the surface, and the rules of the release.
pub(crate) struct BiomeSurfaces {
    noise: PerlinSimplexNoise,
    mesa: Mesa,
    sea: Block,
    rules: TerrainRules,
}

impl BiomeSurfaces {
    /// Seeds the surface noise from `random`. `sea` is the liquid of the oceans.
    pub(crate) fn new(settings: &SourceSettings, random: &mut JavaRandom, sea: Block) -> Self {
        let rules = settings.rules();
        // The simplex noise of Beta and of the consoles divides its step by 1.5, and Java's does not.
        let (step, falloff) = if rules.fine_surface_noise { (1.0 / 16.0, 1.0) } else { (1.5 / 16.0, 0.5) };
        let noise = PerlinSimplexNoise::new(random, 4, step, falloff);
        Self { noise, mesa: Mesa::new(settings.options.seed, &rules), sea, rules }
    }

    /// The chunk of this shape, with its surface blocks. Its heightmap is an upper bound.
    pub(crate) fn build(
        &self,
        settings: &SourceSettings,
        pos: ChunkPos,
        ground: &TallGround,
        biomes: [Biome; 256],
    ) -> Chunk {
        let xs: [f64; 256] = std::array::from_fn(|column| f64::from(pos.x * 16 + column as i32 % 16));
        let zs: [f64; 256] = std::array::from_fn(|column| f64::from(pos.z * 16 + column as i32 / 16));
        let mut noises = [0.0; 256];
        self.noise.fill(settings.isa, &xs, &zs, &mut noises);
        settings.vectorised(
            #[inline(always)]
            || {
                let mut chunk = ground.to_chunk(pos, Block::STONE, self.sea);
                chunk.biomes = biomes;
                let mut rolls = BedrockRolls::new(settings.isa, pos, &self.rules);
                for (index, (biome, noise)) in biomes.into_iter().zip(noises).enumerate() {
                    let column = SurfaceColumn::new(&mut chunk, ground, index, &mut rolls);
                    self.cover(column, biome, settings.biomes.get(biome), noise);
                }
                chunk
            },
        )
    }

    #[inline(always)]
    fn cover(&self, mut column: SurfaceColumn, biome: Biome, def: &BiomeDef, noise: f64) {
        let depth = (noise / 3.0 + 3.0 + column.first_draw() * 0.25) as i32;
        let usual = SurfaceBlocks { top: def.top, filler: def.filler };
        let blocks = match def.surface {
            SurfaceKind::Plain => usual,
            SurfaceKind::Swamp => {
                if self.rules.swamp_pools {
                    flood_swamp(&mut column);
                }
                usual
            }
            SurfaceKind::Mesa | SurfaceKind::WoodedMesa | SurfaceKind::MesaSpires => {
                return self.mesa.cover(column, def, noise, depth);
            }
            kind => {
                let blocks = patch(kind, usual, noise);
                column.note_top(biome, blocks.top);
                blocks
            }
        };
        column.cover(&mut Topsoil::new(blocks, depth, def.temperature, &self.rules));
    }
}

/// The blocks of a column in a biome whose surface comes in patches.
#[inline(always)]
fn patch(kind: SurfaceKind, usual: SurfaceBlocks, noise: f64) -> SurfaceBlocks {
    match kind {
        SurfaceKind::Gravelly if !(-1.0..=2.0).contains(&noise) => SurfaceBlocks::of(Block::GRAVEL),
        SurfaceKind::Gravelly | SurfaceKind::Stony if noise > 1.0 => SurfaceBlocks::of(Block::STONE),
        SurfaceKind::Podzol if noise > 1.75 => SurfaceBlocks { top: Block::COARSE_DIRT, ..usual },
        SurfaceKind::Podzol if noise > -0.95 => SurfaceBlocks { top: Block::PODZOL, ..usual },
        SurfaceKind::Shattered if noise > 1.75 => SurfaceBlocks::of(Block::STONE),
        SurfaceKind::Shattered if noise > -0.5 => SurfaceBlocks { top: Block::COARSE_DIRT, ..usual },
        _ => usual,
    }
}

/// Turns some of the ground at y 62 into pools, with lily pads at their edges.
fn flood_swamp(column: &mut SurfaceColumn) {
    const POOLS: i32 = 62;
    if column.height() != POOLS + 1 || column.holds(POOLS, Block::WATER) {
        return;
    }
    let pos = column.mirrored_pos();
    let noise = plant_noise(f64::from(pos.x) * 0.25, f64::from(pos.z) * 0.25);
    if noise > 0.0 {
        column.set(POOLS, Block::WATER);
        if noise < 0.12 {
            column.set(POOLS + 1, Block::LILY_PAD);
        }
    }
}
