//! Reading a pack's TOML with limits, and with errors that know their line.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use toml::Spanned;
use toml::de::DeValue;
use worldloom_model::{UnknownName, same_name};

use super::{Pack, PackError};

pub(super) type Result<T> = std::result::Result<T, PackError>;

/// The most entries of any list, and so the most rows of one section.
const LONGEST_LIST: usize = 1000;
const LONGEST_NAME: usize = 48;

/// One value of a pack, under its key.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub(super) pack: &'a Pack,
    pub(super) key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// A table whose keys are all known.
#[derive(Clone, Copy)]
pub(super) struct Table<'a>(pub(super) Value<'a>);

impl<'a> Value<'a> {
    pub(super) fn root(pack: &'a Pack, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { pack, key: "a pack", value }
    }

    /// The byte offset at which the value starts in the pack's text.
    pub(super) fn offset(self) -> usize {
        self.value.span().start
    }

    /// The value's text, as it was typed.
    pub(super) fn source(self) -> &'a str {
        self.pack.text.get(self.value.span()).unwrap_or_default()
    }

    pub(super) fn error(self, cause: impl Display) -> PackError {
        PackError { place: self.pack.place(self.offset()), cause: cause.to_string() }
    }

    pub(super) fn unknown(self, name: UnknownName) -> PackError {
        self.error(name.to_string().replace('`', ""))
    }

    pub(super) fn expected(self, what: impl Display) -> PackError {
        let typed: String = self.source().lines().next().unwrap_or_default().chars().take(40).collect();
        self.error(format!("{} must be {what}, not {typed}", self.key))
    }

    pub(super) fn peek(self, key: &str) -> Option<Self> {
        self.entries().find(|entry| entry.key == key)
    }

    /// The entries of a table; none for any other value.
    pub(super) fn entries(self) -> impl Iterator<Item = Self> {
        let entries = self.value.get_ref().as_table().into_iter().flatten();
        entries.map(move |(key, value)| Self { pack: self.pack, key: key.get_ref(), value })
    }

    pub(super) fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub(super) fn is_list(self) -> bool {
        self.value.get_ref().is_array()
    }

    /// Reads the value as a table, and refuses any key that is not in `keys`.
    pub(super) fn table(self, keys: &[&str]) -> Result<Table<'a>> {
        if !self.is_table() {
            return Err(self.expected(format!("a table with keys such as {}", keys[..keys.len().min(3)].join(", "))));
        }
        match self.entries().find(|entry| !keys.contains(&entry.key)) {
            Some(entry) => Err(entry.unknown(UnknownName::new("key", entry.key, keys.iter().copied()))),
            None => Ok(Table(self)),
        }
    }

    /// Reads each entry of a list. A lone value counts as a list of one.
    pub(super) fn list<T>(self, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        let values = self.value.get_ref().as_array().map_or(std::slice::from_ref(self.value), |list| &list[..]);
        if values.len() > LONGEST_LIST {
            return Err(self.error(format!(
                "{} has {} entries, past the limit of {LONGEST_LIST}",
                self.key,
                values.len()
            )));
        }
        values.iter().map(|value| Self { value, ..self }).map(read).collect()
    }

    /// Like [`list`](Self::list), but refuses an empty list.
    pub(super) fn some<T>(self, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        Some(self.list(read)?).filter(|list| !list.is_empty()).ok_or_else(|| self.expected("a list of at least one"))
    }

    fn integer(self) -> Option<i64> {
        let integer = self.value.get_ref().as_integer()?;
        i64::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    pub(super) fn whole<T: TryFrom<i64> + PartialOrd + Display>(self, limits: RangeInclusive<T>) -> Result<T> {
        let number =
            self.integer().and_then(|number| T::try_from(number).ok()).filter(|number| limits.contains(number));
        number.ok_or_else(|| self.expected(format!("a whole number from {} to {}", limits.start(), limits.end())))
    }

    pub(super) fn real(self, limits: RangeInclusive<f32>) -> Result<f32> {
        let float = self.value.get_ref().as_float().and_then(|float| float.as_str().parse().ok());
        let number = float.or(self.integer().map(|number| number as f32)).filter(|number| limits.contains(number));
        number.ok_or_else(|| self.expected(format!("a number from {} to {}", limits.start(), limits.end())))
    }

    /// Reads `[least, most]`, or one number for both.
    pub(super) fn range<T>(self, limits: RangeInclusive<T>) -> Result<RangeInclusive<T>>
    where
        T: TryFrom<i64> + PartialOrd + Display + Copy,
    {
        match self.list(|end| end.whole(limits.clone()))?[..] {
            [only] => Ok(only..=only),
            [least, most] if least <= most => Ok(least..=most),
            _ => Err(self.expected("two numbers, the lower one first")),
        }
    }

    pub(super) fn as_flag(self) -> Option<bool> {
        self.value.get_ref().as_bool()
    }

    pub(super) fn flag(self) -> Result<bool> {
        self.as_flag().ok_or_else(|| self.expected("true or false"))
    }

    pub(super) fn as_text(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    pub(super) fn text(self) -> Result<&'a str> {
        self.as_text().ok_or_else(|| self.expected("text in quotes"))
    }

    /// Looks up a name, or a number that stands for one.
    pub(super) fn find<T>(self, find: impl FnOnce(&str) -> std::result::Result<T, UnknownName>) -> Result<T> {
        let name = self.as_text().map(str::to_owned).or(self.integer().map(|id| id.to_string()));
        let name = name.filter(|name| name.len() <= 2 * LONGEST_NAME).ok_or_else(|| self.expected("one name or id"))?;
        find(&name).map_err(|unknown| match name.parse::<i64>() {
            Ok(id) => self.error(format!("{} names the id {id}, which nothing has\nhint: define it first", self.key)),
            Err(_) => self.unknown(unknown),
        })
    }

    pub(super) fn parse<T: FromStr<Err = UnknownName>>(self) -> Result<T> {
        self.text()?.parse().map_err(|unknown| self.unknown(unknown))
    }

    /// Reads a name, and returns its entry in `choices`.
    pub(super) fn choice<T: Copy>(self, what: &'static str, choices: &[(&str, T)]) -> Result<T> {
        let name = self.text()?;
        let found = choices.iter().find(|(known, _)| same_name(known, name)).map(|(_, choice)| *choice);
        found.ok_or_else(|| self.unknown(UnknownName::new(what, name, choices.iter().map(|(known, _)| *known))))
    }

    /// Reads a name for something new, spelled as the game's own are. It is safe in a file name, a page or a table.
    pub(super) fn new_name(self) -> Result<String> {
        let name = self.text()?.trim().to_ascii_lowercase().replace([' ', '-'], "_");
        let is_plain = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.len() <= LONGEST_NAME
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let rule = || self.expected(format!("a letter and then up to {} letters, digits or _", LONGEST_NAME - 1));
        is_plain.then_some(name).ok_or_else(rule)
    }

    pub(super) fn colour(self) -> Result<[u8; 3]> {
        let digits = self.as_text().map(|text| text.trim().trim_start_matches('#')).filter(|digits| digits.len() == 6);
        let colour = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] = colour.ok_or_else(|| self.expected("a colour such as \"#e0115f\""))?.to_be_bytes();
        Ok([red, green, blue])
    }
}

