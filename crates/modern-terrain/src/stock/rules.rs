//! Short words for surface rules.

use worldloom_gamedata::{Anchor, Condition, DepthTerms, Member, Rule};

/// The usual state of each block that has properties and that the stock settings place.
const PROPERTIES: [(&str, &str); 7] = [
    ("water", "[level=0]"),
    ("lava", "[level=0]"),
    ("deepslate", "[axis=y]"),
    ("basalt", "[axis=y]"),
    ("grass_block", "[snowy=false]"),
    ("podzol", "[snowy=false]"),
    ("mycelium", "[snowy=false]"),
];

/// The full name of the usual state of one of the game's blocks.
pub(crate) fn state(block: &str) -> String {
    let properties = PROPERTIES.iter().find(|it| it.0 == block).map_or("", |it| it.1);
    format!("minecraft:{block}{properties}")
}

pub(super) fn block(name: &str) -> Rule {
    Rule::Block(state(name))
}

/// A rule, the name of a block, or a list of rules of which the first to give a block counts.
pub(super) trait IntoRule {
    fn rule(self) -> Rule;
}

impl IntoRule for Rule {
    fn rule(self) -> Rule {
        self
    }
}

impl IntoRule for &str {
    fn rule(self) -> Rule {
        block(self)
    }
}

impl<const N: usize> IntoRule for [Rule; N] {
    fn rule(self) -> Rule {
        first(self.map(Some))
    }
}

/// The first of these rules to give a block. Those that a release lacks are `None`.
pub(super) fn first(rules: impl IntoIterator<Item = Option<Rule>>) -> Rule {
    Rule::Sequence(rules.into_iter().flatten().collect())
}

pub(super) fn when(condition: Condition, then: impl IntoRule) -> Rule {
    Rule::If(condition, Box::new(then.rule()))
}

pub(super) fn when_all<const N: usize>(conditions: [Condition; N], then: impl IntoRule) -> Rule {
    conditions.into_iter().rfold(then.rule(), |rule, condition| when(condition, rule))
}

pub(super) fn either(condition: Condition, then: &str, otherwise: &str) -> Rule {
    [when(condition, then), block(otherwise)].rule()
}

pub(super) fn not(condition: Condition) -> Condition {
    Condition::Not(Box::new(condition))
}

pub(super) fn biomes(names: &[&str]) -> Condition {
    Condition::Biome(names.iter().map(|name| Member::one(name)).collect())
}

pub(super) fn in_biome(name: &str, then: impl IntoRule) -> Rule {
    when(biomes(&[name]), then)
}

pub(super) fn noise_between(name: &str, min: f64, max: f64) -> Condition {
    Condition::Noise { noise: name.into(), range: [min, max], is_3d: false }
}

pub(super) fn noise_from(name: &str, min: f64) -> Condition {
    noise_between(name, min, f64::MAX)
}

/// The block is at or above `y`, plus so many times the surface depth.
pub(super) fn block_from(y: i32, surface_depth_multiplier: i32) -> Condition {
    Condition::YAbove(Anchor::Absolute(y), DepthTerms { surface_depth_multiplier, add_stone_depth: false })
}

/// The same test, of the first block above the stone that this one lies in.
pub(super) fn ground_from(y: i32, surface_depth_multiplier: i32) -> Condition {
    Condition::YAbove(Anchor::Absolute(y), DepthTerms { surface_depth_multiplier, add_stone_depth: true })
}

const fn stone_depth(ceiling: bool, add_surface_depth: bool, secondary_depth_range: i32) -> Condition {
    Condition::StoneDepth { ceiling, offset: 0, add_surface_depth, secondary_depth_range }
}

pub(super) const ON_FLOOR: Condition = stone_depth(false, false, 0);
pub(super) const UNDER_FLOOR: Condition = stone_depth(false, true, 0);
pub(super) const ON_CEILING: Condition = stone_depth(true, false, 0);
pub(super) const OVER_CEILING: Condition = stone_depth(true, true, 0);

/// Under the floor, and up to `range` blocks deeper.
pub(super) const fn deep_under_floor(range: i32) -> Condition {
    stone_depth(false, true, range)
}

pub(super) fn bedrock_floor() -> Rule {
    when(Condition::VerticalGradient("bedrock_floor".into(), [0, 5].map(Anchor::AboveBottom)), "bedrock")
}
