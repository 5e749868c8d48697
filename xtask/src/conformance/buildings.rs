//! The blocks and chests of every structure that the saves of Java 1.7 to 1.12.2 hold.
//!
//! Most lie in played worlds, whose order of population is unknown. So each is built alone on our bare land, with its
//! houses at their recorded heights, and only the kinds of block that it is made of are compared.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result};
use worldloom_levelsource::{Level, LevelContext, population_random};
use worldloom_model::{
    Block, BlockEntityKind, BlockKind, BlockPos, BoundingBox, Chunk, ChunkArea, ChunkPos, Dimension, Inventory,
    PieceId, PieceState, Stage, StructureRecord, Tag,
};
use worldloom_noise::simd::Isa;
use worldloom_structures::StructureStart;
use worldloom_survey::verify::Share;
use worldloom_world::World;

use super::records::dimension_of;
use super::reference::RealWorld;
use super::{Reference, Table};

/// This End city is recorded, but has no blocks: the game never builds a city that it has read from `EndCity.dat`.
const UNBUILT_CITY: (&str, ChunkPos) = ("java-1.10-c", ChunkPos::new(-137, -17));

type Chunks = BTreeMap<ChunkPos, Chunk>;

#[derive(Default)]
struct Figures {
    blocks: BTreeMap<String, Share>,
    /// Chests with items, before Java 1.9.
    filled: Share,
    unopened: Share,
    /// Chests that a player has opened and not emptied.
    opened: Share,
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut figures = Figures::default();
    for real in &reference.tall {
        let records = real.save.structures()?;
        for &dimension in Dimension::ALL {
            let builder = World::builder().options(real.options.clone()).dimension(dimension);
            let world = builder.jar(real.jar()).build()?;
            let listed: Vec<_> =
                records.iter().filter(|it| dimension_of(it) == dimension && is_kept(real, it)).collect();
            let stored = if listed.is_empty() { Chunks::new() } else { real.save.chunks(dimension)? };
            for record in listed {
                let differences = compare(&world, record, &records, &stored, &mut figures)?;
                if reference.thorough {
                    print_differences(real, record, differences);
                }
            }
        }
    }
    for (kind, share) in figures.blocks {
        table.row(format!("Blocks in place, with their data: {kind}"), share.equal, share.total, 95.0);
    }
    for (what, share) in [
        ("Chests and carts that are filled when built, slot for slot", figures.filled),
        ("From 1.9: unopened overworld chests, by table and seed", figures.unopened),
        ("From 1.9: opened chests with only stacks that our roll has in that slot", figures.opened),
    ] {
        table.row(what, share.equal, share.total, None);
    }
    Ok(())
}

/// Whether the save holds at least half of a structure's chunks.
fn is_kept(real: &RealWorld, record: &StructureRecord) -> bool {
    if (&*real.name, record.chunk) == UNBUILT_CITY {
        return false;
    }
    let mut listed = real.index["structures"].as_array().into_iter().flatten();
    listed.any(|it| {
        let [kept, spanned] = ["chunks_kept", "chunks_spanned"].map(|key| it[key].as_u64().unwrap_or(0));
        it["chunk"][0] == record.chunk.x && it["chunk"][1] == record.chunk.z && kept > 0 && 2 * kept >= spanned
    })
}

/// For each pair of our block and the real one: how often it differs, and where first.
type Differences = BTreeMap<[Block; 2], (usize, BlockPos)>;

fn print_differences(real: &RealWorld, record: &StructureRecord, differences: Differences) {
    println!("{}: {} {}", real.name, record.id, record.chunk);
    for ([ours, stored], (count, at)) in differences {
        println!("    {count:>5} × {stored:?} in place of our {ours:?}, as at {at}");
    }
}

fn start_of(world: &World, record: &StructureRecord) -> Option<StructureStart> {
    let structures = world.structures();
    let here =
        structures.kinds().into_iter().flat_map(|kind| structures.starts_in(kind, ChunkArea::single(record.chunk)));
    here.into_iter().find(|start| start.bounds == record.bounds)
}

