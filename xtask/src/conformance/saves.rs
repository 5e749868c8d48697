//! Biomes, blocks, light and spawn points against the Java and Beta saves.

use std::collections::HashSet;

use anyhow::Result;
use worldloom_model::{Block, Chunk, ChunkArea, ChunkPos, Dimension, Edition, Game};
use worldloom_survey::verify::BlockClass::{EndStone, Glowstone, NetherRock, Ores, Structures, Trunks};
use worldloom_survey::verify::{ChunkReport, Progress, Share, Summary, best_fit};
use worldloom_world::World;

use super::reference::RealWorld;
use super::{Reference, Table};

/// Two store (0, 50, 0), one is long played, and Forge moved the last.
const MOVED_SPAWNS: [&str; 4] = ["java-1.2-c", "java-1.2-d", "java-1.5-b", "java-1.4-b"];
/// With so few saves chosen, their differences are listed too.
pub(super) const FEW: usize = 4;

/// One real chunk's report, with what the index says about it.
struct Checked<'a> {
    world: &'a RealWorld,
    dimension: Dimension,
    report: ChunkReport,
    /// Fully decorated in a known order, and not marked by a player.
    judged: bool,
    /// A structure's window may have reached it.
    near_structure: bool,
}

impl Checked<'_> {
    fn anvil(&self) -> bool {
        self.world.options.game.since(Game::java(1, 2, 0))
    }

    fn fresh(&self) -> bool {
        let forge = self.world.index["software"].as_str().is_some_and(|software| software.contains("Forge"));
        self.judged && self.world.save.level().time < 40_000 && !forge
    }

    fn overworld(&self) -> bool {
        self.dimension == Dimension::Overworld
    }
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let worlds: Vec<_> = reference.worlds.iter().filter(|world| world.index["dimensions"].is_object()).collect();
    let mut chunks = Vec::new();
    for world in &worlds {
        chunks.extend(compare(world)?);
    }
    print_each(&worlds, &chunks);
    let sum = |chosen: &dyn Fn(&Checked) -> bool| summary(chunks.iter().filter(|chunk| chosen(chunk)));
    let mut row = |what: &str, share: Share, floor: Option<f64>| {
        if share.total > 0 || !reference.filtered && floor.is_some() {
            table.row(what, share.equal, share.total, floor);
        }
    };

    row("Java 1.2-1.6: stored biome cells", sum(&|c| c.anvil()).biomes, Some(100.0));
    row("Java 1.2-1.6: pristine chunks, flat ones too", sum(&|c| c.anvil()).pristine, Some(100.0));
    let plain = |c: &Checked| c.anvil() && c.fresh() && c.overworld() && !c.near_structure;
    row("Fresh, away from structures: ores", sum(&plain).class(Ores), Some(97.0));
    for (name, floor) in [("java-1.5-a", 95.0), ("java-1.6-a", 95.0), ("java-1.2-a", 85.0), ("java-1.2-b", 85.0)] {
        row(
            &format!("The same in {name}: trunks"),
            sum(&|c| plain(c) && c.world.name == name).class(Trunks),
            Some(floor),
        );
    }
    let fresh = sum(&|c| c.anvil() && c.fresh() && c.overworld());
    row("Fresh, all judged chunks: ores", fresh.class(Ores), Some(97.0));
    row("The same: trunks", fresh.class(Trunks), Some(90.0));
    row("The same: structure blocks", fresh.class(Structures), Some(90.0));
    row("The same: chests, slot for slot", fresh.chests, Some(100.0));
    row("The same: spawners", fresh.spawners, None);
    row("The same: all blocks, but for what ticks change", fresh.blocks, None);
    row("The same: all blocks", fresh.exact, None);
    let overworld = sum(&|c| c.anvil() && c.overworld());
    // A section that a save leaves out is open sky on both sides.
    let cells = overworld.heights.total * Chunk::HEIGHT as u64;
    let whole = Share { equal: cells - (overworld.light.total - overworld.light.equal), total: cells };
    row("Java 1.2-1.6 overworld, where blocks agree: cells of light", whole, Some(99.0));
    row("The same, in stored sections alone", overworld.light, None);
    row("The same: columns of the height map", overworld.heights, Some(99.0));
    row("Nether and End: cells of light in stored sections", sum(&|c| c.anvil() && !c.overworld()).light, None);
    row("Java 1.2-1.6: spawn x and z", spawns(&worlds)?, Some(100.0));
    let beyond = sum(&|c| c.anvil() && c.overworld() && !c.report.known_order);
    row("Beyond the spawn area, where the order is unknown: ores", beyond.class(Ores), None);
    row("The same: trunks", beyond.class(Trunks), None);

    let away = sum(&|c| c.anvil() && c.fresh() && !c.overworld() && !c.near_structure);
    row("Fresh, away from fortresses: Nether rock", away.class(NetherRock), Some(95.0));
    row("The same: glowstone", away.class(Glowstone), Some(90.0));
    row("Fresh: End stone", away.class(EndStone), None);
    // The seed does not fix Java's spikes, and on a slope they take the place of some end stone.
    let has_end_stone = |c: &&Checked| c.anvil() && c.fresh() && c.report.classes.contains_key(&EndStone);
    let but_for_spikes = chunks.iter().filter(has_end_stone).map(|chunk| {
        let mut not_spikes = chunk.report.differences.iter().filter(|it| it.real != Block::OBSIDIAN);
        not_spikes.all(|it| ![it.real, it.ours].contains(&Block::END_STONE))
    });
    row("The same, but for where the save has a spike", but_for_spikes.collect(), Some(97.0));
    let fortresses = sum(&|c| c.anvil() && c.fresh() && c.dimension == Dimension::Nether);
    row("Fresh: fortress blocks", fortresses.class(Structures), Some(95.0));

    for name in ["beta-1.7.3", "beta-1.8", "java-1.0", "java-1.1"] {
        let all = sum(&|c| c.world.name.starts_with(name));
        let judged = sum(&|c| c.world.name.starts_with(name) && c.judged && c.overworld());
        row(&format!("{name}: pristine chunks"), all.pristine, (all.pristine.total > 0).then_some(100.0));
        row(&format!("{name}: judged chunks, ores"), judged.class(Ores), Some(97.0));
        let trunks = judged.class(Trunks);
        row(&format!("{name}: judged chunks, trunks"), trunks, (trunks.total > 0).then_some(90.0));
        row(&format!("{name}: cells of light, where blocks agree"), all.light, None);
    }
    let beta =
        |c: &Checked| c.world.options.game.edition() == Edition::Beta && c.report.progress == Progress::Decorated;
    row("Beta: Nether rock", sum(&beta).class(NetherRock), Some(95.0));
    Ok(())
}

