//! `worldloom climate neighbours`.

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::HumanCount;
use serde_json::{Value, json};
use worldloom_climate::{Nether, biomes};
use worldloom_model::{Biome, Dimension};
use worldloom_survey::climate::{BiomeBorders, BiomeRules, Neighbour, Neighbours, Rules, Sampling};

use super::table::{TextTable, or_blank, percent, row};
use super::{Answer, Sample, Subject};

/// Who borders whom: as seen in sampled worlds, and by the rules alone
#[derive(Args)]
#[command(
    after_help = "Each world is read every 4 blocks, out to --radius (default 6144); the Nether and the End every 8, out to 6000.

Examples:
  worldloom climate neighbours plains
  worldloom climate neighbours --dimension nether --format csv"
)]
pub(super) struct Borders {
    /// Only this biome, in whichever dimension it lies
    biome: Option<Biome>,
    /// How many random steps are taken through the overworld's climates [default: 12000000]
    #[arg(long, value_name = "N")]
    trials: Option<u64>,
    #[command(flatten)]
    sample: Sample,
}

impl Borders {
    pub(super) fn answer(self, subject: &Subject) -> Result<Answer> {
        let dimension = self.dimension(subject)?;
        let usual = Sampling::neighbours(dimension);
        let usual = usual.trials(self.trials.unwrap_or(usual.trials));
        let mut table = self.sample.take(subject, dimension, usual, |explorer, sampling, progress| {
            explorer.neighbours(dimension, sampling, progress)
        })?;
        let rules = (dimension == Dimension::Overworld).then(|| subject.explorer.rules());
        table.biomes.retain(|it| self.biome.is_none_or(|biome| biome == it.biome));
        let text = match &table.biomes[..] {
            [only] => card(only, rules_of(rules.as_ref(), only)),
            _ => overview(&table, rules.as_ref()),
        };
        let pairs = table.biomes.iter().flat_map(|own| {
            own.neighbours.iter().map(|it| row![own.biome, it.biome, tier(it), it.share, it.contacts, it.crossings])
        });
        let csv = TextTable::new("biome,neighbour,tier,share,contacts,crossings", pairs);
        Ok(Answer { text, csv, json: as_json(&table, rules.as_ref()) })
    }

    /// The dimension of `--dimension`, or else the biome's own.
    fn dimension(&self, subject: &Subject) -> Result<Dimension> {
        let (game, asked) = (subject.options.game, subject.session.dimension()?);
        let Some(biome) = self.biome else { return Ok(asked) };
        let has_it = |dimension: &Dimension| biomes(game, *dimension).is_some_and(|all| all.contains(&biome));
        let own = Dimension::ALL.iter().copied().find(has_it);
        let dimension = own.filter(|_| subject.session.flags.dimension.is_none()).unwrap_or(asked);
        ensure!(
            has_it(&dimension),
            "{game} has no {biome} in the {dimension}\nhint: leave the biome out to list those that it has"
        );
        Ok(dimension)
    }
}

fn tier(neighbour: &Neighbour) -> &'static str {
    if neighbour.contacts > 0 { "observed" } else { "code-only" }
}

/// How many neighbours are observed, and how many are code-only.
fn tier_sizes(borders: &BiomeBorders) -> (usize, usize) {
    let observed = borders.neighbours.iter().filter(|it| it.contacts > 0).count();
    (observed, borders.neighbours.len() - observed)
}

fn rules_of<'a>(rules: Option<&'a Rules>, borders: &BiomeBorders) -> Option<&'a BiomeRules> {
    rules?.biomes.iter().find(|it| it.biome == borders.biome)
}

