//! `session.lock`, by which two programs keep out of one world.
//!
//! From Java 1.16 the game holds the system's lock on the file. Before, it writes the time into it, and stops saving
//! when it finds another time there. We do both.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use worldloom_model::{Edition, Era};

use crate::clock::now;
use crate::save::Medium;
use crate::{Save, SaveError, replacing};

pub(crate) const FILE: &str = "session.lock";

/// A save's `session.lock`. The system's lock on it is held until this is dropped.
#[derive(Debug)]
pub struct SessionLock {
    path: PathBuf,
    seen: Option<Vec<u8>>,
    /// The file is used only through this handle, since closing any other would give up the lock that Java sees.
    held: Option<File>,
}

impl SessionLock {
    /// Checks that land can be added to `save`, and takes its lock if it has that file. It writes nothing.
    pub fn probe(save: &Save) -> Result<Self, SaveError> {
        match save.medium {
            Medium::Disk => {}
            Medium::Zip => return Err(save.unsuitable("is in a zip", "unpack it, and name its folder")),
            Medium::Console(_) => return Err(save.unsuitable("is a console's file", "run `worldloom convert` first")),
        }
        if save.recipe().is_some_and(|recipe| recipe.shard.is_some()) {
            let hint =
                "finish it with the command that began it, and join the shards with `worldloom generate --merge`";
            return Err(save.unsuitable("is a shard of a world", hint));
        }
        let path = save.folder().join(FILE);
        let held = match File::options().read(true).write(true).open(&path) {
            Ok(file) => Some(locked(&path, file)?),
            Err(cause) if cause.kind() == ErrorKind::NotFound => None,
            // A dry run needs no right to write.
            Err(_) => {
                let file = File::open(&path).map_err(SaveError::io(&path))?;
                unless_held(&path, lock_as_java(&file, false).and_then(|()| file.try_lock_shared()))?;
                Some(file)
            }
        };
        if !save.takes_paletted_chunks() {
            check_takes_numbered_chunks(save)?;
        }
        let mut lock = Self { path, seen: None, held };
        lock.seen = lock.read()?;
        Ok(lock)
    }

    /// Writes the time, into a new file if the save has none.
    pub(crate) fn claim(&mut self) -> Result<(), SaveError> {
        self.check()?;
        replacing::check_writable(&self.path)?;
        let io = SaveError::io(&self.path);
        let mut file = match self.held.take() {
            Some(file) => file,
            None => {
                let created = File::options().read(true).write(true).create(true).truncate(false).open(&self.path);
                replacing::give_to_folders_owner(&self.path);
                locked(&self.path, created.map_err(&io)?)?
            }
        };
        let time = now().to_be_bytes();
        file.rewind().and_then(|()| file.write_all(&time)).and_then(|()| file.set_len(8)).map_err(&io)?;
        self.seen = Some(time.to_vec());
        self.held = Some(file);
        Ok(())
    }

    /// Fails if a game has opened the world since the lock was last seen.
    pub(crate) fn check(&self) -> Result<(), SaveError> {
        let in_place = fs::metadata(&self.path).ok().map(|about| about.modified().ok());
        let ours = self.held.as_ref().and_then(|file| file.metadata().ok()).map(|about| about.modified().ok());
        // Windows shows an open file's new time late, but there nobody can replace that file.
        let is_same_file = in_place == ours || cfg!(windows) && in_place.is_some() == ours.is_some();
        if is_same_file && self.read()? == self.seen {
            Ok(())
        } else {
            Err(SaveError::Disturbed { path: self.path.clone() })
        }
    }

    fn read(&self) -> Result<Option<Vec<u8>>, SaveError> {
        let Some(mut file) = self.held.as_ref() else { return Ok(None) };
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).map_err(SaveError::io(&self.path))?;
        Ok(Some(bytes))
    }
}

fn check_takes_numbered_chunks(save: &Save) -> Result<(), SaveError> {
    let (edition, era) = (save.saved_by().edition(), save.saved_by().profile().era);
    if save.has_new_land() {
        let reason = "was last saved by a snapshot, or by a release whose chunks Worldloom does not write";
        return Err(save.unsuitable(reason, "open it once in a release from Java 1.19.3 to 26.2, if it is older"));
    }
    let has_javas_tags = edition == Edition::Java || save.level().is_converted;
    let last_era = if has_javas_tags { Era::Bountiful } else { Era::Classic };
    if edition != Edition::Bedrock && era > last_era {
        return Err(SaveError::Upgraded { path: save.folder().to_owned(), by: save.saved_by() });
    }
    save.check_chunks()?;
    save.check_one_format()
}

fn locked(path: &Path, file: File) -> Result<File, SaveError> {
    unless_held(path, lock_as_java(&file, true).and_then(|()| file.try_lock()))?;
    Ok(file)
}

/// Fails if another program holds the lock. A disk that has no locks, as some on a network, is not an error.
pub(crate) fn unless_held(path: &Path, locked: Result<(), TryLockError>) -> Result<(), SaveError> {
    if matches!(locked, Err(TryLockError::WouldBlock)) { Err(SaveError::Locked { path: path.into() }) } else { Ok(()) }
}

/// Takes the lock as Java does. Java locks with `fcntl` and Rust with `flock`, and only on Linux do the two not see
/// each other.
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
