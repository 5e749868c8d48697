//! Putting a new file in the place of an old one, with its owner, its permissions and its links.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use crate::SaveError;

/// `path`, and then each path that its symbolic links lead to. The last need not exist.
pub(crate) fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    /// Linux takes a longer chain for a loop.
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS)
}

/// The path to replace so that a symbolic link at `path` stays a link.
pub(crate) fn link_target(path: &Path) -> PathBuf {
    link_chain(path).last().unwrap_or_else(|| path.to_owned())
}

/// Refuses a file that is marked read-only. The system would let root write it, and let anyone rename over it.
pub(crate) fn check_writable(path: &Path) -> Result<(), SaveError> {
    if fs::metadata(path).is_ok_and(|about| about.permissions().readonly()) {
        let hint = "allow writing to it if it may change";
        return Err(SaveError::Unsuitable { path: path.to_owned(), reason: "is read-only", hint });
    }
    Ok(())
}

/// Refuses a file of a save that cannot be replaced without changing more than its contents.
pub(crate) fn check_replaceable(path: &Path) -> Result<(), SaveError> {
    let refuse = |reason, hint| Err(SaveError::Unsuitable { path: path.to_owned(), reason, hint });
    if path.ancestors().any(|part| part.is_symlink() && !part.exists()) {
        return refuse("lies behind a link that leads nowhere", "mount the disk that it is on, or remove the link");
    }
    if has_hard_links(path) {
        let hint = "work on a plain copy of the save, since either the link would break or both places would change";
        return refuse("has a hard link to another place", hint);
    }
    check_writable(path)?;
    // Windows marks folders read-only for other purposes.
    match link_target(path).parent() {
        Some(folder) if cfg!(unix) => check_writable(folder),
        _ => Ok(()),
    }
}

/// Makes a folder and those above it, each with the owner of its parent.
pub(crate) fn create_folders(folder: &Path) -> io::Result<()> {
    let missing: Vec<_> = folder.ancestors().take_while(|part| !Path::new(".").join(part).exists()).collect();
    for folder in missing.into_iter().rev() {
        // Another thread may make the folder at the same time, which only this call allows for.
        fs::create_dir_all(folder)?;
        give_to_folders_owner(folder);
    }
    Ok(())
}

/// Gives a new file the owner of its folder, so that a server can write what root has added. Only root can do that.
pub(crate) fn give_to_folders_owner(path: &Path) {
    if let Some(Ok(folder)) = path.parent().map(fs::metadata) {
        let _ = copy_owner(&folder, path);
    }
}

/// Gives the open `file` at `path` the permissions and the owner of the file that it will replace.
pub(crate) fn inherit(old: &Metadata, file: &File, path: &Path) -> io::Result<()> {
    // A disk that has no permissions refuses to set even those that it shows.
    if file.metadata()?.permissions() != old.permissions() {
        file.set_permissions(old.permissions())?;
    }
    copy_owner(old, path)
}

#[cfg(unix)]
fn copy_owner(from: &Metadata, to: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, lchown};
    let own = fs::symlink_metadata(to)?;
    if own.uid() == from.uid() && own.gid() == from.gid() {
        return Ok(());
    }
    lchown(to, Some(from.uid()), Some(from.gid()))
}

#[cfg(not(unix))]
fn copy_owner(_: &Metadata, _: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(unix)]
pub(crate) fn has_hard_links(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|about| about.is_file() && std::os::unix::fs::MetadataExt::nlink(&about) > 1)
}

/// Stable Rust cannot count a file's links here.
#[cfg(not(unix))]
pub(crate) fn has_hard_links(_: &Path) -> bool {
    false
}
