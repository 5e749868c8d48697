//! Which biomes border each other: in generated worlds, and by the climate rules alone.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use worldloom_climate::{Channel, Climate, Nether, Span};
use worldloom_model::{Area, Biome, BiomeSource, Dimension, Game, Height, Scale};
use worldloom_noise::Xoroshiro;

use super::rules::reading;
use super::sampling::{PartCounter, STRIP};
use super::{ClimateError, Explorer, Progress, Sampling, as_text};

/// In each world, the climate noises are measured on a grid with this many points a side.
const PROBES: u32 = 150;
/// How many random steps make a batch. Each batch has its own RNG, so the result does not depend on the threads.
const BATCH: u64 = 200_000;
/// The step by which the Nether's temperature and humidity are scanned, times 10,000.
const PLANE_STEP: usize = 10;

/// The distance between observed cells, in quarts. The overworld's are those from which distances are measured.
fn spacing(dimension: Dimension) -> u16 {
    if dimension == Dimension::Overworld { 1 } else { 2 }
}

/// Which biomes border each other in one dimension.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Neighbours {
    /// The game.
    #[serde(with = "as_text")]
    pub game: Game,
    /// The dimension.
    #[serde(with = "as_text")]
    pub dimension: Dimension,
    /// The worlds and the area that were sampled.
    pub sampling: Sampling,
    /// How many cells were observed on the map of the surface: 4 blocks apart in the overworld, and elsewhere 8.
    pub cells: u64,
    /// How many steps through climate space were tried, without any world. They are random in the overworld, and on a
    /// grid in the Nether.
    pub steps: u64,
    /// The measured range and slope of each climate noise. The End has none.
    pub channels: Vec<Measured>,
    /// Every biome of the dimension, by id.
    pub biomes: Vec<BiomeBorders>,
}

/// The measured range and slope of one climate noise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measured {
    /// The channel.
    #[serde(with = "as_text")]
    pub channel: Channel,
    /// The noise's lowest value.
    pub min: f64,
    /// The noise's highest value.
    pub max: f64,
    /// The noise's largest change over 4 blocks.
    pub largest_step: f64,
    /// The noise's largest change over 8 blocks.
    pub largest_double_step: f64,
}

/// The borders of one biome.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BiomeBorders {
    /// The biome.
    #[serde(with = "as_text")]
    pub biome: Biome,
    /// How many of the observed cells have this biome.
    pub cells: u64,
    /// The biome's share of the observed cells, from 0 to 1.
    pub share: f64,
    /// The biome's neighbours: first the observed ones, longest border first, then those that only the rules allow.
    pub neighbours: Vec<Neighbour>,
}

/// A biome that borders another, or could.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Neighbour {
    /// The biome.
    #[serde(with = "as_text")]
    pub biome: Biome,
    /// How many pairs of adjacent cells the two were seen in; 0 for a neighbour by the rules alone. In the overworld, as
    /// for distances, cells that share a corner are adjacent too.
    pub contacts: u64,
    /// The contacts as a share of the whole border of the biome that lists this neighbour, from 0 to 1.
    pub share: f64,
    /// How many of the steps through climate space crossed between the two biomes.
    pub crossings: u64,
}

impl Neighbours {
    /// The border between two biomes; `None` if none was observed and no step through climate space crossed one.
    pub fn between(&self, a: Biome, b: Biome) -> Option<&Neighbour> {
        self.biomes.iter().find(|it| it.biome == a)?.neighbours.iter().find(|it| it.biome == b)
    }
}

/// Counts of cells by biome, and of pairs of different biomes.
struct BorderTally {
    cells: [u64; 256],
    pairs: Vec<[u64; 256]>,
}

impl Default for BorderTally {
    fn default() -> Self {
        Self { cells: [0; 256], pairs: vec![[0; 256]; 256] }
    }
}

impl BorderTally {
    fn meet(&mut self, a: Biome, b: Biome) {
        if a != b {
            self.pairs[a.index()][b.index()] += 1;
        }
    }

    /// Counts a row, and its borders within itself and with the row before, which may be empty.
    fn add_row(&mut self, before: &[Biome], row: &[Biome]) {
        row.iter().for_each(|biome| self.cells[biome.index()] += 1);
        row.iter().zip(&row[1..]).chain(row.iter().zip(before)).for_each(|(&a, &b)| self.meet(a, b));
    }

