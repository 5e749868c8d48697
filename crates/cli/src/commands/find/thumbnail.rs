//! A small map of each hit.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use worldloom_model::{Area, Dimension, Height};
use worldloom_render::{Chart, Map};
use worldloom_save::{SaveError, check_output};
use worldloom_survey::find::{Found, Hit, Met};
use worldloom_world::WorldBuilder;

use crate::flags::Flags;
use crate::output::write_to;

/// The side of a thumbnail, in pixels.
const SIDE: u32 = 256;
/// The most finds whose coordinates are written under a thumbnail.
const MOST_NAMED: usize = 8;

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

    /// Draws the dimension of the first clause, around all the places there, with a marker on what was found and its
    /// name below. The picture ends at the border of the world.
    pub(super) fn draw(&self, hit: &Hit) -> Result<()> {
        let first = &hit.clauses[0];
        let clauses = || hit.clauses.iter().filter(|met| met.dimension == first.dimension);
        let world = self.worlds.clone().seed(hit.seed).dimension(first.dimension).build()?;
        let all = clauses().map(|met| met.place.blocks).fold(first.place.blocks, hull);
        let scale = all.width.max(all.depth).div_ceil(SIDE - 16).max(2);
        let middle = |from: i32, size: u32| (from + size as i32 / 2).div_euclid(scale as i32) * scale as i32;
        let area = Area::around(middle(all.x, all.width), middle(all.z, all.depth), SIDE / 2 * scale);
        let y = first.found.first().and_then(|found| found.y).map_or(Height::Surface, Height::At);
        let mut kinds = BTreeMap::<&str, Vec<&Found>>::new();
        clauses().flat_map(|met| &met.found).for_each(|found| kinds.entry(&found.kind).or_default().push(found));
        let caption = caption(hit);
        let mut chart =
            Chart::new(Map::new(&world, area.intersection(world.border())).scale(scale).y(y)).caption(&caption);
        for (kind, found) in kinds {
            chart = chart.mark(kind, found.iter().map(|it| (it.x, it.z)).collect(), found.iter().all(|it| it.exact));
        }
        let path = self.dir.join(format!("{}.png", hit.seed));
        check_output(&path, &self.inputs.iter().map(PathBuf::as_path).collect::<Vec<_>>())?;
        write_to(Some(&path), |out| Ok(chart.write_png(out, || {}).map(drop)?))
    }
}

fn hull(a: Area, b: Area) -> Area {
    Area::between(a.x.min(b.x), a.z.min(b.z), a.end_x().max(b.end_x()), a.end_z().max(b.end_z()))
}

/// The seed, and where its first finds lie, in any dimension.
fn caption(hit: &Hit) -> String {
    let name = |(met, Found { kind, x, z, .. }): (&Met, &Found)| match met.dimension {
        Dimension::Overworld => format!(" {kind} {x},{z}."),
        dimension => format!(" {kind} {x},{z} ({dimension})."),
    };
    let found = hit.clauses.iter().flat_map(|met| met.found.iter().map(move |found| (met, found)));
    format!("Seed {}.{}", hit.seed, found.take(MOST_NAMED).map(name).collect::<String>())
}
