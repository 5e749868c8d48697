//! The names of the items and entities that Java 1.12.2 has.

use worldloom_model::Item;

/// The items that no generator places, and that [`Item`] therefore has no name for.
const OTHER_ITEMS: &str = "
    chainmail_helmet chainmail_leggings chainmail_boots painting sign iron_door milk_bucket brick reeds chest_minecart
    furnace_minecart cooked_fish cake bed repeater melon beef cooked_beef chicken cooked_chicken potion glass_bottle
    fermented_spider_eye blaze_powder magma_cream brewing_stand cauldron speckled_melon spawn_egg fire_charge
    writable_book written_book item_frame flower_pot baked_potato poisonous_potato golden_carrot skull carrot_on_a_stick
    nether_star pumpkin_pie fireworks firework_charge comparator netherbrick tnt_minecart hopper_minecart prismarine_shard
    prismarine_crystals rabbit cooked_rabbit rabbit_stew rabbit_foot rabbit_hide armor_stand command_block_minecart
    mutton cooked_mutton banner end_crystal wooden_door spruce_door birch_door jungle_door acacia_door dark_oak_door
    chorus_fruit chorus_fruit_popped beetroot beetroot_soup dragon_breath splash_potion spectral_arrow tipped_arrow
    lingering_potion shield elytra spruce_boat birch_boat jungle_boat acacia_boat dark_oak_boat totem totem_of_undying
    shulker_shell iron_nugget knowledge_book record_blocks record_chirp record_far record_mall record_mellohi
    record_stal record_strad record_ward record_11 record_wait";

const ENTITIES: &str = "
    item xp_orb area_effect_cloud elder_guardian wither_skeleton stray egg leash_knot painting arrow snowball fireball
    small_fireball ender_pearl eye_of_ender_signal potion xp_bottle item_frame wither_skull tnt falling_block
    fireworks_rocket husk spectral_arrow shulker_bullet dragon_fireball zombie_villager skeleton_horse zombie_horse
    armor_stand donkey mule evocation_fangs evocation_illager vex vindication_illager illusion_illager
    commandblock_minecart boat minecart chest_minecart furnace_minecart tnt_minecart hopper_minecart spawner_minecart
    creeper skeleton spider giant zombie slime ghast zombie_pigman enderman cave_spider silverfish blaze magma_cube
    ender_dragon wither bat witch endermite guardian shulker pig sheep cow chicken squid wolf mooshroom snowman ocelot
    villager_golem horse rabbit polar_bear llama llama_spit parrot villager ender_crystal";

fn is_listed(list: &str, id: &str) -> bool {
    let name = id.strip_prefix("minecraft:").unwrap_or(id);
    list.split_whitespace().any(|known| known == name)
}

pub(super) fn is_item(id: &str) -> bool {
    is_listed(OTHER_ITEMS, id) || Item::from_id_name(id).is_some()
}

pub(super) fn is_entity(id: &str) -> bool {
    is_listed(ENTITIES, id)
}
