//! The refusal of a jar or a data pack.

/// Data that cannot be used, with the file and the key at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}{key}: {problem}", if key.is_empty() { "" } else { ": " })]
#[non_exhaustive]
pub struct DataError {
    /// The name of the jar or pack, then the path within it.
    pub file: String,
    /// The keys down to the value, such as `noise_router.final_density.argument1`. Empty for a whole file.
    pub key: String,
    /// The fault, and where there is one the way to mend it.
    pub problem: String,
}

impl DataError {
    /// A fault at one key of a file.
    pub fn new(file: impl Into<String>, key: impl Into<String>, problem: impl Into<String>) -> Self {
        Self { file: file.into(), key: key.into(), problem: problem.into() }
    }
}
