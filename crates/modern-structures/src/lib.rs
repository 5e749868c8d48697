#![doc = include_str!("../README.md")]

mod attempt;
mod coded;
mod jigsaw;
mod kind;
mod library;
mod nearby;
mod set;
mod start;
mod starts;
mod structures;
mod versions;

pub use nearby::Nearby;
pub use start::{Piece, Start};
pub use starts::Starts;
pub use structures::Structures;
