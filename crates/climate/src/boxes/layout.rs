//! Where each kind of land lies in the climate space. The order of the boxes shapes the search tree, and so decides ties.

use worldloom_model::Biome;

use super::BiomeBox;
use super::recipe::Landform::{self, *};
use super::recipe::{BiomeRecipe, Side};
use crate::channel::{Climate, Span};
use crate::versions::OverworldRules;

const TEMPERATURE: [f32; 6] = [-1.0, -0.45, -0.15, 0.2, 0.55, 1.0];
const HUMIDITY: [f32; 6] = [-1.0, -0.35, -0.1, 0.1, 0.3, 1.0];
const CONTINENTALNESS: [f32; 8] = [-1.2, -1.05, -0.455, -0.19, -0.11, 0.03, 0.3, 1.0];
const EROSION: [f32; 8] = [-1.0, -0.78, -0.375, -0.2225, 0.05, 0.45, 0.55, 1.0];

// The bands of continentalness.
const MUSHROOM: usize = 0;
const DEEP_SEA: usize = 1;
const SEA: usize = 2;
const COAST: usize = 3;
const NEAR: usize = 4;
const MID: usize = 5;
const FAR: usize = 6;

/// The first and the last of a run of bands.
type Bands = [usize; 2];

/// Deep and shallow, by temperature band.
const OCEANS: [[Biome; 2]; 5] = [
    [Biome::DEEP_FROZEN_OCEAN, Biome::FROZEN_OCEAN],
    [Biome::DEEP_COLD_OCEAN, Biome::COLD_OCEAN],
    [Biome::DEEP_OCEAN, Biome::OCEAN],
    [Biome::DEEP_LUKEWARM_OCEAN, Biome::LUKEWARM_OCEAN],
    [Biome::WARM_OCEAN, Biome::WARM_OCEAN],
];

/// Terrain whose boxes span all humidities.
#[derive(Clone, Copy)]
enum Water {
    StonyShore,
    /// Frozen in the coldest band.
    River,
    FrozenRiver,
    Swamps,
}

/// One slice of weirdness. Each entry begins with its bands of continentalness and of erosion.
struct WeirdnessSlice {
    waters: &'static [(Bands, Bands, Water)],
    /// The kinds of land, each with the side of weirdness to which it is confined, if any.
    lands: &'static [(Bands, Bands, Landform, Option<Side>)],
}

const BOTH: Option<Side> = None;
const NEGATIVE: Option<Side> = Some(Side::Negative);
const POSITIVE: Option<Side> = Some(Side::Positive);

const SHORE_AND_SWAMPS: &[(Bands, Bands, Water)] =
    &[([COAST, COAST], [0, 2], Water::StonyShore), ([NEAR, FAR], [6, 6], Water::Swamps)];

const VALLEY: WeirdnessSlice = WeirdnessSlice {
    waters: &[
        ([COAST, COAST], [0, 1], Water::River),
        ([NEAR, NEAR], [0, 1], Water::River),
        ([COAST, FAR], [2, 5], Water::River),
        ([COAST, COAST], [6, 6], Water::River),
        ([NEAR, FAR], [6, 6], Water::Swamps),
        ([NEAR, FAR], [6, 6], Water::FrozenRiver),
    ],
    lands: &[([MID, FAR], [0, 1], Upland, BOTH)],
};

const LOW: WeirdnessSlice = WeirdnessSlice {
    waters: SHORE_AND_SWAMPS,
    lands: &[
        ([NEAR, NEAR], [0, 1], Upland, BOTH),
        ([MID, FAR], [0, 1], Foothill, BOTH),
        ([NEAR, NEAR], [2, 3], Lowland, BOTH),
        ([MID, FAR], [2, 3], Upland, BOTH),
        ([COAST, COAST], [3, 4], Beach, BOTH),
        ([NEAR, FAR], [4, 4], Lowland, BOTH),
        ([COAST, COAST], [5, 5], Beach, NEGATIVE),
        ([COAST, COAST], [5, 5], WindyLowland, POSITIVE),
        ([NEAR, NEAR], [5, 5], WindyLowland, BOTH),
        ([MID, FAR], [5, 5], Lowland, BOTH),
        ([COAST, COAST], [6, 6], Beach, BOTH),
        ([NEAR, FAR], [6, 6], FrozenMarsh, BOTH),
    ],
};

