//! The state that the sections of a pack work on.

use std::sync::Arc;

use worldloom_decorator::{BiomeDecorator, Choice, Decorator, Feature, Row, Variety};
use worldloom_model::{Biome, Block, BlockTable, Dimension, Game};

use super::building::Building;
use super::ledger::{NoteKind, PackNote, SettingsLedger};
use super::scope::RowScope;
use super::value::{Result, Table, Value};
use crate::Parts;
use crate::classic::releases::decoration_game;

/// A game's decoration of each dimension.
pub(super) fn stock_decorators(game: Game) -> [Decorator; 3] {
    [Decorator::overworld(game), Decorator::nether(game), Decorator::end(game)]
}

/// The rows of all of a decorator's biomes.
pub(super) fn all_rows(decorator: &Decorator) -> impl Iterator<Item = &Row> {
    std::iter::once(decorator.ordinary()).chain(decorator.own().map(|(_, own)| own)).flat_map(|own| &own.rows)
}

/// The block that a dimension is mostly made of.
pub(super) fn rock(dimension: Dimension) -> Block {
    match dimension {
        Dimension::Overworld => Block::STONE,
        Dimension::Nether => Block::NETHERRACK,
        Dimension::End => Block::END_STONE,
    }
}

/// The state of loading packs. It keeps all three dimensions, so that a bad row is found whichever one is being built.
pub(super) struct Loader<'a, 'p> {
    pub(super) parts: &'p mut Parts,
    pub(super) decorators: [Decorator; 3],
    /// The decorators of two games that have every row up to Java 1.6 between them. A pack may name a row that this game lacks.
    pub(super) decorators_with_all_rows: [[Decorator; 3]; 2],
    /// The decorators of Java 1.12. A pack may name their rows too, but in a game that lacks one its name is free.
    pub(super) later_decorators: [Decorator; 3],
    pub(super) added: Vec<Added>,
    pub(super) buildings: Vec<Building>,
    /// How many biomes the packs have placed or removed.
    pub(super) overlays: usize,
    pub(super) ledger: SettingsLedger<'a>,
}

impl<'a, 'p> Loader<'a, 'p> {
    pub(super) fn new(parts: &'p mut Parts) -> Self {
        let mut decorators = stock_decorators(decoration_game(parts.game()));
        decorators[parts.dimension as usize] = std::mem::take(&mut parts.decorator);
        let decorators_with_all_rows = [Game::java(1, 6, 4), Game::CONSOLE].map(stock_decorators);
        Self {
            parts,
            decorators,
            decorators_with_all_rows,
            later_decorators: stock_decorators(Game::java(1, 12, 2)),
            added: Vec::new(),
            buildings: Vec::new(),
            overlays: 0,
            ledger: SettingsLedger::default(),
        }
    }

    pub(super) fn finish(mut self) -> Vec<PackNote> {
        let dimension = self.parts.dimension;
        self.parts.decorator = std::mem::take(&mut self.decorators[dimension as usize]);
        let rows = self.added.into_iter().filter(|added| added.dimension == dimension && !added.removed);
        self.parts.additions.extend(rows.map(|added| added.row));
        for building in self.buildings {
            if building.dimension == dimension && self.parts.options.structures {
                self.parts.added_structures.push(Arc::new(building));
            }
        }
        self.ledger.notes
    }

    pub(super) fn block(&self, value: Value) -> Result<Block> {
        value.find(|name| self.parts.blocks.find(name))
    }

    pub(super) fn biome(&self, value: Value) -> Result<Biome> {
        value.find(|name| self.parts.biomes.find(name))
    }

    /// Reads a list of biomes, and notes those that this world never has.
    pub(super) fn biomes(&mut self, list: Value) -> Result<Vec<Biome>> {
        let biomes = list.some(|biome| self.biome(biome))?;
        if let Some(present) = self.parts.layers.as_ref().map(|layers| layers.biomes()) {
            let absent = |biome: &&Biome| !present.contains(**biome) && home(**biome).is_none();
            for biome in biomes.iter().filter(absent) {
                self.lacks(list, &format!("biome {}", self.parts.biomes.get(*biome).name));
            }
        }
        Ok(biomes)
    }

    /// Reads a row's `dimension` and `biomes`. If neither implies a dimension, the row applies to `default`.
    pub(super) fn scope(&mut self, row: Table, default: Dimension) -> Result<RowScope> {
        let biomes = row.read("biomes", |list| self.biomes(list))?;
        let implied = biomes.as_ref().and_then(|biomes| home(biomes[0]));
        let dimension = row.read("dimension", Value::parse)?.or(implied).unwrap_or(default);
        Ok(RowScope { dimension, biomes })
    }

