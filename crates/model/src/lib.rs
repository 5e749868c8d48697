#![doc = include_str!("../README.md")]

mod area;
mod biome;
mod biome_source;
mod biome_table;
mod block;
mod block_table;
mod block_variants;
mod chunk;
mod entity;
mod game;
mod item;
mod mobs;
mod names;
mod options;
mod pos;
mod seed;
mod structure;
mod tag;

pub use area::{Area, BoundingBox, ChunkArea};
pub use biome::Biome;
pub use biome_source::{BiomeSource, Height, Scale};
pub use biome_table::{BiomeDef, BiomeTable};
pub use block::Block;
pub use block_table::{BlockDef, BlockTable, Material};
pub use chunk::{Chunk, Light, Nibbles};
pub use entity::{BlockEntity, BlockEntityKind, Entity, ScheduledTick};
pub use game::{Edition, Game, GameError};
pub use item::{Enchantment, Inventory, Item, ItemStack};
pub use mobs::{MobCategory, MobSpawn};
pub use names::{Collision, UnknownName, same_name};
pub use options::{BiomeScale, Dimension, DrawOrder, Platform, Stage, WorldOptions, WorldSize, WorldType};
pub use pos::{BlockPos, ChunkPos, QuartPos, RegionPos};
pub use seed::{SeedReading, TypedSeed};
pub use structure::{PieceRecord, StructureRecord};
pub use tag::{Compound, Tag};
