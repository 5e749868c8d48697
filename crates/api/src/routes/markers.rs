//! Map markers: where structures and biomes are.

use axum::Json;
use serde_json::{Value, json};
use worldloom_model::Height;
use worldloom_survey::locate::{self, Locate};
use worldloom_world::World;

use super::App;
use crate::params::Params;
use crate::refusal::Result;

/// The most blocks on the side of an area in which a kind is listed: less for the costly and the common.
fn widest(kind: &str) -> u32 {
    match kind {
        "chest" | "spawner" | "dungeon" | "desert_well" | "copper_vein" | "iron_vein" => 512,
        "slime_chunk" | "mineshaft" | "ravine" | "buried_treasure" | "nether_fossil" => 1024,
        "spawn" | "stronghold" | "mansion" => 16_384,
        _ => 4096,
    }
}

/// The kinds of marker that a world has.
pub(super) fn kinds(world: &World) -> Vec<Value> {
    let mut names = locate::kinds(world);
    names.sort_by_key(|name| name != "spawn");
    names.into_iter().map(|name| json!({ "widest": widest(&name), "name": name })).collect()
}

/// All of some kinds in an area, as `locate --json` has them.
pub(super) fn list(app: &App, params: &Params) -> Result<Json<Vec<Value>>> {
    let (world, names) = (app.worlds.chosen(params)?, params.need::<String>("kinds")?);
    let area = params.area(names.split(',').map(widest).min().unwrap_or_default())?;
    let places = Locate::new(&world, names.split(','))?.area(area).pieces(params.or("pieces", false)?).nearest();
    Ok(Json(places.map(|place| json!(place)).collect()))
}

/// The nearest patch of a biome to an area of one block, and how far out it was sought.
pub(super) fn nearest(app: &App, params: &Params) -> Result<Json<Value>> {
    let (world, from) = (app.worlds.chosen(params)?, params.area(1)?);
    let locate = Locate::new(&world, [params.need::<String>("biome")?])?.center(from.x, from.z);
    world.check_biome_height(params.height()?)?;
    // With no height, a cave biome is sought where it is common.
    let mut places = match params.height()? {
        Height::Surface => locate.nearest(),
        y => locate.y(y).nearest(),
    };
    Ok(Json(json!({ "found": places.next(), "radius": places.limits().first().map(|(_, radius)| radius) })))
}