impl<'a> Table<'a> {
    pub(super) fn get(self, key: &str) -> Option<Value<'a>> {
        self.0.peek(key)
    }

    pub(super) fn need(self, key: &str) -> Result<Value<'a>> {
        self.get(key).ok_or_else(|| self.0.error(format!("this {} has no {key}\nhint: add {key} = …", self.0.key)))
    }

    /// Reads a key, if it is there.
    pub(super) fn read<T>(self, key: &str, read: impl FnOnce(Value<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Changes `field`, if the key is there.
    pub(super) fn update<T>(self, key: &str, field: &mut T, read: impl FnOnce(Value<'a>) -> Result<T>) -> Result<()> {
        self.read(key, read).map(|value| value.into_iter().for_each(|value| *field = value))
    }

    /// Whether the row says `remove = true`.
    pub(super) fn removes(self) -> Result<bool> {
        Ok(self.read("remove", Value::flag)?.unwrap_or(false))
    }

    /// Refuses the row if it has any of `keys`. The message is that key followed by `why`.
    pub(super) fn forbid(self, keys: &[&str], why: &str) -> Result<()> {
        keys.iter()
            .find_map(|key| self.get(key))
            .map_or(Ok(()), |value| Err(value.error(format!("{} {why}", value.key))))
    }
}
