//! Biomes up to Beta 1.7.3, which come from two noises and not from layers.

mod sketch;

use std::sync::LazyLock;

use worldloom_model::{Area, Biome, BiomeSource, Height, Scale};
use worldloom_noise::simd::Isa;
use worldloom_noise::{JavaRandom, PerlinSimplexNoise};

pub use self::sketch::WeatherSketch;

/// The temperature and humidity of one column.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Weather {
    /// The temperature, from 0 to 1. Below 0.5 the sea freezes and snow lies; on hills snow lies a little sooner.
    pub temperature: f64,
    /// The humidity, from 0 to 1. Rainfall is this times the temperature.
    pub humidity: f64,
}

/// The game looks biomes up in a table of this many steps of temperature and of humidity.
const STEPS: usize = 64;

static BIOMES: LazyLock<[[Biome; STEPS]; STEPS]> = LazyLock::new(|| {
    let share = |step: usize| step as f32 / (STEPS - 1) as f32;
    std::array::from_fn(|warmth| std::array::from_fn(|wet| biome_of(share(warmth), share(wet) * share(warmth))))
});

fn biome_of(temperature: f32, rainfall: f32) -> Biome {
    match (temperature, rainfall) {
        (..0.1, _) | (..0.5, ..0.2) => Biome::SNOWY_PLAINS,
        (..0.95, ..0.2) => Biome::SAVANNA,
        (_, ..0.2) => Biome::DESERT,
        (..0.7, _) if rainfall > 0.5 => Biome::SWAMP,
        (..0.5, _) => Biome::TAIGA,
        (..0.97, ..0.35) => Biome::SHRUBLAND,
        (..0.97, _) => Biome::FOREST,
        (_, ..0.45) => Biome::PLAINS,
        (_, ..0.9) => Biome::SEASONAL_FOREST,
        _ => Biome::RAINFOREST,
    }
}

impl Weather {
    /// Every biome that [`biome`](Self::biome) can return.
    pub fn biomes() -> crate::BiomeSet {
        BIOMES.as_flattened().iter().copied().collect()
    }

    /// One of Beta's ten biomes. Its tundra has the id of today's snowy plains.
    #[inline]
    pub fn biome(self) -> Biome {
        BIOMES[step(self.temperature)][step(self.humidity)]
    }
}

#[inline]
fn step(share: f64) -> usize {
    usize::from((share * (STEPS - 1) as f64) as u8) % STEPS
}

/// The temperature, humidity and biomes of a world up to Beta 1.7.3. It has no ocean biome.
///
/// ```
/// use worldloom_layers::{BetaClimate, BiomeSource, Height, Isa, Scale};
///
/// let climate = BetaClimate::new(1772835215, Isa::detect());
/// assert_eq!(climate.weather_at(0, 0).biome(), climate.at(Scale::Block, 0, 0, Height::Surface));
/// ```
#[derive(Clone, Debug)]
pub struct BetaClimate {
    temperature: PerlinSimplexNoise,
    humidity: PerlinSimplexNoise,
    /// Roughens the borders between biomes.
    detail: PerlinSimplexNoise,
    isa: Isa,
}

impl BetaClimate {
    /// The climate of a seed.
    pub fn new(seed: i64, isa: Isa) -> Self {
        let noise = |factor, octaves, step: f32, falloff| {
            PerlinSimplexNoise::new(&mut JavaRandom::new(seed.wrapping_mul(factor)), octaves, step.into(), falloff)
        };
        Self {
            temperature: noise(9871, 4, 0.025, 0.25),
            humidity: noise(39811, 4, 0.05, 1.0 / 3.0),
            detail: noise(543_321, 2, 0.25, 0.588_235_294_117_647_1),
            isa,
        }
    }

    /// The weather of one block.
    pub fn weather_at(&self, x: i32, z: i32) -> Weather {
        self.weather(Area::new(x, z, 1, 1))[0]
    }

    /// The weather of each block of an area, z outer and x inner.
    pub fn weather(&self, area: Area) -> Vec<Weather> {
        self.weather_at_points(&middles(Scale::Block, area)).collect()
    }

    /// The temperature of each block of an area, z outer and x inner. Cheaper than [`weather`](Self::weather).
    pub fn temperatures(&self, area: Area) -> Vec<f64> {
        let [noise, detail] = self.sample([&self.temperature, &self.detail], &middles(Scale::Block, area));
        noise.into_iter().zip(detail).map(|(noise, detail)| temperature(noise, detail)).collect()
    }

    fn weather_at_points(&self, points: &Points) -> impl Iterator<Item = Weather> + use<> {
        let [warmth, wet, detail] = self.sample([&self.temperature, &self.humidity, &self.detail], points);
        warmth.into_iter().zip(wet).zip(detail).map(|((warmth, wet), detail)| Weather {
            temperature: temperature(warmth, detail),
            humidity: roughen(wet * 0.15 + 0.5, detail, 0.002).clamp(0.0, 1.0),
        })
    }

    fn sample<const N: usize>(&self, noises: [&PerlinSimplexNoise; N], (xs, zs): &Points) -> [Vec<f64>; N] {
        noises.map(|noise| {
            let mut values = vec![0.0; xs.len()];
            noise.fill(self.isa, xs, zs, &mut values);
            values
        })
    }
}

/// The x coordinates and the z coordinates of a list of points.
type Points = (Vec<f64>, Vec<f64>);

/// The middle block of each cell, z outer and x inner.
fn middles(scale: Scale, area: Area) -> Points {
    let middle = |cell: i32| f64::from(cell) * f64::from(scale.blocks()) + f64::from(scale.blocks() / 2);
    let row: Vec<_> = (area.x..area.end_x()).map(middle).collect();
    let zs = (area.z..area.end_z()).flat_map(|z| std::iter::repeat_n(middle(z), row.len()));
    (row.repeat(area.depth as usize), zs.collect())
}

#[inline]
fn roughen(value: f64, detail: f64, share: f64) -> f64 {
    value * (1.0 - share) + (detail * 1.1 + 0.5) * share
}

#[inline]
fn temperature(noise: f64, detail: f64) -> f64 {
    let cold = 1.0 - roughen(noise * 0.15 + 0.7, detail, 0.01);
    (1.0 - cold * cold).clamp(0.0, 1.0)
}

impl BiomeSource for BetaClimate {
    fn fill(&self, scale: Scale, area: Area, _: Height, out: &mut [Biome]) {
        assert_eq!(out.len(), area.len(), "the buffer must fit the area");
        for (z, row) in (area.z..).zip(out.chunks_exact_mut(area.width.max(1) as usize)) {
            let weather = self.weather_at_points(&middles(scale, Area { z, depth: 1, ..area }));
            row.iter_mut().zip(weather).for_each(|(biome, weather)| *biome = weather.biome());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_wide_map_has_all_ten_biomes() {
        let map = BetaClimate::new(404, Isa::detect()).area(Scale::Coarse, Area::around(0, 0, 100), Height::Surface);
        let ids: BTreeSet<_> = Biome::as_bytes(&map).iter().copied().collect();
        assert_eq!(Vec::from_iter(ids), [1, 2, 4, 5, 6, 12, 35, 51, 52, 53]);
    }

    #[test]
    fn temperatures_equal_those_of_the_weather() {
        let (climate, area) = (BetaClimate::new(-5, Isa::detect()), Area::new(-9, 300, 21, 5));
        let of_weather: Vec<_> = climate.weather(area).iter().map(|weather| weather.temperature).collect();
        assert_eq!(climate.temperatures(area), of_weather);
    }
}
