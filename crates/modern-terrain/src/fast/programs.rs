//! A dimension's functions, compiled for each way in which they are read.

use std::sync::Arc;

use worldloom_model::Biome;

use crate::BiomeId;
use crate::density::bounds::{self, ANYWHERE, Bounds, UNKNOWN};
use crate::density::{Function, Input, Lowering, Node, NodeId, Order, Program, View};
use crate::ground::SOUNDINGS;
use crate::palette::Matter;
use crate::plan::Plan;
use crate::surface::Effects;

/// Functions that are read at every block, split at their interpolations.
pub(crate) struct FieldPrograms {
    /// One root for each interpolated input.
    pub(super) corners: Arc<Program>,
    pub(super) blocks: Arc<Program>,
    pub(super) order: Order,
}

/// An interpolated input that decides alone where there is no ground.
pub(super) struct Gate {
    pub(super) input: usize,
    /// A cell whose corners are all at or below this has no positive density.
    pub(super) ceiling: f64,
}

pub(crate) struct Programs {
    /// One root for each slot of a quart column. The first is the preliminary surface.
    pub(super) slots: Arc<Program>,
    pub(super) density: FieldPrograms,
    pub(super) veins: FieldPrograms,
    pub(super) gate: Option<Gate>,
    /// The six readings from the slots.
    pub(super) climate: Arc<Program>,
    /// The same, apart from any chunk; then the End's islands.
    pub(super) free_climate: Arc<Program>,
    /// The depth at the [`SOUNDINGS`].
    pub(super) soundings: Arc<Program>,
    /// Each [`Function`] outside the frame, and within it if that differs.
    pub(super) singles: [(Arc<Program>, Option<Arc<Program>>); 6],
    /// The preliminary surface outside the frame, if that differs from the slot.
    pub(super) unframed_surface: Option<Arc<Program>>,
    pub(super) interpolated_barrier: bool,
    /// Whether a corner may be NaN, which spoils even the blocks that give it no weight.
    pub(super) has_void: bool,
    /// Whether the default block is solid, as it is unless a pack is very odd.
    pub(super) stone_is_solid: bool,
    pub(super) effects: Effects,
    /// For each biome, whether its surface can change a column's height.
    pub(super) reshapes: Vec<bool>,
}

impl Programs {
    pub(crate) fn new(plan: &Plan) -> Self {
        let roots = &plan.roots;
        let mut lowering = Lowering::new(&plan.graph);
        let free = lowering.free();
        let [framed, on_lattice, in_blocks] = [(false, false), (true, false), (false, true)]
            .map(|(aligned, interpolates)| free.framed(aligned, interpolates));
        let mut compiler = Compiler { plan, lowering, slots: Vec::new() };

        let surfaces = [on_lattice, free].map(|view| {
            let view = compiler.lowering.at_height(view, 0.0);
            compiler.lowering.lower(roots.preliminary_surface, view)
        });
        compiler.slots.push(surfaces[0]);
        let density = compiler.field(&[roots.final_density], [in_blocks, on_lattice], Order::Xyz);
        let veins =
            compiler.field(if plan.ore_veins { &roots.veins } else { &[] }, [in_blocks, on_lattice], Order::Yxz);
        let climate = compiler.on_lattice(if plan.biomes.go_by_climate() { &roots.climate } else { &[] }, on_lattice);
        let soundings = SOUNDINGS.map(|y| {
            let view = compiler.lowering.at_height(free, y.into());
            compiler.lowering.lower(roots.singles[Function::Depth as usize], view)
        });
        let singles = roots.singles.map(|root| {
            let [outside, inside] = [free, framed].map(|view| compiler.lowering.lower(root, view));
            (compiler.program(&[outside]), (inside != outside).then(|| compiler.program(&[inside])))
        });
        let free_climate = compiler.lower(&[&roots.climate[..], &[plan.islands]].concat(), free);

        let landmarks = [Biome::ERODED_BADLANDS, Biome::FROZEN_OCEAN, Biome::DEEP_FROZEN_OCEAN].map(BiomeId::from);
        let mut reshapes = plan.biomes.table(|_| false);
        for &biome in plan.biomes.names.keys() {
            reshapes[biome.index()] =
                landmarks.contains(&biome) || Effects::of(&plan.surface.among(&[biome]), &plan.palette).opens;
        }
        let barrier = roots.singles[Function::Barrier as usize];
        let slots = compiler.program(&compiler.slots);
        Self {
            gate: gate(plan, &density, &slots),
            slots,
            density,
            veins,
            climate,
            free_climate: compiler.program(&free_climate),
            soundings: compiler.program(&soundings),
            singles,
            unframed_surface: (surfaces[0] != surfaces[1]).then(|| compiler.program(&surfaces[1..])),
            interpolated_barrier: plan.graph.holds(barrier, |node| matches!(node, Node::Interpolated(_))),
            has_void: plan.graph.holds(roots.final_density, |node| matches!(node, Node::EndIslands(_))),
            stone_is_solid: plan.palette.matter(plan.default_block) == Matter::Solid,
            effects: Effects::of(&plan.surface.rule, &plan.palette),
            reshapes,
        }
    }

