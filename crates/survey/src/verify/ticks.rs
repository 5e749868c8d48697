//! What game ticks change with no player's help.

use worldloom_model::{Block, BlockKind as Kind, BlockPos, BlockTable, Chunk, Material};

use super::classes::{has_gravity, is_hardened_lava, is_hollow, normalised};
use super::saved::SavedRegion;

/// Whether a fluid that has flowed or frozen turns `ours` into `real`. Both are [`normalised`].
pub(super) fn fluid_explains(ours: Block, real: Block) -> bool {
    matches!((ours, real), (Block::AIR, Block::WATER | Block::LAVA) | (Block::WATER, Block::ICE))
}

/// Whether game ticks can turn `ours` into `real`, in some place. Both are [`normalised`].
pub(super) fn ticks_explain(blocks: &BlockTable, ours: Block, real: Block) -> bool {
    let material = blocks.get(ours).material;
    let is_loose = |block: Block| !blocks.get(block).material.is_solid();
    let is_soil = |kind| matches!(kind, Kind::GRASS | Kind::DIRT | Kind::MYCELIUM | Kind::FARMLAND);
    match (ours.kind(), real.kind()) {
        (old, Kind::WATER | Kind::LAVA) if is_loose(ours) || old == Kind::ICE => true,
        (Kind::WATER, Kind::ICE | Kind::STONE) => true,
        (Kind::WATER | Kind::LAVA | Kind::FIRE | Kind::SNOW_LAYER, Kind::AIR) => true,
        (Kind::LEAVES | Kind::LEAVES2, Kind::AIR) => true,
        (Kind::AIR | Kind::WATER | Kind::LAVA, Kind::OBSIDIAN | Kind::COBBLESTONE) => true,
        (Kind::AIR, Kind::SNOW_LAYER | Kind::FIRE | Kind::VINE | Kind::REEDS | Kind::CACTUS) => true,
        (Kind::AIR, Kind::BROWN_MUSHROOM | Kind::RED_MUSHROOM) => true,
        // Plants that lack light or soil pop off.
        (_, Kind::AIR) if matches!(material, Material::Plant | Material::Undergrowth) => true,
        (old, new) if old == new => old == Kind::VINE || material == Material::Plant,
        (old, new) if is_soil(old) && is_soil(new) => true,
        _ if has_gravity(ours) => is_loose(real) || has_gravity(real),
        _ => has_gravity(real) && is_loose(ours),
    }
}

/// The places where `real` has a block that neither `ours` nor game ticks account for.
pub(super) fn mismatches(region: &SavedRegion, real: &Chunk, ours: &Chunk) -> Vec<BlockPos> {
    let mut found = Vec::new();
    for y in 0..real.layers().max(ours.layers()) {
        let layers = [real.layer(y), ours.layer(y)];
        if layers[0] != layers[1] {
            let columns = (0..Chunk::LAYER).filter(|column| layers[0][*column] != layers[1][*column]);
            found.extend(columns.map(|column| real.pos.block(column as i32 & 15, y, column as i32 >> 4)));
        }
    }
    found.retain(|pos| !follows_from(region, real, ours, *pos));
    found
}

/// Whether `real` has our block at `pos`, or one that game ticks make of it in such surroundings.
pub(super) fn follows_from(region: &SavedRegion, real: &Chunk, ours: &Chunk, pos: BlockPos) -> bool {
    let old = normalised(ours.state(pos));
    let new = normalised(real.state(pos));
    if old.kind() == new.kind() {
        // Crops grow, doors swing and rails bend.
        return old == new || !region.blocks.get(old).opaque_cube;
    }
    let is_loose = |block: Block| !region.blocks.get(block).material.is_solid();
    let ours_at = |y: i32| ours.block(pos.with_y(y));
    let is_near = |liquid| region.either_has_near(ours, pos, liquid);
    let has_hardened = is_hardened_lava(new) && is_hollow(old);
    let has_not_hardened = old != Block::STONE && is_hardened_lava(old) && new.is_liquid();
    match new.kind() {
        Kind::FIRE if matches!(region.blocks.get(old).material, Material::Wood | Material::Leaves) => true,
        // Stone forms only under lava. Asking that first spares a wide search about each block of a missing tunnel.
        Kind::STONE if old == Block::AIR && region.block(pos.above()) != Some(Block::LAVA) => false,
        // Where lava meets water, it hardens in whichever cells the two have reached.
        _ if has_hardened || has_not_hardened => is_near(Block::LAVA) && is_near(Block::WATER),
        Kind::LAVA if old == Block::STONE && real.state(pos).data() != 0 => is_near(Block::WATER),
        // A spring washes webs away as far as it happens to run.
        Kind::WATER if old == Block::COBWEB => true,
        Kind::COBWEB if old == Block::WATER && ours.state(pos).data() != 0 => true,
        Kind::SNOW_LAYER if old.is_leaves() => true,
        _ if !ticks_explain(region.blocks, old, new) => false,
        Kind::FARMLAND => false,
        Kind::WATER | Kind::LAVA if !old.is_liquid() && !has_gravity(old) && old != Block::ICE => {
            let feeds = |near| region.block(near).is_none_or(|near| near == new || near == Block::ICE);
            pos.neighbours().into_iter().any(feeds)
        }
        _ if has_gravity(new) => {
            let above = (pos.y + 1..ours.layers()).map(ours_at).find(|block| !is_loose(*block));
            above.is_some_and(has_gravity)
        }
        _ if has_gravity(old) => {
            let support = (0..pos.y).rfind(|y| !has_gravity(ours_at(*y)));
            support.is_some_and(|y| is_loose(ours_at(y)))
        }
        _ => true,
    }
}
