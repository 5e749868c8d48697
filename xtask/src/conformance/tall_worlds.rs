//! The saves of Java 1.7 to 1.12.2: their pristine chunks, their spawns and their spawn areas.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use worldloom_model::{Block, BlockPos, Chunk, ChunkArea, Dimension, Stage};
use worldloom_save::stored_biome;
use worldloom_survey::verify::{BlockClass, Progress, Share, Summary};
use worldloom_world::{World, WorldError};

use super::fresh::{self, Shares};
use super::reference::RealWorld;
use super::saves::FEW;
use super::{Reference, Table};

/// A client made this save with the coarse table of sines of OptiFine's "Fast Math", which moves a few blocks of each cave.
const FAST_MATH: &str = "java-1.7-e";

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let worlds: Vec<_> = reference.tall.iter().filter(|real| real.dimensions().next().is_some()).collect();
    if reference.tall.is_empty() {
        return Ok(());
    }
    let details = worlds.len() <= FEW;
    let mut row = |what: &str, share: Share, floor: Option<f64>| {
        if share.total > 0 || !reference.filtered && floor.is_some() {
            table.row(what, share.equal, share.total, floor);
        }
    };

    let [mut pristine, mut fast_math] = [Pristine::default(), Pristine::default()];
    for real in &worlds {
        let sums = if real.name == FAST_MATH { &mut fast_math } else { &mut pristine };
        real.dimensions().try_for_each(|dimension| sums.add(real, dimension))?;
    }
    row("Pristine chunks: stored biome cells", pristine.biomes, Some(100.0));
    row("Pristine chunks: every block, but for fluids that have run", pristine.settled, Some(100.0));
    row("Pristine chunks: every block", pristine.exact, None);
    row("Pristine chunks of a client with Fast Math: all but the walls of caves", fast_math.but_for_caves, Some(100.0));
    row("Fresh saves: the spawn", spawns(reference.tall.iter().filter(|real| is_fresh(real)))?, Some(100.0));
    let may_be_searched = |real: &&RealWorld| !is_fresh(real) && real.save.level().spawn.y == 64;
    row(
        "Played saves, where it may have been moved: the spawn",
        spawns(reference.tall.iter().filter(may_be_searched))?,
        None,
    );

    fresh::print_measure_titles();
    let [mut overworld, mut elsewhere] = [Shares::default(); 2];
    let mut summaries: BTreeMap<Dimension, Summary> = BTreeMap::new();
    for real in worlds.iter().filter(|real| is_fresh(real) || reference.filtered || reference.thorough) {
        for dimension in real.dimensions() {
            let world = world_of(real, dimension)?;
            let mut reports = real.reports(&world)?;
            // A played world is listed, but its order of population is unknown, so it counts for no figure.
            reports.retain(|it| if is_fresh(real) { it.known_order } else { it.progress == Progress::Decorated });
            let shares = fresh::compare(real, &world, &reports, details)?;
            if is_fresh(real) {
                fresh::add_shares(
                    if dimension == Dimension::Overworld { &mut overworld } else { &mut elsewhere },
                    shares,
                );
                let summary = summaries.entry(dimension).or_default();
                reports.iter().for_each(|report| summary.add(report));
            }
        }
    }
    println!();
    let mut summary = |dimension| summaries.remove(&dimension).unwrap_or_default();
    let [surface, nether, end] = [Dimension::Overworld, Dimension::Nether, Dimension::End].map(&mut summary);
    row("Fresh spawn areas: ores", surface.class(BlockClass::Ores), Some(98.0));
    row("The same: trunks", surface.class(BlockClass::Trunks), Some(92.0));
    row("The same: structure blocks", surface.class(BlockClass::Structures), Some(90.0));
    row("The same: the Nether's rock", nether.class(BlockClass::NetherRock), Some(92.0));
    row("The same: the End's rock", end.class(BlockClass::EndStone), Some(97.0));
    row("The same, where blocks agree: cells of light", surface.light, None);
    row("The same, where blocks agree: columns of the height map", surface.heights, None);
    fresh::add_rows(table, [overworld, elsewhere]);
    Ok(())
}

