//! `session.lock`, by which two programs keep out of one world.
//!
//! From Java 1.16 the game holds the system's lock on the file. Before, it writes the time into it, and stops saving
//! when it finds another time there. We do both.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use worldloom_model::Game;

use crate::level::now;
use crate::store::Store;
use crate::{Save, SaveError};

pub(crate) const FILE: &str = "session.lock";

/// A save's `session.lock`, as it was last seen.
#[derive(Debug)]
pub struct SessionLock {
    path: PathBuf,
    seen: Option<Vec<u8>>,
    held: Option<File>,
}

impl SessionLock {
    /// Checks that land can be added to `save`, and that nobody holds its lock. It writes nothing.
    pub fn probe(save: &Save) -> Result<Self, SaveError> {
        match *save.store {
            Store::Disk => {}
            Store::Zip { .. } => return Err(save.unsuitable("is in a zip", "unpack it, and name its folder")),
            Store::Console(_) => return Err(save.unsuitable("is a console's file", "run `worldloom convert` first")),
        }
        let path = save.folder().join(FILE);
        if let Ok(file) = File::open(&path) {
            unless_held(&path, lock_as_java(&file, false).and_then(|()| file.try_lock_shared()))?;
        }
        if save.saved_by().since(Game::java(1, 7, 0)) || save.saved_by().since(Game::console(31)) {
            return Err(SaveError::Upgraded { path: save.folder().to_owned(), by: save.saved_by() });
        }
        save.check_chunks()?;
        let mut lock = Self { path, seen: None, held: None };
        lock.seen = lock.read()?;
        Ok(lock)
    }

    /// Takes the lock and writes the time.
    pub(crate) fn claim(&mut self) -> Result<(), SaveError> {
        self.check()?;
        let io = SaveError::io(&self.path);
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(&self.path).map_err(&io)?;
        unless_held(&self.path, lock_as_java(&file, true).and_then(|()| file.try_lock()))?;
        let time = now().to_be_bytes();
        file.write_all(&time).and_then(|()| file.set_len(8)).map_err(&io)?;
        (self.seen, self.held) = (Some(time.to_vec()), Some(file));
        Ok(())
    }

    /// Fails if a game has opened the world since the lock was last seen.
    pub(crate) fn check(&self) -> Result<(), SaveError> {
        if self.read()? == self.seen { Ok(()) } else { Err(SaveError::Disturbed { path: self.path.clone() }) }
    }

    fn read(&self) -> Result<Option<Vec<u8>>, SaveError> {
        let mut bytes = Vec::new();
        let read = match self.held.as_ref() {
            // There a locked file can be read only through the handle that locked it.
            Some(mut file) if cfg!(windows) => file.rewind().and_then(|()| file.read_to_end(&mut bytes)).map(|_| bytes),
            _ => fs::read(&self.path),
        };
        match read {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(SaveError::io(&self.path)),
        }
    }
}

/// Fails if the lock is another's. A disk that has no locks, as some on a network, is no reason to.
pub(crate) fn unless_held(path: &Path, locked: Result<(), TryLockError>) -> Result<(), SaveError> {
    if matches!(locked, Err(TryLockError::WouldBlock)) { Err(SaveError::Locked { path: path.into() }) } else { Ok(()) }
}

/// Java locks with `fcntl` and Rust with `flock`, and only on Linux do the two not see each other.
#[cfg(target_os = "linux")]
fn lock_as_java(file: &File, exclusive: bool) -> Result<(), TryLockError> {
    use rustix::fs::FlockOperation::{NonBlockingLockExclusive, NonBlockingLockShared};
    let locked = rustix::fs::fcntl_lock(file, if exclusive { NonBlockingLockExclusive } else { NonBlockingLockShared });
    locked.map_err(std::io::Error::from).map_err(|cause| match cause.kind() {
        ErrorKind::WouldBlock | ErrorKind::PermissionDenied => TryLockError::WouldBlock,
        _ => TryLockError::Error(cause),
    })
}

#[cfg(not(target_os = "linux"))]
fn lock_as_java(_: &File, _: bool) -> Result<(), TryLockError> {
    Ok(())
}
