//! Block states as numbers, and the properties that a number stands for.

use std::ops::Range;

use super::catalogue::{BlockType, GROUPS, NAMES};
use super::family::Family;
use super::property::{Field, Property};
use crate::direction::{Axis, Direction};

/// A block with all its properties. The numbers are the same in every release, and are not the game's own. Air is 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(pub(crate) u16);

/// Where a block's states lie. The first is the default.
#[derive(Clone, Copy)]
struct Entry {
    first: u16,
    count: u16,
    family: Family,
    fields: &'static [Field],
}

const fn state_count(fields: &[Field]) -> u16 {
    match fields {
        [] => 1,
        [field, rest @ ..] => field.count() * state_count(rest),
    }
}

static ENTRIES: [Entry; NAMES.len()] = {
    let mut entries = [Entry { first: 0, count: 0, family: Family::Air, fields: &[] }; NAMES.len()];
    let mut first = 0;
    let mut groups = GROUPS;
    while let [group, later_groups @ ..] = groups {
        let count = state_count(group.fields);
        let mut blocks = group.blocks;
        while let [block, later_blocks @ ..] = blocks {
            entries[*block as usize] = Entry { first, count, family: group.family, fields: group.fields };
            first += count;
            blocks = later_blocks;
        }
        groups = later_groups;
    }
    entries
};

/// The length of a table with a row for each state. A power of two spares the bounds check.
pub(super) const TABLE_LENGTH: usize = State::COUNT.next_power_of_two();

static BLOCKS: [BlockType; TABLE_LENGTH] = {
    let mut table = [BlockType::AIR; TABLE_LENGTH];
    let mut state = 0;
    let mut groups = GROUPS;
    while let [group, later_groups @ ..] = groups {
        let mut blocks = group.blocks;
        while let [block, later_blocks @ ..] = blocks {
            let end = state + ENTRIES[*block as usize].count as usize;
            while state < end {
                table[state] = *block;
                state += 1;
            }
            blocks = later_blocks;
        }
        groups = later_groups;
    }
    table
};

impl BlockType {
    /// Every block.
    pub fn all() -> impl Iterator<Item = Self> {
        GROUPS.iter().flat_map(|group| group.blocks).copied()
    }

    /// The block's default state.
    #[inline]
    pub const fn state(self) -> State {
        State(ENTRIES[self as usize].first)
    }

    /// All the block's states.
    pub fn states(self) -> impl Iterator<Item = State> {
        self.numbers().map(State)
    }

    pub(super) fn numbers(self) -> Range<u16> {
        let entry = &ENTRIES[self as usize];
        entry.first..entry.first + entry.count
    }

    /// The block's family.
    #[inline]
    pub fn family(self) -> Family {
        ENTRIES[self as usize].family
    }
}

impl From<BlockType> for State {
    #[inline]
    fn from(block: BlockType) -> Self {
        block.state()
    }
}

/// One property within a state's number.
struct Digit {
    field: &'static Field,
    value: u16,
    stride: u16,
}

impl State {
    /// Plain air.
    pub const AIR: Self = Self(0);

    /// The number of states.
    pub const COUNT: usize = {
        let last = &ENTRIES[NAMES.len() - 1];
        (last.first + last.count) as usize
    };

    /// Every state, in the order of their numbers.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    /// The state's number, which is below [`COUNT`](Self::COUNT).
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % TABLE_LENGTH
    }

    /// The block that this is a state of.
    #[inline]
    pub fn block(self) -> BlockType {
        BLOCKS[self.index()]
    }

    /// Whether this is a state of `block`.
    #[inline]
    pub fn is(self, block: BlockType) -> bool {
        self.block() == block
    }

    /// The family of the state's block.
    #[inline]
    pub fn family(self) -> Family {
        self.block().family()
    }

    #[inline]
    fn digit(self, property: Property) -> Option<Digit> {
        let entry = &ENTRIES[self.block() as usize];
        let mut stride = 1;
        for field in entry.fields {
            if field.property == property {
                return Some(Digit { field, value: (self.0 - entry.first) / stride % field.count(), stride });
            }
            stride *= field.count();
        }
        None
    }

    #[inline]
    fn changed(self, property: Property, value: impl FnOnce(&Field) -> Option<u16>) -> Option<Self> {
        let digit = self.digit(property)?;
        Some(Self(self.0 - digit.value * digit.stride + value(digit.field)? * digit.stride))
    }

    /// Every property with its value, in the order of their names.
    pub fn properties(self) -> impl Iterator<Item = (Property, &'static str)> {
        let fields = ENTRIES[self.block() as usize].fields;
        fields.iter().filter_map(move |field| Some((field.property, self.word(field.property)?)))
    }

    /// Whether the block has this property.
    pub fn has(self, property: Property) -> bool {
        self.digit(property).is_some()
    }

    /// The value of any property, as the game writes it.
    pub fn word(self, property: Property) -> Option<&'static str> {
        self.digit(property).map(|digit| digit.field.word(digit.value))
    }

    /// Whether the block has this property with this value.
    pub fn says(self, property: Property, word: &str) -> bool {
        self.word(property) == Some(word)
    }

    /// The value of a property that is a number.
    #[inline]
    pub fn number(self, property: Property) -> Option<i32> {
        self.digit(property).map(|digit| digit.field.number(digit.value))
    }

    /// Whether the block has this flag, and it is set.
    #[inline]
    pub fn flag(self, property: Property) -> bool {
        self.number(property) == Some(1)
    }

    /// The value of `facing`.
    pub fn facing(self) -> Option<Direction> {
        Direction::named(self.word(Property::Facing)?)
    }

    /// This state with another value for any property, if the block has both.
    pub fn try_with(self, property: Property, word: &str) -> Option<Self> {
        self.changed(property, |field| field.digit_of_word(word))
    }

    /// This state with another value for any property. It is unchanged if the block lacks the property or the value.
    #[must_use]
    pub fn with(self, property: Property, word: &str) -> Self {
        self.try_with(property, word).unwrap_or(self)
    }

    /// [`with`](Self::with) for a number.
    #[must_use]
    #[inline]
    pub fn with_number(self, property: Property, number: i32) -> Self {
        self.changed(property, |field| field.digit_of_number(number)).unwrap_or(self)
    }

    /// [`with`](Self::with) for a flag.
    #[must_use]
    #[inline]
    pub fn with_flag(self, property: Property, flag: bool) -> Self {
        self.with_number(property, flag.into())
    }

    /// [`with`](Self::with) for `facing`.
    #[must_use]
    pub fn with_facing(self, facing: Direction) -> Self {
        self.with(Property::Facing, facing.name())
    }

    /// [`with`](Self::with) for `axis`.
    #[must_use]
    pub fn with_axis(self, axis: Axis) -> Self {
        self.with(Property::Axis, axis.name())
    }

    /// The state of `block` that keeps whichever of these properties it can.
    #[must_use]
    pub fn as_block(self, block: BlockType) -> Self {
        self.properties().fold(block.state(), |state, (property, word)| state.with(property, word))
    }
}

impl Property {
    /// The property by which a vine, a fence or the like says that it reaches one side.
    pub const fn side(direction: Direction) -> Self {
        [Self::Down, Self::Up, Self::North, Self::South, Self::West, Self::East][direction as usize]
    }
}
