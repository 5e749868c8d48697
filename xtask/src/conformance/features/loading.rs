//! The features of the reference's jars.

use anyhow::Result;
use worldloom_gamedata::GameData;
use worldloom_model::{Dimension, Game};
use worldloom_modern_features::Decoration;
use worldloom_modern_terrain::{Blueprint, Preset};

use crate::conformance::reference::Reference;
use crate::conformance::terrain::pack;

pub(crate) fn game_data(reference: &Reference, game: Game, jar: &str) -> Result<GameData> {
    Ok(GameData::new(game, Some(&pack(reference, jar)?), &[])?)
}

pub(crate) fn load(data: &GameData, dimension: Dimension) -> Result<(Blueprint, Decoration)> {
    let land = Blueprint::new(data.game(), dimension, &Preset::Default, None)?;
    let decoration = Decoration::new(data, &land)?;
    Ok((land, decoration))
}