/// The heights at which the save's houses and temples stand.
fn recorded_grounds(world: &World, records: &[StructureRecord], area: ChunkArea) -> Vec<(PieceId, PieceState)> {
    let near = records.iter().filter(|it| matches!(&*it.id, "Village" | "Temple") && area.grow(8).contains(it.chunk));
    let mut grounds = Vec::new();
    for (record, start) in near.filter_map(|record| Some((record, start_of(world, record)?))) {
        for (index, piece) in record.pieces.iter().enumerate() {
            if let Some(&Tag::Int(ground @ 0..)) = piece.tags.get("HPos") {
                let mut state = PieceState::default();
                state.ground = Some(ground);
                grounds.push((PieceId { start: start.chunk, index, kind: start.kind.clone() }, state));
            }
        }
    }
    grounds
}

/// The bare land of `area` with its structures.
fn build(world: &World, area: ChunkArea, records: &[StructureRecord]) -> Result<Chunks> {
    let bare = world.chunks(area)?.stage(Stage::Carved).collect()?;
    let mut chunks: Chunks = bare.into_iter().map(|chunk| (chunk.pos, chunk)).collect();
    let tables = (Arc::new(world.block_table().clone()), Arc::new(world.biome_table().clone()));
    let has_sky = world.dimension() == Dimension::Overworld;
    let mut context = LevelContext::new(world.options(), tables.0, tables.1, has_sky, Isa::detect());
    if let Ok(assets) = world.assets() {
        context = context.with_assets(Arc::new(assets));
    }
    let grounds = recorded_grounds(world, records, area);
    let mut windows: Vec<_> = ChunkArea::new(area.x, area.z, area.width - 1, area.depth - 1).positions().collect();
    windows.sort();
    for window in windows {
        let lent = Level::positions(window).map(|pos| chunks.remove(&pos).map(Box::new));
        let mut level = Level::new(Arc::clone(&context), window, lent);
        for (id, recorded) in &grounds {
            let mut state = level.piece_state(id);
            state.merge(recorded);
            level.keep_piece_state(id, &state);
        }
        world.structures().place(&mut level, &mut population_random(world.options().seed, window));
        chunks.extend(level.into_chunks().into_iter().flatten().map(|chunk| (chunk.pos, *chunk)));
    }
    Ok(chunks)
}

/// Whether the land or its decoration has this kind too.
fn is_natural(block: Block) -> bool {
    matches!(block.id(), 0..=3 | 7..=13 | 17 | 18 | 24 | 78..=80 | 87 | 88 | 106 | 121 | 159 | 161 | 162 | 172 | 179)
}

/// A block without the data that changes as the game runs: growth, moisture, and a door's being open.
fn settled(block: Block) -> Block {
    use BlockKind as K;
    match block.kind() {
        K::WHEAT | K::CARROTS | K::POTATOES | K::BEETROOTS | K::FARMLAND | K::NETHER_WART | K::VINE => {
            block.with_data(0)
        }
        K::LEAVES2 => block.with_data(block.data() & 7),
        K::WOODEN_DOOR | K::SPRUCE_DOOR | K::ACACIA_DOOR => block.with_data(block.data() & !4),
        _ => block,
    }
}

/// The box in which a piece's blocks lie. Eaves and steps stick out of a piece's own, and cellars reach far below it.
fn reach(start: &StructureStart, BoundingBox { min, max }: BoundingBox) -> BoundingBox {
    let out = if start.kind == "igloo" { 8 } else { 1 };
    let down = if matches!(&*start.kind, "igloo" | "desert_pyramid" | "jungle_pyramid") { 41 } else { 1 };
    BoundingBox::new(min.offset(-out, -down, -out), max.offset(out, 3, out))
}

