//! Templates with named states, and their placing through processors. Fossils and structures share it.

mod placing;
mod processors;
mod stencil;

pub use placing::Placing;
pub use processors::{Laid, Processor, ReadOther, Site, read_processors};
pub use stencil::{Stencil, StencilBlock};
