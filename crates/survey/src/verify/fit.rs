//! Finding what a save does not state: its release, and how its first chunks were made.

use worldloom_model::{ChunkArea, Dimension, Game};
use worldloom_save::Save;
use worldloom_world::{World, WorldBuilder};

use super::{BlockClass, Verifier, VerifyError, hull};

/// How many chunks on each side of a stored spawn are compared.
const SAMPLED: u32 = 6;

/// The variant of `builder` that explains most of the save's overworld near its spawn.
///
/// It tries each of `games`. Unless `builder` sets a spawn, it tries the stored one and the one that the game's search
/// finds, since players and old servers move it. It also tries a client's spawn area and a server's.
pub fn best_fit(save: &Save, builder: &WorldBuilder, games: &[Game]) -> Result<WorldBuilder, VerifyError> {
    let stored = save.level().spawn;
    let mut candidates: Vec<World> = Vec::new();
    for &game in games {
        let searched = builder.clone().game(game).dimension(Dimension::Overworld);
        let world = searched.build()?;
        let free = world.options().spawn.is_none() && world.border().contains(stored.x, stored.z);
        let moved = (free && world.spawn() != stored.with_y(world.spawn().y))
            .then(|| searched.clone().spawn(stored.x, stored.z));
        let first_of_game = candidates.len();
        for variant in moved.into_iter().chain([searched]) {
            for server in [false, true] {
                let world = variant.clone().made_by_server(server).build()?;
                if candidates[first_of_game..].iter().all(|other| other.first_decorated() != world.first_decorated()) {
                    candidates.push(world);
                }
            }
        }
    }
    if let [only] = &candidates[..] {
        return Ok(only.to_builder());
    }
    let sample = sample(save)?;
    let mut best = (None, builder.clone());
    for world in candidates {
        let summary = Verifier::new(save, &world).within(sample).summary()?;
        let chunks =
            summary.class(BlockClass::Ores).equal + summary.class(BlockClass::Trunks).equal + summary.blocks.equal;
        let score = Some((summary.is_this_seed() != Some(false), chunks, summary.ground.equal, summary.biomes.equal));
        if score > best.0 {
            best = (score, world.to_builder());
        }
    }
    Ok(best.1)
}

/// Some of the save's chunks, as near to its spawn as it has any.
fn sample(save: &Save) -> Result<ChunkArea, VerifyError> {
    let spawn = save.level().spawn.chunk();
    let distance = |x: i32, z: i32| x.abs_diff(spawn.x).max(z.abs_diff(spawn.z));
    let mut regions = save.regions(Dimension::Overworld)?;
    regions.sort_by_key(|pos| distance(pos.x * 32 + 16, pos.z * 32 + 16));
    let mut positions = Vec::new();
    for pos in regions.into_iter().take(4) {
        positions.extend(save.region(Dimension::Overworld, pos)?.positions());
    }
    let nearest = positions.iter().min_by_key(|pos| distance(pos.x, pos.z)).copied().unwrap_or(spawn);
    let around = ChunkArea::single(nearest).grow(SAMPLED + distance(nearest.x, nearest.z).min(SAMPLED));
    Ok(hull(positions.into_iter().filter(|pos| around.contains(*pos))).unwrap_or_default())
}
