//! Fossils, from Java 1.10.

use worldloom_gamedata::{Pose, Rotation};
use worldloom_levelsource::Level;
use worldloom_model::BlockPos;
use worldloom_noise::JavaRandom;

use crate::Feature;
use crate::rules::{DecorationRules, FossilSeed};

/// The game's shapes, in the order of its picks. Each has a template of bones and one of coal ore.
const SHAPES: [&str; 8] =
    ["spine_01", "spine_02", "spine_03", "spine_04", "skull_01", "skull_02", "skull_03", "skull_04"];

/// A fossil in the window's first chunk, 15 to 24 blocks under the ground. Its shapes come from the game's jar.
#[derive(Clone, Copy, Debug, Default)]
pub struct FossilFeature;

impl FossilFeature {
    /// The names of the templates that the jar must have.
    pub fn templates() -> impl Iterator<Item = String> {
        SHAPES.into_iter().flat_map(templates_of)
    }
}

fn templates_of(shape: &str) -> [String; 2] {
    ["", "_coal"].map(|part| format!("fossils/fossil_{shape}{part}"))
}

/// The RNG of a fossil, which is apart from that of its window.
fn fossil_random(level: &Level) -> JavaRandom {
    let (x, z) = match DecorationRules::at(level).fossils {
        Some(FossilSeed::OfCorner) => (level.origin().x, level.origin().z),
        _ => (level.window().x, level.window().z),
    };
    let terms = [
        i64::from(x.wrapping_mul(x).wrapping_mul(4_987_142)),
        i64::from(x.wrapping_mul(5_947_611)),
        i64::from(z.wrapping_mul(z)) * 4_392_871,
        i64::from(z.wrapping_mul(389_711)),
    ];
    JavaRandom::new(terms.into_iter().fold(level.seed(), i64::wrapping_add) ^ 987_234_911)
}

impl Feature for FossilFeature {
    fn place(&self, level: &mut Level, _: &mut JavaRandom, _: BlockPos) -> bool {
        // A world refuses a job that may have fossils before it starts, unless the jar has their templates.
        let Some(assets) = level.assets() else { return false };
        let mut random = fossil_random(level);
        let rotation = Rotation::random(&mut random);
        let shape = SHAPES[random.next_int(SHAPES.len() as i32) as usize];
        let [Ok(bones), Ok(coal)] = templates_of(shape).map(|name| assets.template(&name)) else { return false };
        let [width, _, depth] = rotation.size(bones.size).map(|length| length.clamp(1, 15));
        let corner = level.origin().offset(random.next_int(16 - width), 0, random.next_int(16 - depth));
        // PARITY: the game measures the ground over the fossil's width in both directions.
        let heights = (0..width * width).map(|at| level.height(corner.x + at / width, corner.z + at % width));
        let ground = heights.fold(256, i32::min);
        let pose =
            Pose::with_corner_at(corner.with_y((ground - 15 - random.next_int(10)).max(10)), rotation, bones.size);
        for (template, share) in [(bones, 0.9), (coal, 0.1)] {
            for (pos, block, _) in template.placed(pose) {
                if random.next_float() <= share && pos.chunk() == level.window() {
                    level.set_block(pos, block);
                }
            }
        }
        true
    }
}
