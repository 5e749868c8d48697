//! The blocks of a chunk by their ids, whatever table its states come from.

use worldloom_model::{BlockPos, BlockState, Chunk, StateBlocks};

use super::kinds::Kind;

/// A block without its properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Named<'a> {
    /// The block's id, without `minecraft:`.
    pub(super) id: &'a str,
    pub(super) kind: Kind,
}

impl<'a> Named<'a> {
    pub(super) const AIR: Self = Self { id: "air", kind: Kind::Air };

    pub(super) fn of(state: &'a str) -> Self {
        let id = state.split('[').next().unwrap_or_default().trim_start_matches("minecraft:");
        Self { id, kind: Kind::of(id) }
    }
}

/// A chunk of named states, with the id of each state that it uses.
pub(super) struct NamedChunk<'a> {
    pub(super) chunk: &'a Chunk,
    states: Option<&'a StateBlocks>,
    /// For each state of the table, its place in `used`.
    places: Vec<u16>,
    used: Vec<Named<'a>>,
}

impl<'a> NamedChunk<'a> {
    pub(super) fn new(chunk: &'a Chunk) -> Self {
        let states = chunk.states();
        let names = states.map_or(&[][..], |states| states.table().names());
        let mut places = vec![0; names.len().max(1)];
        let mut used = vec![Named::AIR];
        let layers =
            states.into_iter().flat_map(|states| (chunk.range().min_y..chunk.layers()).map(|y| states.layer(y)));
        for state in layers.flatten().map(|state| usize::from(state.0)) {
            if state != 0 && places[state] == 0 {
                places[state] = used.len() as u16;
                used.push(Named::of(&names[state]));
            }
        }
        Self { chunk, states, places, used }
    }

    /// The block at `pos`, which must lie in the chunk's columns.
    pub(super) fn get(&self, pos: BlockPos) -> Named<'a> {
        let state = self.states.map_or(BlockState(0), |states| states.get(pos));
        self.used[usize::from(self.places[usize::from(state.0)])]
    }

    /// Each block that the chunk has.
    pub(super) fn palette(&self) -> &[Named<'a>] {
        &self.used
    }

    /// Whether any block of the chunk within `reach` of `pos` along each axis passes a test.
    pub(super) fn has_near(&self, pos: BlockPos, reach: i32, test: impl Fn(Named) -> bool) -> bool {
        let span = |at: i32| (at - reach).max(at & !15)..=(at + reach).min(at | 15);
        let in_layer = |y| span(pos.z).any(|z| span(pos.x).any(|x| test(self.get(BlockPos::new(x, y, z)))));
        self.used.iter().any(|block| test(*block)) && (pos.y - reach..=pos.y + reach).any(in_layer)
    }
}
