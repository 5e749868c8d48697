//! The stages that test bounds on the climate's noises, and the proof that their `f32` sums lose no seed.

use worldloom_climate::{BiomeFilter, Channel, ChannelBound, Climate};
use worldloom_model::Area;
use worldloom_noise::{NoiseShape, OctaveShape, Permutation};

use super::shaders::{ShaderStage, constants, look_up, pair};

/// Bounds an octave's slope along one axis: 1 from the gradients, and the fade's 15/8 times a difference of 4.
const SLOPE: f64 = 8.5;

/// Bounds the error of an octave. At the world's border the frequency's last bit misplaces a point by 4e-6 on each of
/// three axes, and rounding adds a few hundred times 6e-8.
const OCTAVE_ERROR: f64 = 3.0 * SLOPE * 4e-6 + 1e-4;

/// A bound that lets more than this share of all places pass is skipped: it is not worth computing its octaves.
const WORTH_A_TRY: f64 = 0.7;

/// An outline takes octaves until a noise is known to within the first of these, and is left out unless it gets within
/// the second.
const OUTLINE_DOUBT: [f64; 2] = [0.15, 0.4];

/// A workgroup's memory holds the tables of so many threads.
const OUTLINE_THREADS: u32 = 64;
const TABLE_WORDS: u32 = 64;

fn total(octaves: &[OctaveShape], of: impl Fn(&OctaveShape) -> f64) -> f64 {
    octaves.iter().map(|octave| octave.weight().abs() * of(octave)).sum()
}

/// An outline of each noise, which is cheap, and then the test of each cell.
pub(super) fn stages(filter: &BiomeFilter, cells: Area) -> Vec<ShaderStage> {
    let bounds: Vec<_> = filter.bounds().iter().filter(|bound| bound.share < WORTH_A_TRY).collect();
    if bounds.is_empty() || cells.is_empty() {
        return Vec::new();
    }
    let world = filter.world(0);
    // Depth has no noise of its own, so here it stands for the shift noise.
    let shift = world.noise_shape(Channel::Depth);
    let bounds = Vec::from_iter(bounds.into_iter().map(|bound| (bound, world.noise_shape(bound.channel))));
    let shifted = cells.grow((4.0 * total(shift.octaves(), |_| Permutation::PERLIN_LIMIT)).ceil() as u32);
    let outlines = bounds.iter().filter_map(|&(bound, noise)| outline(bound, noise, shifted));
    outlines.chain([each_cell(shift, &bounds, cells)]).collect()
}

/// The test of one noise at the corners of all the points at which it can be read.
fn outline(bound: &ChannelBound, noise: &NoiseShape, points: Area) -> Option<ShaderStage> {
    let sag =
        |frequency| Permutation::most_sag([points.width, points.depth].map(|side| f64::from(side - 1) * frequency));
    let error = |octave: &OctaveShape| OCTAVE_ERROR + sag(octave.frequency);
    let (mut shapes, mut doubt) = (Vec::new(), total(noise.octaves(), |_| Permutation::PERLIN_LIMIT));
    for octave in noise.octaves().iter().filter(|octave| 2.0 * error(octave) < Permutation::PERLIN_LIMIT) {
        if doubt > OUTLINE_DOUBT[0] {
            doubt -= octave.weight().abs() * (Permutation::PERLIN_LIMIT - error(octave));
            shapes.push(shape(noise, octave, doubt, 0));
        }
    }
    let values = [
        ("FIRST", pair(points.x, points.z)),
        ("LAST", pair(points.end_x() - 1, points.end_z() - 1)),
        // The words of the threads' tables alternate, so that each thread keeps to one bank.
        ("TABLE_STRIDE", "1u".to_owned()),
        ("WORD_STRIDE", format!("{OUTLINE_THREADS}u")),
        ("TABLE_WORDS", format!("{}u", TABLE_WORDS * OUTLINE_THREADS)),
    ];
    let is_telling = doubt <= OUTLINE_DOUBT[1] && !shapes.is_empty();
    let wgsl = constants(&values) + &octaves(shapes, vec![allows(bound)]) + include_str!("outline.wgsl");
    is_telling.then(|| ShaderStage::alone(&wgsl, OUTLINE_THREADS))
}

fn each_cell(shift: &NoiseShape, bounds: &[(&ChannelBound, &NoiseShape)], cells: Area) -> ShaderStage {
    let blur = 4.0 * total(shift.octaves(), |_| OCTAVE_ERROR) + 1.0 / 65536.0;
    let mut shapes = Vec::new();
    for (bound, noise) in [shift].into_iter().chain(bounds.iter().map(|(_, noise)| *noise)).enumerate() {
        let error = total(noise.octaves(), |octave| OCTAVE_ERROR + 2.0 * SLOPE * blur * octave.frequency);
        for (place, octave) in noise.octaves().iter().enumerate() {
            let unknown = total(&noise.octaves()[place + 1..], |_| Permutation::PERLIN_LIMIT) + error;
            shapes.push(shape(noise, octave, unknown, bound));
        }
    }
    let values = [
        ("SHIFT_OCTAVES", format!("{}u", shift.octaves().len())),
        ("FIRST_CELL", pair(cells.x, cells.z)),
        ("WIDTH", format!("{}u", cells.width)),
        ("CELLS", format!("{}u", cells.len())),
        // One word to spare puts the tables in different banks.
        ("TABLE_STRIDE", format!("{}u", TABLE_WORDS + 1)),
        ("WORD_STRIDE", "1u".to_owned()),
        ("TABLE_WORDS", format!("{}u", (TABLE_WORDS + 1) * shapes.len() as u32)),
    ];
    let threads = if cells.len() > 64 { 256 } else { (shapes.len() as u32).next_multiple_of(32) };
    let allowed = ["true".to_owned()].into_iter().chain(bounds.iter().map(|(bound, _)| allows(bound))).collect();
    ShaderStage::together(&(constants(&values) + &octaves(shapes, allowed) + include_str!("cells.wgsl")), threads)
}

/// The WGSL that seeds and reads some octaves, and tests sums against the bounds that they name.
fn octaves(shapes: Vec<String>, allowed: Vec<String>) -> String {
    constants(&[("OCTAVES", format!("{}u", shapes.len()))])
        + &look_up("shape_of(key: u32) -> Shape", shapes)
        + &look_up("allows(key: u32, lowest: f32, highest: f32) -> bool", allowed)
        + include_str!("octave.wgsl")
}

fn shape(noise: &NoiseShape, octave: &OctaveShape, unknown: f64, bound: usize) -> String {
    let [noise_name, name] = [noise.name(), octave.name].map(|it| format!("vec2({}lu, {}lu)", it.0[0], it.0[1]));
    let frequency = (octave.frequency * (1_u64 << 40) as f64).round();
    let term = format!("Term({frequency}lu, {:?}, {unknown:?}, {bound}u)", octave.weight());
    format!("Shape({noise_name}, {name}, {}u, {term})", octave.stack)
}

/// A WGSL test of whether a value from `lowest` to `highest` can be within the bound. Two units of slack cover the
/// quantising.
fn allows(bound: &ChannelBound) -> String {
    let reading = |units: i32, slack: f64| (f64::from(units) + slack) / f64::from(Climate::UNIT);
    let spans = bound.spans.iter().map(|span| (reading(span.min, -2.0), reading(span.max, 2.0)));
    spans.fold("false".to_owned(), |any, (min, max)| format!("{any} || (highest >= {min:?} && lowest <= {max:?})"))
}
