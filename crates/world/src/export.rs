//! Pregenerating a world into a new save.

use std::collections::HashMap;
use std::fmt::Debug;
use std::io::{Seek, Write};
use std::path::Path;
use std::sync::mpsc;

use worldloom_levelsource::LargeFeature;
use worldloom_model::{
    Area, BlockPos, BoundingBox, ChunkArea, ChunkPos, Dimension, Height, PieceStates, RegionPos, Scale, Stage,
    StructureRecord, WorldType,
};
use worldloom_save::{Format, GameMode, LevelData, Recipe, Region, SaveError, SaveWriter, StructureFiles};

use crate::{ChunkJob, World, WorldError, flat};

/// Why a save was not written, or not finished.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The world refused an area, or the job was cancelled.
    #[error(transparent)]
    World(#[from] WorldError),
    /// A file could not be written.
    #[error(transparent)]
    Save(#[from] SaveError),
}

/// A new Java save of one or more dimensions, waiting to be written.
///
/// ```
/// # use worldloom_model::{ChunkArea, Game};
/// # use worldloom_world::{Export, World};
/// # let saves = tempfile::tempdir()?;
/// let world = World::builder().game(Game::java(1, 6, 4)).seed(404).build()?;
/// Export::new(&world, ChunkArea::new(100, 100, 2, 2))?.name("Far away").write(&saves.path().join("far-away"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Export<'a> {
    land: Vec<(&'a World, ChunkArea, ChunkJob<'a>)>,
    level: LevelData,
}

impl<'a> Export<'a> {
    /// The most chunks that an export takes for one dimension: 65,536 blocks on a side, and about 120 GB.
    pub const MAX_CHUNKS: usize = 1 << 24;

    /// Plans a save in which every chunk of `area` is finished and lit, with a rim of partly populated chunks from
    /// which the game carries on generating.
    pub fn new(world: &'a World, area: ChunkArea) -> Result<Self, WorldError> {
        let level = LevelData::new("World", world.options().clone(), BlockPos::default());
        Self { land: Vec::new(), level }.and(world, area)
    }

    /// Adds another dimension of the same world.
    pub fn and(mut self, world: &'a World, area: ChunkArea) -> Result<Self, WorldError> {
        let job = world.chunks(area)?.stage(Stage::Lit).with_rim();
        check_size(area)?;
        job.check()?;
        self.land.retain(|(other, ..)| other.dimension() != world.dimension());
        self.land.push((world, area, job));
        Ok(self)
    }

    /// Copies the name, game mode, cheats setting and format from another save.
    pub fn like(self, level: &LevelData) -> Self {
        self.name(&level.name).mode(level.mode).cheats(level.cheats).format(level.format)
    }

    /// Sets the name in the game's list of worlds.
    pub fn name(mut self, name: &str) -> Self {
        self.level.name = name.to_owned();
        self
    }

    /// Sets the game mode.
    pub fn mode(mut self, mode: GameMode) -> Self {
        self.level.mode = mode;
        self
    }

    /// Sets whether commands (cheats) are allowed.
    pub fn cheats(mut self, cheats: bool) -> Self {
        self.level.cheats = cheats;
        self
    }

    /// Sets the save format. The default is the game's own. Today's game opens only Anvil.
    pub fn format(mut self, format: Format) -> Self {
        self.level.format = format;
        self
    }

    /// How many chunks the export writes, the rims included.
    pub fn chunk_count(&self) -> usize {
        self.land.iter().map(|(.., job)| job.len()).sum()
    }

    /// About how many bytes the save takes on disk.
    pub fn estimated_size(&self) -> u64 {
        self.land.iter().map(|(world, _, job)| job.len() as u64 * chunk_size(world)).sum()
    }

    /// A sentence that says which releases of the game open the save.
    pub fn opening_advice(&self) -> String {
        crate::opening_advice(&self.level, &self.land.iter().map(|(world, ..)| *world).collect::<Vec<_>>())
    }

