//! A save gives its own world, or a refusal.

use std::fs;

use serde_json::{Value, json};
use worldloom_model::{Compound, Tag, compound};
use worldloom_save::nbt;

use crate::data_packs::{write_glades, write_plateau};
use crate::support::{Run, Sandbox};

const INFO: &str = "info --save world --radius 16 --json";

fn with(mut tags: Compound, more: Compound) -> Compound {
    tags.extend(more);
    tags
}

fn texts(texts: &[&str]) -> Vec<Tag> {
    texts.iter().map(|text| Tag::from(*text)).collect()
}

fn java(data: Compound) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("world/level.dat", nbt::write(&compound! { "Data" => data }));
    sandbox
}

/// The tags of Java 1.6 and 1.7.
fn old(more: Compound) -> Compound {
    let rules = compound! { "naturalRegeneration" => "true" };
    with(compound! { "version" => 19133, "RandomSeed" => 404_i64, "GameRules" => rules }, more)
}

fn stating(name: &str, more: Compound) -> Compound {
    with(compound! { "Version" => compound! { "Name" => name }, "DataVersion" => 2845 }, more)
}

fn settings(dimension: &str, generator: Compound) -> Compound {
    let dimensions = compound! { format!("minecraft:{dimension}") => compound! { "generator" => generator } };
    compound! { "seed" => 404_i64, "dimensions" => dimensions }
}

fn modern(name: &str, dimension: &str, generator: Compound) -> Compound {
    stating(name, compound! { "WorldGenSettings" => settings(dimension, generator) })
}

fn with_packs(packs: &[&str]) -> Compound {
    let packs = compound! { "DataPacks" => compound! { "Enabled" => texts(packs) } };
    with(modern("1.21.4", "overworld", Compound::new()), packs)
}

/// A Bedrock save. Its tags are little-endian.
fn bedrock(release: [i32; 3], more: Compound) -> Sandbox {
    fn text(text: &str) -> Vec<u8> {
        [&(text.len() as u16).to_le_bytes(), text.as_bytes()].concat()
    }
    fn named((name, tag): (&String, &Tag)) -> Vec<u8> {
        let (kind, body) = match tag {
            Tag::String(own) => (8, text(own)),
            Tag::IntArray(ints) => {
                (9, [3, 3, 0, 0, 0].into_iter().chain(ints.iter().flat_map(|it| it.to_le_bytes())).collect())
            }
            Tag::Compound(tags) => (10, tags.iter().flat_map(named).chain([0]).collect()),
            number => (4, number.as_integer().unwrap().to_le_bytes().to_vec()),
        };
        [vec![kind], text(name), body].concat()
    }
    let tags = with(compound! { "lastOpenedWithVersion" => release.to_vec(), "RandomSeed" => 4_000_000_000_i64 }, more);
    let sandbox = Sandbox::new();
    sandbox.write("world/level.dat", [vec![10, 0, 0, 0, 0, 0, 0, 0], named((&String::new(), &tags.into()))].concat());
    sandbox
}

fn info(sandbox: &Sandbox) -> Value {
    sandbox.run(INFO).ok().json()
}

/// Asserts a refusal that holds `words`, and that `--game` does not lift.
#[track_caller]
fn unsupported(sandbox: &Sandbox, words: &str) -> Run {
    sandbox.run(&format!("{INFO} --game java-1.21")).refused(words);
    sandbox.run(INFO).refused(words).says("is unsupported").says("--seed")
}

#[test]
fn bedrock_is_believed_and_its_old_seeds_have_a_sign() {
    for (release, game, seed) in [
        ([1, 21, 80], "bedrock-1.21.80", "4000000000"),
        ([1, 18, 0], "bedrock-1.18.0", "-294967296"),
        ([1, 16, 200], "bedrock-1.16.200", "4000000000"),
    ] {
        let info =
            info(&bedrock(release, compound! { "BiomeOverride" => "minecraft:minecraft:", "baseGameVersion" => "*" }));
        assert_eq!([&info["game"], &info["seed"]], [game, seed]);
    }
    let upgraded = info(&bedrock([1, 19, 51], compound! { "WorldVersion" => 0 }));
    assert!(upgraded["save"]["notes"][0].as_str().unwrap().contains("before Bedrock 1.18"));
    let begun = |release: &str| {
        info(&bedrock([1, 21, 2], compound! { "InventoryVersion" => release }))["save"]["notes"].clone()
    };
    assert!(begun("1.19.81")[0].as_str().unwrap().contains("cherry groves, trail ruins, trial chambers"));
    assert!(begun("1.21.1").is_null());
    assert_eq!(
        bedrock([1, 16, 200], Compound::new()).run(&format!("{INFO} --game bedrock-1.21")).ok().json()["seed"],
        "-294967296"
    );
    assert_eq!(info(&bedrock([1, 20, 0], compound! { "Generator" => 2 }))["kinds"], json!(["slime_chunk", "spawn"]));
    bedrock([1, 27, 0], Compound::new()).run(INFO).refused("Bedrock 1.27.0");
}

