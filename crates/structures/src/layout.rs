//! Growing a structure piece by piece.

use std::sync::Arc;

use worldloom_model::{BlockPos, BoundingBox, ChunkPos, Compound};
use worldloom_noise::JavaRandom;

use crate::start_rule::Candidate;
use crate::{Doorway, Facing, Frame, PlacedPiece, Site, StructurePiece, StructureStart};

/// One row of a table from which [`Layout::draw`] picks pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceWeight<K> {
    /// The row's name. A layout counts how often each name was picked.
    pub id: &'static str,
    /// The kind of piece to make.
    pub kind: K,
    /// The row's share of the picks.
    pub weight: i32,
    /// How many of these pieces one structure may have.
    pub limit: Option<i32>,
    /// Whether the row may be picked twice running.
    pub repeats: bool,
    /// How many pieces must lead up to one of these.
    pub min_depth: i32,
}

impl<K> PieceWeight<K> {
    /// A row that is never picked twice running.
    pub const fn new(id: &'static str, kind: K, weight: i32, limit: Option<i32>) -> Self {
        Self { id, kind, weight, limit, repeats: false, min_depth: 0 }
    }
}

/// The outcome of [`Layout::draw`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawn<T> {
    /// A piece fits.
    Made(T),
    /// Five picks found no piece that fits.
    NoneFits,
    /// Every row that has a limit has reached it, which ends the structure.
    Finished,
}

/// A structure whose pieces are being laid out.
pub struct Layout<'a> {
    /// The world that the structure stands in.
    pub site: &'a Site,
    /// The RNG for all the layout's choices.
    pub random: JavaRandom,
    chunk: ChunkPos,
    pieces: Vec<PlacedPiece>,
    pending: Vec<usize>,
    picked: Vec<(&'static str, i32)>,
    last_picked: &'static str,
}

impl<'a> Layout<'a> {
    /// An empty layout.
    pub fn new(site: &'a Site, Candidate { chunk, random }: Candidate) -> Self {
        Self { site, random, chunk, pieces: Vec::new(), pending: Vec::new(), picked: Vec::new(), last_picked: "" }
    }

    /// The block at (x, y, z) from the north-west corner of the start's chunk.
    pub fn block(&self, x: i32, y: i32, z: i32) -> BlockPos {
        self.chunk.block(x, y, z)
    }

    /// A random facing for a first piece, drawn as the site's release draws it.
    pub(crate) fn random_facing(&mut self) -> Facing {
        let facing = Facing::random(&mut self.random);
        if self.site.rules.north_first { facing.opposite() } else { facing }
    }

    /// The pieces so far.
    pub fn pieces(&self) -> &[PlacedPiece] {
        &self.pieces
    }

    /// Adds a piece, whose children [`grow`](Self::grow) will ask for.
    pub fn add(&mut self, frame: Frame, piece: impl StructurePiece + 'static) {
        self.pending.push(self.pieces.len());
        self.add_leaf(frame, piece);
    }

    /// Adds a piece that [`grow`](Self::grow) leaves alone.
    pub fn add_leaf(&mut self, frame: Frame, piece: impl StructurePiece + 'static) {
        self.pieces.push(PlacedPiece { frame, piece: Arc::new(piece) });
    }

    /// Puts another piece in the place of the first.
    pub(crate) fn replace_first(&mut self, piece: impl StructurePiece + 'static) {
        self.pieces[0].piece = Arc::new(piece);
    }

    /// Asks the waiting pieces for their children, in random order, until none waits.
    pub fn grow(&mut self) {
        while !self.pending.is_empty() {
            // The first piece is taken without an RNG call.
            let next = if self.pieces.len() == 1 { 0 } else { self.random.next_int(self.pending.len() as i32) };
            let PlacedPiece { frame, piece } = self.pieces[self.pending.remove(next as usize)].clone();
            piece.add_children(frame, self);
        }
    }

    /// The box of the first piece that shares a block with `frame`.
    pub fn obstacle(&self, frame: Frame) -> Option<BoundingBox> {
        self.pieces.iter().map(|placed| placed.frame.bounds).find(|bounds| bounds.intersects(frame.bounds))
    }

    /// Whether `frame` is clear of all pieces, and inside the world.
    pub fn has_room(&self, frame: Frame) -> bool {
        self.site.holds(frame.bounds) && self.obstacle(frame).is_none()
    }

