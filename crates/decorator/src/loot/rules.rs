//! The rules for chests that differ between releases.

use worldloom_model::{Game, Versions};

/// How a dungeon's chests are filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DungeonLoot {
    /// Eleven kinds of pick, some of which may come to nothing.
    Picks,
    /// The eleven kinds of `Picks`, and an enchanted book as a twelfth.
    PicksAndBook,
    /// A weighted table, as structures have, in which each music disc has this weight.
    Table { discs: u16 },
}

/// When a chest turns away from walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ChestFacing {
    Never,
    /// Once it stands, whether it is alone or one of a pair.
    Afterwards,
    /// The feature picks an open side, and only a pair turns afterwards.
    WhenPlaced,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LootRules {
    /// Estimate: which release from 1.4.4 to 1.4.6 brought the book.
    pub(crate) dungeon: DungeonLoot,
    /// Chests of structures hold enchanted books.
    /// Estimate: which release from 1.4.2 to 1.4.6 brought them.
    pub(super) books: bool,
    pub(super) chest_facing: ChestFacing,
    /// A container stores the name of its table and a seed.
    pub(super) stored: bool,
}

const BETA: LootRules =
    LootRules { dungeon: DungeonLoot::Picks, books: false, chest_facing: ChestFacing::Never, stored: false };
const BETA_1_8: LootRules = LootRules { chest_facing: ChestFacing::Afterwards, ..BETA };
const JAVA_1_4_6: LootRules = LootRules { dungeon: DungeonLoot::PicksAndBook, books: true, ..BETA_1_8 };
const JAVA_1_6: LootRules = LootRules { dungeon: DungeonLoot::Table { discs: 10 }, ..JAVA_1_4_6 };
const JAVA_1_8: LootRules =
    LootRules { dungeon: DungeonLoot::Table { discs: 4 }, chest_facing: ChestFacing::WhenPlaced, ..JAVA_1_6 };
const JAVA_1_9: LootRules = LootRules { stored: true, ..JAVA_1_8 };

const RULES: Versions<LootRules> = Versions::new(
    &[
        (Game::beta(1, 5, 0), BETA),
        (Game::beta(1, 8, 0), BETA_1_8),
        (Game::java(1, 0, 0), BETA_1_8),
        (Game::java(1, 4, 6), JAVA_1_4_6),
        (Game::java(1, 6, 0), JAVA_1_6),
        (Game::java(1, 8, 0), JAVA_1_8),
        (Game::java(1, 9, 0), JAVA_1_9),
        (Game::console(12), JAVA_1_4_6),
        (Game::console(31), JAVA_1_8),
        (Game::console(46), JAVA_1_9),
    ],
    &[Game::beta(1, 8, 1), Game::java(1, 12, 2), Game::console(68)],
);

impl LootRules {
    /// The rules of a release whose blocks we make.
    pub(crate) fn of(game: Game) -> &'static Self {
        RULES.of(game)
    }
}
