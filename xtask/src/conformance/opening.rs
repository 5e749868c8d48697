//! Through the command line, every real save gives its own world or a refusal that names the cause.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use worldloom_model::{Area, Biome, Platform};

use super::{Reference, Table};

/// The folders whose `index.json` lists saves.
const INDEXED: [&str; 7] =
    ["worlds", "worlds-fresh", "worlds-1.12", "modern", "console-worlds", "console-late", "console-late/containers"];

/// The saves that are refused, with words of the refusal.
const REFUSED: &[(&str, &[&str])] = &[
    ("level-dat/java-1.7-level-only", &["--game java-1.6", "--game java-1.7"]),
    ("level-dat/java-1.20.1-terralith", &["file/Terralith.zip", "biomes of terralith"]),
    ("level-dat/java-1.17.1-caves-and-cliffs-pack", &["file/CavesAndCliffsPreview.zip"]),
    ("level-dat/java-1.12.2-debug", &["debug_all_block_states"]),
    // These have no chunks, and only structures that both releases have.
    ("worlds/java-1.6-layout-h", &["--game java-1.6", "--game java-1.7"]),
    ("worlds/java-1.6-layout-i", &["--game java-1.6", "--game java-1.7"]),
    ("worlds/java-1.6-layout-j", &["--game java-1.6", "--game java-1.7"]),
];

/// The games that an index does not name, as where it gives a console's era in words.
#[rustfmt::skip]
const GAMES: &[(&str, &[&str])] = &[
    // Beta 1.5 and 1.7 give every block of the first alike. The second is from the Xbox 360's Beta era.
    ("beta-1.7.3", &["beta-1.5-a", "xbox360-prerelease"]),
    ("console", &["vita-tutorial"]),
    ("console-tu46", &["wiiu-v10"]),
    // The first is a copy of `wiiu-v10` that has lost its DataVersion. Only its End is older.
    ("console-tu54", &[
        "wiiu-old-end", "switch-late-edge", "switch-late-spikes", "switch-small", "switch-classic", "switch-medium-a",
        "switch-medium-b", "ps3-classic", "xboxone-large", "ps3", "switch-v11", "xboxone-v11", "switch-nbt",
    ]),
    // The early land belongs to the same save as the Aquatic, and has been stored again since.
    ("console-tu69", &["wiiu-early", "wiiu-aquatic", "wiiu-end", "vita-end", "wiiu-v12", "vita-v12"]),
    ("console-late", &["ps4-large", "ps4-v13-flat", "ps4-v13-sea"]),
];

/// What `info --json` must say of the saves that no index lists.
fn unindexed() -> Vec<(&'static str, Value)> {
    let world = |game: &str, seed: i64| json!({ "game": game, "seed": seed.to_string(), "type": "default" });
    let old_land = "it was begun before Bedrock 1.18: land explored back then, as around (532, 4), is the old \
        generator's, and new land within 8 chunks of it may be blended; --game bedrock-1.16.40 shows the old land";
    vec![
        ("level-dat/bedrock-1.16", world("bedrock-1.16.200", 4098508317)),
        ("level-dat/bedrock-1.21.80", world("bedrock-1.21.80", 4640297041478958363)),
        ("level-dat/bedrock-26.3", world("bedrock-26.3", -6988631553914155440)),
        ("level-dat/bedrock-1.18.0-unsigned-seed", world("bedrock-1.18.0", -2073463893)),
        ("level-dat/bedrock-1.19-begun-in-1.16", json!({ "game": "bedrock-1.19.51", "save": { "notes": [old_land] } })),
        ("level-dat/bedrock-1.18-flat", json!({ "game": "bedrock-1.18.0", "kinds": ["slime_chunk", "spawn"] })),
        ("level-dat/java-1.8-level-only", world("java-1.8.9", 2880233005850668969)),
        (
            "level-dat/java-1.20.1-single-biome",
            json!({ "game": "java-1.20.1", "statistics": { "biome_percent": { "mushroom_fields": 100.0 } } }),
        ),
        ("level-dat/paper-26.1.2", world("java-26.1.2", 9064150133272194)),
        (
            "console-worlds/containers/vita-tutorial.GAMEDATA.bin",
            json!({ "game": "console", "seed": "1227750481513469519", "platform": "vita" }),
        ),
        ("console-late/containers/xbox360-prerelease/made-up-package.bin", world("beta-1.7.3", 1388450493)),
        ("console-late/containers/xbox360-level.dat", world("console-tu31", 517)),
    ]
}

