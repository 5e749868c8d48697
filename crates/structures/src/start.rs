//! One structure, laid out.

use std::borrow::Cow;

use worldloom_levelsource::Level;
use worldloom_model::{BlockPos, BoundingBox, ChunkPos, PieceRecord, StructureRecord, Tag, compound};
use worldloom_noise::JavaRandom;

use crate::{Canvas, PlacedPiece, Site};

/// The note of how far a piece has moved up to meet the ground.
pub(crate) const LIFT: &str = "lift";
/// The note that a piece is given up.
pub(crate) const DROPPED: &str = "dropped";

/// One structure, with all its pieces. [`Layout::finish`](crate::Layout::finish) makes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StructureStart {
    /// Today's name for it, such as `desert_pyramid`.
    pub kind: Cow<'static, str>,
    /// The chunk that it starts in.
    pub chunk: ChunkPos,
    /// The box around its pieces.
    pub bounds: BoundingBox,
    /// Where a search for it leads: the middle of a stronghold's portal room, or else of the first piece. The height
    /// of a piece that settles on the ground is not known yet.
    pub landmark: BlockPos,
    /// Its pieces, in the order in which they are built.
    pub pieces: Vec<PlacedPiece>,
    /// For kinds that can fail, whether this one came off. The game records a failed village, but does not build it.
    pub valid: Option<bool>,
}

/// Names the notes that windows leave each other about one piece or start.
#[derive(Clone, Copy)]
pub(crate) struct NoteKey(u64);

impl NoteKey {
    /// The key of what `name` stands for in `chunk`.
    pub(crate) fn new(name: &str, chunk: ChunkPos) -> Self {
        let place = [chunk.x.to_le_bytes(), chunk.z.to_le_bytes()];
        Self(0xcbf2_9ce4_8422_2325).then(name.as_bytes()).then(place.as_flattened())
    }

    /// FNV-1a, which is the same on every platform.
    fn then(self, bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(self.0, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3)))
    }

    pub(crate) fn note(self, name: &str) -> u64 {
        self.then(name.as_bytes()).0
    }
}

impl StructureStart {
    /// Whether the game builds it.
    pub fn is_built(&self) -> bool {
        self.valid != Some(false)
    }

    fn keyed_pieces(&self) -> impl Iterator<Item = (impl Fn() -> NoteKey, &PlacedPiece)> {
        let start = NoteKey::new(&self.kind, self.chunk);
        (0_u32..).zip(&self.pieces).map(move |(index, placed)| (move || start.then(&index.to_le_bytes()), placed))
    }

    /// Builds what lies in the level's [`bounds`](Level::bounds).
    pub fn place(&self, site: &Site, level: &mut Level, random: &mut JavaRandom) {
        let window = level.bounds();
        for (key, PlacedPiece { frame, piece }) in self.keyed_pieces() {
            if frame.bounds.intersects(window) && level.recall(key().note(DROPPED)).is_none() {
                piece.build(&mut Canvas::new(site, level, random, *frame, key()));
            }
        }
    }

    /// Whether a piece holds `pos`, given the notes that say how far it has moved to meet the ground.
    pub(crate) fn holds(&self, pos: BlockPos, notes: &dyn Fn(u64) -> Option<i64>) -> bool {
        self.keyed_pieces().any(|(key, PlacedPiece { frame, .. })| {
            frame.bounds.overlaps_from_above(BoundingBox::new(pos, pos))
                && frame.bounds.offset(0, notes(key().note(LIFT)).unwrap_or(0) as i32, 0).contains(pos)
        })
    }

    /// The start as a save's file `id` records it, given the notes that population has left in the chunks.
    pub(crate) fn record(&self, id: &str, notes: &dyn Fn(u64) -> Option<i64>) -> StructureRecord {
        let kept = self.keyed_pieces().filter(|(key, _)| notes(key().note(DROPPED)).is_none());
        let pieces = kept.map(|(key, PlacedPiece { frame, piece })| {
            let noted = |name: &str| notes(key().note(name));
            let mut tags = compound! { "O" => frame.facing as i32, "GD" => frame.depth };
            tags.extend(piece.tags());
            for (name, tag) in &mut tags {
                match (tag, noted(name)) {
                    (Tag::Byte(value), Some(note)) => *value = note as i8,
                    (Tag::Int(value), Some(note)) => *value = note as i32,
                    _ => {}
                }
            }
            let bounds = frame.bounds.offset(0, noted(LIFT).unwrap_or(0) as i32, 0);
            PieceRecord { id: piece.id().to_owned(), bounds, tags }
        });
        let tags = self.valid.map(|valid| compound! { "Valid" => valid }).unwrap_or_default();
        StructureRecord { id: id.to_owned(), chunk: self.chunk, bounds: self.bounds, pieces: pieces.collect(), tags }
    }
}
