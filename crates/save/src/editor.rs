//! Changing several files of a save as one.
//!
//! Each new file is first written beside the old, under a hidden name that holds the old one's checksum. When all are
//! on the disk a mark is set, they take their names, and the mark is removed. So a run that is cut off before the mark
//! has changed nothing, and one that is cut off after it is completed by the next. A file that a symbolic link leads to
//! is replaced where it lies.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Crc;
use worldloom_model::{ChunkPos, Dimension, RegionPos};

use crate::region::RegionKind;
use crate::{
    EncodedChunk, Recipe, Region, Save, SaveError, SessionLock, StructureFiles, new_folder, recipe, replacing,
    structures,
};

const MARK: &str = "worldloom-commit";
const STAGED: &str = ".worldloom-new";

/// A save that is being changed. Nothing takes effect before [`commit`](Self::commit).
#[derive(Debug)]
pub struct SaveEditor<'a> {
    save: &'a Save,
    lock: SessionLock,
}

/// A new file that waits, under a hidden name, to be renamed.
struct Staged {
    hidden: PathBuf,
    path: PathBuf,
    /// The checksum of the file that it replaces.
    checksum: String,
}

impl Save {
    /// Whether a [`SaveEditor`] was cut off while it renamed its files. Opening another editor completes the commit.
    pub fn is_half_committed(&self) -> bool {
        self.folder().join(MARK).exists()
    }
}

impl<'a> SaveEditor<'a> {
    /// Takes the save's lock, and completes or clears away what an interrupted editor left.
    pub fn open(save: &'a Save, mut lock: SessionLock) -> Result<Self, SaveError> {
        lock.claim()?;
        let editor = Self { save, lock };
        if save.is_half_committed() && editor.first_changed()?.is_none() {
            editor.rename_all()?;
        }
        editor.discard()?;
        Ok(editor)
    }

    /// Writes a region that is to replace the save's.
    pub fn stage_region(&self, dimension: Dimension, region: &Region) -> Result<(), SaveError> {
        self.stage(&self.save.region_path(dimension, region.pos()), region.as_bytes())
    }

    /// Stages the files of the region `pos` with `chunks` added, each in place of any that is stored.
    pub fn stage_chunks(
        &self,
        dimension: Dimension,
        pos: RegionPos,
        chunks: &[(ChunkPos, EncodedChunk)],
    ) -> Result<(), SaveError> {
        for kind in RegionKind::ALL {
            let mut region = self.save.region_of_kind(kind, dimension, pos)?;
            if kind.add(chunks, &mut region)? {
                region.compact();
                self.stage(region.path(), region.as_bytes())?;
            }
        }
        Ok(())
    }

    /// The save's structure files, to add to.
    pub fn structures(&self) -> Result<StructureFiles, SaveError> {
        let mut files = StructureFiles::default();
        for name in structures::FILES {
            let path = self.save.structure_path(name);
            let kept =
                self.save.store.read_dat(&path).and_then(|root| {
                    root.map_or(Ok(()), |root| files.keep(name, &root)).map_err(SaveError::file(&path))
                });
            if self.save.forgive(kept)?.is_none() {
                files.leave_out(name);
            }
        }
        Ok(files)
    }

    /// Stages the [`structures`](Self::structures) files that have gained a start.
    pub fn stage_structures(&self, files: StructureFiles) -> Result<(), SaveError> {
        files.only_grown().finish().try_for_each(|(name, bytes)| {
            let path = self.save.structure_path(name);
            self.stage(&path, &bytes.map_err(SaveError::io(&path))?)
        })
    }

    /// Writes a recipe that is to replace the save's. Its pictures and packs stay as they are.
    pub fn stage_recipe(&self, recipe: &Recipe) -> Result<(), SaveError> {
        self.stage(&self.save.folder().join(recipe::FILE), recipe.to_json().as_bytes())
    }

    /// Commits the land that a save which [was interrupted](Save::was_interrupted) lacked, and marks the save as whole.
    pub fn commit_as_finished(self) -> Result<(), SaveError> {
        let mark = self.save.folder().join(new_folder::UNFINISHED);
        self.commit()?;
        fs::remove_file(&mark).map_err(SaveError::io(&mark))
    }

    /// Puts every staged file in its place.
    pub fn commit(self) -> Result<(), SaveError> {
        self.commit_so_far()
    }

    /// Puts every file that has been staged so far in its place, and keeps the lock for more.
    pub fn commit_so_far(&self) -> Result<(), SaveError> {
        if let Some(path) = self.first_changed()? {
            return Err(SaveError::Disturbed { path });
        }
        self.lock.check()?;
        self.sync_folders();
        let mark = self.save.folder().join(MARK);
        File::create(&mark).map_err(SaveError::io(&mark))?;
        self.sync_folders();
        self.rename_all()?;
        self.discard()
    }

