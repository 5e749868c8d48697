#![doc = include_str!("../README.md")]

pub mod climate;
pub mod compare;
pub mod find;
pub mod identify;
pub mod locate;
pub mod verify;
