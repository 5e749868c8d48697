//! Resolving the name of a kind or a biome in one world.

use worldloom_layers::{BiomeSet, Weather};
use worldloom_model::{
    Area, Biome, BlockTable, ChunkArea, Dimension, Era, Game, Height, Scale, UnknownName, same_name,
};
use worldloom_modern_features::State;
use worldloom_modern_terrain::Ore;
use worldloom_structures::placement::{Placement, kind_named, kind_names};
use worldloom_world::{World, WorldError};

use super::gateways::{self, OuterGateways};
use super::ores::Ore as BlockOre;
use super::{Locate, assembled, blocks, filter, veins};

/// Why something cannot be sought.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LocateError {
    /// No game has anything of that name.
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    /// The kind or biome is in another dimension of this world.
    #[error("the {asked} of {game} has no {kind}\nhint: add --dimension {dimension}")]
    Elsewhere {
        /// The game.
        game: Game,
        /// The modern name of the kind or biome.
        kind: String,
        /// The dimension that was searched.
        asked: Dimension,
        /// The dimension that has the kind or biome.
        dimension: Dimension,
    },
    /// A filter in brackets cannot be used.
    #[error("{problem}\nhint: {hint}")]
    Filter {
        /// What is wrong.
        problem: String,
        /// What to write instead.
        hint: String,
    },
    /// The search needs the game's jar.
    #[error(transparent)]
    Jar(#[from] WorldError),
    /// This world has no such kind or biome, or we cannot find it there.
    #[error("cannot locate {kind} in {game}: {cause}\nhint: this world has {}", known.join(", "))]
    Lacking {
        /// The game.
        game: Game,
        /// The modern name of the kind or biome.
        kind: String,
        /// The reason why it cannot be located.
        cause: &'static str,
        /// The names that can be sought instead.
        known: Vec<String>,
    },
}

#[derive(Clone)]
pub(super) enum Target {
    Placed(Placement),
    LaidOut(String),
    Assembled(String),
    Ravine,
    Vein(&'static str, Ore),
    Spawn,
    InBlocks(blocks::InBlocksKind),
    Gateway(OuterGateways),
    Biome(Biome),
    Ore(BlockOre),
}

/// The kinds that can be located in a world, a mod's among them. Its biomes can be too, and any block where we make them.
/// From 1.19.3 those that the jar describes are listed only if it is at hand.
pub fn kinds(world: &World) -> Vec<String> {
    let lacks_jar = |target: &&Target| matches!(target, Target::InBlocks(kind) if world.land().is_some() && kind.check_jar(world).is_err());
    Target::kinds(world).iter().filter(|target| !lacks_jar(target)).map(|target| target.name(world)).collect()
}

/// Whether a kind is found only by making blocks, which is slow.
pub fn needs_blocks(world: &World, kind: &str) -> bool {
    Target::find(world, kind).is_some_and(|target| target.needs_blocks())
}

/// The dimension in which to seek a kind if none is named: `world`'s own if that has it.
pub fn home_dimension(world: &World, text: &str) -> Result<Dimension, LocateError> {
    match Target::named(world, filter::split(text)?.0) {
        Ok(Target::Ore(ore)) if world.dimension() == Dimension::Overworld => Ok(ore.home()),
        Ok(_) => Ok(world.dimension()),
        Err(LocateError::Elsewhere { dimension, .. }) => Ok(dimension),
        Err(error) => Err(error),
    }
}

/// How many of each kind start in `area`, for the kinds that are found without making blocks.
pub fn census(world: &World, area: Area) -> Vec<(String, usize)> {
    let count = |target: Target| {
        let name = target.name(world);
        let count = Locate::of(world, vec![target]).variants(false).area(area).nearest().count();
        (name, count)
    };
    Target::kinds(world)
        .into_iter()
        .filter(|it| !it.needs_blocks() && !matches!(it, Target::Spawn))
        .map(count)
        .collect()
}

/// The biomes that a world can have, whatever its seed.
pub fn possible_biomes(world: &World) -> BiomeSet {
    let (options, dimension) = (world.options(), world.dimension());
    if let Some(land) = world.land().filter(|_| world.has_own_biomes()) {
        return land.biomes().collect();
    }
    let of_mods = world.biome_table().iter().map(|(biome, _)| biome).filter(|biome| biome.names().is_empty());
    let own = match (world.layers(), worldloom_climate::biomes(options.game, dimension)) {
        (Some(layers), _) => return layers.stack().biomes(),
        (None, Some(biomes)) if !options.has_one_biome(dimension) => BiomeSet::of(&biomes),
        _ if options.game.profile().era == Era::Beta && dimension == Dimension::Overworld => Weather::biomes(),
        _ => BiomeSet::of(&[world.biome_source().at(Scale::Quart, 0, 0, Height::Surface)]),
    };
    own | of_mods.collect()
}

impl Target {
    fn kinds(world: &World) -> Vec<Self> {
        let (laid_out, assembled) = (world.structures().kinds(), assembled::kinds(world));
        // Where we make the blocks, a structure that is not laid out has been left out by a preset or a mod.
        let placed = Placement::all(world.options(), world.dimension()).into_iter().filter(|placement| {
            if world.has_blocks() || assembled.is_some() {
                placement.kind() == "slime_chunk"
            } else {
                !laid_out.contains(&placement.kind())
            }
        });
        let spawn = (world.dimension() == Dimension::Overworld).then_some(Self::Spawn);
        let ravines = world.ravines(ChunkArea::default()).map(|_| Self::Ravine);
        let veins =
            veins::veined_land(world).into_iter().flat_map(|_| veins::KINDS.map(|(name, ore)| Self::Vein(name, ore)));
        let in_blocks = blocks::InBlocksKind::ALL.into_iter().filter(|kind| kind.occurs_in(world)).map(Self::InBlocks);
        let laid_out = laid_out.iter().map(|&kind| Self::LaidOut(kind.to_owned()));
        let laid_out = laid_out.chain(assembled.iter().flatten().cloned().map(Self::Assembled));
        let gateways = OuterGateways::of(world).map(Self::Gateway);
        laid_out
            .chain(placed.map(Self::Placed))
            .chain(gateways)
            .chain(ravines)
            .chain(veins)
            .chain(in_blocks)
            .chain(spawn)
            .collect()
    }

