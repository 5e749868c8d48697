//! Maps that are made of blocks: shaded terrain, slices, saves and heights.

use rayon::prelude::*;
use worldloom_model::{Area, BlockPos, Chunk, ChunkArea, Dimension, Era, HeightRange, Stage};
use worldloom_world::World;

use crate::colour::{Rgb, WHITE_HEIGHT, grey_of_height};
use crate::column::{ColumnView, Palette};
use crate::map::{FULL_DETAIL, RowSink};
use crate::relief::{REACH, Relief};
use crate::{Map, RenderError, Style, land, saved};

/// Up to this many blocks to a pixel, the Nether of 1.18 and later is drawn from chunks, which have its surface blocks.
const NETHER_DETAIL: u32 = 2;

pub(crate) type ColumnSink<'a> = &'a mut (dyn FnMut(Vec<ColumnView>) -> Result<(), RenderError> + Send);

pub(crate) fn draw(map: &Map, sink: RowSink) -> Result<(), RenderError> {
    let (world, size, shaded) = (map.world, map.blocks_per_pixel(), map.style != Style::Height);
    let save = map.save.filter(|_| map.style == Style::Saved);
    let saved_blocks = save.map(|save| saved::blocks(world, save));
    let palette = Palette::of(world).sliced(map.slice());
    let palette = saved_blocks.iter().fold(palette, Palette::with_blocks);
    let stage = match map.slice() {
        _ if map.shows_finished_chunks() => Stage::Populated,
        Some(_) => Stage::Carved,
        None => Stage::Terrain,
    };
    let has_surfaced_floor = world.dimension() == Dimension::Nether && size <= NETHER_DETAIL;
    let bare_land = world.land().filter(|_| stage == Stage::Terrain && save.is_none() && !has_surfaced_floor);
    let is_sampled = size > FULL_DETAIL || bare_land.is_some();

    let margin = if shaded { REACH as u32 } else { 0 };
    let Area { x, z, width, depth } = if is_sampled { map.pixels() } else { map.area() };
    let area = Area::new(x - margin as i32, z - margin as i32, width + margin, depth + margin);
    let mut relief = Relief::new(world.dimension()).spaced(if bare_land.is_some() { size } else { 1 });
    let mut shrinker = Shrinker::new(map.pixels().width, size);
    let greys = grey_range(world);
    let mut draw = |row: Vec<ColumnView>| {
        let colours = match shaded {
            true => relief.shade(row),
            false => Some(row.iter().map(|column| [grey_of_height(column.ground, greys); 3]).collect()),
        };
        let pixels = if is_sampled { colours } else { colours.and_then(|row| shrinker.add(&row)) };
        pixels.map_or(Ok(()), |mut pixels| sink(&mut pixels))
    };
    match (save, bare_land) {
        (Some(save), _) => {
            let block = |at| if is_sampled { map.middle(at) } else { at };
            let lines = [area.x..area.end_x(), area.z..area.end_z()].map(|line| line.map(block).collect());
            saved::rows(map, save, &palette, lines, &mut draw)
        }
        (None, Some(bare_land)) => land::rows(map, bare_land, area, draw),
        (None, None) if is_sampled => sampled_rows(map, &palette, area, stage, &mut draw),
        (None, None) => every_row(map, &palette, area, stage, &mut draw),
    }
}

/// The heights from black to white: all that the land can reach.
fn grey_range(world: &World) -> HeightRange {
    let profile = world.options().game.profile();
    match world.land() {
        Some(land) => land.blueprint().noise_range(),
        None if profile.era > Era::Classic && world.dimension() == Dimension::Overworld => profile.heights,
        None => HeightRange::new(0, WHITE_HEIGHT),
    }
}

/// The chunks that the world has.
fn extent(map: &Map) -> ChunkArea {
    map.world.bounds().unwrap_or_else(|| map.world.border().chunks())
}

/// Every column of `area`, row by row.
fn every_row(map: &Map, palette: &Palette, area: Area, stage: Stage, sink: ColumnSink) -> Result<(), RenderError> {
    let chunks = area.chunks().intersection(extent(map));
    let blank = || vec![palette.outside(); area.width as usize];
    let mut next_z = area.z;
    if !chunks.is_empty() {
        let mut band = vec![blank(); 16];
        let view = |chunk: &Chunk| (0..256).map(|at| palette.column(chunk, at & 15, at >> 4)).collect::<Vec<_>>();
        map.world.chunks(chunks)?.stage(stage).even_without_jar().run(view, |pos, columns| {
            for (at, column) in columns.into_iter().enumerate() {
                if let Some(x) = area.index(pos.x * 16 + at as i32 % 16, area.z) {
                    band[at / 16][x] = column;
                }
            }
            if pos.x + 1 == chunks.end_x() {
                while next_z < area.end_z().min(pos.z * 16 + 16) {
                    sink(usize::try_from(next_z - pos.z * 16).map_or_else(|_| blank(), |row| band[row].clone()))?;
                    next_z += 1;
                }
            }
            Ok::<_, RenderError>(())
        })?;
    }
    (next_z..area.end_z()).try_for_each(|_| sink(blank()))
}

/// One column of bare terrain for each of `pixels`, row by row.
fn sampled_rows(map: &Map, palette: &Palette, pixels: Area, stage: Stage, sink: ColumnSink) -> Result<(), RenderError> {
    let sample = |x: i32, z: i32| {
        let (at, mut found) = (BlockPos::new(map.middle(x), 0, map.middle(z)), palette.outside());
        if extent(map).contains(at.chunk()) {
            let job = map.world.chunks(ChunkArea::single(at.chunk()))?.stage(stage);
            job.run(
                |chunk| palette.column(chunk, at.x, at.z),
                |_, column| {
                    found = column;
                    Ok::<_, RenderError>(())
                },
            )?;
        }
        Ok::<_, RenderError>(found)
    };
    (pixels.z..pixels.end_z()).try_for_each(|z| {
        sink((pixels.x..pixels.end_x()).into_par_iter().map(|x| sample(x, z)).collect::<Result<_, _>>()?)
    })
}

/// Averages squares of colours into pixels.
struct Shrinker {
    size: u32,
    rows: u32,
    sums: Vec<[u32; 3]>,
}

impl Shrinker {
    fn new(width: u32, size: u32) -> Self {
        Self { size, rows: 0, sums: vec![[0; 3]; width as usize] }
    }

    /// Takes a row of blocks, and gives a row of pixels when one is complete.
    fn add(&mut self, row: &[Rgb]) -> Option<Vec<Rgb>> {
        for (sum, colours) in self.sums.iter_mut().zip(row.chunks(self.size as usize)) {
            colours.iter().for_each(|colour| *sum = std::array::from_fn(|c| sum[c] + u32::from(colour[c])));
        }
        self.rows = (self.rows + 1) % self.size;
        let count = self.size * self.size;
        let mean = |sum: &mut [u32; 3]| std::mem::take(sum).map(|total| ((total + count / 2) / count) as u8);
        (self.rows == 0).then(|| self.sums.iter_mut().map(mean).collect())
    }
}
