//! Mineshafts: the timber, cobwebs, rails and carts of the passages that the shared pieces dig.

use worldloom_model::StoredLoot;
use worldloom_structures::PlacedPiece;
use worldloom_structures::shared::Sketch;

use super::canvas::{gives_way, reaching};
use super::{StateCanvas, Style, drawing};
use crate::coded::prelude::*;
use crate::library::Biomes;

/// The length of one section of a corridor, which has one support.
const SECTION: usize = 5;
/// The farthest that a pillar looks down for ground, and that a chain looks up for a ceiling.
const LONGEST_PILLAR: i32 = 21;
const LONGEST_CHAIN: i32 = 51;

/// The planks, log, fence and chain of a mineshaft, none of which a later piece replaces.
type Timber = [BlockType; 4];
const OAK: Timber = [OAK_PLANKS, OAK_LOG, OAK_FENCE, IRON_CHAIN];
const DARK_OAK: Timber = [DARK_OAK_PLANKS, DARK_OAK_LOG, DARK_OAK_FENCE, IRON_CHAIN];

#[derive(Clone)]
pub(in crate::coded) struct Mineshaft {
    is_mesa: bool,
    /// The biomes in which no piece is built.
    blocking: Biomes,
    rules: CodedRules,
}

impl Mineshaft {
    pub(in crate::coded) fn read(json: &Json, library: &Library, rules: CodedRules) -> Result<Self> {
        let is_mesa = json.get("mineshaft_type")?.choice(&[("normal", false), ("mesa", true)])?;
        Ok(Self { is_mesa, blocking: library.biome_tag("mineshaft_blocking")?, rules })
    }

    /// Whether the piece's part in this chunk lies in a blocking biome, or has liquid on a face.
    fn is_barred(&self, BoundingBox { min, max }: BoundingBox, site: &mut Site) -> bool {
        let BoundingBox { min: low, max: high } = site.clip;
        let from = BlockPos::new((min.x - 1).max(low.x), (min.y - 1).max(low.y), (min.z - 1).max(low.z));
        let to = BlockPos::new((max.x + 1).min(high.x), (max.y + 1).min(high.y), (max.z + 1).min(high.z));
        let middle = BlockPos::new((from.x + to.x) / 2, (from.y + to.y) / 2, (from.z + to.z) / 2);
        let is_on_face = |pos: &BlockPos| {
            pos.x == from.x || pos.x == to.x || pos.y == from.y || pos.y == to.y || pos.z == from.z || pos.z == to.z
        };
        self.blocking.contains(site.region.biome(middle))
            || between_corners(from, to).filter(is_on_face).any(|pos| site.region.get(pos).is_liquid())
    }
}

impl Kind for Mineshaft {
    fn lay_out(&self, attempt: &mut Attempt) -> Option<Box<dyn Layout>> {
        // The draw that once chose the chunk is still made.
        attempt.random.next_double();
        let candidate = attempt.candidate();
        let sea_level = attempt.land.sea_level();
        let sketch = if self.is_mesa {
            Sketch::mesa_mineshaft(candidate, sea_level, |it| attempt.first_free_y(it.x, it.z, Heightmap::WorldSurface))
        } else {
            Sketch::mineshaft(candidate, attempt.land.noise_range().min_y, sea_level)
        };
        attempt.suits(attempt.chunk.block(8, sketch.first().min.y, 0)).then(|| drawing(sketch, self.clone()))
    }
}

impl Style for Mineshaft {
    fn build(&self, placed: &PlacedPiece, site: &mut Site) {
        if self.is_barred(placed.frame.bounds, site) {
            return;
        }
        let timber = if self.is_mesa { &DARK_OAK } else { &OAK };
        let mut canvas = StateCanvas::new(site, placed.frame, CAVE_AIR);
        canvas.spared = timber;
        canvas.draw_piece(placed);
        let [planks, log, fence, _] = *timber;
        let mut miner = Miner { canvas, planks, log, fence };
        match placed.piece.id() {
            "MSCorridor" => {
                let tags = placed.piece.tags();
                let [has_rails, has_spiders] = ["hr", "sc"].map(|flag| tags.get(flag) == Some(&true.into()));
                miner.corridor(has_rails, has_spiders);
            }
            "MSCrossing" => miner.crossing(),
            _ => {}
        }
    }

