//! Runs a program on a batch of points.
//!
//! Arithmetic runs in every lane, and noises only in those that need them. A lane is not needed where bounds show that
//! its value cannot matter. Every lane of every node always holds some value within that node's bounds, so the
//! arithmetic gives the needed lanes their exact values without knowing which were spared.

mod intervals;
mod kernels;
mod spline;
mod values;

use std::sync::Arc;

use fearless_simd::Level;
pub(crate) use worldloom_noise::batch::lanes_of;
use worldloom_noise::batch::{LANES, Lanes, Sampler};

pub(crate) use self::kernels::mask_of;
use super::{Node, NodeId, Program, Reads};
use crate::Terrain;

/// One bit for each lane.
pub(crate) type Mask = u64;

/// The state of a node within a batch.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// The lanes whose values are exact.
    exact: Mask,
    /// Whether its other lanes are within its bounds.
    written: bool,
    /// Whether its bounds have been worked out.
    bounded: bool,
}

pub(crate) struct Machine {
    program: Arc<Program>,
    state: State,
}

struct State {
    /// For each node its values, its lower bounds and its upper bounds.
    registers: Vec<Lanes>,
    progress: Vec<Progress>,
    /// The progress with which a batch starts.
    fresh: Vec<Progress>,
    sampler: Box<Sampler>,
    len: usize,
    /// The leaves that are given as bounds, and not as values.
    ranged: Reads,
    /// The lanes in which the blended noise is bounded by its coarsest octaves.
    refined: Mask,
}

/// A machine at work.
struct Run<'a> {
    program: &'a Program,
    state: &'a mut State,
    terrain: &'a Terrain,
    level: Level,
}

impl Machine {
    pub(crate) fn new(program: &Arc<Program>) -> Self {
        let mut registers = Vec::with_capacity(3 * program.nodes.len());
        let mut fresh = Vec::new();
        for (node, &[low, high]) in program.nodes.iter().zip(&program.bounds) {
            let given = matches!(node, Node::Constant(_) | Node::Coordinate(_) | Node::Input(_));
            registers.extend([if low.is_nan() { 0.0 } else { low }, low, high].map(|it| Lanes([it; LANES])));
            fresh.push(Progress { exact: if given { Mask::MAX } else { 0 }, written: given, bounded: false });
        }
        let progress = fresh.clone();
        let state =
            State { registers, progress, fresh, sampler: Box::default(), len: 0, ranged: Reads::NOTHING, refined: 0 };
        Self { program: program.clone(), state }
    }

    /// Starts a batch of `len` points, whose `ranged` leaves are bounds. The leaves keep their last contents.
    pub(crate) fn begin(&mut self, len: usize, ranged: Reads) {
        let state = &mut self.state;
        state.progress.copy_from_slice(&state.fresh);
        state.len = len;
        state.ranged = ranged;
        state.refined = 0;
    }

    /// Narrows the bounds of these lanes at the cost of a few octaves. The batch may then be asked for bounds only.
    pub(crate) fn refine(&mut self, lanes: Mask) {
        self.state.refined = lanes;
    }

    /// Starts a batch with the x, y and z of each point.
    pub(crate) fn begin_at(&mut self, len: usize, point: impl Fn(usize) -> [i32; 3]) {
        self.begin(len, Reads::NOTHING);
        for axis in 0..3 {
            if let Some([values, ..]) = self.coordinate(axis) {
                values.0.iter_mut().take(len).enumerate().for_each(|(lane, at)| *at = point(lane)[axis].into());
            }
        }
    }

    /// The values, lower bounds and upper bounds of a coordinate, if the program reads it.
    #[inline]
    pub(crate) fn coordinate(&mut self, axis: usize) -> Option<&mut [Lanes; 3]> {
        Some(&mut self.state.registers.as_chunks_mut().0[self.program.coordinates[axis]?])
    }

    /// Calls `write` with the number, the values and the bounds of each slot that the program reads.
    #[inline]
    pub(crate) fn write_slots(&mut self, mut write: impl FnMut(usize, &mut [Lanes; 3])) {
        self.program.slots.iter().for_each(|&(slot, id)| write(slot, &mut self.state.registers.as_chunks_mut().0[id]));
    }

    /// Calls `write` with the number, the values and the bounds of each interpolated input.
    #[inline(always)]
    pub(crate) fn write_corners(&mut self, mut write: impl FnMut(usize, &mut [Lanes; 3])) {
        for &(corner, id) in &self.program.corners {
            write(corner, &mut self.state.registers.as_chunks_mut().0[id]);
        }
    }

    /// The lanes of the batch.
    #[inline]
    pub(crate) fn all(&self) -> Mask {
        self.state.all()
    }

    /// A root's values, which are exact in the `needed` lanes.
    pub(crate) fn values(&mut self, terrain: &Terrain, root: usize, needed: Mask) -> &Lanes {
        let id = self.program.roots[root];
        let needed = needed & self.all();
        self.run(terrain).values(id, needed);
        &self.state.registers[3 * id]
    }

    /// A root's lower and upper bounds.
    pub(crate) fn bounds(&mut self, terrain: &Terrain, root: usize) -> [&Lanes; 2] {
        let id = self.program.roots[root];
        self.run(terrain).bounds(id).map(|register| &self.state.registers[register])
    }

    fn run<'a>(&'a mut self, terrain: &'a Terrain) -> Run<'a> {
        Run { program: &self.program, state: &mut self.state, terrain, level: terrain.level() }
    }
}

impl State {
    #[inline]
    fn all(&self) -> Mask {
        Mask::MAX.unbounded_shr((LANES - self.len) as u32)
    }

    /// The registers of all earlier nodes, and the three of this one.
    #[inline]
    fn split(registers: &mut [Lanes], id: NodeId) -> (&[Lanes], &mut [Lanes; 3]) {
        let (earlier, own) = registers.split_at_mut(3 * id);
        (earlier, &mut own.as_chunks_mut().0[0])
    }
}
