//! The names that nearly every feature uses.

pub(crate) use worldloom_gamedata::Json;
pub(crate) use worldloom_model::BlockPos;

pub(crate) use crate::blocks::BlockType::*;
pub(crate) use crate::blocks::{BlockType, Family, Fluid, Property, State, StateSet};
pub(crate) use crate::chunk::HeightmapKind;
pub(crate) use crate::direction::Direction::{self, Down, East, North, South, Up, West};
pub(crate) use crate::direction::{
    Axis, Step, around, between_corners, bounds_of, distance_squared, manhattan, square,
};
pub(crate) use crate::lexicon::{FAR, Fields, Result};
pub(crate) use crate::placement::{Feature, PlacedFeature};
pub(crate) use crate::random::{Draws, FeatureRandom};
pub(crate) use crate::reader::Reader;
pub(crate) use crate::region::Region;
pub(crate) use crate::values::{Floats, Ints, Predicate, States};
