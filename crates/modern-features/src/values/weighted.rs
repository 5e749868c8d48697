//! A list from which entries are drawn by weight.

use worldloom_gamedata::Json;

use crate::lexicon::{Fields, Result};
use crate::random::Draws;

/// A list from which entries are drawn by weight.
#[derive(Clone)]
pub struct Weighted<T> {
    /// Each entry with the sum of the weights up to and including its own.
    entries: Vec<(i32, T)>,
    total: i32,
}

impl<T> Weighted<T> {
    /// Reads a list of objects with `data` and `weight`.
    pub fn read(json: &Json, mut read: impl FnMut(&Json) -> Result<T>) -> Result<Self> {
        let mut total = 0;
        let entries = json.list(|entry| {
            total += entry.whole("weight", 0..=i32::MAX - total)?;
            Ok((total, read(&entry.get("data")?)?))
        })?;
        if total == 0 { Err(json.error("must have an entry with some weight")) } else { Ok(Self { entries, total }) }
    }

    /// Draws an entry.
    #[inline]
    pub fn draw(&self, random: &mut impl Draws) -> &T {
        let draw = random.next_int(self.total);
        &self.entries[self.entries.partition_point(|(end, _)| *end <= draw)].1
    }

    /// Every entry.
    pub fn items(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().map(|(_, item)| item)
    }
}
