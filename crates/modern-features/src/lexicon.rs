//! Reads the names of blocks, states and tags in the game's JSON.

use std::cell::RefCell;
use std::mem::discriminant;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use worldloom_gamedata::{DataError, GameData, Id, Json, Member};
use worldloom_model::{Compound, HeightRange, Tag};

use crate::blocks::{BlockType, State, StateSet};
use crate::versions::Rules;

pub(crate) type Result<T> = std::result::Result<T, DataError>;

/// The farthest that a file may move a position, or the most that it may count, where the game sets no limit.
pub(crate) const FAR: i32 = 4096;

/// Shorthand for the plain fields of an object.
pub trait Fields {
    /// A whole number in a range.
    fn whole(&self, name: &str, range: RangeInclusive<i32>) -> Result<i32>;
    /// A whole number that may be left out.
    fn whole_or(&self, name: &str, default: i32, range: RangeInclusive<i32>) -> Result<i32>;
    /// Any number.
    fn float(&self, name: &str) -> Result<f32>;
    /// A number that may be left out.
    fn double_or(&self, name: &str, default: f64) -> Result<f64>;
    /// A switch that may be left out.
    fn flag_or(&self, name: &str, default: bool) -> Result<bool>;
    /// This value as three whole numbers.
    fn triple(&self, limit: i32) -> Result<[i32; 3]>;
    /// This value as a list of at least one item.
    fn some<T>(&self, read: impl FnMut(&Self) -> Result<T>) -> Result<Vec<T>>;
    /// This value as an NBT tag.
    fn to_tag(&self) -> Result<Tag>;
    /// This object as NBT tags.
    fn compound(&self) -> Result<Compound>;

    /// A number that may be left out, rounded.
    fn float_or(&self, name: &str, default: f32) -> Result<f32> {
        Ok(self.double_or(name, default.into())? as f32)
    }
}

impl Fields for Json<'_> {
    fn whole(&self, name: &str, range: RangeInclusive<i32>) -> Result<i32> {
        self.get(name)?.int(range)
    }

    fn whole_or(&self, name: &str, default: i32, range: RangeInclusive<i32>) -> Result<i32> {
        self.optional(name).map_or(Ok(default), |it| it.int(range))
    }

    fn float(&self, name: &str) -> Result<f32> {
        self.get(name)?.f32()
    }

    fn double_or(&self, name: &str, default: f64) -> Result<f64> {
        self.optional(name).map_or(Ok(default), |it| it.f64())
    }

    fn flag_or(&self, name: &str, default: bool) -> Result<bool> {
        self.optional(name).map_or(Ok(default), |it| it.bool())
    }

    fn triple(&self, limit: i32) -> Result<[i32; 3]> {
        self.list(|it| it.int(-limit..=limit))?.try_into().map_err(|_| self.error("must be three numbers"))
    }

    fn some<T>(&self, read: impl FnMut(&Self) -> Result<T>) -> Result<Vec<T>> {
        let items = self.list(read)?;
        if items.is_empty() { Err(self.error("must not be empty")) } else { Ok(items) }
    }

    fn to_tag(&self) -> Result<Tag> {
        let value = self.value;
        if let Some(items) = value.as_array() {
            // The items of an NBT list are of one type.
            let has_fractions = items.iter().any(|item| item.is_f64());
            let tags = self.list(|it| if has_fractions { it.f64().map(Tag::from) } else { it.to_tag() })?;
            let is_even = tags.iter().all(|tag| discriminant(tag) == discriminant(&tags[0]));
            return if is_even { Ok(tags.into()) } else { Err(self.error("must hold values of one type")) };
        }
        let whole = value.as_i64().map(|it| i32::try_from(it).map_or(Tag::Long(it), Tag::Int));
        let plain = whole.or(value.as_f64().map(Tag::from)).or(value.as_bool().map(Tag::from));
        plain.or(value.as_str().map(Tag::from)).map_or_else(|| self.compound().map(Tag::from), Ok)
    }

    fn compound(&self) -> Result<Compound> {
        let keys = self.value.as_object().ok_or_else(|| self.error("must be an object"))?.keys();
        keys.map(|key| Ok((key.clone(), self.get(key)?.to_tag()?))).collect()
    }
}

/// The blocks and tags of one release's data.
pub struct Lexicon<'a> {
    pub(crate) data: &'a GameData,
    pub(crate) rules: Rules,
    /// The heights from which anchors measure.
    pub(crate) anchors: HeightRange,
    tags: RefCell<FxHashMap<Id, StateSet>>,
}

impl<'a> Lexicon<'a> {
    pub(crate) fn new(data: &'a GameData, rules: Rules, anchors: HeightRange) -> Self {
        Self { data, rules, anchors, tags: RefCell::default() }
    }

    /// A block, by its name.
    ///
    /// # Errors
    /// If the game has no such block.
    pub fn block(&self, json: &Json) -> Result<BlockType> {
        let name = json.id()?;
        let unknown = || json.error(format!("{name} is not a block of the game\nhint: the pack may need a mod"));
        BlockType::named(name.as_str()).ok_or_else(unknown)
    }

    /// A state, as an object with `Name` and `Properties`.
    ///
    /// # Errors
    /// If the game has no such block.
    pub fn state(&self, json: &Json) -> Result<State> {
        let block = self.block(&json.get("Name")?)?;
        Ok(State::parse(&json.block_state()?).unwrap_or(block.state()))
    }

    /// One block, a list of blocks, or a tag after `#`.
    ///
    /// # Errors
    /// If a block or the tag is unknown.
    pub fn blocks(&self, json: &Json) -> Result<StateSet> {
        if json.value.as_str().is_some_and(|name| name.starts_with('#')) {
            return self.tag(json);
        }
        Ok(StateSet::of_blocks(json.one_or_list(|it| self.block(it))?))
    }

    /// A tag, by its name with or without `#`. As in the game, one that no pack defines is empty.
    ///
    /// # Errors
    /// If the tag holds itself, or needs one that is missing.
    pub fn tag(&self, json: &Json) -> Result<StateSet> {
        self.tag_named(json.id_from(json.str()?.trim_start_matches('#'))?.as_str())
    }

    /// [`tag`](Self::tag) for a name in the code.
    ///
    /// # Errors
    /// If the tag holds itself, or needs one that is missing.
    pub fn tag_named(&self, name: &str) -> Result<StateSet> {
        if let Some(known) = self.tags.borrow().get(&name.into()) {
            return Ok(known.clone());
        }
        let states = StateSet::of_blocks(self.tag_in_order(name)?);
        self.tags.borrow_mut().insert(name.into(), states.clone());
        Ok(states)
    }

    /// The blocks of a tag, in the order in which the game draws one.
    pub(crate) fn tag_in_order(&self, name: &str) -> Result<Vec<BlockType>> {
        let member = Member { required: false, ..Member::tag(name) };
        let names = self.data.worldgen().block_tags.resolve_in_order(&[member], name)?;
        // A tag may offer the blocks of a mod, which cannot be in this world.
        Ok(names.iter().filter_map(|name| BlockType::named(name.as_str())).collect())
    }
}
