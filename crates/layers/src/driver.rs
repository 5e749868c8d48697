//! Runs a stack: works out what each layer must make, then has the layers make it, parents first.

use std::any::Any;
use std::cell::RefCell;

use smallvec::{SmallVec, smallvec};

use crate::cache::LayerCache;
use crate::grid::{LANES, OutputRows};
use crate::layer::FillRows;
use crate::layers::RiverFinish;
use crate::plan::{LayerPlan, LayerStep};
use crate::random::WorldSeed;
use crate::{Area, Grid, Isa, LayerStack, OceanMixerLayer};

impl LayerStack {
    fn plan(&self, target: usize, fused: bool) -> &LayerPlan {
        self.plans().leading_to(self.nodes(), target, fused)
    }

    /// The steps that lead to the layer at `target`.
    pub(crate) fn steps(&self, target: usize) -> &[LayerStep] {
        &self.plan(target, false).steps
    }
}

/// One worker's scratch space for reading one layer.
pub(crate) struct Driver<'a> {
    pub(crate) steps: &'a [LayerStep],
    areas: SmallVec<[Area; 64]>,
    grids: Vec<Grid>,
}

thread_local! {
    /// Buffers kept from this thread's last drivers, since fresh pages cost a large map 5%. No layer reads what
    /// an earlier query left in them. Test: `answers_do_not_depend_on_area_or_earlier_queries`.
    static SPARE_GRIDS: RefCell<Vec<Vec<Grid>>> = const { RefCell::new(Vec::new()) };
}

impl Drop for Driver<'_> {
    fn drop(&mut self) {
        // `try_with` fails on a thread that is ending, which has no use for the buffers.
        _ = SPARE_GRIDS.try_with(|spare| spare.borrow_mut().push(std::mem::take(&mut self.grids)));
    }
}

impl<'a> Driver<'a> {
    pub(crate) fn new(stack: &'a LayerStack, target: usize) -> Self {
        Self::of(stack.plan(target, false))
    }

    /// A driver in which one step may stand for several layers. Only for large areas and SIMD.
    pub(crate) fn fused(stack: &'a LayerStack, target: usize) -> Self {
        Self::of(stack.plan(target, true))
    }

    fn of(LayerPlan { steps, grids, .. }: &'a LayerPlan) -> Self {
        let mut spare = SPARE_GRIDS.try_with(|spare| spare.borrow_mut().pop()).ok().flatten().unwrap_or_default();
        spare.resize_with(spare.len().max(*grids), Grid::default);
        Self { steps, areas: smallvec![Area::default(); steps.len()], grids: spare }
    }

    /// Makes `area`, which must not be empty.
    pub(crate) fn run(&mut self, world: &WorldSeed, area: Area) -> &Grid {
        self.aim(area, world.memo.as_deref());
        self.make_all(world)
    }

    /// Like [`run`](Self::run), but writes into the caller's rows.
    pub(crate) fn run_into(&mut self, world: &WorldSeed, mut out: OutputRows) {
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

    /// Makes the area that was last passed to [`aim`](Self::aim).
    pub(crate) fn make_all(&mut self, world: &WorldSeed) -> &Grid {
        let last = self.steps.len() - 1;
        for step in 0..last {
            self.make(step, world);
        }
        self.make(last, world).expect("the area is not empty")
    }

    /// Works out each step's area: the smallest that holds what all its readers need.
    pub(crate) fn aim(&mut self, area: Area, memo: Option<&LayerCache>) {
        let (areas, mut room) = (&mut self.areas[..], 0);
        areas.fill(Area::default());
        areas[self.steps.len() - 1] = area;
        for (index, step) in self.steps.iter().enumerate().rev() {
            let area = areas[index];
            room = Grid::room_for(area).max(room);
            if area.is_empty() || memo.is_some_and(|memo| memo.holding(step.place, area).is_some()) {
                continue;
            }
            for (number, &parent) in step.parents.iter().enumerate() {
                areas[parent] = hull(areas[parent], step.layer.needs(number, area));
            }
        }
        self.grids.iter_mut().for_each(|grid| grid.reserve(room));
    }

    /// The grid that a step has written, until a later step takes it over.
    pub(crate) fn grid(&self, step: usize) -> &Grid {
        &self.grids[self.steps[step].grid]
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
        if let Some(memo) = world.memo.as_ref().and_then(|memo| memo.holding(step.place, area)) {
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
