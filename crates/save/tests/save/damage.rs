//! Broken bytes give errors that say where, and never a panic.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use worldloom_model::*;
use worldloom_save::nbt::{self, Endian, NbtError};
use worldloom_save::*;

const POS: ChunkPos = ChunkPos::new(3, 4);

fn stored() -> StoredChunk {
    let mut chunk = Chunk::new(POS);
    chunk.entities.push(Entity::standing_at("Pig", POS.block(0, 1, 0)));
    ChunkEncoder::new(Game::CONSOLE, Format::Anvil, Dimension::Overworld).encode(&chunk)
}

fn file_of(pos: ChunkPos, stored: &StoredChunk) -> Vec<u8> {
    let mut region = Region::new(pos.region());
    region.insert(pos, stored).unwrap();
    region.as_bytes().to_vec()
}

fn read(bytes: &[u8]) -> Result<usize, String> {
    let region = Region::from_bytes(Path::new("r.0.0.mca"), POS.region(), bytes.to_vec());
    region
        .and_then(|region| region.chunks().try_fold(0, |count, chunk| chunk.map(|_| count + 1)))
        .map_err(|e| e.to_string())
}

#[test]
fn empty_and_unpadded_regions_are_fine() {
    assert_eq!(read(&[]), Ok(0));
    assert_eq!(read(&file_of(POS, &stored())[..8192 + 5 + stored().bytes.len()]), Ok(1));
}

#[test]
fn damage_names_the_file_and_the_chunk() {
    let bomb = StoredChunk::from_tags(&compound! { "Level" => vec![0_u8; 17 << 20] });
    for (bytes, expected) in [
        (b"text".to_vec(), "r.0.0.mca is damaged: it has 4 bytes"),
        (file_of(POS, &stored())[..8200].to_vec(), "r.0.0.mca: chunk (3, 4) is damaged: it lies at bytes 8192 to"),
        (file_of(POS.offset(1, 0), &stored()), "chunk (4, 4) is damaged: it holds chunk (3, 4) instead"),
        (file_of(POS, &StoredChunk { compression: 9, ..stored() }), "compression type 9"),
        (file_of(POS, &bomb), "more than the limit of 16 MiB"),
    ] {
        let error = read(&bytes).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn nesting_and_counts_are_limited() {
    let deep = [10, 0, 0].repeat(100_000);
    assert_eq!(nbt::read(&deep, Endian::Big), Err(NbtError::TooDeep));
    let long_list = [10, 0, 0, 9, 0, 0, 1, 0x7f, 0xff, 0xff, 0xff];
    assert_eq!(nbt::read(&long_list, Endian::Big), Err(NbtError::Truncated(11)));
    let mut many = vec![10, 0, 0, 9, 0, 0, 10, 0, 0x10, 0, 0];
    many.resize(2 << 20, 0);
    assert_eq!(nbt::read(&many, Endian::Big), Err(NbtError::TooManyTags(nbt::MAX_MEMORY)));
}

#[test]
fn bedrock_numbers_are_little_endian() {
    assert_eq!(nbt::read(&[10, 0, 0, 3, 1, 0, b'n', 1, 2, 0, 0, 0], Endian::Little), Ok(compound! { "n" => 513 }));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn changed_bytes_never_panic(changes in prop::collection::vec(any::<(usize, u8)>(), 1..4)) {
        let mut bytes = nbt::write(&stored().tags().unwrap());
        let len = bytes.len();
        changes.iter().for_each(|(at, byte)| bytes[at % len] = *byte);
        let result = read(&file_of(POS, &StoredChunk { compression: 3, bytes, timestamp: 0 }));
        prop_assert!(result.as_ref().map_or_else(|error| error.contains("chunk (3, 4)"), |count| *count == 1));
    }
}
