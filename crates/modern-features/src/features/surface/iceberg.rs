//! A small iceberg, round or long, often with a notch cut through it.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::prelude::*;

/// The greatest radius of a berg.
const REACH: i32 = 11;

pub(crate) struct Iceberg(State);

impl Iceberg {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        reader.state(&config.get("state")?).map(Self)
    }
}

impl Feature for Iceberg {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let is_snowy = random.next_double() > 0.7;
        let angle = random.next_double() * 2.0 * PI;
        let axes = [REACH - random.next_int(5), random.between(3, 5)];
        let is_long = random.next_double() > 0.7;
        let mut height = if is_long { random.between(6, 11) } else { random.between(3, 17) };
        if !is_long && random.next_double() > 0.9 {
            height += random.between(7, 25);
        }
        let draught = (height + random.next_int(11)).min(18);
        let width = (height + random.next_int(7) - random.next_int(5)).min(REACH);
        let centre = origin.with_y(region.sea_level());
        let heading = Heading::new(angle);
        let mut berg = Berg { region, random, ice: self.0, centre, is_snowy, is_long, heading, axes, height, width };
        berg.raise();
        berg.smooth();
        berg.sink(draught);
        if berg.random.next_double() > if is_long { 0.1 } else { 0.7 } {
            berg.cut_notch(angle);
        }
        true
    }
}

/// The direction of an ellipse's long axis.
#[derive(Clone, Copy)]
struct Heading {
    sin: f64,
    cos: f64,
}

impl Heading {
    fn new(angle: f64) -> Self {
        Self { sin: libm::sin(angle), cos: libm::cos(angle) }
    }

    /// A measure of how far an offset lies outside the ellipse with these axes. It is negative within.
    fn outside(self, [x, z]: [i32; 2], [long, short]: [i32; 2]) -> f64 {
        let along = (f64::from(x) * self.cos - f64::from(z) * self.sin) / f64::from(long);
        let across = (f64::from(x) * self.sin + f64::from(z) * self.cos) / f64::from(short);
        along * along + across * across - 1.0
    }
}

fn is_berg(state: State) -> bool {
    matches!(state.block(), PACKED_ICE | SNOW_BLOCK | BLUE_ICE)
}

/// The offsets of a square that lacks its east and south edges.
fn columns(reach: i32) -> impl Iterator<Item = [i32; 2]> {
    (-reach..reach).flat_map(move |x| (-reach..reach).map(move |z| [x, z]))
}

struct Berg<'a, 'b> {
    region: &'a mut Region<'b>,
    random: &'a mut FeatureRandom,
    ice: State,
    /// At sea level.
    centre: BlockPos,
    is_snowy: bool,
    is_long: bool,
    heading: Heading,
    /// The half axes of a long berg.
    axes: [i32; 2],
    height: i32,
    width: i32,
}

impl Berg<'_, '_> {
    fn reach(&self) -> i32 {
        if self.is_long { self.axes[0] } else { REACH }
    }

    fn radius(&self, loss: f32) -> i32 {
        ((1.0 - loss) * self.width as f32 / 2.0).ceil() as i32
    }

    fn round_radius(&mut self, y: i32) -> i32 {
        let span = self.height as f32 * (3.5 - self.random.next_float());
        if self.height <= self.random.between(15, 19) {
            return self.radius((y * y) as f32 / span);
        }
        let level = if y < self.random.between(3, 8) { y / 2 } else { y };
        self.radius(level as f32 / (span * 0.4))
    }

    fn steep_radius(&mut self, depth: i32, draught: i32) -> i32 {
        let span = draught as f32 * (1.0 + self.random.next_float() / 2.0);
        self.radius(depth as f32 / span)
    }

    fn raise(&mut self) {
        for column in columns(self.reach()) {
            for y in 0..self.height {
                let radius = if self.is_long { 0 } else { self.round_radius(y) };
                if self.is_long || column[0] < radius {
                    self.try_block(column, y, self.height, [radius, self.reach()]);
                }
            }
        }
    }

    fn sink(&mut self, draught: i32) {
        for column in columns(self.reach()) {
            for depth in 1..draught {
                let long =
                    (self.reach() as f32 * (1.0 - (depth * depth) as f32 / (draught as f32 * 8.0))).ceil() as i32;
                let radius = self.steep_radius(depth, draught);
                if column[0] < radius {
                    self.try_block(column, -depth, draught, [radius, long]);
                }
            }
        }
    }

