//! The game's structures, built on a lawn so that no other part of the generator counts.

mod blocks;
mod lawn;
mod starts;
