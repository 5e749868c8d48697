//! The generator of 1.18 and later, whose land comes from density functions, and whose features come from the jar.

mod bare;
pub(crate) mod biomes;
pub(crate) mod blocks;
pub(crate) mod choice;
mod colours;
mod convert;
mod decorated;
pub(crate) mod engine;
mod finished;
mod finisher;
pub(crate) mod land;
mod order;
pub(crate) mod save_names;
mod scope;
pub(crate) mod spawn;
pub(crate) mod stored;
pub(crate) mod surveyor;
mod workshop;
