//! Region files, and the chunks of both formats in them.
#![no_main]

use std::path::Path;

use worldloom_fuzz::raw_or_changed;
use worldloom_model::{
    Block, BlockEntity, BlockEntityKind, Chunk, ChunkPos, Dimension, Entity, Game, Item, ItemStack, ScheduledTick,
};
use worldloom_save::{ChunkEncoder, Format, Region, StoredChunk, nbt};

const POS: ChunkPos = ChunkPos::new(0, 0);

fn sample() -> Chunk {
    let (mut chunk, at) = (Chunk::new(POS), POS.block(1, 2, 3));
    chunk.set_block(at, Block::new(3001, 2));
    let chest = BlockEntityKind::Chest([(0, ItemStack::new(Item::ENCHANTED_BOOK, 1))].into());
    chunk.block_entities.push(BlockEntity { pos: at, kind: chest });
    chunk.entities.push(Entity::standing_at("Pig", at));
    chunk.ticks.push(ScheduledTick { pos: at, block: Block::WATER, delay: 1 });
    chunk
}

fn file_of(stored: &StoredChunk) -> Vec<u8> {
    let mut region = Region::new(POS.region());
    _ = region.insert(POS, stored);
    region.as_bytes().to_vec()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((mode, input)) = input.split_first() else { return };
    let format = if mode & 1 == 0 { Format::Anvil } else { Format::McRegion };
    let encoder = ChunkEncoder::new(Game::java(1, 6, 4), format, Dimension::Overworld);
    let stored = encoder.encode(&sample());
    let file = if mode & 2 == 0 {
        raw_or_changed(&file_of(&stored), input)
    } else {
        let bytes = raw_or_changed(&nbt::write(&stored.tags().unwrap()), input);
        file_of(&StoredChunk { timestamp: 0, compression: 3, bytes })
    };
    let Ok(region) = Region::from_bytes(Path::new("r.0.0.mca"), POS.region(), file) else { return };
    for chunk in region.chunks().flatten() {
        let mut root = region.tags(chunk.pos).unwrap().unwrap();
        encoder.update(&mut root, &chunk).expect("a chunk that reads can be updated");
    }
});