    fn update_tags(&self, tags: &mut Compound) {
        if let Some(tag) = tags.get_mut("D").filter(|_| self.rules.codec_tags) {
            *tag = Tag::Byte(tag.as_integer().unwrap_or(0) as i8);
        }
    }
}

/// Fits out one piece that has been dug.
struct Miner<'a, 'b, 'c> {
    canvas: StateCanvas<'a, 'b, 'c>,
    planks: BlockType,
    log: BlockType,
    fence: BlockType,
}

impl Miner<'_, '_, '_> {
    /// Whether the block above `at` lies in this chunk, and under the ground.
    fn is_underground(&self, [x, y, z]: [i32; 3]) -> bool {
        let ground = |pos: BlockPos| self.canvas.site.region.height(HeightmapKind::OceanFloorWg, pos.x, pos.z);
        self.canvas.inside([x, y + 1, z]).is_some_and(|pos| pos.y < ground(pos))
    }

    fn maybe(&mut self, chance: f32, at: [i32; 3], state: State) {
        if self.canvas.site.random.chance(chance) {
            self.canvas.put(at, state);
        }
    }

    fn crossing(&mut self) {
        let top = self.canvas.frame.size()[1] - 1;
        for [x, z] in [[1, 1], [1, 3], [3, 1], [3, 3]] {
            if !self.canvas.get([x, top + 1, z]).is_air() {
                self.canvas.put_box([x, 0, z], [x, top, z], self.planks);
            }
        }
        self.bridge();
    }

    fn corridor(&mut self, has_rails: bool, has_spiders: bool) {
        let end = self.canvas.frame.size()[2] - 1;
        if has_spiders {
            self.fill_with_cobwebs(end);
        }
        for z in (2..end).step_by(SECTION) {
            self.support(z);
            for (chance, z) in [(0.1, z - 1), (0.1, z + 1), (0.05, z - 2), (0.05, z + 2)] {
                [0, 2].into_iter().for_each(|x| self.cobweb(chance, [x, 2, z]));
            }
            for at in [[2, 0, z - 1], [0, 0, z + 1]] {
                if self.canvas.site.random.one_in(100) {
                    self.cart(at);
                }
            }
            if has_spiders && !self.canvas.site.memory.contains_key("hps") {
                let at = [1, 0, z - 1 + self.canvas.site.random.next_int(3)];
                if let Some(pos) = self.canvas.inside(at).filter(|_| self.is_underground(at)) {
                    self.canvas.put_spawner(pos, "minecraft:cave_spider");
                    self.canvas.site.remember("hps", true);
                }
            }
        }
        self.bridge();
        for z in std::iter::once(2).chain((end > SECTION as i32).then_some(end - 2)) {
            [0, 2].into_iter().for_each(|x| self.prop([x, -1, z]));
        }
        for z in (0..=end).filter(|_| has_rails) {
            if self.canvas.get([1, -1, z]).is_opaque() {
                self.maybe(if self.is_underground([1, 0, z]) { 0.7 } else { 0.9 }, [1, 0, z], RAIL.state());
            }
        }
    }

    fn fill_with_cobwebs(&mut self, end: i32) {
        for at in (0..2).flat_map(|y| (0..3).flat_map(move |x| (0..=end).map(move |z| [x, y, z]))) {
            if self.canvas.site.random.next_float() <= 0.6 && self.is_underground(at) {
                self.canvas.put(at, COBWEB);
            }
        }
    }

    /// Two posts and a beam, if there is rock above them.
    fn support(&mut self, z: i32) {
        if (0..3).any(|x| self.canvas.get([x, 3, z]).is_air()) {
            return;
        }
        for (x, wall) in [(0, West), (2, East)] {
            self.canvas.put_box([x, 0, z], [x, 1, z], reaching(self.fence, &[wall]));
            self.canvas.put([x, 2, z], self.planks);
        }
        if !self.canvas.site.random.one_in(4) {
            self.canvas.put([1, 2, z], self.planks);
            self.maybe(0.05, [1, 2, z - 1], WALL_TORCH.state().with_facing(South));
            self.maybe(0.05, [1, 2, z + 1], WALL_TORCH.state());
        }
    }

    /// A cobweb needs two faces to hang from, and sees only those in its own chunk.
    fn cobweb(&mut self, chance: f32, at: [i32; 3]) {
        if !self.is_underground(at) || !self.canvas.site.random.chance(chance) {
            return;
        }
        let pos = self.canvas.frame.pos(at);
        let site = &self.canvas.site;
        let holds = |side: &Direction| {
            site.clip.contains(pos.step(*side)) && site.region.get(pos.step(*side)).is_sturdy(side.opposite())
        };
        if Direction::ALL.into_iter().filter(holds).count() >= 2 {
            self.canvas.put(at, COBWEB);
        }
    }

    fn cart(&mut self, at: [i32; 3]) {
        let region = &self.canvas.site.region;
        let Some(pos) = self.canvas.inside(at).filter(|it| region.is_air(*it) && !region.is_air(it.below())) else {
            return;
        };
        let shape = if self.canvas.site.random.next_bool() { "north_south" } else { "east_west" };
        self.canvas.put(at, RAIL.state().with(Property::Shape, shape));
        let mut cart = Entity::standing_at("minecraft:chest_minecart", pos);
        cart.pos[1] += 0.5;
        cart.loot = Some(StoredLoot::of_chest("abandoned_mineshaft", self.canvas.site.random.next_long()));
        self.canvas.site.region.add_entity(cart);
    }

    /// Lays planks where the floor is missing.
    fn bridge(&mut self) {
        for pos in
            columns(self.canvas.frame.bounds).filter(|pos| self.canvas.site.clip.contains(*pos)).collect::<Vec<_>>()
        {
            let region = &mut *self.canvas.site.region;
            let is_underground = pos.y < region.height(HeightmapKind::OceanFloorWg, pos.x, pos.z);
            if is_underground && !region.get(pos.below()).is_sturdy(Up) {
                region.set(pos.below(), self.planks);
            }
        }
    }

    /// Holds a plank of a bridge with a pillar or with a chain, whichever is shorter.
    fn prop(&mut self, at: [i32; 3]) {
        let Some(plank) = self.canvas.inside(at).filter(|_| self.canvas.get(at).is(self.planks)) else { return };
        let clip = self.canvas.site.clip;
        let region = &mut *self.canvas.site.region;
        let first_in_the_way = |side: Direction, most: i32, passes: fn(State) -> bool| {
            (1..=most).map(|length| (length, region.get(plank.steps(side, length)))).find(|(_, state)| !passes(*state))
        };
        let pillar =
            first_in_the_way(Down, (plank.y - clip.min.y).clamp(1, LONGEST_PILLAR), |it| gives_way(it) && !it.is(LAVA))
                .filter(|(_, ground)| ground.is_sturdy(Up));
        let chain = first_in_the_way(Up, (clip.max.y - plank.y).clamp(1, LONGEST_CHAIN), gives_way)
            .filter(|(_, ceiling)| ceiling.supports_centre(Down) && ceiling.family() != Family::Falling);
        match (pillar, chain) {
            (Some((length, _)), _) if chain.is_none_or(|(other, _)| length <= other) => {
                (1..length).for_each(|down| region.set(plank.steps(Down, down), self.log));
            }
            (_, Some((length, _))) => {
                region.set(plank.above(), self.fence);
                (2..length).for_each(|up| region.set(plank.steps(Up, up), IRON_CHAIN));
            }
            _ => {}
        }
    }
}
