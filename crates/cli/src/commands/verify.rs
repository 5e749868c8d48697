//! `worldloom verify`.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::Args;
use serde_json::{Map, Value, json};
use worldloom_save::Save;
use worldloom_survey::verify::{BlockClass, Share, Summary, Verifier, best_fit};
use worldloom_world::World;

use crate::flags::Dimensions;
use crate::output::{print, progress};
use crate::session::Session;

/// Compare a real save with the world of its seed
///
/// The exit status is 1 if the save's biomes or terrain are not this seed's.
#[derive(Args)]
#[command(after_help = "Example:\n  worldloom verify my-world")]
pub(crate) struct Verify {
    /// The save's folder, or its level.dat
    #[arg(value_name = "SAVE")]
    path: Option<PathBuf>,
    /// Also list the N commonest kinds of block that differ, each with a place to look
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    differences: usize,
}

/// What was found in one dimension.
struct Findings<'a> {
    world: &'a World,
    all: Summary,
    /// The decorated chunks of the spawn area, where the game's order of population is known.
    known_order: Summary,
}

impl Verify {
    pub(crate) fn run(self, session: &Session) -> Result<ExitCode> {
        let path = self.path.as_ref().or(session.flags.save.as_ref());
        let save = Save::open(path.context("no save was given\nhint: worldloom verify FOLDER")?)?;
        let mut choice = session.choose_from(&save)?;
        if save.recipe().is_none() {
            let games = session.flags.game.map_or(save.level().games.clone(), |game| vec![game]);
            choice.builder = best_fit(&save, &choice.builder, &games)?;
        }
        let worlds = choice.worlds(session.flags.dimension.as_ref().unwrap_or(&Dimensions::All))?;
        choice.announce(&worlds);

        let mut findings = worlds.iter().map(|world| compare(session, &save, world)).collect::<Result<Vec<_>>>()?;
        findings.retain(|found| found.all.chunks > 0);
        let Some(matches) = findings.iter().filter_map(|found| found.all.is_this_seed()).reduce(|a, b| a && b) else {
            bail!(
                "{} has no chunks that can be compared\nhint: check the game, the dimension and the area",
                save.folder().display()
            );
        };
        let options = worlds[0].options();
        if session.flags.json {
            let dimensions: Map<_, _> =
                findings.iter().map(|found| (found.world.dimension().to_string(), self.json(found))).collect();
            print(json!({
                "game": options.game.to_string(), "seed": options.seed.to_string(), "matches": matches, "dimensions": dimensions,
            }))?;
        } else {
            let tables: String = findings.iter().map(|found| self.table(found) + "\n").collect();
            let verdict = if matches { "are" } else { "are NOT" };
            print(format!(
                "{tables}The save's biomes and terrain {verdict} those of seed {} in {}.",
                options.seed, options.game
            ))?;
        }
        Ok(ExitCode::from(u8::from(!matches)))
    }

    fn table(&self, found: &Findings) -> String {
        let cell = |share: Share| format!("{share:>6} of {:<9}", share.total);
        let title = format!("{}, {} chunks", found.world.dimension(), found.all.chunks);
        let spawn_area = if found.known_order.chunks > 0 { "in the spawn area" } else { "" };
        let mut text = format!("{title:48} {:19} {spawn_area}", "equal").trim_end().to_owned() + "\n";
        for ((_, label, all), (.., known)) in figures(&found.all).zip(figures(&found.known_order)) {
            if all.total > 0 {
                let known = if known.total > 0 { cell(known) } else { String::new() };
                let _ = writeln!(text, "{}", format!("  {label:46} {} {known}", cell(all)).trim_end());
            }
        }
        let blocks = found.world.block_table();
        for difference in found.all.differences().iter().take(self.differences) {
            let (count, real, ours) = (difference.count, blocks.name(difference.real), blocks.name(difference.ours));
            let cause = if difference.by_ticks { ", which ticks can do" } else { "" };
            let _ = writeln!(text, "  {count:>8} × {real} in place of {ours}, as at {}{cause}", difference.example);
        }
        text
    }

    fn json(&self, found: &Findings) -> Value {
        let shares = |summary: &Summary| {
            let share = |(key, _, share): (&str, _, Share)| {
                (key.to_owned(), json!({ "equal": share.equal, "total": share.total }))
            };
            Value::Object(figures(summary).map(share).collect())
        };
        let blocks = found.world.block_table();
        let differences = found.all.differences().into_iter().take(self.differences).map(|difference| {
            let at = difference.example;
            json!({
                "save": blocks.name(difference.real), "seed": blocks.name(difference.ours), "count": difference.count,
                "example": [at.x, at.y, at.z], "by_ticks": difference.by_ticks,
            })
        });
        let mut object = shares(&found.all);
        object["chunks"] = found.all.chunks.into();
        object["spawn_area"] = shares(&found.known_order);
        object["differences"] = differences.collect();
        object
    }
}

fn compare<'a>(session: &Session, save: &Save, world: &'a World) -> Result<Findings<'a>> {
    let area = if session.has_area() { session.asked_area(world) } else { world.border() };
    let mut found = Findings { world, all: Summary::default(), known_order: Summary::default() };
    let (bar, mut region) = (progress(save.regions(world.dimension())?.len(), "regions"), None);
    Verifier::new(save, world).within(area.chunks()).run(|report| {
        bar.inc((region.replace(report.pos.region()) != region).into());
        found.all.add(&report);
        if report.known_order {
            found.known_order.add(&report);
        }
    })?;
    Ok(found)
}

/// Each figure's key in JSON, its label and its value.
fn figures(summary: &Summary) -> impl Iterator<Item = (&'static str, String, Share)> {
    let plain = |(key, label, share): (&'static str, &str, Share)| (key, label.to_owned(), share);
    let terrain = [
        ("biomes", "biome cells", summary.biomes),
        ("ground", "columns of ground", summary.ground),
        ("unpopulated", "unpopulated chunks", summary.pristine),
    ];
    let classes = BlockClass::ALL.iter().map(|class| {
        (class.name(), format!("populated chunks, by {}", class.name().replace('_', " ")), summary.class(*class))
    });
    let rest = [
        ("blocks", "by all blocks, but for what ticks change", summary.blocks),
        ("exact", "by all blocks", summary.exact),
        ("light", "cells of light, in those", summary.light),
        ("heights", "columns of the height map, in those", summary.heights),
        ("chests", "chests", summary.chests),
        ("spawners", "spawners", summary.spawners),
    ];
    terrain.into_iter().map(plain).chain(classes).chain(rest.into_iter().map(plain))
}
