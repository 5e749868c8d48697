//! The biomes of 4×4 points at once, from estimates of their climate.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u8x16};
use worldloom_model::Biome;

use super::caves::Caves;
use super::noises::{FARTHEST_SHIFT, Noise, Noises, SHIFT_SCALE};
use super::verdict::{ChannelEstimate, UNIT, biomes, contest, depth};
use super::{ChannelBound, Overworld};
use crate::boxes::BiomeBoxes;
use crate::channel::{Channel, Climate};
use crate::estimate::{
    CellCache, EPSILON, IN_DOUBT, Lanes, Mesh, NoiseSheet, POINTS, PatchPos, PointPatch, SIDE, Strips, any_in_doubt,
    regular_extent,
};

/// How many of continentalness's octaves are left out until they are needed. They cost the most, and add little.
const FINE_OCTAVES: usize = 6;

/// A tile with fewer points has its shifts estimated patch by patch.
const SMALL_TILE: usize = 64;
/// A tile with a shorter side does not repay a mesh.
const MESHED_SIDE: usize = 20;

/// The order in which channels are read. At sea, the first two decide the biome.
const SEA_FIRST: [Channel; 5] =
    [Channel::Continentalness, Channel::Temperature, Channel::Weirdness, Channel::Humidity, Channel::Erosion];

const INLAND: usize = Channel::Continentalness as usize;

/// One worker's state for the patches of one grid, which must come in the order of [`patch_positions`](crate::estimate::patch_positions).
pub(super) struct Estimator {
    y: Option<i32>,
    caves: Caves,
    /// The cached lattice cells by channel, with the shift along x at depth's index, and then the shift along z.
    cells: [CellCache; 7],
    /// The tile's estimated shifts along x and along z.
    shifts: [Strips; 2],
    /// [`Channel::NOISES`] about the present tile, if `is_meshed`.
    mesh: Mesh<5>,
    is_meshed: bool,
    /// For each channel that has been read in this tile: the error of the octaves read so far, times 10,000.
    errors: [f32; 6],
}

impl Estimator {
    pub(super) fn new(boxes: &BiomeBoxes, y: Option<i32>) -> Self {
        let (caves, (cells, shifts, is_meshed, errors)) = (Caves::new(boxes, y), Default::default());
        Self { y, caves, cells, shifts, mesh: Mesh::new(), is_meshed, errors }
    }

    #[inline(always)]
    pub(super) fn patch<S: Simd>(
        &mut self,
        simd: S,
        world: &Overworld,
        bounds: &[ChannelBound],
        spot: &PatchPos,
    ) -> Option<[Biome; POINTS]> {
        if spot.within == (0, 0) {
            self.start_tile(simd, &world.noises, spot, bounds.is_empty());
        }
        let patch = self.shifted(simd, &world.noises, spot);
        let mut estimates = [ChannelEstimate::new(Lanes::splat(simd, 0.0), 0.0); 6];
        if self.is_meshed {
            let values = self.mesh.sample(simd, &patch);
            for (place, channel) in Channel::NOISES.into_iter().enumerate() {
                estimates[channel as usize] = self.estimate(&world.noises, channel, values[place]);
            }
        } else {
            self.sample_what_matters(simd, &world.noises, bounds, (spot, &patch.anchored()), &mut estimates)?;
        }

        let (boxes, mut winners) = (world.boxes, i32x16::splat(simd, 0));
        let caves_lose = self.caves.surely_lose(&estimates);
        let mut open = u64::MAX;
        if caves_lose {
            let settled = biomes(simd, &estimates, winners, boxes);
            open = u8x16::from_slice(simd, Biome::as_bytes(&settled)).simd_eq(IN_DOUBT.0).to_bitmask();
            if open == 0 {
                return Some(settled);
            }
        }
        let patch = patch.anchored();
        // Add the fine octaves a pair at a time while an edge is within their reach, and all of them if a cave is.
        let (sheet, mut done) = coarse(&world.noises, Channel::Continentalness);
        loop {
            let near = estimates[INLAND].near_edges(simd, &boxes.index.axes[INLAND]) & open;
            if done < sheet.len() && (winners.simd_lt(0).any_true() || near != 0) {
                let more = sheet.sample_octaves(simd, done..done + 2, &patch, &mut self.cells[INLAND]);
                done += 2;
                let error = self.errors[INLAND] + sheet.reach_from(done) * UNIT;
                estimates[INLAND] = ChannelEstimate::new(estimates[INLAND].values + more * UNIT, error);
                continue;
            }
            if !caves_lose {
                if let Some(y) = self.y {
                    estimates[Channel::Depth as usize] = depth(simd, &estimates, y);
                }
                winners = contest(simd, &estimates, boxes);
            }
            if done == sheet.len() || !winners.simd_lt(0).any_true() {
                break;
            }
        }
        if self.is_meshed && winners.simd_lt(0).any_true() {
            winners = self.without_mesh(simd, world, (spot, &patch), &mut estimates);
        }
        let mut biomes = biomes(simd, &estimates, winners, boxes);
        if any_in_doubt(&biomes) {
            settle(world, spot, &estimates, winners.simd_eq(0).to_bitmask(), &mut biomes);
        }
        Some(biomes)
    }

