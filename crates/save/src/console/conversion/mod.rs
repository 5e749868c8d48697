//! A console's save, written again for Java.

mod chunks;
mod files;
mod inventory;
mod java_names;
mod level;
mod translate;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use worldloom_model::{Dimension, Era, Game, StructureRecord};

use self::files::OtherFiles;
use self::inventory::Inventory;
use super::Container;
use crate::new_folder::NewFolder;
use crate::{Region, Save, SaveError, SaveWriter, StoredChunk};

/// The result of [`Save::convert`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// How many chunks each dimension has.
    pub chunks: BTreeMap<Dimension, usize>,
    /// The Java release that holds all the save's blocks and items: 1.6.4 or 1.12.2.
    pub opens_in: Game,
    /// How many players were carried over. The first is the one that a single player continues as.
    pub players: usize,
    /// How many maps were carried over.
    pub maps: usize,
    /// The console's files that Java has no use for.
    pub left_out: Vec<PathBuf>,
}

impl Save {
    /// Writes a console's save from before Update Aquatic as an Anvil save, into a new or empty folder.
    ///
    /// Blocks, light, mobs, chests, players and maps are all kept. A save that holds something which Java 1.12.2 lacks
    /// is refused, unless [`skip_damaged`](Self::skip_damaged) was asked for.
    pub fn convert(&self, folder: &Path) -> Result<Conversion, SaveError> {
        self.convert_with(folder, &|_| None)
    }

    /// [`convert`](Self::convert) with the records of structures, by which Java spawns a fortress's or a monument's mobs.
    /// A late console's records lack what Java needs, so `laid_out` gives the whole record of each start that it can.
    pub fn convert_with(
        &self,
        folder: &Path,
        laid_out: &dyn Fn(&StructureRecord) -> Option<StructureRecord>,
    ) -> Result<Conversion, SaveError> {
        let container = self.convertible()?;
        SaveWriter::check_unused(folder)?;
        // Read everything first, so that damage or a loss does not leave half a save behind.
        let mut inventory = Inventory::new(self.saved_by());
        let mut chunks = BTreeMap::new();
        let mut regions = Vec::new();
        for &dimension in Dimension::ALL {
            for pos in self.regions(dimension)? {
                let Some(console) = self.forgive(self.region(dimension, pos))? else { continue };
                let region = self.anvil_region(&console, &mut inventory)?;
                *chunks.entry(dimension).or_default() += region.positions().count();
                regions.push((dimension, region));
            }
            for name in container.missing_quarters(dimension) {
                inventory.lose(format!("the land and the mobs of the missing file {name}"));
            }
        }
        let others = OtherFiles::read(self, container, laid_out, &mut inventory)?;
        let opens_in = inventory.release();
        if let Some(things) = inventory.losses() {
            self.forgive::<()>(Err(SaveError::WouldLose { path: self.folder().to_owned(), things }))?;
        }

        let writer = SaveWriter::new(Box::new(NewFolder::claim(folder, None)?), self.level().clone());
        for (dimension, region) in regions.iter().filter(|(_, region)| region.positions().next().is_some()) {
            writer.write_region(*dimension, region)?;
        }
        let (players, maps, left_out) = (others.players.len(), others.maps.len(), others.left_out.clone());
        others.write(self, &writer, opens_in)?;
        writer.finish()?;
        Ok(Conversion { chunks, opens_in, players, maps, left_out })
    }

    fn convertible(&self) -> Result<&Container, SaveError> {
        let Some(container) = self.container() else {
            return Err(self.unsuitable("is not a console's save", "name the console's file, such as GAMEDATA.bin"));
        };
        if self.saved_by().profile().era >= Era::Flattened {
            return Err(self.unsuitable(
                "was saved by Update Aquatic or later, whose sea life, waterlogged blocks and oceans Java 1.12.2 would lose",
                "only earlier saves can be converted; `worldloom verify` and `worldloom map --save` read this one",
            ));
        }
        self.check_chunks().map(|()| container)
    }

    fn anvil_region(&self, console: &Region, inventory: &mut Inventory) -> Result<Region, SaveError> {
        let mut region = Region::new(console.pos());
        for pos in console.positions() {
            let Some(stored) = self.forgive(console.console_chunk(pos))?.flatten() else { continue };
            inventory.take_blocks(&stored);
            let Some(mut root) = self.forgive(console.tags(pos))?.flatten() else { continue };
            if self.forgive(console.decode(pos, &root))?.is_some() {
                chunks::translate(&mut root, &stored.chunk, inventory);
                region.insert(pos, &StoredChunk::from_tags(&root))?;
            }
        }
        Ok(region)
    }
}
