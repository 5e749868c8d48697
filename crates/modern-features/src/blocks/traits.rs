//! What generation asks of a state, worked out once for all states.

use std::sync::LazyLock;

use super::catalogue::BlockType::*;
use super::family::Family;
use super::light;
use super::property::Property;
use super::shape::{ALL_FACES, EIGHTHS_AT, Shape};
use super::state::{State, TABLE_LENGTH};
use crate::direction::Direction;

/// The fluid in a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fluid {
    /// No fluid.
    #[default]
    Empty,
    /// A source of water, which is also what a waterlogged block holds.
    Water,
    /// Any other water.
    FlowingWater,
    /// A source of lava.
    Lava,
    /// Any other lava.
    FlowingLava,
}

impl Fluid {
    /// The fluid of this full name.
    pub fn named(name: &str) -> Option<Self> {
        [Self::Empty, Self::Water, Self::FlowingWater, Self::Lava, Self::FlowingLava]
            .into_iter()
            .find(|it| it.name() == name)
    }

    /// The fluid's name, such as `minecraft:flowing_water`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Empty => "minecraft:empty",
            Self::Water => "minecraft:water",
            Self::FlowingWater => "minecraft:flowing_water",
            Self::Lava => "minecraft:lava",
            Self::FlowingLava => "minecraft:flowing_lava",
        }
    }

    /// Whether this is water, still or flowing.
    #[inline]
    pub const fn is_water(self) -> bool {
        matches!(self, Self::Water | Self::FlowingWater)
    }

    /// Whether this is lava, still or flowing.
    #[inline]
    pub const fn is_lava(self) -> bool {
        matches!(self, Self::Lava | Self::FlowingLava)
    }

    /// Whether this is a source of either fluid.
    #[inline]
    pub const fn is_source(self) -> bool {
        matches!(self, Self::Water | Self::Lava)
    }

    fn of(state: State) -> Self {
        match state.block() {
            WATER if state != WATER.state() => Self::FlowingWater,
            LAVA if state != LAVA.state() => Self::FlowingLava,
            LAVA => Self::Lava,
            WATER | BUBBLE_COLUMN | KELP | KELP_PLANT | SEAGRASS | TALL_SEAGRASS => Self::Water,
            _ if state.flag(Property::Waterlogged) => Self::Water,
            _ => Self::Empty,
        }
    }
}

/// The bits by which a state counts for each heightmap that follows the blocks.
pub(crate) const NOT_AIR: u16 = 1;
pub(crate) const BLOCKS_MOTION: u16 = 1 << 1;
const STOPS_RAIN: u16 = 1 << 2;
const STOPS_RAIN_BUT_NO_LEAVES: u16 = 1 << 3;
pub(crate) const HEIGHTMAP_BITS: u16 = 0b1111;

pub(crate) const HAS_BLOCK_ENTITY: u16 = 1 << 4;
/// The game looks at such a block, or the one above it, once more when its chunk first ticks.
pub(crate) const POST_PROCESSED: u16 = 1 << 5;
const SOLID: u16 = 1 << 6;
const OPAQUE: u16 = 1 << 7;
const REPLACEABLE: u16 = 1 << 8;
const REACHES_TOP: u16 = 1 << 9;
const DARK_FLOOR: u16 = 1 << 10;
const POST_DOWN: u16 = 1 << 11;
const POST_UP: u16 = 1 << 12;

#[derive(Clone, Copy, Default)]
struct Traits {
    flags: u16,
    whole: u8,
    sturdy: u8,
    eighths: u8,
    fluid: Fluid,
    emission: u8,
    opacity: u8,
}

static TRAITS: LazyLock<Box<[Traits; TABLE_LENGTH]>> = LazyLock::new(|| {
    let mut table = Box::new([Traits::default(); TABLE_LENGTH]);
    State::all().for_each(|state| table[state.index()] = Traits::of(state));
    table
});

fn is_replaceable(state: State) -> bool {
    matches!(state.family(), Family::Air | Family::Liquid | Family::DryPlant)
        || matches!(state.block(), SHORT_GRASS | FERN | BUSH | TALL_GRASS | LARGE_FERN | SEAGRASS | TALL_SEAGRASS)
        || matches!(state.block(), VINE | GLOW_LICHEN | RESIN_CLUMP | LEAF_LITTER | HANGING_ROOTS | SNOW)
        || matches!(state.block(), WARPED_ROOTS | CRIMSON_ROOTS | NETHER_SPROUTS | FIRE | SOUL_FIRE)
        || matches!(state.block(), LIGHT | STRUCTURE_VOID | BUBBLE_COLUMN)
}

