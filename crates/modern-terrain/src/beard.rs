//! Beards: the density by which structures build up or clear the land around them.

use std::sync::LazyLock;

use worldloom_model::{BlockPos, BoundingBox, ChunkPos};

use crate::density::arithmetic::clamped_map;

/// How far from a piece the land is changed.
const REACH: i32 = 12;

/// A structure's `terrain_adaptation`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adaptation {
    /// Ground under the piece, and air above its floor: villages, outposts and fossils.
    BeardThin,
    /// The same, with air up to its top: ancient cities.
    BeardBox,
    /// Ground around its floor: strongholds and trail ruins.
    Bury,
    /// Ground all around it: trial chambers.
    Encapsulate,
}

/// One piece of a structure that adapts the land.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The piece's box.
    pub bounds: BoundingBox,
    /// The structure's adaptation; `None` for a jigsaw piece that is not rigid, whose junctions alone count.
    pub adaptation: Option<Adaptation>,
    /// How far above the box's bottom the ground lies. 0 unless it is a jigsaw piece.
    pub ground_level_delta: i32,
    /// The `source_x`, `source_ground_y` and `source_z` of each jigsaw junction.
    pub junctions: Vec<BlockPos>,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Piece(Adaptation, BoundingBox, i32),
    Junction(BlockPos),
}

/// How far a coordinate lies outside a span.
#[inline]
fn gap(at: i32, low: i32, high: i32) -> i32 {
    (low - at).max(at - high).max(0)
}

impl Source {
    /// How far a column lies from it in x and in z. The gaps from a junction have signs.
    #[inline]
    fn gaps(&self, pos: BlockPos) -> [i32; 2] {
        match *self {
            Self::Junction(it) => [pos.x - it.x, pos.z - it.z],
            Self::Piece(_, BoundingBox { min, max }, _) => [gap(pos.x, min.x, max.x), gap(pos.z, min.z, max.z)],
        }
    }

    /// The density that it adds at a height of the column with these [gaps](Self::gaps).
    #[inline]
    fn density(&self, [x, z]: [i32; 2], y: i32, rounds_falloff: bool, mound: impl Fn(i32) -> f64) -> f64 {
        let beard = |up, ground: i32| beard([x, up, z], y - ground, rounds_falloff);
        let square = |it: i32| it.clamp(-REACH, REACH).pow(2);
        match *self {
            Self::Junction(it) => beard(y - it.y, it.y) * 0.4,
            Self::Piece(Adaptation::BeardThin, _, ground) => beard(y - ground, ground) * 0.8,
            Self::Piece(Adaptation::BeardBox, it, ground) => beard(gap(y, ground, it.max.y), ground) * 0.8,
            Self::Piece(Adaptation::Bury, _, ground) => mound(4 * square(x) + square(y - ground) + 4 * square(z)),
            Self::Piece(Adaptation::Encapsulate, it, _) => {
                mound(square(x) + square(gap(y, it.min.y, it.max.y)) + square(z)) * 0.8
            }
        }
    }

    /// A box beyond which it adds nothing.
    fn reach(&self) -> BoundingBox {
        let (min, max) = match *self {
            Self::Junction(pos) => (pos, pos),
            Self::Piece(Adaptation::Encapsulate, it, _) => (it.min, it.max),
            Self::Piece(Adaptation::BeardBox, it, ground) => {
                (it.min.with_y(ground), it.max.with_y(it.max.y.max(ground)))
            }
            Self::Piece(Adaptation::BeardThin | Adaptation::Bury, it, ground) => {
                (it.min.with_y(ground), it.max.with_y(ground))
            }
        };
        BoundingBox::new(min.offset(-REACH, -REACH, -REACH), max.offset(REACH, REACH, REACH))
    }
}

/// The pieces and junctions near one chunk.
#[derive(Clone, Debug, Default)]
pub struct Beards {
    /// Pieces first. The sum follows this order.
    sources: Vec<Source>,
}

