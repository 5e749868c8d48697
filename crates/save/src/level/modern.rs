//! Writing the `level.dat` of Java 1.19.3 and later.
//!
//! The game gives each tag that is left out its default, as it does in a save from an older release.

use worldloom_model::{Compound, Dimension, Tag, WorldOptions, WorldType, compound};

use super::world_gen_settings::DIMENSIONS;
use super::{GameMode, LevelData};
use crate::paletted::layout::Layout;

impl LevelData {
    /// The tags in `Data`.
    pub(super) fn modern_tags(&self, layout: &Layout, last_played: i64) -> Compound {
        let is_hardcore = self.mode == GameMode::Hardcore;
        let texts = |texts: &[String]| texts.iter().map(|text| Tag::from(&**text)).collect::<Vec<_>>();
        let packs = [&["vanilla".to_owned()], &self.data_packs[..]].concat();
        let version =
            compound! { "Id" => layout.data_version, "Name" => layout.name, "Series" => "main", "Snapshot" => false };
        let mut data = compound! {
            "DataVersion" => layout.data_version, "Version" => version, "version" => self.format.version(),
            "LevelName" => &*self.name, "LastPlayed" => last_played, "Time" => self.time, "initialized" => true,
            "GameType" => self.mode.game_type(), "allowCommands" => self.cheats,
            "ServerBrands" => vec![Tag::from("worldloom")], "WasModded" => false,
            "DataPacks" => compound! { "Enabled" => texts(&packs), "Disabled" => texts(&[]) },
        };
        let spawn = self.spawn;
        data.extend(if layout.spawn_compound {
            let spawn = compound! {
                "dimension" => "minecraft:overworld", "pos" => vec![spawn.x, spawn.y, spawn.z],
                "yaw" => 0.0_f32, "pitch" => 0.0_f32,
            };
            compound! { "spawn" => spawn }
        } else {
            compound! { "SpawnX" => spawn.x, "SpawnY" => spawn.y, "SpawnZ" => spawn.z, "SpawnAngle" => 0.0_f32 }
        });
        let (difficulty, name) = if is_hardcore { (3_i8, "hard") } else { (2, "normal") };
        data.extend(if layout.split_level {
            let settings = compound! { "difficulty" => name, "hardcore" => is_hardcore, "locked" => false };
            compound! { "difficulty_settings" => settings }
        } else {
            compound! {
                "Difficulty" => difficulty, "hardcore" => is_hardcore, "DayTime" => self.time,
                "WorldGenSettings" => generators(&self.options, "generate_features"),
            }
        });
        if layout.dragon_in_level {
            // The game looks at the End when a player first comes, and starts the fight.
            let fight =
                compound! { "NeedsStateScanning" => true, "DragonKilled" => false, "PreviouslyKilled" => false };
            data.insert("DragonFight".to_owned(), fight.into());
        }
        data
    }

    /// The root of `world_gen_settings.dat`, in a release that has that file.
    pub(crate) fn settings_file(&self) -> Option<Compound> {
        let layout = Layout::of(self.options.game).filter(|layout| layout.split_level)?;
        let settings = generators(&self.options, "generate_structures");
        Some(compound! { "DataVersion" => layout.data_version, "data" => settings })
    }
}

/// The seed and each dimension's generator. `switch` is the release's name for "Generate structures".
fn generators(options: &WorldOptions, switch: &str) -> Compound {
    let stem = |(dimension, key, stock): (Dimension, &str, &str)| {
        let mut settings = stock;
        let mut biomes = compound! { "type" => "minecraft:multi_noise", "preset" => format!("minecraft:{stock}") };
        match (dimension, options.world_type) {
            (Dimension::End, _) => biomes = compound! { "type" => "minecraft:the_end" },
            (Dimension::Overworld, WorldType::LargeBiomes) => settings = "large_biomes",
            (Dimension::Overworld, WorldType::Amplified) => settings = "amplified",
            (Dimension::Overworld, WorldType::SingleBiome) => {
                biomes = compound! { "type" => "minecraft:fixed", "biome" => format!("minecraft:{}", options.biome) };
            }
            _ => {}
        }
        let generator = compound! {
            "type" => "minecraft:noise", "settings" => format!("minecraft:{settings}"), "biome_source" => biomes,
        };
        (key.to_owned(), compound! { "type" => key, "generator" => generator }.into())
    };
    compound! {
        "seed" => options.seed, switch => options.structures, "bonus_chest" => options.bonus_chest,
        "dimensions" => Compound::from(DIMENSIONS.map(stem)),
    }
}
