//! Times our command line beside the peers, and prints a Markdown table.

mod agreement;
mod deepslate;
mod jobs;
mod measure;

use std::fs::File;
use std::path::Path;

use anyhow::{Result, ensure};

use self::jobs::{JOBS, Job};
use self::measure::{Program, side_by_side};
use crate::peers;

pub(crate) fn run(filter: &str) -> Result<()> {
    let jobs: Vec<_> = JOBS.iter().filter(|job| job.name.contains(filter)).collect();
    let names: Vec<_> = JOBS.iter().map(|job| job.name).collect();
    ensure!(!jobs.is_empty(), "no job's name holds `{filter}`\nhint: the jobs are {}", names.join("; "));
    let finished = std::env::var_os("WORLDLOOM_PROGRAM").map(std::path::absolute).transpose()?;
    let (ours, peer) = (finished.map_or_else(|| peers::build(crate::root(), "worldloom"), Ok)?, peers::program()?);
    println!("| Job | Peer, CPU s | Ours, CPU s | Ratio | Aim | Two threads | Peak MB | Output |");
    println!("|---|--:|--:|--:|--:|--:|--:|---|");
    let mut failed = 0;
    for job in jobs {
        if job.name.ends_with("from the jar") && std::env::var_os("WORLDLOOM_JAR").is_none() {
            eprintln!("{}: skipped, since WORLDLOOM_JAR does not give the whole path of that release's jar", job.name);
            continue;
        }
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