fn card(borders: &BiomeBorders, rules: Option<&BiomeRules>) -> String {
    let (biome, (observed, code_only)) = (borders.biome, tier_sizes(borders));
    let leaves = or_blank(rules.map(|rules| format!("leaves: {}, ", rules.leaves)));
    let mut parts = vec![format!("{biome} (id {}): {leaves}sampled cells: {}", biome.0, percent(borders.share))];
    if let Some(rules) = rules {
        let ranges = rules.ranges.iter().map(|it| row![it.channel, format!("{:.4}", it.min), format!("{:.4}", it.max)]);
        parts.push(TextTable::new("channel,boxes from,to", ranges).to_string());
    }
    if rules.is_some_and(|rules| !rules.on_surface) {
        parts.push("It lies only in caves, so it borders nothing on the map of the surface.".to_owned());
    } else {
        let share = |it: &Neighbour| or_blank((it.contacts > 0).then(|| percent(it.share)));
        let neighbours = borders.neighbours.iter().map(|it| row![it.biome, tier(it), share(it)]);
        let neighbours = TextTable::new("neighbour,tier,share of border", neighbours);
        parts.push(format!("{observed} observed, {code_only} code-only\n{neighbours}"));
    }
    parts.join("\n\n")
}

fn overview(table: &Neighbours, rules: Option<&Rules>) -> String {
    let mut parts = vec![format!("{} cells sampled", HumanCount(table.cells))];
    if let Some(rules) = rules {
        let (steps, leaves) = (HumanCount(table.steps), HumanCount(rules.surface_leaves as u64));
        parts[0] += &format!(", {steps} random steps; {leaves} leaves, {} surface biomes", rules.surface_biomes);
    } else if table.dimension == Dimension::Nether {
        parts[0] += &format!(", {} steps of 0.001 across the plane", HumanCount(table.steps));
        let prototypes = Nether::PROTOTYPES.map(|it| row![it.biome, it.temperature, it.humidity, it.penalty]);
        parts.push(TextTable::new("prototype,temperature,humidity,penalty", prototypes).to_string());
    }
    if !table.channels.is_empty() {
        let channels = table.channels.iter().map(|it| {
            let numbers = [it.min, it.max, it.largest_step, it.largest_double_step].map(|value| format!("{value:.3}"));
            [row![it.channel], numbers.to_vec()].concat()
        });
        parts.push(TextTable::new("channel,lowest,highest,largest step in 4 blocks,in 8", channels).to_string());
    }
    let summary = |own: &BiomeBorders| {
        let longest = own.neighbours.iter().filter(|it| it.contacts > 0).take(if rules.is_some() { 3 } else { 4 });
        let longest: Vec<_> = longest.map(|it| format!("{} {}", it.biome, percent(it.share))).collect();
        let (observed, code_only) = tier_sizes(own);
        row![own.biome, own.biome.0, percent(own.share), observed, code_only, longest.join(", ")]
    };
    let header = "biome,id,cells,observed,code-only,longest borders";
    parts.push(TextTable::new(header, table.biomes.iter().map(summary)).to_string());
    if rules.is_none() {
        let all = || table.biomes.iter().map(|it| it.biome);
        let pairs =
            all().flat_map(|a| all().filter(move |&b| a < b && table.between(a, b).is_none()).map(move |b| (a, b)));
        let lines: Vec<_> = pairs.map(|(a, b)| format!("No border between {a} and {b}.")).collect();
        parts.extend((!lines.is_empty()).then(|| lines.join("\n")));
    }
    parts.join("\n\n")
}

/// The table, with each neighbour's tier and what the rules say of each biome.
fn as_json(table: &Neighbours, rules: Option<&Rules>) -> Value {
    let mut json = json!(table);
    for (place, borders) in table.biomes.iter().enumerate() {
        let entry = &mut json["biomes"][place];
        entry["id"] = borders.biome.0.into();
        for (place, neighbour) in borders.neighbours.iter().enumerate() {
            entry["neighbours"][place]["tier"] = tier(neighbour).into();
        }
        if let (Some(entry), Value::Object(own)) = (entry.as_object_mut(), json!(rules_of(rules, borders))) {
            entry.extend(own);
        }
    }
    if let Some(rules) = rules {
        json["surface_leaves"] = rules.surface_leaves.into();
        json["surface_biomes"] = rules.surface_biomes.into();
    }
    json
}
