//! Placement rules of Bedrock Edition. A rule is an estimate unless saves or a server's `/locate` confirm it.

use super::super::jigsaw::{Homes, Jigsaw, JigsawStyle, StartHeight};
use super::super::twister::TwisterPattern::{self, Linear, NetherComplex, OldVillages, Triangular};
use super::sea::{DEEP_SEAS, SEAS, WATERS};
use super::*;
use BiomeProbe::{Block, Cell, Middle};
use worldloom_model::{Biome as B, Height};

const fn bedrock(minor: u8) -> Game {
    Game::bedrock(1, minor, 0)
}

const fn cells(spacing: u16, separation: u16, salt: i64) -> Grid {
    Grid { spacing, separation, salt }
}

const fn rule(pattern: TwisterPattern, gates: &'static [Gate]) -> PlacementRule {
    PlacementRule { gates, ..scattered(Pattern::Twister(pattern)) }
}

/// Bedrock's usual test: every 1:4 cell within `radius` blocks of the chunk's middle must have one of the biomes.
const fn amid(radius: u32, biomes: BiomeSet) -> Gate {
    Gate::Amid { centre: 8, radius, y: Height::Surface, biomes }
}

#[rustfmt::skip]
const OPEN_LAND: BiomeSet = BiomeSet::of(&[
    B::PLAINS, B::SUNFLOWER_PLAINS, B::DESERT, B::SAVANNA, B::TAIGA, B::SNOWY_PLAINS, B::SNOWY_TAIGA,
]);
const VILLAGE_LAND: BiomeSet = OPEN_LAND.with(B::TAIGA_HILLS).with(B::SNOWY_TAIGA_HILLS).with(B::MEADOW);
const VILLAGE_SITE: &[Gate] = &[amid(2, VILLAGE_LAND)];
const VILLAGE_SALT: i64 = 10_387_312;

pub(super) const VILLAGE: RuleRows = &[
    // The one attempt in taiga hills that a save of these releases holds is empty.
    (bedrock(4), rule(OldVillages(cells(40, 12, VILLAGE_SALT)), &[amid(2, OPEN_LAND)]).estimate()),
    (bedrock(11), rule(Triangular(cells(27, 10, VILLAGE_SALT)), VILLAGE_SITE)),
    (bedrock(18), rule(Triangular(cells(34, 8, VILLAGE_SALT)), VILLAGE_SITE)),
];

/// All four small structures share one grid, and the biome decides which is built.
const TEMPLES: TwisterPattern = Linear(cells(32, 8, 14_357_617));

/// The rows of a temple: first with the biome of the chunk's middle block, and from 1.18 with that of its cell.
macro_rules! temple {
    ($biomes:expr) => {
        &[
            (bedrock(4), rule(TEMPLES, &[within(Block(8), $biomes)])),
            (bedrock(18), rule(TEMPLES, &[within(Middle, $biomes)])),
        ]
    };
}

pub(super) const DESERT_PYRAMID: RuleRows = temple!(&[B::DESERT, B::DESERT_HILLS]);
/// Unlike Java, Bedrock builds none in bamboo.
pub(super) const JUNGLE_PYRAMID: RuleRows = temple!(&[B::JUNGLE, B::JUNGLE_HILLS]);
pub(super) const IGLOO: RuleRows = temple!(&[B::SNOWY_PLAINS, B::SNOWY_TAIGA, B::SNOWY_SLOPES]);

const OLD_HUTS: PlacementRule = rule(TEMPLES, &[within(Block(8), &[B::SWAMP, B::SWAMP_HILLS])]);

/// No save has a hut in swamp hills.
pub(super) const SWAMP_HUT: RuleRows = &[
    (bedrock(4), OLD_HUTS.sure_if(&within(Block(8), &[B::SWAMP]))),
    (bedrock(18), rule(TEMPLES, &[within(Middle, &[B::SWAMP])])),
];

const OUTPOST_LAND: BiomeSet = VILLAGE_LAND
    .with(B::GROVE)
    .with(B::CHERRY_GROVE)
    .with(B::SNOWY_SLOPES)
    .with(B::FROZEN_PEAKS)
    .with(B::JAGGED_PEAKS)
    .with(B::STONY_PEAKS);
const OUTPOSTS: PlacementRule = rule(Triangular(cells(80, 24, 165_745_296)), &[Gate::In(Middle, OUTPOST_LAND)]);

/// No save has an outpost in hills or mountains.
pub(super) const OUTPOST: RuleRows = &[(bedrock(11), OUTPOSTS.sure_if(&Gate::In(Middle, OPEN_LAND)))];

const MANSIONS: TwisterPattern = Triangular(cells(80, 20, 10_387_319));
const DARK_FORESTS: BiomeSet = BiomeSet::of(&[B::DARK_FOREST, B::DARK_FOREST_HILLS]);

const DEEP_IN_THE_WOODS: Gate = amid(32, DARK_FORESTS);
const PALE_MANSIONS: PlacementRule = rule(MANSIONS, &[amid(32, DARK_FORESTS.with(B::PALE_GARDEN))]);

pub(super) const MANSION: RuleRows = &[
    (bedrock(4), rule(MANSIONS, &[DEEP_IN_THE_WOODS]).estimate()),
    (bedrock(18), rule(MANSIONS, &[DEEP_IN_THE_WOODS])),
    (Game::bedrock(1, 21, 60), PALE_MANSIONS.sure_if(&DEEP_IN_THE_WOODS)),
];

const PORTAL_SALT: i64 = 40_552_231;
const PORTALS: PlacementRule = rule(Linear(cells(40, 15, PORTAL_SALT)), &[]);

