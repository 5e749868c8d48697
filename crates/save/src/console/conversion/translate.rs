//! The tags of mobs, players, items and block entities in which a console differs from Java.

use sha1::{Digest, Sha1};
use worldloom_model::{Compound, Game, Tag, Versions, compound};

use super::inventory::Inventory;
use crate::fields::Fields;

/// The `DataVersion` of Java 1.12.2.
pub(super) const NEWEST_VERSION: i32 = 1343;
/// That of Java 1.10, the last in which the ids of mobs have no namespace.
const PLAIN_IDS_VERSION: i32 = 510;

/// The `DataVersion` that fits the tags which each title update writes. Java upgrades tags that have none from its oldest.
/// From TU54 the consoles state 1.11's, but have the coloured beds of 1.12, which an upgrade would paint red.
const DATA_VERSIONS: Versions<i32> =
    Versions::new(&[(Game::console(46), PLAIN_IDS_VERSION), (Game::console(54), NEWEST_VERSION)], &[Game::console(68)]);

/// Java's names for the attributes that a console numbers. Saves confirm all but 5, 7 and 10.
#[rustfmt::skip]
const ATTRIBUTES: [&str; 11] = [
    "generic.maxHealth", "generic.followRange", "generic.knockbackResistance", "generic.movementSpeed",
    "generic.attackDamage", "horse.jumpStrength", "zombie.spawnReinforcements", "generic.attackSpeed", "generic.armor",
    "generic.armorToughness", "generic.luck",
];

/// Gives a chunk, a player or any other root Java's tags, and returns the `DataVersion` that describes them.
///
/// A console upgrades a chunk only when it loads it, so one save can hold the tags of several title updates.
pub(super) fn translate(root: &mut Compound, inventory: &mut Inventory) -> Option<i32> {
    let mut version = DATA_VERSIONS.get(inventory.saved_by).copied();
    visit(root, &mut |tags| {
        match tags.get("id") {
            Some(id) if tags.contains_key("Count") => {
                inventory.take_item(id);
                version = version.filter(|_| matches!(id, Tag::String(_)));
            }
            Some(Tag::String(id)) if tags.contains_key("Pos") || tags.contains_key("x") => {
                tags.contains_key("Pos").then(|| inventory.take_entity(id));
                version = version.map(|version| if id.contains(':') { version } else { PLAIN_IDS_VERSION });
            }
            _ => {}
        }
        translate_uuids(tags);
        name_attribute(tags);
        if let Some(Tag::List(riders)) = tags.get("Riding").cloned() {
            tags.remove("Riding");
            tags.insert("Passengers".to_owned(), riders.into());
        }
    });
    if version.is_some() {
        visit(root, &mut quote_texts);
    }
    version
}

/// Calls `change` on a compound, and then on every compound inside it.
fn visit(tags: &mut Compound, change: &mut impl FnMut(&mut Compound)) {
    fn descend(tag: &mut Tag, change: &mut impl FnMut(&mut Compound)) {
        match tag {
            Tag::Compound(tags) => visit(tags, change),
            Tag::List(tags) => tags.iter_mut().for_each(|tag| descend(tag, change)),
            _ => {}
        }
    }
    change(tags);
    tags.values_mut().for_each(|tag| descend(tag, change));
}

/// The UUID for a console's name of a mob or a player. A mob's is `ent` and 32 digits; any other name is hashed.
pub(super) fn uuid_of(name: &str) -> u128 {
    let digits = name.strip_prefix("ent").unwrap_or(name).replace('-', "");
    let hashed = || Sha1::digest(name).iter().take(16).fold(0, |high, byte| high << 8 | u128::from(*byte));
    u128::from_str_radix(&digits, 16).ok().filter(|_| digits.len() == 32).unwrap_or_else(hashed)
}

/// A UUID as Java spells it.
pub(super) fn dashed(uuid: u128) -> String {
    let digits = format!("{uuid:032x}");
    [0..8, 8..12, 12..16, 16..20, 20..32].map(|group| &digits[group]).join("-")
}

fn halves(name: &str, uuid: u128) -> Compound {
    compound! { format!("{name}Most") => (uuid >> 64) as i64, format!("{name}Least") => uuid as i64 }
}

/// Java refuses a mob whose own UUID, or whose owner's, is not in its form.
fn translate_uuids(tags: &mut Compound) {
    // A village lists each player's standing, `S`, under a UUID that is spelled out.
    let spelled: &[_] = if tags.contains_key("S") { &["UUID"] } else { &["OwnerUUID", "HurtBy"] };
    for name in ["UUID", "DragonUUID", "OwnerUUID", "HurtBy"] {
        let Some(uuid) = tags.text(name).ok().filter(|text| !text.is_empty()).map(uuid_of) else { continue };
        tags.remove(name);
        tags.extend(if spelled.contains(&name) {
            compound! { name => dashed(uuid) }
        } else {
            halves(name, uuid)
        });
    }
}

/// Names an attribute, and gives each of its modifiers the name and the UUID that Java asks for.
fn name_attribute(tags: &mut Compound) {
    let number = tags.int::<usize>("ID").ok().filter(|_| tags.contains_key("Base"));
    let Some(name) = number.and_then(|number| ATTRIBUTES.get(number)) else { return };
    tags.remove("ID");
    tags.insert("Name".to_owned(), (*name).into());
    let Some(Tag::List(modifiers)) = tags.get_mut("Modifiers") else { return };
    for (place, modifier) in modifiers.iter_mut().enumerate() {
        if let Tag::Compound(modifier) = modifier {
            modifier.remove("UUID");
            modifier.extend(halves("UUID", uuid_of(&format!("{name} {place}"))));
            modifier.entry("Name".to_owned()).or_insert("Console modifier".into());
        }
    }
}

/// A console keeps the lines of a sign and the pages of a signed book as plain text, and Java as JSON.
fn quote_texts(tags: &mut Compound) {
    let is_signed_book = tags.contains_key("author");
    for (name, tag) in tags {
        let texts = match (&**name, tag) {
            ("Text1" | "Text2" | "Text3" | "Text4", line) => std::slice::from_mut(line),
            ("pages", Tag::List(pages)) if is_signed_book => pages,
            _ => continue,
        };
        for text in texts {
            if let Tag::String(text) = text
                && !serde_json::from_str(text).is_ok_and(|json: serde_json::Value| json.get("text").is_some())
            {
                *text = serde_json::json!({ "text": text }).to_string();
            }
        }
    }
}
