//! Reading and placing templates, and rolling loot tables.

use std::collections::BTreeSet;

use worldloom_gamedata::{Mirror, Pose, Rotation};
use worldloom_model::{Biome, Block, BlockPos, Game, Item, StoredLoot, Tag, compound};

use crate::jar::{File, assets, list, marker, table_file, template, template_file};
use crate::lawn::{JAVA_1_12, Lawn, table_of};

fn small_igloo() -> [File; 3] {
    let dome = template(
        [7, 5, 8],
        vec![
            ([3, 0, 5], "trapdoor facing=north half=top", None),
            ([1, 1, 1], "bed facing=south part=head", None),
            ([1, 3, 1], "wall_banner facing=south", None),
        ],
    );
    let ladder = template(
        [3, 3, 3],
        (0..3).flat_map(|y| [([1, y, 2], "stonebrick", None), ([1, y, 1], "ladder facing=north", None)]).collect(),
    );
    let chest = ([1, 1, 6], "chest facing=east", Some(compound! { "id" => "Chest" }));
    let mut cellar = template([7, 6, 9], vec![chest, ([1, 2, 6], "structure_block mode=data", marker("chest"))]);
    let patient = compound! { "id" => "minecraft:zombie_villager", "Profession" => 2 };
    let patient = compound! { "pos" => list([4.5, 1.0, 1.25]), "blockPos" => list([4, 1, 1]), "nbt" => patient };
    cellar.insert("entities".to_owned(), list([patient]).into());
    [("top", dome), ("middle", ladder), ("bottom", cellar)]
        .map(|(part, tags)| template_file(&format!("igloo/igloo_{part}"), &tags))
}

#[test]
fn an_igloo_has_a_ladder_down_to_its_cellar_or_no_hatch() {
    let mut has_cellar = BTreeSet::new();
    for seed in 0..6 {
        let lawn =
            Lawn::new(JAVA_1_12, seed, Biome::SNOWY_PLAINS, "igloo").unwrap().built_from(assets(small_igloo()).ok());
        let tables = lawn.block_entities().filter_map(|entity| table_of(entity.kind.clone()));
        let chests = tables.filter(|table| table == "minecraft:chests/igloo_chest").count();
        let zombies = lawn.entities("Zombie");
        assert_eq!([lawn.count(Block::TRAPDOOR), 1 - lawn.count(Block::SNOW_BLOCK), zombies.len()], [chests; 3]);
        assert_eq!(lawn.count(Block::LADDER) >= 12, chests == 1);
        assert!(zombies.iter().all(|zombie| zombie.tags["VillagerProfession"] == Tag::Int(2)));
        assert_eq!([Block::BED, Block::STRUCTURE_BLOCK, Block::WALL_BANNER].map(|it| lawn.count(it)), [1, 0, 0]);
        has_cellar.insert(chests == 1);
    }
    assert_eq!(has_cellar.len(), 2);
}

#[test]
fn a_mansion_builds_each_piece_once_with_its_markers_and_its_foundation() {
    let lawn = Lawn::new(JAVA_1_12, 5, Biome::DARK_FOREST, "mansion").unwrap();
    let markers =
        [([1, 1, 1], "Mage"), ([2, 1, 2], "ChestWest")].map(|(at, text)| (at, "structure_block", marker(text)));
    let hall = template([21, 19, 16], markers.into_iter().chain([([20, 0, 15], "obsidian", None)]).collect());
    let floor = template([7, 8, 7], vec![([3, 1, 3], "bookshelf", None)]);
    let corridors = lawn.start.pieces.iter().filter(|it| it.piece.templates() == ["mansion/corridor_floor"]).count();
    let jar = assets([template_file("mansion/entrance", &hall), template_file("mansion/corridor_floor", &floor)]);
    let lawn = lawn.built_from(jar.ok());
    assert!(corridors > 20);
    // The ground floor lies one above the first free block.
    assert_eq!([Block::BOOKSHELF, Block::CHEST, Block::COBBLESTONE].map(|block| lawn.count(block)), [corridors, 1, 1]);
    assert_eq!(lawn.entities("minecraft:evocation_illager").len(), 1);
}

