//! Typed access to the tags of a compound.

use worldloom_model::{Compound, Tag};

use crate::Damage;

/// Getters for a compound's tags. Each fails with the tag's name; where a tag is optional, callers take `.ok()`.
pub(crate) trait Fields {
    fn int<T: TryFrom<i64>>(&self, name: &'static str) -> Result<T, Damage>;
    fn text(&self, name: &'static str) -> Result<&str, Damage>;
    fn compound(&self, name: &'static str) -> Result<&Compound, Damage>;
    fn bytes(&self, name: &'static str, len: usize) -> Result<&[u8], Damage>;
    fn ints<const N: usize>(&self, name: &'static str) -> Result<[i32; N], Damage>;
    /// A list's tags; none if it is absent.
    fn list(&self, name: &'static str) -> &[Tag];
    /// An array's longs; none if it is absent.
    fn longs(&self, name: &'static str) -> &[i64];
    /// A copy without the tags named.
    fn without(&self, names: &[&str]) -> Compound;

    fn flag(&self, name: &'static str) -> Option<bool> {
        self.int::<i64>(name).ok().map(|value| value != 0)
    }

    fn texts(&self, name: &'static str) -> impl Iterator<Item = &str> {
        self.list(name).iter().filter_map(|tag| if let Tag::String(text) = tag { Some(&**text) } else { None })
    }

    fn compounds(&self, name: &'static str) -> impl Iterator<Item = &Compound> {
        self.list(name).iter().filter_map(|tag| if let Tag::Compound(tags) = tag { Some(tags) } else { None })
    }
}

impl Fields for Compound {
    fn int<T: TryFrom<i64>>(&self, name: &'static str) -> Result<T, Damage> {
        self.get(name).and_then(Tag::as_integer).and_then(|value| value.try_into().ok()).ok_or(Damage::Tag(name))
    }

    fn text(&self, name: &'static str) -> Result<&str, Damage> {
        if let Some(Tag::String(text)) = self.get(name) { Ok(text) } else { Err(Damage::Tag(name)) }
    }

    fn compound(&self, name: &'static str) -> Result<&Compound, Damage> {
        if let Some(Tag::Compound(tags)) = self.get(name) { Ok(tags) } else { Err(Damage::Tag(name)) }
    }

    fn bytes(&self, name: &'static str, len: usize) -> Result<&[u8], Damage> {
        match self.get(name) {
            Some(Tag::ByteArray(bytes)) if bytes.len() == len => Ok(bytes),
            _ => Err(Damage::Tag(name)),
        }
    }

    fn ints<const N: usize>(&self, name: &'static str) -> Result<[i32; N], Damage> {
        match self.get(name) {
            Some(Tag::IntArray(ints)) => ints.as_slice().try_into().map_err(|_| Damage::Tag(name)),
            _ => Err(Damage::Tag(name)),
        }
    }

    fn list(&self, name: &'static str) -> &[Tag] {
        if let Some(Tag::List(tags)) = self.get(name) { tags } else { &[] }
    }

    fn longs(&self, name: &'static str) -> &[i64] {
        if let Some(Tag::LongArray(longs)) = self.get(name) { longs } else { &[] }
    }

    fn without(&self, names: &[&str]) -> Compound {
        let kept = self.iter().filter(|(name, _)| !names.contains(&name.as_str()));
        kept.map(|(name, tag)| (name.clone(), tag.clone())).collect()
    }
}
