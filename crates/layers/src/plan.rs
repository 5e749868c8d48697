//! The order in which a stack's layers run, worked out once for all seeds.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use crate::layers::RiverFinish;
use crate::node::LayerNode;
use crate::random::Salt;
use crate::{Layer, Scale};

/// The facts about a stack that hold for all seeds and areas, computed once.
#[derive(Clone)]
pub(crate) struct LayerPlans {
    /// The width in blocks of each layer's cells.
    pub(crate) scales: Vec<u32>,
    /// The layer that answers each [`Scale`].
    outputs: [Option<usize>; 5],
    /// For each layer, its unfused plan and its fused plan for large areas.
    plans: Vec<[OnceLock<LayerPlan>; 2]>,
}

impl LayerPlans {
    pub(crate) fn new(nodes: &[LayerNode], main_line: &[usize]) -> Self {
        let scales = scales(nodes, main_line);
        let assigner = main_line.iter().position(|&place| nodes[place].layer.assigns_biomes());
        let maps = main_line[..assigner.map_or(main_line.len(), |at| at + 1)].iter().copied();
        let outputs = [Scale::Block, Scale::Quart, Scale::Chunk, Scale::Coarse, Scale::Coarsest].map(|scale| {
            let fitting = maps.clone().filter(|&place| scale.blocks() % scales[place] == 0 && !nodes[place].hidden);
            let view = |&map: &usize| nodes.iter().position(|node| node.view && node.parents.first() == Some(&map));
            std::iter::successors(fitting.min_by_key(|&place| scale.blocks() / scales[place]), view).last()
        });
        Self { scales, outputs, plans: vec![Default::default(); nodes.len()] }
    }

    /// The plan that makes the layer at `target`.
    pub(crate) fn leading_to(&self, nodes: &[LayerNode], target: usize, fused: bool) -> &LayerPlan {
        self.plans[target][usize::from(fused)].get_or_init(|| LayerPlan::new(nodes, target, fused))
    }

    /// The layer that answers a scale, and how many of its cells span one of that scale.
    pub(crate) fn output(&self, scale: Scale) -> Option<(usize, u32)> {
        self.outputs[scale as usize].map(|place| (place, scale.blocks() / self.scales[place]))
    }
}

/// The width in blocks of each layer's cells. The last layer is 1:1, which fixes the main line, then the branches that
/// join it, then those that leave it.
fn scales(nodes: &[LayerNode], main_line: &[usize]) -> Vec<u32> {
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

/// One step of a plan: a layer to run.
#[derive(Clone)]
pub(crate) struct LayerStep {
    /// The layer's index in the stack.
    pub(crate) place: usize,
    pub(crate) layer: Arc<dyn Layer>,
    pub(crate) salt: Salt,
    /// The indices of the earlier steps that this one reads.
    pub(crate) parents: SmallVec<[usize; 2]>,
    /// The grid that the step writes. The steps share a few grids, which then stay in the cache.
    pub(crate) grid: usize,
}

/// The steps that lead to one layer, first parents first.
#[derive(Clone)]
pub(crate) struct LayerPlan {
    pub(crate) steps: Vec<LayerStep>,
    pub(crate) grids: usize,
    /// Whether one step may stand for several layers.
    fused: bool,
}

impl LayerPlan {
    fn new(nodes: &[LayerNode], target: usize, fused: bool) -> Self {
        let mut plan = Self { steps: Vec::new(), grids: 0, fused };
        plan.add(nodes, target, 1, &mut Vec::new());
        let mut busy_until = Vec::new();
        for step in 0..plan.steps.len() {
            let grid = busy_until.iter().position(|&until| until < step).unwrap_or(busy_until.len());
            busy_until.resize(busy_until.len().max(grid + 1), 0);
            busy_until[grid] = plan.steps.iter().rposition(|reader| reader.parents.contains(&step)).unwrap_or(step);
            plan.steps[step].grid = grid;
        }
        Self { grids: busy_until.len(), ..plan }
    }

    /// Adds the step for a layer after its parents' steps. Two branches that zoom a layer by different amounts read far
    /// apart in it, so each gets its own step.
    fn add(&mut self, nodes: &[LayerNode], place: usize, zoom: u64, added: &mut Vec<(usize, u64)>) -> usize {
        added.iter().position(|&step| step == (place, zoom)).unwrap_or_else(|| {
            let node = &nodes[place];
            let (layer, parents) = match self.fused.then(|| RiverFinish::of(nodes, place)).flatten() {
                Some((finish, parents)) => (Arc::new(finish) as Arc<dyn Layer>, parents.into()),
                None => (node.layer.clone(), node.parents.clone()),
            };
            let parent_zoom = zoom.wrapping_mul(layer.zoom().into());
            let parents = parents.iter().map(|&parent| self.add(nodes, parent, parent_zoom, added)).collect();
            added.push((place, zoom));
            self.steps.push(LayerStep { place, layer, salt: node.salt, parents, grid: 0 });
            self.steps.len() - 1
        })
    }
}
