//! Carves many chunks at once, following each tunnel once and not once for every chunk.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;
use worldloom_model::{Chunk, ChunkArea, ChunkPos};

use super::ellipsoid::{Ellipsoid, Extent, Outline};
use super::row_carver::RowCarver;
use super::starts::TunnelStarts;
use super::step_batch::StepBatch;
use super::tunnel::{Tunnel, Walk};
use super::{Carver, LargeFeature};
use crate::SourceSettings;
use crate::ground::ones;

/// The chunks that see the same tunnels from one start chunk. There is one such group unless branches share seeds.
struct Group {
    starts: TunnelStarts,
    id: usize,
    /// Holds every member.
    bounds: ChunkArea,
}

struct AreaCarver<'a, S> {
    simd: S,
    /// For each chunk that a tunnel has reached: the fast carver, if the chunk suits it.
    rows: Vec<Option<Option<RowCarver<'a>>>>,
    carver: &'a Carver,
    settings: &'a SourceSettings,
    area: ChunkArea,
    chunks: &'a mut [Chunk],
    /// For each chunk, the id of its group.
    members: Vec<usize>,
    waiting: Vec<Group>,
    last_id: usize,
    /// The steps from the mouth to where the tunnel is now.
    path: Vec<StepBatch>,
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
    let mut tile = AreaCarver { simd, rows, carver, settings, area, chunks, members, waiting, last_id: 0, path };
    let mut resting = Vec::new();
    for starts in carver.starts_near(area) {
        if std::mem::take(&mut tile.last_id) > 0 {
            tile.members.fill(0);
        }
        let bounds = area.intersection(ChunkArea::single(starts.start).grow(LargeFeature::RADIUS));
        let systems = starts.systems_left;
        resting.clear();
        resting.push(Group { starts, id: 0, bounds });
        for systems_left in (0..systems).rev() {
            tile.waiting.append(&mut resting);
            while let Some(mut group) = tile.waiting.pop() {
                while let Some(tunnel) = group.starts.next_tunnel_until(systems_left, carver) {
                    tile.path.clear();
                    if tunnel.is_room { tile.dig_room(&tunnel, &group) } else { tile.dig(&tunnel, &mut group) }
                }
                tile.rest(group, &mut resting);
            }
        }
    }
}

/// The smallest area that holds `bounds` and the chunk.
fn including(bounds: Option<ChunkArea>, pos: ChunkPos) -> Option<ChunkArea> {
    Some(bounds.unwrap_or(ChunkArea::single(pos)).hull(ChunkArea::single(pos)))
}

