//! The overworld from Beta 1.8 to Java 1.6, and on consoles.

use worldloom_model::{Biome, Block, Customized, Game};

use super::{TREELESS, anywhere, once, ores, patches, tall_overworld};
use crate::Tries::{Between, Fixed, OneIn, OrOneMore};
use crate::features::{
    CactusFeature, ClayFeature, DesertWellFeature, DungeonFeature, FlowerFeature, HerdFeature, LakeFeature, OreFeature,
    PumpkinFeature, ReedsFeature, SandFeature, SingleOreFeature, SnowFeature, SpringFeature, TallGrassFeature,
    VinesFeature,
};
use crate::rules::DecorationRules;
use crate::trees::{
    BasicTree, BirchFeature, GroundBushFeature, HugeMushroomFeature, MegaTreeFeature, PineFeature, SpruceFeature,
    SwampTreeFeature, TreeFeature,
};
use crate::{BiomeDecorator, Choice, Decorator, Depth, Row, Spot};

/// How often a biome tries each of its plants.
#[derive(Clone, Copy)]
struct Counts {
    trees: i32,
    huge_mushrooms: i32,
    flowers: i32,
    grass: i32,
    dead_bushes: i32,
    lily_pads: i32,
    mushrooms: i32,
    reeds: i32,
    cacti: i32,
}

const ORDINARY: Counts = Counts {
    trees: 0,
    huge_mushrooms: 0,
    flowers: 2,
    grass: 1,
    dead_bushes: 0,
    lily_pads: 0,
    mushrooms: 0,
    reeds: 0,
    cacti: 0,
};

const DESERTS: &[Biome] = &[Biome::DESERT, Biome::DESERT_HILLS];
const FORESTS: &[Biome] = &[Biome::FOREST, Biome::WOODED_HILLS];
const TAIGAS: &[Biome] = &[Biome::TAIGA, Biome::TAIGA_HILLS];
const JUNGLES: &[Biome] = &[Biome::JUNGLE, Biome::JUNGLE_HILLS];
const HILLS: &[Biome] = &[Biome::WINDSWEPT_HILLS, Biome::MOUNTAIN_EDGE];
const MUSHROOM_ISLANDS: &[Biome] = &[Biome::MUSHROOM_FIELDS, Biome::MUSHROOM_FIELD_SHORE];

const COUNTS: &[(&[Biome], Counts)] = &[
    (&[Biome::PLAINS], Counts { trees: TREELESS, flowers: 4, grass: 10, ..ORDINARY }),
    (DESERTS, Counts { trees: TREELESS, dead_bushes: 2, reeds: 50, cacti: 10, ..ORDINARY }),
    (HILLS, ORDINARY),
    (FORESTS, Counts { trees: 10, grass: 2, ..ORDINARY }),
    (TAIGAS, Counts { trees: 10, ..ORDINARY }),
    (
        &[Biome::SWAMP],
        Counts { trees: 2, flowers: 0, dead_bushes: 1, lily_pads: 4, mushrooms: 8, reeds: 10, ..ORDINARY },
    ),
    (MUSHROOM_ISLANDS, Counts { trees: TREELESS, huge_mushrooms: 1, flowers: 0, grass: 0, mushrooms: 1, ..ORDINARY }),
    (&[Biome::BEACH], Counts { trees: TREELESS, ..ORDINARY }),
    (JUNGLES, Counts { trees: 50, flowers: 4, grass: 25, ..ORDINARY }),
];

fn trees(biome: Biome) -> Choice {
    let oaks = Choice::new(TreeFeature::OAK).unless(10, BasicTree::OAK);
    match biome {
        _ if FORESTS.contains(&biome) => oaks.unless(5, BirchFeature::BIRCH),
        _ if TAIGAS.contains(&biome) => Choice::new(SpruceFeature::SPRUCE).unless(3, PineFeature::SPRUCE),
        _ if JUNGLES.contains(&biome) => Choice::new(TreeFeature::JUNGLE)
            .unless(3, MegaTreeFeature::JUNGLE)
            .unless(2, GroundBushFeature::JUNGLE)
            .unless(10, BasicTree::OAK),
        Biome::SWAMP => Choice::new(SwampTreeFeature::OAK),
        _ => oaks,
    }
}

fn grass(biome: Biome) -> Choice {
    let grass = Choice::new(TallGrassFeature::GRASS);
    if JUNGLES.contains(&biome) { grass.unless(4, TallGrassFeature::FERN) } else { grass }
}

/// The lakes and dungeons that come before all else.
pub(super) fn lakes_and_dungeons(game: Game, sea_level: i32) -> [Row; 3] {
    let lava = LakeFeature { rare_from: Some(sea_level), ..LakeFeature::new(Block::LAVA) };
    [
        Row { avoids_villages: true, ..anywhere("water_lakes", OneIn(4), LakeFeature::new(Block::WATER)) },
        Row {
            avoids_villages: true,
            ..Row::new("lava_lakes", OneIn(8), Spot::Middle(Depth::MostlyLow { folds: 1 }), lava)
        },
        anywhere("dungeons", Fixed(8), DungeonFeature::stock(game)),
    ]
}

