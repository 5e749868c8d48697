//! The trunk placers that grow branches: the large oak's, the mangrove's and the cherry's.

use std::f64::consts::PI;

use worldloom_noise::mth::floor;

use super::sapling::{Crown, Sapling};
use crate::prelude::*;

/// The blocks of a straight limb, both ends included.
fn limb(from: BlockPos, to: BlockPos) -> impl Iterator<Item = BlockPos> {
    let spans = [to.x - from.x, to.y - from.y, to.z - from.z];
    let length = spans.into_iter().map(i32::abs).fold(0, i32::max);
    let slopes = spans.map(|span| span as f32 / length.max(1) as f32);
    (0..=length).map(move |step| {
        let [x, y, z] = slopes.map(|slope| floor((0.5 + step as f32 * slope).into()));
        from.offset(x, y, z)
    })
}

fn is_clear(tree: &Sapling, from: BlockPos, to: BlockPos) -> bool {
    from == to || limb(from, to).all(|pos| tree.is_free(pos))
}

fn put_limb(tree: &mut Sapling, from: BlockPos, to: BlockPos) {
    for pos in limb(from, to) {
        let axis = match [(pos.x - from.x).abs(), (pos.z - from.z).abs()] {
            [0, 0] => Axis::Y,
            [x, z] if x >= z => Axis::X,
            _ => Axis::Z,
        };
        tree.put_log_along(pos, Some(axis));
    }
}

/// The radius of a large oak's outline at one level. `None` along its bare trunk.
fn outline(height: i32, level: i32) -> Option<f32> {
    let half = height as f32 / 2.0;
    let rise = half - level as f32;
    let radius = if rise.abs() >= half { 0.0 } else { (half * half - rise * rise).sqrt() * 0.5 };
    (level as f32 >= height as f32 * 0.3).then_some(radius)
}

/// The large oak: one cluster of leaves at each level, with a limb to each.
pub(super) fn fancy(tree: &mut Sapling, base: BlockPos, trunk_height: i32) -> Vec<Crown> {
    let height = trunk_height + 2;
    let trunk_top = base.steps(Up, floor(f64::from(height) * 0.618));
    tree.put_soil(base.below());
    // Each cluster, with the block of the trunk from which its limb starts.
    let mut clusters = vec![(base.steps(Up, height - 5), trunk_top)];
    for level in (0..=height - 5).rev() {
        let Some(radius) = outline(height, level) else { continue };
        let reach = f64::from(radius) * (f64::from(tree.random.next_float()) + 0.328);
        let angle = f64::from(tree.random.next_float() * 2.0) * PI;
        let cluster =
            base.offset(floor(reach * libm::sin(angle) + 0.5), level - 1, floor(reach * libm::cos(angle) + 0.5));
        let distance = f64::from(distance_squared(cluster.with_y(base.y), base)).sqrt();
        let joint = base.with_y((f64::from(cluster.y) - distance * 0.381).min(trunk_top.y.into()) as i32);
        if is_clear(tree, cluster, cluster.steps(Up, 5)) && is_clear(tree, joint, cluster) {
            clusters.push((cluster, joint));
        }
    }
    put_limb(tree, base, trunk_top);
    clusters.retain(|(_, joint)| f64::from(joint.y - base.y) >= f64::from(height) * 0.2);
    for &(cluster, joint) in clusters.iter().filter(|(cluster, joint)| cluster != joint) {
        put_limb(tree, joint, cluster);
    }
    clusters.into_iter().map(|(cluster, _)| Crown::at(cluster)).collect()
}

/// The mangrove: a straight trunk from which branches rise at a slant.
pub(super) struct Upward {
    branch_chance: f32,
    steps: Ints,
    length: Ints,
}

impl Upward {
    pub(super) fn read(json: &Json) -> Result<Self> {
        Ok(Self {
            branch_chance: json.float("place_branch_per_log_probability")?,
            steps: Ints::field(json, "extra_branch_steps", 1..=FAR)?,
            length: Ints::field(json, "extra_branch_length", 0..=FAR)?,
        })
    }

