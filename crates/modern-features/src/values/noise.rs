//! The noises that features seed for themselves.

use std::sync::LazyLock;

use worldloom_noise::{JavaRandom, Permutation};

static PATCHES: LazyLock<Permutation> = LazyLock::new(|| Permutation::draw(&mut JavaRandom::new(2345)));

/// The noise that thins out grass, flowers, bamboo and kelp. It is the same in every world.
pub(crate) fn patchiness(x: f64, z: f64) -> f64 {
    PATCHES.simplex(x, z)
}
