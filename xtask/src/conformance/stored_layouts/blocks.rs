//! The structures in the finished chunks of real saves, whose order of decoration is unknown.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use worldloom_model::{BlockPos, ChunkArea, ChunkPos, Compound};
use worldloom_modern_features::{BlockType, Builders, Decoration, FeatureRandom, ProtoChunk, Region, State};
use worldloom_modern_terrain::{LandStage, Scratch};

use super::jars::{Jars, Sample};
use super::saved::{chunks_of, has_structure, saved_states};
use crate::conformance::terrain::Tally;
use crate::conformance::terrain::layouts::{compound, int, list};
use crate::conformance::terrain::saves::Regions;
use crate::conformance::{Reference, Table};

/// The chunks with structures that a sample takes from each dimension of a save.
const SAMPLE: usize = 8;

/// The block that a structure has set at each index of a chunk's states.
type Built = BTreeMap<usize, State>;

/// Decorates `wanted` and the chunks around them. Gives what the structures of each have changed in it.
fn decorate(
    sample: &Sample,
    scratch: &mut Scratch,
    wanted: &[ChunkPos],
    chunks: &mut BTreeMap<ChunkPos, ProtoChunk>,
) -> Result<BTreeMap<ChunkPos, Built>> {
    let Sample { data, land, terrain, starts, .. } = sample;
    let decoration = Decoration::new(data, land)?;
    let mut built = BTreeMap::<_, Built>::new();
    for pos in BTreeSet::from_iter(wanted.iter().flat_map(|&pos| ChunkArea::single(pos).grow(1).positions())) {
        let mut nearby = starts.nearby(terrain, scratch, pos);
        let states = |region: &Region| region.chunk(pos.block(0, 0, 0)).map_or(Vec::new(), |it| it.states().to_vec());
        let mut watched = |step, region: &mut Region, random: &mut FeatureRandom| {
            let before = states(region).into_iter().chain(std::iter::repeat(State::AIR));
            nearby.build(step, region, random);
            let pairs = states(region).into_iter().zip(before).enumerate();
            built.entry(pos).or_default().extend(pairs.filter(|(_, (new, old))| new != old).map(|(at, it)| (at, it.0)));
        };
        let carve = |pos| {
            let beards = starts.nearby(terrain, scratch, pos).beards();
            terrain.chunk(scratch, pos, LandStage::Carved, &beards)
        };
        decoration.decorate_in_order(terrain, chunks, [pos], carve, &mut watched);
    }
    Ok(built)
}

/// The block entities of a saved chunk that have a loot table.
fn saved_loot(saved: &Compound) -> impl Iterator<Item = (BlockPos, &Compound)> {
    let entities = list(saved.get("block_entities")).iter().filter_map(compound);
    let place = |tags: &Compound| BlockPos::new(int(tags, "x"), int(tags, "y"), int(tags, "z"));
    entities.filter(|tags| tags.contains_key("LootTable")).map(move |tags| (place(tags), tags))
}

/// One chunk, reduced to the pairs of our state and the game's.
struct Outcome {
    name: String,
    /// The pairs at the blocks that a structure has set and no feature has replaced.
    built: BTreeSet<(State, State)>,
    /// Every pair whose blocks differ.
    unequal: BTreeSet<(BlockType, BlockType)>,
    /// The types of the game's blocks.
    saved_types: BTreeSet<BlockType>,
}

pub(super) fn check(reference: &Reference, jars: &mut Jars, table: &mut Table) -> Result<()> {
    let index = reference.json("modern/index.json")?;
    let mut outcomes = Vec::new();
    let mut natural = BTreeSet::new();
    let mut loot = Tally::default();
    let mut scratch = Scratch::default();
    for (name, world) in index["worlds"].as_object().context("the index lists no worlds")? {
        for (dimension, lists) in world["dimensions"].as_object().into_iter().flatten() {
            let Some(sample) = jars.sample(world, dimension.parse()?)?.filter(|it| it.has_templates) else { continue };
            let regions = Regions::new(reference.dir.join("modern").join(name), dimension.parse()?);
            let windows = lists["full_windows"].as_array().into_iter().flatten();
            let mut wanted = Vec::new();
            for pos in windows.flat_map(|window| chunks_of(window, i32::MAX, 0)) {
                let saved = regions.chunk(pos)?;
                if has_structure(&saved) {
                    wanted.push(pos);
                } else {
                    let states = saved_states(&saved, sample.land.range())?;
                    natural.extend(states.chunk_by(|a, b| a == b).map(|run| run[0].block()));
                }
            }
            wanted.truncate(if reference.thorough { usize::MAX } else { SAMPLE });
            let mut chunks = BTreeMap::new();
            let built = decorate(&sample, &mut scratch, &wanted, &mut chunks)?;
            for pos in wanted {
                let (saved, ours) = (regions.chunk(pos)?, &chunks[&pos]);
                let theirs = saved_states(&saved, sample.land.range())?;
                outcomes.push(Outcome::new(format!("{name}, {dimension} {pos}"), ours.states(), &theirs, &built[&pos]));
                for (place, games) in saved_loot(&saved) {
                    let own = ours.block_entities.get(&place);
                    let same = |key: &&str| own.and_then(|it| it.get(*key)) == games.get(*key);
                    let is_equal = ["id", "LootTable", "LootTableSeed"].iter().all(same);
                    loot.add(is_equal, || format!("{name}: {own:?} for {games:?}"));
                }
            }
        }
    }
    report(&outcomes, &natural, table);
    loot.report_with(table, "Their containers with the same loot table and seed", None);
    Ok(())
}

impl Outcome {
    fn new(name: String, ours: &[State], theirs: &[State], built: &Built) -> Self {
        let pairs = || ours.iter().copied().chain(std::iter::repeat(State::AIR)).zip(theirs.iter().copied());
        let stands =
            |(index, state): &(&usize, &State)| ours[**index] == **state && !state.is_air() && !state.is_liquid();
        let unequal = pairs().map(|(own, games)| (own.block(), games.block())).filter(|(own, games)| own != games);
        Self {
            name,
            built: built.iter().filter(stands).map(|(&index, &state)| (state, theirs[index])).collect(),
            unequal: unequal.collect(),
            saved_types: theirs.chunk_by(|a, b| a == b).map(|run| run[0].block()).collect(),
        }
    }
}

/// A structure block is one that our structures have set, or one of a type that no chunk without structures holds.
fn report(outcomes: &[Outcome], natural: &BTreeSet<BlockType>, table: &mut Table) {
    let mut chunks = Tally::default();
    for Outcome { name, built, unequal, saved_types } in outcomes {
        if built.is_empty() && saved_types.is_subset(natural) {
            continue;
        }
        // The game fits fences and the like to their neighbours once a chunk ticks, so only the types are compared.
        let wrong = built.iter().map(|(own, games)| (own.block(), games.block())).filter(|(own, games)| own != games);
        let wrong = BTreeSet::from_iter(wrong.chain(unequal.iter().copied().filter(|it| !natural.contains(&it.1))));
        chunks.add(wrong.is_empty(), || format!("{name}: {wrong:?}"));
    }
    chunks.report_with(table, "Saved chunks that are identical in structure blocks", None);
}
