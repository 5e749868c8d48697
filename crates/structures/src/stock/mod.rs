//! The game's own structures.

mod fortress;
mod loot;
mod mineshaft;
mod scattered;
mod stronghold;
mod village;

use std::sync::Arc;

use worldloom_levelsource::FlatPreset;
use worldloom_model::{ChunkPos, Dimension, WorldOptions, WorldSize, WorldType};

use self::fortress::NetherBridgeFeature;
pub use self::loot::stock_loot;
use self::mineshaft::MineShaftFeature;
use self::scattered::RandomScatteredLargeFeature;
use self::stronghold::StrongholdFeature;
use self::village::VillageFeature;
use crate::rules::{Scattered, StructureRules};
use crate::start_rule::{Candidate, Rings, Roll};
use crate::{Site, StructureFeature};

/// Strongholds and mineshafts keep their tops ten blocks below the sea.
const UNDERGROUND: i32 = 53;
/// No stronghold or fortress is laid out this low, before it is moved to its height.
const TOO_DEEP: i32 = 10;
/// How far from its first piece a village, stronghold or fortress may begin another, in blocks.
const MAX_DISTANCE: i32 = 112;

type Features = Vec<Arc<dyn StructureFeature>>;

/// The game's structures for one dimension of one world, in the order in which it builds them.
///
/// A superflat world has those of its `preset`, or only villages if it has none. Games before Beta 1.8 and from Java 1.7
/// on have none here.
pub fn stock_features(options: &WorldOptions, dimension: Dimension, preset: Option<&FlatPreset>) -> Features {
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
        Dimension::Overworld if options.structures && options.world_type == WorldType::Flat => flat(preset),
        Dimension::Overworld if options.structures => overworld(options, rules),
        _ => Vec::new(),
    }
}

fn overworld(options: &WorldOptions, rules: &StructureRules) -> Features {
    let is_small_console = rules.fits_finite_world && matches!(options.size, WorldSize::Classic | WorldSize::Small);
    let mut features: Features = vec![
        Arc::new(MineShaftFeature { roll: rules.mineshaft_roll }),
        Arc::new(VillageFeature { spacing: if is_small_console { 16 } else { 32 }, size: 0 }),
        Arc::new(StrongholdFeature::new(Rings::DEFAULT)),
    ];
    if rules.strongholds_first {
        features.rotate_right(1);
    }
    if rules.scattered != Scattered::None && options.world_type != WorldType::Heightmap {
        features.push(Arc::new(RandomScatteredLargeFeature {
            spacing: 32,
            huts: rules.scattered == Scattered::PyramidsAndHuts,
        }));
    }
    features
}

fn flat(preset: Option<&FlatPreset>) -> Features {
    let Some(preset) = preset else { return vec![Arc::new(VillageFeature { spacing: 32, size: 1 })] };
    let make = |name| {
        let feature = preset.feature(name)?;
        let option = |name, default| feature.option(name).unwrap_or(default);
        let spacing = option("distance", 32.0) as u16;
        Some(match name {
            "village" => {
                Arc::new(VillageFeature { spacing, size: option("size", 1.0) as i32 }) as Arc<dyn StructureFeature>
            }
            "biome_1" => Arc::new(RandomScatteredLargeFeature { spacing, huts: true }),
            "mineshaft" => Arc::new(MineShaftFeature { roll: Roll::Below(option("chance", 0.01)) }),
            _ => Arc::new(StrongholdFeature::new(Rings {
                count: option("count", 3.0) as u16,
                distance: option("distance", 32.0),
                spread: option("spread", 3.0) as u16,
            })),
        })
    };
    ["village", "biome_1", "mineshaft", "stronghold"].into_iter().filter_map(make).collect()
}

/// Whether the village that is attempted in a chunk has enough houses to be built.
pub(crate) fn village_is_built(site: &Site, chunk: ChunkPos) -> bool {
    let village = VillageFeature { spacing: 32, size: (site.options.world_type == WorldType::Flat).into() };
    village.lay_out(site, Candidate::new(site.options.seed, chunk)).is_some_and(|start| start.is_built())
}

/// The least height at which a house or temple stands.
fn lowest_ground(options: &WorldOptions) -> i32 {
    if options.world_type == WorldType::Flat { 4 } else { StructureRules::for_pieces(options.game).lowest_ground }
}
