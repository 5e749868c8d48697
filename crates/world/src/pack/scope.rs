//! Where a row of a pack applies.

use worldloom_model::{Biome, Dimension};

/// The dimension and biomes to which a row applies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct RowScope {
    pub(super) dimension: Dimension,
    /// The biomes; `None` for all of them.
    pub(super) biomes: Option<Vec<Biome>>,
}

impl RowScope {
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let lists = self.biomes.as_ref().zip(other.biomes.as_ref());
        self.dimension == other.dimension
            && lists.is_none_or(|(own, other)| own.iter().any(|biome| other.contains(biome)))
    }
}