impl Beards {
    /// Those of `pieces` that reach a chunk.
    pub fn new<'a>(chunk: ChunkPos, pieces: impl IntoIterator<Item = &'a Piece>) -> Self {
        let around =
            |reach: i32| BoundingBox::new(chunk.block(-reach, 0, -reach), chunk.block(15 + reach, 0, 15 + reach));
        let near: Vec<_> = pieces.into_iter().filter(|it| it.bounds.overlaps_from_above(around(REACH))).collect();
        let rigid = near
            .iter()
            .filter_map(|it| Some(Source::Piece(it.adaptation?, it.bounds, it.bounds.min.y + it.ground_level_delta)));
        let junctions = near.iter().flat_map(|it| &it.junctions).filter(|it| around(REACH - 1).contains(it.with_y(0)));
        Self { sources: rigid.chain(junctions.copied().map(Source::Junction)).collect() }
    }

    /// Whether no piece reaches the chunk.
    pub fn is_empty(&self) -> bool {
        self.sources.is_empty()
    }

    /// Makes these the sources of `all` that can add anything within a box.
    pub(crate) fn narrow(&mut self, all: &Self, within: BoundingBox) {
        self.sources.clear();
        self.sources.extend(all.sources.iter().filter(|it| it.reach().intersects(within)));
    }

    /// Whether they only add ground.
    pub(crate) fn only_raise(&self) -> bool {
        self.sources.iter().all(|it| matches!(it, Source::Piece(Adaptation::Bury | Adaptation::Encapsulate, ..)))
    }

    /// The highest y at which they can add anything.
    pub(crate) fn top(&self) -> Option<i32> {
        self.sources.iter().map(|it| it.reach().max.y).max()
    }

    /// The density that they add at a block.
    pub(crate) fn at(&self, pos: BlockPos, rounds_falloff: bool) -> f64 {
        let add = |sum, source: &Source| sum + source.density(source.gaps(pos), pos.y, rounds_falloff, mound);
        self.sources.iter().fold(0.0, add)
    }

    /// [`at`](Self::at) for the blocks from `foot` up, which are added to zeros in `sums`. A source that is too far from
    /// the column is passed over, and mounds come from a table.
    pub(crate) fn up_from(&self, foot: BlockPos, rounds_falloff: bool, sums: &mut [f64]) {
        static MOUNDS: LazyLock<[f64; MOUND_END]> = LazyLock::new(|| std::array::from_fn(|it| mound(it as i32)));
        let mounds = &*MOUNDS;
        let mound = |quarters: i32| mounds.get(quarters as usize).copied().unwrap_or(0.0);
        for source in &self.sources {
            let gaps = source.gaps(foot);
            if gaps.iter().all(|gap| (-REACH..REACH).contains(gap)) {
                let BoundingBox { min, max } = source.reach();
                let reached = (foot.y..=max.y).zip(&mut *sums).skip((min.y - foot.y).max(0) as usize);
                reached.for_each(|(y, sum)| *sum += source.density(gaps, y, rounds_falloff, mound));
            }
        }
    }
}

/// Four times the squared distance at which a mound has ended.
const MOUND_END: usize = 144;

/// The density of a mound, at four times a squared distance.
fn mound(quarters: i32) -> f64 {
    clamped_map((f64::from(quarters) / 4.0).sqrt(), [0.0, 6.0], [1.0, 0.0])
}

/// Positive below the ground and negative above it, fading with the gaps.
fn beard(gaps: [i32; 3], above_ground: i32, rounds_falloff: bool) -> f64 {
    /// By the squared distance less a quarter, which is whole.
    static FALLOFF: LazyLock<Vec<f64>> = LazyLock::new(|| {
        (0..3 * REACH * REACH).map(|it| libm::pow(std::f64::consts::E, -(f64::from(it) + 0.25) / 16.0)).collect()
    });
    if gaps.iter().any(|gap| !(-REACH..REACH).contains(gap)) {
        return 0.0;
    }
    let [x, y, z] = gaps;
    let falloff = FALLOFF[(x * x + y * (y + 1) + z * z) as usize];
    let up = f64::from(above_ground) + 0.5;
    let slope = -up * rough_inverse_root((f64::from(x * x + z * z) + up * up) / 2.0) / 2.0;
    if rounds_falloff { slope * f64::from(falloff as f32) } else { f64::from((slope * falloff) as f32) }
}

/// PARITY: the game takes one Newton step from a guess made of the number's bits.
fn rough_inverse_root(x: f64) -> f64 {
    let guess = f64::from_bits(0x5FE6_EB50_C7B5_37AA - (x.to_bits() >> 1));
    guess * (1.5 - 0.5 * x * guess * guess)
}
