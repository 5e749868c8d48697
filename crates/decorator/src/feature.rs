//! The trait of everything that decoration places.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use worldloom_levelsource::Level;
use worldloom_model::BlockPos;
use worldloom_noise::JavaRandom;

use crate::Limits;

/// Something that can be placed at a position: a vein, a tree, a patch of flowers.
///
/// A feature must take all its chance from `random`, and keep within 8 blocks of its position to stay inside the window.
pub trait Feature: Any + Debug + Send + Sync {
    /// Tries to place it at `pos`, and says whether it did.
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool;

    /// The same, as try number `index` of its row, for a feature whose tries differ.
    fn place_with_index(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos, _index: u32) -> bool {
        self.place(level, random, pos)
    }

    /// The same, for a row that has limits. Unless a feature knows better, `pos` alone decides whether it is inside.
    fn place_within(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos, limits: &Limits) -> bool {
        limits.allow(level, pos) && self.place(level, random, pos)
    }
}

impl dyn Feature {
    /// This feature as the type that it was made as.
    pub fn downcast_ref<F: Feature>(&self) -> Option<&F> {
        (self as &dyn Any).downcast_ref()
    }
}

/// One of several features, as a biome picks its trees and grass: each has its chance in turn, and the last takes the rest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// Each is picked one time in so many, if none before it was.
    pub chances: Vec<(i32, Arc<dyn Feature>)>,
    /// What is picked when none of those is.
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
