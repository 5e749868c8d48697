//! The scripts for Slurm, which need no Slurm to run a task. `cargo xtask cluster` runs them under the real engines.
#![cfg(unix)]

use std::process::Command;

use crate::support::{Run, Sandbox};

const SEARCH: [&str; 6] = ["--game", "java-1.6", "--seeds", "0..900", "--where", "jungle at 0,0"];

fn script(sandbox: &Sandbox, name: &str) -> Command {
    let mut command = Command::new("bash");
    command.arg(format!("{}/../../scripts/cluster/{name}", env!("CARGO_MANIFEST_DIR")));
    command.env("WORLDLOOM", env!("CARGO_BIN_EXE_worldloom")).current_dir(sandbox.path(""));
    command
}

#[test]
fn merging_names_the_shards_that_are_missing() {
    let sandbox = Sandbox::new();
    let task = |id: &str| {
        Run::of(script(&sandbox, "find.slurm").env("SLURM_ARRAY_TASK_ID", id).args(["3", "hits"]).args(SEARCH)).ok()
    };
    let merge = || Run::of(script(&sandbox, "find-merge").arg("hits"));
    task("2");
    assert_eq!(merge().exits(1).says("--array=1,3").stdout(), "");
    task("1");
    task("0");
    assert_eq!(merge().ok().stdout(), Run::of(sandbox.command("find").args(SEARCH)).ok().stdout());
}

#[test]
fn the_tasks_of_a_world_leave_shards_that_merge() {
    let sandbox = Sandbox::new();
    let world = ["--game", "java-1.6", "--seed", "7", "--area", "4080,4000,32,16"];
    for id in ["0", "1"] {
        Run::of(script(&sandbox, "generate.slurm").env("SLURM_ARRAY_TASK_ID", id).args(["2", "shards"]).args(world))
            .ok();
    }
    sandbox.run("generate --merge shards/shard-1 shards/shard-2 -o world").ok().says("from 2 shards");
}
