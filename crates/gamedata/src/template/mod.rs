//! Structure templates: the `.nbt` files in which the game keeps its buildings.

mod numeric;
mod pose;
mod read;
mod turning;

use worldloom_model::{Block, BlockPos, Compound};

pub(crate) use self::numeric::numeric_block;
pub use self::pose::{Mirror, Pose, Rotation};

/// The blocks and entities of one template. `S` is the type of a block state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Template<S> {
    /// The template's extent along x, y and z.
    pub size: [i32; 3],
    /// The states that the blocks name. There is at least one palette; shipwrecks have several to choose from.
    pub palettes: Vec<Vec<S>>,
    /// The blocks, in the order of the file.
    pub blocks: Vec<TemplateBlock>,
    /// The entities.
    pub entities: Vec<TemplateEntity>,
}

/// One block of a [`Template`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TemplateBlock {
    /// The block's position, which lies within the template's size.
    pub at: [i32; 3],
    /// The block's place in each palette.
    pub state: usize,
    /// The tags of the block's block entity.
    pub tags: Option<Box<Compound>>,
}

/// One entity of a [`Template`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TemplateEntity {
    /// The position of the entity's feet.
    pub at: [f64; 3],
    /// The block that the entity belongs to.
    pub block: [i32; 3],
    /// The entity's tags, with its `id`.
    pub tags: Compound,
}

impl<S> Template<S> {
    /// The template with its states in another form.
    ///
    /// # Errors
    /// The first error of `convert`.
    pub fn try_map<T, E>(self, mut convert: impl FnMut(&S) -> Result<T, E>) -> Result<Template<T>, E> {
        let palettes = self.palettes.iter().map(|palette| palette.iter().map(&mut convert).collect());
        let palettes = palettes.collect::<Result<_, _>>()?;
        Ok(Template { size: self.size, palettes, blocks: self.blocks, entities: self.entities })
    }
}

impl Template<Block> {
    /// Each block's position, state and block entity in the world, in the order in which the game places them.
    pub fn placed(&self, pose: Pose) -> impl Iterator<Item = (BlockPos, Block, Option<&Compound>)> {
        let palette: Vec<Block> = self.palettes[0].iter().map(|block| pose.turn(*block)).collect();
        self.blocks.iter().map(move |block| (pose.pos(block.at), palette[block.state], block.tags.as_deref()))
    }
}
