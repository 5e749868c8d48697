//! The description of a world that the page needs before it draws the map.

use serde_json::{Value, json};
use worldloom_climate::BiomeBoxes;
use worldloom_model::{Biome, BiomeScale, BiomeTable, Dimension, TypedSeed, WorldOptions, WorldType};
use worldloom_save::Save;
use worldloom_survey::locate::possible_biomes;

use super::{catalogue, markers};
use crate::refusal::{Result, for_page};
use crate::setup::{Setup, takes_data_packs};
use crate::worlds::header;
use crate::{Api, Request};

/// An option, a type or a dimension that the game lacks gives way to the default, so any header survives a change of game.
pub(super) fn describe(api: &Api, request: &Request) -> Result<Value> {
    let setup = api.worlds.setup(request)?;
    let mut options = setup.options(request)?;
    let builds = |options: &WorldOptions| setup.builder(options.clone()).build().is_ok();
    if options.game != setup.defaults().game || !builds(&options) {
        options.drop_lacking();
    }
    let with_type = |world_type: WorldType| {
        let mut other = options.clone();
        other.preset = other.preset.filter(|_| options.world_type == world_type);
        (other.world_type, other.biome) = (world_type, Biome::PLAINS);
        other
    };
    // The page has no form for customized settings, so only a world that has some offers that type.
    let is_offered = |it: &WorldType| *it != WorldType::Customized || options.customized_json().is_some();
    let types: Vec<_> = WorldType::ALL.iter().copied().filter(|it| is_offered(it) && builds(&with_type(*it))).collect();
    let mut single_biomes = Vec::new();
    if options.world_type == WorldType::SingleBiome {
        let default_world = setup.builder(with_type(WorldType::Default)).build()?;
        single_biomes.extend(possible_biomes(&default_world).iter());
    }
    if !single_biomes.contains(&options.biome) {
        options.biome = Biome::PLAINS;
    }
    options.world_type = or_first(options.world_type, &types);
    let has_dimension = |it: &&Dimension| setup.builder(options.clone()).dimension(**it).build().is_ok();
    let dimensions: Vec<_> = Dimension::ALL.iter().filter(has_dimension).copied().collect();
    let dimension = or_first(request.or("dimension", Dimension::Overworld)?, &dimensions);

    let world = api.worlds.get(request, setup.builder(options.clone()), dimension)?;
    let typed = request.text("seed").and_then(|text| TypedSeed::read(text, options.game));
    let climate = BiomeBoxes::of(options.game).is_some();
    let (border, overworld) = (world.border(), dimension == Dimension::Overworld);
    Ok(json!({
        "header": header(&options),
        "defaults": header(setup.defaults()),
        "game": catalogue::game(options.game),
        "seedNote": typed.and_then(|typed| typed.reading.note()),
        "hasBiomeScale": has_biome_scale(&options),
        "takesDataPacks": takes_data_packs(options.game),
        "save": setup.save_of(&options).map(|save| describe_save(&setup, save, dimension)),
        "types": types.iter().map(|it| it.name()).collect::<Vec<_>>(),
        "singleBiomes": single_biomes.iter().map(Biome::to_string).collect::<Vec<_>>(),
        "dimension": dimension.name(),
        "dimensions": dimensions.iter().map(|it| it.name()).collect::<Vec<_>>(),
        "climate": climate,
        "caves": climate && overworld && !options.has_one_biome(dimension) || world.has_own_biomes(),
        "blocks": world.has_heights() && world.land().is_none(),
        "finishedChunks": world.has_finished_chunks(),
        "land": world.land().is_some(),
        "serverDiffers": world.to_builder().server_differs(),
        "finite": world.bounds().is_some(),
        "border": [border.x, border.z, border.end_x(), border.end_z()],
        "home": if overworld { [world.spawn().x, world.spawn().z] } else { [0, 0] },
        "biomes": world.biome_table().iter().map(|(id, _)| biome(world.biome_table(), id)).collect::<Vec<_>>(),
        "possible": possible_biomes(&world).iter().map(|it| it.0).collect::<Vec<_>>(),
        "kinds": markers::kinds(&world),
    }))
}

fn describe_save(setup: &Setup, save: &Save, dimension: Dimension) -> Value {
    let level = save.level();
    let notes: Vec<_> = setup.notes.iter().map(for_page).collect();
    let regions: Vec<_> = save.regions(dimension).iter().flatten().map(|pos| [pos.x, pos.z]).collect();
    json!({ "name": level.name, "spawn": [level.spawn.x, level.spawn.z], "notes": notes, "regions": regions })
}

fn has_biome_scale(options: &WorldOptions) -> bool {
    let mut scaled = options.clone();
    scaled.biome_scale = BiomeScale::Large;
    scaled.drop_lacking();
    scaled.biome_scale == BiomeScale::Large
}

/// The bare ground of an area of one block, with its block and the fluid over it from 1.18.
pub(super) fn ground(api: &Api, request: &Request) -> Result<Value> {
    let (world, column) = (api.worlds.chosen(request)?, request.area(1)?);
    let mut ground = json!({ "y": world.heights(1, column)?[0], "exact": true });
    if let Some(land) = world.land() {
        let top = land.tops(1, column)[0];
        let name = |state| land.states().names()[usize::from(state)].split('[').next();
        ground["block"] = name(top.block).into();
        ground["fluid"] = name(top.fluid).into();
        ground["depth"] = top.fluid_depth.into();
        ground["exact"] = land.estimate_reason().is_none().into();
    }
    Ok(ground)
}

fn or_first<T: Copy + PartialEq>(asked: T, known: &[T]) -> T {
    if known.contains(&asked) { asked } else { known.first().copied().unwrap_or(asked) }
}

pub(super) fn biome(table: &BiomeTable, biome: Biome) -> Value {
    let def = table.get(biome);
    json!({ "id": biome.0, "name": def.name, "colour": def.colour, "aliases": biome.names() })
}