impl Traits {
    fn of(state: State) -> Self {
        let shape = Shape::of(state);
        let fluid = Fluid::of(state);
        let blocks_motion = shape.solid && !matches!(state.block(), COBWEB | BAMBOO_SAPLING);
        let stops_rain = blocks_motion || fluid != Fluid::Empty;
        let flags = [
            (NOT_AIR, state.family() != Family::Air),
            (BLOCKS_MOTION, blocks_motion),
            (STOPS_RAIN, stops_rain),
            (STOPS_RAIN_BUT_NO_LEAVES, stops_rain && state.family() != Family::Leaves),
            (HAS_BLOCK_ENTITY, state.block().block_entity().is_some()),
            (POST_PROCESSED, matches!(state.block(), BROWN_MUSHROOM | RED_MUSHROOM | MAGMA_BLOCK | SOUL_SAND)),
            (SOLID, shape.solid),
            (OPAQUE, shape.opaque),
            (REPLACEABLE, is_replaceable(state)),
            (REACHES_TOP, shape.reaches_top),
            (DARK_FLOOR, shape.dark_floor),
            (POST_DOWN, shape.posts & Direction::Down.bit() != 0),
            (POST_UP, shape.posts & Direction::Up.bit() != 0),
        ];
        Self {
            flags: flags.iter().filter(|(_, set)| *set).map(|(bit, _)| bit).sum(),
            whole: shape.whole,
            sturdy: shape.sturdy,
            eighths: shape.eighths,
            fluid,
            emission: light::emission(state),
            opacity: light::opacity(state, &shape, fluid != Fluid::Empty),
        }
    }
}

impl State {
    #[inline]
    fn traits(self) -> &'static Traits {
        &TRAITS[self.index()]
    }

    #[inline]
    pub(crate) fn flags(self) -> u16 {
        self.traits().flags
    }

    /// Whether this is air, cave air or void air.
    #[inline]
    pub fn is_air(self) -> bool {
        // The three kinds of air come first.
        self.0 < 3
    }

    /// Whether the block is large enough to count as solid, which leaves, signs and fences are.
    #[inline]
    pub fn is_solid(self) -> bool {
        self.flags() & SOLID != 0
    }

    /// Whether the block counts for the heightmap of the ocean floor: any solid one but a cobweb or a bamboo shoot.
    #[inline]
    pub fn blocks_motion(self) -> bool {
        self.flags() & BLOCKS_MOTION != 0
    }

    /// Whether the block is a cube that hides all behind it.
    #[inline]
    pub fn is_opaque(self) -> bool {
        self.flags() & OPAQUE != 0
    }

    /// Whether a block can be put in this one's place, as with air, fluids and grass.
    #[inline]
    pub fn is_replaceable(self) -> bool {
        self.flags() & REPLACEABLE != 0
    }

    /// Whether the block is water, lava or a bubble column.
    #[inline]
    pub fn is_liquid(self) -> bool {
        matches!(self.block(), WATER | LAVA | BUBBLE_COLUMN)
    }

    /// The fluid that the block is or holds.
    #[inline]
    pub fn fluid(self) -> Fluid {
        self.traits().fluid
    }

    /// Whether water fills the block: a source, or water that falls.
    pub(crate) fn is_full_water(self) -> bool {
        self.fluid() == Fluid::Water || self.is(WATER) && self.number(Property::Level) >= Some(8)
    }

    /// Whether a face can hold any other block.
    #[inline]
    pub fn is_sturdy(self, face: Direction) -> bool {
        self.traits().sturdy & face.bit() != 0
    }

    /// Whether the middle of a face can hold a torch or the like.
    pub fn supports_centre(self, face: Direction) -> bool {
        match face {
            Direction::Down => self.flags() & POST_DOWN != 0,
            Direction::Up => self.flags() & POST_UP != 0,
            _ => self.is_sturdy(face),
        }
    }

    /// Whether a face stops a mob over its whole area.
    #[inline]
    pub fn has_whole_face(self, face: Direction) -> bool {
        self.traits().whole & face.bit() != 0
    }

    /// Whether a vine or a lichen can cling to a face.
    #[inline]
    pub fn holds_vines(self, face: Direction) -> bool {
        (self.traits().sturdy | self.traits().whole) & face.bit() != 0
    }

    /// Whether the block stops a mob in its whole cube.
    #[inline]
    pub fn is_whole(self) -> bool {
        self.traits().whole == ALL_FACES
    }

    /// Whether some part that stops a mob touches the block's top.
    pub(crate) fn reaches_top(self) -> bool {
        self.flags() & REACHES_TOP != 0
    }

    /// The level of block light that the state gives.
    #[inline]
    pub fn light_emission(self) -> u8 {
        self.traits().emission
    }

    /// The levels that light loses on its way into the block: 0, 1 or 15.
    #[inline]
    pub fn light_opacity(self) -> u8 {
        self.traits().opacity
    }

    /// Whether the block stops light at some of its faces though it is not opaque, as a slab does.
    #[inline]
    pub(crate) fn shapes_light(self) -> bool {
        self.traits().eighths != 0 || self.flags() & DARK_FLOOR != 0
    }

    /// Whether the shapes of this block and of its neighbour in `direction` together close the face between them.
    pub fn seals_light(self, direction: Direction, neighbour: Self) -> bool {
        self.dark_quarters(direction) | neighbour.dark_quarters(direction.opposite())
            == EIGHTHS_AT[direction as usize & !1]
    }

    /// Whether some part of a face stops light, in a block that is not opaque.
    #[inline]
    pub(crate) fn darkens(self, face: Direction) -> bool {
        self.dark_quarters(face) != 0
    }

    /// The quarters of a face that stop light, as the eighths on the lower side of the face's axis.
    fn dark_quarters(self, face: Direction) -> u8 {
        if face == Direction::Down && self.flags() & DARK_FLOOR != 0 {
            return EIGHTHS_AT[face as usize];
        }
        let shift = [0, 4, 0, 2, 0, 1][face as usize];
        (self.traits().eighths & EIGHTHS_AT[face as usize]) >> shift
    }
}
