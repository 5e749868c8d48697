//! The bounds of each node in each lane.

use worldloom_noise::Smeared;
use worldloom_noise::batch::Lanes;

use super::kernels::{fill_bounds, for_each_op};
use super::{Run, State};
use crate::density::arithmetic::{Binary, Unary, clamp};
use crate::density::bounds::{self, Bounds, EMPTY, branch_range, hull, may_choose};
use crate::density::{Node, NodeId, Reads};

/// The octaves of the blended noise that refined bounds read. They leave an eighth of its range in doubt.
const COARSE_OCTAVES: usize = 3;

/// The bounds of each lane, from two registers.
#[inline(always)]
pub(super) fn reader(registers: &[Lanes], [low, high]: [usize; 2]) -> impl Fn(usize) -> Bounds {
    let [low, high] = [&registers[low], &registers[high]];
    #[inline(always)]
    move |lane| [low.0[lane], high.0[lane]]
}

impl Run<'_> {
    /// The registers that hold a node's lower and upper bounds.
    #[inline]
    pub(super) fn bounds(&mut self, id: NodeId) -> [usize; 2] {
        let facts = self.program.facts[id];
        // A search needs the values of its fixed parts in any case.
        let at_hand = !facts.costly || self.state.ranged == Reads::SEARCH;
        if at_hand && !facts.reads.any(self.state.ranged) {
            let ranged = std::mem::take(&mut self.state.ranged);
            self.values(id, self.state.all());
            self.state.ranged = ranged;
            return [3 * id; 2];
        }
        // The other nodes' registers keep the bounds that they were made with.
        if facts.narrows && !std::mem::replace(&mut self.state.progress[id].bounded, true) {
            self.narrow(id);
        }
        [3 * id + 1, 3 * id + 2]
    }

    /// Writes a node's bounds from those of up to two operands.
    #[inline(always)]
    fn derive(&mut self, id: NodeId, [a, b]: [[usize; 2]; 2], rule: impl Fn(Bounds, Bounds, Bounds) -> Bounds) {
        let (earlier, own) = State::split(&mut self.state.registers, id);
        let (a, b) = (reader(earlier, a), reader(earlier, b));
        fill_bounds(
            self.level,
            self.state.len,
            own,
            #[inline(always)]
            |lane, old| rule(a(lane), b(lane), old),
        );
    }

    fn narrow(&mut self, id: NodeId) {
        match &self.program.nodes[id] {
            Node::Unary(op, x) => {
                let x = self.bounds(*x);
                self.unary_bounds(id, *op, x);
            }
            Node::Binary(op, both) => {
                let both @ [a, b] = [self.bounds(both[0]), self.bounds(both[1])];
                match op {
                    Binary::Mul if a[0] == a[1] => self.scaled_bounds(id, a, b),
                    Binary::Mul if b[0] == b[1] => self.scaled_bounds(id, b, a),
                    _ => self.binary_bounds(id, *op, both),
                }
            }
            &Node::Clamp(x, range) => {
                let x = self.bounds(x);
                self.derive(
                    id,
                    [x; 2],
                    #[inline(always)]
                    move |x, _, _| [clamp(x[0], range), clamp(x[1], range)],
                );
            }
            &Node::Gradient(x, inputs, outputs) => {
                let x = self.bounds(x);
                self.derive(
                    id,
                    [x; 2],
                    #[inline(always)]
                    move |x, _, _| bounds::gradient(x, inputs, outputs),
                );
            }
            Node::Select { input, thresholds, branches } => {
                let input = self.bounds(*input);
                self.derive(
                    id,
                    [input; 2],
                    #[inline(always)]
                    |_, _, _| EMPTY,
                );
                for (place, &branch) in branches.iter().enumerate() {
                    let range = branch_range(thresholds, place);
                    let missed = self.sides(input[1], range[0])[0] | self.sides(input[0], range[1])[1];
                    if self.state.all() & !missed == 0 {
                        continue;
                    }
                    let branch = self.bounds(branch);
                    self.derive(
                        id,
                        [input, branch],
                        #[inline(always)]
                        move |input, branch, old| {
                            let widened = hull(old, branch);
                            if may_choose(input, range) { widened } else { old }
                        },
                    );
                }
            }
            Node::Blended([limit, _]) => self.blended_bounds(id, limit),
            // Leaves are given their bounds, and a spline keeps those that hold everywhere.
            _ => {}
        }
    }

    #[inline(never)]
    fn unary_bounds(&mut self, id: NodeId, op: Unary, x: [usize; 2]) {
        for_each_op!(unary op, OP => self.derive(id, [x; 2], #[inline(always)] |x, _, _| bounds::unary(OP, x)));
    }

    #[inline(never)]
    fn binary_bounds(&mut self, id: NodeId, op: Binary, both: [[usize; 2]; 2]) {
        for_each_op!(binary op, OP => self.derive(id, both, #[inline(always)] |a, b, _| bounds::binary(OP, a, b)));
    }

    /// The bounds of a product of which one factor is known.
    #[inline(never)]
    fn scaled_bounds(&mut self, id: NodeId, factor: [usize; 2], other: [usize; 2]) {
        self.derive(
            id,
            [factor, other],
            #[inline(always)]
            |[factor, _], [low, high], _| {
                if factor < 0.0 { [factor * high, factor * low] } else { [factor * low, factor * high] }
            },
        );
    }

    #[inline(never)]
    fn blended_bounds(&mut self, id: NodeId, limit: &Smeared<NodeId>) {
        let anywhere = self.program.bounds[id];
        fill_bounds(self.level, self.state.len, State::split(&mut self.state.registers, id).1, |_, _| anywhere);
        let lanes = self.state.refined;
        if lanes != 0 {
            limit.point.into_iter().for_each(|axis| self.values(axis, lanes));
            let (earlier, [_, lows, highs]) = State::split(&mut self.state.registers, id);
            let limit = Smeared { point: limit.point.map(|axis| &earlier[3 * axis]), step: limit.step };
            let noise = self.terrain.noises.blended();
            self.state.sampler.blended_bounds(self.level, noise, limit, COARSE_OCTAVES, lanes, [lows, highs]);
        }
    }
}
