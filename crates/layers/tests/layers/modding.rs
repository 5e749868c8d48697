//! Changing a stack from outside, and the layers that the stock stacks use little or not at all.

use worldloom_layers::*;

const ORCHARD: Biome = Biome(100);
const AREA: Area = Area::around(0, 0, 300);

fn stock(game: Game) -> LayerStack {
    LayerStack::stock(&WorldOptions::new(game, 0)).unwrap()
}

fn java() -> LayerStack {
    stock(Game::java(1, 6, 4))
}

fn map(stack: &LayerStack) -> Vec<Biome> {
    stack.seed(7).area(Scale::Quart, AREA, Height::Surface)
}

fn seen(stack: &LayerStack) -> BiomeSet {
    map(stack).into_iter().collect()
}

fn forest_to_orchard(at: Around, _: &mut CellRng) -> Biome {
    if at.centre == Biome::FOREST { ORCHARD } else { at.centre }
}

#[test]
fn an_inserted_layer_acts_at_its_place_and_can_be_removed() {
    let expected: Vec<_> =
        map(&java()).into_iter().map(|biome| if biome == Biome::FOREST { ORCHARD } else { biome }).collect();
    assert!(expected.contains(&ORCHARD));
    for place in ["shore", "detail_zoom_4", "river_mixer"] {
        let (mut after, mut before) = (java(), java());
        assert!(map(after.insert_after(place, "orchard", forest_to_orchard, 1).unwrap()) == expected, "{place}");
        assert!(map(before.insert_before(place, "orchard", forest_to_orchard, 1).unwrap()) == expected, "{place}");
        assert!(map(after.remove("orchard").unwrap()) == map(&java()), "{place}");
    }
}

#[test]
fn a_layer_after_a_fork_reaches_both_branches_and_one_before_a_branch_only_that() {
    let drown = |_: Around, _: &mut CellRng| Biome::OCEAN;
    let rivers = |stack: &LayerStack| stack.seed(7).layer("river", AREA).unwrap();
    assert!(rivers(java().insert_after("add_mushroom_island", "drown", drown, 1).unwrap()) != rivers(&java()));
    assert!(rivers(java().insert_before("biome_init", "drown", drown, 1).unwrap()) == rivers(&java()));
}

#[test]
fn a_rule_sees_its_neighbours_where_they_are() {
    let shifted =
        |rule: fn(Around, &mut CellRng) -> Biome| map(java().insert_after("river_mixer", "shift", rule, 1).unwrap());
    let from = |x, z| java().seed(7).area(Scale::Quart, Area { x: AREA.x + x, z: AREA.z + z, ..AREA }, Height::Surface);
    assert!(shifted(|at, _| at.north) == from(0, -1));
    assert!(shifted(|at, _| at.east) == from(1, 0));
    assert!(shifted(|at, _| at.corners()[2]) == from(-1, 1));
}

#[test]
fn layers_can_be_replaced_and_removed() {
    let deserts = BiomeInitLayer::new(&[Biome::DESERT], &[Biome::DESERT]);
    let land = seen(java().replace("biome_init", deserts).unwrap());
    assert!(land.contains(Biome::DESERT_HILLS) && !land.contains(Biome::FOREST));
    assert!(seen(&java()).contains(Biome::BEACH) && !seen(java().remove("shore").unwrap()).contains(Biome::BEACH));
    assert!(!seen(java().remove("river_mixer").unwrap().remove("swamp_rivers").unwrap()).contains(Biome::RIVER));
    assert_eq!(java().scale_of("Biome Init"), Ok(256));
    assert_eq!(java().remove("detail_zoom_4").unwrap().scale_of("biome_init"), Ok(128));
}

#[test]
fn a_change_that_cannot_be_made_says_why_and_changes_nothing() {
    let mut stack = java();
    let mut error = |change: fn(&mut LayerStack) -> Result<&mut LayerStack, StackError>| {
        change(&mut stack).unwrap_err().to_string()
    };
    assert!(error(|stack| stack.remove("shores")).contains("shore"));
    assert!(error(|stack| stack.remove("island")).contains("replace it"));
    assert!(error(|stack| stack.push("smooth", SmoothLayer, 1)).contains("already"));
    assert!(error(|stack| stack.replace("shore", RiverMixerLayer::default())).contains("reads 2"));
    assert!(error(|stack| stack.insert_after("shore", "more", IslandLayer, 1)).contains("reads 0"));
    assert!(stack.names().eq(java().names()));
    assert!(LayerStack::new().push("smooth", SmoothLayer, 1).is_err());
    assert_eq!(seen(&LayerStack::new()), BiomeSet::of(&[Biome::OCEAN]));
}

