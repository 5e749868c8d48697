//! The game's two biome searches around a block.

use crate::{Area, BiomeSet, BiomeSource, Height, JavaRandom, Scale};

/// The 1:4 cells that hold the blocks within `radius` of (x, z), both ends included.
fn square(x: i32, z: i32, radius: u32) -> Area {
    Area::new(x, z, 1, 1).grow(radius).coarsen(4)
}

/// Whether every 1:4 cell within `radius` blocks of the block (x, z), along both axes, is of an allowed biome.
pub fn all_biomes_among(source: &dyn BiomeSource, x: i32, z: i32, radius: u32, allowed: BiomeSet) -> bool {
    source.area(Scale::Quart, square(x, z, radius), Height::Surface).into_iter().all(|biome| allowed.contains(biome))
}

/// The game's biome search for the spawn and for strongholds, up to Java 1.12 and on consoles. Returns the first block
/// of a random 1:4 cell of an allowed biome within `radius` blocks of (x, z), along both axes.
pub fn find_biome_position(
    source: &dyn BiomeSource,
    x: i32,
    z: i32,
    radius: u32,
    allowed: BiomeSet,
    random: &mut JavaRandom,
) -> Option<(i32, i32)> {
    // PARITY: the game counts the cells that it has picked, not those that it has seen, so late rows are favoured.
    let mut picks = 0;
    last_pick(source, square(x, z, radius), allowed, || {
        let picked = picks == 0 || random.one_in(picks + 1);
        picks += i32::from(picked);
        picked
    })
}

/// Like [`find_biome_position`], but as from Java 1.13, which gives every cell the same chance.
pub fn find_biome_position_evenly(
    source: &dyn BiomeSource,
    x: i32,
    z: i32,
    radius: u32,
    allowed: BiomeSet,
    random: &mut JavaRandom,
) -> Option<(i32, i32)> {
    let mut seen = 0;
    last_pick(source, square(x, z, radius), allowed, || {
        seen += 1;
        seen == 1 || random.one_in(seen)
    })
}

fn last_pick(
    source: &dyn BiomeSource,
    area: Area,
    allowed: BiomeSet,
    mut pick: impl FnMut() -> bool,
) -> Option<(i32, i32)> {
    let mut picked = None;
    for (index, biome) in (0..).zip(source.area(Scale::Quart, area, Height::Surface)) {
        if allowed.contains(biome) && pick() {
            picked = Some(index);
        }
    }
    let width = area.width as i32;
    picked.map(|index: i32| ((area.x + index % width) * 4, (area.z + index / width) * 4))
}
