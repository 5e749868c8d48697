//! One layer in its place in a stack.

use std::any::Any;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::Layer;
use crate::random::Salt;

#[derive(Clone)]
pub(crate) struct LayerNode {
    pub(crate) name: String,
    pub(crate) layer: Arc<dyn Layer>,
    pub(crate) salt: Salt,
    /// The indices of the earlier nodes that this one reads.
    pub(crate) parents: SmallVec<[usize; 2]>,
    /// Whether the layer is left out of the coarse biome map at its own scale.
    pub(crate) hidden: bool,
    /// Whether the layer stands in for its first parent as a coarse biome map, though no finer layer reads it.
    pub(crate) view: bool,
}

impl LayerNode {
    /// The node's layer, if it is an `L`.
    pub(crate) fn get<L: Layer>(&self) -> Option<&L> {
        (&*self.layer as &dyn Any).downcast_ref()
    }
}