    /// Puts a block if it lies within a round berg's `radius`, or within the ellipse of a long one.
    fn try_block(&mut self, [x, z]: [i32; 2], y: i32, height: i32, [radius, long]: [i32; 2]) {
        let below_top = height - y;
        let outside = if self.is_long {
            let short = self.axes[1] - if y > 0 && below_top <= 3 { 4 - below_top } else { 0 };
            self.heading.outside([x, z], [long, short])
        } else {
            let fray = 10.0 * self.random.next_float().clamp(0.2, 0.8) / radius as f32;
            f64::from(fray) + f64::from(x * x) + f64::from(z * z) - f64::from(radius * radius)
        };
        // An axis of 0 gives no number, which counts as outside.
        if outside >= 0.0 || outside.is_nan() {
            return;
        }
        let rim = if self.is_long { -0.5 } else { f64::from(-6 - self.random.next_int(3)) };
        if outside > rim && self.random.next_double() > 0.9 {
            return;
        }
        let pos = self.centre.offset(x, y, z);
        let old = self.region.get(pos);
        if old.is_air() || matches!(old.block(), SNOW_BLOCK | ICE | WATER) {
            let may_be_snow = !self.is_long || self.random.next_double() > 0.05;
            let band = (height / if self.is_long { 3 } else { 2 }).max(1);
            let is_snow = self.is_snowy
                && !old.is(WATER)
                && f64::from(below_top) <= f64::from(self.random.next_int(band)) + f64::from(height) * 0.6
                && may_be_snow;
            self.region.set(pos, if is_snow { SNOW_BLOCK.state() } else { self.ice });
        }
    }

    /// Takes away the blocks that hang in the air or stand almost alone.
    fn smooth(&mut self) {
        let region = &mut *self.region;
        for (x, z) in square(if self.is_long { self.axes[0] } else { self.width / 2 }) {
            for pos in (0..=self.height).map(|y| self.centre.offset(x, y, z)) {
                let state = region.get(pos);
                if (is_berg(state) || state.is(SNOW)) && region.is_air(pos.below()) {
                    region.set(pos, AIR);
                    region.set(pos.above(), AIR);
                } else if is_berg(state) && pos.sides().iter().filter(|&&it| is_berg(region.get(it))).count() <= 1 {
                    region.set(pos, AIR);
                }
            }
        }
    }

    fn cut_notch(&mut self, angle: f64) {
        let width = self.width;
        let random = &mut *self.random;
        let signs = [(); 2].map(|()| if random.next_bool() { -1 } else { 1 });
        let mut distances = [(); 2].map(|()| {
            let near = random.next_int((width / 2 - 2).max(1));
            if random.next_bool() { width / 2 + 1 - random.next_int((width - width / 2 - 1).max(1)) } else { near }
        });
        if self.is_long {
            distances = [random.next_int((self.axes[0] - 5).max(1)); 2];
        }
        let middle = [signs[0] * distances[0], signs[1] * distances[1]];
        let heading = Heading::new(if self.is_long { angle + FRAC_PI_2 } else { random.next_double() * 2.0 * PI });
        for y in 0..self.height - 3 {
            let radius = self.round_radius(y);
            self.cut_layer(middle, heading, y, radius);
        }
        let mut depth = 1;
        // PARITY: the notch's depth is drawn anew for each layer.
        while depth < self.height - self.random.next_int(5) {
            let radius = self.steep_radius(depth, self.height);
            self.cut_layer(middle, heading, -depth, radius);
            depth += 1;
        }
    }

    fn cut_layer(&mut self, middle: [i32; 2], heading: Heading, y: i32, radius: i32) {
        let axes = [radius + 1 + self.axes[0] / 3, (radius - 3).min(3) + self.axes[1] / 2 - 1];
        for [x, z] in columns(axes[0]).filter(|[x, z]| heading.outside([x - middle[0], z - middle[1]], axes) < 0.0) {
            let pos = self.centre.offset(x, y, z);
            if is_berg(self.region.get(pos)) {
                self.region.set(pos, if y < 0 { WATER } else { AIR });
                if y >= 0 && self.region.holds(pos.above(), SNOW) {
                    self.region.set(pos.above(), AIR);
                }
            }
        }
    }
}
