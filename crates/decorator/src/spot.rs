//! Where a row is tried in a window.

use std::ops::Range;

use worldloom_levelsource::Level;
use worldloom_model::{BlockPos, DrawOrder};
use worldloom_noise::JavaRandom;

use crate::features::is_mirrored;
use crate::tries::within;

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
    /// Like [`MostlyLow`](Self::MostlyLow), with its RNG calls after those for x and z.
    MostlyLowDrawnLast {
        /// How many times a random number sets the bound of the next.
        folds: u8,
    },
    /// Like [`MostlyLow`](Self::MostlyLow), below 256.
    MostlyLowOf256 {
        /// How many times a random number sets the bound of the next.
        folds: u8,
        /// Whether the RNG calls come after those for x and z, and not between them.
        drawn_last: bool,
    },
    /// A random height below the top of the column plus 32.
    BelowSurfacePlus32,
    /// A random height below twice the top of the column.
    BelowTwiceSurface,
    /// Like [`BelowTwiceSurface`](Self::BelowTwiceSurface), and then dropped onto the first block that is not air.
    DroppedFromTwiceSurface,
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
    /// On top of the land in each of the middle's 16 squares of 4×4 columns in turn, as in a dark forest.
    Grid,
}

impl Spot {
    /// Picks a random position in the window.
    #[inline]
    pub fn draw(&self, level: &Level, random: &mut JavaRandom) -> BlockPos {
        self.draw_nth(level, random, 0).unwrap_or(level.origin())
    }

    /// Picks the position of a row's try with this `index`. `None` if the try needs ground and its column is empty.
    #[inline]
    pub(crate) fn draw_nth(&self, level: &Level, random: &mut JavaRandom, index: i32) -> Option<BlockPos> {
        let (corner, depth) = match self {
            Self::Middle(depth) => (level.origin().offset(8, 0, 8), depth),
            Self::FirstChunk(depth) => (level.origin(), depth),
            Self::Corner => return Some(level.origin()),
            Self::Grid => {
                let square = level.origin().offset(9 + index / 4 % 4 * 4, 0, 9 + index % 4 * 4);
                let column = square.offset(random.next_int(3), 0, random.next_int(3));
                return Some(column.with_y(level.height(column.x, column.z)));
            }
        };
        let first = random.next_int(16);
        let y = match *depth {
            Depth::Span(ref range) => within(random, range),
            Depth::Average { y, spread } => within(random, &(0..spread)) + within(random, &(0..spread)) + y - spread,
            Depth::MostlyLow { folds } => mostly_low(random, 128, folds),
            Depth::MostlyLowOf256 { folds, drawn_last: false } => mostly_low(random, 256, folds),
            Depth::At(y) => y,
            _ => 0,
        };
        let last = random.next_int(16);
        // The positions of ores are a function's arguments, and in later releases so are all those in the Nether.
        let swapped = level.draw_order() == DrawOrder::Xbox && matches!(self, Self::FirstChunk(_))
            || is_mirrored(level) && !level.has_sky();
        let pos = if swapped { corner.offset(last, y, first) } else { corner.offset(first, y, last) };
        let surface = || level.height(pos.x, pos.z);
        let twice_surface = || Some(2 * surface()).filter(|bound| *bound > 0);
        let dropped = |from: i32| (0..from).rfind(|y| !level.is_air(pos.with_y(*y))).map_or(0, |y| y + 1);
        Some(pos.with_y(match *depth {
            Depth::MostlyLowOf256 { folds, drawn_last: true } => mostly_low(random, 256, folds),
            Depth::MostlyLowDrawnLast { folds } => mostly_low(random, 128, folds),
            Depth::BelowSurfacePlus32 => random.next_int(surface() + 32),
            Depth::BelowTwiceSurface => random.next_int(twice_surface()?),
            Depth::DroppedFromTwiceSurface => dropped(random.next_int(twice_surface()?)),
            Depth::DrawnLast => random.next_int(128),
            Depth::Dropped => dropped(random.next_int(128)),
            Depth::Surface => surface(),
            Depth::Floor => level.top_solid_or_liquid(pos.x, pos.z),
            _ => y,
        }))
    }
}

#[inline]
fn mostly_low(random: &mut JavaRandom, below: i32, folds: u8) -> i32 {
    let folds = i32::from(folds.min(15));
    let bound = (0..folds).fold(below - 8 * folds, |bound, _| random.next_int(bound) + 8);
    random.next_int(bound)
}
