//! Applying packs to the parts of a world, section by section.

use super::ledger::PackNote;
use super::loader::Loader;
use super::value::{Result, Value};
use super::{Pack, PackError, biomes, blocks, decoration, loot, ores, plants, spikes, structures, trees};
use crate::Parts;

const MOST_PACKS: usize = 64;

type Section = for<'a> fn(&mut Loader<'a, '_>, Value<'a>) -> Result<()>;

/// The sections of a pack in the order in which they are applied, so that each can name what those before it define.
/// Biomes are read twice, since one may have another as its hills.
const SECTIONS: [(&str, Section); 10] = [
    ("block", blocks::define),
    ("biome", biomes::define),
    ("biome", biomes::place),
    ("decoration", decoration::apply),
    ("ore", ores::apply),
    ("tree", trees::apply),
    ("plant", plants::apply),
    ("loot", loot::apply),
    ("spike", spikes::apply),
    ("structure", structures::apply),
];

pub(super) fn top_keys() -> Vec<&'static str> {
    let mut keys = vec!["format", "description"];
    keys.extend(SECTIONS.map(|(key, _)| key));
    keys.dedup();
    keys
}

/// Applies `packs` in order, and returns warnings for their user.
pub(crate) fn apply(packs: &[Pack], parts: &mut Parts) -> Result<Vec<PackNote>> {
    if packs.is_empty() {
        return Ok(Vec::new());
    }
    if let Some(extra) = packs.get(MOST_PACKS) {
        return Err(PackError::about(
            extra.name(),
            format!("a world takes at most {MOST_PACKS} packs\nhint: join some"),
        ));
    }
    let documents = packs.iter().map(Pack::document).collect::<Result<Vec<_>>>()?;
    let mut loader = Loader::new(parts);
    for root in packs.iter().zip(&documents).map(|(pack, document)| Value::root(pack, document)) {
        root.peek("description").map(Value::text).transpose()?;
        for (key, section) in SECTIONS {
            root.peek(key).map(|rows| rows.list(|row| section(&mut loader, row))).transpose()?;
        }
    }
    Ok(loader.finish())
}
