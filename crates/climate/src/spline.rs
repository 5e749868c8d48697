//! The height of the land, from which depth is measured: a spline of splines, all in f32.

use std::sync::LazyLock;

use fearless_simd::prelude::*;

use crate::estimate::Lanes;

/// The input that a spline runs along. It indexes an array of the three values.
#[derive(Clone, Copy)]
enum Input {
    Continentalness,
    Erosion,
    Ridges,
}

#[derive(Clone)]
enum Spline {
    Level(f32),
    Curve(Input, Vec<Knot>),
}

#[derive(Clone)]
struct Knot {
    at: f32,
    value: Spline,
    slope: f32,
}

type Curve<T> = fn(usize, Vec<(f32, T, f32)>) -> T;

const OCEAN_FLOOR: f32 = -0.2222;

/// The highest offset off the coast, which is that of the mushroom islands.
pub(crate) const HIGHEST_SEA_FLOOR: f32 = 0.044;

static OFFSET: LazyLock<Spline> = LazyLock::new(|| {
    let coast = InlandZone { river: -0.15, plain: [0.0, 0.0, 0.0], marsh: -0.03, relief: 0.1, inland: false };
    let near = InlandZone { river: -0.1, plain: [0.01, 0.03, 0.1], ..coast };
    let mid = InlandZone { relief: 0.7, inland: true, ..near };
    let far = InlandZone { river: -0.05, marsh: 0.01, relief: 1.0, ..mid };
    let sea = [(-1.1, HIGHEST_SEA_FLOOR), (-1.02, OCEAN_FLOOR), (-0.51, OCEAN_FLOOR), (-0.44, -0.12), (-0.18, -0.12)];
    let land = [(-0.16, coast), (-0.15, coast), (-0.1, near), (0.25, mid), (1.0, far)];
    let sea = sea.into_iter().map(|(at, height)| (at, Spline::Level(height)));
    terraces(Input::Continentalness, sea.chain(land.map(|(at, region)| (at, region.by_erosion()))))
});

/// A curve that is flat at each knot.
fn terraces(input: Input, knots: impl IntoIterator<Item = (f32, Spline)>) -> Spline {
    Spline::Curve(input, knots.into_iter().map(|(at, value)| Knot { at, value, slope: 0.0 }).collect())
}

/// A curve from valley (-1) to ridge (1), by place, height and slope.
fn across(knots: &[(f32, f32, f32)]) -> Spline {
    let knot = |&(at, height, slope)| Knot { at, value: Spline::Level(height), slope };
    Spline::Curve(Input::Ridges, knots.iter().map(knot).collect())
}

/// Rolling land through five heights, whose river bank is at least so steep.
fn rolling([river, bank, flat, hill, top]: [f32; 5], least_slope: f32) -> Spline {
    let (out_of_river, off_bank) = ((0.5 * (bank - river)).max(least_slope), 5.0 * (flat - bank));
    across(&[
        (-1.0, river, out_of_river),
        (-0.4, bank, out_of_river.min(off_bank)),
        (0.0, flat, off_bank),
        (0.4, hill, 2.0 * (hill - flat)),
        (1.0, top, 0.7 * (top - hill)),
    ])
}

/// The land at one distance from the sea.
#[derive(Clone, Copy)]
struct InlandZone {
    river: f32,
    /// The heights of the flats, the hills and the hilltops of the region's plains.
    plain: [f32; 3],
    marsh: f32,
    /// The share of their full height that the region's mountains have.
    relief: f32,
    /// Inland, valleys between mountains are dry, and there are windswept hills.
    inland: bool,
}

impl InlandZone {
    fn by_erosion(self) -> Spline {
        let Self { river, plain: [flat, hill, top], marsh, relief, inland } = self;
        let (plateau, summit) = (0.5 * relief, 0.6 * relief);
        let plains = rolling([river, flat, flat, hill, top], 0.5);
        let mut knots = vec![
            (-0.85, self.mountain(0.6 + relief * (1.5 - 0.6))),
            (-0.7, self.mountain(0.6 + relief * (1.0 - 0.6))),
            (-0.4, self.mountain(relief)),
            (-0.35, rolling([river - 0.15, plateau, plateau, plateau, summit], 0.5)),
            (-0.1, rolling([river, flat * relief, hill * relief, plateau, summit], 0.5)),
            (0.2, plains.clone()),
        ];
        if inland {
            let knots_across = [(-1.0, Spline::Level(river)), (-0.4, plains.clone()), (0.0, Spline::Level(top + 0.07))];
            let windswept = terraces(Input::Ridges, knots_across);
            knots.extend([(0.4, plains.clone()), (0.45, windswept.clone()), (0.55, windswept), (0.58, plains)]);
        }
        knots.push((0.7, rolling([-0.02, marsh, marsh, hill, top], 0.0)));
        terraces(Input::Erosion, knots)
    }

