//! Draws chunks as cubes, seen from the south-east, so that the examples can show what they make.

use std::error::Error;
use std::fs::File;

use worldloom::prelude::*;
use worldloom_render::Image;

const SKY: [u8; 3] = [244, 246, 250];
/// One cube: how brightly each of its pixels is lit, in hundredths. 0 is outside it.
const CUBE: [[u32; 4]; 4] = [[0, 100, 100, 0], [100, 100, 100, 100], [78, 78, 58, 58], [78, 78, 58, 58]];

/// Writes the blocks of `area` that are `shown` to the file named on the command line, or else to `name`.
pub(crate) fn write(
    name: &str,
    world: &World,
    area: ChunkArea,
    shown: impl Fn(BlockPos, Block) -> bool,
) -> Result<(), Box<dyn Error>> {
    let mut cubes = Vec::new();
    for chunk in world.chunks(area)?.collect()? {
        let blocks = chunk.blocks().map(|(pos, block)| (pos, block.with_data(0)));
        cubes.extend(blocks.filter(|(pos, block)| shown(*pos, *block)));
    }
    // The far ones first, so that the near ones cover them.
    cubes.sort_by_key(|(pos, _)| pos.x + pos.y + pos.z);

    let project = |pos: BlockPos| [2 * (pos.x - pos.z), pos.x + pos.z - 2 * pos.y];
    let extent = |axis: usize| {
        let along = cubes.iter().map(|(pos, _)| project(*pos)[axis]);
        along
            .clone()
            .min()
            .zip(along.max())
            .map(|(first, last)| (first - 4, last - first + 12))
            .ok_or("nothing is shown")
    };
    let [(left, width), (top, height)] = [extent(0)?, extent(1)?];
    let mut pixels = vec![SKY; (width * height) as usize];
    for (pos, block) in cubes {
        let ([x, y], colour) = (project(pos), world.block_table().get(block).colour);
        for (at, light) in (0..).zip(CUBE.as_flattened()).filter(|(_, light)| **light > 0) {
            let pixel = (y - top + at / 4) * width + x - left + at % 4;
            pixels[pixel as usize] = colour.map(|channel| (u32::from(channel) * light / 100) as u8);
        }
    }
    let path = std::env::args().nth(1).unwrap_or(name.to_owned());
    Image { width: width as u32, height: height as u32, pixels }.write_png(File::create(&path)?)?;
    println!("wrote {path}");
    Ok(())
}