    fn needs_blocks(&self) -> bool {
        matches!(self, Self::InBlocks(_) | Self::Vein(..) | Self::Ore(_) | Self::Gateway(OuterGateways::Populated))
    }

    pub(super) fn name(&self, world: &World) -> String {
        match self {
            Self::Placed(placement) => placement.kind().to_owned(),
            Self::LaidOut(kind) | Self::Assembled(kind) => kind.clone(),
            Self::Spawn => "spawn".to_owned(),
            Self::Ravine => "ravine".to_owned(),
            Self::Vein(name, _) => (*name).to_owned(),
            Self::InBlocks(kind) => kind.name().to_owned(),
            Self::Gateway(_) => gateways::KIND.to_owned(),
            Self::Ore(ore) => ore.name.clone(),
            Self::Biome(biome) => world.biome_table().get(*biome).name.to_string(),
        }
    }

    pub(super) fn find(world: &World, name: &str) -> Option<Self> {
        let is_kind = || unplaced_kinds().any(|kind| same_name(kind, name)) || world.biome_table().find(name).is_ok();
        Self::find_kind(world, name).or_else(|| BlockOre::named(world, name).filter(|_| !is_kind()).map(Self::Ore))
    }

    fn find_kind(world: &World, name: &str) -> Option<Self> {
        let biome = || world.biome_table().find(name).ok().filter(|&biome| possible_biomes(world).contains(biome));
        Self::kinds(world).into_iter().find(|it| same_name(&it.name(world), name)).or_else(|| biome().map(Self::Biome))
    }

    pub(super) fn named(world: &World, text: &str) -> Result<Self, LocateError> {
        let structure = kind_named(text).map(|(name, _)| name);
        let text = if same_name(text, "amethyst_geode") { "geode" } else { text };
        // A mod's structure may be named with the older name of one of the game's.
        let found = Self::find(world, structure.unwrap_or(text)).or_else(|| Self::find(world, text));
        match &found {
            Some(Self::InBlocks(kind)) => kind.check_jar(world)?,
            Some(Self::Ore(_)) if world.land().is_some() => world.check_jar(ChunkArea::default())?,
            _ => {}
        }
        found.ok_or_else(|| refusal(world, text, structure))
    }
}

/// The kinds of any game that no placement gives.
fn unplaced_kinds<'a>() -> impl Iterator<Item = &'a str> {
    let in_blocks = blocks::InBlocksKind::ALL.map(blocks::InBlocksKind::name);
    in_blocks.into_iter().chain(["ravine", gateways::KIND]).chain(veins::KINDS.map(|it| it.0))
}

/// Whether any game has a block of this name.
fn is_block(text: &str) -> bool {
    text.parse::<u16>().is_err() && (BlockTable::newest().find(text).is_ok() || State::parse(text).is_some())
}

fn refusal(world: &World, text: &str, structure: Option<&'static str>) -> LocateError {
    let (options, asked) = (world.options(), world.dimension());
    let game = options.game;
    for dimension in Dimension::ALL.iter().copied().filter(|&dimension| dimension != asked) {
        let Ok(other) = world.to_builder().dimension(dimension).build() else { continue };
        if let Some(target) = Target::find(&other, structure.unwrap_or(text)) {
            return LocateError::Elsewhere { game, kind: target.name(&other), asked, dimension };
        }
    }
    let known = kinds(world);
    let lacking = |kind: &str, cause, known| LocateError::Lacking { game, kind: kind.to_owned(), cause, known };
    if let Ok(biome) = world.biome_table().find(text) {
        let possible = possible_biomes(world);
        let biomes = world.biome_table().iter().filter(|(biome, _)| possible.contains(*biome));
        let names = biomes.map(|(_, def)| def.name.to_string()).collect();
        return lacking(&world.biome_table().get(biome).name, "this world has no such biome", names);
    }
    match (structure, unplaced_kinds().find(|kind| same_name(kind, text))) {
        (Some(kind), _) if !options.structures => lacking(kind, "structures are switched off", known),
        (Some(kind), _) => lacking(kind, "this world has none, or their rule is not known", known),
        (_, Some(kind)) if kind.ends_with("_vein") => lacking(kind, "that takes the land of Java 1.18 or later", known),
        (_, Some(kind)) if !world.has_finished_chunks() => {
            lacking(kind, "that takes blocks, which we lack for this game", known)
        }
        (_, Some(kind)) => lacking(kind, "this world has none, or none that we can find", known),
        (None, None) if is_block(text) && world.has_finished_chunks() => {
            lacking(text, "this game has no such block", known)
        }
        (None, None) if is_block(text) => lacking(text, "that takes blocks, which we lack for this game", known),
        (None, None) => {
            let biomes = Biome::ALL.iter().flat_map(|biome| biome.names().iter().copied());
            let stock: Vec<&str> = kind_names().chain(unplaced_kinds()).chain(biomes).collect();
            let blocks = BlockOre::names(world);
            UnknownName::new(
                "kind or biome",
                text,
                known.iter().map(String::as_str).chain(stock).chain(blocks.iter().map(String::as_str)),
            )
            .into()
        }
    }
}
