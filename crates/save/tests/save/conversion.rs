//! Late consoles' saves, converted for Java.

use std::fs;
use std::io::Read;
use std::path::Path;

use flate2::read::GzDecoder;
use worldloom_model::*;
use worldloom_save::nbt::{self, Endian};
use worldloom_save::*;

use crate::console_files::*;

const POS: ChunkPos = ChunkPos::new(1, 0);
const OWNER: &str = "ent0123456789abcdef0011223344556677";

fn late() -> Compound {
    compound! { "DataVersion" => 922, "BiomeScale" => 0 }
}

fn list(tags: impl IntoIterator<Item = Compound>) -> Vec<Tag> {
    tags.into_iter().map(Tag::from).collect()
}

fn stack(id: impl Into<Tag>) -> Compound {
    compound! { "id" => id.into(), "Count" => 1_i8, "Damage" => 0_i16, "Slot" => 0_i8 }
}

fn mob(id: &str, mut tags: Compound) -> Compound {
    tags.extend(compound! { "id" => id, "Pos" => vec![Tag::Double(20.0); 3] });
    tags
}

/// A chunk of the oldest form, with a block of this id at its corner and these further tags.
fn tagged_chunk(id: u8, mut level: Compound) -> Vec<u8> {
    let mut ids = vec![0_u8; 32768];
    ids[0] = id;
    let nibbles = || vec![0_u8; 16384];
    level.extend(compound! {
        "xPos" => 1, "zPos" => 0, "Blocks" => ids, "Data" => nibbles(), "SkyLight" => nibbles(), "BlockLight" => nibbles(),
        "HeightMap" => vec![0_u8; 256],
    });
    nbt::write(&compound! { "Level" => level })
}

/// A Wii U's save in `folder`.
fn save_of(folder: &Path, level_tags: Compound, chunk: &[u8], more: &[(&str, Vec<u8>)]) -> Save {
    let files = [("level.dat", level(level_tags)), ("r.0.0.mcr", region(Endian::Big, &zlib(&runs(chunk))))];
    let file = wrapped(Endian::Big, &archive(Endian::Big, &[&files, more].concat()), zlib);
    fs::write(folder.join("savegame.wii"), file).unwrap();
    Save::open(folder.join("savegame.wii")).unwrap()
}

fn dat(path: impl AsRef<Path>) -> Compound {
    let mut bytes = Vec::new();
    GzDecoder::new(fs::File::open(path).unwrap()).read_to_end(&mut bytes).unwrap();
    nbt::read(&bytes, Endian::Big).unwrap()
}

/// The tag at a path of names and places in lists.
fn at(root: &Compound, path: &str) -> Tag {
    path.split('/').fold(Tag::Compound(root.clone()), |tag, step| match tag {
        Tag::Compound(tags) => tags.get(step).unwrap_or_else(|| panic!("no {step} in {tags:?}")).clone(),
        Tag::List(tags) => tags[step.parse::<usize>().unwrap()].clone(),
        tag => panic!("no {step} in {tag:?}"),
    })
}

fn chunk_root(java: &Path) -> Compound {
    Save::open(java).unwrap().region(Dimension::Overworld, POS.region()).unwrap().tags(POS).unwrap().unwrap()
}

