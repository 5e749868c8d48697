//! Reports that come from the biomes' climate boxes alone, with no world sampled.

use serde::{Deserialize, Serialize};
use worldloom_climate::{BiomeBox, Channel, Climate, Nether, Prototype, Span};
use worldloom_model::{Biome, Game};

use super::{Explorer, as_text};

/// Converts a quantised climate value to the noise value that it stands for.
pub(super) fn reading(quantised: impl Into<f64>) -> f64 {
    quantised.into() / f64::from(Climate::UNIT)
}

/// Converts a squared, quantised distance to a distance in noise units, to the nearest ten-thousandth.
fn distance(squared: i64) -> f64 {
    reading((squared as f64).sqrt().round())
}

/// A range of values of one climate channel.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Range {
    /// The channel.
    #[serde(with = "as_text")]
    pub channel: Channel,
    /// The lowest value.
    pub min: f64,
    /// The highest value.
    pub max: f64,
}

fn ranges(spans: [Span; 6]) -> [Range; 6] {
    Channel::ALL.map(|channel| {
        let Span { min, max } = spans[channel as usize];
        Range { channel, min: reading(min), max: reading(max) }
    })
}

/// Why a point of climate has its biome.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The climate values: temperature, humidity, continentalness, erosion, depth and weirdness.
    pub point: [f64; 6],
    /// The biome that the point gets.
    #[serde(with = "as_text")]
    pub biome: Biome,
    /// The biome's id.
    pub id: u8,
    /// The index of the winning climate box in the game's list.
    pub row: usize,
    /// The winning box's range on each channel.
    pub ranges: [Range; 6],
    /// Whether the point is inside the winning box.
    pub inside: bool,
    /// How far the point is outside the winning box.
    pub distance: f64,
    /// Every other biome, nearest first.
    pub rivals: Vec<Rival>,
}

impl Explanation {
    fn new(at: Climate, row: usize, own: BiomeBox, squared: i64, rivals: impl Iterator<Item = (i64, Biome)>) -> Self {
        Self {
            point: at.0.map(reading),
            biome: own.biome,
            id: own.biome.0,
            row,
            ranges: ranges(own.spans),
            inside: squared == 0,
            distance: distance(squared),
            rivals: rivals.map(|(squared, biome)| Rival { biome, distance: distance(squared) }).collect(),
        }
    }
}

/// A biome that the point of climate did not get.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rival {
    /// The biome.
    #[serde(with = "as_text")]
    pub biome: Biome,
    /// The distance from the point to the biome's nearest climate box.
    pub distance: f64,
}

/// A family of biomes, for listing them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Group {
    /// Open grass and snow.
    Plains,
    /// Forests, taigas and jungles.
    Woodlands,
    /// Mountains and hills.
    Mountains,
    /// Swamps.
    Swamps,
    /// Sand, savanna and badlands.
    Arid,
    /// Seas, rivers and their shores.
    Water,
    /// Caves.
    Caves,
}

impl Group {
    /// The group of a biome, going by the last word of its name, so that most new biomes need no change here.
    fn of(biome: Biome) -> Self {
        let name = biome.to_string();
        match name.rsplit('_').next().unwrap_or_default() {
            "caves" | "dark" => Self::Caves,
            "ocean" | "river" | "beach" | "shore" => Self::Water,
            "swamp" => Self::Swamps,
            "desert" | "badlands" | "savanna" | "plateau" => Self::Arid,
            "peaks" | "slopes" | "hills" | "grove" | "meadow" => Self::Mountains,
            _ if biome == Biome::WINDSWEPT_FOREST => Self::Mountains,
            "plains" | "spikes" | "fields" => Self::Plains,
            _ => Self::Woodlands,
        }
    }
}

/// A summary of the overworld's climate boxes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// The game.
    #[serde(with = "as_text")]
    pub game: Game,
    /// How many boxes lie at depth 0 or belong to cave biomes.
    pub boxes: usize,
    /// How many boxes can win on the map of the surface.
    pub surface_leaves: usize,
    /// How many biomes can show on the map of the surface.
    pub surface_biomes: usize,
    /// Every biome, by id.
    pub biomes: Vec<BiomeRules>,
}

/// A summary of one biome's climate boxes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BiomeRules {
    /// The biome.
    #[serde(with = "as_text")]
    pub biome: Biome,
    /// The biome's id.
    pub id: u8,
    /// The biome's family.
    pub group: Group,
    /// Whether the biome can show on the map of the surface.
    pub on_surface: bool,
    /// How many boxes the biome has at depth 0, or as a cave.
    pub leaves: usize,
    /// The ranges that enclose all of the biome's boxes.
    pub ranges: [Range; 6],
}

