//! Several files change as one, whenever the editor is cut off.

use std::fs;
use std::path::Path;

use worldloom_model::*;
use worldloom_save::*;

use crate::opening::write_save;

const NEW: [ChunkPos; 2] = [ChunkPos::new(1, 0), ChunkPos::new(40, 0)];

fn open(save: &Save) -> SaveEditor<'_> {
    SaveEditor::open(save, SessionLock::probe(save).unwrap()).unwrap()
}

fn staged(save: &Save) -> SaveEditor<'_> {
    let (editor, encoder) = (open(save), ChunkEncoder::new(Game::java(1, 6, 4), Format::Anvil, Dimension::Overworld));
    for pos in NEW {
        let mut region = save.region(Dimension::Overworld, pos.region()).unwrap();
        region.insert(pos, &encoder.encode(&Chunk::new(pos))).unwrap();
        editor.stage_region(Dimension::Overworld, &region).unwrap();
    }
    editor
}

fn new_save(folder: &Path) -> Save {
    write_save(folder, 1, Dimension::Overworld);
    Save::open(folder).unwrap()
}

/// How many chunks it has, and how many files in its folder of regions.
fn contents(save: &Save) -> (usize, usize) {
    (save.chunks(Dimension::Overworld).unwrap().len(), fs::read_dir(save.folder().join("region")).unwrap().count())
}

/// Leaves the save as a kill does right after the mark is set.
fn cut_off_in_commit(save: &Save) {
    let editor = staged(save);
    fs::write(save.folder().join("worldloom-commit"), "").unwrap();
    drop(editor);
    assert!(save.is_half_committed() && contents(save) == (1, 3));
}

#[test]
fn nothing_changes_before_the_commit() {
    let folder = tempfile::tempdir().unwrap();
    let save = new_save(folder.path());
    drop(staged(&save));
    assert_eq!(contents(&save), (1, 1));
    staged(&save).commit().unwrap();
    assert_eq!((contents(&save), save.is_half_committed()), ((3, 2), false));
}

#[test]
fn the_next_editor_completes_a_commit() {
    let folder = tempfile::tempdir().unwrap();
    let save = new_save(folder.path());
    cut_off_in_commit(&save);
    drop(open(&save));
    assert_eq!((contents(&save), save.is_half_committed()), ((3, 2), false));
}

#[test]
fn but_not_over_what_a_game_has_saved_since() {
    let folder = tempfile::tempdir().unwrap();
    let save = new_save(folder.path());
    cut_off_in_commit(&save);
    let path = folder.path().join("region/r.0.0.mca");
    let played = [fs::read(&path).unwrap(), vec![1; 4096]].concat();
    fs::write(&path, &played).unwrap();
    drop(open(&save));
    assert!(contents(&save) == (1, 1) && fs::read(&path).unwrap() == played);
}

#[test]
fn a_game_that_opens_the_world_stops_the_editor() {
    let folder = tempfile::tempdir().unwrap();
    let save = new_save(folder.path());
    let editor = staged(&save);
    assert!(matches!(SessionLock::probe(&save), Err(SaveError::Locked { .. })));
    if cfg!(unix) {
        assert_eq!(fs::read(folder.path().join("session.lock")).unwrap().len(), 8);
        fs::write(folder.path().join("session.lock"), 5_i64.to_be_bytes()).unwrap();
        assert!(matches!(editor.commit(), Err(SaveError::Disturbed { .. })));
        assert_eq!(contents(&save), (1, 1));
    }
}

/// Java's lock is a POSIX one, which a process loses when it closes any handle of the file.
#[cfg(target_os = "linux")]
#[test]
fn javas_lock_is_held_from_the_probe_to_the_commit() {
    let folder = tempfile::tempdir().unwrap();
    let save = new_save(folder.path());
    let path = folder.path().join("session.lock");
    fs::write(&path, "☃").unwrap();
    let inode = std::os::unix::fs::MetadataExt::ino(&fs::metadata(&path).unwrap());
    let is_held = || {
        let is_ours = |line: &str| line.contains("POSIX") && line.contains(&format!(":{inode} "));
        fs::read_to_string("/proc/locks").unwrap().lines().any(is_ours)
    };
    let lock = SessionLock::probe(&save).unwrap();
    assert!(is_held());
    drop(lock);
    let editor = staged(&save);
    assert!(is_held());
    editor.commit().unwrap();
    assert!(!is_held());
}

#[test]
fn two_writers_of_one_file_leave_one_whole_file() {
    use std::io::Write;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.png");
    let [mut first, mut second] = [(); 2].map(|()| AtomicFile::create(&path).unwrap());
    first.write_all(b"the first, longer").unwrap();
    second.write_all(b"the second").unwrap();
    second.commit().unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"the second");
    first.commit().unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"the first, longer");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
