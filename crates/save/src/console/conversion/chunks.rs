//! What a converted chunk needs beyond Anvil's form.

use std::collections::BTreeSet;

use worldloom_model::{Block, BlockKind, Chunk, Compound, Tag, compound};

use super::inventory::Inventory;
use super::translate::{self, NEWEST_VERSION};
use crate::console::chunk::VERSION_TAG;
use crate::fields::Fields;

/// Brings the Anvil `root` of a console's `chunk` to Java's tags.
pub(super) fn translate(root: &mut Compound, chunk: &Chunk, inventory: &mut Inventory) {
    let version = translate::translate(root, inventory);
    root.extend(version.map(|version| ("DataVersion".to_owned(), version.into())));
    let Some(Tag::Compound(level)) = root.get_mut("Level") else { return };
    level.remove(VERSION_TAG);
    let mut kept: Vec<Tag> = Vec::new();
    for tags in level.compounds("TileEntities") {
        if tags.text("id") != Ok("minecraft:cauldron") {
            kept.push(tags.clone().into());
        } else if holds_more_than_water(tags) {
            inventory.lose("the dye or the potion in a cauldron".to_owned());
        }
    }
    if version == Some(NEWEST_VERSION) {
        kept.extend(missing_beds(level, chunk));
    }
    level.insert("TileEntities".to_owned(), kept.into());
}

/// Estimate: no save has a cauldron's block entity, which Java lacks.
fn holds_more_than_water(cauldron: &Compound) -> bool {
    let has_potion = cauldron.text("PotionId").is_ok_and(|id| !id.is_empty() && !id.ends_with("water"));
    has_potion || cauldron.contains_key("CustomColor")
}

/// Block entities for the beds from before beds had colours. Java 1.12 draws no bed without one.
fn missing_beds(level: &Compound, chunk: &Chunk) -> Vec<Tag> {
    const RED: i32 = 14;
    if !chunk.bytes().ids.contains(&(Block::BED.id() as u8)) {
        return Vec::new();
    }
    let place = |tags: &Compound| ["x", "y", "z"].map(|axis| tags.int::<i32>(axis).ok());
    let known: BTreeSet<_> = level.compounds("TileEntities").map(place).collect();
    let beds = chunk.blocks().filter(|(_, block)| block.kind() == BlockKind::BED);
    let beds = beds.map(|(pos, _)| {
        compound! { "id" => "minecraft:bed", "x" => pos.x, "y" => pos.y, "z" => pos.z, "color" => RED }
    });
    beds.filter(|bed| !known.contains(&place(bed))).map(Tag::from).collect()
}
