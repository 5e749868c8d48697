//! One row of a biome's decoration: a feature, with how often and where it is tried.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use worldloom_levelsource::Level;
use worldloom_model::{Biome, BlockPos};
use worldloom_noise::JavaRandom;

use crate::{Choice, Depth, EndZone, Feature, Limits, Spot, Tries};

/// A feature, with how often and where it is tried.
///
/// A row is itself a feature, which ignores the position that it is given, so rows can be grouped and chosen between.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// The row's name for mods and packs, such as `diamond` or `trees`.
    pub name: Cow<'static, str>,
    /// How often the feature is tried in a window.
    pub tries: Tries,
    /// Where in the window each try happens.
    pub spot: Spot,
    /// The feature to place.
    pub feature: Arc<dyn Feature>,
    /// Whether the row is skipped in a window that a village reaches.
    pub avoids_villages: bool,
    /// The part of the outer End that the row keeps to. Elsewhere the row is skipped, with no RNG call.
    pub zone: Option<EndZone>,
    /// The biomes and heights that the row keeps to. The game's own rows have no limits.
    pub limits: Option<Limits>,
}

impl Row {
    /// A row from its parts.
    pub fn new(name: impl Into<Cow<'static, str>>, tries: Tries, spot: Spot, feature: impl Feature) -> Self {
        Self {
            name: name.into(),
            tries,
            spot,
            feature: Arc::new(feature),
            avoids_villages: false,
            zone: None,
            limits: None,
        }
    }

    /// `count` veins at any of these heights: the game's `decorateDepthSpan`.
    pub fn depth_span(name: impl Into<Cow<'static, str>>, count: i32, feature: impl Feature, y: Range<i32>) -> Self {
        Self::new(name, Tries::Fixed(count), Spot::FirstChunk(Depth::Span(y)), feature)
    }

    /// `count` veins less than `spread` from the height `y`: the game's `decorateDepthAverage`.
    pub fn depth_average(
        name: impl Into<Cow<'static, str>>,
        count: i32,
        feature: impl Feature,
        y: i32,
        spread: i32,
    ) -> Self {
        Self::new(name, Tries::Fixed(count), Spot::FirstChunk(Depth::Average { y, spread }), feature)
    }

    /// `count` tries on top of the land: the game's `decorate`.
    pub fn surface(name: impl Into<Cow<'static, str>>, count: i32, feature: impl Feature) -> Self {
        Self::new(name, Tries::Fixed(count), Spot::Middle(Depth::Surface), feature)
    }

    /// This row, limited to the columns of these biomes.
    #[must_use]
    pub fn only_in(mut self, biomes: &[Biome]) -> Self {
        self.limits.get_or_insert_default().biomes = Some(biomes.to_vec());
        self
    }

    /// This row, limited to a part of the outer End.
    #[must_use]
    pub(crate) fn in_zone(self, zone: EndZone) -> Self {
        Self { zone: Some(zone), ..self }
    }

    /// Replaces the row's feature.
    pub fn set_feature(&mut self, feature: impl Feature) {
        self.feature = Arc::new(feature);
    }

    /// Places `feature` in one try of `n`, and the row's old feature in the others. This is how the game's
    /// `getTreeFeature` and `getGrassFeature` are overridden.
    pub fn mix_in(&mut self, n: i32, feature: impl Feature) {
        self.set_feature(Choice { chances: Vec::new(), otherwise: Arc::clone(&self.feature) }.unless(n, feature));
    }

    /// Sets how many times the row is tried. Trees keep their extra try in one window of ten.
    pub fn set_count(&mut self, count: i32) {
        match self.tries.count_mut() {
            Some(old) => *old = count,
            None => self.tries = Tries::Fixed(count),
        }
    }

    /// Runs the row in a window, and says whether any try placed something.
    pub fn run(&self, level: &mut Level, random: &mut JavaRandom) -> bool {
        if self.zone.is_some_and(|zone| !zone.holds(level)) {
            return false;
        }
        let mut count = self.tries.draw(level, random);
        let mut index = 0;
        let mut placed = false;
        while index < count {
            placed |= self.spot.draw_nth(level, random, index).is_some_and(|pos| match &self.limits {
                None => self.feature.place_with_index(level, random, pos, index as u32),
                Some(limits) => self.feature.place_within(level, random, pos, limits),
            });
            level.follow_loads(random);
            index += 1;
            match self.tries {
                Tries::UntilPlaced(_) if placed => break,
                Tries::Redrawn(_) => count = self.tries.draw(level, random),
                _ => {}
            }
        }
        placed
    }
}

impl Feature for Row {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, _: BlockPos) -> bool {
        self.run(level, random)
    }
}

/// Rows that run one after the other.
impl Feature for Vec<Row> {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, _: BlockPos) -> bool {
        self.iter().fold(false, |placed, row| row.run(level, random) | placed)
    }
}
