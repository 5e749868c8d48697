//! The overworld up to Beta 1.7.3.

use std::sync::Arc;

use worldloom_levelsource::{BetaLevelSource, Level};
use worldloom_model::{Area, Biome, Block, BlockKind, BlockPos, Chunk, Game};
use worldloom_noise::JavaRandom;

use super::overworld::{lakes_and_dungeons, springs};
use super::{anywhere, once, ores, patches};
use crate::BetaWeather;
use crate::Tries::{Fixed, OneIn};
use crate::features::{CactusFeature, ClayFeature, PumpkinFeature, ReedsFeature, TallGrassFeature};
use crate::rules::DecorationRules;
use crate::trees::{BasicTree, BirchFeature, PineFeature, SpruceFeature, TreeFeature};
use crate::{BiomeDecorator, Choice, Decorator, Depth, Feature, Row, Spot, Tries};

/// Snow wherever the air is cold enough, which it is more often high up.
#[derive(Debug)]
struct Snowfall(BetaWeather);

impl Feature for Snowfall {
    fn place(&self, level: &mut Level, _: &mut JavaRandom, _: BlockPos) -> bool {
        let corner = level.bounds().min;
        let is_cold = |temperature: f64, y: i32| temperature - f64::from(y - 64) / 64.0 * 0.3 < 0.5;
        let ceiling = level.ceiling();
        let lowest = Level::positions(level.window()).map(|pos| BetaLevelSource::lowest_temperature(level.chunk(pos)?));
        if lowest.iter().all(|lowest| lowest.is_some_and(|lowest| !is_cold(lowest, ceiling))) {
            return false;
        }
        let temperatures = self.0.0.climate().temperatures(Area::new(corner.x, corner.z, 16, 16));
        if !temperatures.iter().any(|temperature| is_cold(*temperature, ceiling)) {
            return false;
        }
        for top in crate::features::rain_heights(level) {
            let temperature = temperatures[Chunk::column(top.x - corner.x, top.z - corner.z)];
            let holds = level.material(top.below()).blocks_motion() && level.kind(top.below()) != BlockKind::ICE;
            if is_cold(temperature, top.y) && level.is_air(top) && holds {
                crate::features::lay(level, top, Block::SNOW_LAYER);
            }
        }
        true
    }
}

/// For each biome: the trees that it adds to the noise's, if it has a forest, and its patches of dandelions and of
/// grass.
const COUNTS: &[(Biome, Option<i32>, i32, i32)] = &[
    (Biome::FOREST, Some(5), 2, 2),
    (Biome::RAINFOREST, Some(5), 0, 10),
    (Biome::SEASONAL_FOREST, Some(2), 4, 2),
    (Biome::TAIGA, Some(5), 2, 1),
    (Biome::PLAINS, None, 3, 10),
    (Biome::DESERT, None, 0, 0),
    (Biome::SNOWY_PLAINS, None, 0, 0),
];

fn trees(biome: Biome) -> Choice {
    let oaks = |one_big_in| Choice::new(TreeFeature::OAK).unless(one_big_in, BasicTree::OAK);
    match biome {
        Biome::FOREST => oaks(3).unless(5, BirchFeature::BIRCH),
        Biome::RAINFOREST => oaks(3),
        Biome::TAIGA => Choice::new(SpruceFeature::SPRUCE).unless(3, PineFeature::SPRUCE),
        _ => oaks(10),
    }
}

fn grass(biome: Biome, count: i32) -> Row {
    if biome != Biome::RAINFOREST {
        return anywhere("grass", Fixed(count), Choice::new(TallGrassFeature::GRASS));
    }
    // In a rainforest the RNG picks the kind of plant before the position.
    let patch = |name, kind| anywhere(name, Fixed(1), kind);
    let kinds = Choice::new(patch("fern", TallGrassFeature::FERN)).unless(3, patch("grass", TallGrassFeature::GRASS));
    Row::new("grass", Fixed(count), Spot::Corner, kinds)
}

fn rows(game: Game, weather: &BetaWeather, biome: Biome) -> BiomeDecorator {
    let listed = COUNTS.iter().find(|(listed, ..)| *listed == biome);
    let (forest, dandelions, grass_patches) = listed.map_or((None, 0, 0), |(_, forest, a, b)| (*forest, *a, *b));
    let extra = forest.unwrap_or(if listed.is_some() { super::TREELESS } else { 0 });
    let tree_tries = Tries::Wooded { extra, dense: forest.is_some(), weather: weather.clone() };
    let (desert, undergrowth) = (i32::from(biome == Biome::DESERT), i32::from(DecorationRules::of(game).undergrowth));

    let mut rows = Vec::from(lakes_and_dungeons(game, 64));
    rows.push(Row::depth_span("clay", 10, ClayFeature::Vein(32), 0..128));
    rows.extend(ores());
    rows.extend([
        Row::new("trees", tree_tries, Spot::Middle(Depth::Surface), trees(biome)),
        patches("flowers", Fixed(dandelions), Block::DANDELION),
        grass(biome, grass_patches * undergrowth),
        anywhere("dead_bushes", Fixed(2 * desert * undergrowth), TallGrassFeature::DEAD_BUSH),
        patches("roses", OneIn(2), Block::ROSE),
        patches("brown_mushrooms", OneIn(4), Block::BROWN_MUSHROOM),
        patches("red_mushrooms", OneIn(8), Block::RED_MUSHROOM),
        anywhere("reeds", Fixed(10), ReedsFeature),
        anywhere("pumpkins", OneIn(32), PumpkinFeature),
        anywhere("cacti", Fixed(10 * desert), CactusFeature),
    ]);
    rows.extend(springs());
    rows.push(once("snow", Snowfall(weather.clone())));
    BiomeDecorator::new(rows)
}

impl Decorator {
    /// The overworld of a Beta release up to 1.7.3, whose land `source` makes.
    pub fn beta(game: Game, source: Arc<BetaLevelSource>) -> Self {
        let weather = BetaWeather(source);
        let mut decorator = Self::new(rows(game, &weather, Biome::SHRUBLAND));
        for (biome, ..) in COUNTS {
            *decorator.biome_mut(*biome) = rows(game, &weather, *biome);
        }
        decorator
    }
}
