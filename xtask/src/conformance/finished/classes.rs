//! The chunks in which a whole class of blocks is identical.

use worldloom_modern_features::BlockType::{self, *};
use worldloom_modern_features::Family;

use super::{Table, Unpacked};

/// A name, and a test for the blocks of a class.
type Class = (&'static str, fn(BlockType) -> bool);

const CLASSES: [Class; 6] = [
    ("diamonds", |it| matches!(it, DIAMOND_ORE | DEEPSLATE_DIAMOND_ORE)),
    ("ancient debris", |it| it == ANCIENT_DEBRIS),
    ("geodes", |it| matches!(it, AMETHYST_BLOCK | BUDDING_AMETHYST | SMOOTH_BASALT)),
    ("spawners", |it| it == SPAWNER),
    ("trunks", |it| matches!(it, CRIMSON_STEM | WARPED_STEM) || it.name().ends_with("_log")),
    ("structure blocks", is_built),
];

/// Whether a block is one that structures are made of, and land is not.
fn is_built(block: BlockType) -> bool {
    use Family::*;
    const PARTS: [&str; 9] =
        ["planks", "brick", "prismarine", "purpur", "tiles", "waxed", "polished", "cobweb", "path"];
    matches!(block.family(), Stairs | Slab | Fence | Wall | Door | Trapdoor | Rail | Chest | Bed | Chain | Lantern)
        || PARTS.iter().any(|part| block.name().contains(part))
}

/// The identical chunks and all chunks, for each class, and for single blocks.
#[derive(Default)]
pub(super) struct Classes {
    counts: [[u64; 2]; CLASSES.len()],
    blocks: [u64; 2],
}

impl Classes {
    /// Counts a chunk for each class of which either side has a block. Properties do not count, since the game has
    /// fitted fences and leaves to their neighbours. Without structures, a chunk that one reaches is passed over.
    pub(super) fn compare(&mut self, ours: &Unpacked, theirs: &Unpacked, has_structures: bool) {
        let references = theirs.chunk.records.iter().flat_map(|it| it.references.values());
        if !has_structures && references.flatten().count() > 0 {
            return;
        }
        let mut pairs = Vec::from_iter(ours.states.iter().zip(&theirs.states).map(|(a, b)| [a.block(), b.block()]));
        pairs.retain(|pair| *pair != [AIR; 2]);
        self.blocks[0] += pairs.iter().filter(|[own, games]| own == games).count() as u64;
        self.blocks[1] += pairs.len() as u64;
        pairs.dedup();
        pairs.sort_unstable();
        pairs.dedup();
        for ((_, is_member), [equal, total]) in CLASSES.iter().zip(&mut self.counts) {
            let mut members = pairs.iter().filter(|pair| pair.iter().copied().any(is_member)).peekable();
            if members.peek().is_some() {
                *equal += u64::from(members.all(|[own, games]| own == games));
                *total += 1;
            }
        }
    }

    pub(super) fn report(&self, table: &mut Table) {
        for ((class, _), [equal, total]) in CLASSES.iter().zip(self.counts) {
            table.row(format!("Full chunks identical in {class}"), equal, total, None);
        }
        table.row("Their blocks, but for air on both sides", self.blocks[0], self.blocks[1], 98.0);
    }
}
