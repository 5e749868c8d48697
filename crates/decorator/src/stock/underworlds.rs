//! The Nether and the End.

use worldloom_model::{Block, Game};

use super::{anywhere, once, patches};
use crate::Tries::{Fixed, MostlyFew, OneIn};
use crate::features::{
    EndDragonFeature, EndPodiumFeature, HellFireFeature, HellPortalFeature, HellSpringFeature, LightGemFeature,
    OreFeature, RandomSpikeFeature, Spike, SpikeFeature,
};
use crate::rules::DecorationRules;
use crate::{BiomeDecorator, Decorator, Depth, Row, Spot};

const INSIDE: Spot = Spot::Middle(Depth::Span(4..124));

fn fire_and_glowstone() -> [Row; 2] {
    [
        Row::new("fire", MostlyFew(1..11), INSIDE, HellFireFeature),
        Row::new("glowstone", MostlyFew(0..10), INSIDE, LightGemFeature),
    ]
}

impl Decorator {
    /// The Nether of a release.
    pub fn nether(game: Game) -> Self {
        let rules = DecorationRules::of(game);
        let spring = |open| HellSpringFeature { open, hidden: rules.hidden_lava };
        let mut rows = vec![Row::new("lava_springs", Fixed(8), INSIDE, spring(true))];
        rows.extend(fire_and_glowstone());
        rows.extend([
            anywhere("more_glowstone", Fixed(10), HellPortalFeature),
            patches("brown_mushrooms", OneIn(1), Block::BROWN_MUSHROOM),
            patches("red_mushrooms", OneIn(1), Block::RED_MUSHROOM),
        ]);
        if rules.quartz {
            let quartz = OreFeature::new(Block::QUARTZ_ORE, 13).replacing(Block::NETHERRACK);
            rows.push(Row::depth_span("quartz", 16, quartz, 10..118));
        }
        if rules.hidden_lava {
            rows.push(Row::depth_span("hidden_lava", 16, spring(false), 10..118));
        }
        Self::new(BiomeDecorator::new(rows))
    }

    /// The Nether of a superflat console world.
    pub fn flat_nether() -> Self {
        Self::new(BiomeDecorator::new(fire_and_glowstone().into()))
    }

    /// The End of a release: the game's `TheEndBiomeDecorator`.
    pub fn end(game: Game) -> Self {
        let mut rows = Vec::new();
        if DecorationRules::of(game).fixed_spikes {
            rows.extend([once("spikes", SpikeFeature(Spike::CONSOLE.into())), once("podium", EndPodiumFeature)]);
        } else {
            rows.push(Row::new("spikes", OneIn(5), Spot::Middle(Depth::Floor), RandomSpikeFeature));
        }
        rows.push(once("dragon", EndDragonFeature));
        Self::new(BiomeDecorator::new(rows))
    }
}
