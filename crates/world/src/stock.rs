//! The stock parts: those that the game itself uses.

use std::sync::Arc;

use worldloom_decorator::Decorator;
use worldloom_layers::{BetaClimate, LayerStack};
use worldloom_levelsource::{
    BetaLevelSource, ChunkSource, CustomLevelSource, FlatLevelSource, HellRandomLevelSource, RandomLevelSource,
    SourceSettings, TallLevelSource, TheEndLevelRandomLevelSource,
};
use worldloom_model::{Biome, BiomeSource, BiomeTable, BlockTable, Dimension, Era, WorldOptions, WorldType};
use worldloom_structures::stock_features;

use crate::classic::releases::decoration_game;
use crate::modern::biomes::LandBiomes;
use crate::{Parts, WorldBuilder, WorldError, flat, modern};

/// Refuses a dimension or world type that the game does not have.
fn check(builder: &WorldBuilder) -> Result<(), WorldError> {
    let WorldBuilder { options, dimension, stored, .. } = builder;
    let game = options.game;
    let lacks = |what: &str, hint| Err(WorldError::Lacks { game, what: what.to_owned(), hint });
    if !game.is_known() {
        return lacks("generator that Worldloom knows", "`worldloom games` lists the games");
    }
    if *dimension == Dimension::End && !game.profile().has_end {
        return lacks("End", "it came with java-1.0");
    }
    options.check(stored).or_else(|lack| lacks(&lack.what, lack.hint))?;
    options.try_customized().map_err(|error| WorldError::BadOption(error.to_string()))?;
    game.check_seed(options.seed).map(drop).or_else(|lack| lacks(&lack.what, lack.hint))?;
    let is_json = options.preset.as_deref().is_some_and(|text| text.trim_start().starts_with('{'));
    if is_json
        && options.world_type != WorldType::Flat
        && options.customized_json().is_none()
        && options.preset != stored.preset
    {
        return lacks("customized settings", "java-1.8 to java-1.12 have them");
    }
    let (margin, most) = (options.ocean_margin, WorldBuilder::MAX_OCEAN_MARGIN);
    if margin > most {
        let cause = format!("an ocean margin of {margin} chunks is past the limit\nhint: use at most {most}");
        return Err(WorldError::BadOption(cause));
    }
    let border = options.border(*dimension);
    match options.spawn {
        Some((x, z)) if *dimension == Dimension::Overworld && !border.contains(x, z) => {
            Err(WorldError::PastBorder { what: format!("the spawn at ({x}, {z})"), border })
        }
        _ => Ok(()),
    }
}

/// The biome of a single-biome overworld; `None` for any other.
fn single_biome(options: &WorldOptions, dimension: Dimension) -> Result<Option<Biome>, WorldError> {
    if options.world_type != WorldType::SingleBiome || dimension != Dimension::Overworld {
        return Ok(None);
    }
    let (game, biome) = (options.game, options.biome);
    let is_layered = LayerStack::stock(options).is_some_and(|stack| stack.biomes().contains(biome));
    if is_layered || worldloom_climate::biomes(game, dimension).is_some_and(|all| all.contains(&biome)) {
        return Ok(Some(biome));
    }
    let what = format!("biome {biome} in its overworld");
    Err(WorldError::Lacks { game, what, hint: "choose a biome that its default worlds have" })
}

fn check_pictures(builder: &WorldBuilder) -> Result<(), WorldError> {
    let refuse = |cause: &str| Err(WorldError::BadOption(cause.to_owned()));
    match (builder.options.world_type == WorldType::Heightmap, &builder.heightmap, &builder.water_height) {
        _ if builder.dimension != Dimension::Overworld => Ok(()),
        (true, None, _) => refuse("a heightmap world needs its heights\nhint: give them with --heightmap FILE"),
        (false, Some(_), _) | (false, _, Some(_)) => {
            refuse("heights were given for a world that is not of the heightmap type\nhint: add --type heightmap")
        }
        _ => Ok(()),
    }
}

/// Whether the Nether is flat, as it is in a console's superflat world.
fn has_flat_nether(options: &WorldOptions) -> bool {
    options.world_type == WorldType::Flat && options.game.profile().has_flat_nether
}

