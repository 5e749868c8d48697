//! One result.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use worldloom_gamedata::{NamedStack, enchantment_name};
use worldloom_model::{BlockPos, BoundingBox, ChunkPos, Dimension, Enchantment, Inventory};
use worldloom_structures::PlacedPiece;

use super::Variant;

/// A structure, biome patch or other thing that was found. Its JSON leaves out the fields that it lacks.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The modern name of the kind or the biome.
    pub kind: String,
    /// The dimension that the place lies in.
    #[serde(serialize_with = "dimension_as_name")]
    pub dimension: Dimension,
    /// The x coordinate, in blocks.
    pub x: i32,
    /// The y coordinate, if it is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y: Option<i32>,
    /// The z coordinate, in blocks.
    pub z: i32,
    /// The place's start chunk.
    #[serde(serialize_with = "chunk_as_array")]
    pub chunk: ChunkPos,
    /// False for an estimate: the game also tests terrain that we lack, or no save confirms the rule.
    pub exact: bool,
    /// The horizontal distance from the origin of the search, in whole blocks.
    pub distance: u32,
    /// For a structure under the ground, the x, y and z to dig to: a stronghold's portal room, or else the first piece.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub landmark: Option<[i32; 3]>,
    /// Whether the landmark is a portal room, which the strongholds of Beta 1.8 lack.
    #[serde(skip)]
    pub has_portal_room: bool,
    /// What tells it from others of its kind, such as a stronghold's `eyes`. See [`variants`](super::variants).
    #[serde(flatten)]
    pub variants: BTreeMap<&'static str, Variant>,
    /// The keys whose values are estimates though the position may be exact, such as `eyes` or `items`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub estimated: Vec<&'static str>,
    /// The game's name for the structure, such as `village_desert`, if the search has told it.
    #[serde(skip)]
    pub(super) style: &'static str,
    /// A spawner's mob, by its id in a save.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mob: Option<String>,
    /// Whether a chest is a chest minecart.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cart: bool,
    /// A chest's contents.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Vec<Slot>>,
    /// The loot table that a chest stores from Java 1.9, from which its `items` are rolled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loot_table: Option<String>,
    /// The seed of that roll, as text, since JSON numbers lose digits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loot_seed: Option<String>,
    /// A structure's pieces, if asked for. They are in the order of a save, and as laid out: none is moved to the ground
    /// or dropped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pieces: Vec<Piece>,
}

/// One piece of a structure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// The piece's id in a save, such as `ViW`.
    pub id: String,
    /// The name of the template that the piece is built from, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub template: Option<String>,
    /// The piece's bounding box.
    #[serde(rename = "box", serialize_with = "box_as_array")]
    pub bounds: BoundingBox,
}

/// One stack in a chest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Slot {
    /// The slot in the chest, from 0 to 26.
    pub slot: u8,
    /// The item's name.
    pub item: String,
    /// The item's id; 0 in the games whose items go by name.
    #[serde(skip_serializing_if = "is_unnumbered")]
    pub id: u16,
    /// How many items the stack has.
    pub count: u8,
    /// The item's damage value, which may be its variant.
    pub damage: u16,
    /// The first of the `enchantments`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enchantment: Option<[u8; 2]>,
    /// The enchantments on the item or stored in the book, each as its id and its level, where they have ids.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub enchantments: Vec<[u8; 2]>,
    /// The same in words, such as `sharpness 3`, in every game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub enchanted: Vec<String>,
}

impl From<&PlacedPiece> for Piece {
    fn from(PlacedPiece { frame, piece }: &PlacedPiece) -> Self {
        let template = <[String; 1]>::try_from(piece.templates()).ok().map(|[only]| only);
        Self { id: piece.id().to_owned(), template, bounds: frame.bounds }
    }
}

impl Slot {
    pub(super) fn all(inventory: &Inventory) -> Vec<Self> {
        let slots = inventory.iter().map(|(&slot, stack)| Self {
            slot,
            item: stack.item.to_string(),
            id: stack.item.0,
            count: stack.count,
            damage: stack.damage,
            enchantment: stack.enchantments.first().map(|it| [it.id, it.level]),
            enchantments: stack.enchantments.iter().map(|it| [it.id, it.level]).collect(),
            enchanted: in_words(&stack.enchantments),
        });
        slots.collect()
    }

    pub(super) fn named((slot, stack): (u8, NamedStack)) -> Self {
        let (enchanted, NamedStack { item, count, .. }) = (in_words(&stack.enchantments), stack);
        Self { slot, item, id: 0, count, damage: 0, enchantment: None, enchantments: Vec::new(), enchanted }
    }
}

fn in_words(enchantments: &[Enchantment]) -> Vec<String> {
    enchantments.iter().filter_map(|it| Some(format!("{} {}", enchantment_name(it.id)?, it.level))).collect()
}

fn is_unnumbered(id: &u16) -> bool {
    *id == 0
}

fn dimension_as_name<S: Serializer>(dimension: &Dimension, serializer: S) -> Result<S::Ok, S::Error> {
    dimension.name().serialize(serializer)
}

impl Place {
    pub(super) fn new(kind: &str, (x, z): (i32, i32), chunk: ChunkPos) -> Self {
        Self {
            kind: kind.to_owned(),
            dimension: Dimension::Overworld,
            x,
            y: None,
            z,
            chunk,
            exact: true,
            distance: 0,
            landmark: None,
            has_portal_room: false,
            variants: BTreeMap::new(),
            estimated: Vec::new(),
            style: "",
            mob: None,
            cart: false,
            items: None,
            loot_table: None,
            loot_seed: None,
            pieces: Vec::new(),
        }
    }

    pub(super) fn at(kind: &str, pos: BlockPos) -> Self {
        Self { y: Some(pos.y), ..Self::new(kind, (pos.x, pos.z), pos.chunk()) }
    }
}

fn chunk_as_array<S: Serializer>(chunk: &ChunkPos, serializer: S) -> Result<S::Ok, S::Error> {
    [chunk.x, chunk.z].serialize(serializer)
}

fn box_as_array<S: Serializer>(bounds: &BoundingBox, serializer: S) -> Result<S::Ok, S::Error> {
    bounds.to_array().serialize(serializer)
}
