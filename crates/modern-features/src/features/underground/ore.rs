//! Ores, and the blobs of dirt, gravel and stone that are made like them.

use std::f32::consts::PI;

use fearless_simd::dispatch;
use worldloom_noise::simd::Isa;

use super::spheres::{self, MOST_SPHERES, Rows, Sphere};
use crate::prelude::*;
use crate::values::RuleTest;

/// The blocks that an ore replaces, and with what.
struct Targets {
    targets: Vec<(RuleTest, State)>,
    /// The chance that a block beside air is left alone.
    discard_chance: f32,
}

impl Targets {
    fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let target = |it: &Json| Ok((RuleTest::read(&it.get("target")?, reader)?, reader.state(&it.get("state")?)?));
        Ok(Self {
            targets: config.get("targets")?.list(target)?,
            discard_chance: config.float_or("discard_chance_on_air_exposure", 0.0)?,
        })
    }

    /// The ore that takes the place of the block at `pos`.
    #[inline]
    fn ore_at(&self, region: &Region, random: &mut FeatureRandom, pos: BlockPos) -> Option<State> {
        let old = region.get(pos);
        let is_kept = |random: &mut FeatureRandom| {
            let chance = self.discard_chance;
            let ignores_air = chance <= 0.0 || chance < 1.0 && !random.chance(chance);
            ignores_air || !pos.neighbours().iter().any(|&it| region.is_air(it))
        };
        self.targets.iter().find(|(test, _)| test.test(old, random) && is_kept(random)).map(|(_, ore)| *ore)
    }

    /// Whether each block is decided by its own state alone, so that their order does not matter.
    fn are_plain(&self) -> bool {
        self.discard_chance <= 0.0 && self.targets.iter().all(|(test, _)| test.chance.is_none())
    }
}

/// A blob of ore.
pub(crate) struct Blob {
    targets: Targets,
    /// For each sphere, how far along the line it lies, and how much the blob bulges there.
    stations: Vec<[f64; 2]>,
}

impl Blob {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let size = config.whole("size", 0..=MOST_SPHERES as i32)?;
        let station = |place: i32| {
            let along = place as f32 / size as f32;
            [along, reader.rules.sin(PI * along) + 1.0].map(f64::from)
        };
        Ok(Self { targets: Targets::read(config, reader)?, stations: (0..size).map(station).collect() })
    }

    /// Replaces whole rows, for targets that [are plain](Targets::are_plain). No block lies farther from `origin` than `corner`.
    fn fill_rows(&self, region: &mut Region, rows: &Rows, corner: BlockPos, origin: BlockPos) -> bool {
        let mut placed = false;
        for (y, layer) in (corner.y..=2 * origin.y - corner.y).zip(rows) {
            for (z, &row) in (corner.z..=2 * origin.z - corner.z).zip(layer).filter(|(_, row)| **row != 0) {
                let mut left = u64::from(row) << (corner.x & 15);
                let mut start = BlockPos::new(corner.x & !15, y, z);
                while left != 0 {
                    placed |= left as u16 != 0 && self.fill_row(region, start, left as u16);
                    left >>= 16;
                    start.x += 16;
                }
            }
        }
        placed
    }

    /// Replaces some of the 16 blocks from `start` to its chunk's east edge.
    #[inline]
    fn fill_row(&self, region: &mut Region, start: BlockPos, mut blocks: u16) -> bool {
        let Some(row) = region.chunk_mut(start).and_then(|chunk| chunk.row(start)) else { return false };
        let mut placed = false;
        while blocks != 0 {
            let block = &mut row[blocks.trailing_zeros() as usize % 16];
            blocks &= blocks - 1;
            if let Some((_, ore)) = self.targets.targets.iter().find(|(test, _)| test.states.contains(*block)) {
                *block = *ore;
                placed = true;
            }
        }
        placed
    }
}

impl Feature for Blob {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let size = self.stations.len();
        let angle = f64::from(random.next_float() * PI);
        let heights = [(); 2].map(|()| f64::from(origin.y + random.next_int(3) - 2));
        let half_length = size as f32 / 8.0;
        let thickness = (size as f32 / 16.0 + 0.5).ceil() as i32;
        let reach = half_length.ceil() as i32 + thickness;
        let corner = origin.offset(-reach, -2 - thickness, -reach);
        let is_under_ground =
            |(x, z)| corner.y <= region.height(HeightmapKind::OceanFloorWg, origin.x + x, origin.z + z);
        let is_in_sky = || !region.is_plain() && region.chunks.iter().all(|chunk| chunk.highest_floor < corner.y);
        if !is_under_ground((0, 0)) && (is_in_sky() || !square(reach).any(is_under_ground)) {
            return false;
        }

        let ends =
            |middle: i32, share: f64| [1.0, -1.0].map(|sign| f64::from(middle) + sign * share * f64::from(half_length));
        let line = [ends(origin.x, libm::sin(angle)), heights, ends(origin.z, libm::cos(angle))];
        let mut spheres = [Sphere::default(); MOST_SPHERES];
        for (sphere, [along, bulge]) in spheres.iter_mut().zip(&self.stations) {
            let girth = random.next_double() * size as f64 / 16.0;
            *sphere = Sphere {
                centre: line.map(|[from, to]| from + along * (to - from)),
                radius: (bulge * girth + 1.0) / 2.0,
            };
        }
        let spheres = spheres::prune(&mut spheres[..size], !region.is_plain());
        if self.targets.are_plain()
            && let Isa::Vector(level) = region.setting.isa
        {
            let rows = dispatch!(level, _simd => spheres::rows(spheres, corner));
            return self.fill_rows(region, &rows, corner, origin);
        }
        let mut placed = false;
        spheres::each_in_order(spheres, corner, |pos| {
            if region.range().contains(pos.y)
                && region.reaches(pos)
                && let Some(ore) = self.targets.ore_at(region, random, pos)
                && let Some(chunk) = region.chunk_mut(pos)
            {
                // PARITY: a blob writes past the heightmaps.
                *chunk.slot(pos) = ore;
                placed = true;
            }
        });
        placed
    }
}

/// Single blocks of ore about one point, as ancient debris lies.
pub(crate) struct Scattered {
    targets: Targets,
    size: i32,
}

impl Scattered {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        Ok(Self { targets: Targets::read(config, reader)?, size: config.whole("size", 0..=64)? })
    }
}

impl Feature for Scattered {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        for count in 0..random.next_int(self.size + 1) {
            let spread = count.min(7) as f32;
            let mut offset = || (f64::from((random.next_float() - random.next_float()) * spread) + 0.5).floor() as i32;
            let pos = origin.offset(offset(), offset(), offset());
            if let Some(ore) = self.targets.ore_at(region, random, pos) {
                region.set(pos, ore);
            }
        }
        true
    }
}

/// One block of ore.
pub(crate) struct Single(Targets);

impl Single {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        Ok(Self(Targets { discard_chance: 0.0, ..Targets::read(config, reader)? }))
    }
}

impl Feature for Single {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        if let Some(ore) = self.0.ore_at(region, random, origin) {
            region.set(origin, ore);
        }
        true
    }
}
