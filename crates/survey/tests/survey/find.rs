//! The seed finder: its shortcuts against plain evaluation, and plain evaluation against maps and `locate`.

use std::sync::atomic::{AtomicBool, Ordering};

use worldloom_layers::{Around, BiomeSet, CellRng, NewBiome};
use worldloom_model::{Area, Biome, Dimension, Height, Scale};
use worldloom_noise::JavaRandom;
use worldloom_survey::find::{ClauseError, FindError, Finder, SeedList, Seeds};
use worldloom_survey::locate::{Locate, Place, kinds, needs_blocks, possible_biomes};
use worldloom_world::{World, WorldBuilder};

use crate::searching::{agrees, game, hits, map};

fn near(world: &World, kind: &str, (x, z): (i32, i32), radius: i32) -> Vec<Place> {
    let places = Locate::new(world, [kind]).unwrap().area(Area::around(x, z, radius as u32 + 1)).nearest();
    places.filter(|place| (place.x - x).pow(2) + (place.z - z).pow(2) <= radius * radius).collect()
}

fn refusal(game_name: &str, clauses: &[&str]) -> ClauseError {
    match Finder::builder(game(game_name)).build(clauses) {
        Err(FindError::Clause(error)) => error,
        other => panic!("{clauses:?} gave {:?}", other.err()),
    }
}

/// Writes queries of one to three clauses, from what one world has.
struct Writer {
    random: JavaRandom,
    biomes: Vec<String>,
    kinds: Vec<String>,
}

impl Writer {
    fn new(worlds: &WorldBuilder, salt: i64) -> Self {
        let built = Dimension::ALL[..2].iter().map(|&dimension| worlds.clone().dimension(dimension).build().unwrap());
        let built: Vec<_> = built.collect();
        // Seen, and so weighted by how common they are; and then all that can occur.
        let seen = built[0].biome_source().area(Scale::Coarsest, Area::around(0, 0, 8), Height::Surface);
        let named = |biome| Some(built[0].biome_table().get(biome).name.to_string()).filter(|name| !name.is_empty());
        let biomes = seen.into_iter().chain(possible_biomes(&built[0]).iter()).filter_map(named).collect();
        let is_slow = |kind: &String| built.iter().any(|world| needs_blocks(world, kind));
        Self {
            random: JavaRandom::new(salt),
            biomes,
            kinds: built.iter().flat_map(kinds).filter(|it| !is_slow(it)).collect(),
        }
    }

    fn number(&mut self, from: i32, to: i32) -> i32 {
        from + self.random.next_int(to - from)
    }

    fn biomes(&mut self) -> String {
        let picks = (0..self.number(1, 4)).map(|_| self.number(0, self.biomes.len() as i32)).collect::<Vec<_>>();
        picks.iter().map(|&pick| &*self.biomes[pick as usize]).collect::<Vec<_>>().join("|")
    }

    fn kind(&mut self) -> String {
        let pick = self.number(0, self.kinds.len() as i32);
        self.kinds[pick as usize].clone()
    }

