//! A record of the settings that packs have made, used to find conflicts between them.

use std::collections::BTreeMap;
use std::fmt;

use super::PackPlace;
use super::scope::RowScope;
use super::value::{Table, Value};

/// A warning about a valid pack: something that its user may not have meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PackNote {
    /// The kind of warning.
    pub kind: NoteKind,
    /// The pack and line that the warning is about.
    pub place: PackPlace,
    /// The text of the warning.
    pub message: String,
}

/// The kinds of [`PackNote`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteKind {
    /// Two rows set one thing differently. The later one wins.
    Conflict,
    /// A row finds nothing to act on in this world.
    NoEffect,
}

impl fmt::Display for NoteKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Conflict => "conflict",
            Self::NoEffect => "no effect",
        })
    }
}

impl fmt::Display for PackNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}: {}", self.place, self.kind, self.message)
    }
}

/// The keys that say which thing a row is about, and set nothing.
const SELECTORS: &[&str] = &["name", "dimension", "biomes", "x", "z"];

struct Setting<'a> {
    /// The key that is set, or `remove` if the thing is removed.
    key: &'a str,
    value: Value<'a>,
    scope: RowScope,
}

impl Setting<'_> {
    fn undoes(&self, earlier: &Self) -> bool {
        let is_removal = |setting: &Self| setting.key == "remove";
        let bare = |setting: &Self| setting.value.source().to_lowercase().replace([' ', '"', '\'', '\r', '\n'], "");
        // Within one pack, a rule for all biomes and an exception for a few are meant to go together.
        let same_pack = std::ptr::eq(self.value.pack, earlier.value.pack);
        let meets = if same_pack { self.scope == earlier.scope } else { self.scope.overlaps(&earlier.scope) };
        meets && (is_removal(self) != is_removal(earlier) || self.key == earlier.key && bare(self) != bare(earlier))
    }
}

#[derive(Default)]
pub(super) struct SettingsLedger<'a> {
    settings: BTreeMap<String, Vec<Setting<'a>>>,
    pub(super) notes: Vec<PackNote>,
}

impl<'a> SettingsLedger<'a> {
    /// Records that `value` sets the `key` of the thing called `target`.
    pub(super) fn set(&mut self, target: &str, scope: &RowScope, key: &'a str, value: Value<'a>) {
        let setting = Setting { key, value, scope: scope.clone() };
        let earlier = self.settings.entry(target.to_owned()).or_default();
        let undone =
            earlier.iter().rfind(|earlier| setting.undoes(earlier)).map(|earlier| (earlier.key, earlier.value));
        earlier.push(setting);
        if let Some((old_key, old)) = undone {
            let place = old.pack.place(old.offset());
            let message = match (old_key, key) {
                ("remove", _) => format!("this changes {target}, which {place} removes"),
                (_, "remove") => format!("this removes {target}, which {place} sets"),
                _ => format!("this sets the {key} of {target}, and wins over {place}"),
            };
            self.note(NoteKind::Conflict, value, message);
        }
    }

    /// Records every key that a row sets, except `others`, whose values add up and so never conflict.
    pub(super) fn set_all(&mut self, target: &str, scope: &RowScope, row: Table<'a>, others: &[&str]) {
        let removal = row.get("remove").filter(|remove| remove.as_flag() == Some(true));
        let is_setting = |value: &Value| ![SELECTORS, others, &["remove"]].concat().contains(&value.key);
        for value in removal.map_or_else(|| row.0.entries().filter(is_setting).collect(), |removal| vec![removal]) {
            self.set(target, scope, value.key, value);
        }
    }

    pub(super) fn note(&mut self, kind: NoteKind, value: Value, message: String) {
        self.notes.push(PackNote { kind, place: value.pack.place(value.offset()), message });
    }
}
