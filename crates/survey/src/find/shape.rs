//! The geometry of a place.

use std::ops::Range;

use worldloom_model::Area;

/// A rectangle or a circle of blocks, cut off at the world's border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// The shape's bounding box, in blocks.
    pub blocks: Area,
    /// The x and z of the shape's centre.
    pub centre: (i32, i32),
    /// A circle's radius. A block at exactly this distance is inside.
    pub radius: Option<u32>,
}

impl Shape {
    pub(super) fn rectangle(blocks: Area, border: Area) -> Self {
        let blocks = blocks.intersection(border);
        Self { blocks, centre: (blocks.x + blocks.width as i32 / 2, blocks.z + blocks.depth as i32 / 2), radius: None }
    }

    pub(super) fn circle(centre: (i32, i32), radius: u32, border: Area) -> Self {
        let blocks = Area::new(centre.0, centre.1, 1, 1).grow(radius).intersection(border);
        Self { blocks, centre, radius: Some(radius) }
    }

    pub(super) fn squared_distance(&self, x: i32, z: i32) -> i64 {
        (i64::from(x) - i64::from(self.centre.0)).pow(2) + (i64::from(z) - i64::from(self.centre.1)).pow(2)
    }

    /// The squared distance from the centre to the nearest block of a rectangle.
    pub(super) fn squared_distance_to(&self, blocks: Area) -> i64 {
        let (x, z) = self.centre;
        self.squared_distance(x.min(blocks.end_x() - 1).max(blocks.x), z.min(blocks.end_z() - 1).max(blocks.z))
    }

    /// An upper bound on the distance from 0,0 to a hit in the shape.
    pub(super) fn farthest_from_origin(&self) -> f64 {
        let blocks = self.blocks.chunks().blocks();
        let far = |first: i32, end: i32| f64::from(first.abs().max(end.abs()));
        let corner = far(blocks.x, blocks.end_x()).hypot(far(blocks.z, blocks.end_z()));
        let middle = f64::from(self.centre.0).hypot(self.centre.1.into());
        self.radius.map_or(corner, |radius| corner.min(middle + f64::from(radius)))
    }

    /// Whether all of `inner` lies in this shape. May give false negatives.
    pub(super) fn surrounds(&self, inner: &Self) -> bool {
        let is_concentric = self.centre == inner.centre && inner.radius.is_some() && inner.radius <= self.radius;
        // A hit counts in a rectangle if it lies anywhere in a chunk that the rectangle touches.
        let Area { x, z, width, depth } = inner.blocks.chunks().blocks();
        let corners =
            [(0, 0), (width, 0), (0, depth), (width, depth)].map(|(east, south)| (x + east as i32, z + south as i32));
        let holds_corners =
            |radius| corners.iter().all(|&(x, z)| self.squared_distance(x, z) <= i64::from(radius).pow(2));
        is_concentric || self.radius.map_or(self.blocks.intersection(inner.blocks) == inner.blocks, holds_corners)
    }

    /// The shape's bounding box, in 1:4 cells.
    pub(super) fn cells(&self) -> Area {
        self.blocks.coarsen(4)
    }

    /// Whether the shape touches every one of its [`cells`](Self::cells).
    pub(super) fn fills_its_cells(&self) -> bool {
        let cells = self.cells();
        [cells.z, cells.end_z() - 1].into_iter().all(|z| self.row(z) == (cells.x..cells.end_x()))
    }

    /// The cells of one row that have a block inside.
    pub(super) fn row(&self, z: i32) -> Range<i32> {
        let (cells, (centre_x, centre_z)) = (self.cells(), self.centre);
        let whole = if (cells.z..cells.end_z()).contains(&z) { cells.x..cells.end_x() } else { 0..0 };
        let Some(radius) = self.radius else { return whole };
        let left = i64::from(radius).pow(2) - self.squared_distance(centre_x, centre_z.clamp(4 * z, 4 * z + 3));
        let Some(half) = left.checked_isqrt().map(|half| half as i32) else { return 0..0 };
        whole.start.max((centre_x - half) >> 2)..whole.end.min(((centre_x + half) >> 2) + 1)
    }

