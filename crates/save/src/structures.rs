//! The `data/*.dat` files in which Java 1.6.4 to 1.12 record structures.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use worldloom_model::{BoundingBox, ChunkPos, Compound, PieceRecord, StructureRecord, Tag, compound};

use crate::Damage;
use crate::console::starts;
use crate::fields::Fields;
use crate::nbt::Writer;

/// The names of the files, which are also the ids of the structures in them.
pub(crate) const FILES: [&str; 8] =
    ["Village", "Stronghold", "Mineshaft", "Fortress", "Temple", "Monument", "EndCity", "Mansion"];
/// The files that only the consoles have, from Update Aquatic on.
pub(crate) const CONSOLE_FILES: [&str; 4] = ["Ocean Ruin", "Shipwreck", "BuriedTreasure", "PillagerOutpost"];
/// How many of the `FILES` every save has. The others are written only if they hold a start.
const ALWAYS_WRITTEN: usize = 5;

/// The starts in the file of this `name`.
pub(crate) fn decode(name: &str, root: &Compound) -> Result<Vec<StructureRecord>, Damage> {
    let start = |tag: &Tag| {
        let tags = match tag {
            Tag::Compound(tags) => tags,
            Tag::ByteArray(bytes) => return starts::read(name, bytes),
            _ => return Err(Damage::Tag("Features")),
        };
        Ok(StructureRecord {
            id: tags.text("id")?.to_owned(),
            chunk: ChunkPos::new(tags.int("ChunkX")?, tags.int("ChunkZ")?),
            bounds: BoundingBox::from_array(tags.ints("BB")?),
            pieces: tags.compounds("Children").map(piece).collect::<Result<_, _>>()?,
            tags: tags.without(&["id", "ChunkX", "ChunkZ", "BB", "Children"]),
        })
    };
    root.compound("data")?.compound("Features")?.values().map(start).collect()
}

fn piece(tags: &Compound) -> Result<PieceRecord, Damage> {
    let bounds = BoundingBox::from_array(tags.ints("BB")?);
    Ok(PieceRecord { id: tags.text("id")?.to_owned(), bounds, tags: tags.without(&["id", "BB"]) })
}

/// The structure files of a save. Records are compressed as they come, so a large world takes little memory.
#[derive(Debug)]
pub struct StructureFiles {
    files: BTreeMap<&'static str, GzEncoder<Vec<u8>>>,
    /// The starts that each file has, by their keys.
    known: BTreeSet<(&'static str, String)>,
    /// The files that have gained a start.
    grown: BTreeSet<&'static str>,
}

impl Default for StructureFiles {
    fn default() -> Self {
        let mut head = Writer::root();
        head.open("data");
        head.open("Features");
        let mut files = BTreeMap::from(FILES.map(|name| (name, GzEncoder::new(Vec::new(), Compression::fast()))));
        files.values_mut().for_each(|file| append(file, &head));
        Self { files, known: BTreeSet::new(), grown: BTreeSet::new() }
    }
}

impl StructureFiles {
    /// Records a start, unless it is already recorded. One whose id is not the game's is left out, since the game would
    /// not read it.
    pub fn add(&mut self, record: &StructureRecord) {
        let Some(name) = FILES.into_iter().find(|name| *name == record.id) else { return };
        let with_box = |id: &str, bounds: BoundingBox, tags: &Compound| {
            let mut tags = tags.clone();
            tags.extend(compound! { "id" => id, "BB" => bounds.to_array().to_vec() });
            tags
        };
        let pieces: Vec<Tag> = record.pieces.iter().map(|p| with_box(&p.id, p.bounds, &p.tags).into()).collect();
        let mut start = with_box(&record.id, record.bounds, &record.tags);
        start.extend(compound! { "ChunkX" => record.chunk.x, "ChunkZ" => record.chunk.z, "Children" => pieces });
        if self.put(name, format!("[{},{}]", record.chunk.x, record.chunk.z), start.into()) {
            self.grown.insert(name);
        }
    }

    /// Takes over the starts of a stored file, with all their tags.
    pub(crate) fn keep(&mut self, name: &'static str, root: &Compound) -> Result<(), Damage> {
        for (key, start) in root.compound("data")?.compound("Features")? {
            self.put(name, key.clone(), start.clone());
        }
        Ok(())
    }

    /// [Keeps](Self::keep) the starts of another save's file, as if each had been added.
    pub(crate) fn adopt(&mut self, name: &'static str, root: &Compound) -> Result<(), Damage> {
        let known = self.known.len();
        self.keep(name, root)?;
        self.grown.extend((self.known.len() > known).then_some(name));
        Ok(())
    }

    fn put(&mut self, name: &'static str, key: String, start: Tag) -> bool {
        let mut entry = Writer::default();
        entry.put(&key, start);
        let is_new = self.known.insert((name, key));
        self.files.get_mut(name).filter(|_| is_new).into_iter().for_each(|file| append(file, &entry));
        is_new
    }

    pub(crate) fn leave_out(&mut self, name: &str) {
        self.files.remove(name);
    }

    /// Leaves out the files that have gained nothing.
    pub(crate) fn only_grown(mut self) -> Self {
        self.files.retain(|name, _| self.grown.contains(name));
        self
    }

    /// Each file's name and contents.
    pub(crate) fn finish(mut self) -> impl Iterator<Item = (&'static str, io::Result<Vec<u8>>)> {
        self.files.retain(|name, _| FILES[..ALWAYS_WRITTEN].contains(name) || self.grown.contains(name));
        let mut tail = Writer::default();
        (0..3).for_each(|_| tail.close());
        self.files.into_iter().map(move |(name, mut file)| {
            append(&mut file, &tail);
            (name, file.finish())
        })
    }
}

fn append(file: &mut GzEncoder<Vec<u8>>, nbt: &Writer) {
    file.write_all(nbt.as_bytes()).expect("writing to memory cannot fail");
}

/// The path of a structure file.
pub(crate) fn path(save: &Path, name: &str) -> PathBuf {
    save.join("data").join(name).with_extension("dat")
}
