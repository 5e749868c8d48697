//! Rewrites functions for one way of reading them: caches become coordinates, and constants are folded.

use std::collections::HashMap;

use worldloom_gamedata::Spline;

use super::arithmetic::{Binary, Unary, branch, clamp, clamped_map};
use super::graph::Search;
use super::{Graph, Input, Node, NodeId};

/// Where and how a function is read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct View {
    /// The x, y and z in the new graph.
    point: [NodeId; 3],
    /// Whether the point is within the [`Frame`](super::Frame).
    framed: bool,
    /// Whether x and z are known to be those of a quart's corner.
    aligned: bool,
    /// Whether interpolated functions become inputs. Otherwise they are read at the point.
    interpolates: bool,
}

impl View {
    /// The same point within the frame.
    pub(crate) fn framed(self, aligned: bool, interpolates: bool) -> Self {
        Self { framed: true, aligned, interpolates, ..self }
    }
}

pub(crate) struct Lowering<'a> {
    source: &'a Graph,
    pub(crate) graph: Graph,
    lowered: HashMap<(NodeId, View), NodeId>,
    /// The source of each [`Input::Corner`] that has been met.
    interpolated: Vec<NodeId>,
}

impl<'a> Lowering<'a> {
    pub(crate) fn new(source: &'a Graph) -> Self {
        Self { source, graph: Graph::default(), lowered: HashMap::new(), interpolated: Vec::new() }
    }

    /// The view from any block, apart from any chunk.
    pub(crate) fn free(&mut self) -> View {
        let point = [0, 1, 2].map(|axis| self.graph.add(Node::Coordinate(axis)));
        View { point, framed: false, aligned: false, interpolates: false }
    }

    pub(crate) fn at_height(&mut self, view: View, y: f64) -> View {
        View { point: [view.point[0], self.graph.constant(y), view.point[2]], ..view }
    }

    pub(crate) fn lower(&mut self, id: NodeId, view: View) -> NodeId {
        if let Some(&lowered) = self.lowered.get(&(id, view)) {
            return lowered;
        }
        let [x, _, z] = view.point;
        let lowered = match &self.source.nodes[id] {
            Node::Coordinate(axis) => view.point[*axis],
            Node::Flat(operand) if view.framed => {
                let [x, z] = [x, z].map(|at| if view.aligned { at } else { self.quart_corner(at) });
                let point = [x, self.graph.constant(0.0), z];
                self.lower(*operand, View { point, framed: true, aligned: true, interpolates: false })
            }
            Node::Interpolated(operand) if view.interpolates => {
                self.interpolated.push(*operand);
                self.graph.add(Node::Input(Input::Corner(self.interpolated.len() - 1)))
            }
            Node::Flat(operand) | Node::Interpolated(operand) => self.lower(*operand, view),
            Node::TopSurface(search) => {
                let point = [x, self.graph.add(Node::Input(Input::SearchHeight)), z];
                let density = self.lower(search.density, View { point, interpolates: false, ..view });
                let upper_bound = self.lower(search.upper_bound, view);
                self.graph.add(Node::TopSurface(Search { density, upper_bound, ..*search }))
            }
            node => {
                let node = node.map(|operand| self.lower(operand, view));
                self.fold(node)
            }
        };
        self.lowered.insert((id, view), lowered);
        lowered
    }

    /// Forgets the inputs, so that the next function numbers its own from 0.
    pub(crate) fn take_interpolated(&mut self) -> Vec<NodeId> {
        self.lowered.retain(|(_, view), _| !view.interpolates);
        std::mem::take(&mut self.interpolated)
    }

    fn quart_corner(&mut self, at: NodeId) -> NodeId {
        let quarts = self.graph.with(at, Binary::Mul, 0.25);
        let quart = self.graph.unary(Unary::Floor, quarts);
        self.graph.with(quart, Binary::Mul, 4.0)
    }

    /// Adds a node, or a simpler one with the same value but for the sign of a zero.
    fn fold(&mut self, node: Node) -> NodeId {
        let nodes = &self.graph.nodes;
        let constant = |id: NodeId| if let Node::Constant(value) = nodes[id] { Some(value) } else { None };
        let value = match node {
            Node::Unary(op, x) => constant(x).map(|x| op.apply(x)),
            Node::Clamp(x, range) => constant(x).map(|x| clamp(x, range)),
            Node::Gradient(x, inputs, outputs) => constant(x).map(|x| clamped_map(x, inputs, outputs)),
            Node::Spline(Spline::Constant(value)) => Some(value.into()),
            Node::Select { input, ref thresholds, ref branches } => match constant(input) {
                Some(input) => return branches[branch(input, thresholds)],
                None => None,
            },
            Node::Binary(op, [a, b]) => match (op, constant(a), constant(b)) {
                (_, Some(a), Some(b)) => Some(op.apply(a, b)),
                (Binary::Mul, Some(0.0), _) => Some(0.0),
                (Binary::Mul, _, Some(0.0))
                    if matches!(nodes[a], Node::Coordinate(_) | Node::Input(Input::SearchHeight)) =>
                {
                    Some(0.0)
                }
                (Binary::Add, Some(0.0), _) | (Binary::Mul, Some(1.0), _) => return b,
                (Binary::Add, _, Some(0.0)) | (Binary::Mul | Binary::Div, _, Some(1.0)) => return a,
                _ => None,
            },
            _ => None,
        };
        self.graph.add(value.map_or(node, Node::Constant))
    }
}
