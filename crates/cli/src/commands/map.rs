//! `worldloom map`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use serde_json::json;
use worldloom_render::{Map, RenderError, Style};

use crate::output::{note, print, progress, write_to};
use crate::session::Session;

/// Draw a map as a PNG, north up
#[derive(Args)]
#[command(after_help = "Example:\n  worldloom map --seed Glacier --style terrain --radius 100 -o glacier.png")]
pub(crate) struct DrawMap {
    /// The PNG to write, or - for stdout
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// biomes, terrain (the blocks from above, shaded) or height (the bare ground, in greys)
    #[arg(long, default_value = "biomes")]
    style: Style,
    /// Blocks to a pixel [default: a power of two that fits 2,048 pixels]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Map::MAX_SCALE)))]
    scale: Option<u32>,
}

impl DrawMap {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let world = session.world()?;
        // A map may look beyond a console world's edge.
        let area = if world.bounds().is_some() { session.asked_area(&world) } else { session.area(&world)? };
        let map = Map::new(&world, area).style(self.style).y(session.y());
        let map = self.scale.map_or(map, |scale| map.scale(scale));
        map.check()?;

        let (pixels, area, scale) = (map.pixels(), map.area(), map.blocks_per_pixel());
        let bar = progress(pixels.depth as usize, "rows");
        write_to(Some(&self.output), |out| match map.write_png_with(out, |_, _| bar.inc(1)) {
            Err(RenderError::Io(cause)) => Err(cause.into()),
            result => Ok(result?),
        })?;
        drop(bar);

        let (path, width, height) = (self.output.to_string_lossy(), pixels.width, pixels.depth);
        note!("wrote {path}: {width} × {height} pixels at 1:{scale}, from ({}, {})", area.x, area.z);
        if !session.flags.json || path == "-" {
            return Ok(());
        }
        let area = json!([area.x, area.z, area.width, area.depth]);
        print(json!({ "path": path, "width": width, "height": height, "scale": scale, "area": area }))
    }
}
