//! `generate --into` changes nothing inside or against what players have built and dug.

use std::collections::BTreeSet;

use worldloom_model::{Block, BlockKind, BlockPos, Chunk, ChunkPos};

use crate::support::Sandbox;
use crate::worlds::{Chunks, blocks_of};

/// Jungle, where the most grows.
const WORLD: &str = "--game java-1.6 --seed 3443";
const SMALL: &str = "--area 4064,4080,64,32";
const LARGE: &str = "--area 4000,3984,192,224";

/// The blocks between two corners.
fn cuboid(from: BlockPos, to: BlockPos) -> impl Iterator<Item = BlockPos> {
    (from.y..=to.y)
        .flat_map(move |y| (from.z..=to.z).flat_map(move |z| (from.x..=to.x).map(move |x| BlockPos::new(x, y, z))))
}

/// A sealed house on the natural floor, and a tunnel far below it.
fn house_and_tunnel(chunk: &Chunk) -> Vec<(BlockPos, Block)> {
    let is_ground =
        |y: &i32| matches!(chunk.block(chunk.pos.block(8, *y, 8)), Block::GRASS | Block::DIRT | Block::SAND);
    let floor = (0..128).rfind(is_ground).unwrap_or(64).max(62);
    let (from, to) = (chunk.pos.block(2, floor + 1, 2), chunk.pos.block(13, floor + 9, 13));
    let is_wall = |pos: BlockPos| [from.x, to.x].contains(&pos.x) || [from.z, to.z].contains(&pos.z) || pos.y == to.y;
    let house = cuboid(from, to).map(|pos| (pos, if is_wall(pos) { Block::PLANKS } else { Block::AIR }));
    let tunnel = cuboid(chunk.pos.block(0, 20, 7), chunk.pos.block(15, 21, 8));
    house.chain(tunnel.filter(|pos| chunk.block(*pos) == Block::STONE).map(|pos| (pos, Block::AIR))).collect()
}

fn state(chunks: &Chunks, pos: BlockPos) -> Option<Block> {
    chunks.get(&pos.chunk()).map(|chunk| chunk.state(pos))
}

#[test]
fn houses_and_tunnels_on_the_rim_stay_as_they_were() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("generate {WORLD} {SMALL} -o old")).ok();
    sandbox.run(&format!("generate {WORLD} {LARGE} -o whole")).ok();
    let dry_run = format!("generate --into old {LARGE} --dry-run --json");
    assert_eq!(sandbox.run(&dry_run).ok().json()["players_chunks"], serde_json::json!([]));

    let (fresh, whole) = (sandbox.chunks("old"), sandbox.chunks("whole"));
    let is_unfinished = |chunk: &Chunk| blocks_of(chunk.pos).any(|pos| state(&whole, pos) != Some(chunk.state(pos)));
    let is_rim = |chunk: &&Chunk| is_unfinished(chunk) && (chunk.pos.x + chunk.pos.z) % 2 == 0;
    let homes: Vec<_> = fresh.values().filter(is_rim).collect();
    let built: Vec<_> = homes.iter().flat_map(|chunk| house_and_tunnel(chunk)).collect();
    sandbox.build("old", &built);
    let before = sandbox.chunks("old");

    let named = sandbox.run(&dry_run).ok().says(&format!("overworld chunk {}", homes[0].pos)).json();
    let chunk = |it: &serde_json::Value| ChunkPos::new(it[0].as_i64().unwrap() as i32, it[1].as_i64().unwrap() as i32);
    let named: Vec<_> = named["players_chunks"].as_array().unwrap().iter().map(|it| chunk(&it["chunk"])).collect();
    assert_eq!(named, homes.iter().map(|chunk| chunk.pos).collect::<Vec<_>>());

    sandbox.run(&format!("generate --into old {LARGE}")).ok().says("players have built or dug");
    let after = sandbox.chunks("old");
    let mut kept: BTreeSet<_> = built.iter().flat_map(|(pos, _)| pos.neighbours()).collect();
    kept.retain(|pos| before.contains_key(&pos.chunk()));
    assert_eq!(kept.iter().find(|pos| state(&after, **pos) != state(&before, **pos)), None);
    let at_stake = kept.iter().filter(|pos| state(&whole, **pos) != state(&fresh, **pos)).count();
    assert!(homes.len() >= 20 && at_stake > 2000, "{} homes, {at_stake} blocks", homes.len());
    for (pos, chunk) in &after {
        let stored = before.get(pos).map_or(&[][..], |chunk| &chunk.entities);
        assert!(chunk.entities.iter().all(|mob| stored.contains(mob) || !kept.contains(&mob.block_pos())));
    }

    // The rest of those chunks gets its ores, and no new trunk is left standing on air.
    let ores = |chunks: &Chunks| {
        let blocks = homes.iter().flat_map(|chunk| blocks_of(chunk.pos));
        blocks.filter(|pos| state(chunks, *pos) == Some(Block::IRON_ORE)).count()
    };
    assert!(ores(&after) - ores(&fresh) > (ores(&whole) - ores(&fresh)) * 8 / 10);
    let is_log = |chunks: &Chunks, pos| state(chunks, pos).is_some_and(|block| block.kind() == BlockKind::LOG);
    let mut near_homes = homes.iter().flat_map(|chunk| blocks_of(chunk.pos));
    let is_cut = |pos: &BlockPos| {
        let is_new_trunk = is_log(&after, *pos) && !is_log(&before, *pos) && is_log(&whole, pos.below());
        is_new_trunk && state(&after, pos.below()) == Some(Block::AIR)
    };
    assert_eq!(near_homes.find(is_cut), None);
}

#[test]
fn no_tree_grows_in_a_fenced_yard() {
    let sandbox = Sandbox::new();
    let flat = "--game java-1.6 --seed 7 --preset '2;7,60x1,3x3,2;4;decoration,lake'";
    sandbox.run(&format!("generate {flat} --area 4064,4080,16,16 -o old")).ok();
    sandbox.run(&format!("generate {flat} --area 4016,4000,112,160 -o whole")).ok();
    let (fresh, whole) = (sandbox.chunks("old"), sandbox.chunks("whole"));
    let corner = fresh.keys().next().unwrap().block(0, 65, 0);
    let yard: Vec<_> = cuboid(corner, corner.offset(24, 0, 24)).collect();
    let is_edge = |pos: &&BlockPos| (pos.x - corner.x) % 24 == 0 || (pos.z - corner.z) % 24 == 0;
    sandbox.build("old", &yard.iter().filter(is_edge).map(|pos| (*pos, Block::FENCE)).collect::<Vec<_>>());
    let before = sandbox.chunks("old");
    sandbox.run("generate --into old --area 4016,4000,112,160").ok();
    let after = sandbox.chunks("old");
    assert!(yard.iter().filter(|pos| state(&whole, **pos) != state(&fresh, **pos)).count() > 10);
    assert_eq!(yard.iter().find(|pos| state(&after, **pos) != state(&before, **pos)), None);
    // No crown is left floating where a tree would have stood.
    let is = |kind, pos| state(&after, pos).is_some_and(|block: Block| block.kind() == kind);
    let has_trunk =
        |pos: BlockPos| cuboid(pos.offset(-4, -4, -4), pos.offset(4, 4, 4)).any(|near| is(BlockKind::LOG, near));
    let added = cuboid(corner, corner.offset(24, 20, 24)).filter(|pos| state(&after, *pos) != state(&before, *pos));
    assert_eq!(added.filter(|pos| is(BlockKind::LEAVES, *pos)).find(|pos| !has_trunk(*pos)), None);
}