    /// Repeats the surface-or-cave contest without the mesh. The land's slopes magnify the mesh's errors, so the noises
    /// that shape the land are read again.
    #[inline(never)]
    fn without_mesh<S: Simd>(
        &mut self,
        simd: S,
        world: &Overworld,
        (spot, patch): (&PatchPos, &PointPatch<S>),
        estimates: &mut [ChannelEstimate<S>; 6],
    ) -> i32x16<S> {
        simd.vectorize(
            #[inline(always)]
            || {
                for channel in [Channel::Continentalness, Channel::Erosion, Channel::Weirdness] {
                    let values =
                        world.noises.sheet(Noise::of(channel)).sample(simd, patch, &mut self.cells[channel as usize]);
                    estimates[channel as usize] =
                        ChannelEstimate::new(values * UNIT, error(&world.noises, channel, spot) as f32 * UNIT);
                }
                if let Some(y) = self.y {
                    estimates[Channel::Depth as usize] = depth(simd, estimates, y);
                }
                contest(simd, estimates, world.boxes)
            },
        )
    }

    /// Reads the channels one by one. `None` if that shows that no point is within `bounds`.
    #[inline(always)]
    fn sample_what_matters<S: Simd>(
        &mut self,
        simd: S,
        noises: &Noises,
        bounds: &[ChannelBound],
        (spot, patch): (&PatchPos, &PointPatch<S>),
        estimates: &mut [ChannelEstimate<S>; 6],
    ) -> Option<()> {
        // The bounded channels come first, so that a miss seeds no other.
        let (mut order, mut possible) = (SEA_FIRST, u64::MAX);
        for (place, bound) in bounds.iter().enumerate() {
            let from = order.iter().position(|&channel| channel == bound.channel).unwrap_or(place);
            order.swap(place, from);
        }
        for (place, channel) in order.into_iter().enumerate() {
            if place >= 2 && bounds.is_empty() && self.caves.is_plain_sea(estimates, place > 2) {
                break;
            }
            if self.errors[channel as usize] == 0.0 {
                self.errors[channel as usize] = error(noises, channel, spot) as f32 * UNIT;
            }
            let (sheet, octaves) = coarse(noises, channel);
            let values = sheet.sample_octaves(simd, 0..octaves, patch, &mut self.cells[channel as usize]);
            estimates[channel as usize] = self.estimate(noises, channel, values);
            if let Some(bound) = bounds.get(place) {
                possible &= estimates[channel as usize].perhaps_within(bound);
                if possible == 0 {
                    return None;
                }
            }
        }
        Some(())
    }

    /// A channel's estimate and its error, from the `values` of its [`coarse`] octaves.
    #[inline(always)]
    fn estimate<S: Simd>(&self, noises: &Noises, channel: Channel, values: Lanes<S>) -> ChannelEstimate<S> {
        let left_out = match channel {
            Channel::Continentalness => {
                let (sheet, octaves) = coarse(noises, channel);
                sheet.reach_from(octaves) * UNIT
            }
            _ => 0.0,
        };
        ChannelEstimate::new(values * UNIT, self.errors[channel as usize] + left_out)
    }

