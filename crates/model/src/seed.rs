//! The text of the game's seed box.

use std::fmt;

use crate::Game;

/// A seed, and how its text was read.
///
/// ```
/// # use worldloom_model::{Game, SeedReading, TypedSeed};
/// let typed = TypedSeed::read("Glacier", Game::CONSOLE).unwrap();
/// assert_eq!((typed.seed, typed.reading), (1772835215, SeedReading::Text));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypedSeed {
    /// The world seed.
    pub seed: i64,
    /// How the text was read: as a number or as text to hash.
    pub reading: SeedReading,
}

/// How a seed's text was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SeedReading {
    /// The text was read as a number.
    Number,
    /// The text was read as a number, once the spaces around it were dropped. Java before 1.18.2 would have hashed it.
    SpacedNumber,
    /// The text was hashed.
    Text,
    /// The text was hashed, though it looks like a number: `1,000`, `0xFF`, or one that needs more than 64 bits.
    NumberLikeText,
}

impl SeedReading {
    /// A note to show the user if this reading may surprise them.
    pub const fn note(self) -> Option<&'static str> {
        match self {
            Self::Number | Self::Text => None,
            Self::SpacedNumber => Some("the spaces around the seed were dropped, and it was read as a number"),
            Self::NumberLikeText => Some(
                "the seed looks like a number but was hashed as text, as the game does: \
                 a number is plain digits with an optional sign, and fits 64 bits",
            ),
        }
    }
}

impl fmt::Display for SeedReading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Number | Self::SpacedNumber => "number",
            Self::Text | Self::NumberLikeText => "text",
        })
    }
}

/// The zero of each run of ten digits that Java's `Long.parseLong` accepts.
const ZEROS: [u32; 37] = [
    0x30, 0x660, 0x6F0, 0x7C0, 0x966, 0x9E6, 0xA66, 0xAE6, 0xB66, 0xBE6, 0xC66, 0xCE6, 0xD66, 0xDE6, 0xE50, 0xED0,
    0xF20, 0x1040, 0x1090, 0x17E0, 0x1810, 0x1946, 0x19D0, 0x1A80, 0x1A90, 0x1B50, 0x1BB0, 0x1C40, 0x1C50, 0xA620,
    0xA8D0, 0xA900, 0xA9D0, 0xA9F0, 0xAA50, 0xABF0, 0xFF10,
];

impl TypedSeed {
    /// Reads `text` as `game` does, except that `0` is seed 0 and that spaces around a number are always dropped.
    ///
    /// `None` for an empty box, for which the game picks a seed at random.
    pub fn read(text: &str, game: Game) -> Option<Self> {
        let trimmed = text.trim_matches(|c| c <= ' ');
        let ascii: String = trimmed.chars().map(ascii_digit).collect();
        if let Ok(seed) = ascii.parse() {
            let reading = if trimmed == text { SeedReading::Number } else { SeedReading::SpacedNumber };
            return Some(Self { seed, reading });
        }
        let hashed = if game.profile().trims_seed_text { trimmed } else { text };
        let hash = hashed.encode_utf16().fold(0_i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
        let reading = if looks_like_a_number(&ascii) { SeedReading::NumberLikeText } else { SeedReading::Text };
        (!hashed.is_empty()).then_some(Self { seed: hash.into(), reading })
    }
}

fn ascii_digit(c: char) -> char {
    ZEROS.iter().find_map(|zero| char::from_digit(u32::from(c).wrapping_sub(*zero), 10)).unwrap_or(c)
}

fn looks_like_a_number(text: &str) -> bool {
    let hexadecimal = |digits: &str| digits.chars().all(|c| c.is_ascii_hexdigit());
    let text = text.to_lowercase().replace("e+", "");
    let bare = text.trim_start_matches(['-', '+']);
    let digits = bare.strip_suffix('l').unwrap_or(bare);
    bare.strip_prefix("0x").is_some_and(hexadecimal)
        || digits.contains(|c: char| c.is_ascii_digit()) && !digits.contains(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::SeedReading::*;
    use super::*;

    #[test]
    fn text_gives_the_seed_that_java_gives() {
        for (text, seed, reading) in [
            ("gargamel", -1623774494, Text),
            ("世界", 649718, Text),
            ("🌍", 1773137, Text),
            ("f5a5a608", 0, Text),
            ("0", 0, Number),
            ("+404", 404, Number),
            ("0404", 404, Number),
            ("٤٠٤", 404, Number),
            ("４０４", 404, Number),
            ("-9223372036854775808", i64::MIN, Number),
            (" 404", 404, SpacedNumber),
            ("9223372036854775808", -1773151197, NumberLikeText),
            ("0xFF", 1547528, NumberLikeText),
            ("1,000", 46610997, NumberLikeText),
            ("\u{2212}404", 259888614, NumberLikeText),
        ] {
            assert_eq!(TypedSeed::read(text, Game::CONSOLE), Some(TypedSeed { seed, reading }), "{text}");
        }
        assert_eq!(TypedSeed::read("", Game::CONSOLE), None);
    }

    #[test]
    fn only_newer_games_trim_text() {
        let seed = |game| TypedSeed::read(" Glacier", game).unwrap().seed;
        assert_eq!(seed(Game::java(1, 18, 2)), 1772835215);
        assert_ne!(seed(Game::java(1, 18, 1)), 1772835215);
    }
}
