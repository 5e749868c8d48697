//! Density functions: a number for every block position.

mod read;

use crate::Id;
use crate::json::{Json, Result};

/// A density function, as its JSON has it.
#[derive(Clone, Debug, PartialEq)]
pub enum Density {
    /// The same everywhere.
    Constant(f64),
    /// The function of another file.
    Named(Id),
    /// A function of one value.
    Unary(Unary, Box<Self>),
    /// A function of two values.
    Binary(Binary, Box<[Self; 2]>),
    /// A function that is cached or interpolated.
    Marked(Marker, Box<Self>),
    /// A function held between a least and a greatest value.
    Clamp(Box<Self>, [f64; 2]),
    /// `y_clamped_gradient`: between two heights, a line between two values.
    Gradient([i32; 2], [f64; 2]),
    /// `noise` and `shifted_noise`.
    Noise {
        /// The noise's name.
        noise: Id,
        /// The factor of x and z.
        xz_scale: f64,
        /// The factor of y.
        y_scale: f64,
        /// Added to the scaled x, y and z.
        shift: Option<Box<[Self; 3]>>,
    },
    /// A noise at a quarter of the scale, times four.
    Shift(Shift, Id),
    /// `weird_scaled_sampler`: a noise whose scale is chosen by a function.
    WeirdScaled(Rarity, Id, Box<Self>),
    /// `range_choice`: the second function where the first is from the one value up to the other, else the third.
    RangeChoice([f64; 2], Box<[Self; 3]>),
    /// `interval_select`: by an input, the first function whose threshold exceeds it, else the last.
    IntervalSelect(Box<Self>, Vec<f64>, Vec<Self>),
    /// A cubic spline.
    Spline(Box<Spline<Self>>),
    /// `old_blended_noise`. In 1.18.2 the noise settings hold its scales.
    Blended(Option<BlendedScales>),
    /// The height of the End's islands.
    EndIslands,
    /// `find_top_surface`: the highest of evenly spaced heights at which a density is positive.
    TopSurface {
        /// The density.
        density: Box<Self>,
        /// The height at which the search starts.
        upper_bound: Box<Self>,
        /// The height at which the search ends.
        lower_bound: i32,
        /// The step.
        cell_height: i32,
    },
    /// 1, away from the chunks of older releases.
    BlendAlpha,
    /// 0, away from the chunks of older releases.
    BlendOffset,
    /// 1.18.2: a function with the slides of the noise settings.
    Slide(Box<Self>),
    /// 1.18.2: a spline of the noise settings, held between two values, at a continentalness, erosion and weirdness.
    Shaper(ShaperPart, [f64; 2], Box<[Self; 3]>),
}

/// The functions of one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    /// |x|.
    Abs,
    /// x².
    Square,
    /// x³.
    Cube,
    /// x, halved if negative.
    HalfNegative,
    /// x, quartered if negative.
    QuarterNegative,
    /// 1/x.
    Invert,
    /// c/2 - c³/24, where c is x held to ±1.
    Squeeze,
}

/// The functions of two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    /// The sum.
    Add,
    /// The product.
    Mul,
    /// The lesser.
    Min,
    /// The greater.
    Max,
}

/// The wrappers that say where a function is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    /// At the corners of cells, and interpolated between them.
    Interpolated,
    /// At y 0 and the corner of the quart.
    FlatCache,
    /// `cache_2d`, which changes no value.
    Cache2d,
    /// `cache_once`, which changes no value.
    CacheOnce,
    /// `cache_all_in_cell`, which changes no value.
    CacheAllInCell,
    /// `blend_density`, which changes no value away from the chunks of older releases.
    BlendDensity,
}

/// The coordinates at which a [`Density::Shift`] reads its noise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    /// `shift`: x, y, z.
    Whole,
    /// `shift_a`: x, 0, z.
    A,
    /// `shift_b`: z, x, 0.
    B,
}

/// The scales among which a [`Density::WeirdScaled`] chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rarity {
    /// `type_1`.
    Tunnels,
    /// `type_2`.
    Caves,
}

