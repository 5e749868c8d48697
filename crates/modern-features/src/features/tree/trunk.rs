//! The trunk placers.

use std::f32::consts::TAU;

use super::branches;
use super::sapling::{Crown, Sapling};
use crate::prelude::*;

/// The four columns of a wide trunk, in the order in which they are set.
const WIDE_SOIL: [(i32, i32); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

pub(super) struct Trunk {
    base_height: i32,
    /// The height gains a draw up to each of these.
    extra_heights: [i32; 2],
    form: Form,
    /// The blocks that this trunk replaces, beyond those that any does.
    pub(super) grows_through: Option<StateSet>,
}

enum Form {
    Straight,
    Forking,
    Giant,
    MegaJungle,
    DarkOak,
    Fancy,
    Bending { leafy_from: i32, bend: Ints },
    Mangrove(branches::Upward),
    Cherry(branches::Cherry),
}

impl Trunk {
    pub(super) fn read(json: &Json, reader: &Reader) -> Result<Self> {
        let form = match json.kind()? {
            "straight_trunk_placer" => Form::Straight,
            "forking_trunk_placer" => Form::Forking,
            "giant_trunk_placer" => Form::Giant,
            "mega_jungle_trunk_placer" => Form::MegaJungle,
            "dark_oak_trunk_placer" => Form::DarkOak,
            "fancy_trunk_placer" => Form::Fancy,
            "bending_trunk_placer" => Form::Bending {
                leafy_from: json.whole_or("min_height_for_leaves", 1, 1..=i32::MAX)?,
                bend: Ints::field(json, "bend_length", 1..=64)?,
            },
            "upwards_branching_trunk_placer" => Form::Mangrove(branches::Upward::read(json)?),
            "cherry_trunk_placer" => Form::Cherry(branches::Cherry::read(json)?),
            _ => return Err(json.unknown("trunk placer")),
        };
        let is_mangrove = matches!(form, Form::Mangrove(_));
        Ok(Self {
            base_height: json.whole("base_height", 0..=32)?,
            extra_heights: [json.whole("height_rand_a", 0..=24)?, json.whole("height_rand_b", 0..=24)?],
            form,
            grows_through: is_mangrove.then(|| reader.blocks(&json.get("can_grow_through")?)).transpose()?,
        })
    }

    pub(super) fn draw_height(&self, random: &mut FeatureRandom) -> i32 {
        self.base_height + random.between(0, self.extra_heights[0]) + random.between(0, self.extra_heights[1])
    }

    /// Builds the trunk, and gives the points at which leaves grow.
    pub(super) fn build(&self, tree: &mut Sapling, base: BlockPos, height: i32) -> Vec<Crown> {
        match &self.form {
            Form::Straight => {
                tree.put_soil(base.below());
                (0..height).for_each(|y| _ = tree.put_log(base.steps(Up, y)));
                vec![Crown::at(base.steps(Up, height))]
            }
            Form::Forking => forking(tree, base, height),
            Form::Giant => giant(tree, base, height),
            Form::MegaJungle => mega_jungle(tree, base, height),
            Form::DarkOak => dark_oak(tree, base, height),
            Form::Fancy => branches::fancy(tree, base, height),
            Form::Bending { leafy_from, bend } => bending(tree, base, height, *leafy_from, bend),
            Form::Mangrove(upward) => upward.build(tree, base, height),
            Form::Cherry(cherry) => cherry.build(tree, base, height),
        }
    }
}

/// The acacia: a trunk that leans near its top, and often a second that leans another way.
fn forking(tree: &mut Sapling, base: BlockPos, height: i32) -> Vec<Crown> {
    tree.put_soil(base.below());
    let lean = tree.random.horizontal();
    let bend = height - tree.random.next_int(4) - 1;
    let mut leaning = 3 - tree.random.next_int(3);
    let mut column = base;
    let mut top = None;
    for y in 0..height {
        if y >= bend && leaning > 0 {
            column = column.step(lean);
            leaning -= 1;
        }
        if tree.put_log(column.steps(Up, y)) {
            top = Some(y + 1);
        }
    }
    let mut crowns = Vec::from_iter(top.map(|y| Crown { extra_radius: 1, ..Crown::at(column.steps(Up, y)) }));

    let second_lean = tree.random.horizontal();
    if second_lean != lean {
        let fork = bend - tree.random.next_int(2) - 1;
        let length = tree.random.between(1, 3);
        let mut column = base;
        let mut top = None;
        for y in fork.max(1)..height.min(fork + length) {
            column = column.step(second_lean);
            if tree.put_log(column.steps(Up, y)) {
                top = Some(y + 1);
            }
        }
        crowns.extend(top.map(|y| Crown::at(column.steps(Up, y))));
    }
    crowns
}

fn giant(tree: &mut Sapling, base: BlockPos, height: i32) -> Vec<Crown> {
    WIDE_SOIL.into_iter().for_each(|(x, z)| tree.put_soil(base.offset(x, -1, z)));
    for y in 0..height {
        let columns = if y < height - 1 { &[(0, 0), (1, 0), (1, 1), (0, 1)][..] } else { &[(0, 0)] };
        columns.iter().for_each(|&(x, z)| _ = tree.put_log(base.offset(x, y, z)));
    }
    vec![Crown { is_wide: true, ..Crown::at(base.steps(Up, height)) }]
}

fn mega_jungle(tree: &mut Sapling, base: BlockPos, height: i32) -> Vec<Crown> {
    let rules = tree.region.rules();
    let mut crowns = giant(tree, base, height);
    let mut y = height - 2 - tree.random.next_int(4);
    while y > height / 2 {
        let angle = tree.random.next_float() * TAU;
        let column = |reach: i32| {
            let [x, z] = [rules.cos(angle), rules.sin(angle)].map(|share| (1.5 + share * reach as f32) as i32);
            base.offset(x, y, z)
        };
        (0..5).for_each(|reach| _ = tree.put_log(column(reach).steps(Up, reach / 2 - 3)));
        crowns.push(Crown { extra_radius: -2, ..Crown::at(column(4)) });
        y -= tree.random.between(2, 5);
    }
    crowns
}

fn dark_oak(tree: &mut Sapling, base: BlockPos, height: i32) -> Vec<Crown> {
    WIDE_SOIL.into_iter().for_each(|(x, z)| tree.put_soil(base.offset(x, -1, z)));
    let lean = tree.random.horizontal();
    let bend = height - tree.random.next_int(4);
    let mut leaning = 2 - tree.random.next_int(3);
    let mut column = base;
    for y in 0..height {
        if y >= bend && leaning > 0 {
            column = column.step(lean);
            leaning -= 1;
        }
        let corner = tree.region.get(column.steps(Up, y));
        if corner.is_air() || tree.region.tags().leaves.contains(corner) {
            WIDE_SOIL.into_iter().for_each(|(x, z)| _ = tree.put_log(column.offset(x, y, z)));
        }
    }
    let top = height - 1;
    let mut crowns = vec![Crown { is_wide: true, ..Crown::at(column.steps(Up, top)) }];
    for x in -1..=2 {
        for z in -1..=2 {
            if !WIDE_SOIL.contains(&(x, z)) && tree.random.one_in(3) {
                (1..=tree.random.between(2, 4)).for_each(|drop| _ = tree.put_log(base.offset(x, top - drop, z)));
                crowns.push(Crown::at(base.offset(x, top, z)));
            }
        }
    }
    crowns
}

/// The azalea: a trunk that turns at its top and runs on level, with leaves all along.
fn bending(tree: &mut Sapling, base: BlockPos, height: i32, leafy_from: i32, bend: &Ints) -> Vec<Crown> {
    let lean = tree.random.horizontal();
    tree.put_soil(base.below());
    let mut crowns = Vec::new();
    let mut pos = base;
    for y in 0..height {
        if y + 2 >= height + tree.random.next_int(2) {
            pos = pos.step(lean);
        }
        tree.put_log(pos);
        crowns.extend((y >= leafy_from).then_some(Crown::at(pos)));
        pos = pos.above();
    }
    for pos in (0..=bend.draw(tree.random)).map(|step| pos.steps(lean, step)) {
        tree.put_log(pos);
        crowns.push(Crown::at(pos));
    }
    crowns
}
