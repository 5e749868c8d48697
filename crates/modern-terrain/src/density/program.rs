//! Some functions of a lowered graph, cut out with what the machine needs to know of each node.

use super::bounds::{self, ANYWHERE, Bounds, UNKNOWN};
use super::{Input, Node, NodeId, NoiseList};

/// The kinds of leaf that a node depends on, as bits.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Reads(u8);

impl Reads {
    pub(crate) const NOTHING: Self = Self(0);
    pub(crate) const ACROSS: Self = Self(1);
    pub(crate) const HEIGHT: Self = Self(2);
    pub(crate) const SEARCH: Self = Self(4);
    pub(crate) const SLOTS: Self = Self(8);
    pub(crate) const CORNERS: Self = Self(16);
    pub(crate) const ALL: Self = Self(31);

    #[inline]
    pub(crate) const fn any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Facts {
    pub(crate) reads: Reads,
    /// Whether a noise lies beneath it, so that it is worth working out only in the lanes that need it.
    pub(crate) costly: bool,
    /// Whether its bounds can be narrower for some points than for others.
    pub(crate) narrows: bool,
}

pub(crate) fn facts(nodes: &[Node]) -> Vec<Facts> {
    let mut all: Vec<Facts> = Vec::with_capacity(nodes.len());
    for node in nodes {
        let operands: Vec<_> = node.operands().into_iter().map(|id| all[id]).collect();
        let reads = operands.iter().fold(Reads::NOTHING, |reads, it| reads.and(it.reads));
        let leaf = |reads| Facts { reads, costly: false, narrows: true };
        all.push(match node {
            Node::Coordinate(1) => leaf(Reads::HEIGHT),
            Node::Coordinate(_) => leaf(Reads::ACROSS),
            Node::Input(Input::SearchHeight) => leaf(Reads::SEARCH),
            Node::Input(Input::Slot(_)) => leaf(Reads::SLOTS),
            Node::Input(Input::Corner(_)) => leaf(Reads::CORNERS),
            Node::Noise(..) | Node::EndIslands(_) => Facts { reads, costly: true, narrows: false },
            Node::Blended(_) => Facts { reads, costly: true, narrows: true },
            Node::TopSurface(_) => Facts { reads: Reads(reads.0 & !Reads::SEARCH.0), costly: true, narrows: false },
            _ => {
                // Within a search, the parts that do not follow its height are worked out only once.
                let repeats = |it: &Facts| it.reads.any(Reads::SEARCH) == reads.any(Reads::SEARCH);
                let costly = operands.iter().any(|it| it.costly && repeats(it));
                Facts { reads, costly, narrows: operands.iter().any(|it| it.narrows) }
            }
        });
    }
    all
}

pub(crate) struct Program {
    pub(crate) nodes: Vec<Node>,
    pub(crate) roots: Vec<NodeId>,
    pub(super) facts: Vec<Facts>,
    /// Each node's bounds at any point.
    pub(crate) bounds: Vec<Bounds>,
    /// The nodes of x, y and z, where they are read.
    pub(crate) coordinates: [Option<NodeId>; 3],
    /// The number and the node of each input of these two kinds.
    pub(crate) slots: Vec<(usize, NodeId)>,
    pub(crate) corners: Vec<(usize, NodeId)>,
    /// The nodes that follow the height of a search, that height first.
    pub(super) searched: Vec<NodeId>,
}

impl Program {
    pub(crate) fn new(graph: &[Node], roots: &[NodeId], noises: &NoiseList) -> Self {
        Self::cut(graph, roots, noises, |_| None)
    }

    /// As [`new`](Self::new), but that each node whose value is the same all the way up a column becomes a slot. `slots`
    /// lists the nodes of this program's and of earlier ones.
    pub(crate) fn on_lattice(graph: &[Node], roots: &[NodeId], noises: &NoiseList, slots: &mut Vec<NodeId>) -> Self {
        let facts = facts(graph);
        Self::cut(graph, roots, noises, |id| {
            (facts[id].costly && facts[id].reads == Reads::ACROSS).then(|| {
                slots.iter().position(|&slot| slot == id).unwrap_or_else(|| {
                    slots.push(id);
                    slots.len() - 1
                })
            })
        })
    }

    fn cut(
        graph: &[Node],
        roots: &[NodeId],
        noises: &NoiseList,
        mut slot_of: impl FnMut(NodeId) -> Option<usize>,
    ) -> Self {
        let mut kept: Vec<Option<Node>> = vec![None; graph.len()];
        let mut pending = roots.to_vec();
        while let Some(id) = pending.pop() {
            if kept[id].is_none() {
                let node = slot_of(id).map_or_else(|| graph[id].clone(), |slot| Node::Input(Input::Slot(slot)));
                pending.extend(node.operands());
                kept[id] = Some(node);
            }
        }
        let mut places = vec![0; graph.len()];
        let mut nodes = Vec::new();
        for (id, node) in kept.iter().enumerate().filter_map(|(id, node)| Some((id, node.as_ref()?))) {
            places[id] = nodes.len();
            nodes.push(node.map(|operand| places[operand]));
        }

        let facts = facts(&nodes);
        let mut program = Self {
            roots: roots.iter().map(|&root| places[root]).collect(),
            bounds: bounds::of_all(
                &nodes,
                noises,
                |leaf| if let Node::Coordinate(_) = leaf { ANYWHERE } else { UNKNOWN },
            ),
            coordinates: [None; 3],
            slots: Vec::new(),
            corners: Vec::new(),
            searched: (0..nodes.len()).filter(|&id| facts[id].reads.any(Reads::SEARCH)).collect(),
            facts,
            nodes,
        };
        for (id, node) in program.nodes.iter().enumerate() {
            match *node {
                Node::Coordinate(axis) => program.coordinates[axis] = Some(id),
                Node::Input(Input::Slot(slot)) => program.slots.push((slot, id)),
                Node::Input(Input::Corner(corner)) => program.corners.push((corner, id)),
                _ => {}
            }
        }
        program
    }

    /// The slot that is the whole of a root, if one is.
    pub(crate) fn slot_of_root(&self, root: usize) -> Option<usize> {
        self.slots.iter().find(|it| it.1 == self.roots[root]).map(|it| it.0)
    }
}