impl Rarity {
    /// The thresholds of the input, and the scale below, between and above them.
    pub const fn steps(self) -> (&'static [f64], &'static [f64]) {
        match self {
            Self::Tunnels => (&[-0.5, 0.0, 0.5], &[0.75, 1.0, 1.5, 2.0]),
            Self::Caves => (&[-0.75, -0.5, 0.5, 0.75], &[0.5, 0.75, 1.0, 2.0, 3.0]),
        }
    }
}

/// The three splines of 1.18.2's terrain shaper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShaperPart {
    /// The height of the land.
    Offset,
    /// How closely the land keeps to that height.
    Factor,
    /// The height of sharp peaks.
    Jaggedness,
}

/// The scales of [`Density::Blended`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlendedScales {
    /// The factors of x and z, and of y.
    pub scale: [f64; 2],
    /// How much broader the noise that blends is, across and upward.
    pub factor: [f64; 2],
    /// The height of the steps in y.
    pub smear: f64,
}

/// A cubic spline along coordinates of type `C`, all in f32.
#[derive(Clone, Debug, PartialEq)]
pub enum Spline<C> {
    /// A number.
    Constant(f32),
    /// Knots along a coordinate, in ascending order. There is at least one.
    Curve(C, Vec<Knot<C>>),
}

/// One point of a [`Spline`].
#[derive(Clone, Debug, PartialEq)]
pub struct Knot<C> {
    /// The coordinate here.
    pub location: f32,
    /// The value here.
    pub value: Spline<C>,
    /// The slope here.
    pub derivative: f32,
}

impl<C> Spline<C> {
    pub(crate) fn read(json: &Json, coordinate: &impl Fn(&Json) -> Result<C>) -> Result<Self> {
        if json.value.is_number() {
            return Ok(Self::Constant(json.f32()?));
        }
        let points = json.get("points")?;
        let knots = points.list(|it| {
            let value = Self::read(&it.get("value")?, coordinate)?;
            Ok(Knot { location: it.get("location")?.f32()?, value, derivative: it.get("derivative")?.f32()? })
        })?;
        if knots.is_empty() || !knots.is_sorted_by(|a, b| a.location <= b.location) {
            return Err(points.error("must hold at least one point, in ascending order of location"));
        }
        Ok(Self::Curve(coordinate(&json.get("coordinate")?)?, knots))
    }

    /// The same spline along other coordinates, and with each number at its leaves changed.
    pub fn map<D>(&self, coordinate: &mut impl FnMut(&C) -> D, leaf: &impl Fn(f32) -> f32) -> Spline<D> {
        match self {
            Self::Constant(value) => Spline::Constant(leaf(*value)),
            Self::Curve(along, knots) => {
                let along = coordinate(along);
                let knot = |it: &Knot<C>| Knot {
                    location: it.location,
                    value: it.value.map(coordinate, leaf),
                    derivative: it.derivative,
                };
                Spline::Curve(along, knots.iter().map(knot).collect())
            }
        }
    }

    /// The coordinate of every curve in it.
    pub fn coordinates(&self) -> Vec<&C> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Curve(along, knots) => {
                std::iter::once(along).chain(knots.iter().flat_map(|it| it.value.coordinates())).collect()
            }
        }
    }
}

impl Density {
    /// The functions that it is made of.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Unary(_, it) | Self::Marked(_, it) | Self::Clamp(it, _) => vec![it],
            Self::WeirdScaled(_, _, it) | Self::Slide(it) => vec![it],
            Self::Binary(_, all) => all.iter().collect(),
            Self::Noise { shift: Some(all), .. } | Self::RangeChoice(_, all) | Self::Shaper(_, _, all) => {
                all.iter().collect()
            }
            Self::IntervalSelect(input, _, all) => all.iter().chain([&**input]).collect(),
            Self::Spline(spline) => spline.coordinates(),
            Self::TopSurface { density, upper_bound, .. } => vec![density, upper_bound],
            _ => Vec::new(),
        }
    }
}