const MIDDLE: WeirdnessSlice = WeirdnessSlice {
    waters: SHORE_AND_SWAMPS,
    lands: &[
        ([NEAR, FAR], [0, 0], Slope, BOTH),
        ([NEAR, MID], [1, 1], Foothill, BOTH),
        ([FAR, FAR], [1, 1], HighPlateau, BOTH),
        ([NEAR, NEAR], [2, 2], Lowland, BOTH),
        ([MID, MID], [2, 2], Upland, BOTH),
        ([FAR, FAR], [2, 2], Plateau, BOTH),
        ([COAST, NEAR], [3, 3], Lowland, BOTH),
        ([MID, FAR], [3, 3], Upland, BOTH),
        ([COAST, COAST], [4, 4], Beach, NEGATIVE),
        ([NEAR, FAR], [4, 4], Lowland, NEGATIVE),
        ([COAST, FAR], [4, 4], Lowland, POSITIVE),
        ([COAST, COAST], [5, 5], Beach, NEGATIVE),
        ([COAST, COAST], [5, 5], WindyLowland, POSITIVE),
        ([NEAR, NEAR], [5, 5], WindyLowland, BOTH),
        ([MID, FAR], [5, 5], Hills, BOTH),
        ([COAST, COAST], [6, 6], Beach, NEGATIVE),
        ([COAST, COAST], [6, 6], Lowland, POSITIVE),
        ([NEAR, FAR], [6, 6], FrozenMarsh, BOTH),
    ],
};

const HIGH: WeirdnessSlice = WeirdnessSlice {
    waters: &[],
    lands: &[
        ([COAST, COAST], [0, 1], Lowland, BOTH),
        ([NEAR, NEAR], [0, 0], Slope, BOTH),
        ([MID, FAR], [0, 0], Peak, BOTH),
        ([NEAR, NEAR], [1, 1], Foothill, BOTH),
        ([MID, FAR], [1, 1], Slope, BOTH),
        ([COAST, NEAR], [2, 3], Lowland, BOTH),
        ([MID, FAR], [2, 2], Plateau, BOTH),
        ([MID, MID], [3, 3], Upland, BOTH),
        ([FAR, FAR], [3, 3], Plateau, BOTH),
        ([COAST, FAR], [4, 4], Lowland, BOTH),
        ([COAST, NEAR], [5, 5], WindyLowland, BOTH),
        ([MID, FAR], [5, 5], Hills, BOTH),
        ([COAST, FAR], [6, 6], Lowland, BOTH),
    ],
};

const PEAKS: WeirdnessSlice = WeirdnessSlice {
    waters: &[],
    lands: &[
        ([COAST, FAR], [0, 0], Peak, BOTH),
        ([COAST, NEAR], [1, 1], Foothill, BOTH),
        ([MID, FAR], [1, 1], Peak, BOTH),
        ([COAST, NEAR], [2, 3], Lowland, BOTH),
        ([MID, FAR], [2, 2], Plateau, BOTH),
        ([MID, MID], [3, 3], Upland, BOTH),
        ([FAR, FAR], [3, 3], Plateau, BOTH),
        ([COAST, FAR], [4, 4], Lowland, BOTH),
        ([COAST, NEAR], [5, 5], WindyHills, BOTH),
        ([MID, FAR], [5, 5], Hills, BOTH),
        ([COAST, FAR], [6, 6], Lowland, BOTH),
    ],
};

/// The slices from the valley outward, each with the weirdness at which it ends. The negative side mirrors them.
const SLICES: [(&WeirdnessSlice, f32); 7] = [
    (&VALLEY, 0.05),
    (&LOW, 0.266_666_68),
    (&MIDDLE, 0.4),
    (&HIGH, 0.566_666_66),
    (&PEAKS, 0.766_666_7),
    (&HIGH, 0.933_333_34),
    (&MIDDLE, 1.0),
];

