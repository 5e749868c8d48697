//! What is allowed for in the saves of consoles.

use std::sync::Arc;

use worldloom_layers::LayeredBiomes;
use worldloom_model::{
    Area, Biome, BiomeSource, Block, BlockPos, Chunk, ChunkArea, ChunkPos, Dimension, Game, Height, Scale, WorldSize,
};
use worldloom_save::Save;
use worldloom_world::{World, WorldError};

use super::compare;
use super::finding::Finding;
use super::report::{ChunkReport, Share};
use super::saved::PopulatedFlags;
use super::similarity::surface;

/// The last title update whose blocks we make.
const BEFORE_AQUATIC: Game = Game::console(68);

/// The world whose carved land stands in for that of a console from Update Aquatic on. `None` for any other game.
pub(super) fn same_land(world: &World) -> Option<World> {
    let is_aquatic = world.options().game.since(BEFORE_AQUATIC) && !world.has_blocks();
    let builder = is_aquatic.then(|| world.to_builder().accept_stored().game(BEFORE_AQUATIC))?;
    let has_oceans = world.dimension() == Dimension::Overworld && !world.options().has_one_biome(Dimension::Overworld);
    let oceans = world.layers().filter(|_| has_oceans).map(|layers| Arc::new(PlainOceans(layers.clone())));
    let with_oceans = builder.modify(move |parts| {
        parts.biome_source = oceans.clone().map(|oceans| oceans as _).or(parts.biome_source.take());
        Ok(())
    });
    with_oceans.build().ok()
}

/// The biomes of Update Aquatic, with each ocean replaced by the plain one of its depth. A warm one is always shallow.
struct PlainOceans(LayeredBiomes);

impl BiomeSource for PlainOceans {
    fn fill(&self, scale: Scale, area: Area, y: Height, out: &mut [Biome]) {
        self.0.fill(scale, area, y, out);
        for biome in out {
            *biome = match *biome {
                Biome::WARM_OCEAN | Biome::LUKEWARM_OCEAN | Biome::COLD_OCEAN | Biome::FROZEN_OCEAN => Biome::OCEAN,
                Biome::DEEP_WARM_OCEAN | Biome::DEEP_LUKEWARM_OCEAN => Biome::DEEP_OCEAN,
                Biome::DEEP_COLD_OCEAN | Biome::DEEP_FROZEN_OCEAN => Biome::DEEP_OCEAN,
                Biome::BAMBOO_JUNGLE => Biome::JUNGLE,
                Biome::BAMBOO_JUNGLE_HILLS => Biome::JUNGLE_HILLS,
                other => other,
            };
        }
    }
}

/// Whether the game that made the save draws some random numbers that we do not know, so that any window may differ.
pub(super) fn has_unknown_draws(save: &Save, world: &World) -> bool {
    save.is_beta_on_console() || save.recipe().is_none() && world.options().game.since(Game::console(31))
}

/// Whether a late console may have built something in this chunk that we cannot: a structure whose templates we lack,
/// or the End city, whose layout is an estimate.
pub(super) fn may_have_unknown_building(world: &World, pos: ChunkPos) -> bool {
    let chunk = ChunkArea::single(pos);
    match world.dimension() {
        Dimension::End => pos.z > WorldSize::Classic.chunks(Dimension::End) as i32 / 2,
        _ => world.structures().templates_in(chunk).next().is_some() && world.check_jar(chunk).is_err(),
    }
}

/// Whether the world is a console's End, which the console keeps through later updates.
pub(super) fn is_end(world: &World) -> bool {
    world.options().game.profile().is_finite && world.dimension() == Dimension::End
}

/// Where some of a console's End is an older release's, so is all that differs, though the islands are alike in places.
pub(super) fn spread_older_end(reports: &mut [ChunkReport]) {
    let older = reports.iter().filter_map(|report| report.finding).find(|it| matches!(it, Finding::OtherVersion(_)));
    let differs = |report: &&mut ChunkReport| !matches!(report.finding, Some(Finding::Untouched | Finding::SameBiomes));
    for report in reports.iter_mut().filter(|_| older.is_some()).filter(differs) {
        report.finding = older;
        report.changes.clear();
    }
}

/// How well the ground of [`same_land`] fits. Update Aquatic carves the sea floor anew, so only its height is compared.
pub(super) fn same_ground(world: &World, real: &Chunk, ours: &Chunk) -> Share {
    if world.dimension() == Dimension::Overworld { surface(real, ours) } else { compare::ground(real, ours) }
}

/// Gives the chunks of a console's Beta era the bedrock of Java's Beta, wherever the console's own explains the
/// difference. Bedrock anywhere else, and a hole in the overworld's floor, stay for the comparison to find.
pub(super) fn lay_betas_bedrock(world: &World, flags: &PopulatedFlags, chunks: &mut [Chunk]) -> Result<(), WorldError> {
    let positions: Vec<_> = chunks.iter().map(|chunk| chunk.pos).collect();
    let betas = world.replay(&positions, |window| flags.populated.contains(&window))?;
    for (real, ours) in chunks.iter_mut().filter_map(|real| betas.get(real.pos).map(|ours| (real, ours))) {
        let corner = real.pos.block(0, 0, 0);
        for pos in (0..128 * 256).map(|at| corner.offset(at & 15, at >> 8, at >> 4 & 15)) {
            let is_bedrock = real.block(pos) == Block::BEDROCK;
            if is_bedrock != (ours.block(pos) == Block::BEDROCK) && is_consoles_own(world.dimension(), pos, is_bedrock)
            {
                real.set_block(pos, ours.state(pos));
            }
        }
    }
    Ok(())
}

/// Whether a console can have bedrock at `pos`, or for `is_bedrock` false can lack it.
fn is_consoles_own(dimension: Dimension, pos: BlockPos, is_bedrock: bool) -> bool {
    /// How thick the floor, the roof and the walls of the Nether can be.
    const SHELL: i32 = 5;
    if dimension == Dimension::Overworld {
        return if is_bedrock { pos.y <= 2 } else { pos.y >= 2 };
    }
    let inside = WorldSize::Classic.chunks(Dimension::Nether) as i32 * 8 - SHELL;
    let is_in_wall = [pos.x, pos.z].iter().any(|at| !(-inside..inside).contains(at));
    is_in_wall || (1..SHELL).contains(&pos.y) || (128 - SHELL..127).contains(&pos.y)
}
