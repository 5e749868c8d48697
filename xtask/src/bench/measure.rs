//! What one command costs.

use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use wait4::Wait4;

use crate::peers;

/// The programs take turns for at least so many rounds, and at least this long.
const ROUNDS: u32 = 3;
const PATIENCE: Duration = Duration::from_secs(8);
/// In a round, ours are repeated for as long as the peer took, but no longer than this.
const LONGEST_TURN: Duration = Duration::from_secs(3);

pub(super) struct Program<'a> {
    pub(super) path: &'a Path,
    pub(super) line: String,
}

/// Times are in seconds. CPU time is user and system time together.
#[derive(Clone, Copy)]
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
}

/// The mean times and the most memory of a peer and of our programs, with the output thrown away.
///
/// A shared machine's speed drifts, so they take turns. The best times would favour whichever runs more often.
pub(super) fn side_by_side<const N: usize>(peer: &Program, ours: &[Program; N]) -> Result<(Cost, [Cost; N])> {
    let (start, mut theirs, mut own) = (Instant::now(), Vec::new(), [const { Vec::new() }; N]);
    for _ in (0..).take_while(|&round| round < ROUNDS || start.elapsed() < PATIENCE) {
        let cost = peer.run(Stdio::null())?;
        theirs.push(cost);
        let end = Instant::now() + Duration::from_secs_f64(cost.wall).min(LONGEST_TURN);
        while Instant::now() < end {
            for (program, costs) in ours.iter().zip(&mut own) {
                costs.push(program.run(Stdio::null())?);
            }
        }
    }
    Ok((summary(&theirs), own.map(|costs| summary(&costs))))
}

fn summary(costs: &[Cost]) -> Cost {
    let mean = |of: fn(&Cost) -> f64| costs.iter().map(of).sum::<f64>() / costs.len() as f64;
    let peak_mb = costs.iter().map(|cost| cost.peak_mb).fold(0.0, f64::max);
    Cost { cpu: mean(|cost| cost.cpu), wall: mean(|cost| cost.wall), peak_mb }
}
