//! The features of one dimension, in their order.

use std::collections::BTreeMap;

use worldloom_gamedata::{DataError, GameData, Id};
use worldloom_model::{ChunkArea, ChunkPos, Dimension, Entity, Game};
use worldloom_modern_terrain::{BiomeId, Blueprint, Scratch, Terrain, TerrainChunk};
use worldloom_noise::simd::Isa;

use crate::animals::Fauna;
use crate::blocks::State;
use crate::chunk::ProtoChunk;
use crate::known_tags::KnownTags;
use crate::lexicon::{Lexicon, Result};
use crate::order::{self, Listing};
use crate::placement::PlacedFeature;
use crate::random::FeatureRandom;
use crate::reader::Reader;
use crate::region::Region;
use crate::setting::{SetOrder, Setting, SkyLight};
use crate::tries::FeatureTry;
use crate::versions::RULES;

/// The game's steps of decoration, in order. A structure names the one in which it is built.
pub const STEPS: [&str; 11] = [
    "raw_generation",
    "lakes",
    "local_modifications",
    "underground_structures",
    "surface_structures",
    "strongholds",
    "underground_ores",
    "underground_decoration",
    "fluid_springs",
    "vegetal_decoration",
    "top_layer_modification",
];

/// The steps whose features a chunk lists in [`ProtoChunk::placed`]. The later ones place hundreds in every chunk.
const LISTED_STEPS: usize = 6;

/// What is built in each step before the step's features: the structures.
pub trait Builders {
    /// Builds in the region's middle chunk. `step` indexes [`STEPS`]. Reseed `random` for each kind of structure.
    fn build(&mut self, step: usize, region: &mut Region, random: &mut FeatureRandom);
}

/// A world without structures.
impl Builders for () {
    fn build(&mut self, _: usize, _: &mut Region, _: &mut FeatureRandom) {}
}

impl<F: FnMut(usize, &mut Region, &mut FeatureRandom)> Builders for F {
    fn build(&mut self, step: usize, region: &mut Region, random: &mut FeatureRandom) {
        self(step, region, random);
    }
}

/// One feature of a step.
struct Turn {
    name: Id,
    feature: PlacedFeature,
    /// For each biome, whether it lists the feature in this step.
    callers: Vec<bool>,
    /// For each biome, whether it lists the feature in any step.
    homes: Vec<bool>,
}

/// The features of one dimension of a release, for any seed. It is immutable and `Sync`.
pub struct Decoration {
    setting: Setting,
    /// The state for each number of the land's palette.
    palette: Vec<State>,
    steps: Vec<Vec<Turn>>,
    faunas: BTreeMap<BiomeId, Fauna>,
    missing_templates: Vec<Id>,
}

impl<'a> Reader<'a> {
    /// A reader of `data` for the dimension of `land`.
    ///
    /// # Errors
    /// If the release's features are not known.
    pub fn of(data: &'a GameData, land: &Blueprint) -> Result<Self> {
        let problem = "Worldloom runs the features of Java 1.19.3 to 26.2, whose jars hold them as data";
        let rules = RULES.get(data.game()).ok_or_else(|| DataError::new(data.game().to_string(), "", problem))?;
        Ok(Self::new(Lexicon::new(data, *rules, land.anchor_range()), crate::features::read))
    }
}

impl Decoration {
    /// Whether Worldloom runs the features of a release.
    pub fn runs(game: Game) -> bool {
        RULES.get(game).is_some()
    }

    /// Reads the features of every biome that `land` can have.
    ///
    /// # Errors
    /// If a biome or a feature is missing or uses anything that Worldloom cannot run, or if two biomes disagree on the
    /// order of two features.
    pub fn new(data: &GameData, land: &Blueprint) -> Result<Self> {
        let reader = Reader::of(data, land)?;
        let state =
            |name: &String| State::parse(name).ok_or_else(|| DataError::new(name, "", "is not a block of the game"));
        let setting = Setting {
            game: data.game(),
            rules: reader.rules,
            tags: KnownTags::new(&reader)?,
            range: land.range(),
            depth: land.anchor_range().height as i32,
            sea_level: land.sea_level(),
            has_sky: has_sky(data, land.dimension())?,
            sky_light: SkyLight::default(),
            set_order: SetOrder::default(),
            isa: Isa::detect(),
        };
        let steps = read_steps(&reader, land)?;
        let faunas = read_faunas(&reader, land)?;
        let palette = land.palette().iter().map(state).collect::<Result<_>>()?;
        Ok(Self {
            setting,
            palette,
            steps,
            faunas,
            missing_templates: reader.missing_templates.take().into_iter().collect(),
        })
    }

