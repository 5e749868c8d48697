//! Trees: a trunk placer, a foliage placer, perhaps roots, and decorators.

mod branches;
mod decorators;
mod fallen;
mod foliage;
mod roots;
mod sapling;
mod settle;
mod trunk;

use self::decorators::{Decorator, decorate};
pub(super) use self::fallen::FallenTree;
use self::foliage::Foliage;
use self::roots::Roots;
use self::sapling::{Parts, Sapling, Timber};
use self::trunk::Trunk;
use crate::known_tags::replaceable_by_trees;
use crate::prelude::*;

pub(super) struct Tree {
    timber: Timber,
    trunk: Trunk,
    foliage: Foliage,
    roots: Option<Roots>,
    room: Room,
    ignores_vines: bool,
    decorators: Vec<Decorator>,
}

/// The room that a tree needs about its trunk.
struct Room {
    /// The lower radius holds below this height.
    lower_end: i32,
    /// The upper radius holds from this far under the top.
    upper_start: Option<i32>,
    /// The lower, the middle and the upper radius.
    radii: [i32; 3],
    /// A tree that lacks room is cut short, down to this height.
    least_height: Option<i32>,
}

impl Room {
    fn read(json: &Json) -> Result<Self> {
        let radius = |name, default| json.whole_or(name, default, 0..=16);
        let upper = radius("upper_size", 1)?;
        let (middle, upper_start) = match json.kind()? {
            "two_layers_feature_size" => (upper, None),
            "three_layers_feature_size" => (radius("middle_size", 1)?, Some(json.whole_or("upper_limit", 1, 0..=80)?)),
            _ => return Err(json.unknown("feature size")),
        };
        Ok(Self {
            lower_end: json.whole_or("limit", 1, 0..=81)?,
            upper_start,
            radii: [radius("lower_size", 0)?, middle, upper],
            least_height: json.optional("min_clipped_height").map(|it| it.int(0..=80)).transpose()?,
        })
    }

    fn radius(&self, height: i32, y: i32) -> i32 {
        let is_upper = self.upper_start.is_some_and(|start| y >= height - start);
        self.radii[if y < self.lower_end { 0 } else { 1 + usize::from(is_upper) }]
    }
}

/// The block under the trunk. Before 26.1 the code decided where it goes.
fn read_soil(config: &Json, reader: &Reader) -> Result<States> {
    if config.optional("below_trunk_provider").is_some() {
        return States::field(config, "below_trunk_provider", reader);
    }
    let is_coded = config.optional("dirt_provider").is_some();
    let dirt = if is_coded { States::field(config, "dirt_provider", reader)? } else { States::One(DIRT.state()) };
    if config.flag("force_dirt")? {
        return Ok(dirt);
    }
    let replaced = match is_coded {
        true => reader.tag_named("dirt")?.complement().union(&StateSet::of_blocks([GRASS_BLOCK, MYCELIUM])),
        false => reader.tag_named("cannot_replace_below_tree_trunk")?.complement(),
    };
    Ok(dirt.only_where(Predicate::among(replaced)))
}

impl Tree {
    pub(super) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let trunk = Trunk::read(&config.get("trunk_placer")?, reader)?;
        let soft = replaceable_by_trees(reader)?;
        let timber = Timber {
            trunk: States::field(config, "trunk_provider", reader)?,
            leaves: States::field(config, "foliage_provider", reader)?,
            soil: read_soil(config, reader)?,
            passable: trunk.grows_through.as_ref().map_or_else(|| soft.clone(), |more| soft.union(more)),
            soft,
        };
        Ok(Self {
            timber,
            trunk,
            foliage: Foliage::read(&config.get("foliage_placer")?)?,
            roots: config.optional("root_placer").map(|it| Roots::read(&it, reader)).transpose()?,
            room: Room::read(&config.get("minimum_size")?)?,
            ignores_vines: config.flag("ignore_vines")?,
            decorators: config.get("decorators")?.list(|it| Decorator::read(it, reader))?,
        })
    }

    /// The height that the trunk has room for, up to `wanted`.
    fn free_height(&self, tree: &Sapling, base: BlockPos, wanted: i32) -> i32 {
        let is_free = |pos| tree.is_free(pos) && (self.ignores_vines || !tree.region.holds(pos, VINE));
        let is_blocked = |y: &i32| !square(self.room.radius(wanted, *y)).all(|(x, z)| is_free(base.offset(x, *y, z)));
        (0..wanted + 2).find(is_blocked).map_or(wanted, |y| y - 2)
    }

    fn grow(&self, tree: &mut Sapling, origin: BlockPos) -> bool {
        let wanted = self.trunk.draw_height(tree.random);
        let spread = self.foliage.draw_spread(tree.random, wanted);
        let base = origin.steps(Up, self.roots.as_ref().map_or(0, |roots| roots.trunk_lift.draw(tree.random)));
        let range = tree.region.range();
        if origin.y.min(base.y) <= range.min_y || origin.y.max(base.y) + wanted >= range.end_y() {
            return false;
        }
        let height = self.free_height(tree, base, wanted);
        if height < wanted && self.room.least_height.is_none_or(|least| height < least) {
            return false;
        }
        if self.roots.as_ref().is_some_and(|roots| !roots.build(tree, origin, base)) {
            return false;
        }
        for crown in self.trunk.build(tree, base, height) {
            self.foliage.build(tree, crown, spread);
        }
        !tree.parts.logs.is_empty() || !tree.parts.leaves.is_empty()
    }
}

impl Feature for Tree {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let mut tree = Sapling { parts: Parts::new(region), region, random, timber: &self.timber };
        if !self.grow(&mut tree, origin) {
            return false;
        }
        let parts = tree.parts;
        let decorations = decorate(&self.decorators, region, random, &parts);
        settle::settle(region, &parts, &decorations);
        true
    }
}
