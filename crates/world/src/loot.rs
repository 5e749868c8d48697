//! The loot of the games whose items go by name.

use std::collections::BTreeSet;
use std::sync::Arc;

use worldloom_gamedata::{GameData, NamedStack};
use worldloom_model::{BlockPos, Height, Scale, StoredLoot};

use crate::{GameFileError, World, WorldError};

impl World {
    fn loot_data(&self) -> Result<Option<Arc<GameData>>, WorldError> {
        Ok(self.land().map(|_| self.builder.files.data(self.options().game)).transpose()?.flatten())
    }

    /// Every item that the loot tables of the jar and the packs can give. `None` where items go by number.
    pub fn loot_items(&self) -> Result<Option<BTreeSet<String>>, WorldError> {
        Ok(self.loot_data()?.map(|data| data.loot_items()))
    }

    /// The stacks, by slot, in an unopened container of `slots` slots at `pos`. `None` where items go by number.
    pub fn roll_loot(
        &self,
        loot: &StoredLoot,
        pos: BlockPos,
        slots: u8,
    ) -> Result<Option<Vec<(u8, NamedStack)>>, WorldError> {
        let biome = self.biome_source().at(Scale::Block, pos.x, pos.z, Height::At(pos.y));
        let roll = |data: Arc<GameData>| data.roll(loot, slots, &self.biome_table().get(biome).name);
        Ok(self.loot_data()?.map(roll).transpose().map_err(GameFileError::from)?)
    }
}
