//! A small map of each hit.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use worldloom_model::{Area, Height};
use worldloom_render::{Image, Map, Rgb};
use worldloom_save::{SaveError, check_output};
use worldloom_survey::find::Hit;
use worldloom_world::WorldBuilder;

use crate::flags::Flags;
use crate::output::write_to;

/// The side of a thumbnail, in pixels.
const SIDE: u32 = 256;
/// The rings of a marker from the outside in: the squared radius and the colour.
const MARKER: [(i32, Rgb); 3] = [(30, [0, 0, 0]), (18, [255, 255, 255]), (6, [230, 30, 30])];

pub(super) struct Thumbnails {
    dir: PathBuf,
    worlds: WorldBuilder,
    /// The pictures that the worlds are made from, which may be earlier thumbnails.
    inputs: Vec<PathBuf>,
}

impl Thumbnails {
    pub(super) fn new(dir: &Path, worlds: WorldBuilder, flags: &Flags) -> Result<Self> {
        fs::create_dir_all(dir).map_err(SaveError::io(dir))?;
        let inputs = [&flags.heightmap, &flags.waterheight, &flags.biome_override].into_iter().flatten().cloned();
        Ok(Self { dir: dir.to_owned(), worlds, inputs: inputs.collect() })
    }

    /// Draws the dimension of the first clause, around all the places there, with a marker on what was found.
    pub(super) fn draw(&self, hit: &Hit) -> Result<()> {
        let first = &hit.clauses[0];
        let clauses = || hit.clauses.iter().filter(|met| met.dimension == first.dimension);
        let world = self.worlds.clone().seed(hit.seed).dimension(first.dimension).build()?;
        let all = clauses().map(|met| met.place.blocks).fold(first.place.blocks, hull);
        let scale = all.width.max(all.depth).div_ceil(SIDE - 16).max(2);
        let middle = |from: i32, size: u32| (from + size as i32 / 2).div_euclid(scale as i32) * scale as i32;
        let area = Area::around(middle(all.x, all.width), middle(all.z, all.depth), SIDE / 2 * scale);
        let y = first.found.first().and_then(|found| found.y).map_or(Height::Surface, Height::At);
        let mut image = Map::new(&world, area).scale(scale).y(y).image()?;
        for found in clauses().flat_map(|met| &met.found) {
            mark(&mut image, (found.x - area.x) / scale as i32, (found.z - area.z) / scale as i32);
        }
        let path = self.dir.join(format!("{}.png", hit.seed));
        check_output(&path, &self.inputs.iter().map(PathBuf::as_path).collect::<Vec<_>>())?;
        write_to(Some(&path), |out| Ok(image.write_png(out)?))
    }
}

fn hull(a: Area, b: Area) -> Area {
    Area::between(a.x.min(b.x), a.z.min(b.z), a.end_x().max(b.end_x()), a.end_z().max(b.end_z()))
}

fn mark(image: &mut Image, x: i32, y: i32) {
    let picture = Area::new(0, 0, image.width, image.height);
    for pixel in Area::around(x, y, 6).tiles(1, 1) {
        let ring = MARKER.iter().rfind(|(reach, _)| (pixel.x - x).pow(2) + (pixel.z - y).pow(2) <= *reach);
        if let Some((index, (_, colour))) = picture.index(pixel.x, pixel.z).zip(ring) {
            image.pixels[index] = *colour;
        }
    }
}
