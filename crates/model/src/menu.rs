//! Which options each release offers for a new world.

use std::ops::RangeInclusive;

use crate::{Biome, BiomeScale, Game, Platform, Versions, WorldOptions, WorldSize, WorldType};

/// An option that the chosen game does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{game} has no {what}\nhint: {hint}")]
#[non_exhaustive]
pub struct LackingOption {
    /// The game.
    pub game: Game,
    /// What was asked for.
    pub what: String,
    /// What to do instead.
    pub hint: &'static str,
}

/// The choices of one release.
#[derive(Clone, Copy)]
struct Menu {
    flat: bool,
    large_biomes: bool,
    /// False too where amplified land moves the biomes and we lack that land.
    amplified: bool,
    single_biome: bool,
    customized: bool,
    biome_scale: bool,
    floating_islands: bool,
    seeds: SeedWidth,
}

/// How many bits a seed has, and how the generator fills up the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SeedWidth {
    Full,
    /// 32 bits, extended by their sign.
    Signed,
    /// 32 bits, extended by zeros. The seed box shows them with a sign, and a save stores them without.
    Unsigned,
}

const BARE: Menu = Menu {
    flat: false,
    large_biomes: false,
    amplified: false,
    single_biome: false,
    customized: false,
    biome_scale: false,
    floating_islands: false,
    seeds: SeedWidth::Full,
};
const FLAT: Menu = Menu { flat: true, ..BARE };
const JAVA_1_3: Menu = Menu { large_biomes: true, ..FLAT };

const MENUS: Versions<Menu> = Versions::new(
    &[
        (Game::beta(0, 0, 0), BARE),
        (Game::java(0, 0, 0), BARE),
        (Game::java(1, 1, 0), FLAT),
        (Game::java(1, 3, 0), JAVA_1_3),
        (Game::java(1, 7, 0), Menu { amplified: true, ..JAVA_1_3 }),
        (Game::java(1, 8, 0), Menu { amplified: true, customized: true, ..JAVA_1_3 }),
        (Game::java(1, 13, 0), Menu { amplified: true, single_biome: true, ..JAVA_1_3 }),
        (Game::java(26, 4, 0), Menu { single_biome: true, ..JAVA_1_3 }),
        (Game::console(0), Menu { floating_islands: true, ..JAVA_1_3 }),
        (Game::console(31), Menu { biome_scale: true, ..FLAT }),
        (Game::bedrock(0, 0, 0), Menu { seeds: SeedWidth::Unsigned, ..FLAT }),
        (Game::bedrock(1, 18, 0), Menu { seeds: SeedWidth::Signed, ..FLAT }),
        (Game::bedrock(1, 18, 30), FLAT),
    ],
    &[Game::beta(1, 8, 1), Game::java(26, 4, 0), Game::console(75), Game::bedrock(26, 60, 0)],
);

impl Game {
    fn menu(self) -> Menu {
        *MENUS.of(self)
    }

    /// Whether this release has the world type "Customized".
    pub fn has_customized_worlds(self) -> bool {
        self.menu().customized
    }

    /// The numbers that are seeds in this release. Bedrock before 1.18.30 has 32 bits; before 1.18 it gives the same
    /// world whether they are written with a sign or without.
    pub fn seeds(self) -> RangeInclusive<i64> {
        match self.menu().seeds {
            SeedWidth::Full => i64::MIN..=i64::MAX,
            SeedWidth::Signed => i32::MIN.into()..=i32::MAX.into(),
            SeedWidth::Unsigned => i32::MIN.into()..=u32::MAX.into(),
        }
    }

    /// The seed that this release makes of a stored number: its low 32 bits, if it is not one of the
    /// [`seeds`](Self::seeds).
    pub fn narrow_seed(self, seed: i64) -> i64 {
        if self.seeds().contains(&seed) { seed } else { i64::from(seed as i32) }
    }

    /// The bits of a seed that reach the biome layers and zooms. Bedrock before 1.18 clears the upper 32.
    pub fn seed_mask(self) -> i64 {
        if self.menu().seeds == SeedWidth::Unsigned { u32::MAX.into() } else { !0 }
    }

