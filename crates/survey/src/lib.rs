#![doc = include_str!("../README.md")]

pub mod climate;
pub mod compare;
pub mod find;
pub mod locate;
pub mod verify;
