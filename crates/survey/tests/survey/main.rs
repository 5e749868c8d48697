//! Questions about worlds.

mod any_order;
mod bedrock_seeds;
mod biome_questions;
mod climate;
mod find;
#[cfg(feature = "gpu")]
mod gpu;
mod locate;
mod modern_places;
mod searching;
mod seed_lists;
