//! The materials of a village.

use worldloom_layers::BiomeSet;
use worldloom_model::{Biome, Block, BlockKind, Compound, compound};

use crate::Canvas;
use crate::rules::StructureRules;

const SAVANNAS: BiomeSet =
    BiomeSet::of(&[Biome::SAVANNA, Biome::SAVANNA_PLATEAU, Biome::WINDSWEPT_SAVANNA, Biome::SHATTERED_SAVANNA_PLATEAU]);
const TAIGAS: BiomeSet = BiomeSet::of(&[
    Biome::TAIGA,
    Biome::TAIGA_HILLS,
    Biome::TAIGA_MOUNTAINS,
    Biome::SNOWY_TAIGA,
    Biome::SNOWY_TAIGA_HILLS,
    Biome::SNOWY_TAIGA_MOUNTAINS,
    Biome::OLD_GROWTH_PINE_TAIGA,
    Biome::GIANT_TREE_TAIGA_HILLS,
    Biome::OLD_GROWTH_SPRUCE_TAIGA,
    Biome::GIANT_SPRUCE_TAIGA_HILLS,
]);

/// What a village is built of. The numbers are those of a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Material {
    Oak = 0,
    Sandstone = 1,
    Acacia = 2,
    Spruce = 3,
}

impl Material {
    /// The material of a village whose well stands in `biome`.
    pub(super) fn of(rules: &StructureRules, biome: Biome) -> Self {
        match biome {
            Biome::DESERT | Biome::DESERT_HILLS if rules.sandstone_villages => Self::Sandstone,
            _ if !rules.village_styles => Self::Oak,
            Biome::DESERT_LAKES => Self::Sandstone,
            _ if SAVANNAS.contains(biome) => Self::Acacia,
            _ if TAIGAS.contains(biome) => Self::Spruce,
            _ => Self::Oak,
        }
    }

    /// The block that takes the place of one in a plan.
    pub(super) fn swap(self, block: Block) -> Block {
        use BlockKind as K;
        let turned_alike = |other: Block| other.with_data(block.data());
        match (self, block.kind()) {
            (Self::Sandstone, K::LOG | K::COBBLESTONE | K::GRAVEL) => Block::SANDSTONE,
            (Self::Sandstone, K::PLANKS) => Block::SANDSTONE.with_data(2),
            (Self::Sandstone, K::OAK_STAIRS | K::COBBLESTONE_STAIRS) => turned_alike(Block::SANDSTONE_STAIRS),
            (Self::Acacia, K::LOG | K::COBBLESTONE) => Block::LOG2,
            (Self::Acacia, K::PLANKS) => Block::PLANKS.with_data(4),
            (Self::Acacia, K::OAK_STAIRS) => turned_alike(Block::ACACIA_STAIRS),
            (Self::Acacia, K::FENCE) => Block::ACACIA_FENCE,
            (Self::Acacia, K::WOODEN_DOOR) => turned_alike(Block::ACACIA_DOOR),
            (Self::Spruce, K::LOG | K::PLANKS) => block.with_data(1),
            (Self::Spruce, K::OAK_STAIRS) => turned_alike(Block::SPRUCE_STAIRS),
            (Self::Spruce, K::FENCE) => Block::SPRUCE_FENCE,
            (Self::Spruce, K::WOODEN_DOOR) => turned_alike(Block::SPRUCE_DOOR),
            _ => block,
        }
    }
}

/// What all pieces of a village share.
#[derive(Clone, Copy, Debug)]
pub(super) struct VillageStyle {
    pub(super) rules: &'static StructureRules,
    pub(super) material: Material,
    /// Zombie villagers live here, and there are no doors and no torches.
    pub(super) has_zombies: bool,
    /// The least height at which a house stands.
    pub(super) lowest: i32,
    pub(super) sea_level: i32,
}

impl VillageStyle {
    pub(super) fn apply(self, canvas: &mut Canvas) {
        self.apply_keeping(canvas, false);
    }

    /// Has the canvas build in the village's material, but leave cobblestone as it is if it `keeps_cobblestone`.
    pub(super) fn apply_keeping(self, canvas: &mut Canvas, keeps_cobblestone: bool) {
        if self.material == Material::Oak && !self.has_zombies {
            return;
        }
        canvas.build_in(move |block| match block.kind() {
            BlockKind::COBBLESTONE if keeps_cobblestone => block,
            BlockKind::TORCH if self.has_zombies => Block::AIR,
            _ => self.material.swap(block),
        });
    }

    pub(super) fn tags(self, mut own: Compound) -> Compound {
        own.extend(compound! { "HPos" => -1, "VCount" => 0 });
        own.extend(if self.rules.village_styles {
            compound! { "Type" => self.material as i8, "Zombie" => self.has_zombies }
        } else {
            compound! { "Desert" => self.material == Material::Sandstone }
        });
        own
    }
}
