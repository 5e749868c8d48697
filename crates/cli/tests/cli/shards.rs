//! `generate --shard` and `--merge` in a game whose structures are kept in files of their own.

use worldloom_save::Save;

use crate::support::Sandbox;

const WORLD: &str = "generate --game java-1.6 --seed 7 --area 4000,4032,192,128";

#[test]
fn merged_shards_are_the_save_of_one_run() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{WORLD} -o whole")).ok();
    for shard in 0..3 {
        sandbox.run(&format!("{WORLD} --shard {shard}/3 -o shard-{shard}")).ok();
    }
    sandbox.run(&format!("{WORLD} --shard 1/3 -o shard-1")).ok().says("already");
    sandbox.run("generate --merge shard-0 shard-1 shard-2 -o merged").ok();
    assert!(sandbox.files("merged/region") == sandbox.files("whole/region"));
    let [merged, whole] = ["merged", "whole"].map(|save| Save::open(sandbox.path(save)).unwrap());
    assert!(merged.structures().unwrap() == whole.structures().unwrap() && !whole.structures().unwrap().is_empty());
    assert_eq!((merged.recipe(), merged.level().spawn), (whole.recipe(), whole.level().spawn));

    sandbox.run("generate --merge shard-0 whole -o other").refused("is not a shard");
    sandbox.run("generate --into shard-0").refused("is a shard");
    sandbox.run("generate --game java-1.6 --shard 1/2 -o other").refused("--seed");
    sandbox.run(&format!("{WORLD} --shard 4/3 -o other")).refused("no shard 4/3");
}
