//! The dungeon: a room of cobblestone with a spawner and up to two chests.

use worldloom_model::compound;

use crate::prelude::*;

const MOBS: [&str; 4] = ["minecraft:skeleton", "minecraft:zombie", "minecraft:zombie", "minecraft:spider"];
const FLOOR: i32 = -1;
const CEILING: i32 = 4;

pub(crate) fn place(region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
    // The walls stand this far from the middle.
    let walls = [(); 2].map(|()| random.next_int(2) + 3);
    if !fits(region, origin, walls) {
        return false;
    }
    hollow(region, random, origin, walls);
    let kept = &region.tags().features_cannot_replace;
    for _ in 0..2 {
        for _ in 0..3 {
            let [x, z] = walls.map(|wall| random.between(1 - wall, wall - 1));
            let pos = origin.offset(x, 0, z);
            if region.is_air(pos) && pos.sides().iter().filter(|&&it| region.get(it).is_solid()).count() == 1 {
                region.set_unless(pos, region.oriented_chest(pos), kept);
                region.set_loot(pos, "minecraft:chests/simple_dungeon", random);
                break;
            }
        }
    }
    region.set_unless(origin, SPAWNER, kept);
    if region.holds(origin, SPAWNER)
        && let Some(spawner) = region.block_entity(origin)
    {
        spawner
            .insert("SpawnData".to_owned(), compound! { "entity" => compound! { "id" => *random.pick(&MOBS) } }.into());
    }
    true
}

/// Whether the floor and the ceiling are solid, and the walls have from one to five openings.
fn fits(region: &Region, origin: BlockPos, [wall_x, wall_z]: [i32; 2]) -> bool {
    let mut openings = 0;
    for x in -wall_x..=wall_x {
        for z in -wall_z..=wall_z {
            let at = |y| region.get(origin.offset(x, y, z));
            if !at(FLOOR).is_solid() || !at(CEILING).is_solid() {
                return false;
            }
            let is_wall = x.abs() == wall_x || z.abs() == wall_z;
            openings += i32::from(is_wall && at(0).is_air() && at(1).is_air());
        }
    }
    (1..=5).contains(&openings)
}

fn hollow(region: &mut Region, random: &mut FeatureRandom, origin: BlockPos, [wall_x, wall_z]: [i32; 2]) {
    let kept = &region.tags().features_cannot_replace;
    for x in -wall_x..=wall_x {
        for y in (FLOOR..CEILING).rev() {
            for z in -wall_z..=wall_z {
                let pos = origin.offset(x, y, z);
                let old = region.get(pos);
                if x.abs() != wall_x && z.abs() != wall_z && y != FLOOR {
                    if !matches!(old.block(), CHEST | SPAWNER) {
                        region.set_unless(pos, CAVE_AIR, kept);
                    }
                } else if pos.y >= region.range().min_y && !region.get(pos.below()).is_solid() {
                    region.set(pos, CAVE_AIR);
                } else if old.is_solid() && !old.is(CHEST) {
                    let is_mossy = y == FLOOR && !random.one_in(4);
                    region.set_unless(pos, if is_mossy { MOSSY_COBBLESTONE } else { COBBLESTONE }, kept);
                }
            }
        }
    }
}
