//! Processors, which change or drop a template's blocks on their way into the world.

use std::sync::Arc;

use worldloom_model::{Compound, Tag};
use worldloom_noise::{JavaRandom, mth};

use super::rules::{Rule, Rules};
use super::weathering::{Age, Blackstone, LavaSubmerged};
use crate::prelude::*;

/// One block on its way into the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Laid {
    /// The block's position within the template.
    pub at: [i32; 3],
    /// The block's position in the world.
    pub pos: BlockPos,
    /// The block's state, before it is turned.
    pub state: State,
    /// The tags of the block's block entity.
    pub tags: Option<Arc<Compound>>,
}

/// The circumstances in which a template is placed.
pub struct Site<'a, 'b> {
    /// The world as it was before the template.
    pub region: &'a Region<'b>,
    /// The origin of the template's pose.
    pub origin: BlockPos,
    /// The point from which rules measure distances: the bottom middle of a structure's first piece.
    pub reference: BlockPos,
    /// The RNG from which all blocks draw in turn, where each has none of its own.
    pub shared_random: Option<&'a mut FeatureRandom>,
}

impl Site<'_, '_> {
    /// The RNG of a block, which is seeded by its position alone.
    pub fn random_at(pos: BlockPos) -> JavaRandom {
        JavaRandom::new(mth::position_seed(pos.x, pos.y, pos.z))
    }
}

/// A step through which each block of a template goes.
pub trait Processor: Send + Sync {
    /// Changes a block, and tells whether it is kept.
    fn process(&self, site: &mut Site, block: &mut Laid) -> bool;

    /// Whether [`finish`](Self::finish) does anything. It then sees the blocks outside the clip too.
    fn needs_all_blocks(&self) -> bool {
        false
    }

    /// Changes the kept blocks, once all have been through all processors.
    fn finish(&self, _site: &mut Site, _blocks: &mut [Laid]) {}
}

/// Reads a list of processors, by its name or written in place.
///
/// # Errors
/// If the list is missing, or has a processor that Worldloom cannot run.
pub fn read_processors(json: &Json, reader: &Reader) -> Result<Vec<Arc<dyn Processor>>> {
    let list = |json: &Json| json.optional("processors").as_ref().unwrap_or(json).list(|it| read_processor(it, reader));
    if json.value.is_string() { reader.file("worldgen/processor_list", &json.id()?, json, list) } else { list(json) }
}

fn read_processor(json: &Json, reader: &Reader) -> Result<Arc<dyn Processor>> {
    let kind = json.get("processor_type")?;
    let name = kind.id()?;
    Ok(match name.stock_path().unwrap_or(name.as_str()) {
        "nop" => Arc::new(Ignore(StateSet::of_blocks([]))),
        "block_ignore" => {
            Arc::new(Ignore(StateSet::of_blocks(json.get("blocks")?.list(|it| Ok(reader.state(it)?.block()))?)))
        }
        "protected_blocks" => Arc::new(Protect(reader.blocks(&json.get("value")?)?)),
        "block_rot" => Arc::new(Rot {
            rottable: json.optional("rottable_blocks").map(|it| reader.blocks(&it)).transpose()?,
            integrity: json.float("integrity")?,
        }),
        "gravity" => Arc::new(Gravity {
            heightmap: json
                .optional("heightmap")
                .map_or(Ok(HeightmapKind::WorldSurfaceWg), |it| it.choice(&HeightmapKind::NAMED))?,
            offset: json.whole_or("offset", 0, -FAR..=FAR)?,
        }),
        "rule" => Arc::new(Rules(json.get("rules")?.list(|it| Rule::read(it, reader))?)),
        "capped" => Arc::new(Capped {
            delegate: read_processor(&json.get("delegate")?, reader)?,
            limit: Ints::field(json, "limit", 1..=FAR)?,
        }),
        "block_age" => Arc::new(Age::new(json.float("mossiness")?, reader)?),
        "lava_submerged_block" => Arc::new(LavaSubmerged),
        "blackstone_replace" => Arc::new(Blackstone),
        "jigsaw_replacement" => Arc::new(JigsawReplacement),
        _ => {
            let problem = format!("{name} is not a processor that Worldloom can run\nhint: the pack may need a mod");
            return Err(kind.error(problem));
        }
    })
}

