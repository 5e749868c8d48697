//! The overworld from 1.18: six readings, and the nearest box.

mod caves;
mod columns;
mod filter;
mod noises;
mod outline;
mod patch;
mod verdict;

use fearless_simd::dispatch;
use worldloom_model::{Area, Biome, BiomeSource, Height, Scale, WorldOptions, WorldType};
use worldloom_noise::simd::Isa;
use worldloom_noise::{DoubleNoise, NoiseShape};

pub use self::columns::Columns;
pub use self::filter::{BiomeFilter, ChannelBound};
pub(crate) use self::noises::{Noise, Noises};
use self::patch::Estimator;
use crate::boxes::BiomeBoxes;
use crate::channel::{Channel, Climate};
use crate::estimate::{IN_DOUBT, POINTS, PatchPos, fill_by_patches};
use crate::grid::{QuartGrid, Quarts, quart_height};
use crate::spline::land_offset;
use crate::zoom::Zoom;

/// The depth at the quart height `y` where the land's offset is 0, before the sea level is taken off.
fn depth_gradient(y: i32) -> f64 {
    1.5 - 3.0 * ((4.0 * f64::from(y) + 64.0) / 384.0).clamp(0.0, 1.0)
}

/// A bound on the length of a run of tied cells. One cell in 1,000 is a tie, so no run is this long.
const LONGEST_TIE: usize = 8;

/// PARITY: the game keeps this as an f32.
const SEA_LEVEL_OFFSET: f64 = 0.50375_f32 as f64;

/// The overworld's biomes in Java and Bedrock from 1.18.
///
/// Making one costs almost nothing: each noise is seeded when it is first read.
///
/// ```
/// use worldloom_climate::{Biome, BiomeSource, Channel, Game, Height, Overworld, Scale, WorldOptions};
///
/// let world = Overworld::new(&WorldOptions::new(Game::java(1, 20, 6), 0)).unwrap();
/// assert_eq!(world.at(Scale::Quart, 0, 0, Height::At(64)), Biome::RIVER);
/// assert_eq!(world.climate(0, 0, Height::At(64))[Channel::Temperature], 1182);
/// ```
pub struct Overworld {
    boxes: &'static BiomeBoxes,
    noises: Noises,
    zoom: Zoom,
}

impl Overworld {
    /// The overworld of these options, if their game places biomes by climate.
    pub fn new(options: &WorldOptions) -> Option<Self> {
        let boxes = BiomeBoxes::of(options.game)?;
        let large = options.world_type == WorldType::LargeBiomes && boxes.rules().large_biomes;
        Some(Self::seeded(boxes, large, options.seed, Isa::detect()))
    }

    fn seeded(boxes: &'static BiomeBoxes, large: bool, seed: i64, isa: Isa) -> Self {
        Self { boxes, noises: Noises::new(seed, large, isa), zoom: Zoom::new(boxes.rules().zoom, seed) }
    }

    /// This world, computed with another instruction set.
    pub(crate) fn with_isa(mut self, isa: Isa) -> Self {
        self.noises.isa = isa;
        self
    }

