//! Plants of the Overworld other than trees.

pub(super) mod coral;
pub(super) mod mushroom;
pub(super) mod patch;
pub(super) mod roots;
pub(super) mod sea;
pub(super) mod simple;
