//! The names of blocks and states in each release.

use std::fmt;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use worldloom_model::Game;

use super::catalogue::{BlockType, NAMES};
use super::family::Family;
use super::property::Property;
use super::state::State;

/// Blocks that were renamed: the old name, and the release that dropped it.
const RENAMED: [(BlockType, &str, Game); 2] = [
    (BlockType::SHORT_GRASS, "minecraft:grass", Game::java(1, 20, 3)),
    (BlockType::IRON_CHAIN, "minecraft:chain", Game::java(1, 21, 9)),
];

/// A property that some blocks gained after they were added.
struct Gained {
    applies: fn(BlockType) -> bool,
    property: Property,
    since: Game,
}

const GAINED: [Gained; 6] = [
    Gained {
        applies: |it| it.family() == Family::Leaves,
        property: Property::Waterlogged,
        since: Game::java(1, 19, 0),
    },
    Gained { applies: |it| it == BlockType::DECORATED_POT, property: Property::Cracked, since: Game::java(1, 20, 0) },
    Gained { applies: |it| it == BlockType::BARRIER, property: Property::Waterlogged, since: Game::java(1, 20, 2) },
    Gained { applies: |it| it.family() == Family::Skull, property: Property::Powered, since: Game::java(1, 20, 2) },
    Gained { applies: |it| it == BlockType::TRIAL_SPAWNER, property: Property::Ominous, since: Game::java(1, 20, 5) },
    Gained { applies: |_| true, property: Property::CreakingHeartState, since: Game::java(1, 21, 5) },
];

static FULL_NAMES: LazyLock<Vec<String>> =
    LazyLock::new(|| NAMES.iter().map(|name| format!("minecraft:{}", name.to_lowercase())).collect());

static BY_PATH: LazyLock<FxHashMap<&str, BlockType>> = LazyLock::new(|| {
    let latest = BlockType::all().map(|block| (path(block.name()), block));
    latest.chain(RENAMED.map(|(block, name, _)| (path(name), block))).collect()
});

fn path(name: &str) -> &str {
    name.strip_prefix("minecraft:").unwrap_or(name)
}

impl BlockType {
    /// The block that has or had this name, with or without `minecraft:`.
    pub fn named(name: &str) -> Option<Self> {
        BY_PATH.get(path(name)).copied()
    }

    /// The latest name, such as `minecraft:short_grass`.
    pub fn name(self) -> &'static str {
        &FULL_NAMES[self as usize]
    }

    /// The name in one release.
    pub fn name_in(self, game: Game) -> &'static str {
        let old = RENAMED.iter().find(|(block, _, dropped)| *block == self && !game.since(*dropped));
        old.map_or_else(|| self.name(), |(_, name, _)| name)
    }
}

impl State {
    /// The state of a block with these properties. As in the game, one that the block lacks is passed over.
    pub fn from_parts<'a>(name: &str, properties: impl IntoIterator<Item = (&'a str, &'a str)>) -> Option<Self> {
        let set = |state: Self, pair| match pair {
            ("active", "true") => state.with(Property::CreakingHeartState, "dormant"),
            (name, word) => Property::named(name).map_or(state, |it| state.with(it, word)),
        };
        Some(properties.into_iter().fold(BlockType::named(name)?.state(), set))
    }

    /// Reads a name such as `minecraft:oak_log[axis=x]`.
    pub fn parse(text: &str) -> Option<Self> {
        let (name, properties) = text.split_once('[').unwrap_or((text, ""));
        let pairs = properties.split(']').next()?.split(',').filter_map(|pair| pair.split_once('='));
        Self::from_parts(name, pairs.map(|(name, word)| (name.trim(), word.trim())))
    }

    /// The properties that one release stores, in the order of their names.
    pub fn properties_in(self, game: Game) -> impl Iterator<Item = (&'static str, &'static str)> {
        let lacks = move |property| {
            GAINED.iter().any(|it| it.property == property && !game.since(it.since) && (it.applies)(self.block()))
        };
        // A flag stood in for the creaking heart's three states.
        let stand_in = self.word(Property::CreakingHeartState).filter(|_| lacks(Property::CreakingHeartState));
        let stand_in = stand_in.map(|word| ("active", if word == "uprooted" { "false" } else { "true" }));
        let kept = self.properties().filter(move |(property, _)| !lacks(*property));
        stand_in.into_iter().chain(kept.map(|(property, word)| (property.name(), word)))
    }

    /// The name in one release, such as `minecraft:oak_log[axis=y]`.
    pub fn name_in(self, game: Game) -> String {
        joined(self.block().name_in(game), self.properties_in(game))
    }
}

fn joined(block: &str, properties: impl Iterator<Item = (&'static str, &'static str)>) -> String {
    let pairs: Vec<_> = properties.map(|(name, word)| format!("{name}={word}")).collect();
    if pairs.is_empty() { block.to_owned() } else { format!("{block}[{}]", pairs.join(",")) }
}

impl fmt::Display for State {
    /// Writes the latest name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&joined(self.block().name(), self.properties().map(|(property, word)| (property.name(), word))))
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
