//! Templates with named states, and their placing through processors. Fossils and structures share it.

mod entities;
mod placing;
mod processors;
mod rules;
mod stencil;
mod weathering;

pub use placing::Placing;
pub use processors::{
    Capped, Gravity, Ignore, JigsawReplacement, Laid, Processor, Protect, Rot, Site, read_processors,
};
pub use rules::{Rule, Rules};
pub use stencil::{Stencil, StencilBlock};
pub use weathering::{Age, Blackstone, LavaSubmerged};
