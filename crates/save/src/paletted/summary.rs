//! What a pregenerator must know of a stored chunk, read without its blocks.

use worldloom_model::{BoundingBox, ChunkStatus, Compound, Tag};

use super::records;
use crate::fields::Fields;
use crate::{Damage, StoredChunk};

const READ: [&str; 6] = ["DataVersion", "Status", "LastUpdate", "blending_data", "below_zero_retrogen", "structures"];
/// The `DataVersion` of Java 1.18.
const NEW_LAND: i32 = 2860;

/// The outline of a stored chunk of any age.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChunkSummary {
    /// The chunk's `DataVersion`; 0 before Java 1.9.
    pub data_version: i32,
    /// How far it has come. One that was last saved before Java 1.18 counts as finished.
    pub status: ChunkStatus,
    /// Whether its land is from before Java 1.18, so that the game blends new land into it.
    pub is_old_land: bool,
    /// Whether a structure starts in it.
    pub has_starts: bool,
    /// The boxes of the pieces that a game has begun to build, and whose height it has measured for that.
    pub begun_pieces: Vec<BoundingBox>,
}

impl ChunkSummary {
    pub(crate) fn of(stored: &StoredChunk) -> Result<Self, Damage> {
        let root = stored.tags_where(|name| READ.contains(&name))?;
        let data_version = root.int("DataVersion").unwrap_or(0);
        // Later upgrades mark chunks for blending too, but those reach below y 0.
        let was_shallow = root.compound("blending_data").is_ok_and(|tags| tags.int("min_section").unwrap_or(0) == 0);
        let starts = root.compound("structures").and_then(|tags| tags.compound("starts")).into_iter();
        let starts = starts.flat_map(Compound::values).filter_map(|tag| match tag {
            Tag::Compound(start) if start.text("id") != Ok("INVALID") => Some(start),
            _ => None,
        });
        let starts: Vec<_> = starts.collect();
        let pieces = starts.iter().flat_map(|start| start.compounds("Children"));
        let is_measured = |piece: &&Compound| {
            piece.int::<i32>("HPos").is_ok_and(|y| y >= 0) || piece.flag("height_adjusted") == Some(true)
        };
        // Our own chunks have no time.
        let is_of_a_game = root.int::<i64>("LastUpdate").is_ok_and(|time| time != 0);
        let begun = pieces.filter(is_measured).filter(|_| is_of_a_game).filter_map(|piece| piece.ints("BB").ok());
        Ok(Self {
            data_version,
            status: if data_version < NEW_LAND { ChunkStatus::Full } else { records::status(&root)? },
            is_old_land: data_version < NEW_LAND || was_shallow || root.contains_key("below_zero_retrogen"),
            has_starts: !starts.is_empty(),
            begun_pieces: begun.map(BoundingBox::from_array).collect(),
        })
    }
}
