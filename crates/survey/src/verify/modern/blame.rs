//! Telling a player's work from what another order of decoration, or the running game, can leave.

use worldloom_model::{BlockPos, BoundingBox, Chunk};

use super::bare::Bare;
use super::kinds::Kind;
use super::names::{Named, NamedChunk};

/// What is known about how a chunk was made.
#[derive(Clone, Debug)]
pub(super) struct Knowledge {
    /// The boxes of the structure pieces about the chunk; `None` if our chunk lacks the save's structures.
    pub(super) pieces: Option<Vec<BoundingBox>>,
    /// The chunk is of the End.
    pub(super) is_end: bool,
    /// Worldloom made the chunk, so it was decorated in our order.
    pub(super) has_order: bool,
    /// No game has run the save.
    pub(super) is_unplayed: bool,
}

/// Why a block differs, from the most harmless up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cause {
    Ticks,
    Order,
    /// It would be a player's, but a structure may lie otherwise here.
    Doubt,
    Player,
}

/// The three forms of one finished chunk.
pub(super) struct Judge<'a> {
    pub(super) real: NamedChunk<'a>,
    pub(super) ours: NamedChunk<'a>,
    bare: &'a Bare<'a>,
    knowledge: Knowledge,
    /// The places in which the real chunk has another block than ours.
    pub(super) differing: Vec<BlockPos>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(real: NamedChunk<'a>, ours: NamedChunk<'a>, bare: &'a Bare<'a>, knowledge: Knowledge) -> Self {
        let chunk = real.chunk;
        let ys = ours.chunk.range().min_y..chunk.layers().max(ours.chunk.layers());
        let places = ys.flat_map(|y| (0..256).map(move |at| chunk.pos.block(at & 15, y, at >> 4)));
        let differs = |[real, ours]: [Named; 2]| real.id != ours.id && [real.kind, ours.kind] != [Kind::Air; 2];
        let differing = places.filter(|pos| differs([real.get(*pos), ours.get(*pos)])).collect();
        Self { real, ours, bare, knowledge, differing }
    }

    /// Why the block at one of the `differing` places does.
    pub(super) fn cause(&self, pos: BlockPos) -> Cause {
        if self.knowledge.is_unplayed {
            Cause::Player
        } else if self.is_by_ticks(pos) || self.knowledge.is_end && is_of_the_dragon_fight(pos) {
            Cause::Ticks
        } else if self.knowledge.has_order && self.is_lasting(pos) {
            Cause::Player
        } else if !self.is_beyond_features(pos) {
            Cause::Order
        } else if self.may_be_a_structure(pos) {
            Cause::Doubt
        } else {
            Cause::Player
        }
    }

    /// Fluids flow and harden, sand falls, grass spreads, and snow and ice come and go.
    fn is_by_ticks(&self, pos: BlockPos) -> bool {
        let [real, ours] = [self.real.get(pos), self.ours.get(pos)];
        let is_open = |block: Named| matches!(block.kind, Kind::Air | Kind::Fluid) || PASSING.contains(&block.id);
        let is_soil = |block: Named| matches!(block.id, "dirt" | "grass_block" | "mycelium");
        let is_hardened = matches!(real.id, "obsidian" | "cobblestone" | "stone") && is_open(ours);
        is_open(real) && is_open(ours)
            || real.kind == Kind::Fluid && ours.kind == Kind::Wild
            || is_soil(real) && is_soil(ours)
            || is_hardened && self.has_lava_met_water(pos)
            || real.kind == Kind::Loose && self.has_fallen(pos)
            || ours.kind == Kind::Loose && is_open(real) && self.can_fall(pos)
    }

    /// Whether lava lies or lay near `pos`, and water lies there now.
    fn has_lava_met_water(&self, pos: BlockPos) -> bool {
        let has_lava = [&self.real, &self.ours].iter().any(|chunk| chunk.has_near(pos, 4, |block| block.id == "lava"));
        let is_at_edge = [pos.x, pos.z].iter().any(|at| matches!(at & 15, 0 | 15));
        // At a chunk's edge, one of the two may lie in the neighbour.
        match (has_lava, self.real.has_near(pos, 2, |block| block.id == "water")) {
            (true, true) => true,
            (false, false) => false,
            _ => is_at_edge || self.ours.get(pos).id == "lava",
        }
    }

    /// Whether some block of our chunk above `pos` can have fallen there.
    fn has_fallen(&self, pos: BlockPos) -> bool {
        let above = (pos.y..self.ours.chunk.layers()).map(|y| self.ours.get(pos.with_y(y)).kind);
        above.into_iter().find(|kind| kind.is_ground()) == Some(Kind::Loose)
    }

    /// Whether our chunk has no ground under the sand or gravel at `pos`.
    fn can_fall(&self, pos: BlockPos) -> bool {
        let below = (self.ours.chunk.range().min_y..pos.y).rev().map(|y| self.ours.get(pos.with_y(y)).kind);
        below.into_iter().find(|kind| *kind != Kind::Loose) != Some(Kind::Ground)
    }

    /// Whether either block is one that the running game neither makes nor removes.
    fn is_lasting(&self, pos: BlockPos) -> bool {
        let [real, ours] = [self.real.get(pos), self.ours.get(pos)];
        real.kind.is_ground() || real.kind == Kind::Built || ours.kind.is_ground()
    }

    /// Whether no feature leaves this block, in any order.
    fn is_beyond_features(&self, pos: BlockPos) -> bool {
        let [real, ours, bare] = [self.real.get(pos), self.ours.get(pos), self.bare.get(pos)];
        let near = |reach, test: fn(Named) -> bool| self.real.has_near(pos, reach, test);
        match real.kind {
            _ if real.id == bare.id => false,
            // Lakes and dungeons are hollowed with cave air, which no player leaves. A geode is hollowed with air.
            Kind::Air => {
                let was_ground = ours.kind.is_ground() && bare.kind.is_ground();
                real.id == "air"
                    && was_ground
                    && !near(6, |block| {
                        block.id.contains("amethyst") || matches!(block.id, "calcite" | "smooth_basalt")
                    })
            }
            // A lake has a rim of stone, a trunk puts soil under itself, clay takes the place of cave vines, and a sulfur
            // spring is built of rock.
            Kind::Ground | Kind::Loose => {
                let was_open = !ours.kind.is_ground() && matches!(bare.kind, Kind::Air | Kind::Fluid);
                let is_rim = || real.id == "stone" && near(3, |block| matches!(block.id, "lava" | "cave_air"));
                let is_soil = || real.id == "clay" || near(1, |block| block.id.ends_with("_log"));
                was_open && !is_rim() && !is_soil() && !near(3, |block| block.id.contains("sulfur"))
            }
            Kind::Built => !self.is_of_a_feature(pos, real),
            Kind::Fluid | Kind::Wild => false,
        }
    }

    /// Whether a built block is of a dungeon, a boulder, a fossil or a well, or of a pack's feature that we have too.
    fn is_of_a_feature(&self, pos: BlockPos, real: Named) -> bool {
        match real.id {
            "mossy_cobblestone" | "spawner" | "bone_block" | "suspicious_sand" | "sandstone_slab" => true,
            // A dungeon's walls take the place of ground, unlike a wall beside a boulder.
            "cobblestone" if !self.bare.get(pos).kind.is_ground() => false,
            "cobblestone" | "chest" => {
                self.real.has_near(pos, 5, |block| matches!(block.id, "mossy_cobblestone" | "spawner"))
            }
            _ => self.ours.has_near(pos, 4, |block| block.id == real.id),
        }
    }

    fn may_be_a_structure(&self, pos: BlockPos) -> bool {
        let real = self.real.get(pos);
        let mut reaching = structures_in(self.real.chunk);
        // A chunk that an earlier release made may have structures that ours lacks.
        let has_the_same = reaching.clone().eq(structures_in(self.ours.chunk));
        let Some(pieces) = self.knowledge.pieces.as_ref().filter(|_| has_the_same) else {
            // A plant that has broken in a mineshaft leaves plain air.
            let is_in_a_shaft = real.kind == Kind::Air && self.real.has_near(pos, 1, |block| block.id == "cave_air");
            return reaching.any(|structure| is_in_a_shaft || may_leave(structure, real, pos));
        };
        let margin = i32::from(real.kind != Kind::Air);
        let around = BoundingBox::new(pos.offset(-margin, -margin, -margin), pos.offset(margin, margin, margin));
        // Some pieces move to the ground when they are built, and some reach out of their boxes.
        let is_near = || {
            pieces.iter().any(|piece| piece.intersects(around))
                || self.ours.has_near(pos, 2 + margin, |block| block.kind == Kind::Built)
        };
        reaching.any(|structure| match structure {
            "mineshaft" | "mineshaft_mesa" => may_leave(structure, real, pos),
            _ => structure.starts_with("ruined_portal") && real.id == "netherrack" || is_near(),
        })
    }
}

