//! Density functions as one graph with shared parts.

pub(crate) mod arithmetic;
mod graph;
mod interpreter;
mod link;
mod noises;

pub(crate) use self::graph::{Graph, Node, NodeId};
pub(crate) use self::interpreter::{Frame, Interpreter, Order};
pub(crate) use self::link::{Function, Linker, Roots};
pub(crate) use self::noises::{NoiseId, NoiseList, Noises};

/// The density above which the preliminary surface is ground.
pub(crate) const SURFACE_DENSITY: f64 = 0.390625;

/// Added to the land's density before that test.
pub(crate) const SURFACE_BIAS: f64 = -0.703125;
