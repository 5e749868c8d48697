//! The loot of the games whose items go by name.

use std::collections::BTreeSet;

use worldloom_gamedata::NamedStack;
use worldloom_model::{BlockPos, Height, Scale, StoredLoot};

use crate::{GameFileError, World, WorldError};

impl World {
    /// Every item that the loot tables of the jar and the packs can give, from Java 1.19.3.
    pub fn loot_items(&self) -> Result<BTreeSet<String>, WorldError> {
        Ok(self.builder.files.whole_data(self.options().game)?.loot_items())
    }

    /// The stacks, by slot, in an unopened container of `slots` slots at `pos`, from Java 1.19.3.
    pub fn roll_loot(&self, loot: &StoredLoot, pos: BlockPos, slots: u8) -> Result<Vec<(u8, NamedStack)>, WorldError> {
        let biome = self.biome_source().at(Scale::Block, pos.x, pos.z, Height::At(pos.y));
        let data = self.builder.files.whole_data(self.options().game)?;
        Ok(data.roll(loot, slots, &self.biome_table().get(biome).name).map_err(GameFileError::from)?)
    }
}
