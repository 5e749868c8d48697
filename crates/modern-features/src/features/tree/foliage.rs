//! The foliage placers. Most stack square layers of leaves, and differ in the layers' radii and in the blocks left out.

use super::sapling::{Crown, Sapling};
use crate::prelude::*;

pub(super) struct Foliage {
    radius: Ints,
    offset: Ints,
    height: Ints,
    form: Form,
}

#[derive(Clone, Copy)]
enum Form {
    Blob,
    Bush,
    Fancy,
    Spruce,
    Pine,
    Acacia,
    Jungle,
    MegaPine,
    DarkOak,
    Scattered { tries: i32 },
    Cherry(CherryChances),
}

#[derive(Clone, Copy)]
struct CherryChances {
    bottom_hole: f32,
    corner_hole: f32,
    /// Of a leaf that hangs under the rim, and of a second under that.
    hanging: [f32; 2],
}

/// The size of all the clusters of one tree.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    height: i32,
    radius: i32,
}

impl Foliage {
    pub(super) fn read(json: &Json) -> Result<Self> {
        let ints = |name, range| Ints::field(json, name, range);
        let (form, height) = match json.kind()? {
            "blob_foliage_placer" => (Form::Blob, ints("height", 0..=16)?),
            "bush_foliage_placer" => (Form::Bush, ints("height", 0..=16)?),
            "fancy_foliage_placer" => (Form::Fancy, ints("height", 0..=16)?),
            "jungle_foliage_placer" => (Form::Jungle, ints("height", 0..=16)?),
            "spruce_foliage_placer" => (Form::Spruce, ints("trunk_height", 0..=24)?),
            "pine_foliage_placer" => (Form::Pine, ints("height", 0..=24)?),
            "mega_pine_foliage_placer" => (Form::MegaPine, ints("crown_height", 0..=24)?),
            "acacia_foliage_placer" => (Form::Acacia, Ints::constant(0)),
            "dark_oak_foliage_placer" => (Form::DarkOak, Ints::constant(4)),
            "random_spread_foliage_placer" => (
                Form::Scattered { tries: json.whole("leaf_placement_attempts", 0..=256)? },
                ints("foliage_height", 1..=512)?,
            ),
            "cherry_foliage_placer" => {
                let chances = CherryChances {
                    bottom_hole: json.float("wide_bottom_layer_hole_chance")?,
                    corner_hole: json.float("corner_hole_chance")?,
                    hanging: [json.float("hanging_leaves_chance")?, json.float("hanging_leaves_extension_chance")?],
                };
                (Form::Cherry(chances), ints("height", 4..=16)?)
            }
            _ => return Err(json.unknown("foliage placer")),
        };
        Ok(Self { radius: ints("radius", 0..=16)?, offset: ints("offset", 0..=16)?, height, form })
    }

    pub(super) fn draw_spread(&self, random: &mut FeatureRandom, tree_height: i32) -> Spread {
        let drawn = self.height.draw(random);
        // A spruce draws the height of its bare trunk.
        let height = if matches!(self.form, Form::Spruce) { (tree_height - drawn).max(4) } else { drawn };
        let mut radius = self.radius.draw(random);
        if matches!(self.form, Form::Pine) {
            radius += random.next_int((tree_height - height + 1).max(1));
        }
        Spread { height, radius }
    }

    /// Grows one cluster of leaves.
    pub(super) fn build(&self, tree: &mut Sapling, crown: Crown, Spread { height, radius }: Spread) {
        let offset = self.offset.draw(tree.random);
        let full = radius + crown.extra_radius;
        let downward = |height: i32| (offset - height..=offset).rev();
        let mut cluster = Cluster { tree, form: self.form, centre: crown.pos, is_wide: crown.is_wide };
        match self.form {
            Form::Blob => downward(height).for_each(|y| cluster.layer(y, (full - 1 - y / 2).max(0))),
            Form::Bush => downward(height).for_each(|y| cluster.layer(y, full - 1 - y)),
            Form::Fancy => {
                downward(height).for_each(|y| cluster.layer(y, radius + i32::from(y != offset && y != offset - height)))
            }
            Form::Jungle => {
                let height = if crown.is_wide { height } else { cluster.tree.random.between(1, 2) };
                downward(height).for_each(|y| cluster.layer(y, full + 1 - y));
            }
            Form::Spruce => cluster.spruce(downward(height + offset), full),
            Form::Pine => {
                let mut radius = 0;
                for y in downward(height) {
                    cluster.layer(y, radius);
                    radius += if radius >= 1 && y == offset - height + 1 { -1 } else { i32::from(radius < full) };
                }
            }
            Form::MegaPine => {
                let mut last = 0;
                for y in downward(height).rev() {
                    let radius = full + (-y as f32 / height.max(1) as f32 * 3.5).floor() as i32;
                    let is_jagged = y < 0 && radius == last && (crown.pos.y + y) & 1 == 0;
                    cluster.layer(y, radius + i32::from(is_jagged));
                    last = radius;
                }
            }
            Form::Scattered { tries } => {
                for _ in 0..tries {
                    let pos = cluster.tree.random.near(crown.pos, radius, height);
                    cluster.tree.put_leaves(pos);
                }
            }
            Form::Acacia => cluster.layers(offset, &[(-1, full), (0, radius - 1), (0, full - 1)]),
            Form::DarkOak if crown.is_wide => {
                cluster.layers(offset, &[(-1, radius + 2), (0, radius + 3), (1, radius + 2)]);
                if cluster.tree.random.next_bool() {
                    cluster.layer(2, radius);
                }
            }
            Form::DarkOak => cluster.layers(offset, &[(-1, radius + 2), (0, radius + 1)]),
            Form::Cherry(chances) => {
                cluster.layers(offset, &[(height - 3, full - 3), (height - 4, full - 2)]);
                (0..height - 4).rev().for_each(|y| cluster.layer(y, full - 1));
                cluster.fringed_layer(-1, full - 1, chances.hanging);
                cluster.fringed_layer(-2, full - 2, chances.hanging);
            }
        }
    }
}

