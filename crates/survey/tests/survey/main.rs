//! Questions about worlds.

mod bedrock_seeds;
mod climate;
mod find;
#[cfg(feature = "gpu")]
mod gpu;
mod locate;
mod modern_places;
mod searching;
mod seed_lists;
