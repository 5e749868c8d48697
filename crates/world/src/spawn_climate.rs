//! The search for the climate that suits a spawn best, as Java and Bedrock make it from 1.18.

use std::f64::consts::TAU;

use worldloom_climate::{Channel, Climate, Overworld};
use worldloom_model::Height;

/// Searches wide circles about the origin, and then narrow ones about the best place so far. `strict` puts climate
/// before distance.
pub(crate) fn best_climate(world: &Overworld, strict: bool) -> (i32, i32) {
    let miss = |x: i32, z: i32| climate_miss(world.climate(x >> 2, z >> 2, Height::Surface));
    let cost = |x: i32, z: i32, miss: i64| {
        let squared = i64::from(x).pow(2) + i64::from(z).pow(2);
        let remoteness = squared as f64 / (2500.0 * 2500.0);
        if strict { miss * 2048 * 2048 + squared } else { miss + (remoteness * remoteness * 1e8) as i64 }
    };
    let mut best = (cost(0, 0, miss(0, 0)), (0, 0));
    for (step, circles) in [(512.0, 4), (32.0, 16)] {
        let (_, (middle_x, middle_z)) = best;
        for radius in (1..=circles).map(|circle| f64::from(circle) * step) {
            for angle in
                std::iter::successors(Some(0.0), |angle| Some(angle + step / radius).filter(|&next| next <= TAU))
            {
                let (x, z) =
                    (middle_x + (libm::sin(angle) * radius) as i32, middle_z + (libm::cos(angle) * radius) as i32);
                // Most places lose by their distance alone, and their climate need not be read.
                if cost(x, z, 0) < best.0 {
                    best = std::cmp::min_by_key(best, (cost(x, z, miss(x, z)), (x, z)), |(cost, _)| *cost);
                }
            }
        }
    }
    best.1
}

/// The squared distance to the climate that the game wants: inland, and clear of the valleys that hold rivers.
fn climate_miss(climate: Climate) -> i64 {
    let gap = |value: i32, least: i32| i64::from((least - value).max(value - Climate::UNIT).max(0)).pow(2);
    let any = [Channel::Temperature, Channel::Humidity, Channel::Erosion].map(|it| gap(climate[it], -Climate::UNIT));
    any.iter().sum::<i64>()
        + gap(climate[Channel::Continentalness], -1100)
        + gap(climate[Channel::Weirdness].abs(), 1600)
}
