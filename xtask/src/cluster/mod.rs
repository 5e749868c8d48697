//! Runs the scripts of `scripts/cluster` for real, and compares their hits with those of a single process.

mod slurm;

use std::fs::{self, File};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use self::slurm::Slurm;

/// Each shard takes a few seconds, which leaves time to requeue one.
const SEARCH: &str = "--game java-1.16 --seeds -750000..750000 --where 'jungle|bamboo_jungle within 200'";
const SHARDS: &str = "3";

pub(crate) fn run() -> Result<()> {
    let program = crate::peers::build(crate::root(), "worldloom")?;
    let (scripts, search) = (crate::root().join("scripts/cluster"), || crate::peers::words(SEARCH));
    let expected = output(Command::new(&program).arg("find").args(search()))?;
    let judge = |engine: &str, hits: String| {
        let (found, wanted) = (hits.lines().count(), expected.lines().count());
        ensure!(wanted > 0 && hits == expected, "{engine} gave {found} hits that are not the {wanted} of one process");
        println!("{engine}: the same {found} hits as one process");
        Ok(())
    };

    let parallel = |arguments: &[&str]| {
        let mut command = Command::new("bash");
        command.arg(scripts.join("find-parallel")).arg(SHARDS).args(arguments);
        command.env("WORLDLOOM", &program).env_remove("PARALLEL");
        command
    };
    judge("GNU parallel", output(&mut parallel(&Vec::from_iter(search())))?)?;

    // The hits again, from stdin to a file, up to a limit that the second shard reaches.
    let folder = tempfile::tempdir()?;
    let [list, hits] = ["list", "hits"].map(|name| folder.path().join(name));
    fs::write(&list, &expected)?;
    let limit = expected.lines().count() / 2;
    let from_stdin = SEARCH.replace("-750000..750000", &format!("- --limit {limit}"));
    output(parallel(&Vec::from_iter(crate::peers::words(&from_stdin))).arg("-o").arg(&hits).stdin(File::open(list)?))?;
    let is_whole = fs::read_to_string(hits)?.lines().eq(expected.lines().take(limit));
    ensure!(is_whole, "GNU parallel did not give the first {limit} hits with --seeds -, --limit and -o");

    let slurm = Slurm::start()?;
    let mut sbatch = slurm.command("sbatch");
    sbatch.args(["--parsable", "--output=task-%a.log", &format!("--array=1-{SHARDS}")]).env("WORLDLOOM", &program);
    let job = output(sbatch.arg(scripts.join("find.slurm")).args([SHARDS, "hits"]).args(search()))?;
    let read = |name: &str| fs::read_to_string(slurm.folder().join(name)).unwrap_or_default();
    slurm.wait_for("the first hits of task 2", || !read("hits/shard-0000002.partial").is_empty())?;
    output(slurm.command("scontrol").args(["requeue", &format!("{}_2", job.trim())]))?;
    let is_idle = || output(slurm.command("squeue").arg("--noheader")).is_ok_and(|jobs| jobs.is_empty());
    slurm.wait_for("the end of the job", is_idle)?;
    let log = read("task-2.log");
    let resumption = log.lines().find(|line| line.starts_with("resuming"));
    println!("Slurm, task 2: {}", resumption.with_context(|| format!("task 2 did not resume:\n{log}"))?);
    judge("Slurm", output(slurm.command("bash").arg(scripts.join("find-merge")).arg("hits"))?)
}

/// What a command prints, if it succeeds.
fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output =
        command.output().with_context(|| format!("cannot start {name}\nhint: `.ci/full cluster` installs it"))?;
    ensure!(output.status.success(), "{name} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
