//! The game's own test of an attempt from Java 1.18, which reads the land as well as the biomes.
//!
//! A kind belongs to a *set* of variants. The game tries them in a random order, and builds the first that finds a
//! footing and has one of its biomes there.

mod attempt;
mod footing;
mod ground;
pub(crate) mod portal;
mod rules;
mod sets;

use worldloom_layers::BiomeSet;
use worldloom_levelsource::LargeFeature;
use worldloom_model::{Area, Biome, BlockPos, ChunkPos, Dimension, Height, Scale, WorldOptions, WorldType};

use self::attempt::Attempt;
use self::footing::Probe;
pub use self::ground::{Fill, Ground, GroundFacts};
use self::rules::{GroundRules, RULES};
use self::sets::Variant;
use super::attempt_world::AttemptWorld;

const CAVES: BiomeSet =
    BiomeSet::of(&[Biome::DRIPSTONE_CAVES, Biome::LUSH_CAVES, Biome::DEEP_DARK, Biome::SULFUR_CAVES, Biome::ICE_CAVES]);

/// The set of one kind in one release.
#[derive(Clone, Copy, Debug)]
pub(super) struct StructureSet {
    variants: &'static [Variant],
    rules: &'static GroundRules,
}

impl StructureSet {
    /// The set of a kind; `None` if the world has no such land, or the kind's test is not known.
    pub(super) fn of(options: &WorldOptions, dimension: Dimension, kind: &str) -> Option<Self> {
        if options.world_type == WorldType::Flat && dimension == Dimension::Overworld {
            return None;
        }
        Some(Self { rules: RULES.get(options.game)?, variants: sets::variants(options.game, dimension, kind)? })
    }

    /// Cheap check, without the land, that an attempt becomes a variant of `kind`. May give false positives.
    pub(super) fn may_start(&self, kind: &str, world: &AttemptWorld, facts: GroundFacts, chunk: ChunkPos) -> bool {
        let mut hopeful =
            self.hopeful(&Attempt { world, rules: self.rules, facts, chunk }).into_iter().zip(self.variants);
        hopeful.any(|(is_hopeful, variant)| is_hopeful && variant.name.starts_with(kind))
    }

    /// The name and the y of the variant that an attempt becomes, if that is one of `kind`.
    pub(super) fn start(
        &self,
        kind: &str,
        world: &AttemptWorld,
        ground: &mut dyn Ground,
        chunk: ChunkPos,
    ) -> Option<(&'static str, i32)> {
        let attempt = Attempt { world, rules: self.rules, facts: ground.facts(), chunk };
        let mut left: Vec<_> = self.variants.iter().zip(self.hopeful(&attempt)).collect();
        let mut random = LargeFeature::new(world.seed).random(chunk);
        while left.iter().any(|(_, is_hopeful)| *is_hopeful) {
            let mut drawn = random.next_int(left.iter().map(|(variant, _)| variant.weight).sum());
            let place = left.iter().position(|(variant, _)| {
                drawn -= variant.weight;
                drawn < 0
            })?;
            let (variant, is_hopeful) = left.remove(place);
            if let Some(y) = is_hopeful.then(|| variant.stand(&attempt, ground)).flatten() {
                return variant.name.starts_with(kind).then_some((variant.name, y));
            }
        }
        None
    }

    /// For each variant, false only if it cannot have its biome, whatever the land's height.
    fn hopeful(&self, attempt: &Attempt) -> Vec<bool> {
        let biomes = attempt.world.biomes;
        let probes: Vec<Probe> = self.variants.iter().map(|variant| variant.footing.probe(attempt)).collect();
        let cells = probes.iter().map(|probe| Area::new(probe.x >> 2, probe.z >> 2, 1, 1));
        let patch = cells.reduce(hull).unwrap_or_default();
        // The probes lie close together, and one patch of biomes costs less than two separate lookups.
        let mut surface = None;
        let is_hopeful = |(variant, probe): (&Variant, Probe)| {
            if let Some(y) = probe.y {
                return variant.suits(attempt, BlockPos::new(probe.x, y, probe.z));
            }
            if !attempt.facts.has_one_surface_biome || variant.homes.overlap(CAVES) {
                return true;
            }
            let surface = surface.get_or_insert_with(|| biomes.area(Scale::Quart, patch, Height::Surface));
            let biome = surface[patch.index(probe.x >> 2, probe.z >> 2).unwrap_or_default()];
            variant.homes.contains(biome) || CAVES.contains(biome)
        };
        self.variants.iter().zip(probes).map(is_hopeful).collect()
    }
}

impl Variant {
    fn suits(&self, attempt: &Attempt, pos: BlockPos) -> bool {
        self.homes.contains(attempt.world.biomes.at(Scale::Quart, pos.x >> 2, pos.z >> 2, Height::At(pos.y)))
    }

    /// The y of a hopeful variant, if it finds a footing and has its biome there.
    fn stand(&self, attempt: &Attempt, ground: &mut dyn Ground) -> Option<i32> {
        let probe = self.footing.probe(attempt);
        let found = self.footing.find(attempt, probe, ground)?;
        let suits = probe.y.is_some() || self.suits(attempt, BlockPos::new(probe.x, found.biome_y, probe.z));
        suits.then_some(found.y)
    }
}

fn hull(a: Area, b: Area) -> Area {
    Area::between(a.x.min(b.x), a.z.min(b.z), a.end_x().max(b.end_x()), a.end_z().max(b.end_z()))
}
