//! Questions about worlds.

mod climate;
mod find;
#[cfg(feature = "gpu")]
mod gpu;
mod locate;
mod searching;
mod seed_lists;
