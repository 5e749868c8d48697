//! The filters in brackets that narrow a kind down, as in `stronghold[eyes>=2]`.

use std::cmp::Ordering;

use worldloom_model::{Item, UnknownName, same_name};
use worldloom_world::World;

use super::variants::{Variant, VariantValues, variants};
use super::{LocateError, Place};

/// One test of a [`Place`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filter(Test);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Test {
    NumberedItem(Item),
    NamedItem(String),
    Mob(String),
    /// The variant of this name compares with the value in one of these ways.
    Variant(&'static str, &'static [Ordering], Variant),
}

/// The longer signs come first, since the shorter are part of them.
const SIGNS: [(&str, &[Ordering]); 7] = [
    (">=", &[Ordering::Greater, Ordering::Equal]),
    ("<=", &[Ordering::Less, Ordering::Equal]),
    ("!=", &[Ordering::Less, Ordering::Greater]),
    ("==", EQUAL),
    ("=", EQUAL),
    (">", &[Ordering::Greater]),
    ("<", &[Ordering::Less]),
];
const EQUAL: &[Ordering] = &[Ordering::Equal];

/// A kind's name, and the text of each filter in the brackets after it.
pub(super) fn split(text: &str) -> Result<(&str, Vec<&str>), LocateError> {
    let Some((name, rest)) = text.split_once('[') else { return Ok((text, Vec::new())) };
    let unclosed = || LocateError::Filter {
        problem: format!("`{text}` lacks a closing bracket"),
        hint: "write each filter in brackets of its own, as in village[smithy][zombies=false]".to_owned(),
    };
    let inner = rest.trim_end().strip_suffix(']').ok_or_else(unclosed)?;
    Ok((name.trim(), inner.split("][").flat_map(|part| part.split(',')).collect()))
}

impl Filter {
    /// Reads `key=value`, a comparison of a number, or a bare switch. `kind` is a name from [`kinds`](super::kinds).
    pub fn parse(world: &World, kind: &str, text: &str) -> Result<Self, LocateError> {
        let signed =
            SIGNS.iter().find_map(|(sign, ways)| text.split_once(sign).map(|(key, value)| (key, *ways, value)));
        let (key, ways, value) = signed.unwrap_or((text, EQUAL, "true"));
        let (key, value) = (key.trim(), value.trim());
        let refuse = |problem: String, hint: String| Err(LocateError::Filter { problem, hint });
        let own = match kind {
            "chest" => Some("item"),
            "spawner" | "dungeon" => Some("mob"),
            _ => None,
        };
        if own.is_some_and(|own| same_name(own, key)) {
            return match kind {
                _ if signed.is_none() || ways != EQUAL => {
                    refuse(format!("`{text}` names no {key}"), format!("write {key}=NAME"))
                }
                "chest" => Self::item(world, value),
                _ => Ok(Self(Test::Mob(value.to_owned()))),
            };
        }
        let known = variants(world, kind);
        let Some(variant) = known.iter().find(|variant| same_name(variant.name, key)) else {
            let keys: Vec<_> = own.into_iter().chain(known.iter().map(|variant| variant.name)).collect();
            let hint = match &keys[..] {
                [] => "it takes no filter in this game, or none without the game's jar".to_owned(),
                keys => format!("its filters here are {}", keys.join(", ")),
            };
            return refuse(format!("a {kind} of {} has no `{key}` that Worldloom knows", world.options().game), hint);
        };
        let value = match variant.values {
            VariantValues::Flag => match &*value.to_lowercase() {
                "true" | "yes" | "1" => Variant::Flag(true),
                "false" | "no" | "0" => Variant::Flag(false),
                _ => return refuse(format!("{key} cannot be `{value}`"), format!("write {key}, or {key}=false")),
            },
            VariantValues::UpTo(most) => match value.parse() {
                Ok(number) if number <= most => Variant::Number(number),
                _ => {
                    return refuse(
                        format!("`{text}` takes a number from 0 to {most}"),
                        format!("write {key}>=2 or the like"),
                    );
                }
            },
            VariantValues::Names(names) => Variant::Name(choose(variant.name, value, names)?),
        };
        if !matches!(value, Variant::Number(_)) && ways.contains(&Ordering::Less) != ways.contains(&Ordering::Greater) {
            return refuse(
                format!("{key} is no number, so `{text}` means nothing"),
                "compare it with = or !=".to_owned(),
            );
        }
        Ok(Self(Test::Variant(variant.name, ways, value)))
    }

    /// The test that a chest holds an item, by any name that it has in this world.
    pub(super) fn item(world: &World, name: &str) -> Result<Self, LocateError> {
        if world.land().is_some() {
            let items = world.loot_items()?;
            let found = items.iter().find(|item| same_name(item, name)).cloned();
            let unknown = || UnknownName::new("item of a chest", name, items.iter().map(String::as_str));
            return Ok(Self(Test::NamedItem(found.ok_or_else(unknown)?)));
        }
        let of_mods = |refusal| world.block_table().find(name).map(Item::of).map_err(|_| refusal);
        Ok(Self::numbered_item(name.parse().or_else(of_mods)?))
    }

    pub(super) fn numbered_item(item: Item) -> Self {
        Self(Test::NumberedItem(item))
    }

    /// Whether a place passes. One whose variant is not known does not.
    pub fn holds(&self, place: &Place) -> bool {
        let mut slots = place.items.iter().flatten();
        match &self.0 {
            Test::NumberedItem(item) => slots.any(|slot| slot.id == item.0 || same_name(&slot.item, &item.to_string())),
            Test::NamedItem(item) => slots.any(|slot| slot.item == *item),
            Test::Mob(mob) => place.mob.as_ref().is_some_and(|own| same_name(own, mob)),
            Test::Variant(name, ways, value) => {
                place.variants.get(name).is_some_and(|own| ways.contains(&own.cmp(value)))
            }
        }
    }

    /// Whether the filter's verdict on a place rests on an estimate.
    pub fn is_estimate(&self, place: &Place) -> bool {
        match &self.0 {
            Test::Variant(name, ..) => place.estimated.contains(name),
            Test::NamedItem(_) => place.estimated.contains(&"items"),
            Test::NumberedItem(_) | Test::Mob(_) => false,
        }
    }

    /// Whether the filter reads [`Place::variants`].
    pub fn reads_variants(&self) -> bool {
        matches!(self.0, Test::Variant(..))
    }
}

/// The name that `text` is, or shares a word with: `hoglin_stable` means `stables`.
fn choose(what: &'static str, text: &str, names: &[&'static str]) -> Result<&'static str, UnknownName> {
    let words = |name: &str| {
        Vec::from_iter(name.split(['_', ' ', '-']).map(|it| it.to_lowercase().trim_end_matches('s').to_owned()))
    };
    let shares_a_word = |name: &&&str| words(name).iter().any(|word| words(text).contains(word));
    let found = names.iter().find(|name| same_name(name, text)).or_else(|| names.iter().find(shares_a_word));
    found.copied().ok_or_else(|| UnknownName::new(what, text, names.iter().copied()))
}
