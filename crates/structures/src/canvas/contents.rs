//! Chests, dispensers, carts, spawners and mobs.

use std::ops::RangeInclusive;

use worldloom_decorator::loot::{CHEST_SLOTS, LootTable, place_chest};
use worldloom_model::{Block, BlockEntityKind, BlockKind, BlockPos, Compound, Entity, Inventory};

use super::Canvas;

const DISPENSER_SLOTS: u8 = 9;

impl Canvas<'_> {
    /// Picks the loot for a container at `at`. The RNG calls for the book and the number of picks are always made, and
    /// those for the items only if this window has room for the container.
    fn draw_loot(
        &mut self,
        at: [i32; 3],
        loot: &LootTable,
        picks: RangeInclusive<i32>,
        slots: u8,
        make_room: impl FnOnce(&mut Self, BlockPos) -> bool,
    ) -> Option<(BlockPos, Inventory)> {
        let loot = loot.draw_book(self.level.game(), self.random);
        let (fewest, most) = picks.into_inner();
        let picks = if most > fewest { fewest + self.random.next_int(most - fewest + 1) } else { fewest };
        let pos = self.inside(at).filter(|pos| make_room(self, *pos))?;
        Some((pos, loot.fill(self.random, picks, slots)))
    }

    /// Places a chest with a random number of picks from `loot`. Returns whether this window placed it.
    pub fn chest(&mut self, at: [i32; 3], loot: &LootTable, picks: RangeInclusive<i32>) -> bool {
        let drawn =
            self.draw_loot(at, loot, picks, CHEST_SLOTS, |canvas, pos| canvas.level.kind(pos) != BlockKind::CHEST);
        drawn.map(|(pos, items)| place_chest(self.level, pos, items)).is_some()
    }

    /// Places a dispenser, which turns away from the wall behind it. Returns whether this window placed it.
    pub fn dispenser(&mut self, at: [i32; 3], loot: &LootTable, picks: RangeInclusive<i32>) -> bool {
        let is_new = |canvas: &mut Self, pos| canvas.level.kind(pos) != BlockKind::DISPENSER;
        let Some((pos, items)) = self.draw_loot(at, loot, picks, DISPENSER_SLOTS, is_new) else { return false };
        self.put(pos, Block::DISPENSER);
        self.level.set_block_entity(pos, BlockEntityKind::Dispenser(items));
        true
    }

    /// Places a chest minecart on a new rail, if the block at `at` is air.
    pub fn chest_cart(&mut self, at: [i32; 3], loot: &LootTable, picks: RangeInclusive<i32>) {
        let lay_rail = |canvas: &mut Self, pos| {
            let free = canvas.level.is_air(pos);
            if free {
                let across = canvas.random.next_bool();
                canvas.set(at, Block::RAIL.with_data(across.into()));
            }
            free
        };
        if let Some((pos, items)) = self.draw_loot(at, loot, picks, CHEST_SLOTS, lay_rail) {
            let mut cart = Entity::standing_at("MinecartChest", pos);
            cart.pos[1] += 0.5;
            cart.items = items;
            self.level.add_entity(cart);
        }
    }

    /// Places a spawner of the mob with this id. Returns whether this window placed it.
    pub fn spawner(&mut self, at: [i32; 3], mob: &str) -> bool {
        let Some(pos) = self.inside(at) else { return false };
        self.level.set_block(pos, Block::SPAWNER);
        self.level.set_block_entity(pos, BlockEntityKind::Spawner(mob.to_owned()));
        true
    }

    /// Adds the mob with this id. Returns whether this window added it.
    pub fn mob(&mut self, at: [i32; 3], id: &str, tags: Compound) -> bool {
        let Some(pos) = self.inside(at) else { return false };
        let mut mob = Entity::standing_at(id, pos);
        mob.tags = tags;
        self.level.add_entity(mob);
        true
    }

    /// Runs `place` unless an earlier window has succeeded with it. A save records success as the flag `name`.
    pub fn once(&mut self, name: &'static str, place: impl FnOnce(&mut Self) -> bool) {
        if !self.state.placed.contains(name) && place(self) {
            self.state.placed.insert(name);
        }
    }

    /// Leaves a piece only its first spawner.
    ///
    /// The two ends of a long corridor can lie in windows that share no chunk. If both ran before the window between
    /// them, each may have placed the spawner. That window holds both, and neither chunk is finished until it has run.
    pub(crate) fn remove_surplus_spawners(&mut self) {
        for &pos in self.state.spawners.iter().skip(1) {
            if self.level.kind(pos) == BlockKind::SPAWNER {
                self.level.set_block(pos, Block::AIR);
            }
        }
    }
}
