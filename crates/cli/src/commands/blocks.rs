//! `worldloom blocks`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum, value_parser};
use worldloom_model::{BlockField, Stage};
use worldloom_world::{Export, World};

use crate::output::{check_binary, note, npy_header_of, progress, write_to};
use crate::session::{Session, note_estimated_land, note_missing_templates};

/// Print the blocks of an area: chunks z outer and x inner, each in y, z, x order
#[derive(Args)]
#[command(after_help = "Examples:
  worldloom blocks --game java-1.6 --seed 404 --area 0,0,32,32 --format npy -o blocks.npy
  worldloom blocks --game java-26.2 --seed 404 --area 0,0,32,32 --stage carved --palette names.json -o blocks.raw")]
pub(crate) struct Blocks {
    /// noise (from 1.18), terrain, carved (what the game stores for an unpopulated chunk), populated or lit
    #[arg(long, default_value = "populated")]
    stage: Stage,
    /// What each byte holds: id (its low 8 bits), data, add (the high 4 bits of a mod's id), sky-light or block-light
    #[arg(long, default_value = "id")]
    field: BlockField,
    /// How many layers, from the world's lowest up [default: 128 before 1.7, and else all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=4064))]
    height: Option<u32>,
    /// From 1.18: write the names of the block states, by index, as a JSON array
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
    /// The form of the output
    #[arg(long, default_value = "raw", ignore_case = true)]
    format: BlocksFormat,
    /// Write a file in place of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum BlocksFormat {
    /// Height × 16 × 16 bytes for each chunk; from 1.18, as many little-endian 16-bit indexes into the palette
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
        let mut job = world.chunks(area)?.stage(stage);
        let has_structures = world.land().is_some() && world.options().structures;
        let is_bent = has_structures && world.has_finished_chunks() && world.check_jar(area).is_ok();
        if is_bent {
            job = job.with_beards();
        }
        job.check()?;
        let layers = world.block_layers(self.field, self.height)?;
        self.check_palette(&world)?;
        let (len, most) = (area.len(), Export::MAX_CHUNKS);
        ensure!(len <= most, "the area has {len} chunks, past the limit of {most}\nhint: choose a smaller one");
        check_binary(self.output.as_deref())?;

        note!("{} × {} chunks, from chunk ({}, {})", area.width, area.depth, area.x, area.z);
        let has_states = world.land().is_some() && self.field == BlockField::Id;
        if let Some(range) = world.land().and(world.height_range()) {
            let what = if has_states { "16-bit block states" } else { "light" };
            let lack = if has_structures && !is_bent { ", not bent around structures" } else { "" };
            note!("{layers} layers of {what} from y {}{lack}", range.min_y);
        }
        if stage > Stage::Carved {
            note_missing_templates(&world);
        }
        note_estimated_land(&world);
        let bar = progress(len, "chunks");
        write_to(self.output.as_deref(), |out| {
            // First, so that a path that cannot be written fails the command before its work.
            if let Some((path, states)) = self.palette.as_deref().zip(world.state_table(stage)) {
                write_to(Some(path), |out| Ok(writeln!(out, "{:#}", serde_json::json!(states.names()))?))?;
            }
            if self.format == BlocksFormat::Npy {
                let kind = if has_states { "<u2" } else { "|u1" };
                out.write_all(&npy_header_of(kind, &[area.depth, area.width, layers, 16, 16]))?;
            }
            let job = job.on_progress(|done, _| bar.set_position(done as u64));
            job.for_each(|chunk| match chunk.states().filter(|_| has_states) {
                Some(states) => Ok(states.write(layers as usize, out)?),
                None => Ok(self.field.write(&chunk, layers as usize, out)?),
            })
        })
    }

    fn check_palette(&self, world: &World) -> Result<()> {
        let Some(palette) = &self.palette else { return Ok(()) };
        let game = world.options().game;
        ensure!(world.land().is_some(), "{game} has numbered blocks, and no palette\nhint: leave out --palette");
        let [palette, blocks] = [palette, &self.output.clone().unwrap_or("-".into())].map(std::path::absolute);
        ensure!(palette? != blocks?, "the palette and the blocks would go to one place\nhint: name two files");
        Ok(())
    }
}
