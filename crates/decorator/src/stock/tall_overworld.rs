//! The overworld from Java 1.7 to 1.12 and on the late consoles, as rows.

use std::sync::Arc;

use worldloom_model::{Biome, Block, Customized, Game};

use super::tall_biomes::{Extra, FLORAS, Ferns, Flora, Flowers, ORDINARY, PLAIN_MUTATIONS, Trees};
use super::{once, tall_ground};
use crate::Tries::{Between, ByTulips, Fixed, OneIn, OrOneMore, SometimesOneMore, UntilPlaced};
use crate::features::{
    BoulderFeature, CactusFeature, ClayFeature, DesertWellFeature, FlowerFeature, FossilFeature, HerdFeature,
    IcePatchFeature, IceSpikeFeature, MelonFeature, PumpkinFeature, ReedsFeature, SandFeature, SnowFeature,
    TallGrassFeature, TallPlantFeature, VinesFeature, VoidPlatformFeature,
};
use crate::rules::DecorationRules;
use crate::trees::{
    AcaciaFeature, BasicTree, BirchFeature, DarkOakFeature, GiantSpruceFeature, GroundBushFeature, HugeMushroomFeature,
    MegaTreeFeature, PineFeature, SpruceFeature, SwampTreeFeature, TallBirchFeature, TreeFeature,
};
use crate::{BiomeDecorator, Choice, Decorator, Depth, Feature, Pick, Row, Spot, Tries, Variety};

/// A row of flowers, which are tried up to 32 blocks above the ground.
fn near_ground(name: &'static str, tries: Tries, feature: impl Feature) -> Row {
    Row::new(name, tries, Spot::Middle(Depth::BelowSurfacePlus32), feature)
}

/// A row of patches that are tried up to twice the ground's height.
fn around_ground(name: &'static str, tries: Tries, feature: impl Feature) -> Row {
    Row::new(name, tries, Spot::Middle(Depth::BelowTwiceSurface), feature)
}

fn on_ground(name: &'static str, tries: Tries, feature: impl Feature) -> Row {
    Row::new(name, tries, Spot::Middle(Depth::Surface), feature)
}

fn trees(rules: &DecorationRules, kinds: Trees) -> Choice {
    let small_oaks = Choice::new(TreeFeature::OAK);
    let oaks = small_oaks.clone().unless(10, BasicTree::OAK);
    let taiga = Choice::new(SpruceFeature::SPRUCE).unless(3, PineFeature::SPRUCE);
    let jungle = |low: Choice| low.unless(2, GroundBushFeature::JUNGLE).unless(10, BasicTree::OAK);
    match kinds {
        Trees::Common => oaks,
        Trees::Plains if rules.plains_trees => small_oaks.unless(3, BasicTree::OAK),
        Trees::Plains => oaks,
        Trees::Forest if rules.one_big_oak => oaks.unless(5, BirchFeature::BIRCH),
        Trees::Forest => small_oaks.unless(5, BirchFeature::BIRCH),
        Trees::Birch => Choice::new(BirchFeature::BIRCH),
        Trees::TallBirch => Choice::new(TallBirchFeature::BIRCH).unless(2, BirchFeature::BIRCH),
        Trees::DarkForest => Choice::new(DarkOakFeature::DARK_OAK).unless(3, trees(rules, Trees::Forest)),
        Trees::Hills => Choice::new(SpruceFeature::SPRUCE).unless(3, oaks),
        Trees::Taiga => taiga,
        Trees::GiantPines => {
            taiga.unless(3, Choice::new(GiantSpruceFeature::PINE).unless(13, GiantSpruceFeature::SPRUCE))
        }
        Trees::GiantSpruces => taiga.unless(3, GiantSpruceFeature::SPRUCE),
        Trees::Spruce => Choice::new(SpruceFeature::SPRUCE),
        Trees::Swamp => Choice::new(SwampTreeFeature::OAK),
        Trees::Jungle => jungle(Choice::new(TreeFeature::JUNGLE).unless(3, MegaTreeFeature::JUNGLE)),
        Trees::JungleEdge => jungle(Choice::new(TreeFeature::JUNGLE)),
        Trees::Savanna => Choice::new(AcaciaFeature::ACACIA).unless(5, TreeFeature::OAK),
        Trees::SmallOak => small_oaks,
    }
}

