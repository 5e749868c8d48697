//! Whole chunks and stage hashes that were dumped from 26.2.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use anyhow::{Context, Result, bail};
use md5::{Digest, Md5};
use serde_json::Value;
use worldloom_gamedata::GameData;
use worldloom_model::{ChunkPos, Dimension, Game};
use worldloom_modern_structures::Structures;
use worldloom_modern_terrain::{Beards, Blueprint, LandStage, Matter, Preset, Scratch, TerrainChunk};
use zip::ZipArchive;

use super::{Reference, Table, Tally, pack, read};

const GAME: Game = Game::java(26, 2, 0);
const HASHED_SEED: i64 = 13579;

/// A dimension's land, and the game's number for each of its states.
struct Numbered {
    blueprint: Blueprint,
    numbers: Vec<u32>,
}

impl Numbered {
    fn new(dimension: Dimension, report: &Value) -> Result<Self> {
        let blueprint = Blueprint::new(GAME, dimension, &Preset::Default, None)?;
        let number = |name: &String| {
            let (block, properties) = name.trim_end_matches(']').split_once('[').unwrap_or((name, ""));
            let mut pairs = properties.split(',').filter_map(|pair| pair.split_once('='));
            let fits = |state: &&Value| pairs.clone().all(|(key, value)| state["properties"][key] == value);
            let state = report[block]["states"].as_array().and_then(|states| states.iter().find(fits));
            let complete =
                state.filter(|it| it["properties"].as_object().map_or(0, |it| it.len()) == pairs.by_ref().count());
            complete
                .and_then(|state| state["id"].as_u64())
                .map(|id| id as u32)
                .with_context(|| format!("no state {name}"))
        };
        Ok(Self { numbers: blueprint.palette().iter().map(number).collect::<Result<_>>()?, blueprint })
    }

    fn hash(&self, chunk: &TerrainChunk) -> String {
        let mut hash = Md5::new();
        for section in chunk.states.chunks(4096) {
            if section.iter().all(|&state| self.blueprint.matter(state) == Matter::Air) {
                hash.update([0]);
            } else {
                hash.update(
                    Vec::from_iter(section.iter().map(|&it| self.numbers[usize::from(it)].to_be_bytes()))
                        .as_flattened(),
                );
            }
        }
        format!("{:x}", hash.finalize())
    }
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut jar = ZipArchive::new(Cursor::new(read(reference, "data/26.2.zip")?))?;
    let report: Value = serde_json::from_reader(std::io::BufReader::new(jar.by_name("reports/blocks.json")?))?;
    let lands = Dimension::ALL.iter().map(|&it| Ok((it, Numbered::new(it, &report)?))).collect::<Result<_>>()?;
    whole_chunks(reference, &lands, table)?;
    hashes(reference, &lands, table)
}

fn whole_chunks(reference: &Reference, lands: &HashMap<Dimension, Numbered>, table: &mut Table) -> Result<()> {
    let mut dumps = ZipArchive::new(Cursor::new(read(reference, "dumps/chunks-26.2.zip")?))?;
    let mut chunks = Tally::default();
    let mut scratch = Scratch::default();
    for index in 0..dumps.len() {
        let mut file = dumps.by_index(index)?;
        let name = file.name()?.trim_end_matches(".u16").to_owned();
        let [stage, dimension, seed, x, z] = name.split('_').collect::<Vec<_>>()[..] else { bail!("odd dump {name}") };
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let land = &lands[&dimension.parse()?];
        let stage = if stage == "noise" { LandStage::Noise } else { LandStage::Surface };
        let pos = ChunkPos::new(x.parse()?, z.parse()?);
        let ours = land.blueprint.seeded(seed.parse()?).chunk(&mut scratch, pos, stage, &Beards::default());
        let theirs = bytes.as_chunks().0.iter().map(|&pair| u32::from(u16::from_le_bytes(pair)));
        let theirs = theirs.chain(std::iter::repeat(0));
        let wrong =
            ours.states.iter().zip(theirs).filter(|(own, games)| land.numbers[usize::from(**own)] != *games).count();
        chunks.add(wrong == 0, || format!("{name}: {wrong} blocks"));
    }
    chunks.report(table, "Dumped chunks, in every block");
    Ok(())
}

fn hashes(reference: &Reference, lands: &HashMap<Dimension, Numbered>, table: &mut Table) -> Result<()> {
    let text = String::from_utf8(read(reference, "dumps/stage-hashes-26.2.tsv")?)?;
    let rows: Vec<Vec<_>> = text.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    let step = if reference.thorough { 1 } else { 7 };
    let data = GameData::new(GAME, Some(&pack(reference, "26.2")?), &[])?;
    let mut bearded = Tally::default();
    for &dimension in Dimension::ALL {
        let land = &lands[&dimension];
        let terrain = land.blueprint.seeded(HASHED_SEED);
        let starts = Structures::new(&data, &land.blueprint)?.seeded(HASHED_SEED);
        let mut scratch = Scratch::default();
        let mut chunks = Tally::default();
        for row in rows.iter().filter(|row| row[0].parse() == Ok(dimension)).step_by(step) {
            let pos = ChunkPos::new(row[1].parse()?, row[2].parse()?);
            let beards = starts.nearby(&terrain, &mut scratch, pos).beards();
            let stages = [LandStage::Noise, LandStage::Surface, LandStage::Carved];
            let is_equal =
                stages.map(|stage| land.hash(&terrain.chunk(&mut scratch, pos, stage, &beards))) == row[3..6];
            chunks.add(is_equal, || format!("{dimension} {pos}"));
            if !beards.is_empty() {
                bearded.add(is_equal, || format!("{dimension} {pos}, which has beards"));
            }
        }
        chunks.report(table, &format!("Chunks with all three stage hashes, {dimension}"));
    }
    bearded.report(table, "Those of them with beards");
    Ok(())
}
