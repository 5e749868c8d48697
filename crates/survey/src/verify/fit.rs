//! Finding what a save does not state: its release, and how its first chunks were made.

use std::cmp::Reverse;

use worldloom_model::{Chunk, ChunkArea, ChunkPos, Dimension, Game, Platform};
use worldloom_save::Save;
use worldloom_world::{World, WorldBuilder};

use super::versions::{Likeness, likeness, other_generators};
use super::{BlockClass, Share, Summary, Verifier, VerifyError, without_tags};

/// How many chunks on each side of a stored spawn are compared.
const SAMPLED: u32 = 6;
/// How many of those tell one generator's ground from another's.
const PROBED: usize = 24;

/// A fit, per mille, that leaves no need to try other releases.
const CLOSE: u64 = 850;
/// By how much a release must beat those that the save's tags suggest.
const CLEARLY: u64 = 100;
/// More than another seed reaches, even on a plain.
const BEYOND_CHANCE: u64 = 300;

type Sampler = fn(&Save, Dimension) -> Result<Vec<ChunkPos>, VerifyError>;

/// The generator that made a save's land near its spawn.
#[derive(Clone)]
#[non_exhaustive]
pub struct Fit {
    /// Its world.
    pub builder: WorldBuilder,
    /// False if no generator gives that land from the seed. Then `builder` has the release that the save's tags suggest.
    pub has_seeds_land: bool,
    /// Whether the save has any chunk that could be compared. If not, `builder` has the first release of its tags.
    pub has_land: bool,
}

impl Fit {
    /// Tries the releases that write the save's tags, and all others if none of those fits. What `game` and `platform`
    /// give is not questioned, and nor is a save's recipe. Damaged chunks are passed over.
    ///
    /// This only compares land. [`Identifier`](crate::identify::Identifier) also refuses a save whose world is not certain.
    pub fn find(
        save: &Save,
        builder: &WorldBuilder,
        game: Option<Game>,
        platform: Option<Platform>,
    ) -> Result<Self, VerifyError> {
        let save = &save.clone().skip_damaged();
        let near = Self::by_probes(save, builder, game, platform, sample)?;
        // A town may have left nothing of the land at the spawn.
        if near.has_seeds_land { Ok(near) } else { Self::by_probes(save, builder, game, platform, wide_sample) }
    }

    fn by_probes(
        save: &Save,
        builder: &WorldBuilder,
        game: Option<Game>,
        platform: Option<Platform>,
        sampler: Sampler,
    ) -> Result<Self, VerifyError> {
        let game = game.or(save.recipe().map(|recipe| recipe.options.game));
        let stated = game.map_or(save.level().games.clone(), |game| vec![game]);
        let tagged = builder.clone().game(stated[0]);
        let (dimension, chunks) = probes(save, sampler)?;
        let chunks: Vec<&Chunk> = chunks.iter().collect();
        // Flat land, the Nether and the End are alike in many releases. They overrule no release that they fit, and
        // their biomes alone say nothing of one that is named.
        let is_telling = dimension == Dimension::Overworld && !builder.chosen_options().has_one_biome(dimension);
        let has_only_biomes = || game.is_some() && tagged.build().is_ok_and(|world| !world.has_blocks());
        if chunks.is_empty() || !is_telling && has_only_biomes() {
            let builder = if save.recipe().is_some() { tagged } else { best_fit(save, &tagged, &stated[..1])? };
            return Ok(Self { builder, has_seeds_land: true, has_land: false });
        }
        let platforms = platforms(save, builder, platform);
        let rank = |games: &[Game]| -> Result<Vec<(u64, WorldBuilder)>, VerifyError> {
            let mut ranked = Vec::new();
            for &game in games {
                for &platform in &platforms {
                    let variant = builder.clone().game(game).platform(platform);
                    if let Ok(world) = variant.clone().dimension(dimension).build() {
                        ranked.push((per_mille(&world, &chunks)?, variant));
                    }
                }
            }
            ranked.sort_by_key(|(score, _)| Reverse(*score));
            Ok(ranked)
        };
        let best = |ranked: &[(u64, WorldBuilder)]| ranked.first().map_or(0, |(score, _)| *score);
        let mut ranked = rank(&stated)?;
        if game.is_none() && best(&ranked) < if is_telling { CLOSE } else { BEYOND_CHANCE } {
            let others = rank(&other_generators(stated[0]))?;
            if best(&others) >= best(&ranked).max(BEYOND_CHANCE) + CLEARLY {
                ranked = others;
            }
        }
        let (score, first) = ranked.first().cloned().unwrap_or((0, tagged.clone()));
        let mut games: Vec<_> =
            ranked.iter().filter(|(other, _)| *other == score).map(|(_, it)| it.chosen_options().game).collect();
        games.dedup();
        let has_seeds_land = score >= BEYOND_CHANCE;
        let builder = match save.recipe() {
            _ if !has_seeds_land => tagged,
            Some(_) => first,
            None => best_fit(save, &first, &games)?,
        };
        Ok(Self { builder, has_seeds_land, has_land: true })
    }
}

/// One console for each order of random draws that the save can have.
fn platforms(save: &Save, builder: &WorldBuilder, given: Option<Platform>) -> Vec<Platform> {
    let mut options = builder.chosen_options().clone();
    let mut platforms = vec![given.or(save.platform()).unwrap_or(options.platform)];
    if given.or(save.platform()).is_none() {
        let mut orders = vec![options.draw_order()];
        // The Xbox One stands for both Xboxes, since it has every size.
        for &platform in save.level().platforms.iter().filter(|it| **it != Platform::Xbox360) {
            options.platform = platform;
            if !orders.contains(&options.draw_order()) {
                orders.push(options.draw_order());
                platforms.push(platform);
            }
        }
    }
    platforms
}