pub(super) const RUINED_PORTAL: RuleRows = &[(bedrock(16), PORTALS.estimate()), (bedrock(18), PORTALS)];

const MONUMENTS: PlacementRule = rule(Triangular(cells(32, 5, 10_387_313)), &[amid(16, DEEP_SEAS), amid(29, WATERS)]);

pub(super) const MONUMENT: RuleRows = &[(bedrock(4), MONUMENTS.estimate()), (bedrock(11), MONUMENTS)];

const SHIPWRECK_SALT: i64 = 165_745_295;
const BEACHES: BiomeSet = BiomeSet::of(&[B::BEACH, B::SNOWY_BEACH, B::MUSHROOM_FIELD_SHORE]);
const SHIPWRECK_SITE: &[Gate] = &[Gate::AmidOne(&[(SEAS, 20), (BEACHES, 10)])];

/// The shipwrecks that servers have reported all lie at sea.
pub(super) const SHIPWRECK: RuleRows = &[
    (bedrock(4), rule(Triangular(cells(10, 5, SHIPWRECK_SALT)), SHIPWRECK_SITE).estimate()),
    (bedrock(18), rule(Linear(cells(24, 4, SHIPWRECK_SALT)), SHIPWRECK_SITE).sure_if(&Gate::In(Middle, SEAS))),
];

const RUIN_SALT: i64 = 14_357_621;
const RUIN_SITE: &[Gate] = &[Gate::In(Middle, SEAS)];

pub(super) const OCEAN_RUIN: RuleRows = &[
    (bedrock(4), rule(Triangular(cells(12, 7, RUIN_SALT)), RUIN_SITE).estimate()),
    (bedrock(18), rule(Linear(cells(20, 8, RUIN_SALT)), RUIN_SITE).estimate()),
];

const TREASURE: PlacementRule =
    rule(Triangular(cells(4, 2, 16_842_397)), &[amid(3, BEACHES.with(B::STONY_SHORE))]).at(8);

pub(super) const BURIED_TREASURE: RuleRows = &[(bedrock(4), TREASURE.estimate()), (bedrock(18), TREASURE)];

/// A stronghold is reported at the spiral stair that it starts with.
const STRONGHOLDS: PlacementRule = PlacementRule::new(Method::UnderVillages).at(4);

pub(super) const STRONGHOLD: RuleRows = &[(bedrock(4), STRONGHOLDS.estimate()), (bedrock(11), STRONGHOLDS)];

pub(super) const MINESHAFT: RuleRows =
    &[(bedrock(4), rule(TwisterPattern::OldMineshafts, &[])), (bedrock(11), rule(TwisterPattern::Mineshafts, &[]))];

pub(super) const ANCIENT_CITY: RuleRows =
    &[(bedrock(19), rule(Triangular(cells(24, 8, 20_083_232)), &[within(Cell(8, -27), &[B::DEEP_DARK])]))];

#[rustfmt::skip]
const OLD_WOODS: BiomeSet = BiomeSet::of(&[
    B::TAIGA, B::SNOWY_TAIGA, B::OLD_GROWTH_PINE_TAIGA, B::OLD_GROWTH_SPRUCE_TAIGA, B::OLD_GROWTH_BIRCH_FOREST, B::JUNGLE,
]);
/// The tower that trail ruins start with. Its middle lies in the same 1:4 cell whichever template is picked.
const TOWER: Jigsaw = Jigsaw {
    level: StartHeight::At(SKY),
    anchor: [0, 0],
    styles: &[JigsawStyle { biomes: Homes::Only(OLD_WOODS), templates: &[(1, 5, 5)] }],
};
/// The tower is sunk 15 blocks into the ground, where a cave biome may reach.
const NO_CAVE_BIOME: Gate =
    Gate::Outside(Cell(0, 48), BiomeSet::of(&[B::LUSH_CAVES, B::DRIPSTONE_CAVES, B::SULFUR_CAVES]));

/// Trail ruins and trial chambers are Java's jigsaw structures, with Java's RNG.
pub(super) const TRAIL_RUINS: RuleRows =
    &[(bedrock(20), grid(34, 8, 83_469_867).gated(&[Gate::Jigsaw(&TOWER)]).sure_if(&NO_CAVE_BIOME))];
pub(super) const TRIAL_CHAMBERS: RuleRows = &[(bedrock(21), underground::CHAMBERS)];

pub(super) const SLIME_CHUNK: RuleRows = &[(bedrock(4), rule(TwisterPattern::Slimes, &[]).at(8).estimate())];

const COMPLEXES: Grid = cells(30, 4, 30_084_232);
const FORTRESSES: PlacementRule = rule(NetherComplex { grid: COMPLEXES, fortress: true }, &[]);
const NO_BASALT: &[Gate] = &[Gate::Outside(Middle, BiomeSet::of(&[B::BASALT_DELTAS]))];

/// The rule of the fortresses before 1.16 is not known.
pub(super) const FORTRESS: RuleRows = &[(bedrock(16), FORTRESSES.estimate()), (bedrock(18), FORTRESSES)];
pub(super) const BASTION: RuleRows =
    &[(bedrock(16), rule(NetherComplex { grid: COMPLEXES, fortress: false }, NO_BASALT).estimate())];
pub(super) const NETHER_PORTAL: RuleRows = &[(bedrock(16), rule(Linear(cells(25, 10, PORTAL_SALT)), &[]).estimate())];

const ISLAND: &[Gate] = &[within(Middle, &[B::END_HIGHLANDS, B::END_MIDLANDS])];

/// The game also tests the ground under a city.
pub(super) const END_CITY: RuleRows = &[(bedrock(4), rule(Triangular(cells(20, 11, 10_387_313)), ISLAND).estimate())];
