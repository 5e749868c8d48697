//! Each game's own stack.

use std::ops::Range;

use worldloom_model::Dimension;

use crate::layers::EarlyWarmthLayer;
use crate::layers::*;
use crate::random::Salt;
use crate::version::{Continents, Version};
use crate::{Area, Biome, BiomeScale, BiomeSet, BiomeTable, Game, Layer, LayerStack, WorldOptions, WorldType};

impl LayerStack {
    /// The overworld's layers for these options, or `None` if the game does not make its biomes with layers.
    pub fn stock(options: &WorldOptions) -> Option<Self> {
        let version = Version::of(options.game)?;
        let biome_zooms = match options.biome_scale {
            BiomeScale::Small if version.late_console => 0,
            BiomeScale::Medium if version.late_console => 1,
            _ => 2,
        };
        let custom = options.customized();
        let is_large = options.world_type == WorldType::LargeBiomes && version.large_biomes;
        let mut builder = StackBuilder {
            stack: Self::with_seed_mask(options.game.seed_mask()),
            top: String::new(),
            version,
            biome_zooms,
            biome_size: if is_large { 6 } else { custom.biome_size.into() },
            river_size: if is_large && version.large_rivers { 6 } else { custom.river_size.into() },
            fixed_biome: custom.fixed_biome,
            small_mushroom_islands: version.small_mushroom_islands && (!version.late_console || biome_zooms == 0),
        };
        builder.all(options);
        Some(builder.stack)
    }

    /// The biomes of a game's [`stock`](Self::stock) stack whose extent is an estimate.
    pub fn estimated_biomes(game: Game) -> BiomeSet {
        Version::of(game).map_or(BiomeSet::EMPTY, |version| version.estimated)
    }
}

struct StackBuilder {
    stack: LayerStack,
    /// The layer that the next one reads.
    top: String,
    version: Version,
    biome_zooms: i64,
    /// The zooms from the hills to 1:4.
    biome_size: i64,
    /// The zooms of the rivers, after their first two.
    river_size: i64,
    fixed_biome: Option<Biome>,
    small_mushroom_islands: bool,
}

impl StackBuilder {
    fn all(&mut self, options: &WorldOptions) {
        self.continents();
        let continents = self.top.clone();
        self.rivers();
        self.top = continents;
        self.regions();
        let regions = self.top.clone();
        let details = self.details();
        if self.version.weather {
            let table = &BiomeTable::stock(options.game);
            self.top = regions.clone();
            self.weather(
                "temperature",
                TemperatureLayer::new(table),
                |round| TemperatureMixerLayer::new(table, round),
                &details,
            );
            self.top = regions;
            self.weather(
                "downfall",
                DownfallLayer::new(table),
                |round| DownfallMixerLayer::new(table, round),
                &details,
            );
        }
        self.top = "smooth".to_owned();
        let on_mushrooms = if self.version.late_console { Biome::MUSHROOM_FIELDS } else { Biome::MUSHROOM_FIELD_SHORE };
        self.mix("river_smooth", "river_mixer", RiverMixerLayer { on_mushrooms }, 100);
        if let Some(temperatures) = self.version.oceans {
            self.oceans(temperatures);
        }
        if self.version.late_console {
            let inside = Area::around(0, 0, 2 * options.size.chunks(Dimension::Overworld));
            self.add("clamp", ClampLayer { inside }, 0);
        }
        self.add("voronoi_zoom", self.version.voronoi, 10);
    }

