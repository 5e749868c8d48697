//! The world of a save.

use std::path::PathBuf;

use pyo3::prelude::*;
use worldloom_save::{Save, SaveError, nbt};
use worldloom_survey::identify::{Identifier, IdentifyError};

use crate::errors::{file_error, named, refused};
use crate::pool;
use crate::world::Choices;

/// Gives the fields of a `Choices`, and the notes that go with them.
#[pyfunction]
pub(crate) fn identify(
    py: Python,
    path: PathBuf,
    game: Option<String>,
    platform: Option<String>,
) -> PyResult<(Choices, Vec<String>)> {
    let game = game.as_deref().map(named).transpose()?;
    let platform = platform.as_deref().map(named).transpose()?;
    pool::run(py, |_| {
        let identify = || Identifier::new(&Save::open(&path)?)?.game(game).platform(platform).identify();
        let identity = identify().map_err(|error| match error {
            IdentifyError::Save(error @ SaveError::Io { .. }) => file_error(error),
            error => refused(error),
        })?;
        identity.builder.build().map_err(refused)?;
        let recipe = identity.builder.recipe();
        let options = recipe.options;
        let choices = Choices {
            game: options.game.to_string(),
            seed: options.seed.to_string(),
            dimension: "overworld".to_owned(),
            world_type: options.world_type.to_string(),
            structures: options.structures,
            bonus_chest: options.bonus_chest,
            spawn: options.spawn,
            preset: options.preset,
            biome: options.biome.to_string(),
            size: options.size.to_string(),
            platform: options.platform.to_string(),
            biome_scale: options.biome_scale.to_string(),
            floating_islands: options.floating_islands,
            ocean_margin: recipe.ocean_margin,
            server: recipe.made_by_server,
            packs: recipe.packs.into_iter().map(|(name, text)| (name, text.into_bytes())).collect(),
            stored_inputs: Some(nbt::write(&recipe.inputs)),
        };
        Ok((choices, identity.notes))
    })
}
