//! The settings of a customized world, which Java 1.8 to 1.12 keep as JSON.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use crate::{Biome, UnknownName, WorldOptions, WorldType};

/// One kind of vein in a customized world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OreSettings {
    /// The size of a vein.
    pub size: i32,
    /// The veins that are tried in each chunk.
    pub count: i32,
    /// The lowest y of a vein.
    pub min_height: i32,
    /// One above the highest y of a vein.
    pub max_height: i32,
}

/// The veins of lapis in a customized world, which cluster about one height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LapisSettings {
    /// The size of a vein.
    pub size: i32,
    /// The veins that are tried in each chunk.
    pub count: i32,
    /// The likeliest y.
    pub center_height: i32,
    /// How far from that y a vein can lie.
    pub spread: i32,
}

/// The sliders and switches of the world type "Customized". The default is an ordinary world.
///
/// ```
/// # use worldloom_model::Customized;
/// let drought = Customized::parse(r#"{"seaLevel": 20, "ironCount": 40}"#)?;
/// assert_eq!((drought.sea_level, drought.iron.count, drought.use_caves), (20, 40, true));
/// # Ok::<(), worldloom_model::CustomizedError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field has the name of the game's setting")]
pub struct Customized {
    pub coordinate_scale: f32,
    pub height_scale: f32,
    pub lower_limit_scale: f32,
    pub upper_limit_scale: f32,
    pub depth_noise_scale_x: f32,
    pub depth_noise_scale_z: f32,
    pub main_noise_scale_x: f32,
    pub main_noise_scale_y: f32,
    pub main_noise_scale_z: f32,
    pub base_size: f32,
    pub stretch_y: f32,
    pub biome_depth_weight: f32,
    pub biome_depth_offset: f32,
    pub biome_scale_weight: f32,
    pub biome_scale_offset: f32,
    pub sea_level: i32,
    pub use_caves: bool,
    pub use_dungeons: bool,
    pub dungeon_chance: i32,
    pub use_strongholds: bool,
    pub use_villages: bool,
    pub use_mine_shafts: bool,
    pub use_temples: bool,
    pub use_monuments: bool,
    pub use_mansions: bool,
    pub use_ravines: bool,
    pub use_water_lakes: bool,
    pub water_lake_chance: i32,
    pub use_lava_lakes: bool,
    pub lava_lake_chance: i32,
    pub use_lava_oceans: bool,
    pub fixed_biome: Option<Biome>,
    pub biome_size: i32,
    pub river_size: i32,
    pub dirt: OreSettings,
    pub gravel: OreSettings,
    pub granite: OreSettings,
    pub diorite: OreSettings,
    pub andesite: OreSettings,
    pub coal: OreSettings,
    pub iron: OreSettings,
    pub gold: OreSettings,
    pub redstone: OreSettings,
    pub diamond: OreSettings,
    pub lapis: LapisSettings,
}

/// Settings of a customized world that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("customized settings: {0}\nhint: they are the JSON of the game's Presets screen, as in {{\"seaLevel\":40}}")]
pub struct CustomizedError(String);

const fn ore(size: i32, count: i32, max_height: i32) -> OreSettings {
    OreSettings { size, count, min_height: 0, max_height }
}

impl Default for Customized {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Customized {
    /// The settings of an ordinary world.
    pub const DEFAULT: Self = Self {
        coordinate_scale: 684.412,
        height_scale: 684.412,
        lower_limit_scale: 512.0,
        upper_limit_scale: 512.0,
        depth_noise_scale_x: 200.0,
        depth_noise_scale_z: 200.0,
        main_noise_scale_x: 80.0,
        main_noise_scale_y: 160.0,
        main_noise_scale_z: 80.0,
        base_size: 8.5,
        stretch_y: 12.0,
        biome_depth_weight: 1.0,
        biome_depth_offset: 0.0,
        biome_scale_weight: 1.0,
        biome_scale_offset: 0.0,
        sea_level: 63,
        use_caves: true,
        use_dungeons: true,
        dungeon_chance: 8,
        use_strongholds: true,
        use_villages: true,
        use_mine_shafts: true,
        use_temples: true,
        use_monuments: true,
        use_mansions: true,
        use_ravines: true,
        use_water_lakes: true,
        water_lake_chance: 4,
        use_lava_lakes: true,
        lava_lake_chance: 80,
        use_lava_oceans: false,
        fixed_biome: None,
        biome_size: 4,
        river_size: 4,
        dirt: ore(33, 10, 256),
        gravel: ore(33, 8, 256),
        granite: ore(33, 10, 80),
        diorite: ore(33, 10, 80),
        andesite: ore(33, 10, 80),
        coal: ore(17, 20, 128),
        iron: ore(9, 20, 64),
        gold: ore(9, 2, 32),
        redstone: ore(8, 8, 16),
        diamond: ore(8, 1, 16),
        lapis: LapisSettings { size: 7, count: 1, center_height: 16, spread: 16 },
    };

