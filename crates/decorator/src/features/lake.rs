//! Pools of water or lava.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos};
use worldloom_noise::JavaRandom;

use super::snow::freezes;
use crate::Feature;
use crate::rules::DecorationRules;

/// The layers of a lake's box that hold liquid; as many above them are hollowed out.
const WET: i32 = 4;

/// A lake: a pool with an air pocket above it, at or under the surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LakeFeature {
    /// The liquid. Lava gets a shell of stone.
    pub block: Block,
    /// From this height up, only one try in `rarity` goes ahead.
    pub rare_from: Option<i32>,
    /// How rare lakes are from `rare_from` up: 10 in the game's default worlds.
    pub rarity: i32,
}

/// A set of blocks in a lake's 16×8×16 box: for each x and z, one bit for each y.
struct LakeShape([[u8; 16]; 16]);

impl LakeShape {
    fn draw(random: &mut JavaRandom) -> Self {
        let mut columns = [[0; 16]; 16];
        for _ in 0..random.next_int(4) + 4 {
            let size = [(6.0, 3.0), (4.0, 2.0), (6.0, 3.0)].map(|(span, least)| random.next_double() * span + least);
            let [x, y, z] =
                [(0, 16.0, 1.0), (1, 8.0, 2.0), (2, 16.0, 1.0)].map(|(axis, length, border): (usize, f64, f64)| {
                    let centre =
                        random.next_double() * (length - size[axis] - 2.0 * border) + border + size[axis] / 2.0;
                    std::array::from_fn::<f64, 16, _>(|at| {
                        let distance = (at as f64 - centre) / (size[axis] / 2.0);
                        distance * distance
                    })
                });
            for (row, x) in columns.iter_mut().zip(x).take(15).skip(1).filter(|(_, x)| *x < 1.0) {
                for (column, z) in row.iter_mut().zip(z).take(15).skip(1).filter(|(_, z)| *z < 1.0) {
                    *column |= (1..7).map(|at| u8::from(x + y[at] + z < 1.0) << at).sum::<u8>();
                }
            }
        }
        Self(columns)
    }

    /// The blocks that touch this shape.
    fn shell(&self) -> Self {
        let at = |x: usize, z: usize| self.0.get(x).and_then(|row| row.get(z)).copied().unwrap_or(0);
        Self(std::array::from_fn(|x| {
            std::array::from_fn(|z| {
                let sides = at(x + 1, z) | at(x.wrapping_sub(1), z) | at(x, z + 1) | at(x, z.wrapping_sub(1));
                (sides | at(x, z) << 1 | at(x, z) >> 1) & !at(x, z)
            })
        }))
    }

    /// The shape's blocks in the game's order, x outer and y inner, each with whether it lies in the wet half.
    fn blocks(&self, corner: BlockPos) -> impl Iterator<Item = (BlockPos, bool)> {
        let words = self.0.as_flattened().as_chunks().0;
        let (mut word, mut bits) = (0, u64::from_le_bytes(words[0]));
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = u64::from_le_bytes(*words.get(word)?);
            }
            let at = word as i32 * 64 + bits.trailing_zeros() as i32;
            bits &= bits - 1;
            Some((corner.offset(at >> 7, at & 7, at >> 3 & 15), at & 7 < WET))
        })
    }
}

impl LakeFeature {
    /// A lake of `block`.
    pub const fn new(block: Block) -> Self {
        Self { block, rare_from: None, rarity: 10 }
    }
}

impl Feature for LakeFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool {
        if self.rare_from.is_some_and(|y| pos.y >= y) && !random.one_in(self.rarity.max(1)) {
            return false;
        }
        let rules = DecorationRules::at(level);
        let mut corner = pos.offset(-8, 0, -8);
        while corner.y > if rules.lakes_spare_bedrock { 5 } else { 0 } && level.is_air(corner) {
            corner = corner.below();
        }
        if rules.lakes_spare_bedrock && corner.y <= WET {
            return false;
        }
        let corner = corner.offset(0, -WET, 0);
        let shape = LakeShape::draw(random);
        let shell = shape.shell();
        let leaks = |(pos, wet): (BlockPos, bool)| match level.material(pos) {
            material if wet => !material.is_solid() && level.kind(pos) != self.block.kind(),
            material => material.is_liquid(),
        };
        if shell.blocks(corner).any(leaks) {
            return false;
        }

        shape.blocks(corner).for_each(|(pos, wet)| level.set_block(pos, if wet { self.block } else { Block::AIR }));
        for (pos, _) in shape.blocks(corner).filter(|(_, wet)| !wet) {
            if level.kind(pos.below()) == BlockKind::DIRT && level.sky_light(pos) > 0 {
                let mycelium = level.biome_def(level.biome(pos.x, pos.z)).top == Block::MYCELIUM;
                level.set_block(pos.below(), if mycelium { Block::MYCELIUM } else { Block::GRASS });
            }
        }
        if self.block.is_lava() {
            for (pos, wet) in shell.blocks(corner) {
                if (wet || !random.one_in(2)) && level.material(pos).is_solid() {
                    level.set_block(pos, Block::STONE);
                }
            }
        } else if rules.lakes_freeze {
            // PARITY: this is the layer above the water, so only water that stood there already can freeze.
            for pos in (0..256).map(|column| corner.offset(column / 16, WET, column % 16)) {
                if freezes(level, pos) {
                    level.set_block(pos, Block::ICE);
                }
            }
        }
        true
    }
}
