//! The jigsaw blocks of a template, and the little else that assembly needs to know of it.

use std::cmp::Reverse;

use worldloom_gamedata::{Id, Pose, Rotation};
use worldloom_model::{BlockPos, BoundingBox, Tag};
use worldloom_modern_features::templates::{Stencil, StencilBlock};
use worldloom_modern_features::{Axis, BlockType, Direction, Draws, Property};
use worldloom_noise::JavaRandom;

/// The place and the directions of a jigsaw block, within a template that may be turned.
#[derive(Clone, Copy)]
pub(super) struct Socket {
    pub(super) at: [i32; 3],
    pub(super) front: Direction,
    pub(super) top: Direction,
}

/// One jigsaw block.
#[derive(Clone)]
pub(super) struct Connector {
    /// For each rotation.
    sockets: [Socket; 4],
    pub(super) name: Id,
    /// The name of the blocks that it joins.
    pub(super) target: Id,
    /// The pool of the pieces that it joins.
    pub(super) pool: Id,
    /// Whether the other piece may be turned any way about the joint.
    pub(super) is_rollable: bool,
    /// Pieces that are joined with a higher priority get their own children sooner.
    pub(super) placement_priority: i32,
    /// Blocks of a higher priority are tried first.
    selection_priority: i32,
}

impl Connector {
    fn read(block: &StencilBlock) -> Option<Self> {
        let tags = block.tags.as_ref().filter(|_| block.state.is(BlockType::JIGSAW))?;
        let (front, top) = block.state.word(Property::Orientation)?.split_once('_')?;
        let (front, top) = (Direction::named(front)?, Direction::named(top)?);
        let text = |name: &str| if let Some(Tag::String(text)) = tags.get(name) { Some(text.as_str()) } else { None };
        let id = |name: &str| Id::from(text(name).unwrap_or("empty"));
        let number = |name: &str| tags.get(name).and_then(Tag::as_integer).unwrap_or(0) as i32;
        let socket =
            |turn: Rotation| Socket { at: turn.apply(block.at), front: front.rotated(turn), top: top.rotated(turn) };
        Some(Self {
            sockets: Rotation::ALL.map(socket),
            name: id("name"),
            target: id("target"),
            pool: id("pool"),
            is_rollable: match text("joint") {
                Some("rollable") => true,
                Some("aligned") => false,
                _ => front.axis() == Axis::Y,
            },
            placement_priority: number("placement_priority"),
            selection_priority: number("selection_priority"),
        })
    }

    #[inline]
    pub(super) fn turned(&self, rotation: Rotation) -> Socket {
        self.sockets[rotation as usize]
    }
}

/// The box and the jigsaw blocks of an element.
#[derive(Clone)]
pub(super) struct Outline {
    /// For each rotation, the box about an origin of (0, 0, 0).
    boxes: [BoundingBox; 4],
    pub(super) connectors: Vec<Connector>,
    has_priorities: bool,
}

impl Outline {
    pub(super) fn of_template(stencil: &Stencil) -> Self {
        let connectors = Vec::from_iter(stencil.variants[0].iter().filter_map(Connector::read));
        Self {
            boxes: Rotation::ALL.map(|rotation| Pose::new(BlockPos::default(), rotation).bounds(stencil.size)),
            has_priorities: connectors.iter().any(|it| it.selection_priority != 0),
            connectors,
        }
    }

    /// A feature is one block that joins whatever is below it, and does not turn.
    pub(super) fn of_feature() -> Self {
        let connector = Connector {
            sockets: [Socket { at: [0; 3], front: Direction::Down, top: Direction::South }; 4],
            name: "bottom".into(),
            target: "empty".into(),
            pool: "empty".into(),
            is_rollable: true,
            placement_priority: 0,
            selection_priority: 0,
        };
        Self { boxes: [BoundingBox::from_array([0; 6]); 4], connectors: vec![connector], has_priorities: false }
    }

    /// This outline, with a box that holds `other` too.
    pub(super) fn around(self, other: &Self) -> Self {
        Self { boxes: std::array::from_fn(|turn| self.boxes[turn].union(other.boxes[turn])), ..self }
    }

    #[inline]
    pub(super) fn bounds(&self, origin: BlockPos, rotation: Rotation) -> BoundingBox {
        self.boxes[rotation as usize].offset(origin.x, origin.y, origin.z)
    }

    pub(super) fn height(&self) -> i32 {
        self.boxes[0].max.y - self.boxes[0].min.y + 1
    }

    /// Makes `order` the places of the connectors, in the order in which they are tried.
    #[inline]
    pub(super) fn shuffle(&self, random: &mut JavaRandom, order: &mut Vec<usize>) {
        order.clear();
        order.extend(0..self.connectors.len());
        random.shuffle(order);
        if self.has_priorities {
            order.sort_by_key(|&it| Reverse(self.connectors[it].selection_priority));
        }
    }
}