    /// Counts the cells of a row that meet those of the row before at a corner.
    fn add_corners(&mut self, before: &[Biome], row: &[Biome]) {
        let diagonals = row[1..].iter().zip(before).chain(row.iter().zip(before.iter().skip(1)));
        diagonals.for_each(|(&a, &b)| self.meet(a, b));
    }

    fn between(&self, a: Biome, b: Biome) -> u64 {
        self.pairs[a.index()][b.index()] + self.pairs[b.index()][a.index()]
    }

    fn merge(mut self, other: Self) -> Self {
        let own = self.cells.iter_mut().chain(self.pairs.as_flattened_mut());
        own.zip(other.cells.iter().chain(other.pairs.as_flattened())).for_each(|(own, other)| *own += other);
        self
    }
}

/// The climate at one place, and one and two quarts from there.
type ClimateProbe = [Climate; 3];

fn span_of(probes: &[ClimateProbe], channel: Channel) -> Span {
    let spans = probes.as_flattened().iter().map(|climate| Span::new(climate[channel], climate[channel]));
    spans.reduce(Span::union).unwrap_or_default()
}

fn measure(probes: &[ClimateProbe], channel: Channel) -> Measured {
    let Span { min, max } = span_of(probes, channel);
    let largest = |quarts: usize| {
        reading(probes.iter().map(|probe| probe[quarts][channel].abs_diff(probe[0][channel])).max().unwrap_or(0))
    };
    Measured {
        channel,
        min: reading(min),
        max: reading(max),
        largest_step: largest(1),
        largest_double_step: largest(2),
    }
}

impl Explorer {
    /// Finds which biomes border each other in a dimension. [`Sampling::neighbours`] is the usual sample.
    pub fn neighbours(
        &self,
        dimension: Dimension,
        sampling: Sampling,
        progress: Progress,
    ) -> Result<Neighbours, ClimateError> {
        let sampling = if dimension == Dimension::Overworld { sampling } else { sampling.trials(0) };
        self.cached(&format!("borders_{dimension}"), sampling, || {
            let area = Area::around(0, 0, sampling.radius / (4 * u32::from(spacing(dimension))));
            let (seeds, strips) = (sampling.world_seeds(), u64::from(area.depth.div_ceil(STRIP)));
            let meter = PartCounter::new(seeds.len() as u64 * (strips + 1) + sampling.trials.div_ceil(BATCH), progress);
            let observed = seeds.par_iter().map(|&seed| self.observe(dimension, seed, area, &meter));
            let observed = observed.reduce(BorderTally::default, BorderTally::merge);
            let probes: Vec<_> =
                seeds.par_iter().flat_map_iter(|&seed| self.probe(dimension, seed, area, &meter)).collect();
            let (channels, (steps, admitted)) = match dimension {
                Dimension::Overworld => {
                    (&Channel::NOISES[..], (sampling.trials, self.wander(sampling, &probes, &meter)))
                }
                Dimension::Nether => (&Channel::NOISES[..2], self.walk_plane(&probes)),
                Dimension::End => (&[][..], (0, BorderTally::default())),
            };
            let all = worldloom_climate::biomes(self.options.game, dimension).unwrap_or_default();
            let cells = observed.cells.iter().sum();
            let borders = |&biome: &Biome| {
                let border = all.iter().map(|&other| observed.between(biome, other)).sum::<u64>().max(1);
                let neighbour = |&other: &Biome| {
                    let (contacts, crossings) = (observed.between(biome, other), admitted.between(biome, other));
                    Neighbour { biome: other, contacts, share: contacts as f64 / border as f64, crossings }
                };
                let mut neighbours: Vec<_> =
                    all.iter().map(neighbour).filter(|it| it.contacts + it.crossings > 0).collect();
                neighbours.sort_by_key(|it| std::cmp::Reverse((it.contacts, it.crossings)));
                let own = observed.cells[biome.index()];
                BiomeBorders { biome, cells: own, share: own as f64 / cells as f64, neighbours }
            };
            let channels = channels.iter().map(|&channel| measure(&probes, channel)).collect();
            let biomes = all.iter().map(borders).collect();
            Ok(Neighbours { game: self.options.game, dimension, sampling, cells, steps, channels, biomes })
        })
    }

    pub(super) fn nether(&self, seed: i64) -> Nether {
        Nether::new(&self.options(seed)).expect("a game with boxes has the Nether's biomes")
    }

