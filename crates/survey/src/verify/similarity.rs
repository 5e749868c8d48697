//! How well a world's unpopulated land fits saved chunks.

use rayon::prelude::*;
use worldloom_model::{Chunk, Dimension};
use worldloom_world::{World, WorldError};

use super::classes::is_ground;
use super::report::Share;
use super::{compare, console};

/// How well a world's unpopulated land fits one saved chunk.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Similarity {
    /// Whole columns, with their caves. Empty where we do not make the game's blocks.
    pub(super) ground: Share,
    /// Only the height of the ground, which mineshafts and tunnels leave alone. Under a ceiling, this equals `ground`.
    pub(super) surface: Share,
    pub(super) biomes: Share,
}

/// The similarity of each of these chunks.
pub(super) fn similarities(world: &World, chunks: &[&Chunk]) -> Result<Vec<Similarity>, WorldError> {
    let stand_in = console::same_land(world);
    let land = stand_in.as_ref().or(world.has_blocks().then_some(world));
    let bare = land.map(|land| land.patch(chunks.iter().map(|real| real.pos))).transpose()?;
    let measure = |real: &&Chunk| match bare.as_ref().and_then(|bare| bare.get(real.pos)) {
        Some(ours) => {
            let ground = compare::ground(real, ours);
            let surface = if world.dimension() == Dimension::Overworld { surface(real, ours) } else { ground };
            let biomes = match stand_in {
                Some(_) => compare::biomes_only(world, real).biomes,
                None => compare::biomes(world, real, &ours.biomes),
            };
            Similarity { ground, surface, biomes }
        }
        None => Similarity { biomes: compare::biomes_only(world, real).biomes, ..Default::default() },
    };
    Ok(chunks.par_iter().map(measure).collect())
}

/// The columns that have ground, and those in which it ends at the same height.
pub(super) fn surface(real: &Chunk, ours: &Chunk) -> Share {
    let top = |chunk: &Chunk, column: i32| {
        (0..chunk.layers()).rfind(|y| is_ground(chunk.block(chunk.pos.block(column & 15, *y, column >> 4))))
    };
    let tops = (0..Chunk::LAYER as i32).map(|column| (top(real, column), top(ours, column)));
    tops.filter(|tops| *tops != (None, None)).map(|(real, ours)| real == ours).collect()
}
