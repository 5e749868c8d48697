//! Where things are.

use axum::Json;
use serde_json::{Value, json};
use worldloom_model::{Area, Dimension, Height};
use worldloom_survey::locate::{self, Locate};
use worldloom_world::World;

use super::App;
use crate::params::Params;
use crate::refusal::Result;

const SPAWN: &str = "spawn";

/// The most blocks on the side of an area in which a kind is listed: less for the costly and the common.
fn widest(kind: &str) -> u32 {
    match kind {
        "chest" | "spawner" | "dungeon" | "desert_well" => 512,
        "slime_chunk" | "mineshaft" | "ravine" | "buried_treasure" | "nether_fossil" => 1024,
        SPAWN | "stronghold" | "mansion" => 16_384,
        _ => 4096,
    }
}

/// The kinds of marker that a world has.
pub(super) fn kinds(world: &World) -> Vec<Value> {
    let spawn = (world.dimension() == Dimension::Overworld).then(|| SPAWN.to_owned());
    let names = spawn.into_iter().chain(locate::kinds(world));
    names.map(|name| json!({ "widest": widest(&name), "name": name })).collect()
}

/// All of some kinds in an area, as `locate --json` has them.
pub(super) fn list(app: &App, params: &Params) -> Result<Json<Vec<Value>>> {
    let (world, names) = (app.worlds.chosen(params)?, params.need::<String>("kinds")?);
    let area = params.area(names.split(',').map(widest).min().unwrap_or_default())?;
    let (spawn, kinds): (Vec<_>, Vec<_>) = names.split(',').partition(|name| *name == SPAWN);
    let places = Locate::new(&world, kinds)?.area(area).pieces(params.or("pieces", false)?).nearest();
    let spawn = spawn.first().and_then(|_| spawn_in(&world, area));
    Ok(Json(spawn.into_iter().chain(places.map(|place| json!(place))).collect()))
}

fn spawn_in(world: &World, area: Area) -> Option<Value> {
    let (x, z) = (world.spawn().x, world.spawn().z);
    area.contains(x, z).then(|| json!({ "kind": SPAWN, "x": x, "z": z, "exact": world.spawn_is_exact() }))
}

/// The nearest patch of a biome to an area of one block, and how far out it was sought.
pub(super) fn nearest(app: &App, params: &Params) -> Result<Json<Value>> {
    let (world, from) = (app.worlds.chosen(params)?, params.area(1)?);
    let locate = Locate::new(&world, [params.need::<String>("biome")?])?.center(from.x, from.z);
    // With no height, a cave biome is sought where it is common.
    let mut places = match params.height()? {
        Height::Surface => locate.nearest(),
        y => locate.y(y).nearest(),
    };
    Ok(Json(json!({ "found": places.next(), "radius": places.limits().first().map(|(_, radius)| radius) })))
}
