//! Bedrock's first three strongholds lie under villages, which the game seeks along a spiral about the origin.

use std::f32::consts::PI;

use worldloom_model::{ChunkArea, ChunkPos};
use worldloom_noise::MersenneTwister;

const COUNT: usize = 3;
/// The square that is scanned at each step reaches this many chunks west and north of its centre.
const SCAN: i32 = 8;

/// The strongholds of `area` that lie under villages. `villages` gives the starts in some chunks.
pub(super) fn starts(seed: i64, area: ChunkArea, villages: impl Fn(ChunkArea) -> Vec<ChunkPos>) -> Vec<ChunkPos> {
    let near = area.grow(SCAN as u32 + 1);
    let farthest = |from: i32, to: i32| f64::from(from.abs().max(to.abs()));
    let reach = farthest(near.x, near.end_x()).hypot(farthest(near.z, near.end_z()));

    let mut random = MersenneTwister::new(seed as u32);
    let mut angle = random.next_float() * PI * 2.0;
    let mut distance = 40 + random.next_u32() % 16;
    let mut chunks = Vec::new();
    while chunks.len() < COUNT && f64::from(distance) <= reach {
        let [x, z] = [libm::cosf(angle), libm::sinf(angle)].map(|part| (part * distance as f32).floor() as i32);
        let square = ChunkArea::new(x - SCAN, z - SCAN, 2 * SCAN as u32, 2 * SCAN as u32);
        let first = villages(square).into_iter().min_by_key(|chunk| (chunk.x, chunk.z));
        let (turn, step) = if first.is_some() { (0.6, 8) } else { (0.25, 4) };
        chunks.extend(first);
        angle += turn * PI;
        distance += step;
    }
    chunks.retain(|&chunk| area.contains(chunk));
    chunks
}
