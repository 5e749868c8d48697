//! The part of a chunk's weather that terrain needs. Estimates settle nearly every column, and the rest are computed
//! exactly.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i32x16};
use worldloom_model::{Biome, ChunkPos};
use worldloom_noise::simd::Isa;

use super::{BIOMES, BetaClimate, STEPS, Weather, step};
use crate::lanes::ones;

/// The sea freezes below this temperature.
const FREEZING: f64 = 0.5;
const LAST_STEP: f32 = (STEPS - 1) as f32;

/// A chunk's weather. Its columns run z outer and x inner.
#[derive(Debug, PartialEq)]
#[doc(hidden)]
pub struct WeatherSketch {
    pub biomes: [Biome; 256],
    /// For each row, a bit for each column where the sea freezes.
    pub frozen: [u16; 16],
    /// A lower bound on the temperature of every column.
    pub lowest_temperature: f64,
    /// The weather of the columns that were asked for.
    pub wanted: Vec<Weather>,
}

/// Each column's index in the flattened biome table: its temperature step times `STEPS`, plus its humidity step.
type BiomeIndices = [i32; 256];

impl BetaClimate {
    /// The biomes and frozen sea of a chunk, with the exact temperature and humidity of the `wanted` columns.
    #[doc(hidden)]
    pub fn sketch(&self, chunk: ChunkPos, wanted: &[u8]) -> WeatherSketch {
        let (corner, mut places, mut frozen) = ([chunk.x * 16, chunk.z * 16], [0; 256], [0; 16]);
        let mut columns = wanted.to_vec();
        match self.isa {
            Isa::Scalar => columns.extend(0..=u8::MAX),
            Isa::Vector(level) => self.estimate(level, corner, &mut places, &mut frozen, &mut columns),
        }
        // Padding to whole vectors costs less than computing the leftover points one by one.
        columns.resize(columns.len().next_multiple_of(4), 0);
        let block = |column: &u8| (corner[0] + i32::from(column % 16), corner[1] + i32::from(column / 16));
        let points = columns.iter().map(block).map(|(x, z)| (f64::from(x), f64::from(z))).unzip();
        let mut exact: Vec<_> = self.weather_at_points(&points).collect();
        for (column, weather) in columns.into_iter().map(usize::from).zip(&exact) {
            places[column] = (step(weather.temperature) * STEPS + step(weather.humidity)) as i32;
            frozen[column / 16] |= u16::from(weather.temperature < FREEZING) << (column % 16);
        }
        exact.truncate(wanted.len());
        let (table, coldest) = (BIOMES.as_flattened(), places.into_iter().fold(i32::MAX, i32::min) / STEPS as i32);
        WeatherSketch {
            biomes: places.map(|place| table[place as usize % (STEPS * STEPS)]),
            frozen,
            lowest_temperature: f64::from(coldest) / f64::from(LAST_STEP) - 1e-9,
            wanted: exact,
        }
    }

    /// Marks only the columns that are surely `frozen`, and adds those that it cannot settle to `doubts`.
    fn estimate(
        &self,
        level: Level,
        corner: [i32; 2],
        places: &mut BiomeIndices,
        frozen: &mut [u16; 16],
        doubts: &mut Vec<u8>,
    ) {
        let [warmth, wet, detail] =
            [&self.temperature, &self.humidity, &self.detail].map(|noise| noise.estimate_sheet(level, corner));
        // Temperature and humidity have the same amplitudes. The extra tenth covers the detail noise and rounding.
        let error = self.temperature.sheet_error() * 0.15 * 1.1;
        dispatch!(level, simd => for (row, places) in places.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let detail = f32x16::load_array(simd, detail[row]) * 1.1 + 0.5;
            let cold = (f32x16::load_array(simd, warmth[row]) * 0.15 + 0.7) * -0.99 - detail * 0.01 + 1.0;
            let humidity = (f32x16::load_array(simd, wet[row]) * 0.15 + 0.5) * 0.998 + detail * 0.002;
            let (temperature, slack) = (-cold * cold + 1.0, cold.abs() * (2.0 * error) + 2.0 * f32::EPSILON);
            let (coldest, warmest) = (temperature - slack, temperature + slack);
            let place = place_of(coldest, humidity - error);
            *places = place.to_array();
            frozen[row] = warmest.simd_lt(FREEZING as f32).to_bitmask() as u16;
            let sure = place.simd_eq(place_of(warmest, humidity + error)).to_bitmask() as u16;
            let may_freeze = coldest.simd_lt(FREEZING as f32).to_bitmask() as u16;
            doubts.extend(ones((!sure | may_freeze ^ frozen[row]).into()).map(|column| (row * 16 + column) as u8));
        });
    }
}

#[inline(always)]
fn place_of<S: Simd>(temperature: f32x16<S>, humidity: f32x16<S>) -> i32x16<S> {
    let warmth: i32x16<S> = (temperature.max(0.0).min(1.0) * LAST_STEP).to_int();
    warmth * STEPS as i32 + (humidity.max(0.0).min(1.0) * LAST_STEP).to_int::<i32x16<S>>()
}

#[cfg(test)]
mod tests {
    use worldloom_model::ChunkArea;
    use worldloom_noise::JavaRandom;

    use super::*;

    #[test]
    fn a_sketch_agrees_with_the_whole_weather() {
        let (plain, mut random) = (BetaClimate::new(77, Isa::Scalar), JavaRandom::new(1));
        let all: Vec<_> = Isa::available().into_iter().map(|isa| BetaClimate::new(77, isa)).collect();
        for _ in 0..400 {
            let pos = ChunkPos::new(random.next_i32() >> 11, random.next_i32() >> 22);
            let (sketch, weather) = (plain.sketch(pos, &[200]), plain.weather(ChunkArea::single(pos).blocks()));
            for (column, weather) in weather.iter().enumerate() {
                assert_eq!(sketch.biomes[column], weather.biome());
                assert_eq!(sketch.frozen[column / 16] >> (column % 16) & 1 == 1, weather.temperature < FREEZING);
                assert!(sketch.lowest_temperature <= weather.temperature);
            }
            assert_eq!(sketch.wanted, [weather[200]]);
            all.iter().for_each(|climate| assert_eq!(climate.sketch(pos, &[200]), sketch, "{pos:?}"));
        }
    }
}
