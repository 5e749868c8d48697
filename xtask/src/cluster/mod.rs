//! Runs the scripts of `scripts/cluster` for real, and compares their hits with those of a single process.

mod slurm;

use std::fs;
use std::path::Path;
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

    let mut parallel = Command::new("bash");
    parallel.arg(scripts.join("find-parallel")).arg(SHARDS).args(search()).env("WORLDLOOM", &program);
    judge("GNU parallel", output(parallel.env_remove("PARALLEL"))?)?;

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
    judge("Slurm", finished_shards(&slurm.folder().join("hits"))?)
}

fn finished_shards(folder: &Path) -> Result<String> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    Ok(paths.iter().map(fs::read_to_string).collect::<Result<_, _>>()?)
}

/// What a command prints, if it succeeds.
fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output =
        command.output().with_context(|| format!("cannot start {name}\nhint: `.ci/full cluster` installs it"))?;
    ensure!(output.status.success(), "{name} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
