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

impl Source {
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
        let beard = |x, y, z, above_ground| beard([x, y, z], above_ground, rounds_falloff);
        let contribution = |source: &Source| match *source {
            Source::Junction(it) => beard(pos.x - it.x, pos.y - it.y, pos.z - it.z, pos.y - it.y) * 0.4,
            Source::Piece(adaptation, BoundingBox { min, max }, ground) => {
                let gap = |at: i32, low: i32, high: i32| (low - at).max(at - high).max(0);
                let x = gap(pos.x, min.x, max.x);
                let z = gap(pos.z, min.z, max.z);
                let above = pos.y - ground;
                match adaptation {
                    Adaptation::BeardThin => beard(x, above, z, above) * 0.8,
                    Adaptation::BeardBox => beard(x, gap(pos.y, ground, max.y), z, above) * 0.8,
                    Adaptation::Bury => mound([x.into(), f64::from(above) / 2.0, z.into()]),
                    Adaptation::Encapsulate => {
                        mound([x, gap(pos.y, min.y, max.y), z].map(|gap| f64::from(gap) / 2.0)) * 0.8
                    }
                }
            }
        };
        self.sources.iter().fold(0.0, |sum, source| sum + contribution(source))
    }
}

fn mound([x, y, z]: [f64; 3]) -> f64 {
    clamped_map((x * x + y * y + z * z).sqrt(), [0.0, 6.0], [1.0, 0.0])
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
