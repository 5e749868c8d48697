//! Huge mushrooms.

use worldloom_levelsource::Level;
use worldloom_model::{Biome, Block, BlockKind, BlockPos};
use worldloom_noise::JavaRandom;

use super::Wood;
use crate::Feature;
use crate::features::square;
use crate::rules::DecorationRules;

const STEM: u8 = 10;

/// A flat brown or a domed red mushroom.
#[derive(Clone, Copy, Debug, Default)]
pub struct HugeMushroomFeature;

/// Which outer faces a block of the cap shows, counted like the keys of a telephone: 1 is north-west and 5 the top alone.
/// `None` where there is no block.
fn cap_faces(x: i32, z: i32, radius: i32, rounded: bool) -> Option<u8> {
    let on_rim = x.abs() == radius || z.abs() == radius;
    if rounded && x.abs() == radius && z.abs() == radius {
        return None;
    }
    let edge = |at: i32| at.signum() * i32::from(at.abs() == radius || rounded && on_rim && at.abs() == radius - 1);
    Some((5 + edge(x) + 3 * edge(z)) as u8)
}

/// Picks whether a mushroom is red.
fn pick_red(level: &mut Level, random: &mut JavaRandom) -> bool {
    let rules = DecorationRules::at(level);
    let biome = level.centre_biome();
    let mut draw = || random.next_bool() != rules.brown_on_heads;
    // PARITY: an island's one mushroom object keeps its first colour. A dark forest makes a new object each time.
    if rules.mushrooms_remember && matches!(biome, Biome::MUSHROOM_FIELDS | Biome::MUSHROOM_FIELD_SHORE) {
        *level.memory().red_mushrooms.entry(biome).or_insert_with(draw)
    } else {
        draw()
    }
}

impl Feature for HugeMushroomFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        let red = pick_red(level, random);
        let mut height = random.next_int(3) + 4;
        if DecorationRules::at(level).tall_mushrooms && random.one_in(12) {
            height *= 2;
        }
        let slim = DecorationRules::at(level).slim_mushrooms;
        let clear = |y: i32| {
            let radius = if y <= if slim { 3 } else { 0 } { 0 } else { 3 };
            square(foot.offset(0, y, 0), radius).all(|(pos, ..)| Wood::OAK.is_soft(level.block(pos)))
        };
        let rooted = matches!(level.kind(foot.below()), BlockKind::DIRT | BlockKind::GRASS | BlockKind::MYCELIUM);
        if !rooted || foot.y + height + 1 >= level.build_height() || !(0..height + 2).all(clear) {
            return false;
        }
        if !slim {
            level.set_block(foot.below(), Block::DIRT);
        }

        let block = if red { Block::RED_MUSHROOM_BLOCK } else { Block::BROWN_MUSHROOM_BLOCK };
        let mut grow = |pos: BlockPos, faces: u8| {
            if !level.def(pos).opaque_cube {
                level.set_block(pos, block.with_data(faces));
            }
        };
        let layers: &[(i32, i32)] = if red { &[(-3, 2), (-2, 2), (-1, 2), (0, 1)] } else { &[(0, 3)] };
        for &(y, radius) in layers {
            for (pos, x, z) in square(foot.offset(0, height + y, 0), radius) {
                if let Some(faces) = cap_faces(x, z, radius, radius > 1).filter(|faces| y == 0 || *faces != 5) {
                    grow(pos, faces);
                }
            }
        }
        (0..height).for_each(|y| grow(foot.offset(0, y, 0), STEM));
        true
    }
}
