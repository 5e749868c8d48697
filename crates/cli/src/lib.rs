#![doc = include_str!("../README.md")]

mod area;
mod commands;
mod flags;
mod guard;
mod output;
mod pictures;
mod saves;
mod session;
mod source_save;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use worldloom_world::WorldBuilder;
pub use worldloom_world::prelude;

use crate::commands::Command;
use crate::flags::Flags;
use crate::output::note;
use crate::session::Session;

/// Minecraft worlds from a seed: saves, maps, biomes and blocks.
#[derive(Parser)]
#[command(name = "worldloom", version, after_help = "Example:\n  worldloom generate --seed Glacier -o my-world")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    flags: Flags,
}

/// Runs the command line of this process on the worlds of `builder`, with its mods.
///
/// The builder's game and options are the defaults, and flags change them. The result is 0 when done, 1 when `verify`
/// finds another seed's world, and 2 for bad input or failure.
pub fn run_with(builder: WorldBuilder) -> ExitCode {
    run_with_args(builder, std::env::args_os())
}

/// Like [`run_with`], for a command line of the caller's, whose first word is the program's name. A line that cannot be
/// parsed, or that asks for help, ends the process.
pub fn run_with_args(builder: WorldBuilder, args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let matches = Cli::command().get_matches_from(args);
    let Cli { command, flags } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    // A mod that has started a pool of its own keeps it.
    let _ = rayon::ThreadPoolBuilder::new().num_threads(flags.threads.unwrap_or(0).into()).build_global();
    match guard::check_outputs(&matches).and_then(|()| command.run(&Session::new(flags, builder))) {
        Ok(status) => status,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            note!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
