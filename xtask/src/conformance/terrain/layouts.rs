//! The pieces of the structures that a saved chunk refers to.

use anyhow::{Context, Result};
use serde_json::Value;
use worldloom_model::{BlockPos, BoundingBox, ChunkPos, Compound, Tag};
use worldloom_modern_terrain::{Adaptation, Piece};

/// The game's name for a structure, its chunk, and the box around its pieces.
type Recorded = (String, ChunkPos, BoundingBox);

/// The game moves these to the ground only as it builds them, so a save may hold a box that is not yet there.
pub(crate) const MOVED_LATER: [&str; 7] =
    ["shipwreck", "ocean_ruin", "buried_treasure", "igloo", "desert_pyramid", "jungle_pyramid", "swamp_hut"];

/// A row of `starts.json`.
pub(crate) fn recorded(row: &Value) -> Result<Recorded> {
    let row = row.as_array().context("a start is not a list")?;
    let (name, x, z) = serde_json::from_value(row[..3].into())?;
    Ok((name, ChunkPos::new(x, z), BoundingBox::from_array(serde_json::from_value(row[4..].into())?)))
}

/// The tag at a path of keys.
pub(crate) fn at<'a>(root: &'a Compound, path: &[&str]) -> Option<&'a Tag> {
    let (last, folders) = path.split_last()?;
    folders.iter().try_fold(root, |tags, key| compound(tags.get(*key)?))?.get(*last)
}

pub(crate) fn compound(tag: &Tag) -> Option<&Compound> {
    if let Tag::Compound(tags) = tag { Some(tags) } else { None }
}

pub(crate) fn list(tag: Option<&Tag>) -> &[Tag] {
    if let Some(Tag::List(tags)) = tag { tags } else { &[] }
}

pub(crate) fn longs(tag: Option<&Tag>) -> &[i64] {
    if let Some(Tag::LongArray(longs)) = tag { longs } else { &[] }
}

pub(crate) fn text(tag: Option<&Tag>) -> &str {
    if let Some(Tag::String(text)) = tag { text } else { "" }
}

pub(crate) fn int(tags: &Compound, key: &str) -> i32 {
    tags.get(key).and_then(Tag::as_integer).unwrap_or(0) as i32
}

fn adaptation(structure: &str) -> Option<Adaptation> {
    match structure.strip_prefix("minecraft:")? {
        "pillager_outpost" | "nether_fossil" => Some(Adaptation::BeardThin),
        "ancient_city" => Some(Adaptation::BeardBox),
        "stronghold" | "trail_ruins" => Some(Adaptation::Bury),
        "trial_chambers" => Some(Adaptation::Encapsulate),
        name => name.starts_with("village").then_some(Adaptation::BeardThin),
    }
}

fn piece(tags: &Compound, adaptation: Adaptation) -> Option<Piece> {
    let Tag::IntArray(corners) = tags.get("BB")? else { return None };
    let junction = |it: &Compound| BlockPos::new(int(it, "source_x"), int(it, "source_ground_y"), int(it, "source_z"));
    Some(Piece {
        bounds: BoundingBox::from_array(corners[..].try_into().ok()?),
        adaptation: (text(at(tags, &["pool_element", "projection"])) != "terrain_matching").then_some(adaptation),
        ground_level_delta: int(tags, "ground_level_delta"),
        junctions: list(tags.get("junctions")).iter().filter_map(compound).map(junction).collect(),
    })
}

/// The pieces that bend the land of `chunk`. `load` reads the chunk in which a structure starts.
pub(super) fn pieces(chunk: &Compound, load: impl Fn(ChunkPos) -> Result<Compound>) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    for (structure, starts) in at(chunk, &["structures", "References"]).and_then(compound).into_iter().flatten() {
        let Some(adaptation) = adaptation(structure) else { continue };
        for &start in longs(Some(starts)) {
            let start = load(ChunkPos::new(start as i32, (start >> 32) as i32))?;
            for tags in list(at(&start, &["structures", "starts", structure, "Children"])) {
                pieces.push(compound(tags).and_then(|it| piece(it, adaptation)).context("a piece has no box")?);
            }
        }
    }
    Ok(pieces)
}
