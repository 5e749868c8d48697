//! The nodes to which density functions are lowered.

use std::collections::HashMap;

use worldloom_gamedata::Spline;
use worldloom_noise::Smeared;

use super::NoiseId;
use super::arithmetic::{Binary, Unary};

/// A node's place in its graph, which is after those of its operands.
pub(crate) type NodeId = usize;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Node {
    Constant(f64),
    /// The x, y or z of the block.
    Coordinate(usize),
    /// A value that a compiled program is handed.
    Input(Input),
    Unary(Unary, NodeId),
    Binary(Binary, [NodeId; 2]),
    Clamp(NodeId, [f64; 2]),
    /// Between two inputs, a line between two outputs.
    Gradient(NodeId, [f64; 2], [f64; 2]),
    /// The branch before the first threshold that exceeds the input, else the last.
    Select {
        input: NodeId,
        thresholds: Vec<f64>,
        branches: Vec<NodeId>,
    },
    Spline(Spline<NodeId>),
    Noise(NoiseId, [NodeId; 3]),
    /// The points of the low and high stacks, and of the stack that blends them.
    Blended([Smeared<NodeId>; 2]),
    /// The End's islands at an x and a z.
    EndIslands([NodeId; 2]),
    TopSurface(Search),
    /// Within the chunk, its operand at y 0 and the corner of the quart.
    Flat(NodeId),
    /// While blocks are filled, its operand interpolated between the corners of the cell.
    Interpolated(NodeId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Input {
    /// The height that a [`Search`] has reached.
    SearchHeight,
    /// One of the values that are worked out once for each quart column.
    Slot(usize),
    /// One of the values that are interpolated between the corners of a cell.
    Corner(usize),
}

/// A search down a column for the first height at which a density is positive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Search {
    pub(crate) density: NodeId,
    pub(crate) upper_bound: NodeId,
    pub(crate) lower_bound: i32,
    pub(crate) step: i32,
    /// The answer where no height is found.
    pub(crate) otherwise: i32,
}

impl Search {
    /// The first height to try. The cap, far above any world, bounds the time that a pack can take.
    pub(crate) fn start(&self, upper_bound: f64) -> i32 {
        ((upper_bound / f64::from(self.step)).floor() * f64::from(self.step)).clamp(-8192.0, 8192.0) as i32
    }
}

impl Node {
    /// The same node with other operands.
    pub(crate) fn map(&self, mut new: impl FnMut(NodeId) -> NodeId) -> Self {
        match self {
            Self::Constant(_) | Self::Coordinate(_) | Self::Input(_) => self.clone(),
            Self::Unary(op, x) => Self::Unary(*op, new(*x)),
            Self::Binary(op, both) => Self::Binary(*op, both.map(new)),
            Self::Clamp(x, range) => Self::Clamp(new(*x), *range),
            Self::Gradient(x, inputs, outputs) => Self::Gradient(new(*x), *inputs, *outputs),
            Self::Select { input, thresholds, branches } => Self::Select {
                input: new(*input),
                thresholds: thresholds.clone(),
                branches: branches.iter().copied().map(new).collect(),
            },
            Self::Spline(spline) => Self::Spline(spline.map(&mut |along| new(*along), &|leaf| leaf)),
            Self::Noise(noise, point) => Self::Noise(*noise, point.map(new)),
            Self::Blended(both) => Self::Blended(both.map(|it| Smeared { point: it.point.map(&mut new), ..it })),
            Self::EndIslands(point) => Self::EndIslands(point.map(new)),
            Self::TopSurface(it) => {
                Self::TopSurface(Search { density: new(it.density), upper_bound: new(it.upper_bound), ..*it })
            }
            Self::Flat(x) => Self::Flat(new(*x)),
            Self::Interpolated(x) => Self::Interpolated(new(*x)),
        }
    }

    pub(crate) fn operands(&self) -> Vec<NodeId> {
        let mut operands = Vec::new();
        self.map(|operand| {
            operands.push(operand);
            operand
        });
        operands.sort_unstable();
        operands.dedup();
        operands
    }
}

/// Nodes, of which no two are equal.
#[derive(Default)]
pub(crate) struct Graph {
    pub(crate) nodes: Vec<Node>,
    /// By each node's debug text, which has every bit of its numbers.
    places: HashMap<String, NodeId>,
}

impl Graph {
    pub(crate) fn add(&mut self, node: Node) -> NodeId {
        *self.places.entry(format!("{node:?}")).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    pub(crate) fn constant(&mut self, value: f64) -> NodeId {
        self.add(Node::Constant(value))
    }

    pub(crate) fn unary(&mut self, op: Unary, x: NodeId) -> NodeId {
        self.add(Node::Unary(op, x))
    }

    pub(crate) fn binary(&mut self, op: Binary, a: NodeId, b: NodeId) -> NodeId {
        self.add(Node::Binary(op, [a, b]))
    }

    /// An operation whose second operand is a number.
    pub(crate) fn with(&mut self, x: NodeId, op: Binary, number: f64) -> NodeId {
        let number = self.constant(number);
        self.binary(op, x, number)
    }

    /// Whether `root` or any node beneath it passes a test.
    pub(crate) fn holds(&self, root: NodeId, test: impl Fn(&Node) -> bool) -> bool {
        let mut reached = vec![false; root + 1];
        reached[root] = true;
        for id in (0..=root).rev() {
            if reached[id] {
                self.nodes[id].operands().into_iter().for_each(|operand| reached[operand] = true);
            }
        }
        self.nodes.iter().zip(reached).any(|(node, reached)| reached && test(node))
    }
}
