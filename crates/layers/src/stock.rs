//! Each game's own stack.

use crate::layers::*;
use crate::{Biome, Game, LayerStack, StackError, WorldOptions, WorldType};

impl LayerStack {
    /// The overworld's layers for these options, or `None` if the game does not make its biomes with layers.
    pub fn stock(options: &WorldOptions) -> Option<Self> {
        let rows = [
            (Game::java(1, 2, 0), true),
            (Game::java(1, 7, 0), false),
            (Game::console(12), true),
            (Game::console(31), false),
        ];
        options.game.row(&rows)?.then(|| build(options).expect("the stock stacks are well formed"))
    }
}

fn build(options: &WorldOptions) -> Result<LayerStack, StackError> {
    let console = options.game.since(Game::console(12));
    let old = !console && !options.game.since(Game::java(1, 3, 0));
    let zooms = if options.world_type == WorldType::LargeBiomes && !old { 6 } else { 4 };
    let mut s = LayerStack::new();
    let add = AddIslandLayer::Freezing;
    s.push("island", IslandLayer, 1)?.push("fuzzy_zoom", FuzzyZoomLayer, 2000)?.push("add_island_1", add, 1)?;
    s.push("land_zoom_1", ZoomLayer, 2001)?.push("add_island_2", add, 2)?.push("add_snow", AddSnowLayer, 2)?;
    s.push("land_zoom_2", ZoomLayer, 2002)?.push("add_island_3", add, 3)?;
    s.push("land_zoom_3", ZoomLayer, 2003)?.push("add_island_4", add, 4)?;
    if !console {
        s.push("add_mushroom_island", AddMushroomIslandLayer, 5)?;
    }
    s.push("river_init", RiverInitLayer, 100)?;
    for n in 0..zooms + 2 {
        s.push(&format!("river_zoom_{}", n + 1), ZoomLayer, 1000 + n)?;
    }
    s.push("river", RiverLayer::Flooding, 1)?.push("river_smooth", SmoothLayer, 1000)?;
    let init = BiomeInitLayer::new(&BiomeInitLayer::TEMPERATE, if old { &[] } else { &[Biome::TAIGA] });
    s.push_onto(&[if console { "add_island_4" } else { "add_mushroom_island" }], "biome_init", init, 200)?;
    s.push("biome_zoom_1", ZoomLayer, 1000)?.push("biome_zoom_2", ZoomLayer, 1001)?;
    s.push("region_hills", RegionHillsLayer::default(), 1000)?;
    s.push("detail_zoom_1", ZoomLayer, 1000)?.push("add_island_coast", add, 3)?;
    if console {
        s.push("add_mushroom_island", AddMushroomIslandLayer, 5)?;
    }
    s.push("detail_zoom_2", ZoomLayer, 1001)?;
    if console {
        s.push("grow_mushroom_island", GrowMushroomIslandLayer, 5)?;
    }
    s.push("shore", ShoreLayer::default(), 1000)?.push("swamp_rivers", SwampRiversLayer, 1000)?;
    for n in 2..zooms {
        s.push(&format!("detail_zoom_{}", n + 1), ZoomLayer, 1000 + n)?;
    }
    s.push("smooth", SmoothLayer, 1000)?;
    s.push_onto(&["smooth", "river_smooth"], "river_mixer", RiverMixerLayer::default(), 100)?;
    s.push("voronoi_zoom", VoronoiZoom, 10)?;
    Ok(s)
}
