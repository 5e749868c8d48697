//! Density functions as one graph with shared parts.

pub(crate) mod arithmetic;
pub(crate) mod bounds;
mod graph;
mod interpreter;
mod link;
mod lower;
mod machine;
mod noises;
mod program;

pub(crate) use self::graph::{Graph, Input, Node, NodeId};
pub(crate) use self::interpreter::{Frame, Interpreter, Order};
pub(crate) use self::link::{Function, Linker, Roots};
pub(crate) use self::lower::{Lowering, View};
pub(crate) use self::machine::{Machine, lanes_of, mask_of};
pub(crate) use self::noises::{NoiseId, NoiseList, Noises};
pub(crate) use self::program::{Program, Reads};

/// The density above which the preliminary surface is ground.
pub(crate) const SURFACE_DENSITY: f64 = 0.390625;

/// Added to the land's density before that test.
pub(crate) const SURFACE_BIAS: f64 = -0.703125;
