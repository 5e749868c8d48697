//! The stages of a query as WGSL, with their figures as constants.
//!
//! Mesa's software Vulkan ends a thread's loops after 65,535 iterations in all. The limits on a screen's cells and
//! regions keep every shader below that.

use worldloom_layers::Sieve;
use worldloom_model::Area;

use super::{climate, positions};
use crate::find::cells::Shortcut;
use crate::find::screen::Condition;

/// How many workgroups are in one row of a dispatch.
pub(super) const ACROSS: u32 = 512;

/// One pass over a list of seeds.
pub(super) struct ShaderStage {
    pub(super) wgsl: String,
    /// How many seeds one row of a dispatch takes.
    pub(super) row: u32,
}

impl ShaderStage {
    pub(super) fn all(condition: &Condition) -> Vec<Self> {
        match condition {
            Condition::Attempts(attempts) => vec![positions::attempts(attempts)],
            Condition::Constellation(it) => Vec::from_iter(positions::constellation(it, &it.shifts)),
            Condition::Biomes(Shortcut::Sieve(sieve), cells) => Self::of_sieve(sieve, *cells),
            Condition::Biomes(Shortcut::Filter(filter), cells) => climate::stages(filter, *cells),
        }
    }

    pub(super) fn of_sieve(sieve: &Sieve, cells: Area) -> Vec<Self> {
        sieve.shaders(cells).into_iter().map(|(passes, threads)| Self::alone(&passes, threads)).collect()
    }

    /// A stage in which each thread puts one seed to the function `passes`.
    pub(super) fn alone(passes: &str, threads: u32) -> Self {
        Self { row: ACROSS * threads, ..Self::together(&[passes, include_str!("alone.wgsl")].concat(), threads) }
    }

    /// A stage whose function `main` has a whole workgroup for each seed.
    pub(super) fn together(main: &str, threads: u32) -> Self {
        let sizes = constants(&[("ACROSS", format!("{ACROSS}u")), ("THREADS", format!("{threads}u"))]);
        Self { wgsl: sizes + include_str!("lists.wgsl") + main, row: ACROSS }
    }
}

pub(super) fn constants(values: &[(&str, String)]) -> String {
    values.iter().map(|(name, value)| format!("const {name} = {value};\n")).collect()
}

pub(super) fn pair(x: i32, z: i32) -> String {
    format!("vec2i({x}, {z})")
}

/// The WGSL of a function that returns `values[key]`.
pub(super) fn look_up(signature: &str, values: Vec<String>) -> String {
    let case = |(key, value): (usize, String)| match key {
        0 => format!("default {{ return {value}; }}\n"),
        _ => format!("case {key}u {{ return {value}; }}\n"),
    };
    format!("fn {signature} {{ switch key {{\n{}}} }}\n", values.into_iter().enumerate().map(case).collect::<String>())
}
