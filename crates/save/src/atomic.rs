//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::replacing;

/// A file that is written under a hidden name, and takes its real one on [`commit`](Self::commit).
///
/// If it is dropped first, whatever was at the path stays as it was. Of several for one path, the last to commit
/// leaves its whole file there.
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
        let path = replacing::link_target(path);
        let mut attempt = 0_u32;
        let (file, hidden) = loop {
            // Machines that share a disk can have the same process id.
            let hidden = path.with_file_name(format!(".worldloom-{}-{attempt}.partial", std::process::id()));
            match File::create_new(&hidden) {
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => attempt += 1,
                created => break (created?, hidden),
            }
        };
        if let Ok(old) = fs::metadata(&path) {
            // Only root can keep another user's name on the file.
            let _ = replacing::inherit(&old, &file, &hidden);
        }
        Ok(Self { file, paths: Some((hidden, path)) })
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

    /// Writes a whole file of a new save, and the folders above it.
    ///
    /// The save is locked, so the hidden name can be a fixed one, which the run after a kill uses up.
    pub(crate) fn put(path: &Path, bytes: &[u8]) -> io::Result<()> {
        path.parent().map(replacing::create_folders).transpose()?;
        let hidden = path.with_file_name(format!(".{}.partial", path.file_name().unwrap_or_default().display()));
        let mut file = Self { file: File::create(&hidden)?, paths: Some((hidden.clone(), path.to_owned())) };
        replacing::give_to_folders_owner(&hidden);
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
            // A failure to clean up is ignored: the error that led here is the one to report.
            let _ = fs::remove_file(hidden);
        }
    }
}
