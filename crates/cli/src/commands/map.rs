//! `worldloom map`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use serde_json::{Value, json};
use worldloom_model::{Area, Biome, Dimension, Game};
use worldloom_render::{Chart, Map, RenderError, Style, saved_area};
use worldloom_save::Save;
use worldloom_survey::locate::{Locate, LocateError, possible_biomes};
use worldloom_world::World;

use crate::output::{drawn, note, print, progress, write_to};
use crate::saves::report_skipped;
use crate::session::{Session, note_estimated_land};

/// The most markers on a map. More would hide it.
const MOST_MARKS: usize = 1_000_000;
const SHOWS_THE_SEED: &str = "The land of the save's seed, not the save's own blocks";

/// Draw a map as a PNG, north up
#[derive(Args)]
#[command(after_help = "Examples:
  worldloom map --seed Glacier --style terrain --radius 100 -o glacier.png
  worldloom map --game java-1.21 --seed Glacier --relief --mark village,spawn --legend --grid --scale-bar -o villages.png
  worldloom map --save my-world --style saved -o home.png")]
pub(crate) struct DrawMap {
    /// The PNG to write, or - for stdout
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// biomes, terrain (the blocks from above, or with --y that slice), height (in greys) or saved (the blocks of --save)
    #[arg(long, default_value = "biomes")]
    style: Style,
    /// Blocks to a pixel [default: a power of two that fits 2,048 pixels]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Map::MAX_SCALE)))]
    scale: Option<u32>,
    /// Mark whatever `locate` finds, such as village,stronghold,spawn
    #[arg(long, value_name = "KINDS", value_delimiter = ',', num_args = 1..)]
    mark: Vec<String>,
    /// Draw one layer of the biome stack; `worldloom info` lists them [default: the last that fits the scale]
    #[arg(long, value_name = "NAME")]
    layer: Option<Option<String>>,
    /// Fade all biomes but these
    #[arg(long, value_name = "BIOMES", value_delimiter = ',', num_args = 1..)]
    highlight: Vec<String>,
    /// Shade a map of biomes by the slope of the ground
    #[arg(long)]
    relief: bool,
    /// List each biome with its share of the map
    #[arg(long)]
    legend: bool,
    /// Draw a line every N blocks [default: a spacing that suits the scale]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1 << 26))]
    grid: Option<Option<u32>>,
    /// Add a scale bar
    #[arg(long)]
    scale_bar: bool,
}

impl DrawMap {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let save = (self.style == Style::Saved).then(|| open_to_draw(session)).transpose()?;
        let world = match &save {
            Some(save) if self.mark.is_empty() => colours_of(session, save)?,
            _ => session.world()?,
        };
        let area = match &save {
            Some(save) if !session.has_area() => default_area(save, world.dimension())?,
            // A map may look beyond a console world's edge.
            _ if world.bounds().is_some() || save.is_some() => session.asked_area(&world),
            _ => session.area(&world)?,
        };
        let map = Map::new(&world, area).style(self.style).y(session.y()).highlight(self.highlighted(&world)?);
        let map = save.iter().fold(map, Map::saved);
        let map = self.scale.map_or(map, |scale| map.scale(scale));
        let map = self.layer.as_ref().map_or(map, |name| name.as_deref().map_or(map.early_layer(), |it| map.layer(it)));
        let map = map.relief(self.relief);
        map.check()?;
        note_what_is_left_out(&map, &world);

        let (area, scale) = (map.area(), map.blocks_per_pixel());
        let (mut chart, marked) = self.marked(Chart::new(map), session, &world, area)?;
        if session.flags.save.is_some() && save.is_none() {
            chart = chart.caption(SHOWS_THE_SEED);
            note!(
                "note: the map shows the land of the save's seed, not the save's own blocks; --style saved draws those"
            );
        }
        if self.legend {
            chart = chart.legend();
        }
        if self.scale_bar {
            chart = chart.scale_bar();
        }
        if let Some(spacing) = self.grid {
            chart = chart.grid(spacing);
        }
        let bar = progress(map.pixels().depth as usize, "rows");
        let mut size = (0, 0);
        write_to(Some(&self.output), |out| drawn(chart.write_png(out, || bar.inc(1))).map(|written| size = written))?;
        drop(bar);
        save.iter().for_each(report_skipped);

