//! The mineshafts, strongholds and fortresses of Java 1.18 and later, as far as their heights depend on their layouts.

use std::sync::Arc;

use worldloom_levelsource::LargeFeature;
use worldloom_model::{Biome, BoundingBox, ChunkPos, Dimension, WorldOptions};
use worldloom_noise::JavaRandom;

use super::{COVER, fortress, mineshaft, stronghold};
use crate::rules::JAVA_1_18;
use crate::start_rule::Candidate;
use crate::{Layout, Site};

/// The outline of a structure that has been laid out.
pub(crate) struct Sketch {
    pub(crate) bounds: BoundingBox,
    /// The bottom of the first piece.
    pub(crate) floor: i32,
    /// The RNG, after the layout's draws.
    pub(crate) random: JavaRandom,
    has_portal_room: bool,
}

impl Sketch {
    fn new(options: &WorldOptions, candidate: Candidate, lay_out: fn(&mut Layout)) -> Self {
        // None of these layouts reads a biome or the dimension.
        let mut site = Site::new(options, Dimension::Overworld, Arc::new(Biome::PLAINS));
        site.rules = &JAVA_1_18;
        let mut layout = Layout::new(&site, candidate);
        lay_out(&mut layout);
        let bounds = layout.bounds();
        let floor = layout.pieces().first().map_or(bounds, |first| first.frame.bounds).min.y;
        let has_portal_room = layout.pieces().iter().any(|placed| placed.piece.id() == "SHPR");
        Self { bounds, floor, has_portal_room, random: layout.random }
    }

    /// A mineshaft that has not been moved to its height.
    pub(crate) fn mineshaft(options: &WorldOptions, candidate: Candidate) -> Self {
        Self::new(options, candidate, mineshaft::outline)
    }

    /// A fortress at its height.
    pub(crate) fn fortress(options: &WorldOptions, candidate: Candidate) -> Self {
        Self::new(options, candidate, fortress::grow)
    }

    /// A stronghold that has not been moved to its height. A try without a portal room is followed by the next seed's.
    pub(crate) fn stronghold(options: &WorldOptions, seed: i64, chunk: ChunkPos) -> Option<Self> {
        let mut tries = (0..stronghold::MAX_TRIES as i64).map(|earlier| {
            let random = LargeFeature::new(seed.wrapping_add(earlier)).random(chunk);
            Self::new(options, Candidate { chunk, random }, stronghold::grow)
        });
        tries.find(|sketch| sketch.has_portal_room)
    }

    /// The floor, once the structure is moved to a random height between the world's bottom and the sea.
    pub(crate) fn sunk_floor(mut self, bottom: i32, sea_level: i32) -> i32 {
        let ceiling = sea_level - COVER;
        let lowest_top = bottom + self.bounds.max.y - self.bounds.min.y + 2;
        let slack = if lowest_top < ceiling { self.random.next_int(ceiling - lowest_top) } else { 0 };
        self.floor + lowest_top + slack - self.bounds.max.y
    }
}