    /// Whether a doorway is within `blocks`, along both axes, of the first piece's corner.
    pub fn is_near(&self, doorway: Doorway, blocks: i32) -> bool {
        self.pieces.first().is_none_or(|first| {
            let corner = first.frame.bounds.min;
            (doorway.pos.x - corner.x).abs() <= blocks && (doorway.pos.z - corner.z).abs() <= blocks
        })
    }

    /// Picks rows of `table` by weight, up to five times, until `make` finds room for one at this `depth`.
    pub fn draw<K: Copy, T>(
        &mut self,
        table: &[PieceWeight<K>],
        depth: i32,
        mut make: impl FnMut(&mut Self, K) -> Option<T>,
    ) -> Drawn<T> {
        let picks = |id| self.picked.iter().find(|(known, _)| *known == id).map_or(0, |(_, picks)| *picks);
        let open: Vec<_> = table.iter().filter(|row| row.limit.is_none_or(|limit| picks(row.id) < limit)).collect();
        let total: i32 = open.iter().map(|row| row.weight).sum();
        if total <= 0 || open.iter().all(|row| row.limit.is_none()) && table.iter().any(|row| row.limit.is_some()) {
            return Drawn::Finished;
        }
        for _ in 0..5 {
            let mut left = self.random.next_int(total);
            // PARITY: when the picked piece has no room, the rows after it are tried before the next pick.
            for row in open.iter().skip_while(|row| {
                left -= row.weight;
                left >= 0
            }) {
                if depth < row.min_depth || row.id == self.last_picked && !row.repeats && open.len() > 1 {
                    break;
                }
                if let Some(made) = make(self, row.kind) {
                    self.count(row.id);
                    return Drawn::Made(made);
                }
            }
        }
        Drawn::NoneFits
    }

    fn count(&mut self, id: &'static str) {
        self.last_picked = id;
        match self.picked.iter_mut().find(|(known, _)| *known == id) {
            Some((_, picks)) => *picks += 1,
            None => self.picked.push((id, 1)),
        }
    }

    /// The box around all pieces.
    pub fn bounds(&self) -> BoundingBox {
        let corner = self.block(0, 0, 0);
        let boxes = self.pieces.iter().map(|placed| placed.frame.bounds);
        boxes.reduce(BoundingBox::union).unwrap_or(BoundingBox::new(corner, corner))
    }

    /// Moves all pieces up, or down.
    pub fn lift(&mut self, blocks: i32) {
        for PlacedPiece { frame, .. } in &mut self.pieces {
            frame.bounds = frame.bounds.offset(0, blocks, 0);
        }
    }

    /// Moves the structure to a random height at which its top is below `ceiling`, or else down to `bottom`.
    pub(crate) fn sink_between(&mut self, bottom: i32, ceiling: i32) {
        let BoundingBox { min, max } = self.bounds();
        let lowest_top = bottom + max.y - min.y + 2;
        let slack = if lowest_top < ceiling { self.random.next_int(ceiling - lowest_top) } else { 0 };
        self.lift(lowest_top + slack - max.y);
    }

    /// Moves the structure to a random height between `floor` and `ceiling`, or else stands it on `floor`.
    pub(crate) fn float_between(&mut self, floor: i32, ceiling: i32) {
        let BoundingBox { min, max } = self.bounds();
        let room = ceiling - floor - (max.y - min.y);
        let slack = if room > 1 { self.random.next_int(room) } else { 0 };
        self.lift(floor + slack - min.y);
    }

    /// The finished start, of the kind that `locate` knows by this name.
    pub fn finish(self, kind: impl Into<std::borrow::Cow<'static, str>>) -> StructureStart {
        let bounds = self.bounds();
        let first = self.pieces.first().map_or(bounds, |first| first.frame.bounds);
        let (kind, Self { chunk, pieces, .. }) = (kind.into(), self);
        StructureStart { kind, chunk, bounds, landmark: centre(first), pieces, valid: None, tags: Compound::new() }
    }
}

/// The block in the middle of a box. Along an even side, it is the further of the two.
pub fn centre(BoundingBox { min, max }: BoundingBox) -> BlockPos {
    min.offset((max.x - min.x + 1) / 2, (max.y - min.y + 1) / 2, (max.z - min.z + 1) / 2)
}
