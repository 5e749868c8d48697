//! The world of a save.

use std::path::PathBuf;

use pyo3::prelude::*;
use worldloom_save::{Save, SaveError, nbt};
use worldloom_survey::identify::{Identifier, IdentifyError};

use crate::data_packs::{PlainPack, to_plain};
use crate::errors::{file_error, named, refused};
use crate::pool;

/// The serialised options, the packs, the data packs, the pictures as NBT, and the notes for the user.
type Identified = (String, Vec<(String, Vec<u8>)>, Vec<PlainPack>, Vec<u8>, Vec<String>);

/// Tells which world a save is of.
#[pyfunction]
pub(crate) fn identify(
    py: Python,
    path: PathBuf,
    game: Option<String>,
    platform: Option<String>,
) -> PyResult<Identified> {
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
        let options = serde_json::to_string(&recipe.options).map_err(refused)?;
        let packs = recipe.packs.into_iter().map(|(name, text)| (name, text.into_bytes())).collect();
        let data_packs = identity.builder.data_packs().iter().map(to_plain).collect();
        Ok((options, packs, data_packs, nbt::write(&recipe.inputs), identity.notes))
    })
}
