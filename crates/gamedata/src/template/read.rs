//! From a template's file to its blocks and entities.

use std::io::Read;

use flate2::read::GzDecoder;
use worldloom_model::nbt::{self, Endian};
use worldloom_model::{Compound, Tag};

use super::{Template, TemplateBlock, TemplateEntity};
use crate::{DataError, limits};

/// A key that is missing or holds the wrong thing, with what it must hold.
type Fault = (&'static str, &'static str);

impl Template<String> {
    /// Reads a gzipped template. States are written as in `minecraft:oak_log[axis=y]`. Errors call the template `file`.
    ///
    /// # Errors
    /// If the bytes are no template, or are past the [`limits`].
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, DataError> {
        let damaged = |problem: String| DataError::new(file, "", problem);
        let mut unpacked = Vec::new();
        let read = GzDecoder::new(bytes).take(limits::FILE_BYTES + 1).read_to_end(&mut unpacked);
        if read.map_err(|error| damaged(format!("cannot be unpacked: {error}")))? as u64 > limits::FILE_BYTES {
            return Err(damaged(format!("is larger than {} MiB once unpacked", limits::FILE_BYTES >> 20)));
        }
        let root = nbt::read(&unpacked, Endian::Big).map_err(|error| damaged(error.to_string()))?;
        template(&root).map_err(|(key, wanted)| DataError::new(file, key, format!("must be {wanted}")))
    }
}

fn template(root: &Compound) -> Result<Template<String>, Fault> {
    let is_side = |side: &i32| (0..=limits::TEMPLATE_SIDE).contains(side);
    let size = whole_triple(root, "size").filter(|size| size.iter().all(is_side));
    let size = size.ok_or(("size", "three numbers from 0 to 512"))?;
    let blocks = list(root, "blocks").iter().map(|tag| block(tag, size));
    let mut blocks: Vec<_> = blocks.collect::<Option<_>>().ok_or(("blocks", "states at places within the size"))?;

    let palettes = match (root.get("palette"), list(root, "palettes")) {
        (Some(only), _) => palette(only).map(|only| vec![only]),
        (None, []) => Some(vec![numbered_palette(&mut blocks)]),
        (None, several) => several.iter().map(palette).collect(),
    };
    let covers = |palette: &Vec<String>| blocks.iter().all(|block| block.state < palette.len());
    let palettes = palettes.filter(|palettes| palettes.iter().all(covers));
    let palettes = palettes.ok_or(("palette", "a list of every state that the blocks name"))?;

    let entities = list(root, "entities").iter().map(entity).collect::<Option<_>>();
    Ok(Template { size, palettes, blocks, entities: entities.ok_or(("entities", "entities with positions"))? })
}

fn list<'a>(tags: &'a Compound, name: &str) -> &'a [Tag] {
    match tags.get(name) {
        Some(Tag::List(items)) => items,
        _ => &[],
    }
}

fn compound(tag: &Tag) -> Option<&Compound> {
    match tag {
        Tag::Compound(tags) => Some(tags),
        _ => None,
    }
}

fn whole_triple(tags: &Compound, name: &str) -> Option<[i32; 3]> {
    match *list(tags, name) {
        [Tag::Int(x), Tag::Int(y), Tag::Int(z)] => Some([x, y, z]),
        _ => None,
    }
}

fn block(tag: &Tag, size: [i32; 3]) -> Option<TemplateBlock> {
    let tags = compound(tag)?;
    let at = whole_triple(tags, "pos").filter(|at| (0..3).all(|axis| (0..size[axis]).contains(&at[axis])))?;
    let state = tags.get("state")?.as_integer()?.try_into().ok()?;
    Some(TemplateBlock { at, state, tags: tags.get("nbt").and_then(compound).cloned().map(Box::new) })
}

fn palette(tag: &Tag) -> Option<Vec<String>> {
    let Tag::List(states) = tag else { return None };
    states.iter().map(state).collect()
}

fn state(tag: &Tag) -> Option<String> {
    let tags = compound(tag)?;
    let Tag::String(name) = tags.get("Name")? else { return None };
    let pair = |(key, value): (&String, &Tag)| match value {
        Tag::String(value) => Some(format!("{key}={value}")),
        _ => None,
    };
    let properties = tags.get("Properties").and_then(compound).into_iter().flatten();
    let pairs: Vec<String> = properties.map(pair).collect::<Option<_>>()?;
    Some(if pairs.is_empty() { name.clone() } else { format!("{name}[{}]", pairs.join(",")) })
}

/// Gives a palette to a template of Java 1.9, whose blocks hold their states as numbers.
fn numbered_palette(blocks: &mut [TemplateBlock]) -> Vec<String> {
    let mut numbers: Vec<usize> = blocks.iter().map(|block| block.state).collect();
    numbers.sort_unstable();
    numbers.dedup();
    for block in blocks {
        block.state = numbers.partition_point(|number| *number < block.state);
    }
    numbers.iter().map(usize::to_string).collect()
}

fn entity(tag: &Tag) -> Option<TemplateEntity> {
    let tags = compound(tag)?;
    let [Tag::Double(x), Tag::Double(y), Tag::Double(z)] = *list(tags, "pos") else { return None };
    let block = whole_triple(tags, "blockPos")?;
    let is_near = |at: f64| at.abs() <= f64::from(2 * limits::TEMPLATE_SIDE);
    let own = tags.get("nbt").and_then(compound)?;
    let lies_near = [x, y, z].into_iter().chain(block.map(f64::from)).all(is_near);
    lies_near.then(|| TemplateEntity { at: [x, y, z], block, tags: own.clone() })
}
