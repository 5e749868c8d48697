//! The edge of a late console world.

use crate::{Area, Biome, BiomeSet, Grid, Layer, LayerSeed};

/// Repeats the outermost cells of an area for ever.
#[derive(Clone, Copy, Debug)]
pub struct ClampLayer {
    /// The cells that are left as they are. An empty area counts as one cell.
    pub inside: Area,
}

impl ClampLayer {
    fn nearest(&self, x: i32, z: i32) -> (i32, i32) {
        let inside = self.inside;
        (x.min(inside.end_x() - 1).max(inside.x), z.min(inside.end_z() - 1).max(inside.z))
    }
}

impl Layer for ClampLayer {
    fn fill(&self, _: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        let (area, kept) = (out.area(), self.needs(0, out.area()));
        let before = (kept.x - area.x).clamp(0, area.width as i32 - 1) as usize;
        for z in area.z..area.end_z() {
            let from = &parents[0].onward(kept.x, self.nearest(0, z).1)[..kept.width as usize];
            let (west, rest) = out.onward_mut(z)[..area.width as usize].split_at_mut(before);
            let (middle, east) = rest.split_at_mut(from.len());
            west.fill(from[0]);
            middle.copy_from_slice(from);
            east.fill(from[from.len() - 1]);
        }
    }

    fn needs(&self, _: usize, area: Area) -> Area {
        let ((west, north), (east, south)) =
            (self.nearest(area.x, area.z), self.nearest(area.end_x() - 1, area.end_z() - 1));
        Area::between(west, north, east + 1, south + 1)
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from])
    }
}
