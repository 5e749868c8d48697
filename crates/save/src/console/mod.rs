//! The saves of Legacy Console Edition.

mod chunk;
mod container;
mod conversion;

pub(crate) use container::Container;
pub use conversion::Conversion;
