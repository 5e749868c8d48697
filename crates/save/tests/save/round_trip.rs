//! What is written reads back, in every format.

use std::fs;

use worldloom_model::*;
use worldloom_save::nbt;
use worldloom_save::*;

fn sample(pos: ChunkPos) -> Chunk {
    let mut chunk = Chunk::new(pos);
    let mut light = Light::default();
    for index in 0..Chunk::SECTION * 8 {
        let at = BlockPos::new(index as i32 & 15, index as i32 >> 8, index as i32 >> 4 & 15);
        chunk.set_block(at, Block::new((index % 97 + 1) as u16, (index % 13) as u8));
        light.sky.set(index, (index % 11) as u8);
        light.block.set(index, (index % 7) as u8);
    }
    chunk.compute_heights(BlockTable::stock());
    chunk.light = Some(light);
    chunk.populated = true;
    chunk.biomes = std::array::from_fn(|column| Biome((column % 23) as u8));
    let book = ItemStack {
        enchantments: vec![Enchantment { id: 35, level: 3 }, Enchantment { id: 0, level: 4 }],
        ..ItemStack::new(Item::ENCHANTED_BOOK, 1)
    };
    chunk.block_entities = vec![
        BlockEntity { pos: pos.block(1, 2, 3), kind: BlockEntityKind::Chest([(26, book)].into()) },
        BlockEntity { pos: pos.block(4, 5, 6), kind: BlockEntityKind::Spawner("Zombie".into()) },
    ];
    chunk.ticks = vec![ScheduledTick { pos: pos.block(7, 8, 9), block: Block::FLOWING_WATER, delay: 5 }];
    chunk
}

fn through(game: Game, format: Format, chunk: &Chunk) -> Chunk {
    decode_chunk(&ChunkEncoder::new(game, format, Dimension::Overworld).encode(chunk).tags().unwrap()).unwrap()
}

#[test]
fn anvil_keeps_everything() {
    let mut chunk = sample(ChunkPos::new(-33, 70));
    chunk.set_block(BlockPos::new(3, 127, 4), Block::new(3001, 2));
    assert!(through(Game::java(1, 6, 4), Format::Anvil, &chunk) == chunk);
}

#[test]
fn later_releases_keep_everything_under_their_own_names() {
    let mut chunk = sample(ChunkPos::new(4, -9));
    for game in [Game::java(1, 7, 10), Game::java(1, 8, 9), Game::java(1, 10, 2), Game::java(1, 12, 2)] {
        assert!(through(game, Format::Anvil, &chunk) == chunk, "{game}");
    }
    let mut elder = Entity::standing_at("Guardian", BlockPos::new(64, 50, -140));
    elder.tags = compound! { "Elder" => true };
    chunk.entities.push(elder);
    for (game, id, health) in [
        (Game::java(1, 8, 9), "Guardian", Tag::Short(80)),
        (Game::java(1, 11, 2), "minecraft:elder_guardian", Tag::Float(80.0)),
    ] {
        let elder = &through(game, Format::Anvil, &chunk).entities[0];
        assert_eq!((&*elder.id, &elder.tags["Health"]), (id, &health));
    }
}

#[test]
fn mcregion_keeps_all_but_biomes_and_runs_x_z_y() {
    let mut chunk = sample(ChunkPos::new(5, -1));
    chunk.biomes = [UNSET_BIOME; 256];
    assert!(through(Game::java(1, 1, 0), Format::McRegion, &chunk) == chunk);
    let root =
        ChunkEncoder::new(Game::beta(1, 7, 3), Format::McRegion, Dimension::Nether).encode(&chunk).tags().unwrap();
    let Tag::Compound(level) = &root["Level"] else { panic!("no Level") };
    let Tag::ByteArray(ids) = &level["Blocks"] else { panic!("no Blocks") };
    assert_eq!(u16::from(ids[3 * 2048 + 5 * 128 + 70]), chunk.block(BlockPos::new(3, 70, 5)).id());
}

#[test]
fn beta_biomes_get_ids_that_anvil_knows() {
    let mut chunk = Chunk::new(ChunkPos::default());
    chunk.biomes = [Biome::SHRUBLAND; 256];
    assert_eq!(through(Game::beta(1, 7, 3), Format::Anvil, &chunk).biome(0, 0), Biome::PLAINS);
}

