//! The game's arithmetic on single values, which the plain and the compiled paths share.

use worldloom_gamedata::{self as data, Knot, Spline};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unary {
    Abs,
    Square,
    Cube,
    HalfNegative,
    QuarterNegative,
    Invert,
    Squeeze,
    Floor,
    Truncate,
    /// Rounds to an f32. After a sum or a product of two f32, that is the f32 operation.
    Single,
}

impl From<data::Unary> for Unary {
    fn from(op: data::Unary) -> Self {
        match op {
            data::Unary::Abs => Self::Abs,
            data::Unary::Square => Self::Square,
            data::Unary::Cube => Self::Cube,
            data::Unary::HalfNegative => Self::HalfNegative,
            data::Unary::QuarterNegative => Self::QuarterNegative,
            data::Unary::Invert => Self::Invert,
            data::Unary::Squeeze => Self::Squeeze,
        }
    }
}

impl Unary {
    #[inline(always)]
    pub(crate) fn apply(self, x: f64) -> f64 {
        match self {
            Self::Abs => x.abs(),
            Self::Square => x * x,
            Self::Cube => x * x * x,
            Self::HalfNegative => x * if x > 0.0 { 1.0 } else { 0.5 },
            Self::QuarterNegative => x * if x > 0.0 { 1.0 } else { 0.25 },
            // Adding 0 drops the sign of a zero, which the shortcuts do not keep.
            Self::Invert => 1.0 / (x + 0.0),
            Self::Squeeze => {
                let x = clamp(x, [-1.0, 1.0]);
                x / 2.0 - x * x * x / 24.0
            }
            Self::Floor => x.floor(),
            Self::Truncate => x.trunc(),
            Self::Single => f64::from(x as f32),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Binary {
    Add,
    Mul,
    Div,
    Min,
    Max,
}

impl From<data::Binary> for Binary {
    fn from(op: data::Binary) -> Self {
        match op {
            data::Binary::Add => Self::Add,
            data::Binary::Mul => Self::Mul,
            data::Binary::Min => Self::Min,
            data::Binary::Max => Self::Max,
        }
    }
}

impl Binary {
    #[inline(always)]
    pub(crate) fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            // PARITY: after a 0 the game does not read the other factor, which may be infinite.
            Self::Mul if a == 0.0 => 0.0,
            Self::Mul => a * b,
            Self::Div => a / b,
            Self::Min => min(a, b),
            Self::Max => max(a, b),
        }
    }
}

/// Unlike `f64::min`, this keeps a NaN, as Java does.
#[inline(always)]
pub(crate) fn min(a: f64, b: f64) -> f64 {
    if (a < b) | a.is_nan() { a } else { b }
}

#[inline(always)]
pub(crate) fn max(a: f64, b: f64) -> f64 {
    if (a > b) | a.is_nan() { a } else { b }
}

#[inline(always)]
pub(crate) fn clamp(x: f64, [low, high]: [f64; 2]) -> f64 {
    let capped = if x > high { high } else { x };
    if x < low { low } else { capped }
}

#[inline(always)]
pub(crate) fn lerp(share: f64, from: f64, to: f64) -> f64 {
    from + share * (to - from)
}

/// The line through two points.
#[inline(always)]
pub(crate) fn map(x: f64, inputs: [f64; 2], outputs: [f64; 2]) -> f64 {
    lerp((x - inputs[0]) / (inputs[1] - inputs[0]), outputs[0], outputs[1])
}

/// The same line, flat beyond the two points.
#[inline(always)]
pub(crate) fn clamped_map(x: f64, inputs: [f64; 2], [from, to]: [f64; 2]) -> f64 {
    let share = (x - inputs[0]) / (inputs[1] - inputs[0]);
    let capped = if share > 1.0 { to } else { lerp(share, from, to) };
    if share < 0.0 { from } else { capped }
}

/// The place of the first threshold that exceeds `input`, else their count.
#[inline]
pub(crate) fn branch(input: f64, thresholds: &[f64]) -> usize {
    thresholds.iter().position(|&threshold| input < threshold).unwrap_or(thresholds.len())
}

/// The cubic between two knots whose values are `a` and `b`.
#[inline(always)]
pub(crate) fn between<C>([left, right]: [&Knot<C>; 2], a: f32, b: f32, at: f32) -> f32 {
    let width = right.location - left.location;
    let t = (at - left.location) / width;
    let p = left.derivative * width - (b - a);
    let q = -right.derivative * width + (b - a);
    a + t * (b - a) + t * (1.0 - t) * (p + t * (q - p))
}

/// The line that goes on from an end knot whose value is `value`.
#[inline(always)]
pub(crate) fn beyond<C>(end: &Knot<C>, value: f32, at: f32) -> f32 {
    if end.derivative == 0.0 { value } else { value + end.derivative * (at - end.location) }
}

pub(crate) fn spline<C>(curve: &Spline<C>, coordinate: &mut impl FnMut(&C) -> f64) -> f32 {
    let (along, knots) = match curve {
        Spline::Constant(value) => return *value,
        Spline::Curve(along, knots) => (along, knots),
    };
    let at = coordinate(along) as f32;
    match knots.iter().position(|knot| at < knot.location).unwrap_or(knots.len()) {
        next if next == 0 || next == knots.len() => {
            let end = &knots[next.saturating_sub(1)];
            beyond(end, spline(&end.value, coordinate), at)
        }
        next => {
            let pair = [&knots[next - 1], &knots[next]];
            between(pair, spline(&pair[0].value, coordinate), spline(&pair[1].value, coordinate), at)
        }
    }
}
