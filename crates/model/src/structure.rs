//! Structures as a save's `data/*.dat` files record them.

use crate::{BoundingBox, ChunkPos, Compound};

/// One structure start, with its pieces.
#[derive(Clone, Debug, PartialEq)]
pub struct StructureRecord {
    /// The structure's id, which is also the file's name, such as `Village`, `Temple` or `EndCity`.
    pub id: String,
    /// The chunk that the structure starts in.
    pub chunk: ChunkPos,
    /// The bounding box around all the structure's pieces.
    pub bounds: BoundingBox,
    /// The structure's pieces, in the order in which they are built.
    pub pieces: Vec<PieceRecord>,
    /// The structure's other NBT tags, such as a village's `Valid`.
    pub tags: Compound,
}

/// One piece of a structure.
#[derive(Clone, Debug, PartialEq)]
pub struct PieceRecord {
    /// The game's id for the piece, such as `ViW`.
    pub id: String,
    /// The piece's bounding box.
    pub bounds: BoundingBox,
    /// The piece's other NBT tags: `O`, `GD`, and the tags of its kind.
    pub tags: Compound,
}
