//! The three splines that shape the overworld.

use worldloom_climate::fold_land_offset;
use worldloom_gamedata::Knot;

/// A spline along the coordinates below.
pub(super) type Spline = worldloom_gamedata::Spline<usize>;

const CONTINENTS: usize = 0;
const EROSION: usize = 1;
const WEIRDNESS: usize = 2;
/// Weirdness, folded so that it is -1 in a valley and 1 on a ridge.
const RIDGES: usize = 3;

fn level(value: f32) -> Spline {
    Spline::Constant(value)
}

/// A curve that is flat at each knot.
fn terraces(along: usize, knots: impl IntoIterator<Item = (f32, Spline)>) -> Spline {
    Spline::Curve(along, knots.into_iter().map(|(location, value)| Knot { location, value, derivative: 0.0 }).collect())
}

/// One value on each side of the weirdness 0, with a ramp of this half width between them.
fn sides(half_width: f32, negative: f32, positive: f32) -> Spline {
    terraces(WEIRDNESS, [(-half_width, level(negative)), (half_width, level(positive))])
}

fn with_leaves(spline: Spline, change: impl Fn(f32) -> f32) -> Spline {
    spline.map(&mut |along| *along, &change)
}

/// The offset, the factor and the jaggedness.
pub(super) fn all(amplified: bool) -> [Spline; 3] {
    if !amplified {
        return [offset(), factor(|it| it), jaggedness()];
    }
    [
        with_leaves(offset(), |height| if height < 0.0 { height } else { height * 2.0 }),
        factor(|factor| 1.25 - 6.25 / (factor + 5.0)),
        with_leaves(jaggedness(), |height| height * 2.0),
    ]
}

/// The height of the land.
fn offset() -> Spline {
    fold_land_offset(level, |input, knots| {
        let knots = knots.into_iter().map(|(location, value, derivative)| Knot { location, value, derivative });
        Spline::Curve([CONTINENTS, EROSION, RIDGES][input], knots.collect())
    })
}

/// How closely the land keeps to its height. `inland` changes the values beyond the coast.
fn factor(inland: fn(f32) -> f32) -> Spline {
    let regions = [(-0.1, 5.47, true), (0.03, 5.08, true), (0.06, 4.69, false)];
    let regions = regions.map(|(at, usual, shattered)| (at, with_leaves(factor_by_erosion(usual, shattered), inland)));
    terraces(CONTINENTS, [(-0.19, level(3.95)), (-0.15, factor_by_erosion(6.25, true))].into_iter().chain(regions))
}

/// Nearer the sea the windswept land is `shattered`; far inland it is hilly.
fn factor_by_erosion(usual: f32, shattered: bool) -> Spline {
    let calm = sides(0.2, 6.3, usual);
    let mut knots = vec![
        (-0.6, calm.clone()),
        (-0.5, sides(0.05, 6.3, 2.67)),
        (-0.35, calm.clone()),
        (-0.25, calm.clone()),
        (-0.1, sides(0.05, 2.67, 6.3)),
        (0.03, calm.clone()),
    ];
    if shattered {
        let wild = terraces(WEIRDNESS, [(0.0, level(usual)), (0.1, level(0.625))]);
        let windswept = terraces(RIDGES, [(-0.9, level(usual)), (-0.69, wild)]);
        knots.extend([(0.35, level(usual)), (0.45, windswept.clone()), (0.55, windswept), (0.62, level(usual))]);
    } else {
        let peaks = terraces(RIDGES, [(0.45, calm.clone()), (0.7, level(1.56))]);
        let hills = terraces(RIDGES, [(-0.7, calm), (-0.15, level(1.37))]);
        knots.extend([(0.05, peaks.clone()), (0.4, peaks), (0.45, hills.clone()), (0.55, hills), (0.58, level(usual))]);
    }
    terraces(EROSION, knots)
}

/// The height of the spikes on mountains.
fn jaggedness() -> Spline {
    let fold = |weirdness: f32| -((weirdness - 2.0 / 3.0).abs() - 1.0 / 3.0) * 3.0;
    let high_ground = fold(0.4);
    let slope = (high_ground + fold(0.566_666_66)) / 2.0;
    let spikes = |strength: f32| if strength > 0.0 { sides(0.01, 0.63 * strength, 0.3 * strength) } else { level(0.0) };
    let mountain = |on_slope, on_peak| {
        terraces(RIDGES, [(high_ground, level(0.0)), (slope, spikes(on_slope)), (1.0, spikes(on_peak))])
    };
    let region = |youngest: Spline, older: Spline| {
        terraces(EROSION, [(-1.0, youngest), (-0.78, older.clone()), (-0.5775, older), (-0.375, level(0.0))])
    };
    let near = region(mountain(0.0, 1.0), mountain(0.0, 0.5));
    let far = region(mountain(1.0, 1.0), mountain(0.0, 1.0));
    terraces(CONTINENTS, [(-0.11, level(0.0)), (0.03, near), (0.65, far)])
}
