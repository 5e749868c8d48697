//! Times our command line beside the peers, and prints a Markdown table.

mod agreement;
pub(crate) mod cores;
mod deepslate;
mod jobs;
mod measure;

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use self::jobs::{JOBS, Job};
use self::measure::{Program, side_by_side};
use crate::peers;

pub(crate) fn run(filter: &str) -> Result<()> {
    let jobs: Vec<_> = JOBS.iter().filter(|job| job.name.contains(filter)).collect();
    let names: Vec<_> = JOBS.iter().map(|job| job.name).collect();
    ensure!(!jobs.is_empty(), "no job's name holds `{filter}`\nhint: the jobs are {}", names.join("; "));
    let (ours, peer) = (our_program()?, peers::program()?);
    println!("| Job | Peer, CPU s | Ours, CPU s | Ratio | Aim | Two threads | Peak MB | Output |");
    println!("|---|--:|--:|--:|--:|--:|--:|---|");
    let mut failed = 0;
    for job in jobs.into_iter().filter(|job| has_jar(job.name)) {
        let peer = match job.peer.strip_prefix("deepslate ") {
            Some(options) => deepslate::program(options),
            None => Ok(Some(Program { path: peer, line: job.peer.to_owned() })),
        };
        let Some(peer) = peer.transpose() else {
            eprintln!("{}: skipped, since {} does not name the jar of java-1.21.11", job.name, deepslate::JAR);
            continue;
        };
        match peer.and_then(|peer| row(job, &ours, &peer)) {
            Ok(row) => println!("| {} | {row} |", job.name),
            Err(error) => {
                failed += 1;
                eprintln!("{}: {error:#}", job.name);
            }
        }
    }
    ensure!(failed == 0, "{failed} jobs failed or disagreed with their peer");
    Ok(())
}

/// The build that `WORLDLOOM_PROGRAM` names, or else the release build.
fn our_program() -> Result<PathBuf> {
    let finished = std::env::var_os("WORLDLOOM_PROGRAM").map(std::path::absolute).transpose()?;
    finished.map_or_else(|| peers::build(crate::root(), "worldloom"), Ok)
}

/// Whether a job has any jar that it needs. Says so if not.
fn has_jar(job: &str) -> bool {
    let lacks = job.ends_with("from the jar") && std::env::var_os("WORLDLOOM_JAR").is_none();
    if lacks {
        eprintln!("{job}: skipped, since WORLDLOOM_JAR does not give the whole path of that release's jar");
    }
    !lacks
}

fn row(job: &Job, ours: &Path, peer: &Program) -> Result<String> {
    let on_threads = |threads: u32| Program { path: ours, line: format!("{} --threads {threads}", job.ours) };
    let ours = [1, 2].map(on_threads);
    let agreement = job.agreement.check(output(&ours[0])?, output(peer)?)?;
    let (theirs, [one, two]) = side_by_side(peer, &ours)?;
    let ratio = theirs.cpu / one.cpu;
    let columns = [
        format!("{:.3}", theirs.cpu),
        format!("{:.3}", one.cpu),
        format!("{ratio:.1}×"),
        format!("{}×{}", job.aim, if ratio < job.aim { ", missed" } else { "" }),
        format!("{:.2}×", one.wall / two.wall),
        format!("{:.0}", one.peak_mb.max(two.peak_mb)),
        agreement,
    ];
    Ok(columns.join(" | "))
}

/// Kept in a file: a child's peak memory counts that of the process which starts it.
fn output(program: &Program) -> Result<File> {
    let mut file = tempfile::tempfile()?;
    program.run(file.try_clone()?.into())?;
    std::io::Seek::rewind(&mut file)?;
    Ok(file)
}
