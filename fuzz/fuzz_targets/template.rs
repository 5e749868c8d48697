//! Templates and chest loot tables, up to the blocks and the items that they give.
#![no_main]

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use worldloom_fuzz::{raw_or_changed, text_from};
use worldloom_gamedata::{Assets, Pack, Pose, Rotation};
use worldloom_model::{BlockPos, Game, StoredLoot, Tag, compound};

const TABLE: &str = r#"{"pools": [{"rolls": {"min": 2, "max": 6}, "entries": [{"type": "empty", "weight": 5},
    {"type": "item", "name": "minecraft:dye", "functions": [{"function": "set_data", "data": 4},
        {"function": "set_count", "count": 9}]},
    {"type": "item", "name": "minecraft:book", "functions": [{"function": "enchant_with_levels", "levels": 30}]}]}]}"#;

fn sample_template() -> Vec<u8> {
    let whole = |numbers: [i32; 3]| numbers.map(Tag::from).to_vec();
    let properties = compound! { "facing" => "east", "half" => "top" };
    let palette: Tag = compound! { "Name" => "minecraft:oak_stairs", "Properties" => properties }.into();
    let block: Tag =
        compound! { "pos" => whole([1, 0, 2]), "state" => 0, "nbt" => compound! { "id" => "Chest" } }.into();
    let place = vec![Tag::Double(0.5); 3];
    let entity: Tag =
        compound! { "pos" => place, "blockPos" => whole([0; 3]), "nbt" => compound! { "id" => "Pig" } }.into();
    let root = compound! { "size" => whole([2, 1, 3]), "palette" => vec![palette], "blocks" => vec![block], "entities" => vec![entity] };
    worldloom_save::nbt::write(&root)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut packed = GzEncoder::new(Vec::new(), Compression::none());
    packed.write_all(&raw_or_changed(&sample_template(), input)).unwrap();
    let assets =
        |path: &str, bytes| Assets::new(&Pack::from_files("jar", [(format!("assets/minecraft/{path}"), bytes)])?);
    if let Ok(template) = assets("structures/hut.nbt", packed.finish().unwrap()).unwrap().template("hut") {
        let pose = Pose::new(BlockPos::default(), Rotation::Clockwise90);
        assert!(template.placed(pose).all(|(pos, ..)| pose.bounds(template.size).contains(pos)));
    }
    if let Ok(jar) = assets("loot_tables/chests/hut.json", text_from(TABLE, input).into_bytes()) {
        assert!(jar.roll(Game::java(1, 12, 2), &StoredLoot::of_chest("hut", 1), 27).unwrap().len() <= 27);
    }
});
