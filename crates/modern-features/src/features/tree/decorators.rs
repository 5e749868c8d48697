//! The tree decorators: vines, fruit, nests and the ground about a tree.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use worldloom_model::{Tag, compound};

use super::sapling::Parts;
use crate::pos_set::PosSet;
use crate::prelude::*;
use crate::values::read_direction;

/// The sides on which a vine is tried, in order.
const VINE_SIDES: [Direction; 4] = [West, East, North, South];

pub(super) enum Decorator {
    TrunkVines,
    LeafVines(f32),
    Cocoa(f32),
    BeeNest(f32),
    CreakingHeart(f32),
    /// Turns the ground about the trunk into something else.
    Ground(States),
    OnLogs(Attachment),
    OnLeaves {
        attachment: Attachment,
        spacing: [i32; 3],
        room: i32,
    },
    Litter {
        states: States,
        tries: i32,
        radius: i32,
        height: i32,
    },
    PaleMoss {
        patch: Arc<dyn Feature>,
        ground: f32,
        trunk: f32,
        leaves: f32,
    },
}

pub(super) struct Attachment {
    states: States,
    sides: Vec<Direction>,
    chance: f32,
}

impl Decorator {
    pub(super) fn read(json: &Json, reader: &Reader) -> Result<Self> {
        let chance = || json.float("probability");
        let attachment = || {
            let sides = json.get("directions")?.some(read_direction)?;
            Ok(Attachment { states: States::field(json, "block_provider", reader)?, sides, chance: chance()? })
        };
        Ok(match json.kind()? {
            "trunk_vine" => Self::TrunkVines,
            "leave_vine" => Self::LeafVines(chance()?),
            "cocoa" => Self::Cocoa(chance()?),
            "beehive" => Self::BeeNest(chance()?),
            "creaking_heart" => Self::CreakingHeart(chance()?),
            "alter_ground" if reader.rules.support_tags => Self::Ground(States::field(json, "provider", reader)?),
            "alter_ground" => Self::Ground(
                States::field(json, "provider", reader)?.only_where(Predicate::among(reader.tag_named("dirt")?)),
            ),
            "attached_to_logs" => Self::OnLogs(attachment()?),
            "attached_to_leaves" => {
                let level = json.whole("exclusion_radius_xz", 0..=16)?;
                let spacing = [level, json.whole("exclusion_radius_y", 0..=16)?, level];
                Self::OnLeaves {
                    attachment: attachment()?,
                    spacing,
                    room: json.whole("required_empty_blocks", 1..=16)?,
                }
            }
            "place_on_ground" => Self::Litter {
                states: States::field(json, "block_state_provider", reader)?,
                tries: json.whole_or("tries", 128, 1..=FAR * 16)?,
                radius: json.whole_or("radius", 2, 0..=64)?,
                height: json.whole_or("height", 1, 0..=64)?,
            },
            "pale_moss" => Self::PaleMoss {
                patch: reader.configured_named(&"pale_moss_patch".into(), json)?,
                ground: json.float("ground_probability")?,
                trunk: json.float("trunk_probability")?,
                leaves: json.float("leaves_probability")?,
            },
            _ => return Err(json.unknown("tree decorator")),
        })
    }
}

/// Runs decorators on a finished tree, and gives the positions that they set.
pub(super) fn decorate(
    decorators: &[Decorator],
    region: &mut Region,
    random: &mut FeatureRandom,
    parts: &Parts,
) -> Vec<BlockPos> {
    if decorators.is_empty() {
        return Vec::new();
    }
    let mut tree = Dressing { region, random, parts, logs: from_the_bottom(&parts.logs), added: Vec::new() };
    for decorator in decorators {
        match decorator {
            Decorator::TrunkVines => tree.trunk_vines(),
            Decorator::LeafVines(chance) => tree.leaf_vines(*chance),
            Decorator::OnLogs(attachment) => tree.attach_to_logs(attachment),
            Decorator::OnLeaves { attachment, spacing, room } => tree.attach_to_leaves(attachment, *spacing, *room),
            Decorator::Ground(states) => tree.alter_ground(states),
            Decorator::Litter { states, tries, radius, height } => tree.litter(states, *tries, *radius, *height),
            _ if tree.logs.is_empty() => {}
            Decorator::Cocoa(chance) => tree.cocoa(*chance),
            Decorator::BeeNest(chance) => tree.bee_nest(*chance),
            Decorator::CreakingHeart(chance) => tree.creaking_heart(*chance),
            Decorator::PaleMoss { patch, ground, trunk, leaves } => {
                tree.pale_moss(&**patch, [*ground, *trunk, *leaves])
            }
        }
    }
    tree.added
}