fn summary<'a>(chunks: impl Iterator<Item = &'a Checked<'a>>) -> Summary {
    let mut summary = Summary::default();
    chunks.for_each(|chunk| summary.add(&chunk.report));
    summary
}

fn compare(real: &RealWorld) -> Result<Vec<Checked<'_>>> {
    let mut builder = World::builder().options(real.options.clone());
    let mut checked = Vec::new();
    for dimension in real.dimensions() {
        if dimension == Dimension::Overworld {
            builder = best_fit(&real.save, &builder, &[real.options.game])?;
        }
        let reports = real.reports(&builder.clone().dimension(dimension).build()?)?;
        let marked = real.listed_chunks(dimension, "player_marked_chunks");
        let built = reports.iter().filter(|report| report.has_structure);
        let near: HashSet<_> = built.flat_map(|report| ChunkArea::single(report.pos).grow(1).positions()).collect();
        checked.extend(reports.into_iter().map(|report| Checked {
            world: real,
            dimension,
            judged: report.known_order && !marked.contains(&report.pos) && !is_half_saved(real, report.pos),
            near_structure: near.contains(&report.pos),
            report,
        }));
    }
    Ok(checked)
}

/// Whether a chunk lies in the last column of the one server that was stopped while it saved. The windows there are
/// flagged as populated, and have no ore at all.
fn is_half_saved(real: &RealWorld, pos: ChunkPos) -> bool {
    real.name == "beta-1.7.3-a" && pos.x == 7
}

fn spawns(worlds: &[&RealWorld]) -> Result<Share> {
    let searched = |real: &&&RealWorld| {
        let has_overworld = real.index["dimensions"]["overworld"].is_object();
        has_overworld && real.options.game.since(Game::java(1, 2, 0)) && !MOVED_SPAWNS.contains(&&*real.name)
    };
    let equal = |real: &&RealWorld| {
        let ours = World::builder().options(real.options.clone()).build()?.spawn();
        Ok(ours.with_y(0) == real.save.level().spawn.with_y(0))
    };
    worlds.iter().filter(searched).map(equal).collect()
}

/// A line for each dimension of each save, over its pristine and its judged chunks.
fn print_each(worlds: &[&RealWorld], chunks: &[Checked]) {
    print_titles(["Pristine", "Ores", "Trunks", "Rock", "Built", "Chests", "Ticks", "Exact", "Light"]);
    for (world, dimension) in worlds.iter().flat_map(|world| Dimension::ALL.iter().map(move |it| (world, *it))) {
        let own = chunks.iter().filter(|chunk| chunk.world.name == world.name && chunk.dimension == dimension);
        let sum = summary(own.filter(|chunk| chunk.judged || chunk.report.progress == Progress::Pristine));
        if sum.chunks == 0 {
            continue;
        }
        let rock = sum.class(if dimension == Dimension::End { EndStone } else { NetherRock });
        let shares = [
            sum.pristine,
            sum.class(Ores),
            sum.class(Trunks),
            rock,
            sum.class(Structures),
            sum.chests,
            sum.blocks,
            sum.exact,
        ];
        let cells = shares.into_iter().map(count).chain([sum.light.to_string()]);
        print_line(&format!("{} {dimension}", world.name), cells);
        if worlds.len() <= FEW {
            print_differences(&sum);
        }
    }
    println!();
}

pub(super) fn print_titles<const N: usize>(titles: [&str; N]) {
    print_line("Save", titles.map(str::to_owned));
    print_line("---", titles.map(|_| "---:".to_owned()));
}

pub(super) fn print_line(name: &str, cells: impl IntoIterator<Item = String>) {
    let cells: Vec<_> = cells.into_iter().map(|cell| format!("{cell:>8}")).collect();
    println!("| {name:26} | {} |", cells.join(" | "));
}

pub(super) fn count(share: Share) -> String {
    if share.total > 0 { format!("{}/{}", share.equal, share.total) } else { String::new() }
}

pub(super) fn print_differences(summary: &Summary) {
    for it in summary.differences().iter().take(16) {
        let cause = if it.by_ticks { " (ticks can)" } else { "" };
        println!("    {:>7} × {:?} in place of our {:?}, as at {}{cause}", it.count, it.real, it.ours, it.example);
    }
}
