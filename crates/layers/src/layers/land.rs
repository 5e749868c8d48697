//! The first layers, which tell land from ocean. Plains stand for any land, and snowy plains for cold land.

use std::hint::select_unpredictable;

use crate::{Around, Biome, BiomeSet, CellRng, Grid, Layer, LayerSeed, Rule, Scope};

/// Starts the map: one cell in ten is land, and so is the cell at the origin.
#[derive(Clone, Copy, Debug)]
pub struct IslandLayer;

impl Layer for IslandLayer {
    fn fill(&self, seed: &LayerSeed, _: &[&Grid], out: &mut Grid) {
        out.fill_with(|x, z| if seed.at(x, z).one_in(10) || (x, z) == (0, 0) { Biome::PLAINS } else { Biome::OCEAN });
    }

    fn parents(&self) -> usize {
        0
    }

    fn offspring(&self, _: Biome) -> BiomeSet {
        BiomeSet::of(&[Biome::OCEAN, Biome::PLAINS])
    }
}

/// Roughens coasts: land spreads into the ocean at its corners, and the ocean eats into land.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AddIslandLayer {
    /// Beta 1.8: new land is plains, and only plains are eaten.
    Plains,
    /// Java 1.0 to 1.6: new land is like a neighbour, and cold coasts freeze.
    #[default]
    Freezing,
    /// From Java 1.7: id 4 always spreads and is never eaten. That is the coldest climate, and later the forest.
    Lasting,
}

/// One of the corners that are land, each with the same chance, and the generator after a draw for each of them.
///
/// It takes no branch, since none here could be foreseen.
#[inline(always)]
fn land_corner(at: Around, mut rng: CellRng) -> (Biome, CellRng) {
    let (mut lands, mut count) = (0, 0);
    for corner in at.corners() {
        lands |= u32::from(corner.0) << (8 * count);
        count += usize::from(corner != Biome::OCEAN);
    }
    let (mut chosen, mut after) = (Biome::OCEAN, rng.clone());
    for (seen, land) in (1..5).zip(lands.to_le_bytes()) {
        chosen = select_unpredictable(rng.one_in(seen as u32) & (seen <= count), Biome(land), chosen);
        after = select_unpredictable(seen <= count, rng.clone(), after);
    }
    (chosen, after)
}

impl AddIslandLayer {
    /// What is left where this land sinks, or fails to rise.
    #[inline(always)]
    fn sunk(self, land: Biome) -> Biome {
        let (spared, remains) = match self {
            Self::Plains => (Biome::OCEAN, Biome::OCEAN),
            Self::Freezing => (Biome::SNOWY_PLAINS, Biome::FROZEN_OCEAN),
            Self::Lasting => (Biome::FOREST, Biome::FOREST),
        };
        select_unpredictable(land == spared, remains, Biome::OCEAN)
    }
}

impl Rule for AddIslandLayer {
    #[inline(always)]
    fn cell(&self, at: Around, rng: &mut CellRng) -> Biome {
        match (self, at.centre) {
            (Self::Plains, centre) if at.corners() == [centre; 4] => centre,
            (Self::Plains, Biome::OCEAN) if rng.next_int(3) == 2 => Biome::PLAINS,
            (Self::Plains, Biome::PLAINS) if rng.next_int(5) == 4 => Biome::OCEAN,
            (Self::Plains, centre) => centre,
            (_, Biome::OCEAN) => {
                let (land, mut rng) = land_corner(at, rng.clone());
                select_unpredictable(rng.one_in(3), land, self.sunk(land))
            }
            (_, land) => {
                let coast = at.corners().into_iter().fold(false, |coast, corner| coast | (corner == Biome::OCEAN));
                select_unpredictable(coast & rng.one_in(5), self.sunk(land), land)
            }
        }
    }

    fn scope(&self) -> Scope {
        if *self == Self::Plains { Scope::CornerEdges } else { Scope::Coasts }
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[
            from,
            if (*self, from) == (Self::Plains, Biome::OCEAN) { Biome::PLAINS } else { self.sunk(from) },
        ])
    }
}

/// Marks a fifth of the land as cold.
#[derive(Clone, Copy, Debug)]
pub struct AddSnowLayer;

impl Rule for AddSnowLayer {
    #[inline]
    fn cell(&self, at: Around, rng: &mut CellRng) -> Biome {
        match at.centre {
            Biome::OCEAN => Biome::OCEAN,
            _ if rng.one_in(5) => Biome::SNOWY_PLAINS,
            _ => Biome::PLAINS,
        }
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

impl Rule for GrowMushroomIslandLayer {
    #[inline]
    fn cell(&self, at: Around, _: &mut CellRng) -> Biome {
        if at.corners().contains(&Biome::MUSHROOM_FIELDS) { Biome::MUSHROOM_FIELDS } else { at.centre }
    }

    fn scope(&self) -> Scope {
        Scope::CornerEdges
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from])
    }
}