pub(super) fn springs() -> [Row; 2] {
    let row = |name, count, folds, block| {
        Row::new(name, Fixed(count), Spot::Middle(Depth::MostlyLow { folds }), SpringFeature(block))
    };
    [row("water_springs", 50, 1, Block::FLOWING_WATER), row("lava_springs", 20, 2, Block::FLOWING_LAVA)]
}

fn plants(rules: &DecorationRules, biome: Biome, counts: Counts) -> Vec<Row> {
    let (brown, red) = (FlowerFeature::new(Block::BROWN_MUSHROOM), FlowerFeature::new(Block::RED_MUSHROOM));
    let rose = if rules.roses { Block::ROSE } else { Block::DANDELION };
    let flowers = vec![patches("dandelions", Fixed(1), Block::DANDELION), patches("roses", OneIn(4), rose)];
    let mushrooms = vec![
        Row::new("brown", OneIn(4), Spot::Middle(Depth::Surface), brown),
        Row::new("red", OneIn(8), Spot::Middle(Depth::DrawnLast), red),
    ];
    let lily_pads = if rules.lily_pads { counts.lily_pads } else { 0 };
    vec![
        Row::new("trees", OrOneMore(counts.trees), Spot::Middle(Depth::Surface), trees(biome)),
        Row::surface("huge_mushrooms", counts.huge_mushrooms, HugeMushroomFeature),
        Row::new("flowers", Fixed(counts.flowers), Spot::Corner, flowers),
        anywhere("grass", Fixed(counts.grass), grass(biome)),
        anywhere("dead_bushes", Fixed(counts.dead_bushes), TallGrassFeature::DEAD_BUSH),
        Row::new("lily_pads", Fixed(lily_pads), Spot::Middle(Depth::Dropped), FlowerFeature::WATERLILY),
        Row::new("mushrooms", Fixed(counts.mushrooms), Spot::Corner, mushrooms),
        anywhere("brown_mushrooms", OneIn(4), brown),
        anywhere("red_mushrooms", OneIn(8), red),
        Row::new("extra_reeds", Fixed(counts.reeds), Spot::Middle(Depth::DrawnLast), ReedsFeature),
        anywhere("reeds", Fixed(10), ReedsFeature),
        anywhere("pumpkins", OneIn(32), PumpkinFeature),
        anywhere("cacti", Fixed(counts.cacti), CactusFeature),
    ]
}

fn rows(game: Game, biome: Biome, counts: Counts) -> BiomeDecorator {
    let rules = DecorationRules::of(game);
    let (desert, hills) = (DESERTS.contains(&biome), HILLS.contains(&biome));
    let (floor, sand) = (Spot::Middle(Depth::Floor), SandFeature::new(Block::SAND, 7));
    let mut rows = Vec::from(lakes_and_dungeons(game, 63));
    if desert && !rules.desert_lakes {
        rows.remove(0);
    }
    rows.extend(ores());
    rows.extend([
        Row::new("sand", Fixed(3), floor.clone(), sand),
        Row::new("clay", Fixed(1), floor.clone(), ClayFeature::Disc(4)),
        // PARITY: the game means these to be gravel, but places its sand feature again.
        Row::new("gravel_discs", Fixed(1), floor, sand),
    ]);
    rows.extend(plants(rules, biome, counts));
    rows.extend(springs());
    let last = [
        (desert && rules.desert_wells, Row::new("wells", OneIn(1000), Spot::Middle(Depth::Surface), DesertWellFeature)),
        (JUNGLES.contains(&biome), Row::new("vines", Fixed(50), Spot::Middle(Depth::At(64)), VinesFeature)),
        (
            hills && rules.emeralds,
            Row::new(
                "emerald",
                Between(3..9),
                Spot::FirstChunk(Depth::Span(4..32)),
                SingleOreFeature { block: Block::EMERALD_ORE, target: Block::STONE },
            ),
        ),
        (hills && rules.silverfish, Row::depth_span("silverfish", 7, OreFeature::new(Block::INFESTED_STONE, 8), 0..64)),
        (true, once("animals", HerdFeature)),
        (rules.snow, once("snow", SnowFeature)),
    ];
    rows.extend(last.into_iter().filter_map(|(present, row)| present.then_some(row)));
    BiomeDecorator::new(rows)
}

impl Decorator {
    /// The overworld of a release from Beta 1.8 to Java 1.12, or of the consoles before Update Aquatic.
    pub fn overworld(game: Game) -> Self {
        Self::customized(game, &Customized::default())
    }

    /// Like [`overworld`](Self::overworld), with the ores, lakes and dungeons of a customized world. Releases before
    /// Java 1.8 have no such settings.
    pub fn customized(game: Game, settings: &Customized) -> Self {
        if DecorationRules::of(game).tall_world {
            return tall_overworld::decorator(game, settings);
        }
        let mut decorator = Self::new(rows(game, Biome::OCEAN, ORDINARY));
        for (biomes, counts) in COUNTS {
            for biome in *biomes {
                *decorator.biome_mut(*biome) = rows(game, *biome, *counts);
            }
        }
        decorator
    }
}
