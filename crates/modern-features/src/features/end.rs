//! The End's own features.

use std::f64::consts::PI;

use worldloom_model::{Entity, Tag, compound};
use worldloom_noise::JavaRandom;
use worldloom_noise::mth::floor;

use crate::behaviour::climbers::joins_chorus;
use crate::placement::WORLD_BORDER;
use crate::prelude::*;

/// A small island: disks that narrow downward.
pub(super) fn island(region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
    let mut radius = random.between(4, 6) as f32;
    let mut centre = origin;
    while radius > 0.5 {
        for (x, z) in
            square(radius.ceil() as i32).filter(|(x, z)| (x * x + z * z) as f32 <= (radius + 1.0) * (radius + 1.0))
        {
            region.set(centre.offset(x, 0, z), END_STONE);
        }
        radius -= random.next_int(2) as f32 + 0.5;
        centre = centre.below();
    }
    true
}

/// The obsidian on which a player arrives.
pub(super) fn platform(region: &mut Region, _: &mut FeatureRandom, origin: BlockPos) -> bool {
    for pos in between_corners(origin.offset(-2, -1, -2), origin.offset(2, 2, 2)) {
        region.set(pos, if pos.y < origin.y { OBSIDIAN } else { AIR });
    }
    true
}

pub(super) fn chorus_plant(region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
    let fits = region.is_air(origin) && region.tags().under_chorus_plant.contains(region.get(origin.below()));
    if fits {
        put_stalk(region, origin);
        grow_chorus(region, random, origin, origin, 0);
    }
    fits
}

fn put_stalk(region: &mut Region, pos: BlockPos) {
    let join = |stalk: State, side| {
        stalk.with_flag(Property::side(side), joins_chorus(region, side, region.get(pos.step(side))))
    };
    region.set(pos, Direction::ALL.into_iter().fold(CHORUS_PLANT.state(), join));
}

/// Grows a stalk up from `start`, and then either branches or a flower.
fn grow_chorus(region: &mut Region, random: &mut FeatureRandom, start: BlockPos, root: BlockPos, depth: i32) {
    let has_room =
        |region: &Region, pos: BlockPos, parent| pos.sides().into_iter().all(|it| it == parent || region.is_air(it));
    let first = i32::from(depth == 0);
    let mut top = start;
    for _ in 0..random.between(1, 4) + first {
        if !has_room(region, top.above(), top) {
            return;
        }
        put_stalk(region, top.above());
        put_stalk(region, top);
        top = top.above();
    }
    let mut has_branched = false;
    for _ in 0..if depth < 4 { random.next_int(4) + first } else { 0 } {
        let branch = top.step(random.horizontal());
        let is_near = (branch.x - root.x).abs() < 8 && (branch.z - root.z).abs() < 8;
        if is_near && region.is_air(branch) && region.is_air(branch.below()) && has_room(region, branch, top) {
            has_branched = true;
            put_stalk(region, branch);
            put_stalk(region, top);
            grow_chorus(region, random, branch, root, depth + 1);
        }
    }
    if !has_branched {
        region.set(top, CHORUS_FLOWER.state().with_number(Property::Age, 5));
    }
}

/// Stores a position among the tags of an entity or a block entity, under its old or its new name.
fn position_tag(region: &Region, [old_name, new_name]: [&str; 2], [x, y, z]: [i32; 3]) -> (String, Tag) {
    match region.rules().component_tags {
        true => (new_name.to_owned(), Tag::IntArray(vec![x, y, z])),
        false => (old_name.to_owned(), compound! { "X" => x, "Y" => y, "Z" => z }.into()),
    }
}

fn read_position(config: &Json, name: &str) -> Result<Option<[i32; 3]>> {
    config.optional(name).map(|it| it.triple(WORLD_BORDER)).transpose()
}

pub(super) struct Gateway {
    exit: Option<[i32; 3]>,
    is_exact: bool,
}

impl Gateway {
    pub(super) fn read(config: &Json) -> Result<Self> {
        Ok(Self { exit: read_position(config, "exit")?, is_exact: config.flag("exact")? })
    }
}

