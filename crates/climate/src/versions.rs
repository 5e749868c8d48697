//! The biome rules that differ between releases.

use worldloom_model::{Dimension, Game, Versions};

use crate::boxes::BiomeRecipe;

/// How a dimension's noises are seeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seeding {
    Java,
    Bedrock,
}

/// How a block finds the quart whose biome it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ZoomKind {
    /// No zoom: a block takes the quart that holds it.
    None,
    /// The flat zoom of the layers, without the world's seed.
    FlatUnseeded,
    /// The flat zoom of the layers.
    Flat,
    /// Java's zoom in three dimensions.
    Hashed,
    /// Bedrock's zoom, over nodes 8 blocks apart.
    Lattice,
}

/// How far a release's rules have been checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evidence {
    /// Real saves with these rules match.
    Saves,
    /// The boxes equal the game's own data, but no save has been compared.
    GameData,
    /// cubiomes gives the same biomes.
    Peer,
    /// The rules are taken over from Java, or from a pre-release.
    Estimate,
}

#[derive(Clone, Copy)]
pub(crate) struct OverworldRules {
    pub(crate) recipe: &'static BiomeRecipe,
    /// The most children that a node of the search tree has.
    pub(crate) fan_out: usize,
    /// Whether box ends are multiplied by 10,000 in f64, which puts some of them one lower.
    pub(crate) wide_ends: bool,
    pub(crate) large_biomes: bool,
    pub(crate) zoom: ZoomKind,
    pub(crate) evidence: Evidence,
}

const fn java(recipe: &'static BiomeRecipe, fan_out: usize, evidence: Evidence) -> OverworldRules {
    OverworldRules { recipe, fan_out, wide_ends: false, large_biomes: true, zoom: ZoomKind::Hashed, evidence }
}

const fn bedrock(recipe: &'static BiomeRecipe, evidence: Evidence) -> OverworldRules {
    OverworldRules { recipe, fan_out: 6, wide_ends: true, large_biomes: false, zoom: ZoomKind::Lattice, evidence }
}

/// The newest releases whose rules are known.
const NEWEST: &[Game] = &[Game::java(26, 4, 0), Game::bedrock(26, 60, 0)];

pub(crate) const OVERWORLD: Versions<OverworldRules> = Versions::new(
    &[
        (Game::java(1, 18, 0), java(&BiomeRecipe::CAVES_AND_CLIFFS, 10, Evidence::GameData)),
        (Game::java(1, 19, 0), java(&BiomeRecipe::WILD, 10, Evidence::Saves)),
        (Game::java(1, 19, 3), java(&BiomeRecipe::WILD, 6, Evidence::GameData)),
        (Game::java(1, 20, 0), java(&BiomeRecipe::CHERRY_GROVE, 6, Evidence::Saves)),
        (Game::java(1, 21, 4), java(&BiomeRecipe::PALE_GARDEN, 6, Evidence::Saves)),
        (Game::java(1, 21, 5), java(&BiomeRecipe::WIDER_PALE_GARDEN, 6, Evidence::Saves)),
        (Game::java(26, 2, 0), java(&BiomeRecipe::SULFUR_CAVES, 6, Evidence::Saves)),
        (Game::java(26, 3, 0), java(&BiomeRecipe::DAPPLED_FOREST, 6, Evidence::GameData)),
        (Game::java(26, 4, 0), java(&BiomeRecipe::JAVA_ICE_CAVES, 19, Evidence::Estimate)),
        (Game::bedrock(1, 18, 0), bedrock(&BiomeRecipe::CAVES_AND_CLIFFS, Evidence::Saves)),
        (Game::bedrock(1, 19, 0), bedrock(&BiomeRecipe::WILD, Evidence::Saves)),
        (Game::bedrock(1, 20, 0), bedrock(&BiomeRecipe::CHERRY_GROVE, Evidence::Saves)),
        (Game::bedrock(1, 21, 50), bedrock(&BiomeRecipe::PALE_GARDEN, Evidence::Saves)),
        (Game::bedrock(1, 21, 60), bedrock(&BiomeRecipe::WIDER_PALE_GARDEN, Evidence::Saves)),
        (Game::bedrock(26, 30, 0), bedrock(&BiomeRecipe::SULFUR_CAVES, Evidence::Estimate)),
        (Game::bedrock(26, 50, 0), bedrock(&BiomeRecipe::DAPPLED_FOREST, Evidence::Estimate)),
        (Game::bedrock(26, 60, 0), bedrock(&BiomeRecipe::BEDROCK_ICE_CAVES, Evidence::Estimate)),
    ],
    NEWEST,
);

#[derive(Clone, Copy)]
pub(crate) struct NetherRules {
    pub(crate) seeding: Seeding,
    /// Whether readings are rounded to whole ten-thousandths before they are compared.
    pub(crate) quantised: bool,
    pub(crate) zoom: ZoomKind,
    evidence: Evidence,
}

const NETHER_UPDATE: NetherRules =
    NetherRules { seeding: Seeding::Java, quantised: false, zoom: ZoomKind::Hashed, evidence: Evidence::Peer };

pub(crate) const NETHER: Versions<NetherRules> = Versions::new(
    &[
        (Game::java(1, 16, 0), NETHER_UPDATE),
        (Game::java(1, 18, 0), NetherRules { quantised: true, evidence: Evidence::Saves, ..NETHER_UPDATE }),
        (
            Game::bedrock(1, 16, 0),
            NetherRules {
                seeding: Seeding::Bedrock,
                quantised: false,
                zoom: ZoomKind::Flat,
                evidence: Evidence::Saves,
            },
        ),
    ],
    NEWEST,
);

#[derive(Clone, Copy)]
pub(crate) struct EndRules {
    pub(crate) seeding: Seeding,
    /// Whether the distance from the centre overflows, which leaves rings of void.
    pub(crate) rings: bool,
    pub(crate) zoom: ZoomKind,
    evidence: Evidence,
}

const OUTER_ISLANDS: EndRules =
    EndRules { seeding: Seeding::Java, rings: false, zoom: ZoomKind::FlatUnseeded, evidence: Evidence::Peer };

pub(crate) const END: Versions<EndRules> = Versions::new(
    &[
        (Game::java(1, 9, 0), OUTER_ISLANDS),
        (Game::java(1, 14, 0), EndRules { rings: true, ..OUTER_ISLANDS }),
        (Game::java(1, 15, 0), EndRules { rings: true, zoom: ZoomKind::Hashed, ..OUTER_ISLANDS }),
        (
            Game::java(1, 18, 0),
            EndRules { seeding: Seeding::Java, rings: true, zoom: ZoomKind::Hashed, evidence: Evidence::Saves },
        ),
        (
            Game::bedrock(1, 4, 0),
            EndRules { seeding: Seeding::Bedrock, rings: false, zoom: ZoomKind::None, evidence: Evidence::Estimate },
        ),
    ],
    NEWEST,
);

/// How far this crate's rules for a dimension have been checked; `None` if it has none for that game.
pub fn evidence(game: Game, dimension: Dimension) -> Option<Evidence> {
    match dimension {
        Dimension::Overworld => OVERWORLD.get(game).map(|rules| rules.evidence),
        Dimension::Nether => NETHER.get(game).map(|rules| rules.evidence),
        Dimension::End => END.get(game).map(|rules| rules.evidence),
    }
}

/// The releases at which the overworld's boxes or their order change, oldest first in each edition.
pub fn releases() -> impl Iterator<Item = Game> {
    OVERWORLD.rows().iter().map(|(first, _)| *first)
}
