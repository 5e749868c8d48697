//! Whole worlds: against the game's own chunks, against their snapshots, and against themselves.

mod consoles;
mod flora;
mod jar;
mod known_answers;
mod modern;
mod packs;
mod pieces;
mod purity;
mod releases;
mod rim;
mod servers;
mod snapshots;
