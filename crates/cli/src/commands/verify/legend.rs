//! The words and the colour of each kind of finding.

use worldloom_survey::verify::Finding;

/// How a kind of finding is shown.
pub(super) struct Legend {
    /// The finding's name in JSON.
    pub(super) key: &'static str,
    /// What follows "12 chunks".
    pub(super) words: &'static str,
    pub(super) colour: [u8; 3],
    pub(super) colour_name: &'static str,
}

const fn legend(key: &'static str, words: &'static str, colour: [u8; 3], colour_name: &'static str) -> Legend {
    Legend { key, words, colour, colour_name }
}

/// The kinds of finding, from the least to the most important. The colours stay apart for colour-blind eyes.
#[rustfmt::skip]
pub(super) static LEGENDS: [Legend; 9] = [
    legend("untouched", "untouched", [0x7f, 0xc8, 0xa9], "green"),
    legend("same_biomes", "with the seed's biomes; their blocks cannot be compared", [0xbb; 3], "grey"),
    legend("order", "with differences that population order explains", [0xf0, 0xe4, 0x72], "yellow"),
    legend("unfinished", "flagged as populated but without ores, as a stopped server leaves them", [0x66; 3], "dark grey"),
    legend("unexplained", "with differences that the game can make by itself, but we cannot repeat", [0xcc, 0x79, 0xa7], "pink"),
    legend("outdated", "that differ, as an earlier Worldloom may have made them", [0x56, 0xb4, 0xe9], "light blue"),
    legend("other_version", "of land from another version", [0x00, 0x72, 0xb2], "blue"),
    legend("foreign", "of land from an unknown version or another seed", [0x5e, 0x3c, 0x99], "purple"),
    legend("changed", "changed by players", [0xe6, 0x61, 0x21], "red"),
];

/// A finding's place in [`LEGENDS`].
pub(super) fn rank(finding: Finding) -> usize {
    match finding {
        Finding::Untouched => 0,
        Finding::SameBiomes => 1,
        Finding::Order => 2,
        Finding::Unfinished => 3,
        Finding::Unexplained => 4,
        Finding::Outdated => 5,
        Finding::OtherVersion(_) => 6,
        Finding::Changed => 8,
        _ => 7,
    }
}
