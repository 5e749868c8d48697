//! Carrying on from a `generate` that was interrupted.

use anyhow::Result;
use worldloom_save::{Outline, Recipe, Save};
use worldloom_world::{Export, World};

use super::write;
use crate::output::note;
use crate::session::WorldChoice;

/// What an interrupted `generate` has left to do.
pub(super) struct Interruption {
    pub(super) was_interrupted: bool,
    /// Whether a game has opened the save since, so that the land that is owed must be fitted to what it has added.
    pub(super) is_played: bool,
    /// The land that the interrupted run was to make.
    pub(super) owed: Vec<(World, Outline)>,
}

/// Finishes an interrupted save that no game has opened, unless this is a dry run, and tells what is left.
pub(super) fn settle(save: &Save, choice: &WorldChoice, has_area: bool, dry_run: bool) -> Result<Interruption> {
    let Some(recipe) = save.recipe().filter(|_| save.is_unfinished() || save.was_interrupted() && !has_area) else {
        return Ok(Interruption { was_interrupted: false, is_played: false, owed: Vec::new() });
    };
    let (owed, is_played) = (land_of(recipe, choice)?, !save.is_unfinished());
    note!("an interrupted `generate` {} finished", if dry_run { "would be" } else { "is being" });
    if !dry_run && !is_played {
        finish(save, &owed)?;
    }
    Ok(Interruption { was_interrupted: true, is_played, owed })
}

/// The world and the area of each dimension that the recipe asks for.
fn land_of(recipe: &Recipe, choice: &WorldChoice) -> Result<Vec<(World, Outline)>> {
    let outlines = recipe.areas.keys().filter_map(|dimension| Some((*dimension, recipe.outline(*dimension)?)));
    outlines.map(|(dimension, outline)| Ok((choice.builder.clone().dimension(dimension).build()?, outline))).collect()
}

/// Writes the regions of `land` that the folder lacks.
fn finish(save: &Save, land: &[(World, Outline)]) -> Result<()> {
    let Some(((world, area), others)) = land.split_first() else { return Ok(()) };
    let export =
        others.iter().try_fold(Export::new(world, *area)?, |export, (world, area)| export.and(world, *area))?;
    write(&export.like(save.level()), save.folder()).map(drop)
}
