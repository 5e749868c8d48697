//! The game's structures, built on a lawn so that no other part of the generator counts.

mod blocks;
mod jar;
mod late_consoles;
mod later;
mod lawn;
mod recorded;
mod starts;
mod templates;
mod variants;
