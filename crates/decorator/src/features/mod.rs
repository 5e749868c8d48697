//! Every stock feature but the trees.

mod bonus_chest;
mod boulder;
mod desert_well;
mod disc;
mod drop_search;
mod dungeon;
mod end;
mod flow;
mod footing;
mod fossil;
mod herds;
mod ice;
mod lake;
mod nether;
mod ore;
mod outer_end;
mod plants;
mod scatter;
mod snow;
mod spring;
mod tall_plants;
mod vein;
mod vein_lanes;
mod vein_runs;
mod void_platform;

pub use bonus_chest::BonusChestFeature;
pub use boulder::BoulderFeature;
pub use desert_well::DesertWellFeature;
pub use disc::SandFeature;
pub use dungeon::DungeonFeature;
pub(crate) use end::EndDragonFeature;
pub use end::{EndPodiumFeature, RandomSpikeFeature, Spike, SpikeFeature, SpikeRingFeature};
pub use footing::Habitat;
pub use fossil::FossilFeature;
pub use herds::HerdFeature;
pub use ice::{IcePatchFeature, IceSpikeFeature};
pub use lake::LakeFeature;
pub use nether::{HellFireFeature, HellPortalFeature, LightGemFeature};
pub use ore::{ClayFeature, OreFeature, SingleOreFeature};
pub use outer_end::{ChorusFeature, EndGatewayFeature, EndIslandFeature};
pub use plants::{CactusFeature, FlowerFeature, PumpkinFeature, ReedsFeature, TallGrassFeature, VinesFeature};
pub(crate) use scatter::is_mirrored;
pub use snow::SnowFeature;
pub(crate) use snow::{lay, rain_heights};
pub use spring::{HellSpringFeature, SpringFeature};
pub use tall_plants::{MelonFeature, TallPlantFeature};
pub(crate) use void_platform::VoidPlatformFeature;

use worldloom_model::BlockPos;

/// The columns up to `radius` from `centre`, x outer and z inner, which is the order of the features' RNG calls.
#[inline]
pub(crate) fn square(centre: BlockPos, radius: i32) -> impl Iterator<Item = (BlockPos, i32, i32)> {
    (-radius..radius + 1).flat_map(move |x| (-radius..radius + 1).map(move |z| (centre.offset(x, 0, z), x, z)))
}

/// The columns of a [`square`] without its four corners.
#[inline]
pub(crate) fn rounded_square(centre: BlockPos, radius: i32) -> impl Iterator<Item = BlockPos> {
    square(centre, radius).filter(move |(_, x, z)| x.abs() != radius || z.abs() != radius).map(|(pos, ..)| pos)
}
