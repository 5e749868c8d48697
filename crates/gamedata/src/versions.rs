//! The layout of data packs in each release.

use worldloom_model::{Game, Versions};

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// The data pack format and its minor number, by which overlays are chosen.
    pub(crate) format: [i32; 2],
    pub(crate) overlays: bool,
    pub(crate) block_tags: &'static str,
    pub(crate) templates: &'static str,
    pub(crate) loot_tables: &'static str,
    /// Whether this crate knows the release's JSON for terrain.
    pub(crate) readable: bool,
}

const fn plain(format: i32) -> Layout {
    Layout {
        format: [format, 0],
        overlays: false,
        block_tags: "tags/blocks/",
        templates: "structures",
        loot_tables: "loot_tables",
        readable: true,
    }
}

const fn with_overlays(format: i32) -> Layout {
    Layout { overlays: true, ..plain(format) }
}

const fn singular(format: i32, minor: i32) -> Layout {
    Layout {
        format: [format, minor],
        block_tags: "tags/block/",
        templates: "structure",
        loot_tables: "loot_table",
        ..with_overlays(format)
    }
}

pub(crate) const LAYOUTS: Versions<Layout> = Versions::new(
    &[
        (Game::java(1, 18, 0), Layout { readable: false, ..plain(8) }),
        (Game::java(1, 18, 2), plain(9)),
        (Game::java(1, 19, 0), plain(10)),
        (Game::java(1, 19, 4), plain(12)),
        (Game::java(1, 20, 0), plain(15)),
        (Game::java(1, 20, 2), with_overlays(18)),
        (Game::java(1, 20, 3), with_overlays(26)),
        (Game::java(1, 20, 5), with_overlays(41)),
        (Game::java(1, 21, 0), singular(48, 0)),
        (Game::java(1, 21, 2), singular(57, 0)),
        (Game::java(1, 21, 4), singular(61, 0)),
        (Game::java(1, 21, 5), singular(71, 0)),
        (Game::java(1, 21, 6), singular(80, 0)),
        (Game::java(1, 21, 7), singular(81, 0)),
        (Game::java(1, 21, 9), singular(88, 0)),
        (Game::java(1, 21, 11), singular(94, 1)),
        (Game::java(26, 1, 0), singular(101, 1)),
        (Game::java(26, 2, 0), singular(107, 1)),
        (Game::java(26, 3, 0), Layout { readable: false, ..singular(108, 0) }),
    ],
    &[Game::java(26, 3, 0)],
);
