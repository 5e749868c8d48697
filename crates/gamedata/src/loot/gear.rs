//! The items that can be enchanted.

use worldloom_model::Item;

use super::enchantments::Gear;

/// How an item takes enchantments.
#[derive(Clone, Copy, Debug)]
pub(super) struct Enchantable {
    pub(super) enchantability: i32,
    /// The kinds of gear that an enchanting table counts it as. `None` for a book, which is every kind.
    kinds: Option<&'static [Gear]>,
    /// The enchantments that it takes besides, though no table offers them.
    also_takes: &'static [&'static str],
}

impl Enchantable {
    pub(super) fn counts_as(self, gear: Gear) -> bool {
        gear == Gear::Any || self.kinds.is_none_or(|kinds| kinds.contains(&gear))
    }

    pub(super) fn also_takes(self, enchantment: &str) -> bool {
        self.also_takes.contains(&enchantment)
    }
}

/// The enchantability of each material, as a tool and as armour.
const MATERIALS: [(&str, i32, i32); 9] = [
    ("wooden", 15, 0),
    ("stone", 5, 0),
    ("copper", 13, 8),
    ("iron", 14, 9),
    ("golden", 22, 25),
    ("diamond", 10, 10),
    ("netherite", 15, 15),
    ("leather", 0, 15),
    ("chainmail", 0, 12),
];

/// How a numbered item takes enchantments, if it does.
pub(super) fn gear_of(item: Item) -> Option<Enchantable> {
    gear_named(&item.to_string())
}

/// How the item of this name takes enchantments, if it does.
pub(super) fn gear_named(item: &str) -> Option<Enchantable> {
    use Gear::{Armour, Boots, Bow, Chestplate, Crossbow, Helmet, Leggings, Mace, Rod, Spear, Sword, Tool, Trident};
    const AXE: &[&str] = &["sharpness", "smite", "bane_of_arthropods"];
    const SPEAR: &[&str] = &["sharpness", "smite", "bane_of_arthropods", "knockback", "fire_aspect", "looting"];
    let (material, thing) = item.split_once('_').unwrap_or(("", item));
    let of_material = MATERIALS.iter().find(|(name, ..)| *name == material);
    let (tool, armour) = (of_material.map(|it| it.1), of_material.map(|it| it.2));
    let (enchantability, kinds, also_takes): (_, &[_], &[_]) = match (item, thing) {
        ("book", _) => return Some(Enchantable { enchantability: 1, kinds: None, also_takes: &[] }),
        ("bow", _) => (1, &[Bow], &[]),
        ("crossbow", _) => (1, &[Crossbow], &[]),
        ("trident", _) => (1, &[Trident], &[]),
        ("fishing_rod", _) => (1, &[Rod], &[]),
        ("mace", _) => (15, &[Mace], &["smite", "bane_of_arthropods", "fire_aspect"]),
        (_, "sword") => (tool?, &[Sword], &[]),
        (_, "spear") => (tool?, &[Spear], SPEAR),
        (_, "axe") => (tool?, &[Tool], AXE),
        (_, "pickaxe" | "shovel" | "hoe") => (tool?, &[Tool], &[]),
        (_, "helmet") => (armour?, &[Armour, Helmet], &["thorns"]),
        (_, "chestplate") => (armour?, &[Armour, Chestplate], &[]),
        (_, "leggings") => (armour?, &[Armour, Leggings], &["thorns"]),
        (_, "boots") => (armour?, &[Armour, Boots], &["thorns"]),
        _ => return None,
    };
    Some(Enchantable { enchantability, kinds: Some(kinds), also_takes })
}
