//! A console's file, at each of its layers: the wrapper, the archive, a region, a chunk's runs, a chunk and a structure.
#![no_main]

#[path = "../../crates/save/tests/save/console_files.rs"]
mod console_files;

use console_files::{archive, chunk, level, region, runs, wrapped, zero_runs, zlib};
use worldloom_fuzz::raw_or_changed;
use worldloom_model::{Compound, Dimension, compound};
use worldloom_save::Save;
use worldloom_save::nbt::{self, Endian};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [layer, packing, input @ ..] = input else { return };
    let change = |at: u8, sound: Vec<u8>| if layer % 6 == at { raw_or_changed(&sound, input) } else { sound };
    let endian = if packing % 3 == 0 { Endian::Big } else { Endian::Little };
    let coded = change(1, runs(&change(0, chunk(9))));
    let start = change(5, [&[0, 0, 0, 3, 0, 6][..], b"Temple", &[0; 36]].concat());
    let starts = nbt::write(&compound! { "data" => compound! { "Features" => compound! { "[0,0]" => start } } });
    let region = change(2, region(endian, &coded));
    let files = [("level.dat", level(Compound::new())), ("r.0.0.mcr", region), ("data/Temple.dat", starts)];
    let file = wrapped(endian, &change(3, archive(endian, &files)), if packing % 3 == 2 { zero_runs } else { zlib });

    let path = std::env::temp_dir().join(format!("worldloom-fuzz-{}", std::process::id()));
    std::fs::write(&path, change(4, file)).unwrap();
    if let Ok(save) = Save::open(&path) {
        _ = save.structures();
        _ = save.skip_damaged().chunks(Dimension::Overworld);
    }
    std::fs::remove_file(path).unwrap();
});
