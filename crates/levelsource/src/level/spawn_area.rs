//! A window of the spawn area, which has the history of the windows before it.

use worldloom_model::BlockPos;
use worldloom_noise::JavaRandom;

use super::Level;
use crate::History;

impl Level {
    /// Runs `populate` with the state that the windows before this one left, as the game does in its spawn area.
    pub fn with_history(&mut self, history: &mut History, populate: impl FnOnce(&mut Self)) {
        let mut lent = Box::new(std::mem::take(history));
        lent.light.focus(self.window());
        lent.glow.iter_mut().for_each(|glow| glow.focus(self.window()));
        if self.context.has_sky && !self.chunks[0].populated {
            lent.light.relight(self.window(), self.sea_level());
        }
        self.memory = std::mem::take(&mut lent.memory);
        self.history = Some(lent);
        self.take_live_heights();
        populate(self);
        *history = self.history.take().map(|lent| *lent).unwrap_or_default();
        history.memory = std::mem::take(&mut self.memory);
        history.light.run_queued();
    }

    /// Whether the game would have loaded every chunk within `reach` blocks of `pos`, which is at most 17.
    pub fn is_loaded_around(&self, pos: BlockPos, reach: i32) -> bool {
        self.history.as_ref().is_none_or(|history| history.light.is_loaded_around(pos, reach))
    }

    #[cold]
    pub(super) fn take_live_heights(&mut self) {
        let Some(history) = self.history.as_ref().filter(|_| self.context.has_sky) else { return };
        for (chunk, _) in self.chunks.iter_mut().zip(self.present).filter(|(_, present)| *present) {
            history.light.copy_heights(chunk);
        }
    }

    /// Whether placing a block that changes the light may load a chunk, so that [`follow_loads`](Self::follow_loads)
    /// has work to do.
    #[inline]
    #[doc(hidden)]
    pub fn light_loads_chunks(&self) -> bool {
        self.history.as_ref().is_some_and(|history| history.glow.is_some())
    }

    /// Moves `random` as the game does if the blocks placed since the last call have made it load a chunk.
    #[inline]
    #[doc(hidden)]
    pub fn follow_loads(&mut self, random: &mut JavaRandom) {
        if let Some(state) = self.history.as_mut().and_then(|history| history.glow.as_mut()?.new_random.take()) {
            *random = JavaRandom::from_state(state);
        }
    }
}
