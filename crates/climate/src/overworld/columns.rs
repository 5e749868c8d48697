//! The noises of many scattered columns at once, one channel at a time.

use worldloom_noise::batch::{LANES, Lanes, Sampler, lanes_of};
use worldloom_noise::simd::Isa;

use super::Overworld;
use super::noises::{Noise, Noises, SHIFT_SCALE};
use crate::channel::{Channel, Climate};

/// Some quart columns, shifted, whose readings equal those of [`Overworld::channel`].
pub struct Columns<'a> {
    noises: &'a Noises,
    sampler: Sampler,
    /// The x and the z at which the noises are read.
    places: [Lanes; 2],
}

impl Overworld {
    /// Prepares to read the columns of these quarts, each given as x and z.
    ///
    /// # Panics
    /// If there are more than 64.
    pub fn columns(&self, quarts: impl ExactSizeIterator<Item = [i32; 2]>) -> Columns<'_> {
        assert!(quarts.len() <= LANES, "a batch has {LANES} lanes");
        let all = u64::MAX.unbounded_shr((LANES - quarts.len()) as u32);
        let [mut xs, mut zs, zeros] = [Lanes::default(); 3];
        for (lane, [x, z]) in quarts.enumerate() {
            (xs.0[lane], zs.0[lane]) = (x.into(), z.into());
        }
        let mut sampler = Sampler::default();
        let shifts = [[&xs, &zeros, &zs], [&zs, &xs, &zeros]];
        let shifts = shifts.map(|points| sample(&self.noises, &mut sampler, Noise::SHIFT, points, all));
        let shifted =
            |plain: Lanes, shift: Lanes| Lanes(std::array::from_fn(|it| plain.0[it] + SHIFT_SCALE * shift.0[it]));
        Columns { noises: &self.noises, sampler, places: [shifted(xs, shifts[0]), shifted(zs, shifts[1])] }
    }
}

impl Columns<'_> {
    /// One of [`Channel::NOISES`], times 10,000, for the columns whose bits are set in `chosen`: each with its index.
    pub fn read(&mut self, channel: Channel, chosen: u64) -> impl Iterator<Item = (usize, i32)> + use<> {
        let points = [&self.places[0], &Lanes::default(), &self.places[1]];
        let values = sample(self.noises, &mut self.sampler, Noise::of(channel), points, chosen);
        lanes_of(chosen).map(move |lane| (lane, Climate::quantise(values.0[lane])))
    }
}

fn sample(noises: &Noises, sampler: &mut Sampler, noise: Noise, points: [&Lanes; 3], chosen: u64) -> Lanes {
    let mut values = Lanes::default();
    match noises.isa {
        _ if chosen == 0 => {}
        Isa::Vector(level) => sampler.double(level, noises.get(noise), points, chosen, &mut values),
        Isa::Scalar => {
            for lane in lanes_of(chosen) {
                let [x, y, z] = points.map(|it| it.0[lane]);
                values.0[lane] = noises.get(noise).sample(x, y, z);
            }
        }
    }
    values
}
