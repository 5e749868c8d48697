//! One row of a biome's decoration: a feature, with how often and where it is tried.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use worldloom_levelsource::Level;
use worldloom_model::{Biome, BlockPos, DrawOrder};
use worldloom_noise::JavaRandom;

use crate::{BetaWeather, Choice, Feature, Limits};

/// How many times a row is tried in a window.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tries {
    /// This many tries; none if negative.
    Fixed(i32),
    /// One try, in one window out of this many.
    OneIn(i32),
    /// This many tries, and one more in one window of ten, as for trees.
    OrOneMore(i32),
    /// A random number of tries from this range.
    Between(Range<i32>),
    /// A random number of tries from this range, most often a low one.
    MostlyFew(Range<i32>),
    /// Beta's tree count: like [`OrOneMore`](Self::OrOneMore), plus a number from the forest noise where `dense` is
    /// set.
    Wooded {
        /// The count before the noise.
        extra: i32,
        /// Whether the forest noise's trees are added. The RNG call for them is made either way.
        dense: bool,
        /// The world's noises.
        weather: BetaWeather,
    },
}

impl Tries {
    fn draw(&self, level: &Level, random: &mut JavaRandom) -> i32 {
        match self {
            Self::Wooded { extra, dense, weather } => {
                let by_noise = weather.trees(level, random) * i32::from(*dense);
                Self::OrOneMore(extra.saturating_add(by_noise)).draw(level, random)
            }
            Self::Fixed(count) => *count,
            Self::OneIn(n) => random.one_in((*n).max(1)).into(),
            Self::OrOneMore(count) => count.saturating_add(random.one_in(10).into()),
            Self::Between(range) => within(random, range),
            Self::MostlyFew(range) => {
                let most = within(random, range);
                within(random, &(range.start..most + 1))
            }
        }
    }
}

#[inline]
fn within(random: &mut JavaRandom, range: &Range<i32>) -> i32 {
    range.start + random.next_int((range.end - range.start).max(1))
}

/// How a try finds its height.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// A random height from this range.
    Span(Range<i32>),
    /// A random height less than `spread` from `y`, and most often close to it.
    Average {
        /// The most likely height.
        y: i32,
        /// The bound on the distance from `y`.
        spread: i32,
    },
    /// A random height below 128. The more `folds`, the more often it is low.
    MostlyLow {
        /// How many times a random number sets the bound of the next.
        folds: u8,
    },
    /// A random height below 128, whose RNG call comes after those for x and z and not between them.
    DrawnLast,
    /// Like [`DrawnLast`](Self::DrawnLast), and then dropped onto the first block that is not air.
    Dropped,
    /// On top of the column by the heightmap, leaves and water included.
    Surface,
    /// On the ground or the sea floor.
    Floor,
    /// A fixed height.
    At(i32),
}

/// Where in its window a try happens.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spot {
    /// In the middle 16×16 columns, where a feature has 8 blocks of room on each side.
    Middle(Depth),
    /// In the window's first chunk. Veins move to the middle by themselves.
    FirstChunk(Depth),
    /// At the window's corner, with no RNG call: for a feature that finds its own positions.
    Corner,
}

impl Spot {
    /// Picks a random position in the window.
    #[inline]
    pub fn draw(&self, level: &Level, random: &mut JavaRandom) -> BlockPos {
        let (corner, depth) = match self {
            Self::Middle(depth) => (level.origin().offset(8, 0, 8), depth),
            Self::FirstChunk(depth) => (level.origin(), depth),
            Self::Corner => return level.origin(),
        };
        let first = random.next_int(16);
        let y = match *depth {
            Depth::Span(ref range) => within(random, range),
            Depth::Average { y, spread } => within(random, &(0..spread)) + within(random, &(0..spread)) + y - spread,
            Depth::MostlyLow { folds } => {
                let bound = (0..folds.min(15)).fold(128 - 8 * i32::from(folds.min(15)), |n, _| random.next_int(n) + 8);
                random.next_int(bound)
            }
            Depth::At(y) => y,
            Depth::DrawnLast | Depth::Dropped | Depth::Surface | Depth::Floor => 0,
        };
        let last = random.next_int(16);
        let swapped = level.draw_order() == DrawOrder::Xbox && matches!(self, Self::FirstChunk(_));
        let pos = if swapped { corner.offset(last, y, first) } else { corner.offset(first, y, last) };
        pos.with_y(match depth {
            Depth::DrawnLast => random.next_int(128),
            Depth::Dropped => (0..random.next_int(128)).rfind(|y| !level.is_air(pos.with_y(*y))).map_or(0, |y| y + 1),
            Depth::Surface => level.height(pos.x, pos.z),
            Depth::Floor => level.top_solid_or_liquid(pos.x, pos.z),
            _ => y,
        })
    }
}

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
    /// The biomes and heights that the row keeps to. The game's own rows have no limits.
    pub limits: Option<Limits>,
}

impl Row {
    /// A row from its parts.
    pub fn new(name: impl Into<Cow<'static, str>>, tries: Tries, spot: Spot, feature: impl Feature) -> Self {
        Self { name: name.into(), tries, spot, feature: Arc::new(feature), avoids_villages: false, limits: None }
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
        match &mut self.tries {
            Tries::OrOneMore(old) | Tries::Wooded { extra: old, .. } => *old = count,
            tries => *tries = Tries::Fixed(count),
        }
    }

    /// Runs the row in a window, and says whether any try placed something.
    pub fn run(&self, level: &mut Level, random: &mut JavaRandom) -> bool {
        (0..self.tries.draw(level, random)).fold(false, |placed, index| {
            let pos = self.spot.draw(level, random);
            placed
                | match &self.limits {
                    None => self.feature.place_with_index(level, random, pos, index as u32),
                    Some(limits) => self.feature.place_within(level, random, pos, limits),
                }
        })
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
