//! The names that nearly every coded structure uses.

pub(super) use std::sync::Arc;

pub(super) use worldloom_gamedata::{Json, Pose, Rotation};
pub(super) use worldloom_model::{BlockPos, BoundingBox, Compound, Entity, Tag, compound};
pub(super) use worldloom_modern_features::BlockType::*;
pub(super) use worldloom_modern_features::Direction::{self, Down, East, North, South, Up, West};
pub(super) use worldloom_modern_features::{
    BlockType, Draws, Family, Fields, HeightmapKind, Property, Region, State, StateSet, Step, between_corners,
};
pub(super) use worldloom_modern_terrain::Heightmap;
pub(super) use worldloom_structures::shared::centre;

pub(super) use super::questions::{columns, random_at};
pub(super) use super::rules::CodedRules;
pub(super) use crate::attempt::Attempt;
pub(super) use crate::kind::{Kind, Layout, Site};
pub(super) use crate::library::{Library, Result};
pub(super) use crate::start::Piece;
