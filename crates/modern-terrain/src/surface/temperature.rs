//! The temperature of a block, which is the same in every world.

use std::sync::LazyLock;

use worldloom_model::BlockPos;
use worldloom_noise::{JavaRandom, Permutation};

use crate::BiomeId;
use crate::plan::Plan;

static COOLING: LazyLock<Permutation> = LazyLock::new(|| Permutation::draw(&mut JavaRandom::new(1234)));
static DETAIL: LazyLock<Permutation> = LazyLock::new(|| Permutation::draw(&mut JavaRandom::new(2345)));
/// From fine to coarse.
static PATCHES: LazyLock<[Permutation; 3]> = LazyLock::new(|| {
    let mut random = JavaRandom::new(3456);
    [(); 3].map(|()| Permutation::draw(&mut random))
});

/// Whether a frozen ocean has a patch without ice here.
fn is_thawed(x: f64, z: f64) -> bool {
    let octave =
        |(table, weight): (&Permutation, f64)| table.simplex(x * 0.05 / weight, z * 0.05 / weight) * (weight / 7.0);
    let patches: f64 = PATCHES.iter().zip([1.0, 2.0, 4.0]).map(octave).sum();
    patches * 7.0 + DETAIL.simplex(x * 0.2, z * 0.2) < 0.3 && DETAIL.simplex(x * 0.09, z * 0.09) < 0.8
}

pub(crate) fn at(plan: &Plan, biome: BiomeId, BlockPos { x, y, z }: BlockPos) -> f32 {
    let (usual, frozen) = plan.surface.climates[biome.index()];
    let temperature = if frozen && is_thawed(x.into(), z.into()) { 0.2 } else { usual };
    let cools_from = 17 + plan.climate_sea_level();
    if y <= cools_from {
        return temperature;
    }
    let wobble = (COOLING.simplex((x as f32 / 8.0).into(), (z as f32 / 8.0).into()) * 8.0) as f32;
    temperature - (wobble + y as f32 - cools_from as f32) * 0.05 / 40.0
}