/// A save's fields in `info --json`, or the message with which it is refused.
type Answer = Result<Value, String>;

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let ask = |save: &str| info(&reference.dir.join(save));
    let (mut right, mut total, mut platforms) = (0, 0, [0; 2]);
    let mut judge = |save: &str, is_right: bool, answer: &Answer| {
        (right, total) = (right + u64::from(is_right), total + 1);
        if !is_right {
            println!("{save}: {answer:?}");
        }
    };
    for (save, expected) in unindexed() {
        let answer = ask(save)?;
        judge(save, answer.as_ref().is_ok_and(|info| holds(info, &expected)), &answer);
    }
    for folder in INDEXED {
        for (name, entry) in entries(reference.json(&format!("{folder}/index.json"))?) {
            let save = format!("{folder}/{}", entry["open"].as_str().unwrap_or(&name));
            if REFUSED.iter().all(|(refused, _)| *refused != save) {
                let answer = ask(&save)?;
                judge(&save, answer.as_ref().is_ok_and(|info| is_as_indexed(info, &name, &entry)), &answer);
                if let Some(info) = answer.ok().filter(|info| info["platform"].is_string()) {
                    platforms[usize::from(is_assumed(&info))] += 1;
                }
            }
        }
    }
    let mut refused = 0;
    for (save, words) in REFUSED {
        match ask(save)? {
            Err(message) if words.iter().all(|it| message.contains(it)) && !message.contains("damaged") => refused += 1,
            answer => println!("{save}: {answer:?}"),
        }
    }
    table.row("Saves that give their own world", right, total, 100.0);
    table.row("Saves that are refused by name", refused, REFUSED.len() as u64, 100.0);
    table.row(
        "Indexed console saves whose platform is told, and not assumed",
        platforms[0],
        platforms.iter().sum(),
        None,
    );
    let (equal, cells) = bedrock_biomes(&reference.dir.join("level-dat"))?;
    table.row("Stored biomes of a Bedrock save with a 32-bit seed", equal, cells, 99.9);
    Ok(())
}

fn info(save: &Path) -> Result<Answer> {
    let output = crate::worldloom()?.args(["info", "--json", "--radius", "16", "--save"]).arg(save).output()?;
    Ok(match output.status.code() {
        Some(2) => Err(String::from_utf8_lossy(&output.stderr).into_owned()),
        _ => Ok(serde_json::from_slice(&output.stdout).with_context(|| save.display().to_string())?),
    })
}

/// Each save's name and entry, from an index of any of the three shapes.
fn entries(index: Value) -> Vec<(String, Value)> {
    match index.get("worlds").unwrap_or(&index).clone() {
        Value::Object(worlds) => worlds.into_iter().collect(),
        list => {
            let named = |entry: &Value| (entry["name"].as_str().unwrap_or_default().to_owned(), entry.clone());
            list.as_array().into_iter().flatten().map(named).collect()
        }
    }
}

/// Whether `info` has all the fields of `expected`.
fn holds(info: &Value, expected: &Value) -> bool {
    match expected {
        Value::Object(fields) => fields.iter().all(|(key, field)| holds(&info[key], field)),
        _ => info == expected,
    }
}

fn is_as_indexed(info: &Value, name: &str, entry: &Value) -> bool {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let is_game = match GAMES.iter().find(|(_, saves)| saves.contains(&name)) {
        Some((game, _)) => info["game"] == *game,
        None => is_release(&text(&info["game"]), &text(&entry["version"])),
    };
    let is_type = match entry["generatorName"].as_str().or(entry["type"].as_str()) {
        Some(indexed) => worldloom_model::same_name(indexed, &text(&info["type"])),
        None => true,
    };
    // A copy of a console's save may have lost all that tells its platform, and must then say so.
    let platform = |value: &Value| text(value).parse::<Platform>().ok();
    let is_platform =
        info["platform"].is_null() || is_assumed(info) || platform(&info["platform"]) == platform(&entry["platform"]);
    let is_size = entry["xz_size"].is_null()
        || info["platform"].is_null()
        || info["sizes"]["overworld_chunks"] == entry["xz_size"];
    info["seed"] == entry["seed"] && is_game && is_type && is_platform && is_size
}

fn is_assumed(info: &Value) -> bool {
    info["save"]["notes"].to_string().contains("--platform")
}

/// Whether `game` is an index's release. A save before Java 1.9 tells only its series, and a range counts as its last.
fn is_release(game: &str, indexed: &str) -> bool {
    let numbers = |name: &str| -> Vec<u8> {
        let last = name.rsplit('-').next().unwrap_or_default().trim_start_matches('b');
        last.split('.').filter_map(|number| number.parse().ok()).chain([0]).take(3).collect()
    };
    let (ours, theirs) = (numbers(game), numbers(indexed));
    let told = if theirs[..] < [1, 9][..] { 2 } else { 3 };
    game.starts_with("beta") == indexed.starts_with('b') && ours[..told] == theirs[..told]
}

/// How many of the biomes that the save stores at y 72 its world has, and of how many.
fn bedrock_biomes(folder: &Path) -> Result<(u64, u64)> {
    const BEDROCK_BAMBOO_JUNGLE: i32 = 48;
    let text = fs::read_to_string(folder.join("bedrock-1.18.0-biomes.tsv"))?;
    let row = |line: &str| line.split('\t').map(|field| field.parse().ok()).collect::<Option<Vec<i32>>>();
    let rows: Vec<_> = text.lines().filter_map(row).collect();
    let end = |column: usize| rows.iter().map(|row| row[column]).max().unwrap_or(0) + 1;
    let start = |column: usize| rows.iter().map(|row| row[column]).min().unwrap_or(0);
    let area = Area::between(start(0), start(2), end(0), end(2));
    let mut command = crate::worldloom()?;
    command.args(["biomes", "--y", "72", "--scale", "1", "--save"]).arg(folder.join("bedrock-1.18.0-unsigned-seed"));
    let ours = command.arg(format!("--area={},{},{},{}", area.x, area.z, area.width, area.depth)).output()?.stdout;
    let is_equal = |row: &&Vec<i32>| {
        let stored = if row[3] == BEDROCK_BAMBOO_JUNGLE { Biome::BAMBOO_JUNGLE } else { Biome(row[3] as u8) };
        area.index(row[0], row[2]).and_then(|at| ours.get(at)) == Some(&stored.0)
    };
    Ok((rows.iter().filter(is_equal).count() as u64, rows.len() as u64))
}
