//! The trait of everything that decoration places.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use worldloom_levelsource::Level;
use worldloom_model::BlockPos;
use worldloom_noise::JavaRandom;

use crate::Limits;

/// A feature that can be placed at a position: an ore vein, a tree, a patch of flowers.
///
/// A feature must take all its random numbers from `random`, and keep within 8 blocks of its position to stay inside
/// the window.
pub trait Feature: Any + Debug + Send + Sync {
    /// Tries to place the feature at `pos`, and returns whether it did.
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool;

    /// Like [`place`](Self::place), given the try's `index` in its row, for a feature whose tries differ.
    fn place_with_index(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos, _index: u32) -> bool {
        self.place(level, random, pos)
    }

    /// Like [`place`](Self::place), for a row that has limits. By default, only `pos` is checked against them.
    fn place_within(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos, limits: &Limits) -> bool {
        limits.allow(level, pos) && self.place(level, random, pos)
    }
}

impl dyn Feature {
    /// This feature as its concrete type, if that is `F`.
    pub fn downcast_ref<F: Feature>(&self) -> Option<&F> {
        (self as &dyn Any).downcast_ref()
    }
}

/// One of several features, as a biome picks its trees and grass: each has its chance in turn, and the last takes the rest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// Pairs of `n` and a feature, which is picked one time in `n` if no earlier one was.
    pub chances: Vec<(i32, Arc<dyn Feature>)>,
    /// The feature that is picked when none of `chances` is.
    pub otherwise: Arc<dyn Feature>,
}

impl Choice {
    /// A choice that always gives `feature`.
    pub fn new(feature: impl Feature) -> Self {
        Self { chances: Vec::new(), otherwise: Arc::new(feature) }
    }

    /// This choice, but first `feature` has a chance of one in `n`.
    #[must_use]
    pub fn unless(mut self, n: i32, feature: impl Feature) -> Self {
        self.chances.insert(0, (n.max(1), Arc::new(feature)));
        self
    }

    #[inline]
    fn pick(&self, random: &mut JavaRandom) -> &dyn Feature {
        let picked = self.chances.iter().find(|(n, _)| random.one_in(*n));
        &**picked.map_or(&self.otherwise, |(_, feature)| feature)
    }
}

impl Feature for Choice {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool {
        self.pick(random).place(level, random, pos)
    }

    fn place_within(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos, limits: &Limits) -> bool {
        self.pick(random).place_within(level, random, pos, limits)
    }
}
