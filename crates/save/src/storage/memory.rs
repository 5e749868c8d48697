//! One file in memory.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{Storage, children};
use crate::SaveError;

#[derive(Debug)]
pub(crate) struct LoneFile {
    pub(crate) path: PathBuf,
    pub(crate) bytes: Vec<u8>,
}

impl Storage for LoneFile {
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, SaveError> {
        Ok((path == self.path).then(|| self.bytes.clone()))
    }

    fn list(&self, folder: &Path) -> Result<BTreeSet<String>, SaveError> {
        Ok(children(folder, [&self.path].into_iter()))
    }

    fn level_candidates(&self, _: &Path) -> Result<Vec<PathBuf>, SaveError> {
        Ok(vec![self.path.clone()])
    }
}
