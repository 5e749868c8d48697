//! The late consoles, against blocks that real saves hold.

use worldloom_model::{Area, Block, BlockField, BlockPos, ChunkArea, ChunkPos, Game, Platform, Stage, WorldSize};
use worldloom_world::{World, WorldBuilder};

/// The world of a Switch save.
fn switch_small() -> WorldBuilder {
    let builder = World::builder().game(Game::console(54)).seed(-4_799_683_385_747_498_410);
    builder.platform(Platform::Switch).size(WorldSize::Small)
}

#[test]
fn a_fallen_birch_lies_where_the_switch_put_it() {
    let world = switch_small().build().unwrap();
    let mut patch = world.patch(ChunkArea::new(12, -2, 2, 2).positions()).unwrap();
    patch.populate(&[ChunkPos::new(12, -2)]);
    let block = |x, y| BlockPos::new(x, y, -11);
    let at = |pos: BlockPos| patch.get(pos.chunk()).unwrap().state(pos);
    assert_eq!([at(block(210, 71)), at(block(210, 72))], [Block::LOG.with_data(2), Block::AIR]);
    assert!((203..=207).all(|x| at(block(x, 71)) == Block::LOG.with_data(6)));
}

#[test]
fn land_floats_over_the_outermost_column_as_on_the_wii_u() {
    let world = World::builder().game(Game::console(31)).seed(-2_913_816_071_536_310_197).build().unwrap();
    let job = world.chunks(ChunkArea::new(5, 26, 1, 1)).unwrap().stage(Stage::Carved);
    let chunk = job.collect().unwrap().remove(0);
    let column = [53, 54, 62, 63, 69, 70].map(|y| chunk.block(BlockPos::new(85, y, 431)));
    assert_eq!(column, [Block::STONE, Block::WATER, Block::WATER, Block::STONE, Block::GRASS, Block::AIR]);
}

#[test]
fn update_aquatic_has_the_same_heights_and_no_blocks() {
    let [before, after] = [54, 75].map(|update| switch_small().game(Game::console(update)).build().unwrap());
    let area = Area::new(-40, 480, 48, 32);
    assert_eq!(after.heights(1, area).unwrap(), before.heights(1, area).unwrap());
    let refusals = [after.chunks(area.chunks()).unwrap().check(), after.block_layers(BlockField::Id, None).map(drop)];
    assert!(refusals.into_iter().all(|refusal| refusal.unwrap_err().to_string().contains("--game console-tu54")));
}
