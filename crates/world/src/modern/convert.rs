//! Between the generator's chunks and the [`Chunk`] that readers and saves know.

use std::hash::Hash;
use std::sync::Arc;

use ahash::{AHashMap, AHashSet};
use worldloom_model::{
    BlockEntity, BlockEntityKind, BlockPos, BlockState, Chunk, ChunkPos, ChunkRecords, ChunkStatus, StateBlocks,
    StateTable,
};
use worldloom_modern_features::{BlockType, Fluid, HeightmapKind, ProtoChunk, State};
use worldloom_modern_terrain::{BiomeId, Matter, TerrainChunk};

use super::land::Land;

fn chunk_of(
    land: &Land,
    pos: ChunkPos,
    table: &Arc<StateTable>,
    states: Vec<BlockState>,
    biomes: &[BiomeId],
    heights: [u16; 256],
) -> Chunk {
    let biomes: Vec<_> = biomes.iter().map(|&id| land.biome(id)).collect();
    let surface_biomes = std::array::from_fn(|column| {
        let quart_y = usize::from(heights[column].saturating_sub(1)) / 4;
        biomes[quart_y * 16 + column / 64 * 4 + column % 16 / 4]
    });
    let mut chunk =
        Chunk::of_states(pos, StateBlocks::new(land.blueprint().range(), Arc::clone(table), states, biomes));
    chunk.heights = heights;
    chunk.biomes = surface_biomes;
    chunk
}

/// A chunk of bare land, whose states are those of [`Land::states`].
pub(super) fn present_bare(land: &Land, bare: &TerrainChunk) -> Chunk {
    let layers = bare.states.as_chunks::<{ Chunk::LAYER }>().0;
    let is_sky = |layer: &&[u16; Chunk::LAYER]| layer.iter().fold(0, |all, state| all | state) == 0;
    let layers = &layers[..layers.len() - layers.iter().rev().take_while(is_sky).count()];
    let blueprint = land.blueprint();
    let heights = std::array::from_fn(|column| {
        let top = layers.iter().rposition(|layer| layer[column] != 0 && blueprint.matter(layer[column]) != Matter::Air);
        top.map_or(0, |top| top as u16 + 1)
    });
    let states = layers.as_flattened().iter().copied().map(BlockState).collect();
    chunk_of(land, bare.pos, land.states(), states, &bare.biomes, heights)
}

/// A chunk that features have written to, whose states are those of `table`.
pub(super) fn present(land: &Land, table: &Arc<StateTable>, proto: &ProtoChunk, status: ChunkStatus) -> Chunk {
    let bottom = proto.range().min_y;
    let heightmap = |kind| std::array::from_fn(|at| (proto.height(kind, at as i32, at as i32 / 16) - bottom) as u16);
    let states = proto.states().iter().map(|state| BlockState(state.index() as u16)).collect();
    let mut chunk =
        chunk_of(land, proto.pos(), table, states, proto.biomes(), heightmap(HeightmapKind::MotionBlocking));
    chunk.populated = status >= ChunkStatus::Features;
    chunk.entities.clone_from(&proto.entities);
    let game = land.settings.game;
    let kept = proto.block_entities.iter().filter(|(pos, _)| !proto.get(**pos).block().lost_entity_by(game));
    chunk.block_entities =
        kept.map(|(&pos, tags)| BlockEntity { pos, kind: BlockEntityKind::Other(tags.clone()) }).collect();

    let is_full = status == ChunkStatus::Full;
    let heightmaps = HeightmapKind::NAMED.into_iter().filter(|(name, _)| !name.ends_with("_WG"));
    chunk.records = Some(Box::new(ChunkRecords {
        status,
        heightmaps: heightmaps.map(|(name, kind)| (name.to_owned(), Box::new(heightmap(kind)))).collect(),
        carving_mask: if is_full { Vec::new() } else { proto.carving_mask.clone() },
        block_ticks: named_ticks(&proto.block_ticks, |block| block.name_in(game)),
        fluid_ticks: named_ticks(&proto.fluid_ticks, Fluid::name),
        post_processing: proto.post_processing.clone(),
        piece_memory: if is_full { Default::default() } else { proto.piece_memory.clone() },
        features: proto.placed.iter().map(|(id, origin)| (id.to_string(), *origin)).collect(),
        ..ChunkRecords::default()
    }));
    chunk
}

/// Of equal ticks the game keeps the first.
fn named_ticks<T: Copy + Eq + Hash>(
    ticks: &[(BlockPos, T)],
    name: impl Fn(T) -> &'static str,
) -> Vec<(BlockPos, String)> {
    let mut seen = AHashSet::with_capacity(ticks.len());
    ticks.iter().filter(|tick| seen.insert(**tick)).map(|&(pos, kind)| (pos, name(kind).to_owned())).collect()
}

/// A save's chunk, ready to be written to. No save holds the heightmaps that the carvers left, so `carved` gives those.
pub(super) fn restore(land: &Land, carved: ProtoChunk, stored: Chunk) -> ProtoChunk {
    let Some(blocks) = stored.states() else { return carved };
    let range = carved.range();
    let mut known = AHashMap::new();
    let mut states = Vec::new();
    for run in (range.min_y..stored.layers()).flat_map(|y| blocks.layer(y).chunk_by(|a, b| a == b)) {
        let parse = || blocks.table().names().get(usize::from(run[0].0)).and_then(|name| State::parse(name));
        let state = *known.entry(run[0]).or_insert_with(|| parse().unwrap_or(BlockType::STONE.state()));
        states.extend(std::iter::repeat_n(state, run.len()));
    }
    let ids: AHashMap<_, _> = land.blueprint().biomes().map(|(id, _)| (land.biome(id), id)).collect();
    let biome = |(at, ours): (i32, &BiomeId)| {
        let theirs = stored.biome_at(BlockPos::new(at % 4 * 4, range.min_y + at / 16 * 4, at / 4 % 4 * 4));
        *ids.get(&theirs).unwrap_or(ours)
    };
    let biomes = (0..).zip(carved.biomes()).map(biome).collect();

    let mut chunk = carved.refilled(states, biomes);
    chunk.entities = stored.entities;
    for BlockEntity { pos, kind } in stored.block_entities {
        if let BlockEntityKind::Other(tags) = kind {
            chunk.block_entities.insert(pos, tags);
        }
    }
    let records = stored.records.unwrap_or_default();
    chunk.block_ticks =
        records.block_ticks.iter().filter_map(|(pos, id)| Some((*pos, BlockType::named(id)?))).collect();
    chunk.fluid_ticks = records.fluid_ticks.iter().filter_map(|(pos, id)| Some((*pos, Fluid::named(id)?))).collect();
    chunk.post_processing = records.post_processing;
    chunk.piece_memory = records.piece_memory;
    chunk
}
