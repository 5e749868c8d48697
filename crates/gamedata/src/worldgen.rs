//! The registries that describe a world's land.

use std::collections::BTreeMap;

use worldloom_model::Dimension;

use crate::json::{Json, Result};
use crate::registry::{Reference, Registry};
use crate::tag::Tag;
use crate::{BiomeSettings, Carver, Density, DimensionType, Id, NoiseParameters, NoiseSettings, Stem, Tags};
use crate::{BiomeSource, Generator};

const DIMENSIONS: [(&str, Dimension); 3] =
    [("overworld", Dimension::Overworld), ("the_nether", Dimension::Nether), ("the_end", Dimension::End)];

/// The world presets that have noise terrain.
const PRESETS: [&str; 4] = ["normal", "large_biomes", "amplified", "single_biome_surface"];

/// Entries by name.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Worldgen {
    /// `worldgen/density_function`.
    pub densities: BTreeMap<Id, Density>,
    /// `worldgen/noise`.
    pub noises: BTreeMap<Id, NoiseParameters>,
    /// `worldgen/noise_settings`.
    pub settings: BTreeMap<Id, NoiseSettings>,
    /// `worldgen/configured_carver`.
    pub carvers: BTreeMap<Id, Carver>,
    /// `worldgen/biome`.
    pub biomes: BTreeMap<Id, BiomeSettings>,
    /// `worldgen/multi_noise_biome_source_parameter_list`: the dimension whose stock boxes each list stands for.
    pub parameter_lists: BTreeMap<Id, Dimension>,
    /// `worldgen/world_preset`: the three dimensions of the game's four presets with noise terrain.
    pub presets: BTreeMap<(Id, Dimension), Stem>,
    /// `dimension`: those of the three that a pack sets, whatever the preset.
    pub dimensions: BTreeMap<Dimension, Stem>,
    /// `dimension_type`.
    pub dimension_types: BTreeMap<Id, DimensionType>,
    /// `tags/block`.
    pub block_tags: Tags,
    /// `tags/worldgen/biome`.
    pub biome_tags: Tags,
    pub(crate) files: BTreeMap<(Registry, Id), String>,
    pub(crate) references: Vec<Reference>,
}

impl Worldgen {
    /// The file that holds the noise settings of this name.
    pub fn file_of_settings(&self, id: &Id) -> String {
        self.file_of(Registry::Settings, id)
    }

    /// The file that holds the carver of this name.
    pub fn file_of_carver(&self, id: &Id) -> String {
        self.file_of(Registry::Carver, id)
    }

    /// An entry that is built in or written in place has no file, and goes by its name.
    pub(crate) fn file_of(&self, registry: Registry, id: &Id) -> String {
        self.files.get(&(registry, id.clone())).cloned().unwrap_or_else(|| id.to_string())
    }

    pub(crate) fn read(&mut self, registry: Registry, id: Id, json: &Json) -> Result<()> {
        self.files.insert((registry, id.clone()), json.error("").file);
        match registry {
            Registry::Density => _ = self.densities.insert(id, Density::read(json)?),
            Registry::Noise => _ = self.noises.insert(id, NoiseParameters::read(json)?),
            Registry::Settings => _ = self.settings.insert(id, NoiseSettings::read(json)?),
            Registry::Carver => _ = self.carvers.insert(id, Carver::read(json)?),
            Registry::DimensionType => _ = self.dimension_types.insert(id, DimensionType::read(json)?),
            Registry::BlockTag => self.block_tags.add(id, Tag::read(json)?),
            Registry::BiomeTag => self.biome_tags.add(id, Tag::read(json)?),
            Registry::Biome => {
                let biome = BiomeSettings::read(json, &mut self.carvers)?;
                self.biomes.insert(id, biome);
            }
            Registry::ParameterList => {
                let preset = json.get("preset")?;
                let dimension = match preset.id()?.stock_path() {
                    Some("overworld") => Dimension::Overworld,
                    Some("nether") => Dimension::Nether,
                    _ => return Err(preset.error("must be minecraft:overworld or minecraft:nether")),
                };
                self.parameter_lists.insert(id, dimension);
            }
            Registry::Dimension => {
                if let Some(&(_, dimension)) = DIMENSIONS.iter().find(|it| id.stock_path() == Some(it.0)) {
                    let stem = Stem::read(json, self)?;
                    self.dimensions.insert(dimension, stem);
                }
            }
            Registry::Preset if id.stock_path().is_some_and(|name| PRESETS.contains(&name)) => {
                let stems = json.get("dimensions")?;
                for (name, dimension) in DIMENSIONS {
                    if let Some(stem) = stems.optional(Id::from(name).as_str()).or_else(|| stems.optional(name)) {
                        let stem = Stem::read(&stem, self)?;
                        self.presets.insert((id.clone(), dimension), stem);
                    }
                }
            }
            Registry::Preset => {}
        }
        Ok(())
    }

    pub(crate) fn has(&self, registry: Registry, id: &Id) -> bool {
        match registry {
            Registry::Density => self.densities.contains_key(id),
            Registry::Noise => self.noises.contains_key(id),
            Registry::Settings => self.settings.contains_key(id),
            Registry::Carver => self.carvers.contains_key(id),
            Registry::Biome => self.biomes.contains_key(id),
            Registry::ParameterList => self.parameter_lists.contains_key(id),
            Registry::DimensionType => self.dimension_types.contains_key(id),
            Registry::Preset | Registry::Dimension | Registry::BlockTag | Registry::BiomeTag => true,
        }
    }

    /// These entries, with those of `base` wherever these have none.
    ///
    /// # Errors
    /// If a name is then still missing, or a density function is part of itself or nests too deeply.
    pub fn over(&self, mut base: Self) -> Result<Self> {
        base.densities.extend(self.densities.clone());
        base.noises.extend(self.noises.clone());
        base.settings.extend(self.settings.clone());
        base.carvers.extend(self.carvers.clone());
        base.biomes.extend(self.biomes.clone());
        base.parameter_lists.extend(self.parameter_lists.clone());
        base.presets.extend(self.presets.clone());
        base.dimensions.extend(self.dimensions.clone());
        base.dimension_types.extend(self.dimension_types.clone());
        base.block_tags.add_all(&self.block_tags);
        base.biome_tags.add_all(&self.biome_tags);
        base.files.extend(self.files.clone());
        base.references.extend(self.references.clone());
        crate::check::check(&base)?;
        Ok(base)
    }
}

impl Stem {
    pub(crate) fn read(json: &Json, worldgen: &mut Worldgen) -> Result<Self> {
        let kind = json.get("type")?;
        let dimension_type = if kind.value.is_string() {
            kind.reference(Registry::DimensionType)?
        } else {
            worldgen.dimension_types.insert(kind.inline_id(), DimensionType::read(&kind)?);
            kind.inline_id()
        };
        let generator = json.get("generator")?;
        if generator.kind()? != "noise" {
            return Ok(Self { dimension_type, generator: Generator::Other(generator.unknown("generator")) });
        }
        let settings = generator.get("settings")?;
        let settings = if settings.value.is_string() {
            settings.reference(Registry::Settings)?
        } else {
            worldgen.settings.insert(settings.inline_id(), NoiseSettings::read(&settings)?);
            settings.inline_id()
        };
        let biomes = BiomeSource::read(&generator.get("biome_source")?)?;
        Ok(Self { dimension_type, generator: Generator::Noise(settings, biomes) })
    }
}
