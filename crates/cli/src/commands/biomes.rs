//! `worldloom biomes`.

use std::io;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use rayon::prelude::*;
use worldloom_climate::{Channel, Climate, Field};
use worldloom_layers::LayerView;
use worldloom_model::{Area, Biome, BiomeSource, Height, Scale, UnknownName, same_name};
use worldloom_render::RenderError;
use worldloom_world::{World, stream_biomes};

use crate::output::{Output, check_binary, note, npy_header_of, write_to};
use crate::session::Session;

const MOST_CELLS: usize = 1 << 36;
const READINGS_AT_ONCE: usize = 1 << 16;

/// Print the biome of each cell of an area, z outer and x inner
#[derive(Args)]
#[command(after_help = "Example:\n  worldloom biomes --game java-1.6 --seed 404 --area -8,-8,16,16 --format csv")]
pub(crate) struct Biomes {
    /// Blocks to a cell: 1, 4, 16, 64 or 256
    #[arg(long, default_value = "4", value_name = "N")]
    scale: Scale,
    /// Give one layer of the biome stack, in its own cells; with no name, the last of this --scale, as cubiomes does
    #[arg(long, value_name = "NAME", conflicts_with = "field")]
    layer: Option<Option<String>>,
    /// biome, or from 1.18 a channel: temperature, humidity, continentalness, erosion, depth or weirdness
    #[arg(long, default_value = "biome", value_name = "NAME", value_parser = content)]
    field: FieldChoice,
    /// The form of the output
    #[arg(long, default_value = "raw", ignore_case = true)]
    format: BiomesFormat,
    /// Write a file in place of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum BiomesFormat {
    /// One id byte for each cell; for a channel, a little-endian 32-bit float
    Raw,
    /// A row for each cell: its north-west block, and its id and name or its reading
    Csv,
    /// The same bytes as raw, as a NumPy array of depth × width
    Npy,
}

/// The value of `--field`: a channel, or the biome itself.
#[derive(Clone, Copy)]
struct FieldChoice(Option<Channel>);

fn content(text: &str) -> Result<FieldChoice, UnknownName> {
    let known = ["biome"].into_iter().chain(Channel::ALL.map(Channel::name));
    let channel = (!same_name(text, "biome") && !same_name(text, "id")).then(|| text.parse()).transpose();
    channel.map(FieldChoice).map_err(|_: UnknownName| UnknownName::new("field", text, known))
}

impl Biomes {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let world = session.world()?;
        let field = self.field.0.map(|channel| world.climate_field(channel, session.y())).transpose()?;
        let layer = self.layer.as_ref().map(|name| layer_of(&world, name.as_deref())).transpose()?;
        let (source, size) = match &layer {
            Some(layer) => (layer as &dyn BiomeSource, layer.cell_size(self.scale)),
            None => (world.biome_source(), self.scale.blocks()),
        };
        let cells = session.area(&world)?.coarsen(size);
        let len = cells.len();
        ensure!(
            len <= MOST_CELLS,
            "the area has {len} cells, past the limit of {MOST_CELLS}\nhint: use a larger --scale or a smaller area"
        );
        if self.format != BiomesFormat::Csv {
            check_binary(self.output.as_deref())?;
        }
        let size = size as i32;
        note!("{} × {} cells at 1:{size}, from ({}, {})", cells.width, cells.depth, cells.x * size, cells.z * size);
        if self.field.0 == Some(Channel::Depth) && session.y() == Height::Surface {
            note!("note: depth is 0 all over the map of the surface; give a height with --y");
        }
        write_to(self.output.as_deref(), |out| {
            match self.format {
                BiomesFormat::Raw => {}
                BiomesFormat::Csv => writeln!(out, "x,z,{}", self.field.0.map_or("id,biome", Channel::name))?,
                BiomesFormat::Npy => {
                    let kind = if field.is_some() { "<f4" } else { "|u1" };
                    out.write_all(&npy_header_of(kind, &[cells.depth, cells.width]))?;
                }
            }
            Ok(match &field {
                Some(field) => self.write_readings(out, field, cells, session.y()),
                None => stream_biomes(source, self.scale, cells, session.y(), |strip, biomes| match self.format {
                    BiomesFormat::Csv => write_csv(out, &world, size, strip, biomes),
                    BiomesFormat::Raw | BiomesFormat::Npy => out.write_all(Biome::as_bytes(biomes)),
                }),
            }?)
        })
    }

    fn write_readings(&self, out: Output, field: &Field, cells: Area, y: Height) -> io::Result<()> {
        let (width, size, mut readings) = (cells.width as usize, self.scale.blocks() as i32, Vec::new());
        let cell = |place: usize| (cells.x + (place % width) as i32, cells.z + (place / width) as i32);
        for first in (0..cells.len()).step_by(READINGS_AT_ONCE) {
            let batch = (first..cells.len().min(first + READINGS_AT_ONCE)).into_par_iter().map(cell);
            batch
                .map(|(x, z)| field.at(self.scale, x, z, y) as f32 / Climate::UNIT as f32)
                .collect_into_vec(&mut readings);
            for ((x, z), reading) in (first..).map(cell).zip(&readings) {
                match self.format {
                    BiomesFormat::Csv => writeln!(out, "{},{},{reading:.4}", x * size, z * size)?,
                    BiomesFormat::Raw | BiomesFormat::Npy => out.write_all(&reading.to_le_bytes())?,
                }
            }
        }
        Ok(())
    }
}

fn layer_of<'a>(world: &'a World, name: Option<&'a str>) -> Result<LayerView<'a>, RenderError> {
    Ok(world.layers().ok_or(RenderError::NoLayers)?.view(name)?)
}

fn write_csv(out: Output, world: &World, size: i32, strip: Area, biomes: &[Biome]) -> io::Result<()> {
    // A mod chooses its biomes' names, so clean them: no name may add a CSV column or start a spreadsheet formula.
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
