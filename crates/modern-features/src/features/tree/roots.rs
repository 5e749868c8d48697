//! The mangrove's roots, which arch out from under its trunk and down to the ground.

use super::sapling::Sapling;
use crate::prelude::*;

pub(super) struct Roots {
    pub(super) trunk_lift: Ints,
    roots: States,
    /// What lies on top of a root, and its chance.
    cover: Option<(States, f32)>,
    grows_through: StateSet,
    mud: StateSet,
    muddy_roots: States,
    width: i32,
    length: usize,
    skew_chance: f32,
}

/// One of the four roots, while it is traced.
struct Root {
    trunk: BlockPos,
    side: Direction,
    blocks: Vec<BlockPos>,
}

impl Roots {
    pub(super) fn read(json: &Json, reader: &Reader) -> Result<Self> {
        if json.kind()? != "mangrove_root_placer" {
            return Err(json.unknown("root placer"));
        }
        let cover = |it: Json| {
            Ok((States::field(&it, "above_root_provider", reader)?, it.float("above_root_placement_chance")?))
        };
        let placement = json.get("mangrove_root_placement")?;
        Ok(Self {
            trunk_lift: Ints::field(json, "trunk_offset_y", -FAR..=FAR)?,
            roots: States::field(json, "root_provider", reader)?,
            cover: json.optional("above_root_placement").map(cover).transpose()?,
            grows_through: reader.blocks(&placement.get("can_grow_through")?)?,
            mud: reader.blocks(&placement.get("muddy_roots_in")?)?,
            muddy_roots: States::field(&placement, "muddy_roots_provider", reader)?,
            width: placement.whole("max_root_width", 1..=12)?,
            length: placement.whole("max_root_length", 1..=64)? as usize,
            skew_chance: placement.float("random_skew_chance")?,
        })
    }

    fn fits(&self, tree: &Sapling, pos: BlockPos) -> bool {
        let state = tree.region.get(pos);
        tree.timber.soft.contains(state) || self.grows_through.contains(state)
    }

    /// Builds the roots under `trunk`, unless one would not reach the ground.
    pub(super) fn build(&self, tree: &mut Sapling, origin: BlockPos, trunk: BlockPos) -> bool {
        if !(origin.y..trunk.y).all(|y| self.fits(tree, origin.with_y(y))) {
            return false;
        }
        let mut all = vec![trunk.below()];
        for side in Direction::HORIZONTAL {
            let mut root = Root { trunk, side, blocks: Vec::new() };
            if !self.trace(tree, &mut root, trunk.step(side), 0) {
                return false;
            }
            all.extend(root.blocks);
            all.push(trunk.step(side));
        }
        all.into_iter().for_each(|pos| self.put(tree, pos));
        true
    }

    /// Adds to `root` the blocks that follow `pos`, which is `depth` steps from its start. Fails if it gets too long.
    fn trace(&self, tree: &mut Sapling, root: &mut Root, pos: BlockPos, depth: usize) -> bool {
        if depth == self.length || root.blocks.len() > self.length {
            return false;
        }
        let outward = pos.step(root.side);
        let distance = manhattan(pos, root.trunk);
        let is_skewed = distance <= self.width && tree.random.chance(self.skew_chance);
        let is_near = distance <= self.width - 3;
        let next = match (is_near, is_skewed) {
            (false, true) => [Some(pos.below()), Some(outward.below())],
            (true, false) if tree.random.next_bool() => [Some(outward), None],
            _ => [Some(pos.below()), None],
        };
        for next in next.into_iter().flatten() {
            if self.fits(tree, next) {
                root.blocks.push(next);
                if !self.trace(tree, root, next, depth + 1) {
                    return false;
                }
            }
        }
        true
    }

    fn put(&self, tree: &mut Sapling, pos: BlockPos) {
        if self.mud.contains(tree.region.get(pos)) {
            return put_soaked(tree, pos, &self.muddy_roots);
        }
        if !self.fits(tree, pos) {
            return;
        }
        put_soaked(tree, pos, &self.roots);
        if let Some((cover, chance)) = &self.cover
            && tree.random.chance(*chance)
            && tree.region.is_air(pos.above())
        {
            put_soaked(tree, pos.above(), cover);
        }
    }
}

fn put_soaked(tree: &mut Sapling, pos: BlockPos, states: &States) {
    let state = states.draw(tree.region, tree.random, pos);
    tree.parts.roots.insert(pos);
    tree.region.set(pos, tree.region.soaked(state, pos));
}
