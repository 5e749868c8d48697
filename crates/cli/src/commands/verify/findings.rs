//! What `verify` found in one dimension, and the figures that it prints.

use worldloom_model::ChunkPos;
use worldloom_survey::verify::{BlockClass, Change, ChunkReport, Finding, Share, StructureReport, Summary, Verdict};
use worldloom_world::World;

use super::legend::{LEGENDS, Legend, rank};

/// How many of a chunk's changed blocks are named.
const NAMED_BLOCKS: usize = 16;

/// What was found in one dimension.
pub(super) struct Findings<'a> {
    pub(super) world: &'a World,
    pub(super) verdict: Verdict,
    pub(super) structures: StructureReport,
    pub(super) chunks: Vec<(ChunkPos, Finding)>,
    pub(super) changed: Vec<ChangedChunk>,
}

/// A chunk that players have changed.
pub(super) struct ChangedChunk {
    pub(super) pos: ChunkPos,
    pub(super) count: usize,
    pub(super) first: Vec<Change>,
    /// For each row of columns, a bit for each column that has a change.
    pub(super) columns: [u16; 16],
}

impl<'a> Findings<'a> {
    pub(super) fn new(world: &'a World, structures: StructureReport) -> Self {
        Self { world, verdict: Verdict::default(), structures, chunks: Vec::new(), changed: Vec::new() }
    }

    pub(super) fn add(&mut self, report: &ChunkReport) {
        self.verdict.add(report);
        self.chunks.extend(report.finding.map(|finding| (report.pos, finding)));
        if !report.changes.is_empty() {
            let mut columns = [0; 16];
            report.changes.iter().for_each(|it| columns[it.pos.z as usize & 15] |= 1 << (it.pos.x & 15));
            let first = report.changes.iter().take(NAMED_BLOCKS).copied().collect();
            self.changed.push(ChangedChunk { pos: report.pos, count: report.changes.len(), first, columns });
        }
    }

    /// Whether blocks were compared, so that a player's work could be found.
    pub(super) fn compares_blocks(&self) -> bool {
        self.world.has_blocks() || self.verdict.compared.exact.total > 0
    }

    /// How many chunks each kind of finding has.
    pub(super) fn counts(&self) -> impl Iterator<Item = (&'static Legend, usize)> {
        let count = |at: usize| self.chunks.iter().filter(|(_, finding)| rank(*finding) == at).count();
        LEGENDS.iter().enumerate().map(move |(at, legend)| (legend, count(at)))
    }
}

/// Each figure's key in JSON, its label and its value.
pub(super) fn figures(summary: &Summary) -> impl Iterator<Item = (&'static str, String, Share)> {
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

/// The key, label and value of each figure about the save's structure files.
pub(super) fn structure_figures(report: &StructureReport) -> [(&'static str, &'static str, Share); 3] {
    [
        ("starts", "recorded structures", report.starts),
        ("pieces", "their pieces", report.pieces),
        ("details", "those pieces, in every detail", report.details),
    ]
}
