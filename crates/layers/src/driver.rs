//! Runs a stack: works out what each layer must make, then has the layers make it, parents first.

use std::any::Any;
use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use smallvec::{SmallVec, smallvec};

use crate::grid::{FillRows, Rows};
use crate::lanes::LANES;
use crate::layers::RiverFinish;
use crate::random::{Salt, WorldSeed};
use crate::stack::Node;
use crate::{Area, Biome, Grid, Isa, Layer, LayerStack, OceanMixerLayer, Scale};

/// What can be worked out about a stack once, for all seeds and areas.
#[derive(Clone)]
pub(crate) struct Plans {
    /// The width in blocks of each layer's cells.
    pub(crate) scales: Vec<u32>,
    /// The layer that answers each [`Scale`].
    outputs: [Option<usize>; 5],
    /// For each layer, its plan step by step and its plan for large areas.
    plans: Vec<[OnceLock<Plan>; 2]>,
}

impl Plans {
    pub(crate) fn new(stack: &LayerStack) -> Self {
        let (nodes, main_line) = (stack.nodes(), stack.main_line());
        let scales = scales(nodes, &main_line);
        let assigner = main_line.iter().position(|&place| nodes[place].layer.assigns_biomes());
        let maps = main_line[..assigner.map_or(main_line.len(), |at| at + 1)].iter().copied();
        let outputs = [Scale::Block, Scale::Quart, Scale::Chunk, Scale::Coarse, Scale::Coarsest].map(|scale| {
            let fitting = maps.clone().filter(|&place| scale.blocks() % scales[place] == 0 && !nodes[place].hidden);
            let view = |&map: &usize| nodes.iter().position(|node| node.view && node.parents.first() == Some(&map));
            std::iter::successors(fitting.min_by_key(|&place| scale.blocks() / scales[place]), view).last()
        });
        Self { scales, outputs, plans: vec![Default::default(); nodes.len()] }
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

/// One layer's turn.
#[derive(Clone)]
pub(crate) struct Step {
    /// Its place in the stack.
    pub(crate) place: usize,
    pub(crate) layer: Arc<dyn Layer>,
    pub(crate) salt: Salt,
    /// Earlier steps.
    pub(crate) parents: SmallVec<[usize; 2]>,
    /// Which grid it writes. The steps take turns in a few grids, which then stay in the cache.
    grid: usize,
}

/// The steps that lead to one layer, first parents first.
#[derive(Clone)]
struct Plan {
    steps: Vec<Step>,
    grids: usize,
    /// Whether one step may stand for several layers.
    fused: bool,
}

impl Plan {
    fn new(nodes: &[Node], target: usize, fused: bool) -> Self {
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

    /// Two branches that zoom a layer by different amounts read far apart in it, so each gets a step of its own.
    fn add(&mut self, nodes: &[Node], place: usize, zoom: u64, added: &mut Vec<(usize, u64)>) -> usize {
        added.iter().position(|&step| step == (place, zoom)).unwrap_or_else(|| {
            let node = &nodes[place];
            let (layer, parents) = match self.fused.then(|| RiverFinish::of(nodes, place)).flatten() {
                Some((finish, parents)) => (Arc::new(finish) as Arc<dyn Layer>, parents.into()),
                None => (node.layer.clone(), node.parents.clone()),
            };
            let parent_zoom = zoom.wrapping_mul(layer.zoom().into());
            let parents = parents.iter().map(|&parent| self.add(nodes, parent, parent_zoom, added)).collect();
            added.push((place, zoom));
            self.steps.push(Step { place, layer, salt: node.salt, parents, grid: 0 });
            self.steps.len() - 1
        })
    }
}

impl LayerStack {
    fn plan(&self, target: usize, fused: bool) -> &Plan {
        self.plans().plans[target][usize::from(fused)].get_or_init(|| Plan::new(self.nodes(), target, fused))
    }

    /// The steps that lead to the layer at `target`.
    pub(crate) fn steps(&self, target: usize) -> &[Step] {
        &self.plan(target, false).steps
    }
}

/// The finished cells of one layer, which spare all the layers before it.
#[derive(Debug)]
pub(crate) struct Memo {
    pub(crate) place: usize,
    pub(crate) area: Area,
    pub(crate) cells: Vec<Biome>,
    /// That of a coarser layer, for the branches that leave before this one.
    pub(crate) earlier: Option<Arc<Memo>>,
}

impl Memo {
    /// This or an earlier one, if it holds what a step must make.
    #[inline]
    fn holding(&self, step: &Step, area: Area) -> Option<&Self> {
        let mut all = std::iter::successors(Some(self), |memo| memo.earlier.as_deref());
        all.find(|memo| step.place == memo.place && memo.area.intersection(area) == area)
    }

    fn copy_to(&self, out: &mut Grid) {
        let (area, width) = (out.area(), out.area().width as usize);
        for z in area.z..area.end_z() {
            let start = self.area.index(area.x, z).expect("it holds the area");
            out.onward_mut(z)[..width].copy_from_slice(&self.cells[start..][..width]);
        }
    }
}

/// One worker's scratch space for reading one layer.
pub(crate) struct Driver<'a> {
    pub(crate) steps: &'a [Step],
    areas: SmallVec<[Area; 64]>,
    grids: Vec<Grid>,
}

thread_local! {
    /// The buffers of this thread's last drivers, which fresh pages would cost more than filling. No layer reads what
    /// an earlier query has left in them. Test: `answers_do_not_depend_on_area_or_earlier_queries`.
    static SPARE_GRIDS: RefCell<Vec<Vec<Grid>>> = const { RefCell::new(Vec::new()) };
}

impl Drop for Driver<'_> {
    fn drop(&mut self) {
        // A thread that is ending has no use for them.
        _ = SPARE_GRIDS.try_with(|spare| spare.borrow_mut().push(std::mem::take(&mut self.grids)));
    }
}

impl<'a> Driver<'a> {
    pub(crate) fn new(stack: &'a LayerStack, target: usize) -> Self {
        Self::of(stack.plan(target, false))
    }

