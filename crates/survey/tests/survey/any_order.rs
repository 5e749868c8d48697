//! Searches in any order, and the shortcuts for clusters and for the spawn.

use std::collections::HashSet;
use std::time::Duration;

use worldloom_survey::find::{FindError, Finder, Seeds};

use crate::searching::{game, hits};

const QUAD_HUTS: &str = "4 swamp_hut within 128 of -72,-72";

fn finder(name: &str, clauses: &[&str]) -> Finder {
    Finder::builder(game(name)).build(clauses).unwrap()
}

#[test]
fn rare_constellations_are_found_and_plain_evaluation_agrees() {
    for (name, clauses) in [
        ("java-1.12", &[QUAD_HUTS][..]),
        ("java-1.16", &["swamp_hut within 2000 as a", "3 swamp_hut within 220 of a"]),
        ("java-1.16", &["8 slime_chunk in 0,0,64,32"]),
        ("java-1.16", &["ruined_portal at 40,40 as p", "bastion within 20 of p", "ocean covers <50% within 50"]),
        ("java-1.14", &["2 village within 200 of spawn"]),
        ("bedrock-1.16", &["ruined_portal within 3000 as a", "2 ruined_portal within 290 of a"]),
        ("bedrock-1.21", &["ruined_portal at 8,8", "village within 60"]),
        ("console", &["village at 40,40", "fortress"]),
    ] {
        let finder = finder(name, clauses);
        let found = hits(finder.search(finder.any_order()).limit(3).threads(1));
        assert_eq!(HashSet::<_>::from_iter(&found).len(), 3, "{clauses:?}");
        assert!(found.iter().all(|&seed| finder.check(seed).unwrap().is_some()), "{clauses:?}");
    }
}

#[test]
fn any_order_is_one_order_on_any_threads_and_after_any_resumption() {
    let finder = finder("java-1.12", &["3 swamp_hut within 200"]);
    let whole = hits(finder.search(finder.any_order()).limit(60).threads(1));
    assert_eq!(hits(finder.search(finder.any_order()).limit(60).threads(3)), whole);
    for limit in [1, 25] {
        let first = finder.search(finder.any_order()).limit(limit).run(|_, _| Ok::<(), FindError>(())).unwrap();
        let fresh = self::finder("java-1.12", &["3 swamp_hut within 200"]);
        let rest = hits(fresh.search(fresh.any_order()).resume_at(first.position, first.hits).limit(60));
        assert_eq!(rest, whole[limit as usize..]);
    }
    let (mut seeds, mut sifted) = (finder.any_order(), Vec::new());
    while sifted.len() < whole.len() {
        let stretch = finder.sift(&seeds, Duration::from_micros(300)).unwrap();
        seeds = seeds.skip(stretch.done);
        sifted.extend(stretch.hits);
    }
    assert_eq!(sifted[..whole.len()], whole);

    let shards = [1, 2, 3].map(|shard| hits(finder.search(finder.any_order().shard(shard, 3).unwrap()).limit(5)));
    assert_eq!(shards[0], whole[..5]);
    assert_eq!(HashSet::<_>::from_iter(shards.concat()).len(), 15);
}

#[test]
fn a_query_without_structures_takes_the_seeds_from_zero() {
    for name in ["java-1.6", "bedrock-1.16"] {
        let finder = finder(name, &["plains at 0,0"]);
        let first = |seeds| hits(finder.search(seeds).limit(5));
        assert_eq!(first(finder.any_order()), first(Seeds::range(0..1000)));
    }
}

#[test]
fn the_plan_tells_when_any_order_helps() {
    let plan = finder("java-1.12", &[QUAD_HUTS]).explain().unwrap();
    assert!(plan.any_order_helps() && plan.next_hit.seconds > 2.0, "{plan:?}");
    let plan = finder("java-1.12", &["plains within 100"]).explain().unwrap();
    assert!(!plan.any_order_helps() && !plan.next_hit.is_lower_bound && plan.next_hit.seconds < 1.0, "{plan:?}");
}