    /// A straight flank that rises to `peak`, cut off below by the sea's level or its floor.
    fn mountain(self, peak: f32) -> Spline {
        const RISE: f32 = 0.460_829_47;
        let sunk = 0.5 * (1.0 - peak);
        let line = |ridges: f32| (ridges + 1.17) * RISE * (1.0 - sunk) - sunk;
        let (valley, ridge) = (line(-1.0).max(OCEAN_FLOOR), line(1.0));
        let shore = sunk / (RISE * (1.0 - sunk)) - 1.17;
        let slope = (ridge - valley) / 2.0;
        if shore > -0.65 {
            let (sea, flank) = (line(shore).max(0.0), (ridge - line(shore).max(0.0)) / (1.0 - shore));
            let trench = [(-1.0, valley, 0.0), (-0.75, valley, 0.0), (-0.65, 0.0, 0.0)];
            across(&[trench, [(shore - 0.01, sea, 0.0), (shore, sea, flank), (1.0, ridge, flank)]].concat())
        } else if self.inland {
            let halfway = valley + 0.5 * (ridge - valley);
            across(&[(-1.0, valley.max(0.2), 0.0), (0.0, halfway, slope), (1.0, ridge, slope)])
        } else {
            across(&[(-1.0, valley, slope), (1.0, ridge, slope)])
        }
    }
}

/// The cubic between two knots whose values are `a` and `b`, written once for numbers and for lanes.
macro_rules! between {
    ($left:expr, $right:expr, $a:expr, $b:expr, $input:expr) => {{
        let (a, b, width) = ($a, $b, $right.at - $left.at);
        let t = ($input - $left.at) / width;
        let (p, q) = (-(b - a) + $left.slope * width, (b - a) + -$right.slope * width);
        a + t * (b - a) + t * (-t + 1.0) * (p + t * (q - p))
    }};
}

/// The knots on either side of a stretch. Stretch 0 lies before the first knot.
fn ends(knots: &[Knot], stretch: usize) -> (Option<&Knot>, Option<&Knot>) {
    (knots.get(stretch.wrapping_sub(1)), knots.get(stretch))
}

fn stretch_of(knots: &[Knot], input: f32) -> usize {
    knots.iter().take_while(|knot| knot.at <= input).count()
}

impl Spline {
    fn fold<T>(&self, level: fn(f32) -> T, curve: Curve<T>) -> T {
        match self {
            Self::Level(height) => level(*height),
            Self::Curve(input, knots) => {
                curve(*input as usize, knots.iter().map(|it| (it.at, it.value.fold(level, curve), it.slope)).collect())
            }
        }
    }

    fn value(&self, inputs: &[f32; 3]) -> f32 {
        let (input, knots) = match self {
            Self::Level(height) => return *height,
            Self::Curve(input, knots) => (inputs[*input as usize], knots),
        };
        match ends(knots, stretch_of(knots, input)) {
            (Some(left), Some(right)) => {
                between!(left, right, left.value.value(inputs), right.value.value(inputs), input)
            }
            (Some(end), None) | (None, Some(end)) => end.value.value(inputs) + end.slope * (input - end.at),
            (None, None) => 0.0,
        }
    }

    /// The spline's value in each lane. `inputs` holds each input's lanes, with the lowest and the highest of them.
    #[inline(always)]
    fn lanes<S: Simd>(&self, simd: S, inputs: &[(Lanes<S>, f32, f32); 3]) -> Lanes<S> {
        match self {
            Self::Level(height) => Lanes::splat(simd, *height),
            Self::Curve(input, knots) => curve_lanes(simd, *input, knots, inputs),
        }
    }
}

/// Works out each stretch that any lane lies in, from the lowest up, and lets later ones overwrite.
fn curve_lanes<S: Simd>(simd: S, input: Input, knots: &[Knot], inputs: &[(Lanes<S>, f32, f32); 3]) -> Lanes<S> {
    simd.vectorize(
        #[inline(always)]
        || {
            let (input, lowest, highest) = inputs[input as usize];
            let first = stretch_of(knots, lowest);
            let start = &knots[first.saturating_sub(1)];
            let mut behind = start.value.lanes(simd, inputs);
            let mut result = behind + (input - start.at) * start.slope;
            for stretch in first.max(1).. {
                let (Some(left), right) = ends(knots, stretch) else { break };
                if left.at > highest {
                    break;
                }
                let here = match right {
                    Some(right) => {
                        let ahead = right.value.lanes(simd, inputs);
                        between!(left, right, std::mem::replace(&mut behind, ahead), ahead, input)
                    }
                    None => behind + (input - left.at) * left.slope,
                };
                result = input.simd_ge(left.at).select(here, result);
            }
            result
        },
    )
}

/// The height of the land, in units of 128 blocks above y 64, before its detail is added.
///
/// `ridges` is the weirdness folded so that it is -1 in a valley and 1 on a ridge.
pub fn land_offset(continentalness: f32, erosion: f32, ridges: f32) -> f32 {
    OFFSET.value(&[continentalness, erosion, ridges])
}

