//! Values read from spawn areas that the game's unmodified servers made. No tool rewrites them.

use worldloom_model::{Block, BlockKind, BlockPos, Chunk, ChunkArea, ChunkPos, Dimension};
use worldloom_world::{World, WorldBuilder};

fn server(game: &str, seed: i64) -> WorldBuilder {
    World::builder().game(game.parse().unwrap()).seed(seed).made_by_server(true)
}

/// FNV-1a over the id and data of each block below y 128. Liquids count as air, since the server's one tick moved them.
pub(crate) fn digest_of(chunk: &Chunk) -> u64 {
    let blocks = (0..128 * 256).map(|at| chunk.state(BlockPos::new(at & 15, at >> 8, at >> 4 & 15)));
    let numbers = blocks.map(|block| if block.is_liquid() { 0 } else { block.id() << 4 | u16::from(block.data()) });
    numbers.fold(0xcbf2_9ce4_8422_2325, |hash, number| (hash ^ u64::from(number)).wrapping_mul(0x100_0000_01b3))
}

fn digest(world: &World, x: i32, z: i32) -> u64 {
    digest_of(&world.chunk(ChunkPos::new(x, z)).unwrap())
}

fn block(world: &World, x: i32, y: i32, z: i32) -> Block {
    let pos = BlockPos::new(x, y, z);
    world.chunk(pos.chunk()).unwrap().state(pos)
}

#[test]
fn snow_follows_the_map_of_temperature_in_1_0_and_1_1() {
    let world = server("java-1.0.1", -412_115_267_390_092_704).spawn(8, 8).build().unwrap();
    assert_eq!(block(&world, -50, 71, 14), Block::AIR);
    assert_eq!(digest(&world, -4, 0), 0x5d70_8fc1_2cda_a06d);

    let world = server("java-1.1", 3_582_623_317_132_194_245).build().unwrap();
    assert_eq!(block(&world, -89, 63, 50), Block::AIR);
    assert_eq!(digest(&world, -6, 3), 0x60e9_99da_2263_38d1);
}

#[test]
fn new_ice_keeps_a_lake_away_and_new_snow_drops_dry_cane_in_1_2() {
    let world = server("java-1.2.5", 6_034_539_350_176_483_681).build().unwrap();
    assert_eq!(digest(&world, -10, 20), 0xd1de_3527_6f8e_7625);
    assert_ne!(block(&world, -84, 63, 298).kind(), BlockKind::REEDS);
    assert_eq!(digest(&world, -6, 18), 0x518a_f63f_7343_44b8);
}

#[test]
fn the_spawn_area_of_1_3_starts_196_blocks_out_in_the_client_too() {
    let world = server("java-1.3.2", -3_412_205_031_105_866_820).made_by_server(false).build().unwrap();
    assert_eq!(world.first_decorated(), ChunkArea::new(4, 3, 23, 23));
    assert_eq!(digest(&world, 4, 3), 0xb2ea_572d_f257_e698);
}

#[test]
fn springs_take_one_step_in_1_4() {
    let world = server("java-1.4.7", -5_287_872_314_291_873_247).build().unwrap();
    assert_eq!(block(&world, 297, 27, 125), Block::SPAWNER);
    assert_eq!(digest(&world, 18, 7), 0x48bb_1b00_f740_fd51);
}

#[test]
fn leaves_have_the_decay_bit_where_the_game_sets_it() {
    let taiga = server("java-1.5.2", -1_613_266_056_782_126_113).spawn(664, -168).build().unwrap();
    assert_eq!(block(&taiga, 487, 66, -351), Block::LEAVES.with_data(9));
    assert_eq!(digest(&taiga, 40, -15), 0x54ab_98d1_f753_206a);

    let jungle = server("java-1.3.2", -8_535_194_692_910_836_323).spawn(-568, 248).build().unwrap();
    assert_eq!(digest(&jungle, -36, 21), 0x0692_6028_e540_a251);
}

#[test]
fn beta_spreads_light_under_trees_after_each_window() {
    let world = server("beta-1.7.3", 2_718_640_913_374_582_211).spawn(1000, -2008).build().unwrap();
    assert_eq!(digest(&world, 63, -137), 0xd371_202c_2bea_44db);
}

#[test]
fn beta_1_8_has_dandelions_in_the_place_of_roses() {
    let world = server("beta-1.8.1", -6_206_363_164_443_633_567).spawn(776, 216).build().unwrap();
    assert_eq!(block(&world, 740, 66, 126), Block::DANDELION);
}

#[test]
fn far_lands_stop_at_127() {
    let world = server("beta-1.7.3", -4_119_283_746_501_928_374).spawn(12_550_820, 100).build().unwrap();
    let chunks = ChunkArea::new(784_422, 2, 12, 10).positions().map(|pos| world.chunk(pos).unwrap());
    let mut full_columns = 0;
    for chunk in chunks {
        for top in (0..256).map(|at| BlockPos::new(at % 16, 127, at / 16)).filter(|top| chunk.block(*top) != Block::AIR)
        {
            assert_eq!(chunk.height(top.x, top.z), 127);
            assert_eq!(chunk.light.as_ref().unwrap().sky_at(Chunk::index(top)), 15);
            full_columns += 1;
        }
    }
    assert_eq!(full_columns, 10_165);
}

#[test]
fn a_beta_1_8_server_searches_the_nether_for_a_spawn_of_its_own() {
    let nether = server("beta-1.8.1", -7_897_898_425_716_647_272).dimension(Dimension::Nether).build().unwrap();
    assert_eq!(nether.spawn(), BlockPos::new(-28, 64, 119));
    // The search has loaded chunks out of turn, so these windows go on with another chunk's random generator.
    assert_eq!([block(&nether, -13, 97, 64), block(&nether, -13, 84, 109)], [Block::GLOWSTONE, Block::AIR]);
}

#[test]
fn a_1_0_server_finds_no_ground_in_the_nether_and_stops_after_its_last_step() {
    let nether = server("java-1.0.1", 2_360_824).dimension(Dimension::Nether).build().unwrap();
    assert_eq!(nether.spawn(), BlockPos::new(-431, 64, -1429));
}

#[test]
fn a_server_differs_from_the_client_only_up_to_1_2() {
    for (game, differs) in [("beta-1.7.3", true), ("java-1.2", true), ("java-1.3", false), ("java-1.21", false)] {
        assert_eq!(server(game, 1).recipe().options.made_by_server, differs, "{game}");
    }
}
