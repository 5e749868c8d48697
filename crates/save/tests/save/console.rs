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
        ("DIM-1r.0.0.mcr", region(Endian::Little, &zlib(&runs(chunk)))),
        ("r.0.0.mcr", Vec::new()),
        ("players/7.dat", player.clone()),
        ("../outside.dat", player),
    ];
    wrapped(Endian::Little, &archive(Endian::Little, &files), zero_runs)
}

#[test]
fn every_packing_gives_the_same_chunk() {
    use Endian::{Big, Little};
    let packed = |endian, version, pack: fn(&[u8]) -> Vec<u8>| {
        let region = region(endian, &pack(&runs(&chunk(version))));
        // The filler takes an Xbox 360's file past one LZX frame, and its package past one table of hashes.
        archive(endian, &[("filler", vec![7; 700_000]), ("level.dat", level(Compound::new())), ("r.0.0.mcr", region)])
    };
    let xbox = xbox_file(&packed(Big, 8, lzx));
    let files = [
        (wrapped(Little, &packed(Little, 8, zlib), zero_runs), Some(Platform::Vita)),
        (wrapped(Big, &packed(Big, 9, zlib), zlib), Some(Platform::WiiU)),
        (wrapped(Little, &packed(Little, 11, zlib), zlib), None),
        (wrapped(Big, &packed(Big, 10, deflate), deflate), Some(Platform::Ps3)),
        (packed(Big, 10, deflate), Some(Platform::Ps3)),
        (package(&directory("savegame.dat", xbox.len()), &xbox, 1), Some(Platform::Xbox360)),
        (package(&directory("savegame.dat", xbox.len()), &xbox, 2), Some(Platform::Xbox360)),
        (xbox, Some(Platform::Xbox360)),
    ];
    for (file, platform) in files {
        let save = open(&file).unwrap();
        assert_eq!((save.level().options.seed, save.saved_by(), save.platform()), (404, Game::CONSOLE, platform));
        let chunk = &save.chunks(Dimension::Overworld).unwrap()[&POS];
        let column: Vec<_> = (0..20).map(|y| chunk.block(POS.block(0, y, 0)).id()).collect();
        assert_eq!(column, [1, 1, 1, 1, 0, 11, 0, 0, 0, 12, 0, 0, 0, 13, 0, 0, 0, 15, 0, 0]);
        assert_eq!([chunk.state(POS.block(0, 0, 1)), chunk.state(POS.block(1, 0, 0))].map(Block::data), [3, 0]);
        assert_eq!((chunk.populated, chunk.height(0, 0), chunk.biome(0, 0)), (true, 4, Biome::SWAMP));
    }
}

#[test]
fn aquatic_chunks_have_wide_ids_and_water_in_blocks() {
    for version in [12, 13] {
        let save = open(&vita(&chunk(version), Compound::new())).unwrap();
        let region = save.region(Dimension::Nether, POS.region()).unwrap();
        let decoded = region.chunk(POS).unwrap().unwrap();
        let column = [15, 16, 20, 21, 26].map(|y| decoded.state(POS.block(0, y, 0)));
        assert_eq!(column, [Block::AIR, Block::new(1, 1), Block::AIR, Block::new(258, 5), Block::GLASS]);
        let stored = region.console_chunk(POS).unwrap().unwrap();
        let kelp = Chunk::index(POS.block(0, 21, 0));
        assert_eq!((stored.version, stored.bytes), (Some(version), chunk(version)));
        assert_eq!((stored.waterlogged, stored.second_layer), (vec![kelp], vec![(kelp, Block::new(8, 0))]));
    }
}

#[test]
fn the_first_xbox_saves_have_shorter_entries_and_betas_world() {
    let level = nbt::write(&compound! { "Data" => compound! { "RandomSeed" => 404_i64, "version" => 19132 } });
    let mut first = archive(Endian::Big, &[("level.dat", level)]);
    first[4..12].copy_from_slice(&[0, 0, 0, 136, 0, 0, 0, 1]);
    first.truncate(first.len() - 8);
    let save = open(&xbox_file(&first)).unwrap();
    assert_eq!((save.level().options.seed, &save.level().games[..]), (404, &[Game::beta(1, 7, 3)][..]));
    assert!(save.check_generator().is_ok() && save.is_beta_on_console());
    let folder = tempfile::tempdir().unwrap();
    save.convert(folder.path()).unwrap();
    assert!(Save::open(folder.path()).unwrap().is_beta_on_console());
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
        (vita(&chunk(12), compound! { "DataVersion" => 922 }), "was saved by Update Aquatic or later"),
        (vita(&chunk(12), Compound::new()), "the block 258, the water in waterlogged blocks"),
        (vita(&chunk(14), Compound::new()), "it has the console's chunk version 14"),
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
    assert!(aquatic.check_chunks().is_ok());
}

#[test]
fn a_late_record_has_its_files_id_and_all_its_pieces_or_none() {
    let read = |start: Vec<u8>| {
        let files = [("level.dat", level(Compound::new())), ("data/StrongHold.dat", structure_file(start))];
        open(&archive(Endian::Big, &files)).unwrap().structures().unwrap().remove(0)
    };
    let record = read(start());
    assert_eq!((&*record.id, record.chunk), ("Stronghold", ChunkPos::new(5, -2)));
    assert_eq!(record.pieces.iter().map(|piece| &*piece.id).collect::<Vec<_>>(), ["SHStart", "SH5C"]);
    assert_eq!(record.pieces[1].bounds.to_array(), [80, 64, -32, 84, 70, -28]);
    assert_eq!(record.pieces[1].tags, compound! { "O" => 2, "GD" => 1 });
    assert_eq!(read(start()[..100].to_vec()).pieces, []);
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
fn encryption_and_damage_are_named() {
    let whole = vita(&chunk(8), Compound::new());
    let mut huge = whole.clone();
    huge[7] = 0x7f;
    let xbox = xbox_file(&archive(Endian::Big, &[("level.dat", level(Compound::new()))]));
    let mut altered = package(&directory("savegame.dat", xbox.len()), &xbox, 1);
    altered[3 * 4096 + 50] ^= 1;
    for (file, expected) in [
        (xbox[..60].to_vec(), "it ends inside an LZX frame"),
        (b"CON and a package".to_vec(), "its package header is cut off"),
        (altered, "block 1 of the package does not match its SHA-1"),
        (package(&directory("savegame.dat", 1 << 30), &xbox, 1), "its chain of blocks is cut off"),
        (package(&directory("index", xbox.len()), &xbox, 1), "an Xbox 360 package with no savegame.dat"),
        (
            (0..4096_u32).map(|at| (at * 167 + 13) as u8).collect(),
            "is encrypted, as a console keeps it\nhint: on the Vita",
        ),
        (whole[..whole.len() / 2].to_vec(), "GAMEDATA.bin is damaged: it cannot be unpacked (it ends after"),
        (huge, "more than the limit of 1024 MiB"),
        (b"a letter to a friend".to_vec(), "is not a save"),
    ] {
        let error = open(&file).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}
