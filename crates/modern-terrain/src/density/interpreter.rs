//! The plain twin: one node at one point, as the game defines it.

use std::collections::HashMap;

use worldloom_model::{Area, BlockPos, ChunkPos};
use worldloom_noise::Smeared;

use super::arithmetic::{self, branch, clamp, clamped_map, lerp};
use super::graph::Search;
use super::{Node, NodeId};
use crate::Terrain;

/// The block columns in which `flat_cache` reads the corner of the quart. The game fills it for the chunk or the cell
/// at hand, with one more quart to the east and south; elsewhere it changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Frame(Area);

impl Frame {
    pub(crate) fn of_chunk(pos: ChunkPos) -> Self {
        Self(Area::new(pos.x * 16, pos.z * 16, 20, 20))
    }

    pub(crate) fn of_cell(x: i32, z: i32, width: i32) -> Self {
        Self(Area::new(x & -width, z & -width, width as u32 + 4, width as u32 + 4))
    }

    #[inline]
    pub(crate) fn contains(self, x: i32, z: i32) -> bool {
        self.0.contains(x, z)
    }
}

/// The order of the axes along which a cell is interpolated, which the last bit depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    /// For the final density.
    Xyz,
    /// For everything else that is read while blocks are filled.
    Yxz,
}

impl Order {
    /// `corners` has x as the lowest bit of its index, and z as the highest.
    #[inline(always)]
    pub(crate) fn interpolate(self, corners: [f64; 8], [x, y, z]: [f64; 3]) -> f64 {
        let face = |[a, b, c, d]: [f64; 4]| match self {
            Self::Xyz => lerp(y, lerp(x, a, b), lerp(x, c, d)),
            Self::Yxz => lerp(x, lerp(y, a, c), lerp(y, b, d)),
        };
        let [a, b, c, d, e, f, g, h] = corners;
        lerp(z, face([a, b, c, d]), face([e, f, g, h]))
    }
}

pub(crate) struct Interpreter<'a> {
    terrain: &'a Terrain,
    frame: Frame,
    /// Each node's last question and answer, so that a shared node is worked out once.
    last: Vec<Option<(BlockPos, Option<Order>, f64)>>,
    /// The last cell of each interpolated node, with its corners.
    cells: Vec<Option<(BlockPos, [f64; 8])>>,
    /// Values at the corners of cells and quarts.
    corners: HashMap<(NodeId, BlockPos), f64>,
}

impl<'a> Interpreter<'a> {
    pub(crate) fn new(terrain: &'a Terrain, frame: Frame) -> Self {
        let count = terrain.plan.graph.nodes.len();
        Self { terrain, frame, last: vec![None; count], cells: vec![None; count], corners: HashMap::new() }
    }

    /// A node's value. `order` is given while blocks are filled; otherwise nothing is interpolated.
    pub(crate) fn value(&mut self, id: NodeId, pos: BlockPos, order: Option<Order>) -> f64 {
        if let Some((.., value)) = self.last[id].filter(|last| last.0 == pos && last.1 == order) {
            return value;
        }
        let terrain = self.terrain;
        let mut of = |operand: NodeId| self.value(operand, pos, order);
        let value = match &terrain.plan.graph.nodes[id] {
            Node::Constant(value) => *value,
            Node::Coordinate(axis) => [pos.x, pos.y, pos.z][*axis].into(),
            Node::Input(_) => unreachable!("only compiled programs have inputs"),
            Node::Unary(op, x) => op.apply(of(*x)),
            Node::Binary(op, [a, b]) => op.apply(of(*a), of(*b)),
            Node::Clamp(x, range) => clamp(of(*x), *range),
            Node::Gradient(x, inputs, outputs) => clamped_map(of(*x), *inputs, *outputs),
            Node::Select { input, thresholds, branches } => {
                let chosen = branches[branch(of(*input), thresholds)];
                of(chosen)
            }
            Node::Spline(spline) => arithmetic::spline(spline, &mut |along| of(*along)).into(),
            Node::Noise(noise, point) => {
                let [x, y, z] = point.map(of);
                terrain.noise(*noise).sample(x, y, z)
            }
            Node::Blended(both) => {
                let [limit, main] = both.map(|it| Smeared { point: it.point.map(&mut of), step: it.step });
                terrain.noises.blended().sample(limit, main)
            }
            Node::EndIslands([x, z]) => terrain.noises.end_islands(of(*x), of(*z)),
            Node::TopSurface(search) => self.search(search, pos, order).into(),
            Node::Flat(x) if self.frame.contains(pos.x, pos.z) => {
                self.corner(*x, BlockPos::new(pos.x & !3, 0, pos.z & !3))
            }
            Node::Flat(x) => self.value(*x, pos, order),
            Node::Interpolated(x) => match order {
                Some(order) => self.interpolate(*x, pos, order),
                None => self.value(*x, pos, None),
            },
        };
        self.last[id] = Some((pos, order, value));
        value
    }

    fn search(&mut self, search: &Search, pos: BlockPos, order: Option<Order>) -> i32 {
        let start = search.start(self.value(search.upper_bound, pos, order));
        let mut heights = (search.lower_bound..=start).rev().step_by(search.step as usize);
        heights.find(|&y| self.value(search.density, pos.with_y(y), None) > 0.0).unwrap_or(search.otherwise)
    }

    fn corner(&mut self, id: NodeId, pos: BlockPos) -> f64 {
        if let Some(&value) = self.corners.get(&(id, pos)) {
            return value;
        }
        let value = self.value(id, pos, None);
        self.corners.insert((id, pos), value);
        value
    }

    fn interpolate(&mut self, id: NodeId, pos: BlockPos, order: Order) -> f64 {
        let [width, height] = self.terrain.plan.cell;
        let within = [pos.x.rem_euclid(width), pos.y.rem_euclid(height), pos.z.rem_euclid(width)];
        let origin = pos.offset(-within[0], -within[1], -within[2]);
        let corners = match self.cells[id] {
            Some((cell, corners)) if cell == origin => corners,
            _ => [0, 1, 2, 3, 4, 5, 6, 7]
                .map(|it| self.corner(id, origin.offset((it & 1) * width, (it >> 1 & 1) * height, (it >> 2) * width))),
        };
        self.cells[id] = Some((origin, corners));
        order.interpolate(corners, [0, 1, 2].map(|axis| f64::from(within[axis]) / f64::from([width, height][axis % 2])))
    }
}
