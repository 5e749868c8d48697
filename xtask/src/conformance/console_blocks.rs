//! The saves of the late consoles. All have been played, and none tells the order in which its windows ran.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use worldloom_levelsource::Level;
use worldloom_model::{Biome, Block, BlockKind as Kind, Chunk, ChunkArea, ChunkPos, Dimension, Game, Height, Scale};
use worldloom_save::Save;
use worldloom_survey::verify::Share;
use worldloom_world::{Patch, World};

use super::{Reference, Table};

/// A save from before Update Aquatic, a title update that makes its land, and the dimensions that it made then.
const BEFORE_AQUATIC: &[(&str, u8, &[Dimension])] = &[
    ("switch-small", 54, Dimension::ALL),
    ("switch-classic", 54, &[Dimension::Overworld]),
    ("switch-medium-a", 54, &[Dimension::Overworld]),
    ("switch-medium-b", 54, &[Dimension::Overworld]),
    ("ps3-classic", 54, Dimension::ALL),
    ("xboxone-large", 54, &[Dimension::Overworld, Dimension::Nether]),
    ("wiiu-early", 31, &[Dimension::Overworld]),
];

#[rustfmt::skip]
const ORES: &[Kind] = &[
    Kind::COAL_ORE, Kind::IRON_ORE, Kind::GOLD_ORE, Kind::LAPIS_ORE, Kind::DIAMOND_ORE, Kind::REDSTONE_ORE,
    Kind::EMERALD_ORE,
];

/// The rock and the soil that make the ground, beside the ores.
#[rustfmt::skip]
const GROUND: &[Kind] = &[
    Kind::STONE, Kind::GRASS, Kind::DIRT, Kind::SAND, Kind::GRAVEL, Kind::CLAY, Kind::SANDSTONE, Kind::RED_SANDSTONE,
    Kind::MYCELIUM, Kind::HARDENED_CLAY, Kind::STAINED_CLAY, Kind::SNOW_BLOCK, Kind::INFESTED_STONE,
];

/// The classes of each dimension, with the floors of their shares of identical chunks.
const CLASSES: &[(Dimension, &str, &[Kind], Option<f64>)] = &[
    (Dimension::Overworld, "bedrock", &[Kind::BEDROCK], Some(95.0)),
    (Dimension::Overworld, "ores", ORES, Some(25.0)),
    (Dimension::Overworld, "trunks", &[Kind::LOG, Kind::LOG2], Some(15.0)),
    (Dimension::Overworld, "grass and flowers", &[Kind::TALL_GRASS, Kind::DANDELION, Kind::ROSE], None),
    (Dimension::Overworld, "fossils", &[Kind::BONE_BLOCK], None),
    (Dimension::Nether, "bedrock", &[Kind::BEDROCK], None),
    (Dimension::Nether, "soul sand", &[Kind::SOUL_SAND], None),
    (Dimension::Nether, "quartz and magma", &[Kind::QUARTZ_ORE, Kind::MAGMA], None),
    (Dimension::Nether, "glowstone", &[Kind::GLOWSTONE], None),
    (Dimension::End, "end stone", &[Kind::END_STONE], None),
    (Dimension::End, "spikes", &[Kind::OBSIDIAN, Kind::IRON_BARS], None),
];

/// The figures in the order of their first mention, each with its floor.
#[derive(Default)]
struct Figures(Vec<(String, Share, Option<f64>)>);

