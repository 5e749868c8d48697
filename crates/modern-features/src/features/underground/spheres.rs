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

/// Drops the spheres that lie within another, and keeps the order of the rest. They lie in order along a line, so with
/// `shortcuts` a sphere is compared with the later ones only until they are too far off.
pub(super) fn prune(spheres: &mut [Sphere], shortcuts: bool) -> &[Sphere] {
    let widest = spheres.iter().fold(0.0, |widest, sphere| if sphere.radius > widest { sphere.radius } else { widest });
    for first in 0..spheres.len() {
        let (earlier, later) = spheres.split_at_mut(first + 1);
        let sphere = &mut earlier[first];
        // No radius is below a half.
        let farthest = if shortcuts { (sphere.radius - 0.5).max(widest - sphere.radius) + 0.001 } else { f64::MAX };
        for other in later {
            let [x, y, z] = [0, 1, 2].map(|axis| sphere.centre[axis] - other.centre[axis]);
            let distance_squared = x * x + y * y + z * z;
            if sphere.radius <= 0.0 || distance_squared > farthest * farthest {
                break;
            }
            let excess = sphere.radius - other.radius;
            if other.radius > 0.0 && excess * excess > distance_squared {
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

/// For each y and z from a blob's corner, one bit for each x. The last lanes of a sphere may lie past the blob.
pub(super) type Rows = [[u32; BLOB_SPAN + MOST_LANES]; BLOB_HEIGHT];

/// [`SPHERE_SPAN`] in whole vectors.
const MOST_LANES: usize = 12;

/// The blocks of [`each_in_order`] in rows.
#[inline(always)]
pub(super) fn rows(spheres: &[Sphere], corner: BlockPos) -> Rows {
    let mut rows = [[0; _]; _];
    for sphere in spheres {
        match sphere.radius {
            ..1.99 => add_rows::<4>(&mut rows, sphere, corner),
            ..3.99 => add_rows::<8>(&mut rows, sphere, corner),
            _ => add_rows::<MOST_LANES>(&mut rows, sphere, corner),
        }
    }
    rows
}

/// Tests `LANES` blocks along z at once, with no branch. The sphere must be less than that wide.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "the lane indexes several arrays")]
fn add_rows<const LANES: usize>(rows: &mut Rows, sphere: &Sphere, corner: BlockPos) {
    let mut firsts = [0; 3];
    let mut squares = [[0.0; LANES]; 3];
    for (axis, corner) in [corner.x, corner.y, corner.z].into_iter().enumerate() {
        // The middle of the block before this one lies outside the sphere.
        let first = floor(sphere.centre[axis] - sphere.radius + 0.499).max(corner);
        firsts[axis] = (first - corner) as usize;
        for lane in 0..LANES {
            let distance = (f64::from(first) + (lane as f64 + 0.5) - sphere.centre[axis]) / sphere.radius;
            squares[axis][lane] = distance * distance;
        }
    }
    let [xs, ys, zs] = &squares;
    for (layer, &y_square) in rows[firsts[1]..].iter_mut().zip(ys) {
        if y_square >= 1.0 {
            continue;
        }
        let mut inside = [0_u64; LANES];
        for x in 0..LANES {
            let level = xs[x] + y_square;
            for z in 0..LANES {
                inside[z] |= if level + zs[z] < 1.0 { 1 << x } else { 0 };
            }
        }
        let layer = &mut layer[firsts[2]..][..LANES];
        for z in 0..LANES {
            layer[z] |= (inside[z] as u32) << firsts[0];
        }
    }
}