#[test]
fn bedrocks_other_generators_are_refused() {
    unsupported(&bedrock([1, 2, 13], Compound::new()), "Bedrock 1.2.13").says("4000000000");
    unsupported(&bedrock([1, 17, 40], compound! { "experiments" => compound! { "caves_and_cliffs" => 1 } }), "cliffs");
    for (tags, words) in [
        (compound! { "Generator" => 0 }, "type Old"),
        (compound! { "Generator" => 5 }, "void"),
        (compound! { "BiomeOverride" => "minecraft:desert" }, "BiomeOverride desert"),
        (compound! { "baseGameVersion" => "1.16.0" }, "baseGameVersion 1.16.0"),
        (compound! { "experiments" => compound! { "next_major_update" => 1 } }, "next_major_update"),
    ] {
        unsupported(&bedrock([1, 19, 80], tags), words);
    }
}

#[test]
fn with_no_land_only_the_tags_count() {
    assert_eq!(info(&java(old(compound! { "BorderSize" => 6e7 })))["game"], "java-1.8.9");
    let lone = java(old(Compound::new()));
    lone.run(INFO).refused("--game java-1.6.4 or --game java-1.7.10");
    lone.run("generate --into world --radius 16").refused("does not tell its release");
    let chosen = lone.run(&format!("{INFO} --game java-1.7")).ok();
    assert_eq!(chosen.json()["game"], "java-1.7.10");
    assert!(!chosen.stderr().contains("its land"));
}

#[test]
fn a_release_that_we_lack_needs_naming() {
    for name in ["27.1", "26.1.3", "26w14a", "21w44a", "26.3-snapshot-9"] {
        let sandbox = java(modern(name, "overworld", Compound::new()));
        sandbox.run(INFO).refused(&format!("last saved by Java {name}"));
        sandbox.run(&format!("{INFO} --game java-26.3")).ok().says(name);
    }
    assert_eq!(info(&java(modern("1.21.5-rc1", "overworld", Compound::new())))["game"], "java-1.21.5");
}

#[test]
fn java_1_7_is_told_by_any_chunk_and_foreign_land_by_none() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --game java-1.6 --seed 404 --area 2000,2000,16,16 -o world").ok();
    sandbox.forget_recipe("world");
    let level = |tags| sandbox.write("world/level.dat", nbt::write(&compound! { "Data" => old(tags) }));
    level(compound! { "RandomSeed" => 1_i64 });
    sandbox.run(INFO).refused("land that its seed does not give");

    // Flat land is the same in 1.6, and the spawn's chunks are missing.
    fs::remove_dir_all(sandbox.path("world")).unwrap();
    sandbox.run("generate --game java-1.6 --type flat --seed 404 --area 2000,2000,16,16 -o world").ok();
    sandbox.forget_recipe("world");
    level(compound! { "generatorName" => "flat" });
    assert_eq!(info(&sandbox)["game"], "java-1.6.4");
    sandbox.stored("world").keys().for_each(|pos| sandbox.retag("world", *pos, compound! { "V" => 1_i8 }));
    assert_eq!(info(&sandbox)["game"], "java-1.7.10");
    level(compound! { "generatorName" => "default_1_1" });
    unsupported(&sandbox, "default_1_1");
}

#[test]
fn recorded_structures_tell_the_release_of_a_save_without_chunks() {
    let sandbox = Sandbox::new();
    let village = sandbox.run("locate village --game java-1.6 --seed 404 --limit 1 --json").ok().json();
    let center = format!("{},{}", village["x"], village["z"]);
    sandbox
        .run(&format!("generate --game java-1.6 --seed 404 --spawn 9000,0 --center {center} --radius 8 -o world"))
        .ok();
    sandbox.forget_recipe("world");
    fs::remove_dir_all(sandbox.path("world/region")).unwrap();
    sandbox.run(INFO).ok().says("java-1.6.4 by its tags and its structures");
}

