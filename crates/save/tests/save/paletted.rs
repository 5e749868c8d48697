//! Chunks of named block states, written and read.

use proptest::prelude::*;
use worldloom_model::{
    Biome, Block, BlockEntity, BlockEntityKind, BlockPos, BlockState, Chunk, ChunkPos, ChunkRecords, ChunkStatus,
    Compound, Dimension, Entity, Game, HeightRange, Light, Nibbles, StateBlocks, StateTable, Tag, WorldOptions,
    WorldType, compound,
};
use worldloom_save::{
    Damage, GameMode, LevelData, PalettedEncoder, Recipe, Region, Save, SaveWriter, StoredChunk, decode_chunk,
};

const POS: ChunkPos = ChunkPos::new(-3, 40);
const RANGE: HeightRange = HeightRange::new(-64, 384);
const NEWEST: Game = Game::java(26, 2, 0);
const BED: &str = "minecraft:red_bed[facing=east,occupied=false,part=head]";

fn encoder(game: Game) -> PalettedEncoder {
    PalettedEncoder::new(game, 1, Dimension::Overworld, RANGE, |name| name.contains("lava")).unwrap()
}

/// A chunk with these states from the bottom. State 1 is a bed, 2 is lava, and the rest are made up.
fn chunk_of(states: Vec<u16>, status: ChunkStatus) -> Chunk {
    let names = ["minecraft:air", BED, "minecraft:lava[level=0]"].map(str::to_owned).into_iter();
    let names = names.chain((3..600).map(|number| format!("test:block[number={number}]")));
    let table = StateTable::new(names.map(|name| (name, Block::STONE))).into();
    let biomes = (0..1536).map(|quart| [Biome::DESERT, Biome::PLAINS, Biome::DEEP_DARK][quart / 5 % 3]).collect();
    let states = StateBlocks::new(RANGE, table, states.into_iter().map(BlockState).collect(), biomes);
    let mut chunk = Chunk::of_states(POS, states);
    chunk.records = Some(Box::new(ChunkRecords { status, ..ChunkRecords::default() }));
    chunk
}

fn name_at(chunk: &Chunk, pos: BlockPos) -> &str {
    let states = chunk.states().unwrap();
    &states.table().names()[usize::from(states.get(pos).0)]
}

fn again(game: Game, chunk: &Chunk) -> Chunk {
    decode_chunk(&encoder(game).encode(chunk).blocks.tags().unwrap()).unwrap()
}

fn list<'a>(tags: &'a Compound, name: &str) -> Vec<&'a Compound> {
    let Tag::List(list) = &tags[name] else { panic!("{name} is no list") };
    list.iter().filter_map(|tag| if let Tag::Compound(tags) = tag { Some(tags) } else { None }).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn blocks_and_biomes_come_back(kinds in 1_u32..600, layers in 0_u32..40) {
        let states = (0..layers * 256).map(|at| (at.wrapping_mul(0x9e37_79b1) % kinds) as u16).collect();
        let chunk = chunk_of(states, ChunkStatus::Full);
        let read = again(NEWEST, &chunk);
        prop_assert_eq!(read.range(), RANGE);
        for pos in (0..48 * 256).map(|at| POS.block(at & 15, at / 256 - 64, at >> 4 & 15)) {
            prop_assert_eq!(name_at(&read, pos), name_at(&chunk, pos));
            prop_assert_eq!(read.biome_at(pos), chunk.biome_at(pos));
        }
    }
}

#[test]
fn light_comes_back_though_dark_sections_are_left_out() {
    let mut chunk = chunk_of(vec![3; 4 * 4096], ChunkStatus::Full);
    let sky = [vec![0; 3 * 2048], vec![0x21; 2048], vec![0xff; 9 * 2048]].concat();
    chunk.light = Some(Light { sky: Nibbles(sky), block: Nibbles([vec![0; 2048], vec![7; 2048]].concat()) });
    let root = encoder(NEWEST).encode(&chunk).blocks.tags().unwrap();
    let with = |name| Vec::from_iter((0..24).filter(|at| list(&root, "sections")[*at].contains_key(name)));
    // The dark section under a lit floor must be stored, or the game would copy that floor into it.
    assert_eq!((with("SkyLight"), with("BlockLight")), (vec![2, 3, 4], vec![1]));
    let read = decode_chunk(&root).unwrap();
    assert!(RANGE.ys().map(|y| POS.block(y & 1, y, 0)).all(|pos| read.light_at(pos) == chunk.light_at(pos)));
}

#[test]
fn a_half_made_chunk_keeps_its_records_in_each_layout() {
    let mut chunk = chunk_of([vec![2], vec![0; 255]].concat(), ChunkStatus::Carvers);
    let at = POS.block(15, -33, 2);
    chunk.entities.push(Entity::standing_at("minecraft:cat", at));
    let records = chunk.records.as_mut().unwrap();
    records.heightmaps.insert("OCEAN_FLOOR".to_owned(), Box::new(std::array::from_fn(|at| at as u16 + 129)));
    records.carving_mask = vec![0, 1 << 63];
    records.block_ticks.push((at, "minecraft:oak_leaves".to_owned()));
    records.post_processing.push(at);
    records.starts.insert("minecraft:igloo".to_owned(), compound! { "id" => "minecraft:igloo" });
    records.references.insert("minecraft:igloo".to_owned(), vec![POS, ChunkPos::new(2, -1)]);
    for (game, status, mask) in
        [(Game::java(1, 19, 4), "liquid_carvers", "CarvingMasks"), (NEWEST, "minecraft:carvers", "carving_mask")]
    {
        let encoded = encoder(game).encode(&chunk);
        let root = encoded.blocks.tags().unwrap();
        assert!(root["Status"] == status.into() && root.contains_key(mask) && encoded.entities.is_none());
        let lights = root.get("Lights").map(|it| matches!(it, Tag::List(all) if all[0] == vec![Tag::Short(0)].into()));
        assert_eq!(lights, (game != NEWEST).then_some(true));
        let read = decode_chunk(&root).unwrap();
        assert_eq!((&read.records, read.entities[0].block_pos()), (&chunk.records, at));
    }
}