/// How much of the chunks' ground a world gives, or of their biomes if we lack its blocks.
fn per_mille(world: &World, chunks: &[&Chunk]) -> Result<u64, VerifyError> {
    let inside: Vec<_> = chunks.iter().copied().filter(|real| world.border().chunks().contains(real.pos)).collect();
    let mut share = Share::default();
    for Likeness { ground, surface, biomes } in likeness(world, &inside)? {
        [ground, surface].into_iter().chain((!world.has_blocks()).then_some(biomes)).for_each(|part| share += part);
    }
    // With no ground to contradict it, any world fits. But biomes cannot be told from a save that stores none.
    let is_void = world.has_blocks() && !inside.is_empty();
    let score = (share.equal * 1000).checked_div(share.total).unwrap_or(if is_void { 1000 } else { 0 });
    // A whole sample can lie in one biome by chance, so biomes count for less than ground, and only if nearly all agree.
    Ok(if world.has_blocks() { score } else { score.saturating_sub(900) * 6 })
}

/// A few chunks of the first dimension that has any.
fn probes(save: &Save, sampler: Sampler) -> Result<(Dimension, Vec<Chunk>), VerifyError> {
    for &dimension in Dimension::ALL.iter().filter(|_| save.check_chunks().is_ok()) {
        let mut positions = sampler(save, dimension)?;
        positions = positions.iter().copied().step_by(positions.len().div_ceil(PROBED).max(1)).collect();
        let mut chunks = Vec::new();
        for in_region in positions.chunk_by(|a, b| a.region() == b.region()) {
            let region = save.region(dimension, in_region[0].region())?;
            chunks.extend(in_region.iter().filter_map(|pos| region.chunk(*pos).ok()?).map(without_tags));
        }
        if !chunks.is_empty() {
            return Ok((dimension, chunks));
        }
    }
    Ok((Dimension::Overworld, Vec::new()))
}

/// The variant of `builder` that explains most of the save's decoration near its spawn.
///
/// It tries each of `games`. Unless `builder` sets a spawn, it tries the stored one and the one that the game's search
/// finds, since players and old servers move it. Unless `builder` is a server's, it tries a client's spawn
/// area too.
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
            for server in [builder.chosen_options().made_by_server, true] {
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
    // The Nether counts only among releases: its quartz tells 1.5 from 1.4.
    let mut samples = Vec::new();
    for &dimension in &Dimension::ALL[..games.len().min(2)] {
        let hull = sample(save, dimension)?.into_iter().map(ChunkArea::single).reduce(ChunkArea::hull);
        samples.extend(hull.filter(|_| save.check_chunks().is_ok()).map(|area| (dimension, area)));
    }
    let mut best = (None, builder.clone());
    for candidate in candidates {
        let mut summary = Summary::default();
        for &(dimension, area) in &samples {
            let elsewhere =
                (dimension != Dimension::Overworld).then(|| candidate.to_builder().dimension(dimension).build());
            let world = elsewhere.transpose()?;
            Verifier::new(save, world.as_ref().unwrap_or(&candidate))
                .within(area)
                .run(|report| summary.add(&report))?;
        }
        let classes = [BlockClass::Ores, BlockClass::Trunks].map(|class| summary.class(class));
        let chunks: u64 =
            classes.iter().chain([&summary.blocks, &summary.exact, &summary.chests]).map(|share| share.equal).sum();
        // Releases may differ only in plants, in chunks that players have kept from being equal as a whole.
        let differing: u64 = summary.differences().iter().filter(|_| games.len() > 1).map(|it| it.count).sum();
        let terrain = (summary.ground.equal, summary.biomes.equal);
        let score = Some((summary.is_this_seed() != Some(false), chunks, terrain, Reverse(differing)));
        if score > best.0 {
            best = (score, candidate.to_builder());
        }
    }
    Ok(best.1)
}

/// Some of the save's chunks, as near to its spawn as it has any.
fn sample(save: &Save, dimension: Dimension) -> Result<Vec<ChunkPos>, VerifyError> {
    let spawn = if dimension == Dimension::Overworld { save.level().spawn.chunk() } else { ChunkPos::default() };
    let distance = |x: i32, z: i32| x.abs_diff(spawn.x).max(z.abs_diff(spawn.z));
    let mut regions = save.regions(dimension)?;
    regions.sort_by_key(|pos| distance(pos.x * 32 + 16, pos.z * 32 + 16));
    let mut positions = Vec::new();
    for pos in regions.into_iter().take(4) {
        positions.extend(save.forgive(save.region(dimension, pos))?.iter().flat_map(|region| region.positions()));
    }
    let nearest = positions.iter().min_by_key(|pos| distance(pos.x, pos.z)).copied().unwrap_or(spawn);
    let around = ChunkArea::single(nearest).grow(SAMPLED + distance(nearest.x, nearest.z).min(SAMPLED));
    positions.retain(|pos| around.contains(*pos));
    Ok(positions)
}

/// The chunks of some regions from all over the save.
fn wide_sample(save: &Save, dimension: Dimension) -> Result<Vec<ChunkPos>, VerifyError> {
    let (regions, mut positions) = (save.regions(dimension)?, Vec::new());
    for pos in regions.iter().step_by(regions.len().div_ceil(8).max(1)) {
        positions.extend(save.forgive(save.region(dimension, *pos))?.iter().flat_map(|region| region.positions()));
    }
    Ok(positions)
}
