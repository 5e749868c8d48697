//! The block states that a dimension's land can hold.

use std::collections::BTreeSet;

use worldloom_gamedata::Id;

use crate::stock;

/// A block state, as its place in [`Blueprint::palette`](crate::Blueprint::palette). Air is 0.
pub type State = u16;

macro_rules! states {
    ($($constant:ident)+) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Place { $($constant),+ }
        $(pub(crate) const $constant: State = Place::$constant as State;)+
        /// The blocks that the code itself places or looks for, with which every palette starts.
        const FIXED: &[&str] = &[$(stringify!($constant)),+];
    };
}

states! {
    AIR WATER LAVA CAVE_AIR DIRT GRASS_BLOCK MYCELIUM PACKED_ICE SNOW_BLOCK
    GRANITE COPPER_ORE RAW_COPPER_BLOCK TUFF DEEPSLATE_IRON_ORE RAW_IRON_BLOCK
    TERRACOTTA ORANGE_TERRACOTTA YELLOW_TERRACOTTA BROWN_TERRACOTTA RED_TERRACOTTA WHITE_TERRACOTTA
    LIGHT_GRAY_TERRACOTTA
}

/// The three kinds of block that terrain tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matter {
    /// Any kind of air.
    Air,
    /// Water, lava, or a block that holds water.
    Fluid,
    /// Any other block.
    Solid,
}

pub(crate) struct Palette {
    pub(crate) names: Vec<String>,
    matter: Vec<Matter>,
}

/// The name of a state's block.
fn block_of(state: &str) -> &str {
    state.split_once('[').map_or(state, |(block, _)| block)
}

impl Palette {
    pub(crate) fn new() -> Self {
        let mut palette = Self { names: Vec::new(), matter: Vec::new() };
        for name in FIXED {
            palette.add(&stock::state(&name.to_lowercase()));
        }
        palette
    }

    /// The place of a state, which is added if it is new. `None` if the palette is full.
    pub(crate) fn add(&mut self, state: &str) -> Option<State> {
        let block = block_of(state).strip_prefix("minecraft:");
        // A pack may leave out the properties of a block's usual state.
        let name = block.filter(|_| !state.contains('[')).map_or_else(|| state.to_owned(), stock::state);
        let place = self.names.iter().position(|it| *it == name).unwrap_or(self.names.len());
        if place == self.names.len() {
            self.matter.push(match block {
                Some("air" | "cave_air" | "void_air") => Matter::Air,
                Some("water" | "lava" | "bubble_column" | "kelp" | "kelp_plant" | "seagrass" | "tall_seagrass") => {
                    Matter::Fluid
                }
                _ if state.contains("waterlogged=true") => Matter::Fluid,
                _ => Matter::Solid,
            });
            self.names.push(name);
        }
        (place < MOST_STATES).then_some(place as State)
    }

    #[inline]
    pub(crate) fn matter(&self, state: State) -> Matter {
        self.matter[usize::from(state)]
    }

    /// For each state, whether its block is one of these.
    pub(crate) fn among(&self, blocks: &BTreeSet<Id>) -> Vec<bool> {
        self.names.iter().map(|name| blocks.contains(&block_of(name).into())).collect()
    }
}

/// The most block states that one dimension's land may have.
pub(crate) const MOST_STATES: usize = 4096;