    /// The climate boxes of this world's release.
    pub fn boxes(&self) -> &'static BiomeBoxes {
        self.boxes
    }

    /// The zoom that maps the overworld's blocks to quarts (4×4 biome cells).
    pub fn zoom(&self) -> &Zoom {
        &self.zoom
    }

    /// The noise behind a channel. Depth has none, and gives the noise that shifts the place where the others are read.
    pub fn noise(&self, channel: Channel) -> &DoubleNoise {
        self.noises.get(Noise::of(channel))
    }

    /// The name, octaves and amplitudes of [`noise`](Self::noise), which every seed shares.
    pub fn noise_shape(&self, channel: Channel) -> &'static NoiseShape {
        Noise::of(channel).shape(self.noises.large)
    }

    /// The six readings at the quart (x, z). On the map of the surface, depth is 0.
    pub fn climate(&self, x: i32, z: i32, y: Height) -> Climate {
        Climate(self.readings(Channel::ALL, x, quart_height(y), z).map(Climate::quantise))
    }

    /// One reading at the quart (x, z), times 10,000. It seeds and reads only the noises that it needs.
    pub fn channel(&self, channel: Channel, x: i32, z: i32, y: Height) -> i32 {
        match channel {
            Channel::Depth if quart_height(y).is_none() => 0,
            Channel::Depth => {
                let shaping = [Channel::Continentalness, Channel::Erosion, Channel::Weirdness, Channel::Depth];
                Climate::quantise(self.readings(shaping, x, quart_height(y), z)[3])
            }
            _ => Climate::quantise(self.readings([channel], x, None, z)[0]),
        }
    }

    /// The readings of some channels. Where depth is among them, those that shape the land must be too.
    fn readings<const N: usize>(&self, channels: [Channel; N], x: i32, y: Option<i32>, z: i32) -> [f64; N] {
        let place = self.noises.shifted(x, z);
        let mut values = [0.0; 6];
        for channel in channels.into_iter().filter(|&channel| channel != Channel::Depth) {
            values[channel as usize] = self.noises.sample(Noise::of(channel), place);
        }
        if let Some(y) = y {
            let [_, _, continentalness, erosion, _, weirdness] = values;
            let ridges = -3.0 * ((weirdness.abs() - 2.0 / 3.0).abs() - 1.0 / 3.0);
            let offset = land_offset(continentalness as f32, erosion as f32, ridges as f32);
            values[Channel::Depth as usize] = depth_gradient(y) + (f64::from(offset) - SEA_LEVEL_OFFSET);
        }
        channels.map(|channel| values[channel as usize])
    }

    /// The biomes of a patch, as far as an estimate settles them; `None` if it shows that no point is within `bounds`.
    fn estimate(&self, estimator: &mut Estimator, bounds: &[ChannelBound], spot: &PatchPos) -> Option<[Biome; POINTS]> {
        match self.noises.isa {
            Isa::Vector(level) => dispatch!(level, simd => estimator.patch(simd, self, bounds, spot)),
            Isa::Scalar => Some([IN_DOUBT; POINTS]),
        }
    }
}

impl Quarts for Overworld {
    const HAS_CAVES: bool = true;
    const CENTRED: bool = true;

    fn has_fast_paths(&self) -> bool {
        matches!(self.noises.isa, Isa::Vector(_))
    }

    fn quart(&self, x: i32, y: Option<i32>, z: i32) -> Biome {
        let climate = Climate(self.readings(Channel::ALL, x, y, z).map(Climate::quantise));
        match self.noises.isa {
            Isa::Scalar => self.boxes.all()[self.boxes.search(climate)].biome,
            Isa::Vector(_) => self.boxes.biome(climate),
        }
    }

    fn fill_fast(&self, grid: QuartGrid, y: Option<i32>, out: &mut [Biome]) {
        // Made on first use, since a grid of a few cells needs no estimator.
        let mut estimator = None;
        let estimate = |spot: &PatchPos| {
            let estimator = estimator.get_or_insert_with(|| Estimator::new(self.boxes, y));
            self.estimate(estimator, &[], spot).unwrap_or([IN_DOUBT; POINTS])
        };
        fill_by_patches(grid, out, estimate, |x, z| self.quart(x, y, z));
    }
}

impl BiomeSource for Overworld {
    fn fill(&self, scale: Scale, area: Area, y: Height, out: &mut [Biome]) {
        self.zoom.fill(self, scale, area, y, out);
    }

    fn scan(&self, area: Area, y: Height) -> Vec<Biome> {
        let width = area.width as usize;
        let climate = |cell: usize| self.climate(area.x + (cell % width) as i32, area.z + (cell / width) as i32, y);
        let nearest = |climate| &self.boxes.all()[self.boxes.search(climate)];
        let mut cells = self.area(Scale::Quart, area, y);
        for cell in 1..cells.len() {
            if cells[cell] != cells[cell - 1] && self.boxes.may_tie(climate(cell)) {
                // PARITY: the game's search starts from the box that it found last, and leaves it only for a nearer one.
                let first = cell.saturating_sub(LONGEST_TIE);
                let found = (first + 1..=cell).map(climate).fold(nearest(climate(first)), |last, here| {
                    let best = nearest(here);
                    if best.squared_distance(here) < last.squared_distance(here) { best } else { last }
                });
                cells[cell] = found.biome;
            }
        }
        cells
    }
}