#[test]
fn a_new_biome_takes_only_from_those_that_it_replaces() {
    let mut orchard = NewBiome::new(ORCHARD);
    (orchard.replaces, orchard.share) = (BiomeSet::of(&[Biome::FOREST, Biome::PLAINS]), 0.5);
    (orchard.hills, orchard.shore) = (Some(Biome(101)), Some(Biome(102)));
    let wide = Area::around(0, 0, 200);
    for game in [Game::java(1, 0, 0), Game::CONSOLE, Game::java(1, 16, 5), Game::CONSOLE_LATE] {
        let (plain, mut modded) = (stock(game), stock(game));
        modded.add_biome(&orchard).unwrap();
        let (before, after) =
            (plain.seed(7).layer("biome_init", wide).unwrap(), modded.seed(7).layer("biome_100", wide).unwrap());
        let taken: Vec<_> = before.iter().zip(&after).filter(|(before, after)| before != after).collect();
        assert!(taken.iter().all(|&(&before, &after)| orchard.replaces.contains(before) && after == ORCHARD));
        let share =
            taken.len() as f64 / before.iter().filter(|&&biome| orchard.replaces.contains(biome)).count() as f64;
        assert!((0.47..0.53).contains(&share), "{game} {share}");
        let all = BiomeSet::of(&[ORCHARD, Biome(101), Biome(102)]);
        let chunks: BiomeSet =
            modded.seed(7).early_layers().area(Scale::Chunk, AREA, Height::Surface).into_iter().collect();
        assert_eq!((chunks & all, modded.biomes() & all), (all, all), "{game}");
        assert!(modded.add_biome(&orchard).is_err());
    }
}

#[test]
fn a_listed_biome_is_dealt_like_the_others() {
    let mut orchard = NewBiome::new(ORCHARD);
    orchard.listed = 2;
    for game in [Game::CONSOLE, Game::java(1, 12, 2)] {
        let regions = stock(game).add_biome(&orchard).unwrap().seed(7).layer("biome_init", AREA).unwrap();
        let count = |biome| regions.iter().filter(|&&region| region == biome).count() as f64;
        assert!((1.9..2.1).contains(&(count(ORCHARD) / count(Biome::SWAMP))), "{game}");
    }
}

#[test]
fn an_override_covers_its_grid_and_no_more() {
    let ids = vec![Biome::JUNGLE, BiomeOverrideLayer::KEEP, ORCHARD, Biome::DESERT];
    assert!(BiomeOverrideLayer::new(Area::new(-1, -1, 3, 2), ids.clone(), 4).is_none());
    let mut stack = java();
    stack.push("override", BiomeOverrideLayer::new(Area::new(-1, -1, 2, 2), ids, 4).unwrap(), 0).unwrap();
    let at = |stack: &LayerStack, x, z| stack.seed(7).at(Scale::Block, x, z, Height::Surface);
    assert_eq!([at(&stack, -4, -1), at(&stack, -1, 0), at(&stack, 3, 3)], [Biome::JUNGLE, ORCHARD, Biome::DESERT]);
    assert_eq!([at(&stack, 0, -1), at(&stack, 4, 0)], [at(&java(), 0, -1), at(&java(), 4, 0)]);
    assert_eq!(stack.seed(7).at(Scale::Quart, -1, 0, Height::Surface), ORCHARD);
}

/// Desert west of x 0 and taiga from there on.
fn two_biomes() -> LayerStack {
    let halves = |at: Around, _: &mut CellRng| if at.x < 0 { Biome::DESERT } else { Biome::TAIGA };
    let mut stack = LayerStack::new();
    stack.push("island", IslandLayer, 1).unwrap().push("biomes", halves, 2).unwrap();
    stack
}

#[test]
fn weather_follows_the_biomes_and_a_smooth_zoom_blends_it() {
    let (mut stack, table) = (two_biomes(), BiomeTable::stock(Game::CONSOLE));
    stack.push("temperature", TemperatureLayer::new(&table), 0).unwrap().push("zoom", SmoothZoomLayer, 1000).unwrap();
    let (hot, cold) = (2 * 65536, 3276);
    let world = stack.seed(7);
    assert_eq!(world.numbers("temperature", Area::new(-1, 0, 2, 1)), Ok(vec![hot, cold]));
    let zoomed = world.numbers("zoom", Area::new(-2, 0, 3, 400)).unwrap();
    assert!(zoomed.chunks(3).all(|row| row[0] == hot && (cold..=hot).contains(&row[1]) && row[2] == cold));
    let mean = zoomed.chunks(3).map(|row| row[1]).sum::<i32>() / 400;
    assert!((mean - (hot + cold) / 2).abs() < 5000, "{mean}");
}

#[test]
fn mixers_draw_weather_toward_the_biomes_less_each_round() {
    let (mut stack, table) = (two_biomes(), BiomeTable::stock(Game::CONSOLE));
    stack.push("desert", |_: Around, _: &mut CellRng| Biome::DESERT, 3).unwrap();
    stack.push("hot", TemperatureLayer::new(&table), 0).unwrap();
    stack.push_onto(&["desert"], "dry", DownfallLayer::new(&table), 0).unwrap();
    stack.push_onto(&["hot", "biomes"], "temperature", TemperatureMixerLayer::new(&table, 1), 0).unwrap();
    stack.push_onto(&["dry", "biomes"], "downfall", DownfallMixerLayer::new(&table, 1), 0).unwrap();
    let across = |name| stack.seed(7).numbers(name, Area::new(-1, 0, 2, 1)).unwrap();
    assert_eq!(across("temperature"), [131_072, 131_072 + (3276 - 131_072) / 3]);
    assert_eq!(across("downfall"), [0, 52_428 / 2]);
}