    /// Every row that a pack may name in a dimension.
    pub(super) fn known_rows(&self, dimension: Dimension) -> impl Iterator<Item = &Row> {
        std::iter::once(&self.decorators)
            .chain(&self.decorators_with_all_rows)
            .flat_map(move |all| all_rows(&all[dimension as usize]))
    }

    /// The rows of Java 1.12 in a dimension.
    pub(super) fn later_rows(&self, dimension: Dimension) -> impl Iterator<Item = &Row> {
        all_rows(&self.later_decorators[dimension as usize])
    }

    /// Whether the game has the trees and plants that came with Java 1.7.
    pub(super) fn has_later_flora(&self) -> bool {
        BlockTable::of(decoration_game(self.parts.game())).contains(Block::DOUBLE_PLANT)
    }

    pub(super) fn lacks(&mut self, value: Value, what: &str) {
        self.ledger.note(NoteKind::NoEffect, value, format!("this {} world has no {what}", self.parts.game()));
    }

    /// Calls `change` on the decoration of each biome in scope. Returns whether any call found something to change.
    pub(super) fn decorate(&mut self, scope: &RowScope, mut change: impl FnMut(&mut BiomeDecorator) -> bool) -> bool {
        let decorator = &mut self.decorators[scope.dimension as usize];
        match &scope.biomes {
            None => decorator.all_mut().fold(false, |found, own| change(own) | found),
            Some(biomes) => biomes.iter().fold(false, |found, biome| change(decorator.biome_mut(*biome)) | found),
        }
    }

    /// Changes or removes the row called `name`. A biome that the scope names but that lacks the row gets a copy.
    pub(super) fn change_row(&mut self, scope: &RowScope, name: &str, change: Option<&dyn Fn(&mut Row)>) -> bool {
        let model = all_rows(&self.decorators[scope.dimension as usize]).find(|row| row.name == name);
        let model = model.filter(|_| scope.biomes.is_some() && change.is_some()).cloned();
        self.decorate(scope, |own| {
            if !own.rows.iter().any(|row| row.name == name) {
                own.rows.extend(model.clone());
            }
            let Some(place) = own.rows.iter().position(|row| row.name == name) else { return false };
            match change {
                Some(change) => change(&mut own.rows[place]),
                None => drop(own.rows.remove(place)),
            }
            true
        })
    }

    /// Replaces each feature in scope for which `swap` returns another. Returns whether any was replaced.
    pub(super) fn swap_features(&mut self, scope: &RowScope, swap: &mut Swap) -> bool {
        self.decorate(scope, |own| {
            own.rows.iter_mut().fold(false, |found, row| swap_in(&mut row.feature, swap) | found)
        })
    }
}

pub(super) type Swap<'s> = dyn FnMut(&Arc<dyn Feature>) -> Option<Arc<dyn Feature>> + 's;

/// Applies `swap` to a feature, or to the features inside it if it is a choice, a variety, a row or a group of rows.
pub(super) fn swap_in(slot: &mut Arc<dyn Feature>, swap: &mut Swap) -> bool {
    let mut each = |slots: &mut dyn Iterator<Item = &mut Arc<dyn Feature>>| {
        slots.fold(false, |found, slot| swap_in(slot, swap) | found)
    };
    let swapped: Option<Arc<dyn Feature>> = if let Some(mut choice) = slot.downcast_ref::<Choice>().cloned() {
        let found = each(&mut choice.chances.iter_mut().map(|(_, feature)| feature).chain([&mut choice.otherwise]));
        found.then(|| Arc::new(choice) as _)
    } else if let Some(mut variety) = slot.downcast_ref::<Variety>().cloned() {
        each(&mut variety.features.iter_mut()).then(|| Arc::new(variety) as _)
    } else if let Some(mut rows) = slot.downcast_ref::<Vec<Row>>().cloned() {
        each(&mut rows.iter_mut().map(|row| &mut row.feature)).then(|| Arc::new(rows) as _)
    } else if let Some(mut row) = slot.downcast_ref::<Row>().cloned() {
        swap_in(&mut row.feature, swap).then(|| Arc::new(row) as _)
    } else {
        swap(slot)
    };
    swapped.map(|feature| *slot = feature).is_some()
}

/// A feature that places nothing.
pub(super) fn nothing() -> Arc<dyn Feature> {
    Arc::new(Vec::<Row>::new())
}

/// The dimension of a Nether or End biome; `None` for any other biome.
fn home(biome: Biome) -> Option<Dimension> {
    match biome {
        Biome::NETHER_WASTES => Some(Dimension::Nether),
        Biome::THE_END => Some(Dimension::End),
        _ => None,
    }
}

/// A row that a pack has added. It runs after all stock windows, with an RNG that is seeded by its name.
pub(super) struct Added {
    pub(super) section: &'static str,
    /// The name by which later packs can refer to the row.
    pub(super) name: Option<String>,
    pub(super) dimension: Dimension,
    pub(super) row: Row,
    pub(super) removed: bool,
}
