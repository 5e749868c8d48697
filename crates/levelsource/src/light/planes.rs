//! Light by sets of blocks, one bit each.
//!
//! The blocks with light `k` or more are those with `k + 1` or more, the sources of strength `k`, and for each cost `c`
//! the blocks of that cost beside one with `k + c` or more. So fourteen sweeps of shifts and masks find all light.

use std::ops::Range;

use fearless_simd::Simd;
use worldloom_model::{BlockPos, Chunk, ChunkArea, ChunkPos, Light, Nibbles};

use super::classes::LayerBits;
use super::{FULL, Lighting, Neighbourhood};

/// The order of a set's rows of 16 blocks: by layer, then by chunk x, then by z. An empty layer pads each end.
///
/// A row's neighbours are at fixed distances. At the outer sides they wrap around, but that is 16 blocks from any chunk
/// that is being lit, and light reaches only 14.
#[derive(Clone, Copy)]
struct RowLayout {
    area: ChunkArea,
    layers: usize,
    per_strip: usize,
    per_layer: usize,
}

impl RowLayout {
    #[inline(always)]
    fn layer(self, y: usize) -> Range<usize> {
        (y + 1) * self.per_layer..(y + 2) * self.per_layer
    }

    #[inline(always)]
    fn chunk(self, pos: ChunkPos, y: usize) -> Range<usize> {
        let (x, z) = ((pos.x - self.area.x) as usize, (pos.z - self.area.z) as usize);
        let start = self.layer(y).start + x * self.per_strip + z * 16;
        start..start + 16
    }
}

/// A set of blocks, and the layers in which it has any.
struct Plane<'a> {
    rows: &'a mut [u16],
    occupied: Vec<bool>,
}

impl Plane<'_> {
    #[inline(always)]
    fn put(&mut self, rows: RowLayout, pos: ChunkPos, y: usize, bits: LayerBits) {
        if bits != [0; 16] {
            self.rows[rows.chunk(pos, y)].copy_from_slice(&bits);
            self.occupied[y] = true;
        }
    }
}

/// A source of less than full light.
struct DimSource {
    strength: u8,
    y: usize,
    row: usize,
    bit: u16,
}

struct Spread<'a> {
    rows: RowLayout,
    passable: Vec<(u8, Plane<'a>)>,
    /// The sets of the last few levels, each at its level modulo their number.
    recent: Vec<&'a mut [u16]>,
    /// The four binary digits of each block's light.
    digits: Vec<&'a mut [u16]>,
}

#[inline(always)]
pub(super) fn light<S: Simd>(simd: S, lighting: &Lighting, tile: ChunkArea, around: &Neighbourhood) -> Vec<Light> {
    let (classes, blocks, area) = (&lighting.classes, &*lighting.blocks, around.area);
    let rows =
        RowLayout { area, layers: around.layers(), per_strip: area.depth as usize * 16, per_layer: area.len() * 16 };
    let kept = usize::from(classes.passable.last().map_or(1, |(cost, _)| *cost)) + 1;
    let len = rows.layer(rows.layers).end;
    let mut memory = vec![0; len * (classes.passable.len() + kept + 4 + 2)];
    let mut sets = memory.chunks_exact_mut(len);
    let (recent, digits) = (sets.by_ref().take(kept).collect(), sets.by_ref().take(4).collect());
    let mut planes = sets.map(|set| Plane { rows: set, occupied: vec![false; rows.layers] });
    let passable = classes.passable.iter().map(|(cost, _)| *cost).zip(planes.by_ref()).collect();
    let [mut sky, mut bright] = [(); 2].map(|()| planes.next().expect("the memory holds every set"));
    let mut spread = Spread { rows, passable, recent, digits };

    let mut lamps = Vec::new();
    for (pos, chunk) in area.positions().filter_map(|pos| Some((pos, around.get(pos)?))) {
        let mut open = [if lighting.has_sky { u16::MAX } else { 0 }; 16];
        for y in (0..rows.layers).rev() {
            if open != [0; 16] {
                let clear = classes.clear.find(simd, blocks, chunk, y);
                open = std::array::from_fn(|z| open[z] & clear[z]);
                sky.put(rows, pos, y, open);
            }
            for ((_, class), (_, plane)) in classes.passable.iter().zip(&mut spread.passable) {
                plane.put(rows, pos, y, class.find(simd, blocks, chunk, y));
            }
            bright.put(rows, pos, y, classes.bright.find(simd, blocks, chunk, y));
            let dim = classes.dim.find(simd, blocks, chunk, y);
            for at in (0..if dim == [0; 16] { 0 } else { 256 }).filter(|at| dim[at / 16] >> (at % 16) & 1 == 1) {
                let strength = blocks.get(chunk.block(BlockPos::new(at as i32 % 16, y as i32, at as i32 / 16))).light;
                lamps.push(DimSource { strength, y, row: rows.chunk(pos, y).start + at / 16, bit: 1 << (at % 16) });
            }
        }
    }

    let mut lights = vec![Light::default(); tile.len()];
    for is_sky in [false, true].into_iter().filter(|is_sky| lighting.has_sky || !is_sky) {
        let lit = if is_sky { spread.run(&sky, &[]) } else { spread.run(&bright, &lamps) };
        for (pos, light) in tile.positions().zip(&mut lights) {
            let layers = around.get(pos).map_or(0, |chunk| chunk.layers() as usize);
            *(if is_sky { &mut light.sky } else { &mut light.block }) = spread.nibbles(pos, &lit[..layers]);
        }
        if lighting.has_sky && !is_sky {
            spread.clear(&lit);
        }
    }
    lights
}

