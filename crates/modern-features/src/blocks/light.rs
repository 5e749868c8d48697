//! The light that blocks give and take.

use super::catalogue::BlockType::*;
use super::family::Family;
use super::property::Property;
use super::shape::Shape;
use super::state::State;

/// The level of block light that a state gives.
pub(super) fn emission(state: State) -> u8 {
    let number = |property| state.number(property).unwrap_or(0) as u8;
    let when = |property, level| if state.flag(property) { level } else { 0 };
    match state.block() {
        LAVA
        | FIRE
        | GLOWSTONE
        | JACK_O_LANTERN
        | LAVA_CAULDRON
        | END_PORTAL
        | END_GATEWAY
        | BEACON
        | SEA_LANTERN
        | CONDUIT
        | SHROOMLIGHT
        | OCHRE_FROGLIGHT
        | VERDANT_FROGLIGHT
        | PEARLESCENT_FROGLIGHT => 15,
        TORCH | WALL_TORCH | COPPER_TORCH | COPPER_WALL_TORCH | END_ROD => 14,
        NETHER_PORTAL => 11,
        SOUL_FIRE | SOUL_TORCH | SOUL_WALL_TORCH | SOUL_LANTERN | CRYING_OBSIDIAN => 10,
        ENCHANTING_TABLE | ENDER_CHEST => 7,
        SCULK_CATALYST => 6,
        AMETHYST_CLUSTER => 5,
        LARGE_AMETHYST_BUD => 4,
        MAGMA_BLOCK => 3,
        MEDIUM_AMETHYST_BUD | FIREFLY_BUSH => 2,
        SMALL_AMETHYST_BUD
        | BROWN_MUSHROOM
        | BREWING_STAND
        | END_PORTAL_FRAME
        | DRAGON_EGG
        | SCULK_SENSOR
        | CALIBRATED_SCULK_SENSOR => 1,
        REDSTONE_LAMP | CAMPFIRE | COPPER_BULB | WAXED_COPPER_BULB => when(Property::Lit, 15),
        FURNACE | SMOKER | BLAST_FURNACE => when(Property::Lit, 13),
        EXPOSED_COPPER_BULB | WAXED_EXPOSED_COPPER_BULB => when(Property::Lit, 12),
        SOUL_CAMPFIRE => when(Property::Lit, 10),
        REDSTONE_ORE | DEEPSLATE_REDSTONE_ORE => when(Property::Lit, 9),
        WEATHERED_COPPER_BULB | WAXED_WEATHERED_COPPER_BULB => when(Property::Lit, 8),
        REDSTONE_TORCH | REDSTONE_WALL_TORCH => when(Property::Lit, 7),
        OXIDIZED_COPPER_BULB | WAXED_OXIDIZED_COPPER_BULB => when(Property::Lit, 4),
        CAVE_VINES | CAVE_VINES_PLANT => when(Property::Berries, 14),
        GLOW_LICHEN if state.with_flag(Property::Waterlogged, false) != GLOW_LICHEN.state() => 7,
        SEA_PICKLE => when(Property::Waterlogged, 3 + 3 * number(Property::Pickles)),
        RESPAWN_ANCHOR => 15 * number(Property::Charges) / 4,
        LIGHT => number(Property::Level),
        VAULT if state.says(Property::VaultState, "inactive") => 6,
        VAULT => 12,
        TRIAL_SPAWNER => match state.word(Property::TrialSpawnerState) {
            Some("inactive" | "cooldown") => 0,
            Some("waiting_for_players") => 4,
            _ => 8,
        },
        block => match block.family() {
            Family::Lantern => 15,
            Family::Candle => when(Property::Lit, 3 * number(Property::Candles)),
            Family::Cake => when(Property::Lit, 3),
            _ => 0,
        },
    }
}

/// The levels that light loses in a state: 0, 1 or 15.
pub(super) fn opacity(state: State, shape: &Shape, holds_fluid: bool) -> u8 {
    if shape.opaque || state.is(TINTED_GLASS) {
        return 15;
    }
    match state.block() {
        COBWEB | HONEY_BLOCK | POWDER_SNOW | CHORUS_PLANT | CHORUS_FLOWER | END_GATEWAY => 1,
        BARRIER => holds_fluid.into(),
        block => match block.family() {
            Family::Glass => 0,
            Family::Translucent | Family::Leaves => 1,
            _ => holds_fluid.into(),
        },
    }
}
