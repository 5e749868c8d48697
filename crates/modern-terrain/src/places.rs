//! Where large ore veins and ravines are.

use worldloom_model::{BlockPos, BoundingBox, ChunkArea, ChunkPos};

use crate::carver::{self, Profile, Tunnel};
use crate::{Beards, LandStage, Ore, Scratch, Terrain};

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
            let chunk = self.chunk(scratch, pos, LandStage::Carved, &Beards::default());
            for ore in [Ore::Copper, Ore::Iron] {
                let [_, ore_state, raw_state] = ore.states();
                let blocks = (0..).zip(&chunk.states).filter(|(_, state)| [ore_state, raw_state].contains(state));
                let blocks: Vec<_> = blocks
                    .map(|(index, state)| {
                        (pos.block(index % 16, chunk.range.min_y + index / 256, index / 16 % 16), *state)
                    })
                    .collect();
                let Some(bounds @ BoundingBox { min, max }) = enclose(blocks.iter().map(|it| it.0)) else { continue };
                let from_middle = |it: &BlockPos| {
                    [it.x - min.x + it.x - max.x, it.y - min.y + it.y - max.y, it.z - min.z + it.z - max.z]
                        .map(|gap| gap * gap)
                        .iter()
                        .sum::<i32>()
                };
                let pos = blocks.iter().map(|it| it.0).min_by_key(from_middle).unwrap_or(min);
                let raw_blocks = blocks.iter().filter(|it| it.1 == raw_state).count() as u32;
                veins.push(Vein { ore, pos, bounds, ores: blocks.len() as u32 - raw_blocks, raw_blocks });
            }
        }
        veins
    }

    /// The ravines whose [`pos`](Ravine::pos) lies in some chunks.
    pub fn ravines(&self, scratch: &mut Scratch, area: ChunkArea) -> Vec<Ravine> {
        let mut ravines = Vec::new();
        for start in area.grow(carver::RANGE as u32).positions() {
            let tunnels = carver::lay_out(self, start, || self.biome(scratch, [start.x * 4, 0, start.z * 4]));
            let found = tunnels.iter().filter_map(|tunnel| ravine(start, tunnel));
            ravines.extend(found.filter(|ravine| area.contains(ravine.pos.chunk())));
        }
        ravines
    }
}

fn ravine(start: ChunkPos, tunnel: &Tunnel) -> Option<Ravine> {
    let Profile::Canyon(_) = tunnel.profile else { return None };
    let block = |[x, y, z]: [f64; 3]| BlockPos::new(x.floor() as i32, y.floor() as i32 + 1, z.floor() as i32);
    let corners = tunnel.hollows.iter().flat_map(|it| {
        [-1.0, 1.0].map(|sign| [0, 1, 2].map(|axis| it.centre[axis] + sign * (it.radii[axis % 2] + (axis % 2) as f64)))
    });
    let pos = block(tunnel.hollows.get(tunnel.hollows.len() / 2)?.centre);
    Some(Ravine { start, pos, bounds: enclose(corners.map(block))? })
}
