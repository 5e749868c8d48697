//! Trees on land that is already decorated.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos, Material};
use worldloom_noise::JavaRandom;

use crate::Feature;
use crate::features::square;

/// A tree that grows through snow, grass and flowers, and on any ground that it is told to.
///
/// The game's trees refuse such places, since they come before its plants and its snow. An added tree comes after them.
#[derive(Clone, Debug)]
pub struct Planted<F> {
    tree: F,
    ground: Vec<Block>,
}

impl<F: Feature> Planted<F> {
    /// Wraps `tree`, which grows on its own usual ground: grass and dirt, for all the game's trees.
    pub fn new(tree: F) -> Self {
        Self { tree, ground: Vec::new() }
    }

    /// This tree on these ground blocks instead, such as sand or netherrack, which stay as they are.
    #[must_use]
    pub fn on(self, ground: &[Block]) -> Self {
        Self { ground: ground.iter().map(|block| block.with_data(0)).collect(), ..self }
    }
}

impl<F: Feature> Feature for Planted<F> {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        // Each block that is changed for the tree's sake, with what it was and what stands in for it.
        let mut lent = Vec::new();
        if !self.ground.is_empty() {
            if !self.ground.contains(&level.block(foot.below())) {
                return false;
            }
            // The widest trunk turns these four to dirt.
            let roots = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| foot.offset(x, -1, z));
            lent.extend(roots.map(|pos| (pos, level.state(pos), Block::DIRT)));
            level.set_block(foot.below(), Block::DIRT);
        }
        for (pos, ..) in (0..4).flat_map(|y| square(foot.offset(0, y, 0), 3)) {
            let is_plant = matches!(level.material(pos), Material::Snow | Material::Undergrowth | Material::Plant);
            if is_plant && level.kind(pos) != BlockKind::REEDS {
                lent.push((pos, level.state(pos), Block::AIR));
                level.set_block(pos, Block::AIR);
            }
        }
        let grew = self.tree.place(level, random, foot);
        for (pos, old, stand_in) in lent {
            if level.block(pos) == stand_in {
                level.set_block(pos, old);
            }
        }
        grew
    }
}

#[cfg(test)]
mod tests {
    use worldloom_model::Game;

    use super::*;
    use crate::trees::TreeFeature;

    #[test]
    fn it_grows_through_snow_and_leaves_the_ground_alone() {
        let (mut level, random) = (Level::scratch(Game::CONSOLE), &mut JavaRandom::new(1));
        let foot = BlockPos::new(16, 64, 16);
        level.set_block(foot.below(), Block::SAND);
        square(foot, 1).for_each(|(pos, ..)| level.set_block(pos, Block::SNOW_LAYER));

        assert!(!Planted::new(TreeFeature::OAK).place(&mut level, random, foot));
        assert_eq!(level.find(Block::SNOW_LAYER).len(), 9);
        assert!(Planted::new(TreeFeature::OAK).on(&[Block::SAND]).place(&mut level, random, foot));
        assert_eq!([level.block(foot.below()), level.block(foot)], [Block::SAND, Block::LOG]);
        assert_eq!(level.find(Block::SNOW_LAYER).len(), 8);
    }
}
