//! A small lake: a few ellipsoids, whose lower half is fluid and whose upper half is air.

use crate::prelude::*;

const WIDTH: i32 = 16;
const HEIGHT: i32 = 8;
/// The first layer of air.
const SURFACE: i32 = 4;

pub(crate) struct Lake {
    fluid: States,
    barrier: States,
    allowed_shore: Predicate,
    can_hollow: Predicate,
    can_line: Predicate,
}

/// For each x and z, one bit for each y.
struct Basin([[u8; WIDTH as usize]; WIDTH as usize]);

impl Basin {
    fn draw(random: &mut FeatureRandom) -> Self {
        let mut basin = Self(Default::default());
        for _ in 0..random.next_int(4) + 4 {
            let size = [(6.0, 3.0), (4.0, 2.0), (6.0, 3.0)].map(|(range, least)| random.next_double() * range + least);
            let centre = [(0, 16.0, 1.0), (1, 8.0, 2.0), (2, 16.0, 1.0)].map(|(axis, span, margin)| {
                random.next_double() * (span - size[axis] - 2.0 * margin) + margin + size[axis] / 2.0
            });
            let squares: [[f64; WIDTH as usize]; 3] = std::array::from_fn(|axis| {
                std::array::from_fn(|at| (at as f64 - centre[axis]) / (size[axis] / 2.0)).map(|it| it * it)
            });
            for x in (1..WIDTH as usize - 1).filter(|&x| squares[0][x] < 1.0) {
                for z in 1..WIDTH as usize - 1 {
                    for y in 1..HEIGHT as usize - 1 {
                        basin.0[x][z] |= u8::from(squares[0][x] + squares[1][y] + squares[2][z] < 1.0) << y;
                    }
                }
            }
        }
        basin
    }

    fn column(&self, x: i32, z: i32) -> u8 {
        self.0.get(x as usize).and_then(|row| row.get(z as usize)).copied().unwrap_or(0)
    }

    /// The blocks outside the basin that touch it.
    fn shore(&self) -> Self {
        Self(std::array::from_fn(|x| {
            std::array::from_fn(|z| {
                let beside = |east, south| self.column(x as i32 + east, z as i32 + south);
                let own = beside(0, 0);
                (beside(-1, 0) | beside(1, 0) | beside(0, -1) | beside(0, 1) | own << 1 | own >> 1) & !own
            })
        }))
    }

    /// The blocks, with x outermost and y innermost.
    fn blocks(&self, corner: BlockPos) -> impl Iterator<Item = BlockPos> {
        let columns = (0..WIDTH).flat_map(|x| (0..WIDTH).map(move |z| (x, z))).filter(|&(x, z)| self.column(x, z) != 0);
        columns.flat_map(move |(x, z)| {
            (0..HEIGHT).filter(move |y| self.column(x, z) >> y & 1 != 0).map(move |y| corner.offset(x, y, z))
        })
    }
}

impl Lake {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let unless = |name, tag| Predicate::field_or(config, name, reader.tag_named(tag)?.complement(), reader);
        Ok(Self {
            fluid: States::field(config, "fluid", reader)?,
            barrier: States::field(config, "barrier", reader)?,
            allowed_shore: config
                .optional("can_place_feature")
                .map_or(Ok(Predicate::True), |it| Predicate::read(&it, reader))?,
            can_hollow: unless("can_replace_with_air_or_fluid", "features_cannot_replace")?,
            can_line: unless("can_replace_with_barrier", "lava_pool_stone_cannot_replace")?,
        })
    }

    fn freeze(&self, region: &mut Region, corner: BlockPos) {
        for pos in between_corners(corner.offset(0, SURFACE, 0), corner.offset(WIDTH - 1, SURFACE, WIDTH - 1)) {
            let biome = region.biome(pos);
            if region.get(pos) == WATER.state() && region.is_cold(biome, pos) && self.can_hollow.test(region, pos) {
                region.set(pos, ICE);
            }
        }
    }
}

impl Feature for Lake {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        if origin.y <= region.range().min_y + SURFACE {
            return false;
        }
        let shift = if region.rules().centred_lakes { WIDTH / 2 } else { 0 };
        let corner = origin.offset(-shift, -SURFACE, -shift);
        let basin = Basin::draw(random);
        let shore = basin.shore();
        let fluid = self.fluid.draw(region, random, corner);
        let is_above_surface = |pos: BlockPos| pos.y >= origin.y;
        let is_sound = |pos| {
            let state = region.get(pos);
            let holds = if is_above_surface(pos) { !state.is_liquid() } else { state.is_solid() || state == fluid };
            holds && self.allowed_shore.test(region, pos)
        };
        if !shore.blocks(corner).all(is_sound) {
            return false;
        }
        for pos in basin.blocks(corner) {
            if !self.can_hollow.test(region, pos) {
                continue;
            }
            region.set(pos, if is_above_surface(pos) { CAVE_AIR.state() } else { fluid });
            if is_above_surface(pos) {
                region.schedule_block(pos, CAVE_AIR);
                region.post_process_above(pos);
            }
        }
        let barrier = self.barrier.draw(region, random, corner);
        for pos in shore.blocks(corner).filter(|_| !barrier.is_air()) {
            let is_wanted = !is_above_surface(pos) || !random.one_in(2);
            if is_wanted && region.get(pos).is_solid() && self.can_line.test(region, pos) {
                region.set(pos, barrier);
                region.post_process_above(pos);
            }
        }
        if fluid.fluid().is_water() {
            self.freeze(region, corner);
        }
        true
    }
}
