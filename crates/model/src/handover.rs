//! The values that travel in a chunk from one step of generation to a later one.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use crate::{Biome, Block, BlockPos, ChunkPos};

/// The values that one step of generation leaves in a chunk for a later one.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Handover {
    /// The state of the structure pieces that the chunk's windows have built.
    pub pieces: PieceStates,
    /// In Beta, the temperature of the chunk's coldest column.
    pub lowest_temperature: Option<f64>,
    /// In the Nether and the End, the state in which the chunk's surface left the random generator.
    pub surface_random: Option<u64>,
    /// In Java 1.0 and 1.1, the columns that are cold in a mild biome or mild in a cold one: a row for each z, and a bit
    /// for each x.
    pub frost_exceptions: [u16; 16],
    /// From Java 1.7, the top block that each biome with patches chose for its last column in the chunk.
    pub last_tops: Vec<(Biome, Block)>,
    /// In the End from Java 1.9, the height of the islands at the chunk's middle, from -100 to 80.
    pub island_height: Option<f32>,
}

/// Names one piece among all those of a dimension.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PieceId {
    /// The chunk that the piece's structure starts in.
    pub start: ChunkPos,
    /// The piece's place in that structure's list.
    pub index: usize,
    /// The kind of structure, such as `village`.
    pub kind: Cow<'static, str>,
}

/// The decisions made so far about one piece, which is built a window at a time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceState {
    /// The height of the ground under the piece, once measured.
    pub ground: Option<i32>,
    /// How far the piece's box has moved up to meet that ground.
    pub lift: i32,
    /// Whether liquid has stopped the piece.
    pub dropped: bool,
    /// The chests, traps and mobs that have been placed, by the names of their flags in a save.
    pub placed: BTreeSet<&'static str>,
    /// How many villagers a house has had.
    pub villagers: i32,
    /// Where windows have put a mineshaft corridor's spawner. Only the first position counts.
    pub spawners: BTreeSet<BlockPos>,
}

impl PieceState {
    /// Adds the decisions that another window knows of. No decision is ever taken back.
    pub fn merge(&mut self, other: &Self) {
        if other.ground > self.ground {
            self.ground = other.ground;
            self.lift = other.lift;
        }
        self.dropped |= other.dropped;
        self.placed.extend(&other.placed);
        self.villagers = self.villagers.max(other.villagers);
        self.spawners.extend(&other.spawners);
    }
}

/// The state of each piece about which something has been decided.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PieceStates(BTreeMap<PieceId, PieceState>);

impl PieceStates {
    /// The state of one piece.
    pub fn get(&self, id: &PieceId) -> Option<&PieceState> {
        self.0.get(id)
    }

    /// The state of one piece, to be changed.
    pub fn entry(&mut self, id: &PieceId) -> &mut PieceState {
        self.0.entry(id.clone()).or_default()
    }

    /// Adds all that `other` knows.
    pub fn merge(&mut self, other: &Self) {
        for (id, state) in &other.0 {
            self.entry(id).merge(state);
        }
    }
}
