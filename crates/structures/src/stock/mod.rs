//! The game's own structures.

mod end_city;
mod fortress;
mod loot;
mod mansion;
mod mineshaft;
mod monument;
mod scattered;
pub(crate) mod sketch;
mod stronghold;
mod templated;
mod village;

use worldloom_model::{ChunkArea, ChunkPos, WorldOptions, WorldType};

pub(crate) use self::end_city::EndCityFeature;
pub use self::end_city::layout::{CityPiece, lay_out as lay_out_end_city};
pub(crate) use self::fortress::NetherBridgeFeature;
pub use self::loot::{StockLoot, stock_loot};
pub(crate) use self::mansion::MansionFeature;
pub use self::mansion::{MansionPiece, lay_out as lay_out_mansion};
pub(crate) use self::mineshaft::MineShaftFeature;
pub(crate) use self::monument::MonumentFeature;
pub(crate) use self::scattered::RandomScatteredLargeFeature;
pub use self::scattered::TempleKind;
pub(crate) use self::stronghold::{StrongholdFeature, portal_room};
pub(crate) use self::village::VillageFeature;
use crate::rules::StructureRules;
use crate::start_rule::Candidate;
use crate::{Site, StructureFeature};

/// One above the top of the sea, unless the world sets its own.
pub(crate) const SEA_LEVEL: i32 = 63;
/// Strongholds and mineshafts keep their tops so many blocks below the sea.
const COVER: i32 = 10;
/// No stronghold or fortress is laid out this low, before it is moved to its height.
const TOO_DEEP: i32 = 10;
/// How far from its first piece a village or a fortress may begin another, in blocks.
const MAX_DISTANCE: i32 = 112;

/// Gives the chunks of an area in which one kind starts.
pub(crate) type StartChunks = Box<dyn Fn(&Site, ChunkArea) -> Vec<ChunkPos> + Send + Sync>;

fn candidates(starts: &StartChunks, site: &Site, area: ChunkArea) -> Vec<Candidate> {
    starts(site, area).into_iter().map(|chunk| Candidate::new(site.options.seed, chunk)).collect()
}

/// Whether the village that is attempted in a chunk has enough houses to be built.
pub(crate) fn village_is_built(site: &Site, chunk: ChunkPos) -> bool {
    let size = (site.options.world_type == WorldType::Flat).into();
    let village = VillageFeature { spacing: 32, size, sea_level: SEA_LEVEL };
    village.lay_out(site, Candidate::new(site.options.seed, chunk)).is_some_and(|start| start.is_built())
}

/// The least height at which a house or temple stands.
fn lowest_ground(options: &WorldOptions, sea_level: i32) -> i32 {
    let usual = StructureRules::for_pieces(options.game).lowest_ground;
    if options.world_type == WorldType::Flat { 4 } else { usual + sea_level - SEA_LEVEL }
}
