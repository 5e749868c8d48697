//! Saves of every age, in every wrapping.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use worldloom_model::*;
use worldloom_save::nbt;
use worldloom_save::*;
use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

pub(crate) const POS: ChunkPos = ChunkPos::new(0, 0);

/// A finished save of one chunk.
pub(crate) fn write_save(folder: &Path, seed: i64, dimension: Dimension) {
    let recipe = Recipe::new(WorldOptions::new(Game::java(1, 6, 4), seed));
    let level = LevelData::new("Home", recipe.options.clone(), BlockPos::default());
    let writer = SaveWriter::create(folder, level, &recipe).unwrap();
    let mut region = Region::new(POS.region());
    region.insert(POS, &writer.encoder(dimension).encode(&Chunk::new(POS))).unwrap();
    writer.write_region(dimension, &region).unwrap();
    writer.finish().unwrap();
}

fn write_zip(path: &Path, files: &[(&str, Vec<u8>)]) {
    let mut zip = zip::ZipWriter::new(File::create(path).unwrap());
    for (name, bytes) in files {
        let method = if name.ends_with(".mca") { CompressionMethod::Bzip2 } else { CompressionMethod::Deflated };
        zip.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

fn level_of(data: Compound) -> LevelData {
    LevelData::from_tags(&compound! { "Data" => data }).unwrap()
}

fn overworld(generator: Compound) -> Compound {
    let dimensions = compound! { "minecraft:overworld" => compound! { "generator" => generator } };
    compound! { "seed" => -5_i64, "generate_features" => false, "dimensions" => dimensions }
}

#[test]
fn a_release_is_read_from_its_name_its_number_or_its_tags() {
    let named = |name: &str, number| compound! { "Version" => compound! { "Name" => name }, "DataVersion" => number };
    for (mut data, game) in [
        (named("1.16", 2566), "java-1.16.0"),
        (named("1.12.2", 1343), "java-1.12.2"),
        (named("1.14 Pre-Release 2", 1948), "java-1.14.0"),
        (named("21w44a", 2845), "java-1.18.2"),
        (named("99.9", 9999), "java-26"),
        (compound! { "version" => 19133, "BorderSize" => 6e7 }, "java-1.8.9"),
        (Compound::new(), "beta-1.7.3"),
    ] {
        data.insert("RandomSeed".into(), 1_i64.into());
        assert_eq!(level_of(data).options.game, game.parse().unwrap());
    }
}

#[test]
fn the_seed_and_the_type_moved_in_1_16() {
    let read = |generator| {
        let spawn = compound! { "pos" => vec![7, 80, -9] };
        level_of(compound! { "DataVersion" => 4671, "WorldGenSettings" => overworld(generator), "spawn" => spawn })
    };
    let large = read(compound! { "type" => "minecraft:noise", "settings" => "minecraft:large_biomes" });
    assert_eq!((large.options.seed, large.options.structures, large.spawn), (-5, false, BlockPos::new(7, 80, -9)));
    assert_eq!((large.options.world_type, large.unsupported.len()), (WorldType::LargeBiomes, 0));
    let layer = Tag::from(compound! { "block" => "minecraft:sand", "height" => 3 });
    let settings =
        compound! { "layers" => vec![layer], "biome" => "minecraft:desert", "structure_overrides" => "igloos" };
    let flat = read(compound! { "type" => "minecraft:flat", "settings" => settings }).options;
    assert_eq!(
        (flat.world_type, flat.preset.unwrap()),
        (WorldType::Flat, "3*minecraft:sand;minecraft:desert;igloo".into())
    );
    assert!(read(compound! { "settings" => "minecraft:caves" }).unsupported[0].contains("caves"));
}

#[test]
fn an_mcworld_gives_bedrocks_seed_and_release() {
    let head = |kind: u8, name: &str| [&[kind, name.len() as u8, 0][..], name.as_bytes()].concat();
    let version = [&[3, 3, 0, 0, 0][..], &[1_i32, 21, 50].map(i32::to_le_bytes).concat()].concat();
    let tags = [
        [head(10, ""), head(4, "RandomSeed"), (-7_i64 << 40).to_le_bytes().to_vec()].concat(),
        [head(9, "lastOpenedWithVersion"), version, head(3, "SpawnX"), i32::MIN.to_le_bytes().to_vec(), vec![0]]
            .concat(),
    ]
    .concat();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Mine.mcworld");
    write_zip(&path, &[("level.dat", [&[10, 0, 0, 0], &(tags.len() as u32).to_le_bytes(), &tags[..]].concat())]);
    let save = Save::open(path).unwrap();
    assert_eq!((save.level().options.seed, save.saved_by()), (-7 << 40, Game::bedrock(1, 21, 50)));
    assert_eq!(save.level().spawn.x, 0);
    assert!(save.check_chunks().unwrap_err().to_string().contains("Bedrock"));
}

#[test]
fn a_zip_may_hold_the_save_at_any_depth_and_with_either_slash() {
    let folder = tempfile::tempdir().unwrap();
    write_save(&folder.path().join("a"), 9, Dimension::Overworld);
    let [level, region] = ["a/level.dat", "a/region/r.0.0.mca"].map(|name| fs::read(folder.path().join(name)).unwrap());
    let path = folder.path().join("backup.zip");
    for names in [["level.dat", "region/r.0.0.mca"], ["x\\Né 1\\level.dat", "x\\Né 1\\region\\r.0.0.mca"]] {
        write_zip(&path, &[(names[0], level.clone()), (names[1], region.clone()), ("x/y/z/old/level.dat", vec![])]);
        assert_eq!(Save::open(&path).unwrap().chunks(Dimension::Overworld).unwrap().len(), 1);
    }
    write_zip(&path, &[("one/level.dat", level.clone()), ("two/level.dat", level)]);
    assert!(Save::open(&path).unwrap_err().to_string().contains("several saves: one, two"));
}

#[test]
fn a_zipped_data_pack_is_looked_into_even_inside_a_zip() {
    let folder = tempfile::tempdir().unwrap();
    let (pack, save) = (folder.path().join("pack.zip"), folder.path().join("save.zip"));
    let packs = compound! { "Enabled" => vec![Tag::from("file/pack.zip")] };
    let data =
        compound! { "DataVersion" => 4671, "WorldGenSettings" => overworld(Compound::new()), "DataPacks" => packs };
    for (file, passes) in [("data/x/function/a.mcfunction", true), ("data/minecraft/worldgen/biome/plains.json", false)]
    {
        write_zip(&pack, &[(file, Vec::new())]);
        let level = nbt::write(&compound! { "Data" => data.clone() });
        write_zip(&save, &[("level.dat", level), ("datapacks/pack.zip", fs::read(&pack).unwrap())]);
        assert_eq!(Save::open(&save).unwrap().check_generator().is_ok(), passes);
    }
}

#[test]
fn a_chunk_may_be_in_lz4_in_a_file_of_its_own_or_over_255_sectors() {
    let folder = tempfile::tempdir().unwrap();
    write_save(folder.path(), 9, Dimension::Overworld);
    let root = compound! { "Padding" => vec![7_u8; 1 << 21] };
    let mut lz4 = Vec::new();
    let mut encoder = lz4_java_wrc::Lz4BlockOutput::new(&mut lz4);
    encoder.write_all(&nbt::write(&root)).and_then(|()| encoder.flush()).unwrap();
    drop(encoder);
    fs::write(folder.path().join("region/c.0.0.mcc"), StoredChunk::from_tags(&root).bytes).unwrap();
    for (compression, bytes) in [(4, lz4), (128 + 2, Vec::new()), (3, nbt::write(&root))] {
        let mut file = vec![0; 8192];
        file[2..4].copy_from_slice(&[2, (bytes.len() / 4096 + 1).min(255) as u8]);
        file.extend((bytes.len() as u32 + 1).to_be_bytes().into_iter().chain([compression]).chain(bytes));
        fs::write(folder.path().join("region/r.0.0.mca"), file).unwrap();
        let region = Save::open(folder.path()).unwrap().region(Dimension::Overworld, POS.region()).unwrap();
        assert!(region.tags(POS).unwrap() == Some(root.clone()), "{compression}");
    }
}

#[test]
fn a_servers_other_folders_are_found_if_they_have_its_seed() {
    let server = tempfile::tempdir().unwrap();
    write_save(&server.path().join("world"), 9, Dimension::Overworld);
    write_save(&server.path().join("world_nether"), 9, Dimension::Nether);
    write_save(&server.path().join("world_the_end"), 10, Dimension::End);
    for path in [server.path().to_owned(), server.path().join("world/level.dat")] {
        let save = Save::open(path).unwrap();
        let counts: Vec<_> = Dimension::ALL.iter().map(|dimension| save.chunks(*dimension).unwrap().len()).collect();
        assert_eq!(counts, [1, 1, 0]);
    }
}

#[test]
fn java_1_7_is_known_by_its_chunks() {
    let level = |tags| compound! { "Level" => tags };
    assert_eq!(upgraded_by(&level(compound! { "LightPopulated" => true, "LastUpdate" => 0_i64 })), None);
    for tags in [compound! { "V" => 1_i8 }, compound! { "LightPopulated" => true, "LastUpdate" => 9_i64 }] {
        assert_eq!(upgraded_by(&level(tags)), Some(Game::java(1, 7, 10)));
    }
}
