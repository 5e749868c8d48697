//! What worlds are made from besides their options: mods, packs, jars and a save.

use worldloom_model::Game;
use worldloom_save::Save;
use worldloom_survey::identify::{Identifier, IdentifyError};
use worldloom_world::{DataPack, WorldBuilder};

use crate::files::Dropped;

/// The first game whose data packs Worldloom runs.
const FIRST_WITH_DATA_PACKS: Game = Game::java(1, 18, 2);

#[derive(Clone)]
pub(crate) struct Setup {
    /// The builder of the world on which the page opens.
    pub(crate) base: WorldBuilder,
    /// The base without its own data packs, which were written for its game.
    other_games: WorldBuilder,
    /// The same, with the data packs that were dropped.
    other_games_with_packs: WorldBuilder,
    /// The save that the base is the world of.
    pub(crate) save: Option<Save>,
    /// What a user should be told about a dropped save.
    pub(crate) notes: Vec<String>,
}

impl Setup {
    pub(crate) fn new(base: WorldBuilder, save: Option<Save>) -> Self {
        let other_games = base.clone().for_other_games();
        Self { base, other_games_with_packs: other_games.clone(), other_games, save, notes: Vec::new() }
    }

    /// The setup with a save's world in place of its own. `game` names a release that the save does not tell.
    pub(crate) fn with_save(&self, save: &Save, game: Option<Game>) -> Result<Self, IdentifyError> {
        let identity = Identifier::with_mods(save, self.other_games.clone())?.game(game).identify()?;
        let notes = [identity.origin].into_iter().chain(identity.notes).collect();
        Ok(Self { notes, ..Self::new(identity.builder, Some(save.clone())) })
    }

    /// The setup with a pack, a jar or a data pack added.
    pub(crate) fn with(self, file: &Dropped) -> Self {
        match file {
            Dropped::Save(_) => self,
            Dropped::Pack(pack) if self.base.packs().iter().any(|held| held.text() == pack.text()) => self,
            Dropped::Pack(pack) => self.change_all(|builder| builder.pack(pack.clone())),
            Dropped::Jar(jar) => self.change_all(|builder| builder.jar_in_memory(jar.clone())),
            Dropped::DataPack(pack) => self.with_data_pack(pack),
        }
    }

    fn change_all(self, change: impl Fn(WorldBuilder) -> WorldBuilder) -> Self {
        let [base, other_games, other_games_with_packs] =
            [self.base, self.other_games, self.other_games_with_packs].map(change);
        Self { base, other_games, other_games_with_packs, ..self }
    }

    fn with_data_pack(mut self, pack: &DataPack) -> Self {
        if takes_data_packs(self.base.chosen_options().game) {
            self.base = self.base.data_pack(pack.clone());
        }
        Self { other_games_with_packs: self.other_games_with_packs.data_pack(pack.clone()), ..self }
    }

    /// The builder whose mods and files serve a game.
    pub(crate) fn builder_for(&self, game: Game) -> &WorldBuilder {
        if game == self.base.chosen_options().game {
            &self.base
        } else if takes_data_packs(game) {
            &self.other_games_with_packs
        } else {
            &self.other_games
        }
    }
}

pub(crate) fn takes_data_packs(game: Game) -> bool {
    game.since(FIRST_WITH_DATA_PACKS)
}
