//! The search for the climate that suits a spawn best, as Java and Bedrock make it from 1.18.

use std::f64::consts::TAU;

use worldloom_climate::{Channel, Climate, Overworld};
use worldloom_model::Height;

/// The wide circles and the narrow ones: how many blocks lie between two of them, and how many there are.
const CIRCLES: [(i32, i32); 2] = [(512, 4), (32, 16)];

/// How far from the origin the search can end, in blocks.
pub(crate) const FARTHEST_CLIMATE: i32 = CIRCLES[0].0 * CIRCLES[0].1 + CIRCLES[1].0 * CIRCLES[1].1;

/// The outcome of [`search_climates`] in an overworld with the game's own climate.
pub(crate) fn best_climate(world: &Overworld, strict: bool) -> (i32, i32) {
    let miss = |&[x, z]: &[i32; 2]| climate_miss(world.climate(x >> 2, z >> 2, Height::Surface));
    search_climates(strict, |columns| columns.iter().map(miss).collect())
}

/// Searches wide circles about the origin, and then narrow ones about the best place so far. `strict` puts climate
/// before distance. `misses` gives the squared distance of each column's climate from the wanted one.
pub(crate) fn search_climates(strict: bool, mut misses: impl FnMut(&[[i32; 2]]) -> Vec<i64>) -> (i32, i32) {
    let cost = |miss: i64, [x, z]: [i32; 2]| {
        let squared = i64::from(x).pow(2) + i64::from(z).pow(2);
        let remoteness = squared as f64 / (2500.0 * 2500.0);
        if strict {
            miss.saturating_mul(2048 * 2048).saturating_add(squared)
        } else {
            miss + (remoteness * remoteness * 1e8) as i64
        }
    };
    let mut best = (cost(misses(&[[0, 0]])[0], [0, 0]), [0, 0]);
    for (step, circles) in CIRCLES {
        let ((_, middle), step) = (best, f64::from(step));
        for radius in (1..=circles).map(|circle| f64::from(circle) * step) {
            // A column whose distance alone costs more than the best needs no climate.
            let columns = Vec::from_iter(circle(middle, radius, step).filter(|&column| cost(0, column) < best.0));
            for (miss, column) in misses(&columns).into_iter().zip(columns) {
                best = std::cmp::min_by_key(best, (cost(miss, column), column), |(cost, _)| *cost);
            }
        }
    }
    best.1.into()
}

/// The columns of a circle, about `step` apart.
fn circle([x, z]: [i32; 2], radius: f64, step: f64) -> impl Iterator<Item = [i32; 2]> {
    let angles = std::iter::successors(Some(0.0), move |angle| Some(angle + step / radius).filter(|&next| next <= TAU));
    angles.map(move |angle| [x + (libm::sin(angle) * radius) as i32, z + (libm::cos(angle) * radius) as i32])
}

/// The squared distance to the climate that the game wants: inland, and clear of the valleys that hold rivers.
fn climate_miss(climate: Climate) -> i64 {
    let gap = |value: i32, least: i32| i64::from((least - value).max(value - Climate::UNIT).max(0)).pow(2);
    let any = [Channel::Temperature, Channel::Humidity, Channel::Erosion].map(|it| gap(climate[it], -Climate::UNIT));
    any.iter().sum::<i64>()
        + gap(climate[Channel::Continentalness], -1100)
        + gap(climate[Channel::Weirdness].abs(), 1600)
}
