//! npm's `deepslate` as a peer, through the script in `xtask/peers/deepslate`.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::measure::Program;

/// The variable that names the jar from which deepslate reads the game's settings.
pub(super) const JAR: &str = "WORLDLOOM_DEEPSLATE_JAR";

/// The script with these options, once its packages are installed. `None` if no jar is named.
pub(super) fn program(options: &str) -> Result<Option<Program<'static>>> {
    let Some(jar) = std::env::var_os(JAR) else { return Ok(None) };
    let folder = crate::root().join("xtask/peers/deepslate");
    if !folder.join("node_modules").exists() {
        let installed = Command::new("npm").args(["install", "--silent"]).current_dir(&folder).status();
        ensure!(installed.context("cannot start npm")?.success(), "npm cannot install deepslate");
    }
    let script = folder.join("chunks.mjs");
    let line = format!("'{}' --jar '{}' {options}", script.display(), std::path::absolute(jar)?.display());
    Ok(Some(Program { path: Path::new("node"), line }))
}
