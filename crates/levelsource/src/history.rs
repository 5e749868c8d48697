//! The state that carries over from window to window while the game makes its spawn area.

use std::sync::Arc;

use worldloom_model::{BlockTable, Chunk, ChunkPos, Game};
use worldloom_noise::simd::Isa;

use crate::Memory;
use crate::live_light::{Glow, LiveLight};

/// The state of a game that is making a new world: which chunks it has loaded, their half-spread sky light, and what its
/// feature objects remember.
#[derive(Debug, Default)]
pub struct History {
    pub(crate) light: LiveLight,
    pub(crate) glow: Option<Glow>,
    pub(crate) memory: Memory,
}

impl History {
    /// The state before any chunk is loaded.
    pub fn new(game: Game, isa: Isa) -> Self {
        Self { light: LiveLight::new(game, isa), glow: None, memory: Memory::default() }
    }

    /// Follows the Nether's block light, in a release in which it loads chunks. It may load those that are `ahead`.
    pub fn follow_glow<'a>(&mut self, blocks: &Arc<BlockTable>, ahead: impl Iterator<Item = &'a Chunk>) {
        let randoms = ahead.filter_map(|chunk| Some((chunk.pos, chunk.handover.surface_random?)));
        self.glow = self.light.glow_loads_chunks().then(|| Glow::new(Arc::clone(blocks), randoms.collect()));
    }

    /// The chunks that light has loaded since this was last asked. The caller must load them.
    pub fn take_reached(&mut self) -> Vec<ChunkPos> {
        self.glow.as_mut().map(|glow| std::mem::take(&mut glow.reached)).unwrap_or_default()
    }

    /// The state in which the last chunk or window left the RNG of the Nether or the End.
    pub fn surface_random(&mut self) -> &mut Option<u64> {
        &mut self.memory.surface_random
    }

    /// Notes that the game has loaded `chunk`. Its light is kept if `blocks` is given, which a dimension with a sky needs.
    pub fn load(&mut self, chunk: &Chunk, blocks: Option<&BlockTable>) {
        self.memory.surface_random = chunk.handover.surface_random;
        if let Some(glow) = &mut self.glow {
            glow.load(chunk);
        }
        match blocks {
            Some(blocks) => self.light.load(chunk, blocks),
            None => self.light.load(&Chunk::new(chunk.pos), BlockTable::stock()),
        }
    }
}