#[test]
fn a_mob_is_alive_and_keeps_its_own_tags() {
    let mut chunk = Chunk::new(ChunkPos::default());
    let mut sheep = Entity::standing_at("Sheep", BlockPos::new(1, 64, 1));
    sheep.tags = compound! { "Color" => 15_i8 };
    chunk.entities.push(sheep);
    let tags = &through(Game::CONSOLE, Format::Anvil, &chunk).entities[0].tags;
    assert_eq!([&tags["Health"], &tags["HealF"], &tags["Color"]], [&Tag::Short(8), &Tag::Float(8.0), &Tag::Byte(15)]);
}

#[test]
fn an_update_keeps_unknown_tags() {
    let encoder = ChunkEncoder::new(Game::java(1, 6, 4), Format::Anvil, Dimension::Overworld);
    let mut root = encoder.encode(&sample(ChunkPos::default())).tags().unwrap();
    let Some(Tag::Compound(level)) = root.get_mut("Level") else { panic!("no Level") };
    level.insert("Modded".into(), 7.into());
    let Some(Tag::List(tiles)) = level.get_mut("TileEntities") else { panic!("no TileEntities") };
    let Tag::Compound(chest) = &mut tiles[0] else { panic!("no chest") };
    chest.insert("CustomName".into(), "Mine".into());

    let (before, mut chunk) = (root.clone(), decode_chunk(&root).unwrap());
    let (stored, _) = (std::mem::take(&mut chunk.block_entities), std::mem::take(&mut chunk.ticks));
    encoder.update(&mut root, &chunk).unwrap();
    assert!(root == before);
    chunk.set_block(BlockPos::new(0, 0, 0), Block::SPONGE);
    chunk.block_entities.push(BlockEntity { pos: BlockPos::default(), kind: BlockEntityKind::Spawner("Pig".into()) });
    encoder.update(&mut root, &chunk).unwrap();
    let updated = decode_chunk(&root).unwrap();
    assert!(
        updated.bytes().ids == chunk.bytes().ids && updated.block_entities == [stored, chunk.block_entities].concat()
    );
    assert!(format!("{root:?}").contains("CustomName"));
}

#[test]
fn level_dat_tells_the_release_that_it_was_written_for() {
    for game in ["beta-1.7.3", "beta-1.8", "java-1.0", "java-1.1", "java-1.2", "java-1.3", "java-1.4", "java-1.6"] {
        let level =
            LevelData::new("Ünï 🌍\0", WorldOptions::new(game.parse().unwrap(), i64::MIN), BlockPos::new(1, 2, 3));
        let read = LevelData::from_tags(&nbt::read(&nbt::write(&level.to_tags(0)), nbt::Endian::Big).unwrap()).unwrap();
        assert!(read.games.contains(&level.options.game), "{game}");
        assert_eq!(
            (read.name, read.options.seed, read.spawn, read.format),
            (level.name, i64::MIN, level.spawn, level.format)
        );
    }
}

#[test]
fn a_save_keeps_its_recipe_and_structures_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let mut recipe = Recipe::new(WorldOptions::new(Game::CONSOLE, -5));
    (recipe.options.platform, recipe.options.floating_islands, recipe.options.ocean_margin) = (Platform::Vita, true, 3);
    recipe.areas.insert(Dimension::End, ChunkArea::new(-9, -9, 18, 18));
    recipe.inputs = compound! { "heightmap" => vec![1_u8, 2, 3] };
    let level = LevelData::new("World", recipe.options.clone(), BlockPos::default());
    let writer = SaveWriter::create(folder.path(), level.clone(), &recipe).unwrap();
    let bounds = BoundingBox::from_array([1, 2, 3, 4, 5, 6]);
    let pieces = vec![PieceRecord { id: "TeSH".into(), bounds, tags: compound! { "O" => 2 } }];
    let hut =
        StructureRecord { id: "Temple".into(), chunk: ChunkPos::new(-4, 9), bounds, pieces, tags: Compound::new() };
    let mut files = StructureFiles::default();
    files.add(&hut);
    writer.write_structures(files).unwrap();
    writer.finish().unwrap();

    assert!(matches!(SaveWriter::create(folder.path(), level, &recipe), Err(SaveError::NotEmpty { .. })));
    let save = Save::open(folder.path().join("level.dat")).unwrap();
    assert_eq!((save.recipe(), &save.level().options), (Some(&recipe), &recipe.options));
    assert_eq!(save.structures().unwrap(), [hut]);
    assert_eq!(fs::read_dir(folder.path().join("data")).unwrap().count(), 5);
}

#[test]
fn a_file_that_is_not_committed_leaves_the_old_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.png");
    fs::write(&path, "old").unwrap();
    std::io::Write::write_all(&mut AtomicFile::create(&path).unwrap(), b"new").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
