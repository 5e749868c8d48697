//! The decoration of a biome, and of a whole dimension.

use std::collections::BTreeMap;

use worldloom_levelsource::{Level, Populator};
use worldloom_model::{Biome, UnknownName, same_name};
use worldloom_noise::JavaRandom;

use crate::Row;

/// The features that one biome places in each window.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BiomeDecorator {
    /// The rows, in the order in which they run. They share one RNG, so a change to one row moves everything after it.
    pub rows: Vec<Row>,
}

impl BiomeDecorator {
    /// The decorator that runs these rows.
    pub fn new(rows: Vec<Row>) -> Self {
        Self { rows }
    }

    /// The index of the row with this name.
    pub fn position(&self, name: &str) -> Result<usize, UnknownName> {
        let found = self.rows.iter().position(|row| same_name(&row.name, name));
        found.ok_or_else(|| UnknownName::new("decoration row", name, self.rows.iter().map(|row| &*row.name)))
    }

    /// The row with this name, to be changed.
    pub fn row_mut(&mut self, name: &str) -> Result<&mut Row, UnknownName> {
        self.position(name).map(|place| &mut self.rows[place])
    }

    /// Puts `row` after the one with this name.
    pub fn insert_after(&mut self, name: &str, row: Row) -> Result<(), UnknownName> {
        self.position(name).map(|place| self.rows.insert(place + 1, row))
    }

    /// Takes out the row with this name.
    pub fn remove(&mut self, name: &str) -> Result<Row, UnknownName> {
        self.position(name).map(|place| self.rows.remove(place))
    }

    /// Takes out the springs of water and lava: the game's `liquids = false`.
    pub fn remove_liquids(&mut self) {
        self.rows.retain(|row| !matches!(&*row.name, "water_springs" | "lava_springs"));
    }

    /// Runs every row. If `village` says that a village reaches the window, the rows that avoid villages are skipped.
    pub fn decorate(&self, level: &mut Level, random: &mut JavaRandom, village: bool) {
        for row in self.rows.iter().filter(|row| !(village && row.avoids_villages)) {
            row.run(level, random);
        }
    }
}

/// The decoration of one dimension. The biome at a window's centre decorates all of it.
#[derive(Clone, Debug, Default)]
pub struct Decorator {
    ordinary: BiomeDecorator,
    own: BTreeMap<Biome, BiomeDecorator>,
}

impl Decorator {
    /// A decorator that gives every biome the same decoration.
    pub fn new(ordinary: BiomeDecorator) -> Self {
        Self { ordinary, own: BTreeMap::new() }
    }

    /// A biome's decoration.
    pub fn biome(&self, biome: Biome) -> &BiomeDecorator {
        self.own.get(&biome).unwrap_or(&self.ordinary)
    }

    /// A biome's decoration, to be changed without touching any other's.
    pub fn biome_mut(&mut self, biome: Biome) -> &mut BiomeDecorator {
        self.own.entry(biome).or_insert_with(|| self.ordinary.clone())
    }

    pub(crate) fn set_biome(&mut self, biome: Biome, decoration: BiomeDecorator) {
        self.own.insert(biome, decoration);
    }

    /// The decoration of all biomes that have none of their own.
    pub fn ordinary(&self) -> &BiomeDecorator {
        &self.ordinary
    }

    /// The biomes that have a decoration of their own.
    pub fn own(&self) -> impl Iterator<Item = (Biome, &BiomeDecorator)> {
        self.own.iter().map(|(biome, decorator)| (*biome, decorator))
    }

    /// Every biome's decoration, to be changed.
    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut BiomeDecorator> {
        std::iter::once(&mut self.ordinary).chain(self.own.values_mut())
    }

    /// Decorates a window. `village` says whether a village reaches it.
    pub fn decorate(&self, level: &mut Level, random: &mut JavaRandom, village: bool) {
        self.biome(level.centre_biome()).decorate(level, random, village);
    }
}

impl Populator for Decorator {
    fn populate(&self, level: &mut Level, random: &mut JavaRandom) {
        self.decorate(level, random, false);
    }
}
