//! The rules of live sky light that differ between releases.

use worldloom_model::{Game, Versions};

/// How the game relights the shaded air of a window's first chunk before it populates the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Relighting {
    #[default]
    None,
    /// Each row of columns stops at its first column that is too close to an unloaded chunk.
    ByRow,
    /// The first such column stops the whole chunk.
    ByChunk,
}

/// The sky light rules of one release.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LightRules {
    /// Whether a chunk has only the sections that it needs.
    pub(super) sections: bool,
    /// Whether a column whose height changes is first relit where it stands. Older releases pass the wrong coordinates.
    /// Estimate: no save shows a difference.
    pub(super) relights_own_column: bool,
    /// Whether a missing section counts as dark under a roof, and not as open sky.
    pub(super) dark_gaps: bool,
    /// Whether light moves sideways only once a window is done, and then wherever the next block is loaded.
    pub(super) queued: bool,
    /// Whether a scan of the heightmap misses the top layer of the top section.
    pub(super) misses_top_layer: bool,
    /// Whether air takes light that is already dimmed, as it falls down a new chunk's columns.
    pub(super) air_dims: bool,
    /// Whether a block that takes and gives light as the old one did causes no update.
    pub(super) skips_like_blocks: bool,
    pub(super) relighting: Relighting,
    /// Whether updates of block light load chunks in the Nether's spawn area.
    /// Estimate in 1.10 and 1.11.
    pub(super) glow_loads_chunks: bool,
}

const BETA_1_8: LightRules = LightRules {
    sections: false,
    relights_own_column: false,
    dark_gaps: false,
    queued: false,
    misses_top_layer: true,
    air_dims: false,
    skips_like_blocks: false,
    relighting: Relighting::None,
    glow_loads_chunks: false,
};
const JAVA_1_3: LightRules = LightRules { sections: true, relights_own_column: true, dark_gaps: true, ..BETA_1_8 };
const JAVA_1_7: LightRules = LightRules { air_dims: true, relighting: Relighting::ByRow, ..JAVA_1_3 };
const JAVA_1_8: LightRules =
    LightRules { misses_top_layer: false, skips_like_blocks: true, relighting: Relighting::ByChunk, ..JAVA_1_7 };
pub(super) const LIGHT_RULES: Versions<LightRules> = Versions::new(
    &[
        (Game::beta(1, 5, 0), LightRules { queued: true, ..BETA_1_8 }),
        (Game::beta(1, 8, 0), BETA_1_8),
        (Game::java(1, 0, 0), BETA_1_8),
        (Game::java(1, 2, 0), LightRules { sections: true, ..BETA_1_8 }),
        (Game::java(1, 3, 0), JAVA_1_3),
        (Game::java(1, 7, 0), JAVA_1_7),
        (Game::java(1, 8, 0), JAVA_1_8),
        (Game::java(1, 10, 0), LightRules { glow_loads_chunks: true, ..JAVA_1_8 }),
        (Game::console(12), JAVA_1_3),
        (Game::console(31), LightRules { misses_top_layer: false, ..JAVA_1_3 }),
    ],
    &[Game::beta(1, 8, 1), Game::java(1, 12, 2), Game::console(75)],
);
