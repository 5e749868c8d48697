//! Biomes and blocks, written into NumPy's arrays.

use bytemuck::TransparentWrapper;
use numpy::{PyReadwriteArray2, PyReadwriteArray3};
use pyo3::prelude::*;
use rayon::prelude::*;
use worldloom_model::{Area, Biome, BlockField, Chunk, Scale, Stage};
use worldloom_world::WorldError;

use crate::errors::{named, refused};
use crate::pool;
use crate::world::{Rectangle, World, area_of, height};

/// A strip of biomes is as deep as the layers' tiles, unless that is too many cells to wait for after Ctrl-C.
const STRIP_ROWS: u32 = 256;
const STRIP_CELLS: u32 = 16 << 20;

/// Fills `out`, which is indexed by z and x, with these cells.
#[pyfunction]
pub(crate) fn fill_biomes(
    py: Python,
    world: &World,
    cells: Rectangle,
    scale: u32,
    y: Option<i32>,
    mut out: PyReadwriteArray2<u8>,
) -> PyResult<()> {
    let (cells, scale, out) = (area_of(cells), named::<Scale>(&scale.to_string())?, out.as_slice_mut()?);
    pool::run(py, |stop| {
        let share = cells.depth.div_ceil(rayon::current_num_threads() as u32);
        let rows = (STRIP_CELLS / cells.width).clamp(1, STRIP_ROWS).min(share);
        let strips = cells.tiles(cells.width, rows).zip(out.chunks_mut((rows * cells.width) as usize));
        let filled = strips.par_bridge().try_for_each(|(strip, out)| {
            stop.check().map(|()| world.inner.biome_source().fill(scale, strip, height(y), Biome::wrap_slice_mut(out)))
        });
        filled.map_err(refused)
    })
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
    let (chunks, layers) = (area.chunks(), out.len() / area.len());
    pool::run(py, |stop| {
        let job = world.inner.chunks(chunks).map_err(refused)?.stage(stage).cancel_on(&stop.0);
        let mut row = Vec::new();
        let filled = job.run(
            |chunk| field.bytes(chunk, layers),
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
fn copy_layer(row: &[Vec<u8>], chunk_z: i32, y: usize, area: Area, plane: &mut [u8]) {
    for (chunk_x, bytes) in (area.chunks().x..).zip(row) {
        let layer = &bytes[y * Chunk::LAYER..][..Chunk::LAYER];
        // Pages of air that are never touched cost neither time nor memory.
        if layer == [0; Chunk::LAYER] {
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
