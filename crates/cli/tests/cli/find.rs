//! `worldloom find` and `worldloom compare`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::support::{Run, Sandbox, run};

const JUNGLE: &str = "find --game java-1.6 --where 'jungle at 0,0'";
/// Long enough to be stopped midway.
const LONG: &str = "find --game java-1.16 --where 'jungle within 200' --seeds -30000..30000 --threads 1";

fn jungles(rest: &str) -> String {
    run(&format!("{JUNGLE} {rest}")).ok().stdout()
}

fn append(sandbox: &Sandbox, name: &str) -> File {
    File::options().append(true).create(true).open(sandbox.path(name)).unwrap()
}

/// Waits until a file has grown or the search has ended.
fn await_growth(sandbox: &Sandbox, name: &str, child: &mut Child) {
    let len = || fs::metadata(sandbox.path(name)).map_or(0, |about| about.len());
    let before = len();
    while len() <= before && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn hits_ascend_whatever_the_threads_and_the_shards() {
    let whole = jungles("--seeds -2000..2000 --threads 1");
    let seeds: Vec<i64> = whole.lines().map(|line| line.parse().unwrap()).collect();
    assert!(seeds.is_sorted() && seeds[0] < 0 && seeds.len() > 100);
    assert_eq!(jungles("--seeds -2000..2000 --threads 3"), whole);
    assert_eq!([1, 2, 0].map(|shard| jungles(&format!("--seeds -2000..2000 --shard {shard}/3"))).concat(), whole);
    assert!(jungles("--seeds -2000..2000 --limit 5").lines().eq(whole.lines().take(5)));
}

#[test]
fn the_first_mushroom_island_is_the_one_that_cubiomes_finds() {
    let found = run("find --game java-1.20 --y 252 --where 'mushroom_fields at 0,0' --limit 1").ok();
    assert_eq!(found.stdout(), "262\n");
}

#[test]
fn files_and_pipes_give_what_flags_give() {
    let (sandbox, expected) = (Sandbox::new(), jungles("--seeds 0..200"));
    sandbox.write(
        "seeds.txt",
        (0..200).fold("\u{feff}# mine\r\n".to_owned(), |text, seed| text + &format!(" {seed} \r\n\r\n")),
    );
    sandbox.write("query.txt", "\u{feff}# one clause\r\n\r\n  Jungle  at 0, 0  # here\r\n");
    assert_eq!(sandbox.run("find --game java-1.6 --query query.txt --seeds seeds.txt").ok().stdout(), expected);
    let mut piped = sandbox.command(&format!("{JUNGLE} --seeds -"));
    assert_eq!(Run::of(piped.stdin(File::open(sandbox.path("seeds.txt")).unwrap())).ok().stdout(), expected);
}

#[test]
fn a_pipe_that_stays_open_holds_up_nothing() {
    let (sandbox, first) = (Sandbox::new(), jungles("--limit 1"));
    let mut command = sandbox.command(&format!("{JUNGLE} --seeds - --limit 1"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    pipe.write_all(first.as_bytes()).unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, first.as_bytes());
}

#[test]
fn a_closed_pipe_ends_the_search_quietly() {
    let sandbox = Sandbox::new();
    let mut child =
        sandbox.command(&format!("{JUNGLE} --random")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let seed = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(jungles(&format!("--seed {seed}")).trim(), seed);
}

#[test]
fn json_and_thumbnails_show_where_each_clause_was_met() {
    let sandbox = Sandbox::new();
    let query = "--where 'village within 300 of spawn as home' --where 'ocean covers <30% within 200 of home'";
    let hit = sandbox.run(&format!("find --game java-1.6 {query} --limit 1 --json --thumbnails out")).ok().json();
    let (seed, [home, ocean]) = (hit["seed"].as_str().unwrap(), [0, 1].map(|index| &hit["clauses"][index]));
    assert_eq!([&home["found"][0]["x"], &home["found"][0]["z"]], [&ocean["center"][0], &ocean["center"][1]]);
    assert!(hit["exact"] == true && home["found"][0]["kind"] == "village" && ocean["share"].as_f64().unwrap() < 0.3);
    assert!(sandbox.read(&format!("out/{seed}.png")).starts_with(b"\x89PNG"));
}

#[test]
fn the_plan_puts_the_cheap_and_rare_clause_first() {
    let query = "--where 'ocean covers <90% within 2000' --where 'mushroom_fields at 0,0'";
    let plan = run(&format!("find --game java-1.6 {query} --seeds 0..1000000000000 --explain")).ok().stdout();
    assert!(plan.lines().nth(1).unwrap().contains("mushroom_fields") && plan.contains("expected time"), "{plan}");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("rounded.csv", "404\n1.23E+18\n");
    sandbox.write("query.txt", "# first\njungel at 0,0\n");
    sandbox.run(&format!("{JUNGLE} --seeds rounded.csv")).refused("rounded.csv: line 2").says("spreadsheet");
    sandbox.run("find --query query.txt").refused("query.txt: line 2").says("\n  jungel at 0,0\n  ^^^^^^\n");
    sandbox.run(&format!("{JUNGLE} --seeds 9..1")).refused("backward");
    sandbox.run(&format!("{JUNGLE} --seed 1..9")).refused("--seeds 1..9");
    sandbox.run(&format!("{JUNGLE} --shard 5/4")).refused("1/4 to 4/4");
    sandbox.run("find --game java-1.16 --exact-only --where 'village within 99 of spawn'").refused("estimate");
    sandbox.run("find").refused("--where");
}

#[test]
fn a_killed_search_loses_and_repeats_nothing() {
    let (sandbox, whole) = (Sandbox::new(), run(LONG).ok().stdout());
    let start =
        |line: &str| sandbox.command(line).stdout(append(&sandbox, "appended")).stderr(Stdio::null()).spawn().unwrap();
    for (output, name) in [("", "appended"), ("-o own", "own")] {
        let line = format!("{LONG} --checkpoint {name}.checkpoint {output}");
        for watched in [name.to_owned(), format!("{name}.checkpoint"), name.to_owned()] {
            let mut child = start(&line);
            await_growth(&sandbox, &watched, &mut child);
            child.kill().unwrap();
            child.wait().unwrap();
        }
        for _ in 0..2 {
            assert!(start(&line).wait().unwrap().success());
            assert_eq!(String::from_utf8(sandbox.read(name)).unwrap(), whole, "{name}");
        }
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_random_search_goes_on_with_the_same_seeds() {
    let (sandbox, line) = (Sandbox::new(), format!("{JUNGLE} --random --threads 1 --checkpoint state"));
    let mut child = sandbox.command(&line).stdout(append(&sandbox, "first")).stderr(Stdio::null()).spawn().unwrap();
    await_growth(&sandbox, "first", &mut child);
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let first = String::from_utf8(sandbox.read("first")).unwrap();
    let line = format!("{line} --limit {}", first.lines().count() + 3);
    fs::copy(sandbox.path("state"), sandbox.path("copy")).unwrap();
    let second = sandbox.run(&line).ok().says("resuming").stdout();
    sandbox.run(&format!("{} -o all", line.replace("state", "copy"))).ok();
    assert!(second.lines().count() == 3 && sandbox.read("all") == (first + &second).as_bytes());
}

/// The options with which a stopped search says that it goes on.
fn way_on(run: &Run) -> String {
    run.stderr().split_once("run it again with ").expect("it says how to go on").1.trim().to_owned()
}

#[test]
fn a_stopped_search_says_how_to_go_on() {
    let huts = "find --game java-1.12 --where '4 swamp_hut within 128 of -72,-72' --any";
    for (search, seeds) in [(JUNGLE, "--seeds -50..9000"), (JUNGLE, "--key 5"), (huts, "")] {
        let search = if seeds.contains("key") { format!("{search} --random") } else { search.to_owned() };
        let [first, whole] = [2, 5].map(|limit| run(&format!("{search} {seeds} --limit {limit}")).ok());
        let rest = run(&format!("{search} {} --limit 3", way_on(&first))).ok();
        assert_eq!(first.stdout() + &rest.stdout(), whole.stdout(), "{search}");
    }
    let timed = run("find --game java-1.12 --where '4 swamp_hut within 210' --time 200ms").ok().says("the time is up");
    assert!(way_on(&timed).starts_with("--seeds "));
    run(&format!("{JUNGLE} --time soon")).refused("such as 30s");
}

#[test]
fn a_search_in_any_order_goes_on_from_its_checkpoint() {
    let (sandbox, line) = (Sandbox::new(), "find --game java-1.12 --where '3 swamp_hut within 200' --any");
    sandbox.run(&format!("{line} --checkpoint state --limit 2")).ok().says("a higher --limit");
    sandbox.run(&format!("{line} --checkpoint state --limit 6 -o hits")).ok().says("resuming");
    assert_eq!(sandbox.read("hits"), run(&format!("{line} --limit 6")).ok().stdout().as_bytes());
    sandbox.run(&format!("{} --checkpoint state", line.replace("--any", ""))).refused("another query");
}

#[test]
fn a_checkpoint_that_does_not_fit_is_refused_and_kept() {
    let (sandbox, line) = (Sandbox::new(), format!("{JUNGLE} --seeds 0..99 --checkpoint state"));
    sandbox.run(&line).ok();
    let state = String::from_utf8(sandbox.read("state")).unwrap();
    for (from, to) in [("jungle", "swamp"), ("0..99", "0..98"), ("1.6", "1.7"), ("state", "state --shard 1/2")] {
        sandbox.run(&line.replace(from, to)).refused("another query");
    }
    sandbox.run(&format!("{line} -o ./state")).refused("both the checkpoint and the output");
    Run::of(sandbox.command(&line).stdout(append(&sandbox, "state"))).refused("both the checkpoint and the output");
    assert_eq!(sandbox.read("state"), state.as_bytes());
    let newer = state.replace("\"version\":1", "\"version\":2");
    for (text, cause) in
        [(&*newer, "version 2"), (&state[..state.len() - 1], "damaged"), ("1\n2\n", "not a checkpoint")]
    {
        sandbox.write("state", text);
        sandbox.run(&line).refused(cause);
        assert_eq!(sandbox.read("state"), text.as_bytes());
    }
}

#[test]
fn a_comparison_counts_the_cells_of_the_two_maps() {
    let (sandbox, area) = (Sandbox::new(), "--area -1024,-1024,2048,2048");
    let report =
        sandbox.run(&format!("compare -5@java-1.12 -5 --game java-1.16 {area} --json -o both.png")).ok().json();
    let [old, new] =
        ["1.12", "1.16"].map(|game| run(&format!("biomes --format raw --seed -5 --game java-{game} {area}")).ok());
    let share = |count: usize| count as f64 / old.bytes().len() as f64;
    assert_eq!(report["agreement"], share(old.bytes().iter().zip(new.bytes()).filter(|(old, new)| old == new).count()));
    let first = &report["biomes"][0];
    assert_eq!(first["shares"][1], share(new.bytes().iter().filter(|&&id| first["id"] == id).count()));
    let portals = report["structures"].as_array().unwrap().iter().find(|it| it["kind"] == "ruined_portal").unwrap();
    assert!(portals["counts"][0].is_null() && portals["counts"][1].as_u64() > Some(0));
    assert!(sandbox.read("both.png").starts_with(b"\x89PNG"));
    assert!(run("compare Glacier Glacier").ok().stdout().starts_with("100.00% of the cells agree"));
    run("compare 1@jva-1.6 2").refused("what follows the @");
}

#[cfg(feature = "gpu")]
#[test]
fn gpu_output_is_the_processors_in_shards_and_after_a_resumption() {
    let (whole, sandbox) = (jungles("--seeds -2000..2000"), Sandbox::new());
    assert_eq!([1, 2].map(|shard| jungles(&format!("--gpu --seeds -2000..2000 --shard {shard}/2"))).concat(), whole);
    // A search may be begun on the card and ended without it.
    let search = format!("{JUNGLE} --seeds -2000..2000 --checkpoint state -o hits");
    sandbox.run(&format!("{search} --gpu --limit 7")).ok().says("jungle at 0,0 (coarse layers first)");
    sandbox.run(&search).ok();
    assert_eq!(sandbox.read("hits"), whole.as_bytes());
}

#[cfg(feature = "gpu")]
#[test]
fn gpu_says_when_it_has_no_work_or_no_card() {
    let lacking = |line: &str| Run::of(Sandbox::new().command(line).env("WGPU_ADAPTER_NAME", "no such card"));
    lacking("find --gpu --seeds 0..9 --where 'no ocean at 0,0'").ok().says("the processor does it all");
    lacking(&format!("{JUNGLE} --gpu --seeds 0..9")).refused("no graphics card was found");
}

#[cfg(not(feature = "gpu"))]
#[test]
fn without_the_feature_gpu_says_how_to_get_it() {
    run(&format!("{JUNGLE} --gpu")).refused("--features gpu");
}
