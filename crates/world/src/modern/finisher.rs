//! What is done to a chunk between its bare land and a save: features, structures and light.

use std::sync::Arc;

use worldloom_gamedata::Id;
use worldloom_model::{Chunk, ChunkPos, ChunkStatus, Light, StateTable};
use worldloom_modern_features::{Decoration, LightNeighbour, ProtoChunk};
use worldloom_modern_terrain::{Beards, LandStage};

use super::land::Land;
use super::{blocks, convert};
use crate::GameFileError;
use crate::game_files::GameFiles;

/// The features and structures of one dimension of one world.
pub(super) struct Finisher {
    land: Arc<Land>,
    pub(super) decoration: Arc<Decoration>,
    states: Arc<StateTable>,
}

impl Finisher {
    pub(super) fn new(land: &Arc<Land>, files: &GameFiles) -> Result<Self, GameFileError> {
        let settings = &land.settings;
        let decoration = files.decoration(settings.game, land.blueprint(), &settings.preset, settings.isa)?;
        Ok(Self { land: Arc::clone(land), decoration, states: blocks::all_states(settings.game) })
    }

    /// The templates that the jar lacks.
    pub(super) fn missing_templates(&self) -> impl Iterator<Item = &Id> {
        self.decoration.missing_templates().iter()
    }

    /// Some carved chunks, which should lie near each other.
    pub(super) fn carve(&self, tile: &[ChunkPos]) -> Vec<ProtoChunk> {
        self.land.with(|terrain, scratch| {
            let carved = tile.iter().map(|&pos| terrain.chunk(scratch, pos, LandStage::Carved, &Beards::default()));
            carved.map(|land| self.decoration.proto_chunk(land)).collect()
        })
    }

    /// A save's chunk in place of the one that we have `carved`.
    pub(super) fn restore(&self, carved: ProtoChunk, stored: Chunk) -> ProtoChunk {
        convert::restore(&self.land, carved, stored)
    }

    /// Decorates the middle one of nine chunks, given in rows from the north-west.
    pub(super) fn decorate(&self, nine: [&mut ProtoChunk; 9]) {
        self.decoration.decorate(&mut self.decoration.region(self.land.terrain(), nine), &mut ());
    }

    pub(super) fn light(&self, nine: &[LightNeighbour; 9]) -> Light {
        worldloom_modern_features::light(nine, self.decoration.has_sky(), self.land.settings.isa)
    }

    /// A chunk as readers see it, without light.
    pub(super) fn present(&self, chunk: &ProtoChunk, status: ChunkStatus) -> Chunk {
        convert::present(&self.land, &self.states, chunk, status)
    }
}
