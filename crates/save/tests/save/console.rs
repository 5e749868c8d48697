//! The consoles' containers.

use std::fs;

use worldloom_model::*;
use worldloom_save::nbt::{self, Endian};
use worldloom_save::*;

use crate::console_files::*;

const POS: ChunkPos = ChunkPos::new(1, 0);

fn open(file: &[u8]) -> Result<Save, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("GAMEDATA.bin"), file).unwrap();
    Save::open(folder.path()).map_err(|error| error.to_string())
}

fn vita(chunk: &[u8], level_tags: Compound) -> Vec<u8> {
    let player = nbt::write(&compound! { "XpLevel" => 30 });
    let files = [
        ("level.dat", level(level_tags)),
        ("DIM-1r.0.0.mcr", region(Endian::Little, &runs(chunk))),
        ("r.0.0.mcr", Vec::new()),
        ("players/7.dat", player.clone()),
        ("../outside.dat", player),
    ];
    wrapped(Endian::Little, &archive(Endian::Little, &files), zero_runs)
}

#[test]
fn every_packing_gives_the_same_chunk() {
    let packings = [
        (Endian::Little, zero_runs as fn(&[u8]) -> Vec<u8>, 8, Some(Platform::Vita)),
        (Endian::Big, zlib, 9, Some(Platform::WiiU)),
        (Endian::Little, zlib, 11, None),
    ];
    for (endian, pack, version, platform) in packings {
        let files = [("level.dat", level(Compound::new())), ("r.0.0.mcr", region(endian, &runs(&chunk(version))))];
        let save = open(&wrapped(endian, &archive(endian, &files), pack)).unwrap();
        assert_eq!((save.level().options.seed, save.saved_by(), save.platform()), (404, Game::CONSOLE, platform));
        let chunk = &save.chunks(Dimension::Overworld).unwrap()[&POS];
        let column: Vec<_> = (0..20).map(|y| chunk.block(POS.block(0, y, 0)).id()).collect();
        assert_eq!(column, [1, 1, 1, 1, 0, 11, 0, 0, 0, 12, 0, 0, 0, 13, 0, 0, 0, 15, 0, 0]);
        assert_eq!([chunk.state(POS.block(0, 0, 1)), chunk.state(POS.block(1, 0, 0))].map(Block::data), [3, 0]);
        assert_eq!((chunk.populated, chunk.height(0, 0), chunk.biome(0, 0)), (true, 4, Biome::SWAMP));
    }
}

#[test]
fn the_oldest_chunks_are_tagged_and_may_be_tall() {
    let mut ids = vec![0_u8; 65536];
    ids[32768 + 3 * 2048 + 5 * 128 + 2] = 20;
    let nibbles = || vec![0_u8; 32768];
    let level = compound! {
        "xPos" => 1, "zPos" => 0, "Blocks" => ids, "Data" => nibbles(), "SkyLight" => nibbles(), "BlockLight" => nibbles(),
        "HeightMap" => vec![0_u8; 256], "TerrainPopulatedFlags" => 2046_i16,
    };
    let save = open(&vita(&nbt::write(&compound! { "Level" => level }), Compound::new())).unwrap();
    let chunk = &save.chunks(Dimension::Nether).unwrap()[&POS];
    assert_eq!((chunk.block(POS.block(3, 130, 5)), chunk.populated), (Block::GLASS, true));
}

#[test]
fn a_conversion_keeps_signs_and_players_and_stays_in_its_folder() {
    let (save, folder) = (open(&vita(&chunk(8), Compound::new())).unwrap(), tempfile::tempdir().unwrap());
    let java = folder.path().join("java");
    assert_eq!(save.convert(&java).unwrap().chunks[&Dimension::Nether], 1);
    let converted = Save::open(&java).unwrap();
    assert_eq!((converted.level().format, &*converted.level().name), (Format::Anvil, "Couch"));
    let chunks = converted.chunks(Dimension::Nether).unwrap();
    assert!(chunks == save.chunks(Dimension::Nether).unwrap());
    assert!(format!("{:?}", chunks[&POS].block_entities).contains("Home"));
    assert!(java.join("players/7.dat").is_file());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert!(matches!(save.convert(&java), Err(SaveError::NotEmpty { .. })));
}

