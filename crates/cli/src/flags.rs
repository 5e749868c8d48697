//! The options that every command accepts.

use std::path::PathBuf;
use std::str::FromStr;

use clap::{Args, value_parser};
use worldloom_model::{
    Area, Biome, BiomeScale, Dimension, Game, Height, Platform, WorldOptions, WorldSize, WorldType, same_name,
};

/// The largest coordinate allowed. No world reaches further, and arithmetic on blocks is safe up to here.
const REACH: i64 = 32_000_000;

/// The options that choose a world and an area.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "World", about = None, long_about = None)]
pub(crate) struct Flags {
    /// console (default), console-tu54, beta-1.7.3, java-1.6, java-1.21.4, bedrock-26.50, …; `worldloom games` lists them, the consoles by year
    #[arg(long, global = true)]
    pub(crate) game: Option<Game>,
    /// A number or any text, as typed in the game
    #[arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true, value_parser = seed_text)]
    pub(crate) seed: Option<String>,
    /// Take the seed and the options from a save: its folder, its level.dat, a zip or .mcworld, or a console's file
    #[arg(long, global = true, value_name = "PATH")]
    pub(crate) save: Option<PathBuf>,
    /// overworld (default), nether or end; for generate and verify also a list, or all
    #[arg(long, global = true, value_name = "D")]
    pub(crate) dimension: Option<Dimensions>,
    /// default, large-biomes, amplified, customized, single-biome, flat or heightmap
    #[arg(long = "type", global = true, value_name = "T")]
    pub(crate) world_type: Option<WorldType>,
    /// The biome of a single-biome world [default: plains]
    #[arg(long, global = true, value_name = "NAME")]
    pub(crate) biome: Option<Biome>,
    /// Turn off the game's "Generate structures" switch
    #[arg(long, global = true)]
    pub(crate) no_structures: bool,
    /// Put a chest of starting items near the spawn
    #[arg(long, global = true)]
    pub(crate) bonus_chest: bool,
    /// Make the spawn area as a dedicated server does; from Java 1.3 the client's is the same
    #[arg(long, global = true)]
    pub(crate) server: bool,
    /// The spawn point, in place of the game's search
    #[arg(long, global = true, value_name = "X,Z", allow_hyphen_values = true, value_parser = coordinates::<2>)]
    pub(crate) spawn: Option<[i32; 2]>,
    /// A superflat preset, such as '2;7,2x3,2;1;village', or a customized world's, such as '{"seaLevel":40}'
    #[arg(long, global = true, value_name = "TEXT")]
    pub(crate) preset: Option<String>,
    /// A TOML file that adds ores, trees, biomes and more; repeat it for several. See `worldloom pack`
    #[arg(long = "pack", global = true, value_name = "FILE")]
    pub(crate) packs: Vec<PathBuf>,
    /// The game's jar, where a job needs one [default: WORLDLOOM_JAR, else the launcher's]
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) jar: Option<PathBuf>,
    /// One of the game's data packs, a zip or a folder, from java-1.18.2; repeat it for several, lowest first
    #[arg(long = "data-pack", global = true, value_name = "PATH")]
    pub(crate) data_packs: Vec<PathBuf>,
    /// The height at which biomes are read: a y, surface (the default) or ground, which is slower
    #[arg(long, global = true, value_name = "N|surface|ground", allow_hyphen_values = true, value_parser = height)]
    pub(crate) y: Option<Height>,

    /// classic (default), small, medium or large
    #[arg(long, global = true, help_heading = "Console")]
    pub(crate) size: Option<WorldSize>,
    /// wiiu (default), vita, ps3, ps4, switch, xbox360 or xboxone; it moves caves and ores, and from TU31 the hills
    #[arg(long, global = true, help_heading = "Console")]
    pub(crate) platform: Option<Platform>,
    /// small (default), medium or large, in late versions
    #[arg(long, global = true, value_name = "SIZE", help_heading = "Console")]
    pub(crate) biome_scale: Option<BiomeScale>,
    /// Add N chunks of ocean around the world, so that Java grows no land against its edge [default: 16 in a new save, else 0]
    #[arg(long, global = true, value_name = "N", help_heading = "Console")]
    pub(crate) ocean_margin: Option<u32>,
    /// Make terrain without a ground level
    #[arg(long, global = true, help_heading = "Console")]
    pub(crate) floating_islands: bool,

    /// The ground's height: a PNG, from black at 0 to white at 128, or a square of raw heights
    #[arg(long, global = true, value_name = "FILE", help_heading = "Pictures")]
    pub(crate) heightmap: Option<PathBuf>,
    /// The water's height, in the same form [default: 63 everywhere]
    #[arg(long, global = true, value_name = "FILE", help_heading = "Pictures")]
    pub(crate) waterheight: Option<PathBuf>,
    /// Biomes: a PNG in the map's colours, or a square of raw ids
    #[arg(long, global = true, value_name = "FILE", help_heading = "Pictures")]
    pub(crate) biome_override: Option<PathBuf>,
    /// Blocks to a pixel of these files [default: they fill a console world; else 1]
    #[arg(long, global = true, value_name = "N", help_heading = "Pictures", value_parser = value_parser!(u32).range(1..=8192))]
    pub(crate) picture_scale: Option<u32>,

    /// In blocks: the north-west corner, the width and the depth
    #[arg(long, global = true, value_name = "X,Z,W,D", help_heading = "Area", allow_hyphen_values = true)]
    #[arg(value_parser = area, conflicts_with_all = ["radius", "center"])]
    pub(crate) area: Option<Area>,
    /// A square of half-width R blocks [default: the whole of a finite world, else 1000]
    #[arg(long, global = true, value_name = "R", help_heading = "Area", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(1..=REACH))]
    pub(crate) radius: Option<u32>,
    /// The square's centre [default: the spawn]
    #[arg(
        long,
        global = true,
        alias = "centre",
        value_name = "X,Z",
        help_heading = "Area",
        allow_hyphen_values = true
    )]
    #[arg(value_parser = coordinates::<2>)]
    pub(crate) center: Option<[i32; 2]>,

    /// How many threads work [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "Running", value_parser = value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
    /// Pass over a save's damaged chunks and region files, and go on with the rest
    #[arg(long, global = true, help_heading = "Running")]
    pub(crate) skip_damaged: bool,
    /// Print JSON, in which seeds are strings
    #[arg(long, global = true, help_heading = "Running")]
    pub(crate) json: bool,
}

