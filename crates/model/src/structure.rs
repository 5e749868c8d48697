//! Structures as a save's `data/*.dat` files record them.

use crate::{BoundingBox, ChunkPos, Compound};

/// One structure start, with its pieces.
#[derive(Clone, Debug, PartialEq)]
pub struct StructureRecord {
    /// The game's id, which is also the file's name: `Village`, `Stronghold`, `Mineshaft`, `Fortress` or `Temple`.
    pub id: String,
    /// The chunk that it starts in.
    pub chunk: ChunkPos,
    /// The box around all its pieces.
    pub bounds: BoundingBox,
    /// Its pieces, in the order in which they are built.
    pub pieces: Vec<PieceRecord>,
    /// Its other tags, such as a village's `Valid`.
    pub tags: Compound,
}

/// One piece of a structure.
#[derive(Clone, Debug, PartialEq)]
pub struct PieceRecord {
    /// The game's id, such as `ViW`.
    pub id: String,
    /// Its box.
    pub bounds: BoundingBox,
    /// Its other tags: `O`, `GD`, and those of its kind.
    pub tags: Compound,
}
