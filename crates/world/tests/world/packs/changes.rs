//! Changes to the game's own settings.

use worldloom_model::{WorldOptions, WorldType};
use worldloom_world::NoteKind;

use super::*;

fn count(builder: &WorldBuilder, block: Block) -> usize {
    chunks(builder, AREA).iter().map(|chunk| chunk.count(block)).sum()
}

#[test]
fn the_stock_pack_changes_nothing() {
    let mut flat = WorldOptions::new(JAVA, 7);
    (flat.world_type, flat.preset) = (WorldType::Flat, Some("2;7,60x1,2x3,2;2;decoration,lake,dungeon".to_owned()));
    let games = [Game::CONSOLE, Game::beta(1, 7, 3), Game::beta(1, 8, 0), Game::java(1, 2, 5), JAVA];
    for mut options in games.map(|game| WorldOptions::new(game, 7)).into_iter().chain([flat]) {
        options.spawn = Some((-400, -400));
        let plain = World::builder().options(options.clone());
        let packed = plain.clone().pack(Pack::stock(&options).unwrap());
        assert_eq!(packed.check_packs().unwrap(), []);
        for dimension in Dimension::ALL {
            let [plain, packed] = [&plain, &packed].map(|builder| builder.clone().dimension(*dimension));
            let Ok(world) = plain.build() else { continue };
            assert!(world.biome_table() == packed.build().unwrap().biome_table());
            // The land about the origin takes long to make, and only a console's Nether and End have nothing else.
            let area = if world.bounds().is_some() { ChunkArea::new(-3, -3, 6, 6) } else { AREA };
            assert!(chunks(&plain, area) == chunks(&packed, area), "{} {dimension}", options.game);
        }
    }
}

#[test]
fn the_stock_pack_keeps_every_biomes_decoration() {
    let packed = Pack::stock(&WorldOptions::new(JAVA, 0)).unwrap();
    let decorated = |builder: WorldBuilder| {
        let (world, window) = (builder.structures(false).build().unwrap(), ChunkPos::new(60, 60));
        let mut patch = world.patch(Level::positions(window)).unwrap();
        patch.populate(&[window]);
        Level::positions(window).map(|pos| patch.get(pos).cloned().unwrap())
    };
    for biome in (0..23).map(Biome) {
        assert!(decorated(all(biome)) == decorated(all(biome).pack(packed.clone())), "{biome}");
    }
}

#[test]
fn a_stock_ore_is_multiplied_swapped_spread_or_removed() {
    let with = |rows| stock().pack(pack(rows));
    let diamonds = count(&stock(), Block::DIAMOND_ORE);
    assert!(count(&with("[[ore]]\nname = 'diamond'\ntries = 10"), Block::DIAMOND_ORE) > 6 * diamonds);
    assert_eq!(count(&with("[[ore]]\nname = 'Diamond Ore'\nremove = true"), Block::DIAMOND_ORE), 0);
    each(&changes(stock(), "[[ore]]\nname = 'gold'\nblock = 'sponge'"), |it| {
        (it.old, it.new) == (Block::GOLD_ORE, Block::SPONGE)
    });
    let spread = changes(all(Biome::PLAINS), "[[ore]]\nname = 'emerald'\nbiomes = ['plains']");
    each(&spread, |it| it.new == Block::EMERALD_ORE);
}

#[test]
fn stock_trees_and_plants_are_swapped_or_removed() {
    let forest = all(Biome::FOREST);
    let jungle_birches = "[[tree]]\nname = 'birch'\ntrunk = 'jungle_log'";
    each(&changes(forest.clone(), jungle_birches), |it| {
        (it.old, it.new) == (Block::LOG.with_data(2), Block::LOG.with_data(3))
    });
    let no_birches = changes(forest.pack(pack(jungle_birches)), "[[tree]]\nname = 'birch'\nremove = true");
    each(&no_birches, |it| it.new != Block::LOG.with_data(3));

    let ferns = changes(all(Biome::PLAINS), "[[plant]]\nname = 'dandelion'\nblock = 'fern'");
    each(&ferns, |it| (it.old, it.new) == (Block::DANDELION, Block::TALL_GRASS.with_data(2)));
    assert!(count(&all(Biome::DESERT), Block::CACTUS) > 0);
    assert_eq!(count(&all(Biome::DESERT).pack(pack("[[plant]]\nname = 'cactus'\nremove = true")), Block::CACTUS), 0);
}

#[test]
fn counts_are_set_for_the_biomes_that_are_named() {
    let wooded = pack("[[decoration]]\nbiomes = ['plains']\ntrees = 8\ngrass = false\nliquids = false");
    let plains = all(Biome::PLAINS).pack(wooded.clone());
    assert!(count(&plains, Block::LOG) > 10 * AREA.len());
    assert_eq!([Block::TALL_GRASS, Block::FLOWING_WATER].map(|block| count(&plains, block)), [0, 0]);
    assert!(chunks(&all(Biome::FOREST), AREA) == chunks(&all(Biome::FOREST).pack(wooded), AREA));
}

