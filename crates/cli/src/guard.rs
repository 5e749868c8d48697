//! The one check, before any command runs, that it will not write over an input or a save.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ArgMatches;
use worldloom_save::check_output;

/// The options, of any command, that name a file to write. Every other path on a command line is an input.
const OUTPUTS: [&str; 4] = ["output", "palette", "map", "checkpoint"];

pub(crate) fn check_outputs(matches: &ArgMatches) -> Result<()> {
    let mut outputs = Vec::new();
    let mut inputs = Vec::new();
    for command in std::iter::successors(Some(matches), |command| Some(command.subcommand()?.1)) {
        for id in command.ids().map(clap::Id::as_str) {
            let paths = command.try_get_many::<PathBuf>(id).into_iter().flatten().flatten().map(PathBuf::as_path);
            if OUTPUTS.contains(&id) {
                outputs.extend(paths.filter(|path| *path != Path::new("-")));
            } else {
                inputs.extend(paths);
            }
        }
    }
    Ok(outputs.into_iter().try_for_each(|output| check_output(output, &inputs))?)
}
