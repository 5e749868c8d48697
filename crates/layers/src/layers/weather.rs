//! The temperature and downfall maps of Beta 1.8 to Java 1.1. Their numbers count in 65,536ths.

use crate::{Biome, BiomeTable, Grid, Layer, LayerSeed};

/// A number with the byte that shows it on a map, from 0 for none to 255 for 1 or more.
pub(super) fn shaded(number: i32) -> (Biome, i32) {
    (Biome((number >> 8).clamp(0, 255) as u8), number)
}

macro_rules! weather {
    ($field:ident, $source:ident, $mixer:ident, $divisor:expr) => {
        #[doc = concat!("Turns biomes into a map of their ", stringify!($field), ", in 65,536ths.")]
        #[derive(Clone, Debug)]
        pub struct $source {
            numbers: [i32; 256],
        }

        impl $source {
            /// Takes each biome's value from the table.
            pub fn new(biomes: &BiomeTable) -> Self {
                Self { numbers: std::array::from_fn(|id| (biomes.get(Biome(id as u8)).$field * 65536.0) as i32) }
            }
        }

        impl Layer for $source {
            fn fill(&self, _: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
                out.fill_with_numbers(|x, z| shaded(self.numbers[parents[0].get(x, z).index()]));
            }
        }

        #[doc = concat!("Pulls the ", stringify!($field), " of its first parent toward that of the biomes of its second.")]
        #[derive(Clone, Debug)]
        pub struct $mixer {
            of_biomes: $source,
            divisor: i32,
        }

        impl $mixer {
            /// The mixer that follows zoom number `round`, from 0. Later rounds pull the value less strongly.
            pub fn new(biomes: &BiomeTable, round: u8) -> Self {
                Self { of_biomes: $source::new(biomes), divisor: $divisor(i32::from(round)) }
            }
        }

        impl Layer for $mixer {
            fn fill(&self, _: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
                out.fill_with_numbers(|x, z| {
                    let (blurred, own) = (parents[0].number(x, z), self.of_biomes.numbers[parents[1].get(x, z).index()]);
                    shaded(blurred.wrapping_add(own.wrapping_sub(blurred) / self.divisor))
                });
            }

            fn parents(&self) -> usize {
                2
            }
        }
    };
}

weather!(temperature, TemperatureLayer, TemperatureMixerLayer, |round| 2 * round + 1);
weather!(downfall, DownfallLayer, DownfallMixerLayer, |round| round + 1);
