//! Which biome fills each kind of land, and what each release changes in that.

use worldloom_model::Biome as B;
use worldloom_model::Biome;

/// The sign of the weirdness. The valley at 0 counts as positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Negative,
    Positive,
}

use Side::{Negative, Positive};

/// A kind of land, whose biome then depends on temperature, humidity and [`Side`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Landform {
    Beach,
    Lowland,
    /// Lowland, but only where it is too cold for swamps.
    FrozenMarsh,
    /// Lowland, with badlands in place of desert.
    Upland,
    /// Upland, with slopes where it is frozen.
    Foothill,
    Plateau,
    /// Plateau, with slopes where it is frozen.
    HighPlateau,
    Slope,
    Peak,
    Hills,
    /// Lowland, or windswept savanna.
    WindyLowland,
    /// Hills, or windswept savanna.
    WindyHills,
}

/// Biomes by temperature band (frozen to hot) and then by humidity band (arid to humid).
type BiomeChart = [[Biome; 5]; 5];

/// A cave biome, with its ends on each channel.
pub(super) type Cave = (Biome, [[f32; 2]; 6]);

/// The biomes of one release.
#[derive(Clone, Copy)]
pub(crate) struct BiomeRecipe {
    /// The lowland biomes, indexed by [`Side`].
    lowland: [BiomeChart; 2],
    /// The plateau biomes, indexed by [`Side`].
    plateau: [BiomeChart; 2],
    /// The side on which arid uplands and peaks are eroded badlands.
    eroded: Side,
    /// The swamp biomes, each with its first and last temperature band.
    pub(super) swamps: &'static [(Biome, [usize; 2])],
    pub(super) caves: &'static [Cave],
}

const LOWLAND: BiomeChart = [
    [B::SNOWY_PLAINS, B::SNOWY_PLAINS, B::SNOWY_PLAINS, B::SNOWY_TAIGA, B::TAIGA],
    [B::PLAINS, B::PLAINS, B::FOREST, B::TAIGA, B::OLD_GROWTH_SPRUCE_TAIGA],
    [B::FLOWER_FOREST, B::PLAINS, B::FOREST, B::BIRCH_FOREST, B::DARK_FOREST],
    [B::SAVANNA, B::SAVANNA, B::FOREST, B::JUNGLE, B::JUNGLE],
    [B::DESERT; 5],
];
const WEIRD_LOWLAND: BiomeChart = [
    [B::ICE_SPIKES, B::SNOWY_PLAINS, B::SNOWY_TAIGA, B::SNOWY_TAIGA, B::TAIGA],
    [B::PLAINS, B::PLAINS, B::FOREST, B::TAIGA, B::OLD_GROWTH_PINE_TAIGA],
    [B::SUNFLOWER_PLAINS, B::PLAINS, B::FOREST, B::OLD_GROWTH_BIRCH_FOREST, B::DARK_FOREST],
    [B::SAVANNA, B::SAVANNA, B::PLAINS, B::SPARSE_JUNGLE, B::BAMBOO_JUNGLE],
    [B::DESERT; 5],
];
const PLATEAU: BiomeChart = [
    [B::SNOWY_PLAINS, B::SNOWY_PLAINS, B::SNOWY_PLAINS, B::SNOWY_TAIGA, B::SNOWY_TAIGA],
    [B::MEADOW, B::MEADOW, B::FOREST, B::TAIGA, B::OLD_GROWTH_SPRUCE_TAIGA],
    [B::MEADOW, B::MEADOW, B::MEADOW, B::MEADOW, B::DARK_FOREST],
    [B::SAVANNA_PLATEAU, B::SAVANNA_PLATEAU, B::FOREST, B::FOREST, B::JUNGLE],
    [B::BADLANDS, B::BADLANDS, B::BADLANDS, B::WOODED_BADLANDS, B::WOODED_BADLANDS],
];
const WEIRD_PLATEAU: BiomeChart = [
    [B::ICE_SPIKES, B::SNOWY_PLAINS, B::SNOWY_PLAINS, B::SNOWY_TAIGA, B::SNOWY_TAIGA],
    [B::MEADOW, B::MEADOW, B::MEADOW, B::MEADOW, B::OLD_GROWTH_PINE_TAIGA],
    [B::MEADOW, B::MEADOW, B::FOREST, B::BIRCH_FOREST, B::DARK_FOREST],
    [B::SAVANNA_PLATEAU, B::SAVANNA_PLATEAU, B::FOREST, B::FOREST, B::JUNGLE],
    [B::ERODED_BADLANDS, B::ERODED_BADLANDS, B::BADLANDS, B::WOODED_BADLANDS, B::WOODED_BADLANDS],
];

const ANY: [f32; 2] = [-1.0, 1.0];
const UNDERGROUND: [f32; 2] = [0.2, 0.9];

const DRIPSTONE: Cave = (B::DRIPSTONE_CAVES, [ANY, ANY, [0.8, 1.0], ANY, UNDERGROUND, ANY]);
const LUSH: Cave = (B::LUSH_CAVES, [ANY, [0.7, 1.0], ANY, ANY, UNDERGROUND, ANY]);
const DEEP_DARK: Cave = (B::DEEP_DARK, [ANY, ANY, ANY, [-1.0, -0.375], [1.1, 1.1], ANY]);
const SULFUR: Cave = (B::SULFUR_CAVES, [ANY, ANY, [-0.19, 0.55], [0.45, 1.0], UNDERGROUND, [-1.1, -0.85]]);
const JAVA_ICE: Cave = (B::ICE_CAVES, [[-1.0, -0.8], [-1.0, 0.7], [-1.05, -0.19], ANY, UNDERGROUND, [0.5, 1.1]]);
const BEDROCK_ICE: Cave = (B::ICE_CAVES, [[-1.0, -0.8], [-1.0, 0.5], [-1.0, -0.19], ANY, UNDERGROUND, [0.5, 1.1]]);

