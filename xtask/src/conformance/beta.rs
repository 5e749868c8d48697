//! Beta's unpopulated terrain against mc173, where no save reaches.

use anyhow::{Result, ensure};
use worldloom_model::{BlockField, Chunk, ChunkArea, Game, Stage};
use worldloom_noise::JavaRandom;
use worldloom_survey::verify::Share;
use worldloom_world::World;

use super::{Reference, Table};
use crate::peers;

/// The chunk in which the Far Lands begin.
const FAR_LANDS: i32 = 12_550_821 / 16;
const BORDER: i32 = 32_000_000 / 16;
const SIDE: u32 = 4;
const BYTES: usize = 128 * Chunk::LAYER;

pub(super) fn check(_: &Reference, table: &mut Table) -> Result<()> {
    let random = &mut JavaRandom::new(173);
    let anywhere = (0..24).map(|_| [(); 2].map(|()| random.next_int(2 * FAR_LANDS) - FAR_LANDS)).collect();
    // The middles of the four sides of a square about the origin, and its four corners.
    let ring =
        |reach: i32| (0..9).filter(|at| *at != 4).map(|at| [at % 3 - 1, at / 3 - 1].map(|side| side * reach)).collect();
    let places: [(&str, Vec<[i32; 2]>); 4] = [
        ("about the origin", vec![[0, 0]; 8]),
        ("anywhere", anywhere),
        ("where the Far Lands begin", ring(FAR_LANDS)),
        ("at the world's border", ring(BORDER - SIDE as i32 / 2)),
    ];
    for (name, centres) in places {
        let mut equal = Vec::new();
        for [x, z] in centres {
            equal.extend(compare(random.next_long(), ChunkArea::new(x, z, 0, 0).grow(SIDE / 2))?);
        }
        let share: Share = equal.into_iter().collect();
        table.row(format!("Chunks equal to mc173's, on random seeds, {name}"), share.equal, share.total, 100.0);
    }
    Ok(())
}

/// Whether each chunk has the same ids.
fn compare(seed: i64, area: ChunkArea) -> Result<Vec<bool>> {
    let blocks = area.blocks();
    let flag = format!("{},{},{},{}", blocks.x, blocks.z, blocks.width, blocks.depth);
    let theirs = peers::output(&format!("blocks --seed {seed} --stage carved --area {flag}"))?;
    ensure!(theirs.len() == area.len() * BYTES, "mc173 gave {} bytes for {} chunks", theirs.len(), area.len());
    let world = World::builder().game(Game::beta(1, 7, 3)).seed(seed).build()?;
    let is_equal = |(ours, theirs): (Chunk, &[u8])| BlockField::Id.bytes(&ours, BYTES / Chunk::LAYER) == theirs;
    Ok(world
        .chunks(area)?
        .stage(Stage::Carved)
        .collect()?
        .into_iter()
        .zip(theirs.chunks(BYTES))
        .map(is_equal)
        .collect())
}
