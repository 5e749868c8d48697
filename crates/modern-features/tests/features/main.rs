//! The crate's tests. They use small packs written here, and no file of the game.

mod packs;
mod real_chunks;
mod states;
mod support;
