//! The structure sets of Java 1.18 and later: each variant with its biomes and its footing, in the game's order.

use worldloom_layers::BiomeSet;
use worldloom_model::{Biome as B, Dimension, Game};

use super::super::jigsaw::{Homes, Jigsaw};
use super::super::table::{land, sea, underground, underworlds};
use super::footing::Footing;
use super::ground::Fill;
use super::portal::PortalSite;

/// One structure of a set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Variant {
    /// The game's name, which starts with that of its kind.
    pub(super) name: &'static str,
    pub(super) weight: i32,
    pub(super) homes: Homes,
    pub(super) footing: Footing,
}

const fn variant(name: &'static str, homes: Homes, footing: Footing) -> Variant {
    Variant { name, weight: 1, homes, footing }
}

const fn only(biomes: &[B]) -> Homes {
    Homes::Only(BiomeSet::of(biomes))
}

const fn jigsaw(name: &'static str, jigsaw: &'static Jigsaw, drop: i32) -> Variant {
    variant(name, jigsaw.styles[0].biomes, Footing::Jigsaw(jigsaw, drop))
}

const fn on_ground(name: &'static str, jigsaw: &'static Jigsaw, style: usize, above: i32) -> Variant {
    variant(name, jigsaw.styles[style].biomes, Footing::JigsawOnGround(jigsaw, style, above))
}

const fn portal(name: &'static str, homes: Homes, sites: &'static [PortalSite]) -> Variant {
    variant(name, homes, Footing::Portal(sites))
}

const ANYWHERE: Homes = Homes::AllBut(BiomeSet::EMPTY);
const ON_TOP: Footing = Footing::OnTop(Fill::Fluid);
const ON_FLOOR: Footing = Footing::OnTop(Fill::Solid);

const VILLAGES: &[Variant] = &[
    on_ground("village_plains", &land::MEETING_POINTS, 0, 0),
    on_ground("village_desert", &land::MEETING_POINTS, 1, 0),
    on_ground("village_savanna", &land::MEETING_POINTS, 2, 0),
    on_ground("village_snowy", &land::MEETING_POINTS, 4, 0),
    on_ground("village_taiga", &land::MEETING_POINTS, 3, 0),
];

const BADLANDS: BiomeSet = BiomeSet::of(&[B::BADLANDS, B::ERODED_BADLANDS, B::WOODED_BADLANDS]);
const MINESHAFTS: &[Variant] = &[
    variant("mineshaft", Homes::AllBut(BADLANDS.with(B::DEEP_DARK)), Footing::Mineshaft),
    variant("mineshaft_mesa", Homes::Only(BADLANDS), Footing::HighMineshaft),
];

const COLD_SEAS: &[B] =
    &[B::FROZEN_OCEAN, B::COLD_OCEAN, B::OCEAN, B::DEEP_FROZEN_OCEAN, B::DEEP_COLD_OCEAN, B::DEEP_OCEAN];
const OCEAN_RUINS: &[Variant] = &[
    variant("ocean_ruin_cold", only(COLD_SEAS), ON_FLOOR),
    variant("ocean_ruin_warm", only(&[B::LUKEWARM_OCEAN, B::WARM_OCEAN, B::DEEP_LUKEWARM_OCEAN]), ON_FLOOR),
];

const SHIPWRECKS: &[Variant] =
    &[variant("shipwreck", Homes::Only(sea::SEAS), ON_FLOOR), variant("shipwreck_beached", only(sea::BEACHES), ON_TOP)];