    /// This decoration, walking hash sets in another order.
    #[must_use]
    pub fn with_set_order(mut self, order: SetOrder) -> Self {
        self.setting.set_order = order;
        self
    }

    /// This decoration, under another sky light.
    #[must_use]
    pub fn with_sky_light(mut self, light: SkyLight) -> Self {
        self.setting.sky_light = light;
        self
    }

    /// This decoration, worked out with the given code. [`Isa::Scalar`] runs the plain twin of every shortcut.
    #[must_use]
    pub fn with_isa(mut self, isa: Isa) -> Self {
        self.setting.isa = isa;
        self
    }

    /// The templates that features name and the jar lacks. Those features, such as fossils, place nothing.
    pub fn missing_templates(&self) -> &[Id] {
        &self.missing_templates
    }

    /// The names of each step's features, in the order in which they run.
    pub fn names(&self) -> impl Iterator<Item = Vec<&Id>> {
        self.steps.iter().map(|turns| turns.iter().map(|turn| &turn.name).collect())
    }

    /// Whether the dimension has sky light.
    pub fn has_sky(&self) -> bool {
        self.setting.has_sky
    }

    /// The tries of the placed feature `name` in some chunks, found without making any block. No chunk in which the
    /// feature is placed is left out.
    pub fn tries(&self, terrain: &Terrain, scratch: &mut Scratch, name: &Id, area: ChunkArea) -> Vec<FeatureTry> {
        let numbered =
            self.steps.iter().enumerate().flat_map(|(step, turns)| (0..turns.len()).map(move |it| (step, it)));
        let turns: Vec<_> = numbered.filter(|&(step, index)| self.steps[step][index].name == *name).collect();
        let range = self.setting.range;
        let mut tries = Vec::new();
        for chunk in area.positions().filter(|_| !turns.is_empty()) {
            let mut random = FeatureRandom::new(terrain.seed(), chunk);
            for &(step, index) in &turns {
                let turn = &self.steps[step][index];
                // A block has the biome of one of the eight quarts around it.
                let may_be_home = |[x, z]: [i32; 2], y: Option<i32>| {
                    let [low, high] = y.map_or([i32::MIN, i32::MAX], |y| [y - 2, y + 2]);
                    let [low, high] = [low, high].map(|y| y.clamp(range.min_y, range.end_y() - 1) >> 2);
                    let layer =
                        |y| [[-2, -2], [2, -2], [-2, 2], [2, 2]].map(|[dx, dz]| [(x + dx) >> 2, y, (z + dz) >> 2]);
                    (low..=high).flat_map(layer).any(|quart| turn.homes[usize::from(terrain.biome(scratch, quart).0)])
                };
                random.reseed(index, step);
                tries.extend(turn.feature.foresee(&mut random, chunk.block(0, range.min_y, 0), may_be_home));
            }
        }
        tries
    }

    /// A carved chunk, ready to be written to.
    pub fn proto_chunk(&self, land: TerrainChunk) -> ProtoChunk {
        ProtoChunk::of_land(land, &self.palette)
    }

    /// The region of nine chunks of `terrain`, given in rows from the north-west.
    ///
    /// # Panics
    /// If they are not such a square of this dimension.
    pub fn region<'a>(&'a self, terrain: &'a Terrain, chunks: [&'a mut ProtoChunk; 9]) -> Region<'a> {
        Region::new(&self.setting, terrain, chunks)
    }

    /// Decorates the middle chunk of a region: in each step `builders` first, and then the features.
    pub fn decorate(&self, region: &mut Region, builders: &mut impl Builders) {
        let mut biomes: Vec<_> = region.chunks.iter().flat_map(|chunk| &chunk.distinct_biomes).copied().collect();
        biomes.sort_unstable();
        biomes.dedup();
        let among = |table: &[bool], biome: &BiomeId| table.get(usize::from(biome.0)) == Some(&true);
        let corner = region.centre().block(0, region.range().min_y, 0);
        let mut random = FeatureRandom::new(region.seed(), region.centre());
        for (step, turns) in self.steps.iter().enumerate() {
            if step < STEPS.len() {
                builders.build(step, region, &mut random);
            }
            for (index, turn) in turns.iter().enumerate() {
                if biomes.iter().any(|biome| among(&turn.callers, biome)) {
                    let is_everywhere = !region.is_plain() && biomes.iter().all(|biome| among(&turn.homes, biome));
                    random.reseed(index, step);
                    let homes = (!is_everywhere).then_some(&turn.homes[..]);
                    let mut origins = Vec::new();
                    turn.feature.place_in(
                        homes,
                        (step < LISTED_STEPS).then_some(&mut origins),
                        region,
                        &mut random,
                        corner,
                    );
                    region.chunks[4].placed.extend(origins.into_iter().map(|origin| (turn.name.clone(), origin)));
                }
            }
        }
    }

    /// An estimate of the animals that the game adds to a chunk as it finishes it.
    pub fn first_animals(&self, terrain: &Terrain, chunk: &ProtoChunk) -> Vec<Entity> {
        let fauna = self.faunas.get(&chunk.biome([0, chunk.range().end_y() >> 2, 0]));
        fauna.map(|fauna| fauna.spawn(terrain, chunk)).unwrap_or_default()
    }

    /// Decorates the chunks of `order`, one after another. `chunks` gains each that is needed and missing, from `carve`.
    pub fn decorate_in_order(
        &self,
        terrain: &Terrain,
        chunks: &mut BTreeMap<ChunkPos, ProtoChunk>,
        order: impl IntoIterator<Item = ChunkPos>,
        mut carve: impl FnMut(ChunkPos) -> TerrainChunk,
        builders: &mut impl Builders,
    ) {
        for centre in order {
            let mut nine: [_; 9] = std::array::from_fn(|place| {
                let pos = centre.offset(place as i32 % 3 - 1, place as i32 / 3 - 1);
                chunks.remove(&pos).unwrap_or_else(|| self.proto_chunk(carve(pos)))
            });
            self.decorate(&mut self.region(terrain, nine.each_mut()), builders);
            chunks.extend(nine.map(|chunk| (chunk.pos(), chunk)));
        }
    }
}