impl Feature for Gateway {
    fn place(&self, region: &mut Region, _: &mut FeatureRandom, origin: BlockPos) -> bool {
        for pos in around(origin, [1, 2, 1]) {
            let block = match ((pos.y - origin.y).abs(), manhattan(pos.with_y(origin.y), origin)) {
                (0, 0) => END_GATEWAY,
                (1, 0 | 1) | (2, 0) => BEDROCK,
                _ => AIR,
            };
            region.set(pos, block);
        }
        let exit = self.exit.map(|exit| position_tag(region, ["ExitPortal", "exit_portal"], exit));
        if let Some(tags) = region.block_entity(origin) {
            tags.insert("Age".to_owned(), 0_i64.into());
            tags.extend((self.is_exact && exit.is_some()).then(|| ("ExactTeleport".to_owned(), true.into())));
            tags.extend(exit);
        }
        true
    }
}

/// The obsidian towers around the dragon's fountain.
pub(super) struct Spikes {
    /// Empty for the ring of ten that the seed gives.
    listed: Vec<Tower>,
    is_invulnerable: bool,
    beam_target: Option<[i32; 3]>,
}

#[derive(Clone, Copy)]
struct Tower {
    /// The block in the middle that is first above the obsidian.
    top: BlockPos,
    radius: i32,
    is_caged: bool,
}

fn ring(seed: i64) -> Vec<Tower> {
    let mut random = JavaRandom::new(JavaRandom::new(seed).next_long() & 0xffff);
    let sizes: [i32; 10] = random.shuffled(std::array::from_fn(|size| size as i32));
    let tower = |(place, size): (i32, i32)| {
        let angle = 2.0 * (-PI + PI / 10.0 * f64::from(place));
        let top = BlockPos::new(floor(42.0 * libm::cos(angle)), 76 + 3 * size, floor(42.0 * libm::sin(angle)));
        Tower { top, radius: 2 + size / 3, is_caged: size == 1 || size == 2 }
    };
    (0..).zip(sizes).map(tower).collect()
}

impl Tower {
    fn read(json: &Json) -> Result<Self> {
        let place = |name| json.whole_or(name, 0, -WORLD_BORDER..=WORLD_BORDER);
        let top = BlockPos::new(place("centerX")?, json.whole_or("height", 0, -FAR..=FAR)?, place("centerZ")?);
        Ok(Self { top, radius: json.whole_or("radius", 0, 0..=64)?, is_caged: json.flag("guarded")? })
    }

    fn build(self, region: &mut Region) {
        let Self { top, radius, is_caged } = self;
        let bottom = top.with_y(region.range().min_y);
        for pos in between_corners(bottom.offset(-radius, 0, -radius), top.offset(radius, 10, radius)) {
            if pos.y < top.y && distance_squared(pos.with_y(top.y), top) <= radius * radius + 1 {
                region.set(pos, OBSIDIAN);
            } else if pos.y > 65 {
                region.set(pos, AIR);
            }
        }
        for (x, z) in square(2).filter(|_| is_caged) {
            for y in 0..=3 {
                let runs_south = x.abs() == 2 || y == 3;
                let runs_east = z.abs() == 2 || y == 3;
                let sides = [
                    (North, runs_south && z != -2),
                    (South, runs_south && z != 2),
                    (West, runs_east && x != -2),
                    (East, runs_east && x != 2),
                ];
                let bars = sides
                    .into_iter()
                    .fold(IRON_BARS.state(), |bars, (side, is_joined)| bars.with_flag(Property::side(side), is_joined));
                if runs_south || runs_east {
                    region.set(top.offset(x, y, z), bars);
                }
            }
        }
        region.set(top, BEDROCK);
        if region.rules().fire_on_spikes {
            region.set(top.above(), FIRE);
        }
    }
}

impl Spikes {
    pub(super) fn read(config: &Json) -> Result<Self> {
        Ok(Self {
            listed: config.get("spikes")?.list(Tower::read)?,
            is_invulnerable: config.flag("crystal_invulnerable")?,
            beam_target: read_position(config, "crystal_beam_target")?,
        })
    }
}

impl Feature for Spikes {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let towers = if self.listed.is_empty() { &ring(region.seed()) } else { &self.listed };
        for tower in towers.iter().filter(|tower| tower.top.chunk() == origin.chunk()) {
            tower.build(region);
            let mut crystal = Entity::standing_at("minecraft:end_crystal", tower.top.above());
            crystal.yaw = random.next_float() * 360.0;
            crystal.tags = compound! { "ShowBottom" => true, "Invulnerable" => self.is_invulnerable };
            crystal.tags.extend(self.beam_target.map(|it| position_tag(region, ["BeamTarget", "beam_target"], it)));
            region.add_entity(crystal);
        }
        true
    }
}
