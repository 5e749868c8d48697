//! The console generator against the few console saves that there are.

use std::ops::Range;

use anyhow::Result;
use worldloom_layers::LayerStack;
use worldloom_levelsource::population_random;
use worldloom_model::{Biome, Block, BlockPos, Chunk, ChunkArea, Dimension, Game, Stage};
use worldloom_save::UNSET_BIOME;
use worldloom_survey::verify::Share;
use worldloom_world::World;

use super::reference::RealWorld;
use super::{Reference, Table};

/// The tutorial's buildings stand from here up.
const BUILT_FROM: i32 = 60;

/// The real chunks of one dimension, each beside ours.
struct Pairs(Vec<(Chunk, Chunk)>);

impl Pairs {
    fn new(real: &RealWorld, dimension: Dimension, stage: Stage) -> Result<Self> {
        Self::of(real, &World::builder().options(real.options.clone()).dimension(dimension).build()?, stage)
    }

    fn of(real: &RealWorld, world: &World, stage: Stage) -> Result<Self> {
        let pair = |real: Chunk| {
            let ours = match stage {
                Stage::Terrain | Stage::Carved => {
                    world.chunks(ChunkArea::single(real.pos))?.stage(stage).collect()?.pop()
                }
                _ => world.chunk(real.pos).as_deref().cloned(),
            };
            Ok(ours.map(|ours| (real, ours)))
        };
        real.save
            .chunks(world.dimension())?
            .into_values()
            .map(pair)
            .filter_map(Result::transpose)
            .collect::<Result<_>>()
            .map(Self)
    }

    /// Every position, with the real block and ours.
    fn blocks(&self) -> impl Iterator<Item = (BlockPos, Block, Block)> {
        self.0.iter().flat_map(|(real, ours)| cells(real).map(|pos| (pos, real.block(pos), ours.block(pos))))
    }

    /// The real blocks of these kinds that we have too.
    fn found(&self, kinds: &[Block]) -> Share {
        self.blocks().filter(|(_, real, _)| kinds.contains(real)).map(|(_, real, ours)| real == ours).collect()
    }

    /// The places where either side has one of these kinds, and both have the same.
    fn same(&self, kinds: &[Block]) -> Share {
        let either = self.blocks().filter(|(_, real, ours)| kinds.contains(real) || kinds.contains(ours));
        either.map(|(_, real, ours)| real == ours).collect()
    }

    fn columns(&self) -> impl Iterator<Item = (BlockPos, &Chunk, &Chunk)> {
        self.0.iter().flat_map(|(real, ours)| cells(real).take(Chunk::LAYER).map(move |pos| (pos, real, ours)))
    }
}

fn cells(chunk: &Chunk) -> impl Iterator<Item = BlockPos> {
    (0..128 * 256).map(|at| chunk.pos.block(at & 15, at >> 8, at >> 4 & 15))
}

fn top(chunk: &Chunk, column: BlockPos, wanted: impl Fn(Block) -> bool) -> Option<i32> {
    (0..128).rfind(|y| wanted(chunk.block(column.with_y(*y))))
}

fn ground(chunk: &Chunk, column: BlockPos) -> Option<i32> {
    let soil = [Block::STONE, Block::DIRT, Block::GRASS, Block::SAND, Block::GRAVEL, Block::CLAY, Block::SANDSTONE];
    top(chunk, column, |block| soil.contains(&block))
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    for real in &reference.worlds {
        let figures = match &*real.name {
            "vita-tutorial" => vita(real)?,
            "wiiu-old-end" => wii_u(real)?,
            "switch-late-spikes" => late_spikes(real)?,
            "switch-late-edge" => late_edge(real)?,
            _ => continue,
        };
        for (what, share, floor) in figures {
            table.row(format!("{}: {what}", real.name), share.equal, share.total, floor);
        }
    }
    Ok(())
}

