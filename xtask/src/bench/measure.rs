//! What one command costs.

use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use wait4::Wait4;

use crate::peers;

/// A command is repeated, up to so many times, until this long has passed.
const RUNS: usize = 9;
const PATIENCE: Duration = Duration::from_secs(3);

pub(super) struct Program<'a> {
    pub(super) path: &'a Path,
    pub(super) line: String,
}

/// Times are in seconds. CPU time is user and system time together.
pub(super) struct Cost {
    pub(super) cpu: f64,
    pub(super) wall: f64,
    pub(super) peak_mb: f64,
}

impl Program<'_> {
    /// Runs it once, in an empty folder that is then deleted.
    pub(super) fn run(&self, stdout: Stdio) -> Result<Cost> {
        let (folder, mut messages) = (tempfile::tempdir()?, tempfile::tempfile()?);
        let mut command = Command::new(self.path);
        command.args(peers::words(&self.line)).current_dir(&folder).stdout(stdout).stderr(messages.try_clone()?);
        let start = Instant::now();
        let used = command.spawn().with_context(|| format!("cannot start {}", self.path.display()))?.wait4()?;
        let wall = start.elapsed().as_secs_f64();
        if !used.status.success() {
            let mut text = String::new();
            messages.rewind()?;
            messages.read_to_string(&mut text)?;
            bail!("`{} {}` failed: {}", self.path.display(), self.line, text.trim());
        }
        let cpu = (used.rusage.utime + used.rusage.stime).as_secs_f64();
        Ok(Cost { cpu, wall, peak_mb: used.rusage.maxrss as f64 / 1e6 })
    }

    /// The least times and the most memory of a few runs, with the output thrown away.
    pub(super) fn best(&self) -> Result<Cost> {
        let start = Instant::now();
        let mut best = self.run(Stdio::null())?;
        for _ in (1..RUNS).take_while(|_| start.elapsed() < PATIENCE) {
            let Cost { cpu, wall, peak_mb } = self.run(Stdio::null())?;
            best = Cost { cpu: best.cpu.min(cpu), wall: best.wall.min(wall), peak_mb: best.peak_mb.max(peak_mb) };
        }
        Ok(best)
    }
}
