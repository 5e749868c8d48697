//! Desert wells.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos};
use worldloom_noise::JavaRandom;

use super::square;
use crate::Feature;

/// Layers run left to right from one below the ground up. `#` is sandstone, `_` its slab, `~` water.
const PLAN: [&str; 5] = [
    "##### ##### ##_## ..... ..... .....",
    "##### ##~## ##.## .#.#. .#.#. .___.",
    "##### #~~~# _..._ ..... ..... ._#_.",
    "##### ##~## ##.## .#.#. .#.#. .___.",
    "##### ##### ##_## ..... ..... .....",
];

/// A sandstone well on sand.
#[derive(Clone, Copy, Debug, Default)]
pub struct DesertWellFeature;

impl Feature for DesertWellFeature {
    fn place(&self, level: &mut Level, _: &mut JavaRandom, mut centre: BlockPos) -> bool {
        while level.is_air(centre) && centre.y > 2 {
            centre = centre.below();
        }
        let hollow = |(pos, ..): (BlockPos, i32, i32)| level.is_air(pos) && level.is_air(pos.below());
        if level.kind(centre) != BlockKind::SAND || square(centre.below(), 2).any(hollow) {
            return false;
        }
        for (z, row) in (-2..).zip(PLAN) {
            for (y, layer) in (-1..).zip(row.split(' ')) {
                for (x, mark) in (-2..).zip(layer.chars()) {
                    let block = match mark {
                        '#' => Block::SANDSTONE,
                        '_' => Block::SLAB.with_data(1),
                        '~' => Block::WATER,
                        _ => continue,
                    };
                    level.set_block(centre.offset(x, y, z), block);
                }
            }
        }
        true
    }
}