type Figures = Vec<(&'static str, Share, Option<f64>)>;

/// Whether a window whose veins reach `pos` rolls a lake. The tutorial skips those, which moves the draws after them.
fn may_follow_a_lake(seed: i64, pos: BlockPos) -> bool {
    [(-11, -11), (-11, -5), (-5, -11), (-5, -5)].into_iter().any(|(x, z)| {
        let mut random = population_random(seed, pos.offset(x, 0, z).chunk());
        random.one_in(4) || random.one_in(8)
    })
}

fn vita(real: &RealWorld) -> Result<Figures> {
    let (terrain, carved) = (
        Pairs::new(real, Dimension::Overworld, Stage::Terrain)?,
        Pairs::new(real, Dimension::Overworld, Stage::Carved)?,
    );
    let stored = carved.columns().filter(|(pos, real, _)| real.biome(pos.x, pos.z) != UNSET_BIOME);
    let biomes = stored.map(|(pos, real, ours)| real.biome(pos.x, pos.z) == ours.biome(pos.x, pos.z)).collect();
    let untouched = |chunk: &Chunk| chunk.pos.z >= -4 || chunk.pos.x == 9 && chunk.pos.z <= -7;
    let heights = carved.columns().filter(|(_, real, _)| untouched(real));
    let heights = heights.map(|(pos, real, ours)| ground(real, pos) == ground(ours, pos)).collect();
    let open = |block: Block| block == Block::AIR || block.is_lava();
    let deep = || terrain.blocks().zip(carved.blocks()).filter(|((pos, ..), _)| pos.y < BUILT_FROM);
    let caves =
        deep().filter(|((.., solid), (.., ours))| !open(*solid) && open(*ours)).map(|((_, real, _), _)| open(real));

    let populated = Pairs::new(real, Dimension::Overworld, Stage::Populated)?;
    let kinds =
        [Block::COAL_ORE, Block::IRON_ORE, Block::GOLD_ORE, Block::REDSTONE_ORE, Block::DIAMOND_ORE, Block::LAPIS_ORE];
    let ores = || populated.blocks().filter(|(pos, real, _)| pos.y < BUILT_FROM && kinds.contains(real));
    let lakeless = ores().filter(|(pos, ..)| !may_follow_a_lake(real.options.seed, *pos));

    let nether = Pairs::new(real, Dimension::Nether, Stage::Populated)?;
    let surface = [Block::BEDROCK, Block::SOUL_SAND, Block::NETHER_WART];
    let exact = |(real, ours): &(Chunk, Chunk)| {
        cells(real).all(|pos| surface.iter().all(|kind| (real.block(pos) == *kind) == (ours.block(pos) == *kind)))
    };
    let [solid, hollowed] = [Stage::Terrain, Stage::Carved].map(|stage| Pairs::new(real, Dimension::Nether, stage));
    let (solid, hollowed) = (solid?, hollowed?);
    let in_rock = solid.blocks().zip(hollowed.blocks()).filter(|((.., solid), _)| *solid == Block::NETHERRACK);
    let nether_caves = in_rock.filter(|(_, (_, real, ours))| [real, ours].contains(&&Block::AIR));
    // What decoration puts in a cave is no rock.
    let nether_caves =
        nether_caves.map(|(_, (_, real, ours))| ours == Block::AIR && real != Block::NETHERRACK).collect();
    let end = Pairs::new(real, Dimension::End, Stage::Populated)?;
    Ok(vec![
        ("stored biome cells", biomes, Some(100.0)),
        ("ground height, in the 12 untouched chunks", heights, Some(100.0)),
        ("our cave blocks below y 60 that are open", caves.collect(), Some(94.0)),
        ("its ore blocks below y 60 that we have", ores().map(|(_, real, ours)| real == ours).collect(), None),
        (
            "the same, from windows that roll no lake",
            lakeless.map(|(_, real, ours)| real == ours).collect(),
            Some(97.0),
        ),
        ("Nether chunks exact in bedrock, soul sand and wart", nether.0.iter().map(exact).collect(), Some(100.0)),
        ("its Nether fires that we have", nether.found(&[Block::FIRE]), Some(100.0)),
        ("blocks of Nether caves", nether_caves, Some(99.5)),
        ("netherrack", nether.same(&[Block::NETHERRACK]), None),
        ("End stone", end.same(&[Block::END_STONE]), Some(100.0)),
    ])
}

fn wii_u(real: &RealWorld) -> Result<Figures> {
    let mut end = Pairs::new(real, Dimension::End, Stage::Populated)?;
    let entities = end.0.iter().flat_map(|(real, ours)| {
        real.entities
            .iter()
            .map(|stored| ours.entities.iter().any(|it| it.id == stored.id && it.block_pos() == stored.block_pos()))
    });
    let entities = entities.collect();
    // The save has no podium, and a later generator rebuilt what lies west of it.
    end.0.retain(|(real, _)| real.pos.x > 0);
    let nether = Pairs::new(real, Dimension::Nether, Stage::Populated)?;
    Ok(vec![
        ("End stone", end.same(&[Block::END_STONE]), Some(99.999)),
        (
            "blocks of the three spikes and the cage",
            end.same(&[Block::OBSIDIAN, Block::BEDROCK, Block::IRON_BARS]),
            Some(100.0),
        ),
        ("crystals and the dragon", entities, Some(100.0)),
        ("its flat Nether's fires that we have", nether.found(&[Block::FIRE]), Some(100.0)),
        ("its flat Nether's bedrock", nether.same(&[Block::BEDROCK]), Some(100.0)),
    ])
}

/// A late End has other terrain and spikes one block lower, so only footprints and tops can agree.
fn late_spikes(real: &RealWorld) -> Result<Figures> {
    let end = Pairs::new(real, Dimension::End, Stage::Populated)?;
    let footprint = |kind: Block| {
        let has = |chunk, column| top(chunk, column, |block| block == kind).is_some();
        let columns = end.columns().map(|(pos, real, ours)| (has(real, pos), has(ours, pos)));
        columns.filter(|(real, ours)| *real || *ours).map(|(real, ours)| real == ours).collect()
    };
    let tops = end.columns().filter_map(|(pos, real, ours)| {
        let [real, ours] = [real, ours].map(|chunk| top(chunk, pos, |block| block == Block::OBSIDIAN));
        Some(real? + 1 == ours?)
    });
    Ok(vec![
        ("tops of the spikes, one lower than ours", tops.collect(), Some(100.0)),
        ("columns of the eight spikes", footprint(Block::OBSIDIAN), Some(100.0)),
        ("columns of the two cages", footprint(Block::IRON_BARS), Some(100.0)),
    ])
}

/// The depth and scale that the biomes at the late save's edge have had since Java 1.7.
const LATE_SHAPES: [(&[u8], f32, f32); 10] = [
    (&[0], -1.0, 0.1),
    (&[24], -1.8, 0.1),
    (&[1, 2, 12, 35], 0.125, 0.05),
    (&[3], 1.0, 0.5),
    (&[5], 0.2, 0.2),
    (&[7], -0.5, 0.0),
    (&[13, 17], 0.45, 0.3),
    (&[14], 0.2, 0.3),
    (&[15, 16, 26], 0.0, 0.025),
    (&[25], 0.1, 0.8),
];

/// Late terrain has the same noise, with other biomes and half the slope in its density. Given those, our falloff must
/// shape its coast.
fn late_edge(real: &RealWorld) -> Result<Figures> {
    let mut late = real.options.clone();
    late.game = Game::console(54);
    let builder = World::builder().options(real.options.clone()).modify(move |parts| {
        parts.layers = LayerStack::stock(&late);
        for (id, depth, scale) in LATE_SHAPES.iter().flat_map(|(ids, a, b)| ids.iter().map(|id| (*id, *a, *b))) {
            let def = parts.biomes.get_mut(Biome(id));
            // This doubles the scale as the terrain uses it, which is 0.9 of it plus 0.1.
            (def.depth, def.scale) = (depth, 2.0 * scale + 1.0 / 9.0);
        }
        Ok(())
    });
    let pairs = Pairs::of(real, &builder.build()?, Stage::Terrain)?;
    let floors = |distances: Range<i32>| {
        let columns = pairs.columns().filter(|(pos, ..)| distances.contains(&(431 - pos.z)));
        columns.map(|(pos, real, ours)| ground(real, pos) == ground(ours, pos)).collect()
    };
    let sea = |chunk, pos| (ground(chunk, pos), top(chunk, pos, |block| block.is_water() || block == Block::ICE));
    let edge =
        pairs.columns().filter(|(pos, ..)| pos.z == 431).map(|(pos, real, ours)| sea(real, pos) == sea(ours, pos));
    Ok(vec![
        ("outermost columns with the same floor and sea level", edge.collect(), Some(100.0)),
        ("ground height, 1 to 15 blocks from the edge", floors(1..16), Some(100.0)),
        ("ground height, 16 to 31 blocks from the edge", floors(16..32), Some(99.0)),
        ("ground height, inland of the falloff", floors(32..64), None),
    ])
}