    /// Refuses a seed that no world of this release can have.
    pub fn check_seed(self, seed: i64) -> Result<i64, LackingOption> {
        if self.narrow_seed(seed) == seed {
            return Ok(seed);
        }
        let what = format!("seed {seed}, whose low 32 bits are the seed {}", self.narrow_seed(seed));
        Err(LackingOption { game: self, what, hint: "seeds have 64 bits from bedrock-1.18.30" })
    }
}

impl WorldOptions {
    /// Refuses an option that the game lacks. One that is the same in `stored` passes, since a file may hold any.
    pub fn check(&self, stored: &Self) -> Result<(), LackingOption> {
        const CONSOLES_ONLY: &str = "only consoles have one; leave it out";
        let mut offered = self.clone();
        offered.drop_lacking();
        let lacks = |what: String, hint| Err(LackingOption { game: self.game, what, hint });
        // A stored type passes only in its own game, since another game's generator may act on it.
        let is_stored_type = (self.game, self.world_type) == (stored.game, stored.world_type);
        if self.world_type != offered.world_type && !is_stored_type {
            let (what, hint) = match self.world_type {
                WorldType::LargeBiomes => {
                    ("large biomes", "Java has them from java-1.3, as does console; late consoles have --biome-scale")
                }
                WorldType::Amplified => ("amplified worlds that Worldloom makes", "it makes java-1.7 to java-26.3"),
                WorldType::SingleBiome => ("single-biome worlds that Worldloom makes", "it makes them from java-1.13"),
                WorldType::Customized => ("customized worlds", "java-1.8 to java-1.12 have them"),
                _ => ("superflat worlds", "they came with java-1.1"),
            };
            return lacks(what.to_owned(), hint);
        }
        if ![offered.biome, stored.biome].contains(&self.biome) {
            let what = format!("one biome in a world of type {}", self.world_type);
            return lacks(what, "choose the type single-biome, or name the biome in a superflat preset");
        }
        if ![offered.platform, stored.platform].contains(&self.platform) {
            return lacks("choice of platform".to_owned(), CONSOLES_ONLY);
        }
        if ![offered.ocean_margin, stored.ocean_margin].contains(&self.ocean_margin) {
            return lacks("edge for an ocean margin".to_owned(), CONSOLES_ONLY);
        }
        if ![offered.size, stored.size].contains(&self.size) {
            if !self.game.profile().is_finite {
                return lacks("world size".to_owned(), CONSOLES_ONLY);
            }
            let what = format!("{} worlds on the {}", self.size, self.platform);
            return lacks(what, "the xbox360, the ps3 and the vita have only the classic size");
        }
        if ![offered.biome_scale, stored.biome_scale].contains(&self.biome_scale) {
            return lacks("biome scale".to_owned(), "consoles have one from console-tu31; leave it out");
        }
        if ![offered.floating_islands, stored.floating_islands].contains(&self.floating_islands) {
            return lacks("floating islands".to_owned(), "only consoles up to console-tu30 have them; leave them out");
        }
        Ok(())
    }

    /// Gives each option that the game lacks its default.
    pub fn drop_lacking(&mut self) {
        let menu = self.game.menu();
        let is_finite = self.game.profile().is_finite;
        let has_type = match self.world_type {
            WorldType::Default | WorldType::Heightmap => true,
            WorldType::LargeBiomes => menu.large_biomes,
            WorldType::Flat => menu.flat,
            WorldType::Amplified => menu.amplified,
            WorldType::SingleBiome => menu.single_biome,
            WorldType::Customized => menu.customized,
        };
        if !has_type {
            self.world_type = WorldType::default();
        }
        if self.world_type != WorldType::SingleBiome {
            self.biome = Biome::PLAINS;
        }
        if !is_finite {
            self.platform = Platform::default();
            self.ocean_margin = 0;
        }
        if !is_finite || matches!(self.platform, Platform::Xbox360 | Platform::Ps3 | Platform::Vita) {
            self.size = WorldSize::default();
        }
        if !menu.biome_scale {
            self.biome_scale = BiomeScale::default();
        }
        self.floating_islands &= menu.floating_islands;
    }
}
