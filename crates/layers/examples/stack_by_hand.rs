//! A tool that needs no other crate of Worldloom. It stacks the layers in the order of the console's modding guide,
//! which is not the order of any real game, and draws the biomes.
//!
//! `cargo run -p worldloom-layers --example stack_by_hand [FILE.png]`

mod picture;

use worldloom_layers::*;

fn stack() -> Result<LayerStack, StackError> {
    let (mut stack, add_island) = (LayerStack::new(), AddIslandLayer::default());
    stack.push("island", IslandLayer, 1)?.push("fuzzy_zoom", FuzzyZoomLayer, 2000)?.push("land_1", add_island, 1)?;
    stack.push("zoom", ZoomLayer, 2001)?.push("land_2", add_island, 2)?;

    stack.push("river_init", RiverInitLayer, 100)?;
    for n in 0..6 {
        stack.push(&format!("river_zoom_{n}"), ZoomLayer, 1000 + n)?;
    }
    stack.push("river", RiverLayer::default(), 1)?.push("river_smooth", SmoothLayer, 1000)?;

    stack.push_onto(&["land_2"], "snow", AddSnowLayer, 2)?;
    stack.push("snow_zoom_1", ZoomLayer, 2002)?.push("snow_zoom_2", ZoomLayer, 2003)?.push("land_3", add_island, 4)?;
    stack.push("mushrooms", AddMushroomIslandLayer, 5)?.push("biome_init", BiomeInitLayer::default(), 200)?;
    stack.push("biome_zoom_1", ZoomLayer, 1000)?.push("biome_zoom_2", ZoomLayer, 1001)?;
    stack.push("hills", RegionHillsLayer::default(), 1000)?.push("shore", ShoreLayer::default(), 1000)?;
    // A smooth zoom blends ids as if they were numbers, so borders get specks of the ids in between.
    stack.push("smooth_zoom_1", SmoothZoomLayer, 1000)?.push("smooth_zoom_2", SmoothZoomLayer, 1001)?;
    stack.push("smooth", SmoothLayer, 1000)?;

    let table = &BiomeTable::stock(Game::CONSOLE);
    stack.push_onto(&["shore"], "heat", TemperatureLayer::new(table), 0)?.push("heat_zoom", SmoothZoomLayer, 1000)?;
    stack.push_onto(&["heat_zoom", "smooth_zoom_1"], "temperature", TemperatureMixerLayer::new(table, 2), 0)?;
    stack.push_onto(&["shore"], "rain", DownfallLayer::new(table), 0)?.push("rain_zoom", SmoothZoomLayer, 1000)?;
    stack.push_onto(&["rain_zoom", "smooth_zoom_1"], "downfall", DownfallMixerLayer::new(table, 2), 0)?;

    stack.push_onto(&["smooth", "river_smooth"], "river_mixer", RiverMixerLayer::default(), 100)?;
    stack.push("voronoi_zoom", VoronoiZoom::default(), 10)?;
    let clearing = BiomeOverrideLayer::new(Area::around(0, 0, 1), vec![Biome::PLAINS; 4], 32).expect("2 by 2 ids");
    stack.push("override", clearing, 0)?;
    Ok(stack)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (world, area) = (stack()?.seed(5), Area::around(0, 0, 256));
    for name in ["temperature", "downfall"] {
        let at_origin = world.numbers(name, Area::new(0, 0, 1, 1))?[0];
        println!("{name} at the origin: {:.2}", f64::from(at_origin) / 65536.0);
    }
    picture::write("stack_by_hand.png", area.width, &[&world.area(Scale::Block, area, Height::Surface)])
}

#[test]
fn it_makes_land_sea_and_rivers_around_its_clearing() {
    let world = stack().unwrap().seed(5);
    let blocks = |radius| world.area(Scale::Block, Area::around(0, 0, radius), Height::Surface);
    assert_eq!(blocks(32), [Biome::PLAINS; 64 * 64]);
    let all = blocks(256);
    assert!([Biome::OCEAN, Biome::FOREST, Biome::RIVER].iter().all(|biome| all.contains(biome)));
}
