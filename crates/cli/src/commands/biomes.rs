//! `worldloom biomes`.

use std::io;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use worldloom_model::{Area, Biome, Scale};
use worldloom_world::{World, stream_biomes};

use crate::output::{Output, check_binary, note, npy_header, write_to};
use crate::session::Session;

const MOST_CELLS: usize = 1 << 36;

/// Print the biome of each cell of an area, z outer and x inner
#[derive(Args)]
#[command(after_help = "Example:\n  worldloom biomes --game java-1.6 --seed 404 --area -8,-8,16,16 --format csv")]
pub(crate) struct Biomes {
    /// Blocks to a cell: 1, 4, 16, 64 or 256
    #[arg(long, default_value = "4", value_name = "N")]
    scale: Scale,
    /// The form of the output
    #[arg(long, default_value = "raw", ignore_case = true)]
    format: Format,
    /// Write a file in place of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// One id byte for each cell
    Raw,
    /// A row for each cell: its north-west block, its id and its name
    Csv,
    /// The same bytes as raw, as a NumPy array of depth × width
    Npy,
}

impl Biomes {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let world = session.world()?;
        let cells = session.area(&world)?.coarsen(self.scale.blocks());
        let len = cells.len();
        ensure!(
            len <= MOST_CELLS,
            "the area has {len} cells, past the limit of {MOST_CELLS}\nhint: use a larger --scale or a smaller area"
        );
        if self.format != Format::Csv {
            check_binary(self.output.as_deref())?;
        }
        let size = self.scale.blocks() as i32;
        note!("{} × {} cells at 1:{size}, from ({}, {})", cells.width, cells.depth, cells.x * size, cells.z * size);
        write_to(self.output.as_deref(), |out| {
            match self.format {
                Format::Raw => {}
                Format::Csv => writeln!(out, "x,z,id,biome")?,
                Format::Npy => out.write_all(&npy_header(&[cells.depth, cells.width]))?,
            }
            Ok(stream_biomes(world.biome_source(), self.scale, cells, session.y(), |strip, biomes| {
                match self.format {
                    Format::Csv => write_csv(out, &world, size, strip, biomes),
                    Format::Raw | Format::Npy => out.write_all(Biome::as_bytes(biomes)),
                }
            })?)
        })
    }
}

fn write_csv(out: Output, world: &World, size: i32, strip: Area, biomes: &[Biome]) -> io::Result<()> {
    // A mod chooses its biomes' names, and none may add a column or start a formula.
    let plain = |c: char| if c.is_alphanumeric() { c } else { '_' };
    let names: Vec<String> =
        (0..=255).map(|id| world.biome_table().get(Biome(id)).name.chars().map(plain).collect()).collect();
    for (z, row) in (strip.z..).zip(biomes.chunks(strip.width as usize)) {
        for (x, biome) in (strip.x..).zip(row) {
            writeln!(out, "{},{},{},{}", x * size, z * size, biome.0, names[biome.index()])?;
        }
    }
    Ok(())
}
