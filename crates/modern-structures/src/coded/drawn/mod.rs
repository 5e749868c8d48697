//! The structures that are drawn block by block, from the layouts and floor plans of `worldloom-structures`.

mod canvas;
mod cellar;
mod fortress;
mod mineshaft;
mod monument;
mod numbered;
mod stronghold;
mod temple;

use worldloom_structures::PlacedPiece;
use worldloom_structures::shared::Sketch;

use self::canvas::StateCanvas;
pub(super) use self::fortress::Fortress;
pub(super) use self::mineshaft::Mineshaft;
pub(super) use self::monument::Monument;
pub(super) use self::stronghold::Stronghold;
pub(super) use self::temple::Temple;
use super::prelude::*;

macro_rules! piece_ids {
    ($($path:literal)+) => { &[$(concat!("minecraft:", $path)),+] };
}

/// The id of each piece, which is its old one in lower case.
const PIECE_IDS: &[&str] = piece_ids!(
    "msroom" "mscorridor" "mscrossing" "msstairs" "omb" "tedp" "tejp" "tesh"
    "nebcr" "nebef" "nebs" "neccs" "nece" "necsr" "nectb" "nemt" "nerc" "nesc" "nesclt" "nescrt" "nescsc" "nesr"
    "sh5c" "shcc" "shfc" "shli" "shlt" "shph" "shpr" "shrc" "shrt" "shs" "shsd" "shssd" "shstart"
);

/// What a kind adds to the shared floor plans.
trait Style: Send + Sync + 'static {
    fn build(&self, placed: &PlacedPiece, site: &mut Site);

    /// Changes the tags that Java 1.12 stores of a piece to those of this release.
    fn update_tags(&self, _tags: &mut Compound) {}
}

/// A shared layout, with the style in which it is built.
struct Drawing<S> {
    pieces: Vec<PlacedPiece>,
    style: S,
}

fn drawing(sketch: Sketch, style: impl Style) -> Box<dyn Layout> {
    Box::new(Drawing { pieces: sketch.pieces, style })
}

impl<S: Style> Layout for Drawing<S> {
    fn pieces(&self) -> Vec<Piece> {
        let piece = |PlacedPiece { frame, piece }: &PlacedPiece| {
            let is_named = |id: &&str| id["minecraft:".len()..].eq_ignore_ascii_case(piece.id());
            // A fortress's first piece has lost its own id, and is stored as any other crossing.
            Piece { id: PIECE_IDS.iter().copied().find(is_named).unwrap_or("minecraft:nebcr"), bounds: frame.bounds }
        };
        self.pieces.iter().map(piece).collect()
    }

    fn tags(&self, piece: usize) -> Compound {
        let PlacedPiece { frame, piece } = &self.pieces[piece];
        let mut tags = compound! { "O" => frame.facing as i32, "GD" => frame.depth };
        tags.extend(piece.tags());
        self.style.update_tags(&mut tags);
        tags
    }

    fn build(&self, piece: usize, site: &mut Site) {
        self.style.build(&self.pieces[piece], site);
    }
}
