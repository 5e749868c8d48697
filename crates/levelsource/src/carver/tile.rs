//! Carves many chunks at once, following each tunnel once and not once for every chunk.

use fearless_simd::Simd;
use worldloom_model::{Chunk, ChunkArea, ChunkPos};

use super::hollow::{Extent, Form, Hollow};
use super::plan::Plan;
use super::rows::Rows;
use super::tunnel::{Event, Tunnel, Walk};
use super::{Carver, Kind, LargeFeature};
use crate::SourceSettings;

/// The chunks that see the same tunnels from one start chunk. There is one such group unless branches share seeds.
struct Group {
    plan: Plan,
    id: usize,
    /// Holds every member.
    bounds: ChunkArea,
}

struct Tile<'a, S> {
    simd: S,
    /// For each chunk that can be carved by rows.
    rows: Vec<Option<Rows>>,
    carver: &'a Carver,
    settings: &'a SourceSettings,
    area: ChunkArea,
    chunks: &'a mut [Chunk],
    /// For each chunk, the id of its group.
    members: Vec<usize>,
    waiting: Vec<Group>,
    last_id: usize,
    /// The hollows from the mouth to where the tunnel is now.
    path: Vec<Hollow>,
}

#[inline(always)]
pub(super) fn carve<S: Simd>(
    simd: S,
    carver: &Carver,
    settings: &SourceSettings,
    area: ChunkArea,
    chunks: &mut [Chunk],
) {
    let (members, waiting, path) = (vec![0; chunks.len()], Vec::new(), Vec::new());
    let mut rows = Vec::with_capacity(chunks.len());
    for chunk in &*chunks {
        rows.push(Rows::new(chunk, &settings.biomes, carver.kind == Kind::LargeHellCaveFeature));
    }
    let mut tile = Tile { simd, rows, carver, settings, area, chunks, members, waiting, last_id: 0, path };
    for plan in carver.plans(area) {
        if std::mem::take(&mut tile.last_id) > 0 {
            tile.members.fill(0);
        }
        let bounds = area.intersection(ChunkArea::single(plan.start).grow(LargeFeature::RADIUS));
        tile.waiting.push(Group { plan, id: 0, bounds });
        while let Some(mut group) = tile.waiting.pop() {
            while let Some(tunnel) = group.plan.next_tunnel(carver) {
                tile.path.clear();
                if tunnel.is_room { tile.dig_room(&tunnel, &group) } else { tile.dig(&tunnel, &mut group) }
            }
        }
    }
}

/// The smallest area that holds `bounds` and the chunk.
fn including(bounds: Option<ChunkArea>, pos: ChunkPos) -> Option<ChunkArea> {
    let old = bounds.unwrap_or(ChunkArea::single(pos));
    let (end_x, end_z) = (old.end_x().max(pos.x + 1), old.end_z().max(pos.z + 1));
    Some(ChunkArea::between(old.x.min(pos.x), old.z.min(pos.z), end_x, end_z))
}

