//! Hills and mutated biomes from Java 1.7 on, and the random map that places them.

use std::hint::select_unpredictable;

use super::family::Family;
use crate::lanes::ones;
use crate::{Area, Biome, BiomeSet, CellRng, Grid, Isa, Layer, LayerSeed};

/// Bits of a region's mark. The lowest two are 2 or 3, as rivers expect.
const MUTATED_HILLS: u8 = 4;
const MUTATED: u8 = 8;

/// Starts the map of rivers and mutations from Java 1.7 on: gives each cell that is not shallow ocean a random number.
///
/// The number does not fit a byte, but later layers test it in only a few ways, so the cell's *mark* holds the results
/// of those tests. Zooms also compare the numbers of touching cells, so the mark includes the cell's position in a 2 by
/// 2 pattern. Where touching cells get the same random number, the grid keeps the numbers for the zooms.
#[derive(Clone, Copy, Debug)]
pub struct RegionNoiseLayer;

impl Layer for RegionNoiseLayer {
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        let (area, mut twins) = (out.area(), false);
        out.fill_with_numbers(|x, z| {
            let drawn = seed.at(x, z).next_int(299_999);
            let mutation = u8::from(drawn.is_multiple_of(29)) * MUTATED_HILLS + u8::from(drawn % 29 == 1) * MUTATED;
            let mark = 2 | (drawn & 1) as u8 | mutation | (((x & 1) << 4) | ((z & 1) << 5)) as u8;
            select_unpredictable(
                parents[0].get(x, z) == Biome::OCEAN,
                (Biome::OCEAN, 0),
                (Biome(mark), drawn as i32 + 2),
            )
        });
        // Pairs that wrap around the end of a row are compared too, which does no harm.
        let (numbers, width) = (out.numbers(), area.width as usize);
        for gap in [1, (width - 1).max(1), width, width + 1] {
            twins |=
                numbers.iter().zip(numbers.iter().skip(gap)).fold(false, |twins, (&a, &b)| twins | (a == b) & (a != 0));
        }
        if !twins && !matches!(seed.isa, Isa::Scalar) {
            out.drop_numbers();
        }
    }
}

/// Raises hills inside biomes, and mutates the regions that its second parent, a [`RegionNoiseLayer`], has chosen.
#[derive(Clone, Debug)]
pub struct MutatedHillsLayer {
    /// Each biome's mutation. [`Biome::OCEAN`] stands for none.
    mutations: [Biome; 256],
    /// Each biome's family number. Biomes with the same number count as alike.
    kin: [u8; 256],
    /// Each biome's hills for a random 0, 1 and 2; the ocean stands for none. Deep ocean uses the RNG differently.
    hills: [[Biome; 3]; 256],
    /// Whether shallow ocean in a mutated region may still get its hills, which are deep ocean.
    deepens_among_mutations: bool,
}

/// The biomes whose id plus 128 is a biome too.
const MUTABLE: [u8; 21] = [1, 2, 3, 4, 5, 6, 12, 21, 23, 27, 28, 29, 30, 32, 33, 34, 35, 36, 37, 38, 39];

impl Default for MutatedHillsLayer {
    /// The layer of Java 1.7.
    fn default() -> Self {
        let hills = std::array::from_fn(|id| {
            [0, 1, 2].map(|drawn| *hills_of(Biome(id as u8)).iter().cycle().nth(drawn).unwrap_or(&Biome::OCEAN))
        });
        let mut layer = Self {
            mutations: [Biome::OCEAN; 256],
            kin: std::array::from_fn(|id| id as u8),
            hills,
            deepens_among_mutations: true,
        };
        MUTABLE.into_iter().for_each(|id| layer.mutations[usize::from(id)] = Biome(id + 128));
        for &biome in Biome::ALL {
            let eldest = Biome::ALL.iter().find(|&&other| Family::of(other) == Family::of(biome));
            layer.kin[biome.index()] = eldest.unwrap_or(&biome).0;
        }
        layer
    }
}

impl MutatedHillsLayer {
    /// PARITY: Java 1.9 and 1.10 give birch forest the mutation of its hills, and the hills none.
    pub(crate) fn mix_up_birches(&mut self) {
        self.mutations[Biome::BIRCH_FOREST.index()] = Biome::TALL_BIRCH_HILLS;
        self.mutations[Biome::BIRCH_FOREST_HILLS.index()] = Biome::OCEAN;
    }

    /// From Java 1.16.2 the two plateaus are like each other, but not like the badlands around them.
    pub(crate) fn set_plateaus_apart(&mut self) {
        self.kin[Biome::BADLANDS_PLATEAU.index()] = Biome::BADLANDS_PLATEAU.0;
        self.kin[Biome::WOODED_BADLANDS.index()] = Biome::BADLANDS_PLATEAU.0;
    }

