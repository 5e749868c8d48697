//! Beaches, and the rims of some biomes.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use super::family::Family;
use crate::lanes::{Run, each_run};
use crate::rule::each_cell;
use crate::tables::{ByteTable, entries};
use crate::{Area, Around, Biome, BiomeSet, Grid, Isa, Layer, LayerSeed};

/// The biome that a cell turns into where one of its sides touches certain other biomes.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Rim {
    /// The kinds of neighbour that matter, as bits of [`ShoreLayer::kinds`].
    beside: u8,
    becomes: Biome,
}

const OCEAN: u8 = 1;
const NOT_MOUNTAINS: u8 = 2;
const ANY_OCEAN: u8 = 4;
const TOO_OPEN_FOR_JUNGLE: u8 = 8;
const NOT_BADLANDS: u8 = 16;
const LAND_BUT_BADLANDS: u8 = 32;

/// Lines the ocean with beaches, and some biomes with a rim of their own.
#[derive(Clone, Debug)]
pub struct ShoreLayer {
    /// For each biome, the kinds of neighbour that it counts as, as bits.
    kinds: [u8; 256],
    /// Each biome's rims. The first that fits is taken.
    rims: [[Rim; 2]; 256],
    /// The kind of neighbour beside which beaches form.
    sea: u8,
    classes: OnceLock<Option<ShoreClasses>>,
}

/// The shore rules as SIMD tables. Biomes that the layer treats alike share a class, and there are at most 16 classes.
#[derive(Clone, Debug)]
struct ShoreClasses {
    of_biomes: ByteTable,
    kinds: [u8; 16],
    /// For each of the two rims: its `beside`, and its `becomes`.
    rims: [[[u8; 16]; 2]; 2],
}

impl ShoreClasses {
    fn new(layer: &ShoreLayer) -> Option<Self> {
        let asked_about = layer.rims.as_flattened().iter().fold(0, |kinds, rim| kinds | rim.beside);
        let (mut of_biomes, mut classes) = ([0; 256], Vec::new());
        // Unused ids come first, so that they get class 0.
        for (id, number) in of_biomes.iter_mut().enumerate().rev() {
            let class = (layer.kinds[id] & asked_about, layer.rims[id]);
            if !classes.contains(&class) {
                classes.push(class);
            }
            *number = classes.iter().position(|&other| other == class)? as u8;
        }
        let mut all = Self { of_biomes: ByteTable::new(&of_biomes), kinds: [0; 16], rims: Default::default() };
        for (class, (kinds, rims)) in classes.into_iter().enumerate() {
            *all.kinds.get_mut(class)? = kinds;
            for ([beside, becomes], rim) in all.rims.iter_mut().zip(rims) {
                (beside[class], becomes[class]) = (rim.beside, rim.becomes.0);
            }
        }
        Some(all)
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, parent: &Grid, out: &mut Grid) {
        let mut classes = Grid::default();
        classes.reset(out.area().grow(1));
        each_run::<S, 0>(
            simd,
            &[parent],
            classes.rows(),
            #[inline(always)]
            |run| (self.of_biomes.lanes(run.centre()), run.none()),
            |at| at.centre,
        );
        each_run(
            simd,
            &[&classes, parent],
            out.rows(),
            #[inline(always)]
            |run| (self.settle(run), run.none()),
            |at| at.centre,
        );
    }

    /// Applies the rims to a run. Its first parent holds the classes, and its second the biomes.
    #[inline(always)]
    fn settle<S: Simd>(&self, run: Run<S, 1>) -> u8x32<S> {
        let (own, [a, b, c, d], mut cells) = (run.centre(), run.sides(), run.second());
        let sides = entries(self.kinds, a) | entries(self.kinds, b) | entries(self.kinds, c) | entries(self.kinds, d);
        for [beside, becomes] in [self.rims[1], self.rims[0]] {
            cells = (sides & entries(beside, own)).simd_eq(0).select(cells, entries(becomes, own));
        }
        cells
    }
}

impl ShoreLayer {
    /// The layer of Java 1.0, in which only mushroom islands have a shore.
    pub(crate) fn mushrooms_only() -> Self {
        let kinds = std::array::from_fn(|id| kinds(Biome(id as u8)));
        let rims = [[Rim { beside: 0, becomes: Biome::OCEAN }; 2]; 256];
        let mut layer = Self { kinds, rims, sea: OCEAN, classes: OnceLock::new() };
        layer.set(Biome::MUSHROOM_FIELDS, Biome::MUSHROOM_FIELD_SHORE);
        layer
    }

