//! A structure that a pack defines by a floor plan: where it stands, and how it is built.

use std::ops::RangeInclusive;
use std::sync::Arc;

use worldloom_decorator::loot::LootTable;
use worldloom_layers::BiomeSet;
use worldloom_model::{Block, BlockTable, ChunkArea, Compound, Dimension, Height, Material, Scale};
use worldloom_structures::start_rule::{Candidate, Chance, Grid};
use worldloom_structures::{
    Canvas, Facing, Frame, Layout, Plan, Site, StructureFeature, StructurePiece, StructureStart,
};

/// The y at which a building is laid out before it is moved to the ground. It stays there if no ground is found.
const SEA_LEVEL: i32 = 64;

/// The meaning of one character of a floor plan.
#[derive(Clone, Debug)]
pub(super) enum Sign {
    /// One of these blocks, picked at random.
    Blocks(Vec<Block>),
    /// The lower half of a door. The upper half is placed with it.
    Door(Block),
    /// A chest, with its loot table and the number of picks from it.
    Chest(LootTable, RangeInclusive<i32>),
    Spawner(&'static str),
    Mob(&'static str),
}

#[derive(Debug)]
pub(super) struct Design {
    id: String,
    size: [i32; 3],
    signs: Vec<Sign>,
    /// The positions of the plan, each with its index in `signs`, in the order of building.
    cells: Vec<([i32; 3], usize)>,
    /// For a building that stands on the ground, how many of its layers are underground.
    sink: Option<i32>,
    foundation: Option<Block>,
}

impl Design {
    /// Makes a design from a plan whose block ids are indices into `signs`.
    pub(super) fn new(
        name: &str,
        plan: &Plan,
        signs: Vec<Sign>,
        blocks: &BlockTable,
        sink: Option<i32>,
        foundation: Option<Block>,
    ) -> Self {
        // Torches, doors and chests look for walls, so walls are built first.
        let is_wall = |sign: usize| match &signs[sign] {
            Sign::Blocks(choices) => blocks.get(choices[0]).material != Material::Fitting,
            _ => false,
        };
        let mut cells: Vec<_> = plan.cells().map(|(at, sign)| (at, usize::from(sign.id()))).collect();
        cells.sort_by_key(|&([x, y, z], sign)| (!is_wall(sign), y, z, x));
        Self { id: name.to_owned(), size: plan.size(), signs, cells, sink, foundation }
    }
}

/// How far above its layout a building stands: on the average ground under any trees, less `sink`.
fn lift(canvas: &mut Canvas, sink: i32) -> i32 {
    let is_ground = |material: Material| matches!(material, Material::Rock | Material::Ground) || material.is_liquid();
    let average = |tops: &[i32]| {
        let (sum, count) = tops.iter().filter(|top| **top > 0).fold((0, 0), |(sum, count), top| (sum + top, count + 1));
        if count > 0 { (sum + count / 2) / count } else { SEA_LEVEL }
    };
    let ground = canvas.ground(|level, x, z| level.top(x, z, is_ground), average);
    (ground - sink).max(1) - SEA_LEVEL
}

/// Builds a foundation of `block` from `at` down to the first rock or soil.
fn build_foundation(canvas: &mut Canvas, at: [i32; 3], block: Block) {
    let Some(top) = canvas.inside(at) else { return };
    let is_firm = |y: &i32| matches!(canvas.level.material(top.with_y(*y)), Material::Rock | Material::Ground);
    let ground = (0..=top.y).rfind(is_firm).unwrap_or(top.y);
    (ground + 1..=top.y).for_each(|y| canvas.level.set_block(top.with_y(y), block));
}

#[derive(Debug)]
struct BuildingPiece(Arc<Design>);

impl StructurePiece for BuildingPiece {
    fn id(&self) -> &str {
        &self.0.id
    }

    fn build(&self, canvas: &mut Canvas) {
        let design = &*self.0;
        let lift = design.sink.map_or(0, |sink| lift(canvas, sink));
        for &([x, y, z], sign) in &design.cells {
            let at = [x, y + lift, z];
            if canvas.inside(at).is_none() {
                continue;
            }
            match &design.signs[sign] {
                Sign::Blocks(choices) => {
                    let block = choices[canvas.random.next_int(choices.len() as i32) as usize];
                    canvas.set(at, block);
                    if let Some(foundation) = design.foundation.filter(|_| y == 0 && block != Block::AIR) {
                        build_foundation(canvas, [x, lift - 1, z], foundation);
                    }
                }
                Sign::Door(door) => canvas.door(at, *door),
                Sign::Chest(loot, picks) => _ = canvas.chest(at, loot, picks.clone()),
                Sign::Spawner(mob) => _ = canvas.spawner(at, mob),
                Sign::Mob(mob) => {
                    canvas.set(at, Block::AIR);
                    canvas.mob(at, mob, Compound::new());
                }
            }
        }
    }
}

pub(super) enum Siting {
    Grid(Grid),
    Chance(Chance),
}

pub(super) struct Building {
    pub(super) name: String,
    pub(super) dimension: Dimension,
    /// The biomes in which the building's middle may lie.
    pub(super) biomes: BiomeSet,
    pub(super) siting: Siting,
    /// The range of y for the building's lowest layer; `None` if it stands on the ground.
    pub(super) y: Option<RangeInclusive<i32>>,
    pub(super) design: Arc<Design>,
}

impl StructureFeature for Building {
    fn id(&self) -> &str {
        &self.name
    }

    fn kinds(&self) -> Vec<&str> {
        vec![&self.name]
    }

    fn candidates(&self, site: &Site, area: ChunkArea) -> Vec<Candidate> {
        match self.siting {
            Siting::Grid(grid) => grid.candidates(site.options.seed, area),
            Siting::Chance(chance) => chance.candidates(site.options.seed, area),
        }
    }

    fn lay_out(&self, site: &Site, candidate: Candidate) -> Option<StructureStart> {
        let mut layout = Layout::new(site, candidate);
        let y = self.y.as_ref().map_or(SEA_LEVEL, |y| y.start() + layout.random.next_int(y.end() - y.start() + 1));
        // Start at the chunk's middle, where its window begins, so that a building of up to 16×16 lies in one window.
        let frame = Frame::new(layout.block(8, y.max(1), 8), Facing::random(&mut layout.random), self.design.size);
        layout.add_leaf(frame, BuildingPiece(Arc::clone(&self.design)));
        let start = layout.finish(self.name.clone());
        let biome = site.biomes.at(Scale::Block, start.landmark.x, start.landmark.z, Height::Surface);
        (site.holds(start.bounds) && self.biomes.contains(biome)).then_some(start)
    }
}
