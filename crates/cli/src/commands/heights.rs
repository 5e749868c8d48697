//! `worldloom heights`.

use std::io;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use worldloom_model::{Area, Scale};
use worldloom_world::World;

use crate::output::{Output, check_binary, note, npy_header_of, progress, write_to};
use crate::session::{Session, note_estimated_land};

const MOST_CELLS: usize = 1 << 34;

/// Print the y of the top solid block of the bare land, before carvers, for each cell: z outer and x inner
#[derive(Args)]
#[command(after_help = "Example:\n  worldloom heights --game java-26.2 --seed 404 --area -8,-8,16,16 --format csv")]
pub(crate) struct Heights {
    /// Blocks to a cell: 1, 4, 16, 64 or 256
    #[arg(long, default_value = "4", value_name = "N")]
    scale: Scale,
    /// The form of the output
    #[arg(long, default_value = "raw", ignore_case = true)]
    format: HeightsFormat,
    /// Write a file in place of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum HeightsFormat {
    /// A little-endian signed 16-bit number for each cell
    Raw,
    /// A row for each cell: the x and z of the column that was measured, and its height
    Csv,
    /// The same bytes as raw, as a NumPy array of depth × width
    Npy,
}

impl Heights {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let world = session.world()?;
        world.check_heights()?;
        let step = self.scale.blocks();
        let cells = session.area(&world)?.coarsen(step);
        let len = cells.len();
        ensure!(
            len <= MOST_CELLS,
            "the area has {len} cells, past the limit of {MOST_CELLS}\nhint: use a larger --scale or a smaller area"
        );
        if self.format != HeightsFormat::Csv {
            check_binary(self.output.as_deref())?;
        }
        let [x, z] = [cells.x, cells.z].map(|cell| cell * step as i32);
        note!("{} × {} cells at 1:{step}, from ({x}, {z})", cells.width, cells.depth);
        note_estimated_land(&world);
        let bar = progress(len, "cells");
        write_to(self.output.as_deref(), |out| {
            match self.format {
                HeightsFormat::Raw => {}
                HeightsFormat::Csv => writeln!(out, "x,z,height")?,
                HeightsFormat::Npy => out.write_all(&npy_header_of("<i2", &[cells.depth, cells.width]))?,
            }
            for strip in World::height_strips(cells) {
                self.write_strip(out, &world, strip, &world.heights(step, strip)?)?;
                bar.inc(strip.len() as u64);
            }
            Ok(())
        })
    }

    fn write_strip(&self, out: Output, world: &World, strip: Area, heights: &[i16]) -> io::Result<()> {
        if self.format != HeightsFormat::Csv {
            return out.write_all(Vec::from_iter(heights.iter().map(|y| y.to_le_bytes())).as_flattened());
        }
        let column = |cell| world.column_of_cell(self.scale.blocks(), cell);
        let mut cells = strip.tiles(1, 1).zip(heights);
        cells.try_for_each(|(cell, y)| writeln!(out, "{},{},{y}", column(cell.x), column(cell.z)))
    }
}
