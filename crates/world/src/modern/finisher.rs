//! What is done to a chunk between its bare land and a save: features, structures and light.

use std::sync::Arc;

use worldloom_gamedata::Id;
use worldloom_model::{Chunk, ChunkPos, ChunkStatus, Entity, Light, StateTable};
use worldloom_modern_features::{Decoration, LightNeighbour, ProtoChunk};
use worldloom_modern_structures::Starts;
use worldloom_modern_terrain::{LandStage, Scratch, Terrain, TerrainChunk};

use super::land::Land;
use super::{blocks, convert};
use crate::{GameFileError, WorldBuilder};

/// The features and structures of one dimension of one world.
pub(super) struct Finisher {
    land: Arc<Land>,
    pub(super) decoration: Arc<Decoration>,
    /// `None` in a world without structures.
    pub(super) starts: Option<Starts>,
    states: Arc<StateTable>,
}

impl Finisher {
    pub(super) fn new(land: &Arc<Land>, builder: &WorldBuilder) -> Result<Self, GameFileError> {
        let settings = &land.settings;
        if let Some(pack) = builder.packs().first() {
            return Err(GameFileError::NumberedPack(pack.name().to_owned(), settings.game));
        }
        let files = &builder.files;
        let decoration = files.decoration(settings.game, land.blueprint(), &settings.preset, settings.isa)?;
        let structures =
            builder.options.structures.then(|| files.structures(settings.game, land.blueprint(), &settings.preset));
        let starts = structures.transpose()?.map(|structures| structures.seeded(settings.seed));
        Ok(Self { land: Arc::clone(land), decoration, starts, states: blocks::all_states(settings.game) })
    }

    /// The templates that the jar lacks.
    pub(super) fn missing_templates(&self) -> impl Iterator<Item = &Id> {
        self.decoration.missing_templates().iter()
    }

    /// A chunk of land, bent around its structures.
    pub(super) fn bearded(
        &self,
        terrain: &Terrain,
        scratch: &mut Scratch,
        pos: ChunkPos,
        stage: LandStage,
    ) -> TerrainChunk {
        let beards = self.starts.as_ref().map(|starts| starts.nearby(terrain, scratch, pos).beards());
        terrain.chunk(scratch, pos, stage, &beards.unwrap_or_default())
    }

    /// Some carved chunks, which should lie near each other.
    pub(super) fn carve(&self, tile: &[ChunkPos]) -> Vec<ProtoChunk> {
        self.land.with(|terrain, scratch| {
            let carved = tile.iter().map(|&pos| self.bearded(terrain, scratch, pos, LandStage::Carved));
            carved.map(|land| self.decoration.proto_chunk(land)).collect()
        })
    }

    /// A save's chunk in place of the one that we have `carved`.
    pub(super) fn restore(&self, carved: ProtoChunk, stored: Chunk) -> ProtoChunk {
        convert::restore(&self.land, carved, stored)
    }

    /// Decorates the middle one of nine chunks, given in rows from the north-west.
    pub(super) fn decorate(&self, nine: [&mut ProtoChunk; 9]) {
        let region = &mut self.decoration.region(self.land.terrain(), nine);
        let Some(starts) = &self.starts else { return self.decoration.decorate(region, &mut ()) };
        let mut nearby = self.land.with(|terrain, scratch| starts.nearby(terrain, scratch, region.centre()));
        self.decoration.decorate(region, &mut nearby);
    }

    pub(super) fn light(&self, nine: &[LightNeighbour; 9]) -> Light {
        worldloom_modern_features::light(nine, self.decoration.has_sky(), self.land.settings.isa)
    }

    pub(super) fn first_animals(&self, proto: &ProtoChunk) -> Vec<Entity> {
        self.decoration.first_animals(self.land.terrain(), proto)
    }

    /// A chunk as readers see it, without light and animals.
    pub(super) fn present(&self, proto: &ProtoChunk, status: ChunkStatus) -> Chunk {
        let mut chunk = convert::present(&self.land, &self.states, proto, status);
        if let Some((starts, records)) = self.starts.as_ref().zip(chunk.records.as_mut()) {
            self.land.with(|terrain, scratch| {
                let own = starts.of_chunk(terrain, scratch, proto.pos());
                records.starts = own.iter().map(|start| (start.id().to_string(), start.tags([proto]))).collect();
                records.references = starts.nearby(terrain, scratch, proto.pos()).references();
            });
        }
        chunk
    }
}
