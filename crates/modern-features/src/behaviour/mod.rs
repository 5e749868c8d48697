//! How blocks answer to their neighbours: where they can stand, and how they change beside a new block.

pub(crate) mod climbers;
mod connections;
mod survival;
mod update;

pub use update::FilledBox;
