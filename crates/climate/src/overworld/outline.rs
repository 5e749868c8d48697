//! The values that a noise can have in a tile, from its widest octaves at a few points.

use fearless_simd::Level;
use worldloom_model::Area;
use worldloom_noise::batch::{LANES, Lanes, Sampler};
use worldloom_noise::{DoubleNoise, Octave, Permutation};

use super::noises::FARTHEST_SHIFT;
use crate::channel::{Climate, Span};

/// The points on a side of the grid, which fills one batch.
const POINTS: usize = LANES.isqrt();

/// A span that holds the noise's reading at every quart of `tile`, wherever the shift moves it.
pub(super) fn outline(level: Level, noise: &DoubleNoise, tile: Area) -> Span {
    let steps = [tile.width, tile.depth].map(|side| (f64::from(side - 1) + 2.0 * FARTHEST_SHIFT) / (POINTS - 1) as f64);
    let sag = |octave: &Octave| Permutation::most_sag(steps.map(|step| step * octave.shape.frequency));
    let (read, unread) = noise.octaves().split_at(noise.octaves().partition_point(|it| sag(it) < 0.5));
    let doubt = read.iter().map(|it| it.shape.weight().abs() * sag(it)).sum::<f64>()
        + unread.iter().map(|it| it.shape.weight().abs() * Permutation::PERLIN_LIMIT).sum::<f64>();

    let along = |first: i32, steps: usize, step: f64| f64::from(first) - FARTHEST_SHIFT + steps as f64 * step;
    let xs = Lanes(std::array::from_fn(|lane| along(tile.x, lane % POINTS, steps[0])));
    let zs = Lanes(std::array::from_fn(|lane| along(tile.z, lane / POINTS, steps[1])));
    let mut values = Lanes::default();
    Sampler::default().octaves(level, read, [&xs, &Lanes::default(), &zs], u64::MAX, &mut values);
    let [least, most] = values.0.iter().fold([f64::MAX, f64::MIN], |[least, most], &it| [least.min(it), most.max(it)]);
    // One more unit each way covers rounding.
    Span::new(Climate::quantise(least - doubt) - 1, Climate::quantise(most + doubt) + 1)
}

#[cfg(test)]
mod tests {
    use worldloom_model::{Game, Height, WorldOptions};

    use super::*;
    use crate::{Channel, Overworld};

    #[test]
    fn every_reading_lies_in_its_tiles_outline_which_is_not_much_wider() {
        for seed in 0..40 {
            let world = Overworld::new(&WorldOptions::new(Game::java(1, 21, 4), seed)).unwrap();
            let tile = Area::new(seed as i32 * 187_000 - 7_400_000, 300 - 91 * seed as i32, 32, 1 + seed as u32 % 32);
            for channel in Channel::NOISES {
                let span = outline(Level::new(), world.noise(channel), tile);
                let readings = tile.tiles(1, 1).map(|cell| world.channel(channel, cell.x, cell.z, Height::Surface));
                let real = readings.map(|it| Span::new(it, it)).reduce(Span::union).unwrap();
                assert_eq!(span.union(real), span, "{seed} {channel}");
                assert!(span.max - span.min < real.max - real.min + 2 * Climate::UNIT, "{seed} {channel}");
            }
        }
    }
}
