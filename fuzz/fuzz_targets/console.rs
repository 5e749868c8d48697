//! Every console's save, at each of its layers: an STFS package, the wrapper, the archive, a split save's quarter and
//! entities, a region, a chunk's compression and runs, a chunk of each version, and a structure.
#![no_main]

#[path = "../../crates/save/tests/save/console_files.rs"]
mod console_files;

use std::fs;

use console_files::*;
use worldloom_fuzz::raw_or_changed;
use worldloom_model::{Compound, Dimension};
use worldloom_save::Save;
use worldloom_save::nbt::Endian;

#[derive(Clone, Copy, PartialEq)]
enum Console {
    WiiU,
    Vita,
    Ps3,
    Xbox360,
    Xbox360Package,
    Ps4,
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    use Console::*;
    let [layer, console, version, input @ ..] = input else { return };
    let change = |at: u8, sound: Vec<u8>| if layer % 11 == at { raw_or_changed(&sound, input) } else { sound };
    let console = [WiiU, Vita, Ps3, Xbox360, Xbox360Package, Ps4][usize::from(console % 6)];
    let endian = if matches!(console, Vita | Ps4) { Endian::Little } else { Endian::Big };
    let pack = match console {
        Ps3 => deflate,
        Xbox360 | Xbox360Package => lzx,
        _ => zlib,
    };
    let folder = std::env::temp_dir().join(format!("worldloom-fuzz-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();

    let coded = change(1, runs(&change(0, chunk(8 + u16::from(version % 6)))));
    let region = change(3, region(endian, &change(2, pack(&coded))));
    let mut files =
        vec![("level.dat", level(Compound::new())), ("data/Temple.dat", structure_file(change(4, start())))];
    if console == Ps4 {
        files.push(("entities.dat", change(5, entity_file(&[[0, 0], [1, 0]]))));
        fs::write(folder.join("GAMEDATA_00000000"), change(6, quarter(&region))).unwrap();
    } else {
        files.push(("r.0.0.mcr", region));
    }
    let archive = change(7, archive(endian, &files));
    let mut file = match console {
        Vita => wrapped(endian, &archive, zero_runs),
        Xbox360 | Xbox360Package => xbox_file(&archive),
        _ => wrapped(endian, &archive, pack),
    };
    file = change(8, file);
    if console == Xbox360Package {
        let directory = change(9, directory("savegame.dat", file.len()));
        file = change(10, package(&directory, &file, 1 + usize::from(version % 2)));
    }
    fs::write(folder.join("GAMEDATA"), file).unwrap();
    if let Ok(save) = Save::open(folder.join("GAMEDATA")) {
        _ = save.structures();
        let save = save.skip_damaged();
        _ = save.chunks(Dimension::Overworld);
        _ = save.convert_with(&folder.join("java"), &|start| Some(start.clone()));
    }
    fs::remove_dir_all(folder).unwrap();
});
