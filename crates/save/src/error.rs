//! Errors in reading or writing a save.

use std::io;
use std::path::{Path, PathBuf};

use worldloom_model::{ChunkPos, Game, Platform};

use crate::nbt::NbtError;

/// Why a save cannot be read or written. Each error names its file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The system refused a read or a write.
    #[error("{}: {cause}\nhint: {}", path.display(), io_hint(cause))]
    Io {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The path holds no save.
    #[error("{} is not a save: it has no level.dat\nhint: name the world's folder, as in .minecraft/saves/World", path.display())]
    NotASave {
        /// The path that was given.
        path: PathBuf,
    },
    /// The path holds more than one save.
    #[error("{} holds several saves: {}\nhint: name one of them, unpacked if it is in a zip", path.display(), names.join(", "))]
    SeveralSaves {
        /// The path that was given.
        path: PathBuf,
        /// The folders of the saves.
        names: Vec<String>,
    },
    /// A console has encrypted its save with a key of its own.
    #[error("{} is encrypted, as a console keeps it\nhint: {}", path.display(), decryption_hint(*platform))]
    Encrypted {
        /// The file.
        path: PathBuf,
        /// The console that gives its file this name.
        platform: Platform,
    },
    /// A file is sound, but in a form that we have no reader for.
    #[error("{} is unsupported: {what}\nhint: {}", path.display(), unsupported_hint(path))]
    Unsupported {
        /// The file.
        path: PathBuf,
        /// Its form.
        what: String,
    },
    /// The save's generator is not one that we model, so no world of ours is the save's.
    #[error(
        "{} is unsupported: Worldloom does not model {}\n\
         hint: in place of the save, `--seed {seed}` with `--game` gives the stock world of its seed, which may differ",
        path.display(), listed(settings)
    )]
    UnsupportedGenerator {
        /// The save.
        path: PathBuf,
        /// The settings and the packs that make it so.
        settings: Vec<String>,
        /// Its seed.
        seed: i64,
    },
    /// The save is sound, but not of a kind that this operation supports.
    #[error("{} {reason}\nhint: {hint}", path.display())]
    Unsuitable {
        /// The save.
        path: PathBuf,
        /// Why the save is unsuitable, as the rest of a sentence that starts with its path.
        reason: &'static str,
        /// Advice on what to do instead.
        hint: &'static str,
    },
    /// A console's save holds things that Java would drop.
    #[error(
        "{} would lose what Java 1.12.2 cannot hold: {}\nhint: --skip-damaged converts it all the same",
        path.display(), listed(things)
    )]
    WouldLose {
        /// The save.
        path: PathBuf,
        /// The blocks, items and mobs, each by its name or number.
        things: Vec<String>,
    },
    /// A newer game has taken the save over, so old land no longer belongs in it.
    #[error(
        "{} has been upgraded by a newer game ({by}), so no old land can be added\n\
         hint: extend a backup from before the upgrade, and upgrade that",
        path.display()
    )]
    Upgraded {
        /// The save.
        path: PathBuf,
        /// The release that last wrote the save.
        by: Game,
    },
    /// A game, or another run of this program, holds the save's lock.
    #[error("{} is locked: the world is open in a game, or being written\nhint: close it, and run this again", path.display())]
    Locked {
        /// The lock.
        path: PathBuf,
    },
    /// A game opened the save while it was being worked on.
    #[error(
        "{} has changed, so a game has opened the world; no land was added\nhint: close it, and run this again",
        path.display()
    )]
    Disturbed {
        /// The file that changed.
        path: PathBuf,
    },
    /// A new save's folder is in use.
    #[error("{} already holds files, and nothing is overwritten\nhint: name a new or empty folder", path.display())]
    NotEmpty {
        /// The folder.
        path: PathBuf,
    },
    /// Some shards of a world are not among those to be merged, or are not finished.
    #[error(
        "of {count} shards, these are missing or unfinished: {}\n\
         hint: name their folders too, or run `generate --shard` for each of them again",
        missing.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
    )]
    MissingShards {
        /// How many shards the world has.
        count: u32,
        /// The numbers of the first that are missing.
        missing: Vec<u32>,
    },
    /// A chunk does not fit a region file.
    #[error("chunk {chunk} packs to {len} bytes, over the format's limit of 1 MiB\nhint: put fewer entities in it")]
    ChunkTooLarge {
        /// The chunk.
        chunk: ChunkPos,
        /// The chunk's compressed size, in bytes.
        len: usize,
    },
    /// The save's recipe was written by a newer Worldloom.
    #[error("{} has version {version}, which a newer Worldloom wrote\nhint: upgrade Worldloom", path.display())]
    NewerRecipe {
        /// The file.
        path: PathBuf,
        /// The version that the file states.
        version: u32,
    },
    /// A file cannot be understood.
    #[error("{} is damaged: {damage}\nhint: {}", path.display(), damage_hint(path))]
    DamagedFile {
        /// The file.
        path: PathBuf,
        /// The damage that was found in the file.
        damage: Damage,
    },
    /// One chunk of a region file cannot be understood.
    #[error("{}: chunk {chunk} is damaged: {damage}\nhint: {}", path.display(), damage_hint(path))]
    DamagedChunk {
        /// The region file.
        path: PathBuf,
        /// The chunk.
        chunk: ChunkPos,
        /// The damage that was found in the chunk.
        damage: Damage,
    },
}

