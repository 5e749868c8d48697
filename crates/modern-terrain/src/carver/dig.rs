//! Digs tunnels into one chunk.

use std::ops::Range;

use worldloom_gamedata::CarverShape;
use worldloom_model::{BlockPos, ChunkPos};
use worldloom_noise::mth;

use super::tunnel::{Hollow, Layer};
use super::{Carver, Tunnel};
use crate::Terrain;
use crate::chunk::{Columns, filled, place};
use crate::density::lanes_of;
use crate::palette::{CAVE_AIR, DIRT, GRASS_BLOCK, LAVA, MYCELIUM, Matter, State};
use crate::surface::{Block, Site, Surroundings, is_steep};

/// The things that a carver asks of the land.
pub(crate) trait Ground: Surroundings {
    /// The block that the aquifers leave where the density is 0; `None` in one of their walls.
    fn emptied(&mut self, pos: BlockPos) -> Option<State>;
}

pub(crate) struct Digger<'a, G> {
    terrain: &'a Terrain,
    pos: ChunkPos,
    columns: &'a mut Columns,
    pub(crate) ground: &'a mut G,
    /// As [`TerrainChunk::carving_mask`](crate::TerrainChunk::carving_mask).
    pub(crate) mask: Vec<u64>,
    /// The same bits, with a word for 64 blocks of each column.
    visited: Vec<u64>,
    layers: [Layer; 64],
}

impl<'a, G: Ground> Digger<'a, G> {
    pub(crate) fn new(terrain: &'a Terrain, pos: ChunkPos, columns: &'a mut Columns, ground: &'a mut G) -> Self {
        let mask = vec![0; columns.height * 4];
        let visited = vec![0; (columns.height / 64 + 2) * 256];
        Self { terrain, pos, columns, ground, mask, visited, layers: [Layer::Outside; 64] }
    }

    /// With `shortcuts`, a tunnel whose extent misses the chunk is not followed.
    pub(crate) fn dig(&mut self, tunnel: &Tunnel, shortcuts: bool) {
        let middle = [self.pos.x, self.pos.z].map(|at| f64::from(at * 16 + 8));
        let misses =
            |side: usize| tunnel.extent[side][0] > middle[side] + 8.0 || tunnel.extent[side][1] < middle[side] - 8.0;
        if shortcuts && (misses(0) || misses(1)) {
            return;
        }
        for hollow in &tunnel.hollows {
            let [x, z] = [0, 1].map(|side| hollow.centre[2 * side] - middle[side]);
            let left = f64::from(hollow.steps_left);
            // PARITY: the game gives up a tunnel that seems too far to come back, though a wide one still could.
            if tunnel.thickness.is_some_and(|it| x * x + z * z - left * left > f64::from(it + 2.0 + 16.0).powi(2)) {
                return;
            }
            let reach = if shortcuts { 8.0 + hollow.radii[0].abs() } else { f64::MAX };
            if x.abs().max(z.abs()) <= reach.min(16.0 + hollow.radii[0] * 2.0) {
                if shortcuts { self.hollow_by_column(tunnel, hollow) } else { self.hollow_by_block(tunnel, hollow) }
            }
        }
        tunnel.branches.iter().for_each(|branch| self.dig(branch, shortcuts));
    }

    /// The x, y and z of the blocks in this chunk that an ellipsoid may hold.
    fn spans(&self, &Hollow { centre, radii: [across, upward], .. }: &Hollow) -> [Range<i32>; 3] {
        let plan = &*self.terrain.plan;
        let side = |centre: f64, chunk: i32| {
            (mth::floor(centre - across) - 1).max(chunk * 16)..(mth::floor(centre + across) + 1).min(chunk * 16 + 16)
        };
        let bottom = mth::floor(centre[1] - upward).max(plan.anchors.min_y + 2);
        let end =
            mth::floor(centre[1] + upward).saturating_add(2).min(plan.anchors.end_y().min(plan.range.end_y()) - 7);
        [side(centre[0], self.pos.x), bottom..end, side(centre[2], self.pos.z)]
    }