    /// Whether an aquifer's fluid depends on the frame only by whether its own centre lies within.
    pub(super) fn aquifers_carry_over(&self) -> bool {
        let same_everywhere = |function: Function| self.singles[function as usize].1.is_none();
        self.unframed_surface.is_none() && same_everywhere(Function::Spread) && same_everywhere(Function::Lava)
    }
}

struct Compiler<'a> {
    plan: &'a Plan,
    lowering: Lowering<'a>,
    slots: Vec<NodeId>,
}

impl Compiler<'_> {
    fn lower(&mut self, roots: &[NodeId], view: View) -> Vec<NodeId> {
        roots.iter().map(|&root| self.lowering.lower(root, view)).collect()
    }

    fn program(&self, lowered: &[NodeId]) -> Arc<Program> {
        Arc::new(Program::new(&self.lowering.graph.nodes, lowered, &self.plan.noises))
    }

    fn on_lattice(&mut self, roots: &[NodeId], view: View) -> Arc<Program> {
        let roots = self.lower(roots, view);
        Arc::new(Program::on_lattice(&self.lowering.graph.nodes, &roots, &self.plan.noises, &mut self.slots))
    }

    fn field(&mut self, roots: &[NodeId], [in_blocks, on_lattice]: [View; 2], order: Order) -> FieldPrograms {
        let blocks = self.lower(roots, in_blocks);
        let interpolated = self.lowering.take_interpolated();
        FieldPrograms { blocks: self.program(&blocks), corners: self.on_lattice(&interpolated, on_lattice), order }
    }
}

/// Finds an input, and the highest of a few ceilings, under which the bounds allow no positive density.
fn gate(plan: &Plan, density: &FieldPrograms, slots: &Program) -> Option<Gate> {
    let root_bounds = |program: &Program, input: &dyn Fn(Input) -> Bounds| {
        let leaf = |leaf: &Node| if let Node::Input(it) = leaf { input(*it) } else { ANYWHERE };
        let all = bounds::of_all(&program.nodes, &plan.noises, leaf);
        Vec::from_iter(program.roots.iter().map(|&root| all[root]))
    };
    let slots = root_bounds(slots, &|_| UNKNOWN);
    let corners = root_bounds(&density.corners, &|it| if let Input::Slot(slot) = it { slots[slot] } else { UNKNOWN });
    let mut candidates = [0.0, -0.05, -0.2, -1.0]
        .into_iter()
        .flat_map(|ceiling| (0..corners.len()).map(move |input| Gate { input, ceiling }));
    candidates.find(|gate| {
        let input = |it| match it {
            Input::Corner(input) if input == gate.input => [-1e100, gate.ceiling],
            Input::Corner(input) => corners[input],
            _ => UNKNOWN,
        };
        root_bounds(&density.blocks, &input)[0][1] <= 0.0
    })
}