    /// Reads the game's JSON. A setting that is left out keeps its default, and so do all in an empty text.
    pub fn parse(json: &str) -> Result<Self, CustomizedError> {
        let (settings, keys) = Self::read(json)?;
        match keys.given.keys().find(|key| !keys.known.contains(key)) {
            Some(key) => {
                let unknown = UnknownName::new("setting", key, keys.known.iter().map(String::as_str));
                Err(CustomizedError(unknown.to_string()))
            }
            None => Ok(settings),
        }
    }

    /// A save's JSON without the keys that the game passes over, which [`parse`](Self::parse) takes for typing errors.
    pub fn without_unknown_keys(json: &str) -> Result<String, CustomizedError> {
        let (_, Keys { mut given, known }) = Self::read(json)?;
        given.retain(|key, _| known.contains(key));
        Ok(Value::Object(given).to_string())
    }

    fn read(json: &str) -> Result<(Self, Keys), CustomizedError> {
        let json = Some(json.trim_start_matches('\u{feff}').trim()).filter(|json| !json.is_empty()).unwrap_or("{}");
        let given = serde_json::from_str(json).map_err(|error| CustomizedError(error.to_string()))?;
        let mut keys = Keys { given, known: Vec::new() };
        let mut settings = Self::DEFAULT;
        settings.read_terrain(&mut keys)?;
        settings.read_features(&mut keys)?;
        settings.read_ores(&mut keys)?;
        Ok((settings, keys))
    }

    fn read_terrain(&mut self, keys: &mut Keys) -> Result<(), CustomizedError> {
        const SCALE: RangeInclusive<f64> = 0.001..=1e6;
        const WEIGHT: RangeInclusive<f64> = -1000.0..=1000.0;
        for (key, value, range) in [
            ("coordinateScale", &mut self.coordinate_scale, SCALE),
            ("heightScale", &mut self.height_scale, SCALE),
            ("lowerLimitScale", &mut self.lower_limit_scale, SCALE),
            ("upperLimitScale", &mut self.upper_limit_scale, SCALE),
            ("depthNoiseScaleX", &mut self.depth_noise_scale_x, SCALE),
            ("depthNoiseScaleZ", &mut self.depth_noise_scale_z, SCALE),
            // PARITY: the game has a slider for the exponent, and never uses it.
            ("depthNoiseScaleExponent", &mut 0.5, WEIGHT),
            ("mainNoiseScaleX", &mut self.main_noise_scale_x, SCALE),
            ("mainNoiseScaleY", &mut self.main_noise_scale_y, SCALE),
            ("mainNoiseScaleZ", &mut self.main_noise_scale_z, SCALE),
            ("baseSize", &mut self.base_size, WEIGHT),
            ("stretchY", &mut self.stretch_y, WEIGHT),
            ("biomeDepthWeight", &mut self.biome_depth_weight, WEIGHT),
            ("biomeDepthOffset", &mut self.biome_depth_offset, WEIGHT),
            ("biomeScaleWeight", &mut self.biome_scale_weight, WEIGHT),
            ("biomeScaleOffset", &mut self.biome_scale_offset, WEIGHT),
        ] {
            *value = keys.number(key, range)?.map_or(*value, |number| number as f32);
        }
        keys.whole("seaLevel", &mut self.sea_level, 1..=255)?;
        keys.whole("biomeSize", &mut self.biome_size, 1..=8)?;
        keys.whole("riverSize", &mut self.river_size, 1..=5)?;
        let mut place = -1;
        keys.whole("fixedBiome", &mut place, i32::MIN..=i32::MAX)?;
        // PARITY: the number is a place in a list without the Nether and the End, and any other means "all".
        self.fixed_biome = match place {
            0..8 => Some(Biome(place as u8)),
            8..38 => Some(Biome(place as u8 + 2)),
            _ => None,
        };
        Ok(())
    }

    fn read_features(&mut self, keys: &mut Keys) -> Result<(), CustomizedError> {
        for (key, value) in [
            ("useCaves", &mut self.use_caves),
            ("useDungeons", &mut self.use_dungeons),
            ("useStrongholds", &mut self.use_strongholds),
            ("useVillages", &mut self.use_villages),
            ("useMineShafts", &mut self.use_mine_shafts),
            ("useTemples", &mut self.use_temples),
            ("useMonuments", &mut self.use_monuments),
            ("useMansions", &mut self.use_mansions),
            ("useRavines", &mut self.use_ravines),
            ("useWaterLakes", &mut self.use_water_lakes),
            ("useLavaLakes", &mut self.use_lava_lakes),
            ("useLavaOceans", &mut self.use_lava_oceans),
        ] {
            if let Some(given) = keys.get(key) {
                *value = given.as_bool().ok_or_else(|| must_be(key, "true or false"))?;
            }
        }
        keys.whole("dungeonChance", &mut self.dungeon_chance, 0..=1000)?;
        keys.whole("waterLakeChance", &mut self.water_lake_chance, 1..=1_000_000)?;
        keys.whole("lavaLakeChance", &mut self.lava_lake_chance, 10..=1_000_000)
    }

