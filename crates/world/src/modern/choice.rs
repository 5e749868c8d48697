//! From a game, its options and its data packs to a dimension's land.

use std::sync::Arc;

use worldloom_gamedata::{GameData, Part};
use worldloom_model::{Biome, BiomeTable, Dimension, Edition, Game, Versions, WorldOptions, WorldType};
use worldloom_modern_terrain::{Blueprint, Preset};
use worldloom_noise::simd::Isa;

use super::land::{BiomeOrigin, Land, LandSettings};
use crate::WorldError;
use crate::game_files::GameFiles;

/// The Java release whose land a game has, if that is not the game itself. Each Bedrock release takes the one that has
/// its biomes.
const BORROWED_FROM: Versions<Option<Game>> = Versions::new(
    &[
        (Game::java(1, 18, 0), None),
        (Game::bedrock(1, 18, 0), Some(Game::java(1, 18, 2))),
        (Game::bedrock(1, 19, 0), Some(Game::java(1, 19, 4))),
        (Game::bedrock(1, 20, 0), Some(Game::java(1, 20, 6))),
        (Game::bedrock(1, 21, 50), Some(Game::java(1, 21, 4))),
        (Game::bedrock(1, 21, 60), Some(Game::java(1, 21, 5))),
        (Game::bedrock(26, 30, 0), Some(Game::java(26, 2, 0))),
        (Game::bedrock(26, 50, 0), Some(Game::java(26, 3, 0))),
    ],
    &[Game::java(26, 3, 0), Game::bedrock(26, 59, 0)],
);

/// The jar and the data packs of a game that can run them. Any other game ignores a jar, and refuses a pack.
pub(crate) fn game_data(files: &GameFiles, game: Game) -> Result<Option<Arc<GameData>>, WorldError> {
    if game.edition() == Edition::Java && BORROWED_FROM.get(game).is_some() {
        return Ok(files.data(game)?);
    }
    if files.packs().is_empty() {
        return Ok(None);
    }
    let what = "data packs that Worldloom runs".to_owned();
    Err(WorldError::Lacks { game, what, hint: "it runs those of java-1.18.2 to java-26.2; name one with --game" })
}

/// The land of a dimension, if its game has land of this kind. The biomes of data packs are added to `biomes`.
pub(crate) fn land_of(
    files: &GameFiles,
    options: &WorldOptions,
    dimension: Dimension,
    isa: Isa,
    biomes: &mut BiomeTable,
) -> Result<Option<Arc<Land>>, WorldError> {
    let data = game_data(files, options.game)?;
    let is_overworld = dimension == Dimension::Overworld;
    // Bedrock seeds its Nether and its End in another way than Java.
    let Some(&borrowed) = BORROWED_FROM.get(options.game).filter(|from| from.is_none() || is_overworld) else {
        return Ok(None);
    };
    let Some(preset) = preset(options, dimension) else {
        if data.is_some_and(|data| data.worldgen().dimensions.contains_key(&dimension)) {
            let cause = "a data pack defines the overworld, so it cannot be superflat\nhint: leave out --type";
            return Err(WorldError::BadOption(cause.to_owned()));
        }
        return Ok(None);
    };
    let mut settings = LandSettings {
        game: borrowed.unwrap_or(options.game),
        is_borrowed: borrowed.is_some(),
        dimension,
        seed: options.seed,
        isa,
        biome_origin: match preset {
            Preset::Amplified => BiomeOrigin::ClimateAtSurface,
            Preset::SingleBiome(_) => BiomeOrigin::Single,
            _ => BiomeOrigin::Climate,
        },
        preset,
        pack_biomes: Vec::new(),
    };
    let Some(data) = data else { return Ok(Some(Arc::new(Land::new(settings, None)))) };
    let blueprint = files.blueprint(&data, dimension, &settings.preset)?;
    let keeps_stock_biomes = match settings.biome_origin {
        BiomeOrigin::Climate => blueprint.has_stock_biomes(),
        // A blueprint tells this only of the usual world types.
        _ => {
            data.changes().iter().all(|change| change.part != Part::Terrain)
                && files.blueprint(&data, dimension, &Preset::Default)?.has_stock_biomes()
        }
    };
    if !keeps_stock_biomes {
        settings.biome_origin = BiomeOrigin::Terrain;
    }
    settings.pack_biomes = add_pack_biomes(&blueprint, biomes)?;
    Ok(Some(Arc::new(Land::new(settings, Some(blueprint)))))
}

/// The world preset; `None` for an overworld that has no noise terrain.
fn preset(options: &WorldOptions, dimension: Dimension) -> Option<Preset> {
    match options.world_type {
        WorldType::Flat | WorldType::Heightmap if dimension == Dimension::Overworld => None,
        WorldType::LargeBiomes => Some(Preset::LargeBiomes),
        WorldType::Amplified if dimension == Dimension::Overworld => Some(Preset::Amplified),
        WorldType::SingleBiome if dimension == Dimension::Overworld => {
            Some(Preset::SingleBiome(options.biome.to_string()))
        }
        _ => Some(Preset::Default),
    }
}

/// Gives each biome of the packs the next free id, in the order in which the blueprint numbers them.
fn add_pack_biomes(blueprint: &Blueprint, table: &mut BiomeTable) -> Result<Vec<Biome>, WorldError> {
    let names: Vec<_> = blueprint.biomes().filter(|(id, _)| id.stock().is_none()).map(|(_, name)| name).collect();
    // Painted maps and the page use the last id for "no biome".
    let mut free: Vec<_> = (0..u8::MAX).map(Biome).filter(|id| table.get(*id).name.is_empty()).collect();
    if names.len() > free.len() {
        let (count, most) = (names.len(), free.len());
        let cause =
            format!("the data packs put {count} biomes of their own in one dimension, past the limit of {most}");
        return Err(WorldError::BadOption(format!("{cause}\nhint: leave out a pack")));
    }
    free.truncate(names.len());
    for (&id, name) in free.iter().zip(names) {
        let def = table.get_mut(id);
        def.name = name.to_owned().into();
        def.colour = colour_of_name(name);
    }
    Ok(free)
}

/// A colour of middling brightness that depends on the name alone, so that a biome keeps it beside any other pack.
fn colour_of_name(name: &str) -> [u8; 3] {
    let hash =
        name.bytes().fold(0_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x9e37_79b1).rotate_left(13));
    let [red, green, blue, _] = hash.to_le_bytes();
    [red, green, blue].map(|channel| 48 + channel / 3 * 2)
}
