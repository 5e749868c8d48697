//! Template pools. All are read at once, since only the templates say which of them a structure uses.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use worldloom_gamedata::{Id, Json};
use worldloom_modern_features::Fields;

use super::element::{Element, ElementReader};
use crate::library::{Library, Result};

const FOLDER: &str = "worldgen/template_pool";
/// The game's own limit.
const MOST_WEIGHT: i32 = 150;

/// The number of an element among those of all pools. `None` stands for the empty element, which ends a search.
pub(super) type Ticket = Option<u32>;

#[derive(Clone)]
pub(super) struct Pool {
    /// Each element, as many times as its weight.
    pub(super) tickets: Vec<Ticket>,
    /// The pool that is tried after this one, and alone at the greatest depth.
    pub(super) fallback: Id,
    /// The pool has no element, and is not `minecraft:empty`. The game joins nothing where it meets such a pool.
    pub(super) is_void: bool,
    tallest: OnceLock<i32>,
}

/// Every pool of a jar and its packs.
#[derive(Clone, Default)]
pub(super) struct Pools {
    pools: FxHashMap<Id, Pool>,
    elements: Vec<Arc<Element>>,
}

/// The pools that the jigsaw structures of a dimension share, once the first has read them.
#[derive(Default)]
pub(crate) struct Shelf(Option<Arc<Pools>>);

impl Shelf {
    pub(super) fn pools(&mut self, library: &Library) -> Result<Arc<Pools>> {
        if let Some(pools) = &self.0 {
            return Ok(pools.clone());
        }
        Ok(self.0.insert(Arc::new(Pools::read(library)?)).clone())
    }
}

impl Pools {
    fn read(library: &Library) -> Result<Self> {
        let mut pools = Self::default();
        let empty = Pool { tickets: Vec::new(), fallback: "empty".into(), is_void: false, tallest: OnceLock::new() };
        pools.pools.insert("empty".into(), empty);
        let mut reader = ElementReader::new(library);
        let (names, documents) = library.folder(FOLDER)?;
        for (name, document) in names.into_iter().zip(&documents) {
            pools.add(name, &document.root(), &mut reader)?;
        }
        documents.iter().try_for_each(|document| pools.check_name(&document.root().get("fallback")?))?;
        Ok(pools)
    }

    /// Adds a pool, and its fallback if that is written in place.
    fn add(&mut self, name: Id, json: &Json, reader: &mut ElementReader) -> Result<()> {
        let mut tickets = Vec::new();
        json.get("elements")?.list(|entry| {
            let element = reader.read(&entry.get("element")?)?;
            let ticket = element.is_some().then_some(self.elements.len() as u32);
            self.elements.extend(element.map(Arc::new));
            tickets.extend(std::iter::repeat_n(ticket, entry.whole("weight", 1..=MOST_WEIGHT)? as usize));
            Ok(())
        })?;
        let fallback = json.get("fallback")?;
        if !fallback.value.is_string() {
            self.add(fallback.inline_id(), &fallback, reader)?;
        }
        let is_void = tickets.is_empty() && name.stock_path() != Some("empty");
        self.pools.insert(name, Pool { tickets, fallback: name_of(&fallback)?, is_void, tallest: OnceLock::new() });
        Ok(())
    }

    fn check_name(&self, json: &Json) -> Result<()> {
        let name = name_of(json)?;
        self.get(&name).map(drop).ok_or_else(|| json.error(format!("no pack has {name} in {FOLDER}")))
    }

    /// These pools, with a structure's `start_pool` if that is written in place.
    ///
    /// Refuses a start pool without templates, as those of a jar that has been stripped of them are.
    pub(super) fn with_start(mut self: Arc<Self>, json: &Json, library: &Library) -> Result<Arc<Self>> {
        if !json.value.is_string() {
            Arc::make_mut(&mut self).add(json.inline_id(), json, &mut ElementReader::new(library))?;
        }
        self.check_name(json)?;
        let elements = Vec::from_iter(self.pools[&name_of(json)?].tickets.iter().flatten().map(|&it| self.element(it)));
        if !elements.is_empty() && elements.iter().all(|element| element.is_missing()) {
            let hint = "name the game's own jar, or leave the structures out";
            return Err(json.error(format!("no pack has the templates of this pool\nhint: {hint}")));
        }
        Ok(self)
    }

    pub(super) fn get(&self, name: &Id) -> Option<&Pool> {
        self.pools.get(name)
    }

    #[inline]
    pub(super) fn element(&self, number: u32) -> &Element {
        &self.elements[number as usize]
    }

    /// The height of the tallest element in a pool or its fallback.
    pub(super) fn tallest(&self, pool: &Pool) -> i32 {
        *pool.tallest.get_or_init(|| {
            let tickets = [Some(pool), self.get(&pool.fallback)].into_iter().flatten().flat_map(|it| &it.tickets);
            tickets.flatten().map(|&it| self.element(it).outline().height()).max().unwrap_or(0)
        })
    }
}

/// The name of a pool that is named, or written in place.
pub(super) fn name_of(json: &Json) -> Result<Id> {
    if json.value.is_string() { json.id() } else { Ok(json.inline_id()) }
}
