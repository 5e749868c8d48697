//! The six readings that decide an overworld biome.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use worldloom_model::{UnknownName, same_name};

/// One axis of the climate space, in the game's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Channel {
    /// Frozen to hot.
    Temperature,
    /// Arid to humid.
    Humidity,
    /// Open sea to far inland.
    Continentalness,
    /// Mountains to flat land.
    Erosion,
    /// 0 near the surface, and 1 more for each 128 blocks below it.
    Depth,
    /// Rivers lie at 0, peaks at ±2/3, and rare variants on the positive side.
    Weirdness,
}

impl Channel {
    /// All six.
    pub const ALL: [Self; 6] =
        [Self::Temperature, Self::Humidity, Self::Continentalness, Self::Erosion, Self::Depth, Self::Weirdness];

    /// The five channels that are noises, and so do not vary with height.
    pub const NOISES: [Self; 5] =
        [Self::Temperature, Self::Humidity, Self::Continentalness, Self::Erosion, Self::Weirdness];

    /// The name as it is typed and printed.
    pub const fn name(self) -> &'static str {
        ["temperature", "humidity", "continentalness", "erosion", "depth", "weirdness"][self as usize]
    }
}

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Channel {
    type Err = UnknownName;

    /// Takes a name or its first letter.
    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let answers = |channel: &Self| same_name(channel.name(), text) || same_name(&channel.name()[..1], text);
        Self::ALL.into_iter().find(answers).ok_or_else(|| UnknownName::new("channel", text, Self::ALL.map(Self::name)))
    }
}

/// A point of the climate space, as the game compares it: each [`Channel`] times 10,000.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Climate(pub [i32; 6]);

impl Climate {
    /// The quantised value of a reading of 1.
    pub const UNIT: i32 = 10_000;

    /// Rounds a reading as the game does.
    #[inline]
    pub fn quantise(reading: f64) -> i32 {
        // PARITY: the product is an f32, so -0.78 becomes -7799. Nothing is clamped.
        (reading as f32 * Self::UNIT as f32) as i32
    }
}

impl Index<Channel> for Climate {
    type Output = i32;

    #[inline]
    fn index(&self, channel: Channel) -> &i32 {
        &self.0[channel as usize]
    }
}

impl IndexMut<Channel> for Climate {
    #[inline]
    fn index_mut(&mut self, channel: Channel) -> &mut i32 {
        &mut self.0[channel as usize]
    }
}

/// The values of one channel from `min` to `max`, both included, times 10,000.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The lowest value.
    pub min: i32,
    /// The highest value.
    pub max: i32,
}

impl Span {
    /// Every value.
    pub const ALL: Self = Self::new(i32::MIN, i32::MAX);

    /// The span between two values.
    pub const fn new(min: i32, max: i32) -> Self {
        Self { min, max }
    }

    /// The distance between two spans: 0 if they share a value.
    #[inline]
    pub fn gap(self, other: Self) -> i64 {
        (i64::from(other.min) - i64::from(self.max)).max(i64::from(self.min) - i64::from(other.max)).max(0)
    }

    /// How far `value` lies outside the span.
    #[inline]
    pub(crate) fn gap_to(self, value: i32) -> i64 {
        self.gap(Self::new(value, value))
    }

    /// The smallest span that holds both spans.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }
}
