//! Short words for density functions, so that the stock settings read as formulas.

use worldloom_gamedata::{Binary, Density, Marker, Unary, Worldgen};

/// A density function that can be added and multiplied. The order of operands is kept, since rounding follows it.
#[derive(Clone)]
pub(super) struct Term(pub(super) Density);

impl From<f64> for Term {
    fn from(value: f64) -> Self {
        Self(Density::Constant(value))
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl<T: Into<Term>> std::ops::$trait<T> for Term {
            type Output = Term;

            fn $method(self, other: T) -> Term {
                self.binary(Binary::$trait, other.into())
            }
        }

        impl std::ops::$trait<Term> for f64 {
            type Output = Term;

            fn $method(self, other: Term) -> Term {
                Term::from(self).binary(Binary::$trait, other)
            }
        }
    };
}
operator!(Add, add);
operator!(Mul, mul);

impl Term {
    fn binary(self, op: Binary, other: Self) -> Self {
        Self(Density::Binary(op, Box::new([self.0, other.0])))
    }

    pub(super) fn min(self, other: Self) -> Self {
        self.binary(Binary::Min, other)
    }

    pub(super) fn max(self, other: Self) -> Self {
        self.binary(Binary::Max, other)
    }

    pub(super) fn then(self, op: Unary) -> Self {
        Self(Density::Unary(op, Box::new(self.0)))
    }

    pub(super) fn abs(self) -> Self {
        self.then(Unary::Abs)
    }

    pub(super) fn clamp(self, min: f64, max: f64) -> Self {
        Self(Density::Clamp(Box::new(self.0), [min, max]))
    }

    pub(super) fn marked(self, marker: Marker) -> Self {
        Self(Density::Marked(marker, Box::new(self.0)))
    }

    pub(super) fn marked_if(self, wanted: bool, marker: Marker) -> Self {
        if wanted { self.marked(marker) } else { self }
    }

    pub(super) fn once(self) -> Self {
        self.marked(Marker::CacheOnce)
    }

    pub(super) fn flat(self) -> Self {
        self.marked(Marker::FlatCache)
    }

    pub(super) fn by_column(self) -> Self {
        self.marked(Marker::Cache2d)
    }

    /// `inside` where this is from `min` up to `max`, and `outside` elsewhere.
    pub(super) fn choose(self, min: f64, max: f64, inside: impl Into<Self>, outside: impl Into<Self>) -> Self {
        Self(Density::RangeChoice([min, max], Box::new([self.0, inside.into().0, outside.into().0])))
    }

    pub(super) fn if_below(self, threshold: f64, below: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        self.choose(-1e6, threshold, below, otherwise)
    }

    /// Takes -1 to `from` and 1 to `to`.
    pub(super) fn spread(self, from: f64, to: f64) -> Self {
        (from + to) * 0.5 + (to - from) * 0.5 * self
    }
}

pub(super) fn named(name: &str) -> Term {
    Term(Density::Named(name.into()))
}

/// Gives a function a name, by which packs can use or replace it.
pub(super) fn define(worldgen: &mut Worldgen, name: &str, term: Term) -> Term {
    worldgen.densities.insert(name.into(), term.0);
    named(name)
}

pub(super) fn noise(name: &str, xz_scale: f64, y_scale: f64) -> Term {
    Term(Density::Noise { noise: name.into(), xz_scale, y_scale, shift: None })
}

/// A flat noise of one unit to the quart, whose x and z are moved.
pub(super) fn climate_noise(name: &str, [x, z]: [Term; 2]) -> Term {
    let shift = Some(Box::new([x.0, Density::Constant(0.0), z.0]));
    Term(Density::Noise { noise: name.into(), xz_scale: 0.25, y_scale: 0.0, shift })
}

pub(super) fn gradient(heights: [i32; 2], values: [f64; 2]) -> Term {
    Term(Density::Gradient(heights, values))
}

/// `from` where `share` is 0, and `to` where it is 1.
pub(super) fn lerp(share: Term, from: f64, to: Term) -> Term {
    from + share * (-from + to)
}

/// Interpolated from `term` between two heights, both included, and from `elsewhere` beyond them.
pub(super) fn interpolated_between([bottom, top]: [i32; 2], term: Term, elsewhere: f64) -> Term {
    named("y").choose(bottom.into(), f64::from(top + 1), term, elsewhere).marked(Marker::Interpolated)
}