#[test]
fn a_new_biome_takes_cells_only_from_those_that_it_replaces() {
    let rows = "[[biome]]\nname = 'salt_flats'\nreplaces = ['Desert', 1]\ntop = 'snow_block'\nhills = 'salt_hills'\n\
                [[biome]]\nname = 'salt_hills'\nid = 90\nlike = 'salt_flats'\ndepth = 1\n\
                [[biome]]\nname = 'swampland'\nremove = true\nbecomes = 'jungle'";
    let map = |builder: WorldBuilder| {
        builder.build().unwrap().biome_source().area(Scale::Quart, Area::around(0, 0, 400), Height::Surface)
    };
    let (before, after) = (map(stock()), map(stock().pack(pack(rows))));
    let mut swaps: Vec<_> =
        before.iter().zip(&after).filter(|(old, new)| old != new).map(|(old, new)| (old.0, new.0)).collect();
    swaps.sort();
    swaps.dedup();
    assert_eq!(swaps, [(1, 90), (1, 200), (2, 90), (2, 200), (6, 21)]);
    assert!(!after.contains(&Biome::SWAMP) && after.contains(&Biome::PLAINS));
}

#[test]
fn a_biome_gets_its_own_ground_and_mobs() {
    let salt = all(Biome(90)).pack(pack("[[biome]]\nname = 'salt'\nid = 90\ntop = 80\nmobs = [{ mob = 'mooshroom' }]"));
    assert!(count(&salt, Block::SNOW_BLOCK) > 200 * AREA.len());
    assert_eq!(salt.build().unwrap().biome_table().get(Biome(90)).mobs[0].mob, "MushroomCow");
}

#[test]
fn loot_is_replaced_in_dungeons_structures_and_the_bonus_chest() {
    let only = |table: &str, item: &str| format!("[[loot]]\nname = '{table}'\nitems = [{{ item = '{item}' }}]\n");
    let rows = only("dungeon", "cookie")
        + &only("pyramid", "egg")
        + &only("bonus_chest", "clock")
        + "[[decoration]]\ndungeons = 200";
    let mut options = stock().game(Game::CONSOLE).chosen_options().clone();
    options.bonus_chest = true;
    let builder = all(Biome::DESERT).options(options).pack(pack(&rows));
    let pyramid =
        builder.build().unwrap().structures().find_nearest("desert_pyramid", BlockPos::default(), 500).unwrap();
    let items = [
        loot(&chunks(&builder, ChunkArea::new(-6, -6, 12, 12))),
        loot(&chunks(&builder, ChunkArea::single(pyramid.chunk).grow(1))),
    ]
    .concat();
    assert!([Item::COOKIE, Item::EGG, Item::CLOCK].iter().all(|item| items.contains(item)), "{items:?}");
    assert!(!items.contains(&Item::BONE) && !items.contains(&Item::STRING));
}

#[test]
fn spikes_are_added_changed_and_removed() {
    let rows =
        "spike = [{ x = 40, z = 0, remove = true }, { x = 0, z = 40, top = 120 }, { x = 10, z = 10, top = 100 }]";
    let crystals = |builder: WorldBuilder| -> Vec<_> {
        let end = chunks(&builder.dimension(Dimension::End).pack(pack(rows)), ChunkArea::new(-4, -4, 8, 8));
        let crystals = end.iter().flat_map(|chunk| &chunk.entities).filter(|entity| entity.id == "EnderCrystal");
        crystals.map(|crystal| crystal.block_pos()).collect()
    };
    let (console, added) = (crystals(World::builder()), BlockPos::new(10, 101, 10));
    assert!(console.len() == 8 && console.contains(&added) && console.contains(&BlockPos::new(0, 121, 40)));
    assert!(console.iter().all(|pos| pos.x != 40) && crystals(stock()).contains(&added));
}

#[test]
fn conflicts_and_idle_rows_are_noted_with_their_places() {
    let named = |name, rows| Pack::parse(name, format!("format = 1\n{rows}")).unwrap();
    let builder = World::builder()
        .game(Game::java(1, 2, 5))
        .pack(named("a", "[[ore]]\nname = 'coal'\ntries = 5\nsize = 9\n[[decoration]]\nbiomes = 'forest'\ntrees = 1"))
        .pack(named("b", "[[ore]]\nname = 'coal'\ntries = 7\nsize = 9\n[[decoration]]\nbiomes = 'taiga'\ntrees = 2"))
        .pack(named("c", "[[ore]]\nname = 'quartz'\nsize = 3"));
    let notes = builder.check_packs().unwrap();
    assert_eq!(notes.iter().map(|note| note.kind).collect::<Vec<_>>(), [NoteKind::Conflict, NoteKind::NoEffect]);
    assert_eq!(notes[0].to_string(), "b:4: conflict: this sets the tries of coal, and wins over a:4");
    assert_eq!(notes[1].to_string(), "c:2: no effect: this java-1.2.5 world has no quartz");
}
