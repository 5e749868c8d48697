//! The kinds of file that a pack holds, and the names by which they refer to each other.

use crate::{DataError, Id};

/// The kinds of file that are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Registry {
    Density,
    Noise,
    Settings,
    Carver,
    Biome,
    ParameterList,
    Preset,
    Dimension,
    DimensionType,
    BlockTag,
    BiomeTag,
}

/// A name that a file uses.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reference {
    /// The file and the key.
    pub(crate) place: DataError,
    pub(crate) registry: Registry,
    pub(crate) target: Id,
    /// The density function that the file defines, if it is one.
    pub(crate) from: Option<Id>,
}
