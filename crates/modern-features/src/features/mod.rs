//! Every type of feature, by the name that the JSON gives it.

mod end;
mod nether;
mod plants;
mod selectors;
mod surface;
mod templates;
mod tree;
mod underground;

use std::sync::Arc;

use worldloom_gamedata::Json;

use self::underground::{caves, geode, large_dripstone, lichen, ore, sculk, speleothem};
use crate::lexicon::Result;
use crate::placement::{Feature, Plain};
use crate::reader::Reader;

/// Reads the `config` of a feature of this type. `None` if the type is unknown.
pub(crate) fn read(kind: &str, config: &Json, reader: &Reader) -> Result<Option<Arc<dyn Feature>>> {
    Ok(Some(match kind {
        "no_op" => Arc::new(Plain(|_, _, _| true)),
        "random_selector" => Arc::new(selectors::FirstLucky::read(config, reader)?),
        "simple_random_selector" => Arc::new(selectors::AnyOne::read(config, reader)?),
        "weighted_random_selector" => Arc::new(selectors::ByWeight::read(config, reader)?),
        "random_boolean_selector" => Arc::new(selectors::Either::read(config, reader)?),
        "sequence" => Arc::new(selectors::Sequence::read(config, reader)?),
        "random_patch" | "flower" | "no_bonemeal_flower" => Arc::new(selectors::Patch::read(config, reader)?),

        "ore" => Arc::new(ore::Blob::read(config, reader)?),
        "scattered_ore" => Arc::new(ore::Scattered::read(config, reader)?),
        "replace_single_block" => Arc::new(ore::Single::read(config, reader)?),
        "spring_feature" => Arc::new(caves::Spring::read(config, reader)?),
        "underwater_magma" => Arc::new(caves::UnderwaterMagma::read(config)?),
        "monster_room" => Arc::new(Plain(underground::dungeon::place)),
        "lake" => Arc::new(underground::lake::Lake::read(config, reader)?),
        "geode" => Arc::new(geode::Geode::read(config, reader)?),
        "multiface_growth" => Arc::new(lichen::Growth::read(config, reader)?),
        "sculk_patch" => Arc::new(sculk::Patch::read(config)?),
        "pointed_dripstone" | "speleothem" => Arc::new(speleothem::Single::read(config, reader)?),
        "dripstone_cluster" | "speleothem_cluster" => Arc::new(speleothem::Cluster::read(config, reader)?),
        "large_dripstone" => Arc::new(large_dripstone::Pair::read(config, reader)?),
        "fossil" => Arc::new(templates::Fossil::read(config, reader)?),
        "template" => Arc::new(templates::Centred::read(config, reader)?),

        "tree" => Arc::new(tree::Tree::read(config, reader)?),
        "fallen_tree" => Arc::new(tree::FallenTree::read(config, reader)?),
        "root_system" => Arc::new(plants::roots::RootSystem::read(config, reader)?),
        "huge_brown_mushroom" => Arc::new(plants::mushroom::HugeMushroom::read(config, reader, false)?),
        "huge_red_mushroom" => Arc::new(plants::mushroom::HugeMushroom::read(config, reader, true)?),
        "simple_block" => Arc::new(plants::simple::OneBlock::read(config, reader)?),
        "block_column" => Arc::new(plants::simple::Column::read(config, reader)?),
        "bamboo" => Arc::new(plants::simple::Bamboo::read(config)?),
        "vines" => Arc::new(Plain(plants::simple::vine)),
        "vegetation_patch" => Arc::new(plants::patch::GroundPatch::read(config, reader, false)?),
        "waterlogged_vegetation_patch" => Arc::new(plants::patch::GroundPatch::read(config, reader, true)?),
        "seagrass" => Arc::new(plants::sea::Seagrass::read(config)?),
        "sea_pickle" => Arc::new(plants::sea::SeaPickles::read(config)?),
        "kelp" => Arc::new(Plain(plants::sea::kelp)),
        "coral_tree" => Arc::new(plants::coral::Coral::read(config, reader, plants::coral::Form::Tree)?),
        "coral_claw" => Arc::new(plants::coral::Coral::read(config, reader, plants::coral::Form::Claw)?),
        "coral_mushroom" => Arc::new(plants::coral::Coral::read(config, reader, plants::coral::Form::Mushroom)?),

        "disk" => Arc::new(surface::ground::Disk::read(config, reader)?),
        "forest_rock" | "block_blob" => Arc::new(surface::ground::Boulder::read(config, reader)?),
        "block_pile" => Arc::new(surface::ground::Pile::read(config, reader)?),
        "fill_layer" => Arc::new(surface::ground::Layer::read(config, reader)?),
        "freeze_top_layer" => Arc::new(Plain(surface::ice::freeze)),
        "blue_ice" => Arc::new(Plain(surface::ice::blue_ice)),
        "ice_spike" | "spike" => Arc::new(surface::ice::Spike::read(config, reader)?),
        "iceberg" => Arc::new(surface::iceberg::Iceberg::read(config, reader)?),
        "desert_well" => Arc::new(Plain(surface::built::desert_well)),
        "bonus_chest" => Arc::new(Plain(surface::built::bonus_chest)),
        "void_start_platform" => Arc::new(Plain(surface::built::void_platform)),

        "glowstone_blob" => Arc::new(Plain(nether::rock::glowstone)),
        "basalt_pillar" => Arc::new(Plain(nether::rock::basalt_pillar)),
        "basalt_columns" => Arc::new(nether::rock::BasaltColumns::read(config)?),
        "delta_feature" => Arc::new(nether::rock::Delta::read(config, reader)?),
        "netherrack_replace_blobs" => Arc::new(nether::rock::ReplacedBlob::read(config, reader)?),
        "nether_forest_vegetation" => Arc::new(nether::forest::Undergrowth::read(config, reader)?),
        "twisting_vines" => Arc::new(nether::forest::TwistingVines::read(config)?),
        "weeping_vines" => Arc::new(Plain(nether::forest::weeping_vines)),
        "huge_fungus" => Arc::new(nether::forest::HugeFungus::read(config, reader)?),

        "end_island" => Arc::new(Plain(end::island)),
        "end_platform" => Arc::new(Plain(end::platform)),
        "chorus_plant" => Arc::new(Plain(end::chorus_plant)),
        "end_gateway" => Arc::new(end::Gateway::read(config)?),
        "end_spike" => Arc::new(end::Spikes::read(config)?),
        _ => return Ok(None),
    }))
}
