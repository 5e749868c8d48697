//! Configures three of the game's trees, writes a fourth from scratch, and hooks them into the plains.
//!
//! `cargo run -p worldloom --example tree [FILE.png]`

mod picture;

use worldloom::prelude::features::TallGrassFeature;
use worldloom::prelude::trees::{BasicTree, MegaTreeFeature, TreeFeature, Wood};
use worldloom::prelude::*;

const BLOSSOM: Block = Block::new(201, 0);
const CHERRY: Wood = Wood { trunk: Block::LOG, leaves: BLOSSOM };
const AREA: ChunkArea = ChunkArea::new(40, 40, 6, 6);

/// A bare trunk under a star of fronds.
#[derive(Debug)]
struct Palm;

impl Feature for Palm {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        let height = 7 + random.next_int(4);
        if level.block(foot.below()) != Block::GRASS || !(0..=height).all(|y| level.is_air(foot.offset(0, y, 0))) {
            return false;
        }
        (0..height).for_each(|y| level.set_block(foot.offset(0, y, 0), Wood::JUNGLE.trunk));
        for (x, z) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            for reach in 0..5 {
                let frond = foot.offset(x * reach, height - reach / 3, z * reach);
                if level.is_air(frond) {
                    level.set_block(frond, Wood::JUNGLE.leaves);
                }
            }
        }
        true
    }
}

fn parkland(parts: &mut Parts) -> Result<(), WorldError> {
    parts.add_block(BLOSSOM, BlockDef::new("blossom", [255, 170, 205]).made_of(Material::Leaves))?;
    let trees = Choice::new(TreeFeature::new(5, CHERRY))
        .unless(2, Palm)
        .unless(6, BasicTree::new(CHERRY).init(1.0, 1.2, 1.0))
        .unless(12, MegaTreeFeature::new(16, Wood::SPRUCE));
    let plains = parts.decorator.biome_mut(Biome::PLAINS);
    plains.row_mut("trees")?.set_feature(trees);
    plains.row_mut("trees")?.set_count(1);
    plains.row_mut("grass")?.mix_in(3, TallGrassFeature::FERN);
    Ok(())
}

/// A world of nothing but plains, so that any area shows them.
fn world() -> Result<World, WorldError> {
    let all_plains = |parts: &mut Parts| {
        parts.biome_source = Some(std::sync::Arc::new(Biome::PLAINS));
        Ok(())
    };
    World::builder().game(Game::java(1, 6, 4)).seed(404).modify(all_plains).modify(parkland).build()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    picture::write("tree.png", &world()?, AREA, |pos, block| pos.y >= 58 && block != Block::TALL_GRASS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_palm_grows_on_grass_and_not_in_the_air() {
        let (mut level, random) = (Level::scratch(Game::CONSOLE), &mut JavaRandom::new(1));
        assert!(!Palm.place(&mut level, random, BlockPos::new(16, 70, 16)));
        assert!(Palm.place(&mut level, random, BlockPos::new(16, 64, 16)));
        assert!((7..11).contains(&level.find(Wood::JUNGLE.trunk).len()));
        assert_eq!(level.find(Wood::JUNGLE.leaves).len(), 17);
    }

    #[test]
    fn the_plains_grow_each_tree_and_both_grasses() {
        let chunks = world().unwrap().chunks(AREA).unwrap().collect().unwrap();
        let places = (60 * 256..100 * 256).map(|at| BlockPos::new(at % 16, at / 256, at / 16 % 16));
        let blocks: std::collections::HashSet<_> =
            places.flat_map(|pos| chunks.iter().map(move |chunk| chunk.state(pos))).collect();
        let grasses = [TallGrassFeature::GRASS.0.block, TallGrassFeature::FERN.0.block];
        for block in [BLOSSOM, Wood::JUNGLE.leaves, Wood::SPRUCE.trunk].into_iter().chain(grasses) {
            assert!(blocks.contains(&block), "{block:?}");
        }
    }
}
