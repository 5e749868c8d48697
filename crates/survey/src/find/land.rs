//! What all seeds share of one dimension.

use std::sync::Arc;

use worldloom_climate::BiomeBoxes;
use worldloom_layers::{BetaClimate, Isa, LayerStack};
use worldloom_model::{Area, Biome, BiomeSource, Dimension, Height, Scale};
use worldloom_world::World;

/// The shortest way to another seed's biomes.
pub(super) enum Source {
    Layers(LayerStack),
    /// The noises of the climate crate, in any dimension.
    Climate,
    /// Beta's temperature and humidity.
    Weather,
    Uniform(Biome),
    /// There is none, since the mods may do anything with the seed.
    WholeWorld,
}

pub(super) struct Land {
    /// The dimension for one seed, which stands for all.
    pub(super) template: World,
    pub(super) source: Source,
    pub(super) border: Area,
}

impl Land {
    pub(super) fn new(template: World) -> Self {
        let (options, dimension) = (template.options(), template.dimension());
        let uniform = || Source::Uniform(template.biome_source().at(Scale::Quart, 0, 0, Height::Surface));
        let source = match template.layers() {
            _ if !template.is_template() => Source::WholeWorld,
            Some(layers) => Source::Layers(layers.stack().clone()),
            None if options.has_one_biome(dimension) => uniform(),
            None if worldloom_climate::evidence(options.game, dimension).is_some() => Source::Climate,
            None if dimension == Dimension::Overworld => Source::Weather,
            None => uniform(),
        };
        Self { border: template.border(), template, source }
    }

    pub(super) fn dimension(&self) -> Dimension {
        self.template.dimension()
    }

    /// Whether its biomes vary with height.
    pub(super) fn has_caves(&self) -> bool {
        self.template.dimension() == Dimension::Overworld && BiomeBoxes::of(self.template.options().game).is_some()
    }

    /// False for a cave biome that no seed has on the map of the surface.
    pub(super) fn reaches_surface(&self, biome: Biome) -> bool {
        let boxes = BiomeBoxes::of(self.template.options().game).filter(|_| matches!(self.source, Source::Climate));
        boxes.filter(|_| self.has_caves()).is_none_or(|boxes| boxes.on_surface_map().any(|it| it.biome == biome))
    }

    /// The biomes of a seed, or `None` where they take a whole world.
    pub(super) fn reseed(&self, seed: i64) -> Option<Arc<dyn BiomeSource>> {
        match &self.source {
            Source::Layers(stack) => Some(Arc::new(stack.seed(seed))),
            Source::Climate => {
                let mut options = self.template.options().clone();
                options.seed = seed;
                worldloom_climate::biome_source(&options, self.template.dimension())
            }
            Source::Weather => Some(Arc::new(BetaClimate::new(seed, Isa::detect()))),
            Source::Uniform(biome) => Some(Arc::new(*biome)),
            Source::WholeWorld => None,
        }
    }
}