    pub(super) fn build(&self, tree: &mut Sapling, base: BlockPos, height: i32) -> Vec<Crown> {
        let mut crowns = Vec::new();
        for y in 0..height {
            let joint = base.steps(Up, y);
            if tree.put_log(joint) && y < height - 1 && tree.random.chance(self.branch_chance) {
                self.branch(tree, joint, height, &mut crowns);
            }
        }
        crowns.extend((height > 0).then_some(Crown::at(base.steps(Up, height))));
        crowns
    }

    fn branch(&self, tree: &mut Sapling, joint: BlockPos, height: i32, crowns: &mut Vec<Crown>) {
        let side = tree.random.horizontal();
        let start = (self.length.draw(tree.random) - self.length.draw(tree.random) - 1).max(0);
        let steps = self.steps.draw(tree.random);
        let mut end = joint.steps(Up, start);
        for rise in start.max(1)..height.min(start + steps) {
            let pos = end.step(side).with_y(joint.y + rise);
            end = if tree.put_log(pos) { pos.above() } else { pos };
            crowns.push(Crown::at(pos));
        }
        if end.y - joint.y > 1 {
            crowns.extend([end, end.steps(Down, 2)].map(Crown::at));
        }
    }
}

/// The cherry: one or two branches that run out level and then wander up.
pub(super) struct Cherry {
    count: Ints,
    reach: Ints,
    /// The least and the greatest offset of a branch's start from the top.
    start: [i32; 2],
    end: Ints,
}

impl Cherry {
    pub(super) fn read(json: &Json) -> Result<Self> {
        let start = json.get("branch_start_offset_from_top")?;
        let start = start.optional("value").unwrap_or(start);
        let least = start.whole("min_inclusive", -16..=-1)?;
        Ok(Self {
            count: Ints::field(json, "branch_count", 1..=3)?,
            reach: Ints::field(json, "branch_horizontal_length", 2..=16)?,
            start: [least, start.whole("max_inclusive", least + 1..=0)?],
            end: Ints::field(json, "branch_end_offset_from_top", -16..=16)?,
        })
    }

    pub(super) fn build(&self, tree: &mut Sapling, base: BlockPos, height: i32) -> Vec<Crown> {
        tree.put_soil(base.below());
        let [least, most] = self.start;
        let first = (height - 1 + tree.random.between(least, most)).max(0);
        let second = (height - 1 + tree.random.between(least, most - 1)).max(0);
        let second = second + i32::from(second >= first);
        let count = self.count.draw(tree.random);
        let trunk_height = match count {
            1 => first + 1,
            2 => first.max(second) + 1,
            _ => height,
        };
        (0..trunk_height).for_each(|y| _ = tree.put_log(base.steps(Up, y)));
        let mut crowns = Vec::from_iter((count == 3).then_some(Crown::at(base.steps(Up, trunk_height))));
        let side = tree.random.horizontal();
        for (y, side) in [(first, side), (second, side.opposite())].into_iter().take(count as usize) {
            crowns.push(self.branch(tree, base.steps(Up, y), side, base.y + height - 1, y < trunk_height - 1));
        }
        crowns
    }

    fn branch(&self, tree: &mut Sapling, joint: BlockPos, side: Direction, top: i32, is_under_trunk: bool) -> Crown {
        let end_y = top + self.end.draw(tree.random);
        let stretch = i32::from(is_under_trunk || end_y < joint.y);
        let end = joint.steps(side, self.reach.draw(tree.random) + stretch).with_y(end_y);
        let mut pos = joint;
        for _ in 0..=stretch {
            pos = pos.step(side);
            tree.put_log_along(pos, Some(side.axis()));
        }
        let upright = if end.y > pos.y { Up } else { Down };
        while pos != end {
            let climbs = tree.random.chance((end.y - pos.y).abs() as f32 / manhattan(pos, end) as f32);
            pos = pos.step(if climbs { upright } else { side });
            tree.put_log_along(pos, (!climbs).then_some(side.axis()));
        }
        Crown::at(end.above())
    }
}
