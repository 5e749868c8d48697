//! Digs tunnels into one chunk.

use worldloom_gamedata::CarverShape;
use worldloom_model::{BlockPos, ChunkPos};
use worldloom_noise::mth;

use super::layout::Hollow;
use super::{Carver, Profile, Tunnel};
use crate::Terrain;
use crate::chunk::{Columns, filled, place};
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
}

impl<'a, G: Ground> Digger<'a, G> {
    pub(crate) fn new(terrain: &'a Terrain, pos: ChunkPos, columns: &'a mut Columns, ground: &'a mut G) -> Self {
        Self { terrain, pos, mask: vec![0; columns.height * 4], columns, ground }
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
                self.hollow(tunnel, hollow);
            }
        }
        tunnel.branches.iter().for_each(|branch| self.dig(branch, shortcuts));
    }

    fn hollow(&mut self, tunnel: &Tunnel, &Hollow { centre, radii: [across, upward], .. }: &Hollow) {
        let plan = &*self.terrain.plan;
        let carver = &plan.carvers.all[tunnel.carver];
        let span = |centre: f64, chunk: i32| {
            (mth::floor(centre - across) - 1).max(chunk * 16)..(mth::floor(centre + across) + 1).min(chunk * 16 + 16)
        };
        let bottom = mth::floor(centre[1] - upward).max(plan.anchors.min_y + 2);
        let top =
            mth::floor(centre[1] + upward).saturating_add(1).min(plan.anchors.end_y().min(plan.range.end_y()) - 8);
        for x in span(centre[0], self.pos.x) {
            let east = (f64::from(x) + 0.5 - centre[0]) / across;
            for z in span(centre[2], self.pos.z) {
                let south = (f64::from(z) + 0.5 - centre[2]) / across;
                if east * east + south * south >= 1.0 {
                    continue;
                }
                let mut under_grass = false;
                for y in (bottom..=top).rev() {
                    let index = (y - plan.range.min_y) as usize * 256 + place(x, z);
                    if self.mask[index / 64] >> (index % 64) & 1 == 1 {
                        continue;
                    }
                    let up = (f64::from(y) - 0.5 - centre[1]) / upward;
                    let outside = match &tunnel.profile {
                        Profile::Cave(floor) => up <= *floor || east * east + up * up + south * south >= 1.0,
                        Profile::Canyon(ledges) => {
                            let ledge = f64::from(ledges[(y - plan.anchors.min_y - 1) as usize]);
                            (east * east + south * south) * ledge + up * up / 6.0 >= 1.0
                        }
                    };
                    if !outside {
                        self.mask[index / 64] |= 1 << (index % 64);
                        self.block(carver, BlockPos::new(x, y, z), &mut under_grass);
                    }
                }
            }
        }
    }

    #[inline]
    fn block(&mut self, carver: &Carver, pos: BlockPos, under_grass: &mut bool) {
        let plan = &*self.terrain.plan;
        let index = (pos.y - plan.range.min_y) as usize;
        let column = self.columns.get_mut(pos.x, pos.z);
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
