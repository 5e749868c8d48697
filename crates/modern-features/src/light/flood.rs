//! The fast path. The blocks that have at least some level of light are a set of bits, with a word for each row along x
//! of all three chunks. The set for the next lower level is that set grown by one open step, with that level's sources.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::{BRIGHTEST, LightNeighbour, beside, sky_layers, state_at};
use crate::chunk::LAYER;
use crate::direction::Direction;

/// The most steps that light takes.
const REACH: usize = BRIGHTEST as usize - 1;

/// For each layer and z that has any, the blocks that light cannot enter from each direction.
type Seals = FxHashMap<[usize; 2], [u64; 6]>;

/// The sky light and the block light of the middle chunk, as nibbles.
pub(super) fn light(nine: &[LightNeighbour; 9], has_sky: bool, level: Level) -> [Vec<u8>; 2] {
    let seals = seals(nine);
    dispatch!(level, _simd => [if has_sky { sky_light(nine, &seals) } else { Vec::new() }, block_light(nine, &seals)])
}

/// The chunks that shine, each with the x and z of its corner.
fn shining<'a>(nine: &[LightNeighbour<'a>; 9]) -> impl Iterator<Item = (LightNeighbour<'a>, [usize; 2])> + Clone {
    (0..9).map(|place| (nine[place], [place % 3 * 16, place / 3 * 16])).filter(|(it, _)| it.shines)
}

#[inline(always)]
fn sky_light(nine: &[LightNeighbour; 9], seals: &Seals) -> Vec<u8> {
    let stored = sky_layers(nine[4].chunk);
    let floors = nine.iter().flat_map(|it| it.masks.sky_floors);
    let (lowest, highest) = floors.fold((u16::MAX, 0), |(lowest, highest), it| (lowest.min(it), highest.max(it)));
    let mut flood = Flood::new(nine, usize::from(lowest).saturating_sub(REACH)..stored.max(highest.into()) + 1);
    for (neighbour, [x, z]) in shining(nine) {
        for (column, &floor) in neighbour.masks.sky_floors.iter().enumerate() {
            flood.add(floor.into(), z + column / 16, 1 << (x + column % 16));
        }
    }
    for pillar in flood.lit.chunks_exact_mut(flood.stride) {
        (2..pillar.len() - 1).for_each(|layer| pillar[layer] |= pillar[layer - 1]);
    }
    flood.run(seals, stored, |_, _| {})
}

#[inline(always)]
fn block_light(nine: &[LightNeighbour; 9], seals: &Seals) -> Vec<u8> {
    let lists = shining(nine).flat_map(|(it, _)| &it.masks.lamps);
    let ends = lists.flat_map(|rows| [rows.first(), rows.last()]).flatten().map(|row| usize::from(row.layer));
    let Some((lowest, highest)) = ends.clone().min().zip(ends.max()) else { return Vec::new() };
    let height = nine[4].chunk.range().height as usize;
    let layers = lowest.saturating_sub(REACH)..(highest + REACH).min(height) + 1;
    let stored = layers.end.next_multiple_of(16).min(height);
    Flood::new(nine, layers).run(seals, stored, |flood, level| {
        for (neighbour, [x, z]) in shining(nine) {
            for row in &neighbour.masks.lamps[level] {
                flood.add(row.layer.into(), z + usize::from(row.z), u64::from(row.blocks) << x);
            }
        }
    })
}

fn seals(nine: &[LightNeighbour; 9]) -> Seals {
    let mut seals = Seals::default();
    for (chunk, neighbour) in nine.iter().enumerate() {
        for row in &neighbour.masks.shaped {
            for x in (0..16).filter(|x| row.blocks >> x & 1 != 0) {
                let place = [chunk % 3 * 16 + x, row.layer.into(), chunk / 3 * 16 + usize::from(row.z)];
                let state = state_at(nine, place);
                for direction in Direction::ALL.into_iter().filter(|&face| state.darkens(face)) {
                    let Some(other) = beside(place, direction) else { continue };
                    let beyond = state_at(nine, other);
                    // Most are snow on the ground, where no light can come from.
                    let is_dark = beyond.light_opacity() == BRIGHTEST && beyond.light_emission() == 0;
                    if !is_dark && state.seals_light(direction, beyond) {
                        for ([x, y, z], from) in [(place, direction), (other, direction.opposite())] {
                            seals.entry([y, z]).or_default()[from as usize] |= 1 << x;
                        }
                    }
                }
            }
        }
    }
    seals
}

/// Some layers of nine chunks, in pillars: for each z, the rows from the bottom, with an empty one at each end.
struct Flood {
    layers: Range<usize>,
    stride: usize,
    open: Vec<u64>,
    lit: Vec<u64>,
}

