//! A stack of named layers, and the ways to change it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;
use worldloom_model::{UnknownName, same_name};

use crate::node::LayerNode;
use crate::plan::LayerPlans;
use crate::random::Salt;
use crate::{Biome, BiomeSet, Layer};

/// A change to a stack that cannot be made. The stack is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StackError {
    /// No layer has the name.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// A layer has the name already.
    #[error("the stack already has a layer called `{0}`\nhint: give the new layer another name")]
    Taken(String),
    /// A layer was given too many parents or too few.
    #[error("the layer `{name}` reads {reads} other layers, but this place offers {offered}")]
    Parents {
        /// The layer's name.
        name: String,
        /// The number of parents that the layer reads.
        reads: usize,
        /// The number of parents that the layer would get.
        offered: usize,
    },
    /// The layer to be removed starts a map.
    #[error("the layer `{0}` has no parent to take its place\nhint: replace it instead")]
    Source(String),
    /// The layer is not of the stock type that the change needs.
    #[error("the layer `{0}` is not the game's own, so a new biome cannot be entered in it")]
    NotStock(String),
}

#[derive(Clone, Default)]
struct Shared {
    nodes: Vec<LayerNode>,
    plans: OnceLock<LayerPlans>,
    /// The bits of a seed that no layer gets to see.
    cleared_bits: i64,
}

/// Named layers, each of which reads earlier ones. It holds no seed, and a clone is cheap.
///
/// The last layer gives the biome of each block. A coarser [`Scale`](crate::Scale) is answered by the last layer of that
/// scale on the way there.
#[derive(Clone, Default)]
pub struct LayerStack(Arc<Shared>);

impl LayerStack {
    /// A stack without layers, whose worlds are all ocean.
    pub fn new() -> Self {
        Self::default()
    }

