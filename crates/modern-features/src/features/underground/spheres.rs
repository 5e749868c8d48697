//! The shape of a blob of ore: spheres along a short line.

use worldloom_model::BlockPos;
use worldloom_noise::mth::floor;

/// The most spheres in a blob.
pub(super) const MOST_SPHERES: usize = 64;

/// The most blocks across one sphere, and across a whole blob along x or z, and along y.
const SPHERE_SPAN: usize = 10;
const BLOB_SPAN: usize = 32;
const BLOB_HEIGHT: usize = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Sphere {
    pub(super) centre: [f64; 3],
    pub(super) radius: f64,
}

/// The blocks along one axis whose middles may lie in a sphere.
struct Span {
    /// The first block, from the blob's corner.
    first: usize,
    count: usize,
    /// The square of each middle's distance from the centre, in radii.
    squares: [f64; SPHERE_SPAN],
}

impl Sphere {
    #[inline]
    fn span(&self, axis: usize, corner: i32) -> Span {
        let centre = self.centre[axis];
        let mut span = Span { first: 0, count: 0, squares: [1.0; SPHERE_SPAN] };
        for block in floor(centre - self.radius).max(corner)..floor(centre + self.radius) + 1 {
            let distance = (f64::from(block) + 0.5 - centre) / self.radius;
            if distance * distance < 1.0 {
                if span.count == 0 {
                    span.first = (block - corner) as usize;
                }
                span.squares[span.count] = distance * distance;
                span.count += 1;
            }
        }
        span
    }

    fn spans(&self, corner: BlockPos) -> [Span; 3] {
        [self.span(0, corner.x), self.span(1, corner.y), self.span(2, corner.z)]
    }
}

/// Drops the spheres that lie within another, and keeps the order of the rest.
pub(super) fn prune(spheres: &mut [Sphere]) -> &[Sphere] {
    for first in 0..spheres.len() {
        let (earlier, later) = spheres.split_at_mut(first + 1);
        let sphere = &mut earlier[first];
        for other in later {
            if sphere.radius <= 0.0 {
                break;
            }
            let [x, y, z] = [0, 1, 2].map(|axis| sphere.centre[axis] - other.centre[axis]);
            let excess = sphere.radius - other.radius;
            if other.radius > 0.0 && excess * excess > x * x + y * y + z * z {
                *(if excess > 0.0 { &mut other.radius } else { &mut sphere.radius }) = -1.0;
            }
        }
    }
    let mut kept = 0;
    for place in 0..spheres.len() {
        spheres[kept] = spheres[place];
        kept += usize::from(spheres[place].radius > 0.0);
    }
    &spheres[..kept]
}

/// Visits each block of the spheres once, in the game's order. `corner` lies below all of them on every axis.
pub(super) fn each_in_order(spheres: &[Sphere], corner: BlockPos, mut visit: impl FnMut(BlockPos)) {
    let mut visited = [[0_u32; BLOB_SPAN]; BLOB_HEIGHT];
    for sphere in spheres {
        let [xs, ys, zs] = sphere.spans(corner);
        for (x, x_square) in (xs.first..).zip(&xs.squares[..xs.count]) {
            for (y, y_square) in (ys.first..).zip(&ys.squares[..ys.count]) {
                for (z, z_square) in (zs.first..).zip(&zs.squares[..zs.count]) {
                    if x_square + y_square + z_square < 1.0 && visited[y][z] >> x & 1 == 0 {
                        visited[y][z] |= 1 << x;
                        visit(corner.offset(x as i32, y as i32, z as i32));
                    }
                }
            }
        }
    }
}

/// The blocks of [`each_in_order`] in rows: for each y and z from the corner, one bit for each x.
pub(super) fn rows(spheres: &[Sphere], corner: BlockPos) -> [[u32; BLOB_SPAN]; BLOB_HEIGHT] {
    let mut rows = [[0; BLOB_SPAN]; BLOB_HEIGHT];
    for sphere in spheres {
        let [xs, ys, zs] = sphere.spans(corner);
        match xs.count {
            0 => {}
            1..=2 => add_rows::<2>(&mut rows, &xs, &ys, &zs),
            3..=4 => add_rows::<4>(&mut rows, &xs, &ys, &zs),
            5..=6 => add_rows::<6>(&mut rows, &xs, &ys, &zs),
            _ => add_rows::<SPHERE_SPAN>(&mut rows, &xs, &ys, &zs),
        }
    }
    rows
}

/// Tests `WIDTH` blocks of each row at once, with no branch. The squares past a span's end are 1, and never pass.
#[inline]
fn add_rows<const WIDTH: usize>(rows: &mut [[u32; BLOB_SPAN]; BLOB_HEIGHT], xs: &Span, ys: &Span, zs: &Span) {
    for (layer, y_square) in rows[ys.first..].iter_mut().zip(&ys.squares[..ys.count]) {
        let level: [f64; WIDTH] = std::array::from_fn(|x| xs.squares[x] + y_square);
        for (row, z_square) in layer[zs.first..].iter_mut().zip(&zs.squares[..zs.count]) {
            let mut inside = 0;
            for (x, square) in level.iter().enumerate() {
                inside |= u32::from(square + z_square < 1.0) << x;
            }
            *row |= inside << xs.first;
        }
    }
}
