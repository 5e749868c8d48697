//! States that are given as a way to draw them: the game's block state providers.

use worldloom_gamedata::{Json, NoiseParameters};
use worldloom_model::BlockPos;
use worldloom_modern_terrain::legacy_noise;
use worldloom_noise::DoubleNoise;

use super::numbers::Ints;
use super::predicate::Predicate;
use super::weighted::Weighted;
use crate::blocks::{Property, State};
use crate::direction::Axis;
use crate::lexicon::{FAR, Fields, Lexicon, Result};
use crate::random::{Draws, FeatureRandom};
use crate::region::Region;

pub(crate) enum States {
    One(State),
    Weighted(Weighted<State>),
    /// A pillar along any axis.
    Turned(State),
    /// Another provider's state with one number drawn anew.
    Numbered(Box<Self>, Property, Ints),
    ByNoise(Box<ByNoise>),
    /// The provider of the first test that passes. A fallback is a last rule that always does.
    Rules(Vec<(Predicate, Self)>),
}

/// Flowers that grow in bands.
pub(crate) struct ByNoise {
    noise: DoubleNoise,
    scale: f64,
    choice: Choice,
}

enum Choice {
    Bands(Vec<State>),
    Threshold {
        threshold: f32,
        low: Vec<State>,
        high: Vec<State>,
        high_chance: f32,
        default: State,
    },
    /// A slower noise picks a few of the states for each district.
    Districts {
        slow: DoubleNoise,
        slow_scale: f32,
        variety: [i32; 2],
        states: Vec<State>,
    },
}

impl States {
    /// Reads one field of an object.
    pub(crate) fn field(json: &Json, name: &str, lexicon: &Lexicon) -> Result<Self> {
        Self::read(&json.get(name)?, lexicon)
    }

    fn read(json: &Json, lexicon: &Lexicon) -> Result<Self> {
        // Before 26.1 only disks had rules, and wrote no type for them.
        let is_untyped = json.optional("type").is_none() && json.optional("rules").is_some();
        Ok(match if is_untyped { "rule_based_state_provider" } else { json.kind()? } {
            "simple_state_provider" => Self::One(lexicon.state(&json.get("state")?)?),
            "weighted_state_provider" => Self::Weighted(Weighted::read(&json.get("entries")?, |it| lexicon.state(it))?),
            "rotated_block_provider" => Self::Turned(lexicon.state(&json.get("state")?)?.block().state()),
            "randomized_int_state_provider" => {
                let name = json.get("property")?;
                let property = Property::named(name.str()?).ok_or_else(|| name.error("is no property of a block"))?;
                Self::Numbered(
                    Box::new(Self::field(json, "source", lexicon)?),
                    property,
                    Ints::field(json, "values", 0..=FAR)?,
                )
            }
            "noise_provider" | "noise_threshold_provider" | "dual_noise_provider" => {
                Self::ByNoise(Box::new(ByNoise::read(json, lexicon)?))
            }
            "rule_based_state_provider" => {
                let rule =
                    |it: &Json| Ok((Predicate::field(it, "if_true", lexicon)?, Self::field(it, "then", lexicon)?));
                let mut rules = json.get("rules")?.list(rule)?;
                if let Some(fallback) = json.optional("fallback") {
                    rules.push((Predicate::True, Self::read(&fallback, lexicon)?));
                }
                Self::Rules(rules)
            }
            _ => return Err(json.unknown("block state provider")),
        })
    }

    /// These states, but only where a test passes.
    pub(crate) fn only_where(self, test: Predicate) -> Self {
        Self::Rules(vec![(test, self)])
    }

    /// Draws the state for `pos`. Where no rule applies, it is the state that is there.
    #[inline]
    pub(crate) fn draw(&self, region: &Region, random: &mut FeatureRandom, pos: BlockPos) -> State {
        self.offer(region, random, pos).unwrap_or_else(|| region.get(pos))
    }

    /// Draws the state for `pos`, unless no rule applies.
    #[inline]
    pub(crate) fn offer(&self, region: &Region, random: &mut FeatureRandom, pos: BlockPos) -> Option<State> {
        if let Self::One(state) = self { Some(*state) } else { self.offer_rarer(region, random, pos) }
    }

