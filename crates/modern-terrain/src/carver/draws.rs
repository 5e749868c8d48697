//! The draws of a carver's numbers and heights.

use worldloom_gamedata::{FloatProvider, HeightProvider};
use worldloom_model::HeightRange;
use worldloom_noise::JavaRandom;

pub(super) fn float(random: &mut JavaRandom, provider: FloatProvider) -> f32 {
    provider.draw(|| random.next_float())
}

pub(super) fn height(random: &mut JavaRandom, provider: HeightProvider, anchors: HeightRange) -> i32 {
    provider.draw(anchors, |bound| random.next_int(bound))
}
