//! The game's data packs, as plain data that a pickle can hold.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use worldloom_save::PackContents;
use worldloom_world::{DataPack, GameFileError};

use crate::errors::refused;

/// A pack's name and its files. A zip is one file with no path.
pub(crate) type PlainPack<Bytes = Vec<u8>> = (String, Vec<(String, Bytes)>);

pub(crate) fn to_plain(pack: &DataPack) -> PlainPack {
    let files = match pack.contents() {
        PackContents::Zip(bytes) => vec![(String::new(), bytes.clone())],
        PackContents::Files(files) => files.clone(),
    };
    (pack.name().to_owned(), files)
}

pub(crate) fn from_plain((name, files): &PlainPack<PyBackedBytes>) -> PyResult<DataPack> {
    let contents = match &files[..] {
        [(path, bytes)] if path.is_empty() => PackContents::Zip(bytes.to_vec()),
        files => PackContents::Files(files.iter().map(|(path, bytes)| (path.clone(), bytes.to_vec())).collect()),
    };
    DataPack::parse(name, contents).map_err(refused)
}

#[pyfunction]
pub(crate) fn read_data_pack(py: Python, path: PathBuf) -> PyResult<PlainPack> {
    py.detach(|| DataPack::read(path)).map(|pack| to_plain(&pack)).map_err(|error| match error {
        GameFileError::Unreadable(message) => pyo3::exceptions::PyOSError::new_err(message),
        error => refused(error),
    })
}