/// Whether the save holds a spawn area in which nobody has played.
fn is_fresh(real: &RealWorld) -> bool {
    let mut caveats = real.index["caveats"].as_array().into_iter().flatten().filter_map(|caveat| caveat.as_str());
    caveats.any(|caveat| caveat.to_lowercase().contains("fresh"))
}

fn world_of(real: &RealWorld, dimension: Dimension) -> Result<World> {
    Ok(World::builder().options(real.options.clone()).dimension(dimension).jar(real.jar()).build()?)
}

fn spawns<'a>(worlds: impl Iterator<Item = &'a RealWorld>) -> Result<Share> {
    let is_equal = |real: &RealWorld| {
        let [ours, stored] = [world_of(real, Dimension::Overworld)?.spawn(), real.save.level().spawn];
        if ours != stored {
            println!("{}: the spawn is {stored}, and ours {ours}", real.name);
        }
        Ok(ours == stored)
    };
    worlds.map(is_equal).collect()
}

/// The figures of the chunks that no window has touched.
#[derive(Default)]
struct Pristine {
    biomes: Share,
    settled: Share,
    exact: Share,
    but_for_caves: Share,
}

impl Pristine {
    fn add(&mut self, real: &RealWorld, dimension: Dimension) -> Result<()> {
        let world = world_of(real, dimension)?;
        let mut positions: Vec<_> = real.listed_chunks(dimension, "pristine_raw_chunks").into_iter().collect();
        positions.sort();
        // For each pair of our block and the real one: how often it differs, and where first.
        let mut differences: BTreeMap<[Block; 2], (usize, BlockPos)> = BTreeMap::new();
        for pos in positions {
            let stored = real.save.region(dimension, pos.region())?.chunk(pos)?.context("a listed chunk is missing")?;
            let job = world.chunks(ChunkArea::single(pos))?.stage(Stage::Carved);
            job.run(
                |ours| (differing(ours, &stored), ours.biomes),
                |_, (found, biomes)| {
                    self.biomes += biomes
                        .iter()
                        .zip(&stored.biomes)
                        .map(|(ours, theirs)| stored_biome(real.options.game, *ours) == *theirs)
                        .collect();
                    self.exact += found.is_empty().into();
                    self.but_for_caves += found.iter().all(|(_, pair)| has_run(*pair) || is_cave_wall(*pair)).into();
                    self.settled += found.iter().all(|(_, pair)| has_run(*pair)).into();
                    for (at, pair) in found.into_iter().filter(|(_, pair)| !has_run(*pair) && real.name != FAST_MATH) {
                        differences.entry(pair).or_insert((0, at)).0 += 1;
                    }
                    Ok::<(), WorldError>(())
                },
            )?;
        }
        for ([ours, stored], (count, at)) in differences {
            println!("{} {dimension}: {count} × {stored:?} in place of our {ours:?}, as at {at}", real.name);
        }
        Ok(())
    }
}

fn differing(ours: &Chunk, real: &Chunk) -> Vec<(BlockPos, [Block; 2])> {
    let layer = |y| {
        let pairs = (0..).zip(ours.layer(y).into_iter().zip(real.layer(y)));
        pairs.map(move |(at, (ours, stored))| (real.pos.block(at & 15, y, at >> 4), [ours, stored]))
    };
    (0..ours.layers().max(real.layers())).flat_map(layer).filter(|(_, [ours, stored])| ours != stored).collect()
}

/// Whether a fluid that has flowed, settled or frozen turns our block into the real one.
fn has_run([ours, real]: [Block; 2]) -> bool {
    let is_same_fluid = ours.is_water() && real.is_water() || ours.is_lava() && real.is_lava();
    is_same_fluid || ours == Block::AIR && real.is_liquid() || ours.is_water() && real == Block::ICE
}

/// Whether a carver has cleared the block on one side alone.
fn is_cave_wall(pair: [Block; 2]) -> bool {
    let is_cleared = |block: &Block| *block == Block::AIR || block.is_lava();
    pair.iter().any(is_cleared) && pair.iter().any(|block| matches!(*block, Block::STONE | Block::DIRT))
}
