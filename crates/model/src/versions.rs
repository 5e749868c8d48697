//! Tables of what differs between releases.

use crate::Game;

/// A table with a row for each release that changed something. A row holds until the next row of its edition.
///
/// A table says where it ends, so that a later game never gets the last row's rules by accident.
///
/// ```
/// # use worldloom_model::{Game, Versions};
/// const EMERALDS: Versions<bool> =
///     Versions::new(&[(Game::java(1, 2, 0), false), (Game::java(1, 3, 0), true)], &[Game::java(1, 6, 4)]);
/// assert_eq!(EMERALDS.get(Game::java(1, 5, 2)), Some(&true));
/// assert_eq!(EMERALDS.get(Game::java(1, 7, 10)), None);
/// assert_eq!(EMERALDS.get(Game::CONSOLE), None);
/// ```
#[derive(Debug)]
pub struct Versions<T: 'static> {
    rows: &'static [(Game, T)],
    through: &'static [Game],
}

impl<T> Versions<T> {
    /// A table of `rows`, oldest first in each edition. `through` names the last release that it covers in each.
    pub const fn new(rows: &'static [(Game, T)], through: &'static [Game]) -> Self {
        Self { rows, through }
    }

    /// The place of a game's row, if the table covers the game.
    pub fn position(&self, game: Game) -> Option<usize> {
        let is_covered = self.through.iter().any(|last| last.since(game));
        self.rows.iter().rposition(|(first, _)| game.since(*first)).filter(|_| is_covered)
    }

    /// A game's row, if the table covers the game.
    pub fn get(&self, game: Game) -> Option<&'static T> {
        self.position(game).map(|position| &self.rows[position].1)
    }

    /// The row of a game that the caller knows to be covered.
    ///
    /// # Panics
    /// If the table does not cover the game.
    #[track_caller]
    pub fn of(&self, game: Game) -> &'static T {
        let Some(row) = self.get(game) else {
            panic!("Worldloom has no such rules for {game}; `worldloom games` lists what each game supports")
        };
        row
    }

    /// Each row, with the first release for which it holds.
    pub const fn rows(&self) -> &'static [(Game, T)] {
        self.rows
    }
}
