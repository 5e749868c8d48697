//! Map markers: where structures and biomes are.

use serde_json::{Value, json};
use worldloom_model::Height;
use worldloom_survey::locate::{self, Locate};
use worldloom_world::World;

use crate::refusal::Result;
use crate::{Api, Request};

/// The most places in one list of the nearest.
const MOST_NEAREST: usize = 32;

/// The most blocks on the side of an area in which a kind is listed: less for the costly and the common.
fn widest(world: &World, kind: &str) -> u32 {
    match kind {
        _ if locate::needs_blocks(world, kind) => 512,
        "slime_chunk" | "mineshaft" | "ravine" | "buried_treasure" | "nether_fossil" => 1024,
        "spawn" | "stronghold" | "mansion" => 16_384,
        _ => 4096,
    }
}

/// The kinds of marker that a world has.
pub(super) fn kinds(world: &World) -> Vec<Value> {
    let mut names = locate::kinds(world);
    names.sort_by_key(|name| name != "spawn");
    let describe = |name: String| {
        let (is_slow, variants) = (locate::needs_blocks(world, &name), locate::variants(world, &name));
        json!({ "widest": widest(world, &name), "isSlow": is_slow, "variants": variants, "name": name })
    };
    names.into_iter().map(describe).collect()
}

/// All of some kinds in an area, as `locate --json` has them. Pieces and variants take time, and come with `details`.
pub(super) fn list(api: &Api, request: &Request) -> Result<Value> {
    let (world, names) = (api.worlds.chosen(request)?, request.need::<String>("kinds")?);
    let area = request.area(names.split(',').map(|name| widest(&world, name)).min().unwrap_or_default())?;
    let details = request.or("details", false)?;
    let places = Locate::new(&world, names.split(','))?.area(area).pieces(details).variants(details).nearest();
    Ok(places.cancel_on(request.cancel).map(|place| json!(place)).collect())
}

/// The `count` places of a kind or a biome that are nearest to an area of one block, with how far out and at which
/// height they were sought.
pub(super) fn nearest(api: &Api, request: &Request) -> Result<Value> {
    let (world, from, y) = (api.worlds.chosen(request)?, request.area(1)?, request.height()?);
    world.check_biome_height(y)?;
    let mut locate = Locate::new(&world, [request.need::<String>("kind")?])?.center(from.x, from.z);
    // With no height, a cave biome is sought where it is common.
    if y != Height::Surface {
        locate = locate.y(y);
    }
    let name = locate.names().remove(0);
    let depth = |biome| locate.cave_depth(biome).map_or(y, Height::At).to_string();
    let height = world.biome_table().find(&name).ok().map(depth);
    let mut places = locate.nearest().cancel_on(request.cancel);
    let found: Vec<_> = places.by_ref().take(request.or("count", 1)?.min(MOST_NEAREST)).collect();
    let radius = places.limits().first().map(|(_, radius)| *radius);
    Ok(json!({ "name": name, "found": found, "radius": radius, "height": height }))
}
