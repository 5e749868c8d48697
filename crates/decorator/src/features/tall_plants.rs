//! The plants that came with Java 1.7: those that are two blocks tall, and melons.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos, Material};
use worldloom_noise::JavaRandom;

use super::footing::Habitat;
use super::plants::FlowerFeature;
use super::scatter::{offset_order, scatter};
use crate::Feature;

/// A patch that succeeds only if it places a plant, so that a row can try again, as for the game's tall plants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TallPlantFeature(pub FlowerFeature);

impl TallPlantFeature {
    /// Sunflowers.
    pub const SUNFLOWER: Self = Self::stock(0);
    /// Lilacs.
    pub const LILAC: Self = Self::stock(1);
    /// Double tall grass.
    pub const GRASS: Self = Self::stock(2);
    /// Large ferns.
    pub const FERN: Self = Self::stock(3);
    /// Rose bushes.
    pub const ROSE_BUSH: Self = Self::stock(4);
    /// Peonies.
    pub const PEONY: Self = Self::stock(5);

    const fn stock(kind: u8) -> Self {
        Self(FlowerFeature { block: Block::DOUBLE_PLANT.with_data(kind), habitat: Habitat::Soil, tries: 64 })
    }
}

impl Feature for TallPlantFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, centre: BlockPos) -> bool {
        self.0.grow(level, random, centre).is_some_and(|count| count > 0)
    }
}

/// A patch of melons, which take the place of grass and vines.
#[derive(Clone, Copy, Debug, Default)]
pub struct MelonFeature;

impl Feature for MelonFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, centre: BlockPos) -> bool {
        use Material::{Air, Fire, Lava, Snow, Undergrowth, Water};
        for _ in 0..64 {
            let pos = scatter(offset_order(level), random, centre);
            if level.kind(pos.below()) == BlockKind::GRASS
                && matches!(level.material(pos), Air | Fire | Lava | Snow | Undergrowth | Water)
            {
                level.set_block(pos, Block::MELON);
            }
        }
        true
    }
}