    /// The names of the stack's layers, parents first.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.nodes().iter().map(|node| node.name.as_str())
    }

    /// The width in blocks of a layer's cells.
    pub fn scale_of(&self, name: &str) -> Result<u32, StackError> {
        Ok(self.plans().scales[self.place(name)?])
    }

    /// The layer of this name, if it is an `L`.
    pub fn get<L: Layer>(&self, name: &str) -> Option<&L> {
        self.nodes()[self.place(name).ok()?].get()
    }

    /// The biomes that the stack's worlds can have. All ids, if a layer does not declare its
    /// [`offspring`](Layer::offspring).
    pub fn biomes(&self) -> BiomeSet {
        self.main_line().iter().rev().fold(BiomeSet::of(&[Biome::OCEAN]), |from, &place| {
            from.iter().fold(BiomeSet::EMPTY, |all, biome| all | self.nodes()[place].layer.offspring(biome))
        })
    }

    /// Adds a layer that reads the last one, or none if it starts a map.
    pub fn push(&mut self, name: &str, layer: impl Layer, salt: i64) -> Result<&mut Self, StackError> {
        let last = self.nodes().len().checked_sub(1).filter(|_| layer.parents() > 0);
        self.add(self.nodes().len(), name, Arc::new(layer), Salt::new(salt), last.into_iter().collect())
    }

    /// Adds a layer that reads the named ones: the start of a branch, or a mixer.
    pub fn push_onto(
        &mut self,
        parents: &[&str],
        name: &str,
        layer: impl Layer,
        salt: i64,
    ) -> Result<&mut Self, StackError> {
        let parents = parents.iter().map(|parent| self.place(parent)).collect::<Result<_, _>>()?;
        self.add(self.nodes().len(), name, Arc::new(layer), Salt::new(salt), parents)
    }

    /// Puts a layer between the one called `place` and all that read it.
    pub fn insert_after(
        &mut self,
        place: &str,
        name: &str,
        layer: impl Layer,
        salt: i64,
    ) -> Result<&mut Self, StackError> {
        let before = self.place(place)?;
        self.add(before + 1, name, Arc::new(layer), Salt::new(salt), [before].into_iter().collect())?;
        self.renumber(before + 2, |parent| parent + usize::from(parent >= before));
        Ok(self)
    }

    /// Puts a layer between the one called `place` and its first parent. Other branches do not see it.
    pub fn insert_before(
        &mut self,
        place: &str,
        name: &str,
        layer: impl Layer,
        salt: i64,
    ) -> Result<&mut Self, StackError> {
        let after = self.place(place)?;
        let parent = self.first_parent(after)?;
        self.add(after, name, Arc::new(layer), Salt::new(salt), [parent].into_iter().collect())?;
        self.renumber(after + 1, |parent| parent + usize::from(parent >= after));
        self.nodes_mut()[after + 1].parents[0] = after;
        Ok(self)
    }

    /// Swaps a layer for another, which takes over its name, its salt and as many of its parents as it reads.
    pub fn replace(&mut self, name: &str, layer: impl Layer) -> Result<&mut Self, StackError> {
        let place = self.place(name)?;
        let (reads, offered) = (layer.parents(), self.nodes()[place].parents.len());
        if reads > offered {
            return Err(StackError::Parents { name: name.to_owned(), reads, offered });
        }
        let node = &mut self.nodes_mut()[place];
        node.parents.truncate(reads);
        node.layer = Arc::new(layer);
        Ok(self)
    }

    /// Removes a layer. The layers that read it now read its first parent.
    pub fn remove(&mut self, name: &str) -> Result<&mut Self, StackError> {
        let place = self.place(name)?;
        let heir = self.first_parent(place)?;
        let nodes = self.nodes_mut();
        nodes.remove(place);
        if place == nodes.len() {
            nodes.truncate(heir + 1);
        }
        self.renumber(place, |parent| if parent == place { heir } else { parent - usize::from(parent > place) });
        Ok(self)
    }

    /// An empty stack whose layers see only the bits of a seed that `mask` has.
    pub(crate) fn with_seed_mask(mask: i64) -> Self {
        Self(Arc::new(Shared { cleared_bits: !mask, ..Shared::default() }))
    }

    #[inline]
    pub(crate) fn seed_mask(&self) -> i64 {
        !self.0.cleared_bits
    }

    /// Whether one stack is an unchanged clone of the other.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn nodes(&self) -> &[LayerNode] {
        &self.0.nodes
    }

    pub(crate) fn nodes_mut(&mut self) -> &mut Vec<LayerNode> {
        let shared = Arc::make_mut(&mut self.0);
        shared.plans.take();
        &mut shared.nodes
    }

    pub(crate) fn plans(&self) -> &LayerPlans {
        self.0.plans.get_or_init(|| LayerPlans::new(self.nodes(), &self.main_line()))
    }

    pub(crate) fn place(&self, name: &str) -> Result<usize, StackError> {
        let exact = self.names().position(|own| own == name);
        let found = exact.or_else(|| self.names().position(|own| same_name(own, name)));
        found.ok_or_else(|| UnknownName::new("layer", name, self.names()).into())
    }

    /// The indices of the last layer, its first parent, and so on to the source.
    pub(crate) fn main_line(&self) -> Vec<usize> {
        let nodes = self.nodes();
        std::iter::successors(nodes.len().checked_sub(1), |&place| nodes[place].parents.first().copied()).collect()
    }

    fn first_parent(&self, place: usize) -> Result<usize, StackError> {
        let node = &self.nodes()[place];
        node.parents.first().copied().ok_or_else(|| StackError::Source(node.name.clone()))
    }

    fn add(
        &mut self,
        place: usize,
        name: &str,
        layer: Arc<dyn Layer>,
        salt: Salt,
        parents: SmallVec<[usize; 2]>,
    ) -> Result<&mut Self, StackError> {
        let name = name.to_owned();
        if self.names().any(|own| same_name(own, &name)) {
            return Err(StackError::Taken(name));
        }
        if layer.parents() != parents.len() {
            return Err(StackError::Parents { name, reads: layer.parents(), offered: parents.len() });
        }
        self.nodes_mut().insert(place, LayerNode { name, layer, salt, parents, hidden: false, view: false });
        Ok(self)
    }

    /// Changes the parents of the nodes from place `first` on.
    pub(crate) fn renumber(&mut self, first: usize, new: impl Fn(usize) -> usize) {
        for parent in self.nodes_mut().iter_mut().skip(first).flat_map(|node| &mut node.parents) {
            *parent = new(*parent);
        }
    }
}

impl fmt::Debug for LayerStack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}
