//! Interval arithmetic. Rounding never reverses an order, so bounds that are rounded as values are hold exactly.

use worldloom_gamedata::Spline;
use worldloom_noise::BlendedNoise;

use super::arithmetic::{Binary, Unary, clamp, clamped_map, max, min};
use super::{Node, NodeId, NoiseList};

/// The least and the greatest value. NaN means that nothing is known, and fails every test that a shortcut makes.
pub(crate) type Bounds = [f64; 2];

pub(crate) const UNKNOWN: Bounds = [f64::NAN; 2];

/// Holds no value.
pub(crate) const EMPTY: Bounds = [f64::INFINITY, f64::NEG_INFINITY];

#[inline(always)]
pub(crate) fn hull(a: Bounds, b: Bounds) -> Bounds {
    [min(a[0], b[0]), max(a[1], b[1])]
}

#[inline(always)]
fn ordered(a: f64, b: f64) -> Bounds {
    [min(a, b), max(a, b)]
}

#[inline(always)]
pub(crate) fn unary(op: Unary, [low, high]: Bounds) -> Bounds {
    match op {
        Unary::Abs | Unary::Square => [op.apply(max(max(low, -high), 0.0)), op.apply(max(-low, high))],
        Unary::Invert if low > 0.0 || high < 0.0 => [op.apply(high), op.apply(low)],
        Unary::Invert => UNKNOWN,
        // A difference of two rounded terms can fall by a bit where its true value rises.
        Unary::Squeeze => {
            let [low, high] = [op.apply(low), op.apply(high)];
            [low - low.abs() * 1e-12, high + high.abs() * 1e-12]
        }
        _ => [op.apply(low), op.apply(high)],
    }
}

#[inline(always)]
pub(crate) fn binary(op: Binary, a: Bounds, b: Bounds) -> Bounds {
    match op {
        Binary::Mul => hull(ordered(a[0] * b[0], a[0] * b[1]), ordered(a[1] * b[0], a[1] * b[1])),
        // Only coordinates are divided, and by positive numbers.
        Binary::Div => [a[0] / b[0], a[1] / b[0]],
        Binary::Add | Binary::Min | Binary::Max => [op.apply(a[0], b[0]), op.apply(a[1], b[1])],
    }
}

#[inline(always)]
pub(crate) fn gradient([low, high]: Bounds, inputs: [f64; 2], outputs: [f64; 2]) -> Bounds {
    ordered(clamped_map(low, inputs, outputs), clamped_map(high, inputs, outputs))
}

/// The inputs from which, and up to which, a branch is chosen.
pub(crate) fn branch_range(thresholds: &[f64], branch: usize) -> [f64; 2] {
    let threshold = |place: usize| thresholds.get(place).copied().unwrap_or(f64::NAN);
    [threshold(branch.wrapping_sub(1)), threshold(branch)]
}

#[inline(always)]
pub(crate) fn may_choose(input: Bounds, [from, to]: [f64; 2]) -> bool {
    !((input[1] < from) | (input[0] >= to))
}

fn spline(curve: &Spline<NodeId>, known: &[Bounds]) -> Bounds {
    let (along, knots) = match curve {
        Spline::Constant(value) => return [f64::from(*value); 2],
        Spline::Curve(along, knots) => (known[*along], knots),
    };
    let values: Vec<_> = knots.iter().map(|knot| spline(&knot.value, known)).collect();
    let mut all = values.iter().copied().fold(EMPTY, hull);
    for (knots, values) in knots.windows(2).zip(values.windows(2)) {
        // The cubic is one that is flat at both knots, which stays between them, plus at most 4/27 for each slope.
        let width = knots[1].location - knots[0].location;
        let bulge = f64::from((knots[0].derivative.abs() + knots[1].derivative.abs()) * width) * 0.15;
        all = hull(all, binary(Binary::Add, hull(values[0], values[1]), [-bulge, bulge]));
    }
    for (end, side) in [(0, Binary::Min), (knots.len() - 1, Binary::Max)] {
        if knots[end].derivative != 0.0 {
            let past = along.map(|at| side.apply(at - f64::from(knots[end].location), 0.0));
            let rise = binary(Binary::Mul, past, [knots[end].derivative.into(); 2]);
            all = hull(all, binary(Binary::Add, values[end], rise));
        }
    }
    let rounding = 1e-5 * (all[0].abs() + all[1].abs());
    [all[0] - rounding, all[1] + rounding]
}

/// The bounds of every node in any world, given those of the coordinates and inputs.
pub(crate) fn of_all(nodes: &[Node], noises: &NoiseList, leaf: impl Fn(&Node) -> Bounds) -> Vec<Bounds> {
    let mut known: Vec<Bounds> = Vec::with_capacity(nodes.len());
    for node in nodes {
        known.push(match node {
            Node::Constant(value) => [*value; 2],
            Node::Coordinate(_) | Node::Input(_) => leaf(node),
            Node::Unary(op, x) => unary(*op, known[*x]),
            Node::Binary(op, [a, b]) => binary(*op, known[*a], known[*b]),
            Node::Clamp(x, range) => known[*x].map(|end| clamp(end, *range)),
            Node::Gradient(x, inputs, outputs) => gradient(known[*x], *inputs, *outputs),
            Node::Select { input, thresholds, branches } => {
                let possible =
                    (0..branches.len()).filter(|&it| may_choose(known[*input], branch_range(thresholds, it)));
                possible.map(|it| known[branches[it]]).fold(EMPTY, hull)
            }
            Node::Spline(curve) => spline(curve, &known),
            Node::Noise(noise, _) => [-1.0, 1.0].map(|sign| sign * noises.shape(*noise).limit()),
            Node::Blended(_) => [-BlendedNoise::LIMIT, BlendedNoise::LIMIT],
            // The islands' height is NaN in the far rings of void.
            Node::EndIslands(_) | Node::TopSurface(_) => UNKNOWN,
            Node::Flat(x) | Node::Interpolated(x) => known[*x],
        });
    }
    known
}

/// The bounds of a coordinate in any world.
pub(crate) const ANYWHERE: Bounds = [i32::MIN as f64, i32::MAX as f64];
