//! Bedrock's biomes, structures and spawns against what real saves hold.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::read_to_string;

use anyhow::{Context, Result};
use flate2::read::GzDecoder;
use worldloom_model::{BlockPos, ChunkArea, ChunkPos, Game, Height, Scale};
use worldloom_survey::locate::{Locate, Place, kinds};
use worldloom_world::World;

use super::climate::Row;
use super::places::count;
use super::{Reference, Table};

/// The last release before the villages of 1.11, and the last before the generator of 1.18.
const BEFORE_VILLAGES: Game = Game::bedrock(1, 10, 1);
const BEFORE_CLIMATE: Game = Game::bedrock(1, 17, 41);

/// The attempts whose prediction differs from the save, each with its cause.
#[rustfmt::skip]
const EXPLAINED: &[(&str, &str, i32, i32, &str)] = &[
    ("kyuyeop", "village", 248, 12, "land from before 1.11 that 1.14 saved again: its mineshafts follow the old rule"),
    ("bobliboya", "village", 119, 3, "probably players' houses: they have no loot, and none lies in the attempt's chunk"),
];

/// The reference's `bedrock` folder.
struct Saves<'a> {
    reference: &'a Reference,
    /// Each world's seed and the release that last opened it.
    worlds: HashMap<String, (i64, Game)>,
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut saves = Saves { reference, worlds: HashMap::new() };
    for row in saves.rows("worlds.tsv")? {
        saves.worlds.insert(row.text("world").to_owned(), (row.get("seed"), release(row.text("last_opened"))?));
    }
    old_biomes(&saves, table)?;
    new_biomes(&saves, table)?;
    strongholds(&saves, table)?;
    mineshafts(&saves, table)?;
    structures(&saves, table)?;
    attempts(&saves, table)?;
    complete_areas(&saves, table)?;
    spawns(&saves, table)
}

fn release(number: &str) -> Result<Game> {
    Ok(format!("bedrock-{number}").parse()?)
}

fn chunk(row: &Row) -> ChunkPos {
    ChunkPos::new(row.get("cx"), row.get("cz"))
}

impl Saves<'_> {
    fn rows(&self, name: &str) -> Result<Vec<Row>> {
        let path = self.reference.dir.join("bedrock").join(name);
        let unzip = |file| read_to_string(GzDecoder::new(file));
        let text = if name.ends_with(".gz") { File::open(&path).and_then(unzip) } else { fs::read_to_string(&path) };
        Row::parse(&text.with_context(|| path.display().to_string())?)
    }

    /// The name and the rows of each world that has a file in a folder, by name.
    fn folder(&self, folder: &str) -> Result<BTreeMap<&str, Vec<Row>>> {
        let file = |name: &str| format!("{folder}/{name}.tsv.gz");
        let names = self.worlds.keys().filter(|name| self.reference.dir.join("bedrock").join(file(name)).exists());
        names.map(|name| Ok((&**name, self.rows(&file(name))?))).collect()
    }

    /// A save's world as the release of `label` made it. The label is an era or a release, as the files give them.
    fn world(&self, name: &str, label: &str) -> Result<World> {
        let &(seed, last_opened) = self.worlds.get(name).with_context(|| format!("no world {name}"))?;
        let game = match label {
            "1.10" => BEFORE_VILLAGES,
            "1.17" | "1.11-1.17" if last_opened.since(BEFORE_CLIMATE) => BEFORE_CLIMATE,
            "1.17" | "1.11-1.17" | "1.18" => last_opened,
            number => release(number)?,
        };
        Ok(World::builder().game(game).seed(seed).build()?)
    }
}

fn places(world: &World, kind: &str, chunks: ChunkArea) -> Result<Vec<Place>> {
    Ok(Locate::new(world, [kind])?.area(chunks.blocks()).nearest().collect())
}

fn start_at(world: &World, kind: &str, chunk: ChunkPos) -> Result<Option<Place>> {
    Ok(places(world, kind, ChunkArea::single(chunk))?.pop())
}

/// How many of a chunk's 256 stored biomes differ from the world's.
fn wrong_biomes(world: &World, row: &Row, y: Height) -> usize {
    let ours = world.biome_source().area(Scale::Block, ChunkArea::single(chunk(row)).blocks(), y);
    let stored =
        |at: usize| row.text("biomes").get(2 * at..2 * at + 2).and_then(|hex| u8::from_str_radix(hex, 16).ok());
    ours.iter().enumerate().filter(|(at, biome)| stored(*at) != Some(biome.0)).count()
}

fn old_biomes(saves: &Saves, table: &mut Table) -> Result<()> {
    for (name, rows) in saves.folder("biomes-old")? {
        // Chunk formats up to 10 are from before 1.11.
        let is_oldest = rows.iter().any(|row| row.get::<u8>("format") <= 10);
        let world = saves.world(name, if is_oldest { "1.10" } else { "1.17" })?;
        let results: Vec<_> = rows.iter().map(|row| wrong_biomes(&world, row, Height::Surface) == 0).collect();
        count(table, &format!("Chunks with every biome right, {name} ({})", world.options().game), &results, 100.0);
    }
    Ok(())
}

fn new_biomes(saves: &Saves, table: &mut Table) -> Result<()> {
    for (name, rows) in saves.folder("biomes-new")? {
        let (mut worlds, mut wrong) = (HashMap::new(), 0);
        for row in &rows {
            let version = row.text("version");
            if !worlds.contains_key(version) {
                worlds.insert(version, saves.world(name, version)?);
            }
            wrong += wrong_biomes(&worlds[version], row, Height::At(row.get("y"))) as u64;
        }
        let cells = 256 * rows.len() as u64;
        table.row(format!("Stored biomes from 1.18, {name}"), cells - wrong, cells, 99.8);
    }
    Ok(())
}

