//! Patches of a biome.
//!
//! A patch is reported a little way inside its nearest edge. To tell patches apart without following an ocean to its end, the land is
//! cut into squares of 64 blocks: a square's nearest cell counts if no square within two of it has a nearer one.

use std::cmp::Reverse;

use worldloom_layers::{BiomeSet, Sieve};
use worldloom_model::{Area, Biome, BlockPos, ChunkArea, Height, Scale};
use worldloom_world::World;

use super::Place;
use super::nearest::{KindSearch, SearchExtent, SearchTiling, squared_distance};

/// The side of a square, in cells.
const SQUARE: u32 = 16;
/// The least number of squares between two patches.
const GAP: u32 = 2;

/// How many cells of the biome should lie on each side of a reported place, and how far from the edge one is sought.
const INSET: u32 = 3;
const INWARD: u32 = 10;

/// The y at which a cave biome is sought if no height is given.
pub(crate) fn cave_depth(biome: Biome) -> Option<i32> {
    match biome {
        Biome::DRIPSTONE_CAVES | Biome::LUSH_CAVES | Biome::SULFUR_CAVES | Biome::ICE_CAVES => Some(0),
        Biome::DEEP_DARK => Some(-48),
        _ => None,
    }
}

/// A cell's squared distance, and its x and z.
type CellHit = (u64, i32, i32);

pub(super) struct Patches<'a> {
    world: &'a World,
    biome: Biome,
    y: Height,
    origin: (i32, i32),
    sieve: Option<Sieve>,
}

fn cells(chunks: ChunkArea) -> Area {
    Area::new(chunks.x * 4, chunks.z * 4, chunks.width * 4, chunks.depth * 4)
}

impl<'a> Patches<'a> {
    pub(super) fn new(world: &'a World, biome: Biome, y: Option<Height>, origin: (i32, i32)) -> Self {
        let depth = cave_depth(biome).map(Height::At);
        let sieve = world.layers().map(|layers| layers.stack().sieve(BiomeSet::of(&[biome])));
        Self { world, biome, y: y.or(depth).unwrap_or_default(), origin, sieve }
    }

    /// Notes the nearest hit of each of `squares` among the cells of `area`.
    fn gather(&self, area: Area, squares: Area, nearest: &mut [Option<CellHit>]) {
        let sieved_out = |(sieve, layers): (&Sieve, _)| !sieve.occurs(layers, area);
        if area.is_empty() || self.sieve.as_ref().zip(self.world.layers()).is_some_and(sieved_out) {
            return;
        }
        let biomes = self.world.biome_source().area(Scale::Quart, area, self.y);
        for (z, row) in (area.z..).zip(biomes.chunks(area.width as usize)) {
            for (x, _) in (area.x..).zip(row).filter(|(_, biome)| **biome == self.biome) {
                let hit = (squared_distance(self.origin, (x * 4 + 2, z * 4 + 2)), x, z);
                if let Some(square) = squares.index(x >> SQUARE.ilog2(), z >> SQUARE.ilog2()) {
                    nearest[square] = Some(nearest[square].map_or(hit, |known| known.min(hit)));
                }
            }
        }
    }

    /// The cell near a hit that lies deepest in the biome, up to [`INSET`]; of several, the nearest to the origin.
    fn inward(&self, (_, x, z): CellHit, whole: Area) -> (i32, i32) {
        let near = Area::new(x, z, 1, 1).grow(INWARD).intersection(whole);
        let seen = near.grow(INSET);
        let biomes = self.world.biome_source().area(Scale::Quart, seen, self.y);
        let has_biome = |cell: Area| seen.index(cell.x, cell.z).is_some_and(|index| biomes[index] == self.biome);
        let depth = |cell: Area| (0..=INSET).take_while(|&inset| cell.grow(inset).tiles(1, 1).all(has_biome)).count();
        let rank =
            |cell: &Area| (Reverse(depth(*cell)), squared_distance(self.origin, (cell.x * 4 + 2, cell.z * 4 + 2)));
        near.tiles(1, 1).min_by_key(rank).map_or((x, z), |cell| (cell.x, cell.z))
    }

    /// The place of a cell: a block of it that has the biome too, since the last zoom moves the borders between biomes by
    /// a block or two.
    fn place(&self, (x, z): (i32, i32)) -> Place {
        let blocks = Area::new(x * 4, z * 4, 4, 4);
        let biomes = self.world.biome_source().area(Scale::Block, blocks, self.y);
        let middle = (blocks.x + 2, blocks.z + 2);
        let hits = blocks.tiles(1, 1).zip(biomes).filter(|(_, biome)| *biome == self.biome).map(|(at, _)| (at.x, at.z));
        let (x, z) = hits.min_by_key(|&block| squared_distance(middle, block)).unwrap_or(middle);
        let y = if let Height::At(y) = self.y { Some(y) } else { None };
        Place { y, ..Place::at(&self.name(), BlockPos::new(x, 0, z)) }
    }
}

impl KindSearch for Patches<'_> {
    fn name(&self) -> String {
        self.world.biome_table().get(self.biome).name.to_string()
    }

    fn cover(&self) -> SearchTiling {
        let (tile, reach) = if self.sieve.is_some() { (128, 100_000) } else { (64, 20_000) };
        SearchTiling { tile, slack: 0, extent: SearchExtent::Within(reach), heavy: false }
    }

    fn find(&self, tile: ChunkArea, whole: ChunkArea) -> Vec<Place> {
        let core = cells(tile);
        let squares = core.coarsen(SQUARE).grow(GAP);
        let mut nearest = vec![None; squares.len()];
        self.gather(core, squares, &mut nearest);
        let hits: Vec<CellHit> = nearest.iter().flatten().copied().collect();
        if hits.is_empty() {
            return Vec::new();
        }
        let all = core.grow(GAP * SQUARE).intersection(cells(whole));
        let margins = [
            Area::between(all.x, all.z, all.end_x(), core.z),
            Area::between(all.x, core.end_z(), all.end_x(), all.end_z()),
            Area::between(all.x, core.z, core.x, core.end_z()),
            Area::between(core.end_x(), core.z, all.end_x(), core.end_z()),
        ];
        margins.into_iter().for_each(|margin| self.gather(margin, squares, &mut nearest));
        let leads = |&hit: &CellHit| {
            let around = Area::new(hit.1, hit.2, 1, 1).coarsen(SQUARE).grow(GAP).tiles(1, 1);
            around.filter_map(|square| nearest[squares.index(square.x, square.z)?]).all(|other| hit <= other)
        };
        hits.into_iter().filter(leads).map(|hit| self.place(self.inward(hit, cells(whole)))).collect()
    }
}