        let (path, (width, height)) = (self.output.to_string_lossy(), size);
        note!("wrote {path}: {width} × {height} pixels at 1:{scale}, from ({}, {})", area.x, area.z);
        if !session.flags.json || path == "-" {
            return Ok(());
        }
        let area = json!([area.x, area.z, area.width, area.depth]);
        let mut report = json!({ "path": path, "width": width, "height": height, "scale": scale, "area": area });
        if !self.mark.is_empty() {
            report["marked"] = marked;
        }
        if self.legend && save.is_none() {
            let named = |(biome, share): (Biome, f64)| match &*world.biome_table().get(biome).name {
                "" => (biome.0.to_string(), share * 100.0),
                name => (name.to_owned(), share * 100.0),
            };
            report["biome_percent"] = map.shares()?.into_iter().map(named).collect();
        }
        print(report)
    }

    fn highlighted(&self, world: &World) -> Result<Vec<Biome>> {
        let find = |name: &String| {
            let biome = world.biome_table().find(name)?;
            let (game, dimension) = (world.options().game, world.dimension());
            ensure!(
                self.layer.is_some() || possible_biomes(world).contains(biome),
                "the {dimension} of this {game} world has no {name}\nhint: --legend lists the biomes of a map"
            );
            Ok(biome)
        };
        self.highlight.iter().map(find).collect()
    }

    /// The chart with its marks, and how many there are of each kind.
    fn marked<'a>(
        &self,
        mut chart: Chart<'a>,
        session: &Session,
        world: &World,
        area: Area,
    ) -> Result<(Chart<'a>, Value)> {
        let mut present = Vec::new();
        for kind in &self.mark {
            match Locate::new(world, [kind]) {
                Ok(_) => present.push(kind),
                Err(error @ (LocateError::Lacking { .. } | LocateError::Elsewhere { .. } | LocateError::Jar(_))) => {
                    note!("note: {kind} is not marked: {}", error.to_string().lines().next().unwrap_or_default());
                }
                Err(error) => return Err(error.into()),
            }
        }
        let locate = Locate::new(world, present)?.without_landmarks().area(area);
        let locate = session.flags.y.into_iter().fold(locate, Locate::y);
        let mut kinds: Vec<_> = locate.names().into_iter().map(|name| (name, Vec::new(), true)).collect();
        for (count, place) in locate.nearest().filter(|place| area.contains(place.x, place.z)).enumerate() {
            ensure!(count < MOST_MARKS, "the map would have over {MOST_MARKS} marks\nhint: choose a smaller area");
            if let Some((_, positions, exact)) = kinds.iter_mut().find(|(name, ..)| *name == place.kind) {
                positions.push((place.x, place.z));
                *exact &= place.exact;
            }
        }
        let counts = kinds.iter().map(|(name, positions, _)| (name.clone(), positions.len())).collect();
        for (name, positions, exact) in kinds {
            chart = chart.mark(&name, positions, exact);
        }
        Ok((chart, counts))
    }
}

/// Says where a map of the land shows less than the game would, or an estimate.
fn note_what_is_left_out(map: &Map, world: &World) {
    if map.needs_land() {
        note_estimated_land(world);
    }
    if map.estimates_heights() {
        note!("note: at this scale the ground is an estimate; up to --scale 8 every pixel is a real column");
    }
    let chunks = map.area().chunks();
    if let Some(Err(cause)) =
        (map.is_fine_enough_for_features() && world.land().is_some()).then(|| world.check_jar(chunks))
    {
        note!("note: the map shows bare land, without trees, ores or structures: {cause}");
    }
    let has_templates = map.shows_finished_chunks() && world.structures().templates_in(chunks).next().is_some();
    if let Some(Err(cause)) = has_templates.then(|| world.assets()) {
        note!("note: the map leaves out igloos, mansions and End cities: {cause}");
    }
}

fn open_to_draw(session: &Session) -> Result<Save> {
    let save = session.open(session.flags.save.as_ref().ok_or(RenderError::NoSave)?)?;
    if save.regions(Dimension::Overworld)?.is_empty() && save.regions(session.dimension()?)?.is_empty() {
        // The check names the cause, such as a format whose chunks are unsupported.
        save.check_chunks()?;
    }
    Ok(save)
}

/// A world that gives a save's map its colours. The seed is not needed, so a mod's or a server's save serves as well.
fn colours_of(session: &Session, save: &Save) -> Result<World> {
    let dimension = session.dimension()?;
    if save.recipe().is_some() {
        return session.world();
    }
    let stock = |game| World::builder().game(game).dimension(dimension).build();
    Ok(stock(save.saved_by()).or_else(|_| stock(Game::java(1, 12, 2)))?)
}

fn default_area(save: &Save, dimension: Dimension) -> Result<Area> {
    let none =
        || format!("{} has no chunks in the {dimension}\nhint: choose another --dimension", save.folder().display());
    let shown = saved_area(save, dimension)?.with_context(none)?;
    if shown.left_out > 0 {
        note!(
            "note: {} chunks lie far from the rest and are left out; show them with --area or --center",
            shown.left_out
        );
    }
    Ok(shown.area)
}
