//! What every layer is.

use std::any::Any;

use crate::{Area, Biome, BiomeSet, Grid, LayerSeed};

/// One step in the making of a biome map.
///
/// Most layers are simpler to write as a [`Rule`](crate::Rule). Implement this trait for one that starts a map, zooms,
/// mixes two maps or looks further than its neighbours. A cell must depend only on the seed, its own position and its
/// parents' cells, never on the area asked for.
pub trait Layer: Any + Send + Sync {
    /// Writes every cell of `out`. Each parent covers at least what [`needs`](Self::needs) asked of it.
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid);

    /// How many layers it reads. The first is the one that it refines.
    fn parents(&self) -> usize {
        1
    }

    /// How many of its cells span one cell of its parents.
    fn zoom(&self) -> u32 {
        1
    }

    /// The cells of parent number `parent` that it reads to make `area`.
    fn needs(&self, parent: usize, area: Area) -> Area {
        let _ = parent;
        area
    }

    /// What a cell of its first parent can become.
    ///
    /// This is a promise: each cell that the layer writes is among the offspring of one of its
    /// [`ancestors`](Self::ancestors). A [`Sieve`](crate::Sieve) relies on that to reject a seed early. The default
    /// promises nothing, and so switches that off.
    fn offspring(&self, from: Biome) -> BiomeSet {
        let _ = from;
        BiomeSet::ALL
    }

    /// The cells of its first parent whose offspring fill `area`. By default, all that it needs.
    fn ancestors(&self, area: Area) -> Area {
        self.needs(0, area)
    }

    /// `Some(n)` promises that it changes only cells whose first draw is [`one_in(n)`](crate::CellRng::one_in). A search
    /// for what only this layer makes can then reject most seeds before it makes any map.
    fn rarity(&self) -> Option<u32> {
        None
    }

    /// What the cell (x, z) becomes if its parent's is `from`, in a layer that reads no other cell. A search can then
    /// tell from the draws alone where a biome cannot arise.
    fn alone(&self, seed: &LayerSeed, x: i32, z: i32, from: Biome) -> Option<Biome> {
        let _ = (seed, x, z, from);
        None
    }

    /// Whether this is where the marks of the first layers turn into biomes. No coarser layer is used as a biome map.
    fn assigns_biomes(&self) -> bool {
        false
    }
}
