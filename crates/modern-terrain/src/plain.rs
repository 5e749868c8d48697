//! The plain twin of the whole generator: every block by itself, with no shortcut.

use std::collections::HashMap;

use worldloom_climate::Climate;
use worldloom_model::{BlockPos, ChunkArea, ChunkPos};

use crate::aquifer::{self, Fluid, Router};
use crate::biomes::{self, Found, Ring};
use crate::carver::{self, Digger, Ground, Wanted};
use crate::chunk::Columns;
use crate::density::{Frame, Function, Interpreter, Order};
use crate::palette::{AIR, State};
use crate::surface::{self, Surroundings};
use crate::veins::vein_block;
use crate::{Beards, BiomeId, LandStage, Terrain, TerrainChunk};

/// The land as one chunk or one column sees it.
struct Plain<'a> {
    terrain: &'a Terrain,
    interpreter: Interpreter<'a>,
    surfaces: HashMap<[i32; 2], i32>,
    fluids: HashMap<BlockPos, Fluid>,
    /// The first of the last twelve aquifer cells, and their centres.
    centres: Option<(BlockPos, [BlockPos; 12])>,
    ring: Ring,
    leaks: Vec<BlockPos>,
}

impl<'a> Plain<'a> {
    fn new(terrain: &'a Terrain, frame: Frame) -> Self {
        let interpreter = Interpreter::new(terrain, frame);
        Self {
            terrain,
            interpreter,
            surfaces: HashMap::new(),
            fluids: HashMap::new(),
            centres: None,
            ring: Ring::default(),
            leaks: Vec::new(),
        }
    }

    fn fill(&mut self, x: i32, z: i32, beards: &Beards, column: &mut [State]) {
        let plan = &*self.terrain.plan;
        for y in plan.extent.ys() {
            let pos = BlockPos::new(x, y, z);
            let density = self.interpreter.value(plan.roots.final_density, pos, Some(Order::Xyz));
            let density = density + beards.at(pos, plan.rules.beard_rounds_falloff);
            let open = self.substance(pos, density, Some(Order::Yxz));
            let function = |it: usize| self.interpreter.value(plan.roots.veins[it], pos, Some(Order::Yxz));
            let state = open.or_else(|| plan.ore_veins.then(|| vein_block(self.terrain, pos, function))?);
            column[(y - plan.range.min_y) as usize] = state.unwrap_or(plan.default_block);
        }
    }

    /// The air or fluid of a block; `None` if it is solid.
    fn substance(&mut self, pos: BlockPos, density: f64, order: Option<Order>) -> Option<State> {
        let plan = &*self.terrain.plan;
        if density > 0.0 {
            return None;
        }
        if let Some(state) = aquifer::without_aquifers(plan, pos.y) {
            return Some(state);
        }
        let first = aquifer::first_cell(pos);
        let known = self.centres.filter(|it| it.0 == first).map(|it| it.1);
        let mut centres =
            known.unwrap_or_else(|| aquifer::cells(first).map(|cell| aquifer::centre(self.terrain, cell)));
        self.centres = Some((first, centres));
        let distance = |it: &BlockPos| (it.x - pos.x).pow(2) + (it.y - pos.y).pow(2) + (it.z - pos.z).pow(2);
        centres.reverse();
        centres.sort_by_key(distance);
        let nearest = [centres[0], centres[1], centres[2]];
        let fluids = nearest.map(|centre| self.fluid(centre));
        let distances = nearest.each_ref().map(distance);
        self.leaks.extend(aquifer::leaks(plan, pos.y, distances, fluids).then_some(pos));
        let barrier = || self.interpreter.value(plan.roots.singles[Function::Barrier as usize], pos, order);
        let walled = density + aquifer::wall(plan, pos.y, distances, fluids, barrier) > 0.0;
        (!walled).then(|| fluids[0].at(pos.y))
    }

    fn fluid(&mut self, centre: BlockPos) -> Fluid {
        if let Some(&fluid) = self.fluids.get(&centre) {
            return fluid;
        }
        let fluid = Fluid::of_centre(&self.terrain.plan, self, centre);
        self.fluids.insert(centre, fluid);
        fluid
    }
}

impl Router for Plain<'_> {
    fn value(&mut self, function: Function, pos: BlockPos) -> f64 {
        self.interpreter.value(self.terrain.plan.roots.singles[function as usize], pos, None)
    }

    fn preliminary_surface(&mut self, x: i32, z: i32) -> i32 {
        let pos = BlockPos::new(x & !3, 0, z & !3);
        let root = self.terrain.plan.roots.preliminary_surface;
        *self.surfaces.entry([pos.x, pos.z]).or_insert_with(|| self.interpreter.value(root, pos, None).floor() as i32)
    }
}

