//! The decoration of Java 1.7 to 1.12, against values read from real saves. No tool rewrites them.

use worldloom_decorator::features::Spike;
use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos, ChunkArea, ChunkPos, Dimension, Game};
use worldloom_world::World;

use crate::servers::digest_of;

/// A save, its seed, a chunk, the order in which the player's path ran the chunk's four windows, and the chunk's digest.
#[rustfmt::skip]
const PLAYED: &[(&str, i64, ChunkPos, [usize; 4], u64)] = &[
    ("java-1.7-c", -4_800_910_884_033_012_739, ChunkPos::new(55, 91), [0, 2, 1, 3], 0x49d6_9900_c557_0543), // flower forest
    ("java-1.7-d", 61_684_109_878_805_716, ChunkPos::new(-81, -603), [0, 2, 1, 3], 0x23cc_9825_fd1d_b6d6), // old growth pine taiga
    ("java-1.7-d", 61_684_109_878_805_716, ChunkPos::new(-86, -644), [2, 0, 3, 1], 0x676a_fd04_faf2_3c45), // tall birch hills
    ("java-1.7-e", -9_201_988_721_109_864_737, ChunkPos::new(-21, -80), [3, 2, 1, 0], 0xb04d_fe85_adcb_c13d), // plains
    ("java-1.8-d", 6_342_744_765_324_463_243, ChunkPos::new(329, -12), [1, 3, 0, 2], 0xecd1_13bb_1fd5_63b7), // windswept savanna
    ("java-1.10-b", -4_015_587_151_504_284_230, ChunkPos::new(27_856, 62_422), [2, 0, 3, 1], 0x1084_181e_1768_216e), // mushroom fields
    ("java-1.10-b", -4_015_587_151_504_284_230, ChunkPos::new(3_473, 281), [0, 2, 1, 3], 0xbb89_a00b_3d5d_6348), // windswept forest
    ("java-1.10-b", -4_015_587_151_504_284_230, ChunkPos::new(2_902, 284_164), [1, 3, 0, 2], 0x3f3a_1aff_a575_df3a), // windswept savanna
    ("java-1.10-c", -8_257_963_610_975_899_137, ChunkPos::new(-437, -124), [0, 2, 1, 3], 0x28f7_dee9_988b_6d04), // taiga mountains
    ("java-1.10-c", -8_257_963_610_975_899_137, ChunkPos::new(-187, 98), [2, 0, 3, 1], 0xed83_9234_e487_1bd9), // ice spikes
    ("java-1.12-e", 2_026_114_587_627_772_216, ChunkPos::new(123, 529), [1, 3, 0, 2], 0x6171_cd00_3c23_24d4), // sunflower plains
    ("java-1.12-j", -7_112_772_135_306_179_195, ChunkPos::new(13, -17), [2, 0, 3, 1], 0xbbc1_f7f4_fef4_f31e), // wooded badlands
];

#[test]
fn rare_biomes_equal_those_of_played_worlds() {
    for (save, seed, pos, order, digest) in PLAYED {
        let (game, _) = save.rsplit_once('-').unwrap();
        let world = World::builder().game(game.parse().unwrap()).seed(*seed).build().unwrap();
        let windows = Level::positions(pos.offset(-1, -1));
        let mut patch = world.patch(ChunkArea::single(*pos).grow(1).positions()).unwrap();
        patch.populate(&order.map(|place| windows[place]));
        assert_eq!(digest_of(patch.get(*pos).unwrap()), *digest, "{save} {pos}");
    }
}

/// The seed of java-1.12-b.
const BUKKIT_SEED: i64 = 7_278_662_798_549_376_801;

#[test]
fn light_loads_chunks_out_of_turn_in_the_nether() {
    let nether =
        World::builder().game(Game::java(1, 12, 2)).seed(BUKKIT_SEED).dimension(Dimension::Nether).build().unwrap();
    let block = |x, y, z| nether.chunk(BlockPos::new(x, y, z).chunk()).unwrap().block(BlockPos::new(x, y, z));
    // The rest of a vein that has loaded a chunk, and quartz of two windows that such a chunk has swapped.
    assert_eq!(
        [block(16, 25, 16), block(31, 9, 43), block(26, 7, 54)],
        [Block::MAGMA, Block::QUARTZ_ORE, Block::QUARTZ_ORE]
    );
}

#[test]
fn the_seed_orders_the_ring_of_spikes() {
    let cap =
        Spike::ring(BUKKIT_SEED).into_iter().find(|spike| (spike.x, spike.z) == (-33, -24)).map(|spike| spike.top + 1);
    assert_eq!(cap, Some(91));
}
