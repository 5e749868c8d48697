//! Small buildings that are features: the desert well, the bonus chest, and the platform of the void.

use crate::prelude::*;

/// A position as the one number that Java packs it in.
fn packed(pos: BlockPos) -> i64 {
    (i64::from(pos.x) & 0x3ff_ffff) << 38 | (i64::from(pos.z) & 0x3ff_ffff) << 12 | i64::from(pos.y) & 0xfff
}

pub(crate) fn desert_well(region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
    let centre = region.down_through_air(origin.above());
    let is_hollow = |pos: BlockPos| region.is_air(pos) && region.is_air(pos.below());
    if !region.holds(centre, SAND) || around(centre.below(), [2, 0, 2]).any(is_hollow) {
        return false;
    }
    let rules = region.rules();
    let depth = if rules.deep_wells { 2 } else { 1 };
    between_corners(centre.offset(-2, -depth, -2), centre.offset(2, 0, 2)).for_each(|pos| region.set(pos, SANDSTONE));
    let water = [centre, centre.step(East), centre.step(South), centre.step(West), centre.step(North)];
    for pos in water {
        region.set(pos, WATER);
        if rules.deep_wells {
            region.set(pos.below(), SAND);
        }
    }
    for (x, z) in square(2) {
        if x.abs() == 2 || z.abs() == 2 {
            region.set(centre.offset(x, 1, z), if x == 0 || z == 0 { SANDSTONE_SLAB } else { SANDSTONE });
            continue;
        }
        region.set(centre.offset(x, 4, z), if (x, z) == (0, 0) { SANDSTONE } else { SANDSTONE_SLAB });
        if x != 0 && z != 0 {
            (1..=3).for_each(|y| region.set(centre.offset(x, y, z), SANDSTONE));
        }
    }
    for depth in (1..=2).filter(|_| rules.suspicious_wells) {
        let pos = random.pick(&water).steps(Down, depth);
        region.set(pos, SUSPICIOUS_SAND);
        if let Some(tags) = region.block_entity(pos) {
            tags.insert("LootTable".to_owned(), "minecraft:archaeology/desert_well".into());
            tags.insert("LootTableSeed".to_owned(), packed(pos).into());
        }
    }
    true
}

pub(crate) fn bonus_chest(region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
    let [xs, zs] = [(); 2].map(|()| random.shuffled::<i32, 16>(std::array::from_fn(|at| at as i32)));
    let columns = xs.into_iter().flat_map(|x| zs.map(|z| origin.chunk().block(x, 0, z)));
    let mut tops = columns.map(|column| region.surface(HeightmapKind::MotionBlockingNoLeaves, column));
    let is_passable = |state: State| !state.is_solid() && !state.reaches_top() && !state.has_whole_face(Down);
    let Some(pos) = tops.find(|&pos| is_passable(region.get(pos))) else { return false };
    region.set(pos, CHEST);
    region.set_loot(pos, "minecraft:chests/spawn_bonus_chest", random);
    for side in pos.sides() {
        if region.can_survive(TORCH.state(), side) {
            region.set(side, TORCH);
        }
    }
    true
}

pub(crate) fn void_platform(region: &mut Region, _: &mut FeatureRandom, origin: BlockPos) -> bool {
    let centre = BlockPos::new(8, origin.y + 3, 8);
    for pos in around(centre, [16, 0, 16]).filter(|pos| pos.chunk() == origin.chunk()) {
        region.set(pos, if pos == centre { COBBLESTONE } else { STONE });
    }
    true
}
