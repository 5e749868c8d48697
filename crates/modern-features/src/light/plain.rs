//! The plain twin: light spreads from block to block, the brightest first.

use worldloom_model::Nibbles;

use super::{BRIGHTEST, LightNeighbour, beside, sky_floor, sky_layers, state_at};
use crate::chunk::LAYER;
use crate::direction::Direction;

/// The sky light and the block light of the middle chunk, as nibbles.
pub(super) fn light(nine: &[LightNeighbour; 9], has_sky: bool) -> [Vec<u8>; 2] {
    let middle = nine[4].chunk;
    let floors = nine.map(|it| Vec::from_iter((0..LAYER).map(|column| sky_floor(it.chunk.states(), column))));
    let sky = |[x, y, z]: [usize; 3]| BRIGHTEST * u8::from(y >= floors[x / 16 + z / 16 * 3][x % 16 + z % 16 * 16]);
    let lamps = |place| state_at(nine, place).light_emission();
    let sky = if has_sky { spread(nine, sky, sky_layers(middle)) } else { Vec::new() };
    [sky, spread(nine, lamps, middle.range().height as usize)]
}

/// The middle chunk's lowest `layers` in the light of some sources.
fn spread(nine: &[LightNeighbour; 9], source: impl Fn([usize; 3]) -> u8, layers: usize) -> Vec<u8> {
    // Light passes over the top of the world.
    let height = nine[4].chunk.range().height as usize + 1;
    let index = |[x, y, z]: [usize; 3]| x + 48 * (z + 48 * y);
    let mut levels = vec![0; 48 * 48 * height];
    let mut waiting = vec![Vec::new(); usize::from(BRIGHTEST) + 1];
    for place @ [x, _, z] in (0..levels.len()).map(|at| [at % 48, at / 48 / 48, at / 48 % 48]) {
        let level = if nine[x / 16 + z / 16 * 3].shines { source(place) } else { 0 };
        levels[index(place)] = level;
        waiting[usize::from(level)].extend((level > 1).then_some(place));
    }
    for level in (2..=BRIGHTEST).rev() {
        for from in std::mem::take(&mut waiting[usize::from(level)]) {
            for direction in Direction::ALL {
                let Some(to) = beside(from, direction).filter(|to| to[1] < height) else { continue };
                let entered = state_at(nine, to);
                let left = level.saturating_sub(entered.light_opacity().max(1));
                if left > levels[index(to)] && !state_at(nine, from).seals_light(direction, entered) {
                    levels[index(to)] = left;
                    waiting[usize::from(left)].push(to);
                }
            }
        }
    }
    let mut nibbles = Nibbles(vec![0; layers * LAYER / 2]);
    (0..layers * LAYER).for_each(|at| nibbles.set(at, levels[index([16 + at % 16, at / LAYER, 16 + at / 16 % 16])]));
    nibbles.0
}
