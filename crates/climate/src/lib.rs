#![doc = include_str!("../README.md")]

mod boxes;
mod channel;
mod end;
mod estimate;
mod field;
mod grid;
mod nether;
mod overworld;
mod spline;
mod versions;
mod zoom;

use std::sync::Arc;

pub use boxes::{BiomeBox, BiomeBoxes, SearchTree};
pub use channel::{Channel, Climate, Span};
pub use end::End;
pub use field::Field;
pub use nether::{Nether, Prototype};
pub use overworld::{BiomeFilter, ChannelBound, Columns, Overworld};
pub use spline::{fold_land_offset, land_offset};
pub use versions::{Evidence, evidence, releases};
pub use worldloom_model::{
    Area, Biome, BiomeSource, BlockPos, Dimension, Game, Height, QuartPos, Scale, WorldOptions, WorldType,
};
pub use worldloom_noise::simd::Isa;
pub use zoom::{Zoom, ZoomCell};

/// The biomes of one dimension, or `None` where the game has layers or only one biome.
///
/// A coarse cell is one quart: the one at its centre in the overworld, and at its north-west corner elsewhere.
pub fn biome_source(options: &WorldOptions, dimension: Dimension) -> Option<Arc<dyn BiomeSource>> {
    biome_source_with(options, dimension, Isa::detect())
}

/// [`biome_source`] with a chosen instruction set.
pub fn biome_source_with(options: &WorldOptions, dimension: Dimension, isa: Isa) -> Option<Arc<dyn BiomeSource>> {
    Some(match dimension {
        Dimension::Overworld => Arc::new(Overworld::new(options)?.with_isa(isa)),
        Dimension::Nether => Arc::new(Nether::new(options)?.with_isa(isa)),
        Dimension::End => Arc::new(End::new(options)?.with_isa(isa)),
    })
}

/// Every biome that [`biome_source`] can give in a game, by id.
pub fn biomes(game: Game, dimension: Dimension) -> Option<Vec<Biome>> {
    evidence(game, dimension)?;
    let mut biomes: Vec<_> = match dimension {
        Dimension::Overworld => BiomeBoxes::of(game)?.all().iter().map(|it| it.biome).collect(),
        Dimension::Nether => Nether::PROTOTYPES.map(|it| it.biome).to_vec(),
        Dimension::End => {
            vec![
                Biome::THE_END,
                Biome::SMALL_END_ISLANDS,
                Biome::END_MIDLANDS,
                Biome::END_HIGHLANDS,
                Biome::END_BARRENS,
            ]
        }
    };
    biomes.sort_unstable();
    biomes.dedup();
    Some(biomes)
}
