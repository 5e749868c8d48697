//! Which biomes the layers of Java 1.7 and later take to be alike.

use crate::Biome;

/// The families that a layer asks about. Any other biome is a family of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Badlands,
    Desert,
    Forest,
    Jungle,
    Mountains,
    Ocean,
    Plains,
    Savanna,
    Snow,
    Taiga,
    Alone(Biome),
}

impl Family {
    pub(super) const fn of(biome: Biome) -> Self {
        match biome.0 {
            37..=39 | 165..=167 => Self::Badlands,
            2 | 17 | 130 => Self::Desert,
            4 | 18 | 27..=29 | 132 | 155..=157 => Self::Forest,
            21..=23 | 149 | 151 | 168 | 169 => Self::Jungle,
            3 | 20 | 34 | 131 | 162 => Self::Mountains,
            0 | 10 | 24 | 44..=50 => Self::Ocean,
            1 | 129 => Self::Plains,
            35 | 36 | 163 | 164 => Self::Savanna,
            12 | 13 | 140 => Self::Snow,
            5 | 19 | 30..=33 | 133 | 158 | 160 | 161 => Self::Taiga,
            _ => Self::Alone(biome),
        }
    }
}
