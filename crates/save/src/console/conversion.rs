//! A console's save, written again for Java.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use worldloom_model::{Dimension, Era, Tag};

use super::chunk::is_aquatic_chunk;
use crate::new_folder::NewFolder;
use crate::storage::Storage;
use crate::{Format, Region, Save, SaveError, SaveWriter, StoredChunk};

/// The result of [`Save::convert`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Conversion {
    /// How many chunks each dimension has.
    pub chunks: BTreeMap<Dimension, usize>,
    /// The console's files that Java has no use for.
    pub left_out: Vec<PathBuf>,
}

impl Save {
    /// Writes a console's save of the old era as an Anvil save, into a new or empty folder.
    ///
    /// Chunks keep their blocks, light, mobs and chests. Players, maps and `level.dat` keep all their tags.
    pub fn convert(&self, folder: &Path) -> Result<Conversion, SaveError> {
        let Some(container) = self.container() else {
            return Err(self.unsuitable("is not a console's save", "name the console's file, such as GAMEDATA.bin"));
        };
        if self.saved_by().profile().era > Era::Classic {
            return Err(self.too_late());
        }
        if container.is_split() {
            let reason = "keeps its regions in files of their own, and nothing tells whether all of them are here";
            return Err(self.unsuitable(reason, "only saves in one file can be converted; `worldloom verify` reads it"));
        }
        SaveWriter::check_unused(folder)?;
        // Read everything first, so that damage does not leave half a save behind.
        let mut conversion = Conversion::default();
        let mut regions = Vec::new();
        for &dimension in Dimension::ALL {
            for pos in self.regions(dimension)? {
                let Some(console) = self.forgive(self.region(dimension, pos))? else { continue };
                let region = self.anvil_region(&console)?;
                *conversion.chunks.entry(dimension).or_default() += region.positions().count();
                regions.push((dimension, region));
            }
        }
        let writer = SaveWriter::new(Box::new(NewFolder::claim(folder, None)?), self.level().clone());
        for (dimension, region) in regions.iter().filter(|(_, region)| region.positions().next().is_some()) {
            writer.write_region(*dimension, region)?;
        }
        for path in container.paths().filter(|path| path.extension().is_none_or(|it| it != "mca")) {
            let name = path.strip_prefix(self.folder()).unwrap_or(path);
            let Ok(Some(mut root)) = container.read_dat(path) else {
                conversion.left_out.push(name.to_owned());
                continue;
            };
            if let Some(Tag::Compound(data)) = root.get_mut("Data") {
                data.insert("version".to_owned(), Format::Anvil.version().into());
            }
            writer.sink.put_dat(name, &root)?;
        }
        writer.finish()?;
        Ok(conversion)
    }

    fn anvil_region(&self, console: &Region) -> Result<Region, SaveError> {
        let mut region = Region::new(console.pos());
        for pos in console.positions() {
            let Some(root) = self.forgive(console.tags(pos))?.flatten() else { continue };
            if is_aquatic_chunk(&root) {
                return Err(self.too_late());
            }
            if self.forgive(console.decode(pos, &root))?.is_some() {
                region.insert(pos, &StoredChunk::from_tags(&root))?;
            }
        }
        Ok(region)
    }

    fn too_late(&self) -> SaveError {
        let reason = "is from a late console version, whose items and mobs Java 1.6 would lose";
        self.unsuitable(reason, "only saves of the old era, up to about TU30, can be converted")
    }
}
