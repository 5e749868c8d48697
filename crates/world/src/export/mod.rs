//! Pregenerating a world into a new save.

mod data_packs;
mod plot;
mod regions;

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::fmt::Debug;
use std::io::{Seek, Write};
use std::path::Path;

use worldloom_levelsource::LargeFeature;
use worldloom_model::{
    Area, BlockPos, BoundingBox, Chunk, ChunkArea, ChunkPos, Dimension, Height, PieceStates, RegionPos, Scale, Stage,
    StructureRecord, WorldType,
};
use worldloom_save::{Format, GameMode, LevelData, Outline, Recipe, SaveError, SaveWriter, Shard, StructureFiles};

pub(crate) use self::plot::regions_of;
use self::plot::{Plot, rectangles};
pub(crate) use self::regions::write_regions;
use crate::{DataPack, OrderedJobs, World, WorldError, flat};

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
    land: Vec<Plot<'a>>,
    level: LevelData,
    shard: Option<Shard>,
}

impl<'a> Export<'a> {
    /// The most chunks that an export takes for one dimension: 65,536 blocks on a side, and about 120 GB.
    pub const MAX_CHUNKS: usize = 1 << 24;

    /// Plans a save in which every chunk of `outline`, such as a [`ChunkArea`], is finished and lit, with a rim of
    /// half-made chunks from which the game carries on generating.
    pub fn new(world: &'a World, outline: impl Into<Outline>) -> Result<Self, WorldError> {
        let mut level = LevelData::new("World", world.options().clone(), BlockPos::default());
        level.data_packs = data_packs::stored_names(world.builder.data_packs());
        Self { land: Vec::new(), level, shard: None }.and(world, outline)
    }

    /// Adds another dimension of the same world.
    pub fn and(mut self, world: &'a World, outline: impl Into<Outline>) -> Result<Self, WorldError> {
        let plot = Plot::new(world, outline.into())?;
        self.land.retain(|other| other.world.dimension() != world.dimension());
        self.land.push(plot);
        Ok(self)
    }

    /// Writes only one share of the regions. [`SaveWriter::merge`] joins the shards into the save of a whole run.
    pub fn shard(self, shard: Option<Shard>) -> Self {
        Self { shard, ..self }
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
        self.land.iter().map(|plot| self.chunks_of(plot)).sum()
    }

    /// About how many bytes the save takes on disk.
    pub fn estimated_size(&self) -> u64 {
        self.land.iter().map(|plot| self.chunks_of(plot) as u64 * chunk_size(plot.world)).sum()
    }

    fn chunks_of(&self, plot: &Plot) -> usize {
        plot.regions(self.shard).into_iter().map(|region| plot.count(region)).sum()
    }

    /// A sentence that says which releases of the game open the save.
    pub fn opening_advice(&self) -> String {
        crate::opening_advice(&self.level, &self.land.iter().map(|plot| plot.world).collect::<Vec<_>>())
    }