    fn clause(&mut self, index: i32) -> String {
        let count = ["", "", "", "2 ", "no "][self.number(0, 5) as usize];
        let (things, reach) = match self.number(0, 12) {
            0..3 => (format!("{count}{}", self.biomes()), 120),
            3..6 => (format!("{count}{}", self.kind()), 700),
            6 => (
                format!("{count}{}|{}", self.kind(), if self.random.one_in(2) { self.kind() } else { self.biomes() }),
                200,
            ),
            9 => (
                format!(
                    "{count}{} patch {}{}",
                    self.biomes(),
                    ["<40000 and >", "<"][self.number(0, 2) as usize],
                    self.number(20, 9000)
                ),
                100,
            ),
            10 => (format!("{count}{}", ["any ocean", "any_forest", "island <9000"][self.number(0, 3) as usize]), 120),
            11 if self.random.one_in(2) => (format!("all {}", self.biomes()), 200),
            11 => (format!("{} biomes", self.number(2, 8)), 120),
            7 => (format!("{} borders {}", self.biomes(), self.biomes()), 160),
            _ => (
                format!("{} covers {}{}%", self.biomes(), ["<", ">"][self.number(0, 2) as usize], self.number(1, 40)),
                120,
            ),
        };
        let [x, z, size] = [self.number(-300, 300), self.number(-300, 300), self.number(reach / 4, reach)];
        let place = match self.number(if index == 0 { 0 } else { -8 }, 12) {
            ..0 => format!("within {size} of n{}", self.number(0, index)),
            0..2 => format!("within {size} of spawn"),
            2 => format!("at {x},{z}"),
            3..6 => format!("in {x},{z},{},{size}", 2 * size),
            _ => format!("within {size} of {x},{z}"),
        };
        // Following the patches anew about each cell of a biome would take most of the test's time.
        let is_dear = place.contains(" of n") && (things.contains(" patch ") || things.contains("island <"));
        let place = if is_dear { format!("within {size} of {x},{z}") } else { place };
        let height = if self.random.one_in(8) { format!(" y {}", self.number(-60, 200)) } else { String::new() };
        let finds_no_point = ["no ", "all ", "covers", "biomes"].iter().any(|word| things.contains(word));
        let name = if finds_no_point { String::new() } else { format!(" as n{index}") };
        format!("{things} {place}{height}{name}")
    }
}

fn search_equals_plain_evaluation(worlds: WorldBuilder, queries: usize) {
    const SEEDS: usize = 12;
    let (mut writer, mut tried, mut telling) = (Writer::new(&worlds, queries as i64), 0, 0);
    while tried < queries {
        let clauses: Vec<_> = (0..writer.number(1, 4)).map(|index| writer.clause(index)).collect();
        let builder = Finder::builder(worlds.clone()).exact_only(writer.random.one_in(5));
        let Ok(finder) = builder.build(&clauses) else { continue };
        let seeds = Seeds::random(tried as u64).in_game(worlds.chosen_options().game).unwrap().take(SEEDS as _);
        let plain: Vec<_> = seeds.iter().filter(|&seed| finder.check(seed).unwrap().is_some()).collect();
        assert_eq!(hits(finder.search(seeds).threads(2)), plain, "{:?} {clauses:?}", worlds.chosen_options());
        (tried, telling) = (tried + 1, telling + usize::from((1..SEEDS).contains(&plain.len())));
    }
    assert!(telling * 6 >= queries, "only {telling} of {queries} queries tell seeds apart");
}

#[test]
fn a_search_equals_plain_evaluation_on_random_queries() {
    let games = [
        ("beta-1.7.3", 12),
        ("console", 20),
        ("console-late", 21),
        ("bedrock-1.16", 22),
        ("java-1.6", 30),
        ("java-1.12", 31),
    ];
    for (name, queries) in games.into_iter().chain([("java-1.16", 50), ("java-1.21", 16), ("bedrock-26.50", 12)]) {
        search_equals_plain_evaluation(game(name), queries);
    }
}

#[test]
fn it_does_with_mods_too() {
    fn oasis(at: Around, rng: &mut CellRng) -> Biome {
        if at.centre == Biome::OCEAN && rng.one_in(9) { Biome::JUNGLE } else { at.centre }
    }
    let with_rule = game("java-1.16").modify(|parts| {
        parts.layers.iter_mut().try_for_each(|stack| stack.insert_after("biome_init", "oasis", oasis, 7).map(drop))?;
        Ok(())
    });
    let with_biome = game("java-1.6").modify(|parts| {
        let mut orchard = NewBiome::new(Biome(100));
        orchard.replaces = BiomeSet::of(&[Biome::PLAINS, Biome::FOREST]);
        parts.biomes.get_mut(orchard.biome).name = "orchard".into();
        parts.structures.pop();
        parts.layers.iter_mut().try_for_each(|stack| stack.add_biome(&orchard).map(drop))?;
        Ok(())
    });
    let by_seed = game("java-1.12").modify(|parts| {
        let salt = parts.options().seed;
        parts.layers.iter_mut().try_for_each(|stack| stack.insert_after("shore", "oasis", oasis, salt).map(drop))?;
        Ok(())
    });
    for worlds in [with_rule, with_biome, by_seed] {
        search_equals_plain_evaluation(worlds, 24);
    }
}