impl<S: Simd> Tile<'_, S> {
    /// The place of a chunk, if it is in the group.
    #[inline(always)]
    fn member(&self, group: &Group, pos: ChunkPos) -> Option<usize> {
        self.area.index(pos).filter(|index| self.members[*index] == group.id)
    }

    /// A room may lie elsewhere for each chunk, but only for those that its first hollow touches: it moves too slowly
    /// to reach another before that has taken an empty hollow for the room.
    fn dig_room(&mut self, room: &Tunnel, group: &Group) {
        let Event::Hollow(first) = Walk::new(self.carver, room).advance() else { return };
        for pos in touched(&first.extent()).intersection(group.bounds).positions() {
            if let Some(index) = self.member(group, pos) {
                let mut walk = Walk::new(self.carver, room);
                while let Event::Hollow(hollow) = walk.advance() {
                    if hollow.gives_up_on(pos) || self.clear(&hollow, &hollow.extent(), walk.form(), index) {
                        break;
                    }
                }
            }
        }
    }

    fn dig(&mut self, trunk: &Tunnel, group: &mut Group) {
        let mut walk = Walk::new(self.carver, trunk);
        if !self.follow(&mut walk, group) || self.carver.branches_share_seeds && !self.split(group) {
            return;
        }
        let fork = self.path.len();
        for branch in walk.branches(self.carver, &mut group.plan.random) {
            self.path.truncate(fork);
            self.follow(&mut Walk::new(self.carver, &branch), group);
        }
    }

    /// Carves along a tunnel for as long as a member may still want it. Returns whether it came to a fork.
    fn follow(&mut self, walk: &mut Walk, group: &Group) -> bool {
        self.simd.vectorize(
            #[inline(always)]
            || self.follow_inlined(walk, group),
        )
    }

    #[inline(always)]
    fn follow_inlined(&mut self, walk: &mut Walk, group: &Group) -> bool {
        let bounds = group.bounds;
        let [west, east, north, south] =
            [bounds.x, bounds.end_x() - 1, bounds.z, bounds.end_z() - 1].map(|chunk| f64::from(chunk * 16 + 8));
        loop {
            let hollow = match walk.advance() {
                Event::Hollow(hollow) => hollow,
                Event::Fork => return true,
                Event::End => return false,
            };
            // No member's middle is nearer than this.
            let [x, _, z] = hollow.centre;
            let (dx, dz) = (x - x.clamp(west, east), z - z.clamp(north, south));
            if hollow.gives_up_at(dx * dx + dz * dz) {
                return false;
            }
            self.path.push(hollow);
            if dx.abs().max(dz.abs()) > 8.0 + hollow.radius + 2.0 {
                continue;
            }
            let extent = hollow.extent();
            let touched = touched(&extent).intersection(bounds);
            for z in touched.z..touched.end_z() {
                for pos in (touched.x..touched.end_x()).map(|x| ChunkPos::new(x, z)) {
                    if let Some(index) = self.member(group, pos).filter(|_| !self.has_given_up(pos)) {
                        self.clear(&hollow, &extent, walk.form(), index);
                    }
                }
            }
        }
    }

    /// Clears a hollow's part of one chunk, unless liquid is in the way. Returns whether it was free to.
    #[inline(always)]
    fn clear(&mut self, hollow: &Hollow, extent: &Extent, form: &Form, index: usize) -> bool {
        let (simd, settings, chunk) = (self.simd, self.settings, &mut self.chunks[index]);
        let Some(rows) = &self.rows[index] else { return hollow.carve(form, settings, chunk) };
        let extent = extent.within(chunk.pos);
        simd.vectorize(
            #[inline(always)]
            || rows.carve(simd, (hollow, &extent, form), &settings.biomes, chunk),
        )
    }

    /// Whether the game would have left the tunnel by now when carving this chunk.
    #[inline(always)]
    fn has_given_up(&self, pos: ChunkPos) -> bool {
        // A step moves at most one block, and a fork repeats one step. So a chunk that is nearer than the steps that
        // are left, less two, was so all along.
        let in_reach = |last: &Hollow| last.distance_squared(pos) < (last.steps_left - 2.0).max(0.0).powi(2);
        !self.path.last().is_some_and(in_reach) && self.path.iter().rev().any(|hollow| hollow.gives_up_on(pos))
    }

    /// Moves the members that never see this fork into a group of their own. Returns whether any member does see it.
    fn split(&mut self, group: &mut Group) -> bool {
        let (mut stay, mut leave) = (None, None);
        self.last_id += 1;
        for pos in group.bounds.positions() {
            match self.member(group, pos) {
                Some(index) if self.has_given_up(pos) => {
                    self.members[index] = self.last_id;
                    leave = including(leave, pos);
                }
                Some(_) => stay = including(stay, pos),
                None => {}
            }
        }
        let leavers = leave.map(|bounds| Group { plan: group.plan.clone(), id: self.last_id, bounds });
        match (stay, leavers) {
            (Some(bounds), leavers) => {
                group.bounds = bounds;
                self.waiting.extend(leavers);
            }
            (None, Some(everyone)) => *group = everyone,
            (None, None) => {}
        }
        stay.is_some()
    }
}

/// The chunks that a hollow's extent lies in.
#[inline(always)]
fn touched(Extent { x, z, .. }: &Extent) -> ChunkArea {
    ChunkArea::between(x.start >> 4, z.start >> 4, (x.end + 15) >> 4, (z.end + 15) >> 4)
}
