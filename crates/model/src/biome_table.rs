//! The climate, shape and surface of each biome, for the games whose blocks we make.

use std::borrow::Cow;

use crate::{
    Biome, Block, Collision, Era, Game, MobSpawn, SurfaceKind, UnknownName, Versions, later_biomes, later_mobs, mobs,
    same_name,
};

/// The properties of one biome.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BiomeDef {
    /// The biome's name.
    pub name: Cow<'static, str>,
    /// The biome's RGB colour on a map.
    pub colour: [u8; 3],
    /// The base height of the terrain: -1 in an ocean, 0.1 on plains.
    pub depth: f32,
    /// The height variation of the terrain: 0.3 on plains, 1.5 in extreme hills.
    pub scale: f32,
    /// The biome's temperature. Water freezes and snow lies at 0.15 and below.
    pub temperature: f32,
    /// The biome's rainfall, 0 to 1.
    pub downfall: f32,
    /// The block at the surface.
    pub top: Block,
    /// The block that fills the layers under the surface block.
    pub filler: Block,
    /// How the surface varies. Only Java 1.7 and later heed it.
    pub surface: SurfaceKind,
    /// The biome's mob spawn lists.
    pub mobs: Vec<MobSpawn>,
}

/// The biomes of one world: the game's, and those that mods add.
///
/// Every id has an entry. Of a biome that the game lacks, only the name and the colour mean anything.
#[derive(Clone, Debug, PartialEq)]
pub struct BiomeTable {
    defs: Box<[BiomeDef; 256]>,
}

/// Depth, scale, temperature and downfall.
type Numbers = [f32; 4];

const ORDINARY: Numbers = [0.1, 0.3, 0.5, 0.5];

const JAVA_1_6: &[(Biome, Numbers)] = &[
    (Biome::OCEAN, [-1.0, 0.4, 0.5, 0.5]),
    (Biome::PLAINS, [0.1, 0.3, 0.8, 0.4]),
    (Biome::DESERT, [0.1, 0.2, 2.0, 0.0]),
    (Biome::WINDSWEPT_HILLS, [0.3, 1.5, 0.2, 0.3]),
    (Biome::FOREST, [0.1, 0.3, 0.7, 0.8]),
    (Biome::TAIGA, [0.1, 0.4, 0.05, 0.8]),
    (Biome::SWAMP, [-0.2, 0.1, 0.8, 0.9]),
    (Biome::RIVER, [-0.5, 0.0, 0.5, 0.5]),
    (Biome::NETHER_WASTES, [0.1, 0.3, 2.0, 0.0]),
    (Biome::FROZEN_OCEAN, [-1.0, 0.5, 0.0, 0.5]),
    (Biome::FROZEN_RIVER, [-0.5, 0.0, 0.0, 0.5]),
    (Biome::SNOWY_PLAINS, [0.1, 0.3, 0.0, 0.5]),
    (Biome::SNOWY_MOUNTAINS, [0.3, 1.3, 0.0, 0.5]),
    (Biome::MUSHROOM_FIELDS, [0.2, 1.0, 0.9, 1.0]),
    (Biome::MUSHROOM_FIELD_SHORE, [-1.0, 0.1, 0.9, 1.0]),
    (Biome::BEACH, [0.0, 0.1, 0.8, 0.4]),
    (Biome::DESERT_HILLS, [0.3, 0.8, 2.0, 0.0]),
    (Biome::WOODED_HILLS, [0.3, 0.7, 0.7, 0.8]),
    (Biome::TAIGA_HILLS, [0.3, 0.8, 0.05, 0.8]),
    (Biome::MOUNTAIN_EDGE, [0.2, 0.8, 0.2, 0.3]),
    (Biome::JUNGLE, [0.2, 0.4, 1.2, 0.9]),
    (Biome::JUNGLE_HILLS, [1.8, 0.5, 1.2, 0.9]),
];

const LOWER_HILLS: &[(Biome, Numbers)] = &[
    (Biome::WINDSWEPT_HILLS, [0.2, 1.3, 0.2, 0.3]),
    (Biome::SNOWY_MOUNTAINS, [0.2, 1.2, 0.0, 0.5]),
    (Biome::DESERT_HILLS, [0.2, 0.7, 2.0, 0.0]),
    (Biome::WOODED_HILLS, [0.2, 0.6, 0.7, 0.8]),
    (Biome::TAIGA_HILLS, [0.2, 0.7, 0.05, 0.8]),
    (Biome::JUNGLE_HILLS, [1.8, 0.2, 1.2, 0.9]),
];

const JAVA_1_0: &[(Biome, Numbers)] = &[
    (Biome::WINDSWEPT_HILLS, [0.2, 1.8, 0.2, 0.3]),
    (Biome::TAIGA, [0.1, 0.4, 0.3, 0.8]),
    (Biome::SNOWY_MOUNTAINS, [0.2, 1.8, 0.0, 0.5]),
];

const BETA_1_8: &[(Biome, Numbers)] = &[(Biome::OCEAN, [-1.0, 0.5, 0.5, 0.5]), JAVA_1_0[0], JAVA_1_0[1]];

