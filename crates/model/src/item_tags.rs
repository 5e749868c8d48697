//! Items as saves and templates store them.

use crate::item::NAMES;
use crate::{Block, BlockTable, Compound, Enchantment, Inventory, Item, ItemStack, Tag};

/// The items and blocks that Java 1.8 to 1.12 call by another name than Worldloom does.
#[rustfmt::skip]
const ID_NAMES: &[(u16, &str)] = &[
    (25, "noteblock"), (27, "golden_rail"), (30, "web"), (31, "tallgrass"), (32, "deadbush"), (37, "yellow_flower"),
    (38, "red_flower"), (43, "double_stone_slab"), (44, "stone_slab"), (45, "brick_block"), (52, "mob_spawner"),
    (67, "stone_stairs"), (80, "snow"), (90, "portal"), (91, "lit_pumpkin"), (93, "unpowered_repeater"),
    (97, "monster_egg"), (98, "stonebrick"), (103, "melon_block"), (111, "waterlily"), (112, "nether_brick"),
    (149, "unpowered_comparator"), (159, "stained_hardened_clay"), (161, "leaves2"), (162, "log2"), (165, "slime"),
    (178, "daylight_detector_inverted"), (181, "double_stone_slab2"), (182, "stone_slab2"), (204, "purpur_double_slab"),
    (215, "red_nether_brick"), (227, "silver_shulker_box"), (243, "silver_glazed_terracotta"), (358, "filled_map"),
    (2256, "record_13"), (2257, "record_cat"),
];

impl Item {
    /// The item's or block's name in Java 1.8 to 1.12, without `minecraft:`; `None` for an id that Worldloom lacks.
    pub fn id_name(self) -> Option<&'static str> {
        let renamed = ID_NAMES.iter().find(|(id, _)| *id == self.0).map(|(_, name)| *name);
        let of_item = || NAMES.iter().find(|(item, _)| *item == self).map(|(_, name)| *name);
        let of_block = || (self.0 < 256).then(|| &*BlockTable::newest().get(Block::new(self.0, 0)).name);
        renamed.or_else(of_item).or_else(of_block).filter(|name| !name.is_empty())
    }

    /// The item that Java 1.8 to 1.12 call by this name, such as `minecraft:record_13`.
    pub fn from_id_name(name: &str) -> Option<Self> {
        let name = name.strip_prefix("minecraft:").unwrap_or(name);
        let named = |(item, known): (Self, &str)| (known == name).then_some(item);
        let renamed = ID_NAMES.iter().map(|&(id, name)| (Self(id), name));
        let blocks = (0..256).map(|id| (Self(id), &*BlockTable::newest().get(Block::new(id, 0)).name));
        renamed.chain(NAMES.iter().copied()).chain(blocks.filter(|(_, name)| !name.is_empty())).find_map(named)
    }

    /// The name of the list in which a stack of this item keeps its enchantments.
    pub fn enchantments_tag(self) -> &'static str {
        if self == Self::ENCHANTED_BOOK { "StoredEnchantments" } else { "ench" }
    }
}

/// The `Items` of a container's tags, by number or by name. `None` if one of them is not known.
pub fn inventory_of(holder: &Compound) -> Option<Inventory> {
    compounds(holder, "Items").map(|tags| Some((number(tags, "Slot")?, stack(tags)?))).collect()
}

fn number<T: TryFrom<i64>>(tags: &Compound, name: &str) -> Option<T> {
    tags.get(name)?.as_integer()?.try_into().ok()
}

fn compounds<'a>(tags: &'a Compound, name: &str) -> impl Iterator<Item = &'a Compound> + use<'a> {
    let items = match tags.get(name) {
        Some(Tag::List(items)) => items.as_slice(),
        _ => &[],
    };
    items.iter().filter_map(|item| if let Tag::Compound(tags) = item { Some(tags) } else { None })
}

fn stack(tags: &Compound) -> Option<ItemStack> {
    let item = match tags.get("id")? {
        Tag::String(name) => Item::from_id_name(name)?,
        _ => Item(number(tags, "id")?),
    };
    let enchantment = |tags: &Compound| Some(Enchantment { id: number(tags, "id")?, level: number(tags, "lvl")? });
    let enchantments = match tags.get("tag") {
        Some(Tag::Compound(own)) => compounds(own, item.enchantments_tag()).filter_map(enchantment).collect(),
        _ => Vec::new(),
    };
    Some(ItemStack { item, count: number(tags, "Count")?, damage: number(tags, "Damage").unwrap_or(0), enchantments })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_read_back_from_the_games_names() {
        for (item, name) in
            [(Item::MUSIC_DISC_13, "record_13"), (Item(27), "golden_rail"), (Item::WHEAT, "wheat"), (Item(12), "sand")]
        {
            assert_eq!(item.id_name(), Some(name));
            assert_eq!(Item::from_id_name(&format!("minecraft:{name}")), Some(item));
        }
        assert_eq!([Item::from_id_name("minecraft:"), Item::from_id_name("mod:sand")], [None, None]);
    }
}
