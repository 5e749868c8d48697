//! Loot: enchanting it from Java 1.7, and from 1.9 rolling the jar's tables.

mod enchanter;
mod enchantments;
mod gear;
mod named;
mod spread;
mod table;

pub use self::enchanter::Enchanter;
pub use self::enchantments::enchantment_name;
pub use self::named::NamedStack;
pub(crate) use self::table::ChestTable;