/// Where each release differs from Java 1.6.
///
/// Estimates, since no save has them: forests and swamps in Beta 1.8 and 1.0; extreme hills in 1.0; swamps in 1.1;
/// mushroom islands before 1.2; and ice mountains before 1.4.
const DIFFERENCES: Versions<&[(Biome, Numbers)]> = Versions::new(
    &[
        (Game::beta(1, 5, 0), &[]),
        (Game::beta(1, 8, 0), BETA_1_8),
        (Game::java(1, 0, 0), JAVA_1_0),
        (Game::java(1, 1, 0), LOWER_HILLS),
        (Game::java(1, 3, 0), &[]),
        (Game::java(1, 7, 0), later_biomes::JAVA_1_7),
        (Game::console(12), &[]),
        (Game::console(31), later_biomes::JAVA_1_7),
        (Game::console(69), later_biomes::AQUATIC),
    ],
    &[Game::beta(1, 8, 1), Game::java(1, 12, 2), Game::console(75)],
);

impl BiomeTable {
    /// The game's own biomes. After Java 1.12 only their names and colours are known, and they have no mobs.
    pub fn stock(game: Game) -> Self {
        let differences = DIFFERENCES.get(game);
        let def = |biome: Biome| {
            let listed = differences.and_then(|own| own.iter().chain(JAVA_1_6).find(|(listed, _)| *listed == biome));
            let [depth, scale, temperature, downfall] = listed.map_or(ORDINARY, |(_, numbers)| *numbers);
            let is_later = listed.is_some() && game.profile().era >= Era::Bountiful;
            let (top, filler) = match biome {
                Biome::DESERT | Biome::DESERT_HILLS | Biome::BEACH => (Block::SAND, Block::SAND),
                Biome::MUSHROOM_FIELDS | Biome::MUSHROOM_FIELD_SHORE => (Block::MYCELIUM, Block::DIRT),
                _ => later_biomes::soil(biome).filter(|_| is_later).unwrap_or((Block::GRASS, Block::DIRT)),
            };
            let name = biome.names().first().copied().unwrap_or_default().into();
            let surface = if is_later { later_biomes::surface(biome) } else { SurfaceKind::Plain };
            let old_mobs = || if biome <= Biome::JUNGLE_HILLS { mobs::stock(game, biome) } else { Vec::new() };
            let mobs = listed.and_then(|_| later_mobs::stock(game, biome)).unwrap_or_else(old_mobs);
            BiomeDef { name, colour: biome.colour(), depth, scale, temperature, downfall, top, filler, surface, mobs }
        };
        Self { defs: Box::new(std::array::from_fn(|id| def(Biome(id as u8)))) }
    }

    /// Whether a game whose blocks we make can have this biome in a world.
    pub fn is_in_game(game: Game, biome: Biome) -> bool {
        let is_listed = DIFFERENCES.get(game).is_some_and(|own| own.iter().any(|(listed, _)| *listed == biome));
        biome <= Biome::JUNGLE_HILLS || is_listed
    }

    /// The properties of a biome.
    #[inline]
    pub fn get(&self, biome: Biome) -> &BiomeDef {
        &self.defs[biome.index()]
    }

    /// The properties of a biome, to be changed. Naming an unused id makes it a biome.
    pub fn get_mut(&mut self, biome: Biome) -> &mut BiomeDef {
        &mut self.defs[biome.index()]
    }

    /// Adds a mod's biome, unless its id or its name is taken. The ids 54 to 126 and 190 to 254 are free in every game.
    pub fn add(&mut self, biome: Biome, def: BiomeDef) -> Result<&mut BiomeDef, Collision> {
        // Painted biome maps use 255 for "no change".
        let owner = |id: u8| if id == u8::MAX { "unpainted land" } else { &*self.get(Biome(id)).name };
        if !owner(biome.0).is_empty() {
            let free = (biome.0..=u8::MAX).chain(0..biome.0).find(|id| owner(*id).is_empty()).map(u16::from);
            return Err(Collision::Id { id: biome.0.into(), owner: owner(biome.0).to_owned(), free });
        }
        if let Ok(owner) = self.find(&def.name) {
            return Err(Collision::Name { name: def.name.into_owned(), owner: owner.0.into() });
        }
        *self.get_mut(biome) = def;
        Ok(self.get_mut(biome))
    }

    /// Every biome that has a name, by id.
    pub fn iter(&self) -> impl Iterator<Item = (Biome, &BiomeDef)> {
        (0..=u8::MAX).map(Biome).zip(self.defs.iter()).filter(|(_, def)| !def.name.is_empty())
    }

    /// The biome with this id, or that has had this name, in any letter case.
    pub fn find(&self, text: &str) -> Result<Biome, UnknownName> {
        let id = text.trim().parse().ok();
        let names = || {
            self.iter().flat_map(|(biome, def)| {
                std::iter::once(&*def.name).chain(biome.names().iter().copied()).map(move |name| (biome, name))
            })
        };
        names()
            .find(|(biome, name)| id == Some(biome.0) || same_name(name, text))
            .map(|(biome, _)| biome)
            .ok_or_else(|| UnknownName::new("biome", text, names().map(|(_, name)| name)))
    }
}
