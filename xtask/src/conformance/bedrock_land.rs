//! Java's land against the ground of real Bedrock saves from 1.18.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::read_to_string;

use anyhow::{Context, Result, bail};
use flate2::read::GzDecoder;
use worldloom_model::{ChunkArea, ChunkPos, Game};
use worldloom_world::World;

use super::reference::Reference;
use super::table::Table;

/// By default one chunk in so many is compared.
const SAMPLE_STEP: usize = 4;

/// Blocks that older Bedrock saves name otherwise than Java does.
const RENAMED: [(&str, &str); 4] =
    [("grass", "grass_block"), ("snow", "snow_block"), ("hardened_clay", "terracotta"), ("sand", "red_sand")];

/// The columns of some chunks, by how the save's top block lies to ours.
#[derive(Clone, Copy, Default)]
struct Tally {
    columns: u64,
    equal: u64,
    one_off: u64,
    lower: u64,
    higher: u64,
    /// The columns of equal height whose top blocks are of one kind too.
    same_block: u64,
}

impl Tally {
    fn add(&mut self, rise: i16, is_same_block: bool) {
        self.columns += 1;
        match rise {
            0 => self.equal += 1,
            -1 | 1 => self.one_off += 1,
            ..0 => self.lower += 1,
            _ => self.higher += 1,
        }
        self.same_block += u64::from(rise == 0 && is_same_block);
    }
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let folder = reference.dir.join("bedrock");
    let step = if reference.thorough { 1 } else { SAMPLE_STEP };
    let mut all = Tally::default();
    let mut by_class = BTreeMap::<String, Tally>::new();
    for line in fs::read_to_string(folder.join("worlds.tsv"))?.lines().skip(1) {
        let [name, seed, ..] = line.split('\t').collect::<Vec<_>>()[..] else { bail!("a short row: {line}") };
        let Ok(file) = File::open(folder.join(format!("ground/{name}.tsv.gz"))) else { continue };
        let mut own = Tally::default();
        for row in read_to_string(GzDecoder::new(file))?.lines().skip(1).step_by(step) {
            let class = by_class.entry(row.split('\t').nth(3).unwrap_or_default().to_owned()).or_default();
            for (rise, is_same_block) in compare(seed.parse()?, row).with_context(|| format!("ground of {name}"))? {
                [&mut all, &mut own, class].into_iter().for_each(|tally| tally.add(rise, is_same_block));
            }
        }
        table.row(format!("{name}: top block at our height"), own.equal, own.columns, None);
    }
    for (class, tally) in by_class {
        table.row(format!("{class} chunks: top block at our height"), tally.equal, tally.columns, None);
    }
    table.row("all columns: top block at our height", all.equal, all.columns, 97.0);
    table.row("all columns: one block off", all.one_off, all.columns, None);
    table.row("all columns: the save's ground is lower by more", all.lower, all.columns, None);
    table.row("all columns: the save's ground is higher by more", all.higher, all.columns, None);
    table.row("columns at our height: the same kind of block", all.same_block, all.equal, None);
    Ok(())
}

/// For each column of a row's chunk, how far the save's top block is above ours, and whether they are of one kind.
fn compare(seed: i64, row: &str) -> Result<Vec<(i16, bool)>> {
    let [x, z, version, _, _, heights, palette, blocks] = row.split('\t').collect::<Vec<_>>()[..] else {
        bail!("a row has not 8 fields");
    };
    let game: Game = format!("bedrock-{version}").parse()?;
    let world = World::builder().game(game).seed(seed).build()?;
    let land = world.land().context("the release has no land")?;
    let tops = land.tops(1, ChunkArea::single(ChunkPos::new(x.parse()?, z.parse()?)).blocks());
    let palette: Vec<_> = palette.split(',').collect();
    let mut columns = Vec::new();
    for ((top, height), letter) in tops.iter().zip(heights.split(',')).zip(blocks.bytes()) {
        let real = palette.get(usize::from(letter - b'a')).context("a letter is not in the palette")?;
        let ours = &land.blueprint().palette()[usize::from(top.block)];
        columns.push((height.parse::<i16>()? - top.y, is_same_block(real, ours)));
    }
    Ok(columns)
}

fn is_same_block(real: &str, our_state: &str) -> bool {
    let ours = our_state.trim_start_matches("minecraft:").split('[').next().unwrap_or_default();
    let is_stained = real == "stained_hardened_clay" && ours.ends_with("_terracotta");
    real == ours || is_stained || RENAMED.contains(&(real, ours)) || (real, ours) == ("dirt", "coarse_dirt")
}