/// The ids of the structures that reach a chunk, without `minecraft:`.
fn structures_in(chunk: &Chunk) -> impl Iterator<Item = &str> + Clone {
    chunk.records.iter().flat_map(|it| it.references.keys()).map(|id| id.trim_start_matches("minecraft:"))
}

/// Whether a structure that reaches a chunk can leave this block at this height, wherever its pieces lie.
fn may_leave(structure: &str, block: Named, pos: BlockPos) -> bool {
    const MINESHAFT_ENDINGS: [&str; 6] = ["oak_planks", "oak_fence", "chain", "cobweb", "rail", "wall_torch"];
    match structure {
        "mineshaft" => pos.y < 60 && MINESHAFT_ENDINGS.iter().any(|ending| block.id.ends_with(ending)),
        "mineshaft_mesa" => MINESHAFT_ENDINGS.iter().any(|ending| block.id.ends_with(ending)),
        "ancient_city" | "trial_chambers" | "stronghold" => pos.y < 60,
        _ => true,
    }
}

/// Whether `pos` lies in the exit portal, the obsidian platform or a gateway, which the game builds as it runs.
fn is_of_the_dragon_fight(pos: BlockPos) -> bool {
    let is_exit = pos.x.abs() <= 4 && pos.z.abs() <= 4 && pos.y >= 50;
    let is_platform = (pos.x - 100).abs() <= 2 && pos.z.abs() <= 2 && (48..=52).contains(&pos.y);
    let is_gateway = (93.0..100.0).contains(&f64::from(pos.x).hypot(pos.z.into())) && (73..=77).contains(&pos.y);
    is_exit || is_platform || is_gateway
}

/// The blocks that come and go in the open while the game runs.
const PASSING: &[&str] = &["snow", "ice", "fire", "bubble_column", "kelp", "kelp_plant", "vine"];
