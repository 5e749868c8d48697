//! Light from the north-west: slopes, cast shadows and altitude.

use std::collections::VecDeque;

use worldloom_model::Dimension;

use crate::colour::{Rgb, scaled};
use crate::column::ColumnView;

/// How many columns to the north and to the west can change a column's shade.
pub(crate) const REACH: usize = 8;
/// How many blocks a shadow drops for each diagonal step.
const SHADOW_SLOPE: f32 = 1.7;

/// Shades rows of columns as they come, from north to south.
pub(crate) struct Relief {
    dimension: Dimension,
    /// The factor by which heights are flattened, where columns stand far apart.
    flattening: f32,
    /// The most recent rows, the newest first.
    rows: VecDeque<Vec<ColumnView>>,
}

impl Relief {
    pub(crate) fn new(dimension: Dimension) -> Self {
        Self { dimension, flattening: 1.0, rows: VecDeque::new() }
    }

    /// For columns that are `step` blocks apart.
    pub(crate) fn spaced(self, step: u32) -> Self {
        Self { flattening: flattening(step), ..self }
    }

    /// The colours of a row but for its first [`REACH`] columns; nothing for the first [`REACH`] rows.
    pub(crate) fn shade(&mut self, row: Vec<ColumnView>) -> Option<Vec<Rgb>> {
        self.rows.truncate(REACH);
        self.rows.push_front(row);
        (self.rows.len() > REACH).then(|| (REACH..self.rows[0].len()).map(|x| self.pixel(x)).collect())
    }

    fn pixel(&self, x: usize) -> Rgb {
        let here = self.rows[0][x];
        if here.relief == 0 {
            return here.colour;
        }
        let rise = |west: usize, north: usize| {
            let other = self.rows[north][x - west];
            let step = (f32::from(here.ground) - f32::from(other.ground)) * self.flattening;
            // Void, walls and lava have no height to compare with.
            if other.relief == 0 { 0.0 } else { step }
        };
        // Single steps give the texture, and the wider slope gives hills their form.
        let near = soften((rise(1, 0) + rise(0, 1)) / 3.0);
        let wide = soften((rise(3, 0) + rise(0, 3) + rise(2, 2) + rise(4, 4)) / 14.0);
        let above =
            |step: usize| f32::from(self.rows[step][x - step].top) - step as f32 * SHADOW_SLOPE / self.flattening;
        let cover = (1..=REACH).map(above).fold(0.0, f32::max) - f32::from(here.top);
        let shadow = (cover * self.flattening / 3.0).clamp(0.0, 1.0);
        let height = f32::from(here.top);
        let (altitude, shadow) = match self.dimension {
            Dimension::Overworld => ((height - 68.0).clamp(-12.0, 60.0) * 0.002, shadow),
            Dimension::Nether => ((height - 56.0) * 0.008, shadow * 0.4),
            Dimension::End => ((height - 66.0).min(0.0) * 0.016, shadow),
        };
        let light = 1.0 + (0.17 * near + 0.24 * wide + altitude) * f32::from(here.relief) / 255.0;
        // Shade is lit by the sky, so it keeps more of its blue.
        scaled(here.colour, [0.24, 0.2, 0.11].map(|loss| light * (1.0 - loss * shadow)))
    }
}

/// The factor that turns a rise over `step` blocks into a slope. Slopes level out over a distance, so coarse maps
/// overstate them. The power is 5/8, by square roots, since those are the same on every machine.
pub(crate) fn flattening(step: u32) -> f32 {
    let root = (step as f32).sqrt();
    1.0 / (root * root.sqrt().sqrt())
}

/// Squeezes any slope into -1..1.
pub(crate) fn soften(slope: f32) -> f32 {
    slope / (1.0 + slope.abs())
}
