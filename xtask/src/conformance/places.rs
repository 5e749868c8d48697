//! Structure positions against the starts that real saves record, and against cubiomes.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use serde_json::Value;
use worldloom_model::{
    Area, Biome, BiomeScale, ChunkArea, ChunkPos, Dimension, Game, Height, Scale, WorldOptions, WorldSize, WorldType,
};
use worldloom_noise::JavaRandom;
use worldloom_structures::placement::Placement;
use worldloom_survey::locate::Locate;
use worldloom_world::World;

use super::climate::{Row, game};
use super::{Reference, Table};
use crate::peers;

/// One release for each set of rules that cubiomes knows from 1.7 on. Earlier ones are judged by their saves.
const RELEASES: [&str; 18] = [
    "1.7", "1.8", "1.9", "1.10", "1.11", "1.12", "1.13", "1.14", "1.15", "1.16.1", "1.16", "1.17", "1.18", "1.19.2",
    "1.19", "1.20", "1.21.1", "1.21.3",
];

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    attempts(reference, table)?;
    modern_saves(reference, "java", table)?;
    modern_saves(reference, "bedrock", table)?;
    console_saves(reference, table)?;
    let games: Vec<Game> = RELEASES.iter().map(|release| game(release)).collect();
    against_cubiomes(&games, table)?;
    spawns(&games, table)
}

pub(super) fn count(table: &mut Table, what: &str, results: &[bool], floor: impl Into<Option<f64>>) {
    table.row(what, results.iter().filter(|&&ok| ok).count() as u64, results.len() as u64, floor);
}

/// Our name for a structure or a set of the game's data, which also name styles: `village_snowy`, `ocean_monuments`.
pub(super) fn kind(name: &str) -> Result<&'static str> {
    let stem = name.replace("cities", "city").replace("jungle_temple", "jungle_pyramid").replace("temples", "igloo");
    worldloom_structures::placement::kind_names()
        .find(|kind| stem.contains(kind))
        .with_context(|| format!("no kind for {name}"))
}

fn attempts(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut results = Vec::new();
    for row in Row::read(reference, "points/structure-attempts.tsv")? {
        let (set, seed) = (row.text("set"), row.get("seed"));
        let options = WorldOptions::new(row.text("edition").parse()?, seed);
        let name = match (set, row.text("variant")) {
            ("nether_complexes", "-") => "fortress",
            ("nether_complexes", variant) => variant,
            _ => kind(set)?,
        };
        let nether = set.contains("nether").then_some(Dimension::Nether);
        let dimension = nether.unwrap_or(if name == "end_city" { Dimension::End } else { Dimension::Overworld });
        let placement = Placement::of(&options, dimension, name).with_context(|| format!("no rule for {set}"))?;
        let (scatter, chunk) =
            (placement.scatter().context(name.to_owned())?, ChunkPos::new(row.get("chunk_x"), row.get("chunk_z")));
        let mut found = Vec::new();
        match scatter.java_grid().and_then(|(grid, is_triangular)| (!is_triangular).then_some(grid)) {
            // The vectors come before an outpost's roll.
            Some(grid) => found.push(grid.chunk_in(seed, row.get("region_x"), row.get("region_z"))),
            None => scatter.attempts(seed, ChunkArea::single(chunk), &mut found),
        }
        results.push(found == [chunk]);
    }
    count(table, "Attempts equal to the vectors", &results, 100.0);
    Ok(())
}

/// Whether `locate` has one of these kinds in the chunk.
pub(super) fn is_found(world: &World, kinds: &[&str], chunk: ChunkPos) -> bool {
    let has = |kind| {
        Locate::new(world, [kind]).is_ok_and(|it| it.area(ChunkArea::single(chunk).blocks()).nearest().count() > 0)
    };
    kinds.iter().any(has)
}

fn modern_saves(reference: &Reference, edition: &str, table: &mut Table) -> Result<()> {
    let (saves, mut results) = (Row::read(reference, "saves/summary.tsv")?, Vec::new());
    for row in Row::read(reference, &format!("saves/{edition}-structure-starts.tsv"))? {
        let save = saves.iter().find(|save| save.text("seed") == row.text("seed")).context("a seed has no save")?;
        let world = World::builder().game(game(save.text("version"))).seed(row.get("seed"));
        let kinds = [kind(row.text("structure"))?];
        let chunk = ChunkPos::new(row.get("chunk_x"), row.get("chunk_z"));
        results.push(is_found(&world.dimension(row.get("dimension")).build()?, &kinds, chunk));
    }
    count(table, &format!("Starts in {edition} saves that are found"), &results, 100.0);
    Ok(())
}

