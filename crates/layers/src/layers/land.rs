//! The first layers, which tell land from ocean. Plains stand for any land, and snowy plains for cold land.

use std::hint::select_unpredictable;

use crate::{Area, Around, Biome, BiomeSet, CellRng, Grid, Layer, LayerSeed, Rule, Scope};

/// Starts the map: one cell in ten is land, and so is the cell at the origin.
#[derive(Clone, Copy, Debug)]
pub struct IslandLayer;

impl Layer for IslandLayer {
    fn fill(&self, seed: &LayerSeed, _: &[&Grid], out: &mut Grid) {
        out.fill_with(|x, z| {
            select_unpredictable(seed.at(x, z).one_in(10) | (x | z == 0), Biome::PLAINS, Biome::OCEAN)
        });
    }

    fn parents(&self) -> usize {
        0
    }

    fn offspring(&self, _: Biome) -> BiomeSet {
        BiomeSet::of(&[Biome::OCEAN, Biome::PLAINS])
    }
}

/// Marks a fifth of the land as cold.
#[derive(Clone, Copy, Debug)]
pub struct AddSnowLayer;

impl Rule for AddSnowLayer {
    #[inline]
    fn cell(&self, at: Around, rng: &mut CellRng) -> Biome {
        let land = select_unpredictable(rng.one_in(5), Biome::SNOWY_PLAINS, Biome::PLAINS);
        select_unpredictable(at.centre == Biome::OCEAN, Biome::OCEAN, land)
    }

    fn scope(&self) -> Scope {
        Scope::Alone
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(if from == Biome::OCEAN { &[Biome::OCEAN] } else { &[Biome::PLAINS, Biome::SNOWY_PLAINS] })
    }
}

/// Makes a mushroom island of one in a hundred cells of open ocean.
#[derive(Clone, Copy, Debug)]
pub struct AddMushroomIslandLayer;

impl Rule for AddMushroomIslandLayer {
    #[inline]
    fn cell(&self, at: Around, rng: &mut CellRng) -> Biome {
        let open_ocean = at.centre == Biome::OCEAN && at.corners() == [Biome::OCEAN; 4];
        if open_ocean && rng.one_in(100) { Biome::MUSHROOM_FIELDS } else { at.centre }
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from, if from == Biome::OCEAN { Biome::MUSHROOM_FIELDS } else { from }])
    }

    fn rarity(&self) -> Option<u32> {
        Some(100)
    }
}

/// Console: spreads the small mushroom islands to the cells at their corners.
#[derive(Clone, Copy, Debug)]
pub struct GrowMushroomIslandLayer;

impl Layer for GrowMushroomIslandLayer {
    fn fill(&self, _: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        let area = out.area();
        for z in area.z..area.end_z() {
            let threes = |z| parents[0].onward(area.x - 1, z)[..area.width as usize + 2].windows(3);
            for (place, ((north, middle), south)) in
                out.onward_mut(z).iter_mut().zip(threes(z - 1).zip(threes(z)).zip(threes(z + 1)))
            {
                let touched = [north[0], north[2], south[0], south[2]].contains(&Biome::MUSHROOM_FIELDS);
                *place = if touched { Biome::MUSHROOM_FIELDS } else { middle[1] };
            }
        }
    }

    fn needs(&self, _: usize, area: Area) -> Area {
        area.grow(1)
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from])
    }
}
