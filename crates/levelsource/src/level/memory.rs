//! The state that outlives a window.

use std::collections::BTreeMap;
use std::sync::Arc;

use worldloom_model::{Biome, ChunkArea, ChunkPos, PieceId, PieceState, PieceStates, Stage};

use super::Level;
use crate::ChunkSource;

/// The state that the game keeps in its generator objects. It runs on through the spawn area, and starts afresh in each
/// window beyond.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Memory {
    /// The height of each biome's big oak, once drawn.
    pub big_oak_heights: BTreeMap<Biome, i32>,
    /// Whether each mushroom island's huge mushrooms are red, in a release that draws this only once.
    pub red_mushrooms: BTreeMap<Biome, bool>,
    /// The structure starts that the game has met, each with its feature's place in the order of building.
    pub starts_met: Vec<(usize, ChunkPos)>,
    /// In the Nether, the state in which the last chunk or window left the random generator.
    pub(crate) surface_random: Option<u64>,
    pieces: PieceStates,
}

impl Level {
    /// The state of the game's generator objects.
    pub fn memory(&mut self) -> &mut Memory {
        &mut self.memory
    }

    /// The decisions about a piece that earlier windows have left: all of them in the spawn area, and beyond it those
    /// in this window's chunks.
    pub fn piece_state(&self, id: &PieceId) -> PieceState {
        let known = self.chunks.iter().map(|chunk| &chunk.handover.pieces).chain([&self.memory.pieces]);
        let mut state = PieceState::default();
        known.filter_map(|pieces| pieces.get(id)).for_each(|known| state.merge(known));
        state
    }

    /// Leaves the state of a piece for later windows.
    pub fn keep_piece_state(&mut self, id: &PieceId, state: &PieceState) {
        if *state != PieceState::default() {
            let known = self.chunks.iter_mut().map(|chunk| &mut chunk.handover.pieces).chain([&mut self.memory.pieces]);
            known.for_each(|pieces| pieces.entry(id).clone_from(state));
        }
    }

    /// Another window of the same world, as `source` makes it before any population.
    pub fn bare(&self, source: &dyn ChunkSource, window: ChunkPos) -> Self {
        let mut made = source.create(ChunkArea::new(window.x, window.z, 2, 2), Stage::Carved);
        made.iter_mut().for_each(|chunk| self.context.begin(chunk));
        let mut made = made.into_iter().map(Box::new);
        Self::new(Arc::clone(&self.context), window, std::array::from_fn(|_| made.next()))
    }
}
