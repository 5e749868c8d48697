//! Strongholds.

use worldloom_structures::PlacedPiece;
use worldloom_structures::shared::Sketch;

use super::{StateCanvas, Style, drawing};
use crate::coded::prelude::*;

/// The torch in the middle of a hall, if that has a loft.
const LOFT_TORCH: [i32; 3] = [5, 3, 5];

pub(in crate::coded) struct Stronghold;

impl Kind for Stronghold {
    fn lay_out(&self, attempt: &mut Attempt) -> Option<Box<dyn Layout>> {
        attempt.suits(attempt.chunk.block(0, 0, 0)).then_some(())?;
        let bottom = attempt.land.noise_range().min_y;
        Some(drawing(
            Sketch::stronghold(attempt.terrain.seed(), attempt.chunk, bottom, attempt.land.sea_level())?,
            Self,
        ))
    }
}

impl Style for Stronghold {
    fn build(&self, placed: &PlacedPiece, site: &mut Site) {
        let mut canvas = StateCanvas::new(site, placed.frame, CAVE_AIR);
        canvas.draw_piece(placed);
        if placed.piece.id() == "SHRC" && canvas.get(LOFT_TORCH).is(TORCH) {
            canvas.put(LOFT_TORCH, WALL_TORCH);
        }
        // The walls that the bars and railings join are in no plan.
        for pos in std::mem::take(&mut canvas.fences) {
            canvas.site.region.fit_to_neighbours(pos);
        }
    }
}
