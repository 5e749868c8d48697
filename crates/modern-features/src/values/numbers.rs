//! Numbers that are given as a way to draw them.

use std::ops::RangeInclusive;

use worldloom_gamedata::{FloatProvider, Json};

use super::weighted::Weighted;
use crate::lexicon::{FAR, Fields, Result};
use crate::random::Draws;

/// A way to draw a whole number: the game's int provider.
#[derive(Clone)]
pub struct Ints {
    spread: Spread,
    least: i32,
    most: i32,
}

#[derive(Clone)]
enum Spread {
    Constant,
    Uniform,
    BiasedToBottom,
    /// The difference of two draws.
    Triangle,
    Trapezoid {
        plateau: i32,
    },
    Clamped(Box<Ints>),
    Normal {
        mean: f32,
        deviation: f32,
    },
    Weighted(Weighted<Ints>),
}

/// Before 1.20.5 the fields of a provider lie one level down.
fn fields_of<'a>(json: &Json<'a>) -> Json<'a> {
    json.optional("value").unwrap_or_else(|| json.clone())
}

/// The sum of two draws, which is even only along a plateau.
fn trapezoid(random: &mut impl Draws, [least, most]: [i32; 2], plateau: i32) -> i32 {
    let width = most - least;
    if plateau >= width {
        return random.between(least, most);
    }
    let slope = (width - plateau) / 2;
    least + random.between(0, width - slope) + random.between(0, slope)
}

impl Ints {
    pub(crate) fn constant(value: i32) -> Self {
        Self { spread: Spread::Constant, least: value, most: value }
    }

    pub(crate) fn uniform(least: i32, most: i32) -> Self {
        Self { spread: Spread::Uniform, least, most }
    }

    /// Reads a provider whose numbers must all lie in `range`.
    ///
    /// # Errors
    /// If its type is unknown, or a number lies outside.
    pub fn read(json: &Json, range: RangeInclusive<i32>) -> Result<Self> {
        let ints = Self::read_any(json)?;
        if !range.contains(&ints.least) || !range.contains(&ints.most) {
            return Err(json.error(format!("must be from {} to {}", range.start(), range.end())));
        }
        Ok(ints)
    }

    /// Reads one field of an object.
    pub(crate) fn field(json: &Json, name: &str, range: RangeInclusive<i32>) -> Result<Self> {
        Self::read(&json.get(name)?, range)
    }

    fn read_any(json: &Json) -> Result<Self> {
        if json.value.is_number() {
            return Ok(Self::constant(json.int(-FAR..=FAR)?));
        }
        let fields = fields_of(json);
        let mut ends = ["min_inclusive", "max_inclusive"];
        let spread = match json.kind()? {
            "constant" => return Ok(Self::constant(fields.int(-FAR..=FAR)?)),
            "uniform" => Spread::Uniform,
            "biased_to_bottom" => Spread::BiasedToBottom,
            "clamped" => Spread::Clamped(Box::new(Self::read_any(&fields.get("source")?)?)),
            "clamped_normal" => Spread::Normal { mean: fields.float("mean")?, deviation: fields.float("deviation")? },
            "trapezoid" => {
                ends = ["min", "max"];
                Spread::Trapezoid { plateau: fields.whole("plateau", 0..=FAR)? }
            }
            "weighted_list" => {
                let list = Weighted::read(&json.get("distribution")?, Self::read_any)?;
                let least = list.items().map(|it| it.least).fold(FAR, i32::min);
                let most = list.items().map(|it| it.most).fold(-FAR, i32::max);
                return Ok(Self { spread: Spread::Weighted(list), least, most });
            }
            _ => return Err(json.unknown("int provider")),
        };
        let least = fields.whole(ends[0], -FAR..=FAR)?;
        let most = fields.whole(ends[1], least..=FAR)?;
        Ok(match spread {
            Spread::Trapezoid { plateau: 0 } if least == -most => Self { spread: Spread::Triangle, least, most },
            Spread::Clamped(ref source) => {
                Self { least: source.least.clamp(least, most), most: source.most.clamp(least, most), spread }
            }
            _ => Self { spread, least, most },
        })
    }

    /// The least and the greatest number that can be drawn.
    pub(crate) fn ends(&self) -> [i32; 2] {
        [self.least, self.most]
    }

    /// Draws a number.
    #[inline]
    pub fn draw(&self, random: &mut impl Draws) -> i32 {
        match self.spread {
            Spread::Constant => self.least,
            Spread::Triangle => random.scatter(self.most + 1),
            _ => self.draw_rarer(random),
        }
    }

    fn draw_rarer(&self, random: &mut impl Draws) -> i32 {
        let Self { least, most, .. } = *self;
        match &self.spread {
            Spread::Constant | Spread::Triangle => self.draw(random),
            Spread::Uniform => random.between(least, most),
            Spread::BiasedToBottom => {
                let reach = random.between(0, most - least);
                random.between(least, least + reach)
            }
            Spread::Trapezoid { plateau } => trapezoid(random, [least, most], *plateau),
            Spread::Clamped(source) => source.draw(random).clamp(least, most),
            Spread::Normal { mean, deviation } => {
                random.clamped_normal(*mean, *deviation, [least as f32, most as f32]) as i32
            }
            Spread::Weighted(list) => list.draw(random).draw(random),
        }
    }
}

/// A way to draw a fraction: the game's float provider.
pub(crate) enum Floats {
    Plain(FloatProvider),
    Normal { mean: f32, deviation: f32, ends: [f32; 2] },
}

impl Floats {
    /// Reads one field of an object.
    pub(crate) fn field(json: &Json, name: &str) -> Result<Self> {
        let json = json.get(name)?;
        if json.value.is_number() || json.kind()? != "clamped_normal" {
            return Ok(Self::Plain(FloatProvider::read(&json)?));
        }
        let fields = fields_of(&json);
        let number = |name| Ok(fields.get(name)?.within(-100.0..=100.0)? as f32);
        Ok(Self::Normal {
            mean: number("mean")?,
            deviation: number("deviation")?,
            ends: [number("min")?, number("max")?],
        })
    }

    pub(crate) fn draw(&self, random: &mut impl Draws) -> f32 {
        match *self {
            Self::Plain(provider) => provider.draw(|| random.next_float()),
            Self::Normal { mean, deviation, ends } => random.clamped_normal(mean, deviation, ends),
        }
    }
}
