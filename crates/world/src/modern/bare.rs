//! Chunks of bare land as a stream of bands.

use std::borrow::Cow;

use rayon::prelude::*;
use worldloom_model::{ChunkArea, ChunkPos};

use super::engine::ModernEngine;
use crate::engine::{Bands, ChunkRequest, ChunkSink, ChunkWork};

/// The chunks in a band for each thread, and at most. A chunk takes up to 200 kB, and two bands are held at a time.
const BAND_CHUNKS: u32 = 64;
const MOST_BAND_CHUNKS: u32 = 512;
/// The side of the squares of chunks that one thread makes. Neighbours share corners, aquifers and tunnels.
const TILE: u32 = 4;

/// Chunks of bare land, none of which needs another.
pub(super) struct BareWork<'a> {
    pub(super) engine: &'a ModernEngine,
    pub(super) request: ChunkRequest,
    pub(super) with_beards: bool,
}

impl ChunkWork for BareWork<'_> {
    fn hull(&self) -> ChunkArea {
        self.request.area
    }

    fn len(&self) -> usize {
        self.request.area.len()
    }

    fn gives(&self, pos: ChunkPos) -> bool {
        self.request.area.contains(pos)
    }

    fn takes_any_width(&self) -> bool {
        true
    }

    fn bands(&self, part: ChunkArea) -> Box<dyn Bands + '_> {
        let wanted = (BAND_CHUNKS * rayon::current_num_threads() as u32).max(part.width.saturating_mul(TILE));
        let chunks = wanted.min(MOST_BAND_CHUNKS);
        let mut rest = part.tiles(chunks, (chunks / part.width).max(1));
        Box::new(BareBands { work: self, next: rest.next(), rest })
    }
}

struct BareBands<'a, I> {
    work: &'a BareWork<'a>,
    next: Option<ChunkArea>,
    rest: I,
}

impl<I: Iterator<Item = ChunkArea> + Send> Bands for BareBands<'_, I> {
    fn is_done(&self) -> bool {
        self.next.is_none()
    }

    fn advance(&mut self, sink: ChunkSink) {
        let Some(band) = std::mem::replace(&mut self.next, self.rest.next()) else { return };
        let BareWork { engine, request, with_beards } = self.work;
        let tiles: Vec<_> = band.tiles(TILE, TILE).collect();
        tiles.into_par_iter().for_each(|tile| {
            tile.positions().for_each(|pos| sink(Cow::Owned(engine.bare_chunk(pos, request.stage, *with_beards))));
        });
    }
}