/// The gap between the nearest climate boxes of two biomes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Separation {
    /// The channel along which the boxes are farthest apart.
    #[serde(with = "as_text")]
    pub channel: Channel,
    /// The gap along that channel.
    pub gap: f64,
    /// The distance between the boxes, over all channels together.
    pub distance: f64,
}

impl Explorer {
    /// Explains the overworld biome at a point of climate: its box, and how far off every other biome is.
    pub fn at(&self, climate: Climate) -> Explanation {
        let row = self.boxes.search(climate);
        let winner = self.boxes.all()[row];
        let mut nearest = [i64::MAX; 256];
        for it in self.boxes.all().iter().filter(|it| it.biome != winner.biome) {
            nearest[it.biome.index()] = nearest[it.biome.index()].min(it.squared_distance(climate));
        }
        let mut rivals: Vec<_> = nearest.into_iter().zip(0..=u8::MAX).filter(|it| it.0 != i64::MAX).collect();
        rivals.sort_unstable();
        let rivals = rivals.into_iter().map(|(squared, id)| (squared, Biome(id)));
        Explanation::new(climate, row, winner, winner.squared_distance(climate), rivals)
    }

    /// Like [`at`](Self::at) for the Nether, where only temperature and humidity count. There a box is a prototype's
    /// point, and a distance includes the prototype's penalty.
    pub fn in_nether(&self, climate: Climate) -> Explanation {
        let point = climate.0.map(reading);
        let biome = self.nether(0).biome([point[0], point[1]]);
        let measure = |(row, it): (usize, &Prototype)| {
            let [t, h, penalty] = [it.temperature, it.humidity, it.penalty].map(|it| Climate::quantise(it.into()));
            let own = BiomeBox { biome: it.biome, spans: [t, h, 0, 0, 0, 0].map(|end| Span::new(end, end)) };
            (own.squared_distance(Climate([climate.0[0], climate.0[1], penalty, 0, 0, 0])), row, own)
        };
        let mut ranked: Vec<_> = Nether::PROTOTYPES.iter().enumerate().map(measure).collect();
        ranked.sort_by_key(|&(squared, _, own)| (own.biome != biome, squared));
        let (squared, row, winner) = ranked.remove(0);
        let rivals = ranked.into_iter().map(|(squared, _, own)| (squared, own.biome));
        Explanation::new(climate, row, winner, squared, rivals)
    }

    /// Summarises the climate boxes: their totals, and each biome's count and ranges.
    pub fn rules(&self) -> Rules {
        let (leaves, on_surface) = (self.leaves(), self.surface_biomes());
        let sum_up = |own: &[BiomeBox]| {
            let BiomeBox { biome, spans } = own[0];
            let hull = own.iter().fold(spans, |hull, it| std::array::from_fn(|axis| hull[axis].union(it.spans[axis])));
            let (group, on_surface) = (Group::of(biome), on_surface.contains(&biome));
            BiomeRules { biome, id: biome.0, group, on_surface, leaves: own.len(), ranges: ranges(hull) }
        };
        Rules {
            game: self.options.game,
            boxes: leaves.len(),
            surface_leaves: self.boxes.on_surface_map().count(),
            surface_biomes: on_surface.len(),
            biomes: leaves.chunk_by(|a, b| a.biome == b.biome).map(sum_up).collect(),
        }
    }

    /// The gap between the nearest climate boxes of two biomes; `None` if they touch, or the game lacks either.
    pub fn separation(&self, a: Biome, b: Biome) -> Option<Separation> {
        let own = |biome| self.boxes.surface().chain(self.boxes.caves()).filter(move |it| it.biome == biome);
        let others: Vec<_> = own(b).collect();
        let gaps = |a: &BiomeBox, b: &BiomeBox| Channel::ALL.map(|channel| a.span(channel).gap(b.span(channel)));
        let squared = |gaps: &[i64; 6]| gaps.iter().map(|gap| gap * gap).sum::<i64>();
        let nearest = own(a).flat_map(|a| others.iter().map(move |b| gaps(a, b))).min_by_key(squared)?;
        let (gap, channel) = nearest.into_iter().zip(Channel::ALL).max().filter(|(gap, _)| *gap > 0)?;
        Some(Separation { channel, gap: reading(gap as f64), distance: distance(squared(&nearest)) })
    }

    /// The boxes at depth 0 and those of the caves, by biome.
    fn leaves(&self) -> Vec<BiomeBox> {
        let mut leaves: Vec<_> = self.boxes.surface().chain(self.boxes.caves()).copied().collect();
        leaves.sort_by_key(|it| it.biome);
        leaves
    }

    /// The biomes that can show on the map of the surface, by id.
    pub(super) fn surface_biomes(&self) -> Vec<Biome> {
        let mut biomes: Vec<_> = self.boxes.on_surface_map().map(|it| it.biome).collect();
        biomes.sort_unstable();
        biomes.dedup();
        biomes
    }
}
