//! Biome ids, with their names and map colours.

use std::fmt;
use std::str::FromStr;

use crate::{UnknownName, same_name};

/// A biome, by the id that seed tools use in every edition. Layers also keep their own marks in this type.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::TransparentWrapper)]
#[repr(transparent)]
pub struct Biome(pub u8);

macro_rules! biomes {
    ($($constant:ident = $id:literal, $colour:literal, [$name:literal $(, $older:literal)*];)+) => {
        impl Biome {
            $(#[doc = concat!("`", $name, "`", $(", or `", $older, "`",)* ".")]
            pub const $constant: Self = Self($id);)+

            /// Every biome of every game.
            pub const ALL: &'static [Self] = &[$(Self::$constant),+];

            /// Every name that the biome has had, today's first. Empty for an id that no game uses.
            pub const fn names(self) -> &'static [&'static str] {
                match self.0 {
                    $($id => &[$name $(, $older)*],)+
                    _ => &[],
                }
            }

            /// The biome's RGB colour on a map, as players know it from Amidst and cubiomes.
            pub const fn colour(self) -> [u8; 3] {
                let colour: u32 = match self.0 {
                    $($id => $colour,)+
                    _ => 0,
                };
                let [_, red, green, blue] = colour.to_be_bytes();
                [red, green, blue]
            }
        }
    };
}

