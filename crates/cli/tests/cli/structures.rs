//! Structures as the commands show them. The places are those of real saves.

use crate::support::{Sandbox, run};

const SUPERFLAT_VILLAGE: &str = "--game java-1.6.4 --seed -4932619950337031762 --type flat --area 144,96,16,16";

#[test]
fn a_village_is_built_unless_structures_are_off() {
    const COBBLESTONE: u8 = 4;
    let has_well = |flags| run(&format!("blocks {SUPERFLAT_VILLAGE} {flags}")).ok().bytes().contains(&COBBLESTONE);
    assert!(has_well("") && !has_well("--no-structures"));
}

#[test]
fn a_save_records_its_structures_and_verify_reads_them() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("generate {SUPERFLAT_VILLAGE} -o flat")).ok();
    for name in ["Village", "Stronghold", "Mineshaft", "Fortress", "Temple"] {
        assert!(sandbox.path(format!("flat/data/{name}.dat")).is_file(), "{name}");
    }
    let report = sandbox.run("verify flat --json").ok().json();
    let pieces = &report["dimensions"]["overworld"]["structures"]["pieces"];
    assert!(pieces["total"] == 44 && pieces["equal"] == 44, "{pieces}");
}

#[test]
fn huts_and_fortresses_have_monsters_of_their_own() {
    let monsters = |flags: &str| {
        let info = run(&format!("info --radius 16 --json {flags}")).ok().json();
        let mobs = info["at"]["mobs"].as_array().unwrap().iter().filter(|mob| mob["category"] == "monster");
        mobs.map(|mob| mob["mob"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    let swamp = "--game java-1.5.2 --seed 615574655626254357";
    assert_eq!(monsters(&format!("{swamp} --at 146,66,277")), "Witch");
    assert!(monsters(&format!("{swamp} --at 146,80,277")).contains("Creeper"));
    let fortress = monsters("--game java-1.6.4 --seed 1340287716919242321 --dimension nether --at -150,70,-70");
    assert_eq!(fortress, "Blaze PigZombie Skeleton LavaSlime");
}
