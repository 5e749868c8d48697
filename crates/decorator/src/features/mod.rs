//! Every stock feature but the trees.

mod bonus_chest;
mod desert_well;
mod disc;
mod drop_search;
mod dungeon;
mod end;
mod flow;
mod footing;
mod herds;
mod lake;
mod nether;
mod ore;
mod plants;
mod scatter;
mod snow;
mod spring;
mod vein;
mod vein_lanes;

pub use bonus_chest::BonusChestFeature;
pub use desert_well::DesertWellFeature;
pub use disc::SandFeature;
pub use dungeon::DungeonFeature;
pub(crate) use end::EndDragonFeature;
pub use end::{EndPodiumFeature, RandomSpikeFeature, Spike, SpikeFeature};
pub use footing::Habitat;
pub use herds::HerdFeature;
pub use lake::LakeFeature;
pub use nether::{HellFireFeature, HellPortalFeature, LightGemFeature};
pub use ore::{ClayFeature, OreFeature, SingleOreFeature};
pub use plants::{CactusFeature, FlowerFeature, PumpkinFeature, ReedsFeature, TallGrassFeature, VinesFeature};
pub use snow::SnowFeature;
pub(crate) use snow::{lay, rain_heights};
pub use spring::{HellSpringFeature, SpringFeature};

use worldloom_model::BlockPos;

/// The columns up to `radius` from `centre`, x outer and z inner, which is the order of the features' RNG calls.
#[inline]
pub(crate) fn square(centre: BlockPos, radius: i32) -> impl Iterator<Item = (BlockPos, i32, i32)> {
    (-radius..radius + 1).flat_map(move |x| (-radius..radius + 1).map(move |z| (centre.offset(x, 0, z), x, z)))
}