    fn continents(&mut self) {
        let add_island = self.version.add_island();
        self.add("island", IslandLayer, 1).add("fuzzy_zoom", FuzzyZoomLayer, 2000).add("add_island_1", add_island, 1);
        self.add("land_zoom_1", ZoomLayer, 2001).add("add_island_2", add_island, 2);
        match self.version.continents {
            Continents::Wide => {
                for n in 2..5 {
                    self.zooms("land_zoom", n..n + 1, 2000 + n).add(&format!("add_island_{}", n + 1), add_island, 3);
                }
                return;
            }
            Continents::Snowy => {
                self.add("add_snow", AddSnowLayer, 2).add("land_zoom_2", ZoomLayer, 2002).add(
                    "add_island_3",
                    add_island,
                    3,
                );
            }
            Continents::Climates => {
                self.add("add_island_2b", add_island, 50).add("add_island_2c", add_island, 70);
                self.add("remove_too_much_ocean", RemoveTooMuchOceanLayer, 2);
                self.add("add_snow", AddClimateLayer, 2).add("add_island_3", add_island, 3);
                self.add("cool_edge", ClimateEdgeLayer::COOL, 2).add("thaw_edge", ClimateEdgeLayer::THAW, 2);
                self.add("add_special", AddSpecialLayer, 3).add("land_zoom_2", ZoomLayer, 2002);
            }
        }
        self.add("land_zoom_3", ZoomLayer, 2003).add("add_island_4", add_island, 4);
        if !self.small_mushroom_islands {
            self.add("add_mushroom_island", AddMushroomIslandLayer, 5);
        }
        if self.has_climates() {
            self.add("deep_ocean", DeepOceanLayer, 4);
        }
    }

    fn rivers(&mut self) {
        let end = 3 + self.river_size;
        if self.has_climates() {
            self.add("river_init", RegionNoiseLayer, 100);
            self.shared_zooms("river_zoom", 1..3, 1000).shared_zooms("river_zoom", 3..end, 1000);
            self.add("river", RiverLayer::Borders, 1);
        } else {
            self.add("river_init", RiverInitLayer, 100).zooms("river_zoom", 1..end, 1000);
            self.add("river", RiverLayer::Flooding, 1);
        }
        self.add("river_smooth", SmoothLayer, 1000);
    }

    /// Biomes and their hills, down to 1:64.
    fn regions(&mut self) {
        let version = self.version;
        if !self.has_climates() {
            let temperate = &BiomeInitLayer::TEMPERATE[..if version.jungle { 7 } else { 6 }];
            let hardy: &[Biome] = if version.cold_taiga { &[Biome::TAIGA] } else { &[] };
            self.add("biome_init", BiomeInitLayer::new(temperate, hardy), 200).zooms("biome_zoom", 1..3, 1000);
            if version.hills {
                self.add("region_hills", RegionHillsLayer::default(), 1000);
            }
            return;
        }
        let biomes =
            if version.more_plains { BiomeInitLayer::with_more_plains() } else { BiomeInitLayer::by_climate() };
        self.add("biome_init", self.fixed_biome.map_or(biomes, BiomeInitLayer::fixed), 200);
        if version.bamboo {
            self.add("bamboo", RareBiomeLayer::BAMBOO, 1001).last().hidden = !version.coarse_bamboo;
        }
        self.shared_zooms("biome_zoom", 1..1 + self.biome_zooms, 1000).add("biome_edge", BiomeEdgeLayer, 1000);
        let mut mutations = "river_zoom_2";
        if !version.seeded_mutations {
            self.top = "river_init".to_owned();
            self.add("mutation_zoom_1", ZoomLayer, 0).last().salt = Salt::UNSEEDED;
            self.add("mutation_zoom_2", ZoomLayer, 0).last().salt = Salt::UNSEEDED;
            (self.top, mutations) = ("biome_edge".to_owned(), "mutation_zoom_2");
        }
        let mut hills = MutatedHillsLayer::default();
        if version.mixed_up_birches {
            hills.mix_up_birches();
        }
        if version.mutations_keep_ocean {
            hills.keep_ocean_among_mutations();
        }
        if version.plateaus_apart {
            hills.set_plateaus_apart();
        }
        self.mix(mutations, "region_hills", hills, 1000).add("sunflowers", RareBiomeLayer::SUNFLOWERS, 1001);
    }

    /// Coasts, and the zooms to 1:4. Returns the last layer of each zoom's round.
    fn details(&mut self) -> Vec<String> {
        let mut rounds = Vec::new();
        for round in 1..=self.biome_size {
            self.zooms("detail_zoom", round..round + 1, 999 + round);
            match round {
                1 => self.coasts(),
                2 if self.version.hills => self.shores(),
                _ => {}
            }
            if self.biome_size == 1 {
                self.shores();
            }
            rounds.push(self.top.clone());
        }
        self.add("smooth", SmoothLayer, 1000);
        rounds
    }

