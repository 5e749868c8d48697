//! Noises, and the noise settings that say how a dimension's land is made.

use crate::json::{Json, Result};
use crate::providers::HEIGHTS;
use crate::{BlendedScales, ClimateBox, Density, DimensionType, Rule, Spline, limits};

/// The octaves of a noise.
#[derive(Clone, Debug, PartialEq)]
pub struct NoiseParameters {
    /// The power of two that is the lowest frequency.
    pub first_octave: i32,
    /// The strength of each octave, from that one up.
    pub amplitudes: Vec<f64>,
}

impl NoiseParameters {
    /// Reads an object with `firstOctave` and `amplitudes`.
    pub fn read(json: &Json) -> Result<Self> {
        let list = json.get("amplitudes")?;
        let amplitudes = list.list(|it| it.within(-1e6..=1e6))?;
        if amplitudes.len() > limits::OCTAVES {
            return Err(list.error(format!("has more than {} octaves", limits::OCTAVES)));
        }
        Ok(Self { first_octave: json.get("firstOctave")?.int(-64..=64)?, amplitudes })
    }
}

/// How one dimension's land is made.
#[derive(Clone, Debug, PartialEq)]
pub struct NoiseSettings {
    /// The heights that the noise fills.
    pub extent: DimensionType,
    /// The width and the height of a cell, in blocks.
    pub cell: [i32; 2],
    /// The block state of solid ground.
    pub default_block: String,
    /// The block state of the sea.
    pub default_fluid: String,
    /// The first y above the sea.
    pub sea_level: i32,
    /// Whether caves have water levels of their own.
    pub aquifers: bool,
    /// Whether there are large veins of copper and iron.
    pub ore_veins: bool,
    /// Whether noises are seeded by `java.util.Random`, and not by Xoroshiro.
    pub legacy_random: bool,
    /// The density functions.
    pub router: Router,
    /// The surface rule.
    pub surface_rule: Rule,
    /// The climates in which the spawn is sought. 1.18.2 does not list them.
    pub spawn_target: Vec<ClimateBox>,
    /// The parts that only 1.18.2 keeps here.
    pub shaping: Option<Shaping>,
}

/// The density functions that the generator reads.
#[derive(Clone, Debug, PartialEq)]
pub struct Router {
    /// Positive in solid ground.
    pub final_density: Density,
    /// A rough height of the ground.
    pub preliminary_surface: PreliminarySurface,
    /// Temperature, vegetation, continents, erosion, depth and ridges, which place the biomes.
    pub climate: [Density; 6],
    /// The aquifers' barrier, floodedness, spread of levels and lava.
    pub aquifer: [Density; 4],
    /// The ore veins' toggle, ridges and gap.
    pub veins: [Density; 3],
}

/// The two ways to give a rough height of the ground.
#[derive(Clone, Debug, PartialEq)]
pub enum PreliminarySurface {
    /// Up to 1.21.8: `initial_density_without_jaggedness`, which is searched from the top.
    InitialDensity(Density),
    /// `preliminary_surface_level`: the height itself.
    Level(Density),
}

/// The parts of 1.18.2's noise settings that later became density functions.
#[derive(Clone, Debug, PartialEq)]
pub struct Shaping {
    /// The scales of the blended noise, for each cell.
    pub sampling: BlendedScales,
    /// The slide at the top.
    pub top_slide: Slide,
    /// The slide at the bottom.
    pub bottom_slide: Slide,
    /// The offset, factor and jaggedness. Coordinates 0 to 3 are continents, erosion, weirdness and ridges.
    pub splines: [Spline<usize>; 3],
}

/// A fade of the density toward an end of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slide {
    /// The density at the end.
    pub target: f64,
    /// The length of the fade, in cells.
    pub size: i32,
    /// The cells between the end and the fade.
    pub offset: i32,
}

impl NoiseSettings {
    pub(crate) fn read(json: &Json) -> Result<Self> {
        let noise = json.get("noise")?;
        let extent = DimensionType::read(&noise)?;
        let cell_size = |name, lengths: [i32; 2]| {
            let size = noise.get(name)?;
            let blocks = 4 * size.int(1..=4)?;
            if lengths.iter().any(|length| length % blocks != 0) {
                return Err(size.error(format!("cells of {blocks} blocks do not fill a chunk evenly")));
            }
            Ok(blocks)
        };
        Ok(Self {
            extent,
            cell: [cell_size("size_horizontal", [16; 2])?, cell_size("size_vertical", [extent.min_y, extent.height])?],
            default_block: json.get("default_block")?.block_state()?,
            default_fluid: json.get("default_fluid")?.block_state()?,
            sea_level: json.get("sea_level")?.int(HEIGHTS)?,
            aquifers: json.get("aquifers_enabled")?.bool()?,
            ore_veins: json.get("ore_veins_enabled")?.bool()?,
            legacy_random: json.get("legacy_random_source")?.bool()?,
            router: Router::read(&json.get("noise_router")?)?,
            surface_rule: Rule::read(&json.get("surface_rule")?)?,
            spawn_target: json.optional("spawn_target").map_or(Ok(Vec::new()), |it| it.list(ClimateBox::read))?,
            shaping: noise.optional("terrain_shaper").map(|it| Shaping::read(&noise, &it)).transpose()?,
        })
    }
}

impl Router {
    fn read(json: &Json) -> Result<Self> {
        let get = |name| Density::read(&json.get(name)?);
        let preliminary_surface = match json.optional("preliminary_surface_level") {
            Some(level) => PreliminarySurface::Level(Density::read(&level)?),
            None => PreliminarySurface::InitialDensity(get("initial_density_without_jaggedness")?),
        };
        Ok(Self {
            final_density: get("final_density")?,
            preliminary_surface,
            climate: [
                get("temperature")?,
                get("vegetation")?,
                get("continents")?,
                get("erosion")?,
                get("depth")?,
                get("ridges")?,
            ],
            aquifer: [get("barrier")?, get("fluid_level_floodedness")?, get("fluid_level_spread")?, get("lava")?],
            veins: [get("vein_toggle")?, get("vein_ridged")?, get("vein_gap")?],
        })
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = &Density> {
        let (PreliminarySurface::InitialDensity(surface) | PreliminarySurface::Level(surface)) =
            &self.preliminary_surface;
        [&self.final_density, surface].into_iter().chain(&self.climate).chain(&self.aquifer).chain(&self.veins)
    }
}

impl Shaping {
    fn read(noise: &Json, shaper: &Json) -> Result<Self> {
        let slide = |name| {
            let slide = noise.get(name)?;
            let size = slide.get("size")?.int(0..=*HEIGHTS.end())?;
            Ok(Slide { target: slide.get("target")?.f64()?, size, offset: slide.get("offset")?.int(HEIGHTS)? })
        };
        let coordinate = |it: &Json| it.choice(&[("continents", 0), ("erosion", 1), ("weirdness", 2), ("ridges", 3)]);
        let spline = |name| Spline::read(&shaper.get(name)?, &coordinate);
        Ok(Self {
            sampling: BlendedScales::read(&noise.get("sampling")?, 1.0)?,
            top_slide: slide("top_slide")?,
            bottom_slide: slide("bottom_slide")?,
            splines: [spline("offset")?, spline("factor")?, spline("jaggedness")?],
        })
    }
}
