//! `blocks`: Beta 1.7.3's overworld from mc173, whatever game is named.

use std::io::Write;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::IVec3;
use mc173::chunk::Chunk;
use mc173::r#gen::{ChunkGenerator, OverworldGenerator};
use mc173::world::{Dimension, World};
use pico_args::Arguments;
use worldloom_model::{ChunkArea, ChunkPos, Stage};

pub fn run(args: &mut Arguments, out: &mut impl Write) -> Result<()> {
    let generator = OverworldGenerator::new(args.value_from_str("--seed")?);
    let area = args.value_from_fn("--area", crate::area)?.chunks();
    let stage = args.opt_value_from_str("--stage")?.unwrap_or(Stage::Populated);
    ensure!(matches!(stage, Stage::Carved | Stage::Populated), "mc173 has the stages carved and populated");
    let mut state = Default::default();
    let mut terrain = |pos: ChunkPos| {
        let mut chunk = Chunk::new();
        generator.gen_terrain(pos.x, pos.z, Arc::make_mut(&mut chunk), &mut state);
        chunk
    };
    if stage == Stage::Carved {
        return area.positions().try_for_each(|pos| write(&terrain(pos), out));
    }
    let mut world = World::new(Dimension::Overworld);
    area.grow(1).positions().for_each(|pos| world.set_chunk(pos.x, pos.z, terrain(pos)));
    // Every window that touches the area, x outer, as in a new world.
    let windows = ChunkArea::between(area.x - 1, area.z - 1, area.end_x(), area.end_z());
    for pos in windows.tiles(1, windows.depth).flat_map(ChunkArea::positions) {
        generator.gen_features(pos.x, pos.z, &mut world, &mut state);
    }
    area.positions().try_for_each(|pos| write(world.get_chunk(pos.x, pos.z).expect("it was made above"), out))
}

/// Writes block ids in y, z, x order.
fn write(chunk: &Chunk, out: &mut impl Write) -> Result<()> {
    let id = |index: usize| chunk.get_block(IVec3::new(index as i32 & 15, index as i32 >> 8, index as i32 >> 4 & 15)).0;
    Ok(out.write_all(&std::array::from_fn::<u8, { 128 * 256 }, _>(id))?)
}
