//! The `data/*.dat` files in which Java 1.6.4 records structures.

use worldloom_model::{BoundingBox, ChunkPos, Compound, PieceRecord, StructureRecord, Tag};

use crate::Damage;
use crate::fields::Fields;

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
