//! What tells one place of a kind from another, such as a bastion's type.

use std::fmt;

use serde::Serialize;
use worldloom_world::World;

use super::gateways;
use super::target::Target;
use super::{describe, ores};

/// The value of one of a place's [`variants`](super::Place::variants).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
pub enum Variant {
    /// Whether the place has something.
    Flag(bool),
    /// How many of something it has.
    Number(u32),
    /// Which of a few kinds it is.
    Name(&'static str),
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// The values that a variant can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum VariantValues {
    /// True or false.
    Flag,
    /// A number from 0 to this.
    UpTo(u32),
    /// One of these names.
    Names(&'static [&'static str]),
}

/// One variant that a kind has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct VariantDef {
    /// Its key in [`Place::variants`](super::Place::variants) and in a filter.
    pub name: &'static str,
    /// The values that it can have.
    pub values: VariantValues,
}

impl VariantDef {
    pub(super) const fn new(name: &'static str, values: VariantValues) -> Self {
        Self { name, values }
    }
}

/// The variants that can be told for a kind in this world.
pub fn variants(world: &World, kind: &str) -> Vec<VariantDef> {
    match Target::find(world, kind) {
        Some(Target::Ore(_)) => vec![ores::BLOCKS],
        Some(Target::Gateway(_)) => vec![gateways::TYPE, gateways::ORDER],
        Some(target) => describe::known(world, &target.name(world)),
        None => Vec::new(),
    }
}