#[test]
fn clusters_and_clauses_about_the_spawn_lose_no_seed() {
    let portals =
        ["ruined_portal within 200 of spawn as p", "bastion within 200 of p as b", "fortress within 400 of b"];
    for (name, clauses, seeds) in [
        ("java-1.16", &["ruined_portal within 4200 as a", "ruined_portal within 260 of a"][..], 30),
        ("java-1.16", &["shipwreck within 900 as a", "2 shipwreck within 200 of a"], 100),
        ("bedrock-1.16", &["village within 900 as a", "village within 260 of a"], 60),
        ("java-1.16", &["village within 300 of spawn", portals[0], portals[1], portals[2]], 250),
        ("java-1.16", &["2 ruined_portal within 280 of spawn", "fortress within 150 of spawn"], 250),
        ("java-1.13", &["swamp within 60 of spawn", "no village within 200 of spawn"], 100),
        ("java-1.6", &["village within 350 of spawn", "desert within 100 of spawn"], 30),
        ("java-1.21", &["ruined_portal within 200 of spawn", "forest|plains at spawn"], 24),
    ] {
        let (finder, seeds) =
            (finder(name, clauses), Seeds::random(7).in_game(name.parse().unwrap()).unwrap().take(seeds));
        let plain = Vec::from_iter(seeds.iter().filter(|&seed| finder.check(seed).unwrap().is_some()));
        assert!((1..seeds.len() as usize).contains(&plain.len()), "{clauses:?} tells nothing: {} hits", plain.len());
        assert_eq!(hits(finder.search(seeds).threads(1)), plain, "{name} {clauses:?}");
    }
}

#[test]
fn the_spawn_lies_within_its_bounds() {
    for name in ["beta-1.7.3", "java-1.0", "java-1.12", "java-1.16", "java-1.18", "java-1.21", "java-26.3"] {
        let template = game(name).seed(0).build().unwrap();
        for seed in Seeds::random(2).take(10).iter() {
            let world = game(name).seed(seed).build().unwrap();
            let mut kept = None;
            let of_seed = template.spawn_bounds_of(seed, world.biome_source(), |climate| kept.insert(climate));
            let bounds = [template.spawn_bounds(), of_seed];
            assert!(bounds.iter().any(Option::is_some), "{name}");
            assert!(bounds.iter().flatten().all(|it| it.contains(world.spawn().x, world.spawn().z)), "{name} {seed}");
        }
    }
}

#[test]
fn what_geometry_rules_out_is_refused_and_what_it_just_allows_is_not() {
    for (name, first, ruled_out, allowed) in [
        ("java-1.16", "", "4 swamp_hut within 200", "4 swamp_hut within 204"),
        ("bedrock-1.21", "", "4 swamp_hut within 200", "3 swamp_hut within 200"),
        ("java-1.16", "", "end_city within 300", "end_city within 1100"),
        ("java-1.16", "", "end_highlands within 900", "end_highlands|the_end within 900"),
        ("java-1.12", "", "stronghold within 1000", "stronghold within 1300"),
        ("java-1.6", "", "stronghold in -300,-300,600,600", "stronghold within 500"),
        ("java-1.12", "", "4 swamp_hut within 101 of spawn", "4 swamp_hut within 102 of spawn"),
        ("java-1.16", "swamp_hut within 5000 as a", "swamp_hut within 143 of a", "swamp_hut within 144 of a"),
        ("java-1.16", "swamp_hut within 5000 as a", "3 swamp_hut within 203 of a", "3 swamp_hut within 204 of a"),
    ] {
        let build = |clause| Finder::builder(game(name)).build(&[first, clause]).map(drop);
        assert!(matches!(build(ruled_out), Err(FindError::Clause(error)) if error.index == 1), "{ruled_out}");
        build(allowed).unwrap();
    }
}
