//! A template that is ready to be placed.

use std::sync::{Arc, LazyLock};

use worldloom_gamedata::{DataError, Id, Template, TemplateEntity};
use worldloom_model::Compound;

use crate::blocks::State;
use crate::lexicon::{Lexicon, Result};

/// One block of a [`Stencil`].
#[derive(Clone, Debug)]
pub struct StencilBlock {
    /// The block's position within the template.
    pub at: [i32; 3],
    /// The block's state, before it is turned.
    pub state: State,
    /// The tags of the block's block entity.
    pub tags: Option<Arc<Compound>>,
}

/// A template whose blocks have their states, and are in the order in which the game places them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stencil {
    /// The template's extent along x, y and z.
    pub size: [i32; 3],
    /// The blocks as each palette has them. There is at least one.
    pub variants: Vec<Vec<StencilBlock>>,
    /// The entities.
    pub entities: Vec<TemplateEntity>,
}

impl Stencil {
    /// The template of this name, or `None` if no pack has it.
    ///
    /// # Errors
    /// If the file is damaged, or names a block that the game lacks.
    pub fn read(lexicon: &Lexicon, id: &Id) -> Result<Option<Self>> {
        lexicon.data.files().template(id).map(|(file, bytes)| Self::from_bytes(file, bytes)).transpose()
    }

    /// A template with no size and no blocks, which the game takes for one that is missing.
    pub fn empty() -> &'static Self {
        static EMPTY: LazyLock<Stencil> =
            LazyLock::new(|| Stencil { size: [0; 3], variants: vec![Vec::new()], entities: Vec::new() });
        &EMPTY
    }

    /// The template in the gzipped `bytes` of a file.
    ///
    /// # Errors
    /// If the file is damaged, or names a block that the game lacks.
    pub fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self> {
        let unknown = |name: &String| DataError::new(file, "palette", format!("{name} is not a block of the game"));
        let template = Template::read(file, bytes)?.try_map(|name| State::parse(name).ok_or_else(|| unknown(name)))?;
        let variant = |palette: &Vec<State>| {
            let blocks = template.blocks.iter().map(|block| StencilBlock {
                at: block.at,
                state: palette[block.state],
                tags: block.tags.clone().map(Arc::from),
            });
            let mut blocks: Vec<_> = blocks.collect();
            blocks.sort_by_cached_key(|block| (rank(block), block.at[1], block.at[0], block.at[2]));
            blocks
        };
        let variants = template.palettes.iter().map(variant).collect();
        Ok(Self { size: template.size, variants, entities: template.entities })
    }
}

/// Whole cubes come first, so that the rest have something to stand on, and block entities last.
fn rank(block: &StencilBlock) -> u8 {
    match block.tags {
        Some(_) => 2,
        None if block.state.is_whole() => 0,
        None => 1,
    }
}