    /// Does the work that the patches of a tile of adjacent quarts can share. Only a `whole` map needs every noise.
    #[inline(never)]
    fn start_tile<S: Simd>(&mut self, simd: S, noises: &Noises, spot: &PatchPos, whole: bool) {
        let (tile, (x, z)) = (spot.tile, spot.quart());
        self.is_meshed = whole && tile.step == 1 && tile.width.min(tile.depth) >= MESHED_SIDE;
        self.errors = [0.0; 6];
        if !has_shifts(spot) {
            return;
        }
        let (flat, upright, [along_x, along_z]) =
            (noises.sheet(Noise::SHIFT), noises.upright_shift(), &mut self.shifts);
        let (width, depth) = (tile.width.next_multiple_of(SIDE), tile.depth.next_multiple_of(SIDE));
        flat.sample_rows(simd, flat.len(), [x, z], [width, depth], along_x);
        upright.sample_rows(simd, upright.len(), [z, x], [depth, width], along_z);
        if self.is_meshed {
            let (sheets, scale) = (Channel::NOISES.map(|channel| coarse(noises, channel)), SHIFT_SCALE as f32);
            simd.vectorize(
                #[inline(always)]
                || self.mesh.cover(simd, sheets, [x, z], [along_x.reach(simd, scale), along_z.reach(simd, scale)]),
            );
            for (channel, between_nodes) in Channel::NOISES.into_iter().zip(self.mesh.errors) {
                self.errors[channel as usize] = (error(noises, channel, spot) + between_nodes) as f32 * UNIT;
            }
        }
    }

    /// The shifted points at which the noises are read for a patch.
    #[inline(always)]
    fn shifted<S: Simd>(&mut self, simd: S, noises: &Noises, spot: &PatchPos) -> PointPatch<S> {
        let ((column, row), (x, z)) = (spot.within, spot.quart());
        let regular = PointPatch::regular(simd, x, z, spot.tile.step);
        let (along_x, along_z) = if has_shifts(spot) {
            let (along_x, along_z) = (self.shifts[0].square(column, row), self.shifts[1].square(row, column));
            (
                Lanes::from_slice(simd, along_x.as_flattened()),
                Lanes::from_fn(simd, |point| along_z[point % SIDE][point / SIDE]),
            )
        } else {
            let along_x = noises.sheet(Noise::SHIFT).sample(simd, &regular, &mut self.cells[Channel::Depth as usize]);
            (along_x, noises.upright_shift().sample(simd, &regular.transposed(), &mut self.cells[6]))
        };
        regular.moved([along_x * SHIFT_SCALE as f32, along_z * SHIFT_SCALE as f32])
    }
}

/// Whether the shifts of the patch's tile are estimated all at once.
#[inline(always)]
fn has_shifts(PatchPos { tile, .. }: &PatchPos) -> bool {
    tile.step == 1 && tile.width * tile.depth >= SMALL_TILE
}

/// The most that a channel's octaves are off, at points whose shifts are estimates too.
fn error(noises: &Noises, channel: Channel, spot: &PatchPos) -> f64 {
    let regular = regular_extent(spot.tile.step);
    let extent = regular + 2.0 * FARTHEST_SHIFT;
    let blur = SHIFT_SCALE * noises.sheet(Noise::SHIFT).error(regular, 0.0) + 2.0 * EPSILON * extent;
    noises.sheet(Noise::of(channel)).error(extent, blur)
}

/// A channel's sheet, and how many of its octaves every point needs.
#[inline(always)]
fn coarse(noises: &Noises, channel: Channel) -> (&NoiseSheet, usize) {
    let sheet = noises.sheet(Noise::of(channel));
    (sheet, sheet.len() - if channel == Channel::Continentalness { FINE_OCTAVES } else { 0 })
}

/// Where no cave can win, works out in full only the noises that lie near an edge. `surface` has a bit for those points.
#[inline(never)]
fn settle<S: Simd>(
    world: &Overworld,
    spot: &PatchPos,
    estimates: &[ChannelEstimate<S>; 6],
    surface: u64,
    biomes: &mut [Biome; POINTS],
) {
    for (point, biome) in biomes.iter_mut().enumerate() {
        let (column, row) = (spot.within.0 + point % SIDE, spot.within.1 + point / SIDE);
        if *biome != IN_DOUBT || surface >> point & 1 == 0 || column >= spot.tile.width || row >= spot.tile.depth {
            continue;
        }
        let (x, z) = spot.tile.quart(column, row);
        let (place, mut climate) = (world.noises.shifted(x, z), Climate([0; 6]));
        for axis in &world.boxes.index.axes {
            let exact = || Climate::quantise(world.noises.sample(Noise::of(axis.channel), place));
            climate.0[axis.channel as usize] =
                estimates[axis.channel as usize].stand_in(point, axis).unwrap_or_else(exact);
        }
        *biome = world.boxes.index.nearest(climate).1.unwrap_or(IN_DOUBT);
    }
}
