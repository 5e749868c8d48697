//! `biomes`: one id byte for each cell, from cubiomes.

use std::io::Write;

use anyhow::Result;
use pico_args::Arguments;
use worldloom_model::{Area, Dimension, Game};

use crate::cubiomes::Generator;

/// cubiomes is fastest on tiles that stay in the cache.
const TILE: u32 = 256;

pub fn run(args: &mut Arguments, out: &mut impl Write) -> Result<()> {
    let mut generator = Generator::new(args)?;
    generator.seed(args.value_from_str("--seed")?);
    let scale = args.opt_value_from_str("--scale")?.unwrap_or(4);
    let area = args.value_from_fn("--area", crate::area)?.coarsen(scale);
    let hashed = generator.game.since(Game::java(1, 15, 0)) && !generator.game.since(Game::java(1, 18, 0));
    let by_block = hashed && scale == 1 && generator.dimension == Dimension::Overworld && !args.contains("--plane");
    for strip in area.tiles(area.width.max(1), TILE) {
        let mut bytes = vec![0; strip.len()];
        for tile in strip.tiles(TILE, TILE) {
            let made;
            let ids = if by_block {
                made = block_by_block(&mut generator, tile)?;
                &made
            } else {
                generator.biomes(scale, tile)?
            };
            let rows = bytes.chunks_mut(strip.width as usize).map(|row| &mut row[tile.x.abs_diff(strip.x) as usize..]);
            for (row, ids) in rows.zip(ids.chunks(tile.width as usize)) {
                row.iter_mut().zip(ids).for_each(|(byte, &id)| *byte = id as u8);
            }
        }
        out.write_all(&bytes)?;
    }
    Ok(())
}

/// From 1.15 to 1.17 cubiomes' area routine (`--plane`) shifts its blocks twice, and disagrees with its own routine
/// for one block. That one is the game's, which reads these overworlds at y 0.
fn block_by_block(generator: &mut Generator, blocks: Area) -> Result<Vec<i32>> {
    let (sha, cells) = (generator.raw.sha, blocks.coarsen(4).grow(1));
    let ids = generator.biomes(4, cells)?;
    let block = |at: Area| {
        let [mut x, mut y, mut z] = [0; 3];
        // SAFETY: it only writes the three numbers.
        unsafe { cubiomes_sys::voronoiAccess3D(sha, at.x, 0, at.z, &mut x, &mut y, &mut z) };
        ids[cells.index(x, z).expect("a block takes a cell beside its own")]
    };
    Ok(blocks.tiles(1, 1).map(block).collect())
}
