//! `generate --into` and the files of a save: formats, links, owners, and what an interruption leaves.

use std::fs;
use std::io::Read;

use worldloom_model::{ChunkPos, compound};
use worldloom_save::{StoredChunk, nbt};

use crate::support::Sandbox;
use crate::worlds::assert_same_land;

const SMALL: &str = "--area 4144,4176,16,16";
const INTO: &str = "generate --into old --area 4144,4176,48,16";
const REGION: &str = "old/region/r.8.8.mca";

fn old_save(options: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("generate --seed 7 {options} {SMALL} -o old")).ok();
    sandbox
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, words: &str) {
    let before = sandbox.files("");
    sandbox.run(&format!("{INTO} --dry-run")).refused(words);
    sandbox.run(INTO).refused(words);
    assert!(sandbox.files("") == before);
}

#[test]
fn regions_of_the_other_format_are_refused() {
    let sandbox = old_save("--game java-1.1");
    sandbox.run(&format!("generate --seed 7 --game java-1.1 --format anvil {SMALL} -o anvil")).ok();
    let mcregion_level = sandbox.read("old/level.dat");
    sandbox.write("old/level.dat", sandbox.read("anvil/level.dat"));
    assert_refused(&sandbox, "r.8.8.mcr is a McRegion region");

    // The game leaves the old files beside those that it has converted.
    sandbox.write(REGION, sandbox.read("anvil/region/r.8.8.mca"));
    sandbox.run(&format!("{INTO} --dry-run")).ok();

    sandbox.write("old/level.dat", mcregion_level);
    fs::remove_file(sandbox.path("old/region/r.8.8.mcr")).unwrap();
    assert_refused(&sandbox, "r.8.8.mca is an Anvil region");
}

#[test]
fn a_blank_header_is_no_hole() {
    let sandbox = old_save("--game java-1.6");
    let mut region = sandbox.read(REGION);
    region[..4096].fill(0);
    sandbox.write(REGION, &region);
    assert_refused(&sandbox, "its header is blank");
    sandbox.run(&format!("{INTO} --skip-damaged")).ok().says("skipped");
    assert!(sandbox.read(REGION) == region);
}

#[test]
fn a_read_only_region_is_refused() {
    let sandbox = old_save("--game java-1.6");
    let mut permissions = fs::metadata(sandbox.path(REGION)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path(REGION), permissions).unwrap();
    assert_refused(&sandbox, "r.8.8.mca is read-only");
}

#[test]
fn strings_keep_their_bytes_whatever_they_are() {
    let sandbox = old_save("--game java-1.6");
    let rim = *sandbox.chunks("old").keys().rfind(|pos: &&ChunkPos| pos.z == 261).unwrap();
    sandbox.retag("old", rim, compound! { "Text" => "@@@@@@@@@@" });
    // Half a surrogate pair, Latin-1, a bare zero, and an emoji in plain UTF-8.
    let odd = b"\xed\xa0\xbd\xe9\x00\xf0\x9f\x8c\xb3!";
    let mut stored = sandbox.stored("old").remove(&rim).unwrap();
    let mut bytes = nbt::write(&stored.tags().unwrap());
    let at = bytes.windows(10).position(|part| part == b"@@@@@@@@@@").unwrap();
    bytes[at..at + 10].copy_from_slice(odd);
    stored = StoredChunk { compression: 3, bytes, ..stored };
    sandbox.put("old", rim, &stored);

    sandbox.run(INTO).ok();
    let mut rewritten = Vec::new();
    flate2::read::ZlibDecoder::new(&sandbox.stored("old")[&rim].bytes[..]).read_to_end(&mut rewritten).unwrap();
    assert!(rewritten.windows(16).any(|part| part == [b"Text\x00\x0a", &odd[..]].concat()));
}

#[test]
fn an_interrupted_world_that_was_played_gets_only_the_land_that_it_lacks() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --game java-1.6 --seed 7 --area 4064,4176,64,16 -o whole").ok();
    sandbox.copy("whole", "old");
    fs::remove_file(sandbox.path(REGION)).unwrap();
    sandbox.write("old/worldloom-unfinished", "");
    sandbox.write("old/session.lock", [0; 8]);
    sandbox.run("generate --into old").ok().says("interrupted");
    assert_eq!(sandbox.chunks("old").len(), sandbox.chunks("whole").len());
    assert_same_land(&sandbox.chunks("old"), &sandbox.chunks("whole"));
    assert!(!sandbox.path("old/worldloom-unfinished").exists());
}

#[test]
fn an_interrupted_conversion_is_sent_back_to_convert() {
    let sandbox = old_save("--game java-1.6");
    sandbox.forget_recipe("old");
    sandbox.write("old/worldloom-unfinished", "");
    assert_refused(&sandbox, "`worldloom convert` that began it");
    fs::remove_file(sandbox.path("old/level.dat")).unwrap();
    assert_refused(&sandbox, "`worldloom convert` that began it");
    sandbox.run(&format!("generate --seed 7 --game java-1.6 {SMALL} -o old")).refused("unfinished conversion");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::*;

    #[test]
    fn a_linked_region_is_replaced_where_it_lies() {
        let sandbox = old_save("--game java-1.6");
        let before = sandbox.chunks("old").len();
        fs::create_dir(sandbox.path("disk")).unwrap();
        fs::rename(sandbox.path(REGION), sandbox.path("disk/unmounted")).unwrap();
        symlink("../../disk/kept", sandbox.path(REGION)).unwrap();
        sandbox.run(INTO).refused("a link that leads nowhere");

        fs::rename(sandbox.path("disk/unmounted"), sandbox.path("disk/kept")).unwrap();
        sandbox.run(INTO).ok();
        assert!(sandbox.path(REGION).is_symlink() && sandbox.chunks("old").len() > before);
        assert_eq!(sandbox.files("disk").len(), 1);
    }

    #[test]
    fn a_region_with_a_hard_link_is_refused() {
        let sandbox = old_save("--game java-1.6");
        fs::hard_link(sandbox.path(REGION), sandbox.path("backup")).unwrap();
        assert_refused(&sandbox, "hard link");
    }

    /// Only root can give files away, so for any other user this checks the permissions alone.
    #[test]
    fn old_and_new_files_belong_to_the_saves_owner() {
        let sandbox = old_save("--game java-1.6");
        let all = || {
            let files = sandbox.files("old").into_keys().map(|file| sandbox.path("old").join(file));
            files.flat_map(|file| [file.parent().unwrap().to_owned(), file]).collect::<Vec<_>>()
        };
        all().iter().for_each(|path| _ = chown(path, Some(4321), Some(4321)));
        fs::set_permissions(sandbox.path(REGION), fs::Permissions::from_mode(0o660)).unwrap();
        sandbox.run("generate --into old --area 4112,4176,48,16 --dimension overworld,nether").ok();

        let owner = |path: &std::path::Path| fs::metadata(path).map(|about| (about.uid(), about.gid())).unwrap();
        assert!(sandbox.path("old/DIM-1/region/r.8.8.mca").exists());
        assert_eq!(all().iter().find(|path| owner(path) != owner(&sandbox.path("old"))), None);
        assert_eq!(fs::metadata(sandbox.path(REGION)).unwrap().mode() & 0o777, 0o660);
    }
}