fn flowers(rules: &DecorationRules, kinds: Flowers) -> Choice {
    let red_flower = |kind: u8| FlowerFeature::new(Block::ROSE.with_data(kind));
    let [poppy, orchid, allium, bluet, red, orange, white, pink, daisy] = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(red_flower);
    let dandelion = FlowerFeature::new(Block::DANDELION);
    match kinds {
        Flowers::Common => Choice::new(dandelion).unless(3, poppy),
        Flowers::Swamp => Choice::new(orchid),
        Flowers::Plains => {
            let tulips = if rules.resorted_flowers { [orange, red, pink, white] } else { [red, orange, white, pink] };
            let meadow = Choice::new(Variety::new(Pick::Evenly, [poppy, bluet, daisy])).unless(3, dandelion);
            let features = vec![Arc::new(Variety::new(Pick::Evenly, tulips)) as _, Arc::new(meadow) as _];
            Choice::new(Variety { pick: Pick::ByTulips, features })
        }
        Flowers::FlowerForest => {
            let bands = [dandelion, poppy, poppy, allium, bluet, red, orange, white, pink, daisy];
            Choice::new(Variety::new(Pick::InBands, bands.into_iter().skip(usize::from(!rules.resorted_flowers))))
        }
    }
}

fn grass(ferns: Ferns) -> Choice {
    match ferns {
        Ferns::None => Choice::new(TallGrassFeature::GRASS),
        Ferns::Some => Choice::new(TallGrassFeature::GRASS).unless(4, TallGrassFeature::FERN),
        Ferns::Most => Choice::new(TallGrassFeature::FERN).unless(5, TallGrassFeature::GRASS),
    }
}

fn tall_flowers(tries: Tries) -> Row {
    let kinds = [TallPlantFeature::LILAC, TallPlantFeature::ROSE_BUSH, TallPlantFeature::PEONY];
    let patches = kinds.map(|plant| near_ground("patch", UntilPlaced(5), plant));
    Row::new("tall_flowers", tries, Spot::Corner, Variety::new(Pick::Evenly, patches))
}

/// The rows of an extra that come before the ores.
fn early_rows(rules: &DecorationRules, extra: Extra) -> Vec<Row> {
    match extra {
        Extra::MeadowGrass => {
            vec![near_ground("double_grass", ByTulips { count: 7, ratio: [0, 1] }, TallPlantFeature::GRASS)]
        }
        Extra::Sunflowers => vec![near_ground("sunflowers", Fixed(10), TallPlantFeature::SUNFLOWER)],
        Extra::SavannaGrass => vec![near_ground("double_grass", Fixed(7), TallPlantFeature::GRASS)],
        Extra::Canopy => {
            let canopy = trees(rules, Trees::DarkForest).unless(20, HugeMushroomFeature);
            vec![Row::new("canopy", Fixed(16), Spot::Grid, canopy)]
        }
        Extra::TallFlowers => vec![tall_flowers(Between(-3..2))],
        Extra::ManyTallFlowers => vec![tall_flowers(Between(-1..4))],
        Extra::Boulders => vec![on_ground("boulders", Between(0..3), BoulderFeature(Block::MOSSY_COBBLESTONE))],
        Extra::LargeFerns => vec![near_ground("large_ferns", Fixed(7), TallPlantFeature::FERN)],
        Extra::IceSpikes => {
            vec![Row::surface("ice_spikes", 3, IceSpikeFeature), Row::surface("ice_patches", 2, IcePatchFeature)]
        }
        _ => Vec::new(),
    }
}

/// The rows of an extra that come after the springs.
fn late_rows(rules: &DecorationRules, extra: Extra) -> Vec<Row> {
    match extra {
        Extra::HillOres => tall_ground::hill_ores(rules).into(),
        Extra::Wells => vec![on_ground("wells", OneIn(1000), DesertWellFeature)],
        Extra::Fossils if rules.fossils.is_some() => {
            vec![Row::new("fossils", OneIn(64), Spot::Corner, FossilFeature)]
        }
        // PARITY: the vines start at the height where they end, so they only move the RNG.
        Extra::MelonsAndVines => vec![
            around_ground("melons", Fixed(1), MelonFeature),
            Row::new("vines", Fixed(50), Spot::Middle(Depth::At(128)), VinesFeature),
        ],
        _ => Vec::new(),
    }
}

