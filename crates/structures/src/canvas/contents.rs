//! Chests, dispensers, carts, spawners and mobs.

use std::ops::RangeInclusive;

use worldloom_decorator::loot::{CHEST_SLOTS, Contents, LootTable, draw_stored, place_chest};
use worldloom_gamedata::draws::between;
use worldloom_model::{Block, BlockEntityKind, BlockKind, BlockPos, Compound, Entity};
use worldloom_noise::JavaRandom;

use super::Canvas;

const DISPENSER_SLOTS: u8 = 9;

/// A thing that holds loot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    /// A chest.
    Chest,
    /// A dispenser, with the data that it has in a plan.
    Dispenser(u8),
    /// A chest minecart on a rail.
    Cart,
}

impl Container {
    fn slots(self) -> u8 {
        if matches!(self, Self::Dispenser(_)) { DISPENSER_SLOTS } else { CHEST_SLOTS }
    }
}

impl Canvas<'_> {
    /// The position of a container at `at`, if this window has room for it. A cart gets its rail here.
    fn make_room(&mut self, at: [i32; 3], container: Container) -> Option<BlockPos> {
        let pos = self.inside(at)?;
        let is_free = match container {
            Container::Chest => self.level.kind(pos) != BlockKind::CHEST,
            Container::Dispenser(_) => self.level.kind(pos) != BlockKind::DISPENSER,
            Container::Cart => {
                self.level.is_air(pos) && !(self.rules.mesa_mineshafts && self.level.is_air(pos.below()))
            }
        };
        if is_free && container == Container::Cart {
            let across = self.random.next_bool();
            self.set(at, Block::RAIL.with_data(across.into()));
        }
        is_free.then_some(pos)
    }

    fn put_container(&mut self, pos: BlockPos, container: Container, contents: Contents) {
        match container {
            Container::Chest => place_chest(self.level, pos, contents),
            Container::Dispenser(data) => {
                self.put(pos, self.turn(Block::DISPENSER.with_data(data)));
                self.level.set_block_entity(pos, contents.in_dispenser());
            }
            Container::Cart => {
                let mut cart = Entity::standing_at("MinecartChest", pos);
                cart.pos[1] += 0.5;
                match contents {
                    Contents::Items(items) => cart.items = items,
                    Contents::Stored(loot) => cart.loot = Some(loot),
                }
                self.level.add_entity(cart);
            }
        }
    }

    /// Places a container and fills it. The RNG calls for the book and the number of picks are always made, and those
    /// for the items only if this window has room for the container.
    pub(crate) fn filled(
        &mut self,
        at: [i32; 3],
        container: Container,
        loot: &LootTable,
        picks: RangeInclusive<i32>,
    ) -> bool {
        let loot = loot.draw_book(self.level.game(), self.random);
        let picks = between(self.random, picks.into_inner().into());
        let Some(pos) = self.make_room(at, container) else { return false };
        let items = loot.fill(self.random, picks, container.slots());
        self.put_container(pos, container, items.into());
        true
    }

    /// The contents of a container that names the jar's `table`, or that holds `picks` from a pack's `replacement`.
    pub(crate) fn draw_unopened(
        &mut self,
        container: Container,
        table: &str,
        replacement: Option<&LootTable>,
        picks: RangeInclusive<i32>,
    ) -> Contents {
        let game = self.level.game();
        let fill = |loot: &LootTable, own: &mut JavaRandom| {
            let picks = between(own, picks.into_inner().into());
            loot.fill(game, own, picks, container.slots())
        };
        draw_stored(self.random, table, replacement, fill)
    }

    /// Places a container with the contents that `draw` gives, if this window has room for it.
    pub(crate) fn unopened(
        &mut self,
        at: [i32; 3],
        container: Container,
        draw: impl FnOnce(&mut Self) -> Contents,
    ) -> bool {
        let Some(pos) = self.make_room(at, container) else { return false };
        let contents = draw(self);
        self.put_container(pos, container, contents);
        true
    }

    /// Places a chest with a random number of picks from `loot`. Returns whether this window placed it.
    pub fn chest(&mut self, at: [i32; 3], loot: &LootTable, picks: RangeInclusive<i32>) -> bool {
        self.filled(at, Container::Chest, loot, picks)
    }

    /// Places a dispenser, which turns away from the wall behind it. Returns whether this window placed it.
    pub fn dispenser(&mut self, at: [i32; 3], loot: &LootTable, picks: RangeInclusive<i32>) -> bool {
        self.filled(at, Container::Dispenser(2), loot, picks)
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
