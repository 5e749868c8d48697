//! `worldloom verify`.

mod json;
mod map;
mod text;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use worldloom_model::{ChunkPos, StructureRecord};
use worldloom_save::Save;
use worldloom_survey::verify::{BlockClass, Change, Finding, Share, StructureReport, Summary, Verdict, Verifier};
use worldloom_world::World;

use crate::flags::Dimensions;
use crate::output::{note, print, progress, write_to};
use crate::saves::report_skipped;
use crate::session::Session;

/// How many of a chunk's changed blocks are named.
const NAMED_BLOCKS: usize = 16;

/// Say whether a save is its seed's, and find what players have changed
///
/// The exit status is 1 if the save's biomes or terrain are not this seed's. Here --seed and the other options may differ
/// from the save's, to test a guess.
#[derive(Args)]
#[command(after_help = "Example:\n  worldloom verify my-world --map changes.png")]
pub(crate) struct Verify {
    /// The save's folder, its level.dat, a zip of it, or a console's file
    #[arg(value_name = "SAVE", conflicts_with = "save")]
    path: Option<PathBuf>,
    /// Draw what was found in each chunk of the first dimension
    #[arg(long, value_name = "FILE.png")]
    map: Option<PathBuf>,
    /// Also list the N commonest kinds of block that differ, each with a place to look
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    differences: usize,
}

/// What was found in one dimension.
struct Findings<'a> {
    world: &'a World,
    verdict: Verdict,
    structures: StructureReport,
    chunks: Vec<(ChunkPos, Finding)>,
    changed: Vec<ChangedChunk>,
}

struct ChangedChunk {
    pos: ChunkPos,
    count: usize,
    first: Vec<Change>,
    /// For each row of columns, a bit for each that has a change.
    columns: [u16; 16],
}

impl Verify {
    pub(crate) fn run(self, session: &Session) -> Result<ExitCode> {
        let path = self.path.as_ref().or(session.flags.save.as_ref());
        let save = session.open(path.context("no save was given\nhint: worldloom verify FOLDER")?)?;
        save.check_chunks()?;
        if self.path.is_none() {
            session.refuse_contradictions(&save)?;
        }
        ensure!(self.map.as_ref().is_none_or(|it| it.as_os_str() != "-"), "the report takes stdout\nhint: name a file");
        let choice = session.choose_by_fit(save.clone(), session.flags.game)?;
        let worlds = choice.worlds(session.flags.dimension.as_ref().unwrap_or(&Dimensions::All))?;
        choice.announce(&worlds);

        let records = save.forgive(save.structures())?.unwrap_or_default();
        let mut findings = worlds.iter().map(|it| inspect(session, &save, &records, it)).collect::<Result<Vec<_>>>()?;
        report_skipped(&save);
        findings.retain(|found| !found.chunks.is_empty() || found.structures.starts.total > 0);
        let by_land = findings.iter().filter_map(|found| found.verdict.is_this_seed()).reduce(|a, b| a && b);
        let starts = findings.iter().map(|found| found.structures.starts).filter(|starts| starts.total > 0);
        let Some(matches) = by_land.or(starts.map(|starts| starts.reaches(50)).reduce(|a, b| a || b)) else {
            let path = save.folder().display();
            bail!("{path} has no chunks that can be compared\nhint: check the game, the dimension and the area");
        };
        if let Some(path) = &self.map {
            let found = findings.iter().find(|found| !found.chunks.is_empty());
            let (image, caption) = map::draw(found.context("the save has no chunks to draw\nhint: leave out --map")?);
            write_to(Some(path), |out| Ok(image.write_png(out)?))?;
            note!("wrote {}: {caption}", path.display());
        }
        if session.flags.json {
            print(json::report(&save, &findings, matches, self.differences))?;
        } else {
            print(text::report(&findings, matches, self.differences))?;
        }
        Ok(ExitCode::from(u8::from(!matches)))
    }
}

fn inspect<'a>(session: &Session, save: &Save, records: &[StructureRecord], world: &'a World) -> Result<Findings<'a>> {
    let area = if session.has_area() { session.asked_area(world) } else { world.border() };
    let structures = if world.has_blocks() { StructureReport::new(records, world) } else { Default::default() };
    let mut found =
        Findings { world, verdict: Verdict::default(), structures, chunks: Vec::new(), changed: Vec::new() };
    let (bar, mut region) = (progress(save.regions(world.dimension())?.len(), "regions"), None);
    let is_outdated = save.recipe().is_some_and(|recipe| world.is_corrected_since(recipe));
    Verifier::new(save, world).within(area.chunks()).explain().run(|mut report| {
        if is_outdated {
            report.allow_for_corrections();
        }
        bar.inc((region.replace(report.pos.region()) != region).into());
        found.verdict.add(&report);
        found.chunks.extend(report.finding.map(|finding| (report.pos, finding)));
        if !report.changes.is_empty() {
            let mut columns = [0; 16];
            report.changes.iter().for_each(|it| columns[it.pos.z as usize & 15] |= 1 << (it.pos.x & 15));
            let first = report.changes.iter().take(NAMED_BLOCKS).copied().collect();
            found.changed.push(ChangedChunk { pos: report.pos, count: report.changes.len(), first, columns });
        }
    })?;
    Ok(found)
}

/// How a kind of finding is shown.
#[derive(PartialEq)]
struct Legend {
    key: &'static str,
    words: &'static str,
    colour: [u8; 3],
    colour_name: &'static str,
}

const fn legend(key: &'static str, words: &'static str, colour: [u8; 3], colour_name: &'static str) -> Legend {
    Legend { key, words, colour, colour_name }
}

/// In the order of how much they matter. The colours stay apart for colour-blind eyes.
static LEGENDS: [Legend; 7] = [
    legend("untouched", "untouched", [0x7f, 0xc8, 0xa9], "green"),
    legend("same_biomes", "with the seed's biomes; their blocks cannot be compared", [0xbb; 3], "grey"),
    legend("order", "with differences that population order explains", [0xf0, 0xe4, 0x72], "yellow"),
    legend("outdated", "that differ, as an earlier Worldloom may have made them", [0x56, 0xb4, 0xe9], "light blue"),
    legend("other_version", "of land from another version", [0x00, 0x72, 0xb2], "blue"),
    legend("foreign", "of land from an unknown version or another seed", [0x5e, 0x3c, 0x99], "purple"),
    legend("changed", "changed by players", [0xe6, 0x61, 0x21], "red"),
];

/// A finding's place in [`LEGENDS`].
fn rank(finding: Finding) -> usize {
    match finding {
        Finding::Untouched => 0,
        Finding::SameBiomes => 1,
        Finding::Order => 2,
        Finding::Outdated => 3,
        Finding::OtherVersion(_) => 4,
        Finding::Changed => 6,
        _ => 5,
    }
}

impl Findings<'_> {
    /// How many chunks each kind of finding has.
    fn counts(&self) -> impl Iterator<Item = (&'static Legend, usize)> {
        let count = |at: usize| self.chunks.iter().filter(|(_, finding)| rank(*finding) == at).count();
        LEGENDS.iter().enumerate().map(move |(at, legend)| (legend, count(at)))
    }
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

/// The same for the save's structure files.
fn structure_figures(report: &StructureReport) -> [(&'static str, &'static str, Share); 3] {
    [
        ("starts", "recorded structures", report.starts),
        ("pieces", "their pieces", report.pieces),
        ("details", "those pieces, in every detail", report.details),
    ]
}
