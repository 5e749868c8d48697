//! One structure that has been laid out.

use std::sync::Arc;

use worldloom_gamedata::Id;
use worldloom_model::{BoundingBox, ChunkArea, ChunkPos, Compound, Tag, compound};
use worldloom_modern_features::{FeatureRandom, ProtoChunk, Region};
use worldloom_modern_terrain::Piece as Beard;
use worldloom_structures::shared::centre;

use crate::kind::{Layout, Site};
use crate::structures::Structure;

/// The blocks by which the game widens the box of a structure that bends the land.
const BEARD_MARGIN: i32 = 12;

/// One piece of a structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The game's id for the type of the piece, such as `minecraft:jigsaw` or `minecraft:mscorridor`.
    pub id: &'static str,
    /// The piece's box as it was laid out. Temples, wrecks and the like find their height only when they are built.
    pub bounds: BoundingBox,
}

/// One structure that has been laid out.
pub struct Start {
    pub(crate) structure: Arc<Structure>,
    chunk: ChunkPos,
    bounds: BoundingBox,
    pieces: Vec<Piece>,
    pub(crate) beards: Vec<Beard>,
    layout: Box<dyn Layout>,
}

impl Start {
    /// `None` if the layout has no piece.
    pub(crate) fn new(structure: Arc<Structure>, chunk: ChunkPos, layout: Box<dyn Layout>) -> Option<Self> {
        let pieces = layout.pieces();
        let bounds = pieces.iter().map(|piece| piece.bounds).reduce(BoundingBox::union)?;
        let beard = |(index, piece): (usize, &Piece)| Some(layout.beard(index, piece.bounds, structure.adaptation?));
        let beards = pieces.iter().enumerate().filter_map(beard).collect();
        Some(Self { structure, chunk, bounds, pieces, beards, layout })
    }

    /// The structure's name, such as `minecraft:village_plains`.
    pub fn id(&self) -> &Id {
        &self.structure.id
    }

    /// The chunk that stores the start.
    pub fn chunk(&self) -> ChunkPos {
        self.chunk
    }

    /// The box around the pieces.
    pub fn bounds(&self) -> BoundingBox {
        self.bounds
    }

    /// The pieces, in the order in which the game stores and builds them.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The tags that the game stores for one of the [`pieces`](Self::pieces) until it is built.
    ///
    /// # Panics
    /// If there is no such piece.
    pub fn piece_tags(&self, piece: usize) -> Compound {
        let Piece { id, bounds } = self.pieces[piece];
        let mut tags = compound! { "id" => id, "BB" => bounds.to_array().to_vec(), "O" => -1, "GD" => 0 };
        tags.extend(self.layout.tags(piece));
        tags
    }

    /// The start as a save stores it. `built` are chunks in or beside which pieces may have been built, usually just
    /// the start's own: the heights and flags that the pieces took there are stored too.
    pub fn tags<'a>(&self, built: impl IntoIterator<Item = &'a ProtoChunk> + Clone) -> Compound {
        let child = |piece| {
            let mut tags = self.piece_tags(piece);
            tags.extend(self.memory(piece, built.clone()));
            Tag::from(tags)
        };
        compound! {
            "id" => self.id().as_str(),
            "ChunkX" => self.chunk.x,
            "ChunkZ" => self.chunk.z,
            "references" => 0,
            "Children" => Vec::from_iter((0..self.pieces.len()).map(child)),
        }
    }

    /// Whether the start's box, with the margin of its beards, overlaps a chunk.
    pub(crate) fn reaches(&self, chunk: ChunkPos) -> bool {
        let margin = if self.structure.adaptation.is_some() { BEARD_MARGIN } else { 0 };
        let around = BoundingBox::new(chunk.block(-margin, 0, -margin), chunk.block(15 + margin, 0, 15 + margin));
        self.bounds.overlaps_from_above(around)
    }

    fn memory_key(&self, piece: usize) -> (ChunkPos, usize, usize) {
        (self.chunk, self.structure.number, piece)
    }

    fn memory<'a>(&self, piece: usize, chunks: impl IntoIterator<Item = &'a ProtoChunk>) -> Compound {
        let copies = chunks.into_iter().filter_map(|chunk| chunk.piece_memory.get(&self.memory_key(piece)));
        copies.flat_map(Compound::clone).collect()
    }

    /// Builds the part that lies in the middle chunk of a region.
    pub(crate) fn build(&self, region: &mut Region, random: &mut FeatureRandom) {
        let (chunk, range) = (region.centre(), region.range());
        let clip = BoundingBox::new(chunk.block(0, range.min_y + 1, 0), chunk.block(15, range.end_y() - 1, 15));
        let first = self.pieces[0].bounds;
        let reference = centre(first).with_y(first.min.y);
        let corners = ChunkArea::single(chunk).grow(1).positions().map(|chunk| chunk.block(0, 0, 0));
        let mut run = |piece: usize, work: &dyn Fn(&mut Site)| {
            let known = self.memory(piece, corners.clone().filter_map(|corner| region.chunk(corner)));
            let mut site = Site { region, random, clip, reference, memory: known.clone() };
            work(&mut site);
            let memory = site.memory;
            for corner in corners.clone().filter(|_| memory != known) {
                if let Some(chunk) = region.chunk_mut(corner) {
                    chunk.piece_memory.insert(self.memory_key(piece), memory.clone());
                }
            }
        };
        for (piece, _) in self.pieces.iter().enumerate().filter(|(_, piece)| piece.bounds.intersects(clip)) {
            run(piece, &|site| self.layout.build(piece, site));
        }
        run(0, &|site| self.layout.finish(site));
    }
}