#[test]
fn biome_clauses_mean_what_the_map_shows() {
    let (java, cells) = (|| game("java-1.12"), Area::between(-3, -200, 300, 12));
    let share =
        |world: &World, biome| map(world, cells).iter().filter(|&&it| it == biome).count() as f64 / cells.len() as f64;
    agrees(java(), &["forest at -9,1003"], 60, |world| map(world, Area::new(-3, 250, 1, 1)) == [Biome::FOREST]);
    agrees(java(), &["no swampland in -9,-800,1207,845"], 60, |world| share(world, Biome::SWAMP) == 0.0);
    agrees(java(), &["ocean covers <7.5% in -9,-800,1207,845"], 60, |world| share(world, Biome::OCEAN) < 0.075);
    agrees(java(), &["plains covers >10% in -9,-800,1207,845"], 60, |world| share(world, Biome::PLAINS) > 0.1);
    agrees(java(), &["desert borders forest in -9,-800,1207,845"], 60, |world| {
        let (map, width) = (map(world, cells), cells.width as usize);
        let pair = |a: usize, b: usize| [(map[a], map[b]), (map[b], map[a])].contains(&(Biome::DESERT, Biome::FOREST));
        (0..map.len()).any(|at| at % width > 0 && pair(at - 1, at) || at >= width && pair(at - width, at))
    });
}

#[test]
fn a_named_clause_tries_each_hit_and_none_matches_itself() {
    agrees(game("java-1.16"), &["village within 300 of a", "village within 700 as a"], 80, |world| {
        near(world, "village", (0, 0), 700).iter().any(|a| near(world, "village", (a.x, a.z), 300).len() > 1)
    });
}

#[test]
fn an_anchor_is_scaled_to_the_nether() {
    agrees(
        game("java-1.16"),
        &["village within 400 of 2000,-2000 as home", "fortress within 150 of home"],
        80,
        |world| {
            let nether = world.to_builder().dimension(Dimension::Nether).build().unwrap();
            near(world, "village", (2000, -2000), 400)
                .iter()
                .any(|it| !near(&nether, "fortress", (it.x >> 3, it.z >> 3), 150).is_empty())
        },
    );
}

#[test]
fn spawners_and_chests_meet_in_a_sphere() {
    agrees(
        game("java-1.6"),
        &["spawner[mob=zombie] within 48 of 3000,0 as s", "chest[item=bread] within 9 of s"],
        12,
        |world| {
            near(world, "spawner", (3000, 0), 48).iter().filter(|it| it.mob.as_deref() == Some("Zombie")).any(|s| {
                let is_close =
                    |c: &&Place| (c.x - s.x).pow(2) + (c.y.unwrap() - s.y.unwrap()).pow(2) + (c.z - s.z).pow(2) <= 81;
                let chests = near(world, "chest", (s.x, s.z), 9);
                chests
                    .iter()
                    .filter(is_close)
                    .any(|chest| chest.items.iter().flatten().any(|slot| slot.item == "bread"))
            })
        },
    );
}

#[test]
fn filters_keep_what_locate_keeps_and_run_last() {
    let clauses = ["bastion[type=treasure]|bastion[type=bridge] within 300", "no mushroom_fields at 0,0"];
    agrees(game("java-1.16"), &clauses, 30, |world| {
        let nether = world.to_builder().dimension(Dimension::Nether).build().unwrap();
        let has = |kind| !near(&nether, kind, (0, 0), 300).is_empty();
        (has("bastion[type=treasure]") || has("bastion[type=bridge]"))
            && map(world, Area::new(0, 0, 1, 1)) != [Biome::MUSHROOM_FIELDS]
    });
    let plan = Finder::builder(game("java-1.16")).build(&clauses).unwrap().explain().unwrap();
    assert_eq!(plan.steps.last().unwrap().method, "with its filters");
}

