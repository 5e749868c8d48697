//! The geode: shells about a few points, roughened by noise, with a crack in one side.

use worldloom_gamedata::NoiseParameters;
use worldloom_modern_terrain::legacy_noise;
use worldloom_noise::DoubleNoise;
use worldloom_noise::simd::Isa;

use crate::prelude::*;

/// No step of one block changes the geode's noise by more: two octaves of wavelength 16, with a gain of 5/6, each of
/// whose slopes is below 4.5 for each wavelength.
const NOISE_SLOPE: f64 = 2.0 * 1.02 * (5.0 / 6.0) * 4.5 / 16.0;

pub(crate) struct Geode {
    filling: States,
    inner: States,
    alternate_inner: States,
    middle: States,
    outer: States,
    crystals: Vec<State>,
    kept: StateSet,
    invalid: StateSet,
    most_invalid: i32,
    /// The sizes of the filling and of the inner, middle and outer layers.
    layers: [f64; 4],
    crack_chance: f64,
    crack_size: f64,
    crack_offset: i32,
    crystal_chance: f64,
    alternate_chance: f64,
    crystals_need_alternate: bool,
    wall_distance: Ints,
    point_count: Ints,
    point_offset: Ints,
    /// The least and the greatest offset from the origin that is looked at, on each axis.
    reach: [i32; 2],
    roughness: f64,
}

/// Points, each with a number that is added to its squared distance.
type Points = Vec<(BlockPos, i32)>;

/// The field whose levels are the geode's layers.
struct Closeness {
    points: Points,
    noise: DoubleNoise,
    roughness: f64,
    is_exact: bool,
    isa: Isa,
}

impl Closeness {
    fn inverse_root(&self, value: f64) -> f64 {
        if self.is_exact {
            return 1.0 / value.sqrt();
        }
        let guess = f64::from_bits(0x5FE6_EB50_C7B5_37AA - (value.to_bits() >> 1));
        guess * (1.5 - 0.5 * value * guess * guess)
    }

    fn wobble(&self, pos: BlockPos) -> f64 {
        self.noise.sample_with(self.isa, pos.x.into(), pos.y.into(), pos.z.into()) * self.roughness
    }

    fn sum(&self, points: &Points, pos: BlockPos, wobble: f64) -> f64 {
        let term =
            |&(point, offset): &(BlockPos, i32)| self.inverse_root((distance_squared(pos, point) + offset).into());
        points.iter().fold(0.0, |sum, point| sum + (term(point) + wobble))
    }

    /// No block within one step on each axis from `centre` has a greater sum.
    fn bound_near(&self, centre: BlockPos) -> f64 {
        let wobble = self.wobble(centre) + 3_f64.sqrt() * NOISE_SLOPE * self.roughness;
        let term = |&(point, offset): &(BlockPos, i32)| {
            let gaps = [centre.x - point.x, centre.y - point.y, centre.z - point.z].map(|gap| (gap.abs() - 1).max(0));
            1.0 / f64::from(gaps.iter().map(|gap| gap * gap).sum::<i32>() + offset).sqrt()
        };
        self.points.iter().map(|point| term(point) + wobble).sum()
    }
}