#[test]
fn a_ladder_stays_on_its_wall_in_every_pose() {
    let blocks = vec![([1, 0, 2], "stone variant=stone", None), ([1, 0, 1], "ladder facing=north", None)];
    let jar = assets([template_file("wall", &template([2, 1, 3], blocks))]).unwrap();
    for rotation in Rotation::ALL {
        for mirror in [Mirror::None, Mirror::LeftRight, Mirror::FrontBack] {
            let pose = Pose { mirror, pivot: [1, 1], ..Pose::new(BlockPos::new(-5, 70, 9), rotation) };
            let placed: Vec<_> = jar.template("wall").unwrap().placed(pose).collect();
            let [west, east, north, south] = placed[0].0.sides();
            assert_eq!([north, south, west, east][usize::from(placed[1].1.data()) - 2], placed[1].0);
            assert!(placed.iter().all(|(pos, ..)| pose.bounds([2, 1, 3]).contains(*pos)));
            let [x, _, z] = pose.point([1.25, 0.0, 2.75]).map(|at| at.floor() as i32);
            assert_eq!(BlockPos::new(x, 70, z), placed[0].0);
        }
        let corner = BlockPos::new(3, 4, 5);
        assert_eq!(Pose::with_corner_at(corner, rotation, [2, 1, 3]).bounds([2, 1, 3]).min, corner);
    }
}

#[test]
fn a_faulty_template_is_named_with_its_key() {
    let fault = |file: File| assets([file]).unwrap().template("hut").unwrap_err().to_string();
    let hut = |at, state| template_file("hut", &template([1, 1, 1], vec![(at, state, None)]));
    assert!(fault(hut([0, 1, 0], "stone")).starts_with("small.jar/assets/minecraft/structures/hut.nbt: blocks: "));
    assert!(fault(hut([0, 0, 0], "deepslate")).ends_with("palette: minecraft:deepslate is not a block of Java 1.12"));
    assert!(fault((hut([0; 3], "stone").0, b"plain text".to_vec())).contains("cannot be unpacked"));
    assert!(fault(table_file("hut", r#"{"pools": []}"#)).contains("has no template hut"));
}

const ARMOURY: &str = r#"{"pools": [
    {"rolls": 2, "entries": [{"type": "item", "name": "minecraft:bone", "functions": [
        {"function": "set_count", "count": 5}]}]},
    {"rolls": {"min": 0, "max": 3}, "entries": [{"type": "empty"}]},
    {"rolls": 1, "entries": [{"type": "item", "name": "minecraft:iron_boots", "functions": [
        {"function": "enchant_with_levels", "treasure": true, "levels": {"min": 20, "max": 39}}]}]},
    {"rolls": 1, "entries": [{"type": "item", "name": "minecraft:book", "functions": [
        {"function": "enchant_randomly"}]}]}
]}"#;

#[test]
fn a_roll_splits_its_stacks_and_enchants_as_its_release_does() {
    let jar = assets([table_file("armoury", ARMOURY)]).unwrap();
    let ids = |game, item| -> BTreeSet<u8> {
        let chests = (0..400).map(|seed| jar.roll(game, &StoredLoot::of_chest("armoury", seed * 7919), 27).unwrap());
        let chests = chests.inspect(|chest| {
            let bones: Vec<u8> = chest.values().filter(|it| it.item == Item::BONE).map(|it| it.count).collect();
            assert_eq!((bones.iter().sum::<u8>(), bones.len() >= 4, chest.len() - bones.len()), (10, true, 2));
        });
        let stacks = chests.flat_map(|chest| chest.into_values()).filter(|stack| stack.item == item);
        stacks.flat_map(|stack| stack.enchantments).map(|enchantment| enchantment.id).collect()
    };
    assert_eq!(ids(JAVA_1_12, Item::IRON_BOOTS), BTreeSet::from([0, 1, 2, 3, 4, 8, 9, 10, 34, 70, 71]));
    assert_eq!([Game::java(1, 10, 2), JAVA_1_12].map(|game| ids(game, Item::ENCHANTED_BOOK).len()), [27, 30]);
}

#[test]
fn a_table_that_would_draw_otherwise_is_refused() {
    let fault = |from, to| assets([table_file("armoury", &ARMOURY.replace(from, to))]).unwrap_err().key;
    assert_eq!(fault("enchant_randomly", "furnace_smelt"), "pools[3].entries[0].functions[0].function");
    assert_eq!(fault(r#""rolls": 2,"#, r#""rolls": 2, "conditions": [],"#), "pools[0].conditions");
    assert_eq!(fault("minecraft:bone", "mod:bone"), "pools[0].entries[0].name");
}