#[test]
fn a_cave_biome_is_sought_underground() {
    let finder = Finder::builder(game("java-1.20")).build(&["deep_dark within 100"]).unwrap();
    let seed = hits(finder.search(Seeds::range(0..1000)).limit(1))[0];
    let found = finder.check(seed).unwrap().unwrap().clauses[0].found[0].clone();
    let world = game("java-1.20").seed(seed).build().unwrap();
    assert_eq!(
        world.biome_source().at(Scale::Quart, found.x >> 2, found.z >> 2, Height::At(found.y.unwrap())),
        Biome::DEEP_DARK
    );
}

#[test]
fn the_land_is_tested_last_and_drops_what_locate_drops() {
    let clauses = ["desert_pyramid|jungle_pyramid within 700", "no shipwreck within 150"];
    agrees(game("java-1.21"), &clauses, 120, |world| {
        let has = |kind, radius| !near(world, kind, (0, 0), radius).is_empty();
        (has("desert_pyramid", 700) || has("jungle_pyramid", 700)) && !has("shipwreck", 150)
    });
    let plan = Finder::builder(game("java-1.21")).build(&clauses).unwrap().explain().unwrap();
    let methods = Vec::from_iter(plan.steps.iter().map(|step| &*step.method));
    assert_eq!(methods, ["in full", "in full", "on the land", "on the land"]);
}

#[test]
fn a_search_measures_from_the_spawn_of_the_land() {
    agrees(game("java-1.21"), &["village within 300 of spawn"], 40, |world| {
        !near(world, "village", (world.spawn().x, world.spawn().z), 300).is_empty()
    });
}

#[test]
fn exact_only_drops_the_estimates() {
    let builder = Finder::builder(game("java-26.3"));
    let (all, exact) = (builder.clone(), builder.exact_only(true));
    let [all, exact] = [all, exact].map(|it| it.build(&["desert_pyramid|plains within 300"]).unwrap());
    let is_exact = |seed: &i64| all.check(*seed).unwrap().unwrap().exact;
    let (sure, unsure): (Vec<_>, Vec<_>) = hits(all.search(Seeds::range(0..400))).into_iter().partition(is_exact);
    assert!(!sure.is_empty() && !unsure.is_empty());
    assert_eq!(hits(exact.search(Seeds::range(0..400))), sure);
}

#[test]
fn an_error_points_at_the_word_and_says_what_to_do() {
    for (clause, word, advice) in [
        ("jungel within 500", "jungel", "did you mean jungle?"),
        ("jungle withn 500", "withn", "did you mean `within`?"),
        ("jungle within", "", "as in `within 500`"),
        ("jungle within 100001", "100001", "in blocks"),
        ("jungle, swamp at 0,0", ",", "with `|`"),
        ("jungle at 0,64,0", ",", "`y N`"),
        ("ocean covers 30% within 9", "30", "<30%"),
        ("village covers >1% within 9", "village", "only biomes"),
        ("jungle within 9 of home", "home", "`as home`"),
        ("jungle within 9 of a as a", "a", "from a point"),
        ("no jungle within 9 as a", "as", "leave `as` out"),
        ("cherry_grove within 9", "cherry_grove", "another game"),
        ("fortress|village within 9", "village", "each dimension"),
        ("spawner[ mob = zombi ] within 9", "zombi", "did you mean zombie?"),
        ("chest[mob=zombie] within 9", "mob=zombie", "item"),
        ("jungle", "", "`within R"),
        ("any oceen within 9", "oceen", "some groups are ocean"),
        ("99 biomes within 9", "biomes", "fewer"),
        ("all village within 9", "village", "only biomes"),
        ("ground over 9 within 9", "over", "ground above 200"),
        ("ground above 300 within 9", "ground", "a height between"),
        ("jungle patch of 500 blocks within 9", "500", "at least"),
        ("jungle patch >100,000 within 9", ",", "no commas"),
        ("village at spawn", "spawn", "within R of spawn"),
        ("5 village within 100", "within 100", "larger"),
        ("désert at 0,0", "désert", "did you mean desert?"),
    ] {
        let error = refusal("java-1.6", &[clause]);
        assert_eq!(&clause[error.span.clone()], word, "{error}");
        assert!(error.hint.contains(advice), "{error}");
    }
    assert!(refusal("console", &["jungle at 5000,0"]).message.contains("border"));
    assert!(refusal("java-1.20", &["lush_caves at 0,0 y surface"]).message.contains("never at the surface"));
    assert_eq!(refusal("java-1.6", &["jungle at 5,5", "no jungle|swamp within 100"]).index, 1);
}

