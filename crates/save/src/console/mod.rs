//! The saves of Legacy Console Edition, a layer to a module: a packed [`envelope`] around an [`archive`] of files, among
//! them [`regions`] of [`chunk`]s. The [`container`] shows those files under the paths of a Java save.
//!
//! The Xbox 360 packs with [`lzx`], and wraps its file in an [`stfs`] package. The last three consoles [`split`] the
//! regions off into files of their own, and keep [`entities`] apart from chunks.

mod archive;
mod blocks;
mod chunk;
mod container;
mod conversion;
mod cursor;
mod entities;
mod envelope;
mod lzx;
pub(crate) mod regions;
pub(crate) mod split;
pub(crate) mod starts;
mod stfs;

pub use chunk::ConsoleChunk;
pub(crate) use chunk::is_aquatic_chunk;
pub(crate) use container::Container;
pub use conversion::Conversion;
