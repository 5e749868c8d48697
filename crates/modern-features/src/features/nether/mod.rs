//! The Nether's own features.

pub(super) mod forest;
pub(super) mod rock;
