//! Where structures stand in any game, worked out from the seed and the biomes alone.
//!
//! A [`Placement`] is one kind in one game. Its [`Scatter`] picks chunks from the low bits of the seed; those that
//! the biomes then [admit](Placement::admits) are its starts. From Java 1.18 the game also tests the land, so there biomes
//! give an estimate, and [`Placement::start`] with a [`Ground`] is exact.
//!
//! ```
//! use worldloom_layers::LayerStack;
//! use worldloom_model::{Area, ChunkPos, Dimension, Game, WorldOptions};
//! use worldloom_structures::placement::Placement;
//!
//! let options = WorldOptions::new(Game::java(1, 8, 9), 546868080);
//! let biomes = LayerStack::stock(&options).unwrap().seed(options.seed);
//! let villages = Placement::of(&options, Dimension::Overworld, "village").unwrap();
//! let starts = villages.starts(options.seed, &biomes, Area::around(0, 700, 100).chunks());
//! assert_eq!(starts, [ChunkPos::new(2, 42)]);
//! ```

mod attempt_world;
mod cells;
mod end_city;
mod gate;
pub(crate) mod grounded;
mod jigsaw;
mod retries;
mod scatter;
mod spread;
mod strongholds;
mod table;
mod twister;
pub mod variants;
mod village_strongholds;

use worldloom_layers::BiomeSet;
use worldloom_model::{
    Area, BiomeSource, ChunkArea, ChunkPos, Dimension, WorldOptions, WorldSize, WorldType, same_name,
};

use self::attempt_world::AttemptWorld;
pub use self::cells::CellOffset;
use self::gate::{BiomeProbe, Gate};
use self::grounded::StructureSet;
pub use self::grounded::{Fill, Ground, GroundFacts};
use self::retries::Retries;
pub use self::scatter::Scatter;
pub use self::spread::{RandomSpread, Thinning};
pub use self::strongholds::RingPlace;
use self::strongholds::Strongholds;
use self::table::{KINDS, PlacementKind};
use self::twister::TwisterPattern;

/// The modern name of a kind in any game, from any name that it goes by, and the dimensions that can have it.
pub fn kind_named(text: &str) -> Option<(&'static str, Vec<Dimension>)> {
    let answers = |kind: &&PlacementKind| kind.names.iter().any(|name| same_name(name, text));
    let name = KINDS.iter().find(answers)?.names[0];
    Some((name, KINDS.iter().filter(|kind| kind.names[0] == name).map(|kind| kind.dimension).collect()))
}

/// The modern names of the kinds of all games.
pub fn kind_names() -> impl Iterator<Item = &'static str> + Clone {
    KINDS.iter().map(|kind| kind.names[0])
}

fn is_small(options: &WorldOptions) -> bool {
    matches!(options.size, WorldSize::Classic | WorldSize::Small)
}

/// How a kind picks its chunks.
#[derive(Clone, Copy, Debug)]
enum Method {
    Scattered(Scatter),
    Rings(Strongholds),
    Retried(Retries),
    /// Bedrock's strongholds: three under villages, and others scattered without end.
    UnderVillages,
}

/// When a start is only an estimate.
#[derive(Clone, Copy, Debug)]
enum EstimateWhen {
    Never,
    Always,
    /// An estimate only in the two largest console worlds.
    LargeWorld,
    /// An estimate only in the two smallest console worlds.
    SmallWorld,
    /// An estimate unless the start passes this gate too.
    Unless(&'static Gate),
}

/// The placement rule of one kind, from one release on.
#[derive(Clone, Copy, Debug)]
struct PlacementRule {
    method: Method,
    /// An attempt must pass all of these. The cheapest come first.
    gates: &'static [Gate],
    estimate_when: EstimateWhen,
    /// How far east and south of its chunk's corner a start is reported.
    offset: i32,
    /// Whether the two smallest console worlds halve the spacing.
    halves_spacing: bool,
}

/// The placement rule of one kind of structure in one game with its options, for any seed.
#[derive(Clone, Debug)]
pub struct Placement {
    kind: &'static str,
    dimension: Dimension,
    options: WorldOptions,
    rule: PlacementRule,
    /// The game's own test, where that reads the land.
    set: Option<StructureSet>,
}

/// An attempt that becomes a structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Start {
    /// The attempt's chunk.
    pub chunk: ChunkPos,
    /// The game's name for the structure, such as `village_desert`, if the land was read; else that of its kind.
    pub variant: &'static str,
    /// The height at which it stands, if the land was read.
    pub y: Option<i32>,
    /// False for an estimate.
    pub is_exact: bool,
}

