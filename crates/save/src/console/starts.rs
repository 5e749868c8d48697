//! The byte arrays in which late consoles record a structure, in place of Java's tags.

use worldloom_model::{BoundingBox, ChunkPos, Compound, PieceRecord, StructureRecord, compound};

use super::cursor::Cursor;
use crate::Damage;

const PART: &str = "record of a structure";

/// Reads a start of the structure `id`: a version, a name that may be empty, a chunk, a box and the pieces.
///
/// The record has all its pieces or none. Those of the villages of Village & Pillage have no ids, and so are not found.
pub(crate) fn read(id: &str, bytes: &[u8]) -> Result<StructureRecord, Damage> {
    let mut rest = Cursor(bytes);
    let _version = rest.int(PART)?;
    let _name = text(&mut rest)?;
    let chunk = ChunkPos::new(rest.int(PART)?, rest.int(PART)?);
    let bounds = bounds(&mut rest)?;
    let count = rest.count(PART)?;
    let pieces = (0..count).map(|_| next_piece(&mut rest)).collect::<Option<_>>().unwrap_or_default();
    Ok(StructureRecord { id: id.to_owned(), chunk, bounds, pieces, tags: Compound::new() })
}

/// Each kind of piece ends in fields of its own, whose length is not stated. So the next piece is sought by its id.
fn next_piece(rest: &mut Cursor) -> Option<PieceRecord> {
    *rest = Cursor(&rest.0[(0..rest.0.len()).find(|at| starts_with_id(&rest.0[*at..]))?..]);
    let id = String::from_utf8_lossy(text(rest).ok()?).into_owned();
    let bounds = bounds(rest).ok()?;
    let orientation = rest.int(PART).ok()?;
    let depth = rest.int(PART).ok()?;
    Some(PieceRecord { id, bounds, tags: compound! { "O" => orientation, "GD" => depth } })
}

/// Whether `bytes` begin with a length and a word such as `ViL` or `MSCorridor`. The small numbers in a piece's own
/// fields never spell one.
fn starts_with_id(bytes: &[u8]) -> bool {
    let &[0, len @ 3..=16, ref letters @ ..] = bytes else { return false };
    letters.get(..len.into()).is_some_and(|id| id[0].is_ascii_uppercase() && id.iter().all(u8::is_ascii_alphanumeric))
}

fn text<'a>(rest: &mut Cursor<'a>) -> Result<&'a [u8], Damage> {
    let len = rest.short(PART)?;
    rest.take(len.into(), PART)
}

fn bounds(rest: &mut Cursor) -> Result<BoundingBox, Damage> {
    let mut numbers = [0; 6];
    for number in &mut numbers {
        *number = rest.int(PART)?;
    }
    Ok(BoundingBox::from_array(numbers))
}