struct BoxListBuilder {
    rules: OverworldRules,
    boxes: Vec<BiomeBox>,
}

/// The boxes of a release, in the game's order: those of the surface, then the caves.
pub(super) fn boxes(rules: OverworldRules) -> Vec<BiomeBox> {
    let mut layout = BoxListBuilder { rules, boxes: Vec::with_capacity(8000) };
    let any = [-1.0, 1.0];
    layout.surface(Biome::MUSHROOM_FIELDS, [[0, 4], [0, 4], [MUSHROOM; 2], [0, 6]], any);
    for (temperature, pair) in OCEANS.into_iter().enumerate() {
        for (ocean, band) in pair.into_iter().zip([DEEP_SEA, SEA]) {
            layout.surface(ocean, [[temperature; 2], [0, 4], [band; 2], [0, 6]], any);
        }
    }
    let outward = || SLICES.windows(2).map(|pair| (pair[1].0, pair[0].1, pair[1].1));
    for (relief, inner, outer) in outward().rev() {
        layout.slice(relief, Side::Negative, [-outer, -inner]);
    }
    layout.slice(SLICES[0].0, Side::Positive, [-SLICES[0].1, SLICES[0].1]);
    for (relief, inner, outer) in outward() {
        layout.slice(relief, Side::Positive, [inner, outer]);
    }
    for &(biome, ends) in rules.recipe.caves {
        layout.push(biome, ends);
    }
    layout.boxes
}

impl BoxListBuilder {
    fn slice(&mut self, relief: &WeirdnessSlice, side: Side, weirdness: [f32; 2]) {
        let recipe: &BiomeRecipe = self.rules.recipe;
        for &(continentalness, erosion, water) in relief.waters {
            let biomes = match water {
                Water::StonyShore => &[(Biome::STONY_SHORE, [0, 4])],
                Water::River => &[(Biome::FROZEN_RIVER, [0, 0]), (Biome::RIVER, [1, 4])][..],
                Water::FrozenRiver => &[(Biome::FROZEN_RIVER, [0, 0])],
                Water::Swamps => recipe.swamps,
            };
            for &(biome, temperature) in biomes {
                self.surface(biome, [temperature, [0, 4], continentalness, erosion], weirdness);
            }
        }
        for (temperature, humidity) in
            (0..5).flat_map(|temperature| (0..5).map(move |humidity| (temperature, humidity)))
        {
            for &(continentalness, erosion, land, only) in relief.lands {
                if only.is_none_or(|only| only == side)
                    && let Some(biome) = recipe.biome(land, side, temperature, humidity)
                {
                    self.surface(biome, [[temperature; 2], [humidity; 2], continentalness, erosion], weirdness);
                }
            }
        }
    }

    /// Adds a surface biome's box twice: at the surface, and 128 blocks down, beneath the caves.
    fn surface(&mut self, biome: Biome, [t, h, c, e]: [Bands; 4], weirdness: [f32; 2]) {
        let ends = |edges: &[f32], [first, last]: Bands| [edges[first], edges[last + 1]];
        let [t, h, c, e] = [ends(&TEMPERATURE, t), ends(&HUMIDITY, h), ends(&CONTINENTALNESS, c), ends(&EROSION, e)];
        for depth in [0.0, 1.0] {
            self.push(biome, [t, h, c, e, [depth; 2], weirdness]);
        }
    }

    fn push(&mut self, biome: Biome, ends: [[f32; 2]; 6]) {
        let quantise = |end: f32| {
            let end = f64::from(end);
            if self.rules.wide_ends { (end * f64::from(Climate::UNIT)) as i32 } else { Climate::quantise(end) }
        };
        let spans = ends.map(|[min, max]| Span::new(quantise(min), quantise(max)));
        self.boxes.push(BiomeBox { biome, spans });
    }
}
