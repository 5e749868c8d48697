//! From the library's errors to Python's own exceptions.

use std::fmt::Display;
use std::io;
use std::str::FromStr;

use pyo3::exceptions::{PyFileExistsError, PyOSError, PyValueError};
use pyo3::prelude::*;
use worldloom_save::SaveError;

/// Bad input.
pub(crate) fn refused(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Reads the name of a game, a style or the like, as the command line does.
pub(crate) fn named<T: FromStr<Err: Display>>(name: &str) -> PyResult<T> {
    name.parse().map_err(refused)
}

/// A result for Python's `json` to read.
pub(crate) fn as_json(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(refused)
}

/// The kind of `OSError` that fits a file's failure.
pub(crate) fn file_error(error: SaveError) -> PyErr {
    let message = error.to_string();
    match error {
        SaveError::Io { cause, .. } => io::Error::new(cause.kind(), message).into(),
        SaveError::NotEmpty { .. } => PyFileExistsError::new_err(message),
        _ => PyOSError::new_err(message),
    }
}
