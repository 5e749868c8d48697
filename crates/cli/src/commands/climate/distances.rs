//! `worldloom climate distances`.

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::HumanCount;
use serde_json::json;
use worldloom_model::{Biome, Dimension};
use worldloom_survey::climate::{Distances, Explorer, Pair, Sampling};

use super::table::{TextTable, or_blank, row};
use super::{Answer, Sample, Subject};

/// How close each pair of surface biomes comes, where, and what keeps them apart
#[derive(Args)]
#[command(after_help = "Each world is read every 4 blocks, out to --radius (default 6144).

Examples:
  worldloom climate distances dark_forest cherry_grove
  worldloom climate distances --format csv -o distances.csv")]
pub(super) struct Gaps {
    /// Only the pairs with this biome
    a: Option<Biome>,
    /// Only the pair of these two
    b: Option<Biome>,
    #[command(flatten)]
    sample: Sample,
}

impl Gaps {
    pub(super) fn answer(self, subject: &Subject) -> Result<Answer> {
        let (game, dimension) = (subject.options.game, subject.session.dimension()?);
        ensure!(
            dimension == Dimension::Overworld,
            "distances are measured in the overworld\nhint: see `worldloom climate neighbours --dimension {dimension}`"
        );
        let chosen: Vec<_> = self.a.into_iter().chain(self.b).collect();
        for &biome in &chosen {
            ensure!(
                subject.explorer.rules().biomes.iter().any(|it| it.biome == biome && it.on_surface),
                "{game} has no {biome} on the surface of its overworld\nhint: `worldloom climate neighbours` lists what it has"
            );
        }
        ensure!(
            self.b.is_none() || self.a != self.b,
            "the two biomes are the same\nhint: name one, or two that differ"
        );

        let mut table = self.sample.take(subject, dimension, Sampling::DISTANCES, Explorer::distances)?;
        table.pairs.retain(|pair| chosen.iter().all(|&biome| biome == pair.a || biome == pair.b));
        table.pairs.sort_by_key(|pair| pair.closest.map_or(u32::MAX, |it| it.cells));
        let text = match &table.pairs[..] {
            [pair] => verdict(pair, table.cells),
            _ => overview(&table),
        };
        let header = "a,b,blocks,cells,seed,a_x,a_z,b_x,b_z,channel,gap";
        Ok(Answer { text, csv: TextTable::new(header, table.pairs.iter().map(csv_row)), json: json!(table) })
    }
}

fn csv_row(pair: &Pair) -> Vec<String> {
    let closest = pair.closest.map(|it| row![it.blocks, it.cells, it.seed, it.a[0], it.a[1], it.b[0], it.b[1]]);
    let separation = row![or_blank(pair.separation.map(|it| it.channel)), or_blank(pair.separation.map(|it| it.gap))];
    [row![pair.a, pair.b], closest.unwrap_or_else(|| vec![String::new(); 7]), separation].concat()
}

fn separated_by(pair: &Pair) -> String {
    pair.separation.map_or("overlapping boxes".to_owned(), |it| format!("{} {:.2}", it.channel, it.gap))
}

fn verdict(pair: &Pair, cells: u64) -> String {
    let (Pair { a, b, .. }, cells) = (pair, HumanCount(cells));
    let closest = match pair.closest {
        None => format!("{a} and {b} are not both in any world of this sample of {cells} cells."),
        Some(it) => {
            let how = match it.blocks {
                0 => "touch".to_owned(),
                blocks => format!("never touch in {cells} cells: at the closest, {blocks} blocks lie in between"),
            };
            let ([ax, az], [bx, bz]) = (it.a, it.b);
            format!("{a} and {b} {how}.\nWhere: seed {}, {a} at {ax},{az} and {b} at {bx},{bz}", it.seed)
        }
    };
    format!("{closest}\nSeparated by: {}", separated_by(pair))
}

fn overview(table: &Distances) -> String {
    let rows = table.pairs.iter().map(|pair| {
        let point = |[x, z]: [i32; 2]| format!("{x},{z}");
        let place = pair.closest.map_or(row!["", "", ""], |it| row![it.seed, point(it.a), point(it.b)]);
        let blocks = pair.closest.map_or("unseen".to_owned(), |it| it.blocks.to_string());
        [row![pair.a, pair.b, blocks, separated_by(pair)], place].concat()
    });
    let touching = table.pairs.iter().filter(|pair| pair.closest.is_some_and(|it| it.blocks == 0)).count();
    let (cells, pairs) = (HumanCount(table.cells), HumanCount(table.pairs.len() as u64));
    let rows = TextTable::new("a,b,blocks between,separated by,seed,a at,b at", rows);
    format!("{cells} cells sampled; {pairs} pairs, of which {touching} touch\n\n{rows}")
}