impl Flood {
    #[inline(always)]
    fn new(nine: &[LightNeighbour; 9], layers: Range<usize>) -> Self {
        let stride = layers.len() + 2;
        let mut open = vec![0; 48 * stride];
        for (z, pillar) in open.chunks_exact_mut(stride).enumerate() {
            for (east, neighbour) in nine[z / 16 * 3..][..3].iter().enumerate() {
                let masks = neighbour.masks;
                let rows = &masks.open[z % 16 * masks.layers..][..masks.layers];
                let rows = &rows[layers.start.min(masks.layers)..layers.end.min(masks.layers)];
                let (ground, air) = pillar[1..stride - 1].split_at_mut(rows.len());
                ground.iter_mut().zip(rows).for_each(|(word, &row)| *word |= u64::from(row) << (16 * east));
                air.iter_mut().for_each(|word| *word |= 0xffff << (16 * east));
            }
        }
        Self { layers, stride, open, lit: vec![0; 48 * stride] }
    }

    #[inline(always)]
    fn index(&self, layer: usize, z: usize) -> usize {
        z * self.stride + layer - self.layers.start + 1
    }

    #[inline(always)]
    fn add(&mut self, layer: usize, z: usize, blocks: u64) {
        let index = self.index(layer, z);
        self.lit[index] |= blocks;
    }

    /// Spreads the light, and gives the middle chunk's lowest `stored` layers. `kindle` adds the sources of a level.
    #[inline(always)]
    fn run(mut self, seals: &Seals, stored: usize, kindle: impl Fn(&mut Self, usize)) -> Vec<u8> {
        let middle = 16 * self.stride..32 * self.stride;
        let mut digits = [(); 4].map(|()| vec![0; middle.len()]);
        let mut spare = vec![0; self.lit.len()];
        for level in (1..=usize::from(BRIGHTEST)).rev() {
            if level <= REACH {
                // Light of this level that is farther off cannot reach the middle chunk.
                self.grow(17 - level..31 + level, seals, &mut spare);
            }
            kindle(&mut self, level);
            // Bit n of a block's light is the parity of the multiples of 2ⁿ among the levels that it has reached.
            for digit in &mut digits[..=level.trailing_zeros() as usize] {
                digit.iter_mut().zip(&self.lit[middle.clone()]).for_each(|(bits, lit)| *bits ^= (lit >> 16) as u16);
            }
        }
        let mut nibbles = vec![0; stored * LAYER / 2];
        for (layer, rows) in
            nibbles.chunks_exact_mut(LAYER / 2).enumerate().take(self.layers.end).skip(self.layers.start)
        {
            for (z, row) in rows.as_chunks_mut().0.iter_mut().enumerate() {
                let index = self.index(layer, z);
                let word = (0..4).fold(0, |word, digit| word | spaced(digits[digit][index]) << digit);
                *row = word.to_le_bytes();
            }
        }
        nibbles
    }

    /// Takes one step in the pillars `zs`. The others are left with any value.
    #[inline(always)]
    fn grow(&mut self, zs: Range<usize>, seals: &Seals, grown: &mut Vec<u64>) {
        let stride = self.stride;
        let start = zs.start * stride;
        let length = zs.len() * stride;
        let [here, down, up, north, south] =
            [start, start - 1, start + 1, start - stride, start + stride].map(|first| &self.lit[first..][..length]);
        let open = &self.open[start..][..length];
        for (at, word) in grown[start..][..length].iter_mut().enumerate() {
            *word = here[at] | open[at] & (here[at] << 1 | here[at] >> 1 | down[at] | up[at] | north[at] | south[at]);
        }
        for (&[layer, z], sealed) in seals {
            if self.layers.contains(&layer) && zs.contains(&z) {
                let at = self.index(layer, z) - start;
                let arriving = [down[at], up[at], north[at], south[at], here[at] << 1, here[at] >> 1];
                let let_in = arriving.iter().zip(sealed).fold(0, |all, (light, sealed)| all | light & !sealed);
                grown[start + at] = here[at] | open[at] & let_in;
            }
        }
        std::mem::swap(&mut self.lit, grown);
    }
}

/// Each bit moved to the bottom of a nibble of its own.
#[inline(always)]
fn spaced(bits: u16) -> u64 {
    const OF_BYTE: [u32; 256] = {
        let mut table = [0; 256];
        let mut byte = 1;
        while byte < 256 {
            table[byte] = table[byte / 2] << 4 | byte as u32 & 1;
            byte += 1;
        }
        table
    };
    u64::from(OF_BYTE[usize::from(bits & 255)]) | u64::from(OF_BYTE[usize::from(bits >> 8)]) << 32
}
