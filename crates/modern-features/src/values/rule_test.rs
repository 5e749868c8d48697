//! The test by which ores and processors pick the blocks that they replace.

use worldloom_gamedata::Json;

use crate::blocks::{State, StateSet};
use crate::lexicon::{Fields, Lexicon, Result};
use crate::random::Draws;

/// A test of one state, which may also draw.
#[derive(Clone)]
pub struct RuleTest {
    pub(crate) states: StateSet,
    /// The chance that one of the states passes, if it is drawn for.
    pub(crate) chance: Option<f32>,
}

impl RuleTest {
    /// Passes these states: always, or by a drawn chance.
    pub fn new(states: StateSet, chance: Option<f32>) -> Self {
        Self { states, chance }
    }

    /// Passes every state.
    pub fn always() -> Self {
        Self::new(StateSet::of_blocks([]).complement(), None)
    }

    /// Reads an object with a `predicate_type`.
    ///
    /// # Errors
    /// If that type or a block is unknown.
    pub fn read(json: &Json, lexicon: &Lexicon) -> Result<Self> {
        let kind = json.get("predicate_type")?;
        let name = kind.id()?;
        let states = match name.stock_path() {
            Some("always_true") => return Ok(Self::always()),
            Some("block_match" | "random_block_match") => StateSet::of_blocks([lexicon.block(&json.get("block")?)?]),
            Some("blockstate_match" | "random_blockstate_match") => {
                StateSet::from_iter([lexicon.state(&json.get("block_state")?)?])
            }
            Some("tag_match") => lexicon.tag(&json.get("tag")?)?,
            _ => return Err(kind.error(format!("{name} is not a rule test that Worldloom can run"))),
        };
        let is_drawn = name.as_str().starts_with("minecraft:random_");
        Ok(Self { states, chance: is_drawn.then(|| json.float("probability")).transpose()? })
    }

    /// Whether a state passes.
    #[inline]
    pub fn test(&self, state: State, random: &mut impl Draws) -> bool {
        self.states.contains(state) && self.chance.is_none_or(|chance| random.chance(chance))
    }
}
