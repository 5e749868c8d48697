//! Region files, which hold 32×32 chunks each.

mod file;
mod kinds;
mod stored;

use std::path::{Path, PathBuf};

pub use file::Region;
pub use kinds::EncodedChunk;
pub(crate) use kinds::RegionKind;
pub use stored::StoredChunk;
use worldloom_model::{ChunkPos, Dimension, Game, RegionPos};

pub(crate) const SECTOR: usize = 4096;
const SLOTS: usize = 1024;
/// The length of a region's header: the table of chunk locations and the table of timestamps.
pub(crate) const HEADER: usize = 2 * SECTOR;

const FIRST_WITH_NAMED_FOLDERS: Game = Game::java(26, 1, 0);

const GZIP: u8 = 1;
const ZLIB: u8 = 2;
const UNCOMPRESSED: u8 = 3;
const LZ4: u8 = 4;
/// A compression that a mod names.
const CUSTOM: u8 = 127;
/// Added to the compression of a chunk that lies in a `.mcc` file of its own.
const EXTERNAL: u8 = 128;

/// How a save stores its chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `.mcr` files, from Beta 1.3 to Java 1.1: 128 blocks high, with no biomes.
    McRegion,
    /// `.mca` files, from Java 1.2, which today's game upgrades.
    Anvil,
}

impl Format {
    /// The format that a game opens. Console worlds are written for Java.
    pub fn of(game: Game) -> Self {
        if game.profile().heights.end_y() <= 128 { Self::McRegion } else { Self::Anvil }
    }

    /// The `version` tag of `level.dat`.
    pub(crate) const fn version(self) -> i32 {
        match self {
            Self::McRegion => 19132,
            Self::Anvil => 19133,
        }
    }

    const fn extension(self) -> &'static str {
        match self {
            Self::McRegion => "mcr",
            Self::Anvil => "mca",
        }
    }

    pub(crate) fn file_name(self, pos: RegionPos) -> String {
        format!("r.{}.{}.{}", pos.x, pos.z, self.extension())
    }

    /// The region that a file of this name holds, if the game could have written it.
    pub(crate) fn parse_file_name(self, name: &str) -> Option<RegionPos> {
        const REACH: u32 = 1 << 21;
        let mut numbers = name.split('.').skip(1).map(|part| part.parse::<i32>().ok());
        let mut next = || numbers.next().flatten().filter(|number| number.unsigned_abs() < REACH);
        Some(RegionPos::new(next()?, next()?)).filter(|pos| self.file_name(*pos) == name)
    }
}

/// Where a save keeps each dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Folders {
    /// The overworld in the save's own folder, and the others in `DIM-1` and `DIM1`.
    Numbered,
    /// From Java 26.1: each in `dimensions/minecraft`.
    Named,
}

impl Folders {
    pub(crate) fn of(game: Game) -> Self {
        if game.since(FIRST_WITH_NAMED_FOLDERS) { Self::Named } else { Self::Numbered }
    }

    /// The folder that holds a dimension's `region` folder.
    pub(crate) fn dimension(self, save: &Path, dimension: Dimension) -> PathBuf {
        let named = |name| save.join("dimensions").join("minecraft").join(name);
        match (self, dimension) {
            (Self::Numbered, Dimension::Overworld) => save.to_owned(),
            (Self::Numbered, Dimension::Nether) => save.join("DIM-1"),
            (Self::Numbered, Dimension::End) => save.join("DIM1"),
            (Self::Named, Dimension::Overworld) => named("overworld"),
            (Self::Named, Dimension::Nether) => named("the_nether"),
            (Self::Named, Dimension::End) => named("the_end"),
        }
    }
}

/// The folder of a dimension's region files before Java 26.1.
pub(crate) fn folder(save: &Path, dimension: Dimension) -> PathBuf {
    Folders::Numbered.dimension(save, dimension).join("region")
}

/// A chunk's place in the tables of its region.
pub(crate) const fn slot(pos: ChunkPos) -> usize {
    ((pos.z & 31) << 5 | pos.x & 31) as usize
}
