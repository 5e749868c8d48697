//! A JSON value that knows its file and key, so that every refusal can name them.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use serde_json::Value;

use crate::registry::{Reference, Registry};
use crate::{DataError, Id};

pub(crate) type Result<T> = std::result::Result<T, DataError>;

/// One parsed file, and the names that it was found to refer to.
pub struct Document {
    file: String,
    value: Value,
    references: RefCell<Vec<Reference>>,
}

impl Document {
    pub(crate) fn parse(file: String, bytes: &[u8]) -> Result<Self> {
        match serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)) {
            Ok(value) => Ok(Self { file, value, references: RefCell::default() }),
            Err(error) => Err(DataError::new(file, "", format!("cannot be read as JSON: {error}"))),
        }
    }

    /// The whole document.
    pub fn root(&self) -> Json<'_> {
        Json { document: self, value: &self.value, key: String::new() }
    }

    pub(crate) fn into_references(self) -> Vec<Reference> {
        self.references.into_inner()
    }
}

/// One value of a [`Document`]. Each way to read it fails with a [`DataError`] if the value is of another kind.
#[derive(Clone)]
pub struct Json<'a> {
    document: &'a Document,
    /// The value itself.
    pub value: &'a Value,
    key: String,
}

impl<'a> Json<'a> {
    /// A refusal of this value.
    pub fn error(&self, problem: impl Into<String>) -> DataError {
        DataError::new(&self.document.file, &self.key, problem)
    }

    /// A name for an entry that is written in place, which no file can have.
    pub fn inline_id(&self) -> Id {
        Id::from(format!("{}: {}", self.document.file, self.key).as_str())
    }

    fn key_of(&self, name: &str) -> String {
        if self.key.is_empty() { name.to_owned() } else { format!("{}.{name}", self.key) }
    }

    /// A field, if this is an object that has it.
    pub fn optional(&self, name: &str) -> Option<Self> {
        Some(Self { document: self.document, value: self.value.get(name)?, key: self.key_of(name) })
    }

    /// A field that must be there.
    pub fn get(&self, name: &str) -> Result<Self> {
        if !self.value.is_object() {
            return Err(self.error("must be an object"));
        }
        self.optional(name).ok_or_else(|| DataError::new(&self.document.file, self.key_of(name), "is missing"))
    }

    /// A switch that is off where it is left out.
    pub fn flag(&self, name: &str) -> Result<bool> {
        self.optional(name).map_or(Ok(false), |it| it.bool())
    }

    /// Each item of a list, as `read` gives it.
    pub fn list<T>(&self, mut read: impl FnMut(&Self) -> Result<T>) -> Result<Vec<T>> {
        let items = self.value.as_array().ok_or_else(|| self.error("must be a list"))?;
        let item = |(place, value)| Self { document: self.document, value, key: format!("{}[{place}]", self.key) };
        items.iter().enumerate().map(|it| read(&item(it))).collect()
    }

    /// A list, or its only item by itself.
    pub fn one_or_list<T>(&self, mut read: impl FnMut(&Self) -> Result<T>) -> Result<Vec<T>> {
        if self.value.is_array() { self.list(read) } else { Ok(vec![read(self)?]) }
    }

    /// `true` or `false`.
    pub fn bool(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.error("must be true or false"))
    }

    /// Any number.
    pub fn f64(&self) -> Result<f64> {
        self.value.as_f64().ok_or_else(|| self.error("must be a number"))
    }

    /// Any number, rounded.
    pub fn f32(&self) -> Result<f32> {
        Ok(self.f64()? as f32)
    }

    /// A number in a range.
    pub fn within(&self, range: RangeInclusive<f64>) -> Result<f64> {
        let number = self.f64()?;
        if !range.contains(&number) {
            return Err(self.error(format!("must be from {} to {}", range.start(), range.end())));
        }
        Ok(number)
    }

    /// A whole number. As in the game, a fraction is dropped.
    pub fn int(&self, range: RangeInclusive<i32>) -> Result<i32> {
        Ok(self.within(f64::from(*range.start())..=f64::from(*range.end()))? as i32)
    }

    /// A string.
    pub fn str(&self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.error("must be a string"))
    }

    /// The value that goes with one of a few words.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.str()?;
        let words: Vec<_> = choices.iter().map(|it| it.0).collect();
        let chosen = choices.iter().find(|it| it.0 == word).map(|it| it.1);
        chosen.ok_or_else(|| self.error(format!("must be one of {}", words.join(", "))))
    }

    /// A namespaced name.
    pub fn id(&self) -> Result<Id> {
        self.id_from(self.str()?)
    }

    /// The namespaced name `name`, which is part of this value.
    pub fn id_from(&self, name: &str) -> Result<Id> {
        let allowed = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '_' | '-' | '.' | '/' | ':');
        if name.is_empty() || !name.chars().all(allowed) || name.matches(':').count() > 1 {
            return Err(self.error(format!("{name:?} is not a name such as minecraft:stone")));
        }
        Ok(name.into())
    }

    /// The name of an entry of `registry`, which is looked for once all packs are read.
    pub(crate) fn reference(&self, registry: Registry) -> Result<Id> {
        let target = self.id()?;
        let reference = Reference { place: self.error(""), registry, target: target.clone(), from: None };
        self.document.references.borrow_mut().push(reference);
        Ok(target)
    }

    /// The `type` of an object, without the game's own namespace.
    pub fn kind(&self) -> Result<&'a str> {
        let kind = self.get("type")?.str()?;
        Ok(kind.strip_prefix("minecraft:").unwrap_or(kind))
    }

    /// The refusal of this object's `type`.
    pub fn unknown(&self, what: &str) -> DataError {
        let kind = &self.value["type"];
        let problem = format!("{kind} is not a {what} that Worldloom can run\nhint: the pack may need a mod");
        DataError::new(&self.document.file, self.key_of("type"), problem)
    }

    /// A block state, as in `minecraft:deepslate[axis=y]`.
    pub fn block_state(&self) -> Result<String> {
        let name = self.get("Name")?.id()?;
        let Some(properties) = self.optional("Properties") else { return Ok(name.to_string()) };
        let keys = properties.value.as_object().ok_or_else(|| properties.error("must be an object"))?.keys();
        let mut keys: Vec<_> = keys.collect();
        keys.sort();
        let mut pairs = Vec::new();
        for key in keys {
            let property = properties.get(key)?;
            let value = property.str()?;
            property.id_from(key).and(property.id_from(value))?;
            pairs.push(format!("{key}={value}"));
        }
        Ok(if pairs.is_empty() { name.to_string() } else { format!("{name}[{}]", pairs.join(",")) })
    }
}
