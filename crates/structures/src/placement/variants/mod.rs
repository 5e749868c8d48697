//! The variants of Java's structures that the seed fixes, worked out with no jar and no blocks.
//!
//! Each function takes the chunk of a [`Start`](super::Start), and gives `None` for a game that lacks the variant.
//!
//! ```
//! use worldloom_model::{ChunkPos, Game};
//! use worldloom_structures::placement::variants::{self, Answer};
//!
//! let basement = variants::igloo_has_basement(Game::java(26, 2, 0), 3270447568912029277, ChunkPos::new(-55, 138));
//! assert_eq!(basement, Some(Answer { value: true, is_exact: true }));
//! ```

mod eyes;
mod rules;

use std::sync::Arc;

use worldloom_gamedata::{Pose, Rotation};
use worldloom_levelsource::{LargeFeature, population_random};
use worldloom_model::{
    Biome, BiomeSource, BlockPos, ChunkPos, Dimension, Game, Height, Scale, Tag, WorldOptions, WorldType,
};
use worldloom_noise::JavaRandom;

use self::rules::RULES;
use super::table::land::MEETING_POINTS;
use crate::rules::{CityRotation, JAVA_1_12, Scattered, StructureRules};
use crate::start_rule::Candidate;
use crate::stock::sketch::Sketch;
use crate::stock::{CityPiece, SEA_LEVEL, lay_out_end_city, portal_room};
use crate::{PlacedPiece, Site, StructureStart, stock_features};

/// A value that may be an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer<T> {
    /// The value.
    pub value: T,
    /// False for an estimate.
    pub is_exact: bool,
}

/// A stronghold, laid out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stronghold {
    /// The pieces, in the order in which the game stores them.
    pub pieces: Vec<PlacedPiece>,
    /// The middle of the End portal.
    pub portal: BlockPos,
    /// Whether the pieces and the portal are certain.
    pub is_exact: bool,
    /// How many of the twelve frames have an eye; `None` before Java 1.13, where that depends on the land.
    ///
    /// It is an estimate if the walls of an earlier room share a chunk with the frames. Each of their blocks takes a
    /// random number unless a cave has removed it, and the count supposes that none has.
    pub eyes: Option<Answer<u8>>,
}

/// What the seed fixes of a village.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Village {
    /// Whether the village is abandoned to zombies; `None` before Java 1.10.
    pub zombies: Option<Answer<bool>>,
    /// Whether it has a smithy; `None` from Java 1.14, where the jar's templates decide. See [`is_smithy`].
    pub smithy: Option<Answer<bool>>,
}

/// The types of bastion, in the order of the game's draw.
pub const BASTION_TYPES: [&str; 4] = ["housing", "stables", "treasure", "bridge"];

/// The names of the styles of [`MEETING_POINTS`].
const VILLAGE_STYLES: [&str; 5] =
    ["village_plains", "village_desert", "village_savanna", "village_taiga", "village_snowy"];

fn start_random(seed: i64, chunk: ChunkPos) -> JavaRandom {
    LargeFeature::new(seed).random(chunk)
}

/// The rules of a Java release up to 1.12.
fn old_rules(game: Game) -> Option<&'static StructureRules> {
    StructureRules::find(game).filter(|rules| !rules.fits_finite_world)
}

/// Lays out a structure of the overworld as the releases up to Java 1.12 do.
fn old_start(options: &WorldOptions, site: &Site, kind: &str, candidate: Candidate) -> Option<StructureStart> {
    let features = stock_features(options, Dimension::Overworld, None);
    features.iter().find(|feature| feature.kinds().contains(&kind))?.lay_out(site, candidate)
}

fn plains(options: &WorldOptions) -> Site {
    Site::new(options, Dimension::Overworld, Arc::new(Biome::PLAINS))
}

/// The stronghold that starts in a chunk. The seed of `options` is not used.
pub fn stronghold(options: &WorldOptions, seed: i64, chunk: ChunkPos) -> Option<Stronghold> {
    let rules = RULES.get(options.game);
    let pieces = match rules {
        Some(rules) => Sketch::stronghold_by(rules.layouts, seed, chunk, rules.bottom, SEA_LEVEL)?.pieces,
        None => old_start(options, &plains(options), "stronghold", Candidate::new(seed, chunk))?.pieces,
    };
    let room = portal_room(&pieces)?;
    // A superflat world has a sea level of its own, and no rock to line.
    let is_exact = rules.is_none_or(|rules| rules.are_layouts_known) && options.world_type != WorldType::Flat;
    let eyes = rules.map(|rules| eyes::count(rules, seed, &pieces[..=room]));
    let eyes = eyes.map(|eyes| Answer { is_exact: is_exact && eyes.is_exact, ..eyes });
    Some(Stronghold { portal: pieces[room].frame.pos([5, 3, 10]), pieces, is_exact, eyes })
}