fn compare(
    world: &World,
    record: &StructureRecord,
    records: &[StructureRecord],
    stored: &Chunks,
    figures: &mut Figures,
) -> Result<Differences> {
    let start = start_of(world, record).context("a recorded start is not ours")?;
    let [first, last] = [start.bounds.min, start.bounds.max].map(BlockPos::chunk);
    let area = ChunkArea::between(first.x, first.z, last.x + 1, last.z + 1).grow(1);
    let bare = world.chunks(area)?.stage(Stage::Carved).collect()?;
    let built = build(world, area.grow(1), records)?;
    let is_finished = |pos: ChunkPos| {
        ChunkArea::new(pos.x - 1, pos.z - 1, 2, 2).positions().all(|it| stored.get(&it).is_none_or(|it| it.populated))
    };
    let boxes: Vec<_> = record.pieces.iter().map(|piece| reach(&start, piece.bounds)).collect();
    let is_inside = |pos: BlockPos| boxes.iter().any(|bounds| bounds.contains(pos));

    let mut pairs = Vec::new();
    for land in bare.iter().filter(|land| is_finished(land.pos)) {
        let Some(real) = stored.get(&land.pos) else { continue };
        let ours = &built[&land.pos];
        for y in 0..ours.layers().max(real.layers()) {
            let layers = [land, ours, real].map(|chunk| chunk.layer(y));
            for column in 0..Chunk::LAYER {
                let [before, ours, real] = layers.each_ref().map(|layer| settled(layer[column]));
                let is_placed = ours != before && ours != Block::AIR && !ours.is_liquid() && ours != Block::DIRT;
                let pos = land.pos.block(column as i32 & 15, y, column as i32 >> 4);
                if (is_placed || !is_natural(real)) && is_inside(pos) {
                    pairs.push((pos, is_placed, [ours, real]));
                }
            }
        }
        compare_chests(world, ours, real, is_inside, figures)?;
    }

    let materials: BTreeSet<_> = pairs.iter().filter(|it| it.1).map(|(.., [ours, _])| ours.kind()).collect();
    let mut differences = Differences::new();
    pairs.retain(|(_, is_placed, [_, real])| *is_placed || materials.contains(&real.kind()));
    for (pos, _, [ours, real]) in pairs {
        *figures.blocks.entry(start.kind.to_string()).or_default() += (ours == real).into();
        if ours != real {
            differences.entry([ours, real]).or_insert((0, pos)).0 += 1;
        }
    }
    Ok(differences)
}

fn compare_chests(
    world: &World,
    ours: &Chunk,
    real: &Chunk,
    is_inside: impl Fn(BlockPos) -> bool,
    figures: &mut Figures,
) -> Result<()> {
    use BlockEntityKind::{Chest, Dispenser, UnopenedChest, UnopenedDispenser};
    // The Nether and the End do not seed their windows, so there the order of population decides the loot.
    if world.dimension() != Dimension::Overworld {
        return Ok(());
    }
    for own in ours.block_entities.iter().filter(|it| is_inside(it.pos)) {
        let Some(stored) = real.block_entities.iter().find(|it| it.pos == own.pos) else { continue };
        let is_left_of =
            |rolled: &Inventory, left: &Inventory| left.iter().all(|(slot, stack)| rolled.get(slot) == Some(stack));
        match (&own.kind, &stored.kind) {
            (Chest(_) | Dispenser(_), Chest(left) | Dispenser(left)) if !left.is_empty() => {
                figures.filled += (own == stored).into()
            }
            (_, UnopenedChest(_) | UnopenedDispenser(_)) => figures.unopened += (own == stored).into(),
            (UnopenedChest(loot), Chest(left)) if !left.is_empty() => {
                figures.opened += is_left_of(&world.assets()?.roll(world.options().game, loot, 27)?, left).into();
            }
            _ => {}
        }
    }
    let loads = |chunk: &Chunk| -> Vec<_> {
        let carts =
            chunk.entities.iter().filter(|it| is_inside(it.block_pos()) && (it.loot.is_some() || !it.items.is_empty()));
        carts.map(|cart| (cart.loot.clone(), cart.items.clone())).collect()
    };
    let our_loads = loads(ours);
    for load in loads(real) {
        *if load.0.is_some() { &mut figures.unopened } else { &mut figures.filled } += our_loads.contains(&load).into();
    }
    Ok(())
}
