//! The byte arrays in which late consoles record a structure, in place of Java's tags.

use worldloom_model::{BlockPos, BoundingBox, ChunkPos, Compound, PieceRecord, StructureRecord, compound};

use super::cursor::Cursor;
use crate::Damage;

const PART: &str = "record of a structure";

/// Reads a start of the structure `id`: a version, a name that may be empty, a chunk, a box and the pieces.
///
/// The record has all its pieces or none.
pub(crate) fn read(id: &str, bytes: &[u8]) -> Result<StructureRecord, Damage> {
    let mut rest = Cursor(bytes);
    let _version = rest.int(PART)?;
    let _name = text(&mut rest)?;
    let chunk = ChunkPos::new(rest.int(PART)?, rest.int(PART)?);
    let bounds = bounds(&mut rest)?;
    let count = rest.count(PART)?;
    let named = pieces(rest.0, &starts_with_id).take(count).collect();
    let nameless = || pieces(rest.0, &|bytes| starts_nameless_piece(bytes, bounds)).collect();
    let is_whole = |pieces: &Vec<_>| pieces.len() == count;
    let pieces = Some(named).filter(is_whole).or_else(|| Some(nameless()).filter(is_whole)).unwrap_or_default();
    Ok(StructureRecord { id: id.to_owned(), chunk, bounds, pieces, tags: Compound::new() })
}

/// Each kind of piece ends in fields of its own, whose length is not stated. So each piece is sought by how it `begins`.
fn pieces(bytes: &[u8], begins: &dyn Fn(&[u8]) -> bool) -> impl Iterator<Item = PieceRecord> {
    let mut rest = Cursor(bytes);
    std::iter::from_fn(move || {
        rest = Cursor(&rest.0[(0..rest.0.len()).find(|at| begins(&rest.0[*at..]))?..]);
        piece(&mut rest)
    })
}

fn piece(rest: &mut Cursor) -> Option<PieceRecord> {
    let id = String::from_utf8_lossy(text(rest).ok()?).into_owned();
    let bounds = bounds(rest).ok()?;
    let orientation = rest.int(PART).ok()?;
    let depth = rest.int(PART).ok()?;
    let mut tags = compound! { "O" => orientation, "GD" => depth };
    // A village's piece goes on with the height of its ground, and a temple with its size and then that height.
    let before_ground = match &*id {
        "TeDP" | "TeJP" | "TeSH" | "Iglu" => Some(12),
        id => id.starts_with("Vi").then_some(0),
    };
    let ground = before_ground.and_then(|skipped| Cursor(rest.0.get(skipped..)?).int(PART).ok());
    tags.extend(ground.map(|ground| ("HPos".to_owned(), ground.into())));
    Some(PieceRecord { id, bounds, tags })
}

/// Whether `bytes` begin as a piece of a village of Village & Pillage does, or a buried treasure: with an empty id, a
/// box inside the `whole` structure's, and an orientation. The box of an empty template ends just before it begins.
fn starts_nameless_piece(bytes: &[u8], whole: BoundingBox) -> bool {
    let widen = |corner: BlockPos, by: i32| [corner.x, corner.y, corner.z].map(|at| at.saturating_add(by));
    let ([x0, y0, z0], [x1, y1, z1]) = (widen(whole.min, -2), widen(whole.max, 2));
    let room = BoundingBox::from_array([x0, y0, z0, x1, y1, z1]);
    let Some(mut rest) = bytes.strip_prefix(&[0, 0]).map(Cursor) else { return false };
    bounds(&mut rest).is_ok_and(|bounds| room.contains(bounds.min) && room.contains(bounds.max))
        && rest.int(PART).is_ok_and(|orientation| (-1..=3).contains(&orientation))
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
