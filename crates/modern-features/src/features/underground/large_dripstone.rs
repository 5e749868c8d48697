//! A large stalactite and its stalagmite, made of whole blocks and bent by a wind.

use std::f32::consts::{PI, TAU};

use worldloom_noise::mth::floor;

use super::gap::{Gap, is_air_or_water};
use super::speleothem::Mineral;
use crate::prelude::*;

pub(crate) struct Pair {
    mineral: Mineral,
    search_range: i32,
    radii: [i32; 2],
    /// The greatest radius, as a share of the cave's height.
    stoutness: f32,
    height_scale: Floats,
    stalactite_bluntness: Floats,
    stalagmite_bluntness: Floats,
    wind_speed: Floats,
    least_radius_for_wind: i32,
    least_bluntness_for_wind: f32,
}

struct Cone {
    root: BlockPos,
    direction: Direction,
    radius: i32,
    bluntness: f64,
    scale: f64,
}

/// A shift in x and z that grows with the distance from one height.
#[derive(Default)]
struct Wind {
    level: i32,
    speed: [f64; 2],
    most: i32,
}

impl Wind {
    fn shifted(&self, pos: BlockPos) -> BlockPos {
        let [x, z] = self.speed.map(|speed| floor(speed * f64::from(self.level - pos.y)).clamp(-self.most, self.most));
        pos.offset(x, 0, z)
    }
}

fn is_open(state: State) -> bool {
    is_air_or_water(state) || state.is(LAVA)
}

/// Whether the middle of a level circle, and some points on it, are all in rock.
fn is_embedded(region: &Region, centre: BlockPos, radius: i32) -> bool {
    let rules = region.rules();
    let radius = radius as f32;
    let angles = std::iter::successors(Some(0.0), |angle| Some(angle + 6.0 / radius)).take_while(|angle| *angle < TAU);
    let rim =
        angles.map(|angle| centre.offset((rules.cos(angle) * radius) as i32, 0, (rules.sin(angle) * radius) as i32));
    !std::iter::once(centre).chain(rim).any(|pos| is_open(region.get(pos)))
}

impl Cone {
    /// The cone's length at a distance from its axis, by the curve that real stalactites follow.
    fn length_at(&self, distance: f32) -> i32 {
        const EXTENT: f64 = 0.384;
        let radius = f64::from(self.radius);
        let along = f64::from(distance).max(self.bluntness) / radius * EXTENT;
        let curve = 0.75 * libm::pow(along, 4.0 / 3.0) - libm::pow(along, 2.0 / 3.0) - (1.0 / 3.0) * libm::log(along);
        ((self.scale * curve).max(0.0) / EXTENT * radius) as i32
    }

    /// Moves the root into the rock, and narrows the cone until it fits there.
    fn anchor(&mut self, region: &Region, wind: &Wind) -> bool {
        while self.radius > 1 {
            for depth in 0..self.length_at(0.0).min(10) {
                let root = self.root.steps(self.direction, -depth);
                if region.holds(root, LAVA) {
                    return false;
                }
                if is_embedded(region, wind.shifted(root), self.radius) {
                    self.root = root;
                    return true;
                }
            }
            self.radius /= 2;
        }
        false
    }

    fn build(&self, region: &mut Region, random: &mut FeatureRandom, wind: &Wind) {
        for (x, z) in square(self.radius) {
            let distance = ((x * x + z * z) as f32).sqrt();
            let mut length = if distance > self.radius as f32 { 0 } else { self.length_at(distance) };
            if length > 0 && f64::from(random.next_float()) < 0.2 {
                length = (length as f32 * (random.next_float() * (1.0 - 0.8) + 0.8)) as i32;
            }
            let start = self.root.offset(x, 0, z);
            if self.direction == Up {
                length = length.min(region.height(HeightmapKind::WorldSurfaceWg, start.x, start.z) - start.y);
            }
            let mut has_left_rock = false;
            for step in 0..length.min(FAR) {
                let pos = wind.shifted(start.steps(self.direction, step));
                if is_open(region.get(pos)) {
                    has_left_rock = true;
                    region.set(pos, DRIPSTONE_BLOCK);
                } else if has_left_rock && region.tags().base_stone.contains(region.get(pos)) {
                    break;
                }
            }
        }
    }
}

impl Pair {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        Ok(Self {
            mineral: Mineral::read(config, reader)?,
            search_range: config.whole_or("floor_to_ceiling_search_range", 30, 1..=512)?,
            radii: Ints::field(config, "column_radius", 1..=60)?.ends(),
            stoutness: config.float("max_column_radius_to_cave_height_ratio")?,
            height_scale: Floats::field(config, "height_scale")?,
            stalactite_bluntness: Floats::field(config, "stalactite_bluntness")?,
            stalagmite_bluntness: Floats::field(config, "stalagmite_bluntness")?,
            wind_speed: Floats::field(config, "wind_speed")?,
            least_radius_for_wind: config.whole("min_radius_for_wind", 0..=100)?,
            least_bluntness_for_wind: config.float("min_bluntness_for_wind")?,
        })
    }
}

impl Feature for Pair {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let gap =
            Gap::scan(region, origin, self.search_range, is_air_or_water, |it| self.mineral.bears(it) || it.is(LAVA));
        let Some(Gap { floor: Some(floor), ceiling: Some(ceiling) }) = gap else { return false };
        let height = ceiling - floor - 1;
        if height < 4 {
            return false;
        }
        let [least, most] = self.radii;
        let radius = random.between(least, ((height as f32 * self.stoutness) as i32).clamp(least, most));
        let cones = [(ceiling - 1, Down, &self.stalactite_bluntness), (floor + 1, Up, &self.stalagmite_bluntness)];
        let mut cones = cones.map(|(y, direction, bluntness)| Cone {
            root: origin.with_y(y),
            direction,
            radius,
            bluntness: bluntness.draw(random).into(),
            scale: self.height_scale.draw(random).into(),
        });
        let mut wind = Wind::default();
        if radius >= self.least_radius_for_wind
            && cones.iter().all(|it| it.bluntness >= self.least_bluntness_for_wind.into())
        {
            let speed = self.wind_speed.draw(random);
            let angle = random.next_float() * PI;
            let rules = region.rules();
            let most = if rules.bounded_wind { (16 - radius).max(0) } else { i32::MAX };
            wind = Wind {
                level: origin.y,
                speed: [rules.cos(angle), rules.sin(angle)].map(|it| (it * speed).into()),
                most,
            };
        }
        let are_anchored = cones.each_mut().map(|cone| cone.anchor(region, &wind));
        for (cone, _) in cones.iter().zip(are_anchored).filter(|(_, is_anchored)| *is_anchored) {
            cone.build(region, random, &wind);
        }
        true
    }
}
