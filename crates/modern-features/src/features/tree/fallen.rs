//! A stump, and its log lying a little way off.

use super::decorators::{Decorator, decorate};
use super::sapling::Parts;
use crate::known_tags::replaceable_by_trees;
use crate::prelude::*;

pub(crate) struct FallenTree {
    trunk: States,
    length: Ints,
    stump_decorators: Vec<Decorator>,
    log_decorators: Vec<Decorator>,
    soft: StateSet,
}

impl FallenTree {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let decorators = |name| config.get(name)?.list(|it| Decorator::read(it, reader));
        Ok(Self {
            trunk: States::field(config, "trunk_provider", reader)?,
            length: Ints::field(config, "log_length", 0..=16)?,
            stump_decorators: decorators("stump_decorators")?,
            log_decorators: decorators("log_decorators")?,
            soft: replaceable_by_trees(reader)?,
        })
    }

    /// Puts logs, along `axis` if one is given, and gives them as the parts of a tree.
    fn put(&self, region: &mut Region, random: &mut FeatureRandom, logs: &[BlockPos], axis: Option<Axis>) -> Parts {
        let mut parts = Parts::new(region);
        for &pos in logs {
            let log = self.trunk.draw(region, random, pos);
            region.set(pos, axis.map_or(log, |axis| log.with_axis(axis)));
            region.post_process_above(pos);
            parts.logs.insert(pos);
        }
        parts
    }
}

impl Feature for FallenTree {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let stump = self.put(region, random, &[origin], None);
        decorate(&self.stump_decorators, region, random, &stump);

        let side = random.horizontal();
        let length = self.length.draw(random) - 2;
        let column = origin.steps(side, random.between(2, 3));
        let is_free = |pos: &BlockPos| self.soft.contains(region.get(*pos));
        let is_borne = |pos: &BlockPos| region.get(pos.below()).is_sturdy(Up);
        let mut heights = (-4..=1).rev().map(|y| column.steps(Up, y));
        let start = heights.find(|pos| is_free(pos) && is_borne(pos)).unwrap_or(column.steps(Down, 5));
        let logs: Vec<_> = (0..length).map(|step| start.steps(side, step)).collect();
        if logs.iter().all(is_free) && logs.windows(3).all(|three| three.iter().any(is_borne)) {
            let log = self.put(region, random, &logs, Some(side.axis()));
            decorate(&self.log_decorators, region, random, &log);
        }
        true
    }
}
