//! The save that a world comes from, and what was found in it.

use crate::output::note;
use serde_json::{Value, json};
use worldloom_model::Game;
use worldloom_save::Save;

/// A save, and whether the chosen world makes the land near its spawn.
pub(crate) struct SourceSave {
    pub(crate) save: Save,
    pub(crate) has_seeds_land: bool,
    pub(crate) origin: String,
    pub(crate) notes: Vec<String>,
}

impl SourceSave {
    /// The save's name, release and age, as JSON.
    pub(crate) fn to_json(&self, game: Game) -> Value {
        let (save, level) = (&self.save, self.save.level());
        let saved_by = match &level.stated {
            Some(stated) if !stated.is_known => stated.name.clone(),
            // Where several releases write its tags, the one that was found or named stands for them.
            _ if save.recipe().is_none() && level.games.contains(&game) => game.to_string(),
            _ => save.saved_by().to_string(),
        };
        let notes = Some(&self.notes).filter(|notes| !notes.is_empty());
        json!({ "name": level.name, "saved_by": saved_by, "ticks": level.time, "notes": notes })
    }

    /// Says what was found in the save, beyond the options in use.
    pub(crate) fn announce(&self) {
        let level = self.save.level();
        note!("from the save {:?}: {}, spawn {}", level.name, self.origin, level.spawn);
        self.notes.iter().for_each(|note| note!("note: {note}"));
    }
}