#[test]
fn a_save_has_its_releases_folders_with_entities_and_points_of_interest() {
    for (game, folder) in [(Game::java(1, 21, 11), "DIM-1"), (NEWEST, "dimensions/minecraft/the_nether")] {
        let mut options = WorldOptions::new(game, -7);
        (options.world_type, options.biome) = (WorldType::SingleBiome, Biome::CHERRY_GROVE);
        let mut level = LevelData::new("Beds", options.clone(), BlockPos::new(1, 70, -2));
        level.mode = GameMode::Hardcore;
        let place = tempfile::tempdir().unwrap();
        let writer = SaveWriter::create(place.path(), level, &Recipe::new(options.clone())).unwrap();
        let mut chunk = chunk_of([vec![0, 1], vec![0; 254]].concat(), ChunkStatus::Full);
        let at = POS.block(1, -64, 0);
        chunk.entities = vec![Entity::standing_at("minecraft:cat", at); 2];
        let tags = compound! { "id" => "minecraft:chest", "LootTable" => "minecraft:chests/igloo_chest" };
        chunk.block_entities.push(BlockEntity { pos: at, kind: BlockEntityKind::Other(tags) });
        writer.write_chunks(Dimension::Nether, POS.region(), &[(POS, encoder(game).encode(&chunk))]).unwrap();
        writer.finish().unwrap();

        let save = Save::open(place.path()).unwrap().without_recipe().unwrap();
        let level = save.level();
        assert_eq!((&level.options, level.mode, level.spawn), (&options, GameMode::Hardcore, BlockPos::new(1, 70, -2)));
        assert!(save.takes_paletted_chunks() && save.check_generator().is_ok());
        assert_eq!(save.chunks(Dimension::Nether).unwrap()[&POS].block_entities[0].pos, at);
        let part = |kind: &str| {
            let path = place.path().join(folder).join(kind).join("r.-1.1.mca");
            Region::from_bytes(&path, POS.region(), std::fs::read(&path).unwrap()).unwrap().tags(POS).unwrap().unwrap()
        };
        let entities = part("entities");
        assert_ne!(list(&entities, "Entities")[0]["UUID"], list(&entities, "Entities")[1]["UUID"]);
        let home = compound! { "pos" => vec![at.x, at.y, at.z], "type" => "minecraft:home", "free_tickets" => 1 };
        let section = compound! { "Valid" => true, "Records" => vec![Tag::from(home)] };
        assert_eq!(part("poi")["Sections"], compound! { "-4" => section }.into());
    }
}

#[test]
fn a_chunk_of_1_15_has_tight_indexes_and_numbered_biomes() {
    let palette: Vec<Tag> = (0..17).map(|at| compound! { "Name" => format!("test:{at}") }.into()).collect();
    let mut longs = vec![0_i64; 320];
    // The thirteenth index, 16, has its top bit in the second long.
    longs[1] = 1;
    let section = compound! { "Y" => 2_i8, "Palette" => palette, "BlockStates" => longs };
    let level = compound! {
        "xPos" => 0, "zPos" => 0, "Status" => "full", "Sections" => vec![Tag::from(section)], "Biomes" => vec![2; 1024],
    };
    let chunk = decode_chunk(&compound! { "DataVersion" => 2230, "Level" => level }).unwrap();
    let names = [(12, 32), (13, 32), (12, 31)].map(|(x, y)| name_at(&chunk, BlockPos::new(x, y, 0)));
    assert_eq!(names, ["test:16", "test:0", "minecraft:air"]);
    assert_eq!((chunk.height(0, 0), chunk.biome(0, 0)), (48, Biome::DESERT));
}

#[test]
fn an_index_past_its_palette_is_damage() {
    let palette = vec![Tag::from(compound! { "Name" => "minecraft:stone" }); 2];
    for longs in [vec![2_i64; 256], vec![0; 255]] {
        let states = compound! { "palette" => palette.clone(), "data" => longs };
        let sections = vec![Tag::from(compound! { "Y" => 0_i8, "block_states" => states })];
        let root = compound! {
            "DataVersion" => 4903, "xPos" => 0, "yPos" => 0, "zPos" => 0, "Status" => "full", "sections" => sections,
        };
        assert_eq!(decode_chunk(&root).unwrap_err(), Damage::Tag("block_states"));
    }
}

#[test]
fn a_replaced_chunk_keeps_a_mods_tags_and_a_summary_tells_old_land() {
    let mut root = encoder(NEWEST).encode(&chunk_of(Vec::new(), ChunkStatus::Noise)).blocks.tags().unwrap();
    root.extend(compound! { "mod" => 5, "blending_data" => compound! { "min_section" => 0 } });
    let stored = StoredChunk::from_tags(&root);
    let replaced = encoder(NEWEST).encode_over(&chunk_of(vec![3; 256], ChunkStatus::Full), &stored).unwrap().blocks;
    assert!(replaced.tags().unwrap()["mod"] == 5.into() && replaced.timestamp > stored.timestamp);
    let mut region = Region::new(POS.region());
    region.insert(POS, &replaced).unwrap();
    let summary = region.summary(POS).unwrap().unwrap();
    assert_eq!((summary.status, summary.data_version, summary.is_old_land), (ChunkStatus::Full, 4903, true));
}
