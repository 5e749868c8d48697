//! Files in a zip.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{FILE_LIMIT, Sink, Storage, children};
use crate::packing::unpack;
use crate::{Damage, SaveError};

/// A zip that is being read.
#[derive(Debug)]
pub(crate) struct ZipStorage<R> {
    archive: Mutex<ZipArchive<R>>,
    files: BTreeMap<PathBuf, usize>,
}

fn zip_damage(cause: ZipError) -> Damage {
    match cause {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            Damage::Unsupported(cause.to_string())
        }
        _ => Damage::Stream(cause.to_string()),
    }
}

impl<R: Read + Seek> ZipStorage<R> {
    /// Reads the list of a zip's files. `path` stands before each of their names.
    pub(crate) fn new(path: &Path, file: R) -> Result<Self, SaveError> {
        let mut archive = ZipArchive::new(file).map_err(zip_damage).map_err(SaveError::file(path))?;
        let mut files = BTreeMap::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(zip_damage).map_err(SaveError::file(path))?;
            files.extend(entry.enclosed_name().map(|name| (path.join(name), index)));
        }
        Ok(Self { archive: Mutex::new(archive), files })
    }
}

impl<R: Read + Seek + Send + Debug> Storage for ZipStorage<R> {
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, SaveError> {
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let read = |index: &usize| unpack(archive.by_index(*index).map_err(zip_damage)?, FILE_LIMIT);
        self.files.get(path).map(read).transpose().map_err(SaveError::file(path))
    }

    fn list(&self, folder: &Path) -> Result<BTreeSet<String>, SaveError> {
        Ok(children(folder, self.files.keys()))
    }

    fn level_candidates(&self, _: &Path) -> Result<Vec<PathBuf>, SaveError> {
        Ok(self.files.keys().cloned().collect())
    }
}

/// A zip that is being written, with the whole save in one folder.
#[derive(Debug)]
pub(crate) struct ZipSink<W: Write + Seek> {
    zip: Mutex<ZipWriter<W>>,
    folder: PathBuf,
}

impl<W: Write + Seek> ZipSink<W> {
    pub(crate) fn new(file: W, folder: &str) -> Self {
        Self { zip: Mutex::new(ZipWriter::new(file)), folder: folder.into() }
    }
}

impl<W: Write + Seek + Send + Debug> Sink for ZipSink<W> {
    fn put(&self, name: &Path, bytes: &[u8]) -> Result<(), SaveError> {
        let path = self.folder.join(name);
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        // Chunks are deflated already.
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let started = zip.start_file_from_path(&path, options).map_err(io::Error::from);
        started.and_then(|()| zip.write_all(bytes)).map_err(SaveError::io(&path))
    }

    fn commit(self: Box<Self>) -> Result<(), SaveError> {
        let zip = self.zip.into_inner().unwrap_or_else(PoisonError::into_inner);
        zip.finish().map(drop).map_err(io::Error::from).map_err(SaveError::io(&self.folder))
    }
}