impl SaveError {
    /// The most shards that an error lists.
    pub(crate) const MOST_NAMED: usize = 1000;

    /// Names `path` in a system error: `fs::read(path).map_err(SaveError::io(path))`.
    pub fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn file(path: &Path) -> impl Fn(Damage) -> Self {
        move |damage| {
            if damage.is_unsupported() {
                Self::Unsupported { path: path.to_owned(), what: damage.to_string() }
            } else {
                Self::DamagedFile { path: path.to_owned(), damage }
            }
        }
    }
}

/// The first few of some names from a save, on one line.
fn listed(names: &[String]) -> String {
    const SHOWN: usize = 6;
    let shown = names[..names.len().min(SHOWN)].join(", ").replace(char::is_control, " ");
    if names.len() > SHOWN { format!("{shown} and {} more", names.len() - SHOWN) } else { shown }
}

fn unsupported_hint(path: &Path) -> &'static str {
    if path.extension().is_some_and(|it| it == "mca" || it == "mcr") {
        "the save's seed and options can still be used, as in `worldloom map --save`"
    } else {
        "if it is in an archive, unpack that and name the folder"
    }
}

fn decryption_hint(platform: Platform) -> &'static str {
    match platform {
        Platform::Vita => "on the Vita, open the save's folder decrypted with VitaShell, and copy the file from there",
        _ => "decrypt the save's whole folder (on a PS3, with its PARAM.PFD) with a tool such as Apollo Save Tool",
    }
}

fn damage_hint(path: &Path) -> &'static str {
    const SKIP: &str = "copy the file again or restore it from a backup, or pass --skip-damaged to go on";
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("mca" | "mcr") => SKIP,
        _ if name.starts_with("GAMEDATA_") || name.ends_with("entities.dat") => SKIP,
        _ if path.ends_with("level.dat") => {
            "restore it from a backup, or name the level.dat_old that may lie beside it"
        }
        _ => "copy the file again, or restore it from a backup",
    }
}

fn io_hint(cause: &io::Error) -> &'static str {
    use io::ErrorKind::*;
    match cause.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => "free some space, or choose a smaller area or another disk",
        PermissionDenied | ReadOnlyFilesystem => "choose a place that you have the right to use",
        _ => "check the path",
    }
}

/// A way in which the bytes of a file or a chunk are damaged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// A region file is shorter than its two tables.
    #[error("it has {0} bytes, and a region's header alone takes 8192")]
    ShortHeader(u64),
    /// A region file has chunks, and a header that lists none.
    #[error("its header is blank, so the chunks behind it cannot be found")]
    BlankHeader,
    /// The region's table puts a chunk outside the file.
    #[error("it lies at bytes {start} to {end}, but the file holds chunks only from byte 8192 to {len}")]
    OutsideFile {
        /// The offset of the chunk's first byte.
        start: u64,
        /// The offset just past the chunk's last byte.
        end: u64,
        /// The file's length.
        len: u64,
    },
    /// A chunk's length does not fit the sectors that it was given.
    #[error("its length of {0} bytes does not fit its sectors")]
    Length(u32),
    /// A compression that no game uses.
    #[error("its compression type {0} is not gzip (1), zlib (2), none (3) or LZ4 (4)")]
    Compression(u8),
    /// The compressed stream is broken or cut off.
    #[error("it cannot be unpacked ({0})")]
    Stream(String),
    /// The data unpacks to more than this limit, in bytes.
    #[error("it comes to more than the limit of {} MiB", .0 >> 20)]
    TooLarge(usize),
    /// The NBT is broken.
    #[error(transparent)]
    Nbt(#[from] NbtError),
    /// A tag that must be there is not, or is not as the game writes it.
    #[error("its tag `{0}` is missing, or has the wrong type or size")]
    Tag(&'static str),
    /// The save's recipe is not as Worldloom writes it.
    #[error("{0}")]
    Recipe(String),
    /// A part of a console's own formats reaches past the end of its bytes.
    #[error("its {0} is cut off, or points outside it")]
    CutOff(&'static str),
    /// A console's chunk has a version that we do not know.
    #[error("it has the console's chunk version {0}, and Worldloom reads those from 8 to 13")]
    ConsoleVersion(u16),
    /// A chunk's tags give another position than its place in the region does.
    #[error("it holds chunk {0} instead")]
    Misplaced(ChunkPos),
    /// Any other sound form that we have no reader for.
    #[error("{0}")]
    Unsupported(String),
}

impl Damage {
    /// Whether the bytes may well be sound, and only our reader is lacking.
    pub(crate) fn is_unsupported(&self) -> bool {
        matches!(self, Self::Unsupported(_))
    }
}
