//! The game's search tree, whose order of visits settles ties.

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

/// A box in a form that is quick to enclose: its lowest ends, and then its highest ones negated.
#[derive(Clone, Copy)]
struct Extent([i16; 16]);

impl Extent {
    fn new(spans: &Spans) -> Self {
        let mut ends = [0; 16];
        for (axis, span) in spans.iter().enumerate() {
            (ends[axis], ends[8 + axis]) = (span.min as i16, -span.max as i16);
        }
        Self(ends)
    }

    fn span(&self, axis: usize) -> Span {
        Span::new(self.0[axis].into(), -i32::from(self.0[8 + axis]))
    }

    /// Its middles, from axis `first` round to the one before.
    fn middles(&self, first: usize) -> impl Iterator<Item = i32> {
        (first..AXES).chain(0..first).map(|axis| (self.span(axis).min + self.span(axis).max) / 2)
    }

    fn sides(&self) -> i32 {
        -self.0.iter().map(|&end| i32::from(end)).sum::<i32>()
    }
}

/// A number that sorts as a list of middles does.
fn pack(middles: impl Iterator<Item = i32>) -> u128 {
    middles.fold(0, |packed, middle| packed << 16 | (middle + 0x8000) as u128)
}

/// A box's row number in the low half, and in the high half its rank in the order that it was last sorted in.
type Entry = u32;

const fn row(entry: Entry) -> usize {
    entry as u16 as usize
}

struct Builder {
    extents: Vec<Extent>,
    /// For each leading axis, each row's entry. The game's sorts are stable, so equal middles stay in row order.
    ranked: [Vec<Entry>; AXES],
    fan_out: usize,
}

impl Builder {
    fn new(boxes: &[BiomeBox], fan_out: usize) -> Self {
        let extents: Vec<_> = boxes.iter().map(|it| Extent::new(&it.spans)).collect();
        let packed: Vec<_> = extents.iter().map(|it| pack(it.middles(0))).collect();
        let ranked = std::array::from_fn(|first| {
            let turned = |middles: u128| middles << (16 * first) | middles >> (16 * (AXES - first));
            let mut order: Vec<_> = (0..).zip(&packed).map(|(row, &middles)| turned(middles) << 32 | row).collect();
            order.sort_unstable();
            let mut entries = vec![0; order.len()];
            (0..).zip(order).for_each(|(rank, key)| entries[row(key as Entry)] = rank << 16 | key as Entry);
            entries
        });
        Self { extents, ranked, fan_out }
    }

    fn enclose(&self, entries: &[Entry]) -> Extent {
        let mut all = [i16::MAX; 16];
        for &entry in entries {
            all.iter_mut().zip(self.extents[row(entry)].0).for_each(|(all, end)| *all = end.min(*all));
        }
        Extent(all)
    }

    fn sort(&self, entries: &mut [Entry], axis: usize) {
        entries.iter_mut().for_each(|entry| *entry = self.ranked[axis][row(*entry)]);
        entries.sort_unstable();
    }

    fn node(&self, entries: &mut [Entry]) -> Node {
        let extent = self.enclose(entries);
        let content = match entries {
            [entry] => Content::Leaf(row(*entry)),
            _ if entries.len() <= self.fan_out => {
                entries.sort_by_cached_key(|&entry| self.extents[row(entry)].middles(0).map(i32::abs).sum::<i32>());
                Content::Branch(entries.chunks_mut(1).map(|entry| self.node(entry)).collect())
            }
            _ => Content::Branch(self.split(entries).into_iter().map(|run| self.node(run)).collect()),
        };
        Node { spans: std::array::from_fn(|axis| extent.span(axis)), content }
    }

    /// Sorts along the axis that gives the most compact runs, and returns those in the order of visits.
    fn split<'a>(&self, entries: &'a mut [Entry]) -> Vec<&'a mut [Entry]> {
        let size = self.fan_out.pow((entries.len() - 1).ilog(self.fan_out));
        let mut cost = |axis: usize| {
            self.sort(entries, axis);
            entries.chunks(size).map(|run| self.enclose(run).sides()).sum::<i32>()
        };
        let best = (0..AXES).min_by_key(|&axis| cost(axis)).unwrap_or_default();
        self.sort(entries, best);
        let mut runs: Vec<_> = entries.chunks_mut(size).collect();
        runs.sort_by_cached_key(|run| pack(self.enclose(run).middles(best).map(i32::abs)));
        runs
    }
}

impl Tree {
    pub(super) fn new(boxes: &[BiomeBox], fan_out: usize) -> Self {
        Self { root: Builder::new(boxes, fan_out).node(&mut (0..boxes.len() as Entry).collect::<Vec<_>>()) }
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
