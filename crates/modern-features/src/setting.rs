//! All that features need to know of a dimension and a release, but the seed.

use worldloom_model::{Game, HeightRange};
use worldloom_noise::simd::Isa;

use crate::known_tags::KnownTags;
use crate::versions::Rules;

/// The order in which a feature walks a hash set of positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SetOrder {
    /// By Java's hash codes, as the game does.
    #[default]
    Java,
    /// In the order of insertion, as a game that was patched for comparisons does.
    Insertion,
}

/// The sky light that features read, since no chunk is lit while it is decorated. Mushrooms depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SkyLight {
    /// 15 everywhere, as in a chunk with no lit neighbour.
    #[default]
    Full,
    /// 0 everywhere, as in a chunk beside one whose light is begun.
    Dark,
}

pub(crate) struct Setting {
    pub(crate) game: Game,
    pub(crate) rules: Rules,
    pub(crate) tags: KnownTags,
    pub(crate) range: HeightRange,
    /// The number of layers that the noise settings ask for.
    pub(crate) depth: i32,
    pub(crate) sea_level: i32,
    pub(crate) has_sky: bool,
    pub(crate) sky_light: SkyLight,
    pub(crate) set_order: SetOrder,
    /// With [`Isa::Scalar`], features take no shortcut.
    pub(crate) isa: Isa,
}
