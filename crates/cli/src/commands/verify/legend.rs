//! The words and the colour of each kind of finding.

use worldloom_survey::verify::Finding;

/// How a kind of finding is shown.
pub(super) struct Legend {
    /// The finding's name in JSON.
    pub(super) key: &'static str,
    /// What follows "12 chunks".
    pub(super) words: &'static str,
    pub(super) colour: [u8; 3],
    /// The shorter words of a map's legend.
    pub(super) label: &'static str,
}

const fn legend(key: &'static str, words: &'static str, colour: [u8; 3], label: &'static str) -> Legend {
    Legend { key, words, colour, label }
}

/// The kinds of finding, from the least to the most important. The colours stay apart for colour-blind eyes.
#[rustfmt::skip]
pub(super) static LEGENDS: [Legend; 9] = [
    legend("untouched", "untouched", [0x7f, 0xc8, 0xa9], "untouched"),
    legend("same_biomes", "with the seed's biomes; their blocks cannot be compared", [0xbb; 3], "with the seed's biomes"),
    legend("order", "with differences that population order explains", [0xf0, 0xe4, 0x72], "explained by order"),
    legend("unfinished", "flagged as populated but without ores, as a stopped server leaves them", [0x66; 3], "unfinished"),
    legend("unexplained", "with differences that the game can make by itself, but we cannot repeat", [0xcc, 0x79, 0xa7], "unexplained"),
    legend("outdated", "that differ, as an earlier Worldloom may have made them", [0x56, 0xb4, 0xe9], "of an earlier Worldloom"),
    legend("other_version", "of land from another version", [0x00, 0x72, 0xb2], "of another version"),
    legend("foreign", "of land from an unknown version or another seed", [0x5e, 0x3c, 0x99], "of another seed or version"),
    legend("changed", "changed by players", [0xe6, 0x61, 0x21], "changed by players"),
];

/// A finding's place in [`LEGENDS`].
pub(super) fn rank(finding: Finding) -> usize {
    LEGENDS.iter().position(|legend| legend.key == finding.name()).expect("every finding has a legend")
}
