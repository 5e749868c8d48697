//! Grows a structure from its first piece, by joining a piece to each jigsaw block for which one fits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use worldloom_gamedata::Rotation;
use worldloom_model::{BlockPos, BoundingBox};
use worldloom_modern_features::{Draws, Step};
use worldloom_modern_terrain::Heightmap;

use super::Jigsaw;
use super::aliases::Aliases;
use super::connector::{Connector, Outline, Socket};
use super::pieces::{JigsawPiece, Junction};
use super::pools::{Pools, Ticket};
use crate::attempt::Attempt;

/// The tallest piece that the expansion hack makes taller.
const TALLEST_EXPANDED: i32 = 16;

/// A box from which pieces take their places: the structure's own, or the inside of one piece.
struct Space {
    room: BoundingBox,
    taken: Vec<BoundingBox>,
}

impl Space {
    #[inline]
    fn has_room_for(&self, bounds: BoundingBox) -> bool {
        // The newest pieces are the likeliest to be in the way.
        self.room.contains(bounds.min)
            && self.room.contains(bounds.max)
            && !self.taken.iter().rev().any(|taken| taken.intersects(bounds))
    }
}

/// A piece whose jigsaw blocks are still free. The greatest comes first: the oldest of the highest priority.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    priority: i32,
    piece: Reverse<usize>,
    /// The space that the piece lies in.
    space: usize,
    depth: i32,
}

/// A jigsaw block of a piece, for which another piece is sought.
struct Opening<'a> {
    parent: usize,
    is_rigid: bool,
    connector: &'a Connector,
    socket: Socket,
    pos: BlockPos,
    /// The space that the new piece must fit in.
    space: usize,
    /// The first free y of the block's column, once it has been needed.
    ground: Option<i32>,
}

pub(super) struct Assembly<'a, 'b> {
    jigsaw: &'a Jigsaw,
    pools: &'a Pools,
    aliases: &'a Aliases<'a>,
    attempt: &'a mut Attempt<'b>,
    pieces: Vec<JigsawPiece>,
    spaces: Vec<Space>,
    queue: BinaryHeap<Waiting>,
    /// The order in which a candidate's jigsaw blocks are tried.
    order: Vec<usize>,
}

impl<'a, 'b> Assembly<'a, 'b> {
    pub(super) fn new(jigsaw: &'a Jigsaw, aliases: &'a Aliases<'a>, attempt: &'a mut Attempt<'b>) -> Self {
        let (pieces, spaces, queue, order) = Default::default();
        Self { jigsaw, pools: &jigsaw.pools, aliases, attempt, pieces, spaces, queue, order }
    }

    /// All the pieces, in the order in which they were added. All but the first lie within `room`.
    pub(super) fn grow(mut self, first: JigsawPiece, room: BoundingBox) -> Vec<JigsawPiece> {
        self.spaces.push(Space { room, taken: vec![first.bounds] });
        self.pieces.push(first);
        self.queue.push(Waiting { priority: 0, piece: Reverse(0), space: 0, depth: 0 });
        let (mut order, mut candidates) = Default::default();
        while let Some(waiting) = self.queue.pop() {
            self.add_children(waiting, &mut order, &mut candidates);
        }
        self.pieces
    }

    /// `order` and `candidates` are buffers.
    fn add_children(&mut self, waiting: Waiting, order: &mut Vec<usize>, candidates: &mut Vec<Ticket>) {
        let Waiting { piece: Reverse(parent), depth, .. } = waiting;
        let JigsawPiece { element, origin, rotation, bounds, .. } = self.pieces[parent];
        let element = self.pools.element(element);
        let outline = element.outline();
        outline.shuffle(&mut self.attempt.random, order);
        let mut inside = None;
        for connector in order.iter().map(|&it| &outline.connectors[it]) {
            self.draw_candidates(connector, depth, candidates);
            if candidates.is_empty() {
                continue;
            }
            let socket = connector.turned(rotation);
            let pos = origin.offset(socket.at[0], socket.at[1], socket.at[2]);
            let space = if bounds.contains(pos.step(socket.front)) {
                *inside.get_or_insert_with(|| {
                    self.spaces.push(Space { room: bounds, taken: Vec::new() });
                    self.spaces.len() - 1
                })
            } else {
                waiting.space
            };
            let mut opening =
                Opening { parent, is_rigid: element.is_rigid, connector, socket, pos, space, ground: None };
            let is_joined = candidates.iter().map_while(|it| *it).any(|it| self.try_element(&mut opening, it));
            if is_joined && depth < self.jigsaw.depth {
                let piece = Reverse(self.pieces.len() - 1);
                self.queue.push(Waiting { priority: connector.placement_priority, piece, space, depth: depth + 1 });
            }
        }
    }

