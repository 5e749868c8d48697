//! The `rule` processor, which replaces a block by what it is, what it covers and where it lies.

use std::sync::Arc;

use worldloom_model::{Compound, Tag};
use worldloom_noise::JavaRandom;

use super::processors::{Laid, Processor, Site};
use crate::prelude::*;
use crate::values::RuleTest;

/// Replaces a block by the first rule that it passes.
pub struct Rules(pub Vec<Rule>);

/// One rule of [`Rules`].
pub struct Rule {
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
    Loot(String),
    Replace(Arc<Compound>),
    Merge(Compound),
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
    /// Puts `output` in place of a template's block that passes `input`, where the world's passes `location`.
    pub fn new(input: RuleTest, location: RuleTest, output: State) -> Self {
        Self { input, location, ramp: None, output, tags: TagChange::Keep }
    }

    /// This rule, giving its block a loot table.
    #[must_use]
    pub fn with_loot(self, table: &str) -> Self {
        Self { tags: TagChange::Loot(table.to_owned()), ..self }
    }

    pub(super) fn read(json: &Json, reader: &Reader) -> Result<Self> {
        let tags = match json.optional("block_entity_modifier") {
            None => match json.optional("output_nbt") {
                Some(tags) => TagChange::Replace(tags.compound()?.into()),
                None => TagChange::Keep,
            },
            Some(modifier) => match modifier.kind()? {
                "passthrough" => TagChange::Keep,
                "clear" => TagChange::Replace(Arc::default()),
                "append_static" => TagChange::Merge(modifier.get("data")?.compound()?),
                "append_loot" => TagChange::Loot(modifier.get("loot_table")?.id()?.to_string()),
                _ => return Err(modifier.unknown("block entity modifier")),
            },
        };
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
            TagChange::Replace(tags) => block.tags = Some(tags.clone()),
            TagChange::Merge(tags) => merge(Arc::make_mut(block.tags.get_or_insert_default()), tags),
            TagChange::Loot(table) => {
                let tags = Arc::make_mut(block.tags.get_or_insert_default());
                tags.insert("LootTable".to_owned(), table.as_str().into());
                tags.insert("LootTableSeed".to_owned(), random.next_long().into());
            }
        }
        true
    }
}

/// Lays `added` over `tags`. Compounds that both have are merged in turn.
fn merge(tags: &mut Compound, added: &Compound) {
    for (name, tag) in added {
        match (tags.get_mut(name), tag) {
            (Some(Tag::Compound(inner)), Tag::Compound(added)) => merge(inner, added),
            _ => _ = tags.insert(name.clone(), tag.clone()),
        }
    }
}
