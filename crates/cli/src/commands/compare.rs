//! `worldloom compare`.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;
use worldloom_model::Area;
use worldloom_render::{Image, Map, Rgb};
use worldloom_survey::compare::Comparison;
use worldloom_world::World;

use crate::output::{note, print, write_to};
use crate::session::Session;

/// The most pixels on a side of each map, and the strip between the two.
const MAP_SIDE: u32 = 1024;
const GAP: [Rgb; 8] = [[255; 3]; 8];

/// Compare two seeds, or one seed in two games, over one area
#[derive(Args)]
#[command(after_help = "Example:\n  worldloom compare 404@java-1.6 404@java-1.7 --radius 500 -o both.png")]
pub(crate) struct Compare {
    /// A seed, in the game of --game unless another follows it; the area is about its spawn
    #[arg(value_name = "SEED[@GAME]", allow_hyphen_values = true)]
    first: String,
    /// The other
    #[arg(value_name = "SEED[@GAME]", allow_hyphen_values = true)]
    second: String,
    /// Also draw the two maps side by side
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,
}

impl Compare {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let worlds = [&world(session, &self.first)?, &world(session, &self.second)?];
        // The area must fit both, so the smaller world chooses it.
        let area = session.area(worlds[usize::from(worlds[1].border().width < worlds[0].border().width)])?;
        let comparison = Comparison::new(worlds, area, session.y())?;
        if let Some(path) = &self.output {
            let [left, right] = worlds.map(|world| Map::new(world, area).y(session.y()).fit(MAP_SIDE));
            let picture = side_by_side(&left.image()?, &right.image()?);
            write_to(Some(path), |out| Ok(picture.write_png(out)?))?;
            note!("wrote {}: the first world on the left, at 1:{}", path.display(), left.blocks_per_pixel());
            if path.as_os_str() == "-" {
                return Ok(());
            }
        }
        if !session.flags.json {
            return print(table(worlds, area, &comparison)?);
        }
        let name = |world: &World| json!({ "seed": world.options().seed.to_string(), "game": world.options().game.to_string() });
        let mut report = json!({ "worlds": worlds.map(name), "area": [area.x, area.z, area.width, area.depth] });
        for (key, value) in json!(comparison).as_object().into_iter().flatten() {
            report[key] = value.clone();
        }
        print(report)
    }
}

fn world(session: &Session, text: &str) -> Result<World> {
    let mut flags = session.flags.clone();
    let (seed, game) = text.rsplit_once('@').map_or((text, None), |(seed, game)| (seed, Some(game)));
    ensure!(!seed.is_empty(), "`{text}` has no seed\nhint: write it as 404 or 404@java-1.16");
    ensure!(!seed.starts_with("--"), "`{text}` is no option of this command\nhint: see `worldloom compare --help`");
    let game =
        game.map(str::parse).transpose().with_context(|| format!("in `{text}`, what follows the @ must be a game"))?;
    (flags.seed, flags.game) = (Some(seed.to_owned()), game.or(flags.game));
    Session::new(flags, session.base.clone()).world()
}

fn side_by_side(left: &Image, right: &Image) -> Image {
    let rows = left.pixels.chunks(left.width as usize).zip(right.pixels.chunks(right.width as usize));
    let pixels = rows.flat_map(|(left, right)| [left, &GAP, right].concat()).collect();
    Image { width: left.width + GAP.len() as u32 + right.width, height: left.height, pixels }
}

fn table(worlds: [&World; 2], area: Area, comparison: &Comparison) -> Result<String> {
    let heads = worlds.map(|world| format!("{}@{}", world.options().seed, world.options().game));
    let names = comparison.biomes.iter().map(|it| it.biome.len()).max().unwrap_or(0).max(16);
    let row = |name: &str, [first, second]: [String; 2]| {
        format!("\n{name:names$}  {first:>0$}  {second:>1$}", heads[0].len(), heads[1].len())
    };
    let Area { x, z, width, depth } = area;
    let mut text = String::new();
    write!(
        text,
        "{:.2}% of the cells agree, in {width} × {depth} blocks from ({x}, {z})",
        100.0 * comparison.agreement
    )?;
    write!(text, "\n{}", row("biome", heads.clone()))?;
    for it in &comparison.biomes {
        text += &row(
            &it.biome,
            it.shares.map(|share| if share > 0.0 { format!("{:.2}%", 100.0 * share) } else { "-".to_owned() }),
        );
    }
    if !comparison.structures.is_empty() {
        write!(text, "\n{}  in the same chunk", row("structure", heads.clone()))?;
    }
    for it in &comparison.structures {
        let counts = it.counts.map(|count| count.map_or("-".to_owned(), |count| count.to_string()));
        write!(text, "{}  {:>17}{}", row(&it.kind, counts), it.shared, if it.exact { "" } else { "  (estimate)" })?;
    }
    Ok(text)
}
