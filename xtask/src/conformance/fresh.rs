//! Spawn areas straight from the game's own servers, in which the order of population is known and nobody has played.

use anyhow::{Context, Result};
use worldloom_model::{Block, BlockKind, Chunk, ChunkPos, Dimension, WorldOptions};
use worldloom_survey::verify::{BlockClass, ChunkReport, Share, Summary};
use worldloom_world::World;

use super::reference::RealWorld;
use super::saves::{FEW, count, print_differences, print_line, print_titles};
use super::{Reference, Table};

/// A fully decorated real chunk beside ours.
struct Pair<'a> {
    real: &'a Chunk,
    ours: &'a Chunk,
    report: &'a ChunkReport,
}

/// One thing that can be identical in a chunk.
struct Measure {
    title: &'static str,
    what: &'static str,
    /// Counts nothing for a chunk in which neither side has the thing.
    judge: fn(&Pair) -> Share,
}

#[rustfmt::skip]
const MEASURES: [Measure; 10] = [
    Measure { title: "Ores", what: "ores", judge: |pair| pair.class(BlockClass::Ores) },
    Measure { title: "Trunks", what: "trunks", judge: |pair| pair.class(BlockClass::Trunks) },
    Measure { title: "Snow", what: "snow and ice", judge: |pair| pair.states(&[BlockKind::SNOW_LAYER, BlockKind::ICE]) },
    Measure { title: "Built", what: "structure blocks", judge: |pair| pair.class(BlockClass::Structures) },
    Measure { title: "Leaves", what: "leaves with their data", judge: |pair| pair.states(&[BlockKind::LEAVES, BlockKind::LEAVES2]) },
    Measure { title: "Plants", what: "small plants", judge: |pair| pair.states(PLANTS) },
    Measure { title: "Chests", what: "chests, slot for slot", judge: |pair| pair.report.chests },
    Measure { title: "Spawners", what: "spawners", judge: |pair| pair.report.spawners },
    Measure { title: "Ticks", what: "all blocks, but for what ticks change", judge: |pair| pair.report.blocks_agree().into() },
    Measure { title: "Exact", what: "all blocks", judge: |pair| pair.report.differences.is_empty().into() },
];

const PLANTS: &[BlockKind] = &[
    BlockKind::TALL_GRASS,
    BlockKind::DEAD_BUSH,
    BlockKind::DANDELION,
    BlockKind::ROSE,
    BlockKind::BROWN_MUSHROOM,
    BlockKind::RED_MUSHROOM,
    BlockKind::REEDS,
    BlockKind::LILY_PAD,
    BlockKind::DOUBLE_PLANT,
];

pub(super) type Shares = [Share; MEASURES.len()];

impl Pair<'_> {
    fn class(&self, class: BlockClass) -> Share {
        self.report.classes.get(&class).copied().into_iter().collect()
    }

    /// Whether both sides have the same id and data wherever either has one of `kinds`.
    fn states(&self, kinds: &[BlockKind]) -> Share {
        let is_chosen = |block: &Block| kinds.contains(&block.kind());
        let may_hold = |chunk: &Chunk, y: i32| {
            let ids = chunk.bytes().ids.chunks(Chunk::LAYER).nth(y as usize).unwrap_or_default();
            kinds.iter().any(|kind| ids.contains(&(kind.with_data(0).id() as u8)))
        };
        let ys = (0..self.real.layers().max(self.ours.layers()))
            .filter(|y| may_hold(self.real, *y) || may_hold(self.ours, *y));
        let states = ys.flat_map(|y| self.real.layer(y).into_iter().zip(self.ours.layer(y)));
        let chosen = states.filter(|(real, ours)| is_chosen(real) || is_chosen(ours));
        chosen.map(|(real, ours)| real == ours).reduce(|all, equal| all && equal).into_iter().collect()
    }
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    print_measure_titles();
    let [mut overworld, mut elsewhere] = [Shares::default(); 2];
    for real in &reference.fresh {
        for dimension in real.dimensions() {
            let world = World::builder().options(options_of(real)).dimension(dimension).build()?;
            let mut reports = real.reports(&world)?;
            reports.retain(|report| report.known_order);
            let shares = compare(real, &world, &reports, reference.fresh.len() <= FEW)?;
            add_shares(if dimension == Dimension::Overworld { &mut overworld } else { &mut elsewhere }, shares);
        }
    }
    println!();
    add_rows(table, [overworld, elsewhere]);
    Ok(())
}

pub(super) fn print_measure_titles() {
    print_titles(MEASURES.map(|measure| measure.title));
}

pub(super) fn add_shares(sums: &mut Shares, shares: Shares) {
    sums.iter_mut().zip(shares).for_each(|(sum, share)| *sum += share);
}

/// Adds the sums of the overworld, and those of the other dimensions.
pub(super) fn add_rows(table: &mut Table, sums: [Shares; 2]) {
    for (place, sums) in ["Overworld", "Nether and End"].into_iter().zip(sums) {
        for (measure, share) in MEASURES.iter().zip(sums).filter(|(_, share)| share.total > 0) {
            table.row(format!("{place}: {}", measure.what), share.equal, share.total, None);
        }
    }
}

/// The options of the save's server. Unless the spawn was set beforehand, `level.dat` may hold another dimension's.
pub(super) fn options_of(real: &RealWorld) -> WorldOptions {
    let mut options = real.options.clone();
    options.made_by_server = true;
    let mut caveats = real.index["caveats"].as_array().into_iter().flatten().filter_map(|caveat| caveat.as_str());
    if caveats.any(|caveat| caveat.starts_with("The spawn was set")) {
        let spawn = real.save.level().spawn;
        options.spawn = Some((spawn.x, spawn.z));
    }
    options
}

/// Prints a line for the chunks of these reports, and with `details` also where they differ.
pub(super) fn compare(real: &RealWorld, world: &World, reports: &[ChunkReport], details: bool) -> Result<Shares> {
    let dimension = world.dimension();
    let stored = real.save.chunks(dimension)?;
    let mut summary = Summary::default();
    let mut shares = Shares::default();
    let mut misses: [Vec<ChunkPos>; MEASURES.len()] = Default::default();
    for report in reports {
        let ours = world.chunk(report.pos).context("a stored chunk lies outside the world")?;
        let pair = Pair { real: &stored[&report.pos], ours: &ours, report };
        summary.add(report);
        for ((measure, sum), misses) in MEASURES.iter().zip(&mut shares).zip(&mut misses) {
            let share = (measure.judge)(&pair);
            *sum += share;
            if share.equal < share.total {
                misses.push(report.pos);
            }
        }
    }
    print_line(&format!("{} {dimension}", real.name), shares.map(count));
    if details {
        print_differences(&summary);
        for (measure, misses) in MEASURES.iter().zip(misses).filter(|(_, misses)| !misses.is_empty()) {
            let first: Vec<_> = misses.iter().take(12).map(ChunkPos::to_string).collect();
            println!("    Differing in {}: {}", measure.what, first.join(" "));
        }
    }
    Ok(shares)
}
