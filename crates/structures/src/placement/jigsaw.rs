//! From Java 1.18 a jigsaw structure reads its biome in the middle of its first piece, which depends on the template
//! and the rotation that its chunk's RNG picks.

use worldloom_layers::BiomeSet;
use worldloom_levelsource::LargeFeature;
use worldloom_model::{Area, Biome, ChunkPos, Height, QuartPos, Scale};
use worldloom_noise::JavaRandom;

use super::attempt_world::AttemptWorld;

/// The first pieces of a kind.
#[derive(Debug)]
pub(super) struct Jigsaw {
    pub(super) level: StartHeight,
    /// The block of the template, along x and z, that is put on the chunk's corner.
    pub(super) anchor: [i32; 2],
    /// Reads one block further north-west where coordinates are positive, as cubiomes does for ancient cities.
    pub(super) skewed: bool,
    /// The styles. Each is tried with the same random numbers, and one that finds its biome is enough. Their middles
    /// lie within 12 blocks.
    pub(super) styles: &'static [JigsawStyle],
}

/// The height at which the biome is read.
#[derive(Clone, Copy, Debug)]
pub(super) enum StartHeight {
    At(i32),
    /// A random one of `count` heights, from `lowest` up.
    Drawn {
        lowest: i32,
        count: i32,
    },
}

#[derive(Debug)]
pub(super) struct JigsawStyle {
    pub(super) biomes: StyleBiomes,
    /// The weight, width and depth of each template.
    pub(super) templates: &'static [(i32, i32, i32)],
}

#[derive(Debug)]
pub(super) enum StyleBiomes {
    Only(BiomeSet),
    AllBut(Biome),
}

impl JigsawStyle {
    fn suits(&self, biome: Biome) -> bool {
        match self.biomes {
            StyleBiomes::Only(biomes) => biomes.contains(biome),
            StyleBiomes::AllBut(other) => biome != other,
        }
    }

    fn draw_size(&self, random: &mut JavaRandom) -> [i32; 2] {
        let mut left = random.next_int(self.templates.iter().map(|template| template.0).sum());
        let drawn = self.templates.iter().find(|(weight, ..)| {
            left -= weight;
            left < 0
        });
        drawn.map_or([1, 1], |&(_, width, depth)| [width, depth])
    }
}

impl Jigsaw {
    pub(super) fn admits(&self, trial: &AttemptWorld, chunk: ChunkPos) -> bool {
        let mut random = LargeFeature::new(trial.seed).random(chunk);
        let y = Height::At(match self.level {
            StartHeight::At(y) => y,
            StartHeight::Drawn { lowest, count } => lowest + random.next_int(count),
        });
        let turns = random.next_int(4);
        let cell = |style: &JigsawStyle| self.middle(chunk, turns, style.draw_size(&mut random.clone()));
        let cells: Vec<QuartPos> = self.styles.iter().map(cell).collect();
        if cells.iter().all(|cell| *cell == cells[0]) {
            let biome = trial.biomes.at(Scale::Quart, cells[0].x, cells[0].z, y);
            return self.styles.iter().any(|style| style.suits(biome));
        }
        // The cells lie close together, and one patch of biomes costs less than two separate lookups.
        let corner = cells.iter().fold(cells[0], |least, cell| QuartPos::new(least.x.min(cell.x), least.z.min(cell.z)));
        let (patch, mut biomes) = (Area::new(corner.x, corner.z, 4, 4), [Biome::OCEAN; 16]);
        trial.biomes.fill(Scale::Quart, patch, y, &mut biomes);
        let suits = |(style, cell): (&JigsawStyle, QuartPos)| {
            patch.index(cell.x, cell.z).is_some_and(|at| style.suits(biomes[at]))
        };
        self.styles.iter().zip(cells).any(suits)
    }

    /// The cell in the middle of a template after so many quarter turns clockwise.
    fn middle(&self, chunk: ChunkPos, turns: i32, size: [i32; 2]) -> QuartPos {
        // The sum of the box's two ends, from the chunk's corner.
        let [east, south] = [0, 1].map(|axis| size[axis] - 1 - 2 * self.anchor[axis]);
        let [x, z] = [[east, south], [-south, east], [-east, -south], [south, -east]][turns as usize];
        let cell = |chunk: i32, ends: i32, flipped: bool| {
            let skew = self.skewed && (chunk > 0 || chunk == 0 && flipped);
            // PARITY: halving rounds toward zero.
            ((chunk * 32 + ends - 2 * i32::from(skew)) / 2) >> 2
        };
        QuartPos::new(cell(chunk.x, x, matches!(turns, 1 | 2)), cell(chunk.z, z, matches!(turns, 2 | 3)))
    }
}
