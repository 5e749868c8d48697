//! Reading the save that is being extended.

use std::collections::BTreeMap;

use ahash::AHashMap;
use rayon::prelude::*;
use worldloom_model::{BlockEntityKind, Chunk, ChunkArea, ChunkPos, Compound};
use worldloom_save::{ChunkEncoder, Region, Save, SaveError};

use super::ledger::{Held, WindowLedger, WindowState};
use crate::classic::order::Pass;

/// Records each stored chunk and its `populated` flag in the ledger. Refuses a save that a newer game has upgraded.
pub(super) fn record_stored_chunks(save: &Save, ledger: &mut WindowLedger) -> Result<(), SaveError> {
    let encoder = ChunkEncoder::new(ledger.world.options().game, save.level().format, ledger.world.dimension());
    for pos in ledger.regions() {
        let inside = ChunkArea::of_region(pos).intersection(ledger.extent);
        let Some(region) = save.forgive(save.region_to_extend(ledger.world.dimension(), pos))? else {
            inside.positions().for_each(|pos| ledger.hold(pos, Held::Damage));
            continue;
        };
        let positions: Vec<_> = region.positions().filter(|pos| inside.contains(*pos)).collect();
        let flags: Vec<_> = positions.par_iter().map(|pos| is_populated(save, &encoder, &region, *pos)).collect();
        for (pos, flag) in positions.into_iter().zip(flags) {
            let Some(populated) = save.forgive(flag)? else {
                ledger.hold(pos, Held::Damage);
                continue;
            };
            ledger.hold(pos, Held::Chunk);
            ledger.set_window(Pass::ALL[0], pos, if populated { WindowState::Ran } else { WindowState::Missing });
        }
    }
    Ok(())
}

fn is_populated(save: &Save, encoder: &ChunkEncoder, region: &Region, pos: ChunkPos) -> Result<bool, SaveError> {
    let root = region.tags(pos)?.unwrap_or_default();
    match encoder.outdated_by(&root) {
        Some(by) => Err(SaveError::Upgraded { path: save.folder().to_owned(), by }),
        None => Ok(region.decode(pos, &root)?.populated),
    }
}

/// Reads the stored chunks among `positions`. Their mobs, ticks and light, which no window reads, are left out.
pub(super) fn read(
    save: &Save,
    ledger: &WindowLedger,
    positions: impl Iterator<Item = ChunkPos>,
) -> Result<AHashMap<ChunkPos, Chunk>, SaveError> {
    let mut by_region = BTreeMap::<_, Vec<_>>::new();
    positions.filter(|pos| ledger.is_stored(*pos)).for_each(|pos| by_region.entry(pos.region()).or_default().push(pos));
    let mut chunks = AHashMap::new();
    for (pos, positions) in by_region {
        let region = save.region(ledger.world.dimension(), pos)?;
        let read = |pos: ChunkPos| {
            let mut chunk = region.chunk(pos)?.ok_or_else(|| SaveError::Disturbed { path: region.path().into() })?;
            (chunk.entities, chunk.ticks, chunk.light) = (Vec::new(), Vec::new(), None);
            for block_entity in &mut chunk.block_entities {
                if let BlockEntityKind::Other(tags) = &mut block_entity.kind {
                    *tags = Compound::new();
                }
            }
            Ok((pos, chunk))
        };
        chunks.extend(positions.into_par_iter().map(read).collect::<Result<Vec<_>, SaveError>>()?);
    }
    Ok(chunks)
}
