//! Runs a stack: works out what each layer must make, then has the layers make it, parents first.

use std::sync::OnceLock;

use smallvec::{SmallVec, smallvec};

use crate::stack::Node;
use crate::{Area, Grid, Isa, LayerStack, Scale};

/// What can be worked out about a stack once, for all seeds and areas.
#[derive(Clone)]
pub(crate) struct Plans {
    /// The width in blocks of each layer's cells.
    pub(crate) scales: Vec<u32>,
    /// The layer that answers each [`Scale`].
    outputs: [Option<usize>; 5],
    plans: Vec<OnceLock<Plan>>,
}

impl Plans {
    pub(crate) fn new(stack: &LayerStack) -> Self {
        let (nodes, main_line) = (stack.nodes(), stack.main_line());
        let scales = scales(nodes, &main_line);
        let assigner = main_line.iter().position(|&place| nodes[place].layer.assigns_biomes());
        let maps = main_line[..assigner.map_or(main_line.len(), |at| at + 1)].iter().copied();
        let outputs = [Scale::Block, Scale::Quart, Scale::Chunk, Scale::Coarse, Scale::Coarsest].map(|scale| {
            let fitting = maps.clone().filter(|&place| scale.blocks() % scales[place] == 0 && !nodes[place].hidden);
            fitting.min_by_key(|&place| scale.blocks() / scales[place])
        });
        Self { scales, outputs, plans: vec![OnceLock::new(); nodes.len()] }
    }

    /// The layer that answers a scale, and how many of its cells span one of that scale.
    pub(crate) fn output(&self, scale: Scale) -> Option<(usize, u32)> {
        self.outputs[scale as usize].map(|place| (place, scale.blocks() / self.scales[place]))
    }
}

/// The last layer is made of blocks. That fixes the main line, then the branches that join it, then those that leave it.
fn scales(nodes: &[Node], main_line: &[usize]) -> Vec<u32> {
    let mut scales: Vec<Option<u32>> = vec![None; nodes.len()];
    let zoom = |place: usize| nodes[place].layer.zoom().max(1);
    let mut scale = 1;
    for &place in main_line {
        scales[place] = Some(scale);
        scale = scale.saturating_mul(zoom(place));
    }
    for (place, node) in nodes.iter().enumerate().rev() {
        for &parent in &node.parents {
            scales[parent] = scales[parent].or(scales[place].map(|scale| scale.saturating_mul(zoom(place))));
        }
    }
    for (place, node) in nodes.iter().enumerate() {
        scales[place] = scales[place].or(node.parents.first().and_then(|&parent| Some(scales[parent]? / zoom(place))));
    }
    scales.into_iter().map(|scale| scale.unwrap_or(1).max(1)).collect()
}

/// The layers that one layer rests on, in order. They take turns in a few grids, which then stay in the cache.
#[derive(Clone)]
struct Plan {
    steps: Vec<usize>,
    /// Which grid each node writes.
    grid_of: Vec<usize>,
    grids: usize,
}

impl Plan {
    fn new(nodes: &[Node], target: usize) -> Self {
        let mut last_reader = vec![None; target + 1];
        last_reader[target] = Some(target);
        for place in (0..=target).rev() {
            for &parent in &nodes[place].parents {
                last_reader[parent] = last_reader[parent].or(last_reader[place].and(Some(place)));
            }
        }
        let steps: Vec<_> = (0..=target).filter(|&place| last_reader[place].is_some()).collect();
        let (mut grid_of, mut busy_until) = (vec![0; target + 1], Vec::new());
        for &place in &steps {
            grid_of[place] = busy_until.iter().position(|&until| until < Some(place)).unwrap_or(busy_until.len());
            busy_until.resize(busy_until.len().max(grid_of[place] + 1), None);
            busy_until[grid_of[place]] = last_reader[place];
        }
        Self { steps, grid_of, grids: busy_until.len() }
    }
}

/// One worker's scratch space for reading one layer.
pub(crate) struct Driver<'a> {
    nodes: &'a [Node],
    plan: &'a Plan,
    target: usize,
    areas: SmallVec<[Area; 64]>,
    grids: SmallVec<[Grid; 6]>,
}

impl<'a> Driver<'a> {
    pub(crate) fn new(stack: &'a LayerStack, target: usize) -> Self {
        let nodes = stack.nodes();
        let plan = stack.plans().plans[target].get_or_init(|| Plan::new(nodes, target));
        let (areas, grids) = (smallvec![Area::default(); target + 1], smallvec![Grid::default(); plan.grids]);
        Self { nodes, plan, target, areas, grids }
    }

    /// Makes `area`, which must not be empty.
    pub(crate) fn run(&mut self, seed: i64, isa: Isa, area: Area) -> &Grid {
        self.aim(area);
        for &place in &self.plan.steps {
            let node = &self.nodes[place];
            let mut out = std::mem::take(&mut self.grids[self.plan.grid_of[place]]);
            out.reuse(self.areas[place]);
            let parents: SmallVec<[&Grid; 2]> =
                node.parents.iter().map(|&parent| &self.grids[self.plan.grid_of[parent]]).collect();
            node.layer.fill(&node.salt.seed(seed, isa), &parents, &mut out);
            drop(parents);
            self.grids[self.plan.grid_of[place]] = out;
        }
        &self.grids[self.plan.grid_of[self.target]]
    }

    /// Works out each layer's area: the smallest that holds what all its readers need.
    fn aim(&mut self, area: Area) {
        self.areas.fill(Area::default());
        self.areas[self.target] = area;
        for &place in self.plan.steps.iter().rev() {
            let (node, area) = (&self.nodes[place], self.areas[place]);
            self.grids[self.plan.grid_of[place]].reserve(area.len());
            for (number, &parent) in node.parents.iter().enumerate() {
                self.areas[parent] = hull(self.areas[parent], node.layer.needs(number, area));
            }
        }
    }
}

fn hull(a: Area, b: Area) -> Area {
    if a.is_empty() {
        return b;
    }
    Area::between(a.x.min(b.x), a.z.min(b.z), a.end_x().max(b.end_x()), a.end_z().max(b.end_z()))
}
