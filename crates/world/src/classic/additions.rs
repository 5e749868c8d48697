//! Rows and structures that mods add after the game's own decoration, each with its own RNG.

use std::sync::Arc;

use worldloom_decorator::Row;
use worldloom_levelsource::{Level, population_random};
use worldloom_structures::{Site, StructureFeature, Structures};

/// The salt that gives a name its own RNG seed: its FNV-1a hash, which is the same on every platform.
pub(crate) fn salt(name: &str) -> i64 {
    name.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
        as i64
}

pub(crate) struct Additions {
    structures: Option<Structures>,
    /// The added rows, each with its RNG salt.
    rows: Vec<(Row, i64)>,
}

impl Additions {
    pub(crate) fn new(rows: &[Row], site: Site, structures: Vec<Arc<dyn StructureFeature>>) -> Self {
        let structures = (!structures.is_empty()).then(|| Structures::new(site, structures));
        // Only rows of the same name depend on their order, so adding or removing one moves no other.
        let salted = |(place, row): (usize, &Row)| {
            let namesakes = rows[..place].iter().filter(|earlier| earlier.name == row.name).count();
            (row.clone(), salt(&format!("{} {namesakes}", row.name)))
        };
        Self { structures, rows: rows.iter().enumerate().map(salted).collect() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.structures.is_none() && self.rows.is_empty()
    }

    pub(crate) fn place(&self, level: &mut Level) {
        let (seed, window) = (level.seed(), level.window());
        for (row, salt) in &self.rows {
            row.run(level, &mut population_random(seed ^ salt, window));
        }
        if let Some(structures) = &self.structures {
            structures.place(level, &mut population_random(seed ^ salt("structures"), window));
        }
    }
}
