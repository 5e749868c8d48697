//! Chunks of named block states: the reader, the skimmer, and the encoder on whatever was read.
#![no_main]

use std::path::Path;

use worldloom_fuzz::raw_or_changed;
use worldloom_model::{
    Biome, Block, BlockEntity, BlockEntityKind, BlockState, Chunk, ChunkPos, ChunkRecords, ChunkStatus, Dimension,
    Entity, Game, HeightRange, Light, Nibbles, StateBlocks, StateTable, compound,
};
use worldloom_save::{PalettedEncoder, Region, StoredChunk, decode_chunk, nbt};

const POS: ChunkPos = ChunkPos::new(0, 0);
const RANGE: HeightRange = HeightRange::new(-16, 32);

fn sample() -> Chunk {
    let names = [("minecraft:air", Block::AIR), ("minecraft:barrel[facing=up,open=false]", Block::STONE)];
    let table = StateTable::new(names.map(|(name, block)| (name.to_owned(), block))).into();
    let states = (0..256).map(|at| BlockState(u16::from(at == 7))).collect();
    let biomes = [vec![Biome::DESERT; 3], vec![Biome::PLAINS; 125]].concat();
    let mut chunk = Chunk::of_states(POS, StateBlocks::new(RANGE, table, states, biomes));
    let at = POS.block(7, -16, 0);
    chunk.light = Some(Light { sky: Nibbles(vec![0xf0; 2048]), block: Nibbles::default() });
    chunk.block_entities.push(BlockEntity { pos: at, kind: BlockEntityKind::Other(compound! { "id" => "barrel" }) });
    chunk.entities.push(Entity::standing_at("minecraft:pig", at));
    let piece = compound! { "HPos" => 3, "BB" => vec![0; 6] };
    chunk.records = Some(Box::new(ChunkRecords {
        status: ChunkStatus::Light,
        heightmaps: [("OCEAN_FLOOR".to_owned(), Box::new([1; 256]))].into(),
        carving_mask: vec![5],
        fluid_ticks: vec![(at, "minecraft:water".to_owned())],
        post_processing: vec![at],
        starts: [("hut".to_owned(), compound! { "Children" => vec![worldloom_model::Tag::from(piece)] })].into(),
        references: [("hut".to_owned(), vec![POS])].into(),
        ..ChunkRecords::default()
    }));
    chunk
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((mode, input)) = input.split_first() else { return };
    let game = if mode & 1 == 0 { Game::java(26, 2, 0) } else { Game::java(1, 19, 4) };
    let encoder = |range| PalettedEncoder::new(game, 0, Dimension::Overworld, range, |name| name.len() > 20).unwrap();
    let sound = nbt::write(&encoder(RANGE).encode(&sample()).blocks.tags().unwrap());
    let stored = StoredChunk { timestamp: 0, compression: 3, bytes: raw_or_changed(&sound, input) };
    let mut region = Region::new(POS.region());
    _ = region.insert(POS, &stored);
    let region = Region::from_bytes(Path::new("r.0.0.mca"), POS.region(), region.as_bytes().to_vec()).unwrap();
    _ = region.summary(POS);
    let Ok(Some(chunk)) = region.chunk(POS) else { return };
    if chunk.states().is_none() {
        return;
    }
    let again = encoder(chunk.range()).encode_over(&chunk, &stored).expect("a chunk that reads can be replaced");
    // A name that is no state's may read back as another, so only the absence of a panic is checked.
    _ = again.blocks.tags().map(|root| decode_chunk(&root));
});
