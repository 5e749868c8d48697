//! Which 1:4 cells of a place have the biomes or the height that a clause asks for.

use std::ops::{Range, RangeInclusive};

use worldloom_climate::BiomeFilter;
use worldloom_layers::{BiomeSet, Sieve};
use worldloom_model::{Area, Biome, Dimension, Height};

use super::land::{Land, Reseeding};

/// The cells that a clause asks about: those of some biomes, or those whose ground lies at some heights.
pub(super) struct CellRule {
    pub(super) dimension: Dimension,
    /// The wanted biomes, grouped by height. Cave biomes have their own heights, so one clause may read several.
    pub(super) by_height: Vec<BiomesAtHeight>,
    pub(super) ground: Option<RangeInclusive<i32>>,
}

pub(super) struct BiomesAtHeight {
    pub(super) wanted: BiomeSet,
    pub(super) y: Height,
    pub(super) shortcut: Option<Shortcut>,
}

#[derive(Clone)]
pub(super) enum Shortcut {
    Sieve(Sieve),
    Filter(std::sync::Arc<BiomeFilter>),
}

/// Which cells of a tile are wanted.
pub(super) struct WantedCells {
    pub(super) area: Area,
    pub(super) cells: Vec<bool>,
}

/// The address of some [`CellRule`], and a tile.
pub(super) type TileKey = (usize, Area);

impl WantedCells {
    pub(super) fn run(&self, xs: Range<i32>, z: i32) -> (Range<i32>, &[bool]) {
        let xs = xs.start.max(self.area.x)..xs.end.min(self.area.end_x());
        let start = self.area.index(xs.start, z).filter(|_| !xs.is_empty());
        start.map_or((0..0, &[]), |start| (xs.clone(), &self.cells[start..][..xs.len()]))
    }

    pub(super) fn has(&self, x: i32, z: i32) -> bool {
        self.area.index(x, z).is_some_and(|index| self.cells[index])
    }
}

impl CellRule {
    pub(super) fn new(land: &Land, wanted: &[(Biome, Height)]) -> Option<Self> {
        let mut by_height: Vec<BiomesAtHeight> = Vec::new();
        for &(_, y) in wanted {
            let biomes: Vec<Biome> = wanted.iter().filter(|other| other.1 == y).map(|other| other.0).collect();
            if by_height.iter().any(|storey| storey.y == y) {
                continue;
            }
            let shortcut = match &land.source {
                Reseeding::Layers(stack) => Some(Shortcut::Sieve(stack.sieve(BiomeSet::of(&biomes)))),
                Reseeding::Climate if land.has_caves() && y != Height::Ground => {
                    BiomeFilter::new(land.template.options(), &biomes, y).map(|filter| Shortcut::Filter(filter.into()))
                }
                _ => None,
            };
            by_height.push(BiomesAtHeight { wanted: BiomeSet::of(&biomes), y, shortcut });
        }
        (!by_height.is_empty()).then_some(Self { dimension: land.dimension(), by_height, ground: None })
    }

    /// The cells whose ground lies at these heights.
    pub(super) fn ground(land: &Land, ys: RangeInclusive<i32>) -> Self {
        Self { dimension: land.dimension(), by_height: Vec::new(), ground: Some(ys) }
    }

    /// The cells of the surface that have none of these biomes.
    pub(super) fn all_but(land: &Land, biomes: BiomeSet) -> Self {
        let others = BiomesAtHeight { wanted: !biomes, y: Height::Surface, shortcut: None };
        Self { dimension: land.dimension(), by_height: vec![others], ground: None }
    }

    /// The wanted biomes of all heights.
    pub(super) fn wanted(&self) -> BiomeSet {
        self.by_height.iter().fold(BiomeSet::EMPTY, |all, storey| all | storey.wanted)
    }

    /// Whether a place can be shown to lack these cells without its map.
    pub(super) fn has_shortcuts(&self) -> bool {
        self.ground.is_none() && self.by_height.iter().all(|storey| storey.shortcut.is_some())
    }

    /// Whether these biomes include all of `others`, at the same heights.
    pub(super) fn include(&self, others: &Self) -> bool {
        let includes =
            |own: &BiomesAtHeight, other: &BiomesAtHeight| own.y == other.y && (other.wanted & !own.wanted).is_empty();
        others.ground.is_none()
            && others.by_height.iter().all(|other| self.by_height.iter().any(|own| includes(own, other)))
    }
}