    /// Refuses a setting that the game's saves cannot hold.
    pub fn check(&self) -> Result<(), WorldError> {
        let game = self.level.options.game;
        let lacks = |what: &str, hint| Err(WorldError::Lacks { game, what: what.to_owned(), hint });
        let has_high_ids = self.land.iter().any(|(world, ..)| world.block_table().iter().any(|(it, _)| it.id() > 255));
        match self.level.lost_setting() {
            _ if self.level.format == Format::McRegion && has_high_ids => {
                lacks("room in its saves for block ids above 255", "add --format anvil, or give the blocks lower ids")
            }
            _ if self.level.format == Format::McRegion && Format::of(game) == Format::Anvil => {
                lacks("McRegion saves", "its blocks need Anvil")
            }
            Some(setting) => lacks(setting, "leave it out, or choose a later game or the Anvil format"),
            None => Ok(()),
        }
    }

    /// Writes the save into a new or empty folder, on the current `rayon` pool, and gives what its `level.dat` says.
    ///
    /// If the same export was interrupted in that folder, this call finishes it.
    pub fn write(&self, folder: &Path) -> Result<LevelData, ExportError> {
        self.write_with(folder, |_| true)
    }

    /// Like [`write`](Self::write), but `go_on` gets the number of chunks done, and cancels by returning false.
    pub fn write_with(&self, folder: &Path, go_on: impl FnMut(usize) -> bool) -> Result<LevelData, ExportError> {
        self.fill(SaveWriter::create(folder, self.checked_level()?, &self.recipe())?, go_on)
    }

    /// Writes the save as [`write_with`](Self::write_with) does, but into a zip that holds it as one folder of this name.
    pub fn write_zip(
        &self,
        zip: impl Write + Seek + Send + Debug + 'static,
        folder: &str,
        go_on: impl FnMut(usize) -> bool,
    ) -> Result<LevelData, ExportError> {
        self.fill(SaveWriter::zipped(zip, folder, self.checked_level()?, &self.recipe())?, go_on)
    }

    fn checked_level(&self) -> Result<LevelData, WorldError> {
        self.check()?;
        let mut level = self.level.clone();
        level.spawn = self.spawn()?;
        // A game falls back to its default preset if it cannot read the one that it finds.
        if let Some(preset) = flat::preset(&level.options, self.land[0].0.biome_table())? {
            level.options.preset = level.options.preset.map(|_| preset.to_string());
        }
        Ok(level)
    }

    fn fill(&self, writer: SaveWriter, mut go_on: impl FnMut(usize) -> bool) -> Result<LevelData, ExportError> {
        let mut done = 0;
        let mut structures = StructureFiles::default();
        for (world, area, job) in &self.land {
            let mut pieces = PieceStates::default();
            write_dimension(&writer, world.dimension(), job, &mut pieces, || {
                done += 1;
                go_on(done)
            })?;
            record_structures(world, *area, &pieces, &mut structures);
        }
        writer.write_structures(structures)?;
        Ok(writer.finish()?)
    }

    fn recipe(&self) -> Recipe {
        let mut recipe = self.land[0].0.builder.recipe();
        recipe.areas = self.land.iter().map(|(world, area, _)| (world.dimension(), *area)).collect();
        recipe
    }

    /// The world's spawn if the save holds it, or else a place inside the area.
    fn spawn(&self) -> Result<BlockPos, WorldError> {
        let Some((world, area, _)) = self.land.iter().find(|(world, ..)| world.dimension() == Dimension::Overworld)
        else {
            return Ok(self.land[0].0.to_builder().dimension(Dimension::Overworld).build()?.spawn());
        };
        if area.is_empty() || area.contains(world.spawn().chunk()) {
            return Ok(world.spawn());
        }
        let place = dry_middle(world, *area);
        let ground = world.chunks(ChunkArea::single(place.chunk()))?.stage(Stage::Carved).collect()?;
        Ok(place.with_y(ground[0].height(place.x, place.z)))
    }
}

pub(crate) fn check_size(area: ChunkArea) -> Result<(), WorldError> {
    let (len, most) = (area.len(), Export::MAX_CHUNKS);
    let cause = || format!("the area has {len} chunks, past the limit of {most}\nhint: choose a smaller one");
    if len > most { Err(WorldError::BadOption(cause())) } else { Ok(()) }
}

/// About how many bytes of a region file one chunk takes.
pub(crate) fn chunk_size(world: &World) -> u64 {
    match (world.dimension(), world.options().world_type) {
        (Dimension::End, _) | (_, WorldType::Flat) => 4096,
        _ => 7800,
    }
}