/// Drops the template's blocks of some kinds.
pub struct Ignore(pub StateSet);

impl Processor for Ignore {
    fn process(&self, _: &mut Site, block: &mut Laid) -> bool {
        !self.0.contains(block.state)
    }
}

/// Leaves the world's blocks of some kinds alone.
pub struct Protect(pub StateSet);

impl Processor for Protect {
    fn process(&self, site: &mut Site, block: &mut Laid) -> bool {
        !self.0.contains(site.region.get(block.pos))
    }
}

/// Drops blocks at random.
pub struct Rot {
    rottable: Option<StateSet>,
    integrity: f32,
}

impl Rot {
    /// Keeps this share of all blocks.
    pub fn new(integrity: f32) -> Self {
        Self { rottable: None, integrity }
    }
}

impl Processor for Rot {
    fn process(&self, site: &mut Site, block: &mut Laid) -> bool {
        if self.rottable.as_ref().is_some_and(|rottable| !rottable.contains(block.state)) {
            return true;
        }
        let draw =
            site.shared_random.as_mut().map_or_else(|| Site::random_at(block.pos).next_float(), |it| it.next_float());
        draw <= self.integrity
    }
}

/// Drapes the template over the ground.
pub struct Gravity {
    /// The ground.
    pub heightmap: HeightmapKind,
    /// The height of the template's lowest layer above the first free block.
    pub offset: i32,
}

impl Processor for Gravity {
    fn process(&self, site: &mut Site, block: &mut Laid) -> bool {
        block.pos.y = site.region.height(self.heightmap, block.pos.x, block.pos.z) + self.offset + block.at[1];
        true
    }
}

/// Turns each jigsaw block into its `final_state`.
pub struct JigsawReplacement;

impl Processor for JigsawReplacement {
    fn process(&self, _: &mut Site, block: &mut Laid) -> bool {
        let Some(tags) = block.tags.take_if(|_| block.state.is(JIGSAW)) else { return true };
        let state = match tags.get("final_state") {
            Some(Tag::String(name)) => State::parse(name).unwrap_or(STRUCTURE_VOID.state()),
            _ => State::AIR,
        };
        block.state = state;
        !state.is(STRUCTURE_VOID)
    }
}

/// Lets another processor change a limited number of blocks, picked at random.
pub struct Capped {
    delegate: Arc<dyn Processor>,
    limit: Ints,
}

impl Capped {
    /// Lets `delegate` change at most `limit` blocks.
    pub fn new(delegate: Arc<dyn Processor>, limit: i32) -> Self {
        Self { delegate, limit: Ints::constant(limit) }
    }
}

impl Processor for Capped {
    fn process(&self, _: &mut Site, _: &mut Laid) -> bool {
        true
    }

    fn needs_all_blocks(&self) -> bool {
        true
    }

    fn finish(&self, site: &mut Site, blocks: &mut [Laid]) {
        let BlockPos { x, y, z } = site.origin;
        let mut random = JavaRandom::new(JavaRandom::new(site.region.seed()).next_long() ^ mth::position_seed(x, y, z));
        let mut left = self.limit.draw(&mut random);
        let mut order: Vec<_> = (0..blocks.len()).collect();
        random.shuffle(&mut order);
        for place in order {
            if left == 0 {
                return;
            }
            let mut changed = blocks[place].clone();
            if self.delegate.process(site, &mut changed) && changed != blocks[place] {
                blocks[place] = changed;
                left -= 1;
            }
        }
    }
}
