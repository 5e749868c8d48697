//! A dimension's land before it has a seed.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use worldloom_gamedata::{BiomeSource, CarverShape, DataError, GameData, Generator, Id, Worldgen};
use worldloom_model::{BlockPos, Dimension, Game, HeightRange};
use worldloom_noise::simd::Isa;

use crate::palette::{Matter, State};
use crate::plan::{Parts, Plan};
use crate::surface::temperature;
use crate::versions::Rules;
use crate::{BiomeId, Terrain, TerrainError, stock};

/// The game's "World type". Only the overworld depends on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// Ordinary land.
    #[default]
    Default,
    /// Continents and biomes four times as wide.
    LargeBiomes,
    /// Land twice as high, and rougher.
    Amplified,
    /// Ordinary land with the one biome of this name, such as `desert` or `pack:biome`.
    SingleBiome(String),
}

/// Everything about one dimension's land but the seed. Cloning is cheap.
#[derive(Clone)]
pub struct Blueprint {
    plan: Arc<Plan>,
    stock_biomes: bool,
}

type Key = (Game, Dimension, Preset);

impl Blueprint {
    /// The land of a dimension, with `data` laid over the release's own settings. Without data it is built only once.
    ///
    /// # Errors
    /// If the release's land is not known, the biome is not, or the data cannot be run.
    pub fn new(
        game: Game,
        dimension: Dimension,
        preset: &Preset,
        data: Option<&GameData>,
    ) -> Result<Self, TerrainError> {
        static BUILT: LazyLock<Mutex<HashMap<Key, Blueprint>>> = LazyLock::new(Mutex::default);
        if data.is_some() {
            return Self::build(game, dimension, preset, data);
        }
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (game, dimension, preset.clone());
        if !built.contains_key(&key) {
            built.insert(key.clone(), Self::build(game, dimension, preset, None)?);
        }
        Ok(built[&key].clone())
    }

    fn build(game: Game, dimension: Dimension, preset: &Preset, data: Option<&GameData>) -> Result<Self, TerrainError> {
        let (rules, stock) = Rules::of(game).zip(stock(game)).ok_or(TerrainError::Game(game))?;
        let Some(data) = data else {
            let plan = Arc::new(plan(game, rules, &stock, dimension, preset)?);
            let stock_biomes =
                dimension != Dimension::Overworld || matches!(preset, Preset::Default | Preset::LargeBiomes);
            return Ok(Self { plan, stock_biomes });
        };
        if data.game() != game {
            return Err(TerrainError::OtherRelease(data.game(), game));
        }
        let plan = Arc::new(plan(game, rules, &data.worldgen().over(stock)?, dimension, preset)?);
        let usual = Self::new(game, dimension, preset, None).ok().filter(|it| it.stock_biomes);
        Ok(Self { stock_biomes: usual.is_some_and(|usual| same_biomes(&usual.plan, &plan)), plan })
    }

    /// The land of one seed. Making it costs almost nothing: each noise is seeded when it is first read.
    pub fn seeded(&self, seed: i64) -> Terrain {
        self.seeded_with(seed, Isa::detect())
    }

    /// [`seeded`](Self::seeded), worked out with the given code.
    pub fn seeded_with(&self, seed: i64, isa: Isa) -> Terrain {
        Terrain::new(self.plan.clone(), seed, isa)
    }

    /// The heights at which the dimension holds blocks.
    pub fn range(&self) -> HeightRange {
        self.plan.range
    }

    /// The heights that the noise fills: the lower half of the Nether and of the End.
    pub fn noise_range(&self) -> HeightRange {
        self.plan.extent
    }

    /// The heights from which `above_bottom` and `below_top` measure.
    pub fn anchor_range(&self) -> HeightRange {
        self.plan.anchors
    }

    /// The dimension.
    pub fn dimension(&self) -> Dimension {
        self.plan.dimension
    }

    /// The first y above the sea.
    pub fn sea_level(&self) -> i32 {
        self.plan.sea_level
    }

