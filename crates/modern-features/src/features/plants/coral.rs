//! The three shapes of a coral reef.

use super::sea::draw_pickles;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub(crate) enum Form {
    Tree,
    Claw,
    Mushroom,
}

pub(crate) struct Coral {
    form: Form,
    blocks: Vec<BlockType>,
    plants: Vec<BlockType>,
    fans: Vec<BlockType>,
}

impl Coral {
    pub(crate) fn read(config: &Json, reader: &Reader, form: Form) -> Result<Self> {
        let tag = |name| match reader.tag_in_order(name)? {
            blocks if blocks.is_empty() => Err(config.error(format!("needs a block in the tag #minecraft:{name}"))),
            blocks => Ok(blocks),
        };
        Ok(Self { form, blocks: tag("coral_blocks")?, plants: tag("corals")?, fans: tag("wall_corals")? })
    }
}

impl Feature for Coral {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let block = *random.pick(&self.blocks);
        let mut reef = Reef { coral: self, block, region, random };
        match self.form {
            Form::Tree => reef.tree(origin),
            Form::Claw => return reef.claw(origin),
            Form::Mushroom => reef.mushroom(origin),
        }
        true
    }
}

struct Reef<'a, 'b> {
    coral: &'a Coral,
    block: BlockType,
    region: &'a mut Region<'b>,
    random: &'a mut FeatureRandom,
}

impl Reef<'_, '_> {
    /// Puts one block of coral under water, with what grows on it.
    fn grow(&mut self, pos: BlockPos) -> bool {
        let Self { coral, block, region, random } = self;
        let old = region.get(pos);
        if !(old.is(WATER) || region.tags().corals.contains(old)) || !region.holds(pos.above(), WATER) {
            return false;
        }
        region.set(pos, *block);
        if random.chance(0.25) {
            region.set(pos.above(), *random.pick(&coral.plants));
        } else if random.chance(0.05) {
            region.set(pos.above(), draw_pickles(random));
        }
        for side in Direction::HORIZONTAL {
            if random.chance(0.2) && region.holds(pos.step(side), WATER) {
                region.set(pos.step(side), random.pick(&coral.fans).state().with_facing(side));
            }
        }
        true
    }

    fn tree(&mut self, origin: BlockPos) {
        let height = self.random.between(1, 3);
        if !(0..height).all(|y| self.grow(origin.steps(Up, y))) {
            return;
        }
        let branches = self.random.between(2, 4);
        for side in self.random.shuffled(Direction::HORIZONTAL).into_iter().take(branches as usize) {
            let mut pos = origin.steps(Up, height).step(side);
            let mut straight = 0;
            for step in 0..self.random.between(2, 6) {
                if !self.grow(pos) {
                    break;
                }
                straight += 1;
                pos = pos.above();
                if step == 0 || straight >= 2 && self.random.chance(0.25) {
                    pos = pos.step(side);
                    straight = 0;
                }
            }
        }
    }

    fn claw(&mut self, origin: BlockPos) -> bool {
        if !self.grow(origin) {
            return false;
        }
        let ahead = self.random.horizontal();
        let fingers = self.random.between(2, 3);
        for side in self
            .random
            .shuffled([ahead, ahead.clockwise(), ahead.counterclockwise()])
            .into_iter()
            .take(fingers as usize)
        {
            let knuckle = self.random.between(1, 2);
            let (mut pos, direction, length) = if side == ahead {
                (origin.step(side), ahead, self.random.between(2, 4))
            } else {
                (origin.step(side).above(), *self.random.pick(&[side, Up]), self.random.between(3, 5))
            };
            let grown = (0..knuckle).take_while(|&step| self.grow(pos.steps(direction, step))).count();
            pos = pos.steps(direction, grown as i32 - 1).above();
            for _ in 0..length {
                pos = pos.step(ahead);
                if !self.grow(pos) {
                    break;
                }
                if self.random.chance(0.25) {
                    pos = pos.above();
                }
            }
        }
        true
    }

    /// The faces of a box, without its edges.
    fn mushroom(&mut self, origin: BlockPos) {
        let [height, width, depth] = [(); 3].map(|()| self.random.between(3, 5));
        let sunk = self.random.between(1, 3);
        for x in 0..=width {
            for y in 0..=height {
                for z in 0..=depth {
                    let faces =
                        [(x, width), (y, height), (z, depth)].into_iter().filter(|(at, end)| *at == 0 || at == end);
                    if faces.count() == 1 && !self.random.chance(0.1) {
                        self.grow(origin.offset(x, y - sunk, z));
                    }
                }
            }
        }
    }
}
