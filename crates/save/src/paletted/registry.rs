//! What the names in a save stand for.

use std::collections::HashMap;
use std::sync::LazyLock;

use worldloom_model::{Biome, Block};

/// Gives meaning to the names in a chunk of Java 1.13 or later. The chunk keeps the names of its states in any case.
pub trait Registry {
    /// The block that stands for a state, such as `minecraft:oak_log[axis=y]`.
    fn block(&self, state: &str) -> Block {
        match state.split('[').next().unwrap_or_default() {
            "minecraft:air" | "minecraft:cave_air" | "minecraft:void_air" => Block::AIR,
            "minecraft:water" | "minecraft:bubble_column" => Block::WATER,
            "minecraft:lava" => Block::LAVA,
            _ => Block::STONE,
        }
    }

    /// The biome of an id, such as `minecraft:plains`. `None` gives [`UNSET_BIOME`](crate::UNSET_BIOME).
    fn biome(&self, id: &str) -> Option<Biome> {
        static BY_NAME: LazyLock<HashMap<&str, Biome>> = LazyLock::new(|| {
            Biome::ALL.iter().flat_map(|biome| biome.names().iter().map(|name| (*name, *biome))).collect()
        });
        BY_NAME.get(id.strip_prefix("minecraft:")?).copied()
    }
}

/// Knows the game's own biomes. Of the blocks it tells only air, water and lava apart, and calls the rest stone.
#[derive(Clone, Copy, Debug)]
pub struct StockRegistry;

impl Registry for StockRegistry {}
