//! One tree while it grows: what it is made of, and the blocks that it has put.

use crate::pos_set::PosSet;
use crate::prelude::*;

/// The blocks of one kind of tree.
pub(super) struct Timber {
    pub(super) trunk: States,
    pub(super) leaves: States,
    /// The block under the trunk, which may offer none.
    pub(super) soil: States,
    /// The blocks that leaves replace.
    pub(super) soft: StateSet,
    /// The blocks that the trunk replaces.
    pub(super) passable: StateSet,
}

/// The point about which one cluster of leaves grows.
#[derive(Clone, Copy)]
pub(super) struct Crown {
    pub(super) pos: BlockPos,
    pub(super) extra_radius: i32,
    /// Whether it sits on a trunk of two by two.
    pub(super) is_wide: bool,
}

impl Crown {
    pub(super) fn at(pos: BlockPos) -> Self {
        Self { pos, extra_radius: 0, is_wide: false }
    }
}

/// The positions that a tree has set, by their part in it.
pub(super) struct Parts {
    pub(super) roots: PosSet,
    /// The soil under the trunk is among these.
    pub(super) logs: PosSet,
    pub(super) leaves: PosSet,
}

pub(super) struct Sapling<'a, 'b> {
    pub(super) region: &'a mut Region<'b>,
    pub(super) random: &'a mut FeatureRandom,
    pub(super) timber: &'a Timber,
    pub(super) parts: Parts,
}

impl Parts {
    pub(super) fn new(region: &Region) -> Self {
        let set = || PosSet::new(region.setting.set_order);
        Self { roots: set(), logs: set(), leaves: set() }
    }
}

impl Sapling<'_, '_> {
    /// Whether a trunk has room at `pos`, where it may also meet another tree's.
    #[inline]
    pub(super) fn is_free(&self, pos: BlockPos) -> bool {
        let state = self.region.get(pos);
        self.timber.passable.contains(state) || self.region.tags().logs.contains(state)
    }

    pub(super) fn put_soil(&mut self, pos: BlockPos) {
        if let Some(soil) = self.timber.soil.offer(self.region, self.random, pos) {
            self.parts.logs.insert(pos);
            self.region.set(pos, soil);
        }
    }

    pub(super) fn put_log(&mut self, pos: BlockPos) -> bool {
        self.put_log_along(pos, None)
    }

    pub(super) fn put_log_along(&mut self, pos: BlockPos, axis: Option<Axis>) -> bool {
        let fits = self.timber.passable.contains(self.region.get(pos));
        if fits {
            let log = self.timber.trunk.draw(self.region, self.random, pos);
            self.parts.logs.insert(pos);
            self.region.set(pos, axis.map_or(log, |axis| log.with_axis(axis)));
        }
        fits
    }

    pub(super) fn put_leaves(&mut self, pos: BlockPos) -> bool {
        let old = self.region.get(pos);
        let is_spared = || old.family() == Family::Leaves && old.flag(Property::Persistent);
        if !self.timber.soft.contains(old) || self.region.rules().spare_persistent_leaves && is_spared() {
            return false;
        }
        let leaves = self.timber.leaves.draw(self.region, self.random, pos);
        let is_wet = old.fluid() == Fluid::Water;
        let is_changed = is_wet != (leaves.fluid() == Fluid::Water);
        self.parts.leaves.insert(pos);
        self.region.set(pos, if is_changed { leaves.with_flag(Property::Waterlogged, is_wet) } else { leaves });
        true
    }
}
