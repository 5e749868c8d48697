//! Carves many chunks at once, following each tunnel once and not once for every chunk.

use fearless_simd::Simd;
use worldloom_model::{Chunk, ChunkArea, ChunkPos};

use super::hollow::{Extent, Form, Hollow};
use super::plan::Plan;
use super::rows::Rows;
use super::tunnel::{Event, Step, Tunnel, Walk};
use super::{Carver, LargeFeature};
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
    /// For each chunk that a tunnel has reached: its rows, if it can be carved by them.
    rows: Vec<Option<Option<Rows>>>,
    carver: &'a Carver,
    settings: &'a SourceSettings,
    area: ChunkArea,
    chunks: &'a mut [Chunk],
    /// For each chunk, the id of its group.
    members: Vec<usize>,
    waiting: Vec<Group>,
    last_id: usize,
    /// The steps from the mouth to where the tunnel is now.
    path: Vec<Step>,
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
    let rows = vec![None; chunks.len()];
    let mut tile = Tile { simd, rows, carver, settings, area, chunks, members, waiting, last_id: 0, path };
    let mut resting = Vec::new();
    for plan in carver.plans(area) {
        if std::mem::take(&mut tile.last_id) > 0 {
            tile.members.fill(0);
        }
        let bounds = area.intersection(ChunkArea::single(plan.start).grow(LargeFeature::RADIUS));
        let systems = plan.systems_left;
        resting.clear();
        resting.push(Group { plan, id: 0, bounds });
        for systems_left in (0..systems).rev() {
            tile.waiting.append(&mut resting);
            while let Some(mut group) = tile.waiting.pop() {
                while let Some(tunnel) = group.plan.next_tunnel_until(systems_left, carver) {
                    tile.path.clear();
                    if tunnel.is_room { tile.dig_room(&tunnel, &group) } else { tile.dig(&tunnel, &mut group) }
                }
                tile.rest(group, &mut resting);
            }
        }
    }
}

/// The smallest area that holds both.
fn hull(a: ChunkArea, b: ChunkArea) -> ChunkArea {
    ChunkArea::between(a.x.min(b.x), a.z.min(b.z), a.end_x().max(b.end_x()), a.end_z().max(b.end_z()))
}

/// The smallest area that holds `bounds` and the chunk.
fn including(bounds: Option<ChunkArea>, pos: ChunkPos) -> Option<ChunkArea> {
    Some(hull(bounds.unwrap_or(ChunkArea::single(pos)), ChunkArea::single(pos)))
}

impl<S: Simd> Tile<'_, S> {
    /// The place of a chunk, if it is in the group.
    #[inline(always)]
    fn member(&self, group: &Group, pos: ChunkPos) -> Option<usize> {
        self.area.index(pos).filter(|index| self.members[*index] == group.id)
    }

    /// Groups that have taken equally many draws by the end of a system see the same tunnels again, and so are joined.
    fn rest(&mut self, group: Group, resting: &mut Vec<Group>) {
        let Some(other) = resting.iter_mut().find(|other| other.plan.random == group.plan.random) else {
            return resting.push(group);
        };
        other.bounds = hull(other.bounds, group.bounds);
        for member in self.members.iter_mut() {
            *member = if *member == group.id { other.id } else { *member };
        }
    }

    /// A room may lie elsewhere for each chunk, but only for those that its first hollow touches: it moves too slowly
    /// to reach another before that has taken an empty hollow for the room.
    fn dig_room(&mut self, room: &Tunnel, group: &Group) {
        let mut walk = Walk::new(self.carver, room);
        let Event::Step(first) = walk.advance() else { return };
        for pos in touched(&walk.hollow(&first).extent()).intersection(group.bounds).positions() {
            if let Some(index) = self.member(group, pos) {
                let mut walk = Walk::new(self.carver, room);
                while let Event::Step(step) = walk.advance() {
                    let hollow = walk.hollow(&step);
                    if step.gives_up_on(pos) || self.clear(&hollow, &hollow.extent(), walk.form(), index) {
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
            let step = match walk.advance() {
                Event::Step(step) => step,
                Event::Fork => return true,
                Event::End => return false,
            };
            // No member's middle is nearer than this.
            let [x, _, z] = step.centre;
            let (dx, dz) = (x - x.clamp(west, east), z - z.clamp(north, south));
            if step.gives_up_at(dx * dx + dz * dz) {
                return false;
            }
            self.path.push(step);
            if dx.abs().max(dz.abs()) > 8.0 + walk.widest() + 2.0 {
                continue;
            }
            let hollow = walk.hollow(&step);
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
        let (rows, extent) = (&mut self.rows[index], extent.within(chunk.pos));
        simd.vectorize(
            #[inline(always)]
            || {
                if rows.is_none() {
                    *rows = Some(Rows::new(simd, chunk, &settings.biomes, matches!(form, Form::NetherCave)));
                }
                match rows {
                    Some(Some(rows)) => rows.carve(simd, (hollow, &extent, form), &settings.biomes, chunk),
                    _ => hollow.carve(form, settings, chunk),
                }
            },
        )
    }

    /// Whether the game would have left the tunnel by now when carving this chunk.
    #[inline(always)]
    fn has_given_up(&self, pos: ChunkPos) -> bool {
        // A step moves at most one block, and a fork repeats one step. So a chunk that is nearer than the steps that
        // are left, less two, was so all along.
        let in_reach = |last: &Step| last.distance_squared(pos) < (last.steps_left - 2.0).max(0.0).powi(2);
        !self.path.last().is_some_and(in_reach) && self.path.iter().rev().any(|step| step.gives_up_on(pos))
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
