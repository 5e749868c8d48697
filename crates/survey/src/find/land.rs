//! The data of one dimension that is the same for every seed.

use std::sync::{Arc, OnceLock};

use worldloom_climate::BiomeBoxes;
use worldloom_layers::{BetaClimate, BiomeSet, Isa, LayerStack};
use worldloom_model::{Area, Biome, BiomeSource, Dimension, Height, Scale};
use worldloom_structures::placement::GroundFacts;
use worldloom_world::World;

/// The cheapest way to get another seed's biomes.
pub(super) enum Reseeding {
    Layers(LayerStack),
    /// The noises of the climate crate, in any dimension.
    Climate,
    /// Beta's temperature and humidity.
    Weather,
    Uniform(Biome),
    /// No shortcut: mods may do anything with the seed, or the biomes follow the land, so each world must be built.
    WholeWorld,
}

pub(super) struct Land {
    /// The dimension built for one seed, as a template for all seeds.
    pub(super) template: World,
    pub(super) source: Reseeding,
    pub(super) border: Area,
    /// The facts about the land, where structures test it.
    pub(super) ground: Option<GroundFacts>,
    pub(super) spawn_bounds: Option<Area>,
    biomes: OnceLock<BiomeSet>,
}

impl Land {
    pub(super) fn new(template: World) -> Self {
        let (options, dimension) = (template.options(), template.dimension());
        let uniform = || Reseeding::Uniform(template.biome_source().at(Scale::Quart, 0, 0, Height::Surface));
        let source = match template.layers() {
            _ if !template.is_template() || template.has_own_biomes() => Reseeding::WholeWorld,
            Some(layers) => Reseeding::Layers(layers.stack().clone()),
            None if options.has_one_biome(dimension) => uniform(),
            None if worldloom_climate::evidence(options.game, dimension).is_some() => Reseeding::Climate,
            None if dimension == Dimension::Overworld => Reseeding::Weather,
            None => uniform(),
        };
        Self {
            border: template.border(),
            ground: template.ground_facts(),
            spawn_bounds: template.spawn_bounds(),
            biomes: OnceLock::new(),
            template,
            source,
        }
    }

    pub(super) fn dimension(&self) -> Dimension {
        self.template.dimension()
    }

    /// The biomes that some seed has.
    pub(super) fn biomes(&self) -> BiomeSet {
        *self.biomes.get_or_init(|| crate::locate::possible_biomes(&self.template))
    }

    /// Whether the dimension's biomes vary with height.
    pub(super) fn has_caves(&self) -> bool {
        self.template.dimension() == Dimension::Overworld && BiomeBoxes::of(self.template.options().game).is_some()
    }

    /// Whether a biome can show on the map of the surface. False for a cave biome that never does in any seed.
    pub(super) fn reaches_surface(&self, biome: Biome) -> bool {
        let boxes = BiomeBoxes::of(self.template.options().game).filter(|_| matches!(self.source, Reseeding::Climate));
        boxes.filter(|_| self.has_caves()).is_none_or(|boxes| boxes.on_surface_map().any(|it| it.biome == biome))
    }

    /// The biome source for a seed, or `None` if that needs a whole world to be built.
    pub(super) fn reseed(&self, seed: i64) -> Option<Arc<dyn BiomeSource>> {
        match &self.source {
            Reseeding::Layers(stack) => Some(Arc::new(stack.seed(seed))),
            Reseeding::Climate => {
                let mut options = self.template.options().clone();
                options.seed = seed;
                worldloom_climate::biome_source(&options, self.template.dimension())
            }
            Reseeding::Weather => Some(Arc::new(BetaClimate::new(seed, Isa::detect()))),
            Reseeding::Uniform(biome) => Some(Arc::new(*biome)),
            Reseeding::WholeWorld => None,
        }
    }
}