/// The positions by height, and at each height in the set's own order.
fn from_the_bottom(set: &PosSet) -> Vec<BlockPos> {
    let mut positions = set.walk();
    positions.sort_by_key(|pos| pos.y);
    positions
}

struct Dressing<'a, 'b> {
    region: &'a mut Region<'b>,
    random: &'a mut FeatureRandom,
    parts: &'a Parts,
    /// From the bottom.
    logs: Vec<BlockPos>,
    added: Vec<BlockPos>,
}

impl Dressing<'_, '_> {
    fn put(&mut self, pos: BlockPos, state: State) {
        self.added.push(pos);
        self.region.set(pos, state);
    }

    fn put_drawn(&mut self, pos: BlockPos, states: &States) {
        let state = states.draw(self.region, self.random, pos);
        self.put(pos, state);
    }

    fn shuffled(&mut self, mut positions: Vec<BlockPos>) -> Vec<BlockPos> {
        self.random.shuffle(&mut positions);
        positions
    }

    /// Hangs a vine on one side of `host`, down through air for at most `length` blocks.
    fn hang_vine(&mut self, host: BlockPos, side: Direction, length: i32) {
        for pos in (0..length).map(|drop| host.step(side).steps(Down, drop)) {
            if !self.region.is_air(pos) {
                return;
            }
            self.put(pos, VINE.state().with_flag(Property::side(side.opposite()), true));
        }
    }

    fn trunk_vines(&mut self) {
        for log in self.logs.clone() {
            for side in VINE_SIDES {
                if !self.random.one_in(3) {
                    self.hang_vine(log, side, 1);
                }
            }
        }
    }

    fn leaf_vines(&mut self, chance: f32) {
        for leaf in from_the_bottom(&self.parts.leaves) {
            for side in VINE_SIDES {
                if self.random.chance(chance) {
                    self.hang_vine(leaf, side, 5);
                }
            }
        }
    }

    fn cocoa(&mut self, chance: f32) {
        if !self.random.chance(chance) {
            return;
        }
        let bottom = self.logs[0].y;
        for log in self.logs.clone().into_iter().take_while(|log| log.y - bottom <= 2) {
            for facing in Direction::HORIZONTAL {
                let pos = log.step(facing.opposite());
                if self.random.next_float() <= 0.25 && self.region.is_air(pos) {
                    let age = self.random.next_int(3);
                    self.put(pos, COCOA.state().with_number(Property::Age, age).with_facing(facing));
                }
            }
        }
    }

    fn bee_nest(&mut self, chance: f32) {
        if !self.random.chance(chance) {
            return;
        }
        let above_base = self.logs[0].y + 1;
        let y = match self.parts.leaves.added().map(|leaf| leaf.y).min() {
            Some(lowest_leaf) => above_base.max(lowest_leaf - 1),
            None => (above_base + self.random.next_int(3)).min(self.logs[self.logs.len() - 1].y),
        };
        let sites =
            self.logs.iter().filter(|log| log.y == y).flat_map(|log| [East, South, West].map(|side| log.step(side)));
        let mut sites: Vec<_> = sites.collect();
        // Older releases shuffle with an RNG that the seed does not fix, so any order is one that they could take.
        if self.region.rules().seeded_nests {
            self.random.shuffle(&mut sites);
        }
        let Some(&pos) = sites.iter().find(|&&pos| self.region.is_air(pos) && self.region.is_air(pos.step(South)))
        else {
            return;
        };
        self.put(pos, BEE_NEST.state().with_facing(South));
        let [list, entity, ticks, least_ticks] = match self.region.rules().component_tags {
            true => ["bees", "entity_data", "ticks_in_hive", "min_ticks_in_hive"],
            false => ["Bees", "EntityData", "TicksInHive", "MinOccupationTicks"],
        };
        let Some(nest) = self.region.block_entity(pos) else { return };
        let count = self.random.between(2, 3);
        let bee = |_| {
            let bee = compound! { "id" => "minecraft:bee" };
            Tag::from(compound! { entity => bee, ticks => self.random.next_int(599), least_ticks => 600 })
        };
        nest.insert(list.to_owned(), Tag::List((0..count).map(bee).collect()));
    }

    fn creaking_heart(&mut self, chance: f32) {
        if !self.random.chance(chance) {
            return;
        }
        let logs = self.shuffled(self.logs.clone());
        let is_log = |pos: &BlockPos| self.region.tags().logs.contains(self.region.get(*pos));
        if let Some(pos) = logs.into_iter().find(|pos| pos.neighbours().iter().all(is_log)) {
            self.put(
                pos,
                CREAKING_HEART.state().with(Property::CreakingHeartState, "dormant").with_flag(Property::Natural, true),
            );
        }
    }