const fn drier_than_lush(mut cave: Cave) -> Cave {
    cave.1[1][1] = LUSH.1[1][0];
    cave
}

impl BiomeRecipe {
    pub(crate) const CAVES_AND_CLIFFS: Self = Self {
        lowland: [LOWLAND, WEIRD_LOWLAND],
        plateau: [PLATEAU, WEIRD_PLATEAU],
        eroded: Negative,
        swamps: &[(B::SWAMP, [1, 4])],
        caves: &[DRIPSTONE, LUSH],
    };
    pub(crate) const WILD: Self = Self {
        eroded: Positive,
        swamps: &[(B::SWAMP, [1, 2]), (B::MANGROVE_SWAMP, [3, 4])],
        caves: &[DRIPSTONE, LUSH, DEEP_DARK],
        ..Self::CAVES_AND_CLIFFS
    };
    pub(crate) const CHERRY_GROVE: Self = Self::WILD
        .on_plateau(Positive, 1, 0, B::CHERRY_GROVE)
        .on_plateau(Positive, 2, 0, B::CHERRY_GROVE)
        .on_plateau(Positive, 2, 1, B::CHERRY_GROVE);
    pub(crate) const PALE_GARDEN: Self = Self::CHERRY_GROVE.on_plateau(Positive, 2, 4, B::PALE_GARDEN);
    pub(crate) const WIDER_PALE_GARDEN: Self = Self::PALE_GARDEN.on_plateau(Negative, 2, 4, B::PALE_GARDEN);
    pub(crate) const SULFUR_CAVES: Self =
        Self { caves: &[DRIPSTONE, LUSH, SULFUR, DEEP_DARK], ..Self::WIDER_PALE_GARDEN };
    pub(crate) const DAPPLED_FOREST: Self = Self::SULFUR_CAVES.on_lowland(Positive, 1, 0, B::DAPPLED_FOREST);
    pub(crate) const JAVA_ICE_CAVES: Self = Self {
        caves: &[drier_than_lush(DRIPSTONE), LUSH, drier_than_lush(SULFUR), JAVA_ICE, DEEP_DARK],
        ..Self::DAPPLED_FOREST
    };
    pub(crate) const BEDROCK_ICE_CAVES: Self =
        Self { caves: &[DRIPSTONE, LUSH, SULFUR, BEDROCK_ICE, DEEP_DARK], ..Self::DAPPLED_FOREST };

    const fn on_lowland(mut self, side: Side, temperature: usize, humidity: usize, biome: Biome) -> Self {
        self.lowland[side as usize][temperature][humidity] = biome;
        self
    }

    const fn on_plateau(mut self, side: Side, temperature: usize, humidity: usize, biome: Biome) -> Self {
        self.plateau[side as usize][temperature][humidity] = biome;
        self
    }

    /// The biome of `land` in these bands, if that land exists there.
    pub(super) fn biome(&self, land: Landform, side: Side, temperature: usize, humidity: usize) -> Option<Biome> {
        let like = |land| self.biome(land, side, temperature, humidity);
        Some(match (land, temperature, humidity) {
            (Landform::Beach, 0, _) => B::SNOWY_BEACH,
            (Landform::Beach, 4, _) => B::DESERT,
            (Landform::Beach, ..) => B::BEACH,

            (Landform::Upland | Landform::Foothill | Landform::Peak, 4, 0 | 1) if side == self.eroded => {
                B::ERODED_BADLANDS
            }
            (Landform::Upland | Landform::Foothill | Landform::Peak, 4, 0..=2) => B::BADLANDS,
            (Landform::Upland | Landform::Foothill | Landform::Peak, 4, _) => B::WOODED_BADLANDS,

            (Landform::Peak, 3, _) => B::STONY_PEAKS,
            (Landform::Peak, ..) if side == Negative => B::JAGGED_PEAKS,
            (Landform::Peak, ..) => B::FROZEN_PEAKS,

            (Landform::Foothill | Landform::HighPlateau, 0, _) => return like(Landform::Slope),
            (Landform::Slope, 0..=2, 0 | 1) => B::SNOWY_SLOPES,
            (Landform::Slope, 0..=2, _) => B::GROVE,
            (Landform::Plateau | Landform::HighPlateau | Landform::Slope, ..) => {
                self.plateau[side as usize][temperature][humidity]
            }

            (Landform::WindyLowland | Landform::WindyHills, _, 0..=3) if side == Positive && temperature >= 2 => {
                B::WINDSWEPT_SAVANNA
            }
            (Landform::Hills | Landform::WindyHills, 0 | 1, 0 | 1) => B::WINDSWEPT_GRAVELLY_HILLS,
            (Landform::Hills | Landform::WindyHills, 0..=2, 0..=2) => B::WINDSWEPT_HILLS,
            (Landform::Hills | Landform::WindyHills, 0..=2, _) => B::WINDSWEPT_FOREST,

            (Landform::FrozenMarsh, 1.., _) => return None,
            _ => self.lowland[side as usize][temperature][humidity],
        })
    }
}
