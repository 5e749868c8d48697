//! The types that most mods need, from all the crates under this one: `use worldloom_world::prelude::*`.

pub use worldloom_decorator::loot::{Loot, LootTable};
pub use worldloom_decorator::{
    BiomeDecorator, Choice, Decorator, Depth, Feature, Pick, Row, Spot, Tries, Variety, features, trees,
};
pub use worldloom_layers::{Around, BiomeSet, CellRng, NewBiome};
pub use worldloom_levelsource::{ChunkSource, Level, SourceSettings};
pub use worldloom_model::{
    Area, Biome, Block, BlockDef, BlockKind, BlockPos, Chunk, ChunkArea, ChunkPos, Dimension, Game, Height, Item,
    Material, MobCategory, MobSpawn, Scale, Stage,
};
pub use worldloom_noise::{ImprovedNoise, JavaRandom};
pub use worldloom_structures::{
    Canvas, Doorway, Drawn, Facing, Frame, Layout, PieceWeight, Plan, Site, StructureFeature, StructurePiece,
    StructureStart, start_rule,
};

pub use crate::{Export, Pack, Parts, World, WorldBuilder, WorldError};