    /// Bedrock treats shallow ocean in a mutated region like any biome without a mutation, and leaves it as it is.
    pub(crate) fn keep_ocean_among_mutations(&mut self) {
        self.deepens_among_mutations = false;
    }

    fn mutation(&self, biome: Biome) -> Option<Biome> {
        Some(self.mutations[biome.index()]).filter(|&mutation| mutation != Biome::OCEAN)
    }

    /// The new value of a cell that is marked, or whose first RNG call passed. `rng` is past that call.
    #[inline(always)]
    fn change(&self, centre: Biome, sides: [Biome; 4], mark: u8, rng: &mut CellRng) -> Biome {
        if mark & MUTATED != 0 && (centre != Biome::OCEAN || !self.deepens_among_mutations) {
            return self.mutation(centre).unwrap_or(centre);
        }
        let mutated = mark & MUTATED_HILLS != 0;
        let drawn = rng.next_int(3) as usize;
        let island = select_unpredictable(drawn == 0, rng.pick(hills_of(Biome::DEEP_OCEAN)), Biome::OCEAN);
        let hills = select_unpredictable(centre == Biome::DEEP_OCEAN, island, self.hills[centre.index()][drawn]);
        let inside = sides.iter().filter(|side| self.kin[side.index()] == self.kin[centre.index()]).count() >= 3;
        let hills = select_unpredictable(mutated, self.mutations[hills.index()], hills);
        select_unpredictable(inside & (hills != Biome::OCEAN), hills, centre)
    }
}

fn hills_of(biome: Biome) -> &'static [Biome] {
    match biome {
        Biome::OCEAN => &[Biome::DEEP_OCEAN],
        Biome::DEEP_OCEAN => &[Biome::PLAINS, Biome::FOREST],
        Biome::PLAINS => &[Biome::WOODED_HILLS, Biome::FOREST, Biome::FOREST],
        Biome::DESERT => &[Biome::DESERT_HILLS],
        Biome::FOREST => &[Biome::WOODED_HILLS],
        Biome::BIRCH_FOREST => &[Biome::BIRCH_FOREST_HILLS],
        Biome::DARK_FOREST => &[Biome::PLAINS],
        Biome::TAIGA => &[Biome::TAIGA_HILLS],
        Biome::OLD_GROWTH_PINE_TAIGA => &[Biome::GIANT_TREE_TAIGA_HILLS],
        Biome::SNOWY_TAIGA => &[Biome::SNOWY_TAIGA_HILLS],
        Biome::SNOWY_PLAINS => &[Biome::SNOWY_MOUNTAINS],
        Biome::JUNGLE => &[Biome::JUNGLE_HILLS],
        Biome::BAMBOO_JUNGLE => &[Biome::BAMBOO_JUNGLE_HILLS],
        Biome::WINDSWEPT_HILLS => &[Biome::WINDSWEPT_FOREST],
        Biome::SAVANNA => &[Biome::SAVANNA_PLATEAU],
        Biome::BADLANDS_PLATEAU | Biome::WOODED_BADLANDS => &[Biome::BADLANDS],
        _ => &[],
    }
}

impl Layer for MutatedHillsLayer {
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        let (area, seed, mut out) = (out.area(), *seed, out.rows());
        for (row, z) in (area.z..area.end_z()).enumerate() {
            let (places, width) = (out.row(row), area.width as usize);
            let [north, own, south] = [-1, 0, 1].map(|south| &parents[0].onward(area.x - 1, z + south)[..width + 2]);
            let marks = &parents[1].onward(area.x, z)[..width];
            places.copy_from_slice(&own[1..=width]);
            for first in (0..width).step_by(64) {
                // The cells that change are listed first, as a branch on each random number would often be
                // mispredicted.
                let (mut changing, rng) = (0, |at: usize| seed.at(area.x + at as i32, z));
                for at in (first..width.min(first + 64)).rev() {
                    let marking = if own[at + 1] == Biome::OCEAN { MUTATED_HILLS } else { MUTATED_HILLS | MUTATED };
                    changing = changing << 1 | u64::from(rng(at).one_in(3) | (marks[at].0 & marking != 0));
                }
                for at in ones(changing).map(|bit| first + bit) {
                    let sides = [north[at + 1], own[at + 2], own[at], south[at + 1]];
                    places[at] = self.change(own[at + 1], sides, marks[at].0, &mut rng(at).skip(1));
                }
            }
        }
    }

    fn parents(&self) -> usize {
        2
    }

    fn needs(&self, parent: usize, area: Area) -> Area {
        area.grow(u32::from(parent == 0))
    }

    fn ancestors(&self, area: Area) -> Area {
        area
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        hills_of(from)
            .iter()
            .chain([&from])
            .flat_map(|&biome| self.mutation(biome).into_iter().chain([biome]))
            .collect()
    }
}
