//! The commands, one to a file.

mod biomes;
mod blocks;
mod climate;
mod compare;
mod completions;
mod convert;
mod find;
mod games;
mod generate;
mod heights;
mod info;
mod locate;
mod map;
mod pack;
mod serve;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;

use crate::session::Session;

#[derive(Subcommand)]
pub(crate) enum Command {
    Generate(generate::Generate),
    Map(map::DrawMap),
    Biomes(biomes::Biomes),
    Blocks(blocks::Blocks),
    Heights(heights::Heights),
    Locate(locate::LocateKinds),
    Info(info::Info),
    Find(find::Find),
    Compare(compare::Compare),
    Verify(verify::Verify),
    Convert(convert::Convert),
    Climate(climate::ExploreClimate),
    Serve(serve::Serve),
    #[command(subcommand)]
    Pack(pack::PackCommand),
    Games(games::Games),
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self, session: &Session) -> Result<ExitCode> {
        // The server only waits, and would hold one of the pool's threads for good.
        if let Self::Serve(command) = self {
            return command.run(session).map(|()| ExitCode::SUCCESS);
        }
        // Inside the pool, so that `--threads N` means N busy threads and not one more.
        rayon::scope(|_| {
            match self {
                Self::Generate(command) => command.run(session),
                Self::Map(command) => command.run(session),
                Self::Biomes(command) => command.run(session),
                Self::Blocks(command) => command.run(session),
                Self::Heights(command) => command.run(session),
                Self::Locate(command) => command.run(session),
                Self::Info(command) => command.run(session),
                Self::Find(command) => return command.run(session),
                Self::Compare(command) => command.run(session),
                Self::Verify(command) => return command.run(session),
                Self::Convert(command) => command.run(session),
                Self::Climate(command) => command.run(session),
                Self::Serve(_) => unreachable!("it ran above"),
                Self::Pack(command) => command.run(session),
                Self::Games(command) => command.run(session),
                Self::Completions(command) => command.run(),
            }
            .map(|()| ExitCode::SUCCESS)
        })
    }
}
