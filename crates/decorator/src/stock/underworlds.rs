//! The Nether and the End.

use worldloom_model::{Block, Game};

use super::{anywhere, once, patches};
use crate::Tries::{Between, Fixed, MostlyFew, OneIn, Redrawn};
use crate::features::{
    ChorusFeature, EndDragonFeature, EndGatewayFeature, EndIslandFeature, EndPodiumFeature, HellFireFeature,
    HellPortalFeature, HellSpringFeature, LightGemFeature, OreFeature, RandomSpikeFeature, Spike, SpikeFeature,
    SpikeRingFeature,
};
use crate::rules::{DecorationRules, Spikes};
use crate::{BiomeDecorator, Decorator, Depth, EndZone, Row, Spot};

const INSIDE: Spot = Spot::Middle(Depth::Span(4..124));

fn fire_and_glowstone(redrawn: bool) -> [Row; 2] {
    let few = if redrawn { Redrawn } else { MostlyFew };
    [Row::new("fire", few(1..11), INSIDE, HellFireFeature), Row::new("glowstone", few(0..10), INSIDE, LightGemFeature)]
}

/// The rows of the End's outer islands.
fn outer_islands(rules: &DecorationRules) -> Vec<Row> {
    let islet = |name, tries| Row::new(name, tries, Spot::Middle(Depth::Span(55..71)), EndIslandFeature);
    let islets = vec![islet("first", Fixed(1)), islet("second", OneIn(4))];
    let on_top = Spot::Middle(Depth::Surface);
    let mut rows = Vec::new();
    if rules.islets {
        rows.push(Row::new("small_islands", OneIn(14), Spot::Corner, islets).in_zone(EndZone::Void));
    }
    rows.push(Row::new("chorus", Between(0..5), on_top.clone(), ChorusFeature).in_zone(EndZone::Highlands));
    if rules.return_gateways {
        rows.push(Row::new("gateways", OneIn(700), on_top, EndGatewayFeature).in_zone(EndZone::Highlands));
    }
    rows
}

impl Decorator {
    /// The Nether of a release.
    pub fn nether(game: Game) -> Self {
        let rules = DecorationRules::of(game);
        let first_springs = HellSpringFeature { open: true, hidden: rules.hidden_lava && rules.hidden_first_springs };
        let mut rows = vec![Row::new("lava_springs", Fixed(8), INSIDE, first_springs)];
        rows.extend(fire_and_glowstone(rules.redrawn_nether_counts));
        let mushrooms = if rules.redrawn_nether_counts { Between(0..2) } else { OneIn(1) };
        rows.extend([
            anywhere("more_glowstone", Fixed(10), HellPortalFeature),
            patches("brown_mushrooms", mushrooms.clone(), Block::BROWN_MUSHROOM),
            patches("red_mushrooms", mushrooms, Block::RED_MUSHROOM),
        ]);
        if rules.quartz {
            let quartz =
                OreFeature::new(Block::QUARTZ_ORE, 13 + u8::from(rules.larger_veins)).replacing(Block::NETHERRACK);
            rows.push(Row::depth_span("quartz", 16, quartz, 10..118));
        }
        if rules.magma {
            let magma = OreFeature::new(Block::MAGMA, 33).replacing(Block::NETHERRACK);
            rows.push(Row::depth_span("magma", 4, magma, 27..37));
        }
        if rules.hidden_lava {
            rows.push(Row::depth_span("hidden_lava", 16, HellSpringFeature { open: false, hidden: true }, 10..118));
        }
        Self::new(BiomeDecorator::new(rows))
    }

    /// The Nether of a superflat console world.
    pub fn flat_nether() -> Self {
        Self::new(BiomeDecorator::new(fire_and_glowstone(false).into()))
    }

    /// The End of a release: the game's `TheEndBiomeDecorator`.
    pub fn end(game: Game) -> Self {
        let rules = DecorationRules::of(game);
        let dragon = once("dragon", EndDragonFeature);
        let mut rows = match rules.spikes {
            Spikes::Scattered { .. } => {
                vec![Row::new("spikes", OneIn(5), Spot::Middle(Depth::Floor), RandomSpikeFeature), dragon]
            }
            Spikes::FixedRing => {
                vec![once("spikes", SpikeFeature(Spike::CONSOLE.into())), once("podium", EndPodiumFeature), dragon]
            }
            Spikes::DeepFixedRing => {
                let lowered = Spike::CONSOLE.map(|spike| Spike { top: spike.top - 1, ..spike });
                vec![once("spikes", SpikeFeature(lowered.into()))]
            }
            // The game adds the dragon and its podium when a player first arrives.
            Spikes::SeededRing => vec![once("spikes", SpikeRingFeature)],
        };
        if rules.outer_islands {
            rows.extend(outer_islands(rules));
        }
        Self::new(BiomeDecorator::new(rows))
    }
}
