//! A run that is killed, or that finds the disk full, loses nothing, and the next one ends where an unbroken one does.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use worldloom_save::Save;

use crate::support::{Run, Sandbox};

const WORLD: &str = "--game java-1.6 --seed 7";
const AREA: &str = "--area 4000,4000,192,192";

/// The files of a save that do not hold the time.
fn world(sandbox: &Sandbox, save: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = sandbox.files(save);
    files.retain(|path, _| !path.ends_with("level.dat") && !path.ends_with("session.lock"));
    files
}

/// Runs `line`, with `SAVE` for a new copy of the folder `start`, once unbroken and then killed at so many moments.
fn kill(sandbox: &Sandbox, start: &str, line: &str, moments: usize, after: impl Fn(&str, usize)) {
    sandbox.copy(start, "unbroken");
    let started = Instant::now();
    sandbox.run(&line.replace("SAVE", "unbroken")).ok();
    let (whole_run, mut random) = (started.elapsed(), StdRng::seed_from_u64(11));
    for moment in 0..moments {
        let save = format!("killed{moment}");
        sandbox.copy(start, &save);
        let mut child = sandbox.command(&line.replace("SAVE", &save)).stderr(Stdio::null()).spawn().unwrap();
        // Files are written late in a run, so the moments lean that way.
        std::thread::sleep(whole_run.mul_f64(random.random::<f64>().sqrt()));
        child.kill().unwrap();
        child.wait().unwrap();
        after(&save, moment);
        assert!(world(sandbox, &save) == world(sandbox, "unbroken"), "moment {moment}");
    }
}

fn kill_generate(moments: usize) {
    let (sandbox, line) = (Sandbox::new(), format!("generate {WORLD} {AREA} -o SAVE"));
    kill(&sandbox, "nothing", &line, moments, |name, moment| {
        let save = Save::open(sandbox.path(name)).ok();
        if save.is_some() {
            let whole = sandbox.chunks("unbroken");
            assert!(sandbox.chunks(name).iter().all(|(pos, chunk)| whole[pos] == *chunk));
        }
        match save {
            Some(save) if moment % 2 == 0 || !save.is_unfinished() => {
                sandbox.run(&format!("generate --into {name} {AREA}"))
            }
            _ => sandbox.run(&line.replace("SAVE", name)),
        }
        .ok();
    });
}

fn kill_into(moments: usize) {
    let (sandbox, line) = (Sandbox::new(), format!("generate --into SAVE {AREA}"));
    sandbox.run(&format!("generate {WORLD} --area 4080,4080,32,32 -o old")).ok();
    let old = sandbox.chunks("old");
    kill(&sandbox, "old", &line, moments, |name, _| {
        let (left, whole) = (sandbox.chunks(name), sandbox.chunks("unbroken"));
        assert!(old.iter().all(|(pos, old)| left[pos] == *old || left[pos] == whole[pos]));
        sandbox.run(&line.replace("SAVE", name)).ok();
    });
}

#[test]
fn killed_at_a_few_moments() {
    kill_generate(4);
    kill_into(3);
}

#[test]
#[ignore = "takes a minute; .ci/slow/saves runs it"]
fn killed_at_fifty_moments() {
    kill_generate(50);
    kill_into(50);
}

/// Runs a line with no room for a file of more than 100 kB.
fn on_a_full_disk(sandbox: &Sandbox, line: &str) -> Run {
    let script = format!("trap '' XFSZ; ulimit -f 200; exec \"$@\" {line}");
    Run::of(
        Command::new("sh").args(["-c", &script, "sh"]).args(crate::support::program()).current_dir(sandbox.path("")),
    )
}

#[test]
#[cfg_attr(not(unix), ignore = "needs ulimit")]
fn a_full_disk() {
    let (sandbox, small) = (Sandbox::new(), "--area 4080,4080,160,32");
    sandbox.run(&format!("generate {WORLD} {small} -o unbroken")).ok();
    on_a_full_disk(&sandbox, &format!("generate {WORLD} {small} -o full")).refused("free some space");
    sandbox.run(&format!("generate --game java-1.6 --seed 8 {small} -o full")).refused("other options");
    sandbox.run("generate --into full").ok().says("interrupted");
    let before = world(&sandbox, "full");
    assert!(before == world(&sandbox, "unbroken"));

    on_a_full_disk(&sandbox, &format!("generate --into full {AREA}")).refused("free some space");
    assert!(world(&sandbox, "full") == before);
    for save in ["full", "unbroken"] {
        sandbox.run(&format!("generate --into {save} {AREA}")).ok();
    }
    assert!(world(&sandbox, "full") == world(&sandbox, "unbroken"));
}