    /// The name of each [`State`], such as `minecraft:deepslate[axis=y]`.
    pub fn palette(&self) -> &[String] {
        &self.plan.palette.names
    }

    /// Whether a state is air, a fluid or solid.
    pub fn matter(&self, state: State) -> Matter {
        self.plan.palette.matter(state)
    }

    /// Every biome that the dimension can have, with its name, such as `minecraft:plains`.
    pub fn biomes(&self) -> impl Iterator<Item = (BiomeId, &str)> {
        self.plan.biomes.names.iter().map(|(id, name)| (*id, name.as_str()))
    }

    /// [`biomes`](Self::biomes) in the order in which the game lists them, from which features take their seeds.
    pub fn biomes_in_order(&self) -> impl Iterator<Item = (BiomeId, &str)> {
        self.plan.biomes.order.iter().map(|id| (*id, self.plan.biomes.names[id].as_str()))
    }

    /// Whether `worldloom-climate` gives this dimension's biomes at every height. In an amplified world it gives only
    /// the map of the surface, since depth follows the higher land.
    pub fn has_stock_biomes(&self) -> bool {
        self.stock_biomes
    }

    /// Whether a column has the biome of the surface map at every height but those of the game's own cave biomes.
    pub fn has_one_surface_biome(&self) -> bool {
        self.stock_biomes || self.plan.biomes.have_one_surface()
    }

    /// Whether any biome has a carver of ravines.
    pub fn has_ravines(&self) -> bool {
        self.plan.carvers.all.iter().any(|carver| matches!(carver.config.shape, CarverShape::Canyon(_)))
    }

    /// Whether the land has large ore veins.
    pub fn has_veins(&self) -> bool {
        self.plan.ore_veins
    }

    /// The temperature of a block in one of this dimension's biomes. Water freezes and snow falls below 0.15.
    pub fn temperature(&self, biome: BiomeId, pos: BlockPos) -> f32 {
        temperature::at(&self.plan, biome, pos)
    }

    /// Whether the release's arithmetic is not known to the last bit, so that single blocks may differ from the game's.
    pub fn is_estimate(&self) -> bool {
        self.plan.rules.estimate
    }
}

fn plan(
    game: Game,
    rules: Rules,
    worldgen: &Worldgen,
    dimension: Dimension,
    preset: &Preset,
) -> Result<Plan, TerrainError> {
    let name = Id::from(match preset {
        Preset::Default => "normal",
        Preset::LargeBiomes => "large_biomes",
        Preset::Amplified => "amplified",
        Preset::SingleBiome(_) => "single_biome_surface",
    });
    // As in the game, a dimension that a pack sets is the same in every world type.
    let set_by_pack = worldgen.dimensions.get(&dimension);
    let stem = set_by_pack.or_else(|| worldgen.presets.get(&(name.clone(), dimension)));
    let stem = stem.ok_or_else(|| DataError::new(name.as_str(), "dimensions", format!("has no {dimension}")))?;
    let (settings, mut biomes) = match &stem.generator {
        Generator::Noise(settings, biomes) => (settings, biomes.clone()),
        Generator::Other(refusal) => return Err(refusal.clone().into()),
    };
    if let (Preset::SingleBiome(biome), Dimension::Overworld, None) = (preset, dimension, set_by_pack) {
        if !worldgen.biomes.contains_key(&biome.as_str().into()) {
            return Err(TerrainError::Biome(game, biome.clone()));
        }
        biomes = BiomeSource::Fixed(biome.as_str().into());
    }
    let parts = Parts { dimension, dimension_type: &stem.dimension_type, settings, biomes: &biomes };
    Ok(Plan::new(game, rules, worldgen, &parts)?)
}

/// Whether two plans place the same biomes by the same functions.
fn same_biomes(a: &Plan, b: &Plan) -> bool {
    a.biomes.same_source(&b.biomes) && a.legacy_random == b.legacy_random && a.climate_outline() == b.climate_outline()
}
