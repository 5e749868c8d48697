//! The releases that can have made a save's land.

use worldloom_model::{Edition, Game};
use worldloom_world::World;

/// One release for each generator whose chunks we can read, newest first.
const JAVA: &[Game] = &[
    Game::java(1, 12, 2),
    Game::java(1, 8, 9),
    Game::java(1, 7, 10),
    Game::java(1, 6, 4),
    Game::java(1, 5, 2),
    Game::java(1, 4, 7),
    Game::java(1, 3, 2),
    Game::java(1, 2, 5),
    Game::java(1, 1, 0),
    Game::java(1, 0, 1),
    Game::beta(1, 8, 1),
    Game::beta(1, 7, 3),
    Game::beta(1, 5, 1),
];
const CONSOLE: &[Game] = &[Game::console(54), Game::CONSOLE, Game::console(31)];

/// The releases that can have made land in a save of `game`.
fn related(game: Game) -> &'static [Game] {
    if game.edition() == Edition::Console { CONSOLE } else { JAVA }
}

/// The generators whose land can overrule tags that suggest `tagged`.
pub(super) fn other_generators(tagged: Game) -> Vec<Game> {
    /// Java's biomes hardly change from this release to 1.12, and only this one can hide behind older tags.
    const JAVA_1_7: Game = Game::java(1, 7, 10);
    // Update Aquatic kept the land of the releases before it, so only the earliest late land can overrule its tags.
    let is_later = |game: Game| game.since(Game::java(1, 7, 0)) || game.since(Game::console(46));
    let others = related(tagged).iter().copied().filter(|game| *game == JAVA_1_7 || !game.since(JAVA_1_7));
    // Among the later generators, biomes are too weak a sign to overrule tags.
    others.filter(|game| !(is_later(tagged) && is_later(*game))).collect()
}

/// The same seed and options in each of the other releases that have them.
pub(super) fn other_worlds(world: &World) -> Vec<World> {
    let games = related(world.options().game).iter().filter(|game| **game != world.options().game);
    games.filter_map(|game| world.to_builder().accept_stored().game(*game).build().ok()).collect()
}