struct Cluster<'a, 'b, 'c> {
    tree: &'a mut Sapling<'b, 'c>,
    form: Form,
    centre: BlockPos,
    is_wide: bool,
}

impl Cluster<'_, '_, '_> {
    /// Whether the block that lies `x` and `z` from the trunk is left out of a layer.
    #[inline]
    fn leaves_out(&mut self, [x, y, z]: [i32; 3], radius: i32) -> bool {
        let random = &mut *self.tree.random;
        let is_corner = x == radius && z == radius;
        match self.form {
            Form::Blob => is_corner && (random.one_in(2) || y == 0),
            Form::Bush => is_corner && random.one_in(2),
            Form::Fancy => (2 * x + 1).pow(2) + (2 * z + 1).pow(2) > 4 * radius * radius,
            Form::Acacia if y == 0 => (x > 1 || z > 1) && x != 0 && z != 0,
            Form::Spruce | Form::Pine | Form::Acacia => is_corner && radius > 0,
            Form::Jungle | Form::MegaPine => x + z >= 7 || x * x + z * z > radius * radius,
            Form::DarkOak => y == -1 && !self.is_wide && is_corner || y == 1 && x + z > 2 * radius - 2,
            Form::Cherry(chances) if y == -1 && (x == radius || z == radius) && random.chance(chances.bottom_hole) => {
                true
            }
            Form::Cherry(chances) if radius > 2 => {
                is_corner || x + z > 2 * radius - 2 && random.chance(chances.corner_hole)
            }
            Form::Cherry(chances) => is_corner && random.chance(chances.corner_hole),
            Form::Scattered { .. } => false,
        }
    }

    fn layer(&mut self, y: i32, radius: i32) {
        let wide = i32::from(self.is_wide);
        let from_trunk = |offset: i32| if offset > 0 { offset - wide } else { -offset };
        // PARITY: a dark oak's widest layer loses one row at its north-west corner, and two at its south-east.
        let is_notched = matches!(self.form, Form::DarkOak) && self.is_wide && y == 0;
        for x in -radius..radius + wide + 1 {
            for z in -radius..radius + wide + 1 {
                let is_notch = is_notched && x.abs() >= radius && z.abs() >= radius;
                if !is_notch && !self.leaves_out([from_trunk(x), y, from_trunk(z)], radius) {
                    self.tree.put_leaves(self.centre.offset(x, y, z));
                }
            }
        }
    }

    /// Raises the centre by `offset`, and then grows layers, each with its y and its radius.
    fn layers(&mut self, offset: i32, layers: &[(i32, i32)]) {
        self.centre.y += offset;
        layers.iter().for_each(|&(y, radius)| self.layer(y, radius));
    }

    /// Tiers that each widen downward, and each get wider than the last.
    fn spruce(&mut self, levels: impl Iterator<Item = i32>, widest: i32) {
        let mut radius = self.tree.random.next_int(2);
        let mut tier_radius = 1;
        let mut restart = 0;
        for y in levels {
            self.layer(y, radius);
            if radius >= tier_radius {
                radius = std::mem::replace(&mut restart, 1);
                tier_radius = widest.min(tier_radius + 1);
            } else {
                radius += 1;
            }
        }
    }

    /// A layer with leaves that hang from its rim.
    fn fringed_layer(&mut self, y: i32, radius: i32, chances: [f32; 2]) {
        self.layer(y, radius);
        let wide = i32::from(self.is_wide);
        for along in Direction::HORIZONTAL {
            let outward = along.clockwise();
            let middle =
                self.centre.steps(Up, y).steps(outward, if outward.is_positive() { radius + wide } else { radius });
            for rim in (-radius..radius + wide).map(|step| middle.steps(along, step)) {
                if !self.tree.parts.leaves.contains(rim) {
                    continue;
                }
                for (drop, chance) in (1..).zip(chances) {
                    let pos = rim.steps(Down, drop);
                    let is_near = manhattan(pos, self.centre.below()) < 7;
                    if !(is_near && self.tree.random.next_float() <= chance && self.tree.put_leaves(pos)) {
                        break;
                    }
                }
            }
        }
    }
}