impl<S: Simd> AreaCarver<'_, S> {
    /// The place of a chunk, if it is in the group.
    #[inline(always)]
    fn member(&self, group: &Group, pos: ChunkPos) -> Option<usize> {
        self.area.index(pos).filter(|index| self.members[*index] == group.id)
    }

    /// Groups that have taken equally many draws by the end of a system see the same tunnels again, and so are joined.
    fn rest(&mut self, group: Group, resting: &mut Vec<Group>) {
        let Some(other) = resting.iter_mut().find(|other| other.starts.random == group.starts.random) else {
            return resting.push(group);
        };
        other.bounds = other.bounds.hull(group.bounds);
        for member in self.members.iter_mut() {
            *member = if *member == group.id { other.id } else { *member };
        }
    }

    /// A room may lie elsewhere for each chunk, but only for those that its first ellipsoid touches: it moves too slowly
    /// to reach another before that has taken an empty ellipsoid for the room.
    fn dig_room(&mut self, room: &Tunnel, group: &Group) {
        let Some(first) = Walk::new(self.carver, room).next_ellipsoid() else { return };
        for pos in touched(&first.extent(self.carver.digging.height)).intersection(group.bounds).positions() {
            if let Some(index) = self.member(group, pos) {
                let mut walk = Walk::new(self.carver, room);
                while let Some(ellipsoid) = walk.next_ellipsoid() {
                    if walk.gives_up_on(pos) || self.clear(&ellipsoid, &walk.outline, index) {
                        break;
                    }
                }
            }
        }
    }

    fn dig(&mut self, trunk: &Tunnel, group: &mut Group) {
        let mut walk = Walk::new(self.carver, trunk);
        let mut forks = self.follow(&mut walk, group);
        if forks && self.carver.branches_share_seeds {
            forks = self.simd.vectorize(
                #[inline(always)]
                || self.split(group),
            );
        }
        if !forks {
            return;
        }
        let fork = self.path.len();
        for branch in walk.branches(self.carver, &mut group.starts.random) {
            self.path.truncate(fork);
            self.follow(&mut Walk::new(self.carver, &branch), group);
        }
    }

    /// Carves along a tunnel for as long as a member may still want it. Returns whether it came to a fork.
    fn follow(&mut self, walk: &mut Walk, group: &Group) -> bool {
        self.simd.vectorize(
            #[inline(always)]
            || {
                while let Some(batch) = StepBatch::take(self.simd, walk) {
                    if batch.is_near(self.simd, group.bounds) {
                        self.clear_along(&batch, &walk.outline, group);
                    }
                    if batch.giving_up(self.simd, group.bounds) != 0 {
                        return false;
                    }
                    self.path.push(batch);
                }
                walk.has_forked
            },
        )
    }

    /// Clears the ellipsoids of the batch that comes after the path, one member at a time.
    #[inline(always)]
    fn clear_along(&mut self, batch: &StepBatch, outline: &Outline, group: &Group) {
        let (simd, [radius, half_height]) = (self.simd, batch.sizes(self.simd));
        let (xs, zs) = (f64x8::load_array(simd, batch.centres[0]), f64x8::load_array(simd, batch.centres[2]));
        let (radii, half_heights) = (radius.to_array(), half_height.to_array());
        // An extent starts a block early.
        let (west, east, north, south) = (xs - radius - 1.0, xs + radius, zs - radius - 1.0, zs + radius);
        let chunk = |block: f64| block.floor() as i32 >> 4;
        let (first_x, first_z) = (chunk(west.reduce_min()), chunk(north.reduce_min()));
        let reached = ChunkArea::between(first_x, first_z, chunk(east.reduce_max()) + 1, chunk(south.reduce_max()) + 1);
        let reached = reached.intersection(group.bounds);
        for z in reached.z..reached.end_z() {
            for pos in (reached.x..reached.end_x()).map(|x| ChunkPos::new(x, z)) {
                let Some(index) = self.member(group, pos).filter(|_| !self.has_given_up(pos)) else { continue };
                let (x, z) = (f64::from(pos.x * 16), f64::from(pos.z * 16));
                let touching = west.simd_lt(x + 16.0) & east.simd_ge(x) & north.simd_lt(z + 16.0) & south.simd_ge(z);
                let giving_up = batch.giving_up(simd, ChunkArea::single(pos));
                for step in ones(touching.to_bitmask() & batch.carving & !giving_up & giving_up.wrapping_sub(1)) {
                    let ellipsoid =
                        Ellipsoid { centre: batch.centre(step), radius: radii[step], half_height: half_heights[step] };
                    self.clear(&ellipsoid, outline, index);
                }
            }
        }
    }

    /// Clears an ellipsoid's part of one chunk, unless liquid is in the way. Returns whether it was free to.
    #[inline(always)]
    fn clear(&mut self, ellipsoid: &Ellipsoid, outline: &Outline, index: usize) -> bool {
        let (simd, settings, chunk) = (self.simd, self.settings, &mut self.chunks[index]);
        let rows = &mut self.rows[index];
        let digging = &self.carver.digging;
        simd.vectorize(
            #[inline(always)]
            || {
                if rows.is_none() {
                    *rows = Some(RowCarver::new(simd, chunk, digging, &settings.biomes));
                }
                match rows {
                    Some(Some(rows)) => rows.carve(simd, ellipsoid, outline, chunk),
                    _ => ellipsoid.carve(outline, digging, &settings.biomes, chunk),
                }
            },
        )
    }

    /// Whether the game would have left the tunnel by now when carving this chunk.
    #[inline(always)]
    fn has_given_up(&self, pos: ChunkPos) -> bool {
        for batch in self.path.iter().rev() {
            if batch.giving_up(self.simd, ChunkArea::single(pos)) != 0 {
                return true;
            }
            if batch.starts_in_reach_of(pos) {
                break;
            }
        }
        false
    }

    /// Moves the members that never see this fork into a group of their own. Returns whether any member does see it.
    #[inline(always)]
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
        let leavers = leave.map(|bounds| Group { starts: group.starts.clone(), id: self.last_id, bounds });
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

/// The chunks that an ellipsoid's extent lies in.
#[inline(always)]
fn touched(Extent { x, z, .. }: &Extent) -> ChunkArea {
    ChunkArea::between(x.start >> 4, z.start >> 4, (x.end + 15) >> 4, (z.end + 15) >> 4)
}
