//! A pack's `[[block]]` section.

use worldloom_model::{Block, BlockDef, Material};

use super::loader::Loader;
use super::value::{Result, Value};

const MATERIALS: [(&str, Material); 6] = [
    ("rock", Material::Rock),
    ("ground", Material::Ground),
    ("wood", Material::Wood),
    ("leaves", Material::Leaves),
    ("glass", Material::Glass),
    ("plant", Material::Plant),
];

const GREY: [u8; 3] = [128; 3];

pub(super) fn define<'a>(loader: &mut Loader<'a, '_>, row: Value<'a>) -> Result<()> {
    let row = row.table(&["name", "id", "data", "colour", "material", "opacity", "light"])?;
    let nibble = |value: Value| value.whole(0..=15);
    let block = Block::new(row.need("id")?.whole(0..=Block::MAX_ID)?, row.read("data", nibble)?.unwrap_or(0));
    let material = row.read("material", |material| material.choice("material", &MATERIALS))?;
    let mut def = BlockDef::new(row.need("name")?.new_name()?, GREY).made_of(material.unwrap_or(Material::Rock));
    row.update("colour", &mut def.colour, Value::colour)?;
    row.update("opacity", &mut def.opacity, nibble)?;
    row.update("light", &mut def.light, nibble)?;

    // Two packs may define the same block, if they define it alike.
    let blocks = &loader.parts.blocks;
    let looks = |def: &BlockDef| (def.material, def.colour, def.opacity, def.light);
    if blocks.find(&def.name) == Ok(block) && looks(blocks.get(block)) == looks(&def) {
        return Ok(());
    }
    let culprit = row.need(if blocks.contains(block) { "id" } else { "name" })?;
    loader.parts.add_block(block, def).map_err(|collision| culprit.error(collision))
}
