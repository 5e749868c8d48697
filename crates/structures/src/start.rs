//! One structure, laid out.

use std::borrow::Cow;
use std::collections::BTreeSet;

use worldloom_levelsource::Level;
use worldloom_model::{
    BlockPos, BoundingBox, ChunkPos, Compound, PieceId, PieceRecord, PieceStates, StructureRecord, compound,
};
use worldloom_noise::JavaRandom;

use crate::{Canvas, PlacedPiece, Site};

/// One structure, with all its pieces. [`Layout::finish`](crate::Layout::finish) makes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StructureStart {
    /// The structure's modern name, such as `desert_pyramid`.
    pub kind: Cow<'static, str>,
    /// The structure's start chunk.
    pub chunk: ChunkPos,
    /// The bounding box of all the pieces.
    pub bounds: BoundingBox,
    /// The position that a search for the structure gives: the middle of a stronghold's portal room, or else of the
    /// first piece. The height of a piece that settles on the ground is not known yet.
    pub landmark: BlockPos,
    /// The structure's pieces, in the order in which they are built.
    pub pieces: Vec<PlacedPiece>,
    /// For kinds that can fail, whether this start succeeded. The game records a failed village, but does not build it.
    pub valid: Option<bool>,
    /// The other tags that a save records of the start.
    pub(crate) tags: Compound,
}

impl StructureStart {
    /// Whether the game builds the structure.
    pub fn is_built(&self) -> bool {
        self.valid != Some(false)
    }

    /// The names of the jar's templates that the structure may be built from.
    pub fn templates(&self) -> BTreeSet<String> {
        self.pieces.iter().flat_map(|placed| placed.piece.templates()).collect()
    }

    /// The name under which windows keep the state of the piece at this place in [`pieces`](Self::pieces).
    pub(crate) fn piece_id(&self, index: usize) -> PieceId {
        PieceId { start: self.chunk, index, kind: self.kind.clone() }
    }

    /// Builds the part of the structure that falls to the level's window.
    pub fn place(&self, site: &Site, level: &mut Level, random: &mut JavaRandom) {
        let window = site.rules.built_box(level);
        for (index, PlacedPiece { frame, piece }) in self.pieces.iter().enumerate() {
            if !frame.bounds.intersects(window) {
                continue;
            }
            let id = self.piece_id(index);
            let mut state = level.piece_state(&id);
            let mut canvas = Canvas::new(site, level, random, *frame, &mut state);
            canvas.remove_surplus_spawners();
            if !canvas.state.dropped {
                piece.build(&mut canvas);
            }
            level.keep_piece_state(&id, &state);
        }
    }

    /// Whether a piece holds `pos`, once it has moved to meet the ground.
    pub(crate) fn holds(&self, pos: BlockPos, states: impl Fn() -> PieceStates) -> bool {
        self.pieces.iter().enumerate().any(|(index, PlacedPiece { frame, .. })| {
            let lift = || states().get(&self.piece_id(index)).map_or(0, |state| state.lift);
            frame.bounds.overlaps_from_above(BoundingBox::new(pos, pos))
                && frame.bounds.offset(0, lift(), 0).contains(pos)
        })
    }

    /// The start as a save's file `id` records it.
    pub(crate) fn record(&self, id: &str, states: &PieceStates) -> StructureRecord {
        let pieces = self.pieces.iter().enumerate().filter_map(|(index, PlacedPiece { frame, piece })| {
            let state = states.get(&self.piece_id(index)).cloned().unwrap_or_default();
            let mut tags = compound! { "O" => frame.facing as i32, "GD" => frame.depth };
            tags.extend(piece.tags());
            tags.extend(piece.state_tags(&state));
            let bounds = frame.bounds.offset(0, state.lift, 0);
            (!state.dropped).then(|| PieceRecord { id: piece.id().to_owned(), bounds, tags })
        });
        let mut tags = self.tags.clone();
        tags.extend(self.valid.map(|valid| ("Valid".to_owned(), valid.into())));
        StructureRecord { id: id.to_owned(), chunk: self.chunk, bounds: self.bounds, pieces: pieces.collect(), tags }
    }
}
