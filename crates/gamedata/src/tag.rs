//! Tags: named sets of blocks or biomes.

use std::collections::{BTreeMap, BTreeSet};

use crate::json::{Json, Result};
use crate::{DataError, Id, limits};

/// One entry of a set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// The name of a block or biome, or of a tag.
    pub id: Id,
    /// Whether the name is a tag's.
    pub is_tag: bool,
    /// Whether a tag of that name must exist.
    pub required: bool,
}

impl Member {
    /// One block or biome.
    pub fn one(name: &str) -> Self {
        Self { id: name.into(), is_tag: false, required: true }
    }

    /// All the members of a tag.
    pub fn tag(name: &str) -> Self {
        Self { is_tag: true, ..Self::one(name) }
    }

    pub(crate) fn read(json: &Json) -> Result<Self> {
        let name = json.optional("id").unwrap_or_else(|| json.clone()).str()?;
        let required = json.optional("required").map_or(Ok(true), |it| it.bool())?;
        let tag = name.strip_prefix('#');
        Ok(Self { id: json.id_from(tag.unwrap_or(name))?, is_tag: tag.is_some(), required })
    }
}

/// One tag.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tag {
    /// Whether it drops the members that the packs beneath gave.
    pub replace: bool,
    /// The members.
    pub values: Vec<Member>,
    /// The last file that added to it.
    pub file: String,
}

impl Tag {
    pub(crate) fn read(json: &Json) -> Result<Self> {
        let values = json.get("values")?.list(Member::read)?;
        Ok(Self { replace: json.flag("replace")?, values, file: json.error("").file })
    }
}

/// The tags of one registry.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(BTreeMap<Id, Tag>);

impl Tags {
    /// Lays a tag over the one of that name.
    pub fn add(&mut self, id: Id, tag: Tag) {
        match self.0.get_mut(&id) {
            Some(beneath) if !tag.replace => {
                beneath.values.extend(tag.values);
                beneath.file = tag.file;
            }
            _ => _ = self.0.insert(id, tag),
        }
    }

    pub(crate) fn add_all(&mut self, above: &Self) {
        above.0.iter().for_each(|(id, tag)| self.add(id.clone(), tag.clone()));
    }

    /// Every name in a set that `file` holds.
    ///
    /// # Errors
    /// If a tag is missing or holds itself.
    pub fn resolve(&self, members: &[Member], file: &str) -> Result<BTreeSet<Id>> {
        Ok(self.resolve_in_order(members, file)?.into_iter().collect())
    }

    /// [`resolve`](Self::resolve), with each name once and in the order in which the tags list them.
    ///
    /// # Errors
    /// If a tag is missing or holds itself.
    pub fn resolve_in_order(&self, members: &[Member], file: &str) -> Result<Vec<Id>> {
        let mut walk = Walk { tags: self, names: Vec::new(), open: Vec::new(), done: BTreeSet::new() };
        walk.gather(members, file)?;
        let mut seen = BTreeSet::new();
        walk.names.retain(|name| seen.insert(name.clone()));
        Ok(walk.names)
    }
}

struct Walk<'a> {
    tags: &'a Tags,
    names: Vec<Id>,
    /// The tags that are being gathered, outermost first.
    open: Vec<&'a Id>,
    done: BTreeSet<&'a Id>,
}

impl<'a> Walk<'a> {
    fn gather(&mut self, members: &'a [Member], file: &str) -> Result<()> {
        for Member { id, is_tag, required } in members {
            let refusal = |problem: &str| Err(DataError::new(file, format!("#{id}"), problem));
            if !is_tag {
                self.names.push(id.clone());
            } else if self.open.contains(&id) {
                return refusal("the tag holds itself");
            } else if self.open.len() >= limits::DEPTH {
                return refusal(&format!("tags nest more than {} deep", limits::DEPTH));
            } else if let Some(tag) = self.tags.0.get(id) {
                if self.done.insert(id) {
                    self.open.push(id);
                    self.gather(&tag.values, &tag.file)?;
                    self.open.pop();
                }
            } else if *required {
                return refusal("no pack has this tag\nhint: if it is one of the game's own, name the game's jar too");
            }
        }
        Ok(())
    }
}
