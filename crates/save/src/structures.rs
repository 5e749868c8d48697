//! The `data/*.dat` files in which Java 1.6.4 records structures.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use worldloom_model::{BoundingBox, ChunkPos, Compound, PieceRecord, StructureRecord, Tag, compound};

use crate::Damage;
use crate::fields::Fields;
use crate::nbt::Writer;

/// The names of the files, which are also the ids of the structures in them.
pub(crate) const FILES: [&str; 5] = ["Village", "Stronghold", "Mineshaft", "Fortress", "Temple"];

pub(crate) fn decode(root: &Compound) -> Result<Vec<StructureRecord>, Damage> {
    let start = |tag: &Tag| {
        let Tag::Compound(tags) = tag else { return Err(Damage::Tag("Features")) };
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

/// The five structure files of a new save. Records are compressed as they come, so a large world takes little memory.
#[derive(Debug)]
pub struct StructureFiles {
    files: BTreeMap<&'static str, GzEncoder<Vec<u8>>>,
}

impl Default for StructureFiles {
    fn default() -> Self {
        let mut head = Writer::root();
        head.open("data");
        head.open("Features");
        let mut files = BTreeMap::from(FILES.map(|name| (name, GzEncoder::new(Vec::new(), Compression::fast()))));
        files.values_mut().for_each(|file| append(file, &head));
        Self { files }
    }
}

impl StructureFiles {
    /// Records a start. One whose id is not the game's is left out, since the game would not read it.
    pub fn add(&mut self, record: &StructureRecord) {
        let Some(file) = self.files.get_mut(record.id.as_str()) else { return };
        let with_box = |id: &str, bounds: BoundingBox, tags: &Compound| {
            let mut tags = tags.clone();
            tags.extend(compound! { "id" => id, "BB" => bounds.to_array().to_vec() });
            tags
        };
        let pieces: Vec<Tag> = record.pieces.iter().map(|p| with_box(&p.id, p.bounds, &p.tags).into()).collect();
        let mut start = with_box(&record.id, record.bounds, &record.tags);
        start.extend(compound! { "ChunkX" => record.chunk.x, "ChunkZ" => record.chunk.z, "Children" => pieces });
        let mut entry = Writer::default();
        entry.put(&format!("[{},{}]", record.chunk.x, record.chunk.z), start);
        append(file, &entry);
    }

    /// Each file's name and contents.
    pub(crate) fn finish(self) -> impl Iterator<Item = (&'static str, io::Result<Vec<u8>>)> {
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
