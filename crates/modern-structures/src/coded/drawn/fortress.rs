//! Nether fortresses.

use worldloom_structures::PlacedPiece;
use worldloom_structures::shared::Sketch;

use super::canvas::reaching;
use super::{StateCanvas, Style, drawing};
use crate::coded::prelude::*;

pub(in crate::coded) struct Fortress;

impl Kind for Fortress {
    fn lay_out(&self, attempt: &mut Attempt) -> Option<Box<dyn Layout>> {
        attempt.suits(attempt.chunk.block(0, 64, 0)).then(|| drawing(Sketch::fortress(attempt.candidate()), Self))
    }
}

impl Style for Fortress {
    fn build(&self, placed: &PlacedPiece, site: &mut Site) {
        let mut canvas = StateCanvas::new(site, placed.frame, AIR);
        canvas.draw_piece(placed);
        match placed.piece.id() {
            "NeCE" => {
                loosen_windows(&mut canvas);
                // PARITY: the portcullis joins nothing until its chunk first ticks.
                canvas.put_box([5, 8, 0], [7, 8, 0], NETHER_BRICK_FENCE);
            }
            "NeCSR" => loosen_windows(&mut canvas),
            // The first windows of the stairs join the piece before.
            "NeCCS" => {
                for x in [0, 4] {
                    canvas.put_box([x, 9, 0], [x, 10, 0], reaching(NETHER_BRICK_FENCE, &[North, South]));
                }
            }
            _ => {}
        }
    }
}

/// PARITY: the fences high in a hall's outer wall do not join the bricks behind them until their chunk first ticks.
fn loosen_windows(canvas: &mut StateCanvas) {
    for along in (1..12).step_by(2) {
        for wall in [0, 12] {
            canvas.put_box([along, 10, wall], [along, 11, wall], reaching(NETHER_BRICK_FENCE, &[West, East]));
            canvas.put_box([wall, 10, along], [wall, 11, along], reaching(NETHER_BRICK_FENCE, &[North, South]));
        }
    }
}
