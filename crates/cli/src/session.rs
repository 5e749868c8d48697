//! From flags to worlds.

use std::sync::OnceLock;

use anyhow::{Result, bail};
use worldloom_model::{BlockPos, Dimension, Edition, Game, Height, SeedReading, TypedSeed, WorldOptions, WorldType};
use worldloom_world::{DataPack, Land, Pack, World, WorldBuilder, WorldError};

use crate::flags::{Dimensions, Flags};
use crate::output::note;
use crate::pictures;
use crate::source_save::SourceSave;

/// The flags and the defaults that a command works from.
pub(crate) struct Session {
    pub(crate) flags: Flags,
    /// The caller's defaults and mods.
    pub(crate) base: WorldBuilder,
    /// The spawn of the save that has been opened.
    pub(crate) stored_spawn: OnceLock<BlockPos>,
}

/// The world that the flags choose, in no dimension yet.
pub(crate) struct WorldChoice {
    pub(crate) builder: WorldBuilder,
    /// How `--seed` was read, if it was given.
    pub(crate) reading: Option<SeedReading>,
    /// The save that the world comes from, if any.
    pub(crate) source: Option<SourceSave>,
    /// Whether neither `--game` nor a save has named the game.
    game_by_default: bool,
    /// Whether neither `--platform` nor a save has named the console.
    platform_by_default: bool,
}

impl Session {
    pub(crate) fn new(flags: Flags, base: WorldBuilder) -> Self {
        Self { flags, base, stored_spawn: OnceLock::new() }
    }

    /// The one world that most commands work on. It is announced on stderr.
    pub(crate) fn world(&self) -> Result<World> {
        self.world_of(&self.choose(None)?)
    }

    /// The dimension of `choice` that `--dimension` names. It is announced on stderr.
    pub(crate) fn world_of(&self, choice: &WorldChoice) -> Result<World> {
        let world = choice.builder.clone().dimension(self.dimension()?).build()?;
        choice.announce(std::slice::from_ref(&world));
        world.check_biome_height(self.y())?;
        Ok(world)
    }

    /// The one dimension that `--dimension` names.
    pub(crate) fn dimension(&self) -> Result<Dimension> {
        match &self.flags.dimension {
            None => Ok(Dimension::Overworld),
            Some(Dimensions::Listed(listed)) if listed.len() == 1 => Ok(listed[0]),
            Some(_) => bail!("this command takes one dimension\nhint: choose from overworld, nether, end"),
        }
    }

    /// The height at which biomes are read.
    pub(crate) fn y(&self) -> Height {
        self.flags.y.unwrap_or_default()
    }

    /// The world of the flags and of `--save`. With neither a seed nor a save it takes `fallback_seed`, or refuses.
    pub(crate) fn choose(&self, fallback_seed: Option<i64>) -> Result<WorldChoice> {
        match &self.flags.save {
            Some(path) => self.choose_as_stated(self.open(path)?),
            None => self.change(self.base.clone(), fallback_seed),
        }
    }

    /// `builder` as the flags change it.
    pub(crate) fn change(&self, builder: WorldBuilder, fallback_seed: Option<i64>) -> Result<WorldChoice> {
        let mut options = builder.chosen_options().clone();
        let first_game = options.game;
        self.flags.apply(&mut options);
        let typed = self.flags.seed.as_ref().and_then(|text| TypedSeed::read(text, options.game));
        let checked = typed.map(|typed| options.game.check_seed(typed.seed)).transpose()?;
        let Some(seed) = checked.or(fallback_seed.map(|seed| carry_seed(seed, first_game, options.game))) else {
            bail!("no seed was given\nhint: add --seed with a number or any text, or --save with a world's folder");
        };
        options.seed = seed;
        let mut builder = builder.options(options);
        // A pack that the save already holds is not applied twice.
        let held = builder.packs().to_vec();
        for pack in self.flags.packs.iter().map(Pack::read).collect::<Result<Vec<_>, _>>()? {
            if held.iter().all(|held| held.text() != pack.text()) {
                builder = builder.pack(pack);
            }
        }
        for pack in self.flags.data_packs.iter().map(DataPack::read).collect::<Result<Vec<_>, _>>()? {
            builder = builder.data_pack(pack);
        }
        builder = self.flags.jar.iter().fold(builder, WorldBuilder::jar);
        Ok(WorldChoice {
            builder: pictures::add(&self.flags, builder)?,
            reading: typed.map(|typed| typed.reading),
            source: None,
            game_by_default: self.flags.game.is_none() && self.flags.save.is_none(),
            platform_by_default: self.flags.platform.is_none() && self.flags.save.is_none(),
        })
    }
}

