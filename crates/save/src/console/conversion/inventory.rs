//! Which Java release holds all that a save has, and what none does.

use std::collections::BTreeSet;

use worldloom_model::{Game, Tag};

use super::java_names;
use crate::ConsoleChunk;

const JAVA_1_6: Game = Game::java(1, 6, 4);
pub(super) const JAVA_1_12: Game = Game::java(1, 12, 2);

/// A running account of a save's blocks, items and mobs.
pub(super) struct Inventory {
    /// The release that last saved it.
    pub(super) saved_by: Game,
    is_beyond_1_6: bool,
    losses: BTreeSet<String>,
}

impl Inventory {
    pub(super) fn new(saved_by: Game) -> Self {
        Self { saved_by, is_beyond_1_6: saved_by.since(Game::console(31)), losses: BTreeSet::new() }
    }

    /// The release to write the save for.
    pub(super) fn release(&self) -> Game {
        if self.is_beyond_1_6 { JAVA_1_12 } else { JAVA_1_6 }
    }

    /// The things that no release would keep, if there are any.
    pub(super) fn losses(self) -> Option<Vec<String>> {
        (!self.losses.is_empty()).then(|| self.losses.into_iter().collect())
    }

    pub(super) fn lose(&mut self, thing: String) {
        self.losses.insert(thing);
    }

    pub(super) fn take_blocks(&mut self, stored: &ConsoleChunk) {
        let bytes = stored.chunk.bytes();
        let mut has_id = [false; 4096];
        if bytes.add.0.is_empty() {
            bytes.ids.iter().for_each(|id| has_id[usize::from(*id)] = true);
        } else {
            stored.chunk.blocks().for_each(|(_, block)| has_id[usize::from(block.id())] = true);
        }
        (0..).zip(has_id).filter(|(_, has_id)| *has_id).for_each(|(id, _)| self.take_block(id));
        if !stored.waterlogged.is_empty() {
            self.lose("the water in waterlogged blocks".to_owned());
        }
        if stored.chunk.biomes.iter().any(|biome| (40..=50).contains(&biome.0)) {
            self.lose("the warm and cold oceans of Update Aquatic".to_owned());
        }
    }

    fn take_block(&mut self, id: i64) {
        match id {
            0..=94 | 96..=159 | 170..=173 => {}
            // Stained glass, doors and fences came to the consoles before the later biomes did.
            95 | 160..=252 | 255 => self.is_beyond_1_6 = true,
            _ => self.lose(format!("the block {id}")),
        }
    }

    /// Takes the `id` of an item stack, which is a number or a name.
    pub(super) fn take_item(&mut self, id: &Tag) {
        match (id, id.as_integer()) {
            (Tag::String(name), _) if java_names::is_item(name) => self.is_beyond_1_6 = true,
            (Tag::String(name), _) => self.lose(format!("the item {name}")),
            (_, Some(id @ 0..=255)) => self.take_block(id),
            (_, Some(256..=408 | 417..=421 | 2256..=2267) | None) => {}
            (_, Some(409..=450 | 452 | 453)) => self.is_beyond_1_6 = true,
            (_, Some(id)) => self.lose(format!("the item {id}")),
        }
    }

    pub(super) fn take_entity(&mut self, id: &str) {
        if id.contains(':') && !java_names::is_entity(id) {
            self.lose(format!("the entity {id}"));
        }
    }
}