    fn read_ores(&mut self, keys: &mut Keys) -> Result<(), CustomizedError> {
        /// A larger vein would reach past the chunks that are being populated.
        const SIZE: RangeInclusive<i32> = 1..=50;
        const COUNT: RangeInclusive<i32> = 0..=1000;
        for (name, ore) in [
            ("dirt", &mut self.dirt),
            ("gravel", &mut self.gravel),
            ("granite", &mut self.granite),
            ("diorite", &mut self.diorite),
            ("andesite", &mut self.andesite),
            ("coal", &mut self.coal),
            ("iron", &mut self.iron),
            ("gold", &mut self.gold),
            ("redstone", &mut self.redstone),
            ("diamond", &mut self.diamond),
        ] {
            keys.whole(&format!("{name}Size"), &mut ore.size, SIZE)?;
            keys.whole(&format!("{name}Count"), &mut ore.count, COUNT)?;
            keys.whole(&format!("{name}MinHeight"), &mut ore.min_height, 0..=256)?;
            keys.whole(&format!("{name}MaxHeight"), &mut ore.max_height, 0..=256)?;
        }
        keys.whole("lapisSize", &mut self.lapis.size, SIZE)?;
        keys.whole("lapisCount", &mut self.lapis.count, COUNT)?;
        keys.whole("lapisCenterHeight", &mut self.lapis.center_height, 0..=256)?;
        keys.whole("lapisSpread", &mut self.lapis.spread, 1..=256)
    }
}

/// The JSON's keys, and those that have been asked for.
struct Keys {
    given: Map<String, Value>,
    known: Vec<String>,
}

fn must_be(key: &str, what: impl Display) -> CustomizedError {
    CustomizedError(format!("{key} must be {what}"))
}

impl Keys {
    fn get(&mut self, key: &str) -> Option<&Value> {
        self.known.push(key.to_owned());
        self.given.get(key)
    }

    fn number(&mut self, key: &str, range: RangeInclusive<f64>) -> Result<Option<f64>, CustomizedError> {
        let Some(given) = self.get(key) else { return Ok(None) };
        let number = given.as_f64().filter(|number| range.contains(number));
        number.map(Some).ok_or_else(|| must_be(key, format_args!("a number from {} to {}", range.start(), range.end())))
    }

    /// Reads a whole number. As in the game, a fraction is cut off.
    fn whole(&mut self, key: &str, value: &mut i32, range: RangeInclusive<i32>) -> Result<(), CustomizedError> {
        let number = self.number(key, f64::from(*range.start())..=f64::from(*range.end()))?;
        *value = number.map_or(*value, |number| number as i32);
        Ok(())
    }
}

impl WorldOptions {
    /// The JSON in [`preset`](Self::preset), if the game reads it as customized settings.
    ///
    /// PARITY: the game reads them for every type but superflat, though only a customized world's biomes heed them.
    pub fn customized_json(&self) -> Option<&str> {
        let text = self.preset.as_deref()?;
        let is_read = match self.world_type {
            WorldType::Flat => false,
            WorldType::Customized => true,
            _ => text.trim_start().starts_with('{'),
        };
        (is_read && self.game.has_customized_worlds()).then_some(text)
    }

    /// The world's customized settings: the defaults, unless it has its own.
    pub fn try_customized(&self) -> Result<Customized, CustomizedError> {
        let settings = self.customized_json().map_or(Ok(Customized::DEFAULT), Customized::parse)?;
        if self.world_type == WorldType::Customized {
            return Ok(settings);
        }
        let Customized { fixed_biome, biome_size, river_size, .. } = Customized::DEFAULT;
        Ok(Customized { fixed_biome, biome_size, river_size, ..settings })
    }

    /// [`try_customized`](Self::try_customized) for options that a world has accepted. As in the game, settings that
    /// cannot be read give the defaults.
    pub fn customized(&self) -> Customized {
        self.try_customized().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fixed_biome_skips_the_nether_and_the_end() {
        let fixed = |place: i32| Customized::parse(&format!("{{\"fixedBiome\":{place}}}")).unwrap().fixed_biome;
        let expected = [None, Some(Biome::RIVER), Some(Biome::FROZEN_OCEAN), Some(Biome::BADLANDS_PLATEAU), None];
        assert_eq!([-1, 7, 8, 37, 38].map(fixed), expected);
    }

    #[test]
    fn errors_name_the_setting() {
        for (json, expected) in [
            (r#"{"seaLvel": 3}"#, "did you mean seaLevel?"),
            (r#"{"seaLevel": 300}"#, "seaLevel must be a number from 1 to 255"),
            (r#"{"useCaves": 1}"#, "useCaves must be true or false"),
            (r#"{"lapisSpread": 0}"#, "lapisSpread must be"),
            ("[1]", "expected a map"),
        ] {
            let message = Customized::parse(json).unwrap_err().to_string();
            assert!(message.contains(expected), "{json}: {message}");
        }
    }
}