    /// Makes `candidates` the elements that are tried at a jigsaw block: its pool, and then the pool's fallback.
    fn draw_candidates(&mut self, connector: &Connector, depth: i32, candidates: &mut Vec<Ticket>) {
        candidates.clear();
        let usable = |name| self.pools.get(name).filter(|pool| !pool.is_void);
        let Some(pool) = usable(self.aliases.target(&connector.pool)) else { return };
        let Some(fallback) = usable(&pool.fallback) else { return };
        for pool in (depth < self.jigsaw.depth).then_some(pool).into_iter().chain([fallback]) {
            let first = candidates.len();
            candidates.extend_from_slice(&pool.tickets);
            self.attempt.random.shuffle(&mut candidates[first..]);
        }
    }

    /// Joins an element to an opening, if it fits in any rotation by any of its jigsaw blocks.
    fn try_element(&mut self, opening: &mut Opening, element: u32) -> bool {
        let outline = self.pools.element(element).outline();
        let Opening { connector: own, socket: Socket { front, top, .. }, .. } = *opening;
        for rotation in self.attempt.random.shuffled(Rotation::ALL) {
            outline.shuffle(&mut self.attempt.random, &mut self.order);
            for place in 0..self.order.len() {
                let connector = &outline.connectors[self.order[place]];
                let socket = connector.turned(rotation);
                let faces = socket.front == front.opposite() && (own.is_rollable || socket.top == top);
                if faces && connector.name == own.target && self.try_join(opening, element, rotation, socket.at) {
                    return true;
                }
            }
        }
        false
    }

    /// Adds the piece whose jigsaw block `at` meets the opening, if there is room for it.
    fn try_join(&mut self, opening: &mut Opening, number: u32, rotation: Rotation, at: [i32; 3]) -> bool {
        let element = self.pools.element(number);
        let outline = element.outline();
        let parent = &self.pieces[opening.parent];
        let parent_level = parent.ground_level;
        let joint = opening.pos.step(opening.socket.front);
        let joint_height = opening.pos.y - parent.bounds.min.y;
        let rise = joint.y - parent.bounds.min.y - at[1];
        let joint_y = if opening.is_rigid && element.is_rigid { joint.y } else { self.ground(opening) };

        let origin = joint.with_y(joint_y).offset(-at[0], -at[1], -at[2]);
        let mut bounds = outline.bounds(origin, rotation);
        let space = &self.spaces[opening.space];
        if !space.has_room_for(bounds) {
            return false;
        }
        if let Some(height) = self.expanded_height(outline, rotation) {
            bounds.max.y = bounds.max.y.max(bounds.min.y + height - 1);
            if !space.has_room_for(bounds) {
                return false;
            }
        }
        self.spaces[opening.space].taken.push(bounds);

        let mut child = JigsawPiece::new(number, origin, rotation, bounds);
        if element.is_rigid {
            child.ground_level = parent_level - rise;
        }
        let y = match (opening.is_rigid, element.is_rigid) {
            (true, _) => opening.pos.y,
            (false, true) => joint_y,
            (false, false) => joint_y + rise / 2,
        };
        let ground = opening.pos.with_y(y - at[1] + child.ground_level);
        child.junctions.push(Junction { ground, rise: -rise, is_other_rigid: opening.is_rigid });
        let ground = joint.with_y(y - joint_height + parent_level);
        self.pieces[opening.parent].junctions.push(Junction { ground, rise, is_other_rigid: element.is_rigid });
        self.pieces.push(child);
        true
    }

    fn ground(&mut self, opening: &mut Opening) -> i32 {
        let BlockPos { x, z, .. } = opening.pos;
        *opening.ground.get_or_insert_with(|| self.attempt.first_free_y(x, z, Heightmap::WorldSurface))
    }

    /// The least height that the expansion hack gives a piece, so that a flat street has room for its houses.
    fn expanded_height(&self, outline: &Outline, rotation: Rotation) -> Option<i32> {
        if !self.jigsaw.expands || outline.height() > TALLEST_EXPANDED {
            return None;
        }
        let bounds = outline.bounds(BlockPos::default(), rotation);
        let inward = outline.connectors.iter().filter(|connector| {
            let Socket { at: [x, y, z], front, .. } = connector.turned(rotation);
            bounds.contains(BlockPos::new(x, y, z).step(front))
        });
        let pools = inward.filter_map(|connector| self.pools.get(self.aliases.target(&connector.pool)));
        pools.map(|pool| self.pools.tallest(pool)).max().filter(|tallest| *tallest > 0).map(|tallest| tallest + 2)
    }
}
