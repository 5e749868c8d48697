//! NBT in both byte orders, and `level.dat` on top of it.
#![no_main]

use worldloom_fuzz::raw_or_changed;
use worldloom_model::{BlockPos, Game, WorldOptions, compound};
use worldloom_save::LevelData;
use worldloom_save::nbt::{self, Endian};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let level = LevelData::new("World", WorldOptions::new(Game::java(1, 6, 4), 1), BlockPos::default());
    let mut sample = level.to_tags(0);
    if let Some(worldloom_model::Tag::Compound(data)) = sample.get_mut("Data") {
        data.remove("LastPlayed");
        // Half of the inputs start from a late console's superflat world, whose settings are bytes.
        if input.len() % 2 == 1 {
            let settings = vec![5_u8, 0, 1, b'A', 1, 0, 7, 0, 1, 2, 0x20, 1, 1, 32, 0x10, 1, 0, 1];
            data.extend(compound! { "XZSize" => 54, "generatorName" => "flat", "generatorOptions" => settings });
        }
    }
    let bytes = raw_or_changed(&nbt::write(&sample), input);
    for root in [Endian::Big, Endian::Little].into_iter().filter_map(|endian| nbt::read(&bytes, endian).ok()) {
        let written = nbt::write(&root);
        let again = nbt::read(&written, Endian::Big).expect("what we write reads back");
        assert!(nbt::write(&again) == written);
        _ = LevelData::from_tags(&root);
    }
});
