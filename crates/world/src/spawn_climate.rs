//! The search for the climate that suits a spawn best, as Java and Bedrock make it from 1.18.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use worldloom_climate::{Channel, Climate, Overworld};

/// The least continentalness that the game wants.
const LEAST_INLAND: i32 = -1100;

/// The wide circles and the narrow ones: how many blocks lie between two of them, and how many there are.
const CIRCLES: [(i32, i32); 2] = [(512, 4), (32, 16)];

/// How far from the origin the search can end, in blocks.
pub(crate) const FARTHEST_CLIMATE: i32 = CIRCLES[0].0 * CIRCLES[0].1 + CIRCLES[1].0 * CIRCLES[1].1;

/// The outcome of [`search_climates`] in an overworld with the game's own climate.
pub(crate) fn best_climate(world: &Overworld, strict: bool) -> (i32, i32) {
    // Most columns that lose lie at sea or in a valley, so the channels that show this come first.
    const CHANNELS: [Channel; 5] =
        [Channel::Continentalness, Channel::Weirdness, Channel::Erosion, Channel::Temperature, Channel::Humidity];
    search_climates(strict, |columns, to_beat| {
        let mut readings = world.columns(columns.iter().map(|column| column.map(|at| at >> 2)));
        let (mut misses, mut open) = (vec![0; columns.len()], (1 << columns.len()) - 1);
        for channel in CHANNELS {
            for (place, reading) in readings.read(channel, open) {
                misses[place] += channel_miss(channel, reading);
                open ^= u64::from(cost(strict, misses[place], columns[place]) > to_beat) << place;
            }
        }
        misses
    })
}

/// How ill a column suits. `miss` is the squared distance of its climate from the wanted one.
fn cost(strict: bool, miss: i64, [x, z]: [i32; 2]) -> i64 {
    let squared = i64::from(x).pow(2) + i64::from(z).pow(2);
    if strict {
        return miss.saturating_mul(2048 * 2048).saturating_add(squared);
    }
    let remoteness = squared as f64 / (2500.0 * 2500.0);
    miss + (remoteness * remoteness * 1e8) as i64
}

/// Searches wide circles about the origin, and then narrow ones about the best place so far. `strict` puts climate
/// before distance. `misses` gives the squared distance of each column's climate from the wanted one, or any less that
/// still brings the column's cost above its second argument.
///
/// The game takes the first column of the least cost. Here those nearest to the origin are tried first, until distance
/// alone costs more than the best. Test: `the_order_of_the_columns_changes_nothing`.
pub(crate) fn search_climates(strict: bool, mut misses: impl FnMut(&[[i32; 2]], i64) -> Vec<i64>) -> (i32, i32) {
    const AT_ONCE: usize = 16;
    static OFFSETS: LazyLock<[Vec<[i32; 2]>; 2]> = LazyLock::new(|| {
        let all = |step: f64, circles| (1..=circles).flat_map(move |it| circle(f64::from(it) * step, step));
        CIRCLES.map(|(step, circles)| all(step.into(), circles).collect())
    });
    let (mut least, mut found) = (cost(strict, misses(&[[0, 0]], i64::MAX)[0], [0, 0]), [0, 0]);
    for offsets in OFFSETS.iter().take(if least == 0 { 0 } else { CIRCLES.len() }) {
        let columns = offsets.iter().map(|[east, south]| [found[0] + east, found[1] + south]);
        let ranked = (1_u32..).zip(columns).map(|(turn, column)| (cost(strict, 0, column), turn, column));
        let mut ranked = Vec::from_iter(ranked.filter(|&(distance, ..)| distance < least));
        ranked.sort_unstable_by_key(|&(distance, ..)| distance);
        let mut best = (least, 0, found);
        for some in ranked.chunks(AT_ONCE) {
            let columns = Vec::from_iter(some.iter().take_while(|it| it.0 <= best.0).map(|it| it.2));
            if columns.is_empty() {
                break;
            }
            for (miss, &(_, turn, column)) in misses(&columns, best.0).into_iter().zip(some) {
                best = best.min((cost(strict, miss, column), turn, column));
            }
        }
        (least, _, found) = best;
    }
    found.into()
}

/// The columns of a circle about the origin, about `step` apart.
fn circle(radius: f64, step: f64) -> impl Iterator<Item = [i32; 2]> {
    let angles = std::iter::successors(Some(0.0), move |angle| Some(angle + step / radius).filter(|&next| next <= TAU));
    angles.map(move |angle| [(libm::sin(angle) * radius) as i32, (libm::cos(angle) * radius) as i32])
}

/// The squared distance of one reading from the climate that the game wants: inland, and clear of the valleys that hold
/// rivers.
fn channel_miss(channel: Channel, reading: i32) -> i64 {
    let (value, least) = match channel {
        Channel::Continentalness => (reading, LEAST_INLAND),
        Channel::Weirdness => (reading.abs(), 1600),
        _ => (reading, -Climate::UNIT),
    };
    i64::from((least - value).max(value - Climate::UNIT).max(0)).pow(2)
}

#[cfg(test)]
mod tests {
    use worldloom_model::{Game, Height, WorldOptions};

    use super::*;

    #[test]
    fn the_order_of_the_columns_changes_nothing() {
        for (seed, strict) in (0..60).zip([true, false].into_iter().cycle()) {
            let world = Overworld::new(&WorldOptions::new(Game::java(1, 21, 4), seed)).unwrap();
            let miss = |[x, z]: [i32; 2]| {
                let climate = world.climate(x >> 2, z >> 2, Height::Surface);
                Channel::NOISES.map(|channel| channel_miss(channel, climate[channel])).iter().sum()
            };
            let plain = CIRCLES.into_iter().fold([0, 0], |[x, z], (step, circles)| {
                let offsets = (1..=circles).flat_map(|it| circle((it * step).into(), step.into()));
                let columns = [[0, 0]].into_iter().chain(offsets).map(|[east, south]| [x + east, z + south]);
                columns.min_by_key(|&column| cost(strict, miss(column), column)).unwrap()
            });
            assert_eq!(best_climate(&world, strict), plain.into(), "{seed}");
        }
    }
}