    fn stage(&self, path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
        self.lock.check()?;
        replacing::check_replaceable(path)?;
        let target = replacing::link_target(path);
        let name = target.file_name().unwrap_or_default().display();
        let hidden = target.with_file_name(format!(".{name}.{}{STAGED}", self.checksum(&target)?));
        let io = SaveError::io(path);
        target.parent().map(replacing::create_folders).transpose().map_err(&io)?;
        let mut file = File::create(&hidden).map_err(&io)?;
        match fs::metadata(&target) {
            Ok(old) => replacing::inherit(&old, &file, &hidden).map_err(|_| SaveError::Unsuitable {
                path: path.to_owned(),
                reason: "has an owner or a group that this user cannot give to its replacement",
                hint: "run this as the file's owner, or as root",
            })?,
            Err(_) => replacing::give_to_folders_owner(&hidden),
        }
        file.write_all(bytes).and_then(|()| file.sync_data()).map_err(&io)
    }

    fn checksum(&self, path: &Path) -> Result<String, SaveError> {
        let mut crc = Crc::new();
        crc.update(&self.save.store.read(path)?.unwrap_or_default());
        Ok(format!("{:08x}", crc.sum()))
    }

    /// The save's folders whose files can be replaced.
    fn folders(&self) -> BTreeSet<PathBuf> {
        let of_dimension = |dimension: &Dimension| {
            let regions = RegionKind::ALL.map(|kind| self.save.dimension_folder(*dimension).join(kind.folder()));
            regions.into_iter().chain([self.save.home(*dimension).join("data")])
        };
        Dimension::ALL.iter().flat_map(of_dimension).chain([self.save.folder().to_owned()]).collect()
    }

    /// The files that links in those folders lead to.
    fn linked_files(&self) -> BTreeSet<PathBuf> {
        let entries = self.folders().into_iter().flat_map(fs::read_dir).flatten().flatten();
        let links = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_symlink()));
        links.flat_map(|link| fs::canonicalize(link.path())).filter(|target| target.is_file()).collect()
    }

    /// The real paths of the save's folders, and of those that hold its linked files.
    fn staging_folders(&self) -> BTreeSet<PathBuf> {
        let elsewhere = self.linked_files().into_iter().filter_map(|file| Some(file.parent()?.to_owned()));
        self.folders().into_iter().flat_map(fs::canonicalize).chain(elsewhere).collect()
    }

    fn staged(&self) -> Result<Vec<Staged>, SaveError> {
        let mut all = Vec::new();
        for folder in self.staging_folders() {
            all.extend(self.save.store.list(&folder)?.iter().filter_map(|hidden| {
                let (name, checksum) = hidden.strip_prefix('.')?.strip_suffix(STAGED)?.rsplit_once('.')?;
                Some(Staged { hidden: folder.join(hidden), path: folder.join(name), checksum: checksum.to_owned() })
            }));
        }
        // A folder outside the save may hold another save's files too.
        let own: BTreeSet<_> = self.folders().into_iter().flat_map(fs::canonicalize).collect();
        let linked = self.linked_files();
        all.retain(|it| linked.contains(&it.path) || it.path.parent().is_some_and(|folder| own.contains(folder)));
        Ok(all)
    }

    /// A file that a game has written since its replacement was staged.
    fn first_changed(&self) -> Result<Option<PathBuf>, SaveError> {
        for Staged { path, checksum, .. } in self.staged()? {
            if self.checksum(&path)? != checksum {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    fn rename_all(&self) -> Result<(), SaveError> {
        self.staged()?.iter().try_for_each(|it| fs::rename(&it.hidden, &it.path).map_err(SaveError::io(&it.path)))?;
        self.sync_folders();
        Ok(())
    }

    /// Removes the marker and the staged files. The marker goes first, since it says that they are all there.
    fn discard(&self) -> Result<(), SaveError> {
        let mark = self.save.is_half_committed().then(|| self.save.folder().join(MARK));
        let mut files = mark.into_iter().chain(self.staged()?.into_iter().map(|staged| staged.hidden));
        files.try_for_each(|path| fs::remove_file(&path).map_err(SaveError::io(&path)))
    }

    /// Makes new names outlast a power cut, on the systems that can.
    fn sync_folders(&self) {
        for folder in self.staging_folders() {
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
    }
}

impl Drop for SaveEditor<'_> {
    fn drop(&mut self) {
        if !self.save.is_half_committed() {
            // A failure to clean up is ignored: the error that led here is the one to report.
            let _ = self.discard();
        }
    }
}
