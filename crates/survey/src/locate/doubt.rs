//! Results that rest on a rule which no save confirms. A [`Placement`] knows the doubts about its own rule.
//!
//! [`Placement`]: worldloom_structures::placement::Placement

use worldloom_layers::{BiomeSet, LayerStack};
use worldloom_model::{BiomeScale, Dimension, Game, Platform, WorldOptions, WorldType};
use worldloom_structures::placement::kind_named;
use worldloom_world::World;

use super::Place;

/// A bonus chest lies within so many blocks of the spawn, where the seed does not decide.
const BONUS_CHEST_REACH: u32 = 32;

/// Whether the biomes are an estimate, and so is all that stands in them.
pub(crate) fn has_estimated_biomes(options: &WorldOptions, dimension: Dimension) -> bool {
    let is_unconfirmed_scale = options.game.profile().is_finite && options.biome_scale == BiomeScale::Large;
    options.game.is_experimental() || is_unconfirmed_scale && dimension == Dimension::Overworld
}

/// The biomes whose extent is an estimate, though what stands in them need not be.
pub(crate) fn doubtful_biomes(options: &WorldOptions, dimension: Dimension) -> BiomeSet {
    if has_estimated_biomes(options, dimension) {
        BiomeSet::ALL
    } else if dimension == Dimension::Overworld && !options.has_one_biome(dimension) {
        LayerStack::estimated_biomes(options.game)
    } else {
        BiomeSet::EMPTY
    }
}

/// Whether no position of this kind is certain in such a world, whatever its seed.
pub(crate) fn is_estimate(world: &World, kind: &str) -> bool {
    let options = world.options();
    let is_console = options.game.profile().is_finite;
    let has_guessed_draws = is_console && !matches!(options.platform, Platform::WiiU | Platform::Vita);
    let is_reshaped = is_console && options.floating_islands || options.world_type == WorldType::Heightmap;
    let has_guessed_ground = is_reshaped && world.dimension() == Dimension::Overworld;
    let is_guessed = match kind {
        // A console's loot, pieces and plants follow Java's. Up to 1.12 the Nether and the End do not seed the RNG of a window.
        "chest" => is_console || has_guessed_ground || world.has_blocks() && world.dimension() != Dimension::Overworld,
        "desert_well" => is_console || has_guessed_ground,
        "dungeon" | "spawner" | "ravine" => has_guessed_draws || has_guessed_ground,
        "stronghold" => has_guessed_draws && !options.game.since(Game::console(31)),
        "spawn" => has_guessed_ground && options.spawn.is_none(),
        _ => {
            let doubtful = doubtful_biomes(options, world.dimension());
            !doubtful.is_empty() && kind.parse().is_ok_and(|biome| doubtful.contains(biome))
        }
    };
    let is_left_to_packs =
        kind_named(kind).is_some() && kind != "slime_chunk" && world.unread_structure_file().is_some();
    let lies_in_land = matches!(kind, "ravine" | "copper_vein" | "iron_vein");
    let has_estimated_land = lies_in_land && world.land().is_some_and(|land| land.estimate_reason().is_some());
    is_guessed || has_estimated_land || is_left_to_packs || has_estimated_biomes(options, world.dimension())
}

/// Whether one place is an estimate.
pub(super) fn doubts(world: &World, place: &Place) -> bool {
    let options = world.options();
    let rests_on_pieces = place.landmark.is_some() || !place.pieces.is_empty() || place.is_structures_spawner();
    let is_near_spawn = || {
        let spawn = world.spawn();
        spawn.x.abs_diff(place.x).max(spawn.z.abs_diff(place.z)) <= BONUS_CHEST_REACH
    };
    // Saves from TU54 on confirm the layouts, but for the End city's.
    let has_known_pieces = options.game.since(Game::console(54)) && place.kind != "end_city";
    is_estimate(world, &place.kind)
        || rests_on_pieces && options.game.profile().is_finite && (!has_known_pieces || place.is_structures_spawner())
        || options.bonus_chest && place.items.is_some() && is_near_spawn()
}