/// The spline of [`land_offset`] in another form, built from its leaves up. `curve` is given the place of its input
/// among that function's arguments, and each knot's location, value and slope.
#[doc(hidden)]
pub fn fold_land_offset<T>(level: fn(f32) -> T, curve: Curve<T>) -> T {
    OFFSET.fold(level, curve)
}

/// [`land_offset`] in each lane.
#[inline(always)]
pub(crate) fn land_offsets<S: Simd>(
    simd: S,
    continentalness: Lanes<S>,
    erosion: Lanes<S>,
    ridges: Lanes<S>,
) -> Lanes<S> {
    let inputs = [
        (continentalness, continentalness.reduce_min(), continentalness.reduce_max()),
        (erosion, erosion.reduce_min(), erosion.reduce_max()),
        (ridges, ridges.reduce_min(), ridges.reduce_max()),
    ];
    OFFSET.lanes(simd, &inputs)
}

/// The most that the offset changes for each unit of continentalness, by stretch; it is flat elsewhere. A cubic that is
/// flat at both knots is at most 1.5 times as steep as the line between them.
const STEEPEST_INLAND: [([f32; 2], f32); 5] = [
    ([-1.102, -1.02], 5.5),
    ([-0.512, -0.44], 2.5),
    ([-0.182, -0.16], 70.0),
    ([-0.152, 0.25], 3.5),
    ([0.248, 1.0], 0.8),
];

/// For each stretch of erosion, the most that the offset changes for each unit of erosion and of ridges.
const STEEPEST_ACROSS: [([f32; 2], [f32; 2]); 6] = [
    ([f32::MIN, -0.698], [7.0, 1.1]),
    ([-0.702, -0.398], [4.0, 4.0]),
    ([-0.402, -0.348], [45.0, 4.0]),
    ([-0.352, 0.202], [4.0, 2.2]),
    ([0.198, 0.402], [2.7, 0.8]),
    ([0.398, f32::MAX], [35.0, 0.8]),
];

/// Pairs of an erosion and an upper bound on the land offset at that erosion or above.
pub(crate) const HIGHEST_LAND: [(f32, f32); 3] = [(0.2, 0.18), (-0.35, 0.63), (-0.4, 1.01)];

/// The lowest ridges value for which the slope bounds hold. Below it, which takes a weirdness of 5/3, the straight ends
/// of the curves move ever farther apart.
const LOWEST_RIDGES: f32 = -2.0;

/// Bounds on the slope along each input, over stretches of continentalness and of erosion, and down to these ridges.
#[inline]
pub(crate) fn steepest(inland: [f32; 2], erosion: [f32; 2], lowest_ridges: f32) -> [f32; 3] {
    if lowest_ridges < LOWEST_RIDGES {
        return [f32::MAX; 3];
    }
    let meet = |[lowest, highest]: [f32; 2], [from, to]: [f32; 2]| (highest >= from) & (lowest <= to);
    let along = STEEPEST_INLAND.iter().filter(|it| meet(inland, it.0)).fold(0.0, |most, it| it.1.max(most));
    let across = STEEPEST_ACROSS.iter().filter(|it| meet(erosion, it.0));
    across.fold([along, 0.0, 0.0], |most, (_, slopes)| [along, slopes[0].max(most[1]), slopes[1].max(most[2])])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_land_is_higher_than_its_erosion_allows() {
        // Between knots the two outer curves run from one value to the next, so only the ridges need a fine sweep.
        for continentalness in [-1.1, -0.16, -0.1, 0.25, 1.0] {
            for (least, highest) in HIGHEST_LAND {
                let knots = [-0.4, -0.35, -0.1, 0.2, 0.4, 0.45, 0.55, 0.58, 0.7].into_iter();
                for erosion in knots.filter(|knot| *knot >= least) {
                    let offsets =
                        (-1000..=1000).map(|step| land_offset(continentalness, erosion, step as f32 / 1000.0));
                    assert!(
                        offsets.fold(f32::MIN, f32::max) + 0.001 * steepest([0.0; 2], [-1.0, 1.0], 0.0)[2] < highest,
                        "{erosion}"
                    );
                }
            }
        }
    }

    #[test]
    fn no_slope_exceeds_its_bound() {
        let sweep =
            |from: f32, to: f32, step: f32| (0..).map(move |n| from + n as f32 * step).take_while(move |at| *at <= to);
        for input in 0..3 {
            let step = |axis| if axis == input { 0.005 } else { 0.125 };
            for continentalness in sweep(-1.25, 1.25, step(0)) {
                for erosion in sweep(-1.0, 1.0, step(1)) {
                    for ridges in sweep(LOWEST_RIDGES, 1.0, step(2) * 2.0) {
                        let bound =
                            steepest([continentalness, continentalness + 0.001], [erosion, erosion + 0.001], ridges)
                                [input];
                        let mut point = [continentalness, erosion, ridges];
                        let before = OFFSET.value(&point);
                        point[input] += 0.001;
                        assert!((OFFSET.value(&point) - before).abs() <= 0.001 * bound * 0.95, "{input} at {point:?}");
                    }
                }
            }
        }
    }
}
