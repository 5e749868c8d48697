//! The biomes of Minecraft from 1.18, in Java and in Bedrock, and those of Java's Nether from 1.16 and End from 1.9.
//!
//! ```
//! use worldloom_climate::{Area, Biome, Dimension, Height, Scale, WorldOptions, biome_source};
//!
//! let options = WorldOptions::new("java-1.21".parse()?, 262);
//! let source = biome_source(&options, Dimension::Overworld).expect("1.21 places biomes by climate");
//! let map = source.area(Scale::Quart, Area::around(0, 0, 64), Height::Surface);
//! assert!(map.contains(&Biome::MUSHROOM_FIELDS));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Overworld`], [`Nether`] and [`End`] also give the readings behind a biome. [`BiomeBoxes`] holds the rules that turn
//! a [`Climate`] into one, and [`BiomeFilter`] searches many seeds.

mod boxes;
mod channel;
mod end;
mod estimate;
mod grid;
mod nether;
mod overworld;
mod spline;
mod versions;
mod zoom;

use std::sync::Arc;

pub use boxes::{BiomeBox, BiomeBoxes};
pub use channel::{Channel, Climate, Span};
pub use end::End;
pub use nether::{Nether, Prototype};
pub use overworld::{BiomeFilter, ChannelBound, Overworld};
pub use spline::land_offset;
pub use versions::{Evidence, evidence, releases};
pub use worldloom_model::{
    Area, Biome, BiomeSource, BlockPos, Dimension, Game, Height, QuartPos, Scale, WorldOptions, WorldType,
};
pub use worldloom_noise::simd::Isa;
pub use zoom::Zoom;

/// The biomes of one dimension, or `None` where the game has layers or only one biome.
///
/// A coarse cell is one quart: the one at its centre in the overworld, and at its north-west corner elsewhere.
pub fn biome_source(options: &WorldOptions, dimension: Dimension) -> Option<Arc<dyn BiomeSource>> {
    biome_source_with(options, dimension, Isa::detect())
}

/// [`biome_source`], worked out with the given code.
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
