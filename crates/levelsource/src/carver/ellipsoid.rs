//! The space that one step of a tunnel clears.

use std::ops::Range;

use worldloom_model::{BiomeTable, Block, BlockPos, Chunk, ChunkPos};
use worldloom_noise::JavaRandom;

use super::digging::Digging;

/// A cave is cut off at this [rise](Ellipsoid::rise).
const FLOOR: f64 = -0.7;

/// The outline of a tunnel's ellipsoids.
pub(super) enum Outline {
    /// An ellipsoid with a flat floor.
    Cave,

    /// Steep walls with ledges: for each height, how much the outline is narrowed.
    Canyon(Box<[f32; Chunk::HEIGHT as usize]>),
}

impl Outline {
    pub(super) fn canyon(random: &mut JavaRandom, height: i32) -> Self {
        let mut narrowing = 1.0;
        Self::Canyon(Box::new(std::array::from_fn(|y| {
            if y == 0 || y < height as usize && random.one_in(3) {
                narrowing = 1.0 + random.next_float() * random.next_float();
            }
            narrowing * narrowing
        })))
    }
}

/// The space that is cleared about one point.
pub(super) struct Ellipsoid {
    pub(super) centre: [f64; 3],
    pub(super) radius: f64,
    pub(super) half_height: f64,
}

/// The blocks that an ellipsoid may touch: x and z from a chunk's corner.
pub(super) struct Extent {
    pub(super) x: Range<i32>,
    pub(super) y: Range<i32>,
    pub(super) z: Range<i32>,
}

impl Extent {
    /// The part of an extent from the origin that lies in a chunk.
    #[inline(always)]
    pub(super) fn within(&self, pos: ChunkPos) -> Self {
        let clip = |range: &Range<i32>, chunk: i32| (range.start - chunk * 16).max(0)..(range.end - chunk * 16).min(16);
        Self { x: clip(&self.x, pos.x), y: self.y.clone(), z: clip(&self.z, pos.z) }
    }
}

impl Ellipsoid {
    /// The game's rough test of whether the ellipsoid may touch a chunk.
    pub(super) fn is_near(&self, pos: ChunkPos) -> bool {
        [(self.centre[0], pos.x), (self.centre[2], pos.z)].into_iter().all(|(at, chunk)| {
            let middle = f64::from(chunk * 16 + 8);
            (middle - 16.0 - self.radius * 2.0..=middle + 16.0 + self.radius * 2.0).contains(&at)
        })
    }

    /// The extent from the world's origin, in land of this `height`.
    #[inline(always)]
    pub(super) fn extent(&self, height: i32) -> Extent {
        let span =
            |centre: f64, radius: f64| (centre - radius).floor() as i32 - 1..(centre + radius).floor() as i32 + 1;
        let ([x, y, z], radius) = (self.centre, self.radius);
        let y = span(y, self.half_height);
        Extent { x: span(x, radius), y: y.start.max(1)..y.end.min(height - 8), z: span(z, radius) }
    }

    /// How far the middle of a layer lies above its centre, in half heights.
    #[inline(always)]
    fn rise(&self, y: i32) -> f64 {
        (f64::from(y) + 0.5 - self.centre[1]) / self.half_height
    }

    /// Those of `all` the layers of the extent that may have a block inside. A cave's floor is exact.
    #[inline(always)]
    pub(super) fn layers(&self, outline: &Outline, all: Range<i32>) -> Range<i32> {
        let middle = self.centre[1] - 0.5;
        if matches!(outline, Outline::Canyon(_)) {
            return all;
        }
        let nearest = (middle + FLOOR * self.half_height).round_ties_even() as i32;
        let floor = nearest + i32::from(self.rise(nearest) <= FLOOR);
        floor.max(all.start)..((middle + self.half_height + 1.001) as i32).min(all.end)
    }

    /// Whether the middle of a block of the extent is inside.
    pub(super) fn holds(&self, outline: &Outline, at: BlockPos) -> bool {
        let dx = (f64::from(at.x) + 0.5 - self.centre[0]) / self.radius;
        let (dy, dz) = (self.rise(at.y), (f64::from(at.z) + 0.5 - self.centre[2]) / self.radius);
        match outline {
            Outline::Canyon(ledges) => (dx * dx + dz * dz) * f64::from(ledges[at.y as usize]) + dy * dy / 6.0 < 1.0,
            _ => dy > FLOOR && dx * dx + dy * dy + dz * dz < 1.0,
        }
    }

    /// Clears the ellipsoid's part of a chunk. Returns false, and clears nothing, if liquid is in the way.
    pub(super) fn carve(&self, outline: &Outline, digging: &Digging, biomes: &BiomeTable, chunk: &mut Chunk) -> bool {
        let extent = self.extent(digging.height).within(chunk.pos);
        if meets_liquid(&extent, chunk, if digging.liquid.is_lava() { Block::is_lava } else { Block::is_water }) {
            return false;
        }
        for (x, z) in extent.x.clone().flat_map(|x| extent.z.clone().map(move |z| (x, z))) {
            let column = chunk.pos.block(x, 0, z);
            let mut cut_grass = false;
            for y in extent.y.clone().rev().filter(|y| self.holds(outline, column.with_y(*y))) {
                cut_grass = digging.dig(chunk, column.with_y(y + digging.lift), cut_grass, biomes);
            }
        }
        true
    }
}

/// PARITY: the game looks only at the walls, floor and ceiling of the extent, as this chunk cuts it.
fn meets_liquid(extent: &Extent, chunk: &Chunk, is_liquid: fn(Block) -> bool) -> bool {
    let Extent { x: xs, y: ys, z: zs } = extent;
    let (floor, ceiling) = (ys.start - 1, ys.end + 1);
    xs.clone().flat_map(|x| zs.clone().map(move |z| (x, z))).any(|(x, z)| {
        let is_wall = x == xs.start || x == xs.end - 1 || z == zs.start || z == zs.end - 1;
        let mut shell = (floor..=ceiling).filter(|y| is_wall || *y == floor || *y == ceiling);
        shell.any(|y| is_liquid(chunk.block(BlockPos::new(x, y, z))))
    })
}