impl Surroundings for Plain<'_> {
    fn biome(&mut self, pos: BlockPos) -> BiomeId {
        self.ring.get(self.terrain.zoom().quart(pos))
    }

    fn chunk_corners(&mut self, x: i32, z: i32) -> [i32; 4] {
        [0, 1, 2, 3].map(|corner| self.preliminary_surface((x & !15) + corner % 2 * 16, (z & !15) + corner / 2 * 16))
    }
}

impl Ground for Plain<'_> {
    fn emptied(&mut self, pos: BlockPos) -> Option<State> {
        self.substance(pos, 0.0, None)
    }
}

pub(crate) fn climate(terrain: &Terrain, interpreter: &mut Interpreter, [x, y, z]: [i32; 3]) -> Climate {
    let pos = BlockPos::new(x * 4, y * 4, z * 4);
    Climate(terrain.plan.roots.climate.map(|root| Climate::quantise(interpreter.value(root, pos, None))))
}

/// The biome of a quart, apart from any chunk.
pub(crate) fn biome(terrain: &Terrain, interpreter: &mut Interpreter, quart: [i32; 3]) -> BiomeId {
    let plan = &*terrain.plan;
    let placed = plan.biomes.without_climate(quart[0], quart[2], |pos| interpreter.value(plan.islands, pos, None));
    placed.unwrap_or_else(|| plan.biomes.search(climate(terrain, interpreter, quart)).biome)
}

/// The biomes that a chunk stores for one of its quart columns.
fn stored_biomes(terrain: &Terrain, x: i32, z: i32, searches: &mut HashMap<[i32; 3], Found>, column: &mut [BiomeId]) {
    let plan = &*terrain.plan;
    let mut interpreter = Interpreter::new(terrain, Frame::of_chunk(ChunkPos::new(x >> 2, z >> 2)));
    if let Some(biome) = plan.biomes.without_climate(x, z, |pos| interpreter.value(plan.islands, pos, None)) {
        return column.fill(biome);
    }
    for (y, biome) in (plan.range.min_y >> 2..).zip(column) {
        *biome = biomes::stored(plan.range, [x, y, z], |quart| {
            *searches.entry(quart).or_insert_with(|| plan.biomes.search(climate(terrain, &mut interpreter, quart)))
        });
    }
}

pub(crate) fn chunk(terrain: &Terrain, pos: ChunkPos, stage: LandStage, beards: &Beards) -> TerrainChunk {
    let range = terrain.plan.range;
    let mut plain = Plain::new(terrain, Frame::of_chunk(pos));
    let mut searches = HashMap::new();
    plain
        .ring
        .fill(pos, range, stage > LandStage::Noise, |x, z, column| stored_biomes(terrain, x, z, &mut searches, column));
    let mut columns = Columns::default();
    columns.clear(256, range);
    for block in ChunkArea::single(pos).blocks().tiles(1, 1) {
        plain.fill(block.x, block.z, beards, columns.get_mut(block.x, block.z));
    }
    if stage >= LandStage::Surface {
        surface::build(terrain, pos, &mut columns, &mut plain, surface::apply_by_block);
    }
    let mut carving_mask = Vec::new();
    if stage == LandStage::Carved {
        let mut anywhere = Interpreter::new(terrain, Frame::default());
        let mut digger = Digger::new(terrain, pos, &mut columns, &mut plain);
        for source in carver::sources(pos) {
            let tunnels = carver::lay_out(terrain, source, Wanted::All, || {
                biome(terrain, &mut anywhere, [source.x * 4, 0, source.z * 4])
            });
            tunnels.iter().for_each(|tunnel| digger.dig(tunnel, false));
        }
        carving_mask = digger.mask;
    }
    TerrainChunk {
        pos,
        range,
        states: columns.layered(),
        biomes: plain.ring.layered(),
        carving_mask,
        leaks: plain.leaks,
    }
    .with_tidy_leaks(&terrain.plan.palette)
}

/// One column of the noise stage, as the game works it out apart from any chunk.
pub(crate) fn column(terrain: &Terrain, x: i32, z: i32) -> Vec<State> {
    let mut column = vec![AIR; terrain.plan.range.height as usize];
    Plain::new(terrain, Frame::of_cell(x, z, terrain.plan.cell[0])).fill(x, z, &Beards::default(), &mut column);
    column
}
