//! Writes the examples' maps.

use std::error::Error;
use std::fs::File;

use worldloom_layers::Biome;

/// Writes square maps, each `size` cells wide, side by side to the path on the command line, or else to `name`.
pub(crate) fn write(name: &str, size: u32, maps: &[&[Biome]]) -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).unwrap_or(name.into());
    let rows =
        (0..size as usize).flat_map(|row| maps.iter().map(move |map| &map[row * size as usize..][..size as usize]));
    let mut encoder = png::Encoder::new(File::create(&path)?, size * maps.len() as u32, size);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette((0..=255).flat_map(|id| Biome(id).colour()).collect::<Vec<_>>());
    encoder.write_header()?.write_image_data(&rows.flat_map(Biome::as_bytes).copied().collect::<Vec<_>>())?;
    println!("wrote {}", path.display());
    Ok(())
}
