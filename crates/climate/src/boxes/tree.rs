//! The game's search tree, whose order of visits settles ties.

use std::ops::Range;

use super::squared_distance;
use crate::channel::Span;

struct TreeNode<const AXES: usize> {
    spans: [Span; AXES],
    content: NodeContent<AXES>,
}

enum NodeContent<const AXES: usize> {
    /// The box with this row number.
    Leaf(usize),
    Branch(Vec<TreeNode<AXES>>),
}

/// A tree of boxes with ends from -32,767 to 32,767. The game has seven axes; the last is 0 throughout the stock
/// overworld, and so never sorts or splits anything there.
#[doc(hidden)]
pub struct SearchTree<const AXES: usize> {
    root: TreeNode<AXES>,
}

/// A box in a form that is quick to enclose: its lowest ends, and then its highest ones negated.
#[derive(Clone, Copy)]
struct PackedBox([i16; 16]);

impl PackedBox {
    fn new(spans: &[Span]) -> Self {
        let mut ends = [0; 16];
        for (axis, span) in spans.iter().enumerate() {
            (ends[axis], ends[8 + axis]) = (span.min as i16, -span.max as i16);
        }
        Self(ends)
    }

    fn span(&self, axis: usize) -> Span {
        Span::new(self.0[axis].into(), -i32::from(self.0[8 + axis]))
    }

    fn middle(&self, axis: usize) -> i32 {
        (self.span(axis).min + self.span(axis).max) / 2
    }

    /// The distance of the box's middle from 0 on each axis, starting at axis `first` and wrapping round.
    fn offsets<const AXES: usize>(&self, first: usize) -> [i32; AXES] {
        std::array::from_fn(|step| self.middle((first + step) % AXES).abs())
    }

    fn sides(&self) -> i32 {
        -self.0.iter().map(|&end| i32::from(end)).sum::<i32>()
    }
}

/// A box's row number.
type BoxIndex = u16;

struct TreeBuilder<const AXES: usize> {
    extents: Vec<PackedBox>,
    /// For each axis, the rows by their middles on it, then on the axes after it, and last by number. A node has the
    /// same range in all of them, so the game's sorts need not be repeated for each.
    orders: [Vec<BoxIndex>; AXES],
    /// For each row, which run of its node it falls in.
    runs: Vec<u8>,
    fan_out: usize,
}

impl<const AXES: usize> TreeBuilder<AXES> {
    fn new(boxes: &[[Span; AXES]], fan_out: usize) -> Self {
        let extents: Vec<_> = boxes.iter().map(|it| PackedBox::new(it)).collect();
        let middles: [Vec<_>; AXES] = std::array::from_fn(|axis| extents.iter().map(|it| it.middle(axis)).collect());
        let (mut order, mut orders) = (Vec::from_iter(0..boxes.len() as BoxIndex), [const { Vec::new() }; AXES]);
        // A stable sort puts its axis before the earlier ones. From the last of one round on, every axis has had its turn.
        for axis in (0..2 * AXES - 1).rev().map(|turn| (turn + 1) % AXES) {
            order.sort_by_key(|&row| middles[axis][usize::from(row)]);
            orders[axis].clone_from(&order);
        }
        Self { extents, orders, runs: vec![0; boxes.len()], fan_out }
    }

    fn enclose(&self, rows: &[BoxIndex]) -> PackedBox {
        let mut all = [i16::MAX; 16];
        for &row in rows {
            all.iter_mut().zip(self.extents[usize::from(row)].0).for_each(|(all, end)| *all = end.min(*all));
        }
        PackedBox(all)
    }

    /// The node of this range, which its parent left in the order of `axis`.
    fn node(&mut self, range: Range<usize>, axis: usize) -> TreeNode<AXES> {
        let extent = self.enclose(&self.orders[axis][range.clone()]);
        let content = match &mut self.orders[axis][range.clone()] {
            [row] => NodeContent::Leaf((*row).into()),
            rows if rows.len() <= self.fan_out => {
                rows.sort_by_cached_key(|&row| self.extents[usize::from(row)].offsets::<AXES>(0).iter().sum::<i32>());
                NodeContent::Branch(range.map(|at| self.node(at..at + 1, axis)).collect())
            }
            _ => {
                let (axis, runs) = self.split(range);
                NodeContent::Branch(runs.into_iter().map(|run| self.node(run, axis)).collect())
            }
        };
        TreeNode { spans: std::array::from_fn(|axis| extent.span(axis)), content }
    }

