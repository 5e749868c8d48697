//! The eyes in an End portal's frames from Java 1.13. Each chunk draws all twelve, after the masonry of the rooms before.

use worldloom_model::{Block, BlockKind, BoundingBox, ChunkPos, Compound, PieceState};
use worldloom_noise::{JavaRandom, Xoroshiro};

use super::Answer;
use super::rules::VariantRules;
use crate::shared::{Container, PieceCanvas, StockLoot};
use crate::{Frame, PlacedPiece};

/// The bit of a frame's data that holds its eye.
const EYE: u8 = 4;

/// The source of a chunk's decoration draws.
enum Bits {
    Java(JavaRandom),
    Xoroshiro(Xoroshiro),
}

impl Bits {
    fn new(rules: &VariantRules, seed: i64) -> Self {
        if rules.has_xoroshiro { Self::Xoroshiro(Xoroshiro::new(seed)) } else { Self::Java(JavaRandom::new(seed)) }
    }

    fn of_strongholds(rules: &VariantRules, seed: i64, chunk: ChunkPos) -> Self {
        let mut world = Self::new(rules, seed);
        let [x, z] = [chunk.x, chunk.z].map(|at| (i64::from(at) * 16).wrapping_mul(world.next_long() | 1));
        Self::new(rules, (x.wrapping_add(z) ^ seed).wrapping_add(rules.stronghold_salt))
    }

    fn next(&mut self, bits: u32) -> i32 {
        match self {
            Self::Java(random) => random.next_bits(bits),
            Self::Xoroshiro(random) => (random.next_long() as u64 >> (64 - bits)) as i32,
        }
    }

    fn next_long(&mut self) -> i64 {
        (i64::from(self.next(32)) << 32).wrapping_add(self.next(32).into())
    }
}

/// A chunk of solid rock that keeps nothing but the count of its eyes.
struct Tally {
    frame: Frame,
    window: BoundingBox,
    state: PieceState,
    random: Bits,
    eyes: u8,
    /// Whether a room has asked for a block that a cave may have removed.
    has_read_land: bool,
}

impl Tally {
    fn holds(&self, at: [i32; 3]) -> bool {
        self.window.contains(self.frame.pos(at))
    }
}

impl PieceCanvas for Tally {
    fn frame(&self) -> Frame {
        self.frame
    }

    fn window(&self) -> BoundingBox {
        self.window
    }

    fn state(&mut self) -> &mut PieceState {
        &mut self.state
    }

    fn next_float(&mut self) -> f32 {
        self.random.next(24) as f32 / (1 << 24) as f32
    }

    /// No room of a stronghold draws one.
    fn next_int(&mut self, bound: i32) -> i32 {
        self.random.next(31) % bound
    }

    fn is_air(&mut self, at: [i32; 3]) -> bool {
        self.has_read_land |= self.holds(at);
        !self.holds(at)
    }

    fn is_water(&self, _: [i32; 3]) -> bool {
        false
    }

    fn set(&mut self, at: [i32; 3], block: Block) {
        self.eyes += u8::from(block.kind() == BlockKind::END_PORTAL_FRAME && block.data() & EYE != 0 && self.holds(at));
    }

    fn fill(&mut self, _: [i32; 3], _: [i32; 3], _: Block) {}

    fn foundation(&mut self, _: [i32; 2], _: [i32; 2], _: i32, _: Block) {}

    fn container(&mut self, at: [i32; 3], _: Container, _: &StockLoot) -> bool {
        self.holds(at).then(|| self.random.next_long()).is_some()
    }

    fn spawner(&mut self, _: [i32; 3], _: &str) -> bool {
        false
    }

    fn mob(&mut self, _: [i32; 3], _: &str, _: Compound) {}
}

/// The eyes of a stronghold, given its pieces up to and with the portal room.
pub(super) fn count(rules: &VariantRules, seed: i64, pieces: &[PlacedPiece]) -> Answer<u8> {
    let room = pieces[pieces.len() - 1].frame;
    let ends = [[4, 8], [6, 8], [4, 12], [6, 12], [3, 9], [3, 11], [7, 9], [7, 11]];
    let mut chunks = Vec::from(ends.map(|[x, z]| room.pos([x, 3, z]).chunk()));
    chunks.sort_unstable();
    chunks.dedup();
    let mut answer = Answer { value: 0, is_exact: true };
    for chunk in chunks {
        let window = BoundingBox::new(chunk.block(0, rules.bottom + 1, 0), chunk.block(15, 255, 15));
        let random = Bits::of_strongholds(rules, seed, chunk);
        let mut tally =
            Tally { frame: room, window, state: PieceState::default(), random, eyes: 0, has_read_land: false };
        for placed in pieces.iter().filter(|placed| placed.frame.bounds.intersects(window)) {
            tally.frame = placed.frame;
            tally.state = PieceState::default();
            placed.piece.draw(&mut tally);
        }
        answer.value += tally.eyes;
        answer.is_exact &= !tally.has_read_land;
    }
    answer
}