impl Placement {
    /// The kinds of one dimension. The seed of `options` is not used.
    pub fn all(options: &WorldOptions, dimension: Dimension) -> Vec<Self> {
        KINDS.iter().filter(|kind| kind.dimension == dimension).filter_map(|kind| Self::new(options, kind)).collect()
    }

    /// One of [`all`](Self::all), by any of its names.
    pub fn of(options: &WorldOptions, dimension: Dimension, name: &str) -> Option<Self> {
        let (name, _) = kind_named(name)?;
        Self::new(options, KINDS.iter().find(|kind| kind.names[0] == name && kind.dimension == dimension)?)
    }

    fn new(options: &WorldOptions, kind: &PlacementKind) -> Option<Self> {
        let mut rule = kind.rule(options)?;
        if let Method::Scattered(scatter) = &mut rule.method {
            let flat = options.world_type == WorldType::Flat && kind.dimension == Dimension::Overworld;
            *scatter =
                if rule.halves_spacing && is_small(options) && !flat { scatter.with_half_spacing() } else { *scatter };
            if options.size == WorldSize::Large {
                *scatter = scatter.in_large_world();
            }
        }
        let set = StructureSet::of(options, kind.dimension, kind.names[0]);
        Some(Self { kind: kind.names[0], dimension: kind.dimension, options: options.clone(), rule, set })
    }

    /// The kind's modern name, such as `desert_pyramid`.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// The dimension that the kind generates in.
    pub fn dimension(&self) -> Dimension {
        self.dimension
    }

    /// The rule that picks the kind's attempts. Strongholds and the late consoles' rare kinds have none: biomes move
    /// them, so only [`starts`](Self::starts) finds them.
    pub fn scatter(&self) -> Option<&Scatter> {
        match &self.rule.method {
            Method::Scattered(scatter) => Some(scatter),
            Method::Rings(_) | Method::Retried(_) | Method::UnderVillages => None,
        }
    }

    /// About how many chunks there are for each attempt. `None` for strongholds that lie only near the origin.
    pub fn chunks_per_attempt(&self) -> Option<u32> {
        match &self.rule.method {
            Method::Scattered(scatter) => Some(scatter.chunks_per_attempt()),
            Method::UnderVillages => Some(TwisterPattern::Strongholds.chunks_per_attempt()),
            Method::Retried(retries) => Some(u32::from(retries.grid.spacing).pow(2)),
            Method::Rings(_) => None,
        }
    }

    /// No start lies nearer to the origin than this many blocks, whatever the seed.
    pub fn least_distance(&self) -> u32 {
        match &self.rule.method {
            Method::Rings(strongholds) => strongholds.least_distance(),
            _ => 0,
        }
    }

    /// A biome prefilter, if the rule has one: every start has one of these biomes in the four 1:4 cells around the
    /// middle of its chunk.
    pub fn needed_biomes(&self) -> Option<BiomeSet> {
        self.rule.gates.iter().find_map(Gate::needed_biomes)
    }

    /// [`start`](Self::start) without land, where `has_needed` tells fast and exactly whether some 1:4 cells have one of
    /// the [`needed_biomes`](Self::needed_biomes).
    pub fn sieved_start(
        &self,
        seed: i64,
        biomes: &dyn BiomeSource,
        chunk: ChunkPos,
        has_needed: impl FnOnce(Area) -> bool,
    ) -> Option<Start> {
        if let ([Gate::In(BiomeProbe::Middle, _)], None) = (self.rule.gates, self.options.bounds(self.dimension)) {
            let is_admitted = has_needed(Area::new(4 * chunk.x + 2, 4 * chunk.z + 2, 1, 1));
            return is_admitted.then(|| self.admitted(seed, biomes, chunk));
        }
        has_needed(Area::new(4 * chunk.x + 1, 4 * chunk.z + 1, 2, 2)).then(|| self.start(seed, biomes, None, chunk))?
    }

    fn admitted(&self, seed: i64, biomes: &dyn BiomeSource, chunk: ChunkPos) -> Start {
        Start { chunk, variant: self.kind, y: None, is_exact: self.is_exact(seed, biomes, chunk) }
    }

    /// Whether an attempt becomes a structure. `biomes` are those of this seed and dimension.
    pub fn admits(&self, seed: i64, biomes: &dyn BiomeSource, attempt: ChunkPos) -> bool {
        let trial = AttemptWorld { options: &self.options, seed, biomes };
        self.options.bounds(self.dimension).is_none_or(|land| land.contains(attempt))
            && self.rule.gates.iter().all(|gate| gate.admits(&trial, attempt))
    }

