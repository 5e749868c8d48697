//! The buried room of a desert pyramid, with its suspicious sand.

use super::StateCanvas;
use crate::coded::prelude::*;

const LOOT: &str = "minecraft:archaeology/desert_pyramid";

/// A block of the piece, from its place about the middle of the cellar's floor.
const fn at(x: i32, y: i32, z: i32) -> [i32; 3] {
    [16 + x, y - 4, 13 + z]
}

pub(super) fn build(canvas: &mut StateCanvas) {
    stairs(canvas);
    walls(canvas);
    floor(canvas);
    let in_roof = roof(canvas);
    make_suspicious(canvas.site, in_roof);
    fill_with_sand(canvas);
}

/// Three steps, choked with sand.
fn stairs(canvas: &mut StateCanvas) {
    for step in 0..3 {
        canvas.put(at(step - 3, 3 - step, 4), SANDSTONE_STAIRS.state().with_facing(West));
    }
    for step in 0..4 {
        canvas.put_box(at(-[4, 2, 1, 0][step as usize], 4 - step, 4), at(0, 4 - step, 4), SAND);
    }
    canvas.put(at(0, 2, 4), SANDSTONE);
    let x = if canvas.site.region.own_random().next_bool() { 0 } else { -1 };
    canvas.put(at(x, 3, 4), SANDSTONE);
}

fn walls(canvas: &mut StateCanvas) {
    for (y, block) in [(1, CUT_SANDSTONE), (2, CHISELED_SANDSTONE), (3, CUT_SANDSTONE)] {
        for (x, z) in (-3..=3).flat_map(|x| (-3..=3).map(move |z| (x, z))) {
            if (i32::abs(x) == 3 || i32::abs(z) == 3) && !canvas.get(at(x, y, z)).is_air() {
                canvas.put(at(x, y, z), block);
            }
        }
    }
    // The backs of three niches. The fourth opens on the stairs.
    for [x, z] in [[4, 0], [-4, 0], [0, -4]] {
        canvas.put(at(x, 1, z), CUT_SANDSTONE);
        canvas.put(at(x, 2, z), CHISELED_SANDSTONE);
    }
}

fn floor(canvas: &mut StateCanvas) {
    canvas.put(at(0, 0, 0), BLUE_TERRACOTTA);
    for rotation in Rotation::ALL {
        for [x, y, z] in [[1, 0, 1], [2, 0, 0], [3, 0, 0]].map(|it| rotation.apply(it)) {
            canvas.put(at(x, y, z), ORANGE_TERRACOTTA);
        }
    }
}

/// The fallen roof, which is the floor of the pyramid's hall. Returns the one block of it that is to be suspicious.
fn roof(canvas: &mut StateCanvas) -> BlockPos {
    for (x, z) in (-2..=2).flat_map(|x| (-2..=2).map(move |z| (x, z))) {
        let is_whole = canvas.site.region.own_random().next_float() < 0.33;
        canvas.put(at(x, 4, z), if is_whole { SANDSTONE } else { SAND });
    }
    let mut random = random_at(canvas.site.region.seed(), canvas.frame.pos(at(-2, 4, -2)));
    canvas.frame.pos(at(random.between(-2, 2), 4, random.between(-2, 2)))
}

/// Fills the room and its niches. Five to seven blocks are suspicious.
fn fill_with_sand(canvas: &mut StateCanvas) {
    let room = between_corners(BlockPos::new(-2, 1, -2), BlockPos::new(2, 3, 2)).map(|it| [it.x, it.y, it.z]);
    let niches = Rotation::ALL.into_iter().flat_map(|rotation| [1, 2].map(|y| rotation.apply([3, y, 0])));
    let mut blocks = Vec::from_iter(room.chain(niches).map(|[x, y, z]| canvas.frame.pos(at(x, y, z))));
    blocks.sort_by_key(|pos| (pos.y, pos.z, pos.x));
    let site = &mut *canvas.site;
    let mut random = random_at(site.region.seed(), centre(canvas.frame.bounds));
    random.shuffle(&mut blocks);
    let (suspicious, plain) = blocks.split_at(random.between(5, 7) as usize);
    suspicious.iter().for_each(|pos| make_suspicious(site, *pos));
    plain.iter().filter(|pos| site.clip.contains(**pos)).for_each(|pos| site.region.set(*pos, SAND));
}

/// The seed of the loot is the block's position, packed as the game packs it.
fn make_suspicious(site: &mut Site, pos: BlockPos) {
    if !site.clip.contains(pos) {
        return;
    }
    site.region.set(pos, SUSPICIOUS_SAND);
    let seed = i64::from(pos.x) << 38 | (i64::from(pos.z) & 0x3ff_ffff) << 12 | i64::from(pos.y) & 0xfff;
    if let Some(tags) = site.region.block_entity(pos) {
        tags.extend(compound! { "LootTable" => LOOT, "LootTableSeed" => seed });
    }
}