#[test]
fn an_interrupted_conversion_is_finished_only_from_the_same_save() {
    let (save, folder) = (open(&vita(&chunk(8), Compound::new())).unwrap(), tempfile::tempdir().unwrap());
    save.convert(folder.path()).unwrap();
    fs::write(folder.path().join("worldloom-unfinished"), "").unwrap();
    fs::remove_file(folder.path().join("level.dat")).unwrap();
    let region = folder.path().join("DIM-1/region/r.0.0.mca");
    let own = fs::read(&region).unwrap();
    fs::write(&region, "from another save").unwrap();
    assert!(save.convert(folder.path()).unwrap_err().to_string().contains("unfinished conversion"));
    fs::write(&region, own).unwrap();
    save.convert(folder.path()).unwrap();
    assert!(Save::open(folder.path()).unwrap().chunks(Dimension::Nether).unwrap().contains_key(&POS));
}

#[test]
fn what_cannot_be_converted_leaves_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    for (file, expected) in [
        (vita(&chunk(8), compound! { "BiomeScale" => 0 }), "late console version"),
        (vita(&chunk(12), Compound::new()), "is unsupported: of chunk (1, 0), it has the console's chunk version 12"),
        (vita(&chunk(8)[..2000], Compound::new()), "chunk (1, 0) is damaged: its array of blocks is cut off"),
    ] {
        let error = open(&file).unwrap().convert(&folder.path().join("java")).unwrap_err().to_string();
        assert!(error.contains(expected) && !folder.path().join("java").exists(), "{error}");
    }
}

#[test]
fn a_late_save_tells_its_era_and_platform_and_is_never_called_damaged() {
    let late = || compound! { "DataVersion" => 922, "BiomeScale" => 0 };
    assert_eq!(open(&vita(&chunk(11), late())).unwrap().saved_by(), Game::console(54));
    let aquatic = open(&vita(&chunk(12), late())).unwrap();
    assert_eq!((aquatic.saved_by(), aquatic.platform()), (Game::console(69), Some(Platform::Vita)));
    assert!(aquatic.check_chunks().unwrap_err().to_string().contains("unsupported"));

    let numbers = [5_i32, -2, 80, 64, -32, 95, 70, -17].map(i32::to_be_bytes).concat();
    let start = [&[0, 0, 0, 3, 0, 10][..], b"StrongHold", &numbers, &[0; 40]].concat();
    let starts = nbt::write(&compound! { "data" => compound! { "Features" => compound! { "[5,-2]" => start } } });
    let files = [("level.dat", level(late())), ("data/StrongHold.dat", starts), ("entities.dat", vec![0; 4])];
    assert_eq!(open(&archive(Endian::Big, &files[..1])).unwrap().platform(), Some(Platform::Ps3));
    let split = open(&wrapped(Endian::Little, &archive(Endian::Little, &files), zlib)).unwrap();
    assert!(!split.level().platforms.contains(&Platform::WiiU));
    assert!(
        split.check_chunks().unwrap_err().to_string().contains("regions in files of their own, which are unsupported")
    );
    let record = &split.structures().unwrap()[0];
    assert_eq!((&*record.id, record.chunk), ("Stronghold", ChunkPos::new(5, -2)));
}

#[test]
fn a_late_consoles_superflat_settings_become_a_preset() {
    let read = |features: &[u8]| {
        let bytes = [&[5, 0, 1, b'A', 2, 0, 7, 0, 1, 0, 159, 7, 3][..], features].concat();
        open(&vita(&chunk(11), compound! { "generatorName" => "flat", "generatorOptions" => bytes })).unwrap()
    };
    let preset = |features| read(features).level().options.preset.clone().unwrap();
    assert_eq!(preset(&[1, 0x10, 1, 0, 37]), "1*7:0,3*159:7;37;");
    assert_eq!(preset(&[2, 0x20, 2, 1, 32, 0, 1, 0x10, 1, 0, 1]), "1*7:0,3*159:7;1;village");
    assert!(read(&[1, 0x70, 0]).check_generator().is_err());
}

#[test]
fn other_platforms_and_damage_are_named() {
    let whole = vita(&chunk(8), Compound::new());
    let mut huge = whole.clone();
    huge[7] = 0x7f;
    for (file, expected) in [
        ([&[0, 0, 9, 0, 0, 0, 0, 0, 0, 1, 0, 0][..], &[0xff; 99]].concat(), "Xbox 360"),
        (b"CON and a package".to_vec(), "Xbox 360"),
        ([&[0, 0, 0, 0, 0, 0, 9, 0][..], &[0xff; 99]].concat(), "PlayStation 3"),
        (whole[..whole.len() / 2].to_vec(), "GAMEDATA.bin is damaged: it cannot be unpacked (it ends after"),
        (huge, "more than the limit of 1024 MiB"),
        (b"a letter to a friend".to_vec(), "is not a save"),
    ] {
        let error = open(&file).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}
