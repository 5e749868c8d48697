//! The finished cells of a layer, kept so that later queries skip the layers before it.

use std::sync::Arc;

use crate::{Area, Biome, Grid};

/// A cache of one layer's finished cells, which saves running the layers before it.
#[derive(Debug)]
pub(crate) struct LayerCache {
    pub(crate) place: usize,
    pub(crate) area: Area,
    pub(crate) cells: Vec<Biome>,
    /// The cache of a coarser layer, for the branches that leave the main line before this layer.
    pub(crate) earlier: Option<Arc<LayerCache>>,
}

impl LayerCache {
    /// This cache or an earlier one, whichever holds the area that a step must make.
    #[inline]
    pub(crate) fn holding(&self, place: usize, area: Area) -> Option<&Self> {
        let mut all = std::iter::successors(Some(self), |memo| memo.earlier.as_deref());
        all.find(|memo| place == memo.place && memo.area.intersection(area) == area)
    }

    pub(crate) fn copy_to(&self, out: &mut Grid) {
        let (area, width) = (out.area(), out.area().width as usize);
        for z in area.z..area.end_z() {
            let start = self.area.index(area.x, z).expect("it holds the area");
            out.onward_mut(z)[..width].copy_from_slice(&self.cells[start..][..width]);
        }
    }
}