    /// The chunks of one row whose structure is inside, if it stands `inset` blocks east and south of their corner.
    pub(super) fn chunk_row(&self, z: i32, inset: i32) -> Range<i32> {
        let (chunks, (centre_x, _)) = (self.blocks.coarsen(16), self.centre);
        let whole = if (chunks.z..chunks.end_z()).contains(&z) { chunks.x..chunks.end_x() } else { return 0..0 };
        let Some(radius) = self.radius else { return whole };
        let left = i64::from(radius).pow(2) - self.squared_distance(centre_x, 16 * z + inset);
        let Some(half) = left.checked_isqrt().map(|half| half as i32) else { return 0..0 };
        whole.start.max((centre_x - half - inset + 15) >> 4)..whole.end.min(((centre_x + half - inset) >> 4) + 1)
    }

    /// The block of a cell that is nearest to the middle.
    pub(super) fn nearest_block(&self, x: i32, z: i32) -> (i32, i32) {
        (self.centre.0.clamp(4 * x, 4 * x + 3), self.centre.1.clamp(4 * z, 4 * z + 3))
    }

    pub(super) fn cell_count(&self) -> usize {
        (self.cells().z..self.cells().end_z()).map(|z| self.row(z).len()).sum()
    }
}

/// A bit for each of `xs` among the `count` numbers from `first` on, of which there are at most 64.
pub(super) fn bits(xs: Range<i32>, first: i32, count: i32) -> u64 {
    let [start, end] = [xs.start, xs.end].map(|x| (x - first).clamp(0, count));
    (1_u128 << end).saturating_sub(1 << start) as u64
}

/// The squares that touch `area`, on the grid that contains the square `first`, in rings from `first` outward.
pub(super) fn rings(area: Area, first: Area) -> impl Iterator<Item = Area> {
    let side = first.width as i32;
    let grid = Area { x: area.x - first.x, z: area.z - first.z, ..area }.coarsen(first.width);
    let last = [-grid.x, -grid.z, grid.end_x() - 1, grid.end_z() - 1].into_iter().max().filter(|_| !area.is_empty());
    let ring = |r: i32| {
        let row = move |z: i32| (-r..=r).step_by(if z.abs() == r { 1 } else { 2 * r as usize }).map(move |x| (x, z));
        (-r..=r).flat_map(row)
    };
    let squares = (0..=last.unwrap_or(-1)).flat_map(ring).filter(move |&(x, z)| grid.contains(x, z));
    squares.map(move |(x, z)| Area { x: first.x + x * side, z: first.z + z * side, ..first })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_circle_has_the_cells_of_its_blocks() {
        for (centre, radius) in [((0, 0), 0), ((-7, 2), 5), ((3, -1), 37), ((60, 60), 20)] {
            let shape = Shape::circle(centre, radius, Area::around(0, 0, 64));
            for Area { x, z, .. } in Area::around(0, 0, 24).tiles(1, 1) {
                let inside = |block: Area| shape.squared_distance(block.x, block.z) <= i64::from(radius).pow(2);
                let expected =
                    Area::around(0, 0, 16).contains(x, z) && Area::new(4 * x, 4 * z, 4, 4).tiles(1, 1).any(inside);
                assert_eq!(shape.row(z).contains(&x), expected, "{shape:?} {x} {z}");
            }
        }
    }

    #[test]
    fn rings_cover_an_area_once_from_the_middle() {
        let (area, first) = (Area::new(-30, -5, 71, 23), Area::new(-4, -4, 8, 8));
        let squares: Vec<_> = rings(area, first).collect();
        assert_eq!(squares[0], first);
        assert!(squares.iter().all(|square| !square.intersection(area).is_empty()));
        for cell in area.tiles(1, 1) {
            assert_eq!(squares.iter().filter(|square| square.contains(cell.x, cell.z)).count(), 1);
        }
    }
}
