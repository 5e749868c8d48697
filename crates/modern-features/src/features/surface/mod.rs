//! What lies on the Overworld's surface and does not grow.

pub(super) mod built;
pub(super) mod ground;
pub(super) mod ice;
pub(super) mod iceberg;
