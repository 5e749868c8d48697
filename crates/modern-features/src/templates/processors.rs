//! Processors, which change or drop a template's blocks on their way into the world.

use std::sync::Arc;

use worldloom_model::Compound;
use worldloom_noise::{JavaRandom, mth};

use crate::prelude::*;
use crate::values::RuleTest;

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

/// Reads a processor of a type that is not known here. `None` if it is not known there either.
pub type ReadOther<'a> = &'a dyn Fn(&str, &Json) -> Result<Option<Arc<dyn Processor>>>;

/// Reads a list of processors, by its name or written in place.
///
/// # Errors
/// If the list is missing, or `other` fails.
pub fn read_processors(json: &Json, reader: &Reader, other: ReadOther) -> Result<Vec<Arc<dyn Processor>>> {
    let list =
        |json: &Json| json.optional("processors").as_ref().unwrap_or(json).list(|it| read_processor(it, reader, other));
    if json.value.is_string() { reader.file("worldgen/processor_list", &json.id()?, json, list) } else { list(json) }
}

fn read_processor(json: &Json, reader: &Reader, other: ReadOther) -> Result<Arc<dyn Processor>> {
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
            delegate: read_processor(&json.get("delegate")?, reader, other)?,
            limit: Ints::field(json, "limit", 1..=FAR)?,
        }),
        path => other(path, json)?
            .ok_or_else(|| kind.error(format!("{name} is not a processor that Worldloom can run here")))?,
    })
}

/// Drops the template's blocks of some kinds.
struct Ignore(StateSet);

impl Processor for Ignore {
    fn process(&self, _: &mut Site, block: &mut Laid) -> bool {
        !self.0.contains(block.state)
    }
}

/// Leaves the world's blocks of some kinds alone.
struct Protect(StateSet);

impl Processor for Protect {
    fn process(&self, site: &mut Site, block: &mut Laid) -> bool {
        !self.0.contains(site.region.get(block.pos))
    }
}

/// Drops blocks at random.
struct Rot {
    rottable: Option<StateSet>,
    integrity: f32,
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
struct Gravity {
    heightmap: HeightmapKind,
    offset: i32,
}

impl Processor for Gravity {
    fn process(&self, site: &mut Site, block: &mut Laid) -> bool {
        block.pos.y = site.region.height(self.heightmap, block.pos.x, block.pos.z) + self.offset + block.at[1];
        true
    }
}

/// Replaces a block by the first rule that it passes.
struct Rules(Vec<Rule>);

struct Rule {
    input: RuleTest,
    location: RuleTest,
    ramp: Option<Ramp>,
    output: State,
    tags: TagChange,
}

/// A chance that changes with the distance from the structure's reference point.
struct Ramp {
    /// 1 for each axis along which the distance is measured.
    axes: [i32; 3],
    distances: [i32; 2],
    chances: [f32; 2],
}

enum TagChange {
    Keep,
    Clear,
    Loot(String),
}

impl Ramp {
    fn read(json: &Json) -> Result<Option<Self>> {
        let kind = json.get("predicate_type")?;
        let named = [("x", [1, 0, 0]), ("y", [0, 1, 0]), ("z", [0, 0, 1])];
        let axes = match kind.id()?.stock_path() {
            Some("always_true") => return Ok(None),
            Some("linear_pos") => [1; 3],
            Some("axis_aligned_linear_pos") => json.optional("axis").map_or(Ok([0, 1, 0]), |it| it.choice(&named))?,
            _ => return Err(kind.error("is not a test of position that Worldloom can run")),
        };
        let near = json.whole_or("min_dist", 0, -FAR..=FAR)?;
        let distances = [near, json.whole("max_dist", near + 1..=FAR * 16)?];
        Ok(Some(Self {
            axes,
            distances,
            chances: [json.float_or("min_chance", 0.0)?, json.float_or("max_chance", 0.0)?],
        }))
    }

    fn test(&self, pos: BlockPos, reference: BlockPos, random: &mut JavaRandom) -> bool {
        let gaps = [pos.x - reference.x, pos.y - reference.y, pos.z - reference.z];
        let distance: i32 = gaps.iter().zip(self.axes).map(|(gap, counts)| gap.abs() * counts).sum();
        let [near, far] = self.distances;
        let [first, last] = self.chances;
        let chance = match (distance - near) as f32 / (far - near) as f32 {
            ..0.0 => first,
            share if share > 1.0 => last,
            share => first + share * (last - first),
        };
        random.next_float() <= chance
    }
}

impl Rule {
    fn read(json: &Json, reader: &Reader) -> Result<Self> {
        let tags = match json.optional("block_entity_modifier") {
            None => TagChange::Keep,
            Some(modifier) => match modifier.kind()? {
                "passthrough" => TagChange::Keep,
                "clear" => TagChange::Clear,
                "append_loot" => TagChange::Loot(modifier.get("loot_table")?.id()?.to_string()),
                _ => return Err(modifier.unknown("block entity modifier")),
            },
        };
        if let Some(tags) = json.optional("output_nbt") {
            return Err(tags.error("Worldloom cannot give a block these tags"));
        }
        Ok(Self {
            input: RuleTest::read(&json.get("input_predicate")?, reader)?,
            location: RuleTest::read(&json.get("location_predicate")?, reader)?,
            ramp: json.optional("position_predicate").map_or(Ok(None), |it| Ramp::read(&it))?,
            output: reader.state(&json.get("output_state")?)?,
            tags,
        })
    }
}

impl Processor for Rules {
    fn process(&self, site: &mut Site, block: &mut Laid) -> bool {
        let mut random = Site::random_at(block.pos);
        let passes = |rule: &&Rule| {
            rule.input.test(block.state, &mut random)
                && rule.location.test(site.region.get(block.pos), &mut random)
                && rule.ramp.as_ref().is_none_or(|ramp| ramp.test(block.pos, site.reference, &mut random))
        };
        let Some(rule) = self.0.iter().find(passes) else { return true };
        block.state = rule.output;
        match &rule.tags {
            TagChange::Keep => {}
            TagChange::Clear => block.tags = Some(Arc::default()),
            TagChange::Loot(table) => {
                let tags = Arc::make_mut(block.tags.get_or_insert_default());
                tags.insert("LootTable".to_owned(), table.as_str().into());
                tags.insert("LootTableSeed".to_owned(), random.next_long().into());
            }
        }
        true
    }
}

/// Lets another processor change a limited number of blocks, picked at random.
struct Capped {
    delegate: Arc<dyn Processor>,
    limit: Ints,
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
