//! The generator of Beta, of Java up to 1.6 and of the old consoles, which decorates 2×2 chunks from one random stream.
//!
//! [`order`] says which windows run, and in which order. The other modules only choose which chunks to keep in memory.

pub(crate) mod additions;
mod cache;
pub(crate) mod engine;
mod extent;
pub(crate) mod generator;
pub(crate) mod order;
pub(crate) mod overhang;
pub(crate) mod patch;
mod pipeline;
pub(crate) mod releases;
mod rows;
pub(crate) mod spawn;
pub(crate) mod spawn_area;
pub(crate) mod spawn_search;
pub(crate) mod store;
pub(crate) mod templates;
