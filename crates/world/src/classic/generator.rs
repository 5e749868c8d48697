//! The steps that generate a chunk. Callers choose their order.

use std::sync::Arc;

use worldloom_decorator::features::{BonusChestFeature, DungeonFeature, FossilFeature};
use worldloom_decorator::{BiomeDecorator, Decorator};
use worldloom_layers::BiomeSet;
use worldloom_levelsource::{ChunkSource, Level, LevelContext, Lighting, Populator, SourceSettings};
use worldloom_model::{
    BiomeSource, BlockTable, Chunk, ChunkArea, ChunkPos, Dimension, Height, Scale, Stage, WorldOptions,
};
use worldloom_noise::JavaRandom;
use worldloom_noise::simd::Isa;
use worldloom_structures::{Site, Structures};

use super::additions::Additions;
use super::order::Pass;
use super::releases::Release;
use super::templates::Templates;
use crate::{GameFileError, Parts};

/// The chunks of a window, in the order of [`Level::positions`]; `None` lies outside the world.
pub(crate) type WindowChunks = [Option<Box<Chunk>>; 4];

/// The parts of a world that generate blocks: terrain, structures, decoration and light.
pub(crate) struct Generator {
    pub(crate) release: Release,
    pub(crate) options: WorldOptions,
    pub(crate) dimension: Dimension,
    pub(crate) biome_source: Arc<dyn BiomeSource>,
    pub(crate) blocks: Arc<BlockTable>,
    /// The chunks that are populated, in a finite world.
    land: Option<ChunkArea>,
    pub(crate) isa: Isa,
    pub(crate) lighting: Lighting,
    pub(crate) source: Arc<dyn ChunkSource>,
    context: Arc<LevelContext>,
    pub(crate) structures: Structures,
    decorator: Decorator,
    pub(crate) bonus_chest: BonusChestFeature,
    additions: Additions,
    templates: Arc<Templates>,
}

impl Populator for Generator {
    fn populate(&self, level: &mut Level, random: &mut JavaRandom) {
        let village = self.structures.place(level, random);
        self.decorator.decorate(level, random, village);
    }
}

impl Generator {
    pub(crate) fn new(
        release: Release,
        source: Arc<dyn ChunkSource>,
        site: Site,
        parts: Parts,
        settings: &SourceSettings,
        templates: Arc<Templates>,
    ) -> Self {
        let SourceSettings { options, blocks, biomes, isa, .. } = settings;
        let context = LevelContext::new(options, Arc::clone(blocks), Arc::clone(biomes), source.has_sky(), *isa);
        let context = context.with_assets(Arc::clone(&templates) as _);
        let lighting = Lighting::new(Arc::clone(blocks), source.has_sky(), *isa);
        let Parts { dimension, blocks, structures, mut decorator, mut loot, additions, added_structures, .. } = parts;
        let mut bonus_chest = BonusChestFeature::default();
        bonus_chest.loot = loot.remove("bonus_chest").unwrap_or(bonus_chest.loot);
        if let Some(table) = loot.remove("dungeon") {
            let rows = decorator.all_mut().filter_map(|own| own.row_mut("dungeons").ok());
            rows.for_each(|row| row.set_feature(DungeonFeature::holding(table.clone())));
        }
        Self {
            release,
            options: options.clone(),
            biome_source: Arc::clone(&settings.biome_source),
            dimension,
            blocks,
            land: options.bounds(dimension),
            isa: *isa,
            lighting,
            source,
            context,
            structures: Structures::new(site.clone(), structures),
            decorator,
            bonus_chest,
            additions: Additions::new(&additions, site, added_structures),
            templates,
        }
    }

    /// Fails unless the jar has all that the windows over `area` may build from.
    pub(crate) fn check_templates(&self, area: ChunkArea) -> Result<(), GameFileError> {
        if self.may_have_fossils(area) {
            self.templates.check(FossilFeature::templates())?;
        }
        self.templates.check(self.structures.templates_in(area))
    }

