//! The shaders of a query: each screen's WGSL, with its figures as constants.
//!
//! Mesa's software Vulkan ends a thread's loops after 65,535 iterations in all. The limits on a screen's cells and
//! regions keep every shader below that.

use worldloom_climate::{BiomeFilter, Channel, ChannelBound, Climate};
use worldloom_model::Area;
use worldloom_noise::{NoiseShape, OctaveShape, Permutation};

use crate::find::attempts::Attempts;
use crate::find::cells::Shortcut;
use crate::find::screen::Condition;

/// How many workgroups are in one row of a dispatch.
pub(super) const ACROSS: u32 = 512;

/// One pass over a list of seeds.
pub(super) struct ShaderStage {
    source: String,
    threads: u32,
    /// Whether all the threads of a workgroup work on one seed.
    together: bool,
}

impl ShaderStage {
    pub(super) fn all(condition: &Condition) -> Vec<Self> {
        match condition {
            Condition::Attempts(attempts) => vec![Self::alone(attempts_source(attempts))],
            Condition::Constellation(_) => Vec::new(),
            Condition::Biomes(Shortcut::Sieve(sieve), cells) => {
                sieve.shaders(*cells).into_iter().map(Self::alone).collect()
            }
            Condition::Biomes(Shortcut::Filter(filter), cells) => climate(filter, *cells).into_iter().collect(),
        }
    }

    fn alone(passes: String) -> Self {
        Self { source: passes + include_str!("alone.wgsl"), threads: 64, together: false }
    }

    /// How many seeds one row of a dispatch takes.
    pub(super) fn row(&self) -> u32 {
        if self.together { ACROSS } else { ACROSS * self.threads }
    }

    /// The stage's complete WGSL source, for its place in the chain of stages.
    pub(super) fn wgsl(&self, is_first: bool, next: Option<&Self>) -> String {
        format!(
            "const ACROSS = {ACROSS}u;\nconst THREADS = {}u;\nconst IS_FIRST = {is_first};\nconst NEXT_ROW = {}u;\n{}{}",
            self.threads,
            next.unwrap_or(self).row(),
            include_str!("lists.wgsl"),
            self.source,
        )
    }
}

fn constants(values: &[(&str, String)]) -> String {
    values.iter().map(|(name, value)| format!("const {name} = {value};\n")).collect()
}

fn pair(x: i32, z: i32) -> String {
    format!("vec2i({x}, {z})")
}

fn attempts_source(attempts: &Attempts) -> String {
    let (Attempts { grid, offset, place, count }, regions) = (attempts, attempts.regions());
    let values = [
        ("SPACING", format!("{}i", grid.spacing)),
        ("RANGE", format!("{}u", grid.spacing - grid.separation)),
        ("SALT", format!("{}lu", grid.salt as u64)),
        ("OFFSET", format!("{offset}i")),
        ("COUNT", format!("{}u", u32::try_from(*count).unwrap_or(u32::MAX))),
        ("CENTRE", pair(place.centre.0, place.centre.1)),
        ("SQUARED_RADIUS", format!("{}li", place.radius.map_or(i64::MAX, |radius| i64::from(radius).pow(2)))),
        ("FIRST_BLOCK", pair(place.blocks.x, place.blocks.z)),
        ("END_BLOCK", pair(place.blocks.end_x(), place.blocks.end_z())),
        ("FIRST_REGION", pair(regions.x, regions.z)),
        ("END_REGION", pair(regions.end_x(), regions.end_z())),
    ];
    constants(&values) + include_str!("attempts.wgsl")
}

/// Bounds an octave's slope along one axis: 1 from the gradients, and the fade's 15/8 times a difference of 4.
const SLOPE: f64 = 8.5;

/// Bounds the error of an octave. At the world's border the frequency's last bit misplaces a point by 4e-6 on each of
/// three axes, and rounding adds a few hundred times 6e-8.
const OCTAVE_ERROR: f64 = 3.0 * SLOPE * 4e-6 + 1e-4;

