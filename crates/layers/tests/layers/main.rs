//! The stacks of layers: pinned, changed by mods, and searched.

mod modding;
mod search;
mod stacks;