    /// The layer of Java 1.7 and later, with stony and snowy shores and rims for jungles and badlands.
    pub fn varied() -> Self {
        let mut layer = Self { sea: ANY_OCEAN, ..Self::mushrooms_only() };
        let by_sea = |becomes| Rim { beside: ANY_OCEAN, becomes };
        for biome in BiomeSet::ALL.iter() {
            layer.rims[biome.index()] = match (biome, Family::of(biome)) {
                (Biome::MUSHROOM_FIELDS | Biome::RIVER | Biome::SWAMP, _) | (_, Family::Ocean) => continue,
                (_, Family::Jungle) => {
                    [Rim { beside: TOO_OPEN_FOR_JUNGLE, becomes: Biome::SPARSE_JUNGLE }, by_sea(Biome::BEACH)]
                }
                (Biome::BADLANDS | Biome::WOODED_BADLANDS, _) => {
                    [by_sea(biome), Rim { beside: NOT_BADLANDS, becomes: Biome::DESERT }]
                }
                (Biome::WINDSWEPT_HILLS | Biome::WINDSWEPT_FOREST, _) => [by_sea(Biome::STONY_SHORE); 2],
                (Biome::SNOWY_TAIGA | Biome::SNOWY_TAIGA_HILLS | Biome::SNOWY_TAIGA_MOUNTAINS, _)
                | (_, Family::Snow) => [by_sea(Biome::SNOWY_BEACH); 2],
                _ => [by_sea(Biome::BEACH); 2],
            };
        }
        layer
    }

    /// Bedrock's two layers in place of [`varied`](Self::varied): one for the beaches, and then one for the rims of
    /// jungles and badlands. A beach then counts as a neighbour, so sparse jungle or desert lies behind it.
    pub(crate) fn varied_in_two() -> [Self; 2] {
        let none = [Rim { beside: 0, becomes: Biome::OCEAN }; 2];
        let (mut beaches, mut rims) = (Self::varied(), Self::varied());
        for biome in BiomeSet::ALL.iter() {
            let [first, second] = beaches.rims[biome.index()];
            (beaches.rims[biome.index()], rims.rims[biome.index()]) = match (biome, Family::of(biome)) {
                (_, Family::Jungle) => ([second; 2], [first; 2]),
                (Biome::BADLANDS | Biome::WOODED_BADLANDS, _) => {
                    (none, [Rim { beside: LAND_BUT_BADLANDS, ..second }; 2])
                }
                _ => ([first, second], none),
            };
        }
        [beaches, rims]
    }

    /// Sets the shore biome that `biome` turns into beside the ocean.
    pub fn set(&mut self, biome: Biome, shore: Biome) {
        self.rims[biome.index()] = [Rim { beside: self.sea, becomes: shore }; 2];
        self.classes.take();
    }

    #[inline]
    fn cell(&self, at: Around) -> Biome {
        let beside = at.sides().into_iter().fold(0, |kinds, side| kinds | self.kinds[side.index()]);
        let [first, second] = self.rims[at.centre.index()];
        let otherwise = std::hint::select_unpredictable(beside & second.beside != 0, second.becomes, at.centre);
        std::hint::select_unpredictable(beside & first.beside != 0, first.becomes, otherwise)
    }
}

fn kinds(biome: Biome) -> u8 {
    let family = Family::of(biome);
    let shelters_jungle =
        matches!(family, Family::Jungle | Family::Ocean) || matches!(biome, Biome::FOREST | Biome::TAIGA);
    let tests = [
        (OCEAN, biome == Biome::OCEAN),
        (NOT_MOUNTAINS, biome != Biome::WINDSWEPT_HILLS),
        (ANY_OCEAN, family == Family::Ocean),
        (TOO_OPEN_FOR_JUNGLE, !shelters_jungle),
        (NOT_BADLANDS, family != Family::Badlands),
        (LAND_BUT_BADLANDS, !matches!(family, Family::Badlands | Family::Ocean)),
    ];
    tests.into_iter().filter(|&(_, holds)| holds).map(|(kind, _)| kind).sum()
}

impl Default for ShoreLayer {
    /// The layer of Java 1.1 to 1.6 and of the old console.
    fn default() -> Self {
        let mut layer = Self::mushrooms_only();
        let without_beach = BiomeSet::of(&[Biome::OCEAN, Biome::RIVER, Biome::SWAMP, Biome::MUSHROOM_FIELDS]);
        (!without_beach).iter().for_each(|biome| layer.set(biome, Biome::BEACH));
        layer.rims[Biome::WINDSWEPT_HILLS.index()] = [Rim { beside: NOT_MOUNTAINS, becomes: Biome::MOUNTAIN_EDGE }; 2];
        layer
    }
}

impl Layer for ShoreLayer {
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        let cell = |at| self.cell(at);
        let Isa::Vector(level) = seed.isa else { return each_cell(parents[0], 1, out, cell) };
        // In a narrow map most lanes would be wasted.
        match (out.area().width >= 16).then(|| self.classes.get_or_init(|| ShoreClasses::new(self))) {
            Some(Some(classes)) => dispatch!(level, simd => classes.fill(simd, parents[0], out)),
            _ => {
                dispatch!(level, simd => each_run::<_, 1>(simd, parents, out.rows(), #[inline(always)] |run| (run.centre(), run.differences(run.sides()).simd_ne(0)), cell))
            }
        }
    }

    fn needs(&self, _: usize, area: Area) -> Area {
        area.grow(1)
    }

    fn ancestors(&self, area: Area) -> Area {
        area
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        self.rims[from.index()].iter().filter(|rim| rim.beside != 0).map(|rim| rim.becomes).chain([from]).collect()
    }
}
