//! The state that carries over from window to window while the game makes its spawn area.

use worldloom_model::{BlockTable, Chunk, Game};
use worldloom_noise::simd::Isa;

use crate::Memory;
use crate::live_light::LiveLight;

/// The state of a game that is making a new world: which chunks it has loaded, their half-spread sky light, and what its
/// feature objects remember.
#[derive(Debug, Default)]
pub struct History {
    pub(crate) light: LiveLight,
    pub(crate) memory: Memory,
}

impl History {
    /// The state before any chunk is loaded.
    pub fn new(game: Game, isa: Isa) -> Self {
        Self { light: LiveLight::new(game, isa), memory: Memory::default() }
    }

    /// Notes that the game has loaded `chunk`. Its light is kept if `blocks` is given, which a dimension with a sky needs.
    pub fn load(&mut self, chunk: &Chunk, blocks: Option<&BlockTable>) {
        self.memory.surface_random = chunk.handover.surface_random;
        match blocks {
            Some(blocks) => self.light.load(chunk, blocks),
            None => self.light.load(&Chunk::new(chunk.pos), BlockTable::stock()),
        }
    }
}
