//! The program in `xtask/peers`, which puts cubiomes and mc173 behind our command line.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, ensure};

/// The program's path. It is built on first use, unless `WORLDLOOM_PEERS` names a finished build.
pub(crate) fn program() -> Result<&'static Path> {
    static PROGRAM: OnceLock<Result<PathBuf>> = OnceLock::new();
    let built = PROGRAM.get_or_init(|| match std::env::var_os("WORLDLOOM_PEERS") {
        Some(path) => Ok(std::path::absolute(path)?),
        None => build(&crate::root().join("xtask/peers"), "peers"),
    });
    built
        .as_deref()
        .map_err(|error| anyhow!("{error}\nhint: the peers need a C compiler and libclang (Debian: libclang-dev)"))
}

/// Builds the binary of a package in the release profile, and returns its path.
pub(crate) fn build(workspace: &Path, package: &str) -> Result<PathBuf> {
    let mut cargo = crate::cargo();
    cargo.current_dir(workspace).args([
        "build",
        "--release",
        "--message-format=json-render-diagnostics",
        "-p",
        package,
    ]);
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot start cargo")?;
    ensure!(output.status.success(), "cannot build {package}");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let binaries = messages.flatten().filter_map(|message| message["executable"].as_str().map(PathBuf::from));
    binaries.last().with_context(|| format!("{package} has no binary"))
}

/// The words of a command line. Single quotes keep several together.
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> {
    let parts = line.split('\'').zip([false, true].into_iter().cycle());
    parts.flat_map(|(part, quoted)| part.split(move |c| c == ' ' && !quoted)).filter(|word| !word.is_empty())
}

/// What the peers print for a command line.
pub(crate) fn output(line: &str) -> Result<Vec<u8>> {
    let output = Command::new(program()?).args(words(line)).output().context("cannot start the peers")?;
    ensure!(output.status.success(), "`peers {line}` failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}