/// Whether a dimension's type gives it sky light, as that of the End does from 1.21.9.
fn has_sky(data: &GameData, dimension: Dimension) -> Result<bool> {
    let usual = Id::from(match dimension {
        Dimension::Overworld => "overworld",
        Dimension::Nether => "the_nether",
        Dimension::End => "the_end",
    });
    let name = data.worldgen().dimensions.get(&dimension).map_or(&usual, |stem| &stem.dimension_type);
    match data.files().document("dimension_type", name) {
        Some(document) => document?.root().get("has_skylight")?.bool(),
        None => Ok(dimension == Dimension::Overworld),
    }
}

/// The animals of each biome of the Overworld. The Nether's striders come as soon as a player does.
fn read_faunas(reader: &Reader, land: &Blueprint) -> Result<BTreeMap<BiomeId, Fauna>> {
    let mut faunas = BTreeMap::new();
    for (biome, name) in land.biomes().filter(|_| land.dimension() == Dimension::Overworld) {
        if let Some(document) = reader.data.files().document("worldgen/biome", &name.into()) {
            faunas.insert(biome, Fauna::read(&document?.root(), reader)?);
        }
    }
    Ok(faunas)
}

/// The features of each step, in the order that gives them their seeds.
fn read_steps(reader: &Reader, land: &Blueprint) -> Result<Vec<Vec<Turn>>> {
    let mut features: Vec<(Id, PlacedFeature)> = Vec::new();
    let mut numbers = BTreeMap::new();
    let mut listings: Vec<Vec<Listing>> = Vec::new();
    for (_, name) in land.biomes_in_order() {
        let problem = "no pack has this biome's features\nhint: name the game's jar";
        let document = reader
            .data
            .files()
            .document("worldgen/biome", &name.into())
            .ok_or_else(|| DataError::new(name, "", problem))??;
        let mut listed = Vec::new();
        for (step, list) in document.root().get("features")?.list(|it| reader.placed_list(it))?.into_iter().enumerate()
        {
            for (id, feature) in list {
                let number = *numbers.entry(id.clone()).or_insert(features.len());
                if number == features.len() {
                    features.push((id, feature));
                }
                listed.push((step, number));
            }
        }
        listings.push(listed);
    }
    let sorted = order::sort(&listings).map_err(|(_, number)| {
        let problem = "two biomes list this feature in opposite orders with another, which the game refuses too";
        DataError::new(features[number].0.as_str(), "", problem)
    })?;
    let table = |lists: &dyn Fn(&Listing) -> bool| {
        let mut table = vec![false; land.biomes().map(|(id, _)| usize::from(id.0) + 1).max().unwrap_or(0)];
        for ((biome, _), listed) in land.biomes_in_order().zip(&listings) {
            table[usize::from(biome.0)] = listed.iter().any(lists);
        }
        table
    };
    let step_count = sorted.iter().map(|(step, _)| step + 1).fold(STEPS.len(), usize::max);
    let mut steps: Vec<Vec<Turn>> = (0..step_count).map(|_| Vec::new()).collect();
    for (step, number) in sorted {
        let (name, feature) = features[number].clone();
        let callers = table(&|listing| *listing == (step, number));
        steps[step].push(Turn { name, feature, callers, homes: table(&|listing| listing.1 == number) });
    }
    Ok(steps)
}