#[rustfmt::skip]
const LOWLANDS_AND_CAVES: &[B] = &[
    B::BEACH, B::SNOWY_BEACH, B::RIVER, B::FROZEN_RIVER, B::PLAINS, B::SUNFLOWER_PLAINS, B::SNOWY_PLAINS, B::ICE_SPIKES,
    B::SAVANNA, B::MUSHROOM_FIELDS, B::FOREST, B::FLOWER_FOREST, B::BIRCH_FOREST, B::OLD_GROWTH_BIRCH_FOREST,
    B::DARK_FOREST, B::PALE_GARDEN, B::DAPPLED_FOREST, B::GROVE, B::TAIGA, B::SNOWY_TAIGA, B::OLD_GROWTH_PINE_TAIGA,
    B::OLD_GROWTH_SPRUCE_TAIGA, B::DRIPSTONE_CAVES, B::LUSH_CAVES, B::SULFUR_CAVES,
];
#[rustfmt::skip]
const HIGHLANDS: &[B] = &[
    B::BADLANDS, B::ERODED_BADLANDS, B::WOODED_BADLANDS, B::WINDSWEPT_HILLS, B::WINDSWEPT_FOREST,
    B::WINDSWEPT_GRAVELLY_HILLS, B::WINDSWEPT_SAVANNA, B::SAVANNA_PLATEAU, B::STONY_SHORE, B::MEADOW, B::CHERRY_GROVE,
    B::SNOWY_SLOPES, B::FROZEN_PEAKS, B::JAGGED_PEAKS, B::STONY_PEAKS,
];
const NETHER: &[B] = &[B::NETHER_WASTES, B::SOUL_SAND_VALLEY, B::CRIMSON_FOREST, B::WARPED_FOREST, B::BASALT_DELTAS];
const NETHER_PORTAL: Variant = portal("ruined_portal_nether", only(NETHER), &[PortalSite::Nether]);
/// The Nether's portal takes part in the overworld's draws too.
const PORTALS: &[Variant] = &[
    portal("ruined_portal", only(LOWLANDS_AND_CAVES), &[PortalSite::Underground, PortalSite::Land]),
    portal("ruined_portal_desert", only(&[B::DESERT]), &[PortalSite::PartlyBuried]),
    portal("ruined_portal_jungle", only(&[B::JUNGLE, B::SPARSE_JUNGLE, B::BAMBOO_JUNGLE]), &[PortalSite::Land]),
    portal("ruined_portal_swamp", only(&[B::SWAMP, B::MANGROVE_SWAMP]), &[PortalSite::SeaFloor]),
    portal("ruined_portal_mountain", only(HIGHLANDS), &[PortalSite::Mountain, PortalSite::Land]),
    portal("ruined_portal_ocean", Homes::Only(sea::SEAS), &[PortalSite::SeaFloor]),
    NETHER_PORTAL,
];

const NETHER_COMPLEXES: &[Variant] = &[
    Variant { weight: 2, ..variant("fortress", ANYWHERE, Footing::Fortress) },
    Variant { weight: 3, ..jigsaw("bastion_remnant", &underworlds::RAMPARTS, 0) },
];

const FIRST: Game = Game::java(1, 18, 0);

/// Each set, with the release from which it holds. A later row replaces an earlier one of the same kind.
#[rustfmt::skip]
const OVERWORLD_SETS: &[(Game, &[Variant])] = &[
    (FIRST, VILLAGES),
    (FIRST, &[on_ground("pillager_outpost", &land::BASE_PLATE, 0, 0)]),
    (FIRST, &[variant("desert_pyramid", only(&[B::DESERT]), Footing::Pyramid([21, 21]))]),
    (FIRST, &[variant("jungle_pyramid", only(&[B::JUNGLE, B::BAMBOO_JUNGLE]), Footing::Pyramid([12, 15]))]),
    (FIRST, &[variant("swamp_hut", only(&[B::SWAMP]), ON_TOP)]),
    (FIRST, &[variant("igloo", only(land::SNOWFIELDS), ON_TOP)]),
    (FIRST, &[variant("mansion", only(&[B::DARK_FOREST]), Footing::Mansion)]),
    (Game::java(1, 21, 5), &[variant("mansion", only(&[B::DARK_FOREST, B::PALE_GARDEN]), Footing::Mansion)]),
    (FIRST, PORTALS),
    (FIRST, &[variant("monument", Homes::Only(sea::DEEP_SEAS), Footing::Monument)]),
    (FIRST, SHIPWRECKS),
    (FIRST, OCEAN_RUINS),
    (FIRST, &[variant("buried_treasure", only(sea::BEACHES), ON_FLOOR)]),
    (FIRST, &[variant("stronghold", ANYWHERE, Footing::Stronghold)]),
    (FIRST, MINESHAFTS),
    (FIRST, &[jigsaw("ancient_city", &underground::CITY_CENTRE, 24)]),
    (FIRST, &[on_ground("trail_ruins", &underground::TRAIL_TOWER, 0, -15)]),
    (FIRST, &[jigsaw("trial_chambers", &underground::CHAMBER_END, 0)]),
];

const NETHER_SETS: &[(Game, &[Variant])] = &[
    (FIRST, NETHER_COMPLEXES),
    (FIRST, &[NETHER_PORTAL]),
    (FIRST, &[variant("nether_fossil", only(&[B::SOUL_SAND_VALLEY]), Footing::Fossil)]),
];

const END_SETS: &[(Game, &[Variant])] =
    &[(FIRST, &[variant("end_city", only(&[B::END_HIGHLANDS, B::END_MIDLANDS]), Footing::EndCity)])];

/// The variants of the set that holds a kind.
pub(super) fn variants(game: Game, dimension: Dimension, kind: &str) -> Option<&'static [Variant]> {
    let sets = match dimension {
        Dimension::Overworld => OVERWORLD_SETS,
        Dimension::Nether => NETHER_SETS,
        Dimension::End => END_SETS,
    };
    let holds_kind = |variants: &[Variant]| variants.iter().any(|variant| variant.name.starts_with(kind));
    sets.iter().rfind(|(first, variants)| game.since(*first) && holds_kind(variants)).map(|(_, variants)| *variants)
}
