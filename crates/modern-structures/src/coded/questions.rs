//! What several coded structures ask of the land, and do to a chunk.

use worldloom_model::StoredLoot;
use worldloom_modern_terrain::Matter;
use worldloom_noise::{JavaRandom, mth};
use worldloom_structures::placement::{Fill, Ground, GroundFacts};
use worldloom_structures::start_rule::Candidate;

use super::prelude::*;

/// The lowest ground that a mansion or an End city takes.
const LOWEST_TOWER: i32 = 60;

/// The RNG that the world's seed and one position give.
pub(super) fn random_at(seed: i64, BlockPos { x, y, z }: BlockPos) -> JavaRandom {
    JavaRandom::new(JavaRandom::new(seed).next_long() ^ mth::position_seed(x, y, z))
}

/// The lowest block of each column of a box, z outer and x inner.
pub(super) fn columns(BoundingBox { min, max }: BoundingBox) -> impl Iterator<Item = BlockPos> {
    between_corners(min, max.with_y(min.y))
}

impl Attempt<'_> {
    /// The attempt as the shared layouts take it.
    pub(super) fn candidate(&self) -> Candidate {
        Candidate { chunk: self.chunk, random: self.random.clone() }
    }

    /// Whether the structure may stand in the biome of the top block in the chunk's middle.
    pub(super) fn suits_top(&mut self, heightmap: Heightmap) -> bool {
        let middle = self.chunk.block(8, 0, 8);
        let top = Attempt::first_free_y(self, middle.x, middle.z, heightmap) - 1;
        self.suits(middle.with_y(top))
    }

    /// The y of the top block, be it a fluid, at each corner of a plot.
    pub(super) fn corner_heights(&mut self, corner: BlockPos, [east, south]: [i32; 2]) -> [i32; 4] {
        [[0, 0], [0, south], [east, 0], [east, south]].map(|[east, south]| {
            Attempt::first_free_y(self, corner.x + east, corner.z + south, Heightmap::WorldSurface) - 1
        })
    }

    /// Turns a mansion or an End city, and stands it on the lowest of four columns, if that is high enough and suits.
    pub(super) fn tower_pose(&mut self) -> Option<Pose> {
        let rotation = Rotation::random(&mut self.random);
        let corner = self.chunk.block(7, 0, 7);
        let [east, _, south] = rotation.apply([5, 0, 5]);
        let origin = corner.with_y(self.corner_heights(corner, [east, south]).into_iter().min()?);
        (origin.y >= LOWEST_TOWER && self.suits(origin)).then_some(Pose::new(origin, rotation))
    }
}

impl Ground for Attempt<'_> {
    fn facts(&self) -> GroundFacts {
        GroundFacts {
            range: self.land.range(),
            noise_range: self.land.noise_range(),
            sea_level: self.land.sea_level(),
            has_one_surface_biome: self.land.has_one_surface_biome(),
            is_estimate: self.land.is_estimate(),
        }
    }

    fn first_free_y(&mut self, x: i32, z: i32, least: Fill) -> i32 {
        let heightmap = if least == Fill::Solid { Heightmap::OceanFloor } else { Heightmap::WorldSurface };
        Attempt::first_free_y(self, x, z, heightmap)
    }

    fn column(&mut self, x: i32, z: i32) -> Vec<Fill> {
        let fill = |matter| match matter {
            Matter::Air => Fill::Air,
            Matter::Fluid => Fill::Fluid,
            Matter::Solid => Fill::Solid,
        };
        Attempt::column(self, x, z).into_iter().map(fill).collect()
    }
}

impl Site<'_, '_> {
    /// Gives the container at `pos` one of the jar's tables for chests, such as `igloo_chest`.
    pub(super) fn stock(&mut self, pos: BlockPos, table: &str) {
        self.region.set_loot(pos, &StoredLoot::of_chest(table, 0).table, self.random);
    }

    /// Places a chest of loot, unless it lies in another chunk or one is there. Without a `facing`, it backs on a wall.
    pub(super) fn chest(&mut self, pos: BlockPos, facing: Option<Direction>, table: &str) -> bool {
        let has_room = self.clip.contains(pos) && !self.region.holds(pos, CHEST);
        if has_room {
            let chest = facing.map_or_else(|| self.region.oriented_chest(pos), |it| CHEST.state().with_facing(it));
            self.region.set(pos, chest);
            self.stock(pos, table);
        }
        has_room
    }

    /// Adds a mob that never despawns. The gear and the traits that the game gives it at random are left out.
    pub(super) fn lasting_mob(&mut self, pos: BlockPos, id: &str, mut tags: Compound) {
        tags.insert("PersistenceRequired".to_owned(), true.into());
        let mut mob = Entity::standing_at(id, pos);
        mob.tags = tags;
        self.region.add_entity(mob);
    }

    /// Changes one of the piece's stored tags.
    pub(super) fn remember(&mut self, name: &str, tag: impl Into<Tag>) {
        self.memory.insert(name.to_owned(), tag.into());
    }

    /// Moves the piece's stored box.
    pub(super) fn remember_box(&mut self, bounds: BoundingBox) {
        self.remember("BB", bounds.to_array().to_vec());
    }

    /// The box that an earlier chunk has moved the piece to.
    pub(super) fn moved_box(&self) -> Option<BoundingBox> {
        let Tag::IntArray(corners) = self.memory.get("BB")? else { return None };
        Some(BoundingBox::from_array(corners.as_slice().try_into().ok()?))
    }
}
