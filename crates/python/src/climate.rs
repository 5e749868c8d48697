//! The climate of 1.18 and later: a world's readings, and a game's rules as JSON.

use numpy::PyReadwriteArray2;
use pyo3::prelude::*;
use rayon::prelude::*;
use worldloom_climate::Climate;
use worldloom_model::{Dimension, Scale};
use worldloom_survey::climate::{Explorer, Sampling, user_cache};

use crate::errors::{as_json, named, refused};
use crate::pool;
use crate::world::{GivenHeight, Rectangle, World, area_of, height};

/// Fills `out`, which is indexed by z and x, with one channel's readings in these cells.
#[pyfunction]
pub(crate) fn fill_climate(
    py: Python,
    world: &World,
    channel: &str,
    cells: Rectangle,
    scale: u32,
    y: Option<GivenHeight>,
    mut out: PyReadwriteArray2<f32>,
) -> PyResult<()> {
    let (cells, scale, out) = (area_of(cells), named::<Scale>(&scale.to_string())?, out.as_slice_mut()?);
    let y = height(y.as_ref(), world)?.unwrap_or_default();
    let field = world.inner.climate_field(named(channel)?, y).map_err(refused)?;
    pool::run(py, |stop| {
        out.par_chunks_mut(cells.width as usize).enumerate().try_for_each(|(row, readings)| {
            let reading = |x| field.at(scale, x, cells.z + row as i32, y) as f32 / Climate::UNIT as f32;
            readings.iter_mut().zip(cells.x..).for_each(|(out, x)| *out = reading(x));
            stop.check().map_err(refused)
        })
    })
}

/// The items of a `_native.Sample`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Sample {
    seeds: Option<u32>,
    radius: Option<u32>,
    trials: Option<u64>,
}

impl Sample {
    fn of(&self, world: &World, usual: Sampling) -> Sampling {
        let sampling = usual.seed(world.inner.options().seed).seeds(self.seeds.unwrap_or(usual.seeds));
        sampling.radius(self.radius.unwrap_or(usual.radius)).trials(self.trials.unwrap_or(usual.trials))
    }
}

fn explorer(world: &World) -> PyResult<Explorer> {
    let options = world.inner.options();
    world.inner.check_stock_climate(false, Default::default()).map_err(refused)?;
    Ok(Explorer::new(options.game).map_err(refused)?.world_type(options.world_type).cache(user_cache()))
}

/// The biome of six readings, in the order of the channels.
#[pyfunction]
pub(crate) fn explain_climate(world: &World, readings: [f64; 6]) -> PyResult<String> {
    let climate = Climate(readings.map(|reading| (reading * f64::from(Climate::UNIT)).round() as i32));
    match world.inner.dimension() {
        Dimension::Overworld => as_json(&explorer(world)?.at(climate)),
        Dimension::Nether => as_json(&explorer(world)?.in_nether(climate)),
        _ => Err(refused("the End has no climate")),
    }
}

#[pyfunction]
pub(crate) fn neighbours(py: Python, world: &World, sample: Sample) -> PyResult<String> {
    let (explorer, dimension) = (explorer(world)?, world.inner.dimension());
    let sampling = sample.of(world, Sampling::neighbours(dimension));
    pool::run(py, |_| as_json(&explorer.neighbours(dimension, sampling, &|_, _| {}).map_err(refused)?))
}

#[pyfunction]
pub(crate) fn distances(py: Python, world: &World, sample: Sample) -> PyResult<String> {
    if world.inner.dimension() != Dimension::Overworld {
        return Err(refused("distances are measured in the overworld"));
    }
    let (explorer, sampling) = (explorer(world)?, sample.of(world, Sampling::DISTANCES));
    pool::run(py, |_| as_json(&explorer.distances(sampling, &|_, _| {}).map_err(refused)?))
}
