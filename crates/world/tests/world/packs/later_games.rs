//! The rows, trees and plants that came with Java 1.7 and later.

use worldloom_decorator::features::Spike;
use worldloom_model::{BlockKind, WorldOptions, WorldType};
use worldloom_world::NoteKind;

use super::*;

const LATER: Game = Game::java(1, 12, 2);
const SMALL: ChunkArea = ChunkArea::new(60, 60, 2, 2);

fn later(biome: Biome) -> WorldBuilder {
    all(biome).game(LATER).structures(false)
}

fn count(builder: &WorldBuilder, block: Block) -> usize {
    chunks(builder, SMALL).iter().flat_map(Chunk::blocks).filter(|(_, found)| *found == block).count()
}

#[test]
fn the_stock_pack_keeps_every_biomes_decoration() {
    let mut customized = WorldOptions::new(Game::java(1, 8, 9), 0);
    customized.world_type = WorldType::Customized;
    customized.preset = Some(r#"{"ironSize":50,"graniteCount":3,"waterLakeChance":2}"#.to_owned());
    let kinds = [
        Biome::OCEAN,
        Biome::SUNFLOWER_PLAINS,
        Biome::FLOWER_FOREST,
        Biome::DARK_FOREST,
        Biome::OLD_GROWTH_BIRCH_FOREST,
        Biome::OLD_GROWTH_PINE_TAIGA,
        Biome::ICE_SPIKES,
        Biome::JUNGLE,
        Biome::SAVANNA,
        Biome::WOODED_BADLANDS,
        Biome::WINDSWEPT_FOREST,
    ];
    for (options, biomes) in [(WorldOptions::new(LATER, 0), &kinds[..]), (customized, &kinds[..2])] {
        let packed = Pack::stock(&options).unwrap();
        let decorated = |builder: WorldBuilder| {
            let window = ChunkPos::new(60, 60);
            let world = builder.build().unwrap();
            let mut patch = world.patch(Level::positions(window)).unwrap();
            patch.populate(&[window]);
            Level::positions(window).map(|pos| patch.get(pos).cloned().unwrap())
        };
        assert_eq!(World::builder().options(options.clone()).pack(packed.clone()).check_packs().unwrap(), []);
        for &biome in biomes {
            let plain = all(biome).options(options.clone()).structures(false);
            assert!(decorated(plain.clone()) == decorated(plain.pack(packed.clone())), "{biome}");
        }
    }
}

#[test]
fn new_ores_trees_and_plants_are_swapped_by_name() {
    let swaps = [
        (Biome::PLAINS, "[[plant]]\nname = 'azure_bluet'\nblock = 'allium'", Block::ROSE.with_data(2)),
        (Biome::SUNFLOWER_PLAINS, "[[plant]]\nname = 'sunflower'\nblock = 'peony'", Block::DOUBLE_PLANT.with_data(5)),
        (Biome::DARK_FOREST, "[[tree]]\nname = 'dark_oak'\ntrunk = 'jungle_log'", Block::LOG.with_data(3)),
        (Biome::PLAINS, "[[ore]]\nname = 'granite'\nblock = 'sponge'", Block::SPONGE),
    ];
    for (biome, rows, block) in swaps {
        let swapped = changes(later(biome), rows);
        assert!(swapped.iter().any(|it| it.new == block), "{rows}");
    }
}

#[test]
fn new_rows_are_counted_and_lent_to_other_biomes() {
    let spikes = later(Biome::ICE_SPIKES);
    assert!(count(&spikes, Block::PACKED_ICE) > 0);
    assert_eq!(count(&spikes.pack(pack("[[decoration]]\nice_spikes = 0\nice_patches = false")), Block::PACKED_ICE), 0);
    let boulders = pack("[[decoration]]\nbiomes = ['plains']\nboulders = 4\ndungeons = 0");
    assert!(count(&later(Biome::PLAINS).pack(boulders), Block::MOSSY_COBBLESTONE) > 16);
}

#[test]
fn an_added_tall_plant_has_both_halves() {
    let lilacs = changes_in(SMALL, later(Biome::PLAINS), "[[plant]]\nblock = 'lilac'\ntries = 4");
    let (lower, upper): (Vec<_>, Vec<_>) = lilacs.iter().partition(|it| it.new.data() == 1);
    assert_eq!(lower.len(), upper.len());
    assert!(upper.iter().all(|it| it.new.data() == 10 && it.ground.kind() == BlockKind::DOUBLE_PLANT));
}

#[test]
fn an_earlier_game_leaves_the_new_names_free() {
    let own = "[[tree]]\nname = 'acacia'\nshape = 'acacia'\ntrunk = 'log'\nleaves = 'green_wool'\ntries = 3";
    assert!(changes_in(SMALL, all(Biome::PLAINS), own).iter().any(|it| it.new.kind() == BlockKind::WOOL));
    each(&changes_in(SMALL, stock(), "[[ore]]\nname = 'granite'\nblock = 'sponge'\ntries = 9"), |it| {
        it.old == Block::STONE
    });

    let idle = stock().pack(pack("[[ore]]\nname = 'granite'\ntries = 0\n[[decoration]]\nboulders = 2"));
    let kinds: Vec<_> = idle.check_packs().unwrap().iter().map(|note| note.kind).collect();
    assert_eq!(kinds, [NoteKind::NoEffect; 2]);
    let error = stock().pack(pack("[[tree]]\nshape = 'dark_oak'")).check_packs().unwrap_err();
    assert!(error.to_string().contains("has a wood that this game lacks"), "{error}");
    let error = stock().pack(pack("[[biome]]\nname = 'plains'\nmobs = [{ mob = 'llama' }]")).check_packs().unwrap_err();
    assert!(error.to_string().contains("has no mob Llama"), "{error}");
}

#[test]
fn one_spike_of_the_seeds_ring_is_changed() {
    let end = stock().game(LATER).structures(false).dimension(Dimension::End);
    let world = end.pack(pack("[[spike]]\nx = 42\nz = 0\ntop = 120")).build().unwrap();
    let mut patch = world.patch(ChunkArea::new(0, -1, 4, 5).positions()).unwrap();
    patch.populate(&[ChunkPos::new(2, -1), ChunkPos::new(0, 2)]);
    let kept = Spike::ring(404)[2];
    for cap in [BlockPos::new(42, 121, 0), BlockPos::new(kept.x, i32::from(kept.top) + 1, kept.z)] {
        assert_eq!(patch.get(cap.chunk()).unwrap().block(cap), Block::BEDROCK, "{cap}");
    }
}
