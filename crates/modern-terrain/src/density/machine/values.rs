//! The exact value of each node in the lanes that need it.

use worldloom_noise::Smeared;
use worldloom_noise::batch::LANES;

use super::kernels::{self, fill, for_each_op};
use super::{Mask, Run, State, lanes_of, mask_of};
use crate::density::arithmetic::{Binary, Unary, clamp, clamped_map};
use crate::density::graph::Search;
use crate::density::{Node, NodeId, Reads};

impl Run<'_> {
    #[inline]
    pub(super) fn values(&mut self, id: NodeId, needed: Mask) {
        let progress = self.state.progress[id];
        if needed & !progress.exact != 0 || !progress.written {
            self.work_out(id, needed & !progress.exact);
        }
    }

    fn work_out(&mut self, id: NodeId, mut needed: Mask) {
        let program = self.program;
        let node = &program.nodes[id];
        if !program.facts[id].costly {
            needed = self.state.all();
        } else if needed == 0 {
            // A noise still has values from an earlier batch, which are within its bounds.
            if !matches!(node, Node::Noise(..) | Node::Blended(_)) {
                let [low, _] = self.bounds(id);
                self.state.registers.copy_within(low..=low, 3 * id);
            }
            self.state.progress[id].written = true;
            return;
        }
        match node {
            &Node::Unary(op, x) => {
                self.values(x, needed);
                self.unary(id, op, x);
            }
            &Node::Binary(op, both) => {
                self.operands(id, op, both, needed);
                self.binary(id, op, both);
            }
            &Node::Clamp(x, range) => {
                let settled = if program.facts[id].costly { self.at_least(id, id) } else { 0 };
                self.values(x, needed & !settled);
                self.apply(
                    id,
                    [x; 2],
                    #[inline(always)]
                    move |x, _, _| clamp(x, range),
                );
            }
            &Node::Gradient(x, inputs, outputs) => {
                self.values(x, needed);
                self.apply(
                    id,
                    [x; 2],
                    #[inline(always)]
                    move |x, _, _| clamped_map(x, inputs, outputs),
                );
            }
            Node::Select { input, thresholds, branches } => self.select(id, *input, thresholds, branches, needed),
            Node::Spline(spline) => self.spline(id, spline, needed),
            Node::TopSurface(search) => self.search(id, search, needed),
            _ => self.sample(id, needed),
        }
        let progress = &mut self.state.progress[id];
        progress.exact |= needed;
        progress.written = true;
    }

    /// Writes a node's values from those of up to two operands, and its own old ones.
    #[inline(always)]
    fn apply(&mut self, id: NodeId, [a, b]: [NodeId; 2], rule: impl Fn(f64, f64, f64) -> f64) {
        let (earlier, [own, ..]) = State::split(&mut self.state.registers, id);
        let [a, b] = [&earlier[3 * a].0, &earlier[3 * b].0];
        fill(
            self.level,
            self.state.len,
            &mut own.0,
            #[inline(always)]
            |lane, old| rule(a[lane], b[lane], old),
        );
    }

    #[inline(never)]
    fn unary(&mut self, id: NodeId, op: Unary, x: NodeId) {
        for_each_op!(unary op, OP => self.apply(id, [x; 2], #[inline(always)] |x, _, _| OP.apply(x)));
    }

    #[inline(never)]
    fn binary(&mut self, id: NodeId, op: Binary, both: [NodeId; 2]) {
        for_each_op!(binary op, OP => self.apply(id, both, #[inline(always)] |a, b, _| OP.apply(a, b)));
    }

    /// The lanes in which one register is at least another.
    #[inline(never)]
    fn compare(&self, greater: usize, lesser: usize) -> Mask {
        let lesser = self.state.registers[lesser].0.as_chunks().0;
        kernels::sides(
            self.level,
            self.state.len,
            &self.state.registers[greater],
            #[inline(always)]
            |group| lesser[group],
        )[1]
    }

    /// The lanes in which a register is below a number, and those in which it is not. NaN is in neither.
    #[inline(never)]
    pub(super) fn sides(&self, register: usize, number: f64) -> [Mask; 2] {
        kernels::sides(
            self.level,
            self.state.len,
            &self.state.registers[register],
            #[inline(always)]
            |_| [number; _],
        )
    }

    /// The lanes in which the bounds show that one node is at least another.
    fn at_least(&mut self, greater: NodeId, lesser: NodeId) -> Mask {
        let [low, _] = self.bounds(greater);
        let [_, high] = self.bounds(lesser);
        self.compare(low, high)
    }

    fn operands(&mut self, id: NodeId, op: Binary, [a, b]: [NodeId; 2], needed: Mask) {
        let [costly_a, costly_b] = [a, b].map(|it| self.program.facts[id].costly && self.program.facts[it].costly);
        let spared_a = match op {
            Binary::Min if costly_a => self.at_least(a, b),
            Binary::Max if costly_a => self.at_least(b, a),
            _ => 0,
        };
        self.values(a, needed & !spared_a);
        let spared_b = match op {
            Binary::Min | Binary::Max if costly_b => {
                let [low, high] = self.bounds(b);
                if op == Binary::Min { self.compare(low, 3 * a) } else { self.compare(3 * a, high) }
            }
            Binary::Mul if costly_b && !matches!(self.program.nodes[a], Node::Constant(_)) => {
                let factors = &self.state.registers[3 * a].0;
                mask_of(
                    self.level,
                    self.state.len,
                    #[inline(always)]
                    |lane| factors[lane] == 0.0,
                )
            }
            _ => 0,
        };
        self.values(b, needed & !spared_b);
    }

    fn select(&mut self, id: NodeId, input: NodeId, thresholds: &[f64], branches: &[NodeId], needed: Mask) {
        let mut in_doubt = Mask::MAX;
        if self.program.facts[id].costly && self.program.facts[input].costly && self.program.facts[input].narrows {
            let [low, high] = self.bounds(input);
            let straddling = thresholds.iter().map(|&it| !(self.sides(high, it)[0] | self.sides(low, it)[1]));
            in_doubt = straddling.fold(0, |all, lanes| all | lanes);
        }
        self.values(input, needed & in_doubt);
        let mut left = needed;
        for (place, &branch) in branches.iter().enumerate() {
            let chosen = thresholds.get(place).map_or(left, |&it| left & self.sides(3 * input, it)[0]);
            left &= !chosen;
            self.values(branch, chosen);
        }
        let last = branches[thresholds.len()];
        self.state.registers.copy_within(3 * last..=3 * last, 3 * id);
        for (&threshold, &branch) in thresholds.iter().zip(branches).rev() {
            self.apply(
                id,
                [input, branch],
                #[inline(always)]
                move |input, new, old| if input < threshold { new } else { old },
            );
        }
    }

    fn sample(&mut self, id: NodeId, needed: Mask) {
        let node = &self.program.nodes[id];
        match node {
            Node::Noise(_, point) => point.iter().for_each(|&axis| self.values(axis, needed)),
            Node::Blended(both) => both.iter().flat_map(|it| it.point).for_each(|axis| self.values(axis, needed)),
            Node::EndIslands(point) => point.iter().for_each(|&axis| self.values(axis, needed)),
            _ => {}
        }
        let (earlier, [own, ..]) = State::split(&mut self.state.registers, id);
        let of = |axis: NodeId| &earlier[3 * axis];
        let sampler = &mut self.state.sampler;
        match node {
            Node::Noise(noise, point) => {
                sampler.double(self.level, self.terrain.noise(*noise), point.map(of), needed, own)
            }
            Node::Blended(both) => {
                let both = both.map(|it| Smeared { point: it.point.map(of), step: it.step });
                sampler.blended(self.level, self.terrain.noises.blended(), both, needed, own);
            }
            Node::EndIslands([x, z]) => self.terrain.noises.many_end_islands([of(*x), of(*z)], needed, own),
            _ => {}
        }
    }

    /// Starts the nodes that follow a search's height afresh, and gives that height's registers.
    fn restart_search(&mut self) -> Option<usize> {
        self.program.searched.iter().for_each(|&id| self.state.progress[id] = self.state.fresh[id]);
        self.program.searched.first().map(|id| 3 * id)
    }

    fn search(&mut self, id: NodeId, search: &Search, needed: Mask) {
        self.values(search.upper_bound, needed);
        let mut heights = [0; LANES];
        for lane in lanes_of(needed) {
            heights[lane] = search.start(self.state.registers[3 * search.upper_bound].0[lane]);
            self.state.registers[3 * id].0[lane] = search.otherwise.into();
        }
        let mut left = needed;
        for round in 0.. {
            left &= mask_of(
                self.level,
                self.state.len,
                #[inline(always)]
                |lane| heights[lane] >= search.lower_bound,
            );
            if left == 0 {
                break;
            }
            if let Some(register) = self.restart_search() {
                self.state.registers[register].0 = heights.map(f64::from);
            }
            self.values(search.density, left);
            let found = left & self.sides(3 * search.density, 0.0_f64.next_up())[1];
            lanes_of(found).for_each(|lane| self.state.registers[3 * id].0[lane] = heights[lane].into());
            left &= !found;
            heights.iter_mut().for_each(|y| *y -= search.step);
            // A search that starts at a fixed height has the whole sky before it.
            if round == 0 && matches!(self.program.nodes[search.upper_bound], Node::Constant(_)) {
                self.skip_sky(search, &mut heights);
            }
        }
    }

    /// Lowers each height past steps at which the bounds show no positive density, by halving.
    fn skip_sky(&mut self, search: &Search, heights: &mut [i32; LANES]) {
        let ranged = std::mem::replace(&mut self.state.ranged, Reads::SEARCH);
        for steps in [32, 16, 8, 4, 2] {
            let Some(register) = self.restart_search() else { break };
            self.state.registers[register + 1].0 = heights.map(|y| (y - (steps - 1) * search.step).into());
            self.state.registers[register + 2].0 = heights.map(f64::from);
            let [_, high] = self.bounds(search.density);
            lanes_of(self.sides(high, 0.0)[0]).for_each(|lane| heights[lane] -= steps * search.step);
        }
        self.state.ranged = ranged;
    }
}
