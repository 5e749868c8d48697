//! Which release made a piece of land.

use rayon::prelude::*;
use worldloom_model::{Chunk, Dimension, Edition, Game};
use worldloom_world::{World, WorldError};

use super::classes::is_ground;
use super::{Share, compare};

/// One release for each generator whose chunks we can read, newest first.
const JAVA: &[Game] = &[
    Game::java(1, 12, 2),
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
const CONSOLE: &[Game] = &[Game::CONSOLE_LATE, Game::console(54), Game::CONSOLE];

/// The releases that can have made land in a save of `game`.
fn related(game: Game) -> &'static [Game] {
    if game.edition() == Edition::Console { CONSOLE } else { JAVA }
}

/// The generators whose land can overrule tags that suggest `tagged`.
pub(super) fn other_generators(tagged: Game) -> Vec<Game> {
    /// Java's biomes hardly change from this release to 1.12, and only this one can hide behind older tags.
    const JAVA_1_7: Game = Game::java(1, 7, 10);
    let is_later = |game: Game| game.since(Game::java(1, 7, 0)) || game.since(Game::console(31));
    let others = related(tagged).iter().map(|game| if game.since(JAVA_1_7) { JAVA_1_7 } else { *game });
    // Among the later generators, biomes are too weak a sign to overrule tags.
    others.filter(|game| !(is_later(tagged) && is_later(*game))).collect()
}

/// The same seed and options in each of the other releases that have them.
pub(super) fn other_worlds(world: &World) -> Vec<World> {
    let games = related(world.options().game).iter().filter(|game| **game != world.options().game);
    games.filter_map(|game| world.to_builder().accept_stored().game(*game).build().ok()).collect()
}

/// How well a world's bare land fits a stored chunk.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Likeness {
    /// Whole columns, with their caves. Nothing, where we do not make the game's blocks.
    pub(super) ground: Share,
    /// Only the height of the ground, which mineshafts and tunnels leave alone. Under a ceiling, the same as `ground`.
    pub(super) surface: Share,
    pub(super) biomes: Share,
}

/// The likeness of each of these chunks.
pub(super) fn likeness(world: &World, chunks: &[&Chunk]) -> Result<Vec<Likeness>, WorldError> {
    let bare = world.has_blocks().then(|| world.patch(chunks.iter().map(|real| real.pos))).transpose()?;
    let measure = |real: &&Chunk| match bare.as_ref().and_then(|bare| bare.get(real.pos)) {
        Some(ours) => {
            let ground = compare::ground(real, ours);
            let surface = if world.dimension() == Dimension::Overworld { surface(real, ours) } else { ground };
            Likeness { ground, surface, biomes: compare::biomes(world, real, &ours.biomes) }
        }
        None => Likeness { biomes: compare::biomes_only(world, real).biomes, ..Default::default() },
    };
    Ok(chunks.par_iter().map(measure).collect())
}

/// The columns that have ground, and those in which it ends at the same height.
fn surface(real: &Chunk, ours: &Chunk) -> Share {
    let tops = (0..256).map(|column| {
        let top = |chunk: &Chunk| {
            (0..chunk.layers()).rfind(|y| is_ground(chunk.block(chunk.pos.block(column & 15, *y, column >> 4))))
        };
        (top(real), top(ours))
    });
    tops.filter(|tops| *tops != (None, None)).map(|(real, ours)| real == ours).collect()
}