    /// The chunks of `area` in which a structure of this kind starts.
    pub fn starts(&self, seed: i64, biomes: &dyn BiomeSource, area: ChunkArea) -> Vec<ChunkPos> {
        let mut chunks = self.attempts(seed, biomes, area);
        chunks.retain(|&chunk| self.admits(seed, biomes, chunk));
        chunks
    }

    /// The chunks of `area` in which the kind is attempted. Only the kinds without a [`scatter`](Self::scatter) read
    /// the biomes.
    pub fn attempts(&self, seed: i64, biomes: &dyn BiomeSource, area: ChunkArea) -> Vec<ChunkPos> {
        let area = self.options.bounds(self.dimension).map_or(area, |land| land.intersection(area));
        let trial = AttemptWorld { options: &self.options, seed, biomes };
        let mut chunks = Vec::new();
        match &self.rule.method {
            Method::Scattered(scatter) => scatter.attempts(seed, area, &mut chunks),
            Method::Rings(rings) => chunks = rings.starts(&trial, area),
            Method::Retried(retries) => chunks = retries.starts(&trial, area),
            Method::UnderVillages => chunks = self.bedrock_strongholds(seed, biomes, area),
        }
        chunks
    }

    /// Whether the game's test of this kind is known to read a [`Ground`].
    pub fn reads_ground(&self) -> bool {
        self.set.is_some()
    }

    /// The structure that an attempt becomes, if any. Without `ground`, this is [`admits`](Self::admits) and
    /// [`is_exact`](Self::is_exact) in one. `biomes` and `ground` are those of this seed and dimension.
    pub fn start(
        &self,
        seed: i64,
        biomes: &dyn BiomeSource,
        ground: Option<&mut dyn Ground>,
        chunk: ChunkPos,
    ) -> Option<Start> {
        let Some((set, ground)) = self.set.zip(ground) else {
            return self.admits(seed, biomes, chunk).then(|| self.admitted(seed, biomes, chunk));
        };
        let (variant, y) =
            set.start(self.kind, &AttemptWorld { options: &self.options, seed, biomes }, ground, chunk)?;
        Some(Start { chunk, variant, y: Some(y), is_exact: !self.is_estimate_on(Some(ground.facts())) })
    }

    /// Cheap check, from biomes alone, that [`start`](Self::start) on such land finds a structure. May give false
    /// positives.
    pub fn may_start(&self, seed: i64, biomes: &dyn BiomeSource, facts: GroundFacts, chunk: ChunkPos) -> bool {
        match self.set {
            Some(set) => set.may_start(self.kind, &AttemptWorld { options: &self.options, seed, biomes }, facts, chunk),
            None => self.admits(seed, biomes, chunk),
        }
    }

    /// Whether every [`start`](Self::start) on such land, or without any, is an estimate.
    pub fn is_estimate_on(&self, facts: Option<GroundFacts>) -> bool {
        match facts.filter(|_| self.reads_ground()) {
            // The land does not settle a doubt about the rings of strongholds.
            Some(facts) => facts.is_estimate || self.scatter().is_none() && self.is_estimate(),
            None => self.is_estimate(),
        }
    }

    fn bedrock_strongholds(&self, seed: i64, biomes: &dyn BiomeSource, area: ChunkArea) -> Vec<ChunkPos> {
        let Some(villages) = Self::of(&self.options, self.dimension, "village") else { return Vec::new() };
        let mut chunks = village_strongholds::starts(seed, area, |square| villages.starts(seed, biomes, square));
        TwisterPattern::Strongholds.attempts(&[seed], area, &mut |_, chunk| {
            if !chunks.contains(&chunk) {
                chunks.push(chunk);
            }
        });
        chunks
    }

    /// The x and z at which a start is reported. They lie in its chunk.
    pub fn position(&self, start: ChunkPos) -> (i32, i32) {
        (start.x * 16 + self.rule.offset, start.z * 16 + self.rule.offset)
    }

    /// Whether a start is certain. It is an estimate where the game also tests terrain that we lack, or where no save
    /// confirms the rule.
    pub fn is_exact(&self, seed: i64, biomes: &dyn BiomeSource, start: ChunkPos) -> bool {
        match self.rule.estimate_when {
            EstimateWhen::Unless(gate) => gate.admits(&AttemptWorld { options: &self.options, seed, biomes }, start),
            _ => !self.is_estimate(),
        }
    }

    /// Whether every start of this kind is an estimate.
    pub fn is_estimate(&self) -> bool {
        match self.rule.estimate_when {
            EstimateWhen::Always => true,
            EstimateWhen::LargeWorld => !is_small(&self.options),
            EstimateWhen::SmallWorld => is_small(&self.options),
            EstimateWhen::Never | EstimateWhen::Unless(_) => false,
        }
    }
}
