//! Game ids: an edition and one of its real releases.

use std::fmt;
use std::str::FromStr;

use crate::Platform;
use crate::names::named_enum;

named_enum! {
    /// A line of releases that share their numbering.
    #[non_exhaustive]
    Edition, "edition" {
        /// Java's Beta releases.
        Beta = "beta",
        /// Java Edition from 1.0.
        Java = "java",
        /// Legacy Console Edition, numbered by the Xbox 360's title updates.
        Console = "console",
        /// Bedrock Edition.
        Bedrock = "bedrock",
    }
}

/// One release of the game, such as `java-1.6.4`.
///
/// What differs between releases is in its [`Profile`](crate::Profile) and in each crate's [`Versions`](crate::Versions).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    edition: Edition,
    release: [u8; 3],
}

/// Text that names no release that Worldloom knows.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown game `{text}`: {hint}\nhint: `worldloom games` lists the games")]
pub struct GameError {
    text: String,
    hint: String,
}

/// The last release of each series; every lower patch number counts as real.
#[rustfmt::skip]
const SERIES: &[Game] = &[
    Game::beta(1, 5, 1), Game::beta(1, 6, 6), Game::beta(1, 7, 3), Game::beta(1, 8, 1),
    Game::java(1, 0, 1), Game::java(1, 1, 0), Game::java(1, 2, 5), Game::java(1, 3, 2), Game::java(1, 4, 7),
    Game::java(1, 5, 2), Game::java(1, 6, 4), Game::java(1, 7, 10), Game::java(1, 8, 9), Game::java(1, 9, 4),
    Game::java(1, 10, 2), Game::java(1, 11, 2), Game::java(1, 12, 2), Game::java(1, 13, 2), Game::java(1, 14, 4),
    Game::java(1, 15, 2), Game::java(1, 16, 5), Game::java(1, 17, 1), Game::java(1, 18, 2), Game::java(1, 19, 4),
    Game::java(1, 20, 6), Game::java(1, 21, 11),
    Game::java(26, 1, 2), Game::java(26, 2, 0), Game::java(26, 3, 0), Game::java(26, 4, 0),
    Game::bedrock(1, 4, 4), Game::bedrock(1, 5, 3), Game::bedrock(1, 6, 2), Game::bedrock(1, 7, 1),
    Game::bedrock(1, 8, 1), Game::bedrock(1, 9, 0), Game::bedrock(1, 10, 1), Game::bedrock(1, 11, 4),
    Game::bedrock(1, 12, 1), Game::bedrock(1, 13, 3), Game::bedrock(1, 14, 60), Game::bedrock(1, 15, 0),
    Game::bedrock(1, 16, 221), Game::bedrock(1, 17, 41),
    Game::bedrock(1, 18, 33), Game::bedrock(1, 19, 83), Game::bedrock(1, 20, 81), Game::bedrock(1, 21, 132),
];
const TITLE_UPDATES: std::ops::RangeInclusive<u8> = 12..=75;
const NEWEST_BEDROCK_PREVIEW: u8 = 60;

impl Game {
    /// The console generator of about TU12 to TU19, and the default game.
    pub const CONSOLE: Self = Self::console(19);
    /// The last console generator.
    pub const CONSOLE_LATE: Self = Self::console(*TITLE_UPDATES.end());
    /// Which console game made a world, by the date on which the world was created.
    #[doc(hidden)]
    pub const CONSOLES_BY_DATE: &str = "a console world goes by when it was created: --game console until December 2015, \
        console-tu31 until December 2016, console-tu54 until September 2018, and console-late since";
    /// The newest stable Java release.
    pub const NEWEST_JAVA: Self = Self::java(26, 3, 0);
    /// The newest stable Bedrock release.
    pub const NEWEST_BEDROCK: Self = Self::bedrock(26, 50, 0);

    /// A Beta release.
    pub const fn beta(major: u8, minor: u8, patch: u8) -> Self {
        Self { edition: Edition::Beta, release: [major, minor, patch] }
    }

    /// A Java Edition release.
    pub const fn java(major: u8, minor: u8, patch: u8) -> Self {
        Self { edition: Edition::Java, release: [major, minor, patch] }
    }

    /// A Legacy Console release.
    pub const fn console(title_update: u8) -> Self {
        Self { edition: Edition::Console, release: [title_update, 0, 0] }
    }

    /// A Bedrock Edition release.
    pub const fn bedrock(major: u8, minor: u8, patch: u8) -> Self {
        Self { edition: Edition::Bedrock, release: [major, minor, patch] }
    }

    /// The edition that this release belongs to.
    pub const fn edition(self) -> Edition {
        self.edition
    }

    /// Whether this is `first` or a later release of the same edition.
    #[inline]
    pub fn since(self, first: Self) -> bool {
        self.edition == first.edition && self.rank() >= first.rank()
    }

    /// The release as one number, for fast comparison.
    #[inline]
    fn rank(self) -> u32 {
        u32::from_be_bytes([0, self.release[0], self.release[1], self.release[2]])
    }

    /// Whether this is a pre-release, whose rules may still change.
    pub fn is_experimental(self) -> bool {
        self.since(Self::java(26, 4, 0)) || self.since(Self::bedrock(26, NEWEST_BEDROCK_PREVIEW, 0))
    }

