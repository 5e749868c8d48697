//! `worldloom completions`.

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::output::write_to;

/// Print a script with which a shell completes commands and options
#[derive(Args)]
#[command(after_help = "Example:\n  worldloom completions bash")]
pub(crate) struct Completions {
    /// The shell that will read it
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Result<()> {
        // Buffer the script: on stdout, a closed pipe would make `clap_complete::generate` panic.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "worldloom", &mut script);
        write_to(None, |out| Ok(out.write_all(&script)?))
    }
}
