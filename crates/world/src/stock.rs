//! Which parts the game itself uses.

use std::sync::Arc;

use worldloom_decorator::Decorator;
use worldloom_layers::LayerStack;
use worldloom_levelsource::{
    ChunkSource, HellRandomLevelSource, RandomLevelSource, SourceSettings, TheEndLevelRandomLevelSource,
};
use worldloom_model::{Biome, BiomeSource, BiomeTable, BlockTable, Dimension, Edition, Game, WorldOptions, WorldType};

use crate::{Parts, WorldBuilder, WorldError};

/// Refuses what the game does not have.
fn check(options: &WorldOptions, dimension: Dimension) -> Result<(), WorldError> {
    let game = options.game;
    let lacks = |what: &str, hint| Err(WorldError::Lacks { game, what: what.to_owned(), hint });
    let before = |first: Game| game.edition() == Edition::Beta || game.edition() == Edition::Java && !game.since(first);
    match options.world_type {
        _ if dimension == Dimension::End && game.edition() == Edition::Beta => lacks("End", "it came with java-1.0"),
        WorldType::LargeBiomes if before(Game::java(1, 3, 0)) || game.edition() == Edition::Bedrock => {
            lacks("large biomes", "Java has them from java-1.3, and so do consoles")
        }
        WorldType::Flat if before(Game::java(1, 1, 0)) => lacks("superflat worlds", "they came with java-1.1"),
        _ => Ok(()),
    }
}

impl Parts {
    pub(crate) fn stock(builder: &WorldBuilder) -> Result<Self, WorldError> {
        let WorldBuilder { options, dimension, .. } = builder;
        check(options, *dimension)?;
        let game = options.game;
        let climate = worldloom_climate::biome_source_with(options, *dimension, builder.isa);
        let only = |biome: Biome| Some(Arc::new(biome) as Arc<dyn BiomeSource>);
        let (layers, biome_source, decorator) = match dimension {
            Dimension::Overworld => (LayerStack::stock(options), climate, Decorator::overworld(game)),
            Dimension::Nether => (None, climate.or(only(Biome::NETHER_WASTES)), Decorator::nether(game)),
            Dimension::End => (None, climate.or(only(Biome::THE_END)), Decorator::end(game)),
        };
        Ok(Self {
            options: options.clone(),
            dimension: *dimension,
            blocks: Arc::clone(BlockTable::stock()),
            biomes: BiomeTable::stock(game),
            layers,
            biome_source,
            chunk_source: None,
            decorator,
            additions: Vec::new(),
        })
    }
}

/// The game's own source of land for a dimension.
pub(crate) fn chunk_source(
    builder: &WorldBuilder,
    settings: &SourceSettings,
) -> Result<Arc<dyn ChunkSource>, WorldError> {
    Ok(match builder.dimension {
        Dimension::Overworld => Arc::new(RandomLevelSource::new(settings)),
        Dimension::Nether => Arc::new(HellRandomLevelSource::new(settings)),
        Dimension::End => Arc::new(TheEndLevelRandomLevelSource::new(settings)),
    })
}
