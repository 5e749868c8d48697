//! How well large jobs use the machine's cores, and how much of each runs on one thread alone. It runs on Linux.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::peers;

/// How often the trace looks at the threads.
const INTERVAL: Duration = Duration::from_millis(2);

/// Each job's name, its command line, and one that must run before it in the same folder.
#[rustfmt::skip]
const JOBS: [(&str, &str, Option<&str>); 6] = [
    ("generate, java-1.6, 256² chunks", "generate -o world --game java-1.6 --seed 42 --radius 2048", None),
    ("generate, java-26.2, 192² chunks, from the jar", "generate -o world --game java-26.2 --seed 42 --radius 1536", None),
    ("map, java-1.21, 16,384² pixels at 1:4", "map -o map.png --game java-1.21 --seed 42 --radius 32768 --scale 4", None),
    ("map, java-1.16, 16,384² pixels at 1:4", "map -o map.png --game java-1.16 --seed 42 --radius 32768 --scale 4", None),
    ("verify, java-1.6, 256² chunks", "verify saved", Some("generate -o saved --game java-1.6 --seed 42 --radius 2048")),
    ("find, java-1.16, two swamp huts", "find --game java-1.16 --seeds 0..8000000 --where '2 swamp_hut within 300'", None),
];

/// What a run took, in seconds.
struct Trace {
    wall: f64,
    /// The time in which at most one thread could run.
    serial: f64,
}

pub(crate) fn run(filter: &str) -> Result<()> {
    let (program, cores) = (super::our_program()?, std::thread::available_parallelism()?.get());
    println!("| Job | One thread, s | {cores} threads | Serial share |\n|---|--:|--:|--:|");
    for (name, line, before) in JOBS.into_iter().filter(|(name, ..)| name.contains(filter) && super::has_jar(name)) {
        let folder = tempfile::tempdir()?;
        before.map(|line| trace(&program, folder.path(), line, cores)).transpose()?;
        let [one, all] = [1, cores].map(|threads| {
            _ = fs::remove_dir_all(folder.path().join("world"));
            trace(&program, folder.path(), line, threads)
        });
        let (one, all) = (one?, all?);
        println!("| {name} | {:.1} | {:.2}× | {:.1}% |", one.wall, one.wall / all.wall, 100.0 * all.serial / one.wall);
    }
    Ok(())
}

fn trace(program: &Path, folder: &Path, line: &str, threads: usize) -> Result<Trace> {
    let mut command = Command::new(program);
    command.args(peers::words(&format!("{line} --threads {threads}"))).current_dir(folder);
    let (start, mut child) = (Instant::now(), command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
    let (mut looks, mut alone) = (0, 0);
    while child.try_wait()?.is_none() {
        looks += 1;
        alone += u32::from(runnable_threads(child.id()) <= 1);
        std::thread::sleep(INTERVAL);
    }
    ensure!(child.wait()?.success(), "`{line}` failed");
    let wall = start.elapsed().as_secs_f64();
    Ok(Trace { wall, serial: wall * f64::from(alone) / f64::from(looks) })
}

/// The threads of a process that are running or waiting for a core.
fn runnable_threads(process: u32) -> usize {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let states = threads.filter_map(|thread| fs::read_to_string(thread.path().join("stat")).ok());
    states.filter(|line| line.contains(") R ")).count()
}
