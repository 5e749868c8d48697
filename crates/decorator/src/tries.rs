//! How often a row is tried in a window.

use std::ops::Range;

use worldloom_levelsource::Level;
use worldloom_noise::JavaRandom;

use crate::BetaWeather;
use crate::variety::is_tulip_field;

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
    /// This many tries, and one more in a share of windows, as for trees from Java 1.10.
    SometimesOneMore {
        /// The count before the extra try.
        count: i32,
        /// The share of windows that have the extra try, in percent.
        percent: u8,
    },
    /// At most this many tries: the first that places something is the last.
    UntilPlaced(i32),
    /// A count that changes in the tulip fields of the plains.
    ByTulips {
        /// The count outside tulip fields.
        count: i32,
        /// The numerator and the denominator of the fraction that scales it inside them.
        ratio: [u8; 2],
    },
    /// A random number of tries from this range.
    Between(Range<i32>),
    /// A random number of tries from this range, most often a low one.
    MostlyFew(Range<i32>),
    /// Like [`MostlyFew`](Self::MostlyFew), but the number is drawn again after each try, as in the Nether from Java 1.8.
    Redrawn(Range<i32>),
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
    pub(crate) fn draw(&self, level: &Level, random: &mut JavaRandom) -> i32 {
        match self {
            Self::Wooded { extra, dense, weather } => {
                let by_noise = weather.trees(level, random) * i32::from(*dense);
                Self::OrOneMore(extra.saturating_add(by_noise)).draw(level, random)
            }
            Self::Fixed(count) | Self::UntilPlaced(count) => *count,
            Self::SometimesOneMore { count, percent } => {
                count.saturating_add((random.next_float() < f32::from(*percent) / 100.0).into())
            }
            Self::ByTulips { count, ratio: [above, below] } if is_tulip_field(level.origin().offset(8, 0, 8)) => {
                count.saturating_mul((*above).into()) / i32::from(*below).max(1)
            }
            Self::ByTulips { count, .. } => *count,
            Self::OneIn(n) => random.one_in((*n).max(1)).into(),
            Self::OrOneMore(count) => count.saturating_add(random.one_in(10).into()),
            Self::Between(range) => within(random, range),
            Self::MostlyFew(range) | Self::Redrawn(range) => {
                let most = within(random, range);
                within(random, &(range.start..most + 1))
            }
        }
    }

    /// The fixed number of tries to which chance, noise or place may add, if there is one.
    pub fn count(&self) -> Option<i32> {
        self.clone().count_mut().copied()
    }

    pub(crate) fn count_mut(&mut self) -> Option<&mut i32> {
        match self {
            Self::Fixed(count)
            | Self::OrOneMore(count)
            | Self::UntilPlaced(count)
            | Self::SometimesOneMore { count, .. }
            | Self::ByTulips { count, .. }
            | Self::Wooded { extra: count, .. } => Some(count),
            Self::OneIn(_) | Self::Between(_) | Self::MostlyFew(_) | Self::Redrawn(_) => None,
        }
    }
}

#[inline]
pub(crate) fn within(random: &mut JavaRandom, range: &Range<i32>) -> i32 {
    range.start + random.next_int((range.end - range.start).max(1))
}
