//! From a save to its own world, or to a refusal.
//!
//! ```no_run
//! use worldloom_save::Save;
//! use worldloom_survey::identify::Identifier;
//!
//! let save = Save::open("saves/World")?;
//! let world = Identifier::new(&save)?.identify()?.builder.build()?;
//! println!("{}, seed {}", world.options().game, world.options().seed);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::BTreeSet;
use std::path::PathBuf;

use worldloom_model::{ChunkArea, Dimension, Edition, Game, Platform, StructureRecord};
use worldloom_save::{Save, SaveError};
use worldloom_structures::placement::Placement;
use worldloom_world::{DataPack, World, WorldBuilder, WorldError};

use crate::verify::{Fit, VerifyError, have_same_land};

/// How many of a save's recorded structures are looked for.
const MOST_RECORDS: usize = 256;

/// Why a save's world cannot be given.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum IdentifyError {
    /// The save cannot be read, or has a generator that Worldloom does not model.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// Its options make no world.
    #[error(transparent)]
    World(#[from] WorldError),
    /// It has a data pack that changes generation and cannot be run.
    #[error(
        "{} is unsupported: its data packs cannot be run: {cause}\n\
         hint: in place of the save, `--seed {seed}` with `--game` gives the stock world of its seed, which may differ",
        path.display()
    )]
    DataPacks {
        /// The save.
        path: PathBuf,
        /// The file and the key at fault, and the fault.
        cause: String,
        /// The save's seed.
        seed: i64,
    },
    /// It names a release that is not in our tables.
    #[error(
        "{} is unsupported: it was last saved by {}, a release that Worldloom does not know\n\
         hint: --game {nearest} gives the nearest that it knows, whose world may differ",
        path.display(), release.escape_debug()
    )]
    UnknownRelease {
        /// The save.
        path: PathBuf,
        /// The game's name for the release.
        release: String,
        /// The nearest release that we know.
        nearest: Game,
    },
    /// Releases with different worlds write its tags, and it has nothing else to tell them apart by.
    #[error(
        "{} does not tell its release: those that write its tags make different worlds\nhint: choose {}",
        path.display(), choices(games)
    )]
    Ambiguous {
        /// The save.
        path: PathBuf,
        /// The releases.
        games: Vec<Game>,
    },
    /// It states no release, and none gives its land from its seed.
    #[error(
        "{} holds land that its seed does not give in any release that we know; a mod or an editor may have made it\n\
         hint: for the seed's own world, choose {}",
        path.display(), choices(games)
    )]
    ForeignLand {
        /// The save.
        path: PathBuf,
        /// The releases that write its tags.
        games: Vec<Game>,
    },
}

fn choices(games: &[Game]) -> String {
    games.iter().map(|game| format!("--game {game}")).collect::<Vec<_>>().join(" or ")
}

/// A save's world.
#[derive(Clone)]
#[non_exhaustive]
pub struct Identity {
    /// The choices that make it.
    pub builder: WorldBuilder,
    /// False if the save has land near its spawn that this world does not give.
    pub has_seeds_land: bool,
    /// How its release is known, such as "last saved by java-1.20.1".
    pub origin: String,
    /// What a user should be told beside it.
    pub notes: Vec<String>,
}

/// Tells which world a save holds. The command line, the page and Python all ask here.
#[derive(Clone)]
#[must_use]
pub struct Identifier<'a> {
    save: &'a Save,
    builder: WorldBuilder,
    game: Option<Game>,
    platform: Option<Platform>,
    compares: bool,
}

impl<'a> Identifier<'a> {
    /// Refuses a save whose generator Worldloom does not model.
    pub fn new(save: &'a Save) -> Result<Self, IdentifyError> {
        Self::with_mods(save, World::builder())
    }

    /// The same, for worlds with the mods of `base`.
    pub fn with_mods(save: &'a Save, base: WorldBuilder) -> Result<Self, IdentifyError> {
        let builder = match save.recipe() {
            Some(recipe) if save.level().is_paletted() => with_data_packs(save, base.follow(recipe)?)?,
            Some(recipe) => base.follow(recipe)?,
            None => with_data_packs(save, base.options(save.level().options.clone()).accept_stored())?,
        };
        Ok(Self { save, builder, game: None, platform: None, compares: false })
    }

    /// All that the save records, before its land is looked at.
    pub fn recorded(&self) -> &WorldBuilder {
        &self.builder
    }

    /// Goes on from a changed copy of what is [`recorded`](Self::recorded), such as one with a pack or another seed.
    pub fn instead(self, builder: WorldBuilder) -> Self {
        Self { builder, ..self }
    }

    /// Names the release, which is then not questioned.
    pub fn game(self, game: Option<Game>) -> Self {
        Self { game, ..self }
    }

    /// Names the console, which is then not questioned.
    pub fn platform(self, platform: Option<Platform>) -> Self {
        Self { platform, ..self }
    }

    /// For a caller that goes on to compare the land: an older generator that made it wins over a stated release, and
    /// land that fits none is no reason to refuse.
    pub fn for_comparing(self) -> Self {
        Self { compares: true, ..self }
    }