    /// Every release that can be parsed, oldest first in each edition.
    pub fn all() -> impl Iterator<Item = Self> {
        let patches = |last: &'static Self| {
            (0..=last.release[2]).map(|patch| Self { release: [last.release[0], last.release[1], patch], ..*last })
        };
        let yearly_bedrock = (0..=NEWEST_BEDROCK_PREVIEW).map(|minor| Self::bedrock(26, minor, 0));
        SERIES.iter().flat_map(patches).chain(yearly_bedrock).chain(TITLE_UPDATES.map(Self::console))
    }

    fn from_numbers(edition: Edition, numbers: &[u8]) -> Option<Self> {
        let series = |major: u8, minor: Option<u8>| {
            SERIES.iter().copied().rfind(|last| {
                let same_minor = minor.map_or(!last.is_experimental(), |minor| minor == last.release[1]);
                last.edition == edition && last.release[0] == major && same_minor
            })
        };
        match (edition, numbers) {
            (Edition::Console, &[update]) => TITLE_UPDATES.contains(&update).then_some(Self::console(update)),
            // Bedrock's files call 26.3 "1.26.3".
            (Edition::Bedrock, [1, 26, ..]) => Self::from_numbers(edition, &numbers[1..]),
            (Edition::Bedrock, [26]) => Some(Self::NEWEST_BEDROCK),
            (Edition::Bedrock, &[26, minor] | &[26, minor, _]) => {
                (minor <= NEWEST_BEDROCK_PREVIEW).then_some(Self::bedrock(26, minor, 0))
            }
            (_, &[major]) => series(major, None),
            (_, &[major, minor]) => series(major, Some(minor)),
            (Edition::Bedrock, &[major, minor, patch, _]) | (_, &[major, minor, patch]) => series(major, Some(minor))
                .filter(|last| patch <= last.release[2])
                .map(|_| Self { edition, release: [major, minor, patch] }),
            _ => None,
        }
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::CONSOLE
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch] = self.release;
        let edition = self.edition;
        f.pad(&match *self {
            Self::CONSOLE => "console".to_owned(),
            Self::CONSOLE_LATE => "console-late".to_owned(),
            _ if edition == Edition::Console => format!("console-tu{major}"),
            _ if patch == 0 && Self::from_numbers(edition, &[major, minor]) == Some(*self) => {
                format!("{edition}-{major}.{minor}")
            }
            _ => format!("{edition}-{major}.{minor}.{patch}"),
        })
    }
}

impl FromStr for Game {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let error = |hint: String| GameError { text: text.to_owned(), hint };
        let lower = text.trim().to_lowercase();
        let (edition, release) = lower.split_once(['-', ' ', '_']).unwrap_or((&lower, ""));
        if let Some(platform) =
            [&*lower.replace(['-', ' ', '_'], ""), edition].iter().find_map(|it| it.parse::<Platform>().ok())
        {
            return Err(error(format!("name the console with --platform {platform}; {}", Self::CONSOLES_BY_DATE)));
        }
        let edition: Edition = edition.parse().map_err(|_| {
            error("name an edition and a release, as in console, beta-1.7.3, java-1.6 or bedrock-26.50".to_owned())
        })?;
        let found = match (edition, release) {
            (Edition::Console, "") => Some(Self::CONSOLE),
            (Edition::Console, "late") => Some(Self::CONSOLE_LATE),
            (Edition::Beta, "") => Self::from_numbers(edition, &[1]),
            (Edition::Java, "") => Some(Self::NEWEST_JAVA),
            (Edition::Bedrock, "") => Some(Self::NEWEST_BEDROCK),
            _ => {
                let parts = release.strip_prefix("tu").unwrap_or(release).split(['.', '_']);
                let numbers: Option<Vec<u8>> = parts.map(|part| part.parse().ok()).collect();
                numbers.and_then(|numbers| Self::from_numbers(edition, &numbers))
            }
        };
        let range = match edition {
            Edition::Beta => "beta-1.5 to beta-1.8.1",
            Edition::Java => "java-1.0 to java-1.21.11, and java-26.1 to java-26.4",
            Edition::Console => &format!("console-tu12 to console-tu75; {}", Self::CONSOLES_BY_DATE),
            Edition::Bedrock => "bedrock-1.4 to bedrock-1.21, and bedrock-26.0 to bedrock-26.60",
        };
        found.ok_or_else(|| error(format!("the known releases are {range}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_number_means_its_newest_stable_release() {
        for (text, game) in [
            ("java-1.6", Game::java(1, 6, 4)),
            ("java-1.16.1", Game::java(1, 16, 1)),
            ("java-26", Game::NEWEST_JAVA),
            ("Beta-1.7", Game::beta(1, 7, 3)),
            ("bedrock-1.26.3", Game::bedrock(26, 3, 0)),
            ("console-tu54", Game::console(54)),
        ] {
            assert_eq!(text.parse(), Ok(game), "{text}");
        }
    }

    #[test]
    fn every_game_reads_back_from_its_name() {
        for game in Game::all() {
            assert!(game.is_known(), "{game}");
            assert_eq!(game.to_string().parse(), Ok(game));
        }
    }

    #[test]
    fn a_console_or_a_year_is_answered_with_the_dates() {
        let refusal = |text: &str| text.parse::<Game>().unwrap_err().to_string();
        assert!(refusal("Xbox 360").contains("--platform xbox360") && refusal("ps3-2016").contains("--platform ps3"));
        assert!(refusal("console-2016").contains("console-tu31 until December 2016"));
    }

    #[test]
    fn releases_that_never_were_are_refused() {
        for text in ["java-1.6.9", "java-1.22", "console-tu99", "1.6", "beta-1.2", "java-1.6.4.1", ""] {
            assert!(text.parse::<Game>().is_err(), "{text}");
        }
    }
}
