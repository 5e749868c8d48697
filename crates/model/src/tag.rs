//! NBT tags, the values that saves are made of.

use std::collections::BTreeMap;

/// An NBT compound: tags by name.
pub type Compound = BTreeMap<String, Tag>;

/// One value of the game's NBT format.
#[derive(Clone, Debug, PartialEq)]
pub enum Tag {
    /// An 8-bit integer, also used as a boolean.
    Byte(i8),
    /// A 16-bit integer.
    Short(i16),
    /// A 32-bit integer.
    Int(i32),
    /// A 64-bit integer.
    Long(i64),
    /// A 32-bit float.
    Float(f32),
    /// A 64-bit float.
    Double(f64),
    /// Bytes.
    ByteArray(Vec<u8>),
    /// Text.
    String(String),
    /// Tags of one type.
    List(Vec<Tag>),
    /// Tags by name.
    Compound(Compound),
    /// 32-bit integers.
    IntArray(Vec<i32>),
    /// 64-bit integers.
    LongArray(Vec<i64>),
}

impl Tag {
    /// The value of an integer of any width.
    pub fn as_integer(&self) -> Option<i64> {
        match *self {
            Self::Byte(value) => Some(value.into()),
            Self::Short(value) => Some(value.into()),
            Self::Int(value) => Some(value.into()),
            Self::Long(value) => Some(value),
            _ => None,
        }
    }
}

macro_rules! tag_from {
    ($($type:ty => $variant:ident),+) => {
        $(impl From<$type> for Tag {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        })+
    };
}

tag_from!(bool => Byte, i8 => Byte, i16 => Short, i32 => Int, i64 => Long, f32 => Float, f64 => Double);
tag_from!(&str => String, String => String, Compound => Compound, Vec<Tag> => List);
tag_from!(Vec<u8> => ByteArray, Vec<i32> => IntArray, Vec<i64> => LongArray);

/// Builds a [`Compound`]: `compound! { "Delay" => 20_i16, "EntityId" => "Zombie" }`.
#[macro_export]
macro_rules! compound {
    ($($name:expr => $value:expr),* $(,)?) => {
        $crate::Compound::from([$((::std::string::String::from($name), $crate::Tag::from($value))),*])
    };
}
