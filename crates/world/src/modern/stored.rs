//! The chunks of a save, over which a job carries on.

use worldloom_model::{Chunk, ChunkPos, ChunkStatus};

/// The chunks that a save of Java 1.19.3 or later already holds. See [`ChunkJob::over`](crate::ChunkJob::over).
///
/// Every answer must be that of the save as it was when the job began, since a chunk may be asked for twice.
pub trait StoredLand: Sync {
    /// How far a chunk has come; [`ChunkStatus::Empty`] if the save lacks it. This is asked often.
    fn status(&self, pos: ChunkPos) -> ChunkStatus;

    /// A chunk whose status is [`ChunkStatus::Carvers`] or later. Its states are matched by name, and one that the
    /// release lacks reads as stone.
    fn chunk(&self, pos: ChunkPos) -> Option<Chunk>;

    /// Whether a chunk must not be decorated, though its status says that it has not been.
    fn is_barred(&self, pos: ChunkPos) -> bool;
}
