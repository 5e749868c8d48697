//! The tests that an attempt must pass.

use std::f64::consts::TAU;
use std::sync::Arc;

use worldloom_layers::BiomeSet;
use worldloom_levelsource::LargeFeature;
use worldloom_model::{Area, Biome, BiomeSource, ChunkArea, ChunkPos, Dimension, Height, Scale};

use super::attempt_world::AttemptWorld;
use super::jigsaw::Jigsaw;
use super::scatter::OUTPOST_CLEARANCE;
use super::{Placement, end_city, strongholds};
use crate::start_rule::console_stronghold;
use crate::{Site, stock};

/// Where in a chunk one biome is read.
#[derive(Clone, Copy, Debug)]
pub(super) enum BiomeProbe {
    /// The block this far east and south of the corner.
    Block(i32),
    /// The 1:4 cell in the middle, where biomes do not vary with height.
    Middle,
    /// The 1:4 cell of the block this far east and south of the corner, at this height.
    Cell(i32, i32),
    /// The 1:4 cell in the middle of the north edge, at this height.
    NorthEdge(i32),
    /// The 1:4 cell of a random column, picked with the chunk's RNG.
    Drawn,
}

impl BiomeProbe {
    fn read(self, AttemptWorld { seed, biomes, .. }: &AttemptWorld, chunk: ChunkPos) -> Biome {
        let cell = |x: i32, z: i32, y| biomes.at(Scale::Quart, chunk.x * 4 + x / 4, chunk.z * 4 + z / 4, y);
        match self {
            Self::Block(at) => biomes.at(Scale::Block, chunk.x * 16 + at, chunk.z * 16 + at, Height::Surface),
            Self::Middle => cell(8, 8, Height::Surface),
            Self::Cell(at, y) => cell(at, at, Height::At(y)),
            Self::NorthEdge(y) => cell(8, 0, Height::At(y)),
            Self::Drawn => {
                let mut random = LargeFeature::new(*seed).random(chunk);
                cell(random.next_int(16), random.next_int(16), Height::Surface)
            }
        }
    }
}

/// One test of an attempt.
#[derive(Clone, Copy, Debug)]
pub(super) enum Gate {
    In(BiomeProbe, BiomeSet),
    Outside(BiomeProbe, BiomeSet),
    /// Every 1:4 cell within `radius` blocks of the block `centre` east and south of the chunk's corner.
    Amid {
        centre: i32,
        radius: u32,
        y: Height,
        biomes: BiomeSet,
    },
    /// No 1:4 cell within `radius` blocks of the chunk's middle.
    Apart {
        radius: u32,
        biomes: BiomeSet,
    },
    /// The biome in the chunk's middle must be in one of the sets, and fill every 1:4 cell within that set's radius.
    AmidOne(&'static [(BiomeSet, u32)]),
    /// The biome in the middle of the first jigsaw piece must suit the structure.
    Jigsaw(&'static Jigsaw),
    /// Up to Java 1.9 a village's roads and houses keep to these biomes, and one with too few houses is not built.
    VillageFits(BiomeSet),
    NoVillageNear,
    /// No monument starts in the 10×10 chunks about this one's north-west corner.
    NoMonumentNear,
    /// A console's stronghold lies where the first biome search can have put it.
    FirstSearch,
    /// From Java 1.18 three in five attempts try to be bastions, and all others are fortresses.
    Bastion {
        wanted: bool,
        piece: &'static Jigsaw,
    },
    EndGround,
}

impl Gate {
    pub(super) fn admits(&self, trial: &AttemptWorld, chunk: ChunkPos) -> bool {
        let AttemptWorld { options, seed, biomes: source } = *trial;
        let around = |at: i32, radius| Area::new(chunk.x * 16 + at, chunk.z * 16 + at, 1, 1).grow(radius).coarsen(4);
        match *self {
            Self::In(probe, biomes) => biomes.contains(probe.read(trial, chunk)),
            Self::Outside(probe, biomes) => !biomes.contains(probe.read(trial, chunk)),
            Self::Amid { centre, radius, y, biomes } => {
                source.area(Scale::Quart, around(centre, radius), y).into_iter().all(|biome| biomes.contains(biome))
            }
            Self::Apart { radius, biomes } => {
                Self::Amid { centre: 8, radius, y: Height::Surface, biomes: !biomes }.admits(trial, chunk)
            }
            Self::AmidOne(radii) => {
                let middle = BiomeProbe::Middle.read(trial, chunk);
                radii.iter().find(|(biomes, _)| biomes.contains(middle)).is_some_and(|&(_, radius)| {
                    source.area(Scale::Quart, around(8, radius), Height::Surface).into_iter().all(|it| it == middle)
                })
            }
            Self::Jigsaw(jigsaw) => jigsaw.admits(trial, chunk),
            Self::VillageFits(biomes) => {
                let area = around(8, VillageBiomes::REACH);
                let suits = source.area(Scale::Quart, area, Height::Surface).into_iter().map(|it| biomes.contains(it));
                let plots = Arc::new(VillageBiomes { area, suits: suits.collect() });
                stock::village_is_built(&Site::new(&trial.seeded_options(), Dimension::Overworld, plots), chunk)
            }
            Self::NoVillageNear => Placement::of(options, Dimension::Overworld, "village").is_none_or(|villages| {
                villages.starts(seed, source, ChunkArea::single(chunk).grow(OUTPOST_CLEARANCE)).is_empty()
            }),
            Self::NoMonumentNear => Placement::of(options, Dimension::Overworld, "monument").is_none_or(|monuments| {
                monuments.starts(seed, source, ChunkArea::new(chunk.x, chunk.z, 0, 0).grow(5)).is_empty()
            }),
            Self::FirstSearch => {
                let width = options.size.chunks(Dimension::Overworld);
                let first = console_stronghold(seed, width, TAU, |centre, _| Some(centre));
                ChunkArea::single(first).grow(strongholds::SEARCH / 16).contains(chunk)
            }
            Self::Bastion { wanted, piece } => {
                wanted == (LargeFeature::new(seed).random(chunk).next_int(5) >= 2 && piece.admits(trial, chunk))
            }
            Self::EndGround => end_city::has_ground(&trial.seeded_options(), chunk),
        }
    }

    pub(super) fn needed_biomes(&self) -> Option<BiomeSet> {
        match *self {
            Self::In(BiomeProbe::Block(_) | BiomeProbe::Middle, biomes) => Some(biomes),
            Self::AmidOne(radii) => Some(radii.iter().fold(BiomeSet::EMPTY, |all, (biomes, _)| all | *biomes)),
            Self::Amid { centre: 8, y: Height::Surface, biomes, .. } => Some(biomes),
            _ => None,
        }
    }
}

/// A stand-in biome source around a village: plains wherever it may build, and ocean elsewhere.
struct VillageBiomes {
    area: Area,
    suits: Vec<bool>,
}

impl VillageBiomes {
    /// How far a village reads biomes, in blocks. Its last road may begin 112 blocks out and be 35 long, and looks 21
    /// blocks around its middle.
    const REACH: u32 = 168;
}

impl BiomeSource for VillageBiomes {
    /// The scale is ignored, since a layout asks for single blocks only to choose its materials.
    fn fill(&self, _: Scale, area: Area, _: Height, out: &mut [Biome]) {
        for (z, row) in (area.z..).zip(out.chunks_mut(area.width.max(1) as usize)) {
            for (x, cell) in (area.x..).zip(row) {
                let suits = self.area.index(x, z).is_some_and(|index| self.suits[index]);
                *cell = if suits { Biome::PLAINS } else { Biome::OCEAN };
            }
        }
    }
}
