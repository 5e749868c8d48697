//! Ores, and what lies in caves.

pub(super) mod caves;
pub(super) mod dungeon;
mod gap;
pub(super) mod geode;
pub(super) mod lake;
pub(super) mod large_dripstone;
pub(super) mod lichen;
pub(super) mod ore;
pub(super) mod sculk;
pub(super) mod speleothem;
mod spheres;
mod spread;
