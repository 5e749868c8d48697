//! Opening a save, and writing one.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use worldloom_model::{UnknownName, same_name};
use worldloom_save::{Format, GameMode, Save, SaveError};
use worldloom_world::{Export, ExportError};

use crate::errors::{file_error, refused};
use crate::pool;
use crate::world::{Rectangle, World, area_of};

const MODES: [(&str, GameMode); 4] = [
    ("survival", GameMode::Survival),
    ("creative", GameMode::Creative),
    ("adventure", GameMode::Adventure),
    ("hardcore", GameMode::Hardcore),
];
const FORMATS: [(&str, Format); 2] = [("anvil", Format::Anvil), ("mcregion", Format::McRegion)];

pub(crate) fn open(path: &Path) -> PyResult<Save> {
    Save::open(path).map_err(|error| if let SaveError::Io { .. } = error { file_error(error) } else { refused(error) })
}

/// The items of a `_native.Level`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Level {
    name: String,
    mode: String,
    cheats: bool,
    format: Option<String>,
}

/// Gives the number of chunks, the spawn and the oldest game that opens the save.
#[pyfunction]
pub(crate) fn generate(
    py: Python,
    folder: PathBuf,
    land: Vec<(Py<World>, Rectangle)>,
    level: Level,
) -> PyResult<(usize, (i32, i32, i32), String)> {
    let mode = choose("mode", &level.mode, &MODES)?;
    let format = level.format.map(|name| choose("format", &name, &FORMATS)).transpose()?;
    let mut land = land.iter().map(|(world, area)| (&world.get().inner, area_of(*area).chunks()));
    let (world, area) = land.next().ok_or_else(|| refused("no dimension was given\nhint: leave out dimensions"))?;
    pool::run(py, |stop| {
        let mut write = || {
            let export = land.try_fold(Export::new(world, area)?, |export, (world, area)| export.and(world, area))?;
            let export = format.into_iter().fold(export, Export::format);
            let export = export.name(&level.name).mode(mode).cheats(level.cheats);
            let written = export.write_with(&folder, |_| stop.check().is_ok())?;
            let spawn = written.spawn;
            Ok((export.chunk_count(), (spawn.x, spawn.y, spawn.z), written.opens_in().to_string()))
        };
        write().map_err(|error| match error {
            ExportError::Save(error) => file_error(error),
            error => refused(error),
        })
    })
}

fn choose<T: Copy>(what: &'static str, text: &str, choices: &[(&'static str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|(name, _)| same_name(name, text)).map(|(_, choice)| *choice);
    found.ok_or_else(|| refused(UnknownName::new(what, text, choices.iter().map(|(name, _)| *name))))
}
