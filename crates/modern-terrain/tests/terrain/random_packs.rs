//! Seeded random packs, which drive the fast path's bounds and caches where the stock settings never go.

use worldloom_model::{ChunkPos, Dimension};
use worldloom_modern_terrain::{Beards, Scratch};
use worldloom_noise::JavaRandom;

use crate::packs::{blueprint, settings};
use crate::twins::check;

const SHARED: usize = 5;

struct Author {
    random: JavaRandom,
    /// How many of the shared functions may be named.
    defined: usize,
}

impl Author {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.next_int(choices.len() as i32) as usize]
    }

    fn number(&mut self) -> f64 {
        self.pick(&[-1.5, -0.6, -0.25, -0.05, 0.0, 0.1, 0.3, 1.0, 2.0])
    }

    fn leaf(&mut self) -> String {
        let noise = self.pick(&["pillar", "cave_entrance", "ore_gap", "surface"]);
        match self.random.next_int(9) {
            0 => self.number().to_string(),
            1 => format!(
                r#"{{"type": "y_clamped_gradient", "from_y": -9, "to_y": 40, "from_value": {}, "to_value": {}}}"#,
                self.number(),
                self.number()
            ),
            2 => r#""overworld/base_3d_noise""#.to_owned(),
            3 => format!(r#"{{"type": "{}", "argument": "offset"}}"#, self.pick(&["shift", "shift_a", "shift_b"])),
            4..=6 if self.defined > 0 => format!(r#""test:f{}""#, self.random.next_int(self.defined as i32)),
            _ => format!(
                r#"{{"type": "noise", "noise": "{noise}", "xz_scale": 3, "y_scale": {}}}"#,
                self.pick(&[0, 0, 4])
            ),
        }
    }

    fn function(&mut self, depth: u32) -> String {
        if depth == 0 {
            return self.leaf();
        }
        let kind = self.random.next_int(16);
        let [a, b, c] = [1, 1, 2].map(|less| self.function(depth.saturating_sub(less)));
        let low = self.number();
        let high = low + self.pick(&[0.2, 1.0, 3.0]);
        match kind {
            0..=5 => format!(
                r#"{{"type": "{}", "argument1": {a}, "argument2": {b}}}"#,
                self.pick(&["add", "add", "mul", "min", "max"])
            ),
            6 | 7 => format!(
                r#"{{"type": "{}", "argument": {a}}}"#,
                self.pick(&["abs", "square", "cube", "half_negative", "quarter_negative", "squeeze"])
            ),
            8 | 9 => format!(
                r#"{{"type": "{}", "argument": {a}}}"#,
                self.pick(&["interpolated", "flat_cache", "cache_once"])
            ),
            10 => format!(r#"{{"type": "clamp", "input": {a}, "min": {low}, "max": {high}}}"#),
            11 => format!(
                r#"{{"type": "range_choice", "input": {a}, "min_inclusive": {low}, "max_exclusive": {high}, "when_in_range": {b}, "when_out_of_range": {c}}}"#
            ),
            12 => format!(
                r#"{{"type": "weird_scaled_sampler", "input": {a}, "noise": "ore_gap", "rarity_value_mapper": "type_2"}}"#
            ),
            13 => format!(
                r#"{{"type": "shifted_noise", "noise": "ore_gap", "xz_scale": 1, "y_scale": 0, "shift_x": {a}, "shift_y": 0, "shift_z": {c}}}"#
            ),
            14 => format!(
                r#"{{"type": "invert", "argument": {{"type": "add", "argument1": 0.5, "argument2": {{"type": "abs", "argument": {a}}}}}}}"#
            ),
            _ => {
                let mut point = |at: f64, value: &str| {
                    format!(r#"{{"location": {at}, "value": {value}, "derivative": {}}}"#, self.number())
                };
                let inner =
                    format!(r#"{{"coordinate": {b}, "points": [{}, {}]}}"#, point(-0.2, "0.7"), point(0.3, "-0.4"));
                let points = [point(low - 0.3, "-0.5"), point(low, &inner), point(high, "0.2")].join(",");
                format!(r#"{{"type": "spline", "spline": {{"coordinate": {a}, "points": [{points}]}}}}"#)
            }
        }
    }

    fn rule(&mut self, depth: u32) -> String {
        if depth == 0 {
            let block = self.pick(&["air", "water", "dirt", "grass_block", "sand", "gravel", "calcite"]);
            return format!(r#"{{"type": "block", "result_state": {{"Name": "{block}"}}}}"#);
        }
        let [flag, other] = [(); 2].map(|()| self.random.next_bool());
        let small = self.random.next_int(5) - 2;
        let level = format!(r#""surface_depth_multiplier": {small}, "add_stone_depth": {flag}"#);
        let condition = match self.random.next_int(11) {
            0 => format!(r#""biome", "biome_is": ["{}"]"#, self.pick(&["frozen_ocean", "plains", "eroded_badlands"])),
            1 => format!(r#""noise_threshold", "noise": "ice", "min_threshold": 0, "max_threshold": 1, "is_3d": {flag}"#),
            2 => r#""vertical_gradient", "random_name": "a", "true_at_and_below": {"absolute": 3}, "false_at_and_above": {"below_top": 20}"#.to_owned(),
            3 => format!(r#""y_above", "anchor": {{"above_bottom": 30}}, {level}"#),
            4 => format!(r#""water", "offset": -2, {level}"#),
            5..=7 => format!(
                r#""stone_depth", "offset": {small}, "add_surface_depth": {flag}, "secondary_depth_range": {}, "surface_type": "{}""#,
                self.pick(&[0, 0, 9]),
                self.pick(&["floor", "ceiling"])
            ),
            _ => format!(r#""{}""#, self.pick(&["steep", "hole", "temperature", "above_preliminary_surface"])),
        };
        let condition = if other { format!(r#""not", "invert": {{"type": {condition}}}"#) } else { condition };
        let guarded = format!(
            r#"{{"type": "condition", "if_true": {{"type": {condition}}}, "then_run": {}}}"#,
            self.rule(depth - 1)
        );
        let rest = if self.random.one_in(3) { String::new() } else { format!(", {}", self.rule(depth - 1)) };
        format!(r#"{{"type": "sequence", "sequence": [{guarded}{rest}]}}"#)
    }

    fn files(&mut self) -> Vec<(String, String)> {
        let mut files = Vec::new();
        while self.defined < SHARED {
            files.push((format!("test/worldgen/density_function/f{}", self.defined), self.function(2)));
            self.defined += 1;
        }
        let slope = r#"{"type": "y_clamped_gradient", "from_y": -16, "to_y": 48, "from_value": 2, "to_value": -3}"#;
        let mut land =
            |depth| format!(r#"{{"type": "add", "argument1": {slope}, "argument2": {}}}"#, self.function(depth));
        let ground = format!(r#"{{"type": "interpolated", "argument": {}}}"#, land(3));
        let search = format!(
            r#"{{"type": "find_top_surface", "density": {}, "upper_bound": 47, "lower_bound": -16, "cell_height": 4}}"#,
            land(1)
        );
        let op = self.pick(&["min", "min", "add", "max"]);
        let density = format!(r#"{{"type": "{op}", "argument1": {ground}, "argument2": {}}}"#, self.function(2));
        let mut router = vec![("final_density", density), ("preliminary_surface_level", search)];
        let others = "barrier fluid_level_floodedness fluid_level_spread lava temperature vegetation erosion depth vein_toggle vein_ridged vein_gap";
        router.extend(others.split(' ').map(|name| (name, self.function(1))));
        let cell = [self.pick(&[1, 1, 2, 4]), self.pick(&[1, 2, 4])];
        files.push(("minecraft/worldgen/noise_settings/overworld".to_owned(), settings(cell, &router, &self.rule(3))));
        if self.random.next_bool() {
            let biomes = ["frozen_ocean", "plains", "eroded_badlands", "warped_forest"].map(|biome| {
                let names = ["temperature", "humidity", "continentalness", "erosion", "depth", "weirdness"];
                let spans = names.map(|name| {
                    format!(r#""{name}": [{}, {}]"#, self.pick(&[-1.0, -0.1, 0.0]), self.pick(&[0.0, 0.2]))
                });
                format!(r#"{{"biome": "{biome}", "parameters": {{{}, "offset": 0}}}}"#, spans.join(","))
            });
            let source = format!(r#"{{"type": "multi_noise", "biomes": [{}]}}"#, biomes.join(","));
            let generator = format!(r#"{{"type": "noise", "settings": "overworld", "biome_source": {source}}}"#);
            files.push((
                "minecraft/dimension/overworld".to_owned(),
                format!(r#"{{"type": "overworld", "generator": {generator}}}"#),
            ));
        }
        files.push(("minecraft/dimension_type/overworld".to_owned(), r#"{"min_y": -16, "height": 80}"#.to_owned()));
        files
    }
}

#[test]
fn any_pack_gives_the_plain_twins_land() {
    let mut scratch = Scratch::default();
    for seed in 0..24 {
        let files = Author { random: JavaRandom::new(seed * 7_777_777), defined: 0 }.files();
        let blueprint = blueprint(Dimension::Overworld, &files).unwrap();
        let pos = ChunkPos::new(seed as i32 % 3 - 1, seed as i32 % 2 * 50);
        check(&blueprint, seed, pos, &Beards::default(), &mut scratch, &format!("pack {seed}"));
    }
}
