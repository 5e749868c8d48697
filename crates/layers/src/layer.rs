//! The trait that every biome layer implements.

use std::any::Any;

use fearless_simd::Level;

use crate::grid::OutputRows;
use crate::{Area, Biome, BiomeSet, Grid, LayerSeed};

/// A biome layer (`GenLayer` to modders): one step in the making of a biome map.
///
/// Most layers are simpler to write as a [`Rule`](crate::Rule). Implement this trait for one that starts a map, zooms,
/// mixes two maps or looks further than its neighbours. A cell must depend only on the seed, its own position and its
/// parents' cells, never on the area asked for.
pub trait Layer: Any + Send + Sync {
    /// Writes every cell of `out`. Each parent covers at least what [`needs`](Self::needs) asked of it.
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid);

    /// The number of parent layers that this layer reads. The first is the one that it refines.
    fn parents(&self) -> usize {
        1
    }

    /// The zoom factor: how many of this layer's cells span one cell of its parents.
    fn zoom(&self) -> u32 {
        1
    }

    /// The cells of parent number `parent` that this layer reads to make `area`.
    fn needs(&self, parent: usize, area: Area) -> Area {
        let _ = parent;
        area
    }

    /// The values that this layer can turn a cell of its first parent into.
    ///
    /// The result is a promise: each cell that the layer writes is among the offspring of one of its
    /// [`ancestors`](Self::ancestors). A [`Sieve`](crate::Sieve) relies on that to reject a seed early. The default
    /// promises nothing, which turns early rejection off.
    fn offspring(&self, from: Biome) -> BiomeSet {
        let _ = from;
        BiomeSet::ALL
    }

    /// The cells of the first parent whose offspring fill `area`. By default, all the cells that the layer needs.
    fn ancestors(&self, area: Area) -> Area {
        self.needs(0, area)
    }

    /// `Some(n)` promises that the layer changes only cells whose first RNG call passes
    /// [`one_in(n)`](crate::CellRng::one_in). A search for a biome that only this layer makes can then reject most
    /// seeds before it makes any map.
    fn rarity(&self) -> Option<u32> {
        None
    }

    /// The new value of the cell (x, z) if its parent cell is `from`, for a layer that reads no other cell. A search
    /// can then tell from the RNG alone where a biome cannot arise.
    fn alone(&self, seed: &LayerSeed, x: i32, z: i32, from: Biome) -> Option<Biome> {
        let _ = (seed, x, z, from);
        None
    }

    /// Whether this layer turns the marks of the first layers into biomes. No coarser layer is used as a biome map.
    fn assigns_biomes(&self) -> bool {
        false
    }
}

/// A layer that can write into the caller's buffer, which saves a copy when it is the last layer. It writes whole runs.
pub(crate) trait FillRows {
    fn fill_rows(&self, level: Level, seed: &LayerSeed, parents: &[&Grid], out: OutputRows);
}
