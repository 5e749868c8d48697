//! From Java 1.18 a jigsaw structure reads its biome in the middle of its first piece, which depends on the template
//! and the rotation that its chunk's RNG picks.

use worldloom_layers::BiomeSet;
use worldloom_levelsource::LargeFeature;
use worldloom_model::{Area, Biome, BlockPos, ChunkPos, Height, QuartPos, Scale};
use worldloom_noise::JavaRandom;

use super::attempt_world::AttemptWorld;

/// The first pieces of a kind.
#[derive(Debug)]
pub(super) struct Jigsaw {
    pub(super) level: StartHeight,
    /// The block of the template, along x and z, that is put on the chunk's corner.
    pub(super) anchor: [i32; 2],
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
    pub(super) biomes: Homes,
    /// The weight, width and depth of each template.
    pub(super) templates: &'static [(i32, i32, i32)],
}

/// The biomes in which a structure may stand.
#[derive(Clone, Copy, Debug)]
pub(super) enum Homes {
    Only(BiomeSet),
    AllBut(BiomeSet),
}

impl Homes {
    fn set(self) -> BiomeSet {
        match self {
            Self::Only(biomes) => biomes,
            Self::AllBut(others) => !others,
        }
    }

    pub(super) fn contains(self, biome: Biome) -> bool {
        self.set().contains(biome)
    }

    pub(super) fn overlap(self, biomes: BiomeSet) -> bool {
        !(self.set() & biomes).is_empty()
    }
}

impl JigsawStyle {
    /// The place of a random template among the style's.
    pub(super) fn draw(&self, random: &mut JavaRandom) -> usize {
        let mut left = random.next_int(self.templates.iter().map(|template| template.0).sum());
        let drawn = self.templates.iter().position(|(weight, ..)| {
            left -= weight;
            left < 0
        });
        drawn.unwrap_or_default()
    }
}

impl Jigsaw {
    pub(super) fn admits(&self, trial: &AttemptWorld, chunk: ChunkPos) -> bool {
        let random = LargeFeature::new(trial.seed).random(chunk);
        let middles: Vec<_> = (0..self.styles.len()).map(|it| self.first_piece(it, random.clone(), chunk)).collect();
        let y = Height::At(middles[0].y);
        let cells: Vec<_> = middles.iter().map(|middle| QuartPos::new(middle.x >> 2, middle.z >> 2)).collect();
        if cells.iter().all(|cell| *cell == cells[0]) {
            let biome = trial.biomes.at(Scale::Quart, cells[0].x, cells[0].z, y);
            return self.styles.iter().any(|style| style.biomes.contains(biome));
        }
        // The cells lie close together, and one patch of biomes costs less than two separate lookups.
        let corner = cells.iter().fold(cells[0], |least, cell| QuartPos::new(least.x.min(cell.x), least.z.min(cell.z)));
        let (patch, mut biomes) = (Area::new(corner.x, corner.z, 4, 4), [Biome::OCEAN; 16]);
        trial.biomes.fill(Scale::Quart, patch, y, &mut biomes);
        let suits = |(style, cell): (&JigsawStyle, QuartPos)| {
            patch.index(cell.x, cell.z).is_some_and(|at| style.biomes.contains(biomes[at]))
        };
        self.styles.iter().zip(cells).any(suits)
    }

    /// The middle of a style's first piece, at the structure's height. `random` is the chunk's.
    pub(super) fn first_piece(&self, style: usize, mut random: JavaRandom, chunk: ChunkPos) -> BlockPos {
        let y = match self.level {
            StartHeight::At(y) => y,
            StartHeight::Drawn { lowest, count } => lowest + random.next_int(count),
        };
        let clockwise_turns = random.next_int(4);
        let style = &self.styles[style];
        let (_, width, depth) = style.templates[style.draw(&mut random)];
        let size = [width, depth];
        // The sum of the box's two ends, from the chunk's corner.
        let [east, south] = [0, 1].map(|axis| size[axis] - 1 - 2 * self.anchor[axis]);
        let [x, z] = [[east, south], [-south, east], [-east, -south], [south, -east]][clockwise_turns as usize];
        // PARITY: halving rounds toward zero.
        BlockPos::new((chunk.x * 32 + x) / 2, y, (chunk.z * 32 + z) / 2)
    }
}