/// A bound that lets more than this share of all places pass is skipped: it is not worth computing its octaves.
const WORTH_A_TRY: f64 = 0.7;

fn total(octaves: &[OctaveShape], of: impl Fn(&OctaveShape) -> f64) -> f64 {
    octaves.iter().map(|octave| octave.weight().abs() * of(octave)).sum()
}

fn climate(filter: &BiomeFilter, cells: Area) -> Option<ShaderStage> {
    let bounds: Vec<_> = filter.bounds().iter().filter(|bound| bound.share < WORTH_A_TRY).collect();
    let world = (!bounds.is_empty() && !cells.is_empty()).then(|| filter.world(0))?;
    // Depth has no noise of its own, so here it stands for the shift noise.
    let noises: Vec<_> = [Channel::Depth].into_iter().chain(bounds.iter().map(|bound| bound.channel)).collect();
    let noises: Vec<&NoiseShape> = noises.into_iter().map(|channel| world.noise_shape(channel)).collect();
    let blur = 4.0 * total(noises[0].octaves(), |_| OCTAVE_ERROR) + 1.0 / 65536.0;

    let mut shapes = Vec::new();
    for (bound, noise) in noises.iter().enumerate() {
        let error = total(noise.octaves(), |octave| OCTAVE_ERROR + 2.0 * SLOPE * blur * octave.frequency);
        for (place, octave) in noise.octaves().iter().enumerate() {
            let unknown = total(&noise.octaves()[place + 1..], |_| Permutation::PERLIN_LIMIT) + error;
            let [noise_name, name] =
                [noise.name(), octave.name].map(|it| format!("vec2({}lu, {}lu)", it.0[0], it.0[1]));
            let frequency = (octave.frequency * (1_u64 << 40) as f64).round();
            let term = format!("Term({frequency}lu, {:?}, {unknown:?}, {bound}u)", octave.weight());
            shapes.push(format!("Shape({noise_name}, {name}, {}u, {term})", octave.stack));
        }
    }
    let values = [
        ("OCTAVES", format!("{}u", shapes.len())),
        ("SHIFT_OCTAVES", format!("{}u", noises[0].octaves().len())),
        ("FIRST_CELL", pair(cells.x, cells.z)),
        ("WIDTH", format!("{}u", cells.width)),
        ("CELLS", format!("{}u", cells.len())),
    ];
    let threads = if cells.len() > 64 { 256 } else { (shapes.len() as u32).next_multiple_of(32) };
    let allowed = ["true".to_owned()].into_iter().chain(bounds.into_iter().map(allows));
    let source = constants(&values)
        + &look_up("shape_of(key: u32) -> Shape", shapes)
        + &look_up("allows(key: u32, lowest: f32, highest: f32) -> bool", allowed.collect())
        + include_str!("climate.wgsl");
    Some(ShaderStage { source, threads, together: true })
}

/// A WGSL test of whether a value from `lowest` to `highest` can be within the bound. Two units of slack cover the
/// quantising.
fn allows(bound: &ChannelBound) -> String {
    let reading = |units: i32, slack: f64| (f64::from(units) + slack) / f64::from(Climate::UNIT);
    let spans = bound.spans.iter().map(|span| (reading(span.min, -2.0), reading(span.max, 2.0)));
    spans.fold("false".to_owned(), |any, (min, max)| format!("{any} || (highest >= {min:?} && lowest <= {max:?})"))
}

/// The WGSL of a function that returns `values[key]`.
fn look_up(signature: &str, values: Vec<String>) -> String {
    let case = |(key, value): (usize, String)| match key {
        0 => format!("default {{ return {value}; }}\n"),
        _ => format!("case {key}u {{ return {value}; }}\n"),
    };
    format!("fn {signature} {{ switch key {{\n{}}} }}\n", values.into_iter().enumerate().map(case).collect::<String>())
}
