//! The facts about each release that more than one crate needs.

use crate::{Game, HeightRange, Versions};

/// The large steps in how the game makes and stores its worlds, oldest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Era {
    /// Up to Beta 1.7.3. Temperature and humidity shape the land.
    Beta,
    /// Beta 1.8 to Java 1.6, and consoles up to TU30. Layers place the biomes, and land is 128 high.
    Classic,
    /// Java 1.7 to 1.12, and consoles from TU31. Land is 256 high, with many more biomes.
    Bountiful,
    /// Java 1.13 to 1.17, Bedrock up to 1.17, and consoles from Update Aquatic. Saves hold named block states.
    Flattened,
    /// From 1.18. Density functions shape the land, and climate places the biomes.
    Density,
}

/// The facts about one release. Rules that only one crate needs are in that crate's own [`Versions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// The kind of generator.
    pub era: Era,
    /// The heights of the overworld.
    pub heights: HeightRange,
    /// Whether worlds have a [size](crate::WorldSize) and a [platform](crate::Platform), as consoles' do.
    pub is_finite: bool,
    /// How far an endless world reaches from the origin, in blocks.
    pub reach: u32,
    /// Whether the game has the End.
    pub has_end: bool,
    /// Whether a finite End has outer islands, and so is as wide as the overworld. Estimate beyond the classic size.
    pub(crate) has_outer_end: bool,
    /// Whether the Nether of a superflat world is flat too.
    pub has_flat_nether: bool,
    /// Whether the Nether has structures even with "Generate structures" off.
    pub nether_ignores_structures_switch: bool,
    /// Whether a seed's text loses its outer spaces before it is hashed.
    pub(crate) trims_seed_text: bool,
}

const BETA: Profile = Profile {
    era: Era::Beta,
    heights: HeightRange::new(0, 128),
    is_finite: false,
    reach: 32_000_000,
    has_end: false,
    has_outer_end: false,
    has_flat_nether: false,
    nether_ignores_structures_switch: false,
    trims_seed_text: false,
};
const JAVA_1_0: Profile =
    Profile { era: Era::Classic, reach: 30_000_000, has_end: true, nether_ignores_structures_switch: true, ..BETA };
const JAVA_1_2: Profile = Profile { heights: HeightRange::new(0, 256), ..JAVA_1_0 };
const JAVA_1_7: Profile = Profile { era: Era::Bountiful, ..JAVA_1_2 };
const JAVA_1_11: Profile = Profile { nether_ignores_structures_switch: false, ..JAVA_1_7 };
const JAVA_1_13: Profile = Profile { era: Era::Flattened, ..JAVA_1_11 };
const JAVA_1_18: Profile = Profile { era: Era::Density, heights: HeightRange::new(-64, 384), ..JAVA_1_13 };
const CONSOLE: Profile = Profile { era: Era::Classic, is_finite: true, has_flat_nether: true, ..JAVA_1_11 };

/// Each edition starts at 0, since a save may state a release older than those that we generate.
const PROFILES: Versions<Profile> = Versions::new(
    &[
        (Game::beta(0, 0, 0), BETA),
        (Game::beta(1, 8, 0), Profile { era: Era::Classic, ..BETA }),
        (Game::java(0, 0, 0), JAVA_1_0),
        (Game::java(1, 2, 0), JAVA_1_2),
        (Game::java(1, 7, 0), JAVA_1_7),
        (Game::java(1, 11, 0), JAVA_1_11),
        (Game::java(1, 13, 0), JAVA_1_13),
        (Game::java(1, 18, 0), JAVA_1_18),
        (Game::java(1, 18, 2), Profile { trims_seed_text: true, ..JAVA_1_18 }),
        (Game::console(0), CONSOLE),
        (Game::console(31), Profile { era: Era::Bountiful, ..CONSOLE }),
        (Game::console(46), Profile { era: Era::Bountiful, has_outer_end: true, ..CONSOLE }),
        (Game::console(69), Profile { era: Era::Flattened, has_outer_end: true, ..CONSOLE }),
        (Game::bedrock(0, 0, 0), JAVA_1_13),
        (Game::bedrock(1, 18, 0), JAVA_1_18),
    ],
    &[Game::beta(1, 8, 1), Game::java(26, 4, 0), Game::console(75), Game::bedrock(26, 60, 0)],
);

impl Game {
    /// Whether this release has a [`profile`](Self::profile). Every release that can be parsed has one.
    pub fn is_known(self) -> bool {
        PROFILES.get(self).is_some()
    }

    /// The facts about this release.
    ///
    /// # Panics
    /// If the release is newer than any that is [known](Self::is_known).
    #[track_caller]
    pub fn profile(self) -> &'static Profile {
        PROFILES.of(self)
    }
}
