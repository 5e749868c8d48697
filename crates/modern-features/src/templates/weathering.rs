//! The processors that ruin a portal.

use super::processors::{Laid, Processor, Site};
use crate::lexicon::Lexicon;
use crate::prelude::*;

/// Cracks stone bricks, grows moss on them, and makes obsidian cry: the game's `block_age`.
pub struct Age {
    mossiness: f32,
    stairs: StateSet,
    slabs: StateSet,
    walls: StateSet,
    keeps_properties: bool,
}

impl Age {
    /// `mossiness` is the chance that an aged block is a mossy one.
    ///
    /// # Errors
    /// If a tag of blocks is damaged.
    pub fn new(mossiness: f32, lexicon: &Lexicon) -> Result<Self> {
        Ok(Self {
            mossiness,
            stairs: lexicon.tag_named("stairs")?,
            slabs: lexicon.tag_named("slabs")?,
            walls: lexicon.tag_named("walls")?,
            keeps_properties: lexicon.rules.moss_keeps_properties,
        })
    }

    fn aged(&self, state: State, random: &mut impl Draws) -> Option<State> {
        let mossy = |block: BlockType| if self.keeps_properties { state.as_block(block) } else { block.state() };
        let choices = if matches!(state.block(), STONE_BRICKS | STONE | CHISELED_STONE_BRICKS) {
            random.chance(0.5).then_some(())?;
            let mut stairs = |block: BlockType| {
                let facing = random.horizontal();
                let half = if random.one_in(2) { "top" } else { "bottom" };
                block.state().with_facing(facing).with(Property::Half, half)
            };
            [
                [CRACKED_STONE_BRICKS.state(), stairs(STONE_BRICK_STAIRS)],
                [MOSSY_STONE_BRICKS.state(), stairs(MOSSY_STONE_BRICK_STAIRS)],
            ]
        } else if self.stairs.contains(state) {
            random.chance(0.5).then_some(())?;
            let stairs = copied(state, mossy(MOSSY_STONE_BRICK_STAIRS), &[Property::Facing, Property::Half]);
            [[STONE_SLAB.state(), STONE_BRICK_SLAB.state()], [stairs, MOSSY_STONE_BRICK_SLAB.state()]]
        } else if self.slabs.contains(state) {
            return random.chance(self.mossiness).then(|| mossy(MOSSY_STONE_BRICK_SLAB));
        } else if self.walls.contains(state) {
            return random.chance(self.mossiness).then(|| mossy(MOSSY_STONE_BRICK_WALL));
        } else {
            return (state.is(OBSIDIAN) && random.chance(0.15)).then_some(CRYING_OBSIDIAN.state());
        };
        let is_mossy = random.chance(self.mossiness);
        Some(*random.pick(&choices[usize::from(is_mossy)]))
    }
}

impl Processor for Age {
    fn process(&self, site: &mut Site, block: &mut Laid) -> bool {
        let aged = match &mut site.shared_random {
            Some(random) => self.aged(block.state, *random),
            None => self.aged(block.state, &mut Site::random_at(block.pos)),
        };
        block.state = aged.unwrap_or(block.state);
        true
    }
}

/// `new`, with those of some properties that `old` has.
fn copied(old: State, new: State, properties: &[Property]) -> State {
    properties.iter().fold(new, |state, &property| old.word(property).map_or(state, |word| state.with(property, word)))
}

/// Leaves lava in place of any block that does not fill its space.
pub struct LavaSubmerged;

impl Processor for LavaSubmerged {
    fn process(&self, site: &mut Site, block: &mut Laid) -> bool {
        if site.region.holds(block.pos, LAVA) && !block.state.is_whole() {
            block.state = LAVA.state();
        }
        true
    }
}

/// Builds in blackstone what a template has in stone.
pub struct Blackstone;

impl Processor for Blackstone {
    fn process(&self, _: &mut Site, block: &mut Laid) -> bool {
        let dark = match block.state.block() {
            COBBLESTONE | MOSSY_COBBLESTONE => BLACKSTONE,
            COBBLESTONE_STAIRS | MOSSY_COBBLESTONE_STAIRS => BLACKSTONE_STAIRS,
            COBBLESTONE_SLAB | MOSSY_COBBLESTONE_SLAB => BLACKSTONE_SLAB,
            COBBLESTONE_WALL | MOSSY_COBBLESTONE_WALL => BLACKSTONE_WALL,
            STONE => POLISHED_BLACKSTONE,
            STONE_STAIRS => POLISHED_BLACKSTONE_STAIRS,
            STONE_SLAB | SMOOTH_STONE_SLAB => POLISHED_BLACKSTONE_SLAB,
            STONE_BRICKS | MOSSY_STONE_BRICKS => POLISHED_BLACKSTONE_BRICKS,
            STONE_BRICK_STAIRS | MOSSY_STONE_BRICK_STAIRS => POLISHED_BLACKSTONE_BRICK_STAIRS,
            STONE_BRICK_SLAB | MOSSY_STONE_BRICK_SLAB => POLISHED_BLACKSTONE_BRICK_SLAB,
            STONE_BRICK_WALL | MOSSY_STONE_BRICK_WALL => POLISHED_BLACKSTONE_BRICK_WALL,
            CHISELED_STONE_BRICKS => CHISELED_POLISHED_BLACKSTONE,
            CRACKED_STONE_BRICKS => CRACKED_POLISHED_BLACKSTONE_BRICKS,
            IRON_BARS => IRON_CHAIN,
            _ => return true,
        };
        block.state = copied(block.state, dark.state(), &[Property::Facing, Property::Half, Property::Type]);
        true
    }
}
