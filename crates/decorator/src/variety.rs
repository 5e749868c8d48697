//! One of several features, picked evenly or by the noise that lays out flowers.

use std::sync::Arc;

use worldloom_levelsource::{Level, plant_noise};
use worldloom_model::BlockPos;
use worldloom_noise::JavaRandom;

use crate::{Feature, Limits};

/// How a [`Variety`] picks its feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// Each feature is as likely as any other.
    Evenly,
    /// The first feature in a tulip field, and the last elsewhere. Tulip fields are the same in every world.
    ByTulips,
    /// The features lie side by side in winding bands, as the flowers of a flower forest do.
    InBands,
}

/// One of several features, as a biome picks its flowers from Java 1.7.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variety {
    /// How the feature is picked.
    pub pick: Pick,
    /// The features to pick from.
    pub features: Vec<Arc<dyn Feature>>,
}

impl Variety {
    /// A pick from `features`.
    pub fn new<F: Feature>(pick: Pick, features: impl IntoIterator<Item = F>) -> Self {
        Self { pick, features: features.into_iter().map(|feature| Arc::new(feature) as _).collect() }
    }

    fn pick(&self, random: &mut JavaRandom, pos: BlockPos) -> Option<&dyn Feature> {
        let last = self.features.len().checked_sub(1)?;
        let index = match self.pick {
            Pick::Evenly => random.next_int(self.features.len() as i32) as usize,
            Pick::ByTulips if is_tulip_field(pos) => 0,
            Pick::ByTulips => last,
            Pick::InBands => {
                let share = (1.0 + plant_noise(f64::from(pos.x) / 48.0, f64::from(pos.z) / 48.0)) / 2.0;
                (share.clamp(0.0, 0.9999) * self.features.len() as f64) as usize
            }
        };
        Some(&*self.features[index])
    }
}

impl Feature for Variety {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool {
        self.pick(random, pos).is_some_and(|feature| feature.place(level, random, pos))
    }

    fn place_within(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos, limits: &Limits) -> bool {
        self.pick(random, pos).is_some_and(|feature| feature.place_within(level, random, pos, limits))
    }
}

/// Whether plains have tulips in the column of `pos`.
pub(crate) fn is_tulip_field(pos: BlockPos) -> bool {
    plant_noise(f64::from(pos.x) / 200.0, f64::from(pos.z) / 200.0) < -0.8
}
