//! The game's search tree, whose order of visits settles ties.

use std::ops::Range;

use super::{BiomeBox, Spans, squared_distance};
use crate::channel::{Climate, Span};

/// The game has a seventh axis, which is 0 throughout the overworld and so never sorts or splits anything.
const AXES: usize = 6;

struct Node {
    spans: Spans,
    content: Content,
}

enum Content {
    /// The box with this row number.
    Leaf(usize),
    Branch(Vec<Node>),
}

pub(super) struct Tree {
    root: Node,
}

/// A box on its way into the tree.
#[derive(Clone, Copy)]
struct Entry {
    /// Its middles, 16 bits each, with the first axis highest.
    middles: u128,
    row: u16,
}

impl Entry {
    /// What it sorts by when axis `first` leads. The game's sorts are stable, so equal middles stay in row order.
    fn key(self, first: usize) -> u128 {
        let turned = self.middles << (16 * first) | self.middles >> (16 * (AXES - first));
        turned << 32 | u128::from(self.row)
    }
}

fn middles(spans: &Spans) -> [i32; AXES] {
    spans.map(|span| (span.min + span.max) / 2)
}

struct Builder<'a> {
    boxes: &'a [BiomeBox],
    fan_out: usize,
}

impl Builder<'_> {
    fn spans(&self, entry: &Entry) -> &Spans {
        &self.boxes[usize::from(entry.row)].spans
    }

    fn enclose(&self, entries: &[Entry]) -> Spans {
        let first = *self.spans(&entries[0]);
        entries.iter().fold(first, |all, entry| std::array::from_fn(|axis| all[axis].union(self.spans(entry)[axis])))
    }

    fn node(&self, entries: &mut [Entry]) -> Node {
        let spans = self.enclose(entries);
        if let [entry] = entries {
            return Node { spans, content: Content::Leaf(usize::from(entry.row)) };
        }
        let runs = if entries.len() <= self.fan_out {
            entries.sort_by_key(|entry| middles(self.spans(entry)).map(i32::abs).iter().sum::<i32>());
            (0..entries.len()).map(|place| place..place + 1).collect()
        } else {
            self.split(entries)
        };
        Node { spans, content: Content::Branch(runs.into_iter().map(|run| self.node(&mut entries[run])).collect()) }
    }

    /// Sorts along the axis that gives the most compact runs, and returns those in the order of visits.
    fn split(&self, entries: &mut [Entry]) -> Vec<Range<usize>> {
        let count = entries.len();
        let size = self.fan_out.pow((count - 1).ilog(self.fan_out));
        let sides = |spans: Spans| spans.map(|Span { min, max }| max - min).iter().sum::<i32>();
        let mut cost = |axis: usize| {
            entries.sort_unstable_by_key(|entry| entry.key(axis));
            entries.chunks(size).map(|run| sides(self.enclose(run))).sum::<i32>()
        };
        let best = (0..AXES).min_by_key(|&axis| cost(axis)).unwrap_or_default();
        entries.sort_unstable_by_key(|entry| entry.key(best));
        let mut runs: Vec<_> = (0..count).step_by(size).map(|start| start..count.min(start + size)).collect();
        runs.sort_by_cached_key(|run| {
            let mut key = middles(&self.enclose(&entries[run.clone()])).map(i32::abs);
            key.rotate_left(best);
            key
        });
        runs
    }
}

impl Tree {
    pub(super) fn new(boxes: &[BiomeBox], fan_out: usize) -> Self {
        let pack = |spans| middles(spans).iter().fold(0, |packed, &middle| packed << 16 | (middle + 0x8000) as u128);
        let mut entries: Vec<_> = (0..).zip(boxes).map(|(row, it)| Entry { middles: pack(&it.spans), row }).collect();
        Self { root: Builder { boxes, fan_out }.node(&mut entries) }
    }

    /// The first box, in the order of visits, that is nearest to `climate`. None may be nearer than `floor`, nor
    /// the nearest farther than `ceiling`: a caller that knows the distance saves most of the walk.
    pub(super) fn search(&self, climate: Climate, floor: i64, ceiling: i64) -> usize {
        fn visit(node: &Node, climate: Climate, floor: i64, best: &mut (i64, usize)) {
            let distance = squared_distance(&node.spans, climate);
            if distance >= best.0 {
                return;
            }
            match &node.content {
                Content::Leaf(row) => *best = (distance, *row),
                Content::Branch(children) => {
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

    /// Every node, depth first: a leaf as its row number.
    pub(super) fn nodes(&self) -> impl Iterator<Item = Option<usize>> {
        let mut pending = vec![&self.root];
        std::iter::from_fn(move || match &pending.pop()?.content {
            Content::Leaf(row) => Some(Some(*row)),
            Content::Branch(children) => {
                pending.extend(children.iter().rev());
                Some(None)
            }
        })
    }
}
