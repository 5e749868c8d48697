//! The blocks that come with a block entity.

use worldloom_model::Game;

use super::catalogue::BlockType::{self, *};
use super::family::Family;

/// The families that no longer have a block entity, each with the release that dropped it.
const DROPPED: [(Family, Game); 1] = [(Family::Bed, Game::java(26, 2, 0))];

impl BlockType {
    /// Whether a release has dropped the block's [entity](Self::block_entity).
    pub fn lost_entity_by(self, game: Game) -> bool {
        DROPPED.iter().any(|&(family, dropped)| self.family() == family && game.since(dropped))
    }

    /// The `id` of the block entity that the block has, such as `minecraft:mob_spawner`.
    pub fn block_entity(self) -> Option<&'static str> {
        Some(match self {
            FURNACE
            | TRAPPED_CHEST
            | ENDER_CHEST
            | JUKEBOX
            | DISPENSER
            | DROPPER
            | CREAKING_HEART
            | BREWING_STAND
            | ENCHANTING_TABLE
            | END_PORTAL
            | BEACON
            | DAYLIGHT_DETECTOR
            | HOPPER
            | COMPARATOR
            | STRUCTURE_BLOCK
            | END_GATEWAY
            | CONDUIT
            | BARREL
            | SMOKER
            | BLAST_FURNACE
            | LECTERN
            | BELL
            | JIGSAW
            | SCULK_SENSOR
            | CALIBRATED_SCULK_SENSOR
            | SCULK_CATALYST
            | SCULK_SHRIEKER
            | CHISELED_BOOKSHELF
            | DECORATED_POT
            | CRAFTER
            | TRIAL_SPAWNER
            | VAULT
            | TEST_BLOCK
            | TEST_INSTANCE_BLOCK
            | POTENT_SULFUR => self.name(),
            SPAWNER => "minecraft:mob_spawner",
            COMMAND_BLOCK | CHAIN_COMMAND_BLOCK | REPEATING_COMMAND_BLOCK => "minecraft:command_block",
            CAMPFIRE | SOUL_CAMPFIRE => "minecraft:campfire",
            BEE_NEST | BEEHIVE => "minecraft:beehive",
            SUSPICIOUS_SAND | SUSPICIOUS_GRAVEL => "minecraft:brushable_block",
            _ => match self.family() {
                Family::Chest => "minecraft:chest",
                Family::Sign | Family::WallSign => "minecraft:sign",
                Family::HangingSign => "minecraft:hanging_sign",
                Family::Banner | Family::WallBanner => "minecraft:banner",
                Family::Skull => "minecraft:skull",
                Family::Bed => "minecraft:bed",
                Family::Shelf => "minecraft:shelf",
                Family::Statue => "minecraft:copper_golem_statue",
                Family::Translucent if self.name().ends_with("shulker_box") => "minecraft:shulker_box",
                _ => return None,
            },
        })
    }

    /// Whether the block's entity is a container that can be given a loot table.
    pub fn holds_loot(self) -> bool {
        matches!(self, BARREL | DISPENSER | DROPPER | HOPPER | CRAFTER | DECORATED_POT)
            || self.family() == Family::Chest
            || self.block_entity() == Some("minecraft:shulker_box")
    }
}
