//! Biomes, heights and blocks, written into NumPy's arrays.

use bytemuck::TransparentWrapper;
use numpy::{PyReadwriteArray2, PyReadwriteArray3};
use pyo3::prelude::*;
use rayon::prelude::*;
use worldloom_model::{Area, Biome, BlockField, Chunk, Scale, Stage};
use worldloom_world::WorldError;

use crate::errors::{named, refused};
use crate::pool;
use crate::world::{GivenHeight, Rectangle, World, area_of, height};

/// A strip of biomes is as deep as the layers' tiles, unless that is too many cells to wait for after Ctrl-C.
const STRIP_ROWS: u32 = 256;
const STRIP_CELLS: u32 = 16 << 20;

/// Fills `out`, which is indexed by z and x, with these cells, of a [layer](World::layer) if one is named.
#[pyfunction]
pub(crate) fn fill_biomes(
    py: Python,
    world: &World,
    cells: Rectangle,
    scale: u32,
    y: Option<GivenHeight>,
    layer: Option<String>,
    mut out: PyReadwriteArray2<u8>,
) -> PyResult<()> {
    let layer = layer.as_deref().map(|name| world.layer(name)).transpose()?;
    let source = layer.as_ref().map_or(world.inner.biome_source(), |layer| layer);
    let (cells, scale, out) = (area_of(cells), named::<Scale>(&scale.to_string())?, out.as_slice_mut()?);
    let y = height(y.as_ref(), world)?.unwrap_or_default();
    pool::run(py, |stop| {
        let share = cells.depth.div_ceil(rayon::current_num_threads() as u32);
        let rows = (STRIP_CELLS / cells.width).clamp(1, STRIP_ROWS).min(share);
        let strips = cells.tiles(cells.width, rows).zip(out.chunks_mut((rows * cells.width) as usize));
        let filled = strips.par_bridge().try_for_each(|(strip, out)| {
            stop.check().map(|()| source.fill(scale, strip, y, Biome::wrap_slice_mut(out)))
        });
        filled.map_err(refused)
    })
}

/// Fills `out`, which is indexed by z and x, with the heights of these cells.
#[pyfunction]
pub(crate) fn fill_heights(
    py: Python,
    world: &World,
    cells: Rectangle,
    scale: u32,
    mut out: PyReadwriteArray2<i16>,
) -> PyResult<()> {
    let (cells, scale, mut out) = (area_of(cells), named::<Scale>(&scale.to_string())?, out.as_slice_mut()?);
    pool::run(py, |stop| {
        for strip in worldloom_world::World::height_strips(cells) {
            stop.check().map_err(refused)?;
            let part = out.split_off_mut(..strip.len()).ok_or_else(|| refused("the array does not fit the area"))?;
            part.copy_from_slice(&world.inner.heights(scale.blocks(), strip).map_err(refused)?);
        }
        Ok(())
    })
}

/// Fills `out`, which is indexed by y, z and x and holds zeros, with the block states of `area`, from the lowest y.
#[pyfunction]
pub(crate) fn fill_states(
    py: Python,
    world: &World,
    area: Rectangle,
    stage: &str,
    mut out: PyReadwriteArray3<u16>,
) -> PyResult<()> {
    let (area, stage, out) = (area_of(area), named::<Stage>(stage)?, out.as_slice_mut()?);
    let copy = |chunk: &Chunk, layers: usize| -> Vec<u16> {
        let ys = chunk.range().ys().take(layers);
        chunk.states().map_or(Vec::new(), |states| ys.flat_map(|y| states.layer(y).map(|state| state.0)).collect())
    };
    fill_planes(py, world, area, stage, out, copy)
}

/// Fills `out`, which is indexed by y, z and x and holds zeros, with one field of the blocks of `area`.
#[pyfunction]
pub(crate) fn fill_blocks(
    py: Python,
    world: &World,
    area: Rectangle,
    stage: &str,
    field: &str,
    mut out: PyReadwriteArray3<u8>,
) -> PyResult<()> {
    let (area, field, out) = (area_of(area), named::<BlockField>(field)?, out.as_slice_mut()?);
    let stage = field.stage(named::<Stage>(stage)?);
    let stage = stage.ok_or_else(|| refused("only populated chunks have light\nhint: leave out stage"))?;
    fill_planes(py, world, area, stage, out, |chunk, layers| field.bytes(chunk, layers))
}

/// `values` gives so many of a chunk's lowest layers, in y, z, x order.
fn fill_planes<T: Copy + Default + PartialEq + Send + Sync>(
    py: Python,
    world: &World,
    area: Area,
    stage: Stage,
    out: &mut [T],
    values: impl Fn(&Chunk, usize) -> Vec<T> + Send + Sync,
) -> PyResult<()> {
    let (chunks, layers) = (area.chunks(), out.len() / area.len());
    pool::run(py, |stop| {
        let job = world.inner.chunks(chunks).map_err(refused)?.stage(stage).cancel_on(&stop.0);
        let mut row = Vec::new();
        let filled = job.run(
            |chunk| values(chunk, layers),
            |pos, bytes| {
                row.push(bytes);
                if row.len() == chunks.width as usize {
                    let planes = out.par_chunks_mut(area.len()).enumerate();
                    planes.for_each(|(y, plane)| copy_layer(&row, pos.z, y, area, plane));
                    row.clear();
                }
                Ok::<(), WorldError>(())
            },
        );
        filled.map_err(refused)
    })
}

/// Copies layer `y` of a whole row of chunks into the plane of `area`. Chunk by chunk, each write would miss the cache.
fn copy_layer<T: Copy + Default + PartialEq>(row: &[Vec<T>], chunk_z: i32, y: usize, area: Area, plane: &mut [T]) {
    for (chunk_x, bytes) in (area.chunks().x..).zip(row) {
        let layer = &bytes[y * Chunk::LAYER..][..Chunk::LAYER];
        // Pages of air that are never touched cost neither time nor memory.
        if layer == [T::default(); Chunk::LAYER] {
            continue;
        }
        let part = Area::new(chunk_x * 16, chunk_z * 16, 16, 16).intersection(area);
        for z in part.z..part.end_z() {
            let from = &layer[Chunk::column(part.x, z)..];
            let to = &mut plane[(z - area.z) as usize * area.width as usize + (part.x - area.x) as usize..];
            match part.width as usize {
                // A fixed length is one vector move.
                16 => to[..16].copy_from_slice(&from[..16]),
                width => to[..width].copy_from_slice(&from[..width]),
            }
        }
    }
}
