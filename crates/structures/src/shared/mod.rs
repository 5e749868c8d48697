//! The layouts and floor plans that the generator of Java 1.19.3 and later shares with the older ones.

mod piece_canvas;

pub use self::piece_canvas::PieceCanvas;
pub use crate::canvas::Container;
pub use crate::layout::centre;
pub use crate::placement::grounded::portal::{Portal, PortalSite};
pub use crate::stock::sketch::Sketch;
pub use crate::stock::{CityPiece, MansionPiece, StockLoot, TempleKind, lay_out_end_city, lay_out_mansion};
