//! Modern terrain through its public interface.

mod packs;
mod places;
mod random_packs;
mod real_chunks;
mod twins;