impl Figures {
    fn add(&mut self, what: String, share: Share, floor: Option<f64>) {
        match self.0.iter_mut().find(|(known, ..)| *known == what) {
            Some((_, sum, _)) => *sum += share,
            None => self.0.push((what, share, floor)),
        }
    }
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut figures = Figures::default();
    for (name, update, dimensions) in BEFORE_AQUATIC {
        for dimension in *dimensions {
            let (save, world) = open(reference, name, Game::console(*update), *dimension)?;
            compare(&world, save.chunks(*dimension)?.into_iter().collect(), reference.thorough, &mut figures)?;
        }
    }
    for (name, game) in [("wiiu-aquatic", Game::console(69)), ("ps4-large", Game::CONSOLE_LATE)] {
        let (save, world) = open(reference, name, game, Dimension::Overworld)?;
        for real in save.chunks(Dimension::Overworld)?.values() {
            let heights = world.heights(1, ChunkArea::single(real.pos).blocks())?;
            let columns = ground(real).into_iter().zip(heights).map(|(real, ours)| real == i32::from(ours));
            figures.add(format!("{name}: columns whose ground is at the bare land's height"), columns.collect(), None);
            if game != Game::CONSOLE_LATE {
                figures.add(format!("{name}: columns of warm ocean"), warm_oceans(&world, real), Some(100.0));
            }
        }
    }
    for (what, share, floor) in figures.0.into_iter().filter(|(_, share, _)| share.total > 0) {
        table.row(what, share.equal, share.total, floor);
    }
    Ok(())
}

fn open(reference: &Reference, name: &str, game: Game, dimension: Dimension) -> Result<(Save, World)> {
    let save = Save::open(reference.dir.join("console-late").join(name))?;
    let mut options = save.level().options.clone();
    options.game = game;
    options.platform = name.split('-').next().context("a save's name starts with its platform")?.parse()?;
    let jar = reference.dir.join("worlds-1.12/data/1.12.2.zip");
    let world = World::builder().options(options).accept_stored().dimension(dimension).jar(jar).build()?;
    Ok((save, world))
}

/// Adds the figures of the fully decorated chunks of one dimension. With `other_orders`, it also counts what is right
/// in one of three orders of population.
fn compare(world: &World, stored: BTreeMap<ChunkPos, Chunk>, other_orders: bool, figures: &mut Figures) -> Result<()> {
    let dimension = world.dimension();
    let inside = |pos: &ChunkPos| world.bounds().is_some_and(|bounds| bounds.contains(*pos));
    let has_run = |window: &ChunkPos| stored.get(window).is_some_and(|chunk| chunk.populated);
    let is_decorated =
        |pos: &ChunkPos| Level::positions(pos.offset(-1, -1)).iter().filter(|it| inside(it)).all(has_run);
    let positions: Vec<_> = stored.keys().copied().filter(is_decorated).collect();
    let mut patches = vec![world.replay(&positions, |_| true)?];
    if other_orders {
        patches.extend(opposite_orders(world, &positions)?);
    }
    for real in positions.iter().map(|pos| &stored[pos]) {
        let all: Vec<_> = patches.iter().filter_map(|patch| patch.get(real.pos)).collect();
        let ours = *all.first().context("a chunk of the save lies outside the world")?;
        let mut add = |class: &str, blocks: Share, floor| {
            let identical = Some(blocks.equal == blocks.total).filter(|_| blocks.total > 0).into_iter().collect();
            figures.add(format!("{dimension}, {class}: identical chunks"), identical, floor);
            figures.add(format!("{dimension}, {class}: in place"), blocks, None);
            if dimension == Dimension::Overworld && world.first_decorated().contains(real.pos) && floor.is_some() {
                figures.add(format!("{dimension}, {class}: identical chunks of the spawn area"), identical, None);
            }
        };
        if dimension == Dimension::Overworld {
            add(
                "ground heights",
                ground(real).into_iter().zip(ground(ours)).map(|(a, b)| a == b).collect(),
                Some(80.0),
            );
        }
        for (_, class, kinds, floor) in CLASSES.iter().filter(|(own, ..)| *own == dimension) {
            add(class, in_place(real, &[ours], kinds), *floor);
            if other_orders && floor.is_some() {
                add(&format!("{class} in one of three orders"), in_place(real, &all, kinds), None);
            }
        }
        if dimension == Dimension::Overworld {
            figures.add("overworld, outermost columns: ground heights".to_owned(), edge(world, real, ours), None);
        }
    }
    Ok(())
}