    fn offer_rarer(&self, region: &Region, random: &mut FeatureRandom, pos: BlockPos) -> Option<State> {
        Some(match self {
            Self::One(state) => *state,
            Self::Weighted(list) => *list.draw(random),
            Self::Turned(state) => state.with_axis(*random.pick(&[Axis::X, Axis::Y, Axis::Z])),
            Self::Numbered(source, property, values) => {
                let state = source.draw(region, random, pos);
                if state.has(*property) { state.with_number(*property, values.draw(random)) } else { state }
            }
            Self::ByNoise(flowers) => flowers.draw(random, pos),
            Self::Rules(rules) => rules.iter().find(|(test, _)| test.test(region, pos))?.1.draw(region, random, pos),
        })
    }
}

/// The place among `count` that a noise's value picks.
fn band(value: f64, count: usize) -> usize {
    (((1.0 + value) / 2.0).clamp(0.0, 0.9999) * count as f64) as usize
}

/// A range, as two numbers in a list or an object, or as one number.
fn read_variety(json: &Json) -> Result<[i32; 2]> {
    let ends = match json.optional("min_inclusive") {
        Some(least) => vec![least.int(1..=64)?, json.whole("max_inclusive", 1..=64)?],
        None => json.one_or_list(|it| it.int(1..=64))?,
    };
    match ends[..] {
        [only] => Ok([only; 2]),
        [least, most] if least <= most => Ok([least, most]),
        _ => Err(json.error("must be one number, or two in ascending order")),
    }
}

impl ByNoise {
    fn read(json: &Json, lexicon: &Lexicon) -> Result<Self> {
        let seed = json.get("seed")?;
        let seed = seed.value.as_i64().ok_or_else(|| seed.error("must be a whole number"))?;
        let noise = |name| Ok(legacy_noise(seed, &NoiseParameters::read(&json.get(name)?)?));
        let states = |name| json.get(name)?.some(|it| lexicon.state(it));
        let choice = match json.kind()? {
            "noise_provider" => Choice::Bands(states("states")?),
            "noise_threshold_provider" => Choice::Threshold {
                threshold: json.float("threshold")?,
                low: states("low_states")?,
                high: states("high_states")?,
                high_chance: json.float("high_chance")?,
                default: lexicon.state(&json.get("default_state")?)?,
            },
            _ => Choice::Districts {
                slow: noise("slow_noise")?,
                slow_scale: json.float("slow_scale")?,
                variety: read_variety(&json.get("variety")?)?,
                states: states("states")?,
            },
        };
        Ok(Self { noise: noise("noise")?, scale: json.float("scale")?.into(), choice })
    }

    fn draw(&self, random: &mut FeatureRandom, pos: BlockPos) -> State {
        let [x, y, z] = [pos.x, pos.y, pos.z].map(|at| f64::from(at) * self.scale);
        let value = self.noise.sample(x, y, z);
        match &self.choice {
            Choice::Bands(states) => states[band(value, states.len())],
            Choice::Threshold { threshold, low, .. } if value < f64::from(*threshold) => *random.pick(low),
            Choice::Threshold { high, high_chance, default, .. } => {
                if random.chance(*high_chance) {
                    *random.pick(high)
                } else {
                    *default
                }
            }
            Choice::Districts { slow, slow_scale, variety: [least, most], states } => {
                // PARITY: the slow noise's coordinates are scaled in f32.
                let slow_at = |pos: BlockPos| {
                    let [x, y, z] = [pos.x, pos.y, pos.z].map(|at| f64::from(at as f32 * slow_scale));
                    slow.sample(x, y, z)
                };
                let share = ((slow_at(pos) + 1.0) / 2.0).clamp(0.0, 1.0);
                let count = f64::from(*least) + share * f64::from(most + 1 - least);
                let slot = band(value, count as usize) as i32;
                states[band(slow_at(pos.offset(slot * 54545, 0, slot * 34234)), states.len())]
            }
        }
    }
}
