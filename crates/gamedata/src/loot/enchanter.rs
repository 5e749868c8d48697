//! Enchanting loot at random, as an enchanting table does.

use worldloom_model::{Enchantment, Game, Item, Versions};
use worldloom_noise::JavaRandom;

use super::enchantments::{
    BINDING_CURSE, BREACH, Ceiling, DAMAGES, DENSITY, DEPTH_STRIDER, ENCHANTMENTS, EnchantmentDef, FROST_WALKER, Gear,
    INFINITY, LUNGE, MENDING, SECRETS, SOUL_SPEED, SWEEPING, TREASURES, VANISHING_CURSE, WIND_BURST,
};
use super::gear::{Enchantable, gear_of};
use crate::draws::{between, pick_weighted};
use crate::hash_order::{hash_map_order, java_7_order};
use crate::json::{Json, Result};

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
    /// The enchantments of 1.13 and later are there.
    has_named: bool,
    /// Enchantments are data, and loot draws on tags of them, in which the treasures come last.
    by_tags: bool,
}

const JAVA_1_11_1: Enchanter = Enchanter {
    lacks: &[],
    old_offers: false,
    on_java_7: false,
    mutual_rivals: true,
    has_named: false,
    by_tags: false,
};
const JAVA_1_19: Enchanter = Enchanter { lacks: &[DENSITY, BREACH, WIND_BURST, LUNGE], has_named: true, ..JAVA_1_11_1 };
const JAVA_1_21: Enchanter = Enchanter { lacks: &[LUNGE], by_tags: true, ..JAVA_1_19 };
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
        (Game::java(1, 19, 0), JAVA_1_19),
        (Game::java(1, 21, 0), JAVA_1_21),
        (Game::java(1, 21, 11), Enchanter { lacks: &[], ..JAVA_1_21 }),
    ],
    &[Game::java(26, 2, 0)],
);

/// The enchantments that a loot function may give.
pub(super) struct Options {
    all: Vec<&'static EnchantmentDef>,
    /// Whether only those are taken that go on the item.
    must_fit: bool,
}

impl Enchanter {
    /// The enchanter of a release from Java 1.7.
    pub fn of(game: Game) -> Option<&'static Self> {
        ENCHANTERS.get(game)
    }

    fn known(&self) -> impl Iterator<Item = &'static EnchantmentDef> {
        ENCHANTMENTS.iter().filter(|def| !self.lacks.contains(&def.id) && (self.has_named || def.id < SOUL_SPEED))
    }

    pub(super) fn named(&self, name: &str) -> Option<&'static EnchantmentDef> {
        let name = name.strip_prefix("minecraft:").unwrap_or(name);
        self.known().find(|def| def.name == name || def.id == SWEEPING && name == "sweeping")
    }

    /// The enchantments that random loot can have, in the order in which the game lists them.
    fn common(&self, treasure: bool) -> Vec<&'static EnchantmentDef> {
        let place_among_treasures = |def: &&EnchantmentDef| TREASURES.iter().position(|id| *id == def.id);
        let is_common =
            |def: &&EnchantmentDef| !SECRETS.contains(&def.id) && (treasure || place_among_treasures(def).is_none());
        let mut common: Vec<_> = self.known().filter(is_common).collect();
        if self.by_tags {
            common.sort_by_key(place_among_treasures);
        }
        common
    }

    /// The enchantments that a loot function chooses from.
    pub(super) fn options(&self, function: &Json, treasure: bool) -> Result<Options> {
        let (is_listed, options) = (function.optional("enchantments").is_some(), function.optional("options"));
        let Some(options) = options.or_else(|| function.optional("enchantments")) else {
            let all = if self.by_tags { self.known().collect() } else { self.common(treasure) };
            return Ok(Options { all, must_fit: true });
        };
        let members = options.one_or_list(|option| match option.str()?.replace("minecraft:", "").as_str() {
            "#on_random_loot" => Ok(self.common(true)),
            "#non_treasure" | "#in_enchanting_table" => Ok(self.common(false)),
            name => {
                Ok(vec![self.named(name).ok_or_else(|| option.error("is not an enchantment that Worldloom knows"))?])
            }
        })?;
        let must_fit = function.optional("only_compatible").map_or(Ok(!is_listed), |it| it.bool())?;
        Ok(Options { all: members.concat(), must_fit })
    }

    /// One of the options that the item takes, at any level.
    pub(super) fn one_of(
        &self,
        random: &mut JavaRandom,
        options: &Options,
        item: Option<Enchantable>,
    ) -> Option<Enchantment> {
        let takes =
            |def: &EnchantmentDef| item.is_some_and(|item| item.counts_as(def.gear) || item.also_takes(def.name));
        let fitting: Vec<_> = options.all.iter().filter(|def| !options.must_fit || takes(def)).collect();
        let def = fitting.get((!fitting.is_empty()).then(|| random.next_int(fitting.len() as i32))? as usize)?;
        Some(Enchantment { id: def.id, level: between(random, [1, def.levels]) as u8 })
    }

    /// Any one enchantment at any level, for a book.
    pub(super) fn any(&self, random: &mut JavaRandom) -> Enchantment {
        let known: Vec<_> = self.known().collect();
        let def = known[random.next_int(known.len() as i32) as usize];
        Enchantment { id: def.id, level: between(random, [1, def.levels]) as u8 }
    }

    /// The enchantments that so many experience `levels` give a book, or a tool or armour of iron or diamond.
    pub fn with_levels(&self, random: &mut JavaRandom, item: Item, levels: i32, treasure: bool) -> Vec<Enchantment> {
        let options = Options { all: self.common(treasure), must_fit: true };
        gear_of(item).map_or(Vec::new(), |item| self.offer(random, &options, item, levels))
    }

    /// What an enchanting table gives an item of the options, for so many `levels`.
    pub(super) fn offer(
        &self,
        random: &mut JavaRandom,
        options: &Options,
        item: Enchantable,
        levels: i32,
    ) -> Vec<Enchantment> {
        let mut cost = self.cost(random, levels, item.enchantability);
        let is_melee = |def: &EnchantmentDef| item.counts_as(Gear::Spear) && item.also_takes(def.name);
        let suits = |def: &&EnchantmentDef| item.counts_as(def.gear) || is_melee(def);
        let offered = options.all.iter().copied().filter(suits);
        let mut offers: Vec<_> = offered.filter_map(|def| Some((def, self.level(def, cost)?))).collect();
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
                Ceiling::Fixed(most) => most,
                Ceiling::Open if self.by_tags => lowest + 50,
                Ceiling::Open => 51 + 10 * level,
            };
            (lowest..=highest).contains(&cost)
        };
        (1..=def.levels).rfind(is_offered).map(|level| level as u8)
    }

    fn may_follow(&self, chosen: &EnchantmentDef, other: &EnchantmentDef) -> bool {
        let pair = [chosen, other];
        if self.by_tags && pair.iter().all(|def| DAMAGES.contains(&def.id)) {
            return false;
        }
        // From 1.21 silk touch excludes only fortune.
        if self.by_tags && pair.iter().any(|def| matches!(def.name, "looting" | "luck_of_the_sea")) {
            return chosen.id != other.id;
        }
        let is_endless_bow = matches!([chosen.id, other.id], [INFINITY, MENDING] | [MENDING, INFINITY]);
        let is_refused_back = self.mutual_rivals && (other.rivals.contains(&chosen.id) || is_endless_bow);
        chosen.id != other.id && !chosen.rivals.contains(&other.id) && !is_refused_back
    }
}
