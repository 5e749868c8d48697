#![doc = include_str!("../README.md")]

mod animals;
mod behaviour;
mod blocks;
mod chunk;
mod decoration;
mod direction;
mod features;
mod known_tags;
mod lexicon;
mod light;
mod order;
mod placement;
mod pos_set;
mod prelude;
mod random;
mod reader;
mod region;
mod setting;
pub mod templates;
mod tries;
mod values;
mod versions;

pub use behaviour::FilledBox;
pub use blocks::{BlockType, Family, Fluid, Property, State, StateSet};
pub use chunk::{HeightmapKind, ProtoChunk};
pub use decoration::{Builders, Decoration, STEPS};
pub use direction::{Axis, Direction, Step, between_corners, bounds_of};
pub use lexicon::{Fields, Lexicon};
pub use light::{LightMasks, LightNeighbour, light};
pub use placement::PlacedFeature;
pub use random::{Draws, FeatureRandom};
pub use reader::Reader;
pub use region::Region;
pub use setting::{SetOrder, SkyLight};
pub use tries::FeatureTry;
pub use values::{Heights, Ints, RuleTest, Weighted};
