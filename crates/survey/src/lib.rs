//! Questions about worlds, answered as reports.

pub mod climate;
pub mod compare;
pub mod find;
pub mod locate;
pub mod verify;