    fn coasts(&mut self) {
        self.add("add_island_coast", self.version.add_island(), 3);
        if self.small_mushroom_islands {
            self.add("add_mushroom_island", AddMushroomIslandLayer, 5);
        }
        if !self.version.hills {
            self.add("shore", ShoreLayer::mushrooms_only(), 1000);
        }
    }

    fn shores(&mut self) {
        if self.small_mushroom_islands {
            self.add("grow_mushroom_island", GrowMushroomIslandLayer, 5);
        }
        if self.version.rims_after_beaches {
            let [beaches, rims] = ShoreLayer::varied_in_two();
            self.add("shore", beaches, 1000).add("shore_rims", rims, 1000);
        } else if self.has_climates() {
            self.add("shore", ShoreLayer::varied(), 1000);
        } else {
            self.add("shore", ShoreLayer::default(), 1000).add("swamp_rivers", SwampRiversLayer, 1000);
        }
    }

    /// A branch that ends in a layer of blocks called `name`.
    fn weather<M: Layer>(&mut self, name: &str, source: impl Layer, mixer: impl Fn(u8) -> M, rounds: &[String]) {
        self.add(&format!("{name}_init"), source, 0);
        for (round, biomes) in (0..).zip(rounds) {
            // PARITY: a mixer passes the world seed on only to its biome parent, so this zoom is never seeded.
            self.add(&format!("{name}_zoom_{}", round + 1), SmoothZoomLayer, 0).last().salt = Salt::UNSEEDED;
            self.mix(biomes, &format!("{name}_mixer_{}", round + 1), mixer(round), 0);
        }
        self.add(&format!("{name}_zoom_5"), SmoothZoomLayer, 1000).add(name, SmoothZoomLayer, 1001);
    }

    fn oceans(&mut self, temperatures: OceanTemperatureLayer) {
        let land = self.top.clone();
        self.add("ocean_temperature", temperatures, 2);
        let mut mixer = OceanMixerLayer::MildCoasts;
        if temperatures != OceanTemperatureLayer::Noise {
            self.add("ocean_edge", OceanEdgeLayer, 2);
            mixer = OceanMixerLayer::Plain;
        }
        self.shared_zooms("ocean_zoom", 1..7, 2001).top = land;
        self.mix("ocean_zoom_6", "ocean_mixer", mixer, 100);
        if self.version.early_warmth {
            self.add("early_warmth", EarlyWarmthLayer, 0);
        }
    }

    fn has_climates(&self) -> bool {
        self.version.continents == Continents::Climates
    }

    fn add(&mut self, name: &str, layer: impl Layer, salt: i64) -> &mut Self {
        self.mix("", name, layer, salt)
    }

    /// Adds a layer that reads as many as it needs of the top layer and `second`.
    fn mix(&mut self, second: &str, name: &str, layer: impl Layer, salt: i64) -> &mut Self {
        let parents = &[&self.top, second][..layer.parents()];
        self.stack.push_onto(parents, name, layer, salt).expect("the stock stacks are well formed");
        self.top = name.to_owned();
        self
    }

    /// Adds a numbered run of zooms, whose salts count up from `salt`.
    fn zooms(&mut self, name: &str, numbers: Range<i64>, salt: i64) -> &mut Self {
        for (salt, number) in (salt..).zip(numbers) {
            self.add(&format!("{name}_{number}"), ZoomLayer, salt);
        }
        self
    }

    /// Like [`zooms`](Self::zooms), but where a game shares salts, all the zooms get that of the second.
    fn shared_zooms(&mut self, name: &str, numbers: Range<i64>, salt: i64) -> &mut Self {
        if !self.version.shared_salts {
            return self.zooms(name, numbers, salt);
        }
        for number in numbers {
            self.zooms(name, number..number + 1, salt + 1);
        }
        self
    }

    fn last(&mut self) -> &mut crate::node::LayerNode {
        self.stack.nodes_mut().last_mut().expect("a layer was just added")
    }
}
