//! Sets of states, to which tags and simple predicates are compiled.

use std::sync::Arc;

use super::catalogue::BlockType;
use super::state::{State, TABLE_LENGTH};

const WORDS: usize = TABLE_LENGTH / 64;

/// A set of states with one bit for each. Cloning is cheap.
#[derive(Clone, PartialEq, Eq)]
pub struct StateSet(Arc<[u64; WORDS]>);

impl StateSet {
    /// Every state of these blocks.
    pub fn of_blocks(blocks: impl IntoIterator<Item = BlockType>) -> Self {
        blocks.into_iter().flat_map(BlockType::states).collect()
    }

    /// The states that pass a test.
    pub fn matching(test: impl Fn(State) -> bool) -> Self {
        State::all().filter(|state| test(*state)).collect()
    }

    /// Whether the state is in the set.
    #[inline]
    pub fn contains(&self, state: State) -> bool {
        self.0[state.index() / 64] >> (state.index() % 64) & 1 != 0
    }

    /// The states that are in either set.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self(Arc::new(std::array::from_fn(|word| self.0[word] | other.0[word])))
    }

    /// The states that are not in the set.
    #[must_use]
    pub fn complement(&self) -> Self {
        Self(Arc::new(self.0.map(|word| !word)))
    }
}

impl FromIterator<State> for StateSet {
    fn from_iter<I: IntoIterator<Item = State>>(states: I) -> Self {
        let mut words = [0; WORDS];
        states.into_iter().for_each(|state| words[state.index() / 64] |= 1 << (state.index() % 64));
        Self(Arc::new(words))
    }
}
