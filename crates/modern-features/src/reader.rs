//! Reads placed and configured features, each once, following the names by which they refer to each other.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use worldloom_gamedata::{Id, Json};

use crate::lexicon::{Lexicon, Result};
use crate::placement::{Feature, Modifier, PlacedFeature};

const PLACED: &str = "worldgen/placed_feature";
const CONFIGURED: &str = "worldgen/configured_feature";

/// The deepest that features may nest, and the most modifiers that one may have.
const DEPTH: usize = 64;

/// Reads a feature's `config`, given the feature's type. `None` if the type is unknown.
pub(crate) type ReadFeature = fn(&str, &Json, &Reader) -> Result<Option<Arc<dyn Feature>>>;

/// Reads features from a jar and its packs, for one dimension. It is also their [`Lexicon`].
pub struct Reader<'a> {
    lexicon: Lexicon<'a>,
    read_feature: ReadFeature,
    placed: RefCell<FxHashMap<Id, PlacedFeature>>,
    configured: RefCell<FxHashMap<Id, Arc<dyn Feature>>>,
    /// The files that are being read, outermost first.
    open: RefCell<Vec<(&'static str, Id)>>,
    /// The templates that were asked for and are in no pack.
    pub(crate) missing_templates: RefCell<BTreeSet<Id>>,
}

impl<'a> Deref for Reader<'a> {
    type Target = Lexicon<'a>;

    fn deref(&self) -> &Self::Target {
        &self.lexicon
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn new(lexicon: Lexicon<'a>, read_feature: ReadFeature) -> Self {
        let (placed, configured, open, missing_templates) = Default::default();
        Self { lexicon, read_feature, placed, configured, open, missing_templates }
    }

    /// Reads the file of this name in a folder. Errors about the name itself point at `place`.
    pub(crate) fn file<T>(
        &self,
        folder: &'static str,
        id: &Id,
        place: &Json,
        read: impl FnOnce(&Json) -> Result<T>,
    ) -> Result<T> {
        let entry = (folder, id.clone());
        if self.open.borrow().contains(&entry) {
            return Err(place.error(format!("{id} is part of itself")));
        }
        if self.open.borrow().len() >= DEPTH {
            return Err(place.error(format!("features nest more than {DEPTH} deep")));
        }
        let document = self
            .data
            .files()
            .document(folder, id)
            .ok_or_else(|| place.error(format!("no pack has {id} in {folder}")))??;
        self.open.borrow_mut().push(entry);
        let value = read(&document.root());
        self.open.borrow_mut().pop();
        value
    }

    /// A placed feature, by its name or written in place.
    ///
    /// # Errors
    /// If it is missing, or uses anything that Worldloom cannot run.
    pub fn placed(&self, json: &Json) -> Result<PlacedFeature> {
        if json.value.is_string() { self.placed_named(&json.id()?, json) } else { self.read_placed(json) }
    }

    pub(crate) fn placed_named(&self, id: &Id, place: &Json) -> Result<PlacedFeature> {
        if let Some(known) = self.placed.borrow().get(id) {
            return Ok(known.clone());
        }
        let placed = self.file(PLACED, id, place, |json| self.read_placed(json))?;
        self.placed.borrow_mut().insert(id.clone(), placed.clone());
        Ok(placed)
    }

    fn read_placed(&self, json: &Json) -> Result<PlacedFeature> {
        let placement = json.get("placement")?;
        let modifiers = placement.list(|it| Modifier::read(it, self))?;
        if modifiers.len() > DEPTH {
            return Err(placement.error(format!("has more than {DEPTH} modifiers")));
        }
        let feature = json.get("feature")?;
        let feature = match feature.value.is_string() {
            true => self.configured_named(&feature.id()?, &feature)?,
            false => self.read_configured(&feature)?,
        };
        Ok(PlacedFeature { feature, modifiers: modifiers.into() })
    }

    /// Some placed features: one, a list, or a tag after `#`.
    pub(crate) fn placed_list(&self, json: &Json) -> Result<Vec<(Id, PlacedFeature)>> {
        if json.value.as_str().is_some_and(|name| name.starts_with('#')) {
            let names = self.data.files().tag_members("worldgen/placed_feature", json)?;
            return names.into_iter().map(|id| Ok((id.clone(), self.placed_named(&id, json)?))).collect();
        }
        json.one_or_list(|it| Ok((if it.value.is_string() { it.id()? } else { it.inline_id() }, self.placed(it)?)))
    }

    pub(crate) fn configured_named(&self, id: &Id, place: &Json) -> Result<Arc<dyn Feature>> {
        if let Some(known) = self.configured.borrow().get(id) {
            return Ok(known.clone());
        }
        let feature = self.file(CONFIGURED, id, place, |json| self.read_configured(json))?;
        self.configured.borrow_mut().insert(id.clone(), feature.clone());
        Ok(feature)
    }

    fn read_configured(&self, json: &Json) -> Result<Arc<dyn Feature>> {
        (self.read_feature)(json.kind()?, &json.get("config")?, self)?.ok_or_else(|| json.unknown("feature"))
    }
}
