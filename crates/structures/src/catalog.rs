//! Which structures a world has, and in what order it builds them.

use std::sync::{Arc, OnceLock};

use worldloom_gamedata::hash_map_order;
use worldloom_levelsource::FlatPreset;
use worldloom_model::{Block, ChunkArea, ChunkPos, Dimension, WorldOptions, WorldSize, WorldType};

use crate::placement::Placement;
use crate::rules::{Scattered, StructureRules};
use crate::start_rule::{Rings, Roll};
use crate::stock::{
    EndCityFeature, MansionFeature, MineShaftFeature, MonumentFeature, NetherBridgeFeature,
    RandomScatteredLargeFeature, SEA_LEVEL, StartChunks, StrongholdFeature, VillageFeature,
};
use crate::{Site, StructureFeature};

type Feature = Arc<dyn StructureFeature>;

/// The game's structures for one dimension of one world, in the order in which it builds them.
///
/// A superflat world has those of its `preset`, or only villages if it has none. Games before Beta 1.8 and after Java
/// 1.12.2 have none here.
pub fn stock_features(options: &WorldOptions, dimension: Dimension, preset: Option<&FlatPreset>) -> Vec<Feature> {
    let Some(rules) = StructureRules::find(options.game) else { return Vec::new() };
    let profile = options.game.profile();
    match dimension {
        // A console's flat Nether has no fortress, as the Wii U save shows.
        Dimension::Nether if options.world_type == WorldType::Flat && profile.has_flat_nether => Vec::new(),
        // PARITY: Java's Nether pays no heed to the "Generate structures" switch.
        Dimension::Nether
            if rules.since_java_1_0 && (options.structures || profile.nether_ignores_structures_switch) =>
        {
            vec![Arc::new(NetherBridgeFeature { rules })]
        }
        _ if !options.structures => Vec::new(),
        Dimension::Overworld if options.world_type == WorldType::Flat => {
            flat(preset.unwrap_or(&FlatPreset::default()), rules)
        }
        Dimension::Overworld => overworld(options, rules),
        Dimension::End => {
            let cities = |rotation| Arc::new(EndCityFeature { starts: placed(dimension, "end_city"), rotation }) as _;
            rules.end_cities.map(cities).into_iter().collect()
        }
        Dimension::Nether => Vec::new(),
    }
}

fn overworld(options: &WorldOptions, rules: &'static StructureRules) -> Vec<Feature> {
    let is_small_console = rules.fits_finite_world && matches!(options.size, WorldSize::Classic | WorldSize::Small);
    let village_spacing = if is_small_console { 16 } else { 32 };
    let temple_spacing = if is_small_console { rules.small_temple_spacing } else { 32 };
    let has_temples = rules.scattered != Scattered::None && options.world_type != WorldType::Heightmap;
    let own = options.customized();
    let sea_level = if rules.follows_sea_level { own.sea_level } else { SEA_LEVEL };
    let mut listed: [(bool, Feature); 6] = [
        (own.use_mine_shafts, Arc::new(MineShaftFeature { roll: rules.mineshaft_roll, sea_level })),
        (own.use_villages, Arc::new(VillageFeature { spacing: village_spacing, size: 0, sea_level })),
        (own.use_strongholds, strongholds(rules, Rings::DEFAULT, sea_level)),
        (
            own.use_temples && has_temples,
            Arc::new(RandomScatteredLargeFeature { spacing: temple_spacing, rules, sea_level }),
        ),
        (own.use_monuments && rules.monuments, monuments(sea_level)),
        (
            own.use_mansions && rules.mansions,
            Arc::new(MansionFeature { starts: placed(Dimension::Overworld, "mansion") }),
        ),
    ];
    if rules.strongholds_first {
        listed[..3].rotate_right(1);
    }
    listed.into_iter().filter_map(|(is_used, feature)| is_used.then_some(feature)).collect()
}

fn flat(preset: &FlatPreset, rules: &'static StructureRules) -> Vec<Feature> {
    let top = preset.layers.iter().rposition(|layer| *layer != Block::AIR).map_or(0, |y| y as i32 + 1);
    let sea_level = if rules.follows_sea_level { top } else { SEA_LEVEL };
    let make = |name| -> Option<Feature> {
        let feature = preset.feature(name)?;
        let option = |name, default| feature.option(name).unwrap_or(default);
        let spacing = option("distance", 32.0) as u16;
        let chance = if let Roll::Below(chance) = rules.mineshaft_roll { chance } else { 0.01 };
        Some(match name {
            "village" => Arc::new(VillageFeature { spacing, size: option("size", 1.0) as i32, sea_level }),
            "biome_1" => Arc::new(RandomScatteredLargeFeature { spacing, rules, sea_level }),
            "mineshaft" => Arc::new(MineShaftFeature { roll: Roll::Below(option("chance", chance)), sea_level }),
            "stronghold" => strongholds(rules, Rings::DEFAULT.with_options(feature), sea_level),
            _ => rules.monuments.then(|| monuments(sea_level))?,
        })
    };
    let mut features: Vec<_> =
        ["village", "biome_1", "mineshaft", "stronghold", "monument"].into_iter().filter_map(make).collect();
    if rules.hashed_flat_kinds {
        hash_map_order(&mut features, |feature| {
            feature.id().bytes().fold(0_i32, |hash, letter| hash.wrapping_mul(31).wrapping_add(letter.into()))
        });
    }
    features
}

fn monuments(sea_level: i32) -> Feature {
    Arc::new(MonumentFeature { starts: placed(Dimension::Overworld, "monument"), sea_level })
}

fn starts(site: &Site, dimension: Dimension, kind: &str, area: ChunkArea) -> Vec<ChunkPos> {
    let placement = Placement::of(&site.options, dimension, kind);
    placement.map(|placement| placement.starts(site.options.seed, &*site.biomes, area)).unwrap_or_default()
}

fn placed(dimension: Dimension, kind: &'static str) -> StartChunks {
    Box::new(move |site, area| starts(site, dimension, kind, area))
}

fn strongholds(rules: &StructureRules, rings: Rings, sea_level: i32) -> Feature {
    /// Each stronghold depends on the biome searches of all before it, so squares of these radii are worked out whole,
    /// and kept. The first holds only the innermost ring, and the last the whole world.
    const RADII: [u32; 3] = [180, 600, 2_000_000];
    if !rules.placed_strongholds {
        return Arc::new(StrongholdFeature::on_rings(rings, sea_level));
    }
    let kept: [OnceLock<Vec<ChunkPos>>; 3] = Default::default();
    let starts: StartChunks = Box::new(move |site, area| {
        let squares = RADII.map(|radius| ChunkArea::single(ChunkPos::default()).grow(radius));
        let least = squares.iter().position(|square| square.intersection(area) == area).unwrap_or(RADII.len() - 1);
        let chunks = kept[least].get_or_init(|| starts(site, Dimension::Overworld, "stronghold", squares[least]));
        chunks.iter().copied().filter(|chunk| area.contains(*chunk)).collect()
    });
    Arc::new(StrongholdFeature { starts, sea_level })
}
