//! The three kinds of region file in which a chunk has its parts from Java 1.17.

use worldloom_model::{ChunkPos, Tag};

use super::{Region, StoredChunk, slot};
use crate::SaveError;
use crate::nbt::{self, Strings};

/// A chunk as a save stores it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncodedChunk {
    /// Its part in `region`.
    pub blocks: StoredChunk,
    /// Its part in `entities`, if it is finished and has any.
    pub entities: Option<StoredChunk>,
    /// Its part in `poi`, if it has any.
    pub points_of_interest: Option<StoredChunk>,
}

impl From<StoredChunk> for EncodedChunk {
    fn from(blocks: StoredChunk) -> Self {
        Self { blocks, entities: None, points_of_interest: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RegionKind {
    Entities,
    PointsOfInterest,
    Blocks,
}

impl RegionKind {
    /// The order of writing. The blocks come last, so that their file shows that a region is whole.
    pub(crate) const ALL: [Self; 3] = [Self::Entities, Self::PointsOfInterest, Self::Blocks];

    pub(crate) const fn folder(self) -> &'static str {
        match self {
            Self::Entities => "entities",
            Self::PointsOfInterest => "poi",
            Self::Blocks => "region",
        }
    }

    fn part(self, chunk: &EncodedChunk) -> Option<&StoredChunk> {
        match self {
            Self::Entities => chunk.entities.as_ref(),
            Self::PointsOfInterest => chunk.points_of_interest.as_ref(),
            Self::Blocks => Some(&chunk.blocks),
        }
    }

    /// Puts this part of each of `chunks` into `region`, in the order of its table. Gives whether the region changed.
    pub(crate) fn add(self, chunks: &[(ChunkPos, EncodedChunk)], region: &mut Region) -> Result<bool, SaveError> {
        let mut chunks: Vec<_> = chunks.iter().map(|(pos, chunk)| (*pos, self.part(chunk))).collect();
        chunks.sort_by_key(|(pos, _)| slot(*pos));
        let mut has_changed = false;
        for (pos, part) in chunks {
            match (self, part) {
                (Self::Entities, Some(part)) if region.contains(pos) => {
                    region.insert(pos, &joined(region, pos, part)?)?
                }
                (_, Some(part)) => region.insert(pos, part)?,
                // Points without their blocks would mislead villagers.
                (Self::PointsOfInterest, None) if region.contains(pos) => region.remove(pos),
                (_, None) => continue,
            }
            has_changed = true;
        }
        Ok(has_changed)
    }
}

/// The entities that `region` has at `pos`, as it does for a mob that has strayed into half-made land, and `added`.
fn joined(region: &Region, pos: ChunkPos, added: &StoredChunk) -> Result<StoredChunk, SaveError> {
    let tags = |chunk: &StoredChunk| chunk.tags_with(Strings::Verbatim).map_err(|damage| region.error(pos, damage));
    let Some(stored) = region.stored(pos)? else { return Ok(added.clone()) };
    let mut root = tags(&stored)?;
    let lists = [root.remove("Entities"), tags(added)?.remove("Entities")];
    let all = lists.into_iter().flat_map(|list| if let Some(Tag::List(list)) = list { list } else { Vec::new() });
    root.insert("Entities".to_owned(), Tag::List(all.collect()));
    Ok(StoredChunk::from_paletted_nbt(&nbt::write_with(&root, Strings::Verbatim)))
}
