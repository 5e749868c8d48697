//! Draws the picture in `docs/noise.md`: `cargo run -p worldloom-noise --example octaves -- octaves.png`.

use std::error::Error;
use std::fs::File;

use worldloom_noise::{Axis, Coordinates, JavaRandom, PerlinNoise, PerlinSimplexNoise};

const SIDE: usize = 160;

/// A square of `value(x, y)`, which runs from about `-reach` to `reach`, as rows of greys.
fn panel(reach: f64, value: impl Fn(usize, usize) -> f64) -> Vec<u8> {
    (0..SIDE * SIDE).map(|at| (128.0 + 128.0 * value(at % SIDE, at / SIDE) / reach) as u8).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name the PNG to write")?;
    let perlin = |octaves| PerlinNoise::new(&mut JavaRandom::new(404), octaves, Coordinates::Unbounded);
    let (one, five) = (perlin(1), perlin(5));
    let simplex = PerlinSimplexNoise::new(&mut JavaRandom::new(404), 1, 0.04, 0.5);
    let (axis, mut upright) = (Axis::new(0, SIDE, 1.0 / 32.0), vec![0.0; SIDE * SIDE]);
    one.fill_3d(axis, axis, Axis::new(0, 1, 1.0), &mut upright);

    let panels = [
        panel(0.8, |x, y| one.sample(x as f64 / 32.0, y as f64 / 32.0, 0.0)),
        panel(0.8, |x, y| upright[x * SIDE + y]),
        panel(14.0, |x, y| five.sample(x as f64 / 2.0, y as f64 / 2.0, 0.0)),
        panel(0.6, |x, y| simplex.sample(x as f64, y as f64)),
    ];
    let row = |y: usize| panels.each_ref().map(|panel| &panel[y * SIDE..][..SIDE]).join(&[255; 4][..]);
    let pixels: Vec<u8> = (0..SIDE).flat_map(row).collect();
    let encoder = png::Encoder::new(File::create(path)?, (pixels.len() / SIDE) as u32, SIDE as u32);
    Ok(encoder.write_header()?.write_image_data(&pixels)?)
}
