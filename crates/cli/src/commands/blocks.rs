//! `worldloom blocks`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum, value_parser};
use worldloom_model::{BlockField, Stage};
use worldloom_world::Export;

use crate::output::{check_binary, note, npy_header, progress, write_to};
use crate::session::Session;

/// Print the blocks of an area: chunks z outer and x inner, each in y, z, x order
#[derive(Args)]
#[command(
    after_help = "Example:\n  worldloom blocks --game java-1.6 --seed 404 --area 0,0,32,32 --format npy -o blocks.npy"
)]
pub(crate) struct Blocks {
    /// terrain, carved (what the game stores for an unpopulated chunk) or populated
    #[arg(long, default_value = "populated")]
    stage: Stage,
    /// What each byte holds: id (its low 8 bits), data, add (the high 4 bits of a mod's id), sky-light or block-light
    #[arg(long, default_value = "id")]
    field: BlockField,
    /// How many layers, from y 0 up
    #[arg(long, default_value_t = 128, value_name = "N", value_parser = value_parser!(u32).range(1..=256))]
    height: u32,
    /// The form of the output
    #[arg(long, default_value = "raw", ignore_case = true)]
    format: BlocksFormat,
    /// Write a file in place of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum BlocksFormat {
    /// Height × 16 × 16 bytes for each chunk
    Raw,
    /// The same bytes as a NumPy array, indexed by chunk z, chunk x, y, z and x
    Npy,
}

impl Blocks {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let world = session.world()?;
        let area = session.area(&world)?.chunks();
        let stage =
            self.field.stage(self.stage).context("only populated chunks have light\nhint: leave out --stage")?;
        let job = world.chunks(area)?.stage(stage);
        let (len, most) = (area.len(), Export::MAX_CHUNKS);
        ensure!(len <= most, "the area has {len} chunks, past the limit of {most}\nhint: choose a smaller one");
        check_binary(self.output.as_deref())?;

        note!("{} × {} chunks, from chunk ({}, {})", area.width, area.depth, area.x, area.z);
        let bar = progress(len, "chunks");
        write_to(self.output.as_deref(), |out| {
            if self.format == BlocksFormat::Npy {
                out.write_all(&npy_header(&[area.depth, area.width, self.height, 16, 16]))?;
            }
            let job = job.on_progress(|done, _| bar.set_position(done as u64));
            job.for_each(|chunk| Ok(self.field.write(&chunk, self.height as usize, out)?))
        })
    }
}
