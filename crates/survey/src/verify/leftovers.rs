//! Judging the blocks that none of the population orders has given.

use worldloom_model::{Block, BlockKind as Kind, BlockPos, Chunk, Dimension, Material};

use super::classes::{has_gravity, is_ground, is_hardened_lava, is_hollow, is_ore, is_structure_block, normalised};
use super::finding::{Change, Finding};
use super::saved::{SavedRegion, cube};
use super::ticks;
use super::vegetation::{is_wild, moved_plant_explains};

/// With more leftovers than this a chunk has been worked on, and a search about each block is not worth its time.
const MOST_SEARCHED: usize = 256;
/// The most blocks of a chunk that a rounded sine table moves.
const MOST_ROUNDED: usize = 2;

/// One chunk as the save has it, as we finish it, and before any population.
pub(super) struct Leftovers<'a> {
    pub(super) region: &'a SavedRegion<'a>,
    pub(super) real: &'a Chunk,
    pub(super) ours: &'a Chunk,
    pub(super) bare: &'a Chunk,
    /// Whether the game drew other numbers than we do in a window of the chunk.
    pub(super) is_shifted: bool,
    /// Whether the game made the save, and so may have been recompiled for mods.
    pub(super) is_from_game: bool,
}

impl Leftovers<'_> {
    /// The chunk's finding, and those of its `mismatches` that need a player.
    pub(super) fn judge(&self, mismatches: &[BlockPos]) -> (Finding, Vec<Change>) {
        let change = |&pos: &BlockPos| Change { pos, ours: self.ours.state(pos), real: self.real.state(pos) };
        let mut changes: Vec<_> = mismatches.iter().map(change).collect();
        let mut finding = Finding::Order;
        if self.is_shifted {
            if changes.iter().any(|change| !is_ground(change.ours) || !is_ground(change.real)) {
                finding = Finding::Unexplained;
            }
            changes.retain(|change| !self.can_be_generated(change));
        }
        changes.retain(|it| !is_moved_spring(it) && !self.is_missing_feature(it) && !self.is_extra_feature(it));
        if changes.len() <= MOST_SEARCHED {
            changes.retain(|it| !self.is_dungeon_wall(it) && !self.is_hardened_flow(it) && !self.is_accident(it));
        }
        if changes.is_empty() {
            (finding, changes)
        } else if self.is_from_game && changes.len() <= MOST_ROUNDED && changes.iter().all(|it| self.is_rounded(it)) {
            (Finding::Unexplained, Vec::new())
        } else {
            (Finding::Changed, changes)
        }
    }

    /// Whether population can leave the save's block there, if it draws other numbers than we do.
    fn can_be_generated(&self, change: &Change) -> bool {
        let Change { pos, real, .. } = *change;
        match real.kind() {
            Kind::SPAWNER | Kind::CHEST | Kind::SLAB | Kind::COBBLESTONE | Kind::MOSSY_COBBLESTONE => {
                is_covered(self.bare, pos)
            }
            _ if is_structure_block(real) => is_covered(self.bare, pos),
            Kind::SNOW_LAYER | Kind::ICE | Kind::FIRE | Kind::OBSIDIAN => true,
            // The Nether's surface rule draws where it leaves air, and does so even under the bedrock of the roof.
            Kind::AIR => self.region.dimension == Dimension::Nether || !self.is_sealed_hole(pos),
            _ => is_ground(real) || real.is_liquid() || moved_plant_explains(self.region, self.real, self.ours, pos),
        }
    }

    /// Whether the save has firm ground on all six sides of `pos`. No lake or structure leaves such a hole.
    fn is_sealed_hole(&self, pos: BlockPos) -> bool {
        let is_firm = |block| is_ground(block) && !has_gravity(block);
        pos.neighbours().into_iter().all(|near| self.region.block(near).is_some_and(is_firm))
    }

    /// Whether the save keeps the bare land where we have a lake, a disc, a pocket of soil or the dirt under a tree.
    fn is_missing_feature(&self, change: &Change) -> bool {
        let Change { pos, ours, real } = *change;
        let is_feature = is_ground(real) && !is_ore(ours) || ours == Block::DIRT;
        is_feature && ticks::follows_from(self.region, self.real, self.bare, pos)
    }

    /// Whether the save's block belongs to a vein, a disc or a plant that we lack at this place.
    fn is_extra_feature(&self, change: &Change) -> bool {
        let Change { pos, ours, real } = *change;
        let bare = self.bare.state(pos);
        match real.kind() {
            // A tree lays dirt under its trunk, whatever was there.
            Kind::DIRT if self.real.state(pos.above()).is_log() => true,
            // Veins replace only stone, so where three features meet, the outcome may need an order of windows further out.
            _ if is_ore(real) => bare == Block::STONE && self.region.has_near(pos, 1, |near| near == normalised(real)),
            Kind::DIRT | Kind::GRAVEL => bare == Block::STONE && is_covered(self.bare, pos) && self.is_thick(pos, real),
            Kind::SAND | Kind::CLAY => {
                let is_bank = matches!(bare, Block::DIRT | Block::GRASS) && is_ground(ours);
                is_bank && self.is_thick(pos, real) && self.region.either_has_near(self.ours, pos, Block::WATER)
            }
            // In the shade a plant needs light that the game had only half spread, or that lava gave.
            Kind::DANDELION | Kind::ROSE | Kind::TALL_GRASS | Kind::DEAD_BUSH => {
                ours == Block::AIR && is_covered(self.real, pos)
            }
            Kind::LEAVES | Kind::LEAVES2 => {
                is_wild(self.region, real) && self.region.has_near(pos, 1, Block::is_leaves)
            }
            _ => false,
        }
    }

    /// A player plugs a tunnel with a block or two, but a pocket or a disc is thick.
    fn is_thick(&self, pos: BlockPos, filling: Block) -> bool {
        cube(pos, 1).filter(|near| self.region.block(*near) == Some(filling)).count() > 3
    }

    /// Each solid block of a dungeon's floor takes a draw for its moss, so one gap changes the whole pattern.
    fn is_dungeon_wall(&self, change: &Change) -> bool {
        matches!(change.real, Block::COBBLESTONE | Block::MOSSY_COBBLESTONE)
            && is_ground(self.bare.state(change.pos))
            && self.region.has_near(change.pos, 4, |near| near == Block::SPAWNER)
    }

    /// Whether lava and water have met here on one side and not on the other. Our springs run at once, and the game's
    /// may run later or further. A vein can then replace the new stone.
    fn is_hardened_flow(&self, change: &Change) -> bool {
        let Change { pos, ours, real } = *change;
        let is_near = |wanted| self.region.either_has_near(self.ours, pos, wanted);
        let is_in_cave = is_hollow(self.bare.state(pos));
        let is_vein = |block| is_ore(block) || matches!(block, Block::DIRT | Block::GRAVEL);
        let is_flow = |block| is_hollow(block) || is_hardened_lava(block) || is_in_cave && is_vein(block);
        if !is_flow(ours) || !is_flow(real) || ours == Block::STONE && !is_in_cave || is_ore(ours) && real == Block::AIR
        {
            return false;
        }
        // New rock can cut the water off, and then only obsidian shows that it was there.
        let has_dried = match real {
            Block::OBSIDIAN => ours.is_lava(),
            _ => is_hardened_lava(real) && is_near(Block::OBSIDIAN),
        };
        is_near(Block::LAVA) && (has_dried || is_near(Block::WATER))
    }

    /// Whether fire, a flood or falling gravel can have made the change.
    fn is_accident(&self, change: &Change) -> bool {
        let Change { pos, ours, real } = *change;
        let is_near = |wanted| self.region.either_has_near(self.ours, pos, wanted);
        let mut above = (pos.y + 1..self.ours.layers()).map(|y| pos.with_y(y));
        if has_gravity(real) && is_hollow(self.bare.state(pos)) && above.any(|pos| self.has_fallen(pos)) {
            return true;
        }
        match ours.kind() {
            _ if real.kind() == Kind::FIRE => self.region.dimension == Dimension::Nether && !is_ground(ours),
            _ if !is_hollow(real) && !has_gravity(real) => false,
            Kind::SAND | Kind::GRAVEL => self.has_landed_below(pos),
            Kind::RAIL if is_hollow(self.real.state(pos.offset(0, -1, 0))) => true,
            Kind::TORCH | Kind::RAIL | Kind::COBWEB => {
                let has_collapsed =
                    self.region.has_near(pos, 1, has_gravity) || cube(pos, 1).any(|near| self.has_fallen(near));
                has_collapsed || is_near(Block::WATER) || is_near(Block::LAVA)
            }
            _ => {
                let burns = self.region.blocks.get(ours).material == Material::Wood;
                burns && (is_near(Block::LAVA) || is_near(Block::FIRE))
            }
        }
    }

    /// Whether we have sand or gravel at `pos`, and the save has none.
    fn has_fallen(&self, pos: BlockPos) -> bool {
        pos.chunk() == self.ours.pos && has_gravity(self.ours.state(pos)) && !has_gravity(self.real.state(pos))
    }

    /// Whether the save has sand or gravel that we lack at the foot of the shaft under `pos`.
    fn has_landed_below(&self, pos: BlockPos) -> bool {
        let is_shaft = |block| is_hollow(block) || has_gravity(block);
        let mut shaft = (0..pos.y).rev().map(|y| pos.with_y(y)).take_while(|pos| is_shaft(self.real.state(*pos)));
        shaft.any(|pos| has_gravity(self.real.state(pos)) && !has_gravity(self.ours.state(pos)))
    }

    /// A game that was recompiled for mods has a rounded constant in its sine table, which moves the wall of a cave or the
    /// tip of a vein by a block. A missing ore that has left air is never put down to this.
    fn is_rounded(&self, change: &Change) -> bool {
        let Change { pos, ours, real } = *change;
        let touches = |wanted: Block| pos.neighbours().into_iter().any(|near| self.region.block(near) == Some(wanted));
        let is_wall = |block| matches!(block, Block::STONE | Block::DIRT | Block::GRAVEL);
        if is_ore(ours) {
            return real == Block::STONE && touches(ours);
        }
        let is_underground = (pos.y + 1..self.bare.layers()).any(|y| self.bare.block(pos.with_y(y)) == Block::STONE);
        let has_moved = ours == Block::AIR && is_wall(real) || is_wall(ours) && real == Block::AIR;
        let is_beside_cave = pos.neighbours().into_iter().any(|near| self.is_carved(near));
        is_underground && has_moved && is_beside_cave
    }

    /// Whether the bare land has air at `pos`. Beyond the chunk, the save's air stands in for it.
    fn is_carved(&self, pos: BlockPos) -> bool {
        if pos.chunk() == self.bare.pos {
            self.bare.block(pos) == Block::AIR
        } else {
            self.region.block(pos) == Some(Block::AIR)
        }
    }
}

/// Whether the chunk has any block above `pos`.
fn is_covered(chunk: &Chunk, pos: BlockPos) -> bool {
    (pos.y + 1..chunk.layers()).any(|y| chunk.block(pos.with_y(y)) != Block::AIR)
}

/// Whether one side has a spring where the other has rock. Springs come last, so any shifted draw moves them.
fn is_moved_spring(change: &Change) -> bool {
    let is_rock = |block| matches!(block, Block::STONE | Block::NETHERRACK);
    let is_spring_in = |spring: Block, rock| spring.is_liquid() && spring.data() == 0 && is_rock(rock);
    is_spring_in(change.ours, change.real) || is_spring_in(change.real, change.ours)
}