    /// For large areas and vectors only. Its steps need not be the stack's layers.
    pub(crate) fn fused(stack: &'a LayerStack, target: usize) -> Self {
        Self::of(stack.plan(target, true))
    }

    fn of(Plan { steps, grids, .. }: &'a Plan) -> Self {
        let mut spare = SPARE_GRIDS.try_with(|spare| spare.borrow_mut().pop()).ok().flatten().unwrap_or_default();
        spare.resize_with(spare.len().max(*grids), Grid::default);
        Self { steps, areas: smallvec![Area::default(); steps.len()], grids: spare }
    }

    /// Makes `area`, which must not be empty.
    pub(crate) fn run(&mut self, world: &WorldSeed, area: Area) -> &Grid {
        self.aim(area, world.memo.as_deref());
        self.make_all(world)
    }

    /// The same, into the caller's rows.
    pub(crate) fn run_into(&mut self, world: &WorldSeed, mut out: Rows) {
        let (area, last) = (out.area, &self.steps[self.steps.len() - 1]);
        if let (Some(layer), Isa::Vector(level)) = (writing_anywhere(&*last.layer), world.isa)
            && (area.width as usize).is_multiple_of(LANES)
        {
            self.aim(area, world.memo.as_deref());
            (0..self.steps.len() - 1).for_each(|step| _ = self.make(step, world));
            let parents: SmallVec<[_; 2]> = last.parents.iter().map(|&it| &self.grids[self.steps[it].grid]).collect();
            return layer.fill_rows(level, &last.salt.seed(world), &parents, out);
        }
        let grid = self.run(world, area);
        for (row, z) in (area.z..area.end_z()).enumerate() {
            out.row(row).copy_from_slice(&grid.onward(area.x, z)[..area.width as usize]);
        }
    }

    /// Makes the area that it was last aimed at.
    pub(crate) fn make_all(&mut self, world: &WorldSeed) -> &Grid {
        let last = self.steps.len() - 1;
        for step in 0..last {
            self.make(step, world);
        }
        self.make(last, world).expect("the area is not empty")
    }

    /// Works out each step's area: the smallest that holds what all its readers need.
    pub(crate) fn aim(&mut self, area: Area, memo: Option<&Memo>) {
        let (areas, mut room) = (&mut self.areas[..], 0);
        areas.fill(Area::default());
        areas[self.steps.len() - 1] = area;
        for (index, step) in self.steps.iter().enumerate().rev() {
            let area = areas[index];
            room = Grid::room_for(area).max(room);
            if area.is_empty() || memo.is_some_and(|memo| memo.holding(step, area).is_some()) {
                continue;
            }
            for (number, &parent) in step.parents.iter().enumerate() {
                areas[parent] = hull(areas[parent], step.layer.needs(number, area));
            }
        }
        self.grids.iter_mut().for_each(|grid| grid.reserve(room));
    }

    /// Runs one step, unless nothing of it is needed. Those before it must have run since the last [`aim`](Self::aim), in order.
    #[inline]
    pub(crate) fn make(&mut self, index: usize, world: &WorldSeed) -> Option<&Grid> {
        let (step, area) = (&self.steps[index], Some(self.areas[index]).filter(|area| !area.is_empty())?);
        let (before, rest) = self.grids.split_at_mut(step.grid);
        let (out, after) = rest.split_first_mut().expect("every step has a grid");
        let grid_of = |&parent: &usize| {
            let grid = self.steps[parent].grid;
            before.get(grid).unwrap_or_else(|| &after[grid - step.grid - 1])
        };
        out.reuse(area);
        if let Some(memo) = world.memo.as_ref().and_then(|memo| memo.holding(step, area)) {
            memo.copy_to(out);
            return Some(out);
        }
        let seed = &step.salt.seed(world);
        match &step.parents[..] {
            [parent] => step.layer.fill(seed, &[grid_of(parent)], out),
            parents => step.layer.fill(seed, &parents.iter().map(grid_of).collect::<SmallVec<[_; 2]>>(), out),
        }
        Some(out)
    }
}

fn writing_anywhere(layer: &dyn Any) -> Option<&dyn FillRows> {
    let finish = layer.downcast_ref::<RiverFinish>().map(|it| it as &dyn FillRows);
    finish.or_else(|| Some(layer.downcast_ref::<OceanMixerLayer>()?))
}

pub(crate) fn hull(a: Area, b: Area) -> Area {
    if a.is_empty() || b.is_empty() {
        return if a.is_empty() { b } else { a };
    }
    Area::between(a.x.min(b.x), a.z.min(b.z), a.end_x().max(b.end_x()), a.end_z().max(b.end_z()))
}