    /// Whether a window over `area` has a biome whose decoration has fossils.
    fn may_have_fossils(&self, area: ChunkArea) -> bool {
        let has_fossils = |own: &BiomeDecorator| own.rows.iter().any(|row| row.name == "fossils");
        let biomes: BiomeSet =
            self.decorator.own().filter(|(_, own)| has_fossils(own)).map(|(biome, _)| biome).collect();
        let has_such_biome = |tile: ChunkArea| {
            let cells = self.biome_source.area(Scale::Quart, tile.blocks().coarsen(4), Height::Surface);
            cells.into_iter().any(|biome| biomes.contains(biome))
        };
        let is_anywhere = biomes != BiomeSet::of(&[]);
        has_fossils(self.decorator.ordinary()) || is_anywhere && area.grow(2).tiles(32, 32).any(has_such_biome)
    }

    /// The passes of the population order.
    pub(crate) fn passes(&self) -> &'static [Pass] {
        &Pass::ALL[..if self.additions.is_empty() { 4 } else { 8 }]
    }

    /// Whether a chunk takes part in population: in a finite world, only those inside do.
    pub(crate) fn is_land(&self, pos: ChunkPos) -> bool {
        self.land.is_none_or(|land| land.contains(pos))
    }

    /// The chunks of a finite world, with its ocean margin.
    pub(crate) fn bounds(&self) -> Option<ChunkArea> {
        self.options.bounds_with_margin(self.dimension)
    }

    /// Whether a chunk lies inside the world's border.
    pub(crate) fn has_chunk(&self, pos: ChunkPos) -> bool {
        self.options.border(self.dimension).chunks().contains(pos)
    }

    pub(crate) fn has_sky(&self) -> bool {
        self.source.has_sky()
    }

    /// The chunks of `area`, z outer and x inner, ready for population if `stage` has any.
    pub(crate) fn create(&self, area: ChunkArea, stage: Stage) -> impl Iterator<Item = Box<Chunk>> {
        self.source.create(area, stage.min(Stage::Carved)).into_iter().map(move |mut chunk| {
            if stage > Stage::Carved {
                self.context.begin(&mut chunk);
                // An ocean margin must stay bare, so it is marked as populated for the game.
                chunk.populated = !self.is_land(chunk.pos);
            }
            Box::new(chunk)
        })
    }

    /// Calls `work` with the chunks of a window, leaving out any that lie in an ocean margin.
    pub(crate) fn with_level(&self, window: ChunkPos, chunks: &mut WindowChunks, work: impl FnOnce(&mut Level)) {
        let inside = chunks.each_mut().map(|slot| slot.take_if(|chunk| self.is_land(chunk.pos)));
        let mut level = Level::new(Arc::clone(&self.context), window, inside);
        work(&mut level);
        for (slot, chunk) in chunks.iter_mut().zip(level.into_chunks()) {
            *slot = chunk.or(slot.take());
        }
    }

    /// Places the structures and decoration of a window.
    pub(crate) fn post_process(&self, level: &mut Level) {
        level.chunks_mut().into_iter().for_each(|chunk| fetch_into_cache(chunk));
        self.source.post_process(level, self);
        level.chunks_mut()[0].populated = true;
    }

    /// Runs a pass on one window, unless the window was already populated as a part of the spawn area.
    pub(crate) fn run_window(&self, pass: Pass, window: ChunkPos, chunks: &mut WindowChunks) {
        let Some(first) = chunks[0].as_ref().filter(|_| self.is_land(window)) else { return };
        if pass.additions {
            // The game's windows are done with these chunks, so their heightmaps can be brought up to date.
            chunks.iter_mut().flatten().for_each(|chunk| self.finish(chunk));
            self.with_level(window, chunks, |level| self.additions.place(level));
        } else if !first.populated {
            self.with_level(window, chunks, |level| self.post_process(level));
        }
    }

    /// Tidies a chunk after its last window.
    pub(crate) fn finish(&self, chunk: &mut Chunk) {
        self.context.finish(chunk);
    }
}

/// Prefetches a chunk's blocks. One sequential read saves the cache misses of scattered ores and plants, a tenth of a job.
fn fetch_into_cache(chunk: &Chunk) {
    const CACHE_LINE: usize = 64;
    for bytes in [&chunk.bytes().ids, &chunk.bytes().data.0] {
        bytes.as_chunks::<CACHE_LINE>().0.iter().for_each(|line| _ = std::hint::black_box(line[0]));
    }
}
