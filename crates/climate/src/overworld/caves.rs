//! Finds where no cave biome can win at any depth. There the land's height, which is costly, is not needed.

use fearless_simd::Simd;

use super::verdict::{ChannelEstimate, UNIT};
use super::{SEA_LEVEL_OFFSET, depth_gradient};
use crate::boxes::{BiomeBox, BiomeBoxes};
use crate::channel::{Channel, Climate};
use crate::spline::{HIGHEST_LAND, HIGHEST_SEA_FLOOR};

/// Below this continentalness lie only seas and their islands.
const SHORE: f32 = -1900.0;

/// A cave can win only where each of these channels lies between its two numbers.
type CaveReach = Vec<(Channel, f32, f32)>;

/// The caves of one game at one height.
pub(super) struct Caves {
    /// Whether no cave box reaches beyond the surface boxes. A cave box that does reaches beyond them on weirdness.
    enclosed: bool,
    /// The reach of each cave that can win at all: at sea, on each row of [`HIGHEST_LAND`], and on any land.
    reaches: [Vec<CaveReach>; HIGHEST_LAND.len() + 2],
}

impl Caves {
    pub(super) fn new(boxes: &BiomeBoxes, y: Option<i32>) -> Self {
        let reaches = std::array::from_fn(|row| {
            let land = HIGHEST_LAND.get(row.wrapping_sub(1)).map_or(100.0, |(_, highest)| *highest);
            let offset = f64::from(if row == 0 { HIGHEST_SEA_FLOOR } else { land });
            let deepest = y.map_or(0, |y| Climate::quantise(depth_gradient(y) + offset - SEA_LEVEL_OFFSET) + 2);
            boxes.caves().iter().filter_map(|cave| reach(cave, deepest)).collect()
        });
        Self { enclosed: boxes.caves().iter().all(|cave| boxes.index.encloses(cave)), reaches }
    }

    /// Whether continentalness and temperature alone decide the biome.
    #[inline(always)]
    pub(super) fn is_plain_sea<S: Simd>(&self, estimates: &[ChannelEstimate<S>; 6], has_weirdness: bool) -> bool {
        let [_, _, inland, _, _, weirdness] = estimates;
        self.reaches[0].is_empty()
            && inland.most() < SHORE
            && (self.enclosed || has_weirdness && is_within_surface_boxes(weirdness))
    }

    /// Whether a surface box is the nearest at every point.
    #[inline(always)]
    pub(super) fn surely_lose<S: Simd>(&self, estimates: &[ChannelEstimate<S>; 6]) -> bool {
        let [_, _, inland, erosion, _, weirdness] = estimates;
        let passed = HIGHEST_LAND.iter().filter(|(least, _)| erosion.least() < least * UNIT).count();
        let is_near = |&(channel, min, max): &(Channel, f32, f32)| {
            (estimates[channel as usize].most() >= min) & (estimates[channel as usize].least() <= max)
        };
        let reaches = &self.reaches[if inland.most() < SHORE { 0 } else { 1 + passed }];
        is_within_surface_boxes(weirdness) && !reaches.iter().any(|reach| reach.iter().all(is_near))
    }
}

/// Whether the weirdness surely lies within the range of the surface boxes.
#[inline(always)]
fn is_within_surface_boxes<S: Simd>(weirdness: &ChannelEstimate<S>) -> bool {
    weirdness.most().max(-weirdness.least()) < UNIT
}

/// A cave wins only by as much as it is nearer in depth than the surface boxes, which lie at 0 and at 1. `None` if it is
/// farther at every depth up to `deepest`.
fn reach(cave: &BiomeBox, deepest: i32) -> Option<CaveReach> {
    let (span, one) = (cave.span(Channel::Depth), Climate::UNIT);
    let lead = if span.max > one {
        (2 * deepest >= span.min + one || span.min <= one).then_some(f32::INFINITY)?
    } else {
        let (surface, own) = (deepest.min(one / 2) as f32, (span.min - deepest).max(0) as f32);
        (2 * deepest >= span.min).then(|| (surface * surface - own * own).max(0.0).sqrt() + 1.0)?
    };
    // An end that reaches the rim of the surface boxes takes all that lies beyond.
    let open = |end: f32| if end.abs() >= UNIT { f32::INFINITY.copysign(end) } else { end };
    let widened = |it: Channel| (it, open(cave.span(it).min as f32 - lead), open(cave.span(it).max as f32 + lead));
    Some(Channel::NOISES.map(widened).into_iter().filter(|(_, min, max)| min.is_finite() || max.is_finite()).collect())
}
