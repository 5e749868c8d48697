//! What Java 1.7 to 1.12 changed and added, as far as it needs no jar.

use worldloom_model::{Biome, Block, BlockEntityKind, BlockPos, Game, Item, ItemStack, Tag, WorldOptions, WorldType};

use crate::lawn::{JAVA_1_12, Lawn, structures, table_of};

const JAVA_1_8: Game = Game::java(1, 8, 1);

/// The counts are those of the monument in a save of the 1.8.1 server, from y 39 up.
#[test]
fn a_monument_has_the_blocks_of_a_real_one() {
    let pos = BlockPos::new(53 * 16, 0, -7 * 16);
    let lawn = Lawn::near(pos, JAVA_1_8, 6342744765324463243, Biome::DEEP_OCEAN, "monument").unwrap().built();
    let blocks = [0, 1, 2].map(|data| Block::PRISMARINE.with_data(data)).map(|block| lawn.count_exactly(block));
    assert_eq!(blocks, [6749, 6262, 175]);
    assert_eq!([Block::SEA_LANTERN, Block::GOLD_BLOCK].map(|block| lawn.count(block)), [140, 8]);
    assert_eq!(lawn.entities("Guardian").len(), 3);
    assert_eq!(lawn.structures.mobs_at(lawn.start.landmark, || lawn.states()).unwrap()[0].mob, "Guardian");
}

/// The box is from a save of the 1.12.2 server.
#[test]
fn a_mesas_mineshaft_is_of_dark_oak_and_lies_at_the_surface() {
    let pos = BlockPos::new(116 * 16, 0, 24 * 16);
    let lawn = Lawn::near(pos, JAVA_1_12, -1755410669992578821, Biome::BADLANDS, "mineshaft").unwrap().built();
    assert_eq!(lawn.start.bounds.to_array(), [1797, 54, 309, 1943, 82, 470]);
    assert_eq!(lawn.count(Block::FENCE), 0);
    assert!(lawn.count(Block::DARK_OAK_FENCE) > 0);
    let posts =
        lawn.chunks.values().flat_map(|chunk| chunk.blocks()).filter(|(_, block)| *block == Block::DARK_OAK_FENCE);
    assert!(posts.into_iter().all(|(pos, _)| pos.y < 63), "no post stands under the open sky");
}

#[test]
fn a_village_is_built_of_its_biomes_wood_from_1_10() {
    let woods = |game, biome| {
        let lawn = Lawn::new(game, 404, biome, "village")?.built();
        Some([Block::FENCE, Block::ACACIA_FENCE, Block::SPRUCE_FENCE, Block::GRASS_PATH].map(|it| lawn.count(it) > 0))
    };
    assert_eq!(woods(JAVA_1_8, Biome::SAVANNA), Some([true, false, false, false]));
    assert_eq!(woods(JAVA_1_12, Biome::SAVANNA), Some([false, true, false, true]));
    assert_eq!(woods(JAVA_1_12, Biome::TAIGA), Some([false, false, true, true]));
    assert_eq!(woods(Game::java(1, 9, 4), Biome::TAIGA), None);
}

/// A save of the 1.10.2 server records this village with `Zombie` set.
#[test]
fn a_zombie_village_has_no_doors_and_no_torches() {
    let pos = BlockPos::new(-239 * 16, 0, 51 * 16);
    let lawn = Lawn::near(pos, Game::java(1, 10, 2), -8257963610975899137, Biome::PLAINS, "village").unwrap().built();
    let lit = lawn
        .chunks
        .values()
        .flat_map(|chunk| chunk.blocks())
        .filter(|(pos, block)| pos.y > 63 && block.kind() == Block::TORCH.kind());
    assert_eq!([lawn.count(Block::WOODEN_DOOR), lit.count(), lawn.entities("Villager").len()], [0; 3]);
    let zombies = lawn.entities("Zombie");
    assert!(!zombies.is_empty() && zombies.iter().all(|zombie| zombie.tags["IsVillager"] == Tag::Byte(1)));
}

#[test]
fn chests_hold_books_of_several_enchantments_in_1_8_and_a_table_from_1_9() {
    let chests = |game, seed| -> Vec<BlockEntityKind> {
        let lawn = Lawn::new(game, seed, Biome::DESERT, "desert_pyramid").unwrap().built();
        lawn.block_entities().filter(|entity| entity.pos.y == 53).map(|entity| entity.kind.clone()).collect()
    };
    let is_rich = |stack: &ItemStack| stack.item == Item::ENCHANTED_BOOK && stack.enchantments.len() > 1;
    let has_rich_book = |kind| matches!(kind, BlockEntityKind::Chest(items) if items.values().any(is_rich));
    assert!((0..40).flat_map(|seed| chests(JAVA_1_8, seed)).any(has_rich_book));
    let tables: Vec<_> = chests(Game::java(1, 9, 0), 1).into_iter().filter_map(table_of).collect();
    assert_eq!(tables, ["minecraft:chests/desert_pyramid"; 4]);
}

#[test]
fn each_release_and_each_customized_world_has_its_kinds() {
    let kinds = |options: &WorldOptions| structures(options, Biome::PLAINS).kinds()[3..].join(" ");
    let of_release = |minor| kinds(&WorldOptions::new(Game::java(1, minor, 0), 1));
    assert_eq!(of_release(7), "desert_pyramid jungle_pyramid swamp_hut");
    assert_eq!(of_release(9), "desert_pyramid jungle_pyramid swamp_hut igloo monument");
    assert_eq!(of_release(11), "desert_pyramid jungle_pyramid swamp_hut igloo monument mansion");
    let mut options = WorldOptions::new(JAVA_1_12, 1);
    options.world_type = WorldType::Customized;
    options.preset = Some(r#"{"useTemples": false, "useMansions": false}"#.to_owned());
    assert_eq!(kinds(&options), "monument");
}