fn discs(flora: &Flora) -> [Row; 3] {
    let floor = |name, count, disc| Row::new(name, Fixed(count), Spot::Middle(Depth::Floor), disc);
    [
        floor("sand", if flora.discs { 3 } else { 0 }, SandFeature::new(Block::SAND, 7)),
        Row::new("clay", Fixed(1), Spot::Middle(Depth::Floor), ClayFeature::Disc(4)),
        floor("gravel_discs", flora.discs.into(), SandFeature::new(Block::GRAVEL, 6)),
    ]
}

fn plants(rules: &DecorationRules, flora: &Flora) -> [Row; 13] {
    let tree_tries = match flora.tree_kinds {
        _ if !rules.plains_trees => OrOneMore(flora.trees),
        Trees::Plains => SometimesOneMore { count: 0, percent: 5 },
        _ => SometimesOneMore { count: flora.trees, percent: 10 },
    };
    let by_tulips =
        |count, ratio| if flora.flower_kinds == Flowers::Plains { ByTulips { count, ratio } } else { Fixed(count) };
    let [brown, red] = [Block::BROWN_MUSHROOM, Block::RED_MUSHROOM].map(FlowerFeature::new);
    let mushrooms = vec![on_ground("brown", OneIn(4), brown), around_ground("red", OneIn(8), red)];
    [
        on_ground("trees", tree_tries, trees(rules, flora.tree_kinds)),
        Row::surface("huge_mushrooms", flora.huge_mushrooms, HugeMushroomFeature),
        near_ground("flowers", by_tulips(flora.flowers, [15, 4]), flowers(rules, flora.flower_kinds)),
        around_ground("grass", by_tulips(flora.grass, [1, 2]), grass(flora.ferns)),
        around_ground("dead_bushes", Fixed(flora.dead_bushes), TallGrassFeature::DEAD_BUSH),
        Row::new(
            "lily_pads",
            Fixed(flora.lily_pads),
            Spot::Middle(Depth::DroppedFromTwiceSurface),
            FlowerFeature::WATERLILY,
        ),
        Row::new("mushrooms", Fixed(flora.mushrooms), Spot::Corner, mushrooms),
        around_ground("brown_mushrooms", OneIn(4), brown),
        around_ground("red_mushrooms", OneIn(8), red),
        around_ground("extra_reeds", Fixed(flora.reeds), ReedsFeature),
        around_ground("reeds", Fixed(10), ReedsFeature),
        around_ground("pumpkins", OneIn(32), PumpkinFeature),
        around_ground("cacti", Fixed(flora.cacti), CactusFeature),
    ]
}

fn rows(game: Game, settings: &Customized, biome: Biome, flora: &Flora) -> BiomeDecorator {
    let rules = DecorationRules::of(game);
    let is_dry = matches!(biome, Biome::DESERT | Biome::DESERT_HILLS) && !rules.desert_lakes;
    let mut rows = Vec::from_iter(tall_ground::water_lakes(rules, settings).filter(|_| !is_dry));
    rows.extend([tall_ground::lava_lakes(rules, settings), tall_ground::dungeons(game, settings)]);
    rows.extend(flora.extras.iter().flat_map(|extra| early_rows(rules, *extra)));
    rows.extend(tall_ground::all_ores(rules, settings));
    if rules.mesa_gold && flora.extras.contains(&Extra::MesaGold) {
        rows.push(tall_ground::mesa_gold(settings));
    }
    rows.extend(discs(flora));
    rows.extend(plants(rules, flora));
    rows.extend(tall_ground::springs(rules));
    rows.extend(flora.extras.iter().flat_map(|extra| late_rows(rules, *extra)));
    rows.extend([once("animals", HerdFeature), once("snow", SnowFeature)]);
    BiomeDecorator::new(rows)
}

pub(super) fn decorator(game: Game, settings: &Customized) -> Decorator {
    let whole_mutations = DecorationRules::of(game).whole_mutations;
    let mut decorator = Decorator::new(rows(game, settings, Biome::OCEAN, &ORDINARY));
    for (biomes, flora) in FLORAS {
        for biome in *biomes {
            let plain = Flora { flower_kinds: Flowers::Common, ferns: Ferns::None, extras: &[], ..*flora };
            let flora = if whole_mutations || !PLAIN_MUTATIONS.contains(biome) { flora } else { &plain };
            decorator.set_biome(*biome, rows(game, settings, *biome, flora));
        }
    }
    if DecorationRules::of(game).void_platform {
        decorator.set_biome(Biome::THE_VOID, BiomeDecorator::new(vec![once("platform", VoidPlatformFeature)]));
    }
    decorator
}
