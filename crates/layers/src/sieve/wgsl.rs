//! A sieve's coarse stages as shaders, for the seed finder on a graphics card.

use std::any::Any;
use std::collections::BTreeMap;

use super::{Sieve, SieveStage};
use crate::layers::*;
use crate::plan::LayerStep;
use crate::random::{INCREMENT, INVERSE_OF_MULTIPLIER, MULTIPLIER};
use crate::{Area, Biome, BiomeSet};

/// The most cells that one seed may take in all its maps.
const MOST_CELLS: usize = 16_384;
/// The words of memory that every card gives a workgroup. They are as fast as registers, while a thread's own array lies
/// in the card's main memory.
const SHARED_WORDS: usize = 4096;
/// The sizes of a workgroup, the best first.
const THREADS: [usize; 2] = [64, 32];

impl Sieve {
    /// GPU prefilters, cheapest first. A seed passes them all if it has a wanted biome among these 1:4 cells.
    ///
    /// Each is WGSL that defines `fn passes(seed: u64) -> bool` and reads `thread_number`, with the number of threads
    /// in its workgroup. They cover the stack as far as its layers are the game's own.
    #[doc(hidden)]
    pub fn shaders(&self, cells: Area) -> Vec<(String, u32)> {
        let Some(target) = self.target.filter(|_| !cells.is_empty()) else { return Vec::new() };
        let steps = self.stack.steps(target);
        let stages = self.stages.iter().zip(self.ancestry(steps, cells));
        let stages: Vec<_> = stages.map(|(stage, area)| (stage, &steps[stage.step], area)).collect();
        let mask = format!("const SEED_MASK = {}lu;\n", self.stack.seed_mask() as u64);
        stages
            .iter()
            .filter_map(lucky_draws)
            .chain(coarse_maps(&stages))
            .map(|(wgsl, threads)| (wgsl + &mask, threads))
            .collect()
    }
}

/// A stage, its step, and the stage's cells from which the searched area descends.
type Coarse<'a> = (&'a SieveStage, &'a LayerStep, Area);

fn shader(map_len: usize, body: &str) -> (String, u32) {
    let words = map_len.div_ceil(2);
    let sharers = THREADS.into_iter().find(|threads| words > 1 && threads * words <= SHARED_WORDS);
    let wgsl = format!(
        "const MULTIPLIER = {MULTIPLIER}lu;\nconst INVERSE_OF_MULTIPLIER = {INVERSE_OF_MULTIPLIER}lu;\n\
         const INCREMENT = {INCREMENT}lu;\nconst SHARERS = {}u;\nvar<{}> cells: array<u32, {words}u * SHARERS>;\n\
         {}\nfn passes(seed: u64) -> bool {{\n{body}}}\n",
        sharers.unwrap_or(1),
        if sharers.is_some() { "workgroup" } else { "private" },
        include_str!("layers.wgsl"),
    );
    (wgsl, sharers.unwrap_or(THREADS[0]) as u32)
}

/// A WGSL loop that runs `body` for the cell number `n` at `at`, with the cell's RNG seeded.
fn each_cell(Area { x, z, width, depth }: Area, body: &str) -> String {
    let at = format!("vec2i({x}, {z}) + vec2i(vec2u(n % {width}u, n / {width}u))");
    format!("for (var n = 0u; n < {}u; n++) {{ let at = {at}; seed_cell(at); {body} }}\n", width * depth)
}

fn seed_layer(step: &LayerStep) -> Option<String> {
    Some(format!("seed_layer(seed & SEED_MASK, {}lu);\n", step.salt.0?.0))
}

fn lucky_draws(&(stage, step, area): &Coarse) -> Option<(String, u32)> {
    // With more than `2 * n` cells, nearly every seed has a lucky one.
    let one_in =
        stage.needed.and(stage.one_in).filter(|&n| n < 1 << 16 && area.len() < MOST_CELLS.min(2 * n as usize))?;
    let draws = each_cell(area, &format!("if below({one_in}u) == 0u {{ return true; }}"));
    Some(shader(1, &format!("{}{draws}return false;\n", seed_layer(step)?)))
}

