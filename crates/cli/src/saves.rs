//! From a save to its world.

use std::path::Path;

use anyhow::{Result, bail};
use worldloom_model::{Game, WorldType};
use worldloom_save::{Recipe, Save};
use worldloom_survey::identify::{Identifier, Identity};

use crate::output::note;
use crate::session::{Session, WorldChoice, carry_seed};
use crate::source_save::SourceSave;

/// The preset that a game writes for a superflat world that has none of its own.
const DEFAULT_PRESET: &str = "2;7,2x3,2;1;village";

impl Session {
    /// Opens a save. From now on its spawn is the centre of an area that names none.
    pub(crate) fn open(&self, path: &Path) -> Result<Save> {
        let save = Save::open(path)?;
        self.stored_spawn.get_or_init(|| save.level().spawn);
        Ok(if self.flags.skip_damaged { save.skip_damaged() } else { save })
    }

    /// The world of `--save`. If the save states its release, that release is used.
    pub(crate) fn choose_as_stated(&self, save: Save) -> Result<WorldChoice> {
        self.refuse_contradictions(&save)?;
        self.identify(&save, self.identifier(&save)?.game(self.flags.game))
    }

    /// The world that best gives a save's land, as the flags change it.
    pub(crate) fn choose_by_fit(&self, save: Save, game: Option<Game>) -> Result<WorldChoice> {
        self.identify(&save, self.identifier(&save)?.game(game).for_comparing())
    }

    fn identifier<'a>(&self, save: &'a Save) -> Result<Identifier<'a>> {
        Ok(Identifier::with_mods(save, self.base.clone())?.platform(self.flags.platform))
    }

    fn identify(&self, save: &Save, identifier: Identifier) -> Result<WorldChoice> {
        let mut choice = self.change(identifier.recorded().clone(), Some(save.level().options.seed))?;
        let stored = save.level().spawn;
        let mut options = choice.builder.chosen_options().clone();
        match save.recipe() {
            // The player may start elsewhere than the world's spawn, so naming that place changes nothing.
            Some(recipe) if options.spawn == Some((stored.x, stored.z)) => options.spawn = recipe.options.spawn,
            _ => {}
        }
        let Identity { builder, has_seeds_land, origin, notes, .. } =
            identifier.instead(choice.builder.options(options)).identify()?;
        (choice.builder, choice.source) =
            (builder, Some(SourceSave { save: save.clone(), has_seeds_land, origin, notes }));
        Ok(choice)
    }

    /// Fails if a flag other than `--game` says something else than the save.
    pub(crate) fn refuse_contradictions(&self, save: &Save) -> Result<()> {
        let recorded = self.identifier(save)?.recorded().clone();
        let asked = self.change(recorded.clone(), Some(save.level().options.seed))?.builder.recipe();
        if let Some((flag, has)) = contradiction(save, &recorded.recipe(), &asked) {
            bail!("{flag} contradicts the save {}, which has {has}\nhint: leave it out", save.folder().display());
        }
        Ok(())
    }
}

/// The first flag that turns `own` into `asked` against what the save shows, and what the save has.
fn contradiction(save: &Save, own: &Recipe, asked: &Recipe) -> Option<(&'static str, String)> {
    let (a, b, stored) = (&own.options, &asked.options, save.level().spawn);
    let (is_ours, is_console) = (save.recipe().is_some(), a.game.profile().is_finite);
    let preset = |recipe: &Recipe| recipe.options.preset.as_deref().unwrap_or(DEFAULT_PRESET).trim().to_owned();
    let changes_seed = (carry_seed(a.seed, a.game, b.game) ^ b.seed) & b.game.seed_mask() != 0;
    let moves_spawn = b.spawn != a.spawn && b.spawn != Some((stored.x, stored.z));
    let checks = [
        (changes_seed, "--seed", format!("seed {}", a.seed)),
        (a.world_type != b.world_type, "the world type", format!("type {}", a.world_type)),
        (a.world_type == WorldType::Flat && preset(own) != preset(asked), "--preset", format!("'{}'", preset(own))),
        (a.customized() != b.customized(), "--preset", "other customized settings".to_owned()),
        (a.biome != b.biome, "--biome", format!("the biome {}", a.biome)),
        (a.structures != b.structures, "--no-structures", "structures".to_owned()),
        (moves_spawn, "--spawn", format!("its spawn at ({}, {})", stored.x, stored.z)),
        ((is_ours || is_console) && a.bonus_chest != b.bonus_chest, "--bonus-chest", "none".to_owned()),
        (is_ours && b.made_by_server && !a.made_by_server, "--server", "a client's spawn area".to_owned()),
        (is_console && a.size != b.size, "--size", format!("size {}", a.size)),
        (is_console && a.biome_scale != b.biome_scale, "--biome-scale", format!("{} biomes", a.biome_scale)),
        (is_console && a.floating_islands != b.floating_islands, "--floating-islands", "none".to_owned()),
        (is_console && save.platform().is_some_and(|it| it != b.platform), "--platform", format!("{}", a.platform)),
        (is_ours && is_console && a.ocean_margin != b.ocean_margin, "--ocean-margin", a.ocean_margin.to_string()),
        (
            is_ours && (own.inputs != asked.inputs || own.packs != asked.packs),
            "a picture or a pack",
            "a record of its own".to_owned(),
        ),
    ];
    checks.into_iter().find(|(contradicts, ..)| *contradicts).map(|(_, flag, has)| (flag, has))
}

/// Says what `--skip-damaged` has passed over.
pub(crate) fn report_skipped(save: &Save) {
    const SHOWN: usize = 20;
    let skipped = save.skipped();
    skipped.iter().take(SHOWN).for_each(|damage| note!("skipped: {damage}"));
    if skipped.len() > SHOWN {
        note!("skipped: {} more", skipped.len() - SHOWN);
    }
}
