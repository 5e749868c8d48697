//! What must hold of a save's files before land is added to them.

use std::fs;

use worldloom_model::{Dimension, RegionPos};

use crate::paletted::layout::Layout;
use crate::region::{self, HEADER, RegionKind};
use crate::{Damage, Format, Region, Save, SaveError, replacing};

impl Save {
    /// Reads a region to which land may be added. A blank header is damage here, since it hides the chunks behind it.
    #[doc(hidden)]
    pub fn region_to_extend(&self, dimension: Dimension, pos: RegionPos) -> Result<Region, SaveError> {
        let region = self.region(dimension, pos)?;
        if region.as_bytes().len() > HEADER && region.positions().next().is_none() {
            return Err(SaveError::file(region.path())(Damage::BlankHeader));
        }
        Ok(region)
    }

    /// Reads a region of entities, of points of interest or of blocks from a save of Java.
    pub(crate) fn region_of_kind(
        &self,
        kind: RegionKind,
        dimension: Dimension,
        pos: RegionPos,
    ) -> Result<Region, SaveError> {
        let path = self.path_of_region(kind, dimension, pos);
        Ok(Region::from_bytes(&path, pos, self.store.read(&path)?.unwrap_or_default())?.in_store(&self.store, None))
    }

    /// Whether it was last saved by a release, and not a snapshot of one, whose paletted chunks we write.
    pub fn takes_paletted_chunks(&self) -> bool {
        let stated = self.level().stated.as_ref().and_then(|stated| stated.name.strip_prefix("Java "));
        Layout::of(self.saved_by()).is_some_and(|layout| stated == Some(layout.name))
    }

    /// Fails as [`SaveEditor::stage_region`](crate::SaveEditor::stage_region) would for a read-only or linked file.
    #[doc(hidden)]
    pub fn check_replaceable(&self, dimension: Dimension, pos: RegionPos) -> Result<(), SaveError> {
        let paths = RegionKind::ALL.map(|kind| self.path_of_region(kind, dimension, pos));
        paths.iter().try_for_each(|path| replacing::check_replaceable(path))
    }

    /// Refuses land in the format that `level.dat` does not name, which would be taken for missing.
    pub(crate) fn check_one_format(&self) -> Result<(), SaveError> {
        for &dimension in Dimension::ALL {
            let folder = region::folder(self.home(dimension), dimension);
            for name in self.store.list(&folder)? {
                let (reason, hint) = match self.level().format {
                    Format::McRegion if Format::Anvil.parse_file_name(&name).is_some() => (
                        "is an Anvil region, but level.dat says McRegion",
                        "restore the level.dat that belongs to the .mca files, or move them out of the save",
                    ),
                    // The game keeps each .mcr file that it has converted.
                    Format::Anvil
                        if Format::McRegion.parse_file_name(&name).is_some()
                            && !folder.join(&name).with_extension("mca").exists() =>
                    {
                        (
                            "is a McRegion region with no .mca beside it, but level.dat says Anvil",
                            "restore the level.dat that belongs to the .mcr files, or move them out of the save",
                        )
                    }
                    _ => continue,
                };
                let path = folder.join(name);
                if fs::metadata(&path).map_err(SaveError::io(&path))?.len() > HEADER as u64 {
                    return Err(SaveError::Unsuitable { path, reason, hint });
                }
            }
        }
        Ok(())
    }
}