    /// The plain twin: every block is tested.
    fn hollow_by_block(&mut self, tunnel: &Tunnel, hollow: &Hollow) {
        let plan = &*self.terrain.plan;
        let [xs, ys, zs] = self.spans(hollow);
        for x in xs {
            for z in zs.clone() {
                let across = [hollow.square(0, x), hollow.square(2, z)];
                let mut under_grass = false;
                for y in ys.clone().rev().filter(|_| across[0] + across[1] < 1.0) {
                    let index = (y - plan.range.min_y) as usize * 256 + place(x, z);
                    if self.mask[index / 64] >> (index % 64) & 1 == 0
                        && tunnel.layer(hollow, y, plan.anchors.min_y).holds(across)
                    {
                        self.block(&plan.carvers.all[tunnel.carver], BlockPos::new(x, y, z), &mut under_grass);
                    }
                }
            }
        }
    }

    /// Each layer's terms are worked out once, and only the blocks that no tunnel has visited are tested.
    fn hollow_by_column(&mut self, tunnel: &Tunnel, hollow: &Hollow) {
        let plan = &*self.terrain.plan;
        let [xs, ys, zs] = self.spans(hollow);
        if ys.is_empty() || ys.len() > 64 {
            return self.hollow_by_block(tunnel, hollow);
        }
        let mut possible = 0;
        for (bit, (y, layer)) in ys.clone().zip(&mut self.layers).enumerate() {
            *layer = tunnel.layer(hollow, y, plan.anchors.min_y);
            possible |= u64::from(layer.holds([0.0; 2])) << bit;
        }
        let mut souths = [0.0; 16];
        zs.clone().for_each(|z| souths[z as usize % 16] = hollow.square(2, z));
        let first = (ys.start - plan.range.min_y) as usize;
        for x in xs {
            let east = hollow.square(0, x);
            for z in zs.clone() {
                let across = [east, souths[z as usize % 16]];
                if across[0] + across[1] >= 1.0 {
                    continue;
                }
                let words = &mut self.visited[first / 64 * 256 + place(x, z)..];
                let visited = (u128::from(words[256]) << 64 | u128::from(words[0])) >> (first % 64);
                let mut inside = 0;
                for bit in lanes_of(possible & !(visited as u64)) {
                    inside |= u64::from(self.layers[bit].holds(across)) << bit;
                }
                let mut under_grass = false;
                while inside != 0 {
                    let bit = inside.ilog2();
                    inside ^= 1 << bit;
                    self.block(
                        &plan.carvers.all[tunnel.carver],
                        BlockPos::new(x, ys.start + bit as i32, z),
                        &mut under_grass,
                    );
                }
            }
        }
    }

    #[inline]
    fn block(&mut self, carver: &Carver, pos: BlockPos, under_grass: &mut bool) {
        let plan = &*self.terrain.plan;
        let index = (pos.y - plan.range.min_y) as usize;
        let place = place(pos.x, pos.z);
        self.mask[index * 4 + place / 64] |= 1 << (place % 64);
        self.visited[index / 64 * 256 + place] |= 1 << (index % 64);
        let column = self.columns.nth_mut(place);
        *under_grass |= matches!(column[index], GRASS_BLOCK | MYCELIUM);
        if !carver.replaceable[usize::from(column[index])] {
            return;
        }
        if matches!(carver.config.shape, CarverShape::NetherCave(_)) {
            column[index] = if pos.y <= plan.anchors.min_y + 31 { LAVA } else { CAVE_AIR };
            return;
        }
        let Some(state) = (if pos.y <= carver.lava_level { Some(LAVA) } else { self.ground.emptied(pos) }) else {
            return;
        };
        column[index] = state;
        if *under_grass && column[index - 1] == DIRT {
            self.resurface(pos.below(), plan.palette.matter(state) == Matter::Fluid);
        }
    }

    /// Gives dirt that has been laid bare the block that the surface rule puts on top.
    fn resurface(&mut self, pos: BlockPos, under_fluid: bool) {
        let plan = &*self.terrain.plan;
        let mut site = Site::new(self.terrain, self.ground, pos.x, pos.z);
        site.steep = Some(is_steep(pos.x, pos.z, |x, z| filled(&plan.palette, self.columns.get(x, z)) as i32));
        let block = Block { y: pos.y, above: 1, below: 1, water: under_fluid.then_some(pos.y + 1) };
        if let Some(state) = site.block(&plan.surface.rule, &block) {
            self.columns.get_mut(pos.x, pos.z)[(pos.y - plan.range.min_y) as usize] = state;
        }
    }
}
