//! A piece of a structure is decided once, whichever windows build it.

use std::collections::BTreeSet;

use worldloom_model::{Block, BlockEntityKind, BlockPos, Chunk, ChunkArea, Game};
use worldloom_world::{Pack, World, WorldBuilder};

fn java(seed: i64) -> WorldBuilder {
    World::builder().game(Game::java(1, 6, 4)).seed(seed)
}

fn places_of(block: Block, chunk: &Chunk) -> impl Iterator<Item = BlockPos> {
    chunk.blocks().filter(move |(_, found)| *found == block).map(|(pos, _)| pos)
}

#[test]
fn a_corridor_across_three_windows_has_one_spawner() {
    let world = java(3).build().unwrap();
    let corridor = ChunkArea::new(360, 337, 4, 2);
    let chunks = world.chunks(corridor).unwrap().collect().unwrap();
    let is_in_corridor = |pos: &BlockPos| (pos.y, pos.z) == (30, 5408);
    let blocks = chunks.iter().flat_map(|chunk| places_of(Block::SPAWNER, chunk)).filter(is_in_corridor);
    assert_eq!(blocks.collect::<Vec<_>>(), [BlockPos::new(5783, 30, 5408)]);

    let entities = chunks.iter().flat_map(|chunk| &chunk.block_entities).filter(|it| is_in_corridor(&it.pos));
    assert!(entities.map(|it| &it.kind).eq([&BlockEntityKind::Spawner("CaveSpider".to_owned())]));
    assert!(chunks.iter().all(|chunk| world.chunk(chunk.pos).unwrap().blocks().eq(chunk.blocks())));
}

#[test]
fn a_building_across_four_windows_stands_at_one_height() {
    let floor = format!("{}\n", "#".repeat(64)).repeat(64);
    let pack = format!(
        "format = 1\n[[structure]]\nname = 'plaza'\nspacing = 8\nlegend = {{ '#' = 'gold_block' }}\nplan = '''\n{floor}'''"
    );
    let world = java(404).pack(Pack::parse("plaza.toml", pack).unwrap()).build().unwrap();
    let plazas = world.structures().starts_in("plaza", ChunkArea::new(200, 200, 200, 200));
    for plaza in &plazas[..2] {
        let chunks = world.chunks(ChunkArea::new(plaza.chunk.x, plaza.chunk.z, 5, 5)).unwrap().collect().unwrap();
        let gold: Vec<_> = chunks.iter().flat_map(|chunk| places_of(Block::GOLD_BLOCK, chunk)).collect();
        assert_eq!(gold.len(), 64 * 64);
        assert_eq!(gold.iter().map(|pos| pos.y).collect::<BTreeSet<_>>().len(), 1);
    }
}
