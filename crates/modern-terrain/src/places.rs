//! Where large ore veins and ravines are.

use worldloom_model::{BlockPos, BoundingBox, ChunkArea, ChunkPos};

use crate::carver::{self, Tunnel, Wanted};
use crate::{Beards, LandStage, Ore, Scratch, Terrain, TerrainChunk};

/// The part of a large ore vein that lies in one chunk.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Vein {
    /// The metal.
    pub ore: Ore,
    /// The block of ore or raw metal that is nearest to the middle of them all.
    pub pos: BlockPos,
    /// The box around them.
    pub bounds: BoundingBox,
    /// The number of ore blocks.
    pub ores: u32,
    /// The number of blocks of raw metal.
    pub raw_blocks: u32,
}

/// One ravine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ravine {
    /// The chunk in which it starts.
    pub start: ChunkPos,
    /// The middle of its course, where it is widest.
    pub pos: BlockPos,
    /// A box around it. Ground may lie anywhere within, or wholly below.
    pub bounds: BoundingBox,
}

fn enclose(points: impl Iterator<Item = BlockPos>) -> Option<BoundingBox> {
    points.map(|it| BoundingBox::new(it, it)).reduce(BoundingBox::union)
}

impl Terrain {
    /// The large veins of some chunks after carving, one for each chunk and metal, without beards.
    pub fn veins(&self, scratch: &mut Scratch, area: ChunkArea) -> Vec<Vein> {
        let mut veins = Vec::new();
        for pos in area.positions().filter(|_| self.plan.ore_veins) {
            if scratch.worker(self).is_none_or(|mut worker| worker.may_have_veins(pos)) {
                let chunk = self.chunk(scratch, pos, LandStage::Carved, &Beards::default());
                veins.extend([Ore::Copper, Ore::Iron].into_iter().filter_map(|ore| vein(&chunk, ore)));
            }
        }
        veins
    }

    /// The ravines that start in some chunks.
    pub fn ravines(&self, scratch: &mut Scratch, area: ChunkArea) -> Vec<Ravine> {
        let mut ravines = Vec::new();
        for start in area.positions() {
            let biome = || self.biome(scratch, [start.x * 4, 0, start.z * 4]);
            let tunnels = carver::lay_out(self, start, Wanted::Canyons, biome);
            ravines.extend(tunnels.iter().filter_map(|tunnel| ravine(start, tunnel)));
        }
        ravines
    }
}

fn vein(chunk: &TerrainChunk, ore: Ore) -> Option<Vein> {
    let [_, ore_state, raw_state] = ore.states();
    let layers = chunk.range.ys().zip(chunk.states.chunks(256)).filter(|(y, _)| ore.heights().contains(y));
    let mut blocks = Vec::new();
    let mut raw_blocks = 0;
    for (y, layer) in layers {
        for (column, &state) in (0..).zip(layer).filter(|(_, state)| [ore_state, raw_state].contains(state)) {
            blocks.push(chunk.pos.block(column % 16, y, column / 16));
            raw_blocks += u32::from(state == raw_state);
        }
    }
    let bounds @ BoundingBox { min, max } = enclose(blocks.iter().copied())?;
    let from_middle = |it: &BlockPos| {
        let gap = |at: i32, low: i32, high: i32| (at - low + at - high).pow(2);
        gap(it.x, min.x, max.x) + gap(it.y, min.y, max.y) + gap(it.z, min.z, max.z)
    };
    let pos = blocks.iter().copied().min_by_key(from_middle)?;
    Some(Vein { ore, pos, bounds, ores: blocks.len() as u32 - raw_blocks, raw_blocks })
}

fn ravine(start: ChunkPos, tunnel: &Tunnel) -> Option<Ravine> {
    let block = |[x, y, z]: [f64; 3]| BlockPos::new(x.floor() as i32, y.floor() as i32 + 1, z.floor() as i32);
    let corners = tunnel.hollows.iter().flat_map(|it| {
        [-1.0, 1.0].map(|sign| [0, 1, 2].map(|axis| it.centre[axis] + sign * (it.radii[axis % 2] + (axis % 2) as f64)))
    });
    let pos = block(tunnel.hollows.get(tunnel.hollows.len() / 2)?.centre);
    Some(Ravine { start, pos, bounds: enclose(corners.map(block))? })
}