impl WorldChoice {
    /// A world for each of `dimensions`.
    pub(crate) fn worlds(&self, dimensions: &Dimensions) -> Result<Vec<World>, WorldError> {
        let build = |dimension: &Dimension| self.builder.clone().dimension(*dimension).build();
        match dimensions {
            Dimensions::Listed(listed) => listed.iter().map(build).collect(),
            Dimensions::All => {
                let worlds = Dimension::ALL.iter().map(build).enumerate();
                let exists =
                    |(at, world): &(_, Result<_, _>)| *at == 0 || !matches!(world, Err(WorldError::Lacks { .. }));
                worlds.filter(exists).map(|(_, world)| world).collect()
            }
        }
    }

    /// What to add to the opening line where a default may not be the player's console.
    fn console_advice(&self, game: Game) -> &'static str {
        match game {
            _ if self.source.is_some() => "",
            Game::CONSOLE if self.game_by_default => {
                " (the old console generator; worlds from December 2015 need --game console-tu31, console-tu54 or \
                 console-late, and --platform: `worldloom games` has the years)"
            }
            _ if self.platform_by_default && game.since(Game::console(31)) => {
                " (the Wii U's, whose hills and caves differ: name your console, as in --platform xbox360)"
            }
            _ => "",
        }
    }

    /// Prints the line that names the game, the options and the seed, and any note on how the seed was read.
    pub(crate) fn announce(&self, worlds: &[World]) {
        let Some(options) = worlds.first().map(World::options) else { return };
        let dimensions: Vec<_> = worlds.iter().map(|world| world.dimension().name()).collect();
        let from_text = matches!(self.reading, Some(SeedReading::Text | SeedReading::NumberLikeText));
        let source = if from_text { " (from text)" } else { "" };
        let packs = self.builder.packs().iter().map(|pack| format!(", pack {}", pack.name()));
        let data_packs = self.builder.data_packs().iter().map(|pack| format!(", data pack {}", pack.name()));
        let packs: String = packs.chain(data_packs).collect();
        let server = if options.made_by_server && self.builder.server_differs() { ", server" } else { "" };
        let advice = self.console_advice(options.game);
        note!(
            "{}{server}{packs}, {}, seed {}{source}{advice}",
            describe(options),
            dimensions.join(" + "),
            options.seed
        );
        self.source.iter().for_each(SourceSave::announce);
        if options.game.edition() == Edition::Bedrock && worlds.iter().any(|it| it.dimension() == Dimension::End) {
            note!("note: Bedrock itself stores only the_end; the outer biomes are labels for the islands' height");
        }
        if let Some(file) = worlds[0].unread_structure_file() {
            note!(
                "note: {file} changes structures, which Worldloom does not follow without the game's jar; it gives the game's own, as estimates"
            );
        }
        if let Some(warning) = self.reading.and_then(SeedReading::note) {
            note!("note: {warning}");
        }
    }
}

/// Says so if the land that a command is about to give is an estimate.
pub(crate) fn note_estimated_land(world: &World) {
    if let Some(reason) = world.land().and_then(Land::estimate_reason) {
        note!("note: an estimate: {reason}");
    }
}

/// Says so if the finished chunks that a command is about to give lack what the jar's templates would build.
pub(crate) fn note_missing_templates(world: &World) {
    if let [first, others @ ..] = &world.missing_templates()[..] {
        note!(
            "note: the jar lacks the template {first} and {} more, so fossils and the like are left out",
            others.len()
        );
    }
}

/// The seed that a world of the game `from` has once `to` opens it. Bedrock 1.18 gave the old 32 bits their sign.
pub(crate) fn carry_seed(seed: i64, from: Game, to: Game) -> i64 {
    let is_upgrade = from.seed_mask() != to.seed_mask() && to.since(from);
    if is_upgrade { i64::from(seed as i32) } else { to.narrow_seed(seed) }
}

/// The game, and the options that mean something in it.
pub(crate) fn describe(options: &WorldOptions) -> String {
    let console = options.game.profile().is_finite;
    let parts = [
        Some(options.game.to_string()),
        options.game.is_experimental().then(|| "experimental".to_owned()),
        Some(format!("type {}", options.world_type)),
        (options.world_type == WorldType::SingleBiome).then(|| format!("biome {}", options.biome)),
        console.then(|| format!("size {}, platform {}", options.size, options.platform)),
        (console && options.biome_scale != Default::default()).then(|| format!("{} biomes", options.biome_scale)),
        (console && options.floating_islands).then(|| "floating islands".to_owned()),
        (!options.structures).then(|| "no structures".to_owned()),
        options.bonus_chest.then(|| "bonus chest".to_owned()),
        options.spawn.map(|(x, z)| format!("spawn ({x}, {z})")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