impl Geode {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let blocks = config.get("blocks")?;
        let layers = config.get("layers")?;
        let crack = config.get("crack")?;
        let ints = |name, [least, most]: [i32; 2], range| match config.optional(name) {
            Some(json) => Ints::read(&json, range),
            None => Ok(Ints::uniform(least, most)),
        };
        let size = |name, default| layers.optional(name).map_or(Ok(default), |it| it.within(0.01..=50.0));
        Ok(Self {
            filling: States::field(&blocks, "filling_provider", reader)?,
            inner: States::field(&blocks, "inner_layer_provider", reader)?,
            alternate_inner: States::field(&blocks, "alternate_inner_layer_provider", reader)?,
            middle: States::field(&blocks, "middle_layer_provider", reader)?,
            outer: States::field(&blocks, "outer_layer_provider", reader)?,
            crystals: blocks.get("inner_placements")?.some(|it| reader.state(it))?,
            kept: reader.blocks(&blocks.get("cannot_replace")?)?,
            invalid: reader.blocks(&blocks.get("invalid_blocks")?)?,
            most_invalid: config.whole("invalid_blocks_threshold", i32::MIN..=i32::MAX)?,
            layers: [
                size("filling", 1.7)?,
                size("inner_layer", 2.2)?,
                size("middle_layer", 3.2)?,
                size("outer_layer", 4.2)?,
            ],
            crack_chance: crack.double_or("generate_crack_chance", 1.0)?,
            crack_size: crack.double_or("base_crack_size", 2.0)?,
            crack_offset: crack.whole_or("crack_point_offset", 2, 0..=10)?,
            crystal_chance: config.double_or("use_potential_placements_chance", 0.35)?,
            alternate_chance: config.double_or("use_alternate_layer0_chance", 0.0)?,
            crystals_need_alternate: config.flag_or("placements_require_layer0_alternate", true)?,
            wall_distance: ints("outer_wall_distance", [4, 5], 1..=20)?,
            point_count: ints("distribution_points", [3, 4], 1..=20)?,
            point_offset: ints("point_offset", [1, 2], 0..=10)?,
            reach: [
                config.whole_or("min_gen_offset", -16, -64..=64)?,
                config.whole_or("max_gen_offset", 16, -64..=64)?,
            ],
            roughness: config.optional("noise_multiplier").map_or(Ok(0.05), |it| it.within(0.0..=1.0))?,
        })
    }

    /// The points about which the layers lie, unless too many are in air or water.
    fn points(&self, region: &Region, random: &mut FeatureRandom, origin: BlockPos, count: i32) -> Option<Points> {
        let mut invalid = 0;
        let point = |_| {
            let [x, y, z] = [(); 3].map(|()| self.wall_distance.draw(random));
            let point = origin.offset(x, y, z);
            let is_invalid = region.is_air(point) || self.invalid.contains(region.get(point));
            invalid += i32::from(is_invalid);
            (!is_invalid || invalid <= self.most_invalid).then(|| (point, self.point_offset.draw(random)))
        };
        (0..count).map(point).collect()
    }

    fn crack_points(&self, random: &mut FeatureRandom, origin: BlockPos, count: i32) -> Points {
        let far = 2 * count + 1;
        let [x, z] = *random.pick(&[[far, 0], [0, far], [far, far], [0, 0]]);
        [7, 5, 1].map(|y| (origin.offset(x, y, z), self.crack_offset)).into()
    }

    /// The blocks that may be close enough to reach `level`, in the game's order. Most cubes of 27 are ruled out at once.
    fn candidates(&self, field: &Closeness, origin: BlockPos, level: f64) -> Vec<BlockPos> {
        let [least, most] = self.reach;
        let min = origin.offset(least, least, least);
        let span = most - least;
        let mut blocks = Vec::new();
        for cube in between_corners(BlockPos::default(), BlockPos::new(span / 3, span / 3, span / 3)) {
            let centre = min.offset(3 * cube.x + 1, 3 * cube.y + 1, 3 * cube.z + 1);
            if matches!(field.isa, Isa::Scalar) || field.bound_near(centre) >= level {
                let is_within = |pos: &BlockPos| (pos.x - min.x).max(pos.y - min.y).max(pos.z - min.z) <= span;
                blocks.extend(around(centre, [1; 3]).filter(is_within));
            }
        }
        blocks.sort_unstable_by_key(|pos| (pos.z - min.z) << 16 | (pos.y - min.y) << 8 | (pos.x - min.x));
        blocks
    }

    fn open_crack(&self, region: &mut Region, pos: BlockPos) {
        region.set_unless(pos, AIR, &self.kept);
        for neighbour in Direction::ALL.map(|side| pos.step(side)) {
            region.schedule_fluid(neighbour, region.get(neighbour).fluid());
        }
    }

    fn grow_crystal(&self, region: &mut Region, random: &mut FeatureRandom, base: BlockPos) {
        let crystal = *random.pick(&self.crystals);
        let has_room = |state: State| state.is_air() || state.is(WATER) && state.is_full_water();
        if let Some(side) = Direction::ALL.into_iter().find(|&side| has_room(region.get(base.step(side)))) {
            let pos = base.step(side);
            let is_wet = region.get(pos).fluid().is_source();
            region.set_unless(pos, crystal.with_facing(side).with_flag(Property::Waterlogged, is_wet), &self.kept);
        }
    }
}

impl Feature for Geode {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let count = self.point_count.draw(random);
        let swell = f64::from(count) / f64::from(self.wall_distance.ends()[1]);
        let filling = 1.0 / self.layers[0].sqrt();
        let [inner, middle, outer] = [1, 2, 3].map(|layer| 1.0 / (self.layers[layer] + swell).sqrt());
        let crack = 1.0 / (self.crack_size + random.next_double() / 2.0 + if count > 3 { swell } else { 0.0 }).sqrt();
        let is_cracked = f64::from(random.next_float()) < self.crack_chance;
        let Some(points) = self.points(region, random, origin, count) else { return false };
        let cracks = is_cracked.then(|| self.crack_points(random, origin, count));
        let field = Closeness {
            points,
            noise: legacy_noise(region.seed(), &NoiseParameters { first_octave: -4, amplitudes: vec![1.0] }),
            roughness: self.roughness,
            is_exact: region.rules().exact_geodes,
            isa: region.setting.isa,
        };
        let mut crystal_bases = Vec::new();
        for pos in self.candidates(&field, origin, outer) {
            let wobble = field.wobble(pos);
            let closeness = field.sum(&field.points, pos, wobble);
            if closeness < outer {
                continue;
            }
            if closeness < filling && cracks.as_ref().is_some_and(|cracks| field.sum(cracks, pos, wobble) >= crack) {
                self.open_crack(region, pos);
                continue;
            }
            let is_inner = closeness < filling && closeness >= inner;
            let is_alternate = is_inner && f64::from(random.next_float()) < self.alternate_chance;
            let layer = match closeness {
                _ if is_alternate => &self.alternate_inner,
                _ if is_inner => &self.inner,
                _ if closeness >= filling => &self.filling,
                _ if closeness >= middle => &self.middle,
                _ => &self.outer,
            };
            region.set_unless(pos, layer.draw(region, random, pos), &self.kept);
            let may_bear = is_alternate || is_inner && !self.crystals_need_alternate;
            if may_bear && f64::from(random.next_float()) < self.crystal_chance {
                crystal_bases.push(pos);
            }
        }
        crystal_bases.into_iter().for_each(|base| self.grow_crystal(region, random, base));
        true
    }
}
