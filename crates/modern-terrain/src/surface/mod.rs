//! The surface: rules that replace stone, and the pillars and icebergs that the game adds in code.

mod analysis;
mod bands;
mod landmarks;
mod rule;
mod runs;
mod site;
pub(crate) mod temperature;

use worldloom_model::{Biome, ChunkPos};

pub(crate) use self::analysis::Effects;
pub(crate) use self::bands::Bands;
pub(crate) use self::rule::{Names, Rule, Surface};
pub(crate) use self::runs::{RunSurroundings, apply_by_run};
pub(crate) use self::site::{Block, Site, Surroundings};
use crate::Terrain;
use crate::chunk::{Columns, filled, place};
use crate::palette::{Matter, State};

/// The first y above each column of a chunk that is not air, counted from the bottom.
pub(crate) struct Skyline(pub(crate) [i32; 256]);

impl Skyline {
    pub(crate) fn of(terrain: &Terrain, columns: &Columns) -> Self {
        Self(std::array::from_fn(|it| filled(&terrain.plan.palette, columns.get(it as i32, it as i32 >> 4)) as i32))
    }
}

/// Whether the ground faces steeply north or east. PARITY: `height` is never asked beyond the chunk.
#[inline]
pub(crate) fn is_steep(x: i32, z: i32, mut height: impl FnMut(i32, i32) -> i32) -> bool {
    let before = |at: i32| (at - 1).max(at & !15);
    let after = |at: i32| (at + 1).min(at | 15);
    height(x, after(z)) >= height(x, before(z)) + 4 || height(before(x), z) >= height(after(x), z) + 4
}

/// Gives a chunk its surface. `apply` runs the rule down one column.
pub(crate) fn build<S: Surroundings>(
    terrain: &Terrain,
    pos: ChunkPos,
    columns: &mut Columns,
    surroundings: &mut S,
    mut apply: impl FnMut(&mut Site<S>, &mut [State]),
) {
    let palette = &terrain.plan.palette;
    let mut skyline = Skyline::of(terrain, columns);
    // The order matters, since a column's slope is that of its neighbours as they stand.
    for x in pos.x * 16..pos.x * 16 + 16 {
        for z in pos.z * 16..pos.z * 16 + 16 {
            let column = columns.get_mut(x, z);
            let mut site = Site::new(terrain, surroundings, x, z);
            let top = skyline.0[place(x, z)];
            let biome = site.raise_pillar(column, top);
            if biome == Biome::ERODED_BADLANDS.into() {
                skyline.0[place(x, z)] = filled(palette, column) as i32;
            }
            site.steep = Some(is_steep(x, z, |x, z| skyline.0[place(x, z)]));
            site.filled = skyline.0[place(x, z)] as usize;
            apply(&mut site, column);
            site.raise_iceberg(column, top, biome);
            skyline.0[place(x, z)] = filled(palette, column) as i32;
        }
    }
}

/// The plain twin: the rule at every block of stone in a column.
pub(crate) fn apply_by_block<S: Surroundings>(site: &mut Site<S>, column: &mut [State]) {
    let plan = &*site.terrain.plan;
    let mut above = 0;
    let mut water = None;
    let mut floor = usize::MAX;
    for index in (0..column.len()).rev() {
        let y = plan.range.min_y + index as i32;
        match plan.palette.matter(column[index]) {
            Matter::Air => (above, water) = (0, None),
            Matter::Fluid => water = water.or(Some(y + 1)),
            Matter::Solid => {
                if floor > index {
                    let gap = column[..index].iter().rposition(|&it| plan.palette.matter(it) != Matter::Solid);
                    floor = gap.map_or(0, |gap| gap + 1);
                }
                above += 1;
                if column[index] == plan.default_block {
                    let block = Block { y, above, below: (index - floor) as i32 + 1, water };
                    column[index] = site.block(&plan.surface.rule, &block).unwrap_or(plan.default_block);
                }
            }
        }
    }
}
