//! Enchanting loot at random, as an enchanting table does.

use worldloom_model::{Enchantment, Game, Item, Versions};
use worldloom_noise::JavaRandom;

use super::enchantments::{
    BINDING_CURSE, Ceiling, DEPTH_STRIDER, ENCHANTMENTS, EnchantmentDef, FROST_WALKER, Gear, INFINITY, MENDING,
    SWEEPING, TREASURES, VANISHING_CURSE,
};
use crate::draws::{between, pick_weighted};
use crate::hash_order::{hash_map_order, java_7_order};

/// The way in which one release enchants its loot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enchanter {
    /// The enchantments that came later.
    lacks: &'static [u8],
    /// The offers lie in a hash map, each protection is offered over a wide span, and the cost is rounded another way.
    old_offers: bool,
    /// The hash map is Java 7's, which the players of the release ran, and not Java 8's.
    on_java_7: bool,
    /// Two rivals exclude each other whichever comes first, and infinity and mending are rivals.
    mutual_rivals: bool,
}

const JAVA_1_11_1: Enchanter = Enchanter { lacks: &[], old_offers: false, on_java_7: false, mutual_rivals: true };
const JAVA_1_11: Enchanter = Enchanter { lacks: &[SWEEPING], mutual_rivals: false, ..JAVA_1_11_1 };
const JAVA_1_9: Enchanter = Enchanter { lacks: &[SWEEPING, BINDING_CURSE, VANISHING_CURSE], ..JAVA_1_11 };
const JAVA_1_8: Enchanter = Enchanter {
    lacks: &[SWEEPING, BINDING_CURSE, VANISHING_CURSE, FROST_WALKER, MENDING],
    old_offers: true,
    ..JAVA_1_9
};
const JAVA_1_7_10: Enchanter =
    Enchanter { lacks: &[SWEEPING, BINDING_CURSE, VANISHING_CURSE, FROST_WALKER, MENDING, DEPTH_STRIDER], ..JAVA_1_8 };

const ENCHANTERS: Versions<Enchanter> = Versions::new(
    &[
        (Game::java(1, 7, 0), Enchanter { on_java_7: true, ..JAVA_1_7_10 }),
        (Game::java(1, 7, 10), JAVA_1_7_10),
        (Game::java(1, 8, 0), JAVA_1_8),
        (Game::java(1, 9, 0), JAVA_1_9),
        (Game::java(1, 11, 0), JAVA_1_11),
        (Game::java(1, 11, 1), JAVA_1_11_1),
    ],
    &[Game::java(1, 12, 2)],
);

/// An item's enchantability, and the kinds of gear that it counts as. `None` for an item that no chest holds enchanted.
pub(super) fn gear_of(item: Item) -> Option<(i32, &'static [Gear])> {
    use Gear::{Any, Armour, Boots, Bow, Chestplate, Helmet, Rod, Sword, Tool};
    Some(match item {
        Item::BOOK => (1, &[Armour, Helmet, Chestplate, Boots, Sword, Tool, Bow, Rod, Any]),
        Item::IRON_SWORD => (14, &[Sword, Any]),
        Item::IRON_PICKAXE | Item::IRON_SHOVEL => (14, &[Tool, Any]),
        Item::IRON_HELMET => (9, &[Armour, Helmet, Any]),
        Item::IRON_CHESTPLATE => (9, &[Armour, Chestplate, Any]),
        Item::IRON_LEGGINGS => (9, &[Armour, Any]),
        Item::IRON_BOOTS => (9, &[Armour, Boots, Any]),
        Item::DIAMOND_SWORD => (10, &[Sword, Any]),
        Item::DIAMOND_PICKAXE | Item::DIAMOND_SHOVEL => (10, &[Tool, Any]),
        Item::DIAMOND_HELMET => (10, &[Armour, Helmet, Any]),
        Item::DIAMOND_CHESTPLATE => (10, &[Armour, Chestplate, Any]),
        Item::DIAMOND_LEGGINGS => (10, &[Armour, Any]),
        Item::DIAMOND_BOOTS => (10, &[Armour, Boots, Any]),
        _ => return None,
    })
}

impl Enchanter {
    /// The enchanter of a release from Java 1.7 to 1.12.2.
    pub fn of(game: Game) -> Option<&'static Self> {
        ENCHANTERS.get(game)
    }

    fn known(&self) -> impl Iterator<Item = &'static EnchantmentDef> {
        ENCHANTMENTS.iter().filter(|def| !self.lacks.contains(&def.id))
    }

    /// Any one enchantment at any level, for a book.
    pub(super) fn any(&self, random: &mut JavaRandom) -> Enchantment {
        let known: Vec<_> = self.known().collect();
        let def = known[random.next_int(known.len() as i32) as usize];
        Enchantment { id: def.id, level: between(random, [1, def.levels]) as u8 }
    }

    /// The enchantments that so many experience `levels` give a book, or a tool or armour of iron or diamond.
    pub fn with_levels(&self, random: &mut JavaRandom, item: Item, levels: i32, treasure: bool) -> Vec<Enchantment> {
        let Some((enchantability, gear)) = gear_of(item) else { return Vec::new() };
        let mut cost = self.cost(random, levels, enchantability);
        let suits = |def: &&EnchantmentDef| gear.contains(&def.gear) && (treasure || !TREASURES.contains(&def.id));
        let mut offers: Vec<_> =
            self.known().filter(suits).filter_map(|def| Some((def, self.level(def, cost)?))).collect();
        if self.on_java_7 {
            offers = java_7_order(offers, |(def, _)| def.id);
        } else if self.old_offers {
            hash_map_order(&mut offers, |(def, _)| def.id.into());
        }

        let mut chosen = Vec::new();
        while let Some(&(def, level)) = pick_weighted(random, offers.iter(), |(def, _)| def.weight) {
            chosen.push(Enchantment { id: def.id, level });
            if random.next_int(50) > cost {
                break;
            }
            cost /= 2;
            offers.retain(|(other, _)| self.may_follow(def, other));
        }
        chosen
    }

    fn cost(&self, random: &mut JavaRandom, levels: i32, enchantability: i32) -> i32 {
        let bonus = random.next_int(enchantability / 4 + 1) + random.next_int(enchantability / 4 + 1);
        let base = (levels + 1 + bonus) as f32;
        let spread = (random.next_float() + random.next_float() - 1.0) * 0.15;
        let cost = if self.old_offers { base * (1.0 + spread) } else { base + base * spread };
        ((cost + 0.5) as i32).max(1)
    }

    /// The highest level of an enchantment that is offered at this cost.
    fn level(&self, def: &EnchantmentDef, cost: i32) -> Option<u8> {
        let [first, step] = def.costs;
        let is_offered = |level: &i32| {
            let lowest = first + step * (level - 1);
            let highest = match def.ceiling {
                Ceiling::OldSpan(_) if !self.old_offers => lowest + step,
                Ceiling::Span(span) | Ceiling::OldSpan(span) => lowest + span,
                Ceiling::Open => 51 + 10 * level,
            };
            (lowest..=highest).contains(&cost)
        };
        (1..=def.levels).rfind(is_offered).map(|level| level as u8)
    }

    fn may_follow(&self, chosen: &EnchantmentDef, other: &EnchantmentDef) -> bool {
        let is_endless_bow = matches!([chosen.id, other.id], [INFINITY, MENDING] | [MENDING, INFINITY]);
        let is_refused_back = self.mutual_rivals && (other.rivals.contains(&chosen.id) || is_endless_bow);
        chosen.id != other.id && !chosen.rivals.contains(&other.id) && !is_refused_back
    }
}