/// Adds to `files` each structure start that could reach a chunk of `area`, as the game does.
///
/// The game stops building a mansion or an End city that it has read from its file. So one that the area does not hold
/// whole is left out, for the game to lay out again and finish.
pub(crate) fn record_structures(world: &World, area: ChunkArea, pieces: &PieceStates, files: &mut StructureFiles) {
    let is_whole = |BoundingBox { min, max }| area.contains(min.chunk()) && area.contains(max.chunk());
    let is_safe = |record: &&StructureRecord| !matches!(&*record.id, "Mansion" | "EndCity") || is_whole(record.bounds);
    for tile in area.grow(LargeFeature::RADIUS).tiles(32, 32).filter(|_| !area.is_empty()) {
        world.structures().records(tile, pieces).iter().filter(is_safe).for_each(|record| files.add(record));
    }
}

/// The middle of the nearest chunk to the area's centre that is not under water, going by its biome.
fn dry_middle(world: &World, area: ChunkArea) -> BlockPos {
    const SEARCHED: u32 = 32;
    let centre = ChunkPos::new(area.x + (area.width / 2) as i32, area.z + (area.depth / 2) as i32);
    let near = ChunkArea::single(centre).grow(SEARCHED).intersection(area);
    let cells = near.blocks().coarsen(4);
    let biomes = world.biome_source().area(Scale::Quart, cells, Height::Surface);
    let wet = |pos: &ChunkPos| {
        let middle = Area::index(cells, pos.x * 4 + 2, pos.z * 4 + 2);
        middle.is_some_and(|at| world.biome_table().get(biomes[at]).depth < 0.0)
    };
    let best = near.positions().min_by_key(|pos| (wet(pos), (pos.x - centre.x).pow(2) + (pos.z - centre.z).pow(2)));
    best.unwrap_or(centre).block(8, 0, 8)
}

/// Writes each region as soon as it has all its chunks, so only one row of a strip is ever in memory.
/// Adds to `pieces` the states that the chunks hold.
fn write_dimension(
    writer: &SaveWriter,
    dimension: Dimension,
    job: &ChunkJob,
    pieces: &mut PieceStates,
    mut go_on: impl FnMut() -> bool,
) -> Result<(), ExportError> {
    let encoder = writer.encoder(dimension);
    let start = |pos: RegionPos| {
        let chunks = ChunkArea::of_region(pos).positions();
        (Region::new(pos), chunks.filter(|pos| job.contains(*pos)).count())
    };
    let mut open = HashMap::new();
    let write = |region: Region| writer.write_region(dimension, &region);
    in_background(write, |hand_over| {
        job.run::<_, ExportError>(
            |chunk| (encoder.encode(chunk), chunk.handover.pieces.clone()),
            move |pos, (stored, states)| {
                pieces.merge(&states);
                let (region, missing) = open.entry(pos.region()).or_insert_with(|| start(pos.region()));
                region.insert(pos, &stored)?;
                *missing -= 1;
                let finished = if *missing == 0 { open.remove(&pos.region()) } else { None };
                // Sending fails only after a write has failed, and that write's error is the one reported.
                if finished.is_none_or(|(region, _)| hand_over(region)) && go_on() {
                    Ok(())
                } else {
                    Err(WorldError::Cancelled.into())
                }
            },
        )
    })
}

/// Runs `make`, and `write` on each thing that it hands over. Handing over gives false once a write has failed.
fn in_background<T: Send>(
    write: impl Fn(T) -> Result<(), SaveError> + Send,
    make: impl FnOnce(&mut dyn FnMut(T) -> bool) -> Result<(), ExportError>,
) -> Result<(), ExportError> {
    // WebAssembly has no second thread.
    if cfg!(target_family = "wasm") {
        let mut failure = None;
        let made = make(&mut |whole| write(whole).map_err(|cause| failure = Some(cause)).is_ok());
        return failure.map_or(made, |cause| Err(cause.into()));
    }
    let (whole, to_write) = mpsc::sync_channel(0);
    std::thread::scope(|scope| {
        // Writing has a thread of its own: a worker that waited for the disk would leave its core idle.
        let writer_thread = scope.spawn(move || to_write.iter().try_for_each(write));
        let made = make(&mut move |it| whole.send(it).is_ok());
        writer_thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        made
    })
}