const TEMPLES: [&str; 4] = ["desert_pyramid", "jungle_pyramid", "swamp_hut", "igloo"];

/// The list does not give a world's biome scale, so each is tried.
fn console_saves(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut results = Vec::new();
    for save in reference.json("console-worlds/structure-starts.json")?["worlds"].as_array().context("no worlds")? {
        let mut options = WorldOptions::new(Game::console(54), save["seed"].as_str().context("no seed")?.parse()?);
        let size = WorldSize::ALL.iter().find(|size| save["xz_size"] == size.chunks(Dimension::Overworld));
        options.size = *size.context("an unknown world size")?;
        options.world_type = save["generator"].as_str().context("no generator")?.parse()?;
        let flat = options.world_type == WorldType::Flat;
        let lists = [("villages", &["village"][..]), ("temples", &TEMPLES), ("fortresses", &["fortress"])];
        let mut best: Vec<bool> = Vec::new();
        for &scale in BiomeScale::ALL {
            options.biome_scale = scale;
            let mut found = Vec::new();
            // A superflat world's temples depend on a biome that the list lacks too.
            for (list, kinds) in lists.into_iter().filter(|(list, _)| !flat || *list != "temples") {
                let dimension = if list == "fortresses" { Dimension::Nether } else { Dimension::Overworld };
                let world = World::builder().options(options.clone()).dimension(dimension).build()?;
                let starts = save[list].as_array().into_iter().flatten().filter_map(chunk);
                let inside = starts.filter(|&start| world.border().chunks().contains(start));
                found.extend(inside.map(|start| is_found(&world, kinds, start)));
            }
            best = std::cmp::max_by_key(best, found, |found| (found.len(), found.iter().filter(|&&ok| ok).count()));
            if best.iter().all(|&ok| ok) {
                break;
            }
        }
        results.extend(best);
    }
    count(table, "Starts inside late console worlds that are found", &results, 100.0);
    Ok(())
}

pub(super) fn chunk(pair: &Value) -> Option<ChunkPos> {
    Some(ChunkPos::new(pair[0].as_i64()? as i32, pair[1].as_i64()? as i32))
}

fn peer_chunks(kind: &str, world: &World, area: Area, flags: &str) -> Result<BTreeSet<ChunkPos>> {
    let (Area { x, z, width, depth }, WorldOptions { game, seed, .. }) = (area, world.options());
    let kind =
        if (kind, world.dimension()) == ("ruined_portal", Dimension::Nether) { "ruined_portal_nether" } else { kind };
    let lines =
        peers::output(&format!("locate {kind} --game {game} --seed {seed} --area {x},{z},{width},{depth} {flags}"))?;
    serde_json::Deserializer::from_slice(&lines)
        .into_iter::<Value>()
        .map(|line| chunk(&line?["chunk"]).context("no chunk"))
        .collect()
}

/// Where cubiomes is known to differ from the game; see `docs/fidelity.md`. Each has a figure of its own.
enum Difference {
    None,
    /// Up to 1.9 it lists villages that are not built, and drops a few that are.
    Villages,
    /// Up to 1.17 a shortcut makes it drop monuments that pass its own test.
    Monuments,
    /// In 1.15 it reads a block's biome two blocks off.
    Zoom,
    /// It reads an ancient city's biome one block off, and from 1.20 moves strongholds to cherry groves.
    Slips,
    /// In 1.16.1 it has the badlands of 1.16.2, and one changed cell moves every later stronghold.
    Plateaus,
}

impl Difference {
    fn of(game: Game, placement: &Placement) -> Self {
        let before = |minor| !game.since(Game::java(1, minor, 0));
        match placement.kind() {
            "village" if before(10) => Self::Villages,
            "monument" if before(18) => Self::Monuments,
            "ancient_city" => Self::Slips,
            "stronghold" if game == Game::java(1, 16, 1) => Self::Plateaus,
            "stronghold" if !before(20) => Self::Slips,
            _ if !before(15) && before(16) && placement.needed_biomes().is_some() => Self::Zoom,
            _ => Self::None,
        }
    }
}

/// Whether cubiomes' answer may differ because it reads one block off: for temples and End cities up to 1.12,
/// which the saves overrule, and for the water about monuments from 1.13, which a report from the game does.
fn is_disputed(world: &World, kind: &str, chunk: ChunkPos) -> bool {
    let (biomes, corner) = (world.biome_source(), chunk.block(0, 0, 0));
    if world.options().game.since(Game::java(1, 13, 0)) {
        let cells = Area::new(corner.x + 8, corner.z + 8, 1, 1).grow(29).coarsen(4);
        let is_water = |biome: &Biome| ["ocean", "river"].iter().any(|end| biome.to_string().ends_with(end));
        kind == "monument" && !biomes.area(Scale::Quart, cells, Height::At(34)).iter().all(is_water)
    } else {
        let block = |at| biomes.at(Scale::Block, corner.x + at, corner.z + at, Height::Surface);
        kind == "end_city" || TEMPLES.contains(&kind) && block(8) != block(9)
    }
}

