//! Modern terrain through its public interface.

mod packs;
mod random_packs;
mod twins;