impl Spread<'_> {
    /// Works out the digits of all light from these sources, and returns which layers it may have reached.
    #[inline(always)]
    fn run(&mut self, full: &Plane, lamps: &[DimSource]) -> Vec<bool> {
        let (rows, kept) = (self.rows, self.recent.len());
        let mut lit = full.occupied.clone();
        for level in (1..=FULL).rev() {
            if level < FULL {
                lit = (0..rows.layers)
                    .map(|y| lit[y.saturating_sub(1)..rows.layers.min(y + 2)].contains(&true))
                    .collect();
            }
            let lamps = lamps.iter().filter(|lamp| lamp.strength == level);
            lamps.clone().for_each(|lamp| lit[lamp.y] = true);
            let set = std::mem::take(&mut self.recent[usize::from(level) % kept]);
            for y in (0..rows.layers).filter(|y| lit[*y]) {
                let (layer, set) = (rows.layer(y), &mut set[rows.layer(y)]);
                let brighter = if level == FULL { &full.rows } else { &self.recent[usize::from(level + 1) % kept] };
                set.copy_from_slice(&brighter[layer.clone()]);
                for lamp in lamps.clone().filter(|lamp| lamp.y == y) {
                    set[lamp.row - layer.start] |= lamp.bit;
                }
                for (cost, plane) in
                    self.passable.iter().filter(|(cost, plane)| plane.occupied[y] && level + cost <= FULL)
                {
                    let from = &self.recent[usize::from(level + cost) % kept];
                    add_neighbours(set, from, layer.start, rows, &plane.rows[layer.clone()]);
                }
                // The sets are nested, so a digit is the parity of those whose level it divides.
                for digit in &mut self.digits[..=level.trailing_zeros() as usize] {
                    digit[layer.clone()].iter_mut().zip(&*set).for_each(|(digit, set)| *digit ^= set);
                }
            }
            self.recent[usize::from(level) % kept] = set;
        }
        lit
    }

    fn clear(&mut self, lit: &[bool]) {
        for set in self.recent.iter_mut().chain(&mut self.digits) {
            (0..lit.len()).filter(|y| lit[*y]).for_each(|y| set[self.rows.layer(y)].fill(0));
        }
    }

    /// The light of one chunk, for as many layers as `lit` has.
    #[inline(always)]
    fn nibbles(&self, pos: ChunkPos, lit: &[bool]) -> Nibbles {
        let mut bytes = vec![0; lit.len() * Chunk::LAYER / 2];
        for (y, layer) in bytes.chunks_exact_mut(Chunk::LAYER / 2).enumerate().filter(|(y, _)| lit[*y]) {
            let mut words = [0_u64; 16];
            for (place, digit) in self.digits.iter().enumerate() {
                let digit: LayerBits = digit[self.rows.chunk(pos, y)].try_into().expect("a chunk has 16 rows");
                if digit != [0; 16] {
                    words.iter_mut().zip(digit).for_each(|(word, row)| *word |= every_fourth(row) << place);
                }
            }
            layer.chunks_exact_mut(8).zip(words).for_each(|(bytes, word)| bytes.copy_from_slice(&word.to_le_bytes()));
        }
        Nibbles(bytes)
    }
}

/// Moves bit `n` to bit `4 * n`.
#[inline(always)]
fn every_fourth(row: u16) -> u64 {
    let mut bits = u64::from(row);
    bits = (bits | bits << 24) & 0x0000_00ff_0000_00ff;
    bits = (bits | bits << 12) & 0x000f_000f_000f_000f;
    bits = (bits | bits << 6) & 0x0303_0303_0303_0303;
    (bits | bits << 3) & 0x1111_1111_1111_1111
}

/// Adds to one layer of `set` the blocks of `passable` that have a neighbour in `from`, where it starts at `start`.
#[inline(always)]
fn add_neighbours(set: &mut [u16], from: &[u16], start: usize, rows: RowLayout, passable: &[u16]) {
    let len = set.len();
    let (here, passable) = (&from[start..][..len], &passable[..len]);
    let (north, south) = (&from[start - 1..][..len], &from[start + 1..][..len]);
    let (west, east) = (&from[start - rows.per_strip..][..len], &from[start + rows.per_strip..][..len]);
    let (below, above) = (&from[start - rows.per_layer..][..len], &from[start + rows.per_layer..][..len]);
    for at in 0..len {
        let along_x = here[at] << 1 | west[at] >> 15 | here[at] >> 1 | east[at] << 15;
        set[at] |= (along_x | north[at] | south[at] | below[at] | above[at]) & passable[at];
    }
}