biomes! {
    OCEAN = 0, 0x000070, ["ocean"];
    PLAINS = 1, 0x8db360, ["plains"];
    DESERT = 2, 0xfa9418, ["desert"];
    WINDSWEPT_HILLS = 3, 0x606060, ["windswept_hills", "extreme_hills", "mountains"];
    FOREST = 4, 0x056621, ["forest"];
    TAIGA = 5, 0x0b6659, ["taiga"];
    SWAMP = 6, 0x07f9b2, ["swamp", "swampland"];
    RIVER = 7, 0x0000ff, ["river"];
    NETHER_WASTES = 8, 0xbf3b3b, ["nether_wastes", "hell", "nether"];
    THE_END = 9, 0x8080ff, ["the_end", "sky"];
    FROZEN_OCEAN = 10, 0x7070d6, ["frozen_ocean"];
    FROZEN_RIVER = 11, 0xa0a0ff, ["frozen_river"];
    SNOWY_PLAINS = 12, 0xffffff, ["snowy_plains", "ice_plains", "snowy_tundra", "ice_flats", "tundra"];
    SNOWY_MOUNTAINS = 13, 0xa0a0a0, ["snowy_mountains", "ice_mountains"];
    MUSHROOM_FIELDS = 14, 0xff00ff, ["mushroom_fields", "mushroom_island"];
    MUSHROOM_FIELD_SHORE = 15, 0xa000ff, ["mushroom_field_shore", "mushroom_island_shore"];
    BEACH = 16, 0xfade55, ["beach", "beaches"];
    DESERT_HILLS = 17, 0xd25f12, ["desert_hills"];
    WOODED_HILLS = 18, 0x22551c, ["wooded_hills", "forest_hills"];
    TAIGA_HILLS = 19, 0x163933, ["taiga_hills"];
    MOUNTAIN_EDGE = 20, 0x72789a, ["mountain_edge", "extreme_hills_edge", "smaller_extreme_hills"];
    JUNGLE = 21, 0x537b09, ["jungle"];
    JUNGLE_HILLS = 22, 0x2c4205, ["jungle_hills"];
    SPARSE_JUNGLE = 23, 0x628b17, ["sparse_jungle", "jungle_edge"];
    DEEP_OCEAN = 24, 0x000030, ["deep_ocean"];
    STONY_SHORE = 25, 0xa2a284, ["stony_shore", "stone_beach", "stone_shore"];
    SNOWY_BEACH = 26, 0xfaf0c0, ["snowy_beach", "cold_beach"];
    BIRCH_FOREST = 27, 0x307444, ["birch_forest"];
    BIRCH_FOREST_HILLS = 28, 0x1f5f32, ["birch_forest_hills"];
    DARK_FOREST = 29, 0x40511a, ["dark_forest", "roofed_forest"];
    SNOWY_TAIGA = 30, 0x31554a, ["snowy_taiga", "cold_taiga", "taiga_cold"];
    SNOWY_TAIGA_HILLS = 31, 0x243f36, ["snowy_taiga_hills", "cold_taiga_hills", "taiga_cold_hills"];
    OLD_GROWTH_PINE_TAIGA = 32, 0x596651, ["old_growth_pine_taiga", "mega_taiga", "giant_tree_taiga", "redwood_taiga"];
    GIANT_TREE_TAIGA_HILLS = 33, 0x454f3e, ["giant_tree_taiga_hills", "mega_taiga_hills", "redwood_taiga_hills"];
    WINDSWEPT_FOREST = 34, 0x507050, ["windswept_forest", "extreme_hills_plus", "wooded_mountains", "extreme_hills_with_trees", "extreme_hills+"];
    SAVANNA = 35, 0xbdb25f, ["savanna"];
    SAVANNA_PLATEAU = 36, 0xa79d64, ["savanna_plateau", "savanna_rock"];
    BADLANDS = 37, 0xd94515, ["badlands", "mesa"];
    WOODED_BADLANDS = 38, 0xb09765, ["wooded_badlands", "mesa_plateau_f", "wooded_badlands_plateau", "mesa_rock"];
    BADLANDS_PLATEAU = 39, 0xca8c65, ["badlands_plateau", "mesa_plateau", "mesa_clear_rock"];
    SMALL_END_ISLANDS = 40, 0x4b4bab, ["small_end_islands"];
    END_MIDLANDS = 41, 0xc9c959, ["end_midlands"];
    END_HIGHLANDS = 42, 0xb5b536, ["end_highlands"];
    END_BARRENS = 43, 0x7070cc, ["end_barrens"];
    WARM_OCEAN = 44, 0x0000ac, ["warm_ocean"];
    LUKEWARM_OCEAN = 45, 0x000090, ["lukewarm_ocean"];
    COLD_OCEAN = 46, 0x202070, ["cold_ocean"];
    DEEP_WARM_OCEAN = 47, 0x000050, ["deep_warm_ocean"];
    DEEP_LUKEWARM_OCEAN = 48, 0x000040, ["deep_lukewarm_ocean"];
    DEEP_COLD_OCEAN = 49, 0x202038, ["deep_cold_ocean"];
    DEEP_FROZEN_OCEAN = 50, 0x404090, ["deep_frozen_ocean"];
    SEASONAL_FOREST = 51, 0x2f560f, ["seasonal_forest"];
    RAINFOREST = 52, 0x47840e, ["rainforest"];
    SHRUBLAND = 53, 0x789e31, ["shrubland"];
    THE_VOID = 127, 0x000000, ["the_void", "void"];
    SUNFLOWER_PLAINS = 129, 0xb5db88, ["sunflower_plains", "mutated_plains"];
    DESERT_LAKES = 130, 0xffbc40, ["desert_lakes", "desert_m", "mutated_desert"];
    WINDSWEPT_GRAVELLY_HILLS = 131, 0x888888, ["windswept_gravelly_hills", "extreme_hills_m", "gravelly_mountains", "mutated_extreme_hills"];
    FLOWER_FOREST = 132, 0x2d8e49, ["flower_forest", "mutated_forest"];
    TAIGA_MOUNTAINS = 133, 0x338e81, ["taiga_mountains", "taiga_m", "mutated_taiga"];
    SWAMP_HILLS = 134, 0x2fffda, ["swamp_hills", "swampland_m", "mutated_swampland"];
    ICE_SPIKES = 140, 0xb4dcdc, ["ice_spikes", "ice_plains_spikes", "mutated_ice_flats"];
    MODIFIED_JUNGLE = 149, 0x7ba331, ["modified_jungle", "jungle_m", "mutated_jungle"];
    MODIFIED_JUNGLE_EDGE = 151, 0x8ab33f, ["modified_jungle_edge", "jungle_edge_m", "mutated_jungle_edge"];
    OLD_GROWTH_BIRCH_FOREST = 155, 0x589c6c, ["old_growth_birch_forest", "birch_forest_m", "tall_birch_forest", "mutated_birch_forest"];
    TALL_BIRCH_HILLS = 156, 0x47875a, ["tall_birch_hills", "birch_forest_hills_m", "mutated_birch_forest_hills"];
    DARK_FOREST_HILLS = 157, 0x687942, ["dark_forest_hills", "roofed_forest_m", "mutated_roofed_forest"];
    SNOWY_TAIGA_MOUNTAINS = 158, 0x597d72, ["snowy_taiga_mountains", "cold_taiga_m", "mutated_taiga_cold"];
    OLD_GROWTH_SPRUCE_TAIGA = 160, 0x818e79, ["old_growth_spruce_taiga", "mega_spruce_taiga", "giant_spruce_taiga", "mutated_redwood_taiga"];
    GIANT_SPRUCE_TAIGA_HILLS = 161, 0x6d7766, ["giant_spruce_taiga_hills", "redwood_taiga_hills_m", "mutated_redwood_taiga_hills"];
    MODIFIED_GRAVELLY_MOUNTAINS = 162, 0x789878, ["modified_gravelly_mountains", "extreme_hills_plus_m", "mutated_extreme_hills_with_trees"];
    WINDSWEPT_SAVANNA = 163, 0xe5da87, ["windswept_savanna", "savanna_m", "shattered_savanna", "mutated_savanna"];
    SHATTERED_SAVANNA_PLATEAU = 164, 0xcfc58c, ["shattered_savanna_plateau", "savanna_plateau_m", "mutated_savanna_rock"];
    ERODED_BADLANDS = 165, 0xff6d3d, ["eroded_badlands", "mesa_bryce", "mutated_mesa"];
    MODIFIED_WOODED_BADLANDS_PLATEAU = 166, 0xd8bf8d, ["modified_wooded_badlands_plateau", "mesa_plateau_f_m", "mutated_mesa_rock"];
    MODIFIED_BADLANDS_PLATEAU = 167, 0xf2b48d, ["modified_badlands_plateau", "mesa_plateau_m", "mutated_mesa_clear_rock"];
    BAMBOO_JUNGLE = 168, 0x849500, ["bamboo_jungle"];
    BAMBOO_JUNGLE_HILLS = 169, 0x5c6c04, ["bamboo_jungle_hills"];
    SOUL_SAND_VALLEY = 170, 0x4d3a2e, ["soul_sand_valley"];
    CRIMSON_FOREST = 171, 0x981a11, ["crimson_forest"];
    WARPED_FOREST = 172, 0x49907b, ["warped_forest"];
    BASALT_DELTAS = 173, 0x645f63, ["basalt_deltas"];
    DRIPSTONE_CAVES = 174, 0x4e3012, ["dripstone_caves"];
    LUSH_CAVES = 175, 0x283c00, ["lush_caves"];
    MEADOW = 177, 0x60a445, ["meadow"];
    GROVE = 178, 0x47726c, ["grove"];
    SNOWY_SLOPES = 179, 0xc4c4c4, ["snowy_slopes"];
    JAGGED_PEAKS = 180, 0xdcdcc8, ["jagged_peaks"];
    FROZEN_PEAKS = 181, 0xb0b3ce, ["frozen_peaks"];
    STONY_PEAKS = 182, 0x7b8f74, ["stony_peaks"];
    DEEP_DARK = 183, 0x031f29, ["deep_dark"];
    MANGROVE_SWAMP = 184, 0x2ccc8e, ["mangrove_swamp"];
    CHERRY_GROVE = 185, 0xff91c8, ["cherry_grove"];
    PALE_GARDEN = 186, 0x696d95, ["pale_garden"];
    SULFUR_CAVES = 187, 0xc8c828, ["sulfur_caves"];
    DAPPLED_FOREST = 188, 0xc8702a, ["dappled_forest"];
    ICE_CAVES = 189, 0x8cc8f0, ["ice_caves"];
}

impl Biome {
    /// The biome's id, as an index into a table of 256.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// A row of biomes as their id bytes.
    #[inline]
    pub fn as_bytes(biomes: &[Self]) -> &[u8] {
        bytemuck::TransparentWrapper::peel_slice(biomes)
    }

    /// A row of biomes as their id bytes, to be written.
    #[inline]
    pub fn as_bytes_mut(biomes: &mut [Self]) -> &mut [u8] {
        bytemuck::TransparentWrapper::peel_slice_mut(biomes)
    }
}

impl fmt::Display for Biome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.names().first() {
            Some(name) => f.pad(name),
            None => f.pad(&format!("biome_{}", self.0)),
        }
    }
}

impl fmt::Debug for Biome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Biome {
    type Err = UnknownName;

    /// Takes an id, or any name that a biome has had, in any letter case.
    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let id = text.trim().parse().ok();
        let answers = |biome: &Self| id == Some(biome.0) || biome.names().iter().any(|name| same_name(name, text));
        let names = Self::ALL.iter().flat_map(|biome| biome.names().iter().copied());
        Self::ALL.iter().copied().find(answers).ok_or_else(|| UnknownName::new("biome", text, names))
    }
}
