//! Where the hits go: the output, the checkpoint and the thumbnails.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use same_file::Handle;
use worldloom_save::{AtomicFile, SaveError};
use worldloom_survey::find::{Checkpoint, Finder, Progress};

use super::thumbnail::Thumbnails;
use crate::output::note;

pub(super) struct Hits<'a> {
    finder: &'a Finder,
    /// The output. It is not buffered, so that a search that is killed has printed all that it has found.
    out: Box<dyn Write>,
    name: PathBuf,
    checkpoint: Option<Checkpoint>,
    json: bool,
    thumbnails: Option<Thumbnails>,
}

impl<'a> Hits<'a> {
    /// Opens the output, and writes to it the checkpoint's hits that it lacks.
    pub(super) fn open(
        finder: &'a Finder,
        path: Option<&Path>,
        mut checkpoint: Option<Checkpoint>,
        json: bool,
        thumbnails: Option<Thumbnails>,
    ) -> Result<Self> {
        let name = path.unwrap_or(Path::new("stdout")).to_owned();
        let mut out: Box<dyn Write> = match path {
            Some(path) => Box::new(create_locked(path)?),
            None => Box::new(io::stdout()),
        };
        if let Some(checkpoint) = &mut checkpoint {
            let (done, (_, hits)) = (checkpoint.done(), checkpoint.position());
            if done > 0 {
                let rest =
                    if path.is_none() && hits > 0 { "; only new hits follow, and -o FILE gives them all" } else { "" };
                note!("resuming after {done} seeds and {hits} hits{rest}");
            }
            match path {
                Some(_) => io::copy(&mut checkpoint.text()?, &mut out).map(drop),
                None => out.write_all(&checkpoint.unprinted(stdout_len())?),
            }
            .map_err(SaveError::io(&name))?;
            checkpoint.mark_printed()?;
        }
        Ok(Self { finder, out, name, checkpoint, json, thumbnails })
    }

    pub(super) fn add(&mut self, seeds: &[i64], progress: &Progress) -> Result<()> {
        let (finder, json, thumbnails) = (self.finder, self.json, &self.thumbnails);
        let describe = |&seed: &i64| {
            let hit =
                finder.check(seed)?.with_context(|| format!("a mod gave seed {seed} another world the second time"))?;
            thumbnails.iter().try_for_each(|thumbnails| thumbnails.draw(&hit))?;
            Ok(if json { serde_json::to_string(&hit)? } else { seed.to_string() } + "\n")
        };
        let text = match json || thumbnails.is_some() {
            true => seeds.par_iter().map(describe).collect::<Result<String>>()?,
            false => seeds.iter().map(|seed| seed.to_string() + "\n").collect(),
        };
        self.checkpoint.iter_mut().try_for_each(|checkpoint| checkpoint.record(&text, progress, stdout_len()))?;
        if !text.is_empty() {
            self.out.write_all(text.as_bytes()).map_err(SaveError::io(&self.name))?;
            self.checkpoint.iter_mut().try_for_each(Checkpoint::mark_printed)?;
        }
        Ok(())
    }
}

/// Empties the output, which is written as the search goes, and keeps other searches out of it.
fn create_locked(path: &Path) -> Result<File> {
    let io = SaveError::io(path);
    // `/dev/stdout` would go on naming the file that has been replaced.
    let real = std::fs::canonicalize(path).ok().filter(|real| real.is_file());
    let path = real.as_deref().unwrap_or(path);
    let open = || {
        let file = File::options().write(true).create(true).truncate(false).open(path).map_err(&io)?;
        // Some file systems of clusters have no locks, and a search there is better than none.
        let is_taken = path.is_file() && matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(!is_taken, "another search is writing to {}\nhint: give each search a file of its own", path.display());
        Ok(file)
    };
    let old = open()?;
    if old.metadata().map_err(&io)?.len() == 0 {
        return Ok(old);
    }
    // Windows replaces an open file only on some disks.
    let _lock = cfg!(unix).then_some(old);
    // A new file takes its place, so that a hard link elsewhere keeps what it holds.
    AtomicFile::create(path).and_then(AtomicFile::commit).map_err(&io)?;
    open()
}

/// The length of the file that stdout goes to, if it does.
fn stdout_len() -> Option<u64> {
    Handle::stdout().ok()?.as_file().metadata().ok().filter(|about| about.is_file()).map(|about| about.len())
}

/// Whether `path` is the file that the hits go to: `output`, or else stdout.
pub(super) fn is_output(path: &Path, output: Option<&Path>) -> bool {
    // Only regular files are opened: anything else, such as a named pipe, could wait for ever.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let same_name = output.is_some_and(|output| std::path::absolute(output).ok() == std::path::absolute(path).ok());
    same_name || open(path).is_some_and(|file| Some(file) == output.map_or_else(|| Handle::stdout().ok(), open))
}

/// Whether stdin comes from the file at `path`.
pub(super) fn is_stdin(path: &Path) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|file| Handle::stdin().is_ok_and(|stdin| stdin == file))
}