    /// Counts the cells and borders of one world.
    fn observe(&self, dimension: Dimension, seed: i64, area: Area, meter: &PartCounter) -> BorderTally {
        let overworld = self.overworld(seed);
        let other = worldloom_climate::biome_source(&self.options(seed), dimension);
        let read = |strip: Area| match other.as_ref().filter(|_| dimension != Dimension::Overworld) {
            None => overworld.area(Scale::Quart, strip, Height::Surface),
            Some(source) => {
                let (step, spacing) = (i32::from(spacing(dimension)), usize::from(spacing(dimension)));
                let quarts = Area::between(strip.x * step, strip.z * step, strip.end_x() * step, strip.end_z() * step);
                let cells = source.area(Scale::Quart, quarts, Height::Surface);
                let rows = cells.chunks(quarts.width as usize).step_by(spacing);
                rows.flat_map(|row| row.iter().step_by(spacing).copied()).collect()
            }
        };
        let (mut tally, mut before) = (BorderTally::default(), Vec::new());
        for strip in area.tiles(area.width, STRIP) {
            for row in read(strip).chunks(area.width as usize) {
                tally.add_row(&before, row);
                if dimension == Dimension::Overworld {
                    tally.add_corners(&before, row);
                }
                row.clone_into(&mut before);
            }
            meter.tick();
        }
        tally
    }

    /// Reads the noises of one world at places spread over the area, stepping east and south in turn.
    fn probe(&self, dimension: Dimension, seed: i64, area: Area, meter: &PartCounter) -> Vec<ClimateProbe> {
        let (overworld, nether) = (self.overworld(seed), self.nether(seed));
        let climate = |x, z| match dimension {
            Dimension::Overworld => overworld.climate(x, z, Height::Surface),
            _ => {
                let [temperature, humidity] = nether.climate(x, z).map(Climate::quantise);
                Climate([temperature, humidity, 0, 0, 0, 0])
            }
        };
        let (gap, step) = (area.width.div_ceil(PROBES), i32::from(spacing(dimension)));
        let probe = |(place, east): (Area, i32)| {
            [0, 1, 2].map(|n| climate(place.x * step + n * east, place.z * step + n * (1 - east)))
        };
        let places = area.tiles(gap, gap).filter(|_| dimension != Dimension::End);
        let probes = places.zip([0, 1].into_iter().cycle()).map(probe).collect();
        meter.tick();
        probes
    }

    /// Counts the borders crossed by the noises' measured 4-block steps, taken from random points within their ranges.
    fn wander(&self, sampling: Sampling, probes: &[ClimateProbe], meter: &PartCounter) -> BorderTally {
        let spans = Channel::ALL.map(|channel| span_of(probes, channel));
        let batch = |mut tally: BorderTally, batch: u64| {
            let mut random = Xoroshiro::new(!sampling.seed ^ (batch << 32) as i64);
            for _ in 0..BATCH.min(sampling.trials - batch * BATCH) {
                let from = spans.map(|span| random.random_range(span.min..=span.max));
                let [here, next, _] = probes.choose(&mut random).expect("every world is probed");
                let to = std::array::from_fn(|axis| from[axis] + next.0[axis] - here.0[axis]);
                tally.meet(self.boxes.biome(Climate(from)), self.boxes.biome(Climate(to)));
            }
            meter.tick();
            tally
        };
        (0..sampling.trials.div_ceil(BATCH))
            .into_par_iter()
            .fold(BorderTally::default, batch)
            .reduce(BorderTally::default, BorderTally::merge)
    }

    /// Scans the Nether's measured climates, and returns the number of steps and the borders that they crossed.
    fn walk_plane(&self, probes: &[ClimateProbe]) -> (u64, BorderTally) {
        let [temperatures, humidities] = [Channel::Temperature, Channel::Humidity].map(|channel| {
            let Span { min, max } = span_of(probes, channel);
            (min..=max).step_by(PLANE_STEP).map(reading).collect::<Vec<_>>()
        });
        let (nether, mut tally, mut before) = (self.nether(0), BorderTally::default(), Vec::new());
        for &humidity in &humidities {
            let row: Vec<_> = temperatures.iter().map(|&temperature| nether.biome([temperature, humidity])).collect();
            tally.add_row(&before, &row);
            before = row;
        }
        let (width, depth) = (temperatures.len() as u64, humidities.len() as u64);
        (2 * width * depth - width - depth, tally)
    }
}