    /// Refuses a setting that the game's saves cannot hold.
    pub fn check(&self) -> Result<(), WorldError> {
        let game = self.level.options.game;
        let lacks = |what: &str, hint| Err(WorldError::Lacks { game, what: what.to_owned(), hint });
        let has_high_ids = self.land.iter().any(|plot| plot.world.block_table().iter().any(|(it, _)| it.id() > 255));
        if !self.data_packs().is_empty() {
            // The game would go on with other land than ours, unless `level.dat` and the packs tell it all.
            self.land[0].world.builder.dimensions_defined_by(self.data_packs())?;
        }
        match self.level.lost_setting() {
            _ if self.level.format == Format::McRegion && self.level.is_paletted() => {
                lacks("McRegion saves", "its blocks need Anvil")
            }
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
        if let Some(preset) = flat::preset(&level.options, self.land[0].world.biome_table())? {
            level.options.preset = level.options.preset.map(|_| preset.to_string());
        }
        Ok(level)
    }

    fn data_packs(&self) -> &[DataPack] {
        self.land[0].world.builder.data_packs()
    }

    fn fill(&self, writer: SaveWriter, mut go_on: impl FnMut(usize) -> bool) -> Result<LevelData, ExportError> {
        for (name, pack) in self.level.data_packs.iter().zip(self.data_packs()) {
            writer.write_data_pack(name, pack.contents())?;
        }
        // The structure files of a game with numbered blocks need what every chunk knows, so all are made again.
        let lacking = |plot: &Plot| {
            let mut regions = plot.regions(self.shard);
            let is_lacking = |pos: &RegionPos| plot.count(*pos) > 0 && !writer.has_region(plot.world.dimension(), *pos);
            regions.retain(|pos| plot.world.has_blocks() || is_lacking(pos));
            regions
        };
        let lacking: Vec<_> = self.land.iter().map(|plot| (plot, lacking(plot))).collect();
        let counts = lacking.iter().flat_map(|(plot, regions)| regions.iter().map(|pos| plot.count(*pos)));
        let mut done = self.chunk_count() - counts.sum::<usize>();
        let mut structures = StructureFiles::default();
        for (plot, regions) in &lacking {
            let pieces = write_plot(&writer, plot, regions, || {
                done += 1;
                go_on(done)
            })?;
            let is_own = |region| regions.contains(&region);
            record_structures(plot.world, plot.outline.hull(), &pieces, is_own, &mut structures);
        }
        writer.write_structures(structures)?;
        Ok(writer.finish()?)
    }

    /// What the save records of how it was made.
    pub fn recipe(&self) -> Recipe {
        let mut recipe = self.land[0].world.builder.recipe();
        for Plot { world, outline, .. } in &self.land {
            recipe.areas.insert(world.dimension(), outline.hull());
            if let Outline::Circle(circle) = outline {
                recipe.circles.insert(world.dimension(), *circle);
            }
        }
        let checksums = self.data_packs().iter().map(|pack| pack.contents().checksum());
        recipe.data_packs = self.level.data_packs.iter().cloned().zip(checksums).collect();
        recipe.shard = self.shard;
        recipe
    }

    /// The world's spawn if the save holds it, or else a place inside the area.
    fn spawn(&self) -> Result<BlockPos, WorldError> {
        let Some(Plot { world, outline, .. }) =
            self.land.iter().find(|it| it.world.dimension() == Dimension::Overworld)
        else {
            return Ok(self.land[0].world.to_builder().dimension(Dimension::Overworld).build()?.spawn());
        };
        if outline.hull().is_empty() || outline.contains(world.spawn().chunk()) {
            return Ok(world.spawn());
        }
        let place = dry_middle(world, *outline);
        let ground = world.chunks(ChunkArea::single(place.chunk()))?.stage(Stage::Carved).collect()?;
        Ok(place.with_y(ground[0].height(place.x, place.z)))
    }
}

/// Writes some regions of a plot, and gives the states of the structure pieces that start in them.
fn write_plot(
    writer: &SaveWriter,
    plot: &Plot,
    regions: &BTreeSet<RegionPos>,
    mut go_on: impl FnMut() -> bool,
) -> Result<PieceStates, ExportError> {
    let dimension = plot.world.dimension();
    let numbered = writer.encoder(dimension);
    let paletted = (!plot.world.has_blocks()).then(|| plot.world.paletted_encoder()).transpose()?;
    // A piece's state lies in the chunks that have built it, which may be another shard's.
    let margin = if paletted.is_some() { 0 } else { LargeFeature::RADIUS + 2 };
    let mut pieces = PieceStates::default();
    plot.with_job(|job| {
        let is_whole = plot.counts.keys().all(|region| regions.contains(region));
        for part in if is_whole { vec![job.hull()] } else { rectangles(regions) } {
            let encode = |chunk: &Chunk| {
                let encode = || paletted.as_ref().map_or_else(|| numbered.encode(chunk).into(), |it| it.encode(chunk));
                Ok((part.contains(chunk.pos).then(encode), chunk.handover.pieces.clone()))
            };
            let write = |region, chunks: &[_]| writer.write_chunks(dimension, region, chunks);
            write_regions(job, part.grow(margin), encode, write, |pos, states| {
                pieces.merge(&states);
                !part.contains(pos) || go_on()
            })?;
        }
        Ok::<(), ExportError>(())
    })?;
    Ok(pieces)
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
        _ if world.has_blocks() => 7800,
        (Dimension::Nether, _) => 7000,
        _ => 9000,
    }
}

/// Adds to `files` each structure start that could reach a chunk of `area`, as the game does, if its region
/// `is_own`.
///
/// The game stops building a mansion or an End city that it has read from its file. So one that the area does not hold
/// whole is left out, for the game to lay out again and finish.
pub(crate) fn record_structures(
    world: &World,
    area: ChunkArea,
    pieces: &PieceStates,
    is_own: impl Fn(RegionPos) -> bool,
    files: &mut StructureFiles,
) {
    let is_whole = |BoundingBox { min, max }| area.contains(min.chunk()) && area.contains(max.chunk());
    let is_safe = |record: &&StructureRecord| !matches!(&*record.id, "Mansion" | "EndCity") || is_whole(record.bounds);
    let tiles = area.grow(LargeFeature::RADIUS).tiles(32, 32).filter(|_| !area.is_empty() && world.has_blocks());
    let tiles = tiles.filter(|tile| regions_of(*tile).any(&is_own));
    let lay_out = |tile| world.structures().records(tile, pieces);
    let Ok(()) = OrderedJobs::run(2 * rayon::current_num_threads(), tiles, &lay_out, |records| {
        records.iter().filter(is_safe).filter(|it| is_own(it.chunk.region())).for_each(|record| files.add(record));
        Ok::<(), Infallible>(())
    });
}

/// The middle of the nearest chunk to the area's centre that is not under water, going by its biome.
fn dry_middle(world: &World, outline: Outline) -> BlockPos {
    const SEARCHED: u32 = 32;
    let area = outline.hull();
    let centre = ChunkPos::new(area.x + (area.width / 2) as i32, area.z + (area.depth / 2) as i32);
    let near = ChunkArea::single(centre).grow(SEARCHED).intersection(area);
    let cells = near.blocks().coarsen(4);
    let biomes = world.biome_source().area(Scale::Quart, cells, Height::Surface);
    let wet = |pos: &ChunkPos| {
        let middle = Area::index(cells, pos.x * 4 + 2, pos.z * 4 + 2);
        middle.is_some_and(|at| world.biome_table().get(biomes[at]).depth < 0.0)
    };
    let inside = near.positions().filter(|pos| outline.contains(*pos));
    let best = inside.min_by_key(|pos| (wet(pos), (pos.x - centre.x).pow(2) + (pos.z - centre.z).pow(2)));
    best.unwrap_or(centre).block(8, 0, 8)
}
