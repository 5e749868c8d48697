//! The small values from which features are configured: numbers, heights, states and tests, each drawn or read at a place.

mod heights;
mod noise;
mod numbers;
mod predicate;
mod rule_test;
mod states;
mod weighted;

pub use heights::Heights;
pub(crate) use noise::patchiness;
pub(crate) use numbers::Floats;
pub use numbers::Ints;
pub(crate) use predicate::{Predicate, read_direction};
pub use rule_test::RuleTest;
pub(crate) use states::States;
pub use weighted::Weighted;