    /// The axis that gives the most compact runs, and those runs in the order of visits.
    fn split(&mut self, range: Range<usize>) -> (usize, Vec<Range<usize>>) {
        let size = self.fan_out.pow((range.len() - 1).ilog(self.fan_out));
        let cost = |axis: usize| self.orders[axis][range.clone()].chunks(size).map(|run| self.enclose(run).sides());
        let best = (0..AXES).min_by_key(|&axis| cost(axis).sum::<i32>()).unwrap_or_default();
        let mut runs: Vec<_> = range.clone().step_by(size).map(|first| first..range.end.min(first + size)).collect();
        for (number, run) in (0..).zip(&runs) {
            self.orders[best][run.clone()].iter().for_each(|&row| self.runs[usize::from(row)] = number);
        }
        for order in &mut self.orders {
            let (mut free, rows) = (runs.clone(), order[range.clone()].to_vec());
            for row in rows {
                let run = &mut free[usize::from(self.runs[usize::from(row)])];
                (order[run.start], run.start) = (row, run.start + 1);
            }
        }
        runs.sort_by_cached_key(|run| self.enclose(&self.orders[best][run.clone()]).offsets::<AXES>(best));
        (best, runs)
    }
}

impl<const AXES: usize> SearchTree<AXES> {
    /// The tree of 1 to 65,535 boxes, with at most `fan_out` children to a node.
    pub fn new(boxes: &[[Span; AXES]], fan_out: usize) -> Self {
        Self { root: TreeBuilder::new(boxes, fan_out).node(0..boxes.len(), 0) }
    }

    /// The first box, in the order of visits, that is nearest to `climate`. The nearest squared distance must lie
    /// between `floor` and `ceiling`: a caller that knows it saves most of the walk.
    pub fn search(&self, climate: [i32; AXES], floor: i64, ceiling: i64) -> usize {
        fn visit<const AXES: usize>(node: &TreeNode<AXES>, climate: [i32; AXES], floor: i64, best: &mut (i64, usize)) {
            let distance = squared_distance(&node.spans, climate);
            if distance >= best.0 {
                return;
            }
            match &node.content {
                NodeContent::Leaf(row) => *best = (distance, *row),
                NodeContent::Branch(children) => {
                    for child in children {
                        if best.0 > floor {
                            visit(child, climate, floor, best);
                        }
                    }
                }
            }
        }
        let mut best = (ceiling.saturating_add(1), 0);
        visit(&self.root, climate, floor, &mut best);
        best.1
    }

    /// The nearest box, unless two are equally near. `hint` is a squared distance at which some box lies.
    pub fn only_nearest(&self, climate: [i32; AXES], hint: i64) -> Option<usize> {
        fn visit<const AXES: usize>(node: &TreeNode<AXES>, climate: [i32; AXES], best: &mut (i64, usize, u32)) {
            let distance = squared_distance(&node.spans, climate);
            match &node.content {
                _ if distance > best.0 => {}
                NodeContent::Leaf(row) => *best = (distance, *row, if distance < best.0 { 1 } else { best.2 + 1 }),
                NodeContent::Branch(children) => children.iter().for_each(|child| visit(child, climate, best)),
            }
        }
        let mut best = (hint, 0, 0);
        visit(&self.root, climate, &mut best);
        (best.2 == 1).then_some(best.1)
    }

    /// Every node, depth first: a leaf as its row number.
    pub(super) fn nodes(&self) -> impl Iterator<Item = Option<usize>> {
        let mut pending = vec![&self.root];
        std::iter::from_fn(move || match &pending.pop()?.content {
            NodeContent::Leaf(row) => Some(Some(*row)),
            NodeContent::Branch(children) => {
                pending.extend(children.iter().rev());
                Some(None)
            }
        })
    }
}
