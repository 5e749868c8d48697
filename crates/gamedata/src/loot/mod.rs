//! The loot of Java 1.7 to 1.12: enchanting it, and from 1.9 rolling the jar's tables.

mod enchanter;
mod enchantments;
mod table;

pub use self::enchanter::Enchanter;
pub(crate) use self::table::ChestTable;
