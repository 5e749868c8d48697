//! The Nether's surface rule.

use worldloom_gamedata::Condition::Hole;
use worldloom_gamedata::{Anchor, Condition, DepthTerms, Rule};

use super::rules::*;

/// A noise has reached this in about half of all columns.
const HALF: f64 = -0.012;

/// A block, where the ground lies about as high as the lava sea and `condition` holds.
fn on_shore(condition: Condition, name: &str) -> Rule {
    when_all([condition, ground_from(30, 0), not(ground_from(35, 0))], name)
}

/// A biome whose floors and ceilings are a mix of two blocks, with gravel on its shores.
fn lined(biome: &str, ceiling: Rule, [one, other]: [&str; 2]) -> Rule {
    let floor = [on_shore(noise_from("patch", HALF), "gravel"), when(selected(), one), block(other)];
    in_biome(biome, [when(OVER_CEILING, ceiling), when(UNDER_FLOOR, floor)])
}

fn selected() -> Condition {
    noise_from("nether_state_selector", 0.0)
}

fn forest(biome: &str, wart: &str, nylium: &str) -> Rule {
    let cover = either(noise_from("nether_wart", 1.17), wart, nylium);
    in_biome(biome, when_all([not(noise_from("netherrack", 0.54)), block_from(31, 0)], cover))
}

fn wastes() -> Rule {
    let soul_sand = [on_shore(not(Hole), "soul_sand"), block("netherrack")];
    let gravel = [when(block_from(32, 0), "gravel"), when(not(Hole), "gravel")];
    [
        when_all([UNDER_FLOOR, noise_from("soul_sand_layer", HALF)], soul_sand),
        when_all([ON_FLOOR, block_from(31, 0), not(ground_from(35, 0)), noise_from("gravel_layer", HALF)], gravel),
    ]
    .rule()
}

pub(super) fn rule() -> Rule {
    let floors = [
        when_all([not(block_from(32, 0)), Hole], "lava"),
        forest("warped_forest", "warped_wart_block", "warped_nylium"),
        forest("crimson_forest", "nether_wart_block", "crimson_nylium"),
    ];
    [
        bedrock_floor(),
        when(not(Condition::VerticalGradient("bedrock_roof".into(), [5, 0].map(Anchor::BelowTop))), "bedrock"),
        when(Condition::YAbove(Anchor::BelowTop(5), DepthTerms::default()), "netherrack"),
        lined("basalt_deltas", block("basalt"), ["basalt", "blackstone"]),
        lined("soul_sand_valley", either(selected(), "soul_sand", "soul_soil"), ["soul_sand", "soul_soil"]),
        when(ON_FLOOR, floors),
        in_biome("nether_wastes", wastes()),
        block("netherrack"),
    ]
    .rule()
}
