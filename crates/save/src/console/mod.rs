//! The saves of Legacy Console Edition, a layer to a module: a packed [`envelope`] around an [`archive`] of files, among
//! them [`regions`] of [`chunk`]s. The [`container`] shows those files under the paths of a Java save.

mod archive;
mod chunk;
mod container;
mod conversion;
mod envelope;
pub(crate) mod regions;

pub(crate) use container::Container;
pub use conversion::Conversion;