fn coarse_maps(stages: &[Coarse]) -> Option<(String, u32)> {
    let assigner = stages.iter().position(|(_, step, _)| step.layer.assigns_biomes())?;
    let rules: Vec<_> = stages[..=assigner].iter().map_while(|(_, step, _)| seed_layer(step).zip(rule(step))).collect();
    let telling = (0..rules.len()).rev().filter(|&last| stages[last].0.needed.is_some());
    let fits = |areas: &Vec<Area>| areas.iter().map(|area| area.len()).sum::<usize>() <= MOST_CELLS / 2;
    let areas = telling.map(|last| areas_for(&stages[..=last])).find(fits)?;

    let (map_len, mut body) = (areas.iter().map(|area| area.len()).max()?, String::new());
    for (turn, ((&(stage, _, ancestors), (seeding, rule)), area)) in stages.iter().zip(rules).zip(areas).enumerate() {
        let first = turn % 2 * map_len;
        body += &(seeding + &each_cell(area, &format!("var cell: u32; {rule} write({first}u + n, cell);")));
        body += &format!("parent = vec4i({}, {}, {}, {first});\n", area.x, area.z, area.width);
        if let Some(needed) = stage.needed {
            let test = each_cell(
                ancestors,
                &format!("switch read(at) {{ {} {{ holds = true; }} default {{}} }}", case(needed)),
            );
            body += &format!("{{ var holds = false; {test} if !holds {{ return false; }} }}\n");
        }
    }
    Some(shader(map_len, &(body + "return true;\n")))
}

/// The area that each stage must make, so that the last stage covers the ancestors of the searched area.
fn areas_for(stages: &[Coarse]) -> Vec<Area> {
    let mut areas: Vec<_> = stages.iter().map(|&(.., ancestors)| ancestors).collect();
    for stage in (1..stages.len()).rev() {
        areas[stage - 1] = stages[stage].1.layer.needs(0, areas[stage]);
    }
    areas
}

/// The head of a `switch` case. No cell is 256, which keeps it well formed for an empty set.
fn case(cells: BiomeSet) -> String {
    let ids: Vec<_> = cells.iter().map(|cell| format!("{}u", cell.0)).collect();
    format!("case {}", if ids.is_empty() { "256u".to_owned() } else { ids.join(", ") })
}

/// A WGSL statement that sets `cell`, if `layers.wgsl` implements the layer.
fn rule(step: &LayerStep) -> Option<String> {
    let layer: &dyn Any = &*step.layer;
    let plain = [
        (layer.is::<IslandLayer>(), "island(at)"),
        (layer.is::<ZoomLayer>(), "zoom(at, false)"),
        (layer.is::<FuzzyZoomLayer>(), "zoom(at, true)"),
        (layer.downcast_ref() == Some(&AddIslandLayer::Plains), "add_plains(at)"),
        (layer.is::<AddSnowLayer>(), "add_snow(at)"),
        (layer.is::<AddClimateLayer>(), "add_climate(at)"),
        (layer.is::<AddSpecialLayer>(), "add_special(at)"),
        (layer.is::<RemoveTooMuchOceanLayer>(), "in_open_ocean(at, sides(at), 2u, 1u)"),
        (layer.is::<DeepOceanLayer>(), "in_open_ocean(at, sides(at), 1u, 24u)"),
        (layer.is::<AddMushroomIslandLayer>(), "in_open_ocean(at, corners(at), 100u, 14u)"),
    ];
    if let Some((_, call)) = plain.into_iter().find(|&(is, _)| is) {
        Some(format!("cell = {call};"))
    } else if let Some((spared, remains)) = layer.downcast_ref::<AddIslandLayer>().map(|layer| layer.spared()) {
        Some(format!("cell = add_island(at, {}u, {}u);", spared.0, remains.0))
    } else if let Some(ClimateEdgeLayer { from: [from], beside: [one, other], to }) = layer.downcast_ref() {
        Some(format!("cell = climate_edge(at, {}u, vec2u({}u, {}u), {}u);", from.0, one.0, other.0, to.0))
    } else {
        layer.downcast_ref().and_then(deal_biomes)
    }
}

fn deal_biomes(layer: &BiomeInitLayer) -> Option<String> {
    let mut marks = BTreeMap::<Vec<u8>, BiomeSet>::new();
    for (mark, list) in (0..=u8::MAX).zip(&layer.lists).filter(|(_, list)| !list.is_empty()) {
        let alike = marks.entry(list.iter().map(|biome| biome.0).collect()).or_default();
        *alike = alike.with(Biome(mark));
    }
    let pick = |(list, &marks): (&Vec<u8>, _)| {
        let (ids, len) = (list.iter().map(|id| format!("{id}u, ")).collect::<String>(), list.len());
        (len <= 256).then(|| format!("{} {{ cell = array({ids})[below({len}u)]; }} ", case(marks)))
    };
    Some(format!(
        "cell = read(at); switch cell {{ {}default {{}} }}",
        marks.iter().map(pick).collect::<Option<String>>()?
    ))
}
