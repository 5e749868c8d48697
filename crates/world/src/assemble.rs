//! From a builder's choices to a world: the stock parts, then mods and packs, then the engine that suits the game.

use std::sync::{Arc, OnceLock};

use worldloom_levelsource::SourceSettings;
use worldloom_model::{BiomeSource, BlockPos, Dimension};
use worldloom_structures::{Site, Structures};

use crate::classic::engine::ClassicEngine;
use crate::classic::generator::Generator;
use crate::classic::releases::Release;
use crate::classic::spawn_search::SpawnHints;
use crate::classic::templates::Templates;
use crate::engine::ChunkEngine;
use crate::modern::engine::ModernEngine;
use crate::{PackNote, Parts, World, WorldBuilder, WorldError, pack};

impl WorldBuilder {
    /// Checks the packs against the game, in every dimension, and gives their conflicts and the rows that do nothing.
    pub fn check_packs(&self) -> Result<Vec<PackNote>, WorldError> {
        let mut parts = Parts::stock(&self.clone().dimension(Dimension::Overworld))?;
        self.mods.iter().try_for_each(|change| change(&mut parts))?;
        Ok(pack::apply(&self.packs, &mut parts)?)
    }

    /// Makes the world. Nothing is generated until it is asked for.
    pub fn build(&self) -> Result<World, WorldError> {
        let mut parts = Parts::stock(self)?;
        let stock_biomes = parts.biome_source.clone();
        let stock_structures = parts.structures.clone();
        self.mods.iter().try_for_each(|change| change(&mut parts))?;
        let address =
            |source: &Option<Arc<dyn BiomeSource>>| source.as_ref().map(|source| Arc::as_ptr(source).cast::<()>());
        if address(&stock_biomes) != address(&parts.biome_source) {
            *parts.seed_bound.get_mut() = true;
            // The surface rules and the carvers of this land cannot follow a mod's biomes.
            parts.land = None;
        }
        pack::apply(&self.packs, &mut parts)?;
        let has_stock_structures = parts.added_structures.is_empty()
            && parts.structures.len() == stock_structures.len()
            && parts.structures.iter().zip(&stock_structures).all(|(own, stock)| Arc::ptr_eq(own, stock));
        assemble(Arc::new(self.clone()), parts, has_stock_structures)
    }
}

fn assemble(builder: Arc<WorldBuilder>, mut parts: Parts, has_stock_structures: bool) -> Result<World, WorldError> {
    let options = &builder.options;
    let is_template = !*parts.seed_bound.get_mut();
    let layers = parts.layers.take().filter(|_| parts.biome_source.is_none());
    let layers = layers.map(|stack| Arc::new(stack.seed_with(options.seed, builder.isa)));
    let layered = || layers.clone().map(|layers| layers as Arc<dyn BiomeSource>);
    let biome_source = parts.biome_source.take().or_else(layered).ok_or_else(|| WorldError::Lacks {
        game: options.game,
        what: "biomes that Worldloom knows".to_owned(),
        hint: "`worldloom games` lists what each game supports",
    })?;

    let mut settings = SourceSettings::new(options.clone(), Arc::clone(&biome_source));
    settings.biomes = Arc::new(parts.biomes.clone());
    settings.blocks = Arc::clone(&parts.blocks);
    settings.isa = builder.isa;
    // The map of temperature knows nothing of painted biomes.
    settings.layers = layers.clone().filter(|_| builder.biome_override.is_none());
    let mut site = Site::new(options, builder.dimension, Arc::clone(&biome_source));
    site.loot.clone_from(&parts.loot);
    let release = Release::with_terrain(options);
    let source = release.map(|_| {
        let source = parts.chunk_source.take().map(|make| make(&settings));
        source.unwrap_or_else(|| parts.stock_source(&builder, &settings))
    });
    let site = source.iter().cloned().fold(site, Site::on_land_of);
    let structures = Structures::new(site.clone(), parts.structures.iter().chain(&parts.added_structures).cloned());
    let land = parts.land.take();
    let modern_engine = land.clone().filter(|land| !land.is_borrowed()).map(|land| {
        Box::new(ModernEngine::new(land, Arc::clone(&builder), Arc::clone(&biome_source))) as Box<dyn ChunkEngine>
    });
    let classic_engine = release.zip(source).map(|(release, source)| {
        let templates = Arc::new(Templates { files: builder.files.clone(), game: options.game });
        let generator = Generator::new(release, source, site, parts, &settings, templates);
        Box::new(ClassicEngine::new(generator, spawn_hints(&builder))) as Box<dyn ChunkEngine>
    });
    let engine = modern_engine.or(classic_engine);
    let SourceSettings { biomes, blocks, .. } = settings;
    let estimated_spawn = OnceLock::new();
    Ok(World {
        builder,
        biome_source,
        layers,
        biomes,
        blocks,
        structures,
        engine,
        land,
        is_template,
        has_stock_structures,
        estimated_spawn,
    })
}

fn spawn_hints(builder: &Arc<WorldBuilder>) -> SpawnHints {
    let (for_picture, for_overworld) = (Arc::clone(builder), Arc::clone(builder));
    let overworld = move || WorldBuilder::clone(&for_overworld).dimension(Dimension::Overworld).build();
    SpawnHints {
        on_picture: Box::new(move || spawn_on_picture(&for_picture)),
        overworld: Box::new(move || overworld().map(|world| world.spawn()).unwrap_or_default()),
    }
}

/// The spawn of a heightmap world: the dry column nearest to the origin. The game's search goes by biomes, which know
/// nothing of the picture.
fn spawn_on_picture(builder: &WorldBuilder) -> Option<BlockPos> {
    const SEA_LEVEL: u8 = 63;
    let ground = builder.heightmap.as_ref().filter(|_| builder.dimension == Dimension::Overworld)?;
    let area = ground.area().intersection(builder.options.border(builder.dimension));
    let water = |x, z| builder.water_height.as_ref().and_then(|water| water.at(x, z)).unwrap_or(SEA_LEVEL);
    let nearest_dry = || {
        let columns = (area.z..area.end_z()).flat_map(|z| (area.x..area.end_x()).map(move |x| (x, z)));
        let dry = columns.filter(|&(x, z)| ground.at(x, z) > Some(water(x, z)));
        dry.min_by_key(|&(x, z)| i64::from(x).pow(2) + i64::from(z).pow(2))
    };
    let (x, z) = builder.options.spawn.or_else(nearest_dry).unwrap_or_default();
    Some(BlockPos::new(x, ground.at(x, z).unwrap_or(0).max(water(x, z)).into(), z))
}