    fn attach_to_logs(&mut self, attachment: &Attachment) {
        for log in self.shuffled(self.logs.clone()) {
            let pos = log.step(*self.random.pick(&attachment.sides));
            if self.random.next_float() <= attachment.chance && self.region.is_air(pos) {
                self.put_drawn(pos, &attachment.states);
            }
        }
    }

    fn attach_to_leaves(&mut self, attachment: &Attachment, spacing: [i32; 3], room: i32) {
        let mut crowded = FxHashSet::default();
        for leaf in self.shuffled(from_the_bottom(&self.parts.leaves)) {
            let side = *self.random.pick(&attachment.sides);
            let pos = leaf.step(side);
            let has_room = |region: &Region| (1..=room).all(|step| region.is_air(leaf.steps(side, step)));
            if !crowded.contains(&pos) && self.random.chance(attachment.chance) && has_room(self.region) {
                crowded.extend(around(pos, spacing));
                self.put_drawn(pos, &attachment.states);
            }
        }
    }

    /// The lowest blocks of the trunk and the roots.
    fn footing(&self) -> Vec<BlockPos> {
        let roots = from_the_bottom(&self.parts.roots);
        let Some(lowest) = roots.first().or(self.logs.first()).map(|pos| pos.y) else { return Vec::new() };
        let logs = if self.logs.first().is_some_and(|log| log.y == lowest) { &self.logs[..] } else { &[] };
        logs.iter().chain(&roots).copied().filter(|pos| pos.y == lowest).collect()
    }

    fn alter_ground(&mut self, states: &States) {
        for foot in self.footing() {
            for (x, z) in [(-1, -1), (2, -1), (-1, 2), (2, 2)] {
                self.alter_disk(foot.offset(x, 0, z), states);
            }
            for _ in 0..5 {
                let cell = self.random.next_int(64);
                let [x, z] = [cell % 8, cell / 8];
                if x == 0 || x == 7 || z == 0 || z == 7 {
                    self.alter_disk(foot.offset(x - 3, 0, z - 3), states);
                }
            }
        }
    }

    fn alter_disk(&mut self, centre: BlockPos, states: &States) {
        for (x, z) in square(2).filter(|(x, z)| x.abs() != 2 || z.abs() != 2) {
            for y in (-3..=2).rev() {
                let pos = centre.offset(x, y, z);
                if let Some(state) = states.offer(self.region, self.random, pos) {
                    self.put(pos, state);
                    break;
                }
                if y < 0 && !self.region.is_air(pos) {
                    break;
                }
            }
        }
    }

    fn litter(&mut self, states: &States, tries: i32, radius: i32, height: i32) {
        let Some(bounds) = bounds_of(self.footing()) else { return };
        let min = bounds.min.offset(-radius, -height, -radius);
        let max = bounds.max.offset(radius, height, radius);
        for _ in 0..tries {
            let [x, y, z] =
                [(min.x, max.x), (min.y, max.y), (min.z, max.z)].map(|(least, most)| self.random.between(least, most));
            let pos = BlockPos::new(x, y + 1, z);
            if self.region.height(HeightmapKind::MotionBlockingNoLeaves, x, z) <= pos.y
                && self.region.get(pos.below()).is_opaque()
                && (self.region.is_air(pos) || self.region.holds(pos, VINE))
            {
                self.put_drawn(pos, states);
            }
        }
    }

    fn pale_moss(&mut self, patch: &dyn Feature, [ground, trunk, leaves]: [f32; 3]) {
        let foot = self.shuffled(self.logs.clone()).into_iter().min_by_key(|log| log.y);
        if let Some(foot) = foot.filter(|_| self.random.chance(ground)).filter(|foot| self.region.reaches(*foot)) {
            patch.place(self.region, self.random, foot.above());
        }
        for (hosts, chance) in [(self.logs.clone(), trunk), (from_the_bottom(&self.parts.leaves), leaves)] {
            for host in hosts {
                if self.random.chance(chance) && self.region.is_air(host.below()) {
                    self.hang_moss(host.below());
                }
            }
        }
    }

    fn hang_moss(&mut self, mut pos: BlockPos) {
        while self.region.is_air(pos.below()) && !self.random.chance(0.5) {
            self.put(pos, PALE_HANGING_MOSS.state().with_flag(Property::Tip, false));
            pos = pos.below();
        }
        self.put(pos, PALE_HANGING_MOSS.state());
    }
}