impl Parts {
    pub(crate) fn stock(builder: &WorldBuilder) -> Result<Self, WorldError> {
        let WorldBuilder { options, dimension, .. } = builder;
        check(builder)?;
        check_pictures(builder)?;
        let game = options.game;
        let mut biomes = BiomeTable::stock(game);
        let flat_preset = flat::preset(options, &biomes)?.filter(|_| *dimension == Dimension::Overworld);
        let climate = worldloom_climate::biome_source_with(options, *dimension, builder.isa);
        let rows_of = decoration_game(game);
        let only = |biome: Biome| Some(Arc::new(biome) as Arc<dyn BiomeSource>);
        let single_biome = single_biome(options, *dimension)?;
        let (mut layers, biome_source, decorator) = match (dimension, &flat_preset) {
            (_, Some(preset)) => (None, only(preset.biome), flat::decorator(rows_of, preset)),
            _ if single_biome.is_some() => (None, single_biome.and_then(only), Decorator::overworld(rows_of)),
            (Dimension::Overworld, _) if game.profile().era == Era::Beta => {
                let climate: Arc<dyn BiomeSource> = Arc::new(BetaClimate::new(options.seed, builder.isa));
                let mut settings = SourceSettings::new(options.clone(), Arc::clone(&climate));
                settings.isa = builder.isa;
                (None, Some(climate), Decorator::beta(game, Arc::new(BetaLevelSource::new(&settings))))
            }
            (Dimension::Overworld, _) => {
                (LayerStack::stock(options), climate, Decorator::customized(rows_of, &options.customized()))
            }
            (Dimension::Nether, _) => {
                let decorator =
                    if has_flat_nether(options) { Decorator::flat_nether() } else { Decorator::nether(rows_of) };
                (None, climate.or(only(Biome::NETHER_WASTES)), decorator)
            }
            (Dimension::End, _) => (None, climate.or(only(Biome::THE_END)), Decorator::end(rows_of)),
        };
        if let Some(biomes) = builder.biome_override.as_ref().filter(|_| *dimension == Dimension::Overworld) {
            let (what, hint) = (
                "layers to override in this world".to_owned(),
                "use beta-1.8 to java-1.17, Bedrock to 1.17 or a console, and a type with more than one biome",
            );
            biomes.apply(layers.as_mut().ok_or(WorldError::Lacks { game, what, hint })?)?;
        }
        let land = modern::choice::land_of(&builder.files, options, *dimension, builder.isa, &mut biomes)?;
        let biome_source = match (&land, biome_source) {
            (Some(land), Some(stock)) => Some(LandBiomes::over(stock, land)),
            (_, stock) => stock,
        };
        Ok(Self {
            land,
            options: options.clone(),
            dimension: *dimension,
            seed_bound: false.into(),
            blocks: Arc::clone(BlockTable::of(rows_of)),
            biomes,
            structures: stock_features(options, *dimension, flat_preset.as_ref()),
            flat_preset,
            layers,
            biome_source,
            chunk_source: None,
            decorator,
            loot: Default::default(),
            additions: Vec::new(),
            added_structures: Vec::new(),
        })
    }

    /// The game's own terrain generator for the dimension.
    pub(crate) fn stock_source(&self, builder: &WorldBuilder, settings: &SourceSettings) -> Arc<dyn ChunkSource> {
        match (self.dimension, &self.flat_preset, &builder.heightmap) {
            (Dimension::Overworld, Some(preset), _) => Arc::new(FlatLevelSource::new(settings, preset)),
            (Dimension::Overworld, _, Some(ground)) => {
                Arc::new(CustomLevelSource::new(settings, ground.clone(), builder.water_height.clone()))
            }
            (Dimension::Overworld, ..) if self.game().profile().era == Era::Beta => {
                Arc::new(BetaLevelSource::new(settings))
            }
            (Dimension::Overworld, ..) if self.game().profile().era >= Era::Bountiful => {
                Arc::new(TallLevelSource::new(settings))
            }
            (Dimension::Overworld, ..) => Arc::new(RandomLevelSource::new(settings)),
            (Dimension::Nether, ..) if has_flat_nether(&self.options) => Arc::new(FlatLevelSource::nether(settings)),
            (Dimension::Nether, ..) => Arc::new(HellRandomLevelSource::new(settings)),
            (Dimension::End, ..) => Arc::new(TheEndLevelRandomLevelSource::new(settings)),
        }
    }
}
