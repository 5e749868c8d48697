//! Neither a new save nor an extension leaves or makes a sheared house.

use std::collections::BTreeMap;
use std::path::Path;

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos, BoundingBox, Chunk, ChunkArea, ChunkPos, Dimension, Game};
use worldloom_save::{LevelData, Recipe, Region, Save, SaveEditor, SaveWriter, SessionLock};
use worldloom_structures::SplitPiece;
use worldloom_world::{Export, Extension, Patch, World};

/// The game's 1.5.2 server sheared a house of this world's village at chunk (42, -13), which the rim of this area cut.
const AREA: ChunkArea = ChunkArea::new(33, -19, 9, 13);

fn world() -> World {
    World::builder().game(Game::java(1, 5, 2)).seed(-1613266056782126113).build().unwrap()
}

fn extend(folder: &Path, world: &World, area: ChunkArea) {
    let save = Save::open(folder).unwrap();
    let lock = SessionLock::probe(&save).unwrap();
    let extension = Extension::plan(&save, world, area).unwrap();
    let editor = SaveEditor::open(&save, lock).unwrap();
    Extension::stage(&[extension], &editor, |_| true).unwrap();
    editor.commit().unwrap();
}

fn stored(folder: &Path) -> BTreeMap<ChunkPos, Chunk> {
    Save::open(folder).unwrap().chunks(Dimension::Overworld).unwrap().into_iter().collect()
}

#[test]
fn a_save_holds_all_of_a_house_or_none_of_it() {
    let world = world();
    let [new, extended] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    Export::new(&world, AREA).unwrap().write(new.path()).unwrap();
    Export::new(&world, ChunkArea { width: 1, depth: 1, ..AREA }).unwrap().write(extended.path()).unwrap();
    extend(extended.path(), &world, AREA);

    let chunks = stored(new.path());
    let has_run = |window| chunks.get(&window).is_some_and(|first: &Chunk| first.populated);
    let windows: Vec<_> = chunks.keys().copied().filter(|window| has_run(*window)).collect();
    let begun: Vec<_> = windows.iter().flat_map(|window| world.structures().split_pieces(*window)).collect();
    assert!(begun.iter().any(|piece| piece.bounds.contains(BlockPos::new(696, piece.bounds.min.y, -200))));
    assert!(begun.iter().all(|piece| piece.windows.positions().all(has_run)));

    // The added windows keep the order of the whole world: each chunk that they finish is that world's.
    let finished = chunks.values().filter(|it| Level::positions(it.pos.offset(-1, -1)).into_iter().all(has_run));
    assert!(finished.into_iter().all(|chunk| world.chunk(chunk.pos).unwrap().bytes().ids == chunk.bytes().ids));
    let land = |chunks: BTreeMap<ChunkPos, Chunk>| {
        chunks.into_values().map(|it| (it.pos, it.populated, it.bytes().ids.clone()))
    };
    assert!(land(stored(extended.path())).eq(land(chunks)));
}

/// The chunks of a piece's windows, after these of them have run.
fn after<'a>(world: &'a World, piece: &SplitPiece, windows: &[ChunkPos]) -> Patch<'a> {
    let mut patch = world.patch(piece.windows.positions().flat_map(Level::positions)).unwrap();
    patch.populate(windows);
    patch
}

#[test]
fn an_extension_goes_on_at_the_height_at_which_the_game_began() {
    let world = world();
    let lift = |piece: &SplitPiece, first: ChunkPos| {
        after(&world, piece, &[first]).get(first).unwrap().handover.pieces.get(&piece.id).unwrap().lift
    };
    // Two of a house's four windows, the odd one first, where that gives another height than our order does.
    let village = ChunkArea::single(ChunkPos::new(42, -13)).grow(4);
    let pieces = village.positions().flat_map(|window| world.structures().split_pieces(window));
    let mut halves = pieces.filter(|it| it.id.kind == "village" && it.windows.len() == 4).flat_map(|piece| {
        let columns = piece.windows.tiles(1, 2).map(|it| [it.z | 1, (it.z + 1) & !1].map(|z| ChunkPos::new(it.x, z)));
        columns.map(move |windows| (piece.clone(), windows))
    });
    let (house, begun) = halves.find(|(piece, [odd, even])| lift(piece, *odd) != lift(piece, *even)).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let level = LevelData::new("Begun", world.options().clone(), world.spawn());
    let writer = SaveWriter::create(folder.path(), level, &Recipe::new(world.options().clone())).unwrap();
    let (half, mut region) = (after(&world, &house, &begun), Region::new(begun[0].region()));
    for pos in begun.into_iter().flat_map(Level::positions) {
        region.insert(pos, &writer.encoder(Dimension::Overworld).encode(half.get(pos).unwrap())).unwrap();
    }
    writer.write_region(Dimension::Overworld, &region).unwrap();
    writer.finish().unwrap();
    extend(folder.path(), &world, house.windows.grow(1));

    let order: Vec<_> = begun.into_iter().chain(house.windows.positions()).collect();
    let (level_house, chunks) = (after(&world, &house, &order), stored(folder.path()));
    let BoundingBox { min, max } = house.bounds.offset(0, lift(&house, begun[0]), 0);
    for (x, z) in (min.x..=max.x).flat_map(|x| (min.z..=max.z).map(move |z| (x, z))) {
        let column =
            |chunk: &Chunk| -> Vec<Block> { (min.y..=max.y).map(|y| chunk.block(BlockPos::new(x, y, z))).collect() };
        let pos = BlockPos::new(x, 0, z).chunk();
        assert_eq!(column(&chunks[&pos]), column(level_house.get(pos).unwrap()), "{x}, {z}");
    }
}
