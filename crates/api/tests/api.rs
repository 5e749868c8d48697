//! The handlers, without a host. The page's own tests are in `crates/web/browser`.

use serde_json::{Value, json};
use worldloom_api::{Answer, Api, Effort, Refusal, Request};
use worldloom_model::{Biome, Game, Height, Scale};
use worldloom_survey::climate::{Distances, Neighbours, Sampling};
use worldloom_survey::find::Finder;
use worldloom_world::World;

fn post(api: &Api, address: &str, body: impl Into<Vec<u8>>) -> Result<Answer, Refusal> {
    let mut request = Request::new(address);
    request.body = body.into();
    api.answer(request)
}

fn json(api: &Api, address: &str, body: &str) -> Value {
    serde_json::from_slice(&post(api, address, body).unwrap().into_bytes()).unwrap()
}

fn api() -> Api {
    Api::new(World::builder())
}

#[test]
fn a_download_opens_again_as_a_dropped_save_once_it_is_sent() {
    let api = api();
    let zip = post(&api, "save?game=java-1.4&seed=77&type=large-biomes&area=5120,0,16,16", "").unwrap().into_bytes();
    assert_eq!(post(&api, "world?files=mine", ""), Err(Refusal::new(409, "mine")));
    post(&api, "file?id=mine&name=mine.zip", zip).unwrap();
    let world = json(&api, "world?files=mine", "");
    assert_eq!([&world["header"]["seed"], &world["header"]["type"]], ["77", "large-biomes"]);
    assert!(world["save"]["regions"].as_array().unwrap().contains(&json!([10, 0])));
    let tile = |route: &str| post(&api, &format!("{route}?files=mine&area=5120,0,16,16"), "").unwrap().into_bytes();
    assert_eq!(tile("saved").len(), 3 * 256);
    assert!(tile("saved").chunks(3).any(|pixel| pixel != &tile("saved")[..3]));
    assert_eq!(json(&api, "world?files=mine&seed=78", "")["save"], Value::Null);
}

#[test]
fn a_file_of_no_known_kind_is_refused_by_name() {
    for (name, bytes) in [("notes.txt", "words"), ("level.dat", ""), ("a.zip", "PK"), ("a.toml", "format =")] {
        let refusal = post(&api(), &format!("file?id=1&name={name}"), bytes).unwrap_err();
        assert!(refusal.status == 400 && refusal.cause.contains(name), "{refusal:?}");
    }
}

#[test]
fn advice_names_no_option_of_the_command_line() {
    for address in ["nearest?game=java-1.16&kind=fortress&area=0,0,1,1", "world?game=bedrock-1.16&seed=99999999999"] {
        let refusal = post(&api(), address, "").unwrap_err();
        assert!(refusal.cause.contains("hint: ") && !refusal.cause.contains("--"), "{refusal:?}");
    }
}

#[test]
fn slices_give_the_hits_of_the_whole() {
    let (api, clause) = (api(), "jungle within 100");
    let finder = Finder::builder(World::builder().game(Game::java(1, 6, 4))).build(&[clause]).unwrap();
    let expected: Vec<_> = (5..65).filter(|seed| finder.check(*seed).unwrap().is_some()).collect();
    let (mut spans, mut hits) = (vec![(0, 25), (25, 1000)], Vec::<i64>::new());
    while let Some((from, count)) = spans.pop() {
        let answer = json(&api, &format!("find?game=java-1.6&seeds=5..65&from={from}&count={count}"), clause);
        for part in answer["parts"].as_array().unwrap() {
            let number = |value: &Value| value.as_str().unwrap().parse::<i64>().unwrap();
            let [from, count, done] = ["from", "count", "done"].map(|name| number(&part[name]));
            spans.extend((done < count).then_some((from + done, count - done)));
            hits.extend(part["hits"].as_array().unwrap().iter().map(|hit| number(&hit["seed"])));
        }
    }
    hits.sort_unstable();
    assert!(!hits.is_empty());
    assert_eq!(hits, expected);
}

#[test]
fn the_built_in_tables_are_of_the_usual_sample_and_agree_with_each_other_and_the_map() {
    let (api, game) = (api(), Game::NEWEST_BEDROCK);
    let table = |name: &str| {
        let address = format!("climate/{name}?game={game}");
        assert_eq!(Request::new(&address).effort(), Effort::Short);
        json(&api, &address, "")
    };
    let distances: Distances = serde_json::from_value(table("distances")).unwrap();
    let neighbours: Neighbours = serde_json::from_value(table("neighbours")).unwrap();
    assert_eq!((distances.game, distances.sampling), (game, Sampling::DISTANCES));
    assert_eq!((neighbours.game, neighbours.sampling), (game, Sampling::neighbours(neighbours.dimension)));
    for pair in &distances.pairs {
        let is_observed = neighbours.between(pair.a, pair.b).is_some_and(|it| it.contacts > 0);
        assert_eq!(is_observed, pair.closest.is_some_and(|it| it.blocks == 0), "{} and {}", pair.a, pair.b);
    }
    for (pair, closest) in distances.pairs.iter().step_by(40).filter_map(|pair| Some((pair, pair.closest?))) {
        let world = World::builder().game(game).seed(closest.seed).build().unwrap();
        let biome =
            |[x, z]: [i32; 2]| -> Biome { world.biome_source().at(Scale::Quart, x / 4, z / 4, Height::Surface) };
        assert_eq!((biome(closest.a), biome(closest.b)), (pair.a, pair.b));
    }
}