/// Whether the igloo that starts in a chunk has a basement.
///
/// Up to Java 1.12 this is an estimate, which is wrong where a mineshaft or the like draws from the RNG first.
pub fn igloo_has_basement(game: Game, seed: i64, chunk: ChunkPos) -> Option<Answer<bool>> {
    let is_exact = RULES.get(game).is_some();
    let mut random = if is_exact {
        start_random(seed, chunk)
    } else {
        old_rules(game).filter(|rules| rules.scattered == Scattered::WithIgloos)?;
        population_random(seed, chunk.offset(-1, -1))
    };
    Rotation::random(&mut random);
    Some(Answer { value: random.next_double() < 0.5, is_exact })
}

/// Whether the End city that starts in a chunk has a ship.
pub fn end_city_has_ship(game: Game, seed: i64, chunk: ChunkPos) -> Option<Answer<bool>> {
    let rules = RULES.get(game);
    let mut random = if rules.is_some() { start_random(seed, chunk) } else { Candidate::new(seed, chunk).random };
    if rules.is_some() || old_rules(game)?.end_cities? == CityRotation::OfStart {
        Rotation::random(&mut random);
    }
    let is_tight = rules.is_some_and(|rules| rules.has_tight_cities);
    // Neither the city's place nor its turn changes which of its pieces find room.
    let pieces = lay_out_end_city(
        Pose::default(),
        &mut random,
        &if is_tight { CityPiece::bounds } else { CityPiece::recorded_box },
    );
    let value = pieces.iter().any(|piece| piece.name() == "ship");
    Some(Answer { value, is_exact: rules.is_none_or(|rules| rules.are_layouts_known) })
}

/// The type of the bastion that starts in a chunk: one of [`BASTION_TYPES`].
pub fn bastion_type(game: Game, seed: i64, chunk: ChunkPos) -> Option<&'static str> {
    let mut random = start_random(seed, chunk);
    random.skip(RULES.get(game)?.draws_before_bastion_type?);
    Some(BASTION_TYPES[random.next_int(4) as usize])
}

/// The village that starts in a chunk. `biomes` are those of this seed, and `variant` is that of its
/// [`Start`](super::Start). The seed of `options` is not used.
pub fn village(
    options: &WorldOptions,
    seed: i64,
    biomes: &Arc<dyn BiomeSource>,
    chunk: ChunkPos,
    variant: &str,
) -> Option<Village> {
    let rules = RULES.get(options.game);
    if let Some(rules) = rules.filter(|rules| rules.has_jigsaw_villages) {
        let named = VILLAGE_STYLES.iter().position(|name| *name == variant);
        let mut random = start_random(seed, chunk);
        Rotation::random(&mut random);
        let has_zombies = |style: usize| {
            let style = &MEETING_POINTS.styles[style];
            style.draw(&mut random.clone()) >= style.templates.len() / 2
        };
        // Most villages have none in any style, which spares reading the biome.
        let value = (0..VILLAGE_STYLES.len()).any(has_zombies)
            && has_zombies(named.or_else(|| village_style(&**biomes, chunk, rules.village_biome_scale))?);
        let is_exact = named.is_some() || rules.bottom == 0;
        return Some(Village { zombies: Some(Answer { value, is_exact }), smithy: None });
    }
    let (start, site_rules) = if rules.is_some() {
        let mut older = options.clone();
        older.game = Game::java(1, 12, 2);
        let candidate = Candidate { chunk, random: start_random(seed, chunk) };
        (old_start(&older, &plains(&older), "village", candidate)?, &JAVA_1_12)
    } else {
        let site = Site::new(options, Dimension::Overworld, biomes.clone());
        (old_start(options, &site, "village", Candidate::new(seed, chunk))?, site.rules)
    };
    let answer = |value| Answer { value, is_exact: rules.is_none() };
    let has_zombies = start.pieces[0].piece.tags().get("Zombie") == Some(&Tag::from(true));
    Some(Village {
        zombies: site_rules.village_styles.then(|| answer(has_zombies)),
        smithy: Some(answer(start.pieces.iter().any(|placed| placed.piece.id() == "ViS"))),
    })
}

/// The style of village that suits the middle of a chunk, or else a quarter of it.
fn village_style(biomes: &dyn BiomeSource, chunk: ChunkPos, scale: Scale) -> Option<usize> {
    [[9, 9], [0, 0], [-5, 5], [-5, -5], [5, -5], [5, 5]].into_iter().find_map(|[east, south]| {
        let pos = chunk.block(east, 0, south);
        let [x, z] = if scale == Scale::Block { [pos.x, pos.z] } else { [pos.x >> 2, pos.z >> 2] };
        let biome = biomes.at(scale, x, z, Height::Surface);
        MEETING_POINTS.styles.iter().position(|style| style.biomes.contains(biome))
    })
}

/// Whether a village's template, from Java 1.14, is the weaponsmith's house, which has the old smithy's loot.
pub fn is_smithy(template: &str) -> bool {
    template.contains("_weaponsmith_") || template.contains("_weapon_smith_")
}