/// Each kind of each release, in a new seed and an area of about 900 attempts: about the origin, or far from it.
fn against_cubiomes(games: &[Game], table: &mut Table) -> Result<()> {
    let random = &mut JavaRandom::new(1_113);
    let mut figures = BTreeMap::new();
    let mut add = |label: String, equal: usize, total: usize, floor: f64| {
        let figure = figures.entry(label).or_insert((0, 0, floor));
        *figure = (figure.0 + equal as u64, figure.1 + total as u64, floor);
    };
    for (&game, &dimension) in games.iter().flat_map(|game| Dimension::ALL.iter().map(move |it| (game, it))) {
        let placements = Placement::all(&WorldOptions::new(game, 0), dimension);
        for placement in placements.iter().filter(|it| !["slime_chunk", "nether_fossil"].contains(&it.kind())) {
            let world = World::builder().game(game).seed(random.next_long()).dimension(dimension).build()?;
            let area = placement.scatter().map_or(Area::around(0, 0, 30_000), |scatter| {
                let reach = if random.next_bool() { 1 } else { 20_000_000 };
                let [x, z] = [(); 2].map(|()| random.next_int(2 * reach) - reach);
                Area::around(x, z, 15 * 16 * scatter.chunks_per_attempt().isqrt())
            });
            let name = placement.kind();
            let undisputed = |mut chunks: BTreeSet<ChunkPos>| {
                chunks.retain(|&chunk| !is_disputed(&world, name, chunk));
                chunks
            };
            // cubiomes has no land, so from 1.18 it is compared with the test of the biomes alone.
            let ours = undisputed(if placement.reads_ground() {
                placement.starts(world.options().seed, world.biome_source(), area.chunks()).into_iter().collect()
            } else {
                Locate::new(&world, [name])?.area(area).nearest().map(|place| place.chunk).collect()
            });
            let theirs = undisputed(peer_chunks(name, &world, area, "")?);
            let difference = Difference::of(game, placement);
            if matches!(difference, Difference::Monuments | Difference::Zoom) {
                let mended = undisputed(peer_chunks(name, &world, area, "--mended")?);
                let label = "Monuments to 1.17 and 1.15's kinds, equal to a mended cubiomes".to_owned();
                add(label, ours.intersection(&mended).count(), ours.union(&mended).count(), 100.0);
            }
            if matches!(difference, Difference::None) && ours != theirs {
                println!("{name} differs from cubiomes' in {game}, seed {}", world.options().seed);
            }
            let all = ours.union(&theirs).count();
            let (label, total, floor) = match difference {
                Difference::None => (format!("Equal to cubiomes: {name}"), all, 100.0),
                Difference::Villages => ("To 1.9: our villages that cubiomes has".to_owned(), ours.len(), 98.0),
                Difference::Monuments => ("To 1.17: cubiomes' monuments that we have".to_owned(), theirs.len(), 100.0),
                Difference::Slips => {
                    ("Ancient cities, and strongholds from 1.20, equal to cubiomes".to_owned(), all, 85.0)
                }
                Difference::Plateaus => ("In 1.16.1: strongholds equal to cubiomes".to_owned(), all, 15.0),
                Difference::Zoom => ("In 1.15: kinds that read one block, equal to cubiomes".to_owned(), all, 90.0),
            };
            add(label, ours.intersection(&theirs).count(), total, floor);
        }
    }
    for (label, (equal, total, floor)) in figures {
        table.row(label, equal, total, floor);
    }
    Ok(())
}

fn spawns(games: &[Game], table: &mut Table) -> Result<()> {
    let (random, mut results) = (&mut JavaRandom::new(64), Vec::new());
    for &game in games.iter().cycle().take(5 * games.len()) {
        let seed = random.next_long();
        let ours = World::builder().game(game).seed(seed).build()?.spawn();
        let theirs: Value = serde_json::from_slice(&peers::output(&format!("info --game {game} --seed {seed}"))?)?;
        let gap =
            |axis: usize, ours: i32| theirs["spawn"][axis].as_i64().map_or(u64::MAX, |at| at.abs_diff(ours.into()));
        results.push(gap(0, ours.x).max(gap(2, ours.z)) <= 16);
    }
    count(table, "Spawns within 16 blocks of cubiomes' estimate", &results, 85.0);
    Ok(())
}
