//! The generator of 1.18 and later, whose land comes from density functions.

pub(crate) mod biomes;
mod blocks;
pub(crate) mod choice;
pub(crate) mod engine;
pub(crate) mod land;
pub(crate) mod spawn;
pub(crate) mod surveyor;
