//! Every real save reads, and its chunks survive being written again.

use anyhow::Result;
use worldloom_model::Dimension;
use worldloom_save::{ChunkEncoder, decode_chunk};

use super::{Reference, Table};

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let (mut kept, mut total) = (0, 0);
    for world in &reference.worlds {
        for &dimension in Dimension::ALL {
            let encoder = ChunkEncoder::new(world.options.game, world.save.level().format, dimension);
            for chunk in world.save.chunks(dimension)?.values().step_by(8) {
                let again = decode_chunk(&encoder.encode(chunk).tags()?)?;
                let same_ids = chunk
                    .bytes()
                    .ids
                    .strip_prefix(&again.bytes().ids[..])
                    .is_some_and(|rest| rest.iter().all(|id| *id == 0));
                let same_rest = (again.heights, again.biomes, &again.block_entities)
                    == (chunk.heights, chunk.biomes, &chunk.block_entities);
                kept += u64::from(same_ids && same_rest && chunk.bytes().data.0.starts_with(&again.bytes().data.0));
                total += 1;
            }
        }
    }
    if total > 0 {
        table.row("Chunks that are the same when written again (every eighth)", kept, total, 100.0);
    }
    let named = reference
        .worlds
        .iter()
        .filter(|world| world.index["seed"].as_str().and_then(|seed| seed.parse().ok()) == Some(world.options.seed));
    table.row("Seeds read from level.dat", named.count() as u64, reference.worlds.len() as u64, 100.0);
    Ok(())
}
