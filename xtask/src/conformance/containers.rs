//! The save of every console gives each chunk's checksums, its entities and its recorded structures.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::Crc;
use serde_json::{Value, json};
use worldloom_model::{BlockField, Chunk, ChunkPos, Dimension, PieceRecord, Tag};
use worldloom_save::{ConsoleChunk, Save};

use super::{Reference, Table};

const FOLDER: &str = "console-late/containers";
/// The same save as `xbox360-prerelease/savegame.dat`, in an STFS package.
const PACKAGE: &str = "xbox360-prerelease/made-up-package.bin";
/// The containers whose structures are listed with a decoded world of the same save.
const DECODED: [(&str, &str); 3] =
    [("ps3", "ps3-classic"), ("switch-v11", "switch-small"), ("xboxone-v11", "xboxone-large")];

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let folder = reference.dir.join(FOLDER);
    let index = reference.json(&format!("{FOLDER}/index.json"))?;
    let files = index.as_array().into_iter().flatten().filter_map(|entry| entry["open"].as_str());
    let mut entities = Entities::default();
    for file in files.chain([PACKAGE]) {
        let (equal, total) = compare_chunks(&folder.join(file), &mut entities)?;
        table.row(format!("{file}: chunks with all their checksums"), equal, total, 100.0);
    }
    table.row("Entities that stand in the chunk that holds them", entities.in_place, entities.all, 99.0);
    for (name, decoded) in DECODED {
        let listed = reference.json(&format!("console-late/{decoded}/structures.json"))?;
        let (equal, total) = compare_pieces(&Save::open(folder.join(name))?, &listed)?;
        table.row(format!("{name}: recorded pieces"), equal, total, 100.0);
    }
    Ok(())
}

#[derive(Default)]
struct Entities {
    in_place: u64,
    all: u64,
}

/// How many rows of the `checksums.tsv` beside `file` hold, and how many rows or chunks there are.
fn compare_chunks(file: &Path, entities: &mut Entities) -> Result<(u64, u64)> {
    let checksums = fs::read_to_string(file.with_file_name("checksums.tsv"))?;
    let expected: Vec<_> = checksums.lines().skip(1).collect();
    let save = Save::open(file)?;
    let (mut equal, mut chunks) = (0, 0);
    for &dimension in Dimension::ALL {
        for pos in save.regions(dimension)? {
            let region = save.region(dimension, pos)?;
            for pos in region.positions() {
                let stored = region.console_chunk(pos)?.context("a console's region lacks a chunk that it lists")?;
                let anvil = region.chunk(pos)?.context("a console's chunk has no Anvil form")?;
                let row = row(dimension, &stored, &anvil);
                if expected.contains(&&*row) {
                    equal += 1;
                } else {
                    println!("{}: {row}", file.display());
                }
                chunks += 1;
                for [x, _, z] in anvil.entities.iter().map(|entity| entity.pos) {
                    let home = ChunkPos::new(x.floor() as i32 >> 4, z.floor() as i32 >> 4);
                    entities.in_place += u64::from(home == pos);
                    entities.all += 1;
                }
            }
        }
    }
    Ok((equal, chunks.max(expected.len() as u64)))
}

/// A chunk's row of `checksums.tsv`. Blocks, biomes and block entities come from the `anvil` form, which commands
/// read. Light does not, since Anvil leaves out sections of air.
fn row(dimension: Dimension, stored: &ConsoleChunk, anvil: &Chunk) -> String {
    const LAYERS: usize = 256;
    let field = |field: BlockField| field.bytes(anvil, LAYERS);
    let ids: Vec<u8> =
        field(BlockField::Id).into_iter().zip(field(BlockField::Add)).flat_map(<[u8; 2]>::from).collect();
    // The checksums pad the light of a chunk that is 128 high with zeros.
    let stored_layers = stored.chunk.light.as_ref().map_or(0, |light| 2 * light.sky.0.len() / Chunk::LAYER);
    let light = |field: BlockField| {
        let mut levels = field.bytes(&stored.chunk, stored_layers);
        levels.resize(LAYERS * Chunk::LAYER, 0);
        crc(&levels)
    };
    // A chunk that is 128 high has no biomes, and one flag.
    let is_tall = stored_layers == LAYERS;
    let flags = stored.tags.get("TerrainPopulatedFlags").and_then(Tag::as_integer).filter(|_| is_tall);
    let columns = [
        dimension.to_string(),
        anvil.pos.x.to_string(),
        anvil.pos.z.to_string(),
        stored.version.map_or("nbt".to_owned(), |version| version.to_string()),
        flags.unwrap_or(anvil.populated.into()).to_string(),
        crc(&stored.bytes),
        crc(&ids),
        crc(&field(BlockField::Data)),
        stored.waterlogged.len().to_string(),
        stored.second_layer.len().to_string(),
        light(BlockField::SkyLight),
        light(BlockField::BlockLight),
        if is_tall { crc(&anvil.biomes.map(|biome| biome.0)) } else { "-".to_owned() },
        anvil.block_entities.len().to_string(),
    ];
    columns.join("\t")
}

fn crc(bytes: &[u8]) -> String {
    let mut crc = Crc::new();
    crc.update(bytes);
    format!("{:08x}", crc.sum())
}

/// How many of the `listed` pieces the save gives, in starts that are equal as a whole, and how many are listed.
fn compare_pieces(save: &Save, listed: &Value) -> Result<(u64, u64)> {
    let records = save.structures()?;
    let (mut equal, mut total) = (0, 0);
    for start in listed.as_array().into_iter().flatten() {
        let count = start["count"].as_u64().context("a listed start has no count")?;
        let is_equal = records.iter().any(|record| {
            start["id"].as_str().is_some_and(|id| id.eq_ignore_ascii_case(&record.id))
                && start["chunk"] == json!([record.chunk.x, record.chunk.z])
                && start["box"] == json!(record.bounds.to_array())
                && start["pieces"] == record.pieces.iter().map(listed_form).collect::<Value>()
        });
        if is_equal {
            equal += count;
        } else {
            println!("{} at {} differs", start["id"], start["chunk"]);
        }
        total += count;
    }
    Ok((equal, total))
}

/// A piece as `structures.json` lists it: its id, its box, its orientation and its depth.
fn listed_form(piece: &PieceRecord) -> Value {
    let bounds = piece.bounds.to_array().map(Value::from);
    let numbers = ["O", "GD"].map(|name| Value::from(piece.tags.get(name).and_then(Tag::as_integer)));
    [Value::from(&*piece.id)].into_iter().chain(bounds).chain(numbers).collect()
}
