//! Comparing the biomes and structures of two worlds over one area.
//!
//! ```
//! use worldloom_model::{Area, Game, Height};
//! use worldloom_survey::compare::Comparison;
//! use worldloom_world::World;
//!
//! let world = |minor| World::builder().game(Game::java(1, minor, 2)).seed(404).build();
//! let comparison = Comparison::new([&world(7)?, &world(12)?], Area::around(0, 0, 500), Height::Surface)?;
//! assert!(comparison.agreement > 0.9);
//! # Ok::<(), worldloom_world::WorldError>(())
//! ```

use std::collections::HashSet;

use rayon::prelude::*;
use serde::Serialize;
use worldloom_model::{Area, Biome, Height, Scale};
use worldloom_structures::placement::kind_named;
use worldloom_world::{World, WorldError};

use crate::locate::{self, Locate};

const TILE: u32 = 256;

/// How two worlds differ. In each pair, the first world comes first.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// How many 1:4 cells the window has.
    pub cells: u64,
    /// The share of cells that have the same biome in both worlds, from 0 to 1.
    pub agreement: f64,
    /// Each biome that either world has, the most common first.
    pub biomes: Vec<BiomeShares>,
    /// Each kind of structure that either world has in the window.
    pub structures: Vec<StructureCounts>,
}

/// How many structures of one kind start in the window.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StructureCounts {
    /// The name of the structure kind.
    pub kind: String,
    /// The count in each world; `None` for a world that cannot have the kind.
    pub counts: [Option<usize>; 2],
    /// How many structures start in the same chunk in both worlds.
    pub shared: usize,
    /// Whether every position is exact; false if any is an estimate.
    pub exact: bool,
}

impl StructureCounts {
    fn all(worlds: [&World; 2], window: Area) -> Vec<Self> {
        let mut kinds = Vec::new();
        for world in worlds {
            let is_structure =
                |kind: &String| kind_named(kind).is_some() || world.structures().kinds().contains(&&**kind);
            let new = |kind: &String| is_structure(kind) && kind != "slime_chunk" && !kinds.contains(kind);
            kinds.extend(locate::kinds(world).into_iter().filter(new).collect::<Vec<_>>());
        }
        let counts = kinds.into_iter().map(|kind| Self::of(worlds, window, kind));
        counts.filter(|it| it.counts.iter().flatten().any(|&count| count > 0)).collect()
    }

    fn of(worlds: [&World; 2], window: Area, kind: String) -> Self {
        let (mut chunks, mut exact) = (<[HashSet<_>; 2]>::default(), true);
        let counts = [0, 1].map(|side| {
            for place in Locate::new(worlds[side], [&kind]).ok()?.area(window).nearest() {
                chunks[side].insert(place.chunk);
                exact &= place.exact;
            }
            Some(chunks[side].len())
        });
        Self { kind, counts, shared: chunks[0].intersection(&chunks[1]).count(), exact }
    }
}

/// How much of the window one biome covers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BiomeShares {
    /// The biome's name.
    pub biome: String,
    /// The biome's id.
    pub id: u8,
    /// The biome's share of the window in each world, from 0 to 1.
    pub shares: [f64; 2],
}

/// Counts of cells by biome in each world, and of the cells on which the worlds agree.
struct BiomeTally {
    counts: [[u64; 2]; 256],
    same: u64,
}

impl BiomeTally {
    const EMPTY: Self = Self { counts: [[0; 2]; 256], same: 0 };

    fn of([first, second]: [Vec<Biome>; 2]) -> Self {
        let mut tally = Self::EMPTY;
        for (first, second) in first.into_iter().zip(second) {
            tally.counts[first.index()][0] += 1;
            tally.counts[second.index()][1] += 1;
            tally.same += u64::from(first == second);
        }
        tally
    }

    fn plus(mut self, other: Self) -> Self {
        self.counts.as_flattened_mut().iter_mut().zip(other.counts.as_flattened()).for_each(|(sum, more)| *sum += more);
        Self { same: self.same + other.same, ..self }
    }
}

impl Comparison {
    /// Compares the worlds over a window of blocks, on the current thread pool.
    pub fn new(worlds: [&World; 2], window: Area, y: Height) -> Result<Self, WorldError> {
        if let Some(world) = worlds.iter().find(|world| window.intersection(world.border()) != window) {
            return Err(WorldError::PastBorder { what: "the area".to_owned(), border: world.border() });
        }
        let cells = window.coarsen(4);
        let count = |tile| BiomeTally::of(worlds.map(|world| world.biome_source().area(Scale::Quart, tile, y)));
        let tally = cells.tiles(TILE, TILE).par_bridge().map(count).reduce(|| BiomeTally::EMPTY, BiomeTally::plus);
        let share = |count: u64| count as f64 / cells.len().max(1) as f64;
        let mut present: Vec<_> = (0..=u8::MAX).zip(tally.counts).filter(|(_, counts)| *counts != [0, 0]).collect();
        present.sort_by_key(|(_, [first, second])| std::cmp::Reverse(first + second));
        let shares = |(id, counts): (u8, [u64; 2])| {
            let biome = worlds[usize::from(counts[0] == 0)].biome_table().get(Biome(id)).name.to_string();
            BiomeShares { biome, id, shares: counts.map(share) }
        };
        let biomes = present.into_iter().map(shares).collect();
        let structures = StructureCounts::all(worlds, window);
        Ok(Self { cells: cells.len() as u64, agreement: share(tally.same), biomes, structures })
    }
}