fn strongholds(saves: &Saves, table: &mut Table) -> Result<()> {
    let mut results = Vec::new();
    for row in saves.rows("strongholds.tsv")? {
        let world = saves.world(row.text("world"), row.text("version"))?;
        results.push(start_at(&world, "stronghold", chunk(&row))?.is_some_and(|place| place.exact));
    }
    count(table, "Strongholds that are found, as exact", &results, 100.0);
    Ok(())
}

fn mineshafts(saves: &Saves, table: &mut Table) -> Result<()> {
    /// A mineshaft's pieces lie within this many chunks of its start.
    const REACH: u32 = 7;
    let (mut worlds, mut starts, mut spawners) = (HashMap::new(), Vec::new(), Vec::new());
    for row in saves.rows("mineshafts.tsv")? {
        let name = row.text("world");
        if !worlds.contains_key(name) {
            worlds.insert(name.to_owned(), saves.world(name, if row.text("rule") == "old" { "1.10" } else { "1.18" })?);
        }
        starts.push(start_at(&worlds[name], "mineshaft", chunk(&row))?.is_some_and(|place| place.exact));
    }
    for row in saves.rows("cave-spider-spawners.tsv.gz")? {
        let world = worlds.get(row.text("world")).context("a world has spawners and no mineshafts")?;
        let near = ChunkArea::single(BlockPos::new(row.get("x"), 0, row.get("z")).chunk()).grow(REACH);
        spawners.push(!places(world, "mineshaft", near)?.is_empty());
    }
    count(table, "Mineshafts that are found, as exact", &starts, 100.0);
    count(table, "Cave spider spawners within reach of a mineshaft", &spawners, 100.0);
    Ok(())
}

fn structures(saves: &Saves, table: &mut Table) -> Result<()> {
    let (mut found, mut exact) = (Vec::new(), Vec::new());
    // One box of an outpost is listed apart from the rest, with no start chunk.
    let is_sure = |row: &&Row| row.text("status") == "real" && row.text("cx") != "-";
    for row in saves.rows("structures.tsv")?.iter().filter(is_sure) {
        let world = saves.world(row.text("world"), row.text("era"))?;
        let place = start_at(&world, row.text("kind"), chunk(row))?;
        found.push(place.is_some());
        exact.extend(place.map(|place| place.exact));
    }
    count(table, "Structures of the saves that are found", &found, 99.0);
    count(table, "Found structures that are marked exact", &exact, None);
    Ok(())
}

fn attempts(saves: &Saves, table: &mut Table) -> Result<()> {
    let rows = saves.rows("attempts.tsv")?;
    let mut by_kind: BTreeMap<&str, Vec<bool>> = BTreeMap::new();
    let mut as_expected = Vec::new();
    for row in rows.iter().filter(|row| row.text("status") != "doubtful") {
        let (name, kind, at) = (row.text("world"), row.text("kind"), chunk(row));
        let world = saves.world(name, row.text(if row.text("era") == "1.18" { "version" } else { "era" }))?;
        let is_right = start_at(&world, kind, at)?.is_some() == (row.text("status") == "real");
        let cause = EXPLAINED.iter().find(|it| (it.0, it.1, it.2, it.3) == (name, kind, at.x, at.z)).map(|it| it.4);
        if !is_right {
            println!("{name} {kind} at {}, {} is {}: {}", at.x, at.z, row.text("status"), cause.unwrap_or("no cause"));
        }
        by_kind.entry(kind).or_default().push(is_right);
        as_expected.push(is_right != cause.is_some());
    }
    for (kind, results) in &by_kind {
        count(table, &format!("Attempts predicted right: {kind}"), results, None);
    }
    count(table, "Attempts that are right, or wrong for a named cause", &as_expected, 100.0);
    Ok(())
}

fn complete_areas(saves: &Saves, table: &mut Table) -> Result<()> {
    let rows = saves.rows("attempts.tsv")?;
    let is_surveyed = |kind: &&String| rows.iter().any(|row| row.text("kind") == *kind);
    let mut listed = Vec::new();
    for area in saves.rows("complete-areas.tsv")? {
        let world = saves.world(area.text("world"), area.text("era"))?;
        let chunks = ChunkArea::new(area.get("cx"), area.get("cz"), area.get("width"), area.get("depth"));
        for kind in kinds(&world).iter().filter(is_surveyed) {
            let is_row =
                |row: &Row, at| row.text("world") == area.text("world") && row.text("kind") == kind && chunk(row) == at;
            listed.extend(places(&world, kind, chunks)?.iter().map(|it| rows.iter().any(|row| is_row(row, it.chunk))));
        }
    }
    count(table, "Starts in fully generated land that are among those attempts", &listed, 100.0);
    Ok(())
}

fn spawns(saves: &Saves, table: &mut Table) -> Result<()> {
    let (mut equal, mut exact) = (Vec::new(), Vec::new());
    for row in saves.rows("spawns.tsv")? {
        // The release that began a world chose its spawn.
        let label = match (row.text("rule").starts_with("layers"), row.text("oldest_chunk")) {
            (true, _) => "1.17",
            (false, "-") => row.text("last_opened"),
            (false, oldest) => oldest,
        };
        let world = saves.world(row.text("world"), label)?;
        equal.push((world.spawn().x, world.spawn().z) == (row.get("x"), row.get("z")));
        exact.push(world.spawn_is_exact());
    }
    count(table, "Spawns equal to the stored ones", &equal, 100.0);
    count(table, "Spawns that are marked exact", &exact, 100.0);
    Ok(())
}
