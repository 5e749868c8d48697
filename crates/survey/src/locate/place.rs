//! One result.

use serde::{Serialize, Serializer};
use worldloom_model::{BlockPos, BoundingBox, ChunkPos, Inventory};

/// Something that was found. Its JSON leaves out the fields that it lacks.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// Today's name for the kind or the biome.
    pub kind: String,
    /// Its x, in blocks.
    pub x: i32,
    /// Its height, where that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y: Option<i32>,
    /// Its z, in blocks.
    pub z: i32,
    /// The chunk that it starts in.
    #[serde(serialize_with = "chunk_as_array")]
    pub chunk: ChunkPos,
    /// False for an estimate: the game also tests terrain that we lack, or no save confirms the rule.
    pub exact: bool,
    /// From the origin of the search, on the map, in whole blocks.
    pub distance: u32,
    /// For a structure under the ground, the x, y and z to dig to: a stronghold's portal room, or else the first piece.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub landmark: Option<[i32; 3]>,
    /// Whether the landmark is a portal room, which the strongholds of Beta 1.8 lack.
    #[serde(skip)]
    pub has_portal_room: bool,
    /// A spawner's mob, by its id in a save.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mob: Option<String>,
    /// Whether a chest rides in a cart.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cart: bool,
    /// What a chest holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Vec<Slot>>,
    /// A structure's pieces as they are laid out, before any is moved to the ground or dropped; if they were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pieces: Vec<Piece>,
}

/// One piece of a structure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// Its id in a save, such as `ViW`.
    pub id: String,
    /// Its box.
    #[serde(rename = "box", serialize_with = "box_as_array")]
    pub bounds: BoundingBox,
}

/// One stack in a chest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Slot {
    /// Its place, from 0 to 26.
    pub slot: u8,
    /// The item's name.
    pub item: String,
    /// The item's id.
    pub id: u16,
    /// How many there are.
    pub count: u8,
    /// Its damage or variety.
    pub damage: u16,
    /// A book's enchantment: its id and its level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enchantment: Option<[u8; 2]>,
}

impl Slot {
    pub(super) fn all(inventory: &Inventory) -> Vec<Self> {
        let slots = inventory.iter().map(|(&slot, stack)| Self {
            slot,
            item: stack.item.to_string(),
            id: stack.item.0,
            count: stack.count,
            damage: stack.damage,
            enchantment: stack.enchantment.map(|it| [it.id, it.level]),
        });
        slots.collect()
    }
}

impl Place {
    pub(super) fn new(kind: &str, (x, z): (i32, i32), chunk: ChunkPos) -> Self {
        Self {
            kind: kind.to_owned(),
            x,
            y: None,
            z,
            chunk,
            exact: true,
            distance: 0,
            landmark: None,
            has_portal_room: false,
            mob: None,
            cart: false,
            items: None,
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