/// The chunks at `positions`, with their windows run x outer and z inner, and then the other way round.
fn opposite_orders<'a>(world: &'a World, positions: &[ChunkPos]) -> Result<[Patch<'a>; 2]> {
    let near = |reach| -> BTreeSet<_> {
        positions.iter().flat_map(|pos| ChunkArea::new(pos.x - 2, pos.z - 2, reach, reach).positions()).collect()
    };
    let mut windows = Vec::from_iter(near(4));
    windows.sort_by_key(|window| (window.x, window.z));
    let mut forward = world.patch(near(5))?;
    let mut backward = forward.copy_for(&windows);
    forward.populate(&windows);
    windows.reverse();
    backward.populate(&windows);
    Ok([forward, backward])
}

fn kind(block: Block) -> Kind {
    if block.kind() == Kind::LIT_REDSTONE_ORE { Kind::REDSTONE_ORE } else { block.kind() }
}

/// Of the places where the real chunk or the first of `ours` has one of `kinds`: those where one of `ours` is right.
fn in_place(real: &Chunk, ours: &[&Chunk], kinds: &[Kind]) -> Share {
    let mut is_member = [false; Block::MAX_ID as usize + 1];
    kinds.iter().for_each(|kind| is_member[usize::from(kind.with_data(0).id())] = true);
    let member = |block: Block| Some(kind(block)).filter(|kind| is_member[usize::from(kind.with_data(0).id())]);
    let mut share = Share::default();
    for y in 0..real.layers().max(ours[0].layers()) {
        let (stored, layers) = (real.layer(y), Vec::from_iter(ours.iter().map(|chunk| chunk.layer(y))));
        let places = (0..Chunk::LAYER).filter(|at| member(stored[*at]).or(member(layers[0][*at])).is_some());
        share += places.map(|at| layers.iter().any(|layer| member(layer[at]) == member(stored[at]))).collect();
    }
    share
}

/// The y of each column's top block of ground.
fn ground(chunk: &Chunk) -> [i32; Chunk::LAYER] {
    let is_ground = |block: Block| block != Block::AIR && [GROUND, ORES].iter().any(|it| it.contains(&kind(block)));
    std::array::from_fn(|at| {
        let top = |y: &i32| is_ground(chunk.block(chunk.pos.block(at as i32 & 15, *y, at as i32 >> 4)));
        (0..chunk.layers()).rfind(top).unwrap_or(-1)
    })
}

/// The ground heights of those columns of a chunk that lie on the world's edge.
fn edge(world: &World, real: &Chunk, ours: &Chunk) -> Share {
    let border = world.border();
    let is_outermost = |at: &usize| {
        let pos = real.pos.block(*at as i32 & 15, 0, *at as i32 >> 4);
        !(border.contains(pos.x - 1, pos.z - 1) && border.contains(pos.x + 1, pos.z + 1))
    };
    let columns: Vec<_> = (0..Chunk::LAYER).filter(is_outermost).collect();
    let heights = (!columns.is_empty()).then(|| [ground(real), ground(ours)]);
    heights.iter().flat_map(|[real, ours]| columns.iter().map(|at| real[*at] == ours[*at])).collect()
}

/// The columns that the save has as warm ocean, and whether they are so in our world. The save's plain ocean tells
/// nothing, since some of it was stored before the update.
fn warm_oceans(world: &World, real: &Chunk) -> Share {
    /// The console's own ids, with the biomes that they stand for.
    const WARM: [(u8, Biome); 2] = [(42, Biome::WARM_OCEAN), (43, Biome::DEEP_WARM_OCEAN)];
    let area = ChunkArea::single(real.pos).blocks();
    let ours = world.biome_source().area(Scale::Block, area, Height::Surface);
    let meant =
        |stored: Biome| WARM.iter().find(|(id, warm)| stored.0 == *id || stored == *warm).map(|(_, warm)| *warm);
    real.biomes.iter().zip(ours).filter_map(|(stored, ours)| Some(meant(*stored)? == ours)).collect()
}
