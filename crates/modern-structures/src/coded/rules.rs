//! What differs between releases in the coded structures.

use worldloom_model::{Compound, Game, Tag, Versions, compound};

#[derive(Clone, Copy)]
pub(super) struct CodedRules {
    /// Desert pyramids have a cellar, and they and ocean ruins hold suspicious sand or gravel.
    pub(super) archaeology: bool,
    /// An item's `count` is an int, where `Count` was a byte.
    component_items: bool,
    /// A wreck that is too large for a chunk and its neighbours takes its height when it is laid out.
    /// Estimate: which release from 1.20.2 to 1.21 brought this. Only a pack has such a wreck.
    pub(super) settles_large_wrecks: bool,
    /// How many of the five small rooms a mansion picks from upstairs.
    /// Estimate: a save of 1.21.4 has four, and no later one has a mansion.
    pub(super) small_rooms: i32,
    /// A crossing's direction is a byte, a frame's block is an array, and a mob's `equipment` is one compound.
    pub(super) codec_tags: bool,
    /// Half of the Nether's fossils come with a dried ghast.
    pub(super) dried_ghasts: bool,
    /// A wreck keeps the height that its first chunk gave it. Before, a beached one could break at a chunk's border.
    /// Estimate: which release from 1.21.5 to 26.1 brought this.
    pub(super) wrecks_keep_height: bool,
}

const V1_19_3: CodedRules = CodedRules {
    archaeology: false,
    component_items: false,
    settles_large_wrecks: false,
    small_rooms: 4,
    codec_tags: false,
    dried_ghasts: false,
    wrecks_keep_height: false,
};
const V1_20: CodedRules = CodedRules { archaeology: true, ..V1_19_3 };
const V1_20_5: CodedRules = CodedRules { component_items: true, settles_large_wrecks: true, ..V1_20 };
const V1_21_5: CodedRules = CodedRules { small_rooms: 5, codec_tags: true, ..V1_20_5 };
const V1_21_6: CodedRules = CodedRules { dried_ghasts: true, ..V1_21_5 };
const V26_1: CodedRules = CodedRules { wrecks_keep_height: true, ..V1_21_6 };

pub(super) const RULES: Versions<CodedRules> = Versions::new(
    &[
        (Game::java(1, 19, 3), V1_19_3),
        (Game::java(1, 20, 0), V1_20),
        (Game::java(1, 20, 5), V1_20_5),
        (Game::java(1, 21, 5), V1_21_5),
        (Game::java(1, 21, 6), V1_21_6),
        (Game::java(26, 1, 0), V26_1),
    ],
    &[Game::java(26, 2, 0)],
);

impl CodedRules {
    /// The tags of a mob that has an item in its main hand.
    pub(super) fn holding(&self, item: &str) -> Compound {
        let item = self.item(item);
        if self.codec_tags {
            compound! { "equipment" => compound! { "mainhand" => item } }
        } else {
            compound! { "HandItems" => vec![item.into(), Tag::from(Compound::new())] }
        }
    }

    /// The tags of one item.
    pub(super) fn item(&self, id: &str) -> Compound {
        if self.component_items {
            compound! { "id" => id, "count" => 1 }
        } else {
            compound! { "id" => id, "Count" => 1_i8 }
        }
    }
}
