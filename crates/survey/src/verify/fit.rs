//! Finding what a save does not state: its release and its platform.

use std::cmp::Reverse;

use worldloom_model::{Chunk, Dimension, Era, Game, Platform, WorldOptions};
use worldloom_save::Save;
use worldloom_world::{World, WorldBuilder};

use super::best_fit::best_fit;
use super::console;
use super::report::Share;
use super::sample::{self, Sampler, probes};
use super::similarity::{Similarity, similarities};
use super::verifier::VerifyError;
use super::versions::other_generators;

/// A fit, per mille, that leaves no need to try other releases.
const CLOSE: u64 = 850;
/// By how much a release must beat those that the save's tags suggest.
const CLEARLY: u64 = 100;
/// A fit, per mille, above what another seed reaches, even on a plain.
const BEYOND_CHANCE: u64 = 300;

/// The generator that made a save's land near its spawn.
#[derive(Clone)]
#[non_exhaustive]
pub struct Fit {
    /// The choices that make the generator's world.
    pub builder: WorldBuilder,
    /// False if no generator gives that land from the seed. Then `builder` has the release that the save's tags suggest.
    pub has_seeds_land: bool,
    /// Whether the save has any chunk that could be compared. If not, `builder` has the first release of its tags.
    pub has_land: bool,
    /// Whether the land fits the chosen console better than any that makes other land.
    pub(crate) tells_platform: bool,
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
        let near = Self::by_probes(save, builder, game, platform, sample::near_spawn)?;
        // A town may have left nothing of the land at the spawn.
        if near.has_seeds_land { Ok(near) } else { Self::by_probes(save, builder, game, platform, sample::all_over) }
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
        // Flat land, the Nether and the End are alike in many releases. They overrule no tags, and their biomes
        // alone say nothing of a release that is named.
        let is_telling = dimension == Dimension::Overworld && !builder.chosen_options().has_one_biome(dimension);
        let has_only_biomes = || game.is_some() && tagged.build().is_ok_and(|world| !world.has_blocks());
        if chunks.is_empty() || !is_telling && has_only_biomes() {
            let builder = if save.recipe().is_some() { tagged } else { best_fit(save, &tagged, &stated[..1])? };
            return Ok(Self { builder, has_seeds_land: true, has_land: false, tells_platform: false });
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
        if game.is_none() && is_telling && best(&ranked) < CLOSE {
            let others = rank(&other_generators(stated[0]))?;
            if best(&others) >= best(&ranked).max(BEYOND_CHANCE) + CLEARLY {
                ranked = others;
            }
        }
        let (score, first) = ranked.first().cloned().unwrap_or((0, tagged.clone()));
        let mut games: Vec<_> =
            ranked.iter().filter(|(other, _)| *other == score).map(|(_, it)| it.chosen_options().game).collect();
        games.dedup();
        let platform_of = |builder: &WorldBuilder| builder.chosen_options().platform;
        let tells_platform = ranked.iter().all(|(other, it)| *other < score || platform_of(it) == platform_of(&first));
        let has_seeds_land = score >= BEYOND_CHANCE;
        let builder = match save.recipe() {
            _ if !has_seeds_land => tagged,
            Some(_) => first,
            None => best_fit(save, &first, &games)?,
        };
        Ok(Self { builder, has_seeds_land, has_land: true, tells_platform })
    }
}

/// Whether two consoles make the same land: they share an order of random draws and, from TU31, a depth noise, of which
/// the Wii U has its own.
pub(crate) fn have_same_land(options: &WorldOptions, pair: [Platform; 2]) -> bool {
    let [first, second] = pair.map(|platform| {
        let mut options = options.clone();
        options.platform = platform;
        (options.draw_order(), platform == Platform::WiiU && options.game.profile().era > Era::Classic)
    });
    first == second
}

/// One console for each kind of land that the save can have.
fn platforms(save: &Save, builder: &WorldBuilder, given: Option<Platform>) -> Vec<Platform> {
    let options = builder.chosen_options();
    let mut platforms = vec![given.or(save.platform()).unwrap_or(options.platform)];
    if given.or(save.platform()).is_none() {
        // The Xbox One stands for both Xboxes, since it has every size.
        for &platform in save.level().platforms.iter().filter(|it| **it != Platform::Xbox360) {
            if !platforms.iter().any(|known| have_same_land(options, [*known, platform])) {
                platforms.push(platform);
            }
        }
    }
    platforms
}

/// How much of the chunks' ground a world gives, or of their biomes if we lack its land.
fn per_mille(world: &World, chunks: &[&Chunk]) -> Result<u64, VerifyError> {
    let inside: Vec<_> = chunks.iter().copied().filter(|real| world.border().chunks().contains(real.pos)).collect();
    let has_land = world.has_blocks() || console::same_land(world).is_some();
    let mut share = Share::default();
    for Similarity { ground, surface, biomes } in similarities(world, &inside)? {
        [ground, surface].into_iter().chain((!has_land).then_some(biomes)).for_each(|part| share += part);
    }
    // With no ground to contradict it, any world fits. But biomes cannot be told from a save that stores none.
    let is_void = has_land && !inside.is_empty();
    let score = (share.equal * 1000).checked_div(share.total).unwrap_or(if is_void { 1000 } else { 0 });
    // A whole sample can lie in one biome by chance, so biomes count for less than ground, and only if nearly all agree.
    Ok(if has_land { score } else { score.saturating_sub(900) * 6 })
}
