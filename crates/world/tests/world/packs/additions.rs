//! What packs add moves nothing else.

use worldloom_model::{BlockEntityKind, BlockKind};

use super::*;

const SPONGE: &str = "[[ore]]\nblock = 'sponge'\nsize = 8\ntries = 6\ny = [10, 30]\n";

#[test]
fn an_added_ore_changes_only_stone_between_its_heights() {
    // The last area straddles the rim of the spawn area.
    let beta = stock().game(Game::beta(1, 7, 3));
    for (builder, area) in [
        (stock(), AREA),
        (stock().game(Game::CONSOLE), ChunkArea::new(21, 21, 6, 6)),
        (beta, ChunkArea::new(5, 5, 6, 6)),
    ] {
        let sponges = changes_in(area, builder, SPONGE);
        each(&sponges, |it| (it.old, it.new) == (Block::STONE, Block::SPONGE) && (10..=30).contains(&it.pos.y));
        assert!(sponges.len() > 15 * area.len(), "{}", sponges.len());
    }
}

#[test]
fn each_addition_has_its_own_stream() {
    let places = |rows: &str, ore| -> Vec<_> {
        changes(stock(), rows).iter().filter(|it| it.new == ore).map(|it| it.pos).collect()
    };
    let both = format!("[[ore]]\nblock = 'tnt'\ntries = 6\ny = [40, 60]\n{SPONGE}");
    assert_eq!(places(&both, Block::SPONGE), places(SPONGE, Block::SPONGE));
    assert!(places(&SPONGE.repeat(2), Block::SPONGE).len() * 2 > places(SPONGE, Block::SPONGE).len() * 3);
}

#[test]
fn an_ore_keeps_to_its_dimension_its_rock_and_its_height() {
    let rows = "[[block]]\nname = 'Ember Ore'\nid = 3000\ndata = 5\n\
                [[ore]]\nblock = 'ember_ore'\ndimension = 'Nether'\ntries = 8\naround = 20\nspread = 5";
    let embers = changes(stock().dimension(Dimension::Nether), rows);
    each(&embers, |it| (it.old, it.new) == (Block::NETHERRACK, Block::new(3000, 5)) && (15..=25).contains(&it.pos.y));
    assert!(chunks(&stock(), AREA) == chunks(&stock().pack(pack(rows)), AREA));
    each(&changes(stock(), "[[ore]]\nblock = 19\nreplace = 'GRAVEL'\nsize = 1\ntries = 200"), |it| {
        it.old == Block::GRAVEL
    });
}

#[test]
fn an_ore_stops_at_the_border_of_its_biomes() {
    let rows = "[[ore]]\nblock = 'sponge'\nsize = 32\ntries = 20\nbiomes = 'river'";
    each(&changes_in(ChunkArea::new(60, 60, 12, 12), stock(), rows), |it| it.biome == Biome::RIVER);
}

#[test]
fn trees_and_plants_come_up_through_snow() {
    let rows = "[[tree]]\nshape = 'spruce'\ntrunk = 'birch_log'\nleaves = 'white_wool'\n[[plant]]\nblock = 'melon'";
    let grown = changes(all(Biome::SNOWY_PLAINS), rows);
    for block in [Block::LOG.with_data(2), Block::MELON] {
        assert!(grown.iter().any(|it| it.new == block && it.old == Block::SNOW_LAYER), "{block:?}");
    }
    assert!(grown.iter().any(|it| it.new == Block::WOOL));
}

#[test]
fn trees_and_plants_find_the_floor_of_the_nether_and_of_the_sea() {
    let rows = "[[tree]]\nshape = 'oak'\nleaves = 'glowstone'\ndimension = 'nether'\ntries = 4";
    let trees = changes(stock().dimension(Dimension::Nether), rows);
    each(&trees, |it| it.old != Block::NETHERRACK && it.pos.y < 127);
    assert!(trees.iter().any(|it| it.new == Block::LOG && it.ground == Block::NETHERRACK));

    let rows = "[[plant]]\nblock = 'sponge'\nreplace = 'water'\non = ['dirt', 'sand']\nheight = [1, 3]";
    let weed = changes(all(Biome::OCEAN), rows);
    each(&weed, |it| it.old == Block::WATER && matches!(it.ground, Block::DIRT | Block::SAND | Block::SPONGE));
}

#[test]
fn a_later_pack_changes_and_removes_what_an_earlier_one_added() {
    let first = stock().pack(pack(&SPONGE.replace("block", "name = 'soft'\nblock")));
    each(&changes(first.clone(), "[[ore]]\nname = 'Soft'\nblock = 'clay'"), |it| {
        (it.old, it.new) == (Block::SPONGE, Block::CLAY)
    });
    assert!(chunks(&first.pack(pack("[[ore]]\nname = 'soft'\nremove = true")), AREA) == chunks(&stock(), AREA));
}

const HUT: &str = "[[loot]]\nname = 'larder'\nitems = [{ item = 'cookie', count = [2, 5] }]\n\
                   [[structure]]\nname = 'Stone Hut'\nspacing = 3\nsink = 1\nfoundation = 'sponge'\n\
                   legend = { '#' = 'bricks', C = { chest = 'larder' }, S = { spawner = 'cave_spider' } }\n\
                   plan = '''\n#################  ##-------------##\n#################  #C-------------S#\n'''";

#[test]
fn a_structure_is_built_where_it_is_found() {
    let world = all(Biome::PLAINS).pack(pack(HUT)).build().unwrap();
    let start = world.structures().find_nearest("stone_hut", BlockPos::new(1008, 64, 1008), 100).unwrap();
    let around = ChunkArea::new(start.chunk.x, start.chunk.z, 2, 2);
    let inside = |pos: BlockPos| start.bounds.contains(pos.with_y(start.bounds.min.y));

    let built = changes_in(around, all(Biome::PLAINS), HUT);
    each(&built, |it| {
        matches!(it.new.kind(), BlockKind::BRICKS | BlockKind::CHEST | BlockKind::SPAWNER | BlockKind::SPONGE)
    });
    let bricks: Vec<_> =
        built.iter().filter(|it| it.new == Block::BRICKS && inside(it.pos)).map(|it| it.pos.y).collect();
    assert_eq!((bricks.len(), bricks.iter().max().unwrap() - bricks.iter().min().unwrap()), (40, 1));

    let chunks = world.chunks(around).unwrap().collect().unwrap();
    assert!(loot(&chunks).contains(&Item::COOKIE));
    let mut held = chunks.iter().flat_map(|chunk| &chunk.block_entities).filter(|entity| inside(entity.pos));
    assert!(held.any(|entity| entity.kind == BlockEntityKind::Spawner("CaveSpider".to_owned())));
    assert!(!stock().structures(false).pack(pack(HUT)).build().unwrap().structures().kinds().contains(&"stone_hut"));
}

#[test]
fn a_chunk_does_not_depend_on_the_area_that_it_is_asked_for_with() {
    let rows = format!("{SPONGE}[[tree]]\nshape = 'big_oak'\ntries = 3\n[[plant]]\nblock = 'rose'\n{HUT}");
    let builder = all(Biome::PLAINS).pack(pack(&rows));
    let (whole, world) = (chunks(&builder, AREA), builder.build().unwrap());
    for chunk in whole.iter().step_by(13) {
        assert!(chunks(&builder, ChunkArea::single(chunk.pos))[0] == *chunk);
        assert!(world.chunk(chunk.pos).unwrap().blocks().eq(chunk.blocks()));
    }
}