#[test]
fn mobs_signs_and_beds_get_javas_tags() {
    let folder = tempfile::tempdir().unwrap();
    let bonus = compound! { "UUID" => 0, "Operation" => 0, "Amount" => 0.5 };
    let horse = compound! {
        "UUID" => "entffffffffffffffff0000000000000002", "OwnerUUID" => OWNER,
        "Attributes" => list([compound! { "ID" => 3, "Base" => 0.3, "Modifiers" => list([bonus]) }]),
        "Riding" => list([mob("minecraft:zombie", Compound::new())]),
    };
    let sign = compound! { "id" => "minecraft:sign", "x" => 17, "y" => 4, "z" => 0, "Text1" => "My \"home\"" };
    let contents = compound! { "Entities" => list([mob("minecraft:horse", horse)]), "TileEntities" => list([sign]) };
    let java = folder.path().join("java");
    let conversion = save_of(folder.path(), late(), &tagged_chunk(26, contents), &[]).convert(&java).unwrap();
    assert_eq!(conversion.opens_in, Game::java(1, 12, 2));
    let root = chunk_root(&java);
    for (path, expected) in [
        ("DataVersion", Tag::Int(1343)),
        ("Level/Entities/0/UUIDMost", Tag::Long(-1)),
        ("Level/Entities/0/UUIDLeast", Tag::Long(2)),
        ("Level/Entities/0/OwnerUUID", "01234567-89ab-cdef-0011-223344556677".into()),
        ("Level/Entities/0/Attributes/0/Name", "generic.movementSpeed".into()),
        ("Level/Entities/0/Attributes/0/Modifiers/0/Name", "Console modifier".into()),
        ("Level/Entities/0/Passengers/0/id", "minecraft:zombie".into()),
        ("Level/TileEntities/0/Text1", r#"{"text":"My \"home\""}"#.into()),
        ("Level/TileEntities/1/color", Tag::Int(14)),
    ] {
        assert_eq!(at(&root, path), expected, "{path}");
    }
}

#[test]
fn a_chunk_that_an_older_update_saved_is_left_for_java_to_upgrade() {
    for (item, id, version) in [(stack("minecraft:apple"), "Chest", Some(510)), (stack(260_i16), "Chest", None)] {
        let folder = tempfile::tempdir().unwrap();
        let chest = compound! { "id" => id, "x" => 16, "y" => 0, "z" => 0, "Items" => list([item]) };
        let chunk = tagged_chunk(54, compound! { "TileEntities" => list([chest]) });
        save_of(folder.path(), late(), &chunk, &[]).convert(&folder.path().join("java")).unwrap();
        assert_eq!(chunk_root(&folder.path().join("java")).get("DataVersion"), version.map(Tag::Int).as_ref());
    }
}

#[test]
fn the_first_player_carries_on_and_maps_keep_their_numbers() {
    let (folder, map) = (tempfile::tempdir().unwrap(), compound! { "data" => compound! { "colors" => vec![4_u8; 9] } });
    let player = |level: i32| compound! { "XpLevel" => level, "Inventory" => list([stack("minecraft:elytra")]) };
    let mut host = player(30);
    host.insert("UUID".to_owned(), OWNER.into());
    let more = [
        ("players/9.dat", nbt::write(&host)),
        ("players/2.dat", nbt::write(&player(2))),
        ("data/map_7.dat", nbt::write(&map)),
        ("data/largeMapDataMappings.dat", vec![1, 2, 3]),
    ];
    let mut tags = late();
    tags.extend(compound! {
        "generatorName" => "flat", "generatorOptions" => vec![5_u8, 0, 0, 2, 0, 7, 0, 1, 0, 3, 0, 2, 0],
        "DimensionData" => compound! { "The End" => compound! { "DragonFight" => compound! { "DragonUUID" => OWNER } } },
    });
    let (save, java) = (save_of(folder.path(), tags, &chunk(11), &more), folder.path().join("java"));
    let conversion = save.convert(&java).unwrap();
    assert_eq!((conversion.players, conversion.maps, conversion.left_out.len()), (2, 1, 1));

    let level = dat(java.join("level.dat"));
    assert_eq!(at(&level, "Data/Player/XpLevel"), Tag::Int(30));
    assert_eq!(at(&level, "Data/Version/Name"), "1.12.2".into());
    assert_eq!(at(&level, "Data/generatorOptions"), "2;1x7:0,2x3:0;1;".into());
    assert_eq!(at(&level, "Data/DimensionData/1/DragonFight/DragonUUIDLeast"), Tag::Long(0x0011_2233_4455_6677));
    assert_eq!(dat(java.join("playerdata/01234567-89ab-cdef-0011-223344556677.dat"))["XpLevel"], Tag::Int(30));
    assert_eq!(fs::read_dir(java.join("playerdata")).unwrap().count(), 2);
    assert_eq!(dat(java.join("data/map_7.dat")), map);
    assert_eq!(fs::read(java.join("data/idcounts.dat")).unwrap(), nbt::write(&compound! { "map" => 7_i16 }));
    let copy = Save::open(&java).unwrap();
    assert_eq!((copy.saved_by(), copy.platform()), (Game::console(54), Some(Platform::WiiU)));
}

#[test]
fn an_old_save_goes_to_the_release_that_has_its_blocks() {
    for (id, release) in [(20, Game::java(1, 6, 4)), (95, Game::java(1, 12, 2))] {
        let folder = tempfile::tempdir().unwrap();
        let save = save_of(folder.path(), Compound::new(), &tagged_chunk(id, Compound::new()), &[]);
        assert_eq!(save.convert(&folder.path().join("java")).unwrap().opens_in, release);
        assert_eq!(Save::open(folder.path().join("java")).unwrap().saved_by(), Game::CONSOLE);
    }
}

#[test]
fn what_java_lacks_is_named_and_refused_unless_it_is_to_be_skipped() {
    let (folder, armour) = (tempfile::tempdir().unwrap(), stack("minecraft:leather_horse_armor"));
    let mobs =
        list([mob("minecraft:horse", compound! { "ArmorItem" => armour }), mob("minecraft:cod", Compound::new())]);
    let save = save_of(folder.path(), late(), &tagged_chunk(253, compound! { "Entities" => mobs }), &[]);
    let java = folder.path().join("java");
    let error = save.convert(&java).unwrap_err().to_string();
    let named = "the block 253, the entity minecraft:cod, the item minecraft:leather_horse_armor";
    assert!(error.contains(named) && !java.exists(), "{error}");
    let save = save.skip_damaged();
    save.convert(&java).unwrap();
    assert!(save.skipped()[0].contains(named));
}

#[test]
fn a_structure_keeps_the_pieces_that_the_console_has_kept() {
    let folder = tempfile::tempdir().unwrap();
    let save = save_of(folder.path(), late(), &chunk(11), &[("data/StrongHold.dat", structure_file(start()))]);
    let whole = |stored: &StructureRecord| {
        let mut kept = stored.pieces[0].clone();
        kept.tags.insert("Source".to_owned(), true.into());
        let flooded = PieceRecord { bounds: kept.bounds.offset(0, 9, 0), ..kept.clone() };
        Some(StructureRecord { pieces: vec![kept, flooded], ..stored.clone() })
    };
    save.convert_with(&folder.path().join("java"), &whole).unwrap();
    let records = Save::open(folder.path().join("java")).unwrap().structures().unwrap();
    assert_eq!((records.len(), records[0].pieces.len()), (1, 1));
    assert_eq!(records[0].pieces[0].tags["Source"], Tag::Byte(1));
    assert_eq!(save.convert(&folder.path().join("bare")).unwrap().left_out, [Path::new("data/Stronghold.dat")]);
}

#[test]
fn the_nameless_pieces_of_a_new_village_are_found_by_their_boxes() {
    let numbers = |numbers: &[i32]| -> Vec<u8> { numbers.iter().flat_map(|number| number.to_be_bytes()).collect() };
    let boxes = [[80, 64, -32, 88, 70, -24], [90, 66, -20, 89, 66, -21]];
    let own = [numbers(&[80, 64, -32, 0, 1]), b"\0\x0evillage/plains".to_vec()].concat();
    let pieces = boxes.map(|bounds| [&[0, 0][..], &numbers(&bounds), &numbers(&[-1, 7]), &own].concat()).concat();
    let start = [&[0, 0, 0, 6, 0, 0][..], &numbers(&[5, -2, 80, 64, -32, 90, 70, -20, 2]), &pieces, &[0; 99]].concat();
    let folder = tempfile::tempdir().unwrap();
    let save = save_of(folder.path(), late(), &chunk(13), &[("data/Village.dat", structure_file(start))]);
    assert_eq!(save.structures().unwrap()[0].pieces.iter().map(|it| it.bounds.to_array()).collect::<Vec<_>>(), boxes);
}

#[test]
fn a_converted_save_takes_more_land() {
    let folder = tempfile::tempdir().unwrap();
    let java = folder.path().join("java");
    save_of(folder.path(), late(), &tagged_chunk(1, Compound::new()), &[]).convert(&java).unwrap();
    SessionLock::probe(&Save::open(&java).unwrap()).unwrap();
}
