//! The layouts of Java 1.13 and later, which need no world.

use std::sync::Arc;

use worldloom_levelsource::LargeFeature;
use worldloom_model::{Biome, BlockPos, BoundingBox, ChunkPos, Dimension, Game, WorldOptions};

use super::mineshaft::Timber;
use super::{COVER, TempleKind, fortress, mineshaft, monument, scattered, stronghold};
use crate::layout::centre;
use crate::rules::{JAVA_1_18, StructureRules};
use crate::start_rule::Candidate;
use crate::{Layout, PlacedPiece, Site};

/// A structure that has been laid out and moved to its height.
pub struct Sketch {
    /// The pieces, in the order in which they are built. There is at least one.
    pub pieces: Vec<PlacedPiece>,
}

impl Sketch {
    fn new(rules: &'static StructureRules, candidate: Candidate, lay_out: impl FnOnce(&mut Layout)) -> Self {
        // None of these layouts reads an option, a biome or the dimension.
        let options = WorldOptions::new(Game::java(1, 12, 2), 0);
        let mut site = Site::new(&options, Dimension::Overworld, Arc::new(Biome::PLAINS));
        site.rules = rules;
        let mut layout = Layout::new(&site, candidate);
        lay_out(&mut layout);
        Self { pieces: layout.finish("").pieces }
    }

    /// A mineshaft between the world's `bottom` and the sea.
    pub fn mineshaft(candidate: Candidate, bottom: i32, sea_level: i32) -> Self {
        let sink = |layout: &mut Layout| layout.sink_between(bottom, sea_level - COVER);
        Self::new(&JAVA_1_18, candidate, |layout| mineshaft::grow(Some(Timber::Oak), layout, sink))
    }

    /// A mineshaft of the badlands, between the sea and the ground. `top` gives the first free y of a column.
    pub fn mesa_mineshaft(candidate: Candidate, sea_level: i32, top: impl FnOnce(BlockPos) -> i32) -> Self {
        let raise = |layout: &mut Layout| {
            let middle = centre(layout.bounds());
            let room = top(middle) - sea_level;
            let slack = if room > 0 { layout.random.next_int(room + 1) } else { 0 };
            layout.lift(sea_level + slack - middle.y);
        };
        Self::new(&JAVA_1_18, candidate, |layout| mineshaft::grow(Some(Timber::DarkOak), layout, raise))
    }

    /// A fortress.
    pub fn fortress(candidate: Candidate) -> Self {
        Self::new(&JAVA_1_18, candidate, fortress::grow)
    }

    /// A monument. It is centred on its chunk's corner, where up to Java 1.12 it was on the middle.
    pub fn monument(candidate: Candidate, sea_level: i32) -> Self {
        let mut sketch = Self::new(&JAVA_1_18, candidate, |layout| monument::grow(layout, sea_level));
        sketch.pieces[0].frame.bounds = sketch.first().offset(-8, 0, -8);
        sketch
    }

    /// A pyramid or a hut, which has yet to meet the ground.
    pub fn temple(candidate: Candidate, kind: TempleKind) -> Self {
        Self::new(&JAVA_1_18, candidate, |layout| scattered::grow(layout, kind, 0))
    }

    /// A stronghold between the world's `bottom` and the sea.
    pub fn stronghold(seed: i64, chunk: ChunkPos, bottom: i32, sea_level: i32) -> Option<Self> {
        Self::stronghold_by(&JAVA_1_18, seed, chunk, bottom, sea_level)
    }

    /// A try without a portal room is followed by the next seed's.
    pub(crate) fn stronghold_by(
        rules: &'static StructureRules,
        seed: i64,
        chunk: ChunkPos,
        bottom: i32,
        sea_level: i32,
    ) -> Option<Self> {
        let mut tries = (0..stronghold::MAX_TRIES as i64).map(|earlier| {
            let random = LargeFeature::new(seed.wrapping_add(earlier)).random(chunk);
            Self::new(rules, Candidate { chunk, random }, |layout| {
                stronghold::grow(layout);
                layout.sink_between(bottom, sea_level - COVER);
            })
        });
        tries.find(|sketch| stronghold::portal_room(&sketch.pieces).is_some())
    }

    /// The box of the first piece.
    pub fn first(&self) -> BoundingBox {
        self.pieces[0].frame.bounds
    }
}
