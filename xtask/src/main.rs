//! The project's chores, run as `cargo xtask`.

mod bench;
mod cluster;
mod conformance;
mod package;
mod peers;
mod site;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Result, ensure};
use clap::Parser;

/// Worldloom's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Times our command line beside cubiomes and mc173.
    Bench {
        /// Part of the name of the jobs to run.
        filter: Option<String>,
    },
    /// Runs a search under Slurm and under GNU parallel, on this machine, and checks its hits.
    Cluster,
    Conformance(conformance::Conformance),
    /// Times large jobs on one thread and on all cores, and traces their serial share.
    Cores {
        /// Part of the name of the jobs to run.
        filter: Option<String>,
    },
    /// Installs what is committed from git and from its `.crate` files, and builds on each biome library alone.
    Package {
        /// The branch or tag to check.
        #[arg(default_value = "HEAD")]
        revision: String,
    },
    /// Rewrites the tests' snapshots. Explain each change before you commit it.
    RegenSnapshots,
    /// Writes the web page as static files, with the generator as WebAssembly.
    Site {
        /// A folder that is new or empty, or holds an earlier site.
        folder: PathBuf,
    },
}

/// With this first word, the rest is a command line of `worldloom`. So checks can run that without a build of their own.
const AS_WORLDLOOM: &str = "worldloom";

fn main() -> Result<ExitCode> {
    if std::env::args_os().nth(1).is_some_and(|word| word == AS_WORLDLOOM) {
        return Ok(worldloom::run_with_args(worldloom_world::World::builder(), std::env::args_os().skip(1)));
    }
    run(Task::parse()).map(|()| ExitCode::SUCCESS)
}

/// The `worldloom` program.
fn worldloom() -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(AS_WORLDLOOM);
    Ok(command)
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Bench { filter } => bench::run(&filter.unwrap_or_default()),
        Task::Cluster => cluster::run(),
        Task::Conformance(conformance) => conformance.run(),
        Task::Cores { filter } => bench::cores::run(&filter.unwrap_or_default()),
        Task::Package { revision } => package::run(&revision),
        Task::Site { folder } => site::write(&folder),
        Task::RegenSnapshots => {
            let status = cargo().args(["test", "--tests"]).env("INSTA_UPDATE", "always").status()?;
            ensure!(status.success(), "the tests failed");
            Ok(())
        }
    }
}

/// The root of the workspace.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

/// Cargo, in the root of the workspace.
fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| env!("CARGO").into()));
    cargo.current_dir(root());
    cargo
}
