//! A set of positions that is walked in the order of Java's `HashSet`.

use worldloom_model::BlockPos;

use crate::setting::SetOrder;

const NONE: u32 = u32::MAX;
const FIRST_BUCKETS: usize = 16;

/// A chain this long makes a small table grow early.
const LONG_CHAIN: usize = 8;
const SMALL_TABLE: usize = 64;

#[derive(Clone, Copy)]
struct Node {
    pos: BlockPos,
    next: u32,
}

/// PARITY: the game draws for each position as it walks such a set, so the order of Java's buckets is part of the world.
pub(crate) struct PosSet {
    order: SetOrder,
    /// Every position that was added, in that order.
    nodes: Vec<Node>,
    /// The first node of each bucket's chain.
    buckets: Vec<u32>,
    len: usize,
    /// No bucket before this one has a node. In the order of insertion, no node before this one is in the set.
    first: usize,
}

impl PosSet {
    pub(crate) fn new(order: SetOrder) -> Self {
        Self { order, nodes: Vec::new(), buckets: Vec::new(), len: 0, first: 0 }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    fn bucket(&self, pos: BlockPos) -> usize {
        let hash = pos.y.wrapping_add(pos.z.wrapping_mul(31)).wrapping_mul(31).wrapping_add(pos.x) as u32;
        (hash ^ hash >> 16) as usize & (self.buckets.len() - 1)
    }

    fn chain(&self, bucket: usize) -> impl Iterator<Item = u32> {
        let known = |node: u32| (node != NONE).then_some(node);
        std::iter::successors(known(self.buckets[bucket]), move |&node| known(self.nodes[node as usize].next))
    }

    pub(crate) fn contains(&self, pos: BlockPos) -> bool {
        !self.is_empty() && self.chain(self.bucket(pos)).any(|node| self.nodes[node as usize].pos == pos)
    }

    pub(crate) fn insert(&mut self, pos: BlockPos) {
        if self.buckets.is_empty() {
            self.buckets = vec![NONE; FIRST_BUCKETS];
            self.nodes.reserve(4 * FIRST_BUCKETS);
        }
        let bucket = self.bucket(pos);
        let mut last = NONE;
        let mut chained = 0;
        for node in self.chain(bucket) {
            if self.nodes[node as usize].pos == pos {
                return;
            }
            last = node;
            chained += 1;
        }
        let node = self.nodes.len() as u32;
        self.nodes.push(Node { pos, next: NONE });
        *(if last == NONE { &mut self.buckets[bucket] } else { &mut self.nodes[last as usize].next }) = node;
        self.len += 1;
        if self.order == SetOrder::Java {
            self.first = self.first.min(bucket);
        }
        if chained >= LONG_CHAIN && self.buckets.len() < SMALL_TABLE {
            self.grow();
        }
        if 4 * self.len > 3 * self.buckets.len() {
            self.grow();
        }
    }

    /// Doubles the table. Each chain splits in two, and both keep their order.
    fn grow(&mut self) {
        let half = self.buckets.len();
        self.buckets.resize(2 * half, NONE);
        for low in 0..half {
            let mut node = std::mem::replace(&mut self.buckets[low], NONE);
            let mut tails = [NONE; 2];
            while node != NONE {
                let next = std::mem::replace(&mut self.nodes[node as usize].next, NONE);
                let bucket = self.bucket(self.nodes[node as usize].pos);
                let tail = std::mem::replace(&mut tails[usize::from(bucket != low)], node);
                *(if tail == NONE { &mut self.buckets[bucket] } else { &mut self.nodes[tail as usize].next }) = node;
                node = next;
            }
        }
    }

    /// Takes out the position that a walk would meet first.
    pub(crate) fn pop(&mut self) -> Option<BlockPos> {
        self.len = self.len.checked_sub(1)?;
        let bucket = match self.order {
            SetOrder::Java => {
                self.first += self.buckets[self.first..].iter().position(|node| *node != NONE)?;
                self.first
            }
            // The oldest node is at the head of its chain.
            SetOrder::Insertion => {
                self.first += 1;
                self.bucket(self.nodes[self.first - 1].pos)
            }
        };
        let node = self.nodes[self.buckets[bucket] as usize];
        self.buckets[bucket] = node.next;
        Some(node.pos)
    }

    /// Every position that was ever added, in that order.
    pub(crate) fn added(&self) -> impl Iterator<Item = BlockPos> {
        self.nodes.iter().map(|node| node.pos)
    }

    /// The positions in the order of a walk.
    pub(crate) fn walk(&self) -> Vec<BlockPos> {
        match self.order {
            SetOrder::Java => {
                let nodes = (0..self.buckets.len()).flat_map(|bucket| self.chain(bucket));
                nodes.map(|node| self.nodes[node as usize].pos).collect()
            }
            SetOrder::Insertion => self.added().skip(self.first).collect(),
        }
    }
}
