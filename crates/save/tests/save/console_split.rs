//! The saves of the Switch, the PS4 and the Xbox One, whose regions lie in files of their own.

use std::fs;
use std::path::Path;

use worldloom_model::{ChunkPos, Compound, Dimension, Platform};
use worldloom_save::Save;
use worldloom_save::nbt::Endian;

use crate::console_files::*;

fn write(folder: &Path, name: &str, bytes: &[u8]) {
    fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    fs::write(folder.join(name), bytes).unwrap();
}

fn main_file() -> Vec<u8> {
    let files = [("level.dat", level(Compound::new())), ("entities.dat", entity_file(&[[9, 9], [-15, 16]]))];
    wrapped(Endian::Little, &archive(Endian::Little, &files), zlib)
}

/// The file of a quarter whose only chunk is (`x`, `z`), which must be the second of its first row.
fn quarter_with(x: i32, z: i32) -> Vec<u8> {
    let mut chunk = chunk(11);
    chunk[2..10].copy_from_slice(&[x, z].map(i32::to_be_bytes).concat());
    quarter(&region(Endian::Little, &zlib(&runs(&chunk))))
}

fn positions(save: &Save, dimension: Dimension) -> Vec<(i32, i32)> {
    save.chunks(dimension).unwrap().keys().map(|pos| (pos.x, pos.z)).collect()
}

#[test]
fn quarters_join_into_regions_and_chunks_get_their_mobs() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "2310.dat", &main_file());
    let alone = Save::open(folder.path().join("2310.dat")).unwrap();
    assert!(alone.check_chunks().unwrap_err().to_string().contains("none was found"));

    write(folder.path(), "2310.sub/GAMEDATA_0000ff01", &quarter_with(-15, 16));
    write(folder.path(), "2310.sub/GAMEDATA_0000FE01", &quarter_with(-31, 16));
    write(folder.path(), "2310.sub/GAMEDATA_00020000", &quarter_with(1, 0));
    let save = Save::open(folder.path()).unwrap();
    assert_eq!((save.platform(), save.check_chunks().is_ok()), (Some(Platform::Switch), true));
    assert_eq!(positions(&save, Dimension::Overworld), [(-31, 16), (-15, 16)]);
    assert_eq!(positions(&save, Dimension::End), [(1, 0)]);
    let chunks = save.chunks(Dimension::Overworld).unwrap();
    assert_eq!([-31, -15].map(|x| chunks[&ChunkPos::new(x, 16)].entities.len()), [0, 1]);

    let java = folder.path().join("java");
    assert!(save.convert(&java).unwrap_err().to_string().contains("the missing file GAMEDATA_00000000"));
    write(folder.path(), "2310.sub/GAMEDATA_00000000", &quarter_with(1, 0));
    Save::open(folder.path().join("2310.dat")).unwrap().convert(&java).unwrap();
    assert_eq!(
        Save::open(&java).unwrap().chunks(Dimension::Overworld).unwrap()[&ChunkPos::new(-15, 16)].entities.len(),
        1
    );
    let part = Save::open(folder.path().join("2310.sub/GAMEDATA_00020000")).unwrap_err();
    assert!(part.to_string().contains("name the main file"), "{part}");
}

#[test]
fn damage_names_its_quarter_and_spares_the_others() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "GAMEDATA", &main_file());
    write(folder.path(), "GAMEDATA_00000000", &quarter_with(1, 0));
    for (file, expected) in [
        (quarter_with(17, 0)[..40].to_vec(), "GAMEDATA_00000100 is damaged: it cannot be unpacked"),
        (vec![0xff; 9], "GAMEDATA_00000100 is damaged: it comes to more than the limit of 64 MiB"),
        (quarter_with(5, 5), "GAMEDATA_00000100: chunk (17, 0) is damaged"),
    ] {
        write(folder.path(), "GAMEDATA_00000100", &file);
        let save = Save::open(folder.path()).unwrap();
        let error = save.chunks(Dimension::Overworld).unwrap_err().to_string();
        assert!(error.contains(expected) && error.contains("--skip-damaged"), "{error}");
        assert_eq!(positions(&save.skip_damaged(), Dimension::Overworld), [(1, 0)]);
    }
}

#[test]
fn a_ps4s_other_folders_count_only_where_they_can_be_no_other_worlds() {
    let folder = tempfile::tempdir().unwrap();
    let found = || positions(&Save::open(folder.path().join("2/savedata0")).unwrap(), Dimension::Overworld);
    write(folder.path(), "2/savedata0/GAMEDATA", &main_file());
    write(folder.path(), "1/savedata0/GAMEDATA_00000000", &quarter_with(1, 0));
    assert_eq!(found(), [(1, 0)]);
    write(folder.path(), "3/savedata0/GAMEDATA", &main_file());
    assert_eq!(found(), []);
}