#[test]
fn shards_limits_and_resumed_searches_make_up_the_whole() {
    let finder = Finder::builder(game("java-1.6")).build(&["jungle|forest|plains at 0,0"]).unwrap();
    for seeds in [
        Seeds::range(-500..501),
        Seeds::random(3).take(999),
        Seeds::sisters(-7).take(999),
        Seeds::list([3, 9, -1, 3].repeat(9).into_iter().chain(0..99).collect()),
    ] {
        let whole = hits(finder.search(seeds.clone()).threads(1));
        let shards = (1..=7).flat_map(|shard| hits(finder.search(seeds.shard(shard, 7).unwrap()).threads(3)));
        assert_eq!(shards.collect::<Vec<_>>(), whole);
        let first = finder.search(seeds.clone()).limit(3).run(|_, _| Ok::<(), FindError>(())).unwrap();
        assert_eq!(hits(finder.search(seeds).resume(first.done, first.hits)), whole[3..]);
    }
}

#[test]
fn a_search_ends_when_it_is_cancelled_even_inside_a_slow_seed() {
    let finder = Finder::builder(game("java-1.20")).build(&["ocean covers >20% within 100000"]).unwrap();
    let cancel = AtomicBool::new(false);
    let end = finder.search(Seeds::random(0)).cancel(&cancel).run(|_, _| {
        cancel.store(true, Ordering::Relaxed);
        Ok::<(), FindError>(())
    });
    assert_eq!(end.unwrap().done, 0);
}

#[test]
fn ranges_reach_both_ends_of_all_seeds() {
    let seeds = |text: &str| text.parse::<Seeds>().unwrap();
    assert_eq!(seeds("9223372036854775806..").iter().collect::<Vec<_>>(), [i64::MAX - 1, i64::MAX]);
    assert_eq!(seeds("..=-9223372036854775808").iter().collect::<Vec<_>>(), [i64::MIN]);
    assert_eq!(seeds("..").shard(4, 4).unwrap().skip((1 << 62) - 1).iter().collect::<Vec<_>>(), [i64::MAX]);
    let sisters: Vec<_> = Seeds::sisters(-5).iter().collect();
    assert!(sisters.len() == 65_536 && sisters.is_sorted() && sisters.iter().all(|seed| seed << 16 == -5 << 16));
}

#[test]
fn a_seed_list_reads_alike_however_it_was_saved() {
    let read = |bytes: &[u8]| SeedList::new(bytes).collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string());
    let text = "\u{feff}# best\r\n\r\n +404\t\r\"-5\" # café\n9223372036854775807";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(read(bytes), Ok(vec![404, -5, i64::MAX]));
    }
    for rounded in ["1.23E+18", "-1,23E+18", "4e18"] {
        let error = read(format!("1\r\n\r\n{rounded}").as_bytes()).unwrap_err();
        assert!(error.starts_with("line 3") && error.contains("spreadsheet"), "{error}");
    }
}
