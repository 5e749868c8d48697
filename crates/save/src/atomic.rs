//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file that is written under a hidden name, and takes its real one on [`commit`](Self::commit).
///
/// If it is dropped first, whatever was at the path stays as it was.
#[derive(Debug)]
pub struct AtomicFile {
    file: File,
    /// The hidden path and the real one; `None` for a device or a pipe, which cannot be replaced.
    paths: Option<(PathBuf, PathBuf)>,
}

impl AtomicFile {
    /// Starts a file that will stand at `path`.
    pub fn create(path: &Path) -> io::Result<Self> {
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            return Ok(Self { file: File::create(path)?, paths: None });
        }
        // Through a link, so that the link stays one.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let hidden = path.with_file_name(format!(".{}.partial", path.file_name().unwrap_or_default().display()));
        Ok(Self { file: File::create(&hidden)?, paths: Some((hidden, path)) })
    }

    /// Gives the file its name, once its bytes are on the disk.
    pub fn commit(mut self) -> io::Result<()> {
        if let Some((hidden, path)) = &self.paths {
            self.file.sync_data()?;
            fs::rename(hidden, path)?;
        }
        self.paths = None;
        Ok(())
    }

    /// Writes a whole file, and the folders above it.
    pub(crate) fn put(path: &Path, bytes: &[u8]) -> io::Result<()> {
        path.parent().map(fs::create_dir_all).transpose()?;
        let mut file = Self::create(path)?;
        file.write_all(bytes)?;
        file.commit()
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        if let Some((hidden, _)) = &self.paths {
            // The error that led here is the one to report.
            let _ = fs::remove_file(hidden);
        }
    }
}
