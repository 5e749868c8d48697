//! Questions about worlds, answered as reports.

pub mod climate;
pub mod locate;
pub mod verify;