#[test]
fn world_types_that_we_lack_are_refused_by_name() {
    for name in ["debug_all_block_states", "BIOMESOP", "buffet", "default_1_1"] {
        unsupported(&java(stating("1.12.2", old(compound! { "generatorName" => name }))), name);
    }
    let version_0 = compound! { "generatorName" => "default", "generatorVersion" => 0 };
    unsupported(&java(stating("1.12.2", old(version_0))), "default_1_1");
    unsupported(&java(stating("1.12.2", old(compound! { "generatorOptions" => r#"{"seaLevel":900}"# }))), "seaLevel");
    let custom = compound! { "generatorName" => "customized", "generatorOptions" => r#"{"seaLevel":90,"x":1}"# };
    assert_eq!(info(&java(stating("1.12.2", old(custom))))["preset"], r#"{"seaLevel":90}"#);
    assert_eq!(info(&java(old(compound! { "generatorName" => "amplified" })))["type"], "amplified");
}

#[test]
fn generators_that_we_lack_are_refused_by_name() {
    let source = |tags: Compound| compound! { "biome_source" => tags };
    let foreign = vec![Tag::from(compound! { "biome" => "terralith:yosemite" })];
    for (dimension, generator, words) in [
        ("overworld", compound! { "type" => "minecraft:debug" }, "generator minecraft:debug"),
        ("overworld", compound! { "settings" => Compound::new() }, "inline noise settings"),
        ("overworld", compound! { "settings" => "minecraft:caves" }, "minecraft:caves"),
        ("overworld", compound! { "seed" => 5_i64 }, "separate seed 5"),
        ("overworld", source(compound! { "type" => "minecraft:checkerboard" }), "checkerboard"),
        ("overworld", source(compound! { "type" => "byg:overworld" }), "byg:overworld"),
        ("overworld", source(compound! { "biomes" => foreign }), "biomes of terralith"),
        ("overworld", source(compound! { "legacy_biome_init_layer" => true }), "legacy_biome_init_layer"),
        ("overworld", source(compound! { "type" => "minecraft:fixed", "biome" => "byg:bog" }), "byg:bog"),
        ("the_nether", source(compound! { "type" => "minecraft:fixed" }), "minecraft:fixed in the nether"),
        ("the_end", compound! { "type" => "minecraft:flat" }, "minecraft:flat in the end"),
    ] {
        unsupported(&java(modern("1.18.2", dimension, generator)), words);
    }
}

#[test]
fn single_biome_worlds_open_from_1_13() {
    let fixed = compound! { "type" => "minecraft:fixed", "biome" => "minecraft:desert" };
    let listed =
        compound! { "type" => "minecraft:fixed", "options" => compound! { "biomes" => texts(&["minecraft:desert"]) } };
    let buffet =
        compound! { "generatorName" => "buffet", "generatorOptions" => compound! { "biome_source" => listed } };
    for data in [modern("1.20.1", "overworld", compound! { "biome_source" => fixed }), stating("1.14.4", old(buffet))] {
        assert_eq!(info(&java(data))["statistics"]["biome_percent"], json!({ "desert": 100.0 }));
    }
}

#[test]
fn a_data_pack_passes_only_if_it_is_seen_to_leave_generation_alone() {
    java(with_packs(&["vanilla", "file/bukkit", "paper", "trade_rebalance"])).run(INFO).ok();
    for pack in ["winter_drop", "mod:tectonic", "file/gone.zip", "file/.."] {
        unsupported(&java(with_packs(&["vanilla", pack])), pack);
    }
    for part in ["data/x/worldgen/noise", "data/minecraft/tags/worldgen/biome", "new/data/minecraft/dimension"] {
        let sandbox = java(with_packs(&["vanilla", "file/mine"]));
        sandbox.write("world/datapacks/mine/data/minecraft/recipe/cake.json", "{}");
        sandbox.run(INFO).ok();
        sandbox.write(&format!("world/datapacks/mine/{part}/a.json"), "{}");
        unsupported(&sandbox, "file/mine");
    }
}

#[test]
fn a_save_brings_its_own_data_packs_and_its_amplified_land() {
    let heights =
        |sandbox: &Sandbox, world: &str| sandbox.run(&format!("heights {world} --area 0,0,16,16")).ok().heights();
    let sandbox = java(with_packs(&["vanilla", "file/plateau"]));
    write_plateau(&sandbox, "world/datapacks/plateau");
    let seeded = "--game java-1.21.4 --seed 404";
    let own = heights(&sandbox, "--save world");
    assert_eq!(own, heights(&sandbox, &format!("{seeded} --data-pack world/datapacks/plateau")));
    assert_ne!(own, heights(&sandbox, seeded));
    sandbox.write("world/datapacks/plateau/data/minecraft/worldgen/density_function/overworld/offset.json", "[]");
    sandbox.run(INFO).refused("file/plateau/data/minecraft/worldgen/density_function/overworld/offset.json");

    let amplified = java(modern("1.21.4", "overworld", compound! { "settings" => "minecraft:amplified" }));
    assert_eq!(heights(&amplified, "--save world"), heights(&amplified, &format!("{seeded} --type amplified")));
}

#[test]
fn a_packs_dimension_overrules_the_stored_one() {
    let stored = modern("1.21.4", "overworld", compound! { "settings" => "test:land" });
    let sandbox = java(with(stored, compound! { "DataPacks" => compound! { "Enabled" => texts(&["file/glades"]) } }));
    write_plateau(&sandbox, "world/datapacks/glades");
    sandbox.run(INFO).refused("test:land");
    write_glades(&sandbox, "world/datapacks/glades");
    assert!(info(&sandbox)["statistics"]["biome_percent"]["test:glade"].is_number());
}

#[test]
fn paper_keeps_settings_in_each_dimension() {
    let sandbox = java(stating("26.1.2", compound! { "DataPacks" => Compound::new() }));
    sandbox.run(INFO).refused("holds no seed");
    let write = |dimension: &str, seed: i64| {
        let data = with(settings(dimension, Compound::new()), compound! { "seed" => seed });
        let path = format!("world/dimensions/minecraft/{dimension}/data/minecraft/world_gen_settings.dat");
        sandbox.write(&path, nbt::write(&compound! { "data" => data }));
    };
    write("overworld", 7);
    write("the_nether", 7);
    let info = info(&sandbox);
    assert_eq!([&info["game"], &info["seed"]], ["java-26.1.2", "7"]);
    write("the_nether", 8);
    unsupported(&sandbox, "seed 8 in the nether");
}

#[test]
fn a_superflat_save_has_the_structures_that_it_lists() {
    let layers =
        || compound! { "layers" => vec![Tag::from(compound! { "block" => "minecraft:tuff", "height" => 300 })] };
    let flat = |name, more| {
        modern(name, "overworld", compound! { "type" => "minecraft:flat", "settings" => with(layers(), more) })
    };
    let before_1_16 =
        |name, options: Tag| stating(name, old(compound! { "generatorName" => "flat", "generatorOptions" => options }));
    let structures = |tags: Compound| compound! { "structures" => tags };
    let villages = |salt: i32| {
        let grid = compound! { "spacing" => 32, "separation" => 8, "salt" => salt };
        structures(structures(compound! { "minecraft:village" => grid }))
    };
    for (data, kinds) in [
        (
            before_1_16("1.14.4", with(layers(), structures(compound! { "mineshaft" => Compound::new() })).into()),
            "mineshaft ",
        ),
        (flat("1.16.5", villages(10_387_312)), "village "),
        (flat("1.20.1", compound! { "structure_overrides" => texts(&[]) }), ""),
        (flat("1.20.1", compound! { "structure_overrides" => "minecraft:strongholds" }), "stronghold "),
    ] {
        let found: Vec<String> = serde_json::from_value(info(&java(data))["kinds"].clone()).unwrap();
        assert_eq!(found.join(" "), format!("{kinds}slime_chunk spawn"));
    }
    let with_blocks = info(&java(before_1_16("1.12.2", "3;minecraft:prismarine;1;lake".into())));
    assert_eq!(with_blocks["kinds"], json!(["slime_chunk", "spawner", "chest", "spawn"]));
    unsupported(&java(flat("1.16.5", villages(1))), "minecraft:village with a spacing of its own");
}

#[test]
fn a_late_consoles_tags_give_its_era() {
    let console = |more| java(with(compound! { "RandomSeed" => 404_i64, "XZSize" => 54, "BiomeScale" => 1 }, more));
    let last = info(&console(compound! { "DataVersion" => 1024 }));
    assert_eq!([&last["game"], &last["platform"]], ["console-late", "ps4"]);
    console(compound! { "DataVersion" => 922 }).run(INFO).refused("--game console-tu54 or --game console-tu69");
    console(Compound::new()).run(INFO).ok().says("console-tu31").says("wiiu is assumed");
}
