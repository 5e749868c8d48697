//! Which releases of Java write a `level.dat`.

use worldloom_model::{Compound, Game};

use crate::Format;
use crate::dialect::release_of;
use crate::fields::Fields;

pub(crate) const BETA_1_7: Game = Game::beta(1, 7, 3);
pub(crate) const JAVA_1_1: Game = Game::java(1, 1, 0);
pub(crate) const JAVA_1_4: Game = Game::java(1, 4, 7);
pub(crate) const JAVA_1_5: Game = Game::java(1, 5, 2);
pub(crate) const JAVA_1_6: Game = Game::java(1, 6, 4);
pub(crate) const JAVA_1_7: Game = Game::java(1, 7, 10);

/// The release that a save names as its own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StatedRelease {
    /// The game's name for it, such as "Java 21w44a".
    pub name: String,
    /// Whether Worldloom has this release. If not, the save's game is only the nearest.
    pub is_known: bool,
}

/// The release that Java states from 1.9 on, and the nearest that we know.
pub(super) fn stated(data: &Compound) -> Option<(StatedRelease, Game)> {
    let data_version = data.int::<i32>("DataVersion").ok();
    let Ok(name) = data.compound("Version").and_then(|version| version.text("Name")) else {
        let game = release_of(data_version?);
        // Past the end of the table, a number stands for any newer release.
        let is_known = game != Game::NEWEST_JAVA;
        return Some((StatedRelease { name: format!("Java of DataVersion {}", data_version?), is_known }, game));
    };
    let (number, suffix) = name.split_once(['-', ' ']).unwrap_or((name, ""));
    // The game's "1.16" is the first release of its series, but our `java-1.16` is the last, so try ".0" first.
    let parse = |number: &str| format!("java-{number}.0").parse().or(format!("java-{number}").parse()).ok();
    let named: Option<Game> = Some(number).filter(|number| number.contains('.')).and_then(parse);
    // Snapshots change the generator from week to week, and pre-releases as a rule do not.
    let is_final =
        suffix.is_empty() || ["pre", "rc", "release"].iter().any(|word| suffix.to_lowercase().starts_with(word));
    let is_known = named.is_some_and(|game| is_final || game.is_experimental());
    let game = named.or(data_version.map(release_of)).unwrap_or(Game::NEWEST_JAVA);
    Some((StatedRelease { name: format!("Java {name}"), is_known }, game))
}

/// Tells the releases before 1.9 apart by the tags that each one added.
pub(super) fn by_tags(data: &Compound, format: Format) -> Vec<Game> {
    let has = |name: &str| data.contains_key(name);
    let has_rule = |name: &str| data.compound("GameRules").is_ok_and(|rules| rules.contains_key(name));
    match format {
        _ if has("WorldGenSettings") => vec![Game::java(1, 16, 5)],
        Format::Anvil if has("Difficulty") || has("BorderSize") => vec![Game::java(1, 8, 9)],
        Format::Anvil if data.text("generatorName") == Ok("amplified") => vec![JAVA_1_7],
        Format::Anvil if has_rule("naturalRegeneration") => vec![JAVA_1_6, JAVA_1_7],
        Format::Anvil if has("GameRules") => vec![JAVA_1_5, JAVA_1_4],
        Format::Anvil if has("allowCommands") => vec![Game::java(1, 3, 2)],
        Format::Anvil => vec![Game::java(1, 2, 5)],
        _ if has("generatorName") => vec![JAVA_1_1],
        _ if has("hardcore") => vec![Game::java(1, 0, 1)],
        _ if has("GameType") => vec![Game::beta(1, 8, 1)],
        _ => vec![BETA_1_7, Game::beta(1, 5, 1)],
    }
}
