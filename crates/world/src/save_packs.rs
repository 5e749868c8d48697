//! A save's own data packs.

use worldloom_model::Dimension;

use crate::modern::choice::game_data;
use crate::{DataPack, WorldBuilder, WorldError};

impl WorldBuilder {
    /// The dimensions that `packs` define, whatever a save has stored for them. Refuses packs that the chosen game
    /// cannot run, and those that leave it unknown which land a save has.
    #[doc(hidden)]
    pub fn dimensions_defined_by(&self, packs: &[DataPack]) -> Result<Vec<Dimension>, WorldError> {
        let alone = packs.iter().cloned().fold(Self::default().game(self.options.game), Self::data_pack);
        let Some(data) = game_data(&alone.files, self.options.game)? else { return Ok(Vec::new()) };
        let worldgen = data.worldgen();
        if let Some((preset, _)) = worldgen.presets.keys().find(|(_, it)| !worldgen.dimensions.contains_key(it)) {
            let cause = format!("the world preset {preset} is changed, and a save does not tell whether it was used");
            return Err(WorldError::BadOption(cause));
        }
        for &dimension in Dimension::ALL {
            // A dimension of a kind that we cannot make must not keep the others from opening.
            if !worldgen.dimensions.contains_key(&dimension) {
                alone.clone().dimension(dimension).build()?;
            }
        }
        Ok(worldgen.dimensions.keys().copied().collect())
    }
}
