//! The two noises that are the same in every world, from Java 1.7.

use std::sync::LazyLock;

use worldloom_model::BlockPos;
use worldloom_noise::{JavaRandom, Permutation};

static COOLING: LazyLock<Permutation> = LazyLock::new(|| Permutation::draw(&mut JavaRandom::new(1234)));
static PLANTS: LazyLock<Permutation> = LazyLock::new(|| Permutation::draw(&mut JavaRandom::new(2345)));

/// The noise, from -1 to 1, that chooses flowers and the pools of swamps.
pub fn plant_noise(x: f64, z: f64) -> f64 {
    PLANTS.early_simplex(x, z)
}

/// The temperature at `pos` in a biome that has the temperature `usual` up to y 64.
#[inline]
pub(crate) fn cooled(usual: f32, pos: BlockPos) -> f32 {
    if pos.y <= 64 {
        return usual;
    }
    let wobble = (COOLING.early_simplex(f64::from(pos.x) / 8.0, f64::from(pos.z) / 8.0) * 4.0) as f32;
    lowered(usual, pos.y, wobble)
}

/// Whether [`cooled`] is at most `limit`. The noise is needed only within a few blocks of the snow line.
#[inline]
pub(crate) fn cools_to(usual: f32, pos: BlockPos, limit: f32) -> bool {
    /// The noise moves the snow line by less than this.
    const MOST_WOBBLE: f32 = 4.5;
    if pos.y > 64 && lowered(usual, pos.y, MOST_WOBBLE) > limit {
        return false;
    }
    pos.y > 64 && lowered(usual, pos.y, -MOST_WOBBLE) <= limit || cooled(usual, pos) <= limit
}

#[inline]
fn lowered(usual: f32, y: i32, wobble: f32) -> f32 {
    usual - (wobble + y as f32 - 64.0) * 0.05 / 30.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_snow_line_needs_no_noise_far_from_it() {
        for at in 0..20_000 {
            let pos = BlockPos::new(at * 7 % 1999, 60 + at % 50, at / 3);
            assert_eq!(cools_to(0.2, pos, 0.15), cooled(0.2, pos) <= 0.15, "{pos}");
        }
    }
}
