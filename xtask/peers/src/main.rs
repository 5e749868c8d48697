//! cubiomes and mc173 behind the part of Worldloom's command line that they can answer, with the same output.
//!
//! ```text
//! peers biomes --game G --seed N --area X,Z,W,D [--scale N] [--dimension D] [--y N] [--type large-biomes]
//! peers blocks --seed N --area X,Z,W,D [--stage carved|populated]
//! peers locate KIND --game G --seed N --area X,Z,W,D [--mended]
//! peers info --game G --seed N
//! peers find --game G --seeds A..B --where CLAUSE [--y N]
//! peers find --game G --any --limit N --where '4 swamp_hut within R of X,Z'
//! ```

mod biomes;
mod blocks;
mod cubiomes;
mod find;
mod locate;
mod mend;
mod quads;

use std::io::{BufWriter, Write};

use anyhow::{Result, bail};
use pico_args::Arguments;
use worldloom_model::Area;

fn main() -> Result<()> {
    let mut args = Arguments::from_env();
    let out = &mut BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    match args.subcommand()?.as_deref() {
        Some("biomes") => biomes::run(&mut args, out)?,
        Some("blocks") => blocks::run(&mut args, out)?,
        Some("locate") => locate::run(&mut args, out)?,
        Some("info") => locate::spawn(&mut args, out)?,
        Some("find") if args.contains("--any") => quads::run(&mut args, out)?,
        Some("find") => find::run(&mut args, out)?,
        _ => bail!("name a command: biomes, blocks, locate, info or find"),
    }
    Ok(out.flush()?)
}

fn numbers<const N: usize>(text: &str) -> Result<[i32; N]> {
    let numbers: Vec<i32> = text.split(',').map(str::parse).collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| anyhow::anyhow!("`{text}` is not {N} numbers"))
}

fn area(text: &str) -> Result<Area> {
    let [x, z, width, depth] = numbers(text)?;
    Ok(Area::new(x, z, width.try_into()?, depth.try_into()?))
}