    /// The save's world.
    pub fn identify(self) -> Result<Identity, IdentifyError> {
        let (save, level) = (self.save, self.save.level());
        let (path, games) = (save.folder().to_owned(), level.games.clone());
        let mut given = self.game.or(save.recipe().map(|recipe| recipe.options.game));
        if let Some(stated) = level.stated.as_ref().filter(|stated| !stated.is_known && given.is_none()) {
            return Err(IdentifyError::UnknownRelease { path, release: stated.name.clone(), nearest: games[0] });
        }
        if level.stated.is_some() && games.len() == 1 && !self.compares {
            given = given.or(Some(games[0]));
        }
        let mut fit = self.fit(given)?;
        let mut evidence = if fit.has_land && fit.has_seeds_land { "its tags and its land" } else { "its tags" };
        if given.is_none() && !fit.has_land && games.len() > 1 {
            let game = self.by_structures().ok_or(IdentifyError::Ambiguous { path, games })?;
            (fit, evidence) = (self.fit(Some(game))?, "its tags and its structures");
        } else if given.is_none() && !fit.has_seeds_land && !self.compares {
            return Err(IdentifyError::ForeignLand { path, games });
        }
        let origin = self.origin(fit.builder.chosen_options().game, evidence);
        Ok(Identity { origin, notes: self.notes(&fit), builder: fit.builder, has_seeds_land: fit.has_seeds_land })
    }

    fn fit(&self, game: Option<Game>) -> Result<Fit, IdentifyError> {
        let builder = self.platform.into_iter().fold(self.builder.clone(), WorldBuilder::platform);
        Fit::find(self.save, &builder, game, self.platform).map_err(|error| match error {
            VerifyError::Save(error) => error.into(),
            VerifyError::World(error) => error.into(),
        })
    }

    /// The release that has recorded starts that the others lack, if no other has any that it lacks.
    fn by_structures(&self) -> Option<Game> {
        let mut records = self.save.structures().ok()?;
        records.truncate(MOST_RECORDS);
        let starts_of = |game: &Game| {
            let world = self.builder.clone().game(*game).dimension(Dimension::Overworld).build().ok()?;
            Some((0..records.len()).filter(|at| has_start(&world, &records[*at])).collect::<BTreeSet<_>>())
        };
        let games = &self.save.level().games;
        let starts: Vec<_> = games.iter().map(starts_of).collect::<Option<_>>()?;
        let mut complete = (0..games.len()).filter(|at| starts.iter().all(|other| other.is_subset(&starts[*at])));
        let first = complete.next()?;
        complete.next().is_none().then_some(games[first])
    }

    fn origin(&self, game: Game, evidence: &str) -> String {
        let (level, saved_by) = (self.save.level(), self.save.saved_by());
        match &level.stated {
            _ if self.save.recipe().is_some() => "made by Worldloom".to_owned(),
            Some(stated) if !stated.is_known => format!("last saved by {}", stated.name.escape_debug()),
            Some(_) if saved_by.edition() != Edition::Console => format!("last saved by {saved_by}"),
            _ if level.games.contains(&game) && self.game.is_none() => format!("{game} by {evidence}"),
            _ => format!("{} by its tags", level.games.iter().map(Game::to_string).collect::<Vec<_>>().join(" or ")),
        }
    }

    fn notes(&self, fit: &Fit) -> Vec<String> {
        let (level, options) = (self.save.level(), fit.builder.chosen_options());
        let mut notes = level.caveats.clone();
        if !fit.has_seeds_land && !self.compares {
            notes.push("the land near its spawn differs: an older release, a mod or an editor made it".to_owned());
        }
        // Land tells the console only where we make its blocks, and no other console makes the same.
        let has_twin =
            |other: &Platform| *other != options.platform && have_same_land(options, [*other, options.platform]);
        let is_compared = || fit.tells_platform && fit.builder.build().is_ok_and(|world| world.has_blocks());
        let is_told_by_land = || !level.platforms.iter().any(has_twin) && is_compared();
        let is_told = || self.platform.or(self.save.platform()).is_some() || is_told_by_land();
        if options.game.edition() == Edition::Console && !level.platforms.is_empty() && !is_told() {
            notes
                .push(format!("it does not tell its console, so {} is assumed; --platform names it", options.platform));
        }
        notes
    }
}

/// `builder` with the save's own data packs. Refuses a save whose generator, with those, is not one that we model.
fn with_data_packs(save: &Save, builder: WorldBuilder) -> Result<WorldBuilder, IdentifyError> {
    let refusal = |cause: WorldError| IdentifyError::DataPacks {
        path: save.folder().to_owned(),
        cause: cause.to_string().lines().take(1).collect(),
        seed: save.level().options.seed,
    };
    let packs = DataPack::of_save(save).map_err(|cause| refusal(cause.into()))?;
    let defined = match builder.dimensions_defined_by(&packs) {
        // The game runs no packs, so the check names them.
        Err(WorldError::Lacks { .. }) => return Ok(save.check_generator().map(|()| builder)?),
        defined => defined.map_err(refusal)?,
    };
    save.check_generator_with(&packs.iter().map(DataPack::name).collect::<Vec<_>>(), &defined)?;
    Ok(packs.into_iter().fold(builder, WorldBuilder::data_pack))
}

/// Whether a structure starts in the recorded chunk.
fn has_start(world: &World, record: &StructureRecord) -> bool {
    let kinds: &[&str] = match &*record.id {
        "Village" => &["village"],
        "Stronghold" => &["stronghold"],
        "Mineshaft" => &["mineshaft"],
        "Temple" => &["desert_pyramid", "jungle_pyramid", "swamp_hut"],
        _ => &[],
    };
    let (options, chunk) = (world.options(), ChunkArea::single(record.chunk));
    let mut placements = kinds.iter().filter_map(|kind| Placement::of(options, Dimension::Overworld, kind));
    world.border().chunks().contains(record.chunk)
        && placements.any(|placement| !placement.starts(options.seed, world.biome_source(), chunk).is_empty())
}
