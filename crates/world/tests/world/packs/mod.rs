//! Packs: what each section does to a world, and what is refused.

mod additions;
mod changes;
mod faults;
mod later_games;

use worldloom_world::prelude::*;

const JAVA: Game = Game::java(1, 6, 4);
/// Far from the spawn area, which takes longer to make.
const AREA: ChunkArea = ChunkArea::new(60, 60, 6, 6);

fn pack(rows: &str) -> Pack {
    Pack::parse("test.toml", format!("format = 1\n{rows}")).unwrap()
}

fn stock() -> WorldBuilder {
    World::builder().game(JAVA).seed(404).spawn(0, 0)
}

/// A world of one biome.
fn all(biome: Biome) -> WorldBuilder {
    stock().modify(move |parts| {
        parts.biome_source = Some(std::sync::Arc::new(biome));
        Ok(())
    })
}

fn chunks(builder: &WorldBuilder, area: ChunkArea) -> Vec<Chunk> {
    builder.build().unwrap().chunks(area).unwrap().collect().unwrap()
}

/// One block that a pack has changed.
#[derive(Debug)]
struct Change {
    pos: BlockPos,
    old: Block,
    new: Block,
    /// The block under the new one.
    ground: Block,
    biome: Biome,
}

fn changes_in(area: ChunkArea, builder: WorldBuilder, rows: &str) -> Vec<Change> {
    let mut changes = Vec::new();
    for (before, after) in chunks(&builder, area).iter().zip(chunks(&builder.pack(pack(rows)), area)) {
        let layers = before.layers().max(after.layers());
        for pos in (0..layers * 256).map(|at| after.pos.block(at % 16, at / 256, at / 16 % 16)) {
            let (old, new) = (before.state(pos), after.state(pos));
            if old != new {
                changes.push(Change {
                    pos,
                    old,
                    new,
                    ground: after.block(pos.below()),
                    biome: after.biome(pos.x, pos.z),
                });
            }
        }
    }
    assert!(!changes.is_empty(), "the pack changes nothing");
    changes
}

fn changes(builder: WorldBuilder, rows: &str) -> Vec<Change> {
    changes_in(AREA, builder, rows)
}

#[track_caller]
fn each(changes: &[Change], holds: impl Fn(&Change) -> bool) {
    let exception = changes.iter().find(|change| !holds(change));
    assert!(exception.is_none(), "{exception:?}");
}

/// The items in the chests of some chunks.
fn loot(chunks: &[Chunk]) -> Vec<Item> {
    let chests = chunks.iter().flat_map(|chunk| &chunk.block_entities).filter_map(|entity| match &entity.kind {
        worldloom_model::BlockEntityKind::Chest(items) => Some(items),
        _ => None,
    });
    chests.flat_map(|items| items.values().map(|stack| stack.item)).collect()
}
