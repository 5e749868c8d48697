//! The report on one chunk of named states.

use std::collections::BTreeMap;

use worldloom_model::{Chunk, ChunkStatus};

use super::bare::Bare;
use super::blame::{Cause, Judge, Knowledge};
use super::kinds::class_of;
use super::names::NamedChunk;
use crate::verify::{Change, ChunkReport, Difference, Finding, Progress};

/// `ours` is the seed's finished chunk, if the real one is finished and we can make it.
pub(super) fn report(real: &Chunk, bare: &Bare, ours: Option<(&Chunk, Knowledge)>) -> ChunkReport {
    let progress = if ours.is_some() { Progress::Decorated } else { Progress::Partial };
    let mut report = ChunkReport::new(real.pos, progress);
    report.biomes = bare.biomes(real);
    report.ground = bare.ground(real);
    let real = NamedChunk::new(real);
    let is_finished = real.chunk.records.as_ref().is_some_and(|records| records.status == ChunkStatus::Full);
    // Features add whole islands to the End, so a few columns tell nothing.
    let has_other_ground = !report.ground.reaches(10) && (report.ground.total == 256 || !report.biomes.reaches(50));
    report.finding = Some(match ours {
        _ if has_other_ground && !bare.shares_bedrock(&real) => Finding::Foreign,
        Some((ours, knowledge)) => {
            compare_blocks(&mut report, &Judge::new(real, NamedChunk::new(ours), bare, knowledge))
        }
        None if is_finished => Finding::SameBiomes,
        // No player can enter a half-made chunk.
        None => Finding::Untouched,
    });
    report
}

fn compare_blocks(report: &mut ChunkReport, judge: &Judge) -> Finding {
    let Judge { real, ours, .. } = judge;
    for block in real.palette().iter().chain(ours.palette()) {
        report.classes.extend(class_of(block.id, block.kind).map(|class| (class, true)));
    }
    let mut differences = BTreeMap::new();
    let mut worst = Cause::Ticks;
    for &pos in &judge.differing {
        let cause = judge.cause(pos);
        worst = worst.max(cause);
        for block in [real.get(pos), ours.get(pos)] {
            report.classes.extend(class_of(block.id, block.kind).map(|class| (class, false)));
        }
        let (real, ours) = (real.chunk.state(pos), ours.chunk.state(pos));
        let first = Difference { ours, real, count: 0, example: pos, by_ticks: true };
        let difference = differences.entry((ours, real)).or_insert(first);
        difference.count += 1;
        difference.by_ticks &= cause == Cause::Ticks;
        report.changes.extend((cause == Cause::Player).then_some(Change { pos, ours, real }));
    }
    report.differences = differences.into_values().collect();
    match worst {
        Cause::Ticks => Finding::Untouched,
        Cause::Order => Finding::Order,
        Cause::Doubt => Finding::Unexplained,
        Cause::Player => Finding::Changed,
    }
}