impl Flags {
    /// Applies the flags that were given to `options`, except the seed.
    pub(crate) fn apply(&self, options: &mut WorldOptions) {
        let has_heights = self.heightmap.is_some().then_some(WorldType::Heightmap);
        let of_preset =
            |text: &str| if text.trim_start().starts_with('{') { WorldType::Customized } else { WorldType::Flat };
        let implied = has_heights.or(self.preset.as_deref().map(of_preset));
        let implied = implied.or(self.biome.map(|_| WorldType::SingleBiome));
        options.game = self.game.unwrap_or(options.game);
        options.world_type = self.world_type.or(implied).unwrap_or(options.world_type);
        options.biome = self.biome.unwrap_or(options.biome);
        options.structures &= !self.no_structures;
        options.bonus_chest |= self.bonus_chest;
        options.spawn = self.spawn.map(|[x, z]| (x, z)).or(options.spawn);
        options.preset = self.preset.clone().or(options.preset.take());
        options.size = self.size.unwrap_or(options.size);
        options.platform = self.platform.unwrap_or(options.platform);
        options.biome_scale = self.biome_scale.unwrap_or(options.biome_scale);
        options.floating_islands |= self.floating_islands;
        options.ocean_margin = self.ocean_margin.unwrap_or(options.ocean_margin);
        options.made_by_server |= self.server;
    }
}

/// The value of `--dimension`.
#[derive(Clone, Debug)]
pub(crate) enum Dimensions {
    /// Every dimension that the game has.
    All,
    /// These dimensions, in the game's order.
    Listed(Vec<Dimension>),
}

impl FromStr for Dimensions {
    type Err = worldloom_model::UnknownName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if same_name(text, "all") {
            return Ok(Self::All);
        }
        let mut listed = text.split(',').map(str::parse).collect::<Result<Vec<_>, _>>()?;
        listed.sort();
        listed.dedup();
        Ok(Self::Listed(listed))
    }
}

/// Seeds may start with a hyphen, but `--seed --json` has surely lost its value.
fn seed_text(text: &str) -> Result<String, &'static str> {
    let is_flag =
        text == "-o" || text.strip_prefix("--").is_some_and(|name| name.starts_with(|c: char| c.is_ascii_lowercase()));
    if is_flag { Err("that looks like an option\nhint: put the seed after --seed") } else { Ok(text.to_owned()) }
}

fn numbers<const N: usize>(text: &str) -> Result<[i64; N], String> {
    let parsed: Option<Vec<i64>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    let example = ["-120", "64", "300", "200"][..N].join(",");
    parsed.and_then(|all| all.try_into().ok()).ok_or(format!("expected {N} whole numbers with commas, as in {example}"))
}

fn within_reach(at: i64) -> Result<i32, String> {
    let refusal = || format!("{at} is past the border of every world\nhint: stay within ±{REACH}");
    (-REACH..=REACH).contains(&at).then_some(at as i32).ok_or_else(refusal)
}

/// Block coordinates with commas between them.
pub(crate) fn coordinates<const N: usize>(text: &str) -> Result<[i32; N], String> {
    let numbers = numbers::<N>(text)?;
    numbers.iter().try_for_each(|at| within_reach(*at).map(drop))?;
    Ok(numbers.map(|at| at as i32))
}

fn area(text: &str) -> Result<Area, String> {
    let [x, z, width, depth] = numbers(text)?;
    if width < 1 || depth < 1 {
        return Err("the width and the depth must be at least 1\nhint: they are sizes, not a second corner".to_owned());
    }
    let (end_x, end_z) = (within_reach(x.saturating_add(width))?, within_reach(z.saturating_add(depth))?);
    Ok(Area::between(within_reach(x)?, within_reach(z)?, end_x, end_z))
}

fn height(text: &str) -> Result<Height, &'static str> {
    let number = text.trim().parse().ok().filter(|y| (-2048..=2048).contains(y)).map(Height::At);
    number
        .or(same_name(text, "surface").then_some(Height::Surface))
        .or(same_name(text, "ground").then_some(Height::Ground))
        .ok_or("expected a height from -2048 to 2048, surface or ground")
}
